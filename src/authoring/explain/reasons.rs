//! Puts the outcome of each check on an attack into words. The rules themselves are in `fight::hit`.

use super::Citation;
use crate::fight::event::ControllerRef;
use crate::fight::hit::{Passing, Refusal, Spared, Unguarded, Unhittable};
use crate::fight::world::setup::Setup;
use crate::fight::world::vector::Vector;
use crate::script::controllers::ControllerType;
use crate::script::names::Named;
use crate::script::words::HitFlags;

/// The check that decided, in a word and in a sentence, and the lines responsible.
pub struct Reason {
    pub check: &'static str,
    pub why: String,
    pub lines: Vec<Citation>,
}

/// A short and stable name for the check that refused.
fn check_name(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::NoAttackBox => "no attack box",
        Refusal::NoHurtBox => "no hurt box",
        Refusal::NoOverlap(_) => "no overlap",
        Refusal::HitFlag(_) => "hitflag",
        Refusal::TypeNone => "type None",
        Refusal::Invincible(_) => "NotHitBy",
        Refusal::Spared(Spared::New) => "new helper",
        Refusal::Spared(Spared::KnockedDown) => "knocked down",
        Refusal::Spared(Spared::Shot) => "shot",
        Refusal::Unhittable(Unhittable::SuperPause) => "SuperPause",
        Refusal::Unhittable(Unhittable::Throw) => "in a throw",
        Refusal::Unhittable(Unhittable::Reversal) => "reversed",
        Refusal::ChainId => "chainid",
        Refusal::Juggle { .. } => "juggle",
        Refusal::Override(_) => "HitOverride",
        Refusal::TargetLimit => "target limit",
        Refusal::Priority { .. } => "priority",
        Refusal::Interrupted => "interrupted",
    }
}

/// `unit` is the size of the attacker's lengths.
pub fn refused(setup: &Setup, source: ControllerRef, victim: &str, unit: f64, refusal: Refusal) -> Reason {
    let own = |key| vec![Citation::of_parameter(setup, source, key)];
    let other = |source| vec![Citation::of(setup, source)];
    let (why, lines) = match refusal {
        Refusal::NoAttackBox => ("its animation showed no attack box (Clsn1)".into(), Vec::new()),
        Refusal::NoHurtBox => (format!("{victim} had no hurt box (Clsn2)"), Vec::new()),
        Refusal::NoOverlap(gap) => (apart(gap, unit), Vec::new()),
        Refusal::HitFlag(flags) => (flag_reason("hitflag", flags, victim), own("hitflag")),
        Refusal::TypeNone => ("its ground.type or air.type is None".into(), own("ground.type")),
        Refusal::Invincible(by) => {
            (format!("a HitBy or NotHitBy of {victim} keeps its attr off"), [own("attr"), other(by)].concat())
        }
        Refusal::Spared(Spared::New) => (format!("nothing hits {victim} on the tick that makes it"), Vec::new()),
        Refusal::Spared(Spared::KnockedDown) => {
            (format!("{victim} has so little lying time left that nothing hits it until it gets up"), Vec::new())
        }
        Refusal::Spared(Spared::Shot) => (format!("a projectile has hit {victim} since its last turn"), Vec::new()),
        Refusal::Unhittable(Unhittable::SuperPause) => (format!("a SuperPause makes {victim} unhittable"), Vec::new()),
        Refusal::Unhittable(Unhittable::Throw) => (format!("{victim} is in the hit pause of a throw"), Vec::new()),
        Refusal::Unhittable(Unhittable::Reversal) => (format!("{victim} has just been reversed"), Vec::new()),
        Refusal::ChainId => (format!("its chainid or nochainid does not fit the last hit on {victim}"), own("chainid")),
        Refusal::Juggle { cost, left } => {
            let statedef = Citation::at(setup, source, source.state(setup).span);
            (
                format!("it costs {cost} juggle points, and {victim} has {left} left"),
                [vec![statedef], own("air.juggle")].concat(),
            )
        }
        Refusal::Override(by) => {
            (format!("it has a p1stateno or p2stateno, and a HitOverride of {victim} matches it"), other(by))
        }
        Refusal::TargetLimit => ("the attacker already has as many targets as it may".into(), Vec::new()),
        Refusal::Priority { rival, priorities } => {
            let verb = if priorities[0].0 < priorities[1].0 { "is lower than" } else { "does not win the tie with" };
            let [ours, theirs] = priorities.map(|(number, kind)| format!("{number}, {}", kind.name()));
            let lines = [own("priority"), vec![Citation::of_parameter(setup, rival, "priority")]].concat();
            (format!("both attacks connected, and its priority ({ours}) {verb} that of {victim} ({theirs})"), lines)
        }
        Refusal::Interrupted => ("an earlier hit on this tick was a throw, or used up its hitonce".into(), Vec::new()),
    };
    Reason { check: check_name(refusal), why, lines }
}

