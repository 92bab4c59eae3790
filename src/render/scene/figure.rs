//! Turns the actors, projectiles and explods of a match into one kind of thing to draw.

use std::f32::consts::TAU;

use crate::fight::Fight;
use crate::fight::actor::Actor;
use crate::fight::actor::animation::{Animation, Source};
use crate::fight::objects::explod::Explod;
use crate::fight::objects::projectile::Projectile;
use crate::fight::show::look::{PaletteEffect, PaletteMap};
use crate::fight::world::slot::Slot;
use crate::fight::world::vector::Vector;
use crate::render::blit::Placement;
use crate::render::paint::Tint;
use crate::render::pose::Pose;
use crate::script::constants::Constant;
use crate::script::words::{Assertion, MoveType, Space};

#[derive(Clone, Copy, Debug)]
pub struct Figure {
    /// Whose sprites it is drawn with.
    pub wardrobe: Source,
    pub palettes: PaletteMap,
    pub pose: Pose,
    /// Of its axis, with every digit, since the last of them can decide a pixel (`picture/fractional-places`).
    pub origin: Vector,
    /// Of the sprite from there, in game units.
    pub placement: Placement,
    pub space: Space,
    pub tint: Tint,
    pub depth: Depth,
    /// How far below its usual place its shadow lies, if it has one.
    pub shadow: Option<f32>,
    /// The y of the ground that its shadow lies on.
    pub ground: f32,

    /// Whether it stays bright while a SuperPause darkens the screen.
    pub is_lit: bool,
}

/// From back to front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// Behind shadows and lifebars too, but not reflections (`lifebar/under-and-reflections`).
    Under,
    Priority(i32),
    OnTop,
}

pub struct Caster<'a> {
    pub fight: &'a Fight,
    /// The size of a common effect's pixel, in game units.
    pub effect_scale: f32,
    pub tilts: bool,
}

