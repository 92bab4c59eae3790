//! Command files: the key sequences that have names, and the button remapping.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while};
use nom::character::complete::{char, one_of};
use nom::combinator::{opt, value};
use nom::multi::separated_list1;

use super::number::Number;
use super::problem::{Problem, Span};
use super::text::{Section, Text, fields, section, show};

bitflags::bitflags! {
    /// Keys of one player's controller, in the order in which M.U.G.E.N notices them.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Keys: u16 {
        const UP = 1;
        const DOWN = 1 << 1;
        const LEFT = 1 << 2;
        const RIGHT = 1 << 3;
        const A = 1 << 4;
        const B = 1 << 5;
        const C = 1 << 6;
        const X = 1 << 7;
        const Y = 1 << 8;
        const Z = 1 << 9;
        const START = 1 << 10;
    }
}

impl Keys {
    /// Commands are written for a fighter who faces right.
    pub(crate) const BACK: Self = Self::LEFT;
    pub(crate) const FORWARD: Self = Self::RIGHT;
    pub(crate) const DIRECTIONS: Self = Self::UP.union(Self::DOWN).union(Self::LEFT).union(Self::RIGHT);
    pub(crate) const BUTTONS: Self = Self::DIRECTIONS.complement();
    /// Each key's letter in a case's `inputs`, by bit.
    pub(crate) const LETTERS: [u8; 11] = *b"UDLRabcxyzs";

    pub(crate) fn from_letter(letter: u8) -> Option<Self> {
        Self::LETTERS.iter().position(|&own| own == letter).map(|bit| Self::from_bits_retain(1 << bit))
    }

    /// Such as `DF+x`, for a fighter who faces right.
    pub(crate) fn notation(self) -> String {
        let letters =
            |keys: Self| keys.iter().map(|key| char::from(b"UDBFabcxyzs"[key.bits().trailing_zeros() as usize]));
        let direction =
            Some(letters(self & Self::DIRECTIONS).collect()).filter(|direction: &String| !direction.is_empty());
        let parts: Vec<_> = direction.into_iter().chain(letters(self & Self::BUTTONS).map(String::from)).collect();
        if parts.is_empty() { "N".into() } else { parts.join("+") }
    }

    /// Swaps left and right.
    pub(crate) fn mirrored(self) -> Self {
        let sideways = Self::LEFT | Self::RIGHT;
        if self.contains(Self::LEFT) == self.contains(Self::RIGHT) { self } else { self ^ sideways }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stroke {
    Press,
    /// `/`
    Hold,
    /// `~`, after the key was held for at least this many ticks.
    Release(i32),
}

/// One comma-separated symbol of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    pub stroke: Stroke,
    /// Empty for `N`, neutral.
    pub keys: Keys,
    /// `$`: other directions may be held too.
    pub four_way: bool,
    /// `>`: nothing may come between the step before and this one.
    pub strict: bool,
}

/// As a command file has it.
impl std::fmt::Display for Step {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let stroke = match self.stroke {
            Stroke::Press => String::new(),
            Stroke::Hold => "/".into(),
            Stroke::Release(0) => "~".into(),
            Stroke::Release(charge) => format!("~{charge}"),
        };
        let [strict, four_way] =
            [(self.strict, ">"), (self.four_way, "$")].map(|(has, sign)| if has { sign } else { "" });
        write!(formatter, "{strict}{stroke}{four_way}{}", self.keys.notation())
    }
}

