//! A HitDef's parameters, evaluated and with every default filled in.

use crate::fight::animation::Source;
use crate::fight::event::{ControllerRef, SoundId};
use crate::fight::look::{PaletteEffect, Shake};
use crate::fight::tick::Tick;
use crate::fight::vector::Vector;
use crate::format::def::Version;
use crate::script::constants::Constant;
use crate::script::controllers::HitDef;
use crate::script::parameter::{Int, Origin, Prefixed};
use crate::script::words::{AffectTeam, AnimType, Attributes, HitFlags, HitType, PriorityType};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub source: ControllerRef,
    pub attributes: Attributes,
    pub hit_flags: HitFlags,
    pub guard_flags: HitFlags,
    pub affects: AffectTeam,
    pub priority: (i32, PriorityType),
    pub guard_distance: Option<f64>,
    pub juggle: i32,
    pub id: i32,
    pub chain_id: i32,
    pub no_chain_ids: [i32; 2],
    pub hits_once: bool,
    pub count: i32,

    pub on_hit: Effects,
    pub on_guard: Effects,
    pub ground: Reaction,
    pub air: Reaction,
    pub down: Reaction,
    pub guard: Reaction,
    pub air_guard: Reaction,
    pub ground_type: HitType,
    pub air_type: HitType,
    /// On the ground, in the air, and falling.
    pub anim_types: [AnimType; 3],
    pub y_acceleration: f64,
    pub fall: Fall,
    pub falls_in_air: bool,
    pub ends_fall: bool,
    pub bounces_when_down: bool,
    pub forces_stand: bool,

    /// The least and the greatest offset of the victim from the attacker, for x and for y.
    pub distances: [[Option<f64>; 2]; 2],
    pub attacker_facing: i32,
    pub attacker_takes_facing: i32,
    pub victim_facing: i32,
    pub attacker_state: Option<i32>,
    pub victim_state: Option<i32>,
    /// Whose states `victim_state` is among, unless the victim's own.
    pub victim_state_owner: Option<usize>,

    pub spark_offset: Vector,
    /// The attacker's and the victim's.
    pub sprite_priorities: [i32; 2],
    pub palette_effect: PaletteEffect,
    pub shake: Shake,
}

/// What differs between a hit and a guard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effects {
    /// After the attacker's multipliers.
    pub damage: i32,
    pub kills: bool,
    pub attacker_pause: i32,
    pub victim_shake: i32,
    pub attacker_power: i32,
    pub victim_power: i32,
    pub spark: (Source, i32),
    pub sound: Option<SoundId>,
}

/// What depends on the victim's stance. Velocities are as written: a negative x is away from the attacker.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reaction {
    pub velocity: Vector,
    pub hit_time: i32,
    pub slide_time: i32,
    pub ctrl_time: i32,
    pub corner_push: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fall {
    pub falling: bool,
    pub x_velocity: Option<f64>,
    pub y_velocity: f64,
    pub may_recover: bool,
    pub recover_time: i32,
    pub damage: i32,
    pub kills: bool,
    pub shake: Shake,
}

/// Halves round up, and no damage is scaled away altogether (`gethit/damage-rounding-of-halves`).
pub fn scale_damage(damage: i32, factor: f64) -> i32 {
    let scaled = (f64::from(damage) * factor + 0.5) as i32;
    if damage > 0 && factor > 0.0 { scaled.max(1) } else { scaled }
}

