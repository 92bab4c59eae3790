//! Command recognition: keys become a history of presses and releases, and commands are matched against it.

mod history;
mod matching;

use self::history::History;
use super::Inputs;
use super::actor::Slot;
use super::tick::Tick;
use super::world::reusing_clone;
use crate::format::cmd::Keys;
use crate::script::commands::{CommandSet, Commands};
use crate::script::words::{MoveType, StateType};

reusing_clone! {
    /// One actor's view of its player's keys.
    #[derive(Debug, Default, PartialEq)]
    pub struct CommandReader {
        history: History,
        /// Whose commands these are: in a custom state, the state's owner's (`commands/in-custom-state`).
        owner: Option<usize>,
        /// For each name, how much of the history it has used up (`commands/namesakes-share-their-keys`).
        used: Vec<u32>,
        /// The names that are true, and for how many more ticks.
        buffered: Vec<(u16, i32)>,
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

/// What becomes of commands on this tick.
#[derive(Clone, Copy, PartialEq)]
enum Buffering {
    Normal,
    /// They do not expire (`commands/through-hitpause`).
    Held,
    /// They last this many ticks: to the first after a pause, and no longer (`commands/pause-end-buffer`).
    UntilPauseEnds(i32),
}

impl CommandReader {
    pub fn clear(&mut self) {
        (self.history, self.owner) = (History::default(), None);
        self.buffered.clear();
    }

    /// A new helper knows the keys pressed before it was made, and has used none of them up
    /// (`commands/new-helper-and-held-keys`).
    pub fn inherit(readers: &mut [Self], helper: Slot, root: Slot, owner: usize, commands: &Commands) {
        readers[helper].adopt(owner, commands);
        readers[helper].history = readers[root].history;
    }

    pub fn has_just_pressed(&self, key: Keys) -> bool {
        self.history.taken.is_some_and(|change| key.intersects(change.key) && !change.is_release)
    }

    pub fn forget_changes(&mut self) {
        self.history.forget_changes();
    }

    /// Keys pressed before count (`commands/begun-in-a-custom-state`).
    fn adopt(&mut self, owner: usize, commands: &Commands) {
        self.owner = Some(owner);
        self.used.clear();
        self.used.resize(commands.names.len(), 0);
        self.buffered.clear();
    }

    fn recognise(&mut self, commands: &Commands, has_news: bool, buffering: Buffering) -> CommandSet {
        let mut try_definition = |index: usize| {
            let definition = &commands.definitions[index];
            let used = &mut self.used[usize::from(definition.name)];
            if matching::matches(&self.history, definition, *used) {
                *used = self.history.count();
                let ticks =
                    if let Buffering::UntilPauseEnds(ticks) = buffering { ticks } else { definition.buffer_time };
                match self.buffered.iter_mut().find(|(name, _)| *name == definition.name) {
                    Some((_, left)) => *left = ticks.max(*left),
                    None => self.buffered.push((definition.name, ticks)),
                }
            }
        };
        if has_news {
            (0..commands.definitions.len()).for_each(try_definition);
        } else if !self.history.held.is_empty() {
            commands.lone_holds.iter().for_each(|&index| try_definition(index));
        }
        let mut active = CommandSet::default();
        self.buffered.retain_mut(|(name, left)| {
            if *left > 0 {
                active.insert(*name);
            }
            *left -= i32::from(buffering != Buffering::Held);
            *left > 0
        });
        active
    }
}

impl Tick<'_> {
    /// Keys are noticed even on the ticks that slow motion skips, and wait their turn.
    pub fn poll_keys(&mut self, inputs: &Inputs) {
        let world = &mut *self.world;
        for &slot in &world.present {
            let (actor, history) = (&world.actors[slot], &mut world.readers.0[slot].history);
            if actor.reads_keys() {
                history.face(actor.facing < 0.0);
                history.poll(inputs[actor.root].keys);
            }
        }
    }

    pub fn read_commands(&mut self, inputs: &Inputs) {
        let world = &mut *self.world;
        // The last tick of the pause is not among them (`controllers/pause-endcmdbuftime`).
        let keeping =
            world.pauses.active().filter(|pause| (1..=pause.command_buffer).contains(&(pause.ticks_left - 1)));
        let takes_input = world.round.takes_input(&self.setup.rules);
        for &slot in &world.present {
            let (actor, reader) = (&mut world.actors[slot], &mut world.readers.0[slot]);
            if !actor.reads_keys() {
                continue;
            }

            let commands = &self.setup.character(actor.state.owner).commands;
            if reader.owner != Some(actor.state.owner) {
                reader.adopt(actor.state.owner, commands);
            }

            reader.history.face(actor.facing < 0.0);
            let has_news = reader.history.advance(world.time);
            let buffering = match keeping {
                Some(pause) if actor.paused => Buffering::UntilPauseEnds(pause.ticks_left.saturating_add(1)),
                _ if !actor.paused && actor.attack.pause_ticks() > 0 => Buffering::Held,
                _ => Buffering::Normal,
            };
            let forced = if actor.is_in_custom_state() { CommandSet::default() } else { inputs[actor.root].commands };
            let recognised = reader.recognise(commands, has_news, buffering).union(forced);
            (actor.commands, actor.held) =
                if takes_input { (recognised, reader.history.held) } else { Default::default() };
            if reader.history.taken.is_some() && actor.move_type == MoveType::GetHit {
                actor.get_hit.mash(actor.state_type == StateType::Lying);
            }
        }
    }
}
