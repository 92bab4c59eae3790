//! Sparks and dust: explods of the engine's own, which no trigger counts.

use super::explod::Explod;
use crate::fight::actor::Actor;
use crate::fight::actor::animation::{Animation, Source};
use crate::fight::machine::common_states::{DUST_ACTION, LAND};
use crate::fight::tick::Tick;
use crate::fight::world::pause::MoveTime;
use crate::fight::world::vector::Vector;
use crate::script::controllers::{GameMakeAnim, MakeDust};
use crate::script::words::{MoveType, StateType};

/// The ticks between the clouds that a sliding victim raises.
const SLIDE_DUST_SPACING: i32 = 3;
const DUST_SCATTER: u32 = 3;

impl Tick<'_> {
    /// Shows an action once, through any pause.
    pub fn show_spark(
        &mut self,
        (source, number): (Source, i32),
        position: Vector,
        facing: f64,
    ) -> Option<&mut Explod> {
        let animation = Animation::start(self.setup, source, number, 1).filter(|_| number >= 0)?;
        if !self.has_room_for_explod() {
            return None;
        }
        let spark =
            Explod { slot: self.free_explod_slot(), ..Explod::new(self.handle(), self.actor().entrant, animation) };
        // It has no palette effect (`lifebar/spark-in-a-palfx`).
        let palette = Some(self.inherited_palette(false, [-1, 0]));
        let sparks = &mut self.world.sparks;
        sparks.push(Explod { position, facing, palette, on_top: true, move_time: MoveTime([-1; 2]), ..spark });
        sparks.last_mut()
    }

    pub fn game_make_anim(&mut self, parameters: &GameMakeAnim) {
        let (number, mut offset) = (self.get(&parameters.value), self.vector(&parameters.pos));
        if let Some(size) = self.get(&parameters.random) {
            offset += self.whole_scatter(size.abs() as u32);
        }
        let under = self.get(&parameters.under);
        if let Some(spark) = self.show_spark(
            (Source::Common, number),
            self.actor().at_offset(offset) + self.actor().this_tick.offset,
            self.actor().facing,
        ) {
            (spark.on_top, spark.under) = (!under, under);
        }
    }

    pub fn make_dust(&mut self, dust: &MakeDust) {
        let spacing = self.get(&dust.spacing);
        if !self.is_on_beat(spacing) {
            return;
        }
        let first = self.vector(&dust.pos);
        self.raise_dust(self.actor().at_offset(first));
        if let Some((x, y)) = &dust.pos2 {
            let second = Vector { x: self.get(x), y: self.get(y).unwrap_or(0.0) };
            self.raise_dust(self.actor().at_offset(second));
        }
    }

    /// The beat counts from the start of the round state (`controllers/random-makedust-spacing`).
    fn is_on_beat(&self, spacing: i32) -> bool {
        self.world.round.state_ticks % spacing.max(1) == 0
    }

    fn raise_dust(&mut self, place: Vector) -> Option<&mut Explod> {
        let scatter = self.whole_scatter(DUST_SCATTER);
        let dust = self.show_spark((Source::Common, DUST_ACTION), place + scatter, 1.0)?;
        // Unlike a spark, it waits out a pause (`lifebar/dust-in-pauses`).
        dust.move_time = MoveTime::default();
        Some(dust)
    }

    /// One of so many whole offsets around 0, each way (`lifebar/scattered-effects`).
    fn whole_scatter(&mut self, count: u32) -> Vector {
        [count; 2].map(|count| f64::from(self.world.random.below(count) - (count / 2) as i32)).into()
    }

    /// It matters to play because dust draws random numbers (`controllers/random-slide-dust-*`).
    pub fn raise_slide_dust(&mut self) {
        // `controllers/random-dust-in-a-*`.
        if self.world.pauses.current.is_some() || !self.is_on_beat(SLIDE_DUST_SPACING) {
            return;
        }
        self.for_actors_that(is_sliding, |tick| {
            tick.counting_draws(None, |tick| {
                // It is where the actor stood before any push (`lifebar/slide-dust-places`).
                let actor = tick.actor();
                let place = Vector { x: actor.look.trail_position.x, ..actor.position }
                    + actor.this_tick.offset
                    + tick.world.screen.shake_lag();
                // The explods have moved already.
                tick.raise_dust(place).into_iter().for_each(|dust| dust.age = 1)
            })
        });
    }
}

/// Landing raises dust too (`controllers/random-landing-dust`).
fn is_sliding(actor: &Actor) -> bool {
    (actor.move_type == MoveType::GetHit && actor.y_from_ground() == 0.0 || actor.state.number == LAND)
        && matches!(actor.state_type, StateType::Standing | StateType::Crouching)
        && actor.position.x as i32 != actor.start_x as i32
}
