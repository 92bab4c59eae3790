//! The victory screen: the winner and what it says.

use super::curtain::Exit;
use super::flow::Choice;
use super::keys::Key;
use super::look::{draw_names, draw_portrait};
use super::versus::escape;
use crate::fight::Fight;
use crate::fight::world::slot::Side;
use crate::format::motif;
use crate::format::problem::LoadError;
use crate::format::text::section;
use crate::render::{Easel, Likeness, Use};

const MOST_QUOTES: i32 = 100;
/// No window has room for more.
const MOST_LINES: usize = 64;

pub struct Victory {
    likeness: Likeness,
    palette: i32,
    quote: Option<String>,
}

impl Victory {
    pub fn new(fight: &Fight, winner: Side) -> Result<Self, LoadError> {
        let leader = &fight.setup.entrants[fight.world.actors[winner.leader()].entrant];
        Ok(Self {
            likeness: Likeness::load(leader.character.clone())?,
            palette: leader.palette,
            quote: quote(fight, winner),
        })
    }

    pub fn tick(key: Option<Key>, age: i32, layout: &motif::Victory) -> Option<Exit> {
        match key {
            Some(Key::Escape) => Some(escape(Choice::Onward)),
            key => (age > layout.ticks || key.is_some_and(Key::confirms)).then(|| Exit::now(Choice::Onward)),
        }
    }

    pub fn draw(&self, easel: &mut Easel, layout: &motif::Victory, time: i32) {
        draw_portrait(easel, &layout.portrait, &self.likeness, self.palette);
        draw_names(easel, &layout.names, [self.likeness.character.name()]);
        let (Some(font), Some(label)) = (easel.kit.font(&layout.quote), layout.quote.label()) else { return };
        let [[left, _], [right, _]] = layout.quote_window.unwrap_or([[0.0; 2], easel.kit.localcoord]);
        let width = match label.align {
            _ if !layout.wraps_words => f32::MAX,
            1.. => right - layout.quote.position[0],
            0 => right - left,
            ..0 => layout.quote.position[0] - left,
        };
        let how = Use { clip: easel.area(layout.quote_window), ..Use::at_time(time) };
        for (index, line) in font.wrap(self.quote.as_ref().unwrap_or(&label.text), width).take(MOST_LINES).enumerate() {
            easel.draw(&layout.quote, how.stepped([0.0, font.line_height()], index).saying(line));
        }
    }
}

/// The quote that the winner chose with VictoryQuote, or any.
pub fn quote(fight: &Fight, winner: Side) -> Option<String> {
    let actor = &fight.world.actors[winner.leader()];
    fight.setup.character(actor.entrant).texts.iter().find_map(|text| {
        let sections = text.sections();
        let numbered = |number: i32| section(&sections, "quotes").text(&format!("victory{number}"));
        let all: Vec<_> = (0..MOST_QUOTES).filter_map(numbered).collect();
        let any = all.get((fight.world.random.state() as usize).checked_rem(all.len())?).copied();
        actor.look.victory_quote.and_then(numbered).or(any).map(|quote| text.show(quote).replace("\\n", "\n"))
    })
}
