//! Where a hit puts its victim, and which way it turns the two.

use super::definition::Hit;
use super::{Landing, Weapon};
use crate::fight::tick::Tick;
use crate::fight::world::vector::Vector;
use crate::script::words::StateType;

/// A victim lifted from lying starts this far below the ground (`gethit/hits-on-a-lying-opponent`).
const LIFT_DEPTH: f64 = 15.0;

impl Tick<'_> {
    pub(super) fn weapon_place(&self, landing: Landing) -> (Vector, f64) {
        match landing.weapon {
            Weapon::Projectile(index) => (self.world.projectiles[index].position, self.world.projectiles[index].facing),
            _ => (self.world.actors[landing.attacker].position, self.world.actors[landing.attacker].facing),
        }
    }

    pub(super) fn turn_and_shift(&mut self, landing: Landing, hit: &Hit, position: Vector, facing: f64) {
        let victim = &mut self.world.actors[landing.victim];
        // `hit/snap-precision`.
        let offset = (victim.position - position.single()).facing(facing);
        // Both limits measure from where it was (`crowd-rules/mindist-beyond-maxdist`).
        let shift = |value: f64, [least, most]: [Option<f64>; 2]| {
            least.map_or(0.0, |least| (least - value).max(0.0)) + most.map_or(0.0, |most| (most - value).min(0.0))
        };
        victim.get_hit.shift = Vector { x: shift(offset.x, hit.distances[0]), y: shift(offset.y, hit.distances[1]) }
            .facing(facing)
            .single();
        let is_lifted =
            victim.state_type == StateType::Lying && victim.y_from_ground() == 0.0 && victim.get_hit.velocity.y != 0.0;
        let shift = victim.get_hit.shift + Vector { x: 0.0, y: if is_lifted { LIFT_DEPTH } else { 0.0 } };
        if shift != Vector::ZERO {
            // `hit/two-snaps-on-one-tick`.
            *victim.get_hit.pending_shift.get_or_insert_default() += shift;
        }
        if hit.bind_time != 0 {
            // `hit/snap-with-a-time`.
            let offset = hit.distances.map(|[least, _]| least.unwrap_or(0.0)).into();
            self.bind_target(landing.attacker, landing.victim, offset, hit.bind_time);
        }
        let turned = self.turn_attacker(landing, hit, facing);
        if hit.victim_facing != 0 {
            // By the attacker's new facing (`hit/p2facing-with-p1facing`).
            let facing = -turned.unwrap_or(facing) * hit.victim_facing.signum() as f64;
            self.world.actors[landing.victim].turn_later(facing);
        }
        if let Some(turned) = turned {
            self.world.actors[landing.attacker].turn_later(turned);
        }
    }

    /// The facing that `p1facing` or `p1getp2facing` gives the attacker.
    pub(super) fn turn_attacker(&self, landing: Landing, hit: &Hit, facing: f64) -> Option<f64> {
        match hit.attacker_takes_facing {
            _ if matches!(landing.weapon, Weapon::Projectile(_)) => None,
            0 => (hit.attacker_facing < 0).then_some(-facing),
            direction => Some(self.world.actors[landing.victim].facing * direction.signum() as f64),
        }
    }
}
