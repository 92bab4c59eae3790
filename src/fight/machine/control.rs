//! What the engine does by itself for an actor with control: walk, crouch, jump, turn, guard and get up.

use super::common_states::*;
use crate::fight::actor::Actor;
use crate::fight::tick::Tick;
use crate::fight::world::World;
use crate::fight::world::slot::Slot;
use crate::format::cmd::Keys;
use crate::script::constants::Constant;
use crate::script::words::{Assertion, MoveType, StateType};

impl Tick<'_> {
    /// Runs before any state does, so it sees the flags that were asserted on the last tick. Not even a pause stops it.
    pub fn handle_controls(&mut self) {
        self.for_actors_that(Actor::reads_keys, |tick| {
            tick.move_by_keys();
            tick.start_guard();
        });
    }

    /// Comes before the commands are read, so that forward is the new forward at once (`order/auto-turn`).
    pub fn turn_actors(&mut self) {
        // Before anyone turns, which moves its nearer end (`triggers/p2-among-enemies-that-turn`).
        let (candidates, world) = (&mut self.scratch.opponents, &mut *self.world);
        candidates.iter_mut().for_each(Vec::clear);
        for (slot, actor) in world.each().filter(|(_, actor)| actor.may_be_opponent()) {
            candidates[actor.side.other()].push(slot);
        }
        if let [[left], [right]] = [&candidates[0][..], &candidates[1][..]] {
            let opponents = [*left, *right];
            world.each_mut(|actor| (actor.start_x, actor.opponent) = (actor.position.x, Some(opponents[actor.side])));
        } else {
            for &slot in &world.present {
                let opponent = world.choose_opponent(slot, candidates[world.actors[slot].side].iter().copied());
                let actor = &mut world.actors[slot];
                (actor.start_x, actor.opponent) = (actor.position.x, opponent);
            }
        }
        let is_decided = self.world.round.state() >= 3;
        let may_turn = |actor: &Actor| {
            // `order/auto-turn-after-landing`.
            let has_landed = || actor.state.number == LAND && actor.animation.time_past_end() >= -1;
            // `rounds/turning-without-ctrl`.
            let is_free = (actor.ctrl || is_decided) && !actor.paused;
            is_free && (matches!(actor.state.number, STAND | CROUCH | WALK) || has_landed())
        };
        self.for_actors_that(may_turn, Self::turn_to_opponent);
    }

    /// It goes by state type, not by state number (`order/ctrl-handling-needs-ctrl-not-a-state`).
    fn move_by_keys(&mut self) {
        let next = if self.actor().ctrl { self.state_for_keys() } else { None };
        let actor = self.actor_mut();
        let stops = actor.state.number == WALK && (is_jammed(actor.held) || !actor.held.intersects(Keys::DIRECTIONS));
        if next == Some(STAND_TO_CROUCH) && actor.state.number != RUN {
            actor.velocity.x = 0.0;
        }

        // `movement/air-jump-after-a-jump-cancelled-*`.
        if actor.state.number == JUMP_START {
            actor.air_jumps_left = actor.constants.whole(Constant::AirJumpCount);
        }
        actor.air_jumps_left -= i32::from(next == Some(AIR_JUMP_START));
        let is_under_way = |next| next == actor.state.number && matches!(next, STAND_TO_CROUCH | WALK);
        if let Some(next) = next.or(stops.then_some(STAND)).filter(|&next| !is_under_way(next)) {
            // `crowd-rules/ctrl-handling-stays-in-custom-states`.
            self.enter_state(next);
        }
    }

    fn state_for_keys(&self) -> Option<i32> {
        let actor @ &Actor { held, .. } = self.actor();
        let (up, down) = (held.contains(Keys::UP), held.contains(Keys::DOWN));
        let presses_up = || self.world.readers.0[self.me()].has_just_pressed(Keys::UP);
        let is_reeling = || actor.move_type == MoveType::GetHit && !GUARD_HITS.contains(&actor.state.number);
        let would_guard = actor.asks_to_guard(held) && !is_reeling() && self.world.is_in_guard_distance(self.me());
        let may_walk = !actor.this_tick.assertions.has(Assertion::NoWalk);
        match actor.state_type {
            StateType::Crouching if !down && !would_guard => Some(CROUCH_TO_STAND),
            _ if is_jammed(held) => None,
            // `rounds/controls-after-a-knock-out`.
            StateType::Standing if up => (self.world.round.state() != 3).then_some(JUMP_START),
            StateType::Airborne if presses_up() && actor.may_air_jump() => Some(AIR_JUMP_START),
            _ if would_guard => None,
            StateType::Standing if down => Some(STAND_TO_CROUCH),
            StateType::Standing if held.intersects(Keys::BACK | Keys::FORWARD) && may_walk => Some(WALK),
            _ => None,
        }
    }

    /// One that lies defeated counts if there is no other (`rounds/push-after-a-knock-out`).
    pub fn has_opponent_behind(&self) -> bool {
        let opponent = self.world.opponent(self.me()).or_else(|| self.world.enemy(self.actor(), 0, true));
        let opponent = opponent.map(|slot| &self.world.actors[slot]);
        opponent.is_some_and(|opponent| self.actor().offset_of(opponent.position).x < 0.0)
    }

    /// No helper does (`order/helpers-do-not-turn`).
    pub fn turn_to_opponent(&mut self) {
        let actor = self.actor();
        let may_turn = actor.helper.is_none()
            && self.setup.stage.settings.auto_turn
            && !actor.this_tick.assertions.has(Assertion::NoAutoTurn);
        if may_turn && self.has_opponent_behind() {
            let is_crouching = actor.state_type == StateType::Crouching;
            self.turn_around();
            // A turn that is playing goes on (`camera/edge-width`).
            let action = if is_crouching { CROUCH_TURN_ACTION } else { STAND_TURN_ACTION };
            if self.actor().animation.number != action {
                self.play_own_action(action);
            }
        }
    }

    /// Whether the keys ask for a guard on this tick is settled here too (`hit/guard-without-warning`,
    /// `hit/guard-by-state-number`).
    fn start_guard(&mut self) {
        // Even when the keys do nothing else any more (`rounds/hit-after-time-over-*`).
        let (actor, held) = (self.actor(), self.world.readers.0[self.me()].held());
        let is_ready = || actor.ctrl || actor.state.number == LAND || GUARD_SLIDES.contains(&actor.state.number);
        let may_guard = actor.asks_to_guard(held) && is_ready() && self.world.threats(self.me()).next().is_some();
        // `hit/guard-start-with-movetype-h`.
        let starts = may_guard && actor.ctrl && actor.move_type == MoveType::Idle && actor.held == held;
        if starts && !GUARDS.contains(&actor.state.number) && self.world.is_in_guard_distance(self.me()) {
            if actor.state_type != StateType::Airborne && actor.state.number != RUN {
                self.actor_mut().velocity.x = 0.0;
            }
            self.enter_state(GUARD_START);
        }
        self.actor_mut().defence.may_guard = may_guard;
    }

    /// Like getting up, it comes after the state has run (`order/get-up-and-guard-end`).
    /// It goes by `Time`, whenever the action began (`order/guard-end-by-time`).
    pub fn end_guard(&mut self) {
        let actor = self.actor();
        if actor.state.number == GUARD_END && actor.state.time >= actor.animation.length() {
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
        if actor.state.number == LYING && actor.state.time > 0 && actor.get_hit.recover_time <= 0 && actor.alive {
            // `gethit/lying-again-after-getting-up`.
            self.actor_mut().get_hit.recover_time = actor.constants.whole(Constant::LieDownTime);
            self.enter_state(GET_UP);
            self.run_current_state();
        }
    }
}

