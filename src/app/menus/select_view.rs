//! Draws the select screen: each side's fighter above, and the roster below.

use super::gallery::Card;
use super::plan::Mode;
use super::select::{COLUMNS, ROWS, Select};
use crate::app::ui::{Area, Hint, Ink, Painter, Pen, color};
use crate::format::cmd::Keys;
use crate::render::{Likeness, Tint};

const CELL: f32 = 28.0;
const GRID_TOP: f32 = 167.0;
const FLOOR: f32 = 144.0;

impl Select {
    pub(super) fn draw_page(&self, painter: &mut Painter) {
        painter.page(&match &*self.search.text {
            text if self.search.is_open => format!("FIND: {text}{}", if painter.blinks(40) { '_' } else { ' ' }),
            "" => "CHOOSE YOUR FIGHTER".into(),
            text => format!("FOUND: {text}"),
        });
        (0..2).for_each(|side| self.draw_side(side, painter));
        self.draw_grid(painter);
        let broken = (0..2).find_map(|side| self.gallery.cards[self.hovered(side)?].error.as_ref());
        if let Some(error) = broken {
            painter.notice(error, Ink::Red, FLOOR - 4.0);
        }
        let second_keys = &painter.shell.settings.controls.keyboard[1];
        if self.plan.has_two_players() && self.is_choosing(1) && !painter.shell.uses_pad {
            let [left, right, choose] = [Keys::LEFT, Keys::RIGHT, Keys::A].map(|key| second_keys.label(key));
            painter.text(
                &format!("2P: {left} {right} move, {choose} picks"),
                [0.0, 27.0],
                Pen::SMALL.centred().ink(Ink::Cyan),
            );
        }
        match () {
            _ if self.search.is_open && painter.shell.uses_pad => painter.hints(&[
                (Hint::Fixed("", "Up Down"), "Letter"),
                (Hint::SIDEWAYS, "Erase, add"),
                (Hint::CONFIRM, "Done"),
            ]),
            _ if self.search.is_open => {
                painter.hints(&[(Hint::Fixed("Enter", ""), "Done"), (Hint::Fixed("Esc", ""), "Clear")])
            }
            _ => {
                painter.hints(&[(Hint::CONFIRM, "Choose"), (Hint::BACK, "Back"), (Hint::Fixed("Tab", "L1"), "Search")])
            }
        }
    }

    fn draw_side(&self, side: usize, painter: &mut Painter) {
        let (spare, outward) = ((painter.screen().right() - 160.0).min(56.0), [-1.0, 1.0][side]);
        let width = 76.0 + (spare * 0.6).floor();
        let frame = Area::around(outward * (154.0 + spare * 0.85 - width / 2.0).floor(), 35.0, width, FLOOR - 35.0);
        let card = self.hovered(side);
        let chosen = self.fitting[side].as_ref().or(self.picks[side].last().filter(|_| card.is_none()));
        let shown = chosen
            .map(|pick| (&pick.likeness, pick.palette))
            .or(card.and_then(|card| Some((self.gallery.likeness(card)?, 1))));
        painter.portrait(shown.map(|(likeness, palette)| (&**likeness, palette)), frame, side);
        if let Some((likeness, palette)) = shown {
            painter.fighter(likeness, palette, [outward * (38.0 + spare * 0.2), FLOOR], side, 0.9);
        }
        let (edge, pen) = (if side == 0 { frame.x } else { frame.right() }, Pen::MEDIUM.for_side(side));
        let name = shown
            .map(|(likeness, _)| likeness.character.name())
            .or(card.map(|card| self.gallery.cards[card].name.clone()));
        let ink = if self.is_complete(side) { Ink::Yellow } else { Ink::White };
        let (name, room) =
            (name.unwrap_or_default(), if self.fitting[side].is_some() { edge.abs() - 72.0 } else { edge.abs() - 4.0 });
        let is_long = painter.width(&name, pen) > room;
        let (pen, y) = if is_long { (Pen::SMALL.for_side(side), FLOOR + 6.0) } else { (pen, FLOOR + 5.0) };
        painter.text_within(&name, [edge, y], room, pen.ink(ink));
        if let Some(pick) = &self.fitting[side] {
            let pen = Pen::SMALL.centred().ink(if painter.blinks(30) { Ink::Yellow } else { Ink::White });
            painter.text(&format!("< Colour {} >", pick.palette), [outward * 38.0, FLOOR + 6.0], pen);
        }
        painter.text(
            &self.role(side),
            [edge - outward * 3.0, frame.y + 1.0],
            Pen::SMALL.for_side(side).ink(Ink::SIDES[side]),
        );
        self.draw_team(side, frame, painter);
    }

