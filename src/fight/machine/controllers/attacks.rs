//! Controllers that arm attacks, ward them off, and act on the last hit taken.

use crate::fight::hit::{Admission, Override, Protector};
use crate::fight::tick::Tick;
use crate::script::controllers::*;

impl Tick<'_> {
    pub(super) fn hit_def(&mut self, parameters: &HitDef) {
        let hit = self.define_hit(parameters);
        self.arm(hit, None);
    }

    pub(super) fn reversal_def(&mut self, parameters: &ReversalDef) {
        let mut hit = self.define_hit(&parameters.hit);
        // Unlike a HitDef's, its pause is whole in old characters too.
        hit.on_hit.attacker_pause += self.state_owner().info.version.ticks_off_hit_pause();
        self.arm(hit, Some(parameters.reversal_attr));
    }

    pub(super) fn hit_by(&mut self, parameters: &HitBy, is_refusal: bool) {
        let Some((slot, listed)) =
            parameters.value.map(|listed| (0, listed)).or(parameters.value2.map(|listed| (1, listed)))
        else {
            return;
        };
        let admitted = if is_refusal { listed.complement() } else { listed };
        let admission =
            Admission { admitted, ticks: self.get(&parameters.time), source: Protector::Controller(self.source) };
        self.actor_mut().defence.admissions[slot] = admission;
    }

    pub(super) fn hit_override(&mut self, parameters: &HitOverride) {
        let slot = self.get(&parameters.slot);
        let (state, ticks) = (self.get(&parameters.stateno), self.get(&parameters.time));
        // `hit/hitoverride-of-time-0`.
        let ticks = if ticks == 0 { 1 } else { ticks };
        let force_air = self.get(&parameters.forceair);
        let hit_override = Override { attributes: parameters.attr, state, force_air, source: self.source };
        self.actor_mut().defence.set_override(slot, hit_override, ticks);
    }

    pub(super) fn hit_vel_set(&mut self, axes: &HitVelSet) {
        if self.get(&axes.x) {
            self.actor_mut().velocity.x = self.actor().get_hit.velocity.x;
        }
        if self.get(&axes.y) {
            self.actor_mut().velocity.y = self.actor().get_hit.velocity.y;
        }
    }

    pub(super) fn hit_fall_vel(&mut self) {
        let fall = self.actor().get_hit.fall;
        self.set_velocity(self.me(), [fall.x_velocity, Some(fall.y_velocity)]);
    }

    pub(super) fn hit_fall_set(&mut self, fall: &HitFallSet) {
        let value = self.get(&fall.value);
        if value >= 0 {
            self.actor_mut().get_hit.fall.falling = value != 0;
        }
    }

    /// `fall.kill = 0` does not save the victim (`gethit/kill-flags`).
    pub(super) fn hit_fall_damage(&mut self) {
        let damage = std::mem::take(&mut self.actor_mut().get_hit.fall.damage);
        self.add_life(self.me(), damage.saturating_neg(), true);
    }
}