/// `commands/opposite-directions-together`.
fn is_jammed(held: Keys) -> bool {
    held.contains(Keys::BACK | Keys::FORWARD)
}

impl Actor {
    /// A guard state guards without any key, even if the engine is about to end it, but not without a turn
    /// (`hit/guard-state-in-a-pause`). Only the keys end it (`hit/guard-of-a-helper-without-keys`).
    pub fn keep_guard(&mut self) {
        let number = self.state.number;
        if (GUARD_START..=AIR_GUARD_HIT + 1).contains(&number) {
            self.defence.may_guard |= GUARDS.contains(&number) || GUARD_HITS.contains(&number);
        }
    }

    /// The height is in game units, whatever the `localcoord` (`movement/air-jump-height-in-other-units`).
    fn may_air_jump(&self) -> bool {
        self.air_jumps_left > 0 && -self.y_from_ground() >= self.constants[Constant::AirJumpHeight]
    }

    /// Up forbids it even in the air (`hit/air-guard-holding-up`), and so does forward
    /// (`crowd-rules/no-guard-with-both-directions-held`).
    fn asks_to_guard(&self, held: Keys) -> bool {
        held & (Keys::BACK | Keys::FORWARD | Keys::UP) == Keys::BACK
            && self.move_type != MoveType::Attack
            && !self.is_guard_forbidden()
    }

    fn is_guard_forbidden(&self) -> bool {
        match self.state_type {
            StateType::Standing => self.this_tick.assertions.has(Assertion::NoStandGuard),
            StateType::Crouching => self.this_tick.assertions.has(Assertion::NoCrouchGuard),
            StateType::Airborne => self.this_tick.assertions.has(Assertion::NoAirGuard),
            StateType::Lying => false,
        }
    }
}

impl World {
    /// For each enemy attack and projectile: how far ahead of it this actor is, and its guard distance.
    fn threats(&self, slot: Slot) -> impl Iterator<Item = (f64, f64)> {
        let actor = &self.actors[slot];
        let attackers =
            self.each().filter(|(_, other)| other.side != actor.side && other.move_type == MoveType::Attack);
        let attacks = attackers.map(|(_, other)| {
            let reach = other.attack.guard_distance.unwrap_or(other.length(Constant::AttackDistance));
            (other.offset_of(actor.position).x, reach)
        });
        let projectiles = self
            .projectiles
            .iter()
            .filter(|shot| shot.hit.attributes.has_attack_type() && shot.owner.side() != actor.side);
        attacks.chain(projectiles.map(|shot| {
            let reach =
                shot.hit.guard_distance.unwrap_or(self.actors[shot.owner].length(Constant::ProjectileAttackDistance));
            ((actor.position.x - shot.position.x) * shot.facing, reach)
        }))
    }

    /// `InGuardDist` (`triggers/inguarddist-at-its-ends`).
    pub fn is_in_guard_distance(&self, slot: Slot) -> bool {
        self.threats(slot).any(|(distance, reach)| distance >= 0.0 && distance < reach)
    }
}
