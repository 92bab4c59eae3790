//! What became of each attack. The hit log of a scenario is the part of this in which boxes met.

use std::collections::HashSet;
use std::fmt;
use std::mem::discriminant;

use serde::Serialize;

use super::reasons::{self, Reason};
use super::{Citation, actor_name};
use crate::fight::Fight;
use crate::fight::actor::Handle;
use crate::fight::event::{ContactKind, ControllerRef, Event};
use crate::fight::hit::{Passing, Refusal, Unguarded};
use crate::report::wording::{count, ticks};
use crate::script::controllers::ControllerType;
use crate::script::words::MoveType;
use crate::session::warnings::Warnings;

/// A later hit was no try at a combo.
const LONGEST_DROP: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Hit,
    Trade,
    Guarded,
    Overridden,
    Reversal,
    Clash,
    /// A controller took life, as in a throw.
    Hurt,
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
    /// For a hit or a guard that came just too late for a combo: how many ticks earlier the victim had recovered.
    pub dropped_by: Option<u32>,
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
            Outcome::Hurt => "hurts",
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
        if let Some(gap) = self.dropped_by {
            writeln!(
                formatter,
                "    no combo: {} had recovered from the last hit {} earlier",
                self.victim,
                count(gap as usize, "tick")
            )?;
        }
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

/// A ReversalDef or a `hitflag` that is letting something pass.
struct Lapse {
    key: (Handle, Handle, ControllerRef),
    last_tick: u32,
    entry: usize,
    nearest: f64,
}

#[derive(Default)]
pub struct Journal {
    /// A miss is struck out if its attack goes on to meet the victim.
    entries: Vec<Option<Entry>>,
    attempts: Vec<Attempt>,
    unarmed: HashSet<ControllerRef>,
    lapses: Vec<Lapse>,
    pub warnings: Warnings,
    /// The entry of each of those.
    warned: Vec<usize>,
    /// By player, the last tick at whose end a hit kept it reeling.
    reeled: [Option<u32>; 4],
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
                    let reeled = self.reeled.get(victim.slot.index()).copied().flatten();
                    let dropped_by = reeled
                        .map(|reeled| tick - reeled)
                        .filter(|gap| (2..=LONGEST_DROP).contains(gap))
                        .map(|gap| gap - 1);
                    self.entries
                        .push(Some(Entry { dropped_by, ..contact(tick, fight, key, kind, damage, unguarded.take()) }));
                    for lapse in self.lapses.extract_if(.., |lapse| lapse.key == key) {
                        self.entries[lapse.entry] = None;
                    }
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
                Event::Hurt { attacker, victim, source, damage } => {
                    let reason = Reason {
                        check: "life",
                        why: "a controller took the life, with no hit".into(),
                        lines: Vec::new(),
                    };
                    self.entries.push(Some(Entry {
                        damage: Some(damage),
                        ..entry(tick, fight, (attacker, victim, source), Outcome::Hurt, reason)
                    }));
                }
                Event::Passed { defender, attacker, source, reason } => {
                    self.pass(tick, fight, (defender, attacker, source), reason)
                }
                Event::Fired { actor, source } if is_unarmed(fight, actor, source) && self.unarmed.insert(source) => {
                    let why = "this HitDef ran while the movetype was I, so it hits nothing".into();
                    self.entries.push(Some(warning(
                        tick,
                        actor_name(fight, actor),
                        why,
                        vec![Citation::of(&fight.setup, source)],
                    )));
                }
                Event::Warning { actor, line, .. } => {
                    for noted in self.warnings.follow(tick, fight, &[event]) {
                        let lines = line.map(|line| {
                            Citation::in_text(&fight.setup.character(line.entrant).states[line.state].text, line.span)
                        });
                        self.warned.push(self.entries.len());
                        self.entries.push(Some(warning(
                            tick,
                            actor_name(fight, actor),
                            noted.message(),
                            lines.into_iter().collect(),
                        )));
                    }
                }
                _ => {}
            }
        }
        for (reeled, player) in self.reeled.iter_mut().zip(&fight.world.actors) {
            if player.move_type == MoveType::GetHit {
                *reeled = (!player.get_hit.guarded).then_some(tick);
            }
        }
        self.lapses.retain(|lapse| lapse.last_tick == tick);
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

    /// Of a run of ticks, the one on which it came nearest is kept.
    fn pass(&mut self, tick: u32, fight: &Fight, key: (Handle, Handle, ControllerRef), passing: Passing) {
        let distance = match passing {
            Passing::Attributes | Passing::NoProjectileFlag => 0.0,
            Passing::Apart(gap) => gap.x + gap.y,
            Passing::NoOwnBox | Passing::NoOtherBox => f64::MAX,
        };
        let position = self.lapses.iter().position(|lapse| lapse.key == key).unwrap_or_else(|| {
            self.lapses.push(Lapse { key, last_tick: tick, entry: self.entries.len(), nearest: f64::INFINITY });
            self.entries.push(None);
            self.lapses.len() - 1
        });
        let Lapse { last_tick, entry: index, nearest, .. } = &mut self.lapses[position];
        *last_tick = tick;
        if distance < *nearest {
            let reason = reasons::passed(
                &fight.setup,
                key.2,
                &actor_name(fight, key.1),
                fight.world.actors[key.0.slot].unit,
                passing,
            );
            (*nearest, self.entries[*index]) = (distance, Some(entry(tick, fight, key, Outcome::Missed, reason)));
        }
    }

    /// Adds to each warning how often it came.
    pub fn count_warnings(&mut self) {
        for (&index, noted) in self.warned.iter().zip(&self.warnings.noted).filter(|(_, noted)| noted.count > 1) {
            self.entries[index]
                .iter_mut()
                .for_each(|entry| entry.why = format!("{} ({})", noted.message(), noted.frequency()));
        }
    }
}

fn warning(tick: u32, attacker: String, why: String, lines: Vec<Citation>) -> Entry {
    let (victim, outcome) = (String::new(), Outcome::Warning);
    Entry { tick, last_tick: tick, outcome, attacker, victim, damage: None, dropped_by: None, check: "", why, lines }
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
    Entry { tick, last_tick: tick, outcome, attacker, victim, damage: None, dropped_by: None, check, why, lines }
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
