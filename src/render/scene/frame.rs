//! Draws one frame, from back to front.

use super::Renderer;
use super::figure::{Depth, Figure, tint};
use crate::fight::Fight;
use crate::fight::round::Phase;
use crate::fight::show::look::nearest_pixel;
use crate::fight::world::vector::Vector;
use crate::format::air::Blend;
use crate::render::blit::{Placement, whole};
use crate::render::canvas::{Canvas, Rectangle};
use crate::render::paint::{Paint, Tint};
use crate::render::span::Weights;
use crate::render::stage::{Scenery, View};
use crate::script::character::GAME_WIDTH;
use crate::script::words::{Assertion, Space};

/// What a SuperPause multiplies colours by (`picture/superpause-darken`).
const DARK_STAGE: [i32; 3] = [80, 80, 128];
const DARK_FIGURE: [i32; 3] = [128, 128, 192];
/// Behind the continue, win and results screens.
const BOW_STAGE: [i32; 3] = [128; 3];

/// In screen heights a tick.
const SHUTTER_SPEED: f32 = 12.39 / 240.0;

/// Where a match's points land on a canvas.
#[derive(Clone, Copy, Debug)]
pub struct Projection {
    /// The canvas's pixels that show the match's screen.
    pub screen: Rectangle,
    /// Canvas pixels for each game unit on the screen.
    unit: f32,
    view: View,
    /// The point of the stage that is at the view's anchor.
    centre: [f64; 2],
}

impl Projection {
    /// The screen keeps its shape, with black bars on a canvas of another.
    pub(super) fn new(fight: &Fight, scenery: &Scenery, canvas: &Canvas) -> Self {
        let (setup, world, stage) = (&*fight.setup, &fight.world, &fight.setup.stage);
        let [width, height] = canvas.size().map(|side| side as f32);
        let game_size = [GAME_WIDTH, setup.rules.screen_height].map(|side| side as f32);
        let unit = (width / game_size[0]).min(height / game_size[1]);
        let size = game_size.map(|side| side * unit);
        let corner = [((width - size[0]) / 2.0).round(), ((height - size[1]) / 2.0).round()];
        let rest = stage.rest_height(setup.rules.screen_height);
        let (zoom, pan) = drawn_zoom(fight);
        let centre = [world.camera.position.x + pan.x, world.camera.scroll_y + pan.y];
        // The Zoom controller pans the background less far than the fighters.
        let mut camera = [world.camera.position.x + pan.x / zoom, world.camera.scroll_y + pan.y / zoom]
            .map(|length| length as f32 / stage.unit as f32);
        if stage.settings.info.version.scrolls_by_whole_units() {
            // The units are the pixels of its sprites (`picture/stage-scroll-steps`).
            let step = scenery.background.scale[0] / scenery.background.scroll_scale;
            camera[0] = if step > 0.0 { (camera[0] / step).trunc() * step } else { camera[0] };
        }

        let origin = [
            corner[0] + size[0] / 2.0,
            corner[1] - rest as f32 * unit - nearest_pixel(world.screen.shake_offset() * unit),
        ];
        let stage_unit = stage.unit as f32 * unit;
        let z_offset = whole((stage.settings.z_offset as f32 + scenery.ground_shift()) * stage_unit);
        let anchor = [origin[0], origin[1] + z_offset];

        let screen = Rectangle::between(corner, [corner[0] + size[0], corner[1] + size[1]]);
        Self {
            screen,
            unit,
            view: View { camera, left: corner[0], unit: stage_unit, origin, zoom: zoom as f32, anchor },
            centre,
        }
    }

    /// The canvas position of a point on the stage.
    pub fn point(&self, point: Vector) -> [f32; 2] {
        let offsets = [point.x - self.centre[0], point.y - self.centre[1]];
        // Rounding only once decides the pixel of an actor who drags the camera (`picture/at-the-tension`).
        let scale = f64::from(self.unit * self.view.zoom);
        [0, 1].map(|side| (f64::from(self.view.anchor[side]) + offsets[side] * scale) as f32)
    }

    fn place(&self, figure: &Figure, placement: &Placement) -> Placement {
        let point = figure.origin + placement.position.into();
        let [x, y]: [f32; 2] = point.into();
        let (position, unit) = match figure.space {
            Space::Stage => (self.point(point), self.unit * self.view.zoom),
            Space::Screen => {
                ([self.screen.left as f32 + x * self.unit, self.screen.top as f32 + y * self.unit], self.unit)
            }
        };
        Placement { position, ..placement.scaled([unit; 2]) }
    }
}

