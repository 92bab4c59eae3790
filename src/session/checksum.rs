//! The checksum of a match's state.
//!
//! Replays store it, so what goes in and in which order is a format. That is why it is a list, and no derived hash of
//! `World`: the engine may change how it keeps things, and the checksum must stay.

use crate::fight::actor::Actor;
use crate::fight::hit::Contact;
use crate::fight::world::World;
use crate::fight::world::vector::Vector;
use crate::script::names::Named;

/// A CRC-32 that runs on from tick to tick.
#[derive(Clone, Debug, Default)]
pub struct Checksum {
    /// Kept so that a tick need not allocate.
    bytes: Vec<u8>,
}

impl Checksum {
    /// The checksum that follows `so_far` in this state.
    pub fn after(&mut self, so_far: u32, world: &World) -> u32 {
        self.bytes.clear();
        self.world(world);
        let mut hasher = crc32fast::Hasher::new_with_initial(so_far);
        hasher.update(&self.bytes);
        hasher.finalize()
    }

    fn world(&mut self, world: &World) {
        let (round, pause) = (&world.round, world.pauses.active().map_or(0, |pause| pause.ticks_left));
        self.whole(&[world.time, world.random.state() as i32, pause]);
        self.whole(&[round.number, round.state(), round.clock.unwrap_or(-1)]);
        self.whole(&world.power);
        self.vector(world.camera.position);
        self.real(world.camera.zoom);
        world.each().for_each(|(_, actor)| self.actor(actor));
        for projectile in &world.projectiles {
            self.whole(&[projectile.id, projectile.hits_left, projectile.animation.number, projectile.animation.time]);
            self.vector(projectile.position);
        }
        for explod in &world.explods {
            self.whole(&[explod.id, explod.animation.number]);
        }
    }

    fn actor(&mut self, actor: &Actor) {
        let Actor { state, animation, attack, get_hit, variables, .. } = actor;
        self.whole(&[actor.id, actor.life, state.number, state.previous, state.time, animation.number, animation.time]);
        let letters = [actor.state_type.name(), actor.move_type.name(), actor.physics.name()];
        self.bytes.extend(letters.map(|letter| letter.as_bytes()[0]));
        self.bytes.extend([actor.alive, actor.ctrl, actor.facing > 0.0].map(u8::from));
        self.vector(actor.position);
        self.vector(actor.velocity);
        self.whole(&[attack.pause, attack.hit_count, attack.targets.iter().count() as i32]);
        self.whole(&[Contact::Hit, Contact::Guarded].map(|contact| attack.time_since(&[contact])));
        self.whole(&[get_hit.damage, get_hit.shake_time, get_hit.hit_time]);
        self.whole(&variables.ints);
        self.whole(&variables.floats.map(|real| if real.is_nan() { -1 } else { (real + 0.0).to_bits() as i32 }));
    }

    fn whole(&mut self, numbers: &[i32]) {
        self.bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    }

    /// Processors differ in the bits of a NaN, and adding 0 drops the sign of a zero.
    fn real(&mut self, real: f64) {
        self.bytes.extend(if real.is_nan() { u64::MAX } else { (real + 0.0).to_bits() }.to_le_bytes());
    }

    fn vector(&mut self, vector: Vector) {
        self.real(vector.x);
        self.real(vector.y);
    }
}
