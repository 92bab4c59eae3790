//! A character's commands, with their names turned into indices.

use foldhash::HashMap;

use crate::format::cmd::{CommandFile, Keys, Step, Stroke};
use crate::format::encoding::readings;
use crate::format::problem::{Problem, Span};
use crate::format::text::Text;

/// How many command names a character may have. M.U.G.E.N allows 128.
pub const MAX_COMMAND_NAMES: usize = 254;
/// The index of `recovery`, whoever asks: it is the actor's own command even in a custom state
/// (`crowd-rules/a-command-that-both-define-in-a-custom-state`).
const RECOVERY: u16 = MAX_COMMAND_NAMES as u16;
/// The index of a name that no command has, which is never true.
pub const UNKNOWN_COMMAND: u16 = RECOVERY + 1;

/// Charge times are counted in units of this many ticks (`commands/charge-rounds-down`).
pub const CHARGE_UNIT: i32 = 4;

/// A set of command names, by index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CommandSet([u64; 4]);

impl CommandSet {
    /// The bit of a command that does not exist is never set.
    pub fn of_words(mut words: [u64; 4]) -> Self {
        words[usize::from(UNKNOWN_COMMAND) / 64] &= !(1 << (UNKNOWN_COMMAND % 64));
        Self(words)
    }

    pub fn words(self) -> [u64; 4] {
        self.0
    }

    pub fn insert(&mut self, name: u16) {
        self.0[usize::from(name) / 64 % 4] |= 1 << (name % 64);
    }

    pub fn contains(&self, name: u16) -> bool {
        self.0[usize::from(name) / 64 % 4] & 1 << (name % 64) != 0
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).fold(0, |shared, (own, others)| shared | own & others) != 0
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub fn iter(self) -> impl Iterator<Item = u16> {
        (0..).step_by(64).zip(self.0).flat_map(|(first, word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| first + rest.trailing_zeros() as u16)
        })
    }
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub name: u16,
    pub steps: Vec<Step>,
    pub time: i32,
    pub buffer_time: i32,
    /// In the command file.
    pub span: Span,
}

/// The keys that a command's last step needs, or those that a tick offers: pressed, released and held.
#[derive(Clone, Copy, Debug)]
pub struct Ending(u64);

impl Ending {
    pub fn new([pressed, released, held]: [Keys; 3]) -> Self {
        Self(u64::from(pressed.bits()) | u64::from(released.bits()) << 16 | u64::from(held.bits()) << 32)
    }

    pub fn is_within(self, offered: Self) -> bool {
        self.0 & !offered.0 == 0
    }
}

impl Definition {
    pub fn ending(&self) -> Ending {
        let none = Keys::empty();
        Ending::new(match self.steps.last() {
            Some(&Step { stroke: Stroke::Press, keys, .. }) => [keys, none, none],
            Some(&Step { stroke: Stroke::Release(_), keys, .. }) => [none, keys, none],
            Some(&Step { keys, .. }) if keys.bits().is_power_of_two() => [none, none, keys],
            // Any one of several held buttons will do.
            step => [none, none, step.map_or(none, |step| step.keys & Keys::DIRECTIONS)],
        })
    }

    pub fn is_lone_hold(&self) -> bool {
        matches!(self.steps[..], [Step { stroke: Stroke::Hold, .. }])
    }
}

#[derive(Clone, Debug, Default)]
pub struct Commands {
    pub names: Vec<Vec<u8>>,
    indices: HashMap<Vec<u8>, u16>,
    /// By everything that the names which are not ASCII may say.
    decoded_indices: HashMap<String, u16>,
    pub definitions: Vec<Definition>,
    /// The definitions that are one hold, which alone can come true without a new key event.
    pub lone_holds: Vec<(Ending, usize)>,
    /// Of each definition, close together so that they are quick to search.
    pub endings: Vec<Ending>,
    /// Those of `recovery`, which are not among the others. Each takes up a place among the names, though
    /// (`commands/random-redirections`).
    pub recoveries: Vec<Definition>,
    /// The first such place.
    recovery_place: Option<u16>,
}

