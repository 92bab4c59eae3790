//! What became of each attack. The hit log of a scenario is the part of this in which boxes met.

use std::collections::HashSet;
use std::fmt;
use std::mem::discriminant;

use serde::Serialize;

use super::reasons::{self, Reason};
use super::{Citation, actor_name};
use crate::fight::Fight;
use crate::fight::actor::Handle;
use crate::fight::event::{ContactKind, ControllerRef, Event, Warning};
use crate::fight::hit::{Refusal, Unguarded};
use crate::report::wording::ticks;
use crate::script::controllers::ControllerType;
use crate::script::words::MoveType;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Hit,
    Trade,
    Guarded,
    Overridden,
    Reversal,
    Clash,
    /// The boxes met, and another check stopped it.
    Refused,
    /// The boxes did not meet.
    Missed,
    /// No attack, but something that went wrong.
    Warning,
}

#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    pub tick: u32,
    pub last_tick: u32,
    pub outcome: Outcome,
    pub attacker: String,
    pub victim: String,
    pub damage: Option<i32>,
    pub check: &'static str,
    pub why: String,
    /// The attack's controller, and then the lines that decided.
    pub lines: Vec<Citation>,
}

impl Entry {
    pub fn is_hit_event(&self) -> bool {
        !matches!(self.outcome, Outcome::Missed | Outcome::Warning)
    }

    /// Such as `p1 hits p2`. Scenarios and snapshots hold these words, so they never change.
    pub fn summary(&self) -> String {
        let verb = match self.outcome {
            Outcome::Hit => "hits",
            Outcome::Trade => "trades with",
            Outcome::Guarded => "is guarded by",
            Outcome::Overridden => "is overridden by",
            Outcome::Reversal => "reverses",
            Outcome::Clash => "clashes with",
            Outcome::Refused => "is refused by",
            Outcome::Missed => "misses",
            Outcome::Warning => return format!("warning for {}", self.attacker),
        };
        format!("{} {verb} {}", self.attacker, self.victim)
    }

    /// The summary with its damage or its check.
    pub fn sentence(&self) -> String {
        match (self.outcome, self.damage) {
            (Outcome::Refused | Outcome::Missed, _) => format!("{} ({})", self.summary(), self.check),
            (_, Some(damage)) => format!("{} for {damage}", self.summary()),
            _ => self.summary(),
        }
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{}: {}\n    {}", ticks(self.tick, self.last_tick), self.sentence(), self.why)?;
        self.lines.iter().try_for_each(|line| writeln!(formatter, "    {line}"))
    }
}

/// One HitDef's tries on one victim, over consecutive ticks.
struct Attempt {
    key: (Handle, Handle, ControllerRef),
    last_tick: u32,
    /// Its latest entry, and the refusal that this tells of.
    entry: usize,
    refusal: Refusal,
}

#[derive(Default)]
pub struct Journal {
    /// A miss is struck out if its attack goes on to meet the victim.
    entries: Vec<Option<Entry>>,
    attempts: Vec<Attempt>,
    warned: HashSet<(ControllerRef, Option<Warning>)>,
}

