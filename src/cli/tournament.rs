//! `statedef tournament`.

use std::error::Error;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc;

use indicatif::{ProgressBar, ProgressStyle};

use super::Outcome;
use super::standings::Reports;
use super::versus::{Terms, levels};
use super::window::{self, Opening, Silenced};
use crate::content::place::Place;
use crate::report::terminal;
use crate::report::wording::count;
use crate::session::content;
use crate::session::game::Game;
use crate::session::roster::Roster;
use crate::tournament::ledger::Ledger;
use crate::tournament::pairing::Format;
use crate::tournament::schedule::Shard;
use crate::tournament::{Audience, Plan, STACK_BYTES, Tournament, terms};

/// Each job is a thread, with two characters loaded.
const MOST_JOBS: i64 = 1024;
/// A run keeps a few bytes of each result in memory. 3,000 characters who each meet twice stay below this.
const MOST_MATCHES: usize = 10_000_000;

const EXAMPLES: &str = "Examples:
  statedef tournament chars                        # everyone meets everyone twice
  statedef tournament chars --out results.jsonl    # run it again to carry on
  statedef tournament data/select.def --games 10 --html standings.html
  statedef tournament chars --format swiss --out swiss.jsonl --html bracket.html
  statedef tournament chars --format random --show --out live.jsonl
  statedef tournament chars --shard 1/2 --out shard-1.jsonl";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A folder of characters, a select.def, or a list with a character on each line
    roster: PathBuf,
    /// Who meets whom
    #[arg(long, default_value = "round-robin")]
    format: FormatName,
    /// The rounds of a Swiss [default: as many as leave one unbeaten]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100))]
    swiss_rounds: Option<u32>,
    /// Stop after this many more matches
    #[arg(long, value_name = "N")]
    matches: Option<u64>,
    /// Show the matches in a window, one after another
    #[arg(long)]
    show: bool,
    /// How many times as fast the show runs: 1, 2, 4 or 8
    #[arg(long, value_name = "N", default_value_t = 1, requires = "show", value_parser = clap::value_parser!(u32).range(1..=8))]
    speed: u32,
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
    #[command(flatten)]
    silenced: Silenced,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    /// Everyone meets everyone
    RoundRobin,
    /// Each round, everyone meets someone with as many points
    Swiss,
    /// The loser is out
    Knockout,
    /// Pairs drawn by lot, without end
    Random,
}

impl From<FormatName> for Format {
    fn from(name: FormatName) -> Self {
        match name {
            FormatName::RoundRobin => Self::RoundRobin,
            FormatName::Swiss => Self::Swiss,
            FormatName::Knockout => Self::Knockout,
            FormatName::Random => Self::Random,
        }
    }
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let shard = text
        .split_once('/')
        .and_then(|(index, count)| Some(Shard { index: index.parse().ok()?, count: count.parse().ok()? }));
    shard.filter(|shard| (1..=shard.count).contains(&shard.index)).ok_or("expected I/N with I from 1 to N, such as 2/4")
}

