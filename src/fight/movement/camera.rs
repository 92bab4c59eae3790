//! The camera.
//!
//! The camera has a heading, which at once takes in everyone it follows, and the screen glides after it. Actors are
//! held by the edges of the heading, not of the screen. Both have 32 bits, whose rounding shows in triggers.
//! The cases are in `tests/conformance/cases/camera`.

use crate::fight::actor::Actor;
use crate::fight::world::setup::Setup;
use crate::fight::world::vector::{Vector, between, greater, lesser, single};
use crate::script::character::GAME_WIDTH;
use crate::script::stage::Stage;

/// In one step, an edge of the screen covers this share of the way to its heading, and this length more.
const GLIDE_SHARE: f64 = 0.05;
const GLIDE_LEAST: f64 = 0.1;

/// With `tensionhigh`, the screen covers this share of the way up or down, and this length more.
const TENSION_SHARE: f64 = 0.5;
const TENSION_LEAST: f64 = 2.5;

/// With `verticalfollow`, the heading covers this share of the way up or down.
const RISE_SHARE: f64 = 0.15;
/// The screen follows by this length, and if it is then still further behind than `RISE_SLACK`, by a share of the
/// rest, times `verticalfollow`.
const RISE_LEAST: f64 = 0.5;
const RISE_SLACK: f64 = 5.0;
const CATCH_UP_SHARE: f64 = 0.1;

/// A height that is this close to where it is going goes all the way.
const SNAP_HEIGHT: f64 = 1.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    /// The stage x of the screen's centre, and how far the ground is above its `zoffset` on the screen.
    pub position: Vector,
    pub zoom: f64,
    /// How far it is below its resting height, on the stage. `position` has that on the screen.
    pub scroll_y: f64,
    edges: [f64; 2],
    /// Where the edges are going.
    pub(super) heading: [f64; 2],
    /// Where `scroll_y` is going, before the stage's bounds cut it.
    heading_y: f64,
    /// The y of `position` when nothing is scrolled.
    rest_y: f64,
}

/// The outermost of the actors that the camera follows.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Subjects {
    /// The least and the greatest x.
    sides: [f64; 2],
    /// How fast the actors at the sides move outwards.
    speeds: [f64; 2],
    highest: f64,
    lowest: f64,
}

impl Subjects {
    pub const NOBODY: Self =
        Self { sides: [f32::MAX as f64, f32::MIN as f64], speeds: [0.0; 2], highest: f64::MAX, lowest: f64::MIN };

    pub fn include(&mut self, actor: &Actor) {
        let ([sideways, vertically], Vector { x, y }) = (actor.this_tick.moves_camera, actor.position);
        // With its edge widths (`camera/edge-width`).
        let [left, right] = actor.left_and_right(actor.this_tick.edge_width);
        if sideways && x - left < self.sides[0] {
            (self.sides[0], self.speeds[0]) = (x - left, -actor.velocity.x);
        }
        if sideways && x + right > self.sides[1] {
            (self.sides[1], self.speeds[1]) = (x + right, actor.velocity.x);
        }
        if vertically {
            (self.highest, self.lowest) = (lesser(self.highest, y), greater(self.lowest, y));
        }
    }

    /// The least and the greatest x that should be in view. They have 32 bits, whose rounding shows in the distances
    /// to the edges (`movement/camera-precision`).
    fn with_tension(&self, stage: &Stage) -> [f64; 2] {
        let tension = stage.settings.camera.tension * stage.unit;
        [single(self.sides[0]) - tension, single(self.sides[1]) + tension]
    }
}

impl Camera {
    pub fn at_start(setup: &Setup) -> Self {
        let (settings, unit) = (&setup.stage.settings.camera, setup.stage.unit);
        let (start, zoom) = (Vector { x: settings.start[0], y: settings.start[1] * unit }, settings.start_zoom);
        let rest_y = setup.stage.rest_height(setup.rules.screen_height);
        let edges = [start.x - width_at(zoom) / 2.0, start.x + width_at(zoom) / 2.0];
        let position = Vector { y: rest_y + start.y * zoom, ..start };
        Self { position, zoom, scroll_y: start.y, edges, heading: edges, heading_y: start.y, rest_y }
    }

    pub fn jump_to(&mut self, x: f64) {
        self.edges = self.edges.map(|edge| single(edge + x - self.position.x));
        (self.heading, self.position.x) = (self.edges, x);
    }

    /// The size of the visible part of the stage.
    pub fn view(&self, setup: &Setup) -> Vector {
        Vector { x: GAME_WIDTH, y: setup.rules.screen_height } * (1.0 / self.zoom)
    }

    /// The stage x of the screen's left and right edge.
    pub fn edges(&self) -> [f64; 2] {
        [-0.5, 0.5].map(|side| single(self.position.x + side * width_at(self.zoom)))
    }

    /// The stage y of the screen's top.
    pub fn top(&self, setup: &Setup) -> f64 {
        let stage = &setup.stage;
        (self.position.y - (stage.settings.z_offset * stage.unit).trunc()) / self.zoom
    }

    /// One step. It has no lag sideways on its first tick (`hit/corner-push-by-distance`), and its vertical heading has
    /// none during the fade-in (`movement/camera-vertical-steps`).
    pub(super) fn follow(&mut self, setup: &Setup, subjects: Subjects, [jumps, is_fading_in]: [bool; 2]) {
        let stage = &*setup.stage;
        let settings = &stage.settings.camera;
        // With nobody to follow on either axis, it only finishes rising (`camera/following-nobody`).
        if subjects.highest <= subjects.lowest && subjects.sides[0] <= subjects.sides[1] {
            let width = self.head_for(setup, &subjects);
            if self.edges != self.heading {
                self.glide(stage, &subjects, jumps);
            }
            match settings.vertical_tension {
                Some([high, _]) => self.keep_below_top(stage, subjects.highest - high * stage.unit, width),
                None => self.head_up(stage, subjects.highest, is_fading_in),
            }
        }
        if settings.vertical_tension.is_none() && self.scroll_y != self.heading_y {
            self.rise(stage);
        }
        self.scroll_y =
            single(between(self.scroll_y, settings.bound_high * stage.unit, settings.bound_low * stage.unit));
        self.position.y = self.rest_y + self.scroll_y * self.zoom;
    }

