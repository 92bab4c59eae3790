//! A side's choice between Single, Simul and Turns.

use crate::fight::world::slot::Side;
use crate::format::motif::{self, SoundNumber};
use crate::render::{Easel, Use};
use crate::screens::keys::{Key, cycled};
use crate::screens::plan::{Plan, Team};
use crate::session::entry::MOST_MEMBERS;

const NAMES: [&str; 3] = ["Single", "Simul", "Turns"];

pub struct TeamMenu {
    pub is_open: bool,
    /// None if the mode leaves no choice.
    rows: usize,
    row: usize,
    members: usize,
    is_for_an_enemy: bool,
}

impl TeamMenu {
    pub fn new(plan: Plan, side: Side) -> Self {
        let (team, is_open) = plan.team(side);
        // Survival's rivals take turns in any case.
        let rows = if plan.is_survival() && plan.is_dealt(side) { 2 } else { NAMES.len() };
        let is_for_an_enemy = !plan.is_duel() && side != plan.own_side();
        Self {
            is_open,
            rows: rows * usize::from(is_open),
            row: usize::from(team == Team::Simul),
            members: 2,
            is_for_an_enemy,
        }
    }

    pub fn team(&self) -> Team {
        [Team::Single, Team::Simul, Team::Turns(self.members)][self.row]
    }

    /// Says whether it was closed, and can open.
    pub fn reopen(&mut self) -> bool {
        self.rows > 0 && !std::mem::replace(&mut self.is_open, true)
    }

    pub fn act(&mut self, key: Key, side: Side, select: &motif::Select) -> SoundNumber {
        let layout = &select.sides[side].team_menu;
        match key {
            Key::Direction([0, step]) if self.row == 2 => {
                // Members are added towards the middle of the screen.
                let step = if side == Side::Left { step } else { -step };
                let before = self.members;
                self.members = before.saturating_add_signed(step as isize).clamp(2, MOST_MEMBERS);
                layout.value_sound.filter(|_| self.members != before)
            }
            Key::Direction([step @ (-1 | 1), _]) => {
                let stopping = self.row.saturating_add_signed(step as isize).min(self.rows - 1);
                self.row = if select.team_menu_wraps { cycled(self.row, step, self.rows) } else { stopping };
                layout.move_sound
            }
            Key::Button(_) => {
                self.is_open = false;
                layout.done_sound
            }
            _ => None,
        }
    }

    pub fn draw(&self, easel: &mut Easel, layout: &motif::TeamMenu, time: i32) {
        let how = Use::at_time(time);
        easel.draw(&layout.background, how);
        easel.draw(if self.is_for_an_enemy { &layout.enemy_title } else { &layout.own_title }, how);
        for (row, name) in NAMES.into_iter().enumerate().take(self.rows) {
            let how = how.shifted(layout.item_offset).stepped(layout.item_spacing, row);
            let active = super::view::blinking(&layout.active_item[0], &layout.active_item[1], time);
            easel.draw(if row == self.row { active } else { &layout.item }, how.saying(name));
            if row == self.row {
                easel.draw(&layout.cursor, how);
            }
            let (members, places) = [(0, 0), (2, 2), (self.members, MOST_MEMBERS)][row];
            for place in 0..places {
                let icon = if place < members { &layout.member_icon } else { &layout.empty_icon };
                easel.draw(icon, how.stepped(layout.icon_spacing, place));
            }
        }
    }
}