#[derive(Clone, Debug)]
pub struct Command {
    pub name: Vec<u8>,
    /// None at all if a symbol is unknown.
    pub steps: Vec<Step>,
    /// The most ticks from the first step to the last.
    pub time: i32,
    /// How many ticks it stays true.
    pub buffer_time: i32,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct CommandFile {
    pub commands: Vec<Command>,
    /// Pairs of a button as commands name it, and the one to press for it, if any.
    pub remap: Vec<(Keys, Keys)>,
}

pub fn parse(text: &Text, sections: &[Section], problems: &mut Vec<Problem>) -> CommandFile {
    let defaults = section(sections, "defaults");
    // Only these are held to 1 or more (`commands/odd-times`).
    let default_time = defaults.number("command.time").unwrap_or(15).max(1);
    let default_buffer_time = defaults.number("command.buffer.time").unwrap_or(1).max(1);
    let mut commands = Vec::new();
    for section in sections.iter().filter(|section| is_command(section)) {
        let (Some(name), Some(entry)) = (section.entry("name"), section.entry("command")) else {
            let message = "a command needs both `name` and `command`";
            problems.push(Problem::error(text.locate(section.span), "missing-parameter", message));
            continue;
        };
        let symbols = || fields(entry.value).filter(|symbol| !symbol.is_empty());
        let steps: Option<Vec<_>> = symbols().map(step).collect();
        if let Some(unknown) = symbols().find(|symbol| steps.is_none() && step(symbol).is_none()) {
            let message = format!("`{}` has an unknown symbol, so it never matches", show(entry.value));
            problems.push(Problem::warning(text.locate(entry.span_of(unknown)), "unknown-command-symbol", message));
        }
        commands.push(Command {
            name: name.unquoted().to_vec(),
            steps: steps.unwrap_or_default(),
            time: section.number("time").unwrap_or(default_time),
            buffer_time: section.number("buffer.time").unwrap_or(default_buffer_time),
            span: section.span,
        });
    }
    CommandFile { commands, remap: remap(section(sections, "remap")) }
}

/// Only the start of the title is read (`commands/odd-headers`).
pub fn is_command(section: &Section) -> bool {
    section.title.get(..b"command".len()).is_some_and(|start| start.eq_ignore_ascii_case(b"command"))
}

/// A button is known by its first letter, in lower case (`commands/odd-headers`).
fn remap(section: &Section) -> Vec<(Keys, Keys)> {
    let button = |name: &[u8]| name.first().and_then(|letter| Keys::from_letter(*letter));
    let remapped = |name: &&str| {
        let (from, to) =
            (button(name.as_bytes())?, button(section.entry(name)?.value).unwrap_or_default() & Keys::BUTTONS);
        (from != to).then_some((from, to))
    };
    ["a", "b", "c", "x", "y", "z", "s"].iter().filter_map(remapped).collect()
}

/// Only the start of a symbol is read (`commands/odd-symbols`).
fn step(symbol: &[u8]) -> Option<Step> {
    let prefix = take_while(|byte: u8| b"~/$>+ \t".contains(&byte) || byte.is_ascii_digit());
    let mut parser = (prefix, separated_list1(char('+'), key));
    let (_, (prefix, keys)) = parser.parse(symbol).ok()?;
    let has = |mark| prefix.contains(&mark);
    let charge = prefix.iter().position(u8::is_ascii_digit).map_or(0, |start| i32::read(&prefix[start..]));
    Some(Step {
        stroke: match (has(b'/'), has(b'~')) {
            (true, _) => Stroke::Hold,
            (false, true) => Stroke::Release(charge),
            (false, false) => Stroke::Press,
        },
        keys: keys.into_iter().collect(),
        four_way: has(b'$'),
        strict: has(b'>'),
    })
}

fn key(text: &[u8]) -> nom::IResult<&[u8], Keys, ()> {
    let named = |name: &'static str, keys| value(keys, tag(name));
    let sideways = || alt((named("F", Keys::FORWARD), named("B", Keys::BACK)));
    let upright = alt((named("U", Keys::UP), named("D", Keys::DOWN)));
    let diagonal = (upright, opt(sideways())).map(|(first, second)| first | second.unwrap_or_default());
    let button = one_of("abcxyzs").map_opt(|letter| Keys::from_letter(letter as u8));
    alt((diagonal, sideways(), button, named("N", Keys::empty()))).parse(text)
}
