//! Controllers of position and velocity.

use crate::fight::movement::bind::Bind;
use crate::fight::tick::Tick;
use crate::fight::world::slot::Slot;
use crate::fight::world::vector::{Vector, nearest};
use crate::script::controllers::*;

impl Tick<'_> {
    pub(super) fn set_position(&mut self, [x, y]: [Option<f64>; 2]) {
        let (centre, ground) = (self.world.camera.position.x, self.actor().footing.ground);
        let position = &mut self.actor_mut().position;
        *position = Vector { x: x.map_or(position.x, |x| x + centre), y: y.map_or(position.y, |y| y + ground) };
    }

    pub(super) fn add_position(&mut self, offset: [Option<f64>; 2]) {
        self.actor_mut().position = self.actor().at_offset(offset.map(Option::unwrap_or_default).into());
    }

    pub(super) fn vel_mul(&mut self, factors: &VelMul) {
        self.actor_mut().velocity.x *= self.get(&factors.x).map_or(1.0, f64::from);
        self.actor_mut().velocity.y *= self.get(&factors.y).map_or(1.0, f64::from);
    }

    pub(super) fn screen_bound(&mut self, bound: &ScreenBound) {
        self.actor_mut().this_tick.screen_bound = self.get(&bound.value);
        self.actor_mut().this_tick.moves_camera = self.get(&bound.movecamera);
    }

    /// `value` counts only without the other two (`crowd-rules/width-value-with-edge`).
    pub(super) fn width(&mut self, width: &Width) {
        let both = width.value.as_ref().filter(|_| width.edge.is_none() && width.player.is_none());
        let mut widths = |own: &Option<Widths>| {
            own.as_ref().or(both).map_or([0.0; 2], |(front, back)| {
                [self.get(front), self.get(back).unwrap_or(0.0)].map(|width| self.in_own_units(width))
            })
        };
        let (edge, player) = (widths(&width.edge), widths(&width.player));
        let flags = &mut self.actor_mut().this_tick;
        (flags.edge_width, flags.push_width) = (edge.map(nearest), player);
    }

    /// Even in a custom state (`controllers/*-in-a-custom-state-of-other-units`).
    pub(super) fn in_own_units(&self, length: f64) -> f64 {
        length * (self.actor().unit / self.unit())
    }

    pub(super) fn bind_to(&mut self, binder: Option<Slot>, bind: &BindToParent) {
        let Some(binder) = binder else { return };
        let (ticks, facing, offset) = (self.get(&bind.time), self.get(&bind.facing), self.vector(&bind.pos));
        self.actor_mut().bind =
            Some(Bind { to: self.world.handle(binder), offset, ticks, facing, is_target: false, has_held: false });
    }
}
