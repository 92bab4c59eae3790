//! A player's inputs as text: runs of keys as a case writes them, and runs of forced commands likewise.

use crate::fight::Input;
use crate::format::cmd::Keys;
use crate::script::commands::{CommandSet, UNKNOWN_COMMAND};
use crate::tools::case::KeyRuns;

/// Such as `-*130 D+R*2 a`.
pub fn write_keys(inputs: &[Input]) -> String {
    let letter = |key: Keys| char::from(Keys::LETTERS[key.bits().trailing_zeros() as usize]).to_string();
    write(inputs, |input| input.keys, |keys| keys.iter().map(letter).collect())
}

/// Such as `-*130 4+17*2`, where a number counts the character's command names from 0, in the order of its file.
pub fn write_commands(inputs: &[Input]) -> String {
    write(inputs, |input| input.commands, |commands| commands.iter().map(|name| name.to_string()).collect())
}

fn write<T: PartialEq>(inputs: &[Input], part: impl Fn(&Input) -> T, words: impl Fn(T) -> Vec<String>) -> String {
    let runs = inputs.chunk_by(|one, next| part(one) == part(next)).map(|run| {
        let words = words(part(&run[0]));
        let held = if words.is_empty() { "-".into() } else { words.join("+") };
        if run.len() == 1 { held } else { format!("{held}*{}", run.len()) }
    });
    runs.collect::<Vec<_>>().join(" ")
}

pub fn read(keys: &str, commands: &str, ticks: usize) -> Result<Vec<Input>, String> {
    let keys = KeyRuns::try_from(keys.to_owned())?;
    let mut inputs: Vec<Input> = (0..ticks).map(|tick| keys.at(tick as u32).into()).collect();
    let mut rest = inputs.iter_mut();
    for run in commands.split_whitespace() {
        let (commands, count) = command_run(run).ok_or_else(|| format!("`{run}` is not COMMANDS*TICKS"))?;
        rest.by_ref().take(count).for_each(|input| input.commands = commands);
    }
    Ok(inputs)
}

fn command_run(run: &str) -> Option<(CommandSet, usize)> {
    let (names, count) = run.split_once('*').unwrap_or((run, "1"));
    let mut commands = CommandSet::default();
    for name in names.split('+').filter(|&name| name != "-") {
        commands.insert(name.parse().ok().filter(|&name| name < UNKNOWN_COMMAND)?);
    }
    Some((commands, count.parse().ok()?))
}
