//! `statedef explain`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde_json::json;

use super::Outcome;
use super::case_file::CaseFile;
use crate::authoring::explain::attacks::Journal;
use crate::authoring::explain::controllers::{Choice, Watch};
use crate::authoring::explain::{against, commands, play, tick};
use crate::fight::Fight;
use crate::fight::world::slot::Slot;
use crate::report::terminal;
use crate::session::case::Case;
use crate::session::verdict::Forfeit;

/// Of the commands that chosen controllers ask for.
const MOST_SLIPS: usize = 20;

const EXAMPLES: &str = "Examples:
  statedef explain hero/tests/punch-hits.toml                        # what became of each attack
  statedef explain hero/tests/punch-hits.toml --state 200            # why its controllers fired, or not
  statedef explain hero/tests/punch-hits.toml --tick 3 --actor p1    # one tick, phase by phase
  statedef explain fight.json --command QCF_x                        # why a motion failed in a replay
  statedef explain case.toml --against case.tsv.gz                   # where it departs from M.U.G.E.N";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    case: CaseFile,
    /// Tell of this tick alone: each phase, who ran, and which controllers fired
    #[arg(long, value_name = "N")]
    tick: Option<u32>,
    /// Tell why this state's controllers, and the ChangeStates that lead to it, did or did not fire
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    state: Option<i32>,
    /// Likewise for the controllers with this text in their header or type
    #[arg(long, value_name = "TEXT")]
    controller: Option<String>,
    /// Tell each time that this command came true, or which of its steps failed
    #[arg(long, value_name = "NAME", conflicts_with_all = ["state", "controller"])]
    command: Option<String>,
    /// Tell only of this player and its helpers
    #[arg(long)]
    actor: Option<Player>,
    /// Tell where the case first differs from this recording of M.U.G.E.N, and what ran there
    #[arg(long, value_name = "RECORDING", conflicts_with_all = ["tick", "state", "controller", "command", "actor"])]
    against: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Player {
    P1,
    P2,
    P3,
    P4,
}

pub fn run(arguments: Arguments) -> Outcome {
    let case = arguments.case.load(arguments.tick)?;
    if let Some(recording) = &arguments.against {
        return compare(&case, recording, arguments.json);
    }
    let choice = Choice { state: arguments.state, controller: arguments.controller.clone() };
    let player = arguments.actor.map(|player| Slot::PLAYERS[player as usize]);
    if let Some(name) = &arguments.command {
        return follow_command(&case, name, player, &arguments);
    }
    if choice.state.is_some() || choice.controller.is_some() {
        return watch(&case, &choice, player, arguments.tick, arguments.json);
    }
    let (mut journal, mut phases) = (Journal::default(), Vec::new());
    let take = play(&case, |now, fight, events| match arguments.tick {
        Some(tick) if tick != now => {}
        Some(_) => phases = tick::phases(now, fight, events, player),
        None => journal.record(now, fight, events),
    });
    journal.count_warnings();

    let (data, text, otherwise) = if arguments.tick.is_some() {
        let text: String = phases.iter().map(ToString::to_string).collect();
        (json!({ "phases": phases }), text, "Nothing ran on this tick, which slow motion or the end of a round skips.")
    } else {
        let name = player.map(|slot| format!("p{}", slot.number())).unwrap_or_default();
        let entries: Vec<_> = journal.entries().filter(|entry| entry.attacker.starts_with(&name)).collect();
        let text = entries.iter().map(ToString::to_string).collect();
        (json!({ "attacks": entries }), text, "No one attacked. Add --state N to learn why a move did not come out.")
    };
    match text.trim_end() {
        _ if arguments.json => terminal::print_line(format_args!("{data:#}"))?,
        "" => terminal::print_line(otherwise)?,
        text => terminal::print_line(text)?,
    }
    tell_of_fault(&take.fight)
}

fn watch(case: &Case, choice: &Choice, player: Option<Slot>, tick: Option<u32>, as_json: bool) -> Outcome {
    let mut watch = Watch::new(as_json);
    let names: Vec<_> = (0..case.setup.entrants.len()).map(|entrant| choice.commands(&case.setup, entrant)).collect();
    let mut slips = Vec::new();
    let take = play(case, |now, fight, events| {
        if tick.is_none_or(|tick| tick == now) {
            watch.record(choice, player, now, fight, events);
            let attempts =
                commands::attempts(now, fight, events, player, |entrant, name| names[entrant].contains(name));
            slips.extend(
                attempts
                    .into_iter()
                    .filter(|attempt| !attempt.came_true && !as_json)
                    .take(MOST_SLIPS.saturating_sub(slips.len())),
            );
        }
    });
    let unkept = |error| format!("the report cannot be kept in a temporary file: {error}");
    let (mut pieces, mut failure) = (watch.finish().map_err(unkept)?.peekable(), None);
    if pieces.peek().is_none() {
        terminal::print_line("No such controller was tested: no one was in its state.")?;
    }
    terminal::print_each(pieces.map_while(|piece| piece.map_err(|error| failure = Some(error)).ok()))?;
    terminal::print_each(slips.iter().map(ToString::to_string))?;
    if slips.len() == MOST_SLIPS {
        terminal::print_line("--command NAME tells of any later tries.")?;
    }
    failure.map_or_else(|| tell_of_fault(&take.fight), |error| Err(unkept(error).into()))
}

fn follow_command(case: &Case, name: &str, player: Option<Slot>, arguments: &Arguments) -> Outcome {
    let names: Vec<_> =
        case.setup.entrants.iter().map(|entrant| entrant.character.commands.index_of(name.as_bytes())).collect();
    if names.iter().all(Option::is_none) {
        return Err(format!("no one has a command named `{name}`").into());
    }
    let mut attempts = Vec::new();
    let take = play(case, |now, fight, events| {
        if arguments.tick.is_none_or(|tick| tick == now) {
            attempts
                .extend(commands::attempts(now, fight, events, player, |entrant, name| names[entrant] == Some(name)));
        }
    });
    match &attempts[..] {
        _ if arguments.json => terminal::print_line(format_args!("{:#}", json!({ "commands": attempts })))?,
        [] => terminal::print_line("Its last step was never entered.")?,
        _ => terminal::print_each(attempts.iter().map(ToString::to_string))?,
    }
    tell_of_fault(&take.fight)
}

fn tell_of_fault(fight: &Fight) -> Outcome {
    if let Some(forfeit) = Forfeit::of_fault(fight) {
        terminal::tell(format_args!("the match stopped: {}", forfeit.reason));
    }
    Ok(ExitCode::SUCCESS)
}

fn compare(case: &Case, recording: &Path, as_json: bool) -> Outcome {
    let comparison = against::compare(case, recording)?;
    if as_json {
        terminal::print_line(format_args!("{:#}", json!(comparison)))?;
    } else {
        terminal::print(&comparison)?;
    }
    Ok(if comparison.difference.is_some() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
