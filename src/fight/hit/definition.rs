//! A HitDef's parameters, evaluated and with every default filled in.

use crate::fight::actor::animation::Source;
use crate::fight::event::{ControllerRef, SoundId};
use crate::fight::show::look::{PaletteEffect, Shake};
use crate::fight::tick::Tick;
use crate::fight::world::vector::{Vector, single};
use crate::script::constants::Constant;
use crate::script::controllers::HitDef;
use crate::script::parameter::{Int, Length, Origin, Spark};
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
    /// The ticks for which a `snap` holds the victim.
    pub bind_time: i32,
    pub attacker_facing: i32,
    pub attacker_takes_facing: i32,
    pub victim_facing: i32,
    pub attacker_state: Option<i32>,
    pub victim_state: Option<i32>,
    /// Whose states the victim enters, unless the victim's own.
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
    /// Whether the victim keeps its own instead, on each axis.
    pub keeps_velocity: [bool; 2],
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

impl Tick<'_> {
    /// The defaults are those of `gethit/defaults-*`, where the manual is often wrong.
    ///
    /// The order is M.U.G.E.N's, and a default that comes from another parameter evaluates that one again. Both show
    /// through `Random` (`controllers/hitdef-evaluation-order`).
    pub fn define_hit(&mut self, written: &HitDef) -> Hit {
        let attributes = written.attr.unwrap_or_default();
        let air_anim_type = written.air_animtype.unwrap_or(written.animtype);
        let is_upward = matches!(air_anim_type, AnimType::Up | AnimType::DiagUp);
        let fall_anim_type = written.fall_animtype.unwrap_or(if is_upward { air_anim_type } else { AnimType::Back });

        let (id, chain_id) = (self.get(&written.id).max(0), self.get(&written.chainid));
        let no_chain_ids = self.get(&written.nochainid);
        let [kills, guard_kills, fall_kills] =
            [&written.kill, &written.guard_kill, &written.fall_kill].map(|flag| self.get(flag));
        let hits_once = self.get(&written.hitonce).unwrap_or(attributes.is_throw());
        let (juggle, damage) = (self.get(&written.air_juggle), self.get(&written.damage));
        let rules = &self.setup.rules;
        let attacker_power = self.power_gains(&written.getpower, &written.damage[0], rules.attacker_life_to_power);
        let victim_power = self.power_gains(&written.givepower, &written.damage[0], rules.victim_life_to_power);
        let hit_pauses = [1, 0].map(|who| self.get(&written.pausetime[who]));
        let count = self.get(&written.numhits);
        let sounds = [&written.hitsound, &written.guardsound].map(|sound| self.sound(sound.as_ref()?, Origin::Common));
        let priority = (self.get(&written.priority.0), written.priority.1);
        let [attacker_state, victim_state] =
            [&written.p1stateno, &written.p2stateno].map(|state| self.get(state).filter(|&state| state >= 0));
        let lends_states = self.get(&written.p2getp1state).unwrap_or(victim_state.is_some());
        let own_priority = written.p1sprpriority.as_ref().or(written.sprpriority.as_ref());
        let sprite_priorities =
            [own_priority.map_or(1, |priority| self.get(priority)), self.get(&written.p2sprpriority)];
        let (forces_stand, ends_fall) = (self.get(&written.forcestand), self.get(&written.forcenofall));
        let fall = self.define_fall(written, fall_kills);
        let sparks = [
            self.spark(&written.sparkno, Constant::SparkNo),
            self.spark(&written.guard_sparkno, Constant::GuardSparkNo),
        ];
        let spark_offset = self.vector(&written.sparkxy);
        let (attacker_facing, attacker_takes_facing) = (self.get(&written.p1facing), self.get(&written.p1getp2facing));
        let [least, most] = [&written.mindist, &written.maxdist]
            .map(|limits| [0, 1].map(|axis| self.get(&written.snap[axis]).or_else(|| self.get(&limits[axis]))));
        let bind_time = written.snap[3].as_ref().map_or(0, |time| self.evaluate(&time.0).int());
        let victim_facing = self.get(&written.p2facing);
        let ([ground, air, down], [falls_in_air, bounces_when_down]) = self.define_reactions(written);
        let mut guard = self.define_guard(written);
        let guard_distance = self.get(&written.guard_dist);
        let guard_pauses =
            [1, 0].map(|who| self.get(written.guard_pausetime[who].as_ref().unwrap_or(&written.pausetime[who])));
        guard.corner_push = self.corner_push(written, written.guard_cornerpush_veloff.as_ref());
        let air_guard = self.define_air_guard(written, guard);

        let shortening = self.state_owner().info.version.ticks_off_hit_pause();
        let actor = self.actor();
        let [on_hit, on_guard] = [(0, hit_pauses), (1, guard_pauses)].map(|(guarded, [victim_shake, pause])| Effects {
            damage: actor.damage_dealt(damage[guarded]),
            kills: [kills, guard_kills][guarded],
            attacker_pause: pause.saturating_sub(shortening),
            victim_shake,
            attacker_power: attacker_power[guarded],
            victim_power: victim_power[guarded],
            spark: sparks[guarded],
            sound: sounds[guarded],
        });
        Hit {
            source: self.source,
            attributes,
            hit_flags: written.hitflag,
            guard_flags: written.guardflag.unwrap_or_default(),
            affects: written.affectteam,
            priority,
            guard_distance,
            juggle,
            id,
            chain_id,
            no_chain_ids,
            hits_once,
            count,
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
            y_acceleration: single(self.get(&written.yaccel)),
            falls_in_air,
            ends_fall,
            bounces_when_down,
            forces_stand: forces_stand.unwrap_or(ground.velocity.y != 0.0),
            distances: [0, 1].map(|axis| [least[axis], most[axis]]),
            bind_time,
            attacker_facing,
            attacker_takes_facing,
            victim_facing,
            attacker_state,
            victim_state,
            victim_state_owner: lends_states.then_some(self.actor().state.owner),
            spark_offset,
            sprite_priorities,
            palette_effect: self.get(&written.palfx),
            shake: self.get(&written.envshake),
            fall: Fall { shake: self.get(&written.fall_envshake), ..fall },
        }
    }

    fn power_gains(&mut self, [on_hit, on_guard]: &[Option<Int>; 2], damage: &Int, factor: f64) -> [i32; 2] {
        let for_hit =
            |tick: &mut Self| tick.get(on_hit).unwrap_or_else(|| (tick.get(damage) as f32 * factor as f32) as i32);
        [for_hit(self), self.get(on_guard).unwrap_or_else(|| for_hit(self) / 2)]
    }

    fn spark(&mut self, written: &Option<Spark>, default: Constant) -> (Source, i32) {
        let default = (Source::Common, self.actor().constants.whole(default));
        written.as_ref().map_or(default, |spark| self.action(&spark.0, Origin::Common))
    }

    /// On the ground, in the air and lying down; then `air.fall` and `down.bounce`.
    fn define_reactions(&mut self, written: &HitDef) -> ([Reaction; 3], [bool; 2]) {
        let ground = Reaction {
            hit_time: self.get(&written.ground_hittime),
            slide_time: self.get(&written.ground_slidetime),
            velocity: self.vector(&written.ground_velocity),
            keeps_velocity: written.ground_velocity.each_ref().map(|axis| axis.is_kept),
            corner_push: self.corner_push(written, None),
            ctrl_time: 0,
        };
        let hit_time = self.get(&written.air_hittime);
        let falls_in_air = self.get(written.air_fall.as_ref().unwrap_or(&written.fall));
        let air = Reaction {
            hit_time,
            velocity: self.vector(&written.air_velocity),
            keeps_velocity: written.air_velocity.each_ref().map(|axis| axis.is_kept),
            corner_push: self.corner_push(written, written.air_cornerpush_veloff.as_ref()),
            ..Reaction::default()
        };
        let bounces = self.get(&written.down_bounce);
        let down = Reaction {
            hit_time: self.get(&written.down_hittime),
            velocity: [0, 1]
                .map(|axis| self.get(written.down_velocity[axis].as_ref().unwrap_or(&written.air_velocity[axis].speed)))
                .into(),
            corner_push: self.corner_push(written, written.down_cornerpush_veloff.as_ref()),
            ..Reaction::default()
        };
        ([ground, air, down], [falls_in_air, bounces])
    }

    /// All but its corner push.
    fn define_guard(&mut self, written: &HitDef) -> Reaction {
        Reaction {
            velocity: Vector { x: self.get(written.guard_speed()), y: 0.0 },
            hit_time: self.get(written.guard_hittime.as_ref().unwrap_or(&written.ground_hittime)),
            slide_time: self.get(written.guard_slide_time()),
            ctrl_time: self.get(written.guard_ctrl_time()),
            ..Reaction::default()
        }
    }

    fn define_air_guard(&mut self, written: &HitDef, guard: Reaction) -> Reaction {
        let velocity = [(0, 1.5), (1, 0.5)].map(|(axis, factor)| {
            self.get(&written.airguard_velocity[axis]).unwrap_or_else(|| self.get(&written.air_velocity[axis]) * factor)
        });
        let push = written.airguard_cornerpush_veloff.as_ref().or(written.guard_cornerpush_veloff.as_ref());
        Reaction {
            velocity: velocity.into(),
            ctrl_time: self.get(written.airguard_ctrltime.as_ref().unwrap_or(written.guard_ctrl_time())),
            corner_push: self.corner_push(written, push),
            ..guard
        }
    }

    fn corner_push(&mut self, written: &HitDef, given: Option<&Length>) -> f64 {
        match given.or(written.ground_cornerpush_veloff.as_ref()) {
            Some(push) => single(self.get(push)),
            None if written.attr.unwrap_or_default().is_aerial() => 0.0,
            None => single(self.get(written.guard_speed()) * 1.3),
        }
    }

    /// All but its shake.
    fn define_fall(&mut self, written: &HitDef, kills: bool) -> Fall {
        Fall {
            falling: self.get(&written.fall),
            damage: self.get(&written.fall_damage),
            x_velocity: self.get(&written.fall_xvelocity).map(single),
            y_velocity: single(self.get(&written.fall_yvelocity)),
            may_recover: self.get(&written.fall_recover),
            recover_time: self.get(&written.fall_recovertime),
            kills,
            shake: Shake::default(),
        }
    }
}

impl HitDef {
    fn guard_speed(&self) -> &Length {
        self.guard_velocity.as_ref().unwrap_or(&self.ground_velocity[0].speed)
    }

    fn guard_slide_time(&self) -> &Int {
        self.guard_slidetime.as_ref().unwrap_or(&self.ground_slidetime)
    }

    fn guard_ctrl_time(&self) -> &Int {
        self.guard_ctrltime.as_ref().unwrap_or(self.guard_slide_time())
    }
}
