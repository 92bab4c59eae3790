//! Matches one command against the history, from its last step backward.

use super::history::{Entry, History, Kind};
use crate::format::cmd::{Keys, Step, Stroke};
use crate::script::commands::{CHARGE_UNIT, Definition};

/// A step that is later than this is taken for one that is missing.
const LONGEST_DELAY: i32 = 60;

/// Why a command did not come true. Its steps count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slip {
    pub step: usize,
    pub flaw: Flaw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Missing,
    /// Other keys came where the next step allows none.
    Broken,
    /// The rest came this many ticks too long after it.
    Late(i32),
    /// Its key was held this many ticks too briefly.
    Uncharged(i32),
}

/// Whether the command ends with the entry that brought the history to `end`, and needs none of the first `used`.
pub fn matches(history: &History, definition: &Definition, end: u32, used: u32) -> bool {
    follow(history, &definition.steps, definition.time, end, used).is_ok()
}

/// The same with a reason, unless the entry is not even the command's last step.
pub fn diagnose(history: &History, definition: &Definition, end: u32, used: u32) -> Option<Result<(), Slip>> {
    let Definition { steps, time, .. } = definition;
    let Err(slip) = follow(history, steps, *time, end, used) else { return Some(Ok(())) };
    let last = steps.last().filter(|_| slip.step + 1 < steps.len());
    last.filter(|last| last.stroke != Stroke::Hold)?;
    let uncharged: Vec<_> = steps
        .iter()
        .map(|&step| match step.stroke {
            Stroke::Release(_) => Step { stroke: Stroke::Release(0), ..step },
            _ => step,
        })
        .collect();
    let patience = time.saturating_add(LONGEST_DELAY);
    Some(Err(match (follow(history, steps, patience, end, used), follow(history, &uncharged, patience, end, used)) {
        (Ok(first), _) => {
            Slip { flaw: Flaw::Late(history.time.wrapping_sub(first.time).saturating_sub(*time)), ..slip }
        }
        (Err(slip), Ok(first)) if let (0, Stroke::Release(charge)) = (slip.step, steps[0].stroke) => {
            Slip { step: 0, flaw: Flaw::Uncharged((charge / CHARGE_UNIT - i32::from(first.charge)) * CHARGE_UNIT) }
        }
        (Err(slip), _) => slip,
    }))
}

/// Gives the oldest entry that it needs in time.
#[inline]
fn follow(history: &History, steps: &[Step], time: i32, end: u32, used: u32) -> Result<Entry, Slip> {
    let mut entries = history.back_from(end);
    let (mut is_strict, mut oldest) = (true, Entry::default());
    for (index, step) in steps.iter().enumerate().rev() {
        let slip = |flaw| Err(Slip { step: index, flaw });
        loop {
            let Some((count, entry)) = entries.next() else { return slip(Flaw::Missing) };
            let is_hold = step.stroke == Stroke::Hold;
            // A hold tests the keys held now, yet takes up an entry, which may be of any age if the command begins
            // with it (`commands/hold-needs-history`, `commands/several-holds`).
            let is_timed = !(is_hold && index == 0);
            if count <= used || is_timed && history.time.wrapping_sub(entry.time) > time {
                return slip(Flaw::Missing);
            }
            if if is_hold { is_held(step, history.held) } else { fits(step, entry) } {
                oldest = if is_timed { *entry } else { oldest };
                break;
            }
            if is_strict || is_hold {
                return slip(if is_hold { Flaw::Missing } else { Flaw::Broken });
            }
        }
        is_strict = step.strict;
    }
    Ok(oldest)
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
