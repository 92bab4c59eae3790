//! `GetHitVar`.

use crate::fight::tick::Tick;
use crate::fight::world::slot::Slot;
use crate::script::trigger::HitVar;
use crate::script::value::Value;

impl Tick<'_> {
    #[inline(never)]
    pub(super) fn hit_variable(&self, subject: Slot, variable: HitVar) -> Value {
        let actor = &self.world.actors[subject];
        let (hit, fall) = (&actor.get_hit, &actor.get_hit.fall);
        let length = |length: f64| Value::from(length / self.unit());
        match variable {
            HitVar::AirType => (hit.air_type as i32).into(),
            HitVar::AnimType => (hit.anim_type as i32).into(),
            HitVar::ChainId | HitVar::HitId => hit.id.into(),
            HitVar::CtrlTime => hit.ctrl_time.into(),
            HitVar::Damage => hit.damage.into(),
            HitVar::Fall => fall.falling.into(),
            HitVar::FallCount => hit.fall_count.into(),
            HitVar::FallDamage => fall.damage.into(),
            HitVar::FallEnvShakeAmplitude => ((f64::from(fall.shake.amplitude) / self.unit()).round() as i32).into(),
            HitVar::FallEnvShakeFrequency => fall.shake.frequency.into(),
            HitVar::FallEnvShakePhase => fall.shake.phase.into(),
            HitVar::FallEnvShakeTime => fall.shake.timer.duration.into(),
            HitVar::FallKill => fall.kills.into(),
            HitVar::FallRecover => fall.may_recover.into(),
            HitVar::FallRecoverTime => fall.recover_time.into(),
            HitVar::FallTime => hit.fall_time.into(),
            HitVar::FallXVelocity => fall.x_velocity.map_or(f32::MIN.into(), length),
            HitVar::FallYVelocity => length(fall.y_velocity),
            HitVar::GroundType => (hit.ground_type as i32).into(),
            HitVar::Guarded => hit.guarded.into(),
            HitVar::HitCount => hit.count.into(),
            HitVar::HitShakeTime => hit.shake_time.into(),
            HitVar::HitTime => hit.hit_time.into(),
            HitVar::IsBound => hit.bound_on.is_some().into(),
            HitVar::RecoverTime => hit.recover_time.into(),
            HitVar::SlideTime => hit.slide_time.into(),
            // M.U.G.E.N never sets these (`triggers/gethitvar`).
            HitVar::FallEnvShakeDirection
            | HitVar::Type
            | HitVar::XVelocityAdd
            | HitVar::YVelocityAdd
            | HitVar::ZOffset => 0.into(),
            HitVar::XOffset => length(hit.shift.x),
            HitVar::YOffset => length(hit.shift.y),
            HitVar::XVelocity => length(hit.velocity.x),
            HitVar::YVelocity => length(hit.velocity.y),
            HitVar::YAcceleration => length(hit.y_acceleration),
        }
    }
}
