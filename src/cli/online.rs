//! `statedef host`, `join` and `spectate`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::Outcome;
use super::game_flags::GameFlags;
use super::versus::Terms;
use super::window::{self, Opening, Silenced};
use crate::content::claim::Claim;
use crate::content::output::unused_path;
use crate::cpu::MAX_LEVEL;
use crate::format::cmd::Keys;
use crate::online::{Break, Catalogue, Contest, LONGEST_DELAY, Network, News, PORT, Party, Role};
use crate::report::terminal;
use crate::session::replay;
use crate::session::summary::Summary;

const EXAMPLES: &str = "Examples:
  statedef host mira --password tiger                  # waits on UDP port 7500
  statedef join 203.0.113.7:7500 bram --password tiger
  statedef spectate 203.0.113.7:7500 --password tiger
  statedef host mira --ai 8 --json                     # one match by the CPU, with no window";

const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// What a host gives its spectators to catch up, once its match is over.
const PARTING_TICKS: usize = 3600;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Host {
    #[command(flatten)]
    player: Player,
    /// Where to wait [default: 0.0.0.0:7500]
    #[arg(long, value_name = "ADDRESS:PORT")]
    listen: Option<String>,
    /// A stage that the guest has too
    #[arg(long, value_name = "STAGE")]
    stage: Option<PathBuf>,
    #[command(flatten)]
    terms: Terms,
    #[command(flatten)]
    shared: Shared,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Join {
    #[command(flatten)]
    visit: Spectate,
    #[command(flatten)]
    player: Player,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Spectate {
    /// The host's. The port is 7500 if it is left out
    #[arg(value_name = "ADDRESS:PORT")]
    address: String,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    shared: Shared,
}

#[derive(clap::Args, Default)]
struct Player {
    /// Your fighter, which the other side must have in its roster [default: chosen in the window]
    character: Option<PathBuf>,
    /// The CPU plays this side, at a level from 1 to 8
    #[arg(long, value_name = "LEVEL", value_parser = clap::value_parser!(i32).range(1..=i64::from(MAX_LEVEL)))]
    ai: Option<i32>,
    /// The input delay, from 0 to 8 [default: by the ping]
    #[arg(long, value_name = "TICKS", value_parser = clap::value_parser!(u32).range(..=i64::from(LONGEST_DELAY)))]
    delay: Option<u32>,
}

#[derive(clap::Args)]
struct Shared {
    /// Everyone must give the same
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    password: String,
    /// Play one match with no window, and print its result as one JSON object
    #[arg(long)]
    json: bool,
    /// Write a replay of the match
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    #[command(flatten)]
    silenced: Silenced,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    summary: Summary<'a>,
    checksum: u32,
    rollbacks: u32,
}

pub fn host(Host { player, listen, stage, terms, shared }: Host) -> Outcome {
    meet(Role::Host, &listen.unwrap_or(PORT.to_string()), &terms, stage, player, shared)
}

pub fn join(Join { visit, player }: Join) -> Outcome {
    meet(Role::Guest, &visit.address, &Terms { game: visit.game, ..Terms::default() }, None, player, visit.shared)
}

pub fn spectate(Spectate { address, game, shared }: Spectate) -> Outcome {
    meet(Role::Spectator, &address, &Terms { game, ..Terms::default() }, None, Player::default(), shared)
}

fn meet(role: Role, address: &str, terms: &Terms, stage: Option<PathBuf>, player: Player, shared: Shared) -> Outcome {
    let unseen = if shared.json { Some("--json opens no window") } else { window::obstacle() };
    if let Some(why) = unseen.filter(|_| role != Role::Spectator && player.ai.is_none()) {
        return Err(format!("{why}, so nobody can play this side; `--ai 8` gives it to the CPU").into());
    }
    let (game, ai_level) = (terms.open()?, player.ai.unwrap_or(0));
    let mut catalogue = Catalogue::new(game.clone())?;
    let first = catalogue.fighters.first().filter(|_| player.ai.is_some()).cloned();
    let fighter = player.character.or(first);
    let pick = fighter.as_ref().map(|fighter| catalogue.pick(fighter, ai_level, stage.as_deref())).transpose()?;
    game.stage(stage.as_deref())?;
    let replay = replay::OUTPUT.claim_any(&shared.replay)?;
    let mut party = Party::new(Network::open(role, address, &shared.password)?, catalogue, player.delay);
    pick.into_iter().for_each(|pick| party.choose(pick));
    if role == Role::Host {
        terminal::tell(format_args!("waiting for a guest at {}", party.network.address));
    }
    match unseen {
        Some(_) => play_unseen(party, replay, shared.json),
        None => window::open(Opening::Online { party, fighter, stage, ai_level, replay }, game, shared.silenced),
    }
}

fn play_unseen(mut party: Party, replay: Option<Claim>, json: bool) -> Outcome {
    let mut due = Instant::now();
    let mut tick = |party: &mut Party| {
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
        // After a stall it catches up a little, and forgets the rest.
        due = (due + 9 * TICK).max(Instant::now()) - 8 * TICK;
        party.tick(Keys::empty(), &mut |_| {})
    };
    let news = loop {
        match tick(&mut party) {
            // Someone who comes and goes before the match does not end the wait.
            Some(News::Parted(why)) if party.role() == Role::Host && party.contest.is_none() => terminal::tell(why),
            Some(news) => break news,
            None => {}
        }
    };
    party.leave();
    (0..PARTING_TICKS).find(|_| (tick(&mut party), party.is_gone()).1);
    match (news, &party.contest) {
        (News::Finished, Some(contest)) => report(contest, replay, json),
        (News::Parted(why), Some(contest)) => break_off(&why, contest, replay, party.role()),
        (News::Parted(why), None) => Err(why.into()),
        (News::Objection(why), _) => Err(why.into()),
        (News::Finished, None) => Err(Break::Garbled.into()),
    }
}

fn report(contest: &Contest, replay: Option<Claim>, json: bool) -> Outcome {
    let verdict = contest.verdict();
    let summary = Summary::new(contest.setup(), &verdict);
    let text = summary.to_string();
    let report = Report { summary, checksum: contest.checksum(), rollbacks: contest.rollbacks };
    let printed = terminal::print(if json { serde_json::to_string(&report)? + "\n" } else { text });
    replay.iter().try_for_each(|claim| contest.save_replay(claim))?;
    printed?;
    Ok(ExitCode::SUCCESS)
}

/// After a drift the replay is the evidence, so it is saved unasked.
fn break_off(why: &Break, contest: &Contest, replay: Option<Claim>, role: Role) -> Outcome {
    terminal::tell(why);
    let stem = format!("drift-{}-{role:?}", contest.setup().seed).to_lowercase();
    let unasked =
        (replay.is_none() && matches!(why, Break::Drift(_))).then(|| unused_path(Path::new(""), &stem, "replay"));
    if let Some(claim) = replay.or(replay::OUTPUT.claim_any(&unasked)?) {
        contest.save_replay(&claim)?;
        terminal::tell(format_args!("the match so far is in {}", claim.path().display()));
    }
    Ok(ExitCode::FAILURE)
}
