//! Explods: animations that take no part in the fight.

use crate::fight::actor::Handle;
use crate::fight::actor::animation::{Animation, Source};
use crate::fight::event::Warning;
use crate::fight::show::look::{PaletteMap, blend, casts_shadow};
use crate::fight::tick::Tick;
use crate::fight::world::pause::MoveTime;
use crate::fight::world::slot::Slot;
use crate::fight::world::vector::Vector;
use crate::format::air::Blend;
use crate::script::character::GAME_WIDTH;
use crate::script::controllers::{self, ExplodBindTime};
use crate::script::parameter::Origin;
use crate::script::words::{PosType, Space};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Explod {
    /// Its place among the explods and sparks, which decides between those of one depth (`picture/explod-slots`).
    pub slot: u32,
    pub owner: Handle,
    /// Whose sprites it uses, unless its animation is a common one.
    pub entrant: usize,
    pub id: i32,
    pub animation: Animation,
    /// Ticks that it has moved for.
    pub age: i32,
    /// Negative for never.
    pub remove_time: i32,
    pub remove_on_get_hit: bool,
    pub ignores_hit_pause: bool,
    pub move_time: MoveTime,

    /// On the stage, or from the screen's top left corner.
    pub position: Vector,
    pub space: Space,
    pub velocity: Vector,
    pub acceleration: Vector,
    pub facing: f64,
    pub anchor: Anchor,
    pub offset: Vector,
    /// Ticks for which it still follows its anchor; negative for ever.
    pub bind_time: i32,

    pub vertical_facing: f32,
    pub scale: [f32; 2],
    /// About the z, y and x axis, in degrees.
    pub angles: [f32; 3],
    pub sprite_priority: i32,
    pub on_top: bool,
    /// Behind the lifebars. Only GameMakeAnim can ask for it.
    pub under: bool,
    pub casts_shadow: bool,
    pub blend: Option<Blend>,
    /// Without one it shares its owner's palette and palette effect.
    pub palette: Option<PaletteMap>,
}

/// What an explod's offset is from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Actor(Handle),
    /// A point on the screen, from its top left corner.
    Screen(Vector),
    Origin,
}

impl Explod {
    pub(super) fn new(owner: Handle, entrant: usize, animation: Animation) -> Self {
        Self {
            slot: 0,
            owner,
            entrant,
            id: 0,
            animation,
            age: 0,
            remove_time: animation.length(),
            remove_on_get_hit: false,
            ignores_hit_pause: true,
            move_time: MoveTime::default(),
            position: Vector::ZERO,
            space: Space::Stage,
            velocity: Vector::ZERO,
            acceleration: Vector::ZERO,
            facing: 1.0,
            anchor: Anchor::Origin,
            offset: Vector::ZERO,
            bind_time: 0,
            vertical_facing: 1.0,
            scale: [1.0; 2],
            angles: [0.0; 3],
            sprite_priority: 0,
            on_top: false,
            under: false,
            casts_shadow: false,
            blend: None,
            palette: None,
        }
    }

    /// A negative id stands for any.
    pub fn is(&self, owner: Handle, id: i32) -> bool {
        if id < 0 { self.owner == owner } else { id == self.id && self.owner == owner }
    }

    fn has_expired(&self) -> bool {
        (0..=self.age).contains(&self.remove_time)
    }
}

/// Replaces a value if the parameter was given.
fn update<T>(value: &mut T, given: Option<T>) {
    if let Some(given) = given {
        *value = given;
    }
}

fn update_vector(vector: &mut Vector, [x, y]: [Option<f64>; 2]) {
    update(&mut vector.x, x);
    update(&mut vector.y, y);
}

