//! Draws in the menus' units: the screen is 240 high, x counts from its middle, and -160 to 160 is always visible.

use super::theme::{Ink, color};
use crate::app::shell::Shell;
use crate::format::image::{Color, Sprite};
use crate::render::{Align, Canvas, Font, Paint, Placement, Rectangle, TextStyle, Tint};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    pub const fn around(middle: f32, y: f32, width: f32, height: f32) -> Self {
        Self::new(middle - width / 2.0, y, width, height)
    }

    pub fn inset(self, by: f32) -> Self {
        Self::new(self.x + by, self.y + by, self.width - 2.0 * by, self.height - 2.0 * by)
    }

    pub fn middle(self) -> f32 {
        self.x + self.width / 2.0
    }

    pub fn right(self) -> f32 {
        self.x + self.width
    }

    pub fn bottom(self) -> f32 {
        self.y + self.height
    }
}

/// How text is written.
#[derive(Clone, Copy, Debug)]
pub struct Pen {
    font: usize,
    ink: Ink,
    align: Align,
    zoom: f32,
}

impl Pen {
    pub const SMALL: Self = Self { font: 0, ink: Ink::White, align: Align::Left, zoom: 1.0 };
    pub const MEDIUM: Self = Self { font: 1, ..Self::SMALL };
    pub const LARGE: Self = Self { font: 2, ..Self::SMALL };

    pub const fn ink(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    pub const fn centred(self) -> Self {
        Self { align: Align::Center, ..self }
    }

    pub const fn right(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    /// Aligned to the left for side 0, and to the right for side 1.
    pub const fn for_side(self, side: usize) -> Self {
        if side == 0 { self } else { self.right() }
    }

    pub const fn zoomed(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }
}

pub struct Painter<'a> {
    pub canvas: &'a mut Canvas,
    pub shell: &'a Shell,
    /// Canvas pixels for each unit.
    pub scale: f32,
    origin: [f32; 2],
}

impl<'a> Painter<'a> {
    pub fn new(canvas: &'a mut Canvas, shell: &'a Shell) -> Self {
        let [width, height] = canvas.size().map(|side| side as f32);
        let scale = (width / 320.0).min(height / 240.0);
        Self { canvas, shell, scale, origin: [(width / 2.0).floor(), ((height - 240.0 * scale) / 2.0).floor()] }
    }

    /// All of the canvas.
    pub fn screen(&self) -> Area {
        let [width, height] = self.canvas.size().map(|side| side as f32 / self.scale);
        Area::new(-self.origin[0] / self.scale, -self.origin[1] / self.scale, width, height)
    }

    pub fn point(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        [(self.origin[0] + x * self.scale).round(), (self.origin[1] + y * self.scale).round()]
    }

    pub fn rectangle(&self, area: Area) -> Rectangle {
        Rectangle::between(self.point([area.x, area.y]), self.point([area.right(), area.bottom()]))
    }

    /// On for half of every `period` ticks.
    pub fn blinks(&self, period: i32) -> bool {
        self.shell.theme.ticks % period < period / 2
    }

    /// The smallest print that is still sharp and legible.
    pub fn fine_pen(&self) -> Pen {
        Pen::SMALL.zoomed((self.scale * 0.67).floor().max(1.0) / self.scale)
    }

    pub fn fill(&mut self, area: Area, color: Color) {
        self.canvas.fill(self.rectangle(area), color);
    }

    pub fn veil(&mut self, color: Color) {
        self.canvas.fill(Rectangle::EVERYTHING, color);
    }

    /// Fills with a colour whose opacity goes from the first at the top to the second at the bottom.
    pub fn shade(&mut self, area: Area, color: Color, [top, bottom]: [f32; 2]) {
        let rows = area.height.ceil();
        for row in (0..rows as u32).map(|row| row as f32) {
            let opacity = (top + (bottom - top) * row / rows) * 255.0;
            let stripe = Area { y: area.y + row, height: (area.height - row).min(1.0), ..area };
            self.fill(stripe, color::with_opacity(color, opacity as u8));
        }
    }

    pub fn frame(&mut self, area: Area, thickness: f32, color: Color) {
        self.canvas.outline(self.rectangle(area), (thickness * self.scale).round().max(1.0) as i32, color);
    }

