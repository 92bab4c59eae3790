//! The timings and limits of a match. The defaults are those of M.U.G.E.N's stock `mugen.cfg` and `fight.def`.

use serde::{Deserialize, Serialize};

use super::character::GAME_WIDTH;
use crate::format::text::{Section, Text, section};

/// The timings and limits of a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// The rounds that win the match. With none, the match never ends.
    pub rounds_to_win: Option<u32>,
    /// The round clock's starting count. With none, only a K.O. ends a round.
    pub time: Option<u32>,
    /// The drawn rounds after which a draw counts as a win for both sides.
    pub max_draws: u32,
    pub life_percent: i32,
    pub helper_limit: usize,
    pub explod_limit: usize,
    /// For each player.
    pub projectile_limit: usize,
    pub attacker_life_to_power: f64,
    pub victim_life_to_power: f64,
    pub super_target_defence: f64,
    /// In game units, where the screen is 320 wide.
    pub screen_height: f64,
    pub timing: RoundTiming,
    /// Whether a simul team loses with its leader, if a person plays that and the CPU the partner.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub loses_with_leader: bool,
}

/// In ticks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RoundTiming {
    pub ticks_per_count: i32,
    /// From the start of the round to the intros.
    pub start_wait: i32,
    /// From "Fight" to control.
    pub control: i32,
    pub slow_motion: i32,
    /// From the K.O. to the loss of control, at the least.
    pub over_wait: i32,
    /// From the K.O. until hits do no damage.
    pub over_hit: i32,
    /// From the loss of control to the win poses.
    pub over_win: i32,
    /// From the loss of control to the next round.
    pub over: i32,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            rounds_to_win: Some(2),
            time: Some(99),
            max_draws: 1,
            life_percent: 100,
            helper_limit: 56,
            explod_limit: 256,
            projectile_limit: 32,
            attacker_life_to_power: 0.7,
            victim_life_to_power: 0.6,
            super_target_defence: 1.5,
            screen_height: 240.0,
            timing: RoundTiming::default(),
            loses_with_leader: false,
        }
    }
}

impl Default for RoundTiming {
    fn default() -> Self {
        Self {
            ticks_per_count: 60,
            start_wait: 30,
            control: 30,
            slow_motion: 60,
            over_wait: 45,
            over_hit: 10,
            over_win: 45,
            over: 210,
        }
    }
}

/// The most helpers, explods or projectiles that settings may ask for.
pub const MAX_OBJECTS: i32 = 20_000;
/// In ticks: ten minutes for a part of a round, and one for a count of the clock.
const LONGEST_WAIT: i32 = 36_000;
const LONGEST_COUNT: i32 = 3600;

impl Rules {
    /// Whether stored rules are such as the readers below give.
    pub fn is_in_range(&self) -> bool {
        let RoundTiming { ticks_per_count, start_wait, control, slow_motion, over_wait, over_hit, over_win, over } =
            self.timing;
        let waits = [start_wait, control, slow_motion, over_wait, over_hit, over_win, over];
        let limits = [self.helper_limit, self.explod_limit, self.projectile_limit];
        waits.iter().all(|ticks| (0..=LONGEST_WAIT).contains(ticks))
            && (1..=LONGEST_COUNT).contains(&ticks_per_count)
            && limits.iter().all(|limit| (1..=MAX_OBJECTS as usize).contains(limit))
            && self.screen_height > 0.0
    }

    /// Takes the settings of a `mugen.cfg`.
    pub fn read_config(&mut self, sections: &[Section]) {
        let [options, rules, config] = ["options", "rules", "config"].map(|title| section(sections, title));
        let limit =
            |key, default| config.number(key).map_or(default, |limit: i32| limit.clamp(1, MAX_OBJECTS) as usize);
        self.time = options.number("time").map_or(self.time, |time: i32| time.try_into().ok());
        self.life_percent = options.number("life").unwrap_or(self.life_percent).clamp(1, 1000);
        self.helper_limit = limit("helpermax", self.helper_limit);
        self.explod_limit = limit("explodmax", self.explod_limit);
        self.projectile_limit = limit("playerprojectilemax", self.projectile_limit);
        for (key, value) in [
            ("default.attack.lifetopowermul", &mut self.attacker_life_to_power),
            ("default.gethit.lifetopowermul", &mut self.victim_life_to_power),
            ("super.targetdefencemul", &mut self.super_target_defence),
        ] {
            *value = rules.number(key).unwrap_or(*value);
        }
        let [width, height] =
            ["gamewidth", "gameheight"].map(|key| config.number::<f64>(key).filter(|&size| size >= 1.0));
        if let Some((width, height)) = width.zip(height) {
            self.screen_height = GAME_WIDTH * height / width;
        }
    }

    /// Takes the timings of a `fight.def`.
    pub fn read_lifebar(&mut self, text: &Text) {
        let sections = text.sections();
        let round = section(&sections, "round");
        // What a lifebar leaves out is not always what the stock one says.
        self.timing = RoundTiming { control: 0, over_wait: 30, over: 150, ..RoundTiming::default() };
        let timing = &mut self.timing;
        for (key, value) in [
            ("start.waittime", &mut timing.start_wait),
            ("ctrl.time", &mut timing.control),
            ("slow.time", &mut timing.slow_motion),
            ("over.waittime", &mut timing.over_wait),
            ("over.hittime", &mut timing.over_hit),
            ("over.wintime", &mut timing.over_win),
            ("over.time", &mut timing.over),
        ] {
            *value = round.number(key).unwrap_or(*value).clamp(0, LONGEST_WAIT);
        }
        timing.ticks_per_count =
            section(&sections, "time").number("framespercount").unwrap_or(60).clamp(1, LONGEST_COUNT);
        self.rounds_to_win =
            round.number("match.wins").map_or(self.rounds_to_win, |wins: i32| Some(wins.max(1) as u32));
        self.max_draws = round.number("match.maxdrawgames").map_or(self.max_draws, |draws: i32| draws as u32);
    }
}
