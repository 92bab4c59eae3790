//! The state that only decides how things are drawn. Nothing in it bears on play.

use crate::fight::world::vector::Vector;
use crate::format::air::Blend;
use crate::script::words::TransType;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    pub sprite_priority: i32,
    /// In degrees.
    pub angle: f32,
    /// The scale that AngleDraw gave on this tick; without it the angle is not used.
    pub angle_draw: Option<[f32; 2]>,
    /// Replaces the animation's blending on this tick.
    pub blend: Option<Blend>,
    /// False for a helper that shares its parent's palette and palette effect.
    pub own_palette: bool,
    pub palette: PaletteMap,
    pub palette_effect: PaletteEffect,
    pub trail: Trail,
    pub victory_quote: Option<i32>,
    /// The turns since its K.O. cry, while that has more to be heard.
    pub cry_age: Option<i32>,
    /// Where it was at the end of its turn, before binds and pushes. Its afterimage stays there.
    pub trail_position: Vector,
    /// Whether it has a hit in its team's combo.
    pub is_in_combo: bool,
}

impl Look {
    pub fn reset_for_tick(&mut self) {
        (self.angle_draw, self.blend) = (None, None);
    }

    pub fn advance(&mut self, in_hit_pause: bool) {
        self.palette_effect.timer.advance();
        if !in_hit_pause {
            self.trail.timer.advance();
        }
    }
}

/// The age of an effect that lasts for `duration` ticks, or for ever if that is negative.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timer {
    pub duration: i32,
    pub elapsed: i32,
}

impl Timer {
    pub fn new(duration: i32) -> Self {
        Self { duration, elapsed: 0 }
    }

    pub fn is_running(self) -> bool {
        // Without its sign, a negative duration is longer than any age.
        (self.elapsed as u32) < self.duration as u32
    }

    pub fn advance(&mut self) {
        if self.is_running() {
            self.elapsed = self.elapsed.saturating_add(1);
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PaletteEffect {
    pub timer: Timer,
    pub add: [i32; 3],
    pub multiply: [i32; 3],
    /// Red, green, blue and the period.
    pub wave: [i32; 4],
    pub invert: bool,
    pub saturation: i32,
}

/// RemapPal's pairs of a source and a destination palette. A source group of -1 stands for every palette.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PaletteMap(pub [Option<[[i16; 2]; 2]>; 8]);

impl PaletteMap {
    pub fn remap(&mut self, source: [i32; 2], destination: [i32; 2]) {
        let [source, destination] = [source, destination].map(|palette| palette.map(|number| number as i16));
        for pair in self.0.iter_mut().filter(|pair| source[0] == -1 || pair.is_some_and(|[own, _]| own == source)) {
            *pair = None;
        }
        if let Some(free) = self.0.iter_mut().find(|pair| pair.is_none()).filter(|_| destination[0] != -1) {
            *free = Some([source, destination]);
        }
    }
}

/// AfterImage's settings. The frames themselves are remembered by whatever draws them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Trail {
    pub timer: Timer,
    pub length: i32,
    pub saturation: i32,
    pub invert: bool,
    pub brightness: [i32; 3],
    pub contrast: [i32; 3],
    pub add: [i32; 3],
    pub multiply: [f32; 3],
    pub time_gap: i32,
    pub frame_gap: i32,
    pub blend: Option<Blend>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shake {
    pub timer: Timer,
    pub frequency: f32,
    pub amplitude: f32,
    pub phase: f32,
}

impl Shake {
    /// How far up it moves the picture on this tick (`picture/envshake`).
    pub fn offset(&self) -> f32 {
        if !self.timer.is_running() {
            return 0.0;
        }
        let degrees = self.phase + self.frequency * self.timer.elapsed as f32;
        self.amplitude * libm::sin(f64::from(degrees).to_radians()) as f32
    }
}

/// Effects on the whole screen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ScreenEffects {
    pub shake: Shake,
    /// That of a hit, which starts on the next tick (`hit/envshake-starts-late`).
    pub pending_shake: Option<Shake>,
    /// The offset that the last tick was drawn with, which `ScreenPos` includes (`triggers/distances`).
    pub drawn_shake: f32,
    pub colour: [i32; 3],
    pub colour_timer: Timer,
    pub colour_under_fighters: bool,
    pub all_palettes: PaletteEffect,
    pub background_palettes: PaletteEffect,
    /// The point and factor that Zoom gave on this tick.
    pub zoom: Option<(Vector, f32)>,
}

impl ScreenEffects {
    /// A shake has no effect on its last tick (`picture/envshake-rounding`).
    pub fn shake_offset(&self) -> f32 {
        let timer = self.shake.timer;
        if timer.elapsed < timer.duration - 1 { self.shake.offset() } else { 0.0 }
    }

    /// Afterimages and a slide's dust are placed by the last tick's shake, and so are this far off
    /// (`picture/afterimage-in-a-shake`, `lifebar/slide-dust-in-a-shake`).
    pub fn shake_lag(&self) -> Vector {
        Vector { x: 0.0, y: (nearest_pixel(self.shake_offset()) - nearest_pixel(self.drawn_shake)).into() }
    }

    pub fn advance(&mut self) {
        let drawn = self.shake.offset();
        self.shake.timer.advance();
        // A shake of time 0 leaves the picture where it is (`triggers/screenpos-in-other-shakes`).
        if self.shake.timer.duration != 0 {
            self.drawn_shake = if self.shake.timer.is_running() { drawn } else { 0.0 };
        }
        if let Some(shake) = self.pending_shake.take() {
            self.shake = shake;
        }
        self.colour_timer.advance();
        self.all_palettes.timer.advance();
        self.background_palettes.timer.advance();
        self.zoom = None;
    }
}

/// Of a shake. A half goes up, whatever its sign (`picture/envshake-halves`).
pub fn nearest_pixel(offset: f32) -> f32 {
    (offset + 0.5).floor()
}

/// `shadow` is still read as a colour, and one too dark for 16 bits, such as the manual's 1, casts none
/// (`picture/shadows`).
pub fn casts_shadow(colour: [i32; 3]) -> bool {
    colour.iter().any(|channel| !(0..8).contains(channel))
}

/// The blending that a `trans` and an `alpha` parameter ask for, unless they leave it to the animation.
pub fn blend(kind: TransType, [source, destination]: [Option<i32>; 2]) -> Option<Blend> {
    let add = |default| Blend::Add {
        source: source.unwrap_or(256).clamp(0, 256),
        destination: destination.unwrap_or(default).clamp(0, 256),
    };
    match kind {
        TransType::Default => None,
        TransType::None => Some(Blend::Opaque),
        TransType::Add => Some(add(256)),
        TransType::AddAlpha => Some(add(0)),
        TransType::Add1 => Some(add(128)),
        TransType::Sub => Some(Blend::Subtract),
    }
}
