//! Short messages over whatever is on the screen.

use super::{Area, Ink, Painter, Pen, color};

const MOST_SHOWN: usize = 3;
const NEWS_TICKS: u32 = 150;
const WARNING_TICKS: u32 = 480;

/// Each with its colour and the ticks that it has left, the oldest first.
#[derive(Debug, Default)]
pub struct Notices(Vec<(String, Ink, u32)>);

impl Notices {
    pub fn tell(&mut self, text: impl Into<String>) {
        self.add(text.into(), Ink::White, NEWS_TICKS);
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.add(text.into(), Ink::Orange, WARNING_TICKS);
    }

    fn add(&mut self, text: String, ink: Ink, ticks: u32) {
        self.0.retain(|notice| notice.0 != text);
        if self.0.len() == MOST_SHOWN {
            self.0.remove(0);
        }
        self.0.push((text, ink, ticks));
    }

    #[cfg(test)]
    pub fn latest(&self) -> &str {
        self.0.last().map_or("", |notice| &notice.0)
    }

    pub fn tick(&mut self) {
        self.0.iter_mut().for_each(|notice| notice.2 -= 1);
        self.0.retain(|notice| notice.2 > 0);
    }

    pub fn draw(&self, painter: &mut Painter) {
        self.0.iter().rev().fold(216.0, |bottom, (text, ink, _)| painter.notice(text, *ink, bottom) - 2.0);
    }
}

impl Painter<'_> {
    /// Writes a message in a box that ends at `bottom`, and gives the box's top.
    pub fn notice(&mut self, text: &str, ink: Ink, bottom: f32) -> f32 {
        let pen = Pen::SMALL.zoomed((self.scale * 0.75).round().max(1.0) / self.scale).centred().ink(ink);
        let lines = self.wrap(text, 290.0, 6, pen);
        let width = lines.iter().map(|line| self.width(line, pen)).fold(0.0, f32::max);
        let height = lines.len() as f32 * self.line_height(pen) + 5.0;
        let area = Area::around(0.0, bottom - height, width + 12.0, height);
        self.fill(area, color::with_opacity(color::INK, 235));
        self.frame(area, 0.5, color::BRONZE);
        for (row, line) in lines.into_iter().enumerate() {
            self.text(line, [0.0, area.y + 2.5 + row as f32 * self.line_height(pen)], pen);
        }
        area.y
    }
}
