//! A player's inputs as text, in runs of ticks: keys such as `-*130 D+R*2 a`, and forced commands such as `-*130 4+17`.

use serde::Deserialize;

use crate::fight::Input;
use crate::format::cmd::Keys;
use crate::format::runs::{Runs, write};
use crate::script::commands::{CommandSet, UNKNOWN_COMMAND};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct KeyRuns(Runs<Keys>);

impl TryFrom<String> for KeyRuns {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let add = |keys: Keys, word: &str| match word.as_bytes() {
            [letter] => Some(keys | Keys::from_letter(*letter)?),
            _ => None,
        };
        Runs::parse(&text, add).map(Self).map_err(|run| {
            format!("`{run}` is not KEYS*TICKS, where the keys are `-` or some of U D L R a b c x y z s joined by `+`")
        })
    }
}

impl KeyRuns {
    pub fn at(&self, tick: u32) -> Keys {
        self.0.at(tick)
    }
}

/// A number counts the character's command names from 0, in the order of its file.
pub fn read_commands(text: &str) -> Result<Runs<CommandSet>, String> {
    let add = |mut commands: CommandSet, word: &str| {
        commands.insert(word.parse().ok().filter(|&name| name < UNKNOWN_COMMAND)?);
        Some(commands)
    };
    Runs::parse(text, add).map_err(|run| format!("`{run}` is not COMMANDS*TICKS"))
}

pub fn write_keys(inputs: impl Iterator<Item = Input>) -> String {
    let letter = |key: Keys| char::from(Keys::LETTERS[key.bits().trailing_zeros() as usize]).to_string();
    write(inputs.map(|input| input.keys).collect(), |keys| keys.iter().map(letter).collect())
}

pub fn write_commands(inputs: impl Iterator<Item = Input>) -> String {
    let numbers = |commands: CommandSet| commands.iter().map(|name| name.to_string()).collect();
    write(inputs.map(|input| input.commands).collect(), numbers)
}
