//! Choosing fighters and their palettes. `select_view.rs` draws it.

use std::sync::Arc;

use super::Ladder;
use super::gallery::Gallery;
use super::plan::{Mode, Plan};
use super::search::Search;
use super::stages::Stages;
use crate::app::intent::{Action, Shortcut};
use crate::app::ui::{Cue, Painter, cycled};
use crate::app::{Flow, Input, Screen, Shell};
use crate::format::problem::LoadError;
use crate::render::Likeness;
use crate::session::game::fresh_seed;
use crate::session::roster::Roster;

pub(super) const COLUMNS: usize = 11;
pub(super) const ROWS: usize = 2;
/// How many broken characters a choice at random passes over before it gives up.
const RANDOM_TRIES: usize = 32;

#[derive(Clone)]
pub struct Pick {
    pub likeness: Arc<Likeness>,
    pub palette: i32,
}

impl Pick {
    /// In the first palette that none of the others of its name wears.
    pub fn distinct<'a>(likeness: Arc<Likeness>, others: impl Iterator<Item = &'a Self> + Clone) -> Self {
        let twins = others.filter(|other| other.likeness.character.name_hash == likeness.character.name_hash);
        let palettes = likeness.palettes();
        let free = palettes.iter().find(|&&palette| twins.clone().all(|twin| twin.palette != palette));
        Self { palette: *free.unwrap_or(&palettes[0]), likeness }
    }
}

pub struct Select {
    pub(super) plan: Plan,
    roster: Roster,
    pub(super) gallery: Gallery,
    pub(super) search: Search,
    /// The cards that match the search.
    pub(super) listed: Vec<usize>,
    /// Each side's place in `listed`.
    pub(super) cursors: [usize; 2],
    pub(super) top_row: usize,
    pub(super) picks: [Vec<Pick>; 2],
    /// A fighter whose palette is being chosen.
    pub(super) fitting: [Option<Pick>; 2],
}

impl Select {
    pub fn new(plan: Plan, shell: &Shell) -> Result<Self, LoadError> {
        let roster = Roster::of_game(&shell.game)?;
        if let Some(select) = shell.game.select.as_ref().filter(|_| roster.fighters().next().is_none()) {
            return Err(LoadError::in_file(select, "there is nobody under [Characters]"));
        }
        let gallery = Gallery::new(&roster, &shell.game);
        let (listed, cursors) = ((0..gallery.cards.len()).collect(), [0, usize::from(gallery.cards.len() > 1)]);
        let (search, picks, fitting) = Default::default();
        Ok(Self { plan, roster, gallery, search, listed, cursors, top_row: 0, picks, fitting })
    }

    pub(super) fn is_complete(&self, side: usize) -> bool {
        self.picks[side].len() == self.plan.teams[side].size() || side == 1 && self.plan.mode == Mode::Arcade
    }

    /// Someone who chooses for both sides does the left first.
    pub(super) fn is_choosing(&self, side: usize) -> bool {
        !self.is_complete(side) && (side == 0 || self.plan.has_two_players() || self.is_complete(0))
    }

    pub(super) fn hovered(&self, side: usize) -> Option<usize> {
        self.listed.get(self.cursors[side]).copied().filter(|_| self.is_choosing(side))
    }

    pub(super) fn shown(&self) -> &[usize] {
        let rest = &self.listed[(self.top_row * COLUMNS).min(self.listed.len())..];
        &rest[..rest.len().min(ROWS * COLUMNS)]
    }

    fn put_cursor(&mut self, side: usize, place: usize) {
        self.cursors[side] = place.min(self.listed.len().saturating_sub(1));
        let row = self.cursors[side] / COLUMNS;
        self.top_row = self.top_row.clamp(row.saturating_sub(ROWS - 1), row);
    }

    fn move_rows(&mut self, side: usize, rows: i32) {
        let (row, column) = (self.cursors[side] / COLUMNS, self.cursors[side] % COLUMNS);
        if self.listed.len() > COLUMNS {
            self.put_cursor(side, cycled(row, rows, self.listed.len().div_ceil(COLUMNS)) * COLUMNS + column);
        }
    }

    fn filter(&mut self) {
        let cards = &self.gallery.cards;
        self.listed = (0..cards.len()).filter(|&card| cards[card].matches(&self.search.text)).collect();
        (self.cursors, self.top_row) = ([0; 2], 0);
    }

