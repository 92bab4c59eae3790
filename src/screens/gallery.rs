//! The roster's characters, loaded in the background as they come into view, so that thousands open at once.

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use super::Purpose;
use crate::format::image::{Image, Palette, Sprite};
use crate::format::problem::LoadError;
use crate::render::Likeness;
use crate::session::game::Game;
use crate::session::roster::{Cell, Fighter, Roster};

/// A sprite file may be hundreds of MiB, so of the others only the faces are kept.
const KEPT_LIKENESSES: usize = 4;
/// The faces that one thread loads, which a character under a cursor may have to wait for.
const BATCH: usize = 8;

/// A cell of the grid.
pub struct Card {
    cell: Cell,
    pub name: String,
    pub error: Option<LoadError>,
    pub face: Option<Face>,
    /// Whether its name leads to a character, even a broken one.
    exists: OnceCell<bool>,
    is_known: bool,
}

pub struct Face {
    image: Image,
    axis: [i32; 2],
    palette: Box<Palette>,
    /// The size of its pixels, in game units.
    pub unit: f32,
}

impl Face {
    pub fn sprite(&self) -> Sprite<'_> {
        Sprite { image: &self.image, axis: self.axis, palette: &self.palette }
    }
}

impl Card {
    fn new(cell: Cell) -> Self {
        let (name, exists) = match &cell {
            Cell::Fighter(fighter) => (fighter.name.clone(), OnceCell::new()),
            Cell::Random => ("Random".into(), true.into()),
            Cell::Blank => (String::new(), false.into()),
        };
        Self { is_known: exists.get().is_some(), cell, name, error: None, face: None, exists }
    }

    pub fn fighter(&self) -> Option<&Fighter> {
        self.cell.fighter()
    }

    pub fn is_random(&self) -> bool {
        self.cell == Cell::Random
    }

    /// As far as is known without a look at the disk.
    pub fn is_filled(&self) -> bool {
        self.exists.get() == Some(&true)
    }

    /// `text` is in lower case.
    pub fn matches(&self, text: &str) -> bool {
        let mut names = self.fighter().map(|fighter| &fighter.name).into_iter().chain([&self.name]);
        self.exists.get() != Some(&false) && names.any(|name| name.to_lowercase().contains(text))
    }
}

/// What was learnt of a card. It is empty if that leads to no character.
struct Report {
    card: usize,
    loaded: Option<Result<Loaded, LoadError>>,
}

struct Loaded {
    name: String,
    face: Option<Face>,
    likeness: Option<Arc<Likeness>>,
}

pub struct Gallery {
    pub cards: Vec<Card>,
    /// Whether a frame waits for what it shows.
    waits: bool,
    loader: Loader,
    /// By card, the last used at the back.
    likenesses: VecDeque<(usize, Arc<Likeness>)>,
    loading: Option<(Vec<usize>, JoinHandle<Vec<Report>>)>,
}

#[derive(Clone)]
struct Loader {
    game: Game,
    face: [i32; 2],
}

impl Loader {
    fn load(&self, card: usize, fighter: &Fighter, keeps_likeness: bool) -> Report {
        let load = || {
            let likeness = Likeness::load(self.game.character(&fighter.path)?)?;
            let (name, unit) = (likeness.character.name(), likeness.character.unit as f32);
            let face = likeness.plain_sprite(self.face);
            let face = face.map(|Sprite { image, axis, palette }| Face {
                image: image.clone(),
                axis,
                palette: Box::new(*palette),
                unit,
            });
            if keeps_likeness {
                // Decoded here, and not while a frame is drawn.
                likeness.plain_sprite(Likeness::PORTRAIT);
            }
            Ok(Loaded { name, face, likeness: keeps_likeness.then(|| likeness.into()) })
        };
        Report { card, loaded: self.game.folder.has_character(&fighter.path).then(load) }
    }
}

