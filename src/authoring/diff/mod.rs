//! Tells what plays differently in two versions of a character. A difference is reported only once it has been played.

mod changes;
mod duel;
mod inventor;
pub mod report;
mod search;
mod words;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

use self::changes::Change;
use self::duel::Duel;
use self::search::{Find, Search};
use super::check::problems_of;
use super::lab::Lab;
use super::lab::drill::{Drill, file_stem};
use super::scenario::timeline;
use crate::content::game_folder::GameFolder;
use crate::content::output::Files;
use crate::fight::event::Observer;
use crate::format::problem::{LoadError, Severity};
use crate::script::character::Character;

/// The random drills get this much work, counted in ticks times the bytes of code that every tick runs.
const WORK: u64 = 20_000_000_000;
/// What a tick costs besides, in the same measure.
const LEAST_TICK: u64 = 12_000;
/// Where no line differs but for spaces, comments or labels, the search is this many times shorter.
const FORMALITY: u64 = 16;
/// How long a scenario goes on after the difference, to be watched.
const AFTERMATH: u32 = 30;

#[derive(Default, Serialize)]
pub struct Comparison {
    pub differences: Vec<Finding>,
    /// What M.U.G.E.N would refuse in the new version, and not in the old.
    pub new_errors: Vec<String>,
    pub never_run: Vec<Change>,
    /// They ran, and no difference was put down to them.
    pub run_alike: Vec<Change>,
    pub drills: usize,
    pub ticks: u64,
}

#[derive(Serialize)]
pub struct Finding {
    pub subject: String,
    pub changes: Vec<String>,
    pub lines: Vec<Change>,
    /// What the players do in the scenario, and the first thing that comes out otherwise.
    pub shown_when: String,
    pub first_difference: String,
    /// Its file's name, and its text.
    pub scenario_name: PathBuf,
    pub scenario: String,
    /// Of the old version, so that the scenario fails with the new.
    #[serde(skip)]
    timeline: String,
}

impl Comparison {
    pub fn differs(&self) -> bool {
        !self.differences.is_empty() || !self.new_errors.is_empty()
    }

    /// For an old version that was read from a place which means nothing to the user.
    pub fn rename_files(&mut self, prefix: &str, better: &str) {
        let blamed = self.differences.iter_mut().flat_map(|finding| &mut finding.lines);
        for change in blamed.chain(&mut self.never_run).chain(&mut self.run_alike) {
            if let Some(rest) = change.file.strip_prefix(prefix) {
                change.file = format!("{better}{}", rest.trim_start_matches('/'));
            }
        }
    }

    pub fn files(&self) -> Files {
        let files = |own: &Finding| {
            [
                (own.scenario_name.clone(), own.scenario.clone().into()),
                (own.scenario_name.with_extension(timeline::EXTENSION), own.timeline.clone().into()),
            ]
        };
        self.differences.iter().flat_map(files).collect()
    }
}

/// The scenarios are written for `folder`. `effort` multiplies the length of the search.
pub fn compare(
    [old, new]: [Arc<Character>; 2],
    game: &GameFolder,
    effort: f64,
    folder: &Path,
) -> Result<Comparison, LoadError> {
    if old.texts.iter().map(|text| text.bytes()).eq(new.texts.iter().map(|text| text.bytes())) {
        return Ok(Comparison::default());
    }
    let (sites, new_errors) = (changes::sites([&old, &new]), new_errors([&old, &new]));
    let every_tick: usize = new.special_states.iter().flatten().map(|&state| new.states[state].size).sum();
    let budget = WORK / (LEAST_TICK + every_tick as u64) / if sites.is_empty() { FORMALITY } else { 1 };
    let mut labs = [Lab::new([old, new.clone()], None, game)?, Lab::new([new.clone(), new], None, game)?];
    let lead_in = labs[0].lead_in.max(labs[1].lead_in);
    labs.iter_mut().for_each(|lab| lab.lead_in = lead_in);

    let known = labs.each_ref().map(Lab::moves);
    let mut moves = known[0].clone();
    moves.extend(
        known[1]
            .iter()
            .filter(|own| known[0].iter().all(|old| (&old.technique, old.gap) != (&own.technique, own.gap)))
            .cloned(),
    );
    let duel = Duel::new(labs, sites);
    let mut search = Search::new(&duel, &moves);
    search.run(&known, (budget as f64 * effort) as u64);

    let unblamed = |has_run: bool| {
        let is_wanted = |site: &usize| {
            search.has_run[*site] == has_run && search.finds.iter().all(|find| !find.sites.contains(site))
        };
        (0..duel.sites.len()).filter(is_wanted).flat_map(|site| duel.sites[site].lines.clone()).collect()
    };
    let differences = search.finds.iter().zip(1..).map(|(find, number)| finding(&duel, find, number, folder)).collect();
    Ok(Comparison {
        differences,
        new_errors,
        never_run: unblamed(false),
        run_alike: unblamed(true),
        drills: search.drills,
        ticks: search.ticks,
    })
}

fn new_errors(versions: [&Character; 2]) -> Vec<String> {
    let problems = versions.map(problems_of);
    let [old, new] = problems.each_ref().map(|own| own.iter().filter(|problem| problem.severity == Severity::Error));
    let known: HashSet<_> = old.map(|problem| &problem.message).collect();
    new.filter(|problem| !known.contains(&problem.message)).map(ToString::to_string).collect()
}

fn finding(duel: &Duel, Find { title, words, sites, drill, parting }: &Find, number: u32, folder: &Path) -> Finding {
    let drill = Drill { ticks: parting.tick + AFTERMATH, ..drill.clone() };
    let first_difference = format!("on tick {}, {}", parting.tick, parting.difference);
    let changes = if words.is_empty() { vec![parting.difference.to_string()] } else { words.clone() };
    let scenario_name = PathBuf::from(format!("{number}-{}.toml", file_stem(title)));
    let mut scenario =
        drill.scenario(&duel.labs[1].setup, &format!("{title}: {}", changes.join("; ")), &folder.join(&scenario_name));
    // A timeline has no variables.
    if let ("p1" | "p2", true, [Some(before), _]) =
        (&*parting.difference.subject, parting.difference.field.contains("var("), &parting.difference.values)
    {
        let (actor, variable) = (&parting.difference.subject, &parting.difference.field);
        scenario +=
            &format!("\n[[expect]]\nactor = \"{actor}\"\ntick = {}\nthat = \"{variable} = {before}\"\n", parting.tick);
    }
    let (mut fight, mut writer, mut observer) =
        (duel.labs[0].start(&drill), timeline::Writer::default(), Observer::default());
    for tick in 0..drill.ticks {
        drill.step(tick, &mut fight, &mut observer);
        writer.follow(tick, &fight);
    }
    Finding {
        subject: title.clone(),
        changes,
        lines: sites.iter().flat_map(|&site| duel.sites[site].lines.clone()).collect(),
        shown_when: words::of_drill(&drill, parting.tick),
        first_difference,
        scenario_name,
        scenario,
        timeline: writer.text,
    }
}
