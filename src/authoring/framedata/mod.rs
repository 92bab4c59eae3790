//! Measures a character's moves by playing each: at nothing, at a dummy that stands, and at one that guards.

mod pictures;
pub mod tables;

use std::collections::BTreeMap;

use serde::Serialize;

use super::explain::Citation;
use crate::fight::actor::Actor;
use crate::fight::event::{ContactKind, ControllerRef, Detail, Event, Observer};
use crate::fight::hit::Refusal;
use crate::fight::world::setup::Setup;
use crate::fight::world::slot::Slot;
use crate::fight::{Fight, Inputs};
use crate::script::controllers::{ControllerType, Operation};
use crate::script::state::{Controller, State};
use crate::script::words::{MoveType, StateType};
use crate::session::direction::{Dummy, skip_intro};

/// A move that has not ended by then is given up on.
const LONGEST_MOVE: i32 = 900;
/// How long after a move has ended its helper may still begin to attack.
const LATEST_ATTACK: i32 = 120;
/// How high a move in the air starts, in game units.
const AIR_HEIGHT: f64 = 60.0;
/// Lets both come to rest after the intro.
const SETTLING_TICKS: u32 = 30;

#[derive(Clone, Debug, Serialize)]
pub struct Move {
    pub state: i32,
    /// The label of the controller that enters it.
    pub name: String,
    /// The ticks before the first one on which it can hit.
    pub startup: Option<i32>,
    /// From that tick to the last such one. A projectile or a helper has none.
    pub active: Option<i32>,
    pub recovery: Option<i32>,
    /// The ticks without control, if it hits nothing.
    pub total: Option<i32>,
    pub damage: Option<i32>,
    pub guard_damage: Option<i32>,
    /// How many ticks sooner than its victim the attacker has control.
    pub on_hit: Option<i32>,
    pub on_guard: Option<i32>,
    pub knocks_down: bool,
    /// The stances that guard it: `high`, `low`, `both` or `none`.
    pub guard: Option<&'static str>,
    /// The attacker on each element that it shows, if it hits nothing.
    #[serde(skip)]
    poses: Vec<(i32, Actor)>,
}

/// `setup` has the character on both sides.
pub fn measure(setup: Setup) -> Vec<Move> {
    let mut ready = Fight::new(setup);
    skip_intro(&mut ready);
    (0..SETTLING_TICKS).for_each(|_| ready.step(&Inputs::default(), None));
    ready.world.set_power(Slot::P1, i32::MAX);
    moves(&ready.setup).into_iter().map(|(state, name)| measure_move(&ready, state, name)).collect()
}

/// The states that state -1 leads to, and that attack or make something that might.
fn moves(setup: &Setup) -> BTreeMap<i32, String> {
    let (character, mut moves) = (setup.character(0), BTreeMap::new());
    let Some(state) = character.state_index(-1) else { return moves };
    let may_attack = |state: &State| {
        let spawns = |own: &Controller| matches!(own.kind, ControllerType::Projectile | ControllerType::Helper);
        state.header.movetype.0 == Some(MoveType::Attack) || state.controllers.iter().any(spawns)
    };
    let attacks =
        |number: &i32| character.state_index(*number).is_some_and(|index| may_attack(&character.states[index]));
    for (index, controller) in character.states[state].controllers.iter().enumerate() {
        let Operation::ChangeState(change) = &controller.operation else { continue };
        let header = Citation::at(setup, ControllerRef { entrant: 0, state, controller: index }, controller.span).text;
        let name = header.split_once(',').map_or("", |(_, label)| label.trim_end_matches(']').trim());
        change.value.0.walk(&mut |part| {
            if let Some(number) = part.constant().map(|value| value.int()).filter(attacks) {
                moves.entry(number).or_insert_with(|| name.to_owned());
            }
        });
    }
    moves
}

