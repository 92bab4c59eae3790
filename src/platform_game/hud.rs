//! Draws what lies over the world: hearts, fuel, hints, notices and the debug figures.

use super::assets::Picture;
use super::view::View;
use super::{Game, HEARTS};
use crate::platformer::{Booster, Player, Sprite};
use crate::render::{Align, Font, TextStyle};

const PANEL: [u8; 4] = [14, 12, 34, 205];
const TITLE_FRAMES: u32 = 180;
const LINE: i32 = 11;
/// The font's banks.
const WHITE: i32 = 0;
const YELLOW: i32 = 7;

/// What the player has asked to see, which is no part of the game's state.
#[derive(Clone, Debug, Default)]
pub struct Overlay {
    pub debug: bool,
    pub paused: bool,
    /// What to show for each name such as `{jump}` in a text.
    pub button_names: Vec<(&'static str, String)>,
}

impl Overlay {
    fn with_button_names(&self, text: &str) -> String {
        self.button_names.iter().fold(text.to_owned(), |text, (name, shown)| text.replace(name, shown))
    }
}

impl Game {
    pub(super) fn draw_hud(&self, view: &mut View, overlay: &Overlay) {
        self.draw_meters(view);
        if let Some(frames) = self.finish {
            let (seconds, hundredths) = (frames / 60, frames % 60 * 100 / 60);
            let time = format!("{}:{:02}.{hundredths:02}", seconds / 60, seconds % 60);
            let text = format!("Time {time}    Setbacks {}\n{{pause}} play again    [Esc] menu", self.setbacks);
            view.notice("LEVEL CLEAR", &overlay.with_button_names(&text));
        } else if overlay.paused && !overlay.debug {
            let text = "{jump} jump    {shoot} shoot    [Space] resume\n[R] back to the checkpoint    [Esc] menu\n\
                        [F1] figures    [.] one frame    [F11] full screen";
            view.notice("PAUSED", &overlay.with_button_names(text));
        } else if self.frame < TITLE_FRAMES && !overlay.debug {
            view.notice(
                &self.level.name.to_uppercase(),
                &overlay.with_button_names("[Space] pauses and lists the keys"),
            );
        }
        if let Some((index, _)) = self.hint {
            view.caption(&overlay.with_button_names(&self.level.hints[index].1));
        }
        if overlay.debug {
            self.draw_debug(view);
        }
    }

    fn draw_meters(&self, view: &mut View) {
        for heart in 0..HEARTS {
            view.draw(Picture::Heart, (heart < self.hearts).into(), view.on_screen(11 + 11 * heart as i32, 11));
        }
        let player = &self.world.player;
        if player.booster != Booster::None {
            let full = 29 * player.fuel / self.world.tuning.fuel.max(1);
            view.fill(view.corner, [6, 18, 31, 5], PANEL);
            view.fill(view.corner, [7, 19, full, 3], [255, 190, 80, 255]);
        }
    }

    fn draw_debug(&self, view: &mut View) {
        let player = &self.world.player;
        for area in self.world.sprites.iter().map(Sprite::area).chain([player.body()]) {
            view.canvas.outline(view.rectangle(area), 1, [120, 255, 160, 255]);
        }
        let Player { position, velocity, contacts, fuel, hurt_timer, .. } = player;
        let (column, row) = position.tile();
        let text = format!(
            "position {}, {}\nspeed {}, {}\ncolumn {column}, row {row}\nfuel {fuel}  hurt {hurt_timer}  frame {}\n{contacts}",
            position.x, position.y, velocity.x, velocity.y, self.frame,
        );
        let font = &view.assets.small;
        let width = widest(font, &text).max(130);
        view.fill(view.corner, [4, 27, width + 8, 5 * LINE + 5], PANEL);
        view.text(font, &text, [8, 38], Align::Left, WHITE);
    }
}

impl View<'_> {
    fn text(&mut self, font: &Font, text: &str, [x, y]: [i32; 2], align: Align, bank: i32) {
        let style = TextStyle { scale: [self.scale as f32; 2], align, bank, ..TextStyle::default() };
        let position = self.point(self.on_screen(x, y));
        font.draw(self.canvas, text, position, &style);
    }

    fn notice(&mut self, title: &str, text: &str) {
        let (assets, middle, top) = (self.assets, self.size.x / 2, self.size.y / 9);
        let width = widest(&assets.small, text).max(widest(&assets.medium, title)) + 20;
        self.fill(self.corner, [middle - width / 2, top, width, 31 + LINE * text.lines().count() as i32], PANEL);
        self.text(&assets.medium, title, [middle, top + 20], Align::Center, YELLOW);
        self.text(&assets.small, text, [middle, top + 35], Align::Center, WHITE);
    }

    fn caption(&mut self, text: &str) {
        let (font, middle) = (&self.assets.small, self.size.x / 2);
        let text = wrapped(font, text, 300);
        let (width, height) = (widest(font, &text) + 14, LINE * text.lines().count() as i32 + 7);
        let top = self.size.y - height - 8;
        self.fill(self.corner, [middle - width / 2, top, width, height], PANEL);
        self.text(font, &text, [middle, top + 12], Align::Center, WHITE);
    }
}

fn widest(font: &Font, text: &str) -> i32 {
    text.lines().map(|line| font.width(line) as i32).max().unwrap_or(0).min(i16::MAX.into())
}

fn wrapped(font: &Font, text: &str, width: i32) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if widest(font, &format!("{line} {word}")) <= width => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}
