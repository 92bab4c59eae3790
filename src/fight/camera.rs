//! The camera, and the screen's edges that hold the actors.

use super::setup::Setup;
use super::tick::Tick;
use super::vector::Vector;
use crate::format::stage::CameraSettings;
use crate::script::character::GAME_WIDTH;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    /// The stage x of the screen's centre, and how far the ground is above its `zoffset` on the screen.
    pub position: Vector,
    pub zoom: f64,
    /// The x that the camera is heading for, from which the edges that hold the actors are measured.
    heading: f64,
    /// The y that the camera is heading for, before the stage's bounds cut it.
    free_y: f64,
    /// How far it is below its resting height, on the stage. `position` has that on the screen.
    pub scroll_y: f64,
}

impl Camera {
    pub fn at_start(setup: &Setup) -> Self {
        let (settings, unit) = (&setup.stage.settings.camera, setup.stage.unit);
        let (start, zoom) = (Vector::from(settings.start) * unit, settings.start_zoom);
        let position = Vector { y: setup.stage.rest_height(setup.rules.screen_height) + start.y * zoom, ..start };
        Self { position, zoom, heading: start.x, free_y: start.y, scroll_y: start.y }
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
        (self.position.y - stage.settings.z_offset * stage.unit) / self.zoom
    }
}

impl CameraSettings {
    /// Half the width that the screen shows, zoomed all the way in and all the way out.
    fn half_widths(&self) -> [f64; 2] {
        [self.zoom_in, self.zoom_out].map(|zoom| GAME_WIDTH / 2.0 / zoom)
    }
}