    fn role(&self, side: usize) -> String {
        match self.plan.mode {
            Mode::Training if side == 1 => "Dummy".into(),
            _ if self.plan.is_cpu[side] => "CPU".into(),
            _ => format!("{}P", side + 1),
        }
    }

    fn draw_team(&self, side: usize, frame: Area, painter: &mut Painter) {
        let size = self.plan.teams[side].size();
        for member in (0..size).filter(|_| size > 1) {
            let area = Area::new(
                frame.middle() + (member as f32 - size as f32 / 2.0) * 18.0 + 1.0,
                frame.bottom() - 18.0,
                16.0,
                16.0,
            );
            painter.fill(area, color::INK);
            if let Some(face) =
                self.picks[side].get(member).and_then(|pick| pick.likeness.sprite(Likeness::FACE, pick.palette))
            {
                painter.picture(face, area, side == 1, Tint::NONE);
            }
            painter.frame(area.inset(-1.0), 1.0, color::GOLD);
        }
    }

    fn draw_grid(&self, painter: &mut Painter) {
        let columns = self.listed.len().min(COLUMNS) as f32;
        let top = GRID_TOP + if self.listed.len() <= COLUMNS { CELL / 2.0 } else { 0.0 };
        let screen = painter.screen();
        painter.fill(Area { y: GRID_TOP - 3.0, height: 62.0, ..screen }, color::with_opacity(color::INK, 150));
        let area = |place: usize| {
            let (column, row) = ((place % COLUMNS) as f32, (place / COLUMNS) as f32);
            Area::new((column - columns / 2.0) * CELL + 1.0, top + row * CELL + 1.0, 25.0, 25.0)
        };
        for (place, &card) in self.shown().iter().enumerate() {
            draw_card(&self.gallery.cards[card], area(place), painter);
        }
        if self.listed.is_empty() {
            painter.text("Nobody has that in their name", [0.0, 188.0], Pen::SMALL.centred().ink(Ink::Grey));
        }
        let are_together = self.hovered(0) == self.hovered(1);
        for side in (0..2).filter(|&side| self.hovered(side).is_some()) {
            let place = self.cursors[side].wrapping_sub(self.top_row * COLUMNS);
            if place < ROWS * COLUMNS && !(are_together && painter.blinks(20) == (side == 0)) {
                painter.frame(area(place).inset(-2.0), 2.0, color::SIDES[side]);
                let is_lit = self.fitting[side].is_some() || painter.blinks(30);
                painter.frame(area(place), 1.0, color::with_opacity(color::PALE_GOLD, if is_lit { 255 } else { 0 }));
            }
        }
        let rows = self.listed.len().div_ceil(COLUMNS);
        if rows > ROWS {
            let (track, thumb) = (ROWS as f32 * CELL, (CELL * (ROWS * ROWS) as f32 / rows as f32).max(4.0));
            let y = GRID_TOP + (track - thumb) * self.top_row as f32 / (rows - ROWS) as f32;
            painter.fill(Area::new(156.0, GRID_TOP, 2.0, track), color::SLATE);
            painter.fill(Area::new(156.0, y, 2.0, thumb), color::PALE_GOLD);
        }
    }
}

fn draw_card(card: &Card, area: Area, painter: &mut Painter) {
    painter.fill(area, color::SLATE);
    painter.frame(area.inset(-1.0), 1.0, color::BRONZE);
    let (mark, ink) = match card.face() {
        _ if card.error.is_some() => ("!".into(), Ink::Red),
        Some(face) => return painter.picture(face, area, false, Tint::NONE),
        None if card.fighter.is_none() => ("?".into(), Ink::Yellow),
        None => (card.name.chars().take(1).collect::<String>().to_uppercase(), Ink::Grey),
    };
    painter.text(&mark, [area.middle(), area.y + 6.0], Pen::MEDIUM.centred().ink(ink));
}
