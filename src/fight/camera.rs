//! The camera, and the screen's edges that hold the actors.

use super::setup::Setup;
use super::tick::Tick;
use super::vector::Vector;
use crate::script::character::GAME_WIDTH;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    /// Of the screen's centre sideways, and of its resting height vertically.
    pub position: Vector,
    pub zoom: f64,
    /// The x that the camera is heading for, from which the edges that hold the actors are measured.
    heading: f64,
    /// The y that the camera is heading for, before the stage's bounds cut it.
    free_y: f64,
}

impl Camera {
    pub fn at_start(setup: &Setup) -> Self {
        let (settings, unit) = (&setup.stage.settings.camera, setup.stage.unit);
        let position = Vector::from(settings.start) * unit
            + Vector { x: 0.0, y: setup.stage.rest_height(setup.rules.screen_height) };
        Self { position, zoom: 1.0, heading: position.x, free_y: position.y }
    }

    /// The size of the visible part of the stage.
    pub fn view(&self, setup: &Setup) -> Vector {
        Vector { x: GAME_WIDTH, y: setup.rules.screen_height } * (1.0 / self.zoom)
    }

    /// The stage x of the screen's left and right edge.
    pub fn edges(&self) -> [f64; 2] {
        let half = GAME_WIDTH / 2.0 / self.zoom;
        [self.position.x - half, self.position.x + half]
    }

    /// The stage y of the screen's top.
    pub fn top(&self, setup: &Setup) -> f64 {
        let stage = &setup.stage;
        let extra_height = setup.rules.screen_height - stage.settings.localcoord[1] * stage.unit;
        self.position.y - (stage.settings.z_offset * stage.unit + extra_height) / self.zoom
    }
}

impl Tick<'_> {
    /// How far left and right a screen-bound actor may go.
    pub fn screen_limits(&self) -> [f64; 2] {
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

    pub fn finish_camera(&mut self) {
        self.follow_with_camera();
        self.for_each_actor(Self::hold_on_screen);
    }

    /// It follows after each actor's turn, and once more at the end of the tick.
    pub fn follow_with_camera(&mut self) {
        let (mut leftmost, mut rightmost, mut highest) = ((f64::MAX, 0.0), (f64::MIN, 0.0), f64::MAX);
        for (_, actor) in self.world.each() {
            let [sideways, vertically] = actor.this_tick.moves_camera;
            let puller = (actor.position.x, actor.velocity.x);
            if sideways && puller.0 < leftmost.0 {
                leftmost = puller;
            }
            if sideways && puller.0 > rightmost.0 {
                rightmost = puller;
            }
            if vertically {
                highest = highest.min(actor.position.y);
            }
        }
        self.follow_sideways(leftmost, rightmost);
        self.follow_vertically(if highest == f64::MAX { 0.0 } else { highest });
    }

    fn follow_sideways(&mut self, leftmost: (f64, f64), rightmost: (f64, f64)) {
        let (settings, unit) = (&self.setup.stage.settings.camera, self.setup.stage.unit);
        let camera = &mut self.world.camera;
        let reach = GAME_WIDTH / 2.0 - settings.tension * unit;
        let (least, most) = (rightmost.0 - reach, leftmost.0 + reach);
        let heading = if least > most { (least + most) / 2.0 } else { camera.heading.max(least).min(most) };
        camera.heading = heading.max(settings.bound_left * unit).min(settings.bound_right * unit);
        let distance = camera.heading - camera.position.x;
        let speed = if distance < 0.0 { -leftmost.1 } else { rightmost.1 };
        approach(&mut camera.position.x, camera.heading, (distance.abs() * 0.05 + 0.1).max(speed));
    }

    fn follow_vertically(&mut self, highest: f64) {
        let (settings, unit) = (&self.setup.stage.settings.camera, self.setup.stage.unit);
        let camera = &mut self.world.camera;
        let wanted = (highest + settings.floor_tension * unit) * settings.vertical_follow;
        let distance = wanted - camera.free_y;
        camera.free_y = if distance.abs() <= 1.0 || self.world.round.state() == 0 {
            wanted
        } else {
            camera.free_y + distance * 0.15
        };
        let left = (camera.free_y - camera.position.y).abs() - 0.5;
        let catching_up = if left > 5.0 { left * 0.1 * settings.vertical_follow } else { 0.0 };
        approach(&mut camera.position.y, camera.free_y, 0.5 + catching_up);
        camera.position.y = camera.position.y.max(settings.bound_high * unit).min(settings.bound_low * unit);
    }
}

/// Takes a step towards the heading, or goes all the way if less than another step would be left.
fn approach(position: &mut f64, heading: f64, step: f64) {
    let distance = heading - *position;
    *position = if distance.abs() <= 2.0 * step { heading } else { *position + step.copysign(distance) };
}