impl Tick<'_> {
    /// How far left and right a screen-bound actor may go.
    pub fn screen_limits(&self) -> [f64; 2] {
        let (stage, camera) = (&self.setup.stage, &self.world.camera);
        let (settings, [left, right]) =
            (&stage.settings.camera, stage.settings.screen_margins.map(|margin| margin * stage.unit));
        let [_, widest] = settings.half_widths();
        let zoom = if self.world.round.is_starting() { camera.zoom } else { settings.zoom_out };
        let reach = |margin: f64| (GAME_WIDTH / 2.0 - margin) / zoom;
        [
            (camera.heading - reach(left)).max(settings.bound_left * stage.unit - widest + left),
            (camera.heading + reach(right)).min(settings.bound_right * stage.unit + widest - right),
        ]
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
        actor.position.x = actor.position.x.max(least).min(most);
    }

    pub fn finish_camera(&mut self) {
        self.for_each_actor(Self::hold_on_screen);
        self.follow_with_camera();
        self.for_each_actor(Self::hold_on_screen);
    }

    /// It follows after each actor's turn, and once more at the end of the tick.
    pub fn follow_with_camera(&mut self) {
        if self.world.round.is_starting() {
            return;
        }
        let (mut leftmost, mut rightmost) = ((f64::MAX, 0.0), (f64::MIN, 0.0));
        let (mut highest, mut lowest) = (f64::MAX, f64::MIN);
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
                (highest, lowest) = (highest.min(actor.position.y), lowest.max(actor.position.y));
            }
        }
        let (highest, lowest) = if highest > lowest { (0.0, 0.0) } else { (highest, lowest) };
        let half_width = self.wanted_half_width(rightmost.0 - leftmost.0, lowest - highest);
        self.follow_sideways(leftmost, rightmost, half_width);
        self.follow_vertically(highest, half_width);
    }

    /// The view takes in everyone and the tension around them, as far as the stage may zoom.
    fn wanted_half_width(&self, width: f64, height: f64) -> f64 {
        let (settings, unit) = (&self.setup.stage.settings.camera, self.setup.stage.unit);
        let [narrowest, widest] = settings.half_widths();
        let aspect = GAME_WIDTH / self.setup.rules.screen_height;
        let for_height =
            settings.vertical_tension.map_or(0.0, |[high, low]| (height + (high + low) * unit) * aspect / 2.0);
        (width / 2.0 + settings.tension * unit).max(for_height).max(narrowest).min(widest)
    }

    /// Each edge of the screen glides on its own, and the zoom follows from them (`stages/zoom-out-and-in`).
    fn follow_sideways(&mut self, leftmost: (f64, f64), rightmost: (f64, f64), half: f64) {
        let (settings, unit) = (&self.setup.stage.settings.camera, self.setup.stage.unit);
        let camera = &mut self.world.camera;
        let [narrowest, widest] = settings.half_widths();
        let tension = settings.tension * unit;
        // In 32 bits, whose rounding shows in the distances to the edges (`movement/camera-precision`).
        let edge = |x: f64, margin: f64| f64::from(x as f32 + margin as f32);
        let (least, most) = (edge(rightmost.0, tension) - half, edge(leftmost.0, -tension) + half);
        let heading = if least > most { (least + most) / 2.0 } else { camera.heading.max(least).min(most) };
        let slack = widest - half;
        camera.heading = heading.max(settings.bound_left * unit - slack).min(settings.bound_right * unit + slack);
        let jumps = self.world.round.state() == 0;
        let [left, right] = camera.edges();
        let leftward = if leftmost.0 < left + tension { -leftmost.1 } else { 0.0 };
        let rightward = if rightmost.0 > right - tension { rightmost.1 } else { 0.0 };
        let glide = |mut position: f64, heading: f64| {
            let speed = if heading < position { leftward } else { rightward };
            let step = ((heading - position).abs() * 0.05 + 0.1).max(if jumps { f64::MAX } else { speed });
            approach(&mut position, heading, step);
            position
        };
        if narrowest == widest && camera.zoom == settings.zoom_in {
            camera.position.x = glide(camera.position.x, camera.heading);
        } else {
            let [left, right] = [glide(left, camera.heading - half), glide(right, camera.heading + half)];
            camera.position.x = (left + right) / 2.0;
            camera.zoom = (GAME_WIDTH / (right - left).max(1.0)).clamp(settings.zoom_out, settings.zoom_in);
        }
    }

    fn follow_vertically(&mut self, highest: f64, half_width: f64) {
        let stage = &self.setup.stage;
        let (settings, unit, camera) = (&stage.settings.camera, stage.unit, &mut self.world.camera);
        let rest = stage.rest_height(self.setup.rules.screen_height);
        if let Some([high, _]) = settings.vertical_tension {
            // The highest actor is kept `tensionhigh` below the top (`stages/vertical-tension`).
            let wanted =
                highest - high * unit + (stage.settings.z_offset * unit - rest) * half_width * 2.0 / GAME_WIDTH;
            let distance = camera.scroll_y - wanted;
            let left = distance.abs() / 2.0 - 2.5;
            camera.scroll_y = if left <= 1.0 { wanted } else { wanted + left.copysign(distance) };
        } else {
            let wanted = (highest + settings.floor_tension * unit) * settings.vertical_follow;
            let distance = wanted - camera.free_y;
            let jumps = distance.abs() <= 1.0 || self.world.round.state() == 0;
            camera.free_y = if jumps { wanted } else { camera.free_y + distance * 0.15 };
            let left = (camera.free_y - camera.scroll_y).abs() - 0.5;
            let catching_up = if left > 5.0 { left * 0.1 * settings.vertical_follow } else { 0.0 };
            approach(&mut camera.scroll_y, camera.free_y, (0.5 + catching_up).next_up());
        }
        camera.scroll_y = camera.scroll_y.max(settings.bound_high * unit).min(settings.bound_low * unit);
        camera.position.y = rest + camera.scroll_y * camera.zoom;
    }
}

/// Takes a step towards the heading, or goes all the way if less than another step would be left.
fn approach(position: &mut f64, heading: f64, step: f64) {
    let distance = heading - *position;
    *position = if distance.abs() < 2.0 * step { heading } else { *position + step.copysign(distance) };
}
