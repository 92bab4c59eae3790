//! Controllers of position and velocity.

use crate::fight::actor::Slot;
use crate::fight::bind::Bind;
use crate::fight::tick::Tick;
use crate::fight::vector::Vector;
use crate::script::controllers::*;

impl Tick<'_> {
    pub(super) fn pos_set(&mut self, position: &PosSet) {
        let [x, y] = self.get(&position.to);
        let (centre, ground) = (self.world.camera.position.x, self.actor().footing.ground);
        let position = &mut self.actor_mut().position;
        *position = Vector { x: x.map_or(position.x, |x| x + centre), y: y.map_or(position.y, |y| y + ground) };
    }

    pub(super) fn pos_add(&mut self, position: &PosAdd) {
        let offset = self.get(&position.by).map(Option::unwrap_or_default);
        self.actor_mut().position = self.actor().at_offset(offset.into());
    }

    pub(super) fn vel_mul(&mut self, factors: &VelMul) {
        self.actor_mut().velocity.x *= self.get(&factors.x).map_or(1.0, f64::from);
        self.actor_mut().velocity.y *= self.get(&factors.y).map_or(1.0, f64::from);
    }

    pub(super) fn screen_bound(&mut self, bound: &ScreenBound) {
        self.actor_mut().this_tick.screen_bound = self.get(&bound.value);
        self.actor_mut().this_tick.moves_camera = self.get(&bound.movecamera);
    }

    pub(super) fn width(&mut self, width: &Width) {
        let both = width.value.as_ref().map(|(front, back)| [self.get(front), self.get(back).unwrap_or(0.0)]);
        self.actor_mut().this_tick.edge_width = both.unwrap_or_else(|| self.get(&width.edge)).map(f64::round);
        self.actor_mut().this_tick.push_width = both.unwrap_or_else(|| self.get(&width.player));
    }

    pub(super) fn bind_to(&mut self, binder: Option<Slot>, bind: &BindToParent) {
        let Some(binder) = binder else { return };
        let (ticks, facing, offset) = (self.get(&bind.time), self.get(&bind.facing), self.vector(&bind.pos));
        self.actor_mut().bind = Some(Bind { to: self.world.handle(binder), offset, ticks, facing, is_target: false });
    }
}
