//! What a move does to a dummy, and what it can then be cancelled into.

use std::collections::BTreeMap;

use super::Cancel;
use super::trial::{LATEST_ATTACK, Moment, Staging, Trial};
use crate::authoring::lab::moves::{Move, started};
use crate::fight::event::{ContactKind, Detail, Event, Observer};
use crate::fight::world::slot::Slot;
use crate::fight::{Fight, Inputs};
use crate::script::commands::CommandSet;
use crate::script::words::{MoveType, StateType};

/// How many ticks from its first contact a move is tried for cancels.
const LONGEST_WINDOW: i32 = 60;

#[derive(Default)]
pub struct Exchange {
    pub first_contact: i32,
    pub hits: i32,
    /// Whether every contact was.
    pub is_guarded: bool,
    pub damage: i32,
    pub advantage: Option<i32>,
    pub knocks_down: bool,
    pub gaps: Vec<i32>,
}

impl Trial<'_> {
    /// Nothing, if the move does not touch the dummy.
    pub fn exchange(&self, staging: &Staging) -> Option<Exchange> {
        let (mut exchange, mut free) = (None::<Exchange>, [None; 2]);
        self.play(staging, false, |Moment { tick, fight, events, life, .. }| {
            let (world, dummy) = (&fight.world, &fight.world.actors[1]);
            for event in events {
                if let Event::Contact { victim, kind, .. } = event
                    && victim.slot == Slot::P2
                {
                    exchange.iter_mut().for_each(|known| known.gaps.extend(free[1].map(|free| tick - free)));
                    let exchange = exchange.get_or_insert(Exchange {
                        first_contact: tick,
                        is_guarded: true,
                        ..Exchange::default()
                    });
                    exchange.is_guarded &= *kind == ContactKind::Guarded;
                    exchange.hits += 1;
                    free[1] = None;
                }
            }
            for (free, actor) in free.iter_mut().zip(&world.actors) {
                *free = free.or(Some(tick)).filter(|_| actor.ctrl);
            }
            if let Some(exchange) = &mut exchange {
                exchange.damage = exchange.damage.max(life.saturating_sub(dummy.life));
                exchange.knocks_down |= dummy.state_type == StateType::Lying;
                exchange.advantage = free[1].zip(free[0]).map(|(dummy, attacker)| dummy - attacker);
            }
            let is_threatened =
                world.each().any(|(_, actor)| actor.move_type == MoveType::Attack) || !world.projectiles.is_empty();
            let is_spent = exchange.is_some() || free[0].is_some_and(|free| tick > free + LATEST_ATTACK);
            free[0].is_some() && (free[1].is_some() || exchange.is_none()) && !is_threatened && is_spent
        });
        exchange
    }

    /// Once it has hit, each other move's commands are made true on each tick, in a copy of the match.
    pub fn cancels(&self, staging: &Staging, others: &[Move]) -> Vec<Cancel> {
        let (mut windows, mut pauses, mut contact) = (BTreeMap::<i32, [i32; 2]>::new(), 0, None);
        let (mut copy, mut observer) = (None::<Fight>, Observer::new(Detail::Controllers));
        self.play(staging, false, |Moment { tick, fight, .. }| {
            let player = &fight.world.actors[0];
            pauses += i32::from(player.in_hit_pause && !fight.world.actors[1].paused);
            let next = tick - pauses + 2;
            contact = contact.or(player.attack.contact.map(|_| next));
            let mut answer_to = |commands: CommandSet| {
                let (copy, mut inputs) = (copy.get_or_insert_with(|| fight.clone()), Inputs::default());
                copy.world.clone_from(&fight.world);
                inputs[0].commands = commands;
                observer.events.clear();
                copy.step(&inputs, Some(&mut observer));
                started(copy, &observer.events).map(|(state, _)| state)
            };
            if contact.is_some()
                && !player.ctrl
                && player.attack.pause_ticks() == 0
                && answer_to(CommandSet::default()).is_none()
            {
                for state in others.iter().filter_map(|other| answer_to(other.commands)) {
                    windows.entry(state).or_insert([next; 2])[1] = next;
                }
            }
            player.ctrl || contact.is_some_and(|contact| next > contact + LONGEST_WINDOW)
        });
        let mut by_window = BTreeMap::<_, Vec<_>>::new();
        windows.into_iter().for_each(|(state, window)| by_window.entry(window).or_default().push(state));
        by_window.into_iter().map(|([from, to], into)| Cancel { from, to, into }).collect()
    }
}
