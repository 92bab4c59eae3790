//! What two playings of a match are compared by: a few fields of each actor and projectile.

use std::fmt;

use crate::fight::Fight;
use crate::fight::actor::Actor;
use crate::fight::hit::{Boxes, Kind};
use crate::fight::objects::projectile::Projectile;
use crate::fight::world::slot::Slot;
use crate::script::names::Named;
use crate::script::trigger::Bank;
use crate::script::words::{Attributes, MoveType, StateType};
use crate::session::trace::{self, Real};

/// The likeliest causes come first.
const ACTOR_FIELDS: [&str; 15] = [
    "state",
    "life",
    "power",
    "statetype",
    "movetype",
    "ctrl",
    "hitpause",
    "anim",
    "vx",
    "vy",
    "x",
    "y",
    "facing",
    "invincible",
    "targets",
];
const PROJECTILE_FIELDS: [&str; 4] = ["anim", "hits", "x", "y"];
const INVINCIBILITIES: [&str; 8] =
    ["no", "strikes", "throws", "strikes/throws", "projectiles", "strikes/projectiles", "throws/projectiles", "all"];

/// One field of one thing on the stage, which the two playings have otherwise. What does not exist has no value.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub subject: String,
    pub field: String,
    pub values: [Option<String>; 2],
}

/// Each thing on the stage by its name, with its fields.
pub type Observation = Vec<(String, Vec<(String, String)>)>;

/// The kinds of attack of which none can hit it, as `throws/projectiles`, `all` or `no`.
pub fn invincibility(fight: &Fight, actor: &Actor) -> &'static str {
    INVINCIBILITIES[invincibility_bits(fight, actor)]
}

fn invincibility_bits(fight: &Fight, actor: &Actor) -> usize {
    let has_no_box = !Boxes::has_any(&fight.setup, actor, Kind::Hurt);
    let kinds = Attributes::BY_KIND.into_iter().enumerate();
    kinds.map(|(bit, kind)| usize::from(has_no_box || actor.defence.refusing(kind).is_some()) << bit).sum()
}

fn actor_values(fight: &Fight, actor: &Actor) -> [f64; ACTOR_FIELDS.len()] {
    let [x, y, vx, vy] = trace::lengths(actor);
    let power = if actor.helper.is_none() { fight.world.power[actor.side] } else { 0 };
    let whole = [
        actor.state.number,
        actor.life,
        power,
        actor.state_type as i32,
        actor.move_type as i32,
        actor.ctrl.into(),
        actor.attack.pause,
        actor.animation.number,
    ];
    let rest = [
        vx,
        vy,
        x,
        y,
        actor.facing,
        invincibility_bits(fight, actor) as f64,
        actor.attack.targets.iter().count() as f64,
    ];
    std::array::from_fn(|index| whole.get(index).map_or_else(|| rest[index - whole.len()], |&number| number.into()))
}

fn projectile_values(fight: &Fight, projectile: &Projectile) -> [f64; PROJECTILE_FIELDS.len()] {
    let position = projectile.position * (1.0 / fight.world.actors[projectile.owner].unit);
    [projectile.animation.number.into(), projectile.hits_left.into(), position.x, position.y]
}

/// Whether they would be observed alike, but for rounding. It allocates nothing.
pub fn are_alike([one, other]: [&Fight; 2]) -> bool {
    let is_equal = |these: &[f64], those: &[f64]| {
        these.iter().zip(those).all(|(this, that)| this == that || this.is_nan() && that.is_nan())
    };
    let (mut actors, mut projectiles) =
        (one.world.each().zip(other.world.each()), one.world.projectiles.iter().zip(&other.world.projectiles));
    one.world.present == other.world.present
        && one.world.projectiles.len() == other.world.projectiles.len()
        && actors.all(|((_, this), (_, that))| is_equal(&actor_values(one, this), &actor_values(other, that)))
        && projectiles.all(|(this, that)| is_equal(&projectile_values(one, this), &projectile_values(other, that)))
}

/// The same for what a player cannot feel, and states can ask: variables, elements and the count of explods.
pub fn are_alike_inside([one, other]: [&Fight; 2]) -> bool {
    let inside = |(_, actor): (Slot, &Actor)| {
        (actor.variables.ints, actor.variables.floats.map(f32::to_bits), actor.animation.element)
    };
    one.world.explods.len() == other.world.explods.len()
        && one.world.each().map(inside).eq(other.world.each().map(inside))
}

pub fn observe(fight: &Fight, with_insides: bool) -> Observation {
    let (world, mut things) = (&fight.world, Observation::new());
    let mut add = |name: String, fields| {
        let twins = things.iter().filter(|(other, _)| other.split('#').next() == Some(&name)).count();
        things.push((if twins == 0 { name } else { format!("{name}#{}", twins + 1) }, fields));
    };
    let named = |fields: &[&str], values: &[f64]| -> Vec<_> {
        fields.iter().zip(values).map(|(&field, &value)| (field.to_owned(), spell(field, value))).collect()
    };
    for (slot, actor) in world.each() {
        let mut fields = named(&ACTOR_FIELDS, &actor_values(fight, actor));
        if with_insides {
            let explods = world.explods.iter().filter(|explod| explod.owner == world.handle(slot)).count();
            fields.extend(named(
                &["elem", "explods"],
                &[actor.animation.element + 1, explods].map(|number| number as f64),
            ));
            for (bank, name) in
                [(Bank::Var, "var"), (Bank::FVar, "fvar"), (Bank::SysVar, "sysvar"), (Bank::SysFVar, "sysfvar")]
            {
                fields.extend(
                    (0..bank.size() as i32)
                        .map(|index| (format!("{name}({index})"), actor.variables.get(bank, index).to_string())),
                );
            }
        }
        add(super::explain::actor_name(fight, world.handle(slot)), fields);
    }
    for projectile in &world.projectiles {
        add(
            format!("p{}'s projectile {}", projectile.owner.number(), projectile.id),
            named(&PROJECTILE_FIELDS, &projectile_values(fight, projectile)),
        );
    }
    things
}

fn spell(field: &str, value: f64) -> String {
    match field {
        "statetype" => StateType::ALL[value as usize].1.into(),
        "movetype" => MoveType::ALL[value as usize].1.into(),
        "invincible" => INVINCIBILITIES[value as usize].into(),
        _ => Real(value).to_string(),
    }
}

pub fn first_difference([old, new]: [&Observation; 2]) -> Option<Difference> {
    let fields = |things: &'_ Observation, name: &str| {
        things.iter().find(|(own, _)| own == name).map(|(_, fields)| fields.clone())
    };
    old.iter().chain(new).find_map(|(subject, _)| match [old, new].map(|things| fields(things, subject)) {
        [Some(before), Some(now)] => {
            before.into_iter().zip(now).find(|(one, other)| one != other).map(|((field, before), (_, now))| {
                Difference { subject: subject.clone(), field, values: [Some(before), Some(now)] }
            })
        }
        either => Some(Difference {
            subject: subject.clone(),
            field: "existence".into(),
            values: either.map(|fields| fields.map(|_| "yes".into())),
        }),
    })
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { subject, field, .. } = self;
        match &self.values {
            [Some(before), Some(now)] => write!(formatter, "{subject} had {field} {before}, now {now}"),
            [Some(_), None] => write!(formatter, "{subject} was there, now it is not"),
            _ => write!(formatter, "{subject} was not there, now it is"),
        }
    }
}
