//! A combo in the making: a snapshot, and the keys that led to it.

use crate::authoring::lab::moves::{LATEST_START, Move, is_basic, started};
use crate::authoring::lab::technique::{Approach, Technique};
use crate::fight::event::{ContactKind, Detail, Event, Observer};
use crate::fight::machine::common_states::{FALLING, LYING};
use crate::fight::world::slot::Slot;
use crate::fight::{Fight, Inputs};
use crate::format::cmd::Keys;
use crate::script::words::{MoveType, StateType};

/// A move is given this many ticks to land, and its victim this many to get free.
const LONGEST_START: usize = 150;
const LONGEST_AFTERMATH: usize = 500;
/// How long the attacker may wait, or walk after its victim, once it has control.
const DELAYS: [usize; 5] = [4, 9, 15, 24, 36];
/// How long a jump goes on before an attack that follows up.
const RISES: [u32; 2] = [5, 14];

#[derive(Clone)]
pub struct Line {
    pub fight: Fight,
    /// p1's, from the first tick of the match.
    pub keys: Vec<Keys>,
    /// Indices of moves.
    pub moves: Vec<usize>,
    pub hits: u32,
    pub first_hit: usize,
    /// Whether the victim has been free since the first hit.
    is_dropped: bool,
}

/// What comes of a line if the attacker adds nothing. Its ticks count from the line's end.
#[derive(Default)]
pub struct Aftermath {
    pub life: i32,
    pub hits: u32,
    /// When the victim is free, and when the attacker has control if that is sooner.
    pub escape: usize,
    pub control: Option<usize>,
    /// The ticks just after the hits and their pauses, on which a move may be cancelled.
    pub contacts: Vec<usize>,
    /// The line at the end of each tick before `escape`, starting with none played.
    pub snapshots: Vec<Line>,
}

/// When a move is to come out, and how the attacker gets there.
#[derive(Clone, Copy)]
pub struct Timing {
    tick: usize,
    /// From this tick it walks forward.
    walk: Option<usize>,
    rise: u32,
}

impl Line {
    pub fn new(fight: Fight) -> Self {
        Self { fight, keys: Vec::new(), moves: Vec::new(), hits: 0, first_hit: 0, is_dropped: false }
    }

    /// Gives the move that began, if one did.
    pub fn step(&mut self, keys: Keys, observer: &mut Observer) -> Option<i32> {
        let mut inputs = Inputs::default();
        inputs[0].keys = keys;
        observer.events.clear();
        self.fight.step(&inputs, Some(observer));
        self.first_hit = if self.hits == 0 { self.keys.len() } else { self.first_hit };
        self.keys.push(keys);
        let is_hit = |event: &&Event| matches!(event, Event::Contact { victim, kind: ContactKind::Hit, .. } if victim.slot == Slot::P2);
        let had_hit = self.hits > 0;
        self.hits += observer.events.iter().filter(is_hit).count() as u32;
        // On the tick of its recovery a victim can already guard, and be thrown.
        let recovers = |event: &Event| matches!(event, Event::StateChanged { actor, to, .. } if actor.slot == Slot::P2 && is_basic(*to));
        self.is_dropped |= had_hit && observer.events.iter().any(recovers) || self.hits > 0 && self.victim_is_free();
        started(&self.fight, &observer.events).map(|(state, _)| state)
    }

    /// One that could recover in the air counts as free, and so does one lying down, which can hurry up.
    fn victim_is_free(&self) -> bool {
        let victim = &self.fight.world.actors[1];
        let may_recover = victim.state.number == FALLING && victim.get_hit.can_recover();
        let is_held = victim.move_type == MoveType::GetHit
            || victim.is_in_custom_state()
            || victim.state.statedef_pending && victim.get_hit.shake_time > 0;
        !is_held || victim.ctrl || may_recover || victim.state.number == LYING || !victim.alive || self.fight.is_over()
    }

    pub fn forward(&self) -> Keys {
        if self.fight.world.actors[0].facing < 0.0 { Keys::LEFT } else { Keys::RIGHT }
    }

