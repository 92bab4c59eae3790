//! Runs a state's program. It does what the plain loop of `states.rs` does, and a test keeps the two equal.

use super::states::Flow;
use crate::fight::actor::Actor;
use crate::fight::event::ControllerRef;
use crate::fight::tick::Tick;
use crate::fight::world::slot::Slot;
use crate::script::program::{Condition, Label, MEMORY, Program, Step, Test};
use crate::script::state::State;
use crate::script::trigger::Counter;
use crate::script::value::Value;

impl Tick<'_> {
    /// `source` names the state. Its controller is filled in here.
    pub(super) fn run_program(
        &mut self,
        state: &State,
        program: &Program,
        mut source: ControllerRef,
        is_current: bool,
    ) -> Flow {
        // A bit for each value in the memory that nothing has changed since.
        let (mut label, mut remembered) = (program.start, 0);
        while let Some(step) = self.pass_readings(program, label) {
            let outcome = match step.test {
                Test::Condition(index) => self.holds(&program.conditions[index as usize], &mut remembered),
                Test::Redirected(index) => self.holds_elsewhere(program, index, step),
                Test::Random => step.range.contains(self.world.random.below(1000)),
                Test::Effect(index) => {
                    let (expression, assigns) = &program.effects[index as usize];
                    remembered = if *assigns { 0 } else { remembered };
                    self.evaluate(expression).is_true()
                }
                Test::Waits(position) => {
                    self.sits_out(position as usize, state.controllers[position as usize].persistent)
                }
                Test::Run(position) => {
                    (source.controller, remembered) = (position as usize, 0);
                    if self.fire(source, &state.controllers[source.controller], is_current) == Flow::Stop {
                        return Flow::Stop;
                    }
                    true
                }
                Test::Switch(index) => {
                    let switch = &program.switches[index as usize];
                    let number = self.read(program, self.me(), switch.reading);
                    label = switch.ways[switch.ways.partition_point(|&(last, _)| last < number)].1;
                    continue;
                }
                Test::Query(query) => step.range.contains(self.plain_integer(self.me(), query)),
                reading => step.range.contains(self.read(program, self.me(), reading)),
            };
            label = step.next[usize::from(outcome)];
        }
        Flow::Continue
    }

    /// Goes on to the first step that takes more than a look at the actor. Most of a tick is spent in this loop.
    #[inline(always)]
    fn pass_readings<'p>(&self, program: &'p Program, mut label: Label) -> Option<&'p Step> {
        let actor = self.actor();
        loop {
            let step = program.steps.get(label as usize)?;
            // The commonest is worth a test of its own, before the table of jumps.
            let number = match step.test {
                Test::Variable(index) => actor.variables.ints[usize::from(index)],
                _ if let Some(number) = self.read_at_hand(program, actor, &step.test) => number,
                _ => return Some(step),
            };
            label = if step.range.contains(number) { step.next[1] } else { step.next[0] };
        }
    }

    #[inline(always)]
    fn read_at_hand(&self, program: &Program, actor: &Actor, reading: &Test) -> Option<i32> {
        let is_p2 = |bits: u8, bit: fn(&Actor) -> u8| {
            actor.opponent.is_some_and(|slot| bits >> bit(&self.world.actors[slot]) & 1 != 0)
        };
        Some(match *reading {
            Test::Variable(index) => actor.variables.ints[usize::from(index)],
            Test::Command(name) => actor.commands.contains(name).into(),
            Test::AnyCommand(index) => actor.commands.meets(&program.command_sets[index as usize]).into(),
            Test::StateNo => actor.state.number,
            Test::Time => actor.state.time,
            Test::Ctrl => actor.ctrl.into(),
            Test::StateType => actor.state_type as i32,
            Test::MoveType => actor.move_type as i32,
            Test::RoundState => self.world.round.state(),
            Test::Power => self.world.power[actor.side],
            Test::AiLevel => self.setup.entrants[actor.entrant].ai_level,
            Test::P2StateType(bits) => is_p2(bits, |p2| p2.state_type as u8).into(),
            Test::P2MoveType(bits) => is_p2(bits, |p2| p2.move_type as u8).into(),
            _ => return None,
        })
    }

    #[inline]
    fn read(&self, program: &Program, subject: Slot, reading: Test) -> i32 {
        match reading {
            Test::Query(query) => self.plain_integer(subject, query),
            Test::Count(counter, id) => self.count(subject, counter, (id != Counter::ANY).then_some(id)),
            _ => self.read_at_hand(program, &self.world.actors[subject], &reading).unwrap_or_default(),
        }
    }

    #[inline(never)]
    fn holds_elsewhere(&self, program: &Program, index: u32, step: &Step) -> bool {
        let (redirect, reading, without) = program.redirected[index as usize];
        self.redirect(self.me(), redirect, None)
            .map_or(without, |other| step.range.contains(self.read(program, other, reading)))
    }

    #[inline(always)]
    fn holds(&mut self, Condition { subject, range, memory }: &Condition, remembered: &mut u64) -> bool {
        let Some(place) = memory.map(|place| usize::from(place) % MEMORY) else {
            return range.contains(self.evaluate(subject));
        };
        if *remembered & 1 << place == 0 {
            *remembered |= 1 << place;
            self.scratch.memory.0[place] = self.evaluate(subject);
        }
        range.contains(self.scratch.memory.0[place])
    }
}

/// The values of a program's shared conditions.
#[derive(Clone, Debug)]
pub struct Memory([Value; MEMORY]);

impl Default for Memory {
    fn default() -> Self {
        Self([Value::Bottom; _])
    }
}