    /// The heading takes in everyone and the tension around them, as far as the stage may zoom. Returns its width.
    fn head_for(&mut self, setup: &Setup, subjects: &Subjects) -> f64 {
        let (settings, unit) = (&setup.stage.settings.camera, setup.stage.unit);
        let [narrowest, widest] = [settings.zoom_in, settings.zoom_out].map(width_at);
        let [least, most] = subjects.with_tension(&setup.stage);
        let [first, last] = stage_ends(&setup.stage);
        let seen = [greater(least, first), lesser(most, last)];
        let for_height = settings.vertical_tension.map_or(0.0, |[high, low]| {
            (subjects.lowest - subjects.highest + (high + low) * unit) * GAME_WIDTH / setup.rules.screen_height
        });
        let width = between(greater(seen[1] - seen[0], for_height), narrowest, widest);

        let around = |[left, right]: [f64; 2]| {
            let centre = single((left + right) / 2.0);
            [single(centre - width / 2.0), single(centre + width / 2.0)]
        };
        let wanted = match around(self.heading) {
            _ if seen[1] - seen[0] == width => seen,
            _ if most - least >= width => around([least, most]),
            [left, right] if left > least => [least, right + least - left],
            [left, right] if right < most => [left + most - right, most],
            edges => edges,
        };
        let heading = match wanted.map(single) {
            [_, right] if right > last => [last - width, last],
            [left, _] if left < first => [first, first + width],
            edges => edges,
        };
        self.heading = heading.map(single);
        width
    }

    /// Each edge glides on its own, and the zoom follows from them.
    fn glide(&mut self, stage: &Stage, subjects: &Subjects, jumps: bool) {
        let (settings, [left, right]) = (&stage.settings.camera, self.edges);
        // An actor inside the tension lends the edges its speed, unless the stage ends there.
        let ([least, most], [first, last]) = (subjects.with_tension(stage).map(single), stage_ends(stage).map(single));
        let leftward = if greater(least, first) < left { subjects.speeds[0] } else { 0.0 };
        let rightward = if lesser(most, last) > right { subjects.speeds[1] } else { 0.0 };
        for (edge, heading) in self.edges.iter_mut().zip(self.heading) {
            let distance = heading - *edge;
            let speed = if distance < 0.0 { leftward } else { rightward };
            let step = greater(distance.abs() * GLIDE_SHARE + GLIDE_LEAST, speed);
            *edge =
                if jumps || distance.abs() < 2.0 * step { heading } else { single(*edge + step.copysign(distance)) };
        }
        // The edge in front drags the other, if they are too far apart.
        let (widest, [new_left, new_right]) = (width_at(settings.zoom_out), self.edges);
        if new_right - new_left > widest {
            let moves_left = new_right < right;
            self.edges = if moves_left {
                [new_left, single(new_left + widest)]
            } else {
                [single(new_right - widest), new_right]
            };
        }
        let [left, right] = self.edges;
        self.position.x = single((left + right) / 2.0);
        self.zoom = single(GAME_WIDTH / (right - left));
    }

    /// Scrolls so that the top of a screen of this width would be at `top`.
    fn keep_below_top(&mut self, stage: &Stage, top: f64, width: f64) {
        let wanted = top + ((stage.settings.z_offset * stage.unit).trunc() - self.rest_y) * width / GAME_WIDTH;
        let distance = self.scroll_y - wanted;
        let rest = distance.abs() * (1.0 - TENSION_SHARE) - TENSION_LEAST;
        self.scroll_y = if rest < SNAP_HEIGHT { wanted } else { wanted + rest.copysign(distance) };
    }

    fn head_up(&mut self, stage: &Stage, highest: f64, jumps: bool) {
        let settings = &stage.settings.camera;
        let wanted = (highest + settings.floor_tension * stage.unit) * settings.vertical_follow;
        let distance = wanted - self.heading_y;
        let jumps = jumps || distance.abs() <= SNAP_HEIGHT;
        self.heading_y = single(if jumps { wanted } else { self.heading_y + distance * RISE_SHARE });
    }

    fn rise(&mut self, stage: &Stage) {
        let settings = &stage.settings.camera;
        let distance = self.heading_y - self.scroll_y;
        let rest = distance.abs() - RISE_LEAST;
        let step = RISE_LEAST + if rest > RISE_SLACK { rest * CATCH_UP_SHARE * settings.vertical_follow } else { 0.0 };
        self.scroll_y = if distance.abs() <= 2.0 * step.next_up() {
            self.heading_y
        } else {
            self.scroll_y + step.copysign(distance)
        };
    }
}

/// The least and the greatest x that can be seen. The stage's bounds are those of the centre, zoomed all the way out.
fn stage_ends(stage: &Stage) -> [f64; 2] {
    let settings = &stage.settings.camera;
    let half = width_at(settings.zoom_out) / 2.0;
    [settings.bound_left * stage.unit - half, settings.bound_right * stage.unit + half]
}

/// The width of stage that the screen shows.
fn width_at(zoom: f64) -> f64 {
    f64::from(GAME_WIDTH as f32 / zoom as f32)
}
