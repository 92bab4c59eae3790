//! The continue, win and results screens: the player alone on the last stage, under some words.

use std::sync::Arc;

use kira::backend::Backend;

use super::Purpose;
use super::curtain::Exit;
use super::flow::Choice;
use super::keys::Key;
use super::look::Look;
use super::supplies::bundled_font;
use crate::audio::{Mixer, Soundtrack};
use crate::content::game_folder::GameFolder;
use crate::fight::event::Observer;
use crate::fight::machine::common_states::{CONTINUE, LOSE, WIN};
use crate::fight::world::slot::Side;
use crate::fight::{Fight, Inputs};
use crate::format::component::Component;
use crate::format::motif::{self, Question};
use crate::format::problem::LoadError;
use crate::render::{Canvas, Easel, Font, Kit, Rectangle, Renderer, Tint, Use};

pub struct Ceremony {
    fight: Fight,
    renderer: Renderer,
    soundtrack: Soundtrack,
    observer: Observer,
    /// `None` is the lifebar's.
    kit: Option<Arc<Kit>>,
    words: Words,
}

enum Words {
    /// With the answer under the cursor, where 0 is yes.
    Question(Box<Question>, usize),
    Statement {
        component: Component,
        text: String,
        ticks: i32,
    },
}

impl Ceremony {
    pub fn question(
        fight: Fight,
        side: Side,
        layout: Option<&Question>,
        game: &GameFolder,
        purpose: Purpose,
    ) -> Result<Self, LoadError> {
        let mut own = Self::new(fight, side, CONTINUE, None, Words::Question(Question::plain().into(), 0))?;
        // A question whose font the lifebar lacks would leave the player guessing.
        let shows = |layout: &&Question| {
            layout.question.label().is_none() || own.renderer.lifebar_kit().font(&layout.question).is_some()
        };
        match layout.filter(|layout| purpose == Purpose::Comparison || shows(layout)) {
            Some(layout) => own.words = Words::Question(layout.clone().into(), 0),
            None => own.kit = Some(plain_kit(game)?),
        }
        Ok(own)
    }

    pub fn statement(
        fight: Fight,
        side: Side,
        wins: usize,
        look: &Look,
        layout: &motif::Ceremony,
    ) -> Result<Self, LoadError> {
        let text = layout.text.text().replace("%i", &wins.to_string());
        let words = Words::Statement { component: layout.text.clone(), text, ticks: layout.ticks };
        Self::new(fight, side, if wins < layout.wins_to_celebrate { LOSE } else { WIN }, Some(look.kit.clone()), words)
    }

    fn new(mut fight: Fight, side: Side, state: i32, kit: Option<Arc<Kit>>, words: Words) -> Result<Self, LoadError> {
        let mut renderer = Renderer::new(&fight.setup)?;
        renderer.shows_lifebar = false;
        fight.take_a_bow(side, state);
        Ok(Self {
            soundtrack: Soundtrack::new(&fight.setup),
            fight,
            renderer,
            observer: Observer::default(),
            kit,
            words,
        })
    }

    pub fn animate(&mut self) {
        self.observer.events.clear();
        self.fight.step(&Inputs::default(), Some(&mut self.observer));
        self.renderer.follow(&self.fight);
    }

    pub fn tick(&mut self, key: Option<Key>, age: i32) -> Option<Exit> {
        let choice = match (&mut self.words, key) {
            (_, Some(Key::Escape)) => Choice::Onward,
            (Words::Statement { ticks, .. }, _) if age > *ticks => Choice::Onward,
            (Words::Question(_, answer), Some(Key::Direction([0, _]))) => {
                *answer = 1 - *answer;
                return None;
            }
            (Words::Question(_, 0), Some(key)) if key.confirms() => Choice::ToSelect,
            (Words::Question(..), Some(key)) if key.confirms() => Choice::Onward,
            _ => return None,
        };
        Some(Exit::now(choice))
    }

    pub fn play<B: Backend>(&mut self, mixer: &mut Mixer<B>) {
        self.soundtrack.play(&self.fight, &self.observer.events, mixer);
    }

    pub fn draw(&mut self, canvas: &mut Canvas, time: i32, darkness: f32) {
        self.renderer.draw(&self.fight, canvas);
        let (mut easel, how) = (
            Easel::fitting(canvas, self.kit.as_deref().unwrap_or(self.renderer.lifebar_kit()), Tint::NONE),
            Use::at_time(time),
        );
        match &self.words {
            Words::Question(layout, answer) => {
                let answers = (0..2).map(|own| &layout.answers[own][usize::from(own == *answer)]);
                for component in answers.chain([&layout.question]) {
                    // The engine's own words have a shadow.
                    if self.kit.is_some() {
                        Easel::fitting(easel.canvas, easel.kit, Tint::multiplying([0; 3]))
                            .draw(component, how.shifted([1.0; 2]));
                    }
                    easel.draw(component, how);
                }
            }
            Words::Statement { component, text, .. } => {
                if component.display_time.is_none_or(|ticks| ticks < 0 || time < ticks) {
                    easel.draw(component, how.saying(text));
                }
            }
        }
        canvas.fill(Rectangle::EVERYTHING, [0, 0, 0, (darkness * 255.0) as u8]);
    }
}

/// M.U.G.E.N keeps a font for its own use, whatever the motif.
fn plain_kit(game: &GameFolder) -> Result<Arc<Kit>, LoadError> {
    let own = game.root.as_ref().and_then(|root| Font::load(&root.find("font/f-6x9.def")?).ok());
    let mut kit = Kit { localcoord: [320.0, 240.0], ..Kit::default() };
    kit.fonts[0] = Some(own.map_or_else(bundled_font, Ok)?);
    Ok(kit.into())
}