pub fn run(mut arguments: Arguments) -> Outcome {
    let reports = arguments.reports.claim(&arguments.out)?;
    let format = Format::from(arguments.format);
    if arguments.shard.count > 1 && format != Format::RoundRobin {
        return Err("only a round robin can be shared out with --shard".into());
    }
    if let Some(obstacle) = window::obstacle().filter(|_| arguments.show) {
        return Err(format!("--show needs a window, and {obstacle}").into());
    }
    let mut roster = Roster::read(&Place::on_disk(&arguments.roster))?;
    let options = &mut arguments.terms.game;
    options.game = options.game.take().or_else(|| game_around(&arguments.roster));
    let game = arguments.terms.open()?;
    if let padding @ [first, ..] = &roster.drop_padding(&game.folder)[..] {
        let lines = count(padding.len(), "line");
        terminal::tell(format_args!(
            "{}: passed over {lines} with no character, from `{first}` on",
            arguments.roster.display()
        ));
    }
    let stage = game.stage(arguments.stage.as_deref())?;
    let terms = terms::Terms::new(&game, &arguments.terms.game.options(), &stage, arguments.ai, arguments.seed, format);

    let (ledger, results) = arguments.out.as_deref().map(Ledger::open).transpose()?.unzip();
    let (mut results, out) = (results.unwrap_or_default(), arguments.out.clone().unwrap_or_default());
    let tournament = Tournament::new(game.clone(), stage, &roster, terms, arguments.plan(), &results)
        .map_err(|why| format!("{}: {why}", arguments.roster.display()))?;
    let total = tournament.length(MOST_MATCHES);
    if total.is_none() && format != Format::Random {
        let advice = "play fewer --games, or share them out with --shard";
        return Err(format!("that is more than the limit of {MOST_MATCHES} matches a run; {advice}").into());
    }
    let played = tournament
        .already_played(&results)
        .map_err(|why| format!("{} {why}; give another file to --out", out.display()))?;
    if let (1.., Some(total)) = (played, total) {
        terminal::tell(format_args!("{} already has {played} of the {} results", out.display(), total.max(played)));
    }

    let progress = progress_bar(played, total)?;
    let mut left = arguments.matches.unwrap_or(u64::MAX);
    let run = |audience: Audience| {
        tournament.run(&mut results, ledger, &mut |played| {
            left = left.checked_sub(1).map_or(ControlFlow::Break(()), ControlFlow::Continue)?;
            progress.inc(1);
            audience(played)
        })
    };
    let changed = if arguments.show { show(run, game, &arguments)? } else { run(&mut |_| ControlFlow::Continue(())) }?;
    progress.finish_and_clear();
    reports.write(&results)?;
    if changed.is_empty() {
        return Ok(ExitCode::SUCCESS);
    }
    let names = Vec::from_iter(changed).join(", ");
    Err(format!("the files of {names} changed during the run, so some matches are left; put them back to carry on")
        .into())
}

impl Arguments {
    fn plan(&self) -> Plan {
        let jobs = self.jobs.or(self.show.then_some(1)).and_then(|jobs| NonZero::new(jobs.into()));
        let jobs = jobs.or(std::thread::available_parallelism().ok()).unwrap_or(NonZero::<usize>::MIN);
        Plan { games: self.games, swiss_rounds: self.swiss_rounds, shard: self.shard, jobs, is_shown: self.show }
    }
}

fn progress_bar(played: usize, total: Option<usize>) -> Result<ProgressBar, Box<dyn Error>> {
    let template = if total.is_some() { "{wide_bar} {pos}/{len} matches, {eta} left" } else { "{pos} matches" };
    let bar = ProgressBar::new(total.unwrap_or(0) as u64).with_style(ProgressStyle::with_template(template)?);
    bar.set_position(played as u64);
    bar.reset_eta();
    Ok(bar)
}

/// Runs the tournament on a thread that waits for the window, which must have the main one.
fn show<T: Send>(
    run: impl FnOnce(Audience) -> T + Send,
    game: Game,
    arguments: &Arguments,
) -> Result<T, Box<dyn Error>> {
    let ((offer, matches), (seen, acknowledged)) = (mpsc::channel(), mpsc::channel());
    std::thread::scope(|scope| {
        let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
            run(&mut |played| match offer.send(played.clone()).ok().and_then(|()| acknowledged.recv().ok()) {
                Some(()) => ControlFlow::Continue(()),
                None => ControlFlow::Break(()),
            })
        })?;
        window::open(Opening::Show { matches, seen, speed: arguments.speed }, game, arguments.silenced)?;
        Ok(worker.join().map_err(|_| "statedef itself failed")?)
    })
}

/// The game folder that a `select.def` lies in, whose characters it names.
fn game_around(roster: &Path) -> Option<PathBuf> {
    let whole = content::absolute(roster);
    let mut folders = whole.ancestors().skip(1).take(3).filter(|_| Place::on_disk(roster).has_extension("def"));
    folders.find(|folder| Place::on_disk(folder).find("chars").is_some()).map(Path::to_owned)
}
