//! What training measures: the player's inputs, damage, combos and frame advantage.

use std::collections::VecDeque;

use crate::app::ui::{Area, Ink, Painter, Pen, color};
use crate::fight::event::Event;
use crate::fight::world::World;
use crate::fight::world::slot::Slot;
use crate::format::cmd::Keys;
use crate::script::words::MoveType;

/// Where the panels stand between the columns of the read-out.
const MIDDLE_LEFT: f32 = -55.0;
const HISTORY_WIDTH: f32 = 42.0;
const HISTORY_ROWS: usize = 14;
const ARROW_UP: [&str; 7] = ["   #   ", "  ###  ", " ##### ", "#######", "  ###  ", "  ###  ", "  ###  "];
const ARROW_UP_RIGHT: [&str; 7] = ["  #####", "   ####", "  #####", " ######", "##### #", " ###   ", "  #    "];

#[derive(Clone, Default)]
pub struct Meters {
    /// Keys and the ticks for which they were held, the newest first.
    history: VecDeque<(Keys, u32)>,
    /// Of the last blow to the dummy.
    pub damage: i32,
    pub combo_hits: i32,
    pub combo_damage: i32,
    pub best_damage: i32,
    /// By how many ticks the player had control before the dummy, after the last contact.
    pub advantage: Option<i32>,
    /// After a contact, the tick on which each side had control again.
    recovery: Option<[Option<i32>; 2]>,
    is_in_combo: bool,
}

impl Meters {
    pub fn follow(&mut self, before: &World, world: &World, events: &[Event], keys: Keys) {
        match self.history.front_mut() {
            Some((held, ticks)) if *held == keys => *ticks = ticks.saturating_add(1),
            _ => self.history.push_front((keys, 1)),
        }
        self.history.truncate(HISTORY_ROWS);
        let has_contact =
            events.iter().any(|event| matches!(event, Event::Contact { victim, .. } if victim.slot <= Slot::P2));
        self.count_damage(before.actors[1].life - world.actors[1].life, world);
        self.time_recovery(has_contact, world);
    }

    fn count_damage(&mut self, lost: i32, world: &World) {
        if lost > 0 {
            self.combo_damage = lost.saturating_add(if self.is_in_combo { self.combo_damage } else { 0 });
            (self.damage, self.combo_hits, self.is_in_combo) = (lost, world.show.combos[0], true);
            self.best_damage = self.best_damage.max(self.combo_damage);
        }
        self.is_in_combo &= world.actors[1].move_type == MoveType::GetHit;
    }

    fn time_recovery(&mut self, has_contact: bool, world: &World) {
        if has_contact {
            (self.recovery, self.advantage) = (Some([None; 2]), None);
        }
        let Some(recovery) = &mut self.recovery else { return };
        for (side, tick) in recovery.iter_mut().enumerate() {
            *tick = tick.or(world.actors[side].ctrl.then_some(world.show.ticks));
        }
        if let [Some(player), Some(dummy)] = *recovery {
            (self.recovery, self.advantage) = (None, Some(dummy - player));
        }
    }

    pub fn draw_figures(&self, is_crowded: bool, painter: &mut Painter) {
        let pen = painter.fine_pen();
        let step = painter.line_height(pen);
        let width = painter.width("Combo damage 0000", pen) + 10.0;
        let left = if is_crowded { MIDDLE_LEFT + HISTORY_WIDTH } else { painter.screen().right() - width - 3.0 };
        let area = Area::new(left, 40.0, width, 5.0 * step + 4.0);
        painter.fill(area, color::with_opacity(color::INK, 170));
        let advantage = match self.advantage {
            None => (Ink::Grey, "-".into()),
            Some(ticks) => (if ticks < 0 { Ink::Red } else { Ink::Green }, format!("{ticks:+}")),
        };
        let plain = |figure: i32| (Ink::Yellow, figure.to_string());
        let rows = [
            ("Damage", plain(self.damage)),
            ("Combo hits", plain(self.combo_hits)),
            ("Combo damage", plain(self.combo_damage)),
            ("Best combo", plain(self.best_damage)),
            ("Advantage", advantage),
        ];
        for (row, (label, (ink, figure))) in rows.into_iter().enumerate() {
            let y = area.y + 2.0 + row as f32 * step;
            painter.text(label, [area.x + 3.0, y], pen);
            painter.text(&figure, [area.right() - 3.0, y], pen.right().ink(ink));
        }
    }

    pub fn draw_history(&self, is_crowded: bool, painter: &mut Painter) {
        let (left, top) = if is_crowded { (MIDDLE_LEFT, 40.0) } else { (painter.screen().x + 2.0, 64.0) };
        for (row, &(keys, ticks)) in self.history.iter().enumerate() {
            let y = top + row as f32 * 11.0;
            let held = Keys::all().iter().zip(Keys::LETTERS).filter(|(key, _)| (keys & Keys::BUTTONS).contains(*key));
            let buttons: String = held.map(|(_, letter)| char::from(letter)).collect();
            let width = 28.0 + painter.width(&buttons, Pen::SMALL).max(8.0);
            painter.fill(Area::new(left, y, width, 10.0), color::with_opacity(color::INK, 140));
            painter.text(&ticks.min(99).to_string(), [left + 14.0, y], Pen::SMALL.right().ink(Ink::Grey));
            draw_arrow(keys, [left + 17.0, y + 1.5], painter);
            painter.text(&buttons, [left + 26.0, y - 1.0], Pen::SMALL.ink(Ink::Yellow));
        }
    }
}

fn draw_arrow(keys: Keys, [left, top]: [f32; 2], painter: &mut Painter) {
    let lean = |less, more| i32::from(keys.contains(more)) - i32::from(keys.contains(less));
    let (across, down) = (lean(Keys::LEFT, Keys::RIGHT), lean(Keys::UP, Keys::DOWN));
    for (x, y) in (0..7).flat_map(|x| (0..7).map(move |y| (x, y))) {
        let (column, row) = (if across < 0 { 6 - x } else { x }, if down > 0 { 6 - y } else { y });
        let is_set = match (across, down) {
            (0, 0) => (x, y) == (3, 3),
            (0, _) => ARROW_UP[row].as_bytes()[column] == b'#',
            (_, 0) => ARROW_UP[6 - column].as_bytes()[row] == b'#',
            _ => ARROW_UP_RIGHT[row].as_bytes()[column] == b'#',
        };
        if is_set {
            painter.fill(Area::new(left + x as f32, top + y as f32, 1.0, 1.0), [255; 4]);
        }
    }
}
