//! M.U.G.E.N's own command line, which people's scripts use: `statedef kfm kfm -s stage0 -p1.ai 8 -rounds 1`.

use std::error::Error;
use std::ffi::OsString;

use clap::Parser;

use super::Outcome;
use super::match_output::Output;
use super::versus::{Players, Terms};
use super::window::{self, Opening, Silenced};
use crate::cpu::MAX_LEVEL;
use crate::fight::world::slot::PLAYER_SLOTS;
use crate::format::def::PALETTE_COUNT;
use crate::report::terminal;

pub const HELP: &str = "M.U.G.E.N's quick-versus spelling works too:
  statedef P1 P2 [-s STAGE] [-p3 P3] [-p4 P4] [-r MOTIF] [-rounds N] [-log FILE]
           [-pN.ai LEVEL] [-pN.color 1-12] [-pN.life N] [-pN.power N] [-nosound] [-nomusic] [-nojoy]";

/// M.U.G.E.N's flags that are ours by another name.
const RENAMED: [(&str, &str); 10] = [
    ("-log", "--log"),
    ("-s", "--stage"),
    ("-r", "--motif"),
    ("-p3", "--p3"),
    ("-p4", "--p4"),
    ("-rounds", "--rounds"),
    ("-time", "--time"),
    ("-nosound", "--nosound"),
    ("-nomusic", "--nomusic"),
    ("-nojoy", "--nojoy"),
];

/// Plays one match, in a window if there can be one
#[derive(Parser)]
#[command(name = "statedef", args_override_self = true, after_help = HELP)]
pub struct Arguments {
    #[command(flatten)]
    players: Players,
    #[command(flatten)]
    terms: Terms,
    #[command(flatten)]
    silenced: Silenced,
    #[command(flatten)]
    output: Output,
    #[arg(skip)]
    handicaps: [Handicap; PLAYER_SLOTS],
}

/// What the `-pN.` flags say of one player.
#[derive(Clone, Copy, Default)]
struct Handicap {
    ai: Option<i32>,
    color: Option<i32>,
    life: Option<i32>,
    power: Option<i32>,
}

/// `words` starts with the program's name.
pub fn is_meant(words: &[OsString], is_command: impl Fn(&str) -> bool) -> bool {
    let [_, first, _, ..] = words else { return false };
    let first = first.to_string_lossy();
    match first.strip_prefix('-') {
        Some(_) => {
            player_flag(&first).is_some() || RENAMED.iter().any(|(theirs, _)| first.eq_ignore_ascii_case(theirs))
        }
        None => !is_command(&first),
    }
}

pub fn parse(words: Vec<OsString>) -> Result<Arguments, Box<dyn Error>> {
    let (words, handicaps) = translate(words)?;
    Ok(Arguments { handicaps, ..Arguments::try_parse_from(words)? })
}

pub fn run(Arguments { players, terms, silenced, output, handicaps }: Arguments) -> Outcome {
    let game = terms.open()?;
    if let Err(error) = game.folder.find_character(&players.p1) {
        return Err(format!("{error}; nor is it a command (see `statedef --help`)").into());
    }
    // In M.U.G.E.N the flag is a switch, and mugen.cfg has the level.
    let handicaps = handicaps
        .map(|own| Handicap { ai: own.ai.map(|level| if level == 1 { game.difficulty() } else { level }), ..own });
    let mut setup = players.setup(&game, [0, 1].map(|side| handicaps[side].ai.unwrap_or(0)))?;
    for ((slot, _), entrant) in players.names().zip(&mut setup.entrants) {
        let Handicap { ai, color, life, power } = handicaps[slot];
        (entrant.ai_level, entrant.palette) = (ai.unwrap_or(entrant.ai_level), color.unwrap_or(entrant.palette));
        (entrant.life, entrant.power) = (life, power);
    }
    let output = output.claim(&setup)?;
    if output.suits_a_window() {
        let Some(obstacle) = window::obstacle() else {
            return window::open(Opening::OneMatch { setup, replay: output.replay, log: output.log }, game, silenced);
        };
        terminal::tell(format_args!("{obstacle}, so the match is played unseen"));
    }
    for ((slot, _), _) in players.names().zip(&setup.entrants).filter(|(_, entrant)| entrant.ai_level == 0) {
        terminal::tell(format_args!("nobody plays p{0}; `-p{0}.ai 8` gives it to the CPU", slot.number()));
    }
    output.play(setup)
}

/// Splits `-p2.life` into slot 1 and `.life`.
fn player_flag(word: &str) -> Option<(usize, &str)> {
    let (number, rest) = word.strip_prefix("-p")?.split_at_checked(1)?;
    Some((number.parse::<usize>().ok()?.checked_sub(1).filter(|&slot| slot < PLAYER_SLOTS)?, rest))
}

/// Gives the words in our own spelling, and what it has no words for.
fn translate(words: Vec<OsString>) -> Result<(Vec<OsString>, [Handicap; PLAYER_SLOTS]), String> {
    let (mut ours, mut named, mut handicaps) = (Vec::new(), [None, None], [Handicap::default(); PLAYER_SLOTS]);
    let mut words = words.into_iter();
    while let Some(word) = words.next() {
        let flag = word.to_string_lossy().to_lowercase();
        if let Some((_, own)) = RENAMED.iter().find(|(theirs, _)| *theirs == flag) {
            ours.push(own.into());
        } else if let Some((slot, key)) = player_flag(&flag) {
            let value = words.next().ok_or_else(|| format!("{flag} needs a value"))?;
            let Handicap { ai, color, life, power } = &mut handicaps[slot];
            let (field, range) = match key {
                "" => {
                    named[slot % 2] = Some(value);
                    continue;
                }
                ".ai" => (ai, 0..=MAX_LEVEL),
                ".color" | ".pal" => (color, 1..=PALETTE_COUNT as i32),
                ".life" => (life, 0..=i32::MAX),
                ".power" => (power, 0..=i32::MAX),
                _ => return Err(format!("{flag} is not a flag\n{HELP}")),
            };
            let number = value.to_str().and_then(|value| value.parse().ok()).filter(|number| range.contains(number));
            *field =
                Some(number.ok_or_else(|| format!("{flag} takes a number from {} to {}", range.start(), range.end()))?);
        } else if flag.len() > 2 && flag.strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_alphabetic)) {
            return Err(format!("{flag} is not a flag\n{HELP}"));
        } else {
            ours.push(word);
        }
    }
    let [first, second] = named;
    ours.splice(1..1, first);
    ours.extend(second);
    Ok((ours, handicaps))
}