fn apart(gap: Vector, unit: f64) -> String {
    let axes = [(gap.x, "sideways"), (gap.y, "in height")].into_iter().filter(|(gap, _)| *gap > 0.0);
    let gaps: Vec<_> = axes.map(|(gap, way)| format!("{} {way}", (gap / unit * 10.0).ceil() / 10.0)).collect();
    format!("the boxes never met: at their nearest they were apart by {}", gaps.join(" and "))
}

/// For a ReversalDef, or an attack that might have struck a projectile of `attacker`.
pub fn passed(setup: &Setup, source: ControllerRef, attacker: &str, unit: f64, passing: Passing) -> Reason {
    let own = |key| vec![Citation::of_parameter(setup, source, key)];
    let is_reversal = source.controller(setup).kind == ControllerType::ReversalDef;
    let (thing, boxes) =
        if is_reversal { ("attack", "attack box (Clsn1)") } else { ("projectile", "hurt box (Clsn2)") };
    let (check, why, lines) = match passing {
        Passing::Attributes => ("reversal.attr", "its reversal.attr lacks that attr".into(), own("reversal.attr")),
        Passing::NoProjectileFlag => ("hitflag P", "the boxes met, and its hitflag lacks P".into(), own("hitflag")),
        Passing::NoOwnBox => ("no attack box", "its own animation showed no attack box (Clsn1)".into(), Vec::new()),
        Passing::NoOtherBox => ("no box to meet", format!("that showed no {boxes}"), Vec::new()),
        Passing::Apart(gap) => ("no overlap", apart(gap, unit), Vec::new()),
    };
    Reason { check, why: format!("it did not stop the {thing} of {attacker}: {why}"), lines }
}

pub fn unguarded(setup: &Setup, source: ControllerRef, victim: &str, reason: Unguarded) -> Reason {
    let (check, why, line) = match reason {
        Unguarded::Override(by) => {
            ("HitOverride", format!("a HitOverride of {victim} took it"), Some(Citation::of(setup, by)))
        }
        Unguarded::NotGuarding => {
            ("guard", format!("{victim} was not holding back, or was in no state to guard"), None)
        }
        Unguarded::Attacking => ("guard", format!("{victim} was attacking, so could not guard"), None),
        Unguarded::GuardFlag(flags) => (
            "guardflag",
            flag_reason("guardflag", flags, victim),
            Some(Citation::of_parameter(setup, source, "guardflag")),
        ),
        Unguarded::Unguardable => ("Unguardable", "the attacker asserts Unguardable".into(), None),
    };
    Reason { check, why, lines: line.into_iter().collect() }
}

fn flag_reason(key: &str, flags: HitFlags, victim: &str) -> String {
    let meanings = [
        (HitFlags::HIGH, "standing", "lacks H"),
        (HitFlags::LOW, "crouching", "lacks L"),
        (HitFlags::AIR, "in the air", "lacks A"),
        (HitFlags::FALLING, "falling", "lacks F"),
        (HitFlags::DOWN, "lying down", "lacks D"),
        (HitFlags::ONLY_REELING, "not in a hit state", "has +"),
        (HitFlags::NOT_REELING, "in a hit state", "has -"),
    ];
    let wrong = meanings.iter().filter(|(flag, ..)| flags.contains(*flag));
    wrong
        .map(|(_, stance, fault)| format!("{victim} was {stance}, and its {key} {fault}"))
        .collect::<Vec<_>>()
        .join("; ")
}