    /// A gilt frame just outside the area.
    pub fn gild(&mut self, area: Area) {
        self.frame(area.inset(-3.0), 3.0, color::INK);
        self.frame(area.inset(-2.0), 1.0, color::GOLD);
        self.fill(Area::new(area.x - 1.0, area.y - 2.0, area.width + 2.0, 1.0), color::PALE_GOLD);
        self.fill(Area::new(area.x - 1.0, area.bottom() + 1.0, area.width + 2.0, 1.0), color::BRONZE);
    }

    pub fn panel(&mut self, area: Area) {
        self.fill(area, color::with_opacity(color::INK, 225));
        self.shade(area, color::SLATE, [0.8, 0.0]);
        self.gild(area);
    }

    /// Fits a sprite into an area, standing on its bottom edge.
    pub fn picture_within(&mut self, sprite: Sprite, area: Area, clip: Area, is_mirrored: bool, tint: Tint) {
        let [width, height] = sprite.image.size().map(|side| side as f32);
        let scale = (area.width / width).min(area.height / height) * self.scale;
        let sprite = Sprite { axis: [(width / 2.0) as i32, height as i32], ..sprite };
        let placement = Placement::at(self.point([area.middle(), area.bottom()]));
        let paint = Paint { tints: &[tint], clip: self.rectangle(clip), ..Paint::default() };
        self.canvas.draw(sprite, &placement.scaled([if is_mirrored { -scale } else { scale }, scale]), &paint);
    }

    fn font(&self, pen: Pen) -> &'a Font {
        &self.shell.theme.fonts[pen.font]
    }

    pub fn width(&self, text: &str, pen: Pen) -> f32 {
        self.font(pen).width(text) * pen.zoom
    }

    pub fn line_height(&self, pen: Pen) -> f32 {
        self.font(pen).line_height() * pen.zoom
    }

    /// Writes one line, whose top is at `y`.
    pub fn text(&mut self, text: &str, [x, y]: [f32; 2], pen: Pen) {
        let (font, scale) = (self.font(pen), self.scale * pen.zoom);
        let style = TextStyle { scale: [scale; 2], align: pen.align, bank: pen.ink as i32, ..TextStyle::default() };
        let [x, below] = self.point([x, y + font.height() * pen.zoom]);
        font.draw(self.canvas, text, [x, below - 1.0], &style);
    }

    /// Writes one line, cut short if it is wider than `width`.
    pub fn text_within(&mut self, text: &str, at: [f32; 2], width: f32, pen: Pen) {
        if self.width(text, pen) <= width {
            return self.text(text, at, pen);
        }
        let end = self.font(pen).fitting(text, (width - self.width("...", pen)) / pen.zoom);
        self.text(&format!("{}...", &text[..end]), at, pen);
    }

    /// Breaks text into at most `most` lines, at spaces where it can.
    pub fn wrap<'t>(&self, text: &'t str, width: f32, most: usize, pen: Pen) -> Vec<&'t str> {
        self.font(pen).wrap(text, width / pen.zoom).take(most).collect()
    }

    /// Writes as much of the text as fits in the area.
    pub fn paragraph(&mut self, text: &str, area: Area, pen: Pen) {
        let step = self.line_height(pen);
        let x = match pen.align {
            Align::Left => area.x,
            Align::Center => area.middle(),
            Align::Right => area.right(),
        };
        for (row, line) in self.wrap(text, area.width, (area.height / step) as usize, pen).into_iter().enumerate() {
            self.text(line, [x, area.y + row as f32 * step], pen);
        }
    }

    /// The background of the motif's options screen, under a heading.
    pub fn page(&mut self, heading: &str) {
        self.shell.theme.backdrop.borrow_mut().draw(self.canvas, self.shell.theme.ticks, Tint::NONE, |_| {});
        self.heading(heading);
    }

    /// Dims what has been drawn, under a heading.
    pub fn cover(&mut self, heading: &str) {
        self.veil(color::with_opacity(color::INK, 150));
        self.heading(heading);
    }

    pub fn heading(&mut self, heading: &str) {
        let screen = self.screen();
        self.fill(Area { height: 23.0 - screen.y, ..screen }, color::with_opacity(color::INK, 215));
        self.fill(Area { y: 23.0, height: 1.0, ..screen }, color::GOLD);
        self.text_within(heading, [0.0, 5.0], 310.0, Pen::MEDIUM.centred().ink(Ink::Yellow));
    }
}
