//! Draws text, in bitmap and TrueType fonts.

use std::path::PathBuf;
use std::sync::OnceLock;

use ab_glyph::{Font as _, FontVec, PxScale, ScaleFont};

use super::blit::Placement;
use super::canvas::Canvas;
use super::paint::Paint;
use crate::content::place::Place;
use crate::format::fnt::{FontFile, Glyphs};
use crate::format::image::{BLACK_PALETTE, Image, Sprite};
use crate::format::problem::LoadError;

/// Tried in turn when a TrueType font is not installed.
const SUBSTITUTES: [&str; 4] = ["arial.ttf", "LiberationSans-Regular.ttf", "DejaVuSans.ttf", "NotoSans-Regular.ttf"];
/// The first of these that has it draws a letter of another script, which a bitmap font lacks.
const LENDERS: [&str; 10] = [
    "NotoSansCJK-Regular.ttc",
    "msyh.ttc",
    "msgothic.ttc",
    "malgun.ttf",
    "Arial Unicode.ttf",
    "wqy-microhei.ttc",
    "DroidSansFallbackFull.ttf",
    "arial.ttf",
    "DejaVuSans.ttf",
    "NotoSans-Regular.ttf",
];
/// Latin letters end here. One that a font lacks looks better without its accent than in another font.
const LAST_LATIN: char = '\u{36f}';
/// In pixels. An outline is drawn into a buffer of its own size, so that must be bounded.
const LARGEST_OUTLINE: f32 = 2048.0;
/// About as many pixels as could be drawn in the time that it takes to trace one.
const TRACING_COST: usize = 8;

/// Which part of a line stands at its position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    #[default]
    Left,
    Center,
    Right,
}

#[derive(Clone, Copy, Debug)]
pub struct TextStyle<'a> {
    /// Canvas pixels for each of the font's.
    pub scale: [f32; 2],
    pub align: Align,
    pub bank: i32,
    /// A TrueType font is white until it is tinted.
    pub paint: Paint<'a>,
}

impl Default for TextStyle<'_> {
    fn default() -> Self {
        Self { scale: [1.0; 2], align: Align::Left, bank: 0, paint: Paint::default() }
    }
}

#[derive(Debug)]
pub struct Font {
    file: FontFile,
    outlines: Option<FontVec>,
    /// Multiplies every length.
    zoom: f32,
}

impl Font {
    /// The rest of a longer text is neither measured nor drawn. A line of this many fills any screen many times over.
    pub const MAX_LETTERS: usize = 1024;

    /// Loads a `.fnt`, or the `.def` of a bitmap or TrueType font.
    pub fn load(place: &Place) -> Result<Self, LoadError> {
        let file = place.read_font()?;
        let Glyphs::TrueType { file: name } = &file.glyphs else { return Ok(Self { file, outlines: None, zoom: 1.0 }) };
        let found = place.parent().find(name).or_else(|| [&**name].into_iter().chain(SUBSTITUTES).find_map(installed));
        let found = found.ok_or_else(|| LoadError::in_file(place, format!("the font {name} is not installed")))?;
        let outlines = FontVec::try_from_vec(found.read()?.into()).map_err(|error| LoadError::in_file(found, error))?;
        Ok(Self { file, outlines: Some(outlines), zoom: 1.0 })
    }

    /// For a font that stands in on a larger screen than its own.
    pub fn zoomed(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }

    /// A TrueType font at another size. A bitmap font has only one.
    pub fn with_height(mut self, height: Option<i32>) -> Self {
        self.file.size[1] = height.filter(|_| self.outlines.is_some()).unwrap_or(self.file.size[1]);
        self
    }