impl Gallery {
    /// `face` is the number of the sprite that a cell shows.
    pub fn new(roster: &Roster, game: &Game, face: [i32; 2], purpose: Purpose) -> Self {
        let (cards, loader) =
            (roster.cells.iter().cloned().map(Card::new).collect(), Loader { game: game.clone(), face });
        Self { cards, waits: purpose == Purpose::Comparison, loader, likenesses: VecDeque::new(), loading: None }
    }

    pub fn is_empty(&self, card: usize) -> bool {
        let (card, folder) = (&self.cards[card], &self.loader.game.folder);
        !card.exists.get_or_init(|| card.fighter().is_some_and(|fighter| folder.has_character(&fighter.path)))
    }

    pub fn likeness(&self, card: usize) -> Option<&Arc<Likeness>> {
        self.likenesses.iter().find(|kept| kept.0 == card).map(|kept| &kept.1)
    }

    /// Call it on every tick, with the cards whose portraits are wanted and those on the screen.
    pub fn tick(&mut self, hovered: &[usize], shown: &[usize]) {
        self.likenesses.make_contiguous().sort_by_key(|kept| hovered.contains(&kept.0));
        loop {
            if let Some((cards, thread)) = self.loading.take_if(|(_, thread)| self.waits || thread.is_finished()) {
                let failed = |&card: &usize| Report {
                    card,
                    loaded: Some(Err(LoadError::in_file(&self.cards[card].name, "cannot be loaded"))),
                };
                let reports = thread.join().unwrap_or_else(|_| cards.iter().map(failed).collect());
                reports.into_iter().for_each(|report| self.keep(report));
            }
            if self.loading.is_some() || !self.load_next(hovered, shown) || !self.waits {
                return;
            }
        }
    }

    /// Says whether there was anything to load.
    fn load_next(&mut self, hovered: &[usize], shown: &[usize]) -> bool {
        let may_load =
            |card: &Card| card.fighter().is_some() && card.error.is_none() && card.exists.get() != Some(&false);
        let whole = hovered.iter().copied().find(|&card| may_load(&self.cards[card]) && self.likeness(card).is_none());
        let unknown = shown.iter().copied().filter(|&card| !self.cards[card].is_known).take(BATCH);
        let cards: Vec<_> = whole.map_or_else(|| unknown.collect(), |card| vec![card]);
        if !cards.is_empty() {
            let jobs: Vec<_> =
                cards.iter().filter_map(|&card| Some((card, self.cards[card].fighter()?.clone()))).collect();
            let loader = self.loader.clone();
            let work =
                move || jobs.iter().map(|(card, fighter)| loader.load(*card, fighter, whole.is_some())).collect();
            self.loading = Some((cards, thread::spawn(work)));
        }
        self.loading.is_some()
    }

    /// Loads a card at once. A broken one is tried again, since it may have been mended.
    pub fn load(&mut self, card: usize) -> Option<Arc<Likeness>> {
        if self.likeness(card).is_none() {
            self.keep(self.loader.load(card, self.cards[card].fighter()?, true));
        }
        self.likeness(card).cloned()
    }

    /// Forgets all but the faces, so that the next choice reads the files as they are then.
    pub fn forget(&mut self) {
        self.likenesses.clear();
    }

    fn keep(&mut self, Report { card: index, loaded }: Report) {
        let card = &mut self.cards[index];
        (card.is_known, card.exists) = (true, loaded.is_some().into());
        card.error = loaded.as_ref().and_then(|loaded| loaded.as_ref().err().cloned());
        let Some(Ok(Loaded { name, face, likeness })) = loaded else { return };
        (card.name, card.face) = (name, face);
        if let Some(likeness) = likeness {
            self.likenesses.retain(|kept| kept.0 != index);
            if self.likenesses.len() == KEPT_LIKENESSES {
                // Freeing a large character takes longer than a frame.
                let oldest = self.likenesses.pop_front();
                thread::spawn(move || drop(oldest));
            }
            self.likenesses.push_back((index, likeness));
        }
    }
}