impl Caster<'_> {
    pub fn actor(&self, slot: Slot, actor: &Actor) -> Option<Figure> {
        let look = &actor.look;
        // A victim trembles while it waits out a hit (`picture/hit-shake`).
        let trembles = actor.move_type == MoveType::GetHit && actor.get_hit.shake_time > 0 && actor.state.time % 2 == 1;
        let [across, down] = look.angle_draw.unwrap_or([1.0; 2]);
        let size = [Constant::XScale, Constant::YScale].map(|scale| actor.constants[scale] as f32);
        let (position, facing) =
            (actor.drawn_position() + Vector { x: trembles.into(), y: 0.0 }.facing(actor.facing), actor.facing as f32);
        let owner = Placement {
            scale: [size[0] * across * facing, size[1] * down],
            angle: if look.angle_draw.is_some() { look.angle * facing } else { 0.0 },
            ..Placement::at([0.0; 2])
        };

        let figure = self.figure(&actor.animation, actor.animation.previous_time, actor.entrant, position, &owner)?;
        let asserts = |flag| actor.this_tick.assertions.has(flag);
        Some(Figure {
            pose: Pose { blend: look.blend.unwrap_or(figure.pose.blend), ..figure.pose },
            depth: Depth::Priority(look.sprite_priority),
            ground: actor.footing.ground as f32,
            shadow: (!asserts(Assertion::NoShadow)).then(|| actor.length(Constant::ShadowOffset) as f32),
            ..self.coloured(figure, Some(slot), None)
        })
    }

    pub fn projectile(&self, projectile: &Projectile) -> Option<Figure> {
        let Projectile { position, scale, facing, owner, .. } = *projectile;
        // It is rounded to the screen's nearest unit (`picture/fractional-places`).
        let camera = &self.fight.world.camera;
        let rounded = |(at, camera): (f64, f64)| (at - camera + 0.5).floor() + camera;
        let position = [(position.x, camera.position.x), (position.y, camera.scroll_y)].map(rounded).into();
        let placement = Placement::at([0.0; 2]).scaled([scale[0] * facing as f32, scale[1]]);

        let figure = self.figure(
            &projectile.animation,
            projectile.animation.previous_time,
            self.fight.world.actors[owner].entrant,
            position,
            &placement,
        )?;
        Some(Figure {
            depth: Depth::Priority(projectile.sprite_priority),
            shadow: projectile.casts_shadow.then_some(0.0),
            ..self.coloured(figure, Some(owner), projectile.palette)
        })
    }

    pub fn explod(&self, explod: &Explod) -> Option<Figure> {
        let Explod { position, scale, facing, vertical_facing, angles: [angle, about_y, about_x], .. } = *explod;
        // Without perspective, a turn about an axis of the screen only shortens the other one.
        let [across, down] =
            [about_y, about_x].map(|angle| if self.tilts { libm::cosf(angle.to_radians()) } else { 1.0 });
        let placement = Placement {
            scale: [scale[0] * facing as f32 * across, scale[1] * vertical_facing * down],
            angle: angle * facing as f32,
            ..Placement::at([0.0; 2])
        };
        let figure = self.figure(&explod.animation, explod.animation.time, explod.entrant, position, &placement)?;
        let world = &self.fight.world;
        let owner = world
            .find(explod.owner)
            .or_else(|| world.each().find(|(_, actor)| actor.entrant == explod.entrant).map(|(slot, _)| slot));
        let coloured = self.coloured(figure, owner, explod.palette);
        let is_common = explod.animation.source == Source::Common;
        Some(Figure {
            pose: Pose { blend: explod.blend.unwrap_or(figure.pose.blend), ..figure.pose },
            space: explod.space,
            depth: match (explod.on_top, explod.under) {
                (true, _) => Depth::OnTop,
                (_, true) => Depth::Under,
                _ => Depth::Priority(explod.sprite_priority),
            },
            shadow: (explod.casts_shadow && explod.space == Space::Stage).then_some(0.0),
            palettes: if is_common { PaletteMap::default() } else { coloured.palettes },
            ..coloured
        })
    }

    fn figure(
        &self,
        animation: &Animation,
        time: i32,
        entrant: usize,
        origin: Vector,
        owner: &Placement,
    ) -> Option<Figure> {
        let setup = &self.fight.setup;
        let mut pose = Pose::at_time(animation.action(setup)?, time.max(0))?;
        let (wardrobe, unit) = match animation.source {
            Source::Common => (Source::Common, self.effect_scale),
            Source::Entrant(author) => {
                // After ChangeAnim2 the offsets are in the other character's units.
                let unit = setup.character(entrant).unit as f32;
                pose.offset = pose.offset.map(|offset| offset * setup.character(author).unit as f32 / unit);
                (Source::Entrant(entrant), unit)
            }
        };
        Some(Figure {
            wardrobe,
            palettes: PaletteMap::default(),
            placement: pose.placed(&owner.scaled([unit; 2])),
            pose,
            space: Space::Stage,
            tint: Tint::NONE,
            depth: Depth::Priority(0),
            shadow: None,
            ground: 0.0,
            origin,
            is_lit: false,
        })
    }

    /// Without palettes of its own it shares its owner's, with their effect (`picture/palfx-ownpal`). A SuperPause darkens
    /// every actor's but the pauser's (`lifebar/darkened-palettes`).
    fn coloured(&self, figure: Figure, owner: Option<Slot>, own: Option<PaletteMap>) -> Figure {
        let world = &self.fight.world;
        let (Some(owner), None) = (owner, own) else {
            return Figure { palettes: own.unwrap_or_default(), is_lit: true, ..figure };
        };
        let holder = world.palette_owner(owner);
        let is_lit = world.pauses.active().is_some_and(|pause| pause.owner == world.handle(holder));
        let look = &world.actors[holder].look;
        Figure { palettes: look.palette, tint: tint(&look.palette_effect), is_lit, ..figure }
    }
}

pub fn tint(effect: &PaletteEffect) -> Tint {
    if !effect.timer.is_running() {
        return Tint::NONE;
    }
    let period = effect.wave[3].max(1);
    let wave = libm::sinf(TAU * (effect.timer.elapsed % period) as f32 / period as f32);
    Tint {
        saturation: effect.saturation,
        invert: effect.invert,
        add: [0, 1, 2].map(|channel| effect.add[channel].saturating_add((effect.wave[channel] as f32 * wave) as i32)),
        multiply: effect.multiply,
    }
}
