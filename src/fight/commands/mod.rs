//! Command recognition: keys become a history of presses and releases, and commands are matched against it.

mod history;
mod matching;

use self::history::History;
pub use self::matching::{Flaw, Slip};
use super::Inputs;
use super::actor::Handle;
use super::event::Event;
use super::tick::Tick;
use super::world::reusing_clone;
use super::world::slot::Slot;
use crate::format::cmd::Keys;
use crate::script::commands::{CommandSet, Commands, Definition, Ending, UNKNOWN_COMMAND};
use crate::script::words::{MoveType, StateType};

reusing_clone! {
    /// One actor's view of its player's keys.
    #[derive(Debug, Default, PartialEq)]
    pub struct CommandReader {
        history: History,
        /// For each name, how much of the history it has used up (`commands/namesakes-share-their-keys`). It goes by
        /// index, whoever's the names are (`commands/random-custom-states`).
        used: Vec<u32>,
        /// The names that are true, and for how many ticks, counting this one.
        buffered: Vec<(u16, i32)>,
        /// Whether `HitPauseTime` was above 0 before the actor's last turn.
        was_in_hit_pause: bool,
    }
}

/// The readers, by slot. Restoring a snapshot with fewer helpers keeps the spare ones, and so their buffers.
#[derive(Debug)]
pub struct Readers(pub Vec<CommandReader>);

impl Clone for Readers {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.resize_with(self.0.len().max(source.0.len()), CommandReader::default);
        self.0[..source.0.len()].clone_from_slice(&source.0);
    }
}

impl PartialEq for Readers {
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(own, others)| own == others)
    }
}

impl CommandReader {
    pub fn held(&self) -> Keys {
        self.history.held
    }

    pub fn clear(&mut self) {
        (self.history, self.was_in_hit_pause) = Default::default();
        self.used.clear();
        self.buffered.clear();
    }

    pub fn start_round(&mut self) {
        self.history.restart();
        self.used.clear();
        self.buffered.clear();
    }

    /// A new helper knows the keys that its parent does, and has used none of them up (`commands/random-helpers`). Of a
    /// parent that reads none, it gets only the changes that its root has yet to take.
    pub fn inherit(readers: &mut [Self], helper: Slot, parent: Option<Slot>, root: Slot) {
        readers[helper].history = match parent {
            Some(parent) => readers[parent].history,
            None => readers[root].history.without_past(),
        };
    }

    pub fn has_just_pressed(&self, key: Keys) -> bool {
        self.history.taken.is_some_and(|change| key.intersects(change.key) && !change.is_release && !change.is_feigned)
    }

    /// Keys pressed before still count (`commands/begun-in-a-custom-state`).
    pub fn forget_commands(&mut self) {
        self.buffered.clear();
    }

    /// Counts down the commands that were true on the last tick, but leaves each at least this many ticks.
    fn count_down(&mut self, least: i32) {
        self.buffered.retain_mut(|(_, left)| {
            *left = least.max(*left - 1);
            *left > 0
        });
    }

    /// `known` is how long the history was before this tick. In a custom state the commands are the state's owner's
    /// (`commands/in-custom-state`), all but `recovery`.
    fn recognise(&mut self, commands: &Commands, own: &Commands, known: u32) {
        let count = self.history.count();
        for end in known..count {
            self.recognise_entry(commands, own, end + 1);
        }
        // These need no new entry, but there must have been one (`commands/hold-needs-history`).
        if count > 0 {
            let offered = Ending::new([Keys::empty(), Keys::empty(), self.history.held]);
            for &(_, index) in commands.lone_holds.iter().filter(|(ending, _)| ending.is_within(offered)) {
                self.recognise_hold(&commands.definitions[index]);
            }
            own.recoveries.iter().filter(|own| own.is_lone_hold()).for_each(|own| self.recognise_hold(own));
        }
    }

    #[inline(never)]
    fn recognise_entry(&mut self, commands: &Commands, own: &Commands, end: u32) {
        let offered = self.history.ending(end);
        let likely = commands.endings.iter().zip(&commands.definitions).filter(|(ending, _)| ending.is_within(offered));
        likely.map(|(_, definition)| definition).chain(&own.recoveries).for_each(|definition| {
            if matching::matches(&self.history, definition, end, self.used(definition.name)) {
                self.complete(definition);
            }
        });
    }

    #[inline(never)]
    fn recognise_hold(&mut self, definition: &Definition) {
        if matching::is_held(&definition.steps[0], self.history.held) {
            self.complete(definition);
        }
    }

    fn used(&self, name: u16) -> u32 {
        self.used.get(usize::from(name)).copied().unwrap_or(0)
    }

