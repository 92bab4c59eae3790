//! Runs a state's program. It does what the plain loop of `states.rs` does, and a test keeps the two equal.

use super::states::Flow;
use crate::fight::actor::Actor;
use crate::fight::tick::Tick;
use crate::script::program::{Argument, Condition, Elsewhere, Label, MEMORY, Program, Step, Test};
use crate::script::state::State;
use crate::script::trigger::Counter;
use crate::script::value::Value;

impl Tick<'_> {
    #[inline(always)]
    pub(super) fn run_program(&mut self, state: &State, program: &Program) -> Flow {
        let (mut label, mut number) = (program.start, 0);
        self.scratch.memory.forget();
        while let Some(step) = self.take_quick_steps(program, label, number) {
            if let Test::Run(position) = step.test {
                self.scratch.memory.forget();
                if self.fire(position as usize, &state.controllers[position as usize]) == Flow::Stop {
                    return Flow::Stop;
                }
                label = step.next[0];
            } else if let Some(found) = self.take_slow_step(state, program, &step.test) {
                (number, label) = (found, step.way(found));
            } else {
                label = step.next[2];
            }
        }
        Flow::Continue
    }

    /// Goes on to the first step that needs a call or gives bottom. `number` is what the step before found. Most of a
    /// tick is spent in this loop, which is quick because all that it needs stays in registers.
    #[inline(always)]
    fn take_quick_steps<'p>(&mut self, program: &'p Program, mut label: Label, mut number: i32) -> Option<&'p Step> {
        let (steps, actor) = (&program.steps[..], &self.world.actors[self.me()]);
        loop {
            let step = steps.get(label as usize)?;
            number = match step.test {
                _ if let Some(found) = self.read(actor, &step.test) => found,
                Test::Again => number,
                Test::Switch(index) => {
                    let ways = &program.switches[index as usize];
                    label = ways[ways.partition_point(|&(last, _)| last < number)].1;
                    continue;
                }
                Test::AnyCommand(index) => actor.commands.meets(&program.command_sets[index as usize]).into(),
                Test::Random => self.world.random.below(1000),
                Test::Remainder(divisor) => number % divisor,
                // Mostly it has that value already.
                Test::Set(index, value) if actor.variables.ints[usize::from(index)] == value => value,
                _ => return Some(step),
            };
            label = step.way(number);
        }
    }

    /// Nothing for bottom.
    #[inline(always)]
    fn take_slow_step(&mut self, state: &State, program: &Program, test: &Test) -> Option<i32> {
        Some(match *test {
            Test::Elsewhere(index) => self.read_elsewhere(&program.elsewhere[index as usize])?,
            Test::Condition(index) => {
                let condition = &program.conditions[index as usize];
                condition.range.contains(self.recall(program, condition)).into()
            }
            Test::RandomAgainst(comparison, index) => {
                let bound = self.recall(program, &program.conditions[index as usize]);
                comparison.holds(self.world.random.below(1000).into(), bound).into()
            }
            Test::Effect(assigns, index) => {
                if assigns {
                    self.scratch.memory.forget();
                }
                self.evaluate_term(&program.effects[index as usize]).is_true().into()
            }
            Test::Waits(position) => {
                self.sits_out(position as usize, state.controllers[position as usize].persistent).into()
            }
            Test::StartWait(position) => {
                self.start_wait(position as usize, state.controllers[position as usize].persistent);
                0
            }
            Test::Set(index, value) => {
                self.scratch.memory.forget();
                self.actor_mut().variables.ints[usize::from(index)] = value;
                value
            }
            _ => self.search(self.actor(), test)?,
        })
    }

    /// The readings that take no more than a look. Nothing for bottom, or for any other test.
    #[inline(always)]
    fn read(&self, actor: &Actor, test: &Test) -> Option<i32> {
        let opponent = || self.world.actors.get(actor.opponent?.index());
        Some(match *test {
            Test::Variable(index) => actor.variables.ints[usize::from(index)],
            Test::Command(name) => actor.commands.contains(name).into(),
            Test::StateNo => actor.state.number,
            Test::Time => actor.state.time,
            Test::Ctrl => actor.ctrl.into(),
            Test::StateType => actor.state_type as i32,
            Test::MoveType => actor.move_type as i32,
            Test::RoundState => self.world.round.state(),
            Test::P2StateNo => opponent()?.state.number,
            Test::P2StateType => opponent()?.state_type as i32,
            Test::P2MoveType => opponent()?.move_type as i32,
            Test::Query(query) => self.plain_integer(actor, query)?,
            Test::IsHelper(id) => self.count(actor, Counter::IsHelper, Counter::id(id)),
            Test::NumHelper(id) => self.world.helpers.count(actor.root, id),
            _ => return None,
        })
    }

    /// The other readings.
    #[inline(always)]
    fn search(&self, actor: &Actor, test: &Test) -> Option<i32> {
        match *test {
            Test::Count(counter, id) => Some(self.count(actor, counter, Counter::id(id))),
            Test::AnimElemTime(element) => actor.animation.time_since(self.setup, element),
            Test::ProjectileTime(function, id) => self.projectile_time(actor.slot, function, id),
            Test::Name(query) => Some(self.name(actor, query)?.digest()),
            _ => None,
        }
    }

    #[inline(never)]
    fn read_elsewhere(&self, Elsewhere { redirect, argument, reading }: &Elsewhere) -> Option<i32> {
        let actor = self.actor();
        let argument = match *argument {
            Argument::Fixed(argument) => argument,
            Argument::Variable(index) => Some(actor.variables.ints[usize::from(index)]),
        };
        let other = &self.world.actors[self.world.redirect(actor, *redirect, argument)?];
        self.read(other, reading).or_else(|| self.search(other, reading))
    }

    #[inline(always)]
    fn recall(&mut self, program: &Program, &Condition { value, memory, .. }: &Condition) -> Value {
        let Some(place) = memory.map(|place| usize::from(place) % MEMORY) else {
            return self.evaluate_term(&program.values[value as usize]);
        };
        if self.scratch.memory.fresh >> place & 1 == 0 {
            self.scratch.memory.fresh |= 1 << place;
            self.scratch.memory.values[place] = self.evaluate_term(&program.values[value as usize]);
        }
        self.scratch.memory.values[place]
    }
}

/// The values of a program's shared conditions.
#[derive(Clone, Debug)]
pub struct Memory {
    values: [Value; MEMORY],
    /// A bit for each that nothing has changed since.
    fresh: u64,
}

impl Default for Memory {
    fn default() -> Self {
        Self { values: [Value::Bottom; _], fresh: 0 }
    }
}

impl Memory {
    fn forget(&mut self) {
        self.fresh = 0;
    }
}