fn measure_move(ready: &Fight, state: i32, name: String) -> Move {
    let (mut poses, mut live, mut total, mut is_own) = (Vec::<(i32, Actor)>::new(), None, None, true);
    play(ready, state, None, |tick, fight, events| {
        let attacker = &fight.world.actors[0];
        if attacker.ctrl {
            total = total.or(Some(tick));
        }
        for event in events {
            if let Event::Refused { attacker, source, reason, .. } = event
                && fight.world.actors[attacker.slot].root == Slot::P1
                && *reason != Refusal::NoAttackBox
            {
                is_own &= attacker.slot == Slot::P1 && source.controller(&fight.setup).kind == ControllerType::HitDef;
                live = Some((live.map_or(tick, |(first, _)| first), tick));
            }
        }
        let shown = |actor: &Actor| (actor.animation.number, actor.animation.element);
        if total.is_none() && poses.iter().all(|(_, known)| shown(known) != shown(attacker)) {
            poses.push((tick, *attacker));
        }
        total.is_some_and(|total| {
            attacker.move_type != MoveType::Attack && (live.is_some() || tick > total + LATEST_ATTACK)
        })
    });
    let (startup, active) =
        (live.map(|(first, _)| first), live.filter(|_| is_own).map(|(first, last)| last - first + 1));
    let recovery = total.zip(startup).map(|(total, startup)| (total - startup - active.unwrap_or(0)).max(0));

    let hit = exchange(ready, state, Dummy::Stand);
    let stances = [Dummy::Guard, Dummy::CrouchGuard].map(|dummy| exchange(ready, state, dummy));
    let guarded = stances.into_iter().flatten().find(|own| own.is_guarded);
    // A move that passes over one stance is safe to guard in it.
    let [high, low] = stances.map(|own| usize::from(own.map_or(guarded.is_some(), |own| own.is_guarded)));
    let guard = hit.map(|_| [["none", "low"], ["high", "both"]][high][low]);
    Move {
        state,
        name,
        startup,
        active,
        recovery,
        total,
        damage: hit.map(|own| own.damage),
        guard_damage: guarded.map(|own| own.damage),
        on_hit: hit.and_then(|own| own.advantage),
        on_guard: guarded.and_then(|own| own.advantage),
        knocks_down: hit.is_some_and(|own| own.knocks_down),
        guard,
        poses,
    }
}

#[derive(Clone, Copy)]
struct Exchange {
    /// Whether every contact was.
    is_guarded: bool,
    damage: i32,
    advantage: Option<i32>,
    knocks_down: bool,
}

/// Nothing, if the move does not touch the dummy.
fn exchange(ready: &Fight, state: i32, dummy: Dummy) -> Option<Exchange> {
    let (mut exchange, mut free) = (None::<Exchange>, [None; 2]);
    play(ready, state, Some(dummy), |tick, fight, events| {
        let (world, victim) = (&fight.world, &fight.world.actors[1]);
        for (free, actor) in free.iter_mut().zip(&world.actors) {
            *free = free.or(Some(tick)).filter(|_| actor.ctrl);
        }
        for event in events {
            if let Event::Contact { victim, kind, .. } = event
                && victim.slot == Slot::P2
            {
                let exchange = exchange.get_or_insert(Exchange {
                    is_guarded: true,
                    damage: 0,
                    advantage: None,
                    knocks_down: false,
                });
                exchange.is_guarded &= *kind == ContactKind::Guarded;
                free[1] = None;
            }
        }
        if let Some(exchange) = &mut exchange {
            exchange.damage = ready.world.actors[1].life.saturating_sub(victim.life);
            exchange.knocks_down |= victim.state_type == StateType::Lying;
            exchange.advantage = free[1].zip(free[0]).map(|(victim, attacker)| victim - attacker);
        }
        let is_threatened =
            world.each().any(|(_, actor)| actor.move_type == MoveType::Attack) || !world.projectiles.is_empty();
        let is_spent = exchange.is_some() || free[0].is_some_and(|free| tick > free + LATEST_ATTACK);
        free.iter().all(Option::is_some) && !is_threatened && is_spent
    });
    exchange
}

/// Plays a move beside a dummy, or else at an opponent that cannot be hit, until `watch` has seen enough. Its ticks
/// count from the move's first, and leave out those on which a pause stops the opponent.
fn play(ready: &Fight, state: i32, dummy: Option<Dummy>, mut watch: impl FnMut(i32, &Fight, &[Event]) -> bool) {
    let (mut fight, mut observer) = (ready.clone(), Observer::new(Detail::Reasons));
    let character = ready.setup.character(0);
    let stance = character.state_index(state).and_then(|index| character.states[index].header.state_type.0);
    let step = |fight: &mut Fight, observer: Option<&mut Observer>| {
        let mut inputs = Inputs::default();
        inputs[1].keys = dummy.unwrap_or_default().keys(&fight.world, Slot::P2);
        fight.step(&inputs, observer);
    };
    if dummy.is_some() {
        for actor in &mut fight.world.actors[..2] {
            actor.position.x = -actor.facing * actor.widths()[0];
        }
        (0..SETTLING_TICKS).for_each(|_| step(&mut fight, None));
    }
    if stance == Some(StateType::Airborne) {
        fight.world.actors[0].position.y = -AIR_HEIGHT;
    }
    fight.force_state(Slot::P1, state, None);
    let mut tick = 0;
    for _ in 0..LONGEST_MOVE {
        if dummy.is_none() {
            fight.world.actors[1].defence.unhittable_ticks = LONGEST_MOVE;
        }
        observer.events.clear();
        step(&mut fight, Some(&mut observer));
        if watch(tick, &fight, &observer.events) || fight.is_over() {
            return;
        }
        tick += i32::from(!fight.world.actors[1].paused);
    }
}
