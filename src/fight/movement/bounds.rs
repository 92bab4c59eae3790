//! The edges of the screen and of the stage, which hold the actors.

use crate::fight::actor::Actor;
use crate::fight::tick::Tick;
use crate::fight::world::setup::Setup;
use crate::fight::world::vector::between;

/// The least and the greatest x that the screen and the stage allow.
pub struct Walls<'a> {
    setup: &'a Setup,
    screen: [f64; 2],
    stage: [f64; 2],
}

impl Walls<'_> {
    #[inline]
    pub fn hold(&self, actor: &mut Actor) {
        if actor.this_tick.screen_bound {
            let [left_width, right_width] = actor.left_and_right(actor.this_tick.edge_width);
            actor.corners = self.screen;
            actor.position.x = between(actor.position.x, self.screen[0] + left_width, self.screen[1] - right_width);
        }
        let x = between(actor.position.x, self.stage[0], self.stage[1]);
        let may_leave = || self.setup.character(actor.entrant).info.version.may_leave_stage();
        if x != actor.position.x && (actor.this_tick.screen_bound || !may_leave()) {
            actor.position.x = x;
        }
    }
}

impl<'a> Tick<'a> {
    /// How far left and right a screen-bound actor may go.
    pub fn screen_limits(&self) -> [f64; 2] {
        let (stage, [left, right]) = (&self.setup.stage, self.world.camera.heading);
        let [left_margin, right_margin] = stage.settings.screen_margins;
        [left + left_margin * stage.unit, right - right_margin * stage.unit]
    }

    pub fn walls(&self) -> Walls<'a> {
        let stage = &self.setup.stage;
        Walls {
            setup: self.setup,
            screen: self.screen_limits(),
            stage: stage.settings.player_bounds.map(|bound| bound * stage.unit),
        }
    }

    pub fn hold_on_screen(&mut self) {
        self.walls().hold(self.actor_mut());
    }
}
