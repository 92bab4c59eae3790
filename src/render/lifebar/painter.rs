//! Draws a scoreboard as a layout says, one layer at a time.

use super::Lifebar;
use super::scoreboard::{ComboCounter, Gauge, Reserve, Scoreboard, Win};
use crate::format::component::{Component, Shows};
use crate::format::lifebar::{Bar, Call, Combo, Labelled, POWER_PER_LEVEL, Reserves, WinIcons};
use crate::render::canvas::Rectangle;
use crate::render::easel::{Easel, Use};
use crate::render::font::Align;

/// How far a combo's count is jolted inwards on each tick after a hit (`lifebar/combo-counter`).
const JOLTS: [f32; 8] = [0.0, 1.0, 2.0, 1.0, 0.0, 1.0, 0.0, 1.0];

pub struct Painter<'a> {
    pub lifebar: &'a Lifebar,
    pub easel: Easel<'a>,
    pub board: &'a Scoreboard<'a>,
}

impl<'a> Painter<'a> {
    pub fn draw(&mut self) {
        let Self { lifebar, board, .. } = *self;
        let layout = &lifebar.layout;
        if board.shows_bars {
            let players =
                || (0..4).filter_map(|index| Some((index, board.players[index]?, lifebar.player_layout(board, index))));
            for (index, _, layout) in players() {
                self.bar(&layout.life, lifebar.motion.lives[index]);
            }
            for (index, side) in layout.sides.iter().enumerate() {
                self.bar(&side.power, lifebar.motion.powers[index]);
                self.text(
                    &side.power_counter,
                    &(((lifebar.motion.powers[index].front * board.sides[index].most_power as f32).round() as i32)
                        / POWER_PER_LEVEL)
                        .to_string(),
                );
            }
            players().for_each(|(_, player, layout)| self.face(&layout.face, player.entrant, [0.0; 2]));
            for (_, player, layout) in players() {
                self.all(&layout.name.backgrounds);
                self.text(&layout.name.content, player.name);
            }
            self.all(&layout.clock.backgrounds);
            // Fonts keep their sign for infinity under the letter o.
            self.text(&layout.clock.content, &board.clock.map_or("o".into(), |count| count.to_string()));
            for (side, layout) in board.sides.iter().zip(&layout.sides) {
                self.reserves(&layout.reserves, side.reserves);
                self.win_icons(&layout.win_icons, side.wins);
            }
        }
        for (index, side) in layout.sides.iter().enumerate() {
            self.combo(&side.combo, lifebar.motion.combos[index], index == 1);
        }
        board.calls.iter().flatten().for_each(|&(call, age)| self.announce(call, age));
    }

