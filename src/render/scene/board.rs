//! Reads a match for what its lifebar shows.

use super::Renderer;
use crate::fight::Fight;
use crate::fight::animation::Source;
use crate::fight::common_states::DEFEATED;
use crate::render::lifebar::{Contender, Scoreboard, Side};
use crate::script::constants::Constant;
use crate::script::words::{Assertion, MoveType};

impl Renderer {
    pub(super) fn scoreboard<'a>(cast: &'a super::Cast, fight: &'a Fight, face: [i32; 2]) -> Scoreboard<'a> {
        let world = &fight.world;
        let contender = |slot: usize| {
            let actor = Some(&world.actors[slot]).filter(|actor| actor.exists)?;
            Some(Contender {
                name: &cast.names[actor.entrant],
                life: actor.life as f32 / actor.life_max as f32,
                is_being_hit: actor.move_type == MoveType::GetHit && actor.state.number != DEFEATED,
                face: cast.wardrobe(Source::Entrant(actor.entrant)).portrait(face),
                face_scale: actor.unit as f32,
            })
        };
        let side = |side: usize| Side {
            power: world.power[side],
            most_power: world.actors[side].constants.whole(Constant::Power),
            combo: world.show.combos[1 - side],
            wins: &cast.wins[side],
        };
        Scoreboard {
            players: std::array::from_fn(contender),
            sides: [0, 1].map(side),
            clock: world.round.count(&fight.setup.rules),
            calls: world.show.calls(),
            time: world.show.ticks,
            shows_bars: !world.is_asserted(Assertion::NoBarDisplay),
        }
    }
}
