//! What the engine does by itself for an actor with control: walk, crouch, jump, turn, guard and get up.

use super::actor::{Actor, Slot};
use super::common_states::*;
use super::tick::Tick;
use super::world::World;
use crate::format::cmd::Keys;
use crate::script::constants::Constant;
use crate::script::words::{Assertion, MoveType, StateType};

impl Tick<'_> {
    /// Runs before any state does, so it sees the flags that were asserted on the last tick.
    pub fn handle_controls(&mut self) {
        self.for_each_actor(|tick| {
            let actor = tick.actor();
            if actor.paused || actor.attack.pause_ticks() > 0 {
                return;
            }
            if actor.reads_keys() {
                tick.move_by_keys();
            }
            if matches!(tick.actor().state.number, STAND | CROUCH | WALK) {
                tick.turn_to_opponent();
            }
            tick.start_guard();
        });
    }

    fn held(&self) -> Keys {
        self.world.readers[self.me].held()
    }

    /// It goes by state type, not by state number (`order/ctrl-handling-needs-ctrl-not-a-state`).
    fn move_by_keys(&mut self) {
        let held = self.held();
        let (up, down) = (held.contains(Keys::UP), held.contains(Keys::DOWN));
        let sideways = held.intersects(Keys::BACK | Keys::FORWARD);
        let actor = self.actor_mut();
        let may_walk = !actor.this_tick.assertions.has(Assertion::NoWalk);
        let next = match actor.state_type {
            _ if !actor.ctrl => None,
            StateType::Standing | StateType::Crouching if up => Some(JUMP_START),
            StateType::Airborne if up && actor.may_air_jump() => Some(AIR_JUMP_START),
            StateType::Standing if down => Some(STAND_TO_CROUCH),
            StateType::Crouching if !down => Some(CROUCH_TO_STAND),
            StateType::Standing if sideways && may_walk => Some(WALK),
            _ => None,
        };
        let stops = actor.state.number == WALK && !sideways;
        let is_guarding = GUARDING.contains(&actor.state.number) && actor.state.number != GUARD_END;
        let next = next.filter(|&next| !is_guarding || matches!(next, JUMP_START | AIR_JUMP_START));
        actor.air_jumps.released = !up;
        if actor.state_type != StateType::Airborne {
            actor.air_jumps.made = 0;
        }
        actor.air_jumps.made += i32::from(next == Some(AIR_JUMP_START));
        if let Some(next) = next.or(stops.then_some(STAND)).filter(|&next| next != actor.state.number) {
            self.enter_own_state(self.me, next);
        }
    }

    pub fn has_opponent_behind(&self) -> bool {
        let opponent = self.world.opponent(self.me).map(|slot| &self.world.actors[slot]);
        opponent.is_some_and(|opponent| self.actor().offset_of(opponent.position).x < 0.0)
    }

    pub fn turn_to_opponent(&mut self) {
        let actor = self.actor();
        let may_turn = self.setup.stage.settings.auto_turn && !actor.this_tick.assertions.has(Assertion::NoAutoTurn);
        if may_turn && self.has_opponent_behind() {
            let is_crouching = actor.state_type == StateType::Crouching;
            self.actor_mut().facing *= -1.0;
            self.play_own_action(if is_crouching { CROUCH_TURN_ACTION } else { STAND_TURN_ACTION });
        }
    }

    /// Whether a guard is possible on this tick is settled here too (`hit/guard-without-warning`).
    fn start_guard(&mut self) {
        let actor = self.actor();
        let is_guarding = GUARDING.contains(&actor.state.number);
        let may_guard = actor.reads_keys()
            && self.held().contains(Keys::BACK)
            && (actor.ctrl || is_guarding)
            && actor.move_type != MoveType::Attack
            && !actor.is_guard_forbidden()
            && self.world.threats(self.me).next().is_some();
        let starts = may_guard && actor.ctrl && (!is_guarding || actor.state.number == GUARD_END);
        if starts && self.world.is_in_guard_distance(self.me) {
            self.enter_own_state(self.me, GUARD_START);
        }
        self.actor_mut().defence.may_guard = may_guard;
    }

    pub fn end_guard(&mut self) {
        let actor = self.actor();
        if actor.state.number == GUARD_END && actor.animation.time_past_end() >= 0 {
            self.enter_state(match actor.state_type {
                StateType::Crouching => CROUCH,
                StateType::Airborne => JUMP_DOWN,
                _ => STAND,
            });
            self.run_current_state();
        }
    }

    pub fn get_up(&mut self) {
        let actor = self.actor();
        if actor.state.number == LYING && actor.get_hit.recover_time <= 0 && actor.alive {
            self.enter_state(GET_UP);
            let actor = self.actor_mut();
            actor.get_hit.get_up(&actor.constants);
        }
    }
}

impl Actor {
    fn may_air_jump(&self) -> bool {
        self.air_jumps.released
            && self.air_jumps.made < self.constants.whole(Constant::AirJumpCount)
            && -self.position.y >= self.length(Constant::AirJumpHeight)
    }

    fn is_guard_forbidden(&self) -> bool {
        match self.state_type {
            StateType::Standing => self.this_tick.assertions.has(Assertion::NoStandGuard),
            StateType::Crouching => self.this_tick.assertions.has(Assertion::NoCrouchGuard),
            StateType::Airborne => self.this_tick.assertions.has(Assertion::NoAirGuard),
            StateType::Lying => true,
        }
    }
}

impl World {
    /// For each enemy attack and projectile: how far ahead of it this actor is, and its guard distance.
    fn threats(&self, slot: Slot) -> impl Iterator<Item = (f32, f32)> {
        let actor = &self.actors[slot];
        let attackers =
            self.each().filter(|(_, other)| other.side != actor.side && other.move_type == MoveType::Attack);
        let attacks = attackers.map(|(_, other)| {
            let reach = other.attack.guard_distance.unwrap_or(other.length(Constant::AttackDistance));
            (other.offset_of(actor.position).x, reach)
        });
        let projectiles = self.projectiles.iter().filter(|shot| shot.is_live() && shot.owner % 2 != actor.side);
        attacks.chain(projectiles.map(|shot| {
            let reach = self.actors[shot.owner].length(Constant::ProjectileAttackDistance);
            ((actor.position.x - shot.position.x) * shot.facing, reach)
        }))
    }

    /// `InGuardDist`.
    pub fn is_in_guard_distance(&self, slot: Slot) -> bool {
        self.threats(slot).any(|(distance, reach)| distance > 0.0 && distance < reach)
    }
}