/// The camera's zoom with that of the Zoom controller, and how far that moves the camera.
fn drawn_zoom(Fight { setup, world, .. }: &Fight) -> (f64, Vector) {
    let Some((centre, scale)) = world.screen.zoom else { return (world.camera.zoom, Vector::ZERO) };
    let zoom = (world.camera.zoom * f64::from(scale)).max(setup.stage.settings.camera.zoom_out).min(100.0);
    // Sideways it stays within what the camera sees (`picture/zoom-controller`).
    let room = (GAME_WIDTH / world.camera.zoom - GAME_WIDTH / zoom).max(0.0) / 2.0;
    (zoom, Vector { x: (centre.x * zoom).min(room).max(-room), y: centre.y })
}

pub(super) struct Frame<'a> {
    pub renderer: &'a Renderer,
    pub fight: &'a Fight,
    pub canvas: &'a mut Canvas,
    pub projection: Projection,
}

impl<'a> Frame<'a> {
    pub fn draw(&mut self) {
        let Self { renderer, fight, .. } = *self;
        let (world, effects) = (&fight.world, &fight.world.screen);
        let board = renderer.cast.scoreboard(fight);
        let (screen, tints) = (self.projection.screen, self.backdrop_tints(Tint::NONE));
        let lifebar = |canvas: &mut Canvas, layer| {
            if renderer.shows_lifebar {
                renderer.lifebar.draw(canvas, screen, &board, layer, tints);
            }
        };
        let colour = effects.colour_timer.is_running().then(|| {
            let [red, green, blue] = effects.colour.map(|channel| channel as u8);
            let [red, green, blue, _] =
                Paint { tints: &tints[1..], ..Paint::default() }.tinted([red, green, blue, 255]);
            [red, green, blue]
        });

        match colour {
            Some(colour) => self.canvas.clear(colour),
            None if world.is_asserted(Assertion::NoBackground) => self.canvas.clear([0; 3]),
            None => self.scenery(false),
        }
        if colour.is_none() {
            self.rationed(|frame| frame.reflections());
            self.figures(|depth| depth == Depth::Under);
            self.rationed(|frame| frame.shadows());
            lifebar(self.canvas, 0);
        }
        if colour.is_none() || effects.colour_under_fighters {
            self.figures(|depth| matches!(depth, Depth::Priority(_)));
            lifebar(self.canvas, 1);
            if !world.is_asserted(Assertion::NoForeground) {
                self.scenery(true);
            }
            lifebar(self.canvas, 2);
        }
        self.figures(|depth| depth == Depth::OnTop);
        self.shutter();
        self.fade();
    }

    fn is_darkened(&self) -> bool {
        self.fight.world.pauses.active().is_some_and(|pause| pause.darkens && pause.ticks_left > 0)
    }

    /// For the stage or the lifebar (`picture/superpause-and-bgpalfx`).
    fn backdrop_tints(&self, own: Tint) -> [Tint; 2] {
        let dark = if self.is_darkened() { DARK_STAGE } else { [256; 3] };
        let multiply = [0, 1, 2].map(|channel| own.multiply[channel].saturating_mul(dark[channel]) / 256);
        [Tint { multiply, ..own }, tint(&self.fight.world.screen.all_palettes)]
    }

    fn scenery(&mut self, foreground: bool) {
        let (scenery, view) = (&self.renderer.scenery, self.projection.view);
        let area = self.stage_area();
        let world = &self.fight.world;
        let own_tint = if world.round.phase == Phase::Bow {
            Tint::multiplying(BOW_STAGE)
        } else {
            tint(&world.screen.background_palettes)
        };
        let paint = Paint { tints: &self.backdrop_tints(own_tint), clip: area, ..Paint::default() };
        if foreground {
            scenery.draw(self.canvas, &view, true, &paint);
        } else {
            scenery.draw_afresh(self.canvas, &view, &paint);
        }
    }

    /// Without overdraw, nothing is drawn above or below the stage's own screen (`picture/envshake`).
    fn stage_area(&self) -> Rectangle {
        let (stage, view) = (&self.fight.setup.stage, &self.projection.view);
        let [high, low] = stage.settings.camera.overdraw;
        // Above a stage that is wider than the screen, M.U.G.E.N takes the strip's height in stage units for game units.
        let strip = stage.rest_height(self.fight.setup.rules.screen_height).min(0.0) * (1.0 - 1.0 / stage.unit);
        let top = view.origin[1] + strip as f32 * self.projection.unit;
        let bottom = view.origin[1] + stage.settings.localcoord[1] as f32 * view.unit;

        let [top, bottom] = [if high > 0.0 { f32::MIN } else { top }, if low > 0.0 { f32::MAX } else { bottom }];
        Rectangle::between([f32::MIN, top], [f32::MAX, bottom]).intersection(self.projection.screen)
    }

