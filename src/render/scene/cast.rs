//! Everyone in a match, as the screen shows them: their sprites, names and standing.

use super::wardrobe::Wardrobe;
use crate::fight::Fight;
use crate::fight::actor::animation::Source;
use crate::fight::round::Phase;
use crate::fight::world::setup::{Entrant, Setup};
use crate::fight::world::slot::{Side, Slot};
use crate::format::image::Sprite;
use crate::format::problem::{LoadError, Problem};
use crate::format::sff::Owner;
use crate::render::lifebar::{Contender, Portraits, Reserve, Scoreboard, Team, Win};
use crate::script::constants::Constant;
use crate::script::words::{Assertion, MoveType};

#[derive(Debug)]
pub struct Cast {
    /// By entrant.
    members: Vec<Member>,
    effects: Wardrobe,
    /// By side.
    wins: [Vec<Win>; 2],
    reserves: [Vec<Reserve>; 2],
}

#[derive(Debug)]
struct Member {
    name: String,
    wardrobe: Wardrobe,
    unit: f32,
}

impl Cast {
    pub fn load(setup: &Setup, problems: &mut Vec<Problem>) -> Result<Self, LoadError> {
        let member = |entrant: &Entrant| {
            let (name, unit) = (entrant.character.name(), entrant.character.unit as f32);
            Ok(Member { name, unit, wardrobe: Wardrobe::load(entrant, problems)? })
        };
        Ok(Self {
            members: setup.entrants.iter().map(member).collect::<Result<_, _>>()?,
            effects: Wardrobe::plain(setup.common.effect_sprites.read_sprites(Owner::Other)?),
            wins: Default::default(),
            reserves: Default::default(),
        })
    }

    pub fn wardrobe(&self, source: Source) -> &Wardrobe {
        match source {
            Source::Entrant(entrant) => self.members.get(entrant).map_or(&self.effects, |member| &member.wardrobe),
            Source::Common => &self.effects,
        }
    }

    /// Lists each side's wins and reserves.
    pub fn follow(&mut self, Fight { setup, world, .. }: &Fight) {
        for side in Side::BOTH {
            let won = world.round.shown_results().iter().filter(|result| result.winner == Some(side));
            self.wins[side].clear();
            self.wins[side].extend(won.map(|result| Win { kind: result.kind, is_perfect: result.is_perfect }));
            let fighting = world.actors[side.leader()].entrant;
            let others = setup.team(side).filter(|&entrant| setup.take_turns[side] && entrant != fighting);
            self.reserves[side].clear();
            self.reserves[side].extend(others.map(|entrant| Reserve { entrant, is_out: entrant < fighting }));
        }
    }

    pub fn scoreboard(&self, Fight { setup, world, .. }: &Fight) -> Scoreboard<'_> {
        let contender = |slot: Slot| {
            let actor = Some(&world.actors[slot]).filter(|actor| actor.exists)?;
            Some(Contender {
                name: &self.members.get(actor.entrant)?.name,
                life: actor.life as f32 / actor.life_max as f32,
                is_being_hit: actor.move_type == MoveType::GetHit && world.round.phase < Phase::WinPoses,
                reels_from_a_hit: actor.reels_from_a_hit(),
                entrant: actor.entrant,
            })
        };
        let side = |side: Side| Team {
            power: world.power[side],
            most_power: world.actors[side.leader()].constants.whole(Constant::Power),
            combo: world.show.combos[side],
            wins: &self.wins[side],
            reserves: &self.reserves[side],
        };
        Scoreboard {
            players: Slot::PLAYERS.map(contender),
            sides: Side::BOTH.map(side),
            clock: world.round.count(&setup.rules),
            calls: world.show.calls(world.time),
            time: world.show.ticks,
            shows_bars: !world.is_asserted(Assertion::NoBarDisplay),
            portraits: self,
        }
    }
}

impl Portraits for Cast {
    fn portrait(&self, entrant: usize, number: [i32; 2]) -> Option<(Sprite<'_>, f32)> {
        let member = self.members.get(entrant)?;
        Some((member.wardrobe.portrait(number)?, member.unit))
    }
}
