//! A bot that searches ahead: it tries each of a few plans on a snapshot, and plays the one that turns out best.
//!
//!     cargo run --release --no-default-features --example search_bot [P1 [P2]]
//!
//! The snapshot holds the CPU's mind too, so the bot knows what its opponent will do.

use std::error::Error;

use statedef::{Event, Game, Keys, Match, Options};

/// How many ticks a plan is followed before it is judged, and how many of them are then really played.
const HORIZON: usize = 40;
const COMMITMENT: usize = 12;

/// Keys for a fighter who faces right, each held for two ticks. The last stay held.
fn plans() -> Vec<Vec<Keys>> {
    let (none, down, forward, back) = (Keys::empty(), Keys::DOWN, Keys::RIGHT, Keys::LEFT);
    let mut plans = vec![vec![forward], vec![back], vec![down | back], vec![Keys::UP | forward], vec![none]];
    for button in [Keys::X, Keys::Y, Keys::A, Keys::B] {
        plans.push(vec![none, button, none]);
        plans.push(vec![down, down | button, down]);
        plans.push(vec![down, down | forward, forward, button, none]);
    }
    plans
}

fn step(fight: &mut Match, plan: &[Keys], tick: usize) {
    let mut keys = plan[(tick / 2).min(plan.len() - 1)];
    if !fight.players()[0].faces_right() && keys.intersects(Keys::LEFT | Keys::RIGHT) {
        keys ^= Keys::LEFT | Keys::RIGHT;
    }
    fight.step([keys, Keys::empty()]);
}

/// The lead in life, and a little for being close.
fn score(fight: &Match) -> i32 {
    let [bot, cpu] = fight.players();
    20 * (bot.life() - cpu.life()) - (bot.position()[0] - cpu.position()[0]).abs() as i32
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut names = std::env::args().skip(1);
    let game = Game::bundled()?;
    let bot = game.character(names.next().unwrap_or("mira".into()))?;
    let cpu = game.character(names.next().unwrap_or("bram".into()))?;
    let mut options = Options::default();
    options.ai = [0, 8];
    let mut fight = game.start([&bot, &cpu], &game.stage("shrine")?, &options);

    let (plans, mut now, mut hits) = (plans(), fight.snapshot(), 0);
    while !fight.is_over() {
        fight.save(&mut now);
        let mut best = (i32::MIN, &plans[0]);
        for plan in &plans {
            (0..HORIZON).for_each(|tick| step(&mut fight, plan, tick));
            if score(&fight) > best.0 {
                best = (score(&fight), plan);
            }
            fight.restore(&now)?;
        }
        for tick in 0..COMMITMENT {
            step(&mut fight, best.1, tick);
            let own = fight.players()[0].id();
            hits +=
                fight.events().filter(|event| matches!(event, Event::Hit { attacker, .. } if *attacker == own)).count();
        }
    }

    let verdict = fight.verdict().ok_or("the match is not over")?;
    for (number, round) in (1..).zip(&verdict.rounds) {
        println!("Round {number}: the bot has {} life, the CPU {}", round.life[0], round.life[1]);
    }
    println!("The bot landed {hits} hits and {}.", if verdict.winner == 1 { "won" } else { "did not win" });
    Ok(())
}
