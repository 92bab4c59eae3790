//! Fighters on platforms: walls, ceilings, and the ground from which an actor's own states measure `Pos Y`.
//!
//! States, binds and pushes move an actor freely. `meet_terrain` then retraces the move from where it last left the
//! actor, so that no way of moving needs to know of tiles.

use super::terrain::Terrain;
use crate::fight::actor::Actor;
use crate::fight::machine::common_states::{FALLING, GUARD_HITS, JUMP};
use crate::fight::tick::Tick;
use crate::fight::world::vector::Vector;
use crate::script::constants::Constant;
use crate::script::words::{MoveType, Physics, StateType};

/// A move is retraced in strides of this share of a tile, so that it follows slopes, but in no more than so many.
const STRIDE: f64 = 0.25;
const MOST_STRIDES: f64 = 64.0;
/// How far a body that overlaps a wall, as after leaving a ledge, is eased out of it at a time.
const EASING: f64 = 1.0;
/// A state that flies by its own rules may be waiting for a height, so a ceiling holds it only this many times running.
const CEILING_PATIENCE: u8 = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Footing {
    /// The y that the actor's states take for 0. It is always 0 on a stage without tiles.
    pub ground: f64,
    /// Where `meet_terrain` last left the actor.
    last: Vector,
    bumps: u8,
}

impl Footing {
    /// A helper starts on its parent's ground.
    pub fn for_helper(self, position: Vector) -> Self {
        Self { last: position, bumps: 0, ..self }
    }
}

/// What of an actor meets the tiles. Floors and ceilings meet its axis alone.
struct Body {
    half_width: f64,
    height: f64,
    /// The highest rise or drop that it walks over. It is enough for its side to clear the top of a slope.
    step: f64,
}

impl Body {
    fn of(actor: &Actor, terrain: &Terrain) -> Self {
        let half_width = actor.length(Constant::GroundBack).min(actor.length(Constant::GroundFront));
        let half_width = half_width.min(terrain.tile_size).max(terrain.tile_size * STRIDE);
        let step = half_width / 2.0 + terrain.tile_size * STRIDE;
        Self { half_width, height: actor.length(Constant::Height).max(2.0 * step), step }
    }

    /// The furthest x that its axis can have, going `reach` from `feet`, if a wall is in the way.
    fn limit(&self, terrain: &Terrain, feet: Vector, reach: f64) -> Option<f64> {
        let side = self.half_width.copysign(reach);
        terrain.wall(feet.x, reach + side, [feet.y - self.height, feet.y - self.step]).map(|wall| wall - side)
    }

    fn stride(&self, terrain: &Terrain, feet: Vector, length: f64) -> f64 {
        let least = self.limit(terrain, feet, -length.abs()).map_or(f64::MIN, |x| x.min(feet.x + EASING));
        let most = self.limit(terrain, feet, length.abs()).map_or(f64::MAX, |x| x.max(feet.x - EASING));
        (feet.x + length).max(least).min(most)
    }

    fn floor(&self, terrain: &Terrain, feet: Vector) -> f64 {
        terrain.floor_below(Vector { y: feet.y - self.step, ..feet })
    }
}

impl Actor {
    /// `Pos Y`: negative above the ground.
    pub fn y_from_ground(&self) -> f64 {
        self.position.y - self.footing.ground
    }

    /// Its last place, or the ground there if it had sunk in.
    fn last_feet(&self) -> Vector {
        Vector { y: self.footing.last.y.min(self.footing.ground), ..self.footing.last }
    }

    /// The state in which an actor on its feet falls off a ledge. Attacks and throws end first, at the ledge's height.
    fn falling_state(&self) -> Option<i32> {
        let is_moving_about = (0..=*GUARD_HITS.end()).contains(&self.state.number);
        if self.is_in_custom_state() || self.bind.is_some() {
            None
        } else if self.move_type == MoveType::GetHit {
            (self.get_hit.shake_time <= 0).then_some(if is_moving_about { JUMP } else { FALLING })
        } else {
            (self.ctrl || is_moving_about).then_some(JUMP)
        }
    }

