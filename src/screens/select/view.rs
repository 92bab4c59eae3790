//! Draws the select screen.

use super::{Chosen, Select};
use crate::fight::world::slot::Side;
use crate::format::component::{Component, Shows};
use crate::format::motif;
use crate::render::{Easel, Likeness, Use};
use crate::screens::gallery::Gallery;
use crate::screens::look::{draw_fighter, draw_names, draw_portrait};

/// A chosen cell flashes white, and is back to normal after so many frames.
const FLASH_TICKS: i32 = 4;
const BROKEN: [u8; 3] = [160, 16, 16];

/// Text with a second font changes every two frames.
pub fn blinking<'a>(first: &'a Component, second: &'a Component, time: i32) -> &'a Component {
    if time & 2 == 0 || matches!(second.shows, Shows::Nothing) { first } else { second }
}

fn at_place([row, column]: [f32; 2], layout: &motif::Select, time: i32) -> Use<'static> {
    let [width, height] = layout.cell_size.map(|side| side + layout.cell_spacing);
    Use::at_time(time).shifted(layout.position).shifted([column * width, row * height].map(f32::floor))
}

impl Select {
    pub fn draw(&self, easel: &mut Easel, layout: &motif::Select, gallery: &Gallery, time: i32) {
        for side in Side::BOTH {
            if let Some((likeness, palette)) = self.portrayed(side, gallery) {
                draw_portrait(easel, &layout.sides[side].portrait, likeness, palette);
                layout.sides[side].fighter.iter().for_each(|place| draw_fighter(easel, place, likeness, palette, time));
            }
        }
        self.draw_cells(easel, layout, gallery, time);
        Side::BOTH.into_iter().for_each(|side| self.draw_cursors(easel, layout, side, time));
        Side::BOTH.into_iter().for_each(|side| self.draw_words(easel, &layout.sides[side], gallery, side, time));
        if self.shows_stage_menu() {
            self.stage_menu.draw(easel, layout, time);
        }
        easel.draw(&layout.heading, Use::at_time(time).saying(self.plan.heading()));
    }

    /// Who is under the cursor, or else was chosen last.
    fn portrayed<'a>(&'a self, side: Side, gallery: &'a Gallery) -> Option<(&'a Likeness, i32)> {
        let bench = &self.benches[side];
        match bench.fitting.as_ref().or(bench.picks.last().filter(|_| !self.has_cursor(side))) {
            Some(Chosen { pick, .. }) => Some((&pick.likeness, pick.palette)),
            None => Some((gallery.likeness(bench.roulette[0].or(self.hovered(side))?)?, 1)),
        }
    }

    fn at_cell(&self, cell: usize, layout: &motif::Select, time: i32) -> Use<'static> {
        at_place(self.grid.place_of(cell).map(|line| line as f32), layout, time)
    }

    fn light_up(&self, easel: &mut Easel, layout: &motif::Select, cell: usize, light: [u8; 3]) {
        let corner = self.at_cell(cell, layout, 0).shift;
        let area = easel.area(Some([corner, [0, 1].map(|axis| corner[axis] + layout.cell_size[axis])]));
        if easel.layers.contains(&layout.cell.layer) {
            easel.canvas.brighten(area, easel.tinted(light));
        }
    }

    fn draw_cells(&self, easel: &mut Easel, layout: &motif::Select, gallery: &Gallery, time: i32) {
        let card = |cell| self.grid.card(cell).map(|card| &gallery.cards[card]).filter(|card| card.is_filled());
        for cell in (0..self.grid.cells()).filter(|&cell| layout.shows_empty_cells || card(cell).is_some()) {
            easel.draw(&layout.cell, self.at_cell(cell, layout, time));
        }
        for (cell, card) in (0..self.grid.shown().len()).filter_map(|cell| Some((cell, card(cell)?))) {
            let how = self.at_cell(cell, layout, time);
            match &card.face {
                _ if card.is_random() => easel.draw(&layout.random_cell, how),
                _ if card.error.is_some() => self.light_up(easel, layout, cell, BROKEN),
                Some(face) => easel.portrait(&layout.face.place, face.sprite(), face.unit, how),
                None => {}
            }
        }
        for chosen in self.benches.iter().flat_map(|bench| bench.picks.iter().chain(&bench.fitting)) {
            let left = FLASH_TICKS - (time - chosen.frame);
            if let Some(cell) = self.grid.cell_of(chosen.pick.card).filter(|_| left > 0) {
                self.light_up(easel, layout, cell, [(255 * left / FLASH_TICKS) as u8; 3]);
            }
        }
    }

    fn draw_cursors(&self, easel: &mut Easel, layout: &motif::Select, side: Side, time: i32) {
        let bench = &self.benches[side];
        for (cell, player) in
            bench.picks.iter().filter_map(|chosen| Some((self.grid.cell_of(chosen.from)?, chosen.player)))
        {
            easel.draw(&layout.sides[player].done_cursor, self.at_cell(cell, layout, time));
        }
        let is_shared =
            Side::BOTH.iter().all(|&side| self.has_cursor(side)) && self.benches[0].cursor == self.benches[1].cursor;
        let gives_way = is_shared && layout.blinks && (time & 4 == 0) == (side == Side::Left);
        if self.shows_cursor(side, time) && !gives_way {
            let player = self.chooser(side);
            let age = time - self.cursor_births[player].unwrap_or(time);
            // It looks as that of the player who moves it, on either side.
            easel.draw(&layout.sides[player].active_cursor, at_place(bench.drawn_at.unwrap_or_default(), layout, age));
        }
    }

    fn draw_words(&self, easel: &mut Easel, layout: &motif::SelectSide, gallery: &Gallery, side: Side, time: i32) {
        let bench = &self.benches[side];
        let chosen = bench.picks.iter().chain(&bench.fitting).map(|chosen| gallery.cards[chosen.from].name.clone());
        let hovered = self
            .hovered(side)
            .map(|card| &gallery.cards[card])
            .filter(|card| card.is_filled() && bench.fitting.is_none());
        draw_names(easel, &layout.names, chosen.chain(hovered.map(|card| card.name.clone())));
        if let Some((menu, chosen)) = layout.palette_menu.as_ref().zip(bench.fitting.as_ref()) {
            easel.draw(menu, Use::at_time(time).saying(&menu.text().replace("%i", &chosen.pick.palette.to_string())));
        }
        if self.is_choosing(side) && bench.team_menu.is_open {
            bench.team_menu.draw(easel, &layout.team_menu, time);
        }
    }
}