    fn plain(&self) -> Use<'static> {
        Use::at_time(self.board.time)
    }

    fn all(&mut self, components: &[Component]) {
        components.iter().for_each(|component| self.easel.draw(component, self.plain()));
    }

    fn text(&mut self, component: &Component, text: &str) {
        self.easel.draw(component, Use { text: Some(text), ..self.plain() });
    }

    fn bar(&mut self, bar: &Bar, gauge: Gauge) {
        self.all(&bar.backgrounds);
        let [empty, full] = bar.range;
        // Both ends of the range are inside it.
        let (start, length) =
            if full < empty { (empty + 1.0, full - empty - 1.0) } else { (empty, full - empty + 1.0) };
        let Easel { corner, unit, .. } = self.easel;
        let edge = |level: f32| corner[0] + start * unit + (length * level * unit).trunc();
        let strip = |from, to| Rectangle::between([edge(from), 0.0], [edge(to), f32::MAX]);
        for (component, clip) in
            [(&bar.middle, strip(gauge.front, gauge.middle)), (&bar.front, strip(0.0, gauge.front))]
        {
            self.easel.draw(component, Use { clip, ..self.plain() });
        }
    }

    fn face(&mut self, layout: &Labelled, entrant: usize, shift: [f32; 2]) {
        layout.backgrounds.iter().for_each(|component| self.easel.draw(component, Use { shift, ..self.plain() }));
        if let Component { shows: Shows::Sprite(number), .. } = layout.content
            && let Some((face, unit)) = self.board.portraits.portrait(entrant, number)
        {
            self.easel.portrait(&layout.content, face, unit, self.plain().shifted(shift));
        }
    }

    fn reserves(&mut self, layout: &Reserves, reserves: &[Reserve]) {
        for (index, reserve) in reserves.iter().enumerate() {
            let shift = layout.spacing.map(|step| step * index as f32);
            self.face(&layout.face, reserve.entrant, shift);
            if reserve.is_out {
                self.easel.draw(&layout.knocked_out, Use { shift, ..self.plain() });
            }
        }
    }

    fn win_icons(&mut self, layout: &WinIcons, wins: &[Win]) {
        if wins.len() > self.lifebar.layout.most_win_icons {
            return self.text(&layout.counter, &wins.len().to_string());
        }
        for (index, win) in wins.iter().enumerate() {
            let placed = Use { shift: layout.spacing.map(|step| step * index as f32), ..self.plain() };
            self.easel.draw(&layout.icons[win.kind as usize], placed);
            if win.is_perfect {
                self.easel.draw(&layout.perfect, placed);
            }
        }
    }

    /// The count stands before the text, and the pair is aligned to the side's edge of the screen.
    fn combo(&mut self, layout: &Combo, counter: ComboCounter, is_right: bool) {
        if counter.shown == 0 {
            return;
        }
        let count = counter.shown.to_string();
        let text = filled(layout.text.text(), "%i", [&*count]);
        let [count_width, text_width] = [(&layout.counter, &count), (&layout.text, &text)]
            .map(|(component, text)| self.easel.kit.font(component).map_or(0.0, |font| font.width(text)));
        let width = count_width + text_width;
        let inwards = if is_right { -1.0 } else { 1.0 };
        let x = -inwards * counter.distance.trunc() - if is_right { width - 1.0 } else { 0.0 };
        let left_aligned = Use { align: Some(Align::Left), time: counter.since_hit, ..self.plain() };
        self.easel.draw(&layout.text, Use { shift: [x + count_width, 0.0], text: Some(&text), ..left_aligned });
        let jolt = JOLTS.get(counter.since_hit as usize).filter(|_| layout.shakes).map_or(0.0, |jolt| jolt * inwards);
        self.easel.draw(&layout.counter, Use { shift: [x + jolt, 0.0], text: Some(&count), ..left_aligned });
    }

    fn announce(&mut self, call: Call, age: i32) {
        let announcement = self.lifebar.layout.announcement(call);
        for component in announcement.components.into_iter().flatten() {
            self.message(component, call, age.saturating_sub(announcement.delay));
        }
    }

    fn message(&mut self, component: &Component, call: Call, time: i32) {
        let natural = match component.shows {
            Shows::Action(number) => self.lifebar.layout.actions.get(&number).and_then(|action| action.length()),
            _ => Some(1),
        };
        if time < 0 || component.display_time.or(natural).is_some_and(|length| (0..=time).contains(&length)) {
            return;
        }
        let template = component.text();
        let text = match call {
            Call::Round(number) => filled(template, "%i", [&*number.to_string()]),
            Call::Win { side, .. } => filled(
                template,
                "%s",
                self.board.players.iter().skip(side).step_by(2).flatten().map(|player| player.name),
            ),
            _ => template.into(),
        };
        self.easel.draw(component, Use { time, text: Some(&text), ..self.plain() });
    }
}

/// Puts the next value in place of each mark. The values are not searched for marks.
fn filled<'a>(template: &'a str, mark: &str, values: impl IntoIterator<Item = &'a str>) -> String {
    let mut values = values.into_iter();
    let mut parts = template.split(mark);
    let first = parts.next().into_iter();
    first.chain(parts.flat_map(|part| [values.next().unwrap_or_default(), part])).collect()
}