    /// Retraces the move sideways. Says whether the ground has dropped away under an actor that stood on it.
    fn cross(&mut self, terrain: &Terrain, body: &Body) -> bool {
        let (mut feet, depth) = (self.last_feet(), self.footing.last.y - self.footing.ground);
        let is_standing = self.state_type != StateType::Airborne && self.physics != Physics::Platformer;
        // Get-hit states land below the floor, so feet that have crossed it keep it until their state lands them.
        let keeps_level = if is_standing { self.falling_state().is_none() } else { depth > 0.0 };
        let (way, mut is_down) = (self.position.x - feet.x, depth >= 0.0);
        let strides = (way.abs() / (terrain.tile_size * STRIDE)).ceil().clamp(1.0, MOST_STRIDES);
        for _ in 0..strides as u32 {
            feet.x = body.stride(terrain, feet, way / strides);
            let floor = body.floor(terrain, feet);
            if is_down && floor - self.footing.ground <= body.step {
                (self.position.y, self.footing.ground, feet.y) = (floor + self.y_from_ground(), floor, floor);
            } else if !(is_down && keeps_level) {
                (self.footing.ground, is_down) = (floor, false);
            }
        }
        if (feet.x - self.position.x) * way < -1e-6 && self.physics == Physics::Platformer {
            self.velocity.x = 0.0;
        }
        self.position.x = feet.x;
        is_standing && depth >= 0.0 && !is_down
    }

    fn bump_ceiling(&mut self, terrain: &Terrain, body: &Body) {
        let from = self.last_feet().y;
        let rise = from - self.position.y;
        // To rise by more than its own height at once is to teleport.
        if rise <= 0.0 || rise > body.height {
            return;
        }
        let ceiling = terrain.ceiling_above(Vector { y: from - body.height / 2.0, ..self.position });
        let Some(highest) = ceiling.map(|y| y + body.height).filter(|&y| self.position.y < y) else {
            self.footing.bumps = 0;
            return;
        };
        if self.physics != Physics::None || self.move_type == MoveType::GetHit && !self.is_in_custom_state() {
            (self.position.y, self.velocity.y) = (highest.min(from), self.velocity.y.max(0.0));
        } else if self.footing.bumps < CEILING_PATIENCE {
            (self.position.y, self.footing.bumps) = (highest.min(from), self.footing.bumps + 1);
        }
    }
}

impl Tick<'_> {
    #[inline]
    pub fn meet_terrain(&mut self) {
        if let Some(terrain) = Terrain::of(&self.setup.stage) {
            self.retrace(&terrain);
        }
    }

    /// For what binds, pushes and the screen's edges did.
    pub fn meet_terrain_again(&mut self) {
        if let Some(terrain) = Terrain::of(&self.setup.stage) {
            self.for_each_actor(|tick| tick.retrace(&terrain));
        }
    }

    fn retrace(&mut self, terrain: &Terrain) {
        if !self.actor().acts_as_player() {
            // Most helpers are shots and effects, which pass through tiles.
            if let Some(binder) = self.actor().bind.and_then(|bind| self.world.find(bind.to)) {
                self.actor_mut().footing.ground = self.world.actors[binder].footing.ground;
            }
            return;
        }
        let actor = self.actor_mut();
        let body = Body::of(actor, terrain);
        let has_left_ledge = actor.cross(terrain, &body);
        actor.bump_ceiling(terrain, &body);
        actor.stand_on_ground();
        actor.footing.last = actor.position;
        if let Some(state) = actor.falling_state().filter(|_| has_left_ledge) {
            (actor.state_type, actor.velocity.y) = (StateType::Airborne, 0.0);
            self.enter_own_state(self.me(), state);
        }
    }

    /// Stands a player on the floor at its start position, or on top of the tiles that it would be inside.
    pub fn find_footing(&mut self) {
        let Some(terrain) = Terrain::of(&self.setup.stage) else { return };
        let actor = self.actor_mut();
        let body = Body::of(actor, &terrain);
        let mut ground = body.floor(&terrain, actor.position);
        while ground < actor.position.y {
            actor.position.y = ground;
            ground = body.floor(&terrain, actor.position);
        }
        actor.position.y = ground;
        actor.footing = Footing { ground, last: actor.position, bumps: 0 };
    }

    /// How far left and right an actor may go. Walls count as edges, as states that wait for an edge must end.
    pub fn limits_for(&self, actor: &Actor) -> [f64; 2] {
        let [left, right] = self.screen_limits();
        let Some(terrain) = Terrain::of(&self.setup.stage).filter(|_| actor.acts_as_player()) else {
            return [left, right];
        };
        let (body, width) = (Body::of(actor, &terrain), right - left);
        let limit = |reach| body.limit(&terrain, actor.last_feet(), reach);
        [limit(-width).map_or(left, |x| x.max(left)), limit(width).map_or(right, |x| x.min(right))]
    }
}
