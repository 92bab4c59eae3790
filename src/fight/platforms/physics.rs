//! `physics = P`, our own extension: the actor's keys move it by the platformer's rules, on any stage.

use crate::fight::actor::Actor;
use crate::fight::tick::Tick;
use crate::fight::world::vector::Vector;
use crate::format::cmd::Keys;
use crate::platformer::{self, Buttons, Contacts, Medium, PIXEL, Player, Tuning};
use crate::script::constants::Constant;
use crate::script::words::Physics;

impl Tick<'_> {
    /// Updates the velocity, and returns the move that it makes.
    pub fn steer_as_platformer(&mut self) -> Vector {
        let presses_up = self.world.readers.0[self.me()].has_just_pressed(Keys::UP);
        let actor = self.actor_mut();
        let (held, tuning) = (actor.buttons(), actor.tuning());
        let mut player = Player::new(platformer::Vector::default());
        player.velocity = platformer::Vector::new(in_units(actor.velocity.x), in_units(actor.velocity.y));
        player.contacts.set(Contacts::FLOOR, actor.y_from_ground() >= 0.0 && actor.velocity.y >= 0.0);
        // The frame before tells a press from a hold.
        player.begin_frame(if presses_up { held - Buttons::JUMP } else { held });
        player.begin_frame(held);
        let mut sounds = std::mem::take(&mut self.scratch.platformer_sounds);
        player.accelerate(&tuning, &mut sounds);
        player.advance(&tuning);
        sounds.clear();
        self.scratch.platformer_sounds = sounds;
        self.actor_mut().velocity = in_game_units(player.velocity);
        in_game_units(player.position)
    }
}

impl Actor {
    /// With `physics = P` the floor stops a fall, and the state goes on.
    pub fn stand_on_ground(&mut self) {
        if self.physics == Physics::Platformer && self.y_from_ground() >= 0.0 {
            (self.position.y, self.velocity.y) = (self.footing.ground, self.velocity.y.min(0.0));
        }
    }

    fn buttons(&self) -> Buttons {
        let [left, right] = if self.facing > 0.0 { [Keys::BACK, Keys::FORWARD] } else { [Keys::FORWARD, Keys::BACK] };
        let pairs = [(left, Buttons::LEFT), (right, Buttons::RIGHT), (Keys::UP, Buttons::JUMP)];
        pairs.into_iter().filter(|&(key, _)| self.reads_keys() && self.held.contains(key)).map(|pair| pair.1).collect()
    }

    /// It walks as fast as the character, and a held jump is the character's. The rest keeps the default's proportions.
    fn tuning(&self) -> Tuning {
        let [walk, jump, gravity] = [Constant::WalkForwardX, Constant::JumpY, Constant::YAcceleration]
            .map(|constant| in_units(self.length(constant).abs()));
        let usual = Tuning::default().dry;
        let by_walk = |number: i32| number * walk / usual.steering_limit;
        let dry = Medium {
            speed_cap: by_walk(usual.speed_cap).max(usual.speed_cap * jump / usual.jump_speed),
            steering_limit: walk,
            ground_acceleration: by_walk(usual.ground_acceleration),
            air_acceleration: by_walk(usual.air_acceleration),
            friction: by_walk(usual.friction),
            jump_speed: jump,
            gravity: usual.gravity * gravity / usual.held_jump_gravity,
            held_jump_gravity: gravity,
        };
        Tuning { dry, ..Tuning::default() }
    }
}

fn in_units(speed: f64) -> i32 {
    ((speed * f64::from(PIXEL)).round() as i32).clamp(-Tuning::LARGEST, Tuning::LARGEST)
}

fn in_game_units(vector: platformer::Vector) -> Vector {
    Vector { x: vector.x.into(), y: vector.y.into() } * (1.0 / f64::from(PIXEL))
}
