//! The commands by which a character older than `AILevel` tells that the CPU plays it: M.U.G.E.N's CPU makes
//! commands true directly, so they watch for one that nobody could enter, or for one of two twins without the other.

use crate::script::commands::{CommandSet, Commands, Definition};

/// No move's command is this long.
const ABSURD_STEPS: usize = 12;

/// `in_use` are the commands that start moves.
pub fn find(commands: &Commands, in_use: CommandSet) -> Vec<u16> {
    let is_tell = |index: usize, definition: &Definition| {
        let steps = &definition.steps;
        let is_twin = |other: &Definition| other.name != definition.name && other.steps == *steps;
        steps.len() >= ABSURD_STEPS
            || steps.len() as i32 > definition.time.saturating_mul(2)
            || steps.iter().any(|step| step.keys.is_empty())
            || commands.definitions[..index].iter().any(is_twin)
    };
    let mut ordinary = in_use;
    for (index, definition) in commands.definitions.iter().enumerate() {
        if !is_tell(index, definition) {
            ordinary.insert(definition.name);
        }
    }
    (0..commands.names.len() as u16).filter(|&name| !ordinary.contains(name)).collect()
}
