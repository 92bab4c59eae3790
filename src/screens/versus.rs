//! The versus screen.

use super::curtain::Exit;
use super::flow::Choice;
use super::keys::Key;
use super::look::{draw_names, draw_portrait};
use super::motif::Page;
use super::plan::{Lineup, Team};
use crate::fight::world::slot::Side;
use crate::format::motif;
use crate::render::{Easel, Use};

/// Esc fades over this, here and on the victory screen, after a frame's delay.
const ESCAPE_TICKS: i32 = 10;

pub struct Versus {
    pub lineup: Lineup,
    /// Only arcade counts matches.
    pub number: Option<i32>,
    pub stage: String,
}

pub fn escape(choice: Choice) -> Exit {
    Exit { delay: 1, ..Exit::over(ESCAPE_TICKS, choice) }
}

impl Versus {
    pub fn tick(key: Option<Key>, age: i32, page: &Page<motif::Versus>) -> Option<Exit> {
        match key {
            // Here alone, a fade of no time takes none (`jdar2-menus`).
            _ if age > page.layout.ticks => Some(Exit::over(page.look.fades[1], Choice::Onward)),
            Some(Key::Escape) => Some(escape(Choice::ToSelect)),
            key => key.filter(|key| key.confirms()).map(|_| Exit::now(Choice::Onward)),
        }
    }

    pub fn draw(&self, easel: &mut Easel, layout: &motif::Versus, time: i32) {
        for side in Side::BOTH {
            if let Some(leader) = self.lineup.picks[side].first() {
                draw_portrait(easel, &layout.portraits[side], &leader.likeness, leader.palette);
            }
        }
        for side in Side::BOTH {
            let shown = self.lineup.picks[side].iter().take(if self.lineup.teams[side] == Team::Simul { 2 } else { 1 });
            draw_names(easel, &layout.names[side], shown.map(|pick| pick.likeness.character.name()));
        }
        if let Some(number) = self.number {
            easel.draw(
                &layout.heading,
                Use::at_time(time).saying(&layout.heading.text().replace("%i", &number.to_string())),
            );
        } else {
            easel.draw(&layout.plain_heading, Use::at_time(time));
        }
        easel.draw(&layout.stage, Use::at_time(time).saying(&self.stage));
    }
}
