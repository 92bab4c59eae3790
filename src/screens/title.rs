//! The title and its menu.

use super::curtain::Exit;
use super::flow::Choice;
use super::keys::{Key, Press, cycled};
use super::look::draw_fighter;
use super::motif::Motif;
use super::props::Props;
use crate::format::component::Component;
use crate::format::motif::{self, Item};
use crate::render::{Easel, Likeness, Rectangle, Tint, Use};

/// The box cursor's tint swells and fades over so many frames.
const PULSE_TICKS: i32 = 32;

/// It lasts from one visit to the next.
pub struct Title {
    cursor: usize,
    first_shown: usize,
    /// How far the list still has to scroll, in the motif's pixels.
    lag: i32,
    /// How far it scrolled on the last frame.
    speed: i32,
    idle_ticks: i32,
    /// Whether it is giving way to a demo, when no item is active.
    is_idle: bool,
    mascots: Vec<(Likeness, Component)>,
}

impl Title {
    pub fn new(layout: &motif::Title, props: &mut Props) -> Self {
        let load = |(name, place): &(String, Component)| {
            let likeness = props.game.character(name.as_ref()).and_then(Likeness::load);
            Some((
                likeness.map_err(|error| props.problems.push(error.into_warning("missing-file"))).ok()?,
                place.clone(),
            ))
        };
        Self {
            cursor: 0,
            first_shown: 0,
            lag: 0,
            speed: 0,
            is_idle: false,
            idle_ticks: 0,
            mascots: layout.mascots.iter().filter_map(load).collect(),
        }
    }

    pub fn enter(&mut self, starts_over: bool, layout: &motif::Title) {
        self.first_shown = 0;
        self.move_to(if starts_over { 0 } else { self.cursor }, layout);
        (self.lag, self.idle_ticks, self.is_idle) = (0, -1, false);
    }

    pub fn tick(&mut self, press: Option<Press>, motif: &Motif, props: &mut Props) -> Option<Exit> {
        let (look, layout) = (&motif.title.look, &motif.title.layout);
        self.idle_ticks = if press.is_some() { -1 } else { self.idle_ticks.saturating_add(1) };
        match (press, layout.entries.get(self.cursor)) {
            (Some(Press { key: Key::Direction([step @ (-1 | 1), _]), .. }), _) => {
                props.play(look, layout.move_sound);
                self.move_to(cycled(self.cursor, step, layout.entries.len()), layout);
            }
            (Some(Press { key, player }), Some(entry)) if key.confirms() => {
                props.play(look, layout.done_sound);
                return Some(Exit::now(Choice::Item(entry.item, player)));
            }
            (Some(Press { key: Key::Escape, .. }), entry) => {
                props.play(look, layout.cancel_sound);
                // First to Exit, so that one press too many does not close the game.
                match layout.entries.iter().position(|own| own.item == Item::Exit) {
                    Some(exit) if entry.is_some() && exit != self.cursor => self.move_to(exit, layout),
                    _ => return Some(Exit::now(Choice::Item(Item::Exit, 0))),
                }
            }
            _ => {}
        }
        let demo = Choice::Demo { shows_versus: motif.demo.shows_versus, wait_cycles: motif.demo.wait_cycles };
        self.is_idle = motif.demo.wait.is_some_and(|wait| self.idle_ticks > wait || layout.entries.is_empty());
        self.is_idle.then(|| Exit::now(demo))
    }

    fn move_to(&mut self, cursor: usize, layout: &motif::Title) {
        let first = self.first_shown.clamp((cursor + 1).saturating_sub(layout.visible_items), cursor);
        self.lag = self.lag.saturating_add(((first as f32 - self.first_shown as f32) * layout.spacing[1]) as i32);
        (self.cursor, self.first_shown) = (cursor, first);
    }

    /// The list gathers speed, closes a fifth of the distance, and snaps home at the end (`default-title-menu`).
    pub fn scroll(&mut self, layout: &motif::Title) {
        let (distance, gain) = (self.lag.saturating_abs(), (layout.spacing[1].abs() / 3.0).max(1.0) as i32);
        self.speed = (distance / 5 + 1).min(self.speed.max(gain / 2).saturating_add(gain));
        self.lag = if distance - self.speed < 3 { 0 } else { self.lag - self.speed * self.lag.signum() };
    }

    pub fn draw(&self, easel: &mut Easel, layout: &motif::Title, time: i32) {
        easel.draw(&layout.logo, Use::at_time(time));
        self.mascots.iter().for_each(|(likeness, place)| draw_fighter(easel, place, likeness, 1, time));
        let ([_, top], [_, step]) = (layout.position, layout.spacing);
        let bottom = top + step * (layout.visible_items - 1) as f32;
        let window = layout.margins.map(|[above, below]| [[f32::MIN, top - above], [f32::MAX, bottom + below]]);
        let clip = window.map_or(Rectangle::EVERYTHING, |window| easel.area(Some(window)));
        let lag = if window.is_some() { self.lag as f32 } else { 0.0 };
        let list = Use { clip, ..Use::at_time(time) }.shifted([0.0, lag - step * self.first_shown as f32]);
        let shown = self.first_shown..self.first_shown + layout.visible_items;
        for (sign, _) in layout.more.iter().zip([shown.start > 0, shown.end < layout.entries.len()]).filter(|own| own.1)
        {
            easel.draw(sign, Use::at_time(time));
        }
        for (index, entry) in
            layout.entries.iter().enumerate().filter(|(index, _)| window.is_some() || shown.contains(index))
        {
            let (how, is_active) = (list.stepped(layout.spacing, index), index == self.cursor && !self.is_idle);
            if is_active {
                easel.draw(&layout.cursor, how);
                easel.draw(&layout.help, Use::at_time(time).saying(&entry.help));
                draw_box(easel, layout, how, time);
            }
            easel.draw(if is_active { &layout.active_item } else { &layout.item }, how.saying(&entry.name));
        }
    }
}

/// A fade hides it.
fn draw_box(easel: &mut Easel, layout: &motif::Title, how: Use, time: i32) {
    let Some(corners) =
        layout.box_cursor.filter(|_| easel.layers.contains(&layout.item.layer) && easel.tints[0] == Tint::NONE)
    else {
        return;
    };
    let corners = corners.map(|corner| [0, 1].map(|side| corner[side] + layout.position[side] + how.shift[side]));
    let glow = 46 - 60 * (time.wrapping_add(1) % PULSE_TICKS - PULSE_TICKS / 2).abs() / PULSE_TICKS;
    let area = easel.area(Some(corners)).intersection(how.clip);
    easel.canvas.brighten(area, [glow / 2, glow, glow].map(|channel| channel as u8));
}
