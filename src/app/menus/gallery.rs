//! The roster's characters, loaded in the background as they come into view, so that a thousand open at once.

use std::collections::VecDeque;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use crate::format::image::{Image, Palette, Sprite};
use crate::format::problem::LoadError;
use crate::render::Likeness;
use crate::session::game::Game;
use crate::session::roster::{Cell, Fighter, Roster};

/// A sprite file may be hundreds of MiB, so of the others only the faces are kept.
const KEPT_LIKENESSES: usize = 4;

type Loaded = Result<Arc<Likeness>, LoadError>;

pub struct Card {
    /// `None` stands for a choice at random.
    pub fighter: Option<Fighter>,
    pub name: String,
    pub error: Option<String>,
    face: Option<(Image, Box<Palette>)>,
    is_known: bool,
}

impl Card {
    fn new(fighter: Option<Fighter>) -> Self {
        let name = fighter.as_ref().map_or("Random".into(), |fighter| fighter.name.clone());
        Self { is_known: fighter.is_none(), fighter, name, error: None, face: None }
    }

    pub fn face(&self) -> Option<Sprite<'_>> {
        self.face.as_ref().map(|(image, palette)| Sprite { image, axis: [0; 2], palette })
    }

    /// `text` is in lower case.
    pub fn matches(&self, text: &str) -> bool {
        let written = self.fighter.iter().map(|fighter| &fighter.name);
        written.chain([&self.name]).any(|name| name.to_lowercase().contains(text))
    }
}

pub struct Gallery {
    pub cards: Vec<Card>,
    game: Game,
    /// By card, the last used at the back.
    likenesses: VecDeque<(usize, Arc<Likeness>)>,
    loading: Option<(usize, JoinHandle<Loaded>)>,
}

pub fn load_fighter(game: &Game, fighter: &Fighter) -> Loaded {
    Likeness::load(game.character(&fighter.path)?).map(Arc::new)
}

impl Gallery {
    /// The choice at random comes last, wherever the roster has it.
    pub fn new(roster: &Roster, game: &Game) -> Self {
        let has_random = roster.cells.contains(&Cell::Random) || game.select.is_none();
        let fighters = roster.fighters().cloned().map(Some).chain(has_random.then_some(None));
        Self {
            cards: fighters.map(Card::new).collect(),
            game: game.clone(),
            likenesses: VecDeque::new(),
            loading: None,
        }
    }

    pub fn likeness(&self, card: usize) -> Option<&Arc<Likeness>> {
        self.likenesses.iter().find(|kept| kept.0 == card).map(|kept| &kept.1)
    }

    /// Call it on every tick, with the cards under a cursor and those on the screen.
    pub fn tick(&mut self, hovered: &[usize], shown: &[usize]) {
        self.likenesses.make_contiguous().sort_by_key(|kept| hovered.contains(&kept.0));
        if let Some((card, thread)) = self.loading.take_if(|(_, thread)| thread.is_finished()) {
            let failed = |_| Err(LoadError::in_file(&self.cards[card].name, "cannot be loaded"));
            self.keep(card, thread.join().unwrap_or_else(failed));
        }
        let lacks_likeness = |&&card: &&usize| {
            self.cards[card].fighter.is_some() && self.cards[card].error.is_none() && self.likeness(card).is_none()
        };
        let next = hovered.iter().find(lacks_likeness).or(shown.iter().find(|&&card| !self.cards[card].is_known));
        if self.loading.is_none()
            && let Some(&card) = next
            && let Some(fighter) = self.cards[card].fighter.clone()
        {
            let game = self.game.clone();
            self.loading = Some((card, thread::spawn(move || load_fighter(&game, &fighter))));
        }
    }

    /// Loads a card at once. A broken one is tried again, since it may have been mended.
    pub fn load(&mut self, card: usize) -> Option<Arc<Likeness>> {
        if self.likeness(card).is_none() {
            self.keep(card, load_fighter(&self.game, self.cards[card].fighter.as_ref()?));
        }
        self.likeness(card).cloned()
    }

    /// Forgets all but the faces, so that the next choice reads the files as they are then.
    pub fn forget(&mut self) {
        self.likenesses.clear();
    }

    fn keep(&mut self, index: usize, loaded: Loaded) {
        let card = &mut self.cards[index];
        (card.is_known, card.error) = (true, loaded.as_ref().err().map(LoadError::to_string));
        let Ok(likeness) = loaded else { return };
        card.name = likeness.character.name();
        card.face = likeness.sprite(Likeness::FACE, 1).map(|face| (face.image.clone(), Box::new(*face.palette)));
        self.likenesses.retain(|kept| kept.0 != index);
        if self.likenesses.len() == KEPT_LIKENESSES {
            self.likenesses.pop_front();
        }
        self.likenesses.push_back((index, likeness));
    }
}
