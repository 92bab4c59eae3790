//! What an AI level means.

use super::MAX_LEVEL;

/// Chances are in percent.
#[derive(Clone, Copy, Debug)]
pub struct Skill {
    /// The most ticks spent doing nothing between two decisions.
    pub hesitation: u32,
    /// The ticks that it takes to notice an attack.
    pub reaction: u32,
    /// The chance to guard an attack, and to recover from a fall.
    pub defence: u32,
    /// The chance to attack when in range.
    pub aggression: u32,
    /// The chance to follow a hit with another move.
    pub combo: u32,
    /// The most by which it misjudges a distance, in game units.
    pub misjudgement: u32,
}

impl Skill {
    pub fn at(level: i32) -> Self {
        let between = |lowest: i32, highest: i32| {
            (lowest + (highest - lowest) * (level.clamp(1, MAX_LEVEL) - 1) / (MAX_LEVEL - 1)) as u32
        };
        Self {
            hesitation: between(36, 1),
            reaction: between(9, 1),
            defence: between(10, 80),
            aggression: between(45, 85),
            combo: between(5, 95),
            misjudgement: between(50, 4),
        }
    }
}
