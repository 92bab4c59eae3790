//! The order of a tick. `docs/frame-order.md` tells the same story to authors.

use super::Inputs;
use super::actor::{Actor, Turn};
use super::event::{ControllerRef, Detail, Event, Line, Observer, Warning};
use super::hit::Landing;
use super::machine::cursor::Cursor;
use super::machine::interpreter::Memory;
use super::movement::watch::Watch;
use super::world::World;
use super::world::setup::Setup;
use super::world::slot::{Side, Slot};
use crate::platformer::Sound;
use crate::script::words::Assertions;

/// A tick in progress. Each phase is a method, in the file of its subject.
pub struct Tick<'a> {
    pub setup: &'a Setup,
    pub world: &'a mut World,
    pub scratch: &'a mut Scratch,
    observer: Option<&'a mut Observer>,
    pub detail: Detail,
    /// The line that is being evaluated, where the detail asks for it.
    pub line: Option<Line>,
    /// Only `cursor.rs` can make another.
    pub cursor: Cursor,
    /// The controller that is running.
    pub source: ControllerRef,
    /// The bytes of state code that each team has run.
    pub work: [usize; 2],
    pub watch: Watch,
    /// Whether the last look found nobody to push, and nobody has moved since.
    pub are_apart: bool,
    /// Whether a tool is asking a trigger, which must then leave no mark.
    pub only_looks: bool,
}

/// Buffers that mean nothing between ticks, and kept so that a tick need not allocate.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    /// The actors with an armed HitDef.
    pub attackers: Vec<Slot>,
    pub landings: Vec<Landing>,
    pub thrown: Vec<Slot>,
    pub pushers: Vec<(Slot, Side)>,
    /// The landings that have cost juggle points.
    pub jugglers: Vec<Landing>,
    pub platformer_sounds: Vec<Sound>,
    pub memory: Memory,
    /// Who may be each side's P2.
    pub opponents: [Vec<Slot>; 2],
    /// The projectiles of each side that may clash, with how far left and right they reach.
    pub clashers: [Vec<(usize, [f32; 2])>; 2],
}

impl<'a> Tick<'a> {
    pub fn run(&mut self, inputs: &Inputs) {
        self.poll_keys(inputs);
        if self.world.fault.is_none() && self.advance_round() {
            self.phase("count down binds", Self::count_down_binds);
            self.phase("start pauses", Self::start_pauses);
            self.phase("turn actors", Self::turn_actors);
            self.phase("read commands", |tick| tick.read_commands(inputs));
            self.phase("handle controls", Self::handle_controls);
            self.phase("run actors", Self::run_actors);

            self.phase("apply binds", Self::apply_binds);
            self.phase("push actors", Self::push_actors);
            self.phase("move projectiles", Self::move_projectiles);
            self.phase("resolve hits", Self::resolve_hits);
            self.phase("push actors again", Self::push_actors);
            self.phase("drop targets", Self::drop_recovered_targets);
            self.phase("move explods", Self::move_explods);
            self.phase("follow with camera", Self::settle_camera);
            self.phase("meet terrain", Self::meet_terrain_again);
            self.phase("raise dust", Self::raise_slide_dust);
            self.phase("advance animations", Self::advance_animations);
            self.phase("advance projectiles", Self::advance_projectiles);
            self.phase("advance show", Self::advance_show);
            self.phase("count down pauses", Self::count_down_pauses);
        }
        self.world.time = self.world.time.wrapping_add(1);
    }

    /// Attackers go first, then the rest, each by slot (`order/helpers-by-movetype`). A helper made on this tick runs
    /// when its slot comes up, or else after everyone (`controllers/helper-slot-reuse-order`).
    fn run_actors(&mut self) {
        self.world.assertions = Assertions::default();
        self.take_turns(Turn::First);
        loop {
            let next_id = self.world.next_id;
            self.take_turns(Turn::Waiting);
            if self.world.next_id == next_id {
                break;
            }
        }
    }

    #[inline(always)]
    fn take_turns(&mut self, wanted: Turn) {
        let mut next = 0;
        while let Some(&slot) = self.world.present.get(next) {
            let actor = &mut self.world.actors[slot];
            next += 1;
            if actor.turn == wanted {
                actor.turn = Turn::Taken;
                self.as_actor(slot, Self::take_turn);
                if self.world.present.get(next - 1) != Some(&slot) {
                    next = self.world.present.partition_point(|&other| other <= slot);
                }
            }
        }
    }

    #[inline(never)]
    fn take_turn(&mut self) {
        self.explain(Event::Turn(self.handle()));
        self.begin_turn();

        self.run_special_states();
        self.run_current_state();
        self.actor_mut().keep_guard();
        self.get_up();
        let &Actor { exists, in_hit_pause, .. } = self.actor();
        if !exists {
            return self.follow_with_camera();
        }
        if !in_hit_pause {
            self.end_guard();
            self.move_by_velocity();
            self.apply_physics();
            self.land();
            self.push_out_of_corner();
            self.take_damage();
            self.actor_mut().recover();
        }
        self.limit_power();
        self.check_knock_out();
        self.cry_out();
        if !in_hit_pause {
            self.advance_timers();
        }
        self.end_turn();
        self.follow_with_camera();
        self.place_bound_targets();
    }

    pub fn new(
        setup: &'a Setup,
        world: &'a mut World,
        scratch: &'a mut Scratch,
        observer: Option<&'a mut Observer>,
    ) -> Self {
        Self {
            setup,
            world,
            scratch,
            detail: observer.as_ref().map_or(Detail::Outcomes, |observer| observer.detail),
            line: None,
            observer,
            cursor: Cursor::RESTING,
            source: ControllerRef::default(),
            work: [0; 2],
            watch: Watch::default(),
            are_apart: false,
            only_looks: false,
        }
    }

    /// The event is not even built unless someone is watching.
    #[inline]
    pub fn report(&mut self, event: impl FnOnce(&World) -> Event) {
        if let Some(observer) = &mut self.observer {
            observer.events.push(event(self.world));
        }
    }

    pub fn is_explaining(&self) -> bool {
        self.detail == Detail::Reasons
    }

    #[cold]
    pub fn warn(&mut self, warning: Warning) {
        let (actor, line) = (self.handle(), self.line);
        self.report(|_| Event::Warning { actor, line, warning });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fight::Fight;

    #[test]
    fn the_manual_lists_the_phases_in_order() {
        let mut observer = Observer::new(Detail::Reasons);
        Fight::sample("").step(&Inputs::default(), Some(&mut observer));
        let phases =
            observer.events.iter().filter_map(|event| if let Event::Phase(name) = event { Some(*name) } else { None });
        let manual = include_str!("../../docs/frame-order.md").to_lowercase();
        let tables = manual.split("| phase | what happens |").skip(1);
        let rows = tables.flat_map(|table| table.lines().skip(2).map_while(|row| row.split('|').nth(1)));
        assert_eq!(rows.map(str::trim).collect::<Vec<_>>(), phases.collect::<Vec<_>>());
    }
}
