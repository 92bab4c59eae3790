//! The fight screen of any `fight.def`.

mod painter;
mod scoreboard;

use self::painter::Painter;
use self::scoreboard::{ComboCounter, Gauge};
pub use self::scoreboard::{Contender, Portraits, Reserve, Scoreboard, Team, Win};
use super::canvas::{Canvas, Rectangle};
use super::easel::{Easel, Kit};
use super::font::Font;
use super::paint::Tint;
use crate::content::place::Place;
use crate::content::search::Referrer;
use crate::format::def::localcoord;
use crate::format::lifebar::{Layout, PlayerLayout};
use crate::format::problem::{LoadError, Problem};
use crate::format::sff::Owner;
use crate::format::text::{Section, Text, section};

#[derive(Debug)]
pub struct Lifebar {
    pub layout: Layout,
    pub kit: Kit,
    pub motion: Motion,
}

/// Where the bars and counters have glided to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Motion {
    lives: [Gauge; 4],
    powers: [Gauge; 2],
    combos: [ComboCounter; 2],
}

impl Lifebar {
    /// A font that cannot be loaded is a problem, and its text is left out.
    pub fn load(definition: &Place, text: &Text, problems: &mut Vec<Problem>) -> Result<Self, LoadError> {
        let sections = text.sections();
        let find = |key: &str| Referrer::alone(definition, text).named(section(&sections, "files"), key);
        let sprites = find("sff").map(|place| place?.read_sprites(Owner::Other)).transpose()?.unwrap_or_default();
        let fonts = std::array::from_fn(|number| {
            let font = find(&format!("font{number}"))?.and_then(|place| Font::load(&place));
            font.map_err(|error| problems.push(error.into_warning("unusable-font"))).ok()
        });
        let layout = Layout::parse(text, &sections, problems);
        let localcoord = stated_localcoord(&sections)
            .or_else(|| stated_localcoord(&definition.parent().find("system.def")?.read_text().ok()?.sections()))
            .unwrap_or_else(|| layout.likely_localcoord());

        let kit = Kit { sprites: sprites.into(), fonts, actions: layout.actions.clone(), localcoord };
        Ok(Self { layout, kit, motion: Motion::default() })
    }

    /// Moves the bars and counters on by one tick, or with `at_once` puts them where they are heading.
    pub fn follow(&mut self, board: &Scoreboard, at_once: bool) {
        let follow = |gauge: &mut Gauge, level: f32, holds_middle| {
            let level = if level > 0.0 { level.min(1.0) } else { 0.0 };
            if at_once { *gauge = Gauge::at(level) } else { gauge.follow(level, holds_middle) }
        };
        for (gauge, player) in self.motion.lives.iter_mut().zip(board.players) {
            let Some(player) = player else { continue };
            if player.is_being_hit && player.reels_from_a_hit {
                gauge.meet_hit();
            }
            follow(gauge, player.life, player.is_being_hit);
        }
        for (index, side) in board.sides.iter().enumerate() {
            follow(&mut self.motion.powers[index], side.power as f32 / side.most_power as f32, false);
            if at_once {
                self.motion.combos[index] = ComboCounter::default();
            }
            self.motion.combos[index].follow(side.combo, &self.layout.sides[index].combo, self.kit.localcoord[0]);
        }
    }

    /// The layout keeps its shape: it is as large as fits, centred at the top.
    pub fn draw(&self, canvas: &mut Canvas, screen: Rectangle, board: &Scoreboard, layer: i32, tints: [Tint; 2]) {
        let [width, height] = [screen.right - screen.left, screen.bottom - screen.top].map(|side| side as f32);
        let (kit, localcoord) = (&self.kit, self.kit.localcoord);
        let unit = (width / localcoord[0]).min(height / localcoord[1]);
        let corner = [screen.left as f32 + ((width - localcoord[0] * unit) / 2.0).round(), screen.top as f32];
        // The two halves then match at any size.
        let mirror_shift = (unit - 1.0).max(0.0);
        canvas.rationed(|canvas| {
            Painter {
                lifebar: self,
                easel: Easel { canvas, kit, unit, corner, tints, mirror_shift, layers: layer..=layer },
                board,
            }
            .draw()
        });
    }

    fn player_layout(&self, board: &Scoreboard, index: usize) -> &PlayerLayout {
        match board.players[index % 2 + 2] {
            Some(_) => &self.layout.simul[index],
            None if board.sides[index].reserves.is_empty() => &self.layout.single[index],
            None => &self.layout.turns[index],
        }
    }
}

fn stated_localcoord(sections: &[Section]) -> Option<[f32; 2]> {
    let info = section(sections, "info");
    info.text("localcoord").map(|_| localcoord(info).map(|side| side as f32))
}
