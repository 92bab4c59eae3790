//! The lines in which two versions of a character differ. They only say where to look, and what to blame.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::authoring::explain::Citation;
use crate::format::cmd::is_command;
use crate::format::number::Number;
use crate::format::text::{Line, Section, Text, after_prefix, show};
use crate::script::character::Character;

/// Lists longer than this are not matched line by line, which takes time by the square of the differences.
const MOST_MATCHED_LINES: usize = 20_000;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unit {
    State(i32),
    Action(i32),
    Command(Vec<u8>),
    /// Constants and the like, by title.
    Section(String),
}

/// The changed lines of one controller, Statedef, action, command or other section.
#[derive(Debug)]
pub struct Site {
    pub unit: Unit,
    /// Its position in its state, in each version that has it.
    pub controllers: [Option<usize>; 2],
    pub lines: Vec<Change>,
}

/// In the new version, unless the line is gone from it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Change {
    pub file: String,
    pub line: u32,
    pub was: Option<String>,
    pub now: Option<String>,
}

#[derive(Clone, Copy)]
struct Written<'a> {
    text: &'a Text,
    line: Line<'a>,
}

impl Written<'_> {
    /// Without what cannot matter: spaces, letter case and a controller's label.
    fn gist(&self) -> Vec<u8> {
        if self.line.is_bracketed() {
            return b"[".into();
        }
        let pieces = self.line.text.split_inclusive(|&byte| byte == b'"').enumerate();
        let plain =
            |piece: &[u8]| piece.to_ascii_lowercase().into_iter().filter(|byte| !byte.is_ascii_whitespace()).collect();
        pieces.flat_map(|(index, piece)| if index % 2 == 0 { plain(piece) } else { piece.to_vec() }).collect()
    }
}

fn units(character: &Character) -> BTreeMap<Unit, Vec<Written<'_>>> {
    let starts: BTreeMap<_, _> =
        character.states.iter().map(|state| ((&state.text.name, state.span.line), state.number)).collect();
    let mut units = BTreeMap::<_, Vec<_>>::new();
    for text in &character.texts {
        let mut state = None;
        for section in text.sections() {
            let title = section.title.trim_ascii();
            if after_prefix(title, "statedef").is_some() {
                state = starts.get(&(&text.name, section.span.line)).copied();
            }
            let unit =
                if after_prefix(title, "state").is_some() { state.map(Unit::State) } else { Some(unit_of(&section)) };
            let header = Line { text: b"[", span: section.span };
            let lines = [header].into_iter().chain(section.lines).map(|line| Written { text, line });
            if let Some(unit) = unit {
                units.entry(unit).or_default().extend(lines);
            }
        }
    }
    units
}

fn unit_of(section: &Section) -> Unit {
    match after_prefix(section.title.trim_ascii(), "begin action") {
        Some(number) => Unit::Action(i32::read(number.trim_ascii())),
        None if is_command(section) => Unit::Command(section.text("name").unwrap_or_default().into()),
        None => Unit::Section(show(section.title.trim_ascii()).to_lowercase()),
    }
}

pub fn sites(versions: [&Character; 2]) -> Vec<Site> {
    let units = versions.map(units);
    let mut sites: Vec<Site> = Vec::new();
    for unit in units.iter().flat_map(BTreeMap::keys).collect::<BTreeSet<_>>() {
        let lines = units.each_ref().map(|units| units.get(unit).map_or(&[][..], Vec::as_slice));
        let controller = |version: usize, index: usize| {
            let (Unit::State(number), character) = (unit, versions[version]) else { return None };
            let line = lines[version].get(index)?.line.span.line;
            let controllers = &character.states[character.state_index(*number)?].controllers;
            controllers.partition_point(|controller| controller.span.line <= line).checked_sub(1)
        };
        for ranges in differing(lines.map(|lines| lines.iter().map(Written::gist).collect())) {
            let has_header =
                (0..2).any(|version| lines[version][ranges[version].clone()].iter().any(|own| own.line.is_bracketed()));
            for offset in 0..ranges[0].len().max(ranges[1].len()) {
                let indices = ranges.clone().map(|mut range| range.nth(offset));
                // A line that only one has belongs to the controller around it, unless that came or went with it.
                let around = |version: usize| ranges[version].end.checked_sub(1).filter(|_| !has_header);
                let controllers = [0, 1].map(|version| controller(version, indices[version].or(around(version))?));
                let cited = [0, 1].map(|version| {
                    indices[version]
                        .map(|index| lines[version][index])
                        .map(|own| Citation::in_text(own.text, own.line.span))
                });
                let Some(Citation { file, line, .. }) = cited[1].clone().or(cited[0].clone()) else { continue };
                let [was, now] = cited.map(|citation| Some(citation?.text));
                let change = Change { file, line, was, now };
                match sites.last_mut().filter(|site| site.unit == *unit && site.controllers == controllers) {
                    Some(site) => site.lines.push(change),
                    None => sites.push(Site { unit: unit.clone(), controllers, lines: vec![change] }),
                }
            }
        }
    }
    sites
}

fn differing([old, new]: [Vec<Vec<u8>>; 2]) -> Vec<[std::ops::Range<usize>; 2]> {
    let start = old.iter().zip(&new).take_while(|(one, other)| one == other).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(one, other)| one == other).count();
    let middles = [&old, &new].map(|lines| start..lines.len() - end);
    if middles.iter().any(|middle| middle.len() > MOST_MATCHED_LINES) {
        return vec![middles];
    }
    let operations = capture_diff_slices(Algorithm::Myers, &old[middles[0].clone()], &new[middles[1].clone()]);
    let changed = operations.iter().filter(|operation| operation.tag() != DiffTag::Equal);
    changed
        .map(|operation| {
            [operation.old_range(), operation.new_range()].map(|range| range.start + start..range.end + start)
        })
        .collect()
}

impl Site {
    /// The whole numbers in its lines, one of which may be a threshold.
    pub fn numbers(&self) -> impl Iterator<Item = i32> {
        let texts = self.lines.iter().flat_map(|change| change.was.iter().chain(&change.now));
        texts
            .flat_map(|text| text.split(|letter: char| !letter.is_ascii_digit()))
            .filter_map(|digits| digits.parse().ok())
    }

    pub fn title(&self) -> String {
        match &self.unit {
            Unit::State(number) => format!("State {number}"),
            Unit::Action(number) => format!("Action {number}"),
            Unit::Command(name) => format!("Command \"{}\"", show(name)),
            Unit::Section(title) => format!("[{title}]"),
        }
    }
}

impl std::fmt::Display for Change {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}:{}: ", self.file, self.line)?;
        match (&self.was, &self.now) {
            (Some(was), Some(now)) => write!(formatter, "{now}  (was: {was})"),
            (None, now) => write!(formatter, "{}  (added)", now.as_deref().unwrap_or_default()),
            (Some(was), None) => write!(formatter, "{was}  (removed)"),
        }
    }
}
