//! Collision boxes on the stage.

use crate::fight::actor::Actor;
use crate::fight::actor::animation::{Animation, Source};
use crate::fight::objects::projectile::Projectile;
use crate::fight::world::setup::Setup;
use crate::fight::world::vector::{Vector, greater, truncated};
use crate::format::air::CollisionBox;
use crate::script::constants::Constant;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Attack,
    Hurt,
}

/// The boxes of one animation element, and how to place them.
pub struct Boxes<'a> {
    boxes: &'a [CollisionBox],
    origin: Vector,
    /// With the facing in the sign of x.
    scale: Vector,
}

impl<'a> Boxes<'a> {
    pub fn of_actor(setup: &'a Setup, actor: &Actor, kind: Kind) -> Self {
        let animation = actor.animation.held(actor.paused || actor.in_hit_pause);
        Self::new(setup, &animation, kind, actor.drawn_position(), actor.facing)
    }

    pub fn has_any(setup: &Setup, actor: &Actor, kind: Kind) -> bool {
        !listed(setup, &actor.animation.held(actor.paused || actor.in_hit_pause), kind).is_empty()
    }

    pub fn of_projectile(setup: &'a Setup, projectile: &Projectile, kind: Kind) -> Self {
        let animation = projectile.animation.held(projectile.paused);
        Self::new(setup, &animation, kind, projectile.position, projectile.facing)
    }

    /// They have the scale of the character whose action it is, whatever the sprite's is
    /// (`controllers/helper-scale-leaves-boxes`, `hit/projscale-leaves-boxes`, `hit/boxes-of-a-borrowed-action`).
    fn new(setup: &'a Setup, animation: &Animation, kind: Kind, origin: Vector, facing: f64) -> Self {
        let scale = match animation.source {
            Source::Entrant(entrant) => {
                let character = setup.character(entrant);
                [Constant::XScale, Constant::YScale].map(|scale| character.constants[scale] * character.unit)
            }
            Source::Common => [1.0; 2],
        };
        Self { boxes: listed(setup, animation, kind), origin, scale: Vector::from(scale).facing(facing) }
    }

    pub fn is_empty(&self) -> bool {
        self.boxes.is_empty()
    }

    /// In stage coordinates.
    pub fn placed(&self) -> impl Iterator<Item = CollisionBox> {
        self.placed_at(self.origin)
    }

    /// A scaled corner is truncated to whole game units.
    fn placed_at(&self, origin: Vector) -> impl Iterator<Item = CollisionBox> {
        self.boxes.iter().map(move |own| {
            let [x1, x2] = [own.left, own.right].map(|x| origin.x + truncated(f64::from(x) * self.scale.x));
            let [y1, y2] = [own.top, own.bottom].map(|y| origin.y + truncated(f64::from(y) * self.scale.y));
            let [x1, x2, y1, y2] = [x1, x2, y1, y2].map(|edge| edge as f32);
            CollisionBox { left: x1.min(x2), top: y1.min(y2), right: x1.max(x2), bottom: y1.max(y2) }
        })
    }

    /// Boxes that only touch do meet (`hit/box-edges`).
    pub fn meet(&self, others: &Self) -> bool {
        self.gaps(others).any(|gap| gap == Vector::ZERO)
    }

    /// How far the nearest two boxes are apart on each axis, unless either side has none.
    pub fn distance(&self, others: &Self) -> Option<Vector> {
        self.gaps(others).min_by(|one, other| (one.x + one.y).total_cmp(&(other.x + other.y)))
    }

    /// The distance between the two axes is truncated first (`hit/box-fractions`).
    fn gaps(&self, others: &Self) -> impl Iterator<Item = Vector> {
        let Vector { x, y } = others.origin - self.origin;
        let offset = Vector { x: x as i32 as f64, y: y as i32 as f64 };
        self.placed_at(Vector::ZERO).flat_map(move |one| others.placed_at(offset).map(move |other| gap(one, other)))
    }
}

fn listed<'a>(setup: &'a Setup, animation: &Animation, kind: Kind) -> &'a [CollisionBox] {
    animation.current(setup).map_or(&[], |element| match kind {
        Kind::Attack => &element.attack_boxes,
        Kind::Hurt => &element.hurt_boxes,
    })
}

fn gap(one: CollisionBox, other: CollisionBox) -> Vector {
    let apart = |low: f32, high: f32| greater(greater(low.into(), high.into()), 0.0);
    Vector {
        x: apart(one.left - other.right, other.left - one.right),
        y: apart(one.top - other.bottom, other.top - one.bottom),
    }
}
