//! Which card each cell of the grid shows. A roster that outgrows the grid has pages.

use crate::format::motif;
use crate::screens::keys::cycled;
use crate::screens::props::Props;

pub struct Grid {
    /// Rows and columns.
    size: [usize; 2],
    /// The cards that match the search.
    listed: Vec<usize>,
    pub page: usize,
    pub is_searched: bool,
}

impl Grid {
    pub fn new(layout: &motif::Select, page: usize, props: &Props) -> Self {
        let mut grid = Self { size: [layout.rows, layout.columns], listed: Vec::new(), page: 0, is_searched: false };
        grid.search("", props);
        grid.turn(page as i32);
        grid
    }

    pub fn cells(&self) -> usize {
        self.size[0] * self.size[1]
    }

    pub fn pages(&self) -> usize {
        self.listed.len().div_ceil(self.cells()).max(1)
    }

    pub fn turn(&mut self, pages: i32) {
        self.page = cycled(self.page, pages, self.pages());
    }

    /// Shows a card's page, and gives its cell.
    pub fn turn_to(&mut self, card: usize) -> usize {
        let place = self.listed.binary_search(&card).unwrap_or(0);
        self.page = place / self.cells();
        place % self.cells()
    }

    /// `text` is in lower case.
    pub fn search(&mut self, text: &str, props: &Props) {
        let cards = &props.gallery.cards;
        self.listed = (0..cards.len()).filter(|&card| text.is_empty() || cards[card].matches(text)).collect();
        (self.page, self.is_searched) = (0, !text.is_empty());
    }

    /// The cards of this page, cell by cell.
    pub fn shown(&self) -> &[usize] {
        self.listed.chunks(self.cells()).nth(self.page).unwrap_or_default()
    }

    pub fn card(&self, cell: usize) -> Option<usize> {
        self.shown().get(cell).copied()
    }

    pub fn cell_of(&self, card: usize) -> Option<usize> {
        self.shown().binary_search(&card).ok()
    }

    /// A column beyond the last runs on into the next row.
    pub fn cell_at(&self, place: [i32; 2]) -> usize {
        let [row, column] = place.map(|line| line.max(0) as usize);
        row.saturating_mul(self.size[1]).saturating_add(column).min(self.cells() - 1)
    }

    pub fn place_of(&self, cell: usize) -> [i32; 2] {
        [cell / self.size[1], cell % self.size[1]].map(|line| line as i32)
    }

    /// Where a cursor goes, if anywhere. It may jump over empty cells (`default-select-grid`).
    pub fn moved(&mut self, cell: usize, step: [i32; 2], layout: &motif::Select, props: &Props) -> Option<usize> {
        let (axis, page) = (usize::from(step[0] == 0), self.page);
        let (mut place, lines) = (self.place_of(cell), self.size[axis] as i32);
        for _ in 0..lines * if layout.scrolls { 2 } else { 1 } {
            place[axis] += step[axis];
            if !(0..lines).contains(&place[axis]) {
                match () {
                    _ if axis == 0 && layout.scrolls => self.turn(step[0]),
                    _ if layout.wraps => {}
                    _ => break,
                }
                place[axis] = place[axis].rem_euclid(lines);
            }
            let cell = self.cell_at(place);
            if layout.visits_empty_cells || self.card(cell).is_some_and(|card| !props.gallery.is_empty(card)) {
                return Some(cell);
            }
        }
        self.page = page;
        None
    }
}
