//! The `mugenversion` that content was written for, and every difference that it makes.

use std::fmt;

use super::number::leading;
use super::text::Section;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    /// A date, or nothing: DOS, Linux and WinMUGEN.
    #[default]
    Old,
    V1_0,
    V1_1,
}

impl Version {
    /// Anything but digits and dots is a date, and so is a number from 100 on.
    pub fn of(info: &Section) -> Self {
        let is_plain = |text: &&[u8]| text.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.'));
        match info.entry("mugenversion").map(|entry| entry.value).filter(is_plain).and_then(leading) {
            Some(100.0..) => Self::Old,
            Some(number) if number >= 1.1 => Self::V1_1,
            Some(number) if number >= 1.0 => Self::V1_0,
            _ => Self::Old,
        }
    }

    /// Before 1.0 the tick of a hit counted as part of the attacker's pause.
    pub fn ticks_off_hit_pause(self) -> i32 {
        (self == Self::Old).into()
    }

    /// Whether what controllers set for one tick lasts through a hit pause (`*/*-in-a-hit-pause-before-1-0`).
    pub fn keeps_tick_flags_in_hit_pause(self) -> bool {
        self == Self::Old
    }

    /// Whether a Statedef's `velset` may have more than two values, and a `snap` four.
    pub fn ignores_extra_values(self) -> bool {
        self == Self::Old
    }

    /// Whether M.U.G.E.N loads a required value that something odd follows.
    pub fn forgives_odd_spaces(self) -> bool {
        self == Self::Old
    }

    /// Whether `trans = none` overrides the blending of a background's action (`picture/stage-trans-none`).
    pub fn blends_none_as_opaque(self) -> bool {
        self >= Self::V1_1
    }

    /// Whether a stage scrolls sideways by whole units.
    pub fn scrolls_by_whole_units(self) -> bool {
        self == Self::Old
    }

    /// `camera/helpers-beyond-the-stage`, `camera/player-beyond-the-stage`
    pub fn may_leave_stage(self) -> bool {
        self >= Self::V1_1
    }

    /// Whether an Explod with no `postype` is placed from its owner.
    pub fn places_explods_from_owner(self) -> bool {
        self < Self::V1_1
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Old => "a date",
            Self::V1_0 => "1.0",
            Self::V1_1 => "1.1",
        })
    }
}