    fn figures(&mut self, is_wanted: impl Fn(Depth) -> bool) {
        self.rationed(|frame| {
            for figure in frame.renderer.figures.iter().filter(|figure| is_wanted(figure.depth)) {
                frame.put(figure, &figure.placement, figure.pose.blend);
            }
        });
    }

    fn rationed(&mut self, draw: impl FnOnce(&mut Frame)) {
        let Self { renderer, fight, projection, .. } = *self;
        self.canvas.rationed(|canvas| draw(&mut Frame { renderer, fight, canvas, projection }));
    }

    fn put(&mut self, figure: &Figure, placement: &Placement, blend: Blend) {
        let dark = if self.is_darkened() && !figure.is_lit { Tint::multiplying(DARK_FIGURE) } else { Tint::NONE };
        let tints = [figure.tint, tint(&self.fight.world.screen.all_palettes), dark];
        if let Some(sprite) = self.renderer.cast.wardrobe(figure.wardrobe).sprite(figure.pose.sprite, &figure.palettes)
        {
            let paint = Paint { blend, tints: &tints, masked: true, clip: self.projection.screen };
            self.canvas.draw(sprite, &self.projection.place(figure, placement), &paint);
        }
    }

    /// Each figure that has a shadow, and that shadow's offset.
    fn casters(&self) -> impl Iterator<Item = (&'a Figure, f32)> + use<'a> {
        let has_shadows = !self.fight.world.is_asserted(Assertion::GlobalNoShadow);
        self.renderer.figures.iter().filter_map(move |figure| Some((figure, figure.shadow.filter(|_| has_shadows)?)))
    }

    /// A reflection or a shadow is as strong as the figure hides what is behind it (`picture/shadow-and-reflection`).
    fn reflections(&mut self) {
        let background = &self.renderer.scenery.background;
        for (figure, offset) in self.casters().filter(|_| background.reflection > 0) {
            let Weights([source, _, _, cover]) = match figure.pose.blend {
                Blend::Subtract => Weights::WHOLE,
                blend => Weights::of(blend),
            };
            let [source, cover] = [source, cover].map(|weight| i32::from(weight) * background.reflection / 256);
            let blend = Blend::Add { source, destination: 256 - cover };
            self.put(figure, &on_the_ground(figure, 1.0, 0.0, offset), blend);
        }
    }

    fn shadows(&mut self) {
        let (fight, shadow) = (self.fight, self.renderer.scenery.background.shadow);
        for (figure, offset) in self.casters() {
            let cover = i32::from(Weights::of(figure.pose.blend).0[3]);
            let [gone, whole] = shadow.fade_range.map(|height| height * fight.setup.stage.unit as f32);
            let fade = if gone < whole {
                ((figure.origin.y as f32 - figure.ground - gone) / (whole - gone)).clamp(0.0, 1.0)
            } else {
                1.0
            };
            let darkness = ((shadow.intensity * cover / 256) as f32 * fade) as i32;
            if darkness > 0 {
                let placement = on_the_ground(figure, shadow.y_scale, shadow.x_shear, offset);
                self.put(figure, &placement, Blend::Add { source: 0, destination: 256 - darkness });
            }
        }
    }

    /// Two black bars, each with a dim edge that is a tick ahead (`picture/intro-skip-shutter`).
    fn shutter(&mut self) {
        let Some(ticks) = self.fight.world.round.shutter() else { return };
        let screen = self.projection.screen;
        let depth = |ticks: i32| (screen.bottom - screen.top) as f32 * (0.5 - ticks as f32 * SHUTTER_SPEED);
        let (dim, black) = (depth(ticks - 1).ceil() as i32, depth(ticks).round() as i32);
        for ([above, below], opacity) in [([dim; 2], 128), ([black, black.saturating_sub(ticks.min(1))], 255)] {
            self.canvas.fill(Rectangle { bottom: screen.top.saturating_add(above), ..screen }, [0, 0, 0, opacity]);
            self.canvas.fill(Rectangle { top: screen.bottom.saturating_sub(below), ..screen }, [0, 0, 0, opacity]);
        }
    }

    fn fade(&mut self) {
        let darkness = self.fight.world.round.darkness();
        if darkness > 0.0 {
            self.canvas.fill(Rectangle::EVERYTHING, [0, 0, 0, (darkness * 255.0) as u8]);
        }
        self.canvas.blacken_around(self.projection.screen);
    }
}

/// Mirrors a placement in the ground, squashed by `y_scale`.
fn on_the_ground(
    Figure { placement, ground, origin, .. }: &Figure,
    y_scale: f32,
    x_shear: f32,
    offset: f32,
) -> Placement {
    let ([x, y], ground) = (placement.position, ground - origin.y as f32);
    let below = (ground - y) * y_scale;
    Placement {
        position: [x - below * x_shear, ground + below + offset],
        squash: -y_scale,
        slant: -x_shear,
        ..*placement
    }
}
