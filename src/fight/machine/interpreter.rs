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
        while let Some(step) = self.pass_readings(program, label, number) {
            let found = match step.test {
                Test::Condition(index) => {
                    let condition = &program.conditions[index as usize];
                    Some(condition.range.contains(self.recall(condition)).into())
                }
                Test::Random(divisor) => self.world.random.below(1000).checked_rem(divisor.into()),
                Test::RandomAgainst(comparison, index) => {
                    let bound = self.recall(&program.conditions[index as usize]);
                    Some(comparison.holds(self.world.random.below(1000).into(), bound).into())
                }
                Test::Effect(index) => {
                    let (expression, assigns) = &program.effects[index as usize];
                    if *assigns {
                        self.memory.forget();
                    }
                    Some(self.evaluate_term(expression).is_true().into())
                }
                Test::Waits(position) => {
                    Some(self.sits_out(position as usize, state.controllers[position as usize].persistent).into())
                }
                Test::StartWait(position) => {
                    self.start_wait(position as usize, state.controllers[position as usize].persistent);
                    None
                }
                Test::Run(position) => {
                    self.memory.forget();
                    if self.fire(position as usize, &state.controllers[position as usize]) == Flow::Stop {
                        return Flow::Stop;
                    }
                    None
                }
                Test::Set(index, value) => {
                    self.memory.forget();
                    self.actor_mut().variables.ints[usize::from(index)] = value;
                    None
                }
                Test::Elsewhere(index) => self.read_elsewhere(&program.elsewhere[index as usize]),
                _ => self.search(self.actor(), &step.test),
            };
            (label, number) = found.map_or((step.next[2], 0), |number| (step.way(number), number));
        }
        Flow::Continue
    }

    /// Goes on to the first step that takes more than a look. Most of a tick is spent in this loop.
    #[inline(always)]
    fn pass_readings<'p>(&self, program: &'p Program, mut label: Label, mut number: i32) -> Option<&'p Step> {
        let actor = self.actor();
        loop {
            let step = program.steps.get(label as usize)?;
            number = match step.test {
                Test::Again => number,
                Test::AnyCommand(index) => actor.commands.meets(&program.command_sets[index as usize]).into(),
                Test::Switch(index) => {
                    let ways = &program.switches[index as usize];
                    label = ways[ways.partition_point(|&(last, _)| last < number)].1;
                    continue;
                }
                // Mostly it has that value already.
                Test::Set(index, value) if actor.variables.ints[usize::from(index)] == value => value,
                Test::Variable(index) => actor.variables.ints[usize::from(index)],
                Test::Command(name) => actor.commands.contains(name).into(),
                Test::StateNo => actor.state.number,
                Test::Time => actor.state.time,
                Test::Ctrl => actor.ctrl.into(),
                Test::StateType => actor.state_type as i32,
                Test::MoveType => actor.move_type as i32,
                Test::RoundState => self.world.round.state(),
                Test::IsHelper(id) => self.count(actor, Counter::IsHelper, Counter::id(id)),
                Test::Query(query) => self.plain_integer(actor, query).unwrap_or_default(),
                Test::P2StateNo if let Some(p2) = self.opponent(actor) => p2.state.number,
                Test::P2StateType if let Some(p2) = self.opponent(actor) => p2.state_type as i32,
                Test::P2MoveType if let Some(p2) = self.opponent(actor) => p2.move_type as i32,
                _ => return Some(step),
            };
            label = step.way(number);
        }
    }

    #[inline(always)]
    fn opponent(&self, actor: &Actor) -> Option<&Actor> {
        self.world.actors.get(actor.opponent?.index())
    }

    /// The readings that take longer.
    #[inline(always)]
    fn search(&self, actor: &Actor, reading: &Test) -> Option<i32> {
        match *reading {
            Test::Count(counter, id) => Some(self.count(actor, counter, Counter::id(id))),
            Test::AnimElemTime(element) => actor.animation.time_since(self.setup, element),
            Test::ProjectileTime(function, id) => self.projectile_time(actor.slot, function, id),
            Test::Name(query) => Some(self.name(actor, query)?.digest()),
            _ => None,
        }
    }

    #[inline(always)]
    fn read(&self, actor: &Actor, reading: &Test) -> Option<i32> {
        Some(match *reading {
            Test::Variable(index) => actor.variables.ints[usize::from(index)],
            Test::Command(name) => actor.commands.contains(name).into(),
            Test::StateNo => actor.state.number,
            Test::Time => actor.state.time,
            Test::Ctrl => actor.ctrl.into(),
            Test::StateType => actor.state_type as i32,
            Test::MoveType => actor.move_type as i32,
            Test::RoundState => self.world.round.state(),
            Test::IsHelper(id) => self.count(actor, Counter::IsHelper, Counter::id(id)),
            Test::Query(query) => self.plain_integer(actor, query)?,
            Test::P2StateNo => self.opponent(actor)?.state.number,
            Test::P2StateType => self.opponent(actor)?.state_type as i32,
            Test::P2MoveType => self.opponent(actor)?.move_type as i32,
            _ => return self.search(actor, reading),
        })
    }

    #[inline(never)]
    fn read_elsewhere(&self, Elsewhere { redirect, argument, reading }: &Elsewhere) -> Option<i32> {
        let actor = self.actor();
        let argument = match *argument {
            Argument::Fixed(argument) => argument,
            Argument::Variable(index) => Some(actor.variables.ints[usize::from(index)]),
        };
        self.read(&self.world.actors[self.world.redirect(actor, *redirect, argument)?], reading)
    }

    #[inline(always)]
    fn recall(&mut self, Condition { subject, memory, .. }: &Condition) -> Value {
        let Some(place) = memory.map(|place| usize::from(place) % MEMORY) else { return self.evaluate_term(subject) };
        if self.memory.0 & 1 << place == 0 {
            self.memory.0 |= 1 << place;
            self.scratch.remembered.0[place] = self.evaluate_term(subject);
        }
        self.scratch.remembered.0[place]
    }
}

/// A bit for each remembered value that nothing has changed since.
#[derive(Default)]
pub struct Memory(u64);

impl Memory {
    pub(super) fn forget(&mut self) {
        self.0 = 0;
    }
}

/// The values of a program's shared conditions.
#[derive(Clone, Debug)]
pub struct Remembered([Value; MEMORY]);

impl Default for Remembered {
    fn default() -> Self {
        Self([Value::Bottom; _])
    }
}