impl Tick<'_> {
    pub fn make_explod(&mut self, parameters: &controllers::Explod) {
        let animation = self.explod_animation(parameters);
        let palette = self.explod_palette(parameters, animation.is_some_and(|own| own.source == Source::Common));
        let Some(animation) = animation else { return };
        if !self.has_room_for_explod() {
            return self.warn(Warning::TooManyExplods);
        }
        let mut explod =
            Explod { bind_time: 1, palette, ..Explod::new(self.handle(), self.actor().entrant, animation) };
        update(&mut explod.id, self.get(&parameters.id));
        let default =
            if self.state_owner().info.version.places_explods_from_owner() { PosType::P1 } else { PosType::None };
        self.configure_explod(&mut explod, parameters, parameters.postype.or(Some(default)));
        explod.slot = self.free_explod_slot();
        self.world.explods.push(explod);
    }

    /// The lowest, looked for a word of slots at a time.
    pub(super) fn free_explod_slot(&self) -> u32 {
        let mut first = 0;
        loop {
            let slots =
                self.world.explods.iter().chain(&self.world.sparks).map(|explod| explod.slot.wrapping_sub(first));
            match slots.fold(0, |taken, slot| taken | 1_u64.unbounded_shl(slot)) {
                u64::MAX => first += u64::BITS,
                taken => return first + taken.trailing_ones(),
            }
        }
    }

    /// Sparks and dust take up room too (`crowd-rules/sparks-and-the-explod-limit`).
    pub(super) fn has_room_for_explod(&self) -> bool {
        self.world.explods.len() + self.world.sparks.len() < self.setup.rules.explod_limit
    }

    pub fn modify_explods(&mut self, parameters: &controllers::Explod) {
        let (owner, id) = (self.handle(), self.get(&parameters.id).unwrap_or(-1));
        for index in 0..self.world.explods.len() {
            if !self.world.explods[index].is(owner, id) {
                continue;
            }
            let mut explod = self.world.explods[index];
            self.configure_explod(&mut explod, parameters, parameters.postype);
            self.world.explods[index] = explod;
        }
    }

    fn explod_animation(&mut self, parameters: &controllers::Explod) -> Option<Animation> {
        let own_first = (Source::Entrant(self.actor().entrant), 0);
        let (source, number) = parameters.anim.as_ref().map_or(own_first, |anim| self.action(anim, Origin::Own));
        // `reports/explod-with-a-missing-animation`.
        let animation = Animation::start(self.setup, source, number.max(0), 1);
        if animation.is_none() {
            self.warn(Warning::MissingAction(number));
        }
        animation
    }

    /// A common effect has its own unless it says otherwise (`lifebar/darkened-palettes`).
    fn explod_palette(&mut self, parameters: &controllers::Explod, is_common: bool) -> Option<PaletteMap> {
        let (is_own, [group, number]) = (self.get(&parameters.ownpal), self.get(&parameters.remappal));
        let destination = [group.filter(|&group| group >= 0).unwrap_or(-1), number.unwrap_or(0)];
        is_own.unwrap_or(is_common).then(|| self.inherited_palette(true, destination))
    }

    fn place_explod(&mut self, explod: &mut Explod, parameters: &controllers::Explod, postype: PosType) {
        let [is_mirrored, is_flipped] =
            [&parameters.facing, &parameters.vfacing].map(|facing| self.get(facing).map(i32::is_negative));
        let offset = Vector::from(self.get(&parameters.pos).map(Option::unwrap_or_default));
        let scatter = parameters.random.each_ref().map(|size| {
            let size = self.get(size).unwrap_or(0.0);
            self.world.random.scatter(size)
        });
        let facing = self.actor().facing;
        let edge = |is_right: bool| Anchor::Screen(Vector { x: if is_right { GAME_WIDTH - 1.0 } else { 0.0 }, y: 0.0 });
        let follow = |slot| (Anchor::Actor(self.world.handle(slot)), self.world.actors[slot].facing);
        let (anchor, direction) = match postype {
            PosType::P1 => follow(self.me()),
            PosType::P2 => follow(self.world.opponent(self.me()).unwrap_or(self.me())),
            PosType::Front => (edge(facing > 0.0), 1.0),
            PosType::Back => (edge(facing < 0.0), facing),
            PosType::Left => (edge(false), 1.0),
            PosType::Right => (edge(true), 1.0),
            PosType::None if parameters.space == Some(Space::Screen) => (edge(false), 1.0),
            PosType::None => (Anchor::Origin, 1.0),
        };
        (explod.anchor, explod.offset) = (anchor, offset.facing(direction) + scatter.into());
        explod.facing = if is_mirrored == Some(true) { -direction } else { direction };
        update(&mut explod.vertical_facing, is_flipped.map(|is_flipped| if is_flipped { -1.0 } else { 1.0 }));
        explod.bind_time = if explod.bind_time == 0 { 1 } else { explod.bind_time };
        let along = |[x, y]: [Option<f64>; 2]| [x.map(|x| x * direction), y];
        let velocity = if parameters.vel[0].is_some() { &parameters.vel } else { &parameters.velocity };
        update_vector(&mut explod.velocity, along(self.get(velocity)));
        update_vector(&mut explod.acceleration, along(self.get(&parameters.accel)));
    }

    /// ModifyExplod changes the place and the motion only when it is given a `postype` (`picture/modifyexplod`).
    fn configure_explod(&mut self, explod: &mut Explod, parameters: &controllers::Explod, postype: Option<PosType>) {
        if let Some(postype) = postype {
            self.place_explod(explod, parameters, postype);
        }
        let angles = [&parameters.angle, &parameters.yangle, &parameters.xangle];
        let values = explod.scale.iter_mut().chain(&mut explod.angles);
        values.zip(parameters.scale.iter().chain(angles)).for_each(|(value, given)| update(value, self.get(given)));
        let (bind_time, bind_id) = (self.get(&parameters.bindtime), self.get(&parameters.bindid));
        if postype.is_some() {
            let bound = bind_id.and_then(|id| if id == -1 { Some(self.me()) } else { self.world.find_id(id) });
            update(&mut explod.anchor, bound.map(|slot| Anchor::Actor(self.world.handle(slot))));
            update(&mut explod.bind_time, bind_time);
            explod.space = if matches!(explod.anchor, Anchor::Screen(_)) { Space::Screen } else { Space::Stage };
            self.follow_anchor(explod);
        }
        update(&mut explod.on_top, self.get(&parameters.ontop));
        let remove_time = self.get(&parameters.removetime);
        // -2 is what is left of the action, though it counts from the start (`controllers/modifyexplod-removetime*`).
        let left = explod.animation.length().saturating_sub(explod.age);
        let whole_action = if left == -1 || left < 0 && explod.age == 0 { -1 } else { left.max(0) };
        update(&mut explod.remove_time, remove_time.map(|time| if time < -1 { whole_action } else { time }));
        update(&mut explod.move_time.0[1], self.get(&parameters.supermovetime));
        update(&mut explod.move_time.0[0], self.get(&parameters.pausemovetime));
        if parameters.supermove.is_some()
            && explod.move_time.0[1] == 0
            && self.peek(&parameters.supermove) == Some(true)
        {
            explod.move_time.0[1] = -1;
        }
        if !explod.on_top {
            update(&mut explod.sprite_priority, self.get(&parameters.sprpriority));
        }
        if let [Some(red), green, blue] = self.get(&parameters.shadow) {
            explod.casts_shadow = casts_shadow([red, green.unwrap_or(0), blue.unwrap_or(0)]);
        }
        update(&mut explod.remove_on_get_hit, self.get(&parameters.removeongethit));
        update(&mut explod.ignores_hit_pause, self.get(&parameters.ignorehitpause));
        update(&mut explod.blend, parameters.trans.map(|kind| blend(kind, self.get(&parameters.alpha))));
    }

    pub fn remove_explods(&mut self, id: i32) {
        let owner = self.handle();
        // Characters ask on every tick, and nearly always in vain.
        if self.world.explods.iter().any(|explod| explod.is(owner, id)) {
            self.world.explods.retain(|explod| !explod.is(owner, id));
        }
    }

    pub fn remove_explods_on_get_hit(&mut self, victim: Slot) {
        let owner = self.world.handle(victim);
        self.world.explods.retain(|explod| !(explod.remove_on_get_hit && explod.owner == owner));
    }

    pub fn explod_bind_time(&mut self, bind: &ExplodBindTime) {
        let (owner, id) = (self.handle(), self.get(&bind.id));
        let ticks = self.get(&bind.time).or_else(|| self.get(&bind.value)).unwrap_or(1);
        self.world.explods.iter_mut().filter(|explod| explod.is(owner, id)).for_each(|explod| explod.bind_time = ticks);
    }

    pub fn move_explods(&mut self) {
        if !self.world.explods.is_empty() {
            let mut explods = std::mem::take(&mut self.world.explods);
            self.move_all(&mut explods);
            self.world.explods = explods;
        }
        if !self.world.sparks.is_empty() {
            let mut sparks = std::mem::take(&mut self.world.sparks);
            self.move_all(&mut sparks);
            self.world.sparks = sparks;
        }
    }

    #[inline(never)]
    fn move_all(&self, explods: &mut Vec<Explod>) {
        explods.retain_mut(|explod| self.move_explod(explod));
    }

    /// Says whether it lives on.
    #[inline(always)]
    fn move_explod(&self, explod: &mut Explod) -> bool {
        let owner = || self.world.find(explod.owner).map(|slot| &self.world.actors[slot]);
        let waits_for_owner = !explod.ignores_hit_pause && owner().is_some_and(|owner| owner.in_hit_pause);
        if explod.move_time.stops(self.world.pauses.current, explod.age) || waits_for_owner {
            return true;
        }
        if explod.age > 0 {
            explod.animation.advance(self.setup);
        }
        if explod.has_expired() {
            return false;
        }
        // The screen holds it for one tick only, and it gathers speed while it is held (`picture/explod-binds`).
        if explod.bind_time == 0 || explod.age > 0 && matches!(explod.anchor, Anchor::Screen(_)) {
            explod.position += explod.velocity;
        } else {
            self.follow_anchor(explod);
            explod.bind_time -= i32::from(explod.bind_time > 0);
        }
        if explod.age > 0 {
            explod.velocity += explod.acceleration;
        }
        explod.age = explod.age.saturating_add(1);
        true
    }

    fn follow_anchor(&self, explod: &mut Explod) {
        let origin = match explod.anchor {
            Anchor::Actor(handle) => self.world.find(handle).map(|slot| self.world.actors[slot].drawn_position()),
            Anchor::Screen(point) => Some(point),
            Anchor::Origin => Some(Vector::ZERO),
        };
        match origin {
            Some(origin) => explod.position = origin + explod.offset,
            None => explod.bind_time = 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::fight::Fight;

    #[test]
    fn an_explod_goes_after_its_remove_time() {
        let text = "
            [Statedef 200]
            [State 200]
            type = Explod
            trigger1 = Time = 0
            anim = 0
            removetime = 2";
        assert_eq!(Fight::sample(text).values("NumExplod"), [1, 1, 0]);
    }
}