    /// Breaks text into lines of at most this width, at spaces where it can.
    pub fn wrap<'t>(&self, mut text: &'t str, width: f32) -> impl Iterator<Item = &'t str> {
        std::iter::from_fn(move || {
            let line = start_of(text).split('\n').next().filter(|_| !text.is_empty())?;
            let end = self.fitting(line, width);
            let end = if end < line.len() {
                line[..line.ceil_char_boundary(end + 1)].rfind(' ').filter(|&at| at > 0).unwrap_or(end)
            } else {
                end
            };
            let (line, rest) = text.split_at(end);
            text = rest.strip_prefix([' ', '\n']).unwrap_or(rest);
            Some(line)
        })
    }

    /// The length of the longest start of a line that fits, which is at least one letter.
    pub fn fitting(&self, line: &str, width: f32) -> usize {
        let mut starts = line.char_indices().skip(1).take(Self::MAX_LETTERS);
        let beyond = starts.find(|&(at, letter)| self.width(&line[..at + letter.len_utf8()]) > width);
        beyond.map_or(line.len(), |(at, _)| at)
    }

    /// The height of a letter, in the font's pixels.
    pub fn height(&self) -> f32 {
        self.file.size[1] as f32 * self.zoom
    }

    /// From one line to the next, in the font's pixels.
    pub fn line_height(&self) -> f32 {
        self.height() + self.file.spacing[1] as f32 * self.zoom
    }

    /// The width of one line, in the font's pixels.
    pub fn width(&self, line: &str) -> f32 {
        let advances = self.letters(line).map(|letter| self.advance(letter));
        advances.reduce(|sum, advance| sum + advance).map_or(0.0, |sum| sum - self.spacing())
    }

    /// Draws text whose first line has its bottom row of pixels at `position`.
    pub fn draw(&self, canvas: &mut Canvas, text: &str, position: [f32; 2], style: &TextStyle) {
        let [offset_x, offset_y] = self.file.offset.map(|offset| offset as f32);
        for (index, line) in start_of(text).lines().enumerate() {
            let top = offset_y - self.height() + index as f32 * self.line_height();
            let mut left = match style.align {
                Align::Left => offset_x,
                Align::Center => offset_x - self.width(line) / 2.0,
                Align::Right => offset_x + 1.0 / style.scale[0] - self.width(line),
            };
            for letter in self.letters(line) {
                let corner = [position[0] + left * style.scale[0], position[1] + 1.0 + top * style.scale[1]];
                if let Some(outlines) = self.outlines_for(letter) {
                    let baseline = (corner[1] - 1.0 + self.height() * style.scale[1]).round();
                    self.draw_outline(canvas, outlines, letter, [corner[0], baseline], style);
                } else if let Some(glyph) = self.file.glyph(letter, style.bank).filter(|_| letter != ' ') {
                    canvas.draw(glyph, &Placement::at(corner).scaled(style.scale).scaled([self.zoom; 2]), &style.paint);
                }
                left += self.advance(letter);
            }
        }
    }

    /// A letter that no font has is spelled in ASCII: `é` as `e`, `리` as `Li`. Missing ASCII is a space.
    fn letters(&self, line: &str) -> impl Iterator<Item = char> {
        start_of(line).chars().flat_map(|letter| {
            let is_kept = letter.is_ascii() || self.has(letter) || lender(letter).is_some();
            let spelling = if is_kept { "" } else { any_ascii::any_ascii_char(letter) };
            is_kept.then_some(letter).into_iter().chain(spelling.chars())
        })
    }

    fn has(&self, letter: char) -> bool {
        match &self.outlines {
            Some(outlines) => outlines.glyph_id(letter).0 != 0,
            None => self.file.glyph(letter, 0).is_some(),
        }
    }

    fn outlines_for(&self, letter: char) -> Option<&FontVec> {
        if letter <= LAST_LATIN || self.has(letter) { self.outlines.as_ref() } else { lender(letter) }
    }

    fn spacing(&self) -> f32 {
        if self.outlines.is_some() { 0.0 } else { self.file.spacing[0] as f32 * self.zoom }
    }

    fn advance(&self, letter: char) -> f32 {
        if let Some(outlines) = self.outlines_for(letter) {
            return outlines
                .as_scaled(self.height() * line_per_em(outlines))
                .h_advance(outlines.glyph_id(letter))
                .round();
        }
        let glyph = self.file.glyph(letter, 0).filter(|_| letter != ' ');
        glyph.map_or(self.file.size[0] as f32, |glyph| glyph.image.size()[0] as f32) * self.zoom + self.spacing()
    }

    /// Outlines are traced at the canvas's resolution, so they stay sharp at any scale.
    fn draw_outline(&self, canvas: &mut Canvas, outlines: &FontVec, letter: char, pen: [f32; 2], style: &TextStyle) {
        if canvas.is_spent() {
            return;
        }
        let [x, y] =
            style.scale.map(|scale| (scale * self.height() * line_per_em(outlines)).abs().min(LARGEST_OUTLINE));
        let scale = PxScale { x, y };

        let Some(outline) = outlines.outline_glyph(outlines.glyph_id(letter).with_scale(scale)) else {
            return;
        };
        let bounds = outline.px_bounds();
        let [width, height] = [bounds.width(), bounds.height()].map(|side| side as usize);
        let is_bounded = bounds.width() <= LARGEST_OUTLINE && bounds.height() <= LARGEST_OUTLINE;
        if !is_bounded || !canvas.affords(width * height * TRACING_COST) {
            return;
        }
        let mut colors = vec![[0; 4]; width * height];
        outline.draw(|x, y, cover| colors[y as usize * width + x as usize] = [255, 255, 255, (cover * 255.0) as u8]);
        let (image, axis) = (Image::direct(width, colors), [-bounds.min.x as i32, -bounds.min.y as i32]);
        canvas.draw(Sprite { image: &image, axis, palette: &BLACK_PALETTE }, &Placement::at(pen), &style.paint);
    }
}

