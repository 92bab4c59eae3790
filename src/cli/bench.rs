//! `statedef bench`.

use std::process::ExitCode;
use std::time::Instant;

use super::Outcome;
use super::game_flags::GameFlags;
use super::versus::Players;
use crate::cpu::MAX_LEVEL;
use crate::fight::Inputs;
use crate::fight::event::{ContactKind, Event, Observer};
use crate::report::terminal;
use crate::session::bout::Bout;
use crate::session::game::Game;
use crate::session::verdict::Forfeit;

/// A match counts its ticks in an `i32`.
const MOST_TICKS: i64 = 1_000_000_000;

const EXAMPLES: &str = "Examples:
  statedef bench mira bram    # 100,000 ticks
  statedef bench chars/kfm chars/kfm --ticks 1000000 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    players: Players,
    /// How many ticks to play
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(..=MOST_TICKS))]
    ticks: u32,
    #[command(flatten)]
    game: GameFlags,
    /// Print the figures as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { mut players, ticks, game, json }: Arguments) -> Outcome {
    players.seed.get_or_insert(1);
    let mut game = Game::open(&game.options())?;
    game.rules.rounds_to_win = None;
    let mut bout = Bout::new(players.setup(&game, [MAX_LEVEL; 2])?);
    let (mut observer, mut hits) = (Observer::default(), 0);
    let is_hit = |event: &Event| matches!(event, Event::Contact { kind: ContactKind::Hit | ContactKind::Trade, .. });

    let start = Instant::now();
    for tick in 0..ticks {
        if bout.fight.is_over() {
            let reason = Forfeit::of_fault(&bout.fight).map_or("the match ended".into(), |forfeit| forfeit.reason);
            return Err(format!("cannot play past tick {tick}: {reason}").into());
        }
        bout.step(Inputs::default(), Some(&mut observer));
        hits += observer.events.drain(..).filter(is_hit).count();
    }
    let seconds = start.elapsed().as_secs_f64();

    let (speed, rounds) = ((f64::from(ticks) / seconds.max(1e-9)).round() as u64, bout.fight.world.round.results.len());
    let line = if json {
        serde_json::json!({ "ticks": ticks, "seconds": seconds, "ticks_per_second": speed, "hits": hits, "rounds": rounds })
            .to_string()
    } else {
        format!("{ticks} ticks in {seconds:.3} s: {speed} ticks a second, {hits} hits, {rounds} rounds")
    };
    terminal::print_line(line)?;
    // The program is about to end, and freeing a large character takes a tenth as long as loading it.
    std::mem::forget((bout, game));
    Ok(ExitCode::SUCCESS)
}
