//! The camera, and the screen's edges that hold the actors.

use super::setup::Setup;
use super::tick::Tick;
use super::vector::Vector;
use crate::script::character::GAME_WIDTH;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    /// Of the screen's centre sideways, and of its resting height vertically.
    pub position: Vector,
    pub zoom: f32,
    /// The x that the camera is heading for, from which the edges that hold the actors are measured.
    heading: f32,
    /// The y before the stage's bounds cut it.
    free_y: f32,
    /// Whether it glides to its heading, and does not jump there.
    pub gliding: bool,
}

impl Camera {
    pub fn at_start(setup: &Setup) -> Self {
        let (settings, unit) = (&setup.stage.settings.camera, setup.stage.unit);
        let position = Vector::from(settings.start) * unit;
        Self { position, zoom: 1.0, heading: position.x, free_y: position.y, gliding: false }
    }

    /// The size of the visible part of the stage.
    pub fn view(&self, setup: &Setup) -> Vector {
        Vector { x: GAME_WIDTH, y: setup.rules.screen_height } * (1.0 / self.zoom)
    }

    /// The stage x of the screen's left and right edge.
    pub fn edges(&self) -> [f32; 2] {
        let half = GAME_WIDTH / 2.0 / self.zoom;
        [self.position.x - half, self.position.x + half]
    }

    /// The stage y of the screen's top.
    pub fn top(&self, setup: &Setup) -> f32 {
        let stage = &setup.stage;
        let extra_height = setup.rules.screen_height - stage.settings.localcoord[1] * stage.unit;
        self.position.y - (stage.settings.z_offset * stage.unit + extra_height) / self.zoom
    }
}

impl Tick<'_> {
    /// How far left and right a screen-bound actor may go.
    pub fn screen_limits(&self) -> [f32; 2] {
        let (stage, camera) = (&self.setup.stage, &self.world.camera);
        let half = GAME_WIDTH / 2.0 / camera.zoom;
        let [left, right] = stage.settings.screen_margins.map(|margin| half - margin * stage.unit);
        [camera.heading - left, camera.heading + right]
    }

    pub fn hold_on_screen(&mut self) {
        let [left, right] = self.screen_limits();
        let stage = &self.setup.stage;
        let [least, most] = stage.settings.player_bounds.map(|bound| bound * stage.unit);
        let actor = self.actor_mut();
        if actor.this_tick.screen_bound {
            let [left_width, right_width] = actor.left_and_right(actor.this_tick.edge_width);
            actor.position.x = actor.position.x.max(left + left_width).min(right - right_width);
        }
        if actor.acts_as_player() {
            actor.position.x = actor.position.x.max(least).min(most);
        }
    }

    /// It follows after each player's turn, and once more at the end of the tick.
    pub fn follow_with_camera(&mut self) {
        if self.actor().acts_as_player() {
            self.follow();
        }
    }

    pub fn finish_camera(&mut self) {
        self.follow();
        self.for_each_actor(Self::hold_on_screen);
    }

    fn follow(&mut self) {
        let (mut leftmost, mut rightmost, mut highest) = (f32::MAX, f32::MIN, f32::MAX);
        for (_, actor) in self.world.each() {
            let [sideways, vertically] = actor.this_tick.moves_camera;
            if sideways {
                (leftmost, rightmost) = (leftmost.min(actor.position.x), rightmost.max(actor.position.x));
            }
            if vertically {
                highest = highest.min(actor.position.y);
            }
        }
        self.follow_sideways(leftmost, rightmost);
        self.follow_vertically(if highest == f32::MAX { 0.0 } else { highest });
    }

    fn follow_sideways(&mut self, leftmost: f32, rightmost: f32) {
        let (settings, unit) = (&self.setup.stage.settings.camera, self.setup.stage.unit);
        let camera = &mut self.world.camera;
        let reach = GAME_WIDTH / 2.0 - settings.tension * unit;
        let (least, most) = (rightmost - reach, leftmost + reach);
        let heading = if least > most { (least + most) / 2.0 } else { camera.heading.max(least).min(most) };
        camera.heading = heading.max(settings.bound_left * unit).min(settings.bound_right * unit);
        let distance = camera.heading - camera.position.x;
        camera.gliding |= distance.abs() > 20.0;
        let step = distance.abs() * 0.05 + 0.1;
        camera.gliding &= step < distance.abs();
        camera.position.x = if camera.gliding { camera.position.x + step.copysign(distance) } else { camera.heading };
    }

    fn follow_vertically(&mut self, highest: f32) {
        let (settings, unit) = (&self.setup.stage.settings.camera, self.setup.stage.unit);
        let camera = &mut self.world.camera;
        let wanted = (highest + settings.floor_tension * unit) * settings.vertical_follow;
        let distance = wanted - camera.free_y;
        camera.free_y = if distance.abs() < 1.0 { wanted } else { camera.free_y + distance * 0.15 };
        camera.position.y = camera.free_y.max(settings.bound_high * unit).min(settings.bound_low * unit);
    }
}