impl Tick<'_> {
    /// The defaults are those of `gethit/defaults-*`, where the manual is often wrong.
    pub fn define_hit(&mut self, written: &HitDef) -> Hit {
        let attributes = written.attr.unwrap_or_default();
        let [on_hit, on_guard] = self.define_effects(written);
        let [ground, air, down, guard, air_guard] = self.define_reactions(written, attributes);
        let air_anim_type = written.air_animtype.unwrap_or(written.animtype);
        let is_upward = matches!(air_anim_type, AnimType::Up | AnimType::DiagUp);
        let fall_anim_type = written.fall_animtype.unwrap_or(if is_upward { air_anim_type } else { AnimType::Back });
        let (least, most, exact) = (self.get(&written.mindist), self.get(&written.maxdist), self.get(&written.snap));
        let sprite_priority = self.get(&written.p1sprpriority).or(self.get(&written.sprpriority)).unwrap_or(1);
        Hit {
            source: self.source,
            attributes,
            hit_flags: written.hitflag,
            guard_flags: written.guardflag.unwrap_or_default(),
            affects: written.affectteam,
            priority: (self.get(&written.priority.0), written.priority.1),
            guard_distance: self.get(&written.guard_dist),
            juggle: self.get(&written.air_juggle),
            id: self.get(&written.id).max(0),
            chain_id: self.get(&written.chainid),
            no_chain_ids: self.get(&written.nochainid),
            hits_once: self.get(&written.hitonce).unwrap_or(attributes.is_throw()),
            count: self.get(&written.numhits),
            on_hit,
            on_guard,
            ground,
            air,
            down,
            guard,
            air_guard,
            ground_type: written.ground_type,
            air_type: written.air_type.unwrap_or(written.ground_type),
            anim_types: [written.animtype, air_anim_type, fall_anim_type],
            y_acceleration: self.get(&written.yaccel),
            fall: self.define_fall(written),
            falls_in_air: self.get(&written.air_fall),
            ends_fall: self.get(&written.forcenofall),
            bounces_when_down: self.get(&written.down_bounce),
            forces_stand: self.get(&written.forcestand).unwrap_or(ground.velocity.y != 0.0),
            distances: [0, 1].map(|axis| [exact[axis].or(least[axis]), exact[axis].or(most[axis])]),
            attacker_facing: self.get(&written.p1facing),
            attacker_takes_facing: self.get(&written.p1getp2facing),
            victim_facing: self.get(&written.p2facing),
            attacker_state: Some(self.get(&written.p1stateno)).filter(|&state| state >= 0),
            victim_state: Some(self.get(&written.p2stateno)).filter(|&state| state >= 0),
            victim_state_owner: self.get(&written.p2getp1state).then_some(self.actor().state.owner),
            spark_offset: self.vector(&written.sparkxy),
            sprite_priorities: [sprite_priority, self.get(&written.p2sprpriority)],
            palette_effect: self.get(&written.palfx),
            shake: self.get(&written.envshake),
        }
    }

    fn define_effects(&mut self, written: &HitDef) -> [Effects; 2] {
        let damage = self.get(&written.damage);
        let pauses = self.get(&written.pausetime);
        let guard_pauses = self.get(&written.guard_pausetime);
        let pauses = [pauses, [0, 1].map(|who| guard_pauses[who].unwrap_or(pauses[who]))];
        let rules = &self.setup.rules;
        let attacker_power = self.power_gains(&written.getpower, damage[0], rules.attacker_life_to_power);
        let victim_power = self.power_gains(&written.givepower, damage[0], rules.victim_life_to_power);
        let kills = [self.get(&written.kill), self.get(&written.guard_kill)];
        let sparks = [
            self.spark(&written.sparkno, Constant::SparkNo),
            self.spark(&written.guard_sparkno, Constant::GuardSparkNo),
        ];
        let sounds = [&written.hitsound, &written.guardsound].map(|sound| self.sound(sound.as_ref()?, Origin::Common));
        // Before 1.0 the tick of the hit counted as part of the pause.
        let is_old = self.state_owner().info.version == Version::Old;
        let actor = self.actor();
        let strength = f64::from(actor.constants[Constant::Attack]) / 100.0 * f64::from(actor.attack.multiplier);
        [0, 1].map(|guarded| Effects {
            damage: scale_damage(damage[guarded], strength),
            kills: kills[guarded],
            attacker_pause: pauses[guarded][0].saturating_sub(is_old.into()),
            victim_shake: pauses[guarded][1],
            attacker_power: attacker_power[guarded],
            victim_power: victim_power[guarded],
            spark: sparks[guarded],
            sound: sounds[guarded],
        })
    }

    fn power_gains(&mut self, written: &[Option<Int>; 2], damage: i32, factor: f64) -> [i32; 2] {
        let [on_hit, on_guard] = self.get(written);
        let on_hit = on_hit.unwrap_or((damage as f32 * factor as f32) as i32);
        [on_hit, on_guard.unwrap_or(on_hit / 2)]
    }

    fn spark(&mut self, written: &Option<Prefixed>, default: Constant) -> (Source, i32) {
        let default = (Source::Common, self.actor().constants.whole(default));
        written.as_ref().map_or(default, |spark| self.action(spark, Origin::Common))
    }

    fn define_reactions(&mut self, written: &HitDef, attributes: Attributes) -> [Reaction; 5] {
        let or =
            |[x, y]: [Option<f64>; 2], default: Vector| Vector { x: x.unwrap_or(default.x), y: y.unwrap_or(default.y) };
        let (velocity, air_velocity) = (self.vector(&written.ground_velocity), self.vector(&written.air_velocity));
        let guard_speed = self.get(&written.guard_velocity).unwrap_or(velocity.x);
        let default_push = if attributes.is_aerial() { 0.0 } else { guard_speed * 1.3 };
        let corner_push = self.get(&written.ground_cornerpush_veloff).unwrap_or(default_push);
        let (hit_time, slide_time) = (self.get(&written.ground_hittime), self.get(&written.ground_slidetime));
        let ground = Reaction { velocity, hit_time, slide_time, ctrl_time: 0, corner_push };
        let air = Reaction {
            velocity: air_velocity,
            hit_time: self.get(&written.air_hittime),
            corner_push: self.get(&written.air_cornerpush_veloff).unwrap_or(corner_push),
            ..Reaction::default()
        };
        let down = Reaction {
            velocity: or(self.get(&written.down_velocity), air_velocity),
            hit_time: self.get(&written.down_hittime),
            corner_push: self.get(&written.down_cornerpush_veloff).unwrap_or(corner_push),
            ..Reaction::default()
        };
        let slide_time = self.get(&written.guard_slidetime).unwrap_or(slide_time);
        let guard = Reaction {
            velocity: Vector { x: guard_speed, y: 0.0 },
            hit_time: self.get(&written.guard_hittime).unwrap_or(hit_time),
            slide_time,
            ctrl_time: self.get(&written.guard_ctrltime).unwrap_or(slide_time),
            corner_push: self.get(&written.guard_cornerpush_veloff).unwrap_or(corner_push),
        };
        let air_guard = Reaction {
            velocity: or(
                self.get(&written.airguard_velocity),
                Vector { x: air_velocity.x * 1.5, y: air_velocity.y / 2.0 },
            ),
            ctrl_time: self.get(&written.airguard_ctrltime).unwrap_or(guard.ctrl_time),
            corner_push: self.get(&written.airguard_cornerpush_veloff).unwrap_or(guard.corner_push),
            ..guard
        };
        [ground, air, down, guard, air_guard]
    }

    fn define_fall(&mut self, written: &HitDef) -> Fall {
        Fall {
            falling: self.get(&written.fall),
            x_velocity: self.get(&written.fall_xvelocity),
            y_velocity: self.get(&written.fall_yvelocity),
            may_recover: self.get(&written.fall_recover),
            recover_time: self.get(&written.fall_recovertime),
            damage: self.get(&written.fall_damage),
            kills: self.get(&written.fall_kill),
            shake: self.get(&written.fall_envshake),
        }
    }
}
