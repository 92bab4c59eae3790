//! `statedef tournament`.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};

use super::Outcome;
use super::standings::Reports;
use super::versus::{Terms, levels};
use crate::content::place::Place;
use crate::report::terminal;
use crate::session::content;
use crate::session::roster::Roster;
use crate::tournament::ledger::Ledger;
use crate::tournament::record::{self, Record};
use crate::tournament::{Shard, Tournament};

/// Each job is a thread, with two characters loaded.
const MOST_JOBS: i64 = 1024;
/// A run keeps its fixtures and results in memory. 3,000 characters who each meet twice stay below this.
const MOST_MATCHES: usize = 10_000_000;

const EXAMPLES: &str = "Examples:
  statedef tournament chars                        # everyone meets everyone twice
  statedef tournament chars --out results.jsonl    # run it again to carry on
  statedef tournament data/select.def --games 10 --html standings.html
  statedef tournament chars --shard 1/2 --out shard-1.jsonl";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A folder of characters, a select.def, or a list with a character on each line
    roster: PathBuf,
    /// Append each result to this JSON Lines file, and carry on from those that it has
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The matches that each pair plays, changing sides
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// The matches to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_JOBS))]
    jobs: Option<u16>,
    /// Play only the I-th of N shares, counted from 1; `statedef merge` joins their results
    #[arg(long, value_name = "I/N", default_value = "1/1", value_parser = shard)]
    shard: Shard,
    /// The CPU's level from 1 to 8, or one for each side
    #[arg(long, value_name = "LEVEL[,LEVEL]", default_value = "8", value_parser = levels)]
    ai: [i32; 2],
    /// The stage of every match
    #[arg(long, value_name = "STAGE")]
    stage: Option<PathBuf>,
    /// Each match's seed follows from this one
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    #[command(flatten)]
    terms: Terms,
    #[command(flatten)]
    reports: Reports,
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let shard = text
        .split_once('/')
        .and_then(|(index, count)| Some(Shard { index: index.parse().ok()?, count: count.parse().ok()? }));
    shard.filter(|shard| (1..=shard.count).contains(&shard.index)).ok_or("expected I/N with I from 1 to N, such as 2/4")
}

pub fn run(mut arguments: Arguments) -> Outcome {
    arguments.reports.spare(arguments.out.iter().chain([&arguments.roster]))?;
    let roster = Roster::read(&Place::on_disk(&arguments.roster))?;
    let options = &mut arguments.terms.game;
    options.game = options.game.take().or_else(|| game_around(&arguments.roster));
    let game = arguments.terms.open()?;
    let stage = game.stage(arguments.stage.as_deref())?;
    let terms = record::Terms::new(&game, &arguments.terms.game.options(), &stage, arguments.ai, arguments.seed);
    let tournament = Tournament::new(game, stage, &roster, terms, arguments.games);
    if tournament.size() < 2 {
        let (roster, size) = (arguments.roster.display(), tournament.size());
        return Err(format!("{roster}: a tournament needs two characters, and this has {size}").into());
    }
    let total = tournament.fixtures(arguments.shard).take(MOST_MATCHES + 1).count();
    if total > MOST_MATCHES {
        let advice = "play fewer --games, or share them out with --shard";
        return Err(format!("that is more than the limit of {MOST_MATCHES} matches a run; {advice}").into());
    }

    let (mut ledger, records) = arguments.out.as_deref().map(Ledger::open).transpose()?.unzip();
    let mut records: Vec<Record> = records.unwrap_or_default();
    let out = arguments.out.unwrap_or_default();
    let refuse = |why| format!("{} {why}; give another file to --out", out.display());
    let fixtures = tournament.remaining(arguments.shard, &records).map_err(refuse)?;
    ledger.iter_mut().try_for_each(Ledger::mend)?;
    if fixtures.len() < total {
        let played = total - fixtures.len();
        terminal::tell(format_args!("{} already has {played} of the {total} results", out.display()));
    }

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} matches, {eta} left")?;
    let progress = ProgressBar::new(total as u64).with_style(style).with_position((total - fixtures.len()) as u64);
    progress.reset_eta();
    let jobs = arguments.jobs.and_then(|jobs| NonZero::new(jobs.into()));
    let jobs = jobs.or(std::thread::available_parallelism().ok()).unwrap_or(NonZero::<usize>::MIN);
    tournament.play(&fixtures, jobs, |record| {
        ledger.iter_mut().try_for_each(|ledger| ledger.append(&record))?;
        records.push(record);
        progress.inc(1);
        Ok(())
    })?;
    progress.finish_and_clear();
    records.retain(|record| tournament.includes(record));
    records.sort_by(|one, other| one.key().cmp(&other.key()));
    records.dedup_by(|one, other| one.key() == other.key());
    arguments.reports.write(&records)
}

/// The game folder that a `select.def` lies in, whose characters it names.
fn game_around(roster: &Path) -> Option<PathBuf> {
    let whole = content::absolute(roster);
    let mut folders = whole.ancestors().skip(1).take(3).filter(|_| Place::on_disk(roster).has_extension("def"));
    folders.find(|folder| Place::on_disk(folder).find("chars").is_some()).map(Path::to_owned)
}