    /// Enters a move now. The line ends with its last key, unless it does not come out.
    pub fn enter(mut self, index: usize, own: &Move, rise: u32) -> Option<Self> {
        let is_airborne = self.fight.world.actors[0].state_type == StateType::Airborne;
        let approach = if is_airborne { Approach::Stand } else { own.technique.approach };
        let performance = Technique { approach, ..own.technique.clone() }.perform(rise, 0);
        let (mut observer, mut has_started) = (Observer::new(Detail::Controllers), false);
        let facing = self.fight.world.actors[0].facing;
        for keys in performance.facing(facing) {
            has_started |= self.step(keys, &mut observer) == Some(own.state);
        }
        // A command waits out a hit pause.
        let mut patience = LATEST_START;
        while !has_started && patience > 0 && !self.is_dropped {
            has_started = self.step(Keys::empty(), &mut observer) == Some(own.state);
            patience -= u32::from(!self.fight.world.actors[0].in_hit_pause);
        }
        self.moves.push(index);
        Some(self).filter(|line| has_started && !line.is_dropped)
    }

    /// Nothing, unless it lands more than `hits` in all.
    pub fn aftermath(&self, hits: u32, keeps_snapshots: bool) -> Option<Aftermath> {
        let (mut line, mut observer, mut aftermath) = (self.clone(), Observer::default(), Aftermath::default());
        for tick in 0..LONGEST_AFTERMATH {
            aftermath.snapshots.extend(keeps_snapshots.then(|| line.clone()));
            let before = line.hits;
            line.step(Keys::empty(), &mut observer);
            let attacker = &line.fight.world.actors[0];
            (aftermath.escape, aftermath.life) = (tick + 1, line.fight.world.actors[1].life);
            if line.is_dropped || line.hits == 0 && tick > LONGEST_START {
                break;
            }
            if line.hits > before || tick == 0 && line.hits > hits {
                aftermath.contacts.push(tick + 2);
            }
            aftermath.hits = line.hits;
            aftermath.control = aftermath.control.or(attacker.ctrl.then_some(tick + 1));
        }
        Some(aftermath).filter(|aftermath| aftermath.hits > hits)
    }
}

impl Aftermath {
    /// Cancels of the first and the last hit, and then links, which may walk or wait first.
    pub fn timings(&self, own: &Move) -> Vec<Timing> {
        let mut cancels: Vec<_> = self.contacts.first().into_iter().chain(self.contacts.last()).copied().collect();
        cancels.dedup();
        let unpaused = cancels.last().and_then(|&last| {
            (last..self.snapshots.len())
                .find(|&tick| self.snapshots[tick].fight.world.actors[0].attack.pause_ticks() == 0)
        });
        let at_once =
            cancels.iter().copied().chain(unpaused.map(|tick| tick + 3)).chain(self.control).map(|tick| (tick, None));
        let later = self.control.into_iter().flat_map(|control| DELAYS.map(|delay| (control + delay, Some(control))));
        let rises = if own.technique.approach == Approach::Jump { &RISES[..] } else { &RISES[..1] };
        let ticks = at_once.chain(later).filter(|(tick, _)| *tick < self.escape);
        ticks.flat_map(|(tick, walk)| rises.iter().map(move |&rise| Timing { tick, walk, rise })).collect()
    }

    /// The line with one more move, which has come out before the victim got free.
    pub fn follow_with(&self, index: usize, own: &Move, Timing { tick, walk, rise }: Timing) -> Option<Line> {
        // A motion is entered ahead of time, and a button takes two ticks. A jump or a run has to wait for control.
        let ahead =
            if own.technique.approach == Approach::Stand { own.technique.quickly().finish as usize + 1 } else { 0 };
        let begin = tick.saturating_sub(ahead).max(1);
        let from = walk.map_or(begin, |walk| walk.saturating_sub(1).clamp(1, begin));
        let (mut line, mut observer) = (self.snapshots.get(from)?.clone(), Observer::default());
        for tick in from..begin {
            // It lets go first, so that the walk is no part of the command.
            line.step(if tick + 1 < begin { line.forward() } else { Keys::empty() }, &mut observer);
        }
        line.enter(index, own, rise)
    }
}