    /// A reader that completes nothing never allocates these.
    fn uses(&mut self) -> &mut [u32] {
        self.used.resize(UNKNOWN_COMMAND.into(), 0);
        &mut self.used
    }

    /// What `recognise` is about to find, by the index of each definition.
    fn diagnose(&self, commands: &Commands, known: u32) -> impl Iterator<Item = (usize, Result<(), Slip>)> {
        (known + 1..=self.history.count()).flat_map(move |end| {
            commands.definitions.iter().enumerate().filter_map(move |(index, definition)| {
                Some((index, matching::diagnose(&self.history, definition, end, self.used(definition.name))?))
            })
        })
    }

    /// Its buffer time replaces a namesake's, even a longer one (`commands/random-namesakes`).
    fn complete(&mut self, definition: &Definition) {
        self.uses()[usize::from(definition.name)] = self.history.count();
        self.buffered.retain(|&(name, _)| name != definition.name);
        if definition.buffer_time > 0 {
            self.buffered.push((definition.name, definition.buffer_time));
        }
    }

    fn commands(&self) -> CommandSet {
        let mut commands = CommandSet::default();
        self.buffered.iter().for_each(|&(name, _)| commands.insert(name));
        commands
    }
}

impl Tick<'_> {
    /// Keys are noticed even on the ticks that slow motion skips, and wait their turn.
    pub fn poll_keys(&mut self, inputs: &Inputs) {
        let world = &mut *self.world;
        for &slot in &world.present {
            let actor = &world.actors[slot];
            if actor.reads_keys() {
                world.readers.0[slot].history.poll(inputs[actor.root].keys, actor.facing < 0.0);
            }
        }
    }

    /// The keys feel every turn, even one that is undone on the same tick (`commands/two-turns-on-one-tick`).
    pub fn turn_around(&mut self) {
        let me = self.me();
        let (actor, history) = (&mut self.world.actors[me], &mut self.world.readers.0[me].history);
        history.face(actor.facing < 0.0);
        actor.facing *= -1.0;
        history.face(actor.facing < 0.0);
    }

    pub fn read_commands(&mut self, inputs: &Inputs) {
        let mut reports = self.is_explaining().then(Vec::new);
        let world = &mut *self.world;
        // In its last ticks, a pause keeps commands until the first tick after it (`commands/random-pauses`).
        let keeping = world.pauses.active().filter(|pause| pause.ticks_left <= pause.command_buffer);
        let kept_for = keeping.map_or(0, |pause| pause.ticks_left.saturating_add(1));
        let takes_input = world.round.takes_input(&self.setup.rules);
        for &slot in &world.present {
            let (actor, reader) = (&mut world.actors[slot], &mut world.readers.0[slot]);
            if !actor.reads_keys() {
                continue;
            }

            // They last through a hit pause of 2 ticks or more (`commands/random-hit-pauses`).
            let is_in_hit_pause = actor.attack.pause > 0;
            if !is_in_hit_pause && !reader.was_in_hit_pause {
                reader.count_down(if actor.paused { kept_for } else { 0 });
            }
            if !actor.paused {
                reader.was_in_hit_pause = is_in_hit_pause;
            }

            let known = reader.history.count();
            reader.history.face(actor.facing < 0.0);
            reader.history.advance(world.time);
            let own = &self.setup.character(actor.entrant).commands;
            let commands = &self.setup.character(actor.state.owner).commands;
            if let Some(reports) = &mut reports {
                let (handle, entrant) = (Handle { slot, id: actor.id }, actor.state.owner);
                reports.extend(reader.diagnose(commands, known).map(|(definition, outcome)| Event::Command {
                    actor: handle,
                    entrant,
                    definition,
                    outcome,
                }));
            }
            reader.recognise(commands, own, known);
            // What enters on the first tick of a match is used up already (`commands/keys-held-into-a-round`).
            if world.time == 0 {
                let count = reader.history.count();
                reader.uses().fill(count);
                reader.forget_commands();
            }

            if takes_input || actor.helper.is_none() && actor.alive && world.round.is_posing(actor.side) {
                (actor.commands, actor.held) = (reader.commands(), reader.history.held);
                let forced = inputs[actor.root].commands;
                if !forced.is_empty() && !actor.is_in_custom_state() {
                    actor.commands = actor.commands.union(own.forced_by(forced));
                }
            } else {
                (actor.commands, actor.held) = Default::default();
                reader.forget_commands();
            }
            if reader.history.taken.is_some() && actor.move_type == MoveType::GetHit {
                actor.get_hit.mash(actor.state_type == StateType::Lying);
            }
        }
        reports.into_iter().flatten().for_each(|event| self.explain(event));
    }
}
