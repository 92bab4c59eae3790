//! What a `mugen.cfg` says of the game around its matches. The rules of a match are read by `script/rules.rs`.

use super::text::{Section, section};

/// In the order of the bits of `Keys`.
const KEY_NAMES: [&str; 11] = ["jump", "crouch", "left", "right", "a", "b", "c", "x", "y", "z", "start"];
const TICKS_PER_SECOND: i32 = 60;

#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    pub difficulty: Option<i32>,
    pub ticks_per_second: u32,
    pub size: Option<[u32; 2]>,
    /// Whether a match's screen takes the shape of its stage, which the software renderer cannot do.
    pub fits_stage: bool,
    /// Each player's keyboard keys, by their numbers.
    pub keys: [[Option<i32>; 11]; 2],
    /// In percent: how much more life one fighter has than each of the two who meet it at once.
    pub lone_life: i32,
    /// Whether a simul team loses with its leader, if a person plays that and the CPU the partner.
    pub loses_on_knock_out: bool,
    pub has_random_palettes: bool,
    pub arcade_ramp: Ramp,
    pub team_ramp: Ramp,
    pub survival_ramp: Ramp,
}

/// How the CPU's level rises: at each end, a number of wins and what is added to the level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ramp([[i32; 2]; 2]);

impl Ramp {
    pub fn after(self, wins: usize) -> i32 {
        let [[first, low], [last, high]] = self.0.map(|end| end.map(f64::from));
        let share = ((wins as f64 - first) / (last - first).max(1.0)).clamp(0.0, 1.0);
        (low + (high - low) * share + 0.5).floor() as i32
    }
}

impl Config {
    /// What is left out is as M.U.G.E.N is shipped.
    pub fn parse(sections: &[Section]) -> Self {
        let [options, config, arcade, video] =
            ["options", "config", "arcade", "video"].map(|title| section(sections, title));
        let is_software = video.text("rendermode").is_some_and(|mode| mode.eq_ignore_ascii_case(b"system"));
        let ramp = |mode: &str, [start, end]: [[i32; 2]; 2]| {
            Ramp(
                [("start", start), ("end", end)]
                    .map(|(key, usual)| arcade.numbers(&format!("{mode}.airamp.{key}"), usual)),
            )
        };
        let [width, height] = ["gamewidth", "gameheight"].map(|key| u32::try_from(config.number::<i32>(key)?).ok());
        let steps = options.number("gamespeed").unwrap_or(0).clamp(-9, 9);
        let rate = config.number("gamespeed").unwrap_or(TICKS_PER_SECOND).clamp(10, 600);
        Self {
            difficulty: options.number("difficulty"),
            ticks_per_second: (rate + 5 * steps).max(10) as u32,
            size: width.zip(height).map(Into::into),
            fits_stage: video.number("stagefit") == Some(true) && !is_software,
            keys: ["p1 keys", "p2 keys"].map(|title| KEY_NAMES.map(|key| section(sections, title).number(key))),
            lone_life: options.number("team.1vs2life").unwrap_or(150).clamp(10, 1000),
            loses_on_knock_out: options.number("team.loseonko").unwrap_or(false),
            has_random_palettes: arcade.number("ai.randomcolor").unwrap_or(false),
            arcade_ramp: ramp("arcade", [[2, 0], [4, 2]]),
            team_ramp: ramp("team", [[1, 0], [3, 2]]),
            survival_ramp: ramp("survival", [[0, -3], [16, 4]]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As timed in M.U.G.E.N.
    #[test]
    fn each_step_of_speed_is_five_ticks_a_second() {
        let rate = |steps| {
            Config::parse(
                &crate::format::text::Text::new("a.cfg", format!("[Options]\nGameSpeed = {steps}")).sections(),
            )
            .ticks_per_second
        };
        assert_eq!([-9, 0, 1, 9].map(rate), [15, 60, 65, 105]);
    }

    /// As recorded, at `Difficulty = 4`.
    #[test]
    fn the_stock_ramps_rise_as_in_mugen() {
        let config = Config::parse(&[]);
        let levels = |ramp: Ramp| [0, 1, 2, 3, 4, 5].map(|wins| 4 + ramp.after(wins));
        assert_eq!([config.arcade_ramp, config.survival_ramp].map(levels), [[4, 4, 4, 5, 6, 6], [1, 1, 2, 2, 3, 3]]);
    }
}
