//! Matches one command against the history, from its last step backward.

use super::history::{Entry, History, Kind};
use crate::format::cmd::{Keys, Step, Stroke};
use crate::script::commands::{CHARGE_UNIT, Definition};

/// Whether the command ends with the entry that brought the history to `end`, and needs none of the first `used`.
pub fn matches(history: &History, definition: &Definition, end: u32, used: u32) -> bool {
    let mut entries = history.back_from(end);
    let mut is_strict = true;
    for (index, step) in definition.steps.iter().enumerate().rev() {
        loop {
            let Some((count, entry)) = entries.next() else { return false };
            let is_hold = step.stroke == Stroke::Hold;
            // A hold tests the keys held now, yet takes up an entry, which may be of any age if the command begins
            // with it (`commands/hold-needs-history`, `commands/several-holds`).
            let is_late = history.time.wrapping_sub(entry.time) > definition.time && !(is_hold && index == 0);
            if count <= used || is_late {
                return false;
            }
            if if is_hold { is_held(step, history.held) } else { fits(step, entry) } {
                break;
            }
            if is_strict || is_hold {
                return false;
            }
        }
        is_strict = step.strict;
    }
    true
}

/// Beside a direction, buttons are ignored (`commands/directions-with-buttons`).
pub fn is_held(step: &Step, held: Keys) -> bool {
    match step.keys & Keys::DIRECTIONS {
        direction if direction.is_empty() && !step.keys.is_empty() => held.intersects(step.keys),
        direction if !direction.is_empty() && step.four_way => held.contains(direction),
        direction => held & Keys::DIRECTIONS == direction,
    }
}

fn fits(step: &Step, entry: &Entry) -> bool {
    let is_exact = !step.four_way && !step.keys.intersects(Keys::BUTTONS);
    let has_keys = if is_exact { entry.keys == step.keys } else { entry.keys.contains(step.keys) };
    has_keys
        && match (step.stroke, entry.kind) {
            (Stroke::Press, Kind::Press) => true,
            (Stroke::Release(_), Kind::SpoiltRelease) if is_exact => false,
            (Stroke::Release(charge), Kind::Release | Kind::SpoiltRelease) => {
                i32::from(entry.charge) >= charge / CHARGE_UNIT
            }
            _ => false,
        }
}
