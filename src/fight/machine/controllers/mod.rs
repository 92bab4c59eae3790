//! Carries out the controllers that `script::controllers` declares.

mod attacks;
mod looks;
mod motion;
mod pauses;
mod sounds;
mod states;
mod targets;
mod variables;

use super::parameters::Evaluate;
use super::states::Flow;
use crate::fight::actor::variables::Variables;
use crate::fight::show::look::blend;
use crate::fight::tick::Tick;
use crate::fight::world::pause::PauseKind;
use crate::script::constants::Constant;
use crate::script::controllers::Operation;

impl Tick<'_> {
    pub fn execute(&mut self, operation: &Operation) -> Flow {
        use Operation::*;
        let me = self.me();
        match operation {
            ChangeState(change) => return self.change_state(self.actor().state.owner, change),
            SelfState(state) => return self.change_state(self.actor().entrant, &state.change),
            DestroySelf(destroy) => return self.destroy_self(destroy),
            Null(_) => {}
            StateTypeSet(types) => self.state_type_set(types),
            CtrlSet(ctrl) => self.actor_mut().ctrl = self.get(&ctrl.value),
            ChangeAnim(change) => self.change_anim(self.actor().entrant, change),
            ChangeAnim2(anim) => self.change_anim(self.actor().state.owner, &anim.change),
            AssertSpecial(flags) => self.assert_special(flags),
            LifeAdd(life) => self.life_add(me, life),
            LifeSet(life) => self.life_set(life),
            PowerAdd(power) => self.with(&power.value, |tick, power| tick.world.add_power(me, power)),
            PowerSet(power) => self.with(&power.value, |tick, power| tick.world.set_power(me, power)),
            AttackMulSet(factor) => self.with(&factor.value, |tick, factor| tick.actor_mut().set_attack(factor)),
            DefenceMulSet(factor) => self.with(&factor.value, |tick, factor| tick.actor_mut().set_defence(factor)),
            Pause(pause) => {
                self.with(&pause.time, |tick, time| tick.pause(PauseKind::Pause, time, &pause.timing, None))
            }
            SuperPause(pause) => self.super_pause(pause),

            VarSet(variable) => self.store(Some(me), &variable.assignment, Variables::set),
            VarAdd(variable) => self.store(Some(me), &variable.assignment, Variables::add),
            ParentVarSet(variable) => self.store(self.parent(), &variable.assignment, Variables::set),
            ParentVarAdd(variable) => self.store(self.parent(), &variable.assignment, Variables::add),
            VarRandom(random) => self.var_random(random),
            VarRangeSet(range) => self.var_range_set(range),

            PosSet(position) => self.each_axis(&position.to, Self::set_position),
            PosAdd(position) => self.each_axis(&position.by, Self::add_position),
            VelSet(velocity) => self.each_axis(&velocity.to, |tick, velocity| tick.set_velocity(me, velocity)),
            VelAdd(velocity) => self.each_axis(&velocity.by, |tick, change| tick.add_velocity(me, change)),
            VelMul(factors) => self.vel_mul(factors),
            Gravity(_) => self.actor_mut().velocity.y += self.actor().length(Constant::YAcceleration),
            PosFreeze(freeze) => self.actor_mut().this_tick.position_frozen = self.get(&freeze.value),
            Turn(_) => self.turn_around(),
            PlayerPush(push) => self.actor_mut().this_tick.pushes = self.get(&push.value),
            ScreenBound(bound) => self.screen_bound(bound),
            Width(width) => self.width(width),
            BindToParent(bind) => self.bind_to(self.parent(), bind),
            BindToRoot(root) => self.bind_to(self.actor().helper.map(|_| self.actor().root), &root.bind),
            BindToTarget(bind) => self.bind_to_target(bind),

            HitDef(hit) => self.hit_def(hit),
            ReversalDef(reversal) => self.reversal_def(reversal),
            Projectile(projectile) => self.fire_projectile(projectile),
            AttackDist(distance) => self.with(&distance.value, |tick, distance| {
                tick.actor_mut().attack.guard_distance = Some(tick.in_own_units(distance));
            }),
            HitAdd(hits) => self.with(&hits.value, |tick, hits| {
                tick.actor_mut().attack.count_hits(hits, true);
                tick.count_towards_combo(tick.me(), hits);
            }),
            MoveHitReset(_) => self.actor_mut().attack.contact = None,
            HitBy(slots) => self.hit_by(slots, false),
            NotHitBy(not) => self.hit_by(&not.slots, true),
            HitOverride(hit_override) => self.hit_override(hit_override),
            HitVelSet(axes) => self.hit_vel_set(axes),
            HitFallVel(_) => self.hit_fall_vel(),
            HitFallSet(fall) => self.hit_fall_set(fall),
            HitFallDamage(_) => self.hit_fall_damage(),

            TargetBind(bind) => self.target_bind(bind),
            TargetDrop(drop) => self.target_drop(drop),
            TargetFacing(facing) => self.target_facing(facing),
            TargetLifeAdd(life) => self.target_life_add(life),
            TargetPowerAdd(power) => self.target_power_add(power),
            TargetState(state) => self.target_state(state),
            TargetVelAdd(velocity) => self.target_velocity(&velocity.id, &velocity.by, Self::add_velocity),
            TargetVelSet(velocity) => self.target_velocity(&velocity.id, &velocity.to, Self::set_velocity),

            Helper(helper) => self.make_helper(helper),
            Explod(explod) => self.make_explod(explod),
            ModifyExplod(modify) => self.modify_explods(&modify.explod),
            RemoveExplod(remove) => self.with(&remove.id, Self::remove_explods),
            ExplodBindTime(bind) => self.explod_bind_time(bind),
            GameMakeAnim(animation) => self.game_make_anim(animation),
            MakeDust(dust) => self.make_dust(dust),

            PalFx(effect) => self.pal_fx(effect),
            AllPalFx(all) => self.world.screen.all_palettes = self.get(&all.effect),
            BgPalFx(background) => self.world.screen.background_palettes = self.get(&background.effect),
            RemapPal(remap) => self.remap_pal(remap),
            AfterImage(trail) => self.actor_mut().look.trail = self.trail(trail, Some(1)),
            AfterImageTime(time) => self.after_image_time(time),
            AngleSet(angle) => self.actor_mut().look.angle = self.get(&angle.value),
            AngleAdd(angle) => self.actor_mut().look.angle += self.get(&angle.value),
            AngleMul(factor) => self.actor_mut().look.angle *= self.get(&factor.value),
            AngleDraw(draw) => self.angle_draw(draw),
            Trans(trans) => self.actor_mut().look.blend = blend(trans.trans, self.get(&trans.alpha)),
            Offset(offset) => {
                self.actor_mut().this_tick.offset = self.get(&offset.by).map(Option::unwrap_or_default).into()
            }
            SprPriority(priority) => {
                self.actor_mut().look.sprite_priority =
                    self.get(&priority.value).unwrap_or(self.actor().look.sprite_priority)
            }
            EnvShake(shake) => self.world.screen.shake = self.get(&shake.shake),
            FallEnvShake(_) => self.fall_env_shake(),
            EnvColor(colour) => self.env_color(colour),
            Zoom(zoom) => self.world.screen.zoom = Some((self.get(&zoom.pos).into(), self.get(&zoom.scale))),
            DisplayToClipboard(line) => self.write_clipboard(Some(line)),
            AppendToClipboard(append) => self.write_clipboard(Some(&append.line)),
            ClearClipboard(_) => self.write_clipboard(None),
            VictoryQuote(quote) => self.actor_mut().look.victory_quote = Some(self.get(&quote.value)),

            PlaySnd(sound) => self.play_snd(sound),
            SndPan(pan) => self.snd_pan(pan),
            StopSnd(stop) => self.stop_snd(stop),
            ForceFeedback(rumble) => self.force_feedback(rumble),
        }
        Flow::Continue
    }

    fn with<T: Evaluate>(&mut self, parameter: &T, act: impl FnOnce(&mut Self, T::Output)) {
        let value = self.get(parameter);
        act(self, value);
    }
}