/// A font's size is its em, where `ab_glyph` takes the height of a line (`lifebar/truetype-left-aligned`).
fn line_per_em(outlines: &FontVec) -> f32 {
    outlines.units_per_em().map_or(1.0, |em| outlines.height_unscaled() / em)
}

/// Each font is read when a letter first needs it.
fn lender(letter: char) -> Option<&'static FontVec> {
    static LOADED: [OnceLock<Option<FontVec>>; LENDERS.len()] = [const { OnceLock::new() }; LENDERS.len()];
    let load = |name| FontVec::try_from_vec(installed(name)?.read().ok()?.into()).ok();
    let mut fonts = LENDERS
        .iter()
        .zip(&LOADED)
        .filter(|_| letter > LAST_LATIN)
        .filter_map(|(name, own)| own.get_or_init(|| load(name)).as_ref());
    fonts.find(|font| font.glyph_id(letter).0 != 0)
}

fn start_of(text: &str) -> &str {
    text.char_indices().nth(Font::MAX_LETTERS).map_or(text, |(end, _)| &text[..end])
}

/// A font file of the operating system.
fn installed(name: &str) -> Option<Place> {
    fn search(folder: Place, name: &str, depth: u32) -> Option<Place> {
        let deeper = depth.checked_sub(1)?;
        let folders = || folder.children().into_iter().filter(Place::is_folder);
        folder.find(name).or_else(|| folders().find_map(|folder| search(folder, name, deeper)))
    }
    let windows = std::env::var_os("WINDIR").map(|windows| PathBuf::from(windows).join("Fonts"));
    let others = ["/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts", "/Library/Fonts"];
    windows.into_iter().chain(others.map(PathBuf::from)).find_map(|folder| search(Place::on_disk(folder), name, 3))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::samples;

    #[test]
    fn letters_follow_each_other_by_their_width_and_spacing() {
        let font = Font { file: FontFile::version1(&samples::small_font()).unwrap(), outlines: None, zoom: 1.0 };
        assert_eq!(font.width("A ["), 9.0);
        let mut canvas = Canvas::new(6, 1);
        font.draw(&mut canvas, "A[", [1.0, 0.0], &TextStyle { bank: 1, ..TextStyle::default() });
        assert_eq!([0, 1, 2, 3, 4, 5].map(|x| canvas.pixel(x, 0)[0]), [0, 100, 0, 100, 100, 0]);
    }

    #[test]
    fn letters_that_a_font_lacks_are_borrowed_or_spelled_in_ascii() {
        let font = Font::load(&Place::bundled().find("data/font/small.def").unwrap()).unwrap();
        let spelled = |name: &str| font.letters(name).collect::<String>();
        assert_eq!(spelled("Zoë Müller"), "Zoe Muller");
        for (name, ascii) in [("さくら", "sakura"), ("김갑환", "GimGabHwan"), ("Борис", "Boris")] {
            let is_lent = name.chars().all(|letter| lender(letter).is_some());
            assert_eq!(spelled(name), if is_lent { name } else { ascii });
        }
        assert_eq!(font.width("Zoe\u{308}"), font.width("Zoe"));
        assert_eq!(spelled(&"a".repeat(5000)).len(), Font::MAX_LETTERS);
    }
}
