//! The commands by which a character older than `AILevel` tells that the CPU plays it: M.U.G.E.N's CPU makes
//! commands true directly, so they watch for one that nobody could enter, or for one of two twins without the other.

use foldhash::HashMap;

use crate::script::commands::{CommandSet, Commands};

/// No move's command is this long.
const ABSURD_STEPS: usize = 12;

/// `in_use` are the commands that start moves.
pub fn find(commands: &Commands, in_use: CommandSet) -> Vec<u16> {
    let mut ordinary = in_use;
    // The name that each sequence has had so far, unless it has had several.
    let mut sole_names = HashMap::default();
    for definition in commands.recoveries.iter().chain(&commands.definitions) {
        let steps = &definition.steps;
        let sole_name = sole_names.entry(steps).or_insert(Some(definition.name));
        sole_name.take_if(|name| *name != definition.name);
        let is_tell = sole_name.is_none()
            || steps.len() >= ABSURD_STEPS
            || steps.len() as i32 > definition.time.saturating_mul(2)
            || steps.iter().any(|step| step.keys.is_empty());
        if !is_tell {
            ordinary.insert(definition.name);
        }
    }
    let is_tell = |&name: &u16| !ordinary.contains(name) && commands.names[usize::from(name)] != b"recovery";
    (0..commands.names.len() as u16).filter(is_tell).collect()
}