impl Commands {
    pub fn compile(text: &Text, file: CommandFile, problems: &mut Vec<Problem>) -> Self {
        let mut commands = Self::default();
        for command in file.commands {
            let Some(name) = commands.intern(command.name) else {
                let message = format!("more than the limit of {MAX_COMMAND_NAMES} command names");
                problems.push(Problem::error(text.locate(command.span), "limit", message));
                continue;
            };
            let steps = command.steps.iter().map(|&step| remap(step, &file.remap)).collect::<Option<Vec<_>>>();
            let Some(steps) = steps.filter(|steps| !steps.is_empty()) else { continue };
            // M.U.G.E.N keeps a command for 30 ticks at most (`commands/buffer-time`), in a byte (`commands/odd-times`).
            let buffer_time = i32::from(command.buffer_time.min(30) as u8);
            let mut definition =
                Definition { name, steps: expand(steps), time: command.time, buffer_time, span: command.span };
            if definition.is_lone_hold() {
                definition.buffer_time = 1;
                commands
                    .lone_holds
                    .extend((name != RECOVERY).then_some((definition.ending(), commands.definitions.len())));
            }
            commands.endings.extend((name != RECOVERY).then_some(definition.ending()));
            if name == RECOVERY { &mut commands.recoveries } else { &mut commands.definitions }.push(definition);
        }
        commands
    }

    fn intern(&mut self, name: Vec<u8>) -> Option<u16> {
        if let Some(&index) = self.indices.get(&name).filter(|&&index| index != RECOVERY) {
            return Some(index);
        }
        let mut index = u16::try_from(self.names.len()).ok().filter(|&index| index < RECOVERY)?;
        if name == b"recovery" {
            self.recovery_place.get_or_insert(index);
            index = RECOVERY;
        }
        self.indices.insert(name.clone(), index);
        for reading in readings(&name).into_iter().filter(|_| !name.is_ascii()) {
            self.decoded_indices.entry(reading.into()).or_insert(index);
        }
        self.names.push(name);
        Some(index)
    }

    /// Names are case-sensitive. One from a file in another encoding is found too.
    pub fn index_of(&self, name: &[u8]) -> Option<u16> {
        let decoded = || readings(name).iter().find_map(|reading| self.decoded_indices.get(&**reading));
        self.indices.get(name).or_else(decoded).copied()
    }

    pub fn name(&self, index: u16) -> Option<&Vec<u8>> {
        self.names.get(usize::from(if index == RECOVERY { self.recovery_place? } else { index }))
    }

    /// What forcing these makes true: a replay may give `recovery` by its place among the names.
    pub fn forced_by(&self, mut set: CommandSet) -> CommandSet {
        if self.recovery_place.is_some_and(|place| set.contains(place)) {
            set.insert(RECOVERY);
        }
        set
    }
}

/// `x = y` makes the commands that are written with x answer to y (`commands/remap`). Nothing answers to a button
/// that is mapped to none (`crowd-rules/remap-to-an-unknown-button`).
fn remap(step: Step, remap: &[(Keys, Keys)]) -> Option<Step> {
    let pressed = |written| remap.iter().find(|(from, _)| *from == written).map_or(written, |&(_, to)| to);
    let keys = step.keys.iter().map(|written| Some(pressed(written)).filter(|key| !key.is_empty()));
    Some(Step { keys: keys.collect::<Option<_>>()?, ..step })
}

/// A direction written twice running must be tapped cleanly: `F, F` means `F, >~F, >F` (`commands/double-tap`). So
/// `~F, ~F` means three releases, and `/F, /F` three holds (`commands/repeated-steps`).
fn expand(steps: Vec<Step>) -> Vec<Step> {
    let symbol = |step: &Step| match step.stroke {
        Stroke::Release(charge) => (Stroke::Release(charge / CHARGE_UNIT), step.keys, step.four_way),
        stroke => (stroke, step.keys, step.four_way),
    };
    let mut expanded: Vec<Step> = Vec::new();
    for step in steps {
        let is_direction = step.keys.intersects(Keys::DIRECTIONS) || step.keys.is_empty();
        if is_direction && expanded.last().is_some_and(|last| symbol(last) == symbol(&step)) {
            let stroke = if step.stroke == Stroke::Press { Stroke::Release(0) } else { step.stroke };
            expanded.extend([Step { stroke, strict: true, ..step }, Step { strict: true, ..step }]);
        } else {
            expanded.push(step);
        }
    }
    expanded
}