    /// Lists everyone again, with the cursors on the same cards. Says whether there was a search.
    fn end_search(&mut self) -> bool {
        let cards = self.cursors.map(|place| self.listed.get(place).copied().unwrap_or(0));
        let had_search = !std::mem::take(&mut self.search.text).is_empty();
        self.filter();
        // The side that is choosing comes last, so that the view follows it.
        let sides = if self.is_complete(0) { [0, 1] } else { [1, 0] };
        sides.into_iter().for_each(|side| self.put_cursor(side, cards[side]));
        had_search
    }

    fn choose(&mut self, side: usize) -> Option<Pick> {
        let card = self.hovered(side)?;
        let likeness = match self.gallery.cards[card].fighter {
            Some(_) => self.gallery.load(card),
            None => (0..RANDOM_TRIES).find_map(|_| self.gallery.load(fresh_seed() as usize % self.gallery.cards.len())),
        };
        Some(Pick::distinct(likeness?, self.picks.iter().flatten().chain(self.fitting.iter().flatten())))
    }

    /// Takes back the side's last step. Says whether there was one.
    fn undo(&mut self, side: usize) -> bool {
        self.fitting[side].take().is_some()
            || self.picks[side].pop().is_some()
            || !self.plan.has_two_players() && self.picks[0].pop().is_some()
    }

    /// Says whether the player backed out of the screen.
    fn act(&mut self, side: usize, action: Action, shell: &mut Shell) -> bool {
        let is_choosing = self.is_choosing(side);
        match (action, &mut self.fitting[side]) {
            (Action::Back, _) => {
                shell.cue(Cue::Back);
                return !self.undo(side) && !self.end_search();
            }
            _ if !is_choosing => return false,
            (Action::Confirm, fitting @ Some(_)) => {
                self.picks[side].extend(fitting.take());
                self.end_search();
            }
            (Action::Confirm, None) => {
                self.fitting[side] = self.choose(side);
                if self.fitting[side].is_none() {
                    shell.cue(Cue::Refuse);
                    return false;
                }
            }
            (_, Some(pick)) => {
                let palettes = pick.likeness.palettes();
                let index = palettes.iter().position(|&own| own == pick.palette).unwrap_or(0);
                pick.palette = palettes[cycled(index, action.sideways(), palettes.len())];
            }
            (Action::Up, None) => self.move_rows(side, -1),
            (Action::Down, None) => self.move_rows(side, 1),
            (_, None) => self.put_cursor(side, cycled(self.cursors[side], action.sideways(), self.listed.len())),
        }
        shell.cue(if action == Action::Confirm { Cue::Confirm } else { Cue::Move });
        false
    }

    fn go_on(&mut self, shell: &mut Shell) -> Flow {
        let picks = std::mem::take(&mut self.picks);
        self.gallery.forget();
        if self.plan.mode != Mode::Arcade {
            return Flow::open(Stages::new(self.plan, picks, self.roster.stages.clone()));
        }
        let [own, _] = picks;
        let splash = Ladder::new(self.plan, own, &self.roster).battle(shell);
        shell.check(splash).map_or(Flow::Stay, Flow::open)
    }
}

impl Screen for Select {
    fn tick(&mut self, input: &Input, shell: &mut Shell) -> Flow {
        let (hovered, shown) = ([0, 1].map(|side| self.hovered(side)), self.shown().to_vec());
        self.gallery.tick(&hovered.into_iter().flatten().collect::<Vec<_>>(), &shown);
        let before = self.search.text.clone();
        if self.search.tick(input, shell.uses_pad) {
            if self.search.text != before {
                self.filter();
            }
            return Flow::Stay;
        }
        let first = usize::from(self.is_complete(0));
        let pages = i32::from(input.has(Shortcut::PageDown)) - i32::from(input.has(Shortcut::PageUp));
        if pages != 0 {
            self.move_rows(first, pages * ROWS as i32);
        }
        let mut actions = input.actions;
        if !self.plan.has_two_players() {
            actions = [0, 1].map(|side| input.action().filter(|_| side == first));
        }
        for (side, action) in actions.into_iter().enumerate() {
            if action.is_some_and(|action| self.act(side, action, shell)) {
                return Flow::Leave;
            }
        }
        if self.is_complete(0) && self.is_complete(1) { self.go_on(shell) } else { Flow::Stay }
    }

    fn draw(&mut self, painter: &mut Painter) {
        self.draw_page(painter);
    }
}
