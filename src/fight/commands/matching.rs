//! Matches one command against the history, from its last step and the newest entry backward.

use super::history::{CHARGE_UNIT, Entry, History};
use crate::format::cmd::{Keys, Step, Stroke};
use crate::script::commands::Definition;

/// `used` is how much of the history this command has already been true for.
pub fn matches(history: &History, definition: &Definition, used: u32) -> bool {
    let mut entries = history.newest_first();
    let mut is_strict = false;
    let mut is_last = true;
    for step in definition.steps.iter().rev() {
        loop {
            let Some((count, entry)) = entries.next() else { return false };
            // A hold tests the keys held now, yet still takes up an entry (`commands/hold-needs-history`).
            if step.stroke == Stroke::Hold {
                if is_held(step, history.held) && (count > used || definition.steps.len() == 1) {
                    break;
                }
                return false;
            }
            let age = history.time.wrapping_sub(entry.time);
            if count <= used || age > definition.time || is_last && age > 0 {
                return false;
            }
            if fits(step, entry) {
                break;
            }
            if is_strict {
                return false;
            }
        }
        (is_strict, is_last) = (step.strict, false);
    }
    true
}

fn is_held(step: &Step, held: Keys) -> bool {
    match step.keys & Keys::DIRECTIONS {
        direction if direction.is_empty() => held.intersects(step.keys),
        direction if step.four_way => held.contains(direction),
        direction => held & Keys::DIRECTIONS == direction,
    }
}

fn fits(step: &Step, entry: &Entry) -> bool {
    let has_stroke = match step.stroke {
        Stroke::Release(charge) => entry.is_release && i32::from(entry.charge) >= charge / CHARGE_UNIT,
        _ => !entry.is_release,
    };
    let is_exact = !step.four_way && step.keys.intersects(Keys::DIRECTIONS);
    has_stroke
        && !step.keys.is_empty()
        && if is_exact { entry.keys == step.keys } else { entry.keys.contains(step.keys) }
}
