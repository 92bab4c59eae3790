//! Projectiles: firing, flight and removal. Their hits are in `hit`.

use crate::fight::actor::animation::{Animation, Source};
use crate::fight::event::Warning;
use crate::fight::hit::Hit;
use crate::fight::show::look::{PaletteMap, Trail, casts_shadow};
use crate::fight::tick::Tick;
use crate::fight::world::World;
use crate::fight::world::pause::MoveTime;
use crate::fight::world::places::free_place;
use crate::fight::world::setup::Setup;
use crate::fight::world::slot::Slot;
use crate::fight::world::vector::Vector;
use crate::script::character::GAME_WIDTH;
use crate::script::constants::Constant;
use crate::script::controllers;
use crate::script::words::PosType;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projectile {
    /// The root player's slot.
    pub owner: Slot,
    /// Among its owner's. They hit in this order.
    place: usize,
    pub id: i32,
    pub phase: ProjectilePhase,
    pub animation: Animation,
    pub hit: Hit,
    pub hits_left: i32,
    pub priority: i32,
    /// Ticks between hits, and those left until the next.
    pub miss_time: i32,
    pub miss_ticks: i32,
    /// Ticks left of its pause after a hit.
    pub pause: i32,
    pub move_time: MoveTime,
    /// The ticks on which it has moved.
    age: i32,
    /// Whether a pause of either kind stops it on this tick.
    pub paused: bool,

    pub position: Vector,
    pub velocity: Vector,
    pub facing: f64,
    acceleration: Vector,
    velocity_factor: [f64; 2],

    removes_when_spent: bool,
    /// On this tick.
    pub has_landed: bool,
    /// What has taken its last hit on this tick, if that removes it.
    pub removal: Option<Removal>,
    /// Negative for never.
    remove_time: i32,
    remove_velocity: Vector,
    /// The actions for after its last hit, for expiring, and for being cancelled.
    final_actions: [i32; 3],
    edge_bound: f64,
    stage_bound: f64,
    height_bounds: [f64; 2],

    pub scale: [f32; 2],
    pub sprite_priority: i32,
    pub casts_shadow: bool,
    /// Without one it shares its owner's palette and palette effect.
    pub palette: Option<PaletteMap>,
    pub trail: Trail,
    /// Tells it from every other projectile of the match.
    pub serial: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProjectilePhase {
    Flying,
    /// Its last hit is used up, and it goes on its next tick.
    Spent(Removal),
    /// Playing its final action.
    Going,
    Gone,
}

/// Why a projectile goes, in the order of `final_actions`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Removal {
    Spent,
    Expired,
    Cancelled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProjectileOutcome {
    Hit,
    Guarded,
    Cancelled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProjectileContact {
    pub id: i32,
    pub outcome: ProjectileOutcome,
    pub age: i32,
}

impl Projectile {
    pub fn is_live(&self) -> bool {
        self.phase == ProjectilePhase::Flying
    }

    pub fn can_hit(&self) -> bool {
        self.phase != ProjectilePhase::Gone && self.hits_left > 0 && self.miss_ticks == 0 && self.pause == 0
    }

    pub fn can_clash(&self) -> bool {
        self.is_live() && self.removal.is_none()
    }

    /// Uses up one hit. After its last it goes, but only when all of this tick's hits and clashes are over.
    pub fn use_hit(&mut self, removal: Removal) {
        self.hits_left = self.hits_left.saturating_sub(1);
        if self.hits_left <= 0 && (self.removes_when_spent || removal == Removal::Cancelled) {
            self.removal = Some(removal);
        } else {
            self.begin_hit_pause();
        }
    }

    /// Even for a guard (`controllers/projectile-flight`). One that goes finishes the pause that it has, and takes no
    /// other (`hit/projectile-cancelled-in-its-hit-pause`).
    pub fn begin_hit_pause(&mut self) {
        self.pause = self.hit.on_hit.attacker_pause.max(0);
    }

    /// It costs one hit, however many victims it met (`hit/projectile-against-two`).
    pub fn pay_for_landing(&mut self) {
        if std::mem::take(&mut self.has_landed) {
            self.miss_ticks = self.miss_time.max(0);
            self.use_hit(Removal::Spent);
        }
    }

    pub fn end_hits(&mut self) {
        if let Some(removal) = self.removal.take().filter(|_| self.is_live()) {
            self.phase = ProjectilePhase::Spent(removal);
        }
    }

    /// It makes one more move as it goes (`controllers/projectile-flight`).
    fn remove(&mut self, setup: &Setup, removal: Removal) {
        let number = self.final_actions[removal as usize];
        // The action that is playing goes on, if it is that one or that one is missing (`controllers/projectile-removed-*`).
        let other =
            Animation::start(setup, self.animation.source, number, 1).filter(|_| number != self.animation.number);
        let last = (number >= 0).then(|| other.unwrap_or(self.animation));
        self.phase = if last.is_some() { ProjectilePhase::Going } else { ProjectilePhase::Gone };
        self.animation = last.unwrap_or(self.animation);
        self.position += self.velocity;
        (self.velocity, self.acceleration, self.velocity_factor) = (self.remove_velocity, Vector::ZERO, [1.0; 2]);
    }

    fn fly(&mut self, setup: &Setup, [left, right]: [f64; 2]) {
        self.position += self.velocity;
        self.velocity =
            Vector { x: self.velocity.x * self.velocity_factor[0], y: self.velocity.y * self.velocity_factor[1] };
        self.velocity += self.acceleration;
        // It faces the way that it flies (`picture/projectile-backwards`, `triggers/inguarddist-of-a-projectile`).
        self.facing = if self.velocity.x * self.facing < 0.0 { -self.facing } else { self.facing };
        let (camera, unit) = (&setup.stage.settings.camera, setup.stage.unit);
        let beyond_stage = GAME_WIDTH / 2.0 + self.stage_bound;
        let [least, most] = [camera.bound_left * unit - beyond_stage, camera.bound_right * unit + beyond_stage];
        let Vector { x, y } = self.position;
        // Beyond a height or stage bound it lives unless it is moving away (`controllers/projectile-made-out-of-bounds`).
        let passes = |at: f64, speed: f64, [low, high]: [f64; 2]| at < low && speed < 0.0 || at > high && speed > 0.0;
        let is_leaving = passes(x, self.velocity.x, [least, most]) || passes(y, self.velocity.y, self.height_bounds);
        if self.is_live()
            && (self.remove_time == 0 || x < left - self.edge_bound || x > right + self.edge_bound || is_leaving)
        {
            self.remove(setup, Removal::Expired);
        }
        self.remove_time -= i32::from(self.remove_time > 0);
        // `hit/projectile-expired-in-its-miss-time`.
        self.miss_ticks -= i32::from(self.miss_ticks > 0 && self.is_live());
    }
}

impl World {
    /// A helper has none: its projectiles are its root's.
    pub fn projectiles_of(&self, slot: Slot) -> impl Iterator<Item = &Projectile> {
        self.projectiles.iter().filter(move |projectile| projectile.owner == slot && projectile.is_live())
    }
}

impl Tick<'_> {
    pub fn fire_projectile(&mut self, parameters: &controllers::Projectile) {
        let (owner, source, facing) = (self.actor().root, Source::Entrant(self.actor().entrant), self.actor().facing);
        let place =
            free_place(self.world.projectiles.iter().filter(|other| other.owner == owner).map(|other| other.place));

        let (id, removes_when_spent) = (self.get(&parameters.projid), self.get(&parameters.projremove));
        let (remove_time, shadow) = (self.get(&parameters.projremovetime), self.get(&parameters.projshadow));
        let [miss_time, hits_left, priority] =
            [&parameters.projmisstime, &parameters.projhits, &parameters.projpriority].map(|count| self.get(count));
        let after_expiry = parameters.projremanim.as_ref().unwrap_or(&parameters.projhitanim);
        let after_cancel = parameters.projcancelanim.as_ref().unwrap_or(after_expiry);
        let projectile = Projectile {
            owner,
            place,
            id,
            phase: ProjectilePhase::Flying,
            hits_left,
            priority,
            miss_time,
            miss_ticks: 0,
            pause: 0,
            age: 0,
            paused: false,

            facing,
            removes_when_spent,
            removal: None,
            has_landed: false,
            remove_time,
            casts_shadow: casts_shadow(shadow),
            final_actions: [&parameters.projhitanim, after_expiry, after_cancel].map(|action| self.get(action)),
            velocity: self.vector(&parameters.velocity).facing(facing),
            velocity_factor: self.get(&parameters.velmul).map(f64::from),
            remove_velocity: self.vector(&parameters.remvelocity).facing(facing),
            acceleration: self.vector(&parameters.accel).facing(facing),
            scale: self.projectile_scale(parameters),
            hit: self.define_hit(&parameters.hit),
            position: self.projectile_origin(parameters.postype) + self.vector(&parameters.offset).facing(facing),
            sprite_priority: self.get(&parameters.projsprpriority),
            // `controllers/projectile-bounds-*`.
            stage_bound: self.get(&parameters.projstagebound).trunc(),
            edge_bound: self.get(&parameters.projedgebound).trunc(),
            height_bounds: self.get(&parameters.projheightbound).map(f64::trunc),
            animation: Animation::start(self.setup, source, self.get(&parameters.projanim), 1).unwrap_or_default(),
            move_time: MoveTime([self.get(&parameters.pausemovetime), self.get(&parameters.supermovetime)]),
            palette: self.projectile_palette(parameters),
            trail: self.trail(&parameters.afterimage, None),
            serial: self.world.show.projectiles_fired,
        };
        // Only now (`controllers/projectile-past-the-limit`).
        if place >= self.setup.rules.projectile_limit {
            return self.warn(Warning::TooManyProjectiles);
        }
        self.world.show.projectiles_fired = projectile.serial.wrapping_add(1);
        let index = self.world.projectiles.partition_point(|other| (other.owner, other.place) < (owner, place));
        self.world.projectiles.insert(index, projectile);
    }

    fn projectile_origin(&self, postype: PosType) -> Vector {
        match postype {
            PosType::P1 | PosType::P2 => self.origin_of(postype).0,
            // No edge is used (`picture/projectile-postype-facing-right`).
            _ => Vector { x: self.world.camera.position.x, y: self.actor().footing.ground },
        }
    }

    fn projectile_palette(&mut self, parameters: &controllers::Projectile) -> Option<PaletteMap> {
        let (is_own, remap) = (self.get(&parameters.ownpal), self.get(&parameters.remappal));
        is_own.then(|| self.inherited_palette(true, remap))
    }

    fn projectile_scale(&mut self, parameters: &controllers::Projectile) -> [f32; 2] {
        let [x, y] = self.get(&parameters.projscale);
        let constants = &self.actor().constants;
        match constants.whole(Constant::ProjectileDoScale) {
            0 => [x, y],
            _ => [x * constants[Constant::XScale] as f32, y * constants[Constant::YScale] as f32],
        }
    }

    pub fn move_projectiles(&mut self) {
        let world = &mut *self.world;
        let (pause, edges) = (world.pauses.current, world.camera.edges());
        for projectile in &mut world.projectiles {
            // `controllers/projectile-of-a-paused-owner`.
            let waits_for_owner = world.actors[projectile.owner].paused && projectile.age > 0;
            projectile.paused = waits_for_owner || projectile.move_time.stops(pause, projectile.age);

            if projectile.paused {
                continue;
            }

            if let ProjectilePhase::Spent(removal) = projectile.phase {
                projectile.remove(self.setup, removal);
            } else if projectile.pause > 0 {
                // Only a final action waits (`hit/boxes-of-a-projectile-in-its-hit-pause`, `hit/final-action-in-a-hit-pause`).
                projectile.paused = !projectile.is_live();
                projectile.pause -= 1;
            } else {
                projectile.fly(self.setup, edges);
                projectile.age = projectile.age.saturating_add(1);
            }
        }
    }

    /// Runs after hits, so that they use the element that was drawn.
    pub fn advance_projectiles(&mut self) {
        let world = &mut *self.world;
        world.projectiles.retain_mut(|projectile| {
            let has_ended = projectile.animation.time_past_end() >= 0;
            if !projectile.paused {
                projectile.animation.advance(self.setup);
                projectile.trail.timer.advance();
            }
            match projectile.phase {
                ProjectilePhase::Flying | ProjectilePhase::Spent(_) => true,
                ProjectilePhase::Going => !has_ended,
                ProjectilePhase::Gone => false,
            }
        });
    }
}
