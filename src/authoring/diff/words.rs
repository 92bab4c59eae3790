//! Says how a move, or a drill, came out differently.

use crate::authoring::framedata::{Figures, list};
use crate::authoring::lab::drill::Drill;
use crate::fight::Input;
use crate::session::direction::Dummy;
use crate::session::runs::write_keys;

/// Longer inputs are left to the scenario.
const LONGEST_INPUTS: usize = 70;

/// Such as `120 damage, now 999` and `on hit: +3, now +31`.
pub fn of_figures([old, new]: [&Figures; 2]) -> Vec<String> {
    let plain = |number: Option<i32>| number.map_or("no".into(), |number| number.to_string());
    let signed = |number: Option<i32>| number.map_or("not measured".into(), |number| format!("{number:+}"));
    let told = |own: &Figures| {
        [
            ("", plain(own.damage), " damage"),
            ("", plain(own.guard_damage), " damage on guard"),
            ("hits: ", plain(own.hits), ""),
            ("startup: ", plain(own.startup), ""),
            ("active: ", plain(own.active), ""),
            ("recovery: ", plain(own.recovery.or(own.total)), ""),
            ("on hit: ", signed(own.on_hit), ""),
            ("on guard: ", signed(own.on_guard), ""),
            ("knocks down: ", if own.knocks_down { "yes" } else { "no" }.into(), ""),
            ("guarded: ", own.guard.unwrap_or("not measured").into(), ""),
            ("gaps: ", list(&own.gaps), ""),
            ("costs ", own.power.to_string(), " power"),
            ("invincible: ", list(&own.invincible), ""),
            ("cancels: ", list(&own.cancels), ""),
        ]
    };
    let pairs = told(old).into_iter().zip(told(new)).filter(|(old, new)| old != new);
    pairs.map(|((before, old, after), (_, new, _))| format!("{before}{old}{after}, now {new}")).collect()
}

/// What each player does up to a tick.
pub fn of_drill(drill: &Drill, tick: u32) -> String {
    let deeds = drill.parts.iter().enumerate().map(|(index, part)| {
        let mut keys: Vec<_> = part.keys.iter().take(tick as usize + 1).map(|&keys| Input::from(keys)).collect();
        while keys.pop_if(|input| input.keys.is_empty()).is_some() {}
        let keys = write_keys(keys.into_iter());
        let is_forced = part.commands.first().is_some_and(|(first, _)| *first <= tick);
        let deed = match part.dummy {
            _ if is_forced || keys.len() > LONGEST_INPUTS => "plays at random".into(),
            _ if !keys.is_empty() => format!("presses {keys}"),
            Dummy::Stand => "stands".to_owned(),
            Dummy::Crouch => "crouches".into(),
            Dummy::Jump => "jumps".into(),
            Dummy::Guard => "guards".into(),
            Dummy::CrouchGuard => "guards low".into(),
        };
        format!("p{} {deed}", index + 1)
    });
    deeds.collect::<Vec<_>>().join(", and ")
}