impl Journal {
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().flatten()
    }

    pub fn record(&mut self, tick: u32, fight: &Fight, events: &[Event]) {
        let mut unguarded = None;
        for &event in events {
            match event {
                Event::Unguarded(reason) => unguarded = Some(reason),
                Event::Contact { attacker, victim, source, kind, damage } => {
                    let key = (attacker, victim, source);
                    self.end_attempt(key);
                    self.entries.push(Some(contact(tick, fight, key, kind, damage, unguarded.take())));
                }
                Event::Refused { attacker, victim, source, reason } => {
                    self.refuse(tick, fight, (attacker, victim, source), reason)
                }
                Event::ProjectilesClashed { mut owners, mut sources, mut priorities } => {
                    // Which was fired first does not matter, so the lower player is always named first.
                    if owners[0].slot > owners[1].slot {
                        owners.reverse();
                        sources.reverse();
                        priorities.reverse();
                    }
                    let why = match priorities {
                        [one, other] if one == other => format!("both have projpriority {one}, so each loses a hit"),
                        [one, other] => {
                            format!("projpriority {one} meets {other}: the lower loses a hit, and the higher a point")
                        }
                    };
                    let lines =
                        sources.map(|source| Citation::of_parameter(&fight.setup, source, "projpriority")).into();
                    let reason = Reason { check: "projpriority", why, lines };
                    let entry = entry(tick, fight, (owners[0], owners[1], sources[0]), Outcome::Clash, reason);
                    self.entries.push(Some(Entry { victim: weapon_name(fight, owners[1], sources[1]), ..entry }));
                    let spent: Vec<_> = self
                        .attempts
                        .iter()
                        .map(|attempt| attempt.key)
                        .filter(|key| sources.contains(&key.2))
                        .collect();
                    spent.into_iter().for_each(|key| self.end_attempt(key));
                }
                Event::Fired { actor, source } if is_unarmed(fight, actor, source) => {
                    self.warn(tick, fight, actor, source, None)
                }
                Event::Warning { actor, source, warning } => self.warn(tick, fight, actor, source, Some(warning)),
                _ => {}
            }
        }
        let is_paused = events.is_empty() || fight.world.pauses.current.is_some();
        self.attempts.retain(|attempt| attempt.last_tick == tick || is_paused);
    }

    fn end_attempt(&mut self, key: (Handle, Handle, ControllerRef)) {
        for attempt in self.attempts.extract_if(.., |attempt| attempt.key == key) {
            self.entries[attempt.entry].take_if(|entry| entry.outcome == Outcome::Missed);
        }
    }

    /// An attack is refused on every tick that it is armed, so repeats are folded, and of misses the nearest is kept.
    fn refuse(&mut self, tick: u32, fight: &Fight, key: (Handle, Handle, ControllerRef), refusal: Refusal) {
        let is_miss = distance(refusal).is_some();
        let describe = || {
            let (victim, unit) = (actor_name(fight, key.1), fight.world.actors[key.0.slot].unit);
            let outcome = if is_miss { Outcome::Missed } else { Outcome::Refused };
            entry(tick, fight, key, outcome, reasons::refused(&fight.setup, key.2, &victim, unit, refusal))
        };
        if is_miss && fight.world.actors[key.1.slot].helper.is_some() {
            return;
        }
        if let Some(attempt) = self.attempts.iter_mut().find(|attempt| attempt.key == key)
            && let Some(known) = &mut self.entries[attempt.entry]
        {
            attempt.last_tick = tick;
            match (distance(attempt.refusal), distance(refusal)) {
                (Some(nearest), Some(now)) if now < nearest => {
                    return (*known, attempt.refusal) = (describe(), refusal);
                }
                (_, Some(_)) => return,
                _ if discriminant(&attempt.refusal) == discriminant(&refusal) => return known.last_tick = tick,
                _ => {}
            }
        }
        self.end_attempt(key);
        self.attempts.push(Attempt { key, last_tick: tick, entry: self.entries.len(), refusal });
        self.entries.push(Some(describe()));
    }

    /// Each warning is told once. Without one, it is about a HitDef that cannot hit.
    fn warn(&mut self, tick: u32, fight: &Fight, actor: Handle, source: ControllerRef, warning: Option<Warning>) {
        if !self.warned.insert((source, warning)) {
            return;
        }
        let why = match warning {
            None => "this HitDef ran while the movetype was I, so it hits nothing".into(),
            Some(Warning::MissingState(number)) => format!("there is no state {number}"),
            Some(Warning::MissingAction(number)) => format!("there is no action {number}"),
            Some(Warning::TooManyHelpers) => "there are too many helpers".into(),
            Some(Warning::TooManyExplods) => "there are too many explods".into(),
            Some(Warning::TooManyProjectiles) => "there are too many projectiles".into(),
        };
        // A warning may come from the engine's own work, when no controller is running.
        let lines = warning.is_none().then(|| Citation::of(&fight.setup, source)).into_iter().collect();
        let (attacker, victim, outcome) = (actor_name(fight, actor), String::new(), Outcome::Warning);
        self.entries.push(Some(Entry {
            tick,
            last_tick: tick,
            outcome,
            attacker,
            victim,
            damage: None,
            check: "",
            why,
            lines,
        }));
    }
}

/// How far from meeting the boxes were, unless they met.
fn distance(refusal: Refusal) -> Option<f64> {
    match refusal {
        Refusal::NoAttackBox => Some(f64::INFINITY),
        Refusal::NoHurtBox => Some(f64::MAX),
        Refusal::NoOverlap(gap) => Some(gap.x + gap.y),
        _ => None,
    }
}

fn is_unarmed(fight: &Fight, actor: Handle, source: ControllerRef) -> bool {
    let (actor, state) = (&fight.world.actors[actor.slot], source.state(&fight.setup));
    source.controller(&fight.setup).kind == ControllerType::HitDef
        && actor.move_type == MoveType::Idle
        && actor.state.number == state.number
}

fn weapon_name(fight: &Fight, actor: Handle, source: ControllerRef) -> String {
    let is_projectile = source.controller(&fight.setup).kind == ControllerType::Projectile;
    actor_name(fight, actor) + if is_projectile { "'s projectile" } else { "" }
}

fn entry(
    tick: u32,
    fight: &Fight,
    (attacker, victim, source): (Handle, Handle, ControllerRef),
    outcome: Outcome,
    reason: Reason,
) -> Entry {
    let Reason { check, why, mut lines } = reason;
    lines.insert(0, Citation::of(&fight.setup, source));
    lines.dedup();
    let (attacker, victim) = (weapon_name(fight, attacker, source), actor_name(fight, victim));
    Entry { tick, last_tick: tick, outcome, attacker, victim, damage: None, check, why, lines }
}

fn contact(
    tick: u32,
    fight: &Fight,
    key: (Handle, Handle, ControllerRef),
    kind: ContactKind,
    damage: i32,
    unguarded: Option<Unguarded>,
) -> Entry {
    let (victim, source) = (actor_name(fight, key.1), key.2);
    let by =
        |check, why: String| Reason { check, why, lines: vec![Citation::of_parameter(&fight.setup, source, check)] };
    let not_guarded = || reasons::unguarded(&fight.setup, source, &victim, unguarded.unwrap_or(Unguarded::NotGuarding));
    let (outcome, reason) = match kind {
        ContactKind::Hit => (Outcome::Hit, not_guarded()),
        ContactKind::Overridden => (Outcome::Overridden, not_guarded()),
        ContactKind::Trade => {
            (Outcome::Trade, by("priority", "both attacks connected, with equal priority of type Hit".into()))
        }
        ContactKind::Guarded => {
            (Outcome::Guarded, by("guardflag", format!("{victim} held back, in a stance that its guardflag allows")))
        }
        ContactKind::Reversal => (
            Outcome::Reversal,
            by("reversal.attr", format!("the attack boxes met, and its reversal.attr matches the attack of {victim}")),
        ),
    };
    let damage = (kind != ContactKind::Reversal).then_some(damage);
    Entry { damage, ..entry(tick, fight, key, outcome, reason) }
}
