//! A character's commands, with their names turned into indices.

use std::collections::HashMap;

use crate::format::cmd::{CommandFile, Keys, Step, Stroke};
use crate::format::encoding::readings;
use crate::format::problem::Problem;
use crate::format::text::Text;

/// How many command names a character may have. M.U.G.E.N allows 128.
pub const MAX_COMMAND_NAMES: usize = 255;
/// The index of a name that no command has, which is never true.
pub const UNKNOWN_COMMAND: u16 = MAX_COMMAND_NAMES as u16;

/// A set of command names, by index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CommandSet([u64; 4]);

impl CommandSet {
    pub fn insert(&mut self, name: u16) {
        self.0[usize::from(name) / 64 % 4] |= 1 << (name % 64);
    }

    pub fn contains(&self, name: u16) -> bool {
        self.0[usize::from(name) / 64 % 4] & 1 << (name % 64) != 0
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub fn iter(self) -> impl Iterator<Item = u16> {
        (0..UNKNOWN_COMMAND).filter(move |&name| self.contains(name))
    }
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub name: u16,
    pub steps: Vec<Step>,
    pub time: i32,
    pub buffer_time: i32,
}

#[derive(Clone, Debug, Default)]
pub struct Commands {
    pub names: Vec<Vec<u8>>,
    indices: HashMap<Vec<u8>, u16>,
    /// By everything that the names which are not ASCII may say.
    decoded_indices: HashMap<String, u16>,
    pub definitions: Vec<Definition>,
    /// The definitions that are one hold, which alone can come true without a new key event.
    pub lone_holds: Vec<usize>,
}

impl Commands {
    pub fn compile(text: &Text, file: CommandFile, problems: &mut Vec<Problem>) -> Self {
        let mut commands = Self::default();
        for command in file.commands {
            let Some(name) = commands.intern(command.name) else {
                let message = format!("more than the limit of {MAX_COMMAND_NAMES} command names");
                problems.push(Problem::error(text.locate(command.position), "limit", message));
                continue;
            };
            let Some(last) = command.steps.last() else { continue };
            let is_lone_hold = last.stroke == Stroke::Hold && command.steps.len() == 1;
            if is_lone_hold {
                commands.lone_holds.push(commands.definitions.len());
            }
            // M.U.G.E.N keeps a command for 30 ticks at most (`commands/buffer-time`).
            let buffer_time = if is_lone_hold { 1 } else { command.buffer_time.min(30) };
            commands.definitions.push(Definition {
                name,
                steps: expand(command.steps.iter().map(|&step| remap(step, &file.remap))),
                time: command.time,
                buffer_time,
            });
        }
        commands
    }

    fn intern(&mut self, name: Vec<u8>) -> Option<u16> {
        self.indices.get(&name).copied().or_else(|| {
            let index = u16::try_from(self.names.len()).ok().filter(|&index| index < UNKNOWN_COMMAND)?;
            self.indices.insert(name.clone(), index);
            for reading in readings(&name).into_iter().filter(|_| !name.is_ascii()) {
                self.decoded_indices.entry(reading.into()).or_insert(index);
            }
            self.names.push(name);
            Some(index)
        })
    }

    /// Names are case-sensitive. One from a file in another encoding is found too.
    pub fn index_of(&self, name: &[u8]) -> Option<u16> {
        let decoded = || readings(name).iter().find_map(|reading| self.decoded_indices.get(&**reading));
        self.indices.get(name).or_else(decoded).copied()
    }
}

/// `x = y` makes the commands that are written with x answer to y (`commands/remap`).
fn remap(step: Step, remap: &[(Keys, Keys)]) -> Step {
    let pressed = |written| remap.iter().find(|(from, _)| *from == written).map_or(written, |&(_, to)| to);
    Step { keys: step.keys.iter().map(pressed).collect(), ..step }
}

/// A direction pressed twice running must be tapped cleanly: `F, F` means `F, >~F, >F` (`commands/double-tap`).
fn expand(steps: impl Iterator<Item = Step>) -> Vec<Step> {
    let mut expanded: Vec<Step> = Vec::new();
    for step in steps {
        let is_tap = |step: &Step| step.stroke == Stroke::Press && Keys::DIRECTIONS.contains(step.keys);
        let repeats = |last: &Step| is_tap(last) && last.keys == step.keys && last.four_way == step.four_way;
        if is_tap(&step) && expanded.last().is_some_and(repeats) {
            expanded.extend([Step { stroke: Stroke::Release(0), strict: true, ..step }, Step { strict: true, ..step }]);
        } else {
            expanded.push(step);
        }
    }
    expanded
}
