//! Draws a scoreboard as a layout says, one layer at a time.

use super::Lifebar;
use super::scoreboard::{ComboCounter, Gauge, Reserve, Scoreboard, Win};
use crate::format::lifebar::{
    Bar, Call, Combo, Component, Label, Labelled, POWER_PER_LEVEL, Reserves, Shows, WinIcons,
};
use crate::render::blit::Placement;
use crate::render::canvas::{Canvas, Rectangle};
use crate::render::font::{Align, Font, TextStyle};
use crate::render::paint::{Paint, Tint};
use crate::render::pose::Pose;

/// How long a combo's count jumps after a hit.
const SHAKE_TICKS: i32 = 8;

pub struct Painter<'a> {
    pub lifebar: &'a Lifebar,
    pub canvas: &'a mut Canvas,
    pub board: &'a Scoreboard<'a>,
    pub layer: i32,
    pub tints: [Tint; 2],
    /// Canvas pixels for each of the layout's.
    pub unit: f32,
    /// Where the layout's top left corner is on the canvas.
    pub corner: [f32; 2],
}

/// What varies between uses of one component.
#[derive(Clone, Copy)]
struct Use<'a> {
    /// In the layout's units.
    shift: [f32; 2],
    time: i32,
    /// Replaces the component's own.
    text: Option<&'a str>,
    align: Option<Align>,
    clip: Rectangle,
}

impl<'a> Painter<'a> {
    pub fn draw(&mut self) {
        let Self { lifebar, board, .. } = *self;
        let layout = &lifebar.layout;
        if board.shows_bars {
            let players =
                || (0..4).filter_map(|index| Some((index, board.players[index]?, lifebar.player_layout(board, index))));
            for (index, _, layout) in players() {
                self.bar(&layout.life, lifebar.lives[index]);
            }
            for (index, side) in layout.sides.iter().enumerate() {
                self.bar(&side.power, lifebar.powers[index]);
                self.text(&side.power_counter, &(board.sides[index].power / POWER_PER_LEVEL).to_string());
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
            self.combo(&side.combo, lifebar.combos[index], index == 1);
        }
        board.calls.iter().flatten().for_each(|&(call, age)| self.announce(call, age));
    }

    fn plain(&self) -> Use<'static> {
        Use { shift: [0.0; 2], time: self.board.time, text: None, align: None, clip: Rectangle::EVERYTHING }
    }

    fn all(&mut self, components: &[Component]) {
        components.iter().for_each(|component| self.component(component, self.plain()));
    }

    fn text(&mut self, component: &Component, text: &str) {
        self.component(component, Use { text: Some(text), ..self.plain() });
    }

    fn bar(&mut self, bar: &Bar, gauge: Gauge) {
        self.all(&bar.backgrounds);
        let [empty, full] = bar.range;
        // Both ends of the range are inside it.
        let (start, length) =
            if full < empty { (empty + 1.0, full - empty - 1.0) } else { (empty, full - empty + 1.0) };
        let edge = |level: f32| self.corner[0] + start * self.unit + (length * level * self.unit).trunc();
        let strip = |from, to| Rectangle::between([edge(from), 0.0], [edge(to), f32::MAX]);
        for (component, clip) in
            [(&bar.middle, strip(gauge.front, gauge.middle)), (&bar.front, strip(0.0, gauge.front))]
        {
            self.component(component, Use { clip, ..self.plain() });
        }
    }

    fn face(&mut self, layout: &Labelled, entrant: usize, shift: [f32; 2]) {
        layout.backgrounds.iter().for_each(|component| self.component(component, Use { shift, ..self.plain() }));
        if let Component { shows: Shows::Sprite(number), layer, .. } = layout.content
            && layer == self.layer
            && let Some((face, unit)) = self.board.portraits.portrait(entrant, number)
        {
            let placement =
                self.placement(&layout.content, shift).scaled([unit * self.lifebar.localcoord[0] / 320.0; 2]);
            self.canvas.draw(face, &placement, &Paint { tints: &self.tints, ..Paint::default() });
        }
    }

    fn reserves(&mut self, layout: &Reserves, reserves: &[Reserve]) {
        for (index, reserve) in reserves.iter().enumerate() {
            let shift = layout.spacing.map(|step| step * index as f32);
            self.face(&layout.face, reserve.entrant, shift);
            if reserve.is_out {
                self.component(&layout.knocked_out, Use { shift, ..self.plain() });
            }
        }
    }

    fn win_icons(&mut self, layout: &WinIcons, wins: &[Win]) {
        if wins.len() > self.lifebar.layout.most_win_icons {
            return self.text(&layout.counter, &wins.len().to_string());
        }
        for (index, win) in wins.iter().enumerate() {
            let placed = Use { shift: layout.spacing.map(|step| step * index as f32), ..self.plain() };
            self.component(&layout.icons[win.kind as usize], placed);
            if win.is_perfect {
                self.component(&layout.perfect, placed);
            }
        }
    }

    /// The count stands before the text, and the pair is aligned to the side's edge of the screen.
    fn combo(&mut self, layout: &Combo, counter: ComboCounter, is_right: bool) {
        if counter.shown == 0 {
            return;
        }
        let count = counter.shown.to_string();
        let text = label(&layout.text).map_or(String::new(), |label| filled(&label.text, "%i", [&*count]));
        let [count_width, text_width] = [(&layout.counter, &count), (&layout.text, &text)].map(|(component, text)| {
            label(component).and_then(|label| self.font(label)).map_or(0.0, |font| font.width(text))
        });
        let width = count_width + text_width + layout.text.position[0] - layout.x;
        let x = (layout.start_x - layout.x) * (1.0 - counter.arrival) - if is_right { width } else { 0.0 };
        let left_aligned = Use { align: Some(Align::Left), time: counter.since_hit, ..self.plain() };
        self.component(&layout.text, Use { shift: [x + count_width, 0.0], text: Some(&text), ..left_aligned });
        let jolt =
            if layout.shakes && counter.since_hit % 2 == 0 { (SHAKE_TICKS - counter.since_hit).max(0) } else { 0 };
        let jump = jolt as f32 * self.lifebar.localcoord[0] / 1280.0;
        self.component(&layout.counter, Use { shift: [x, -jump], text: Some(&count), ..left_aligned });
    }

    fn announce(&mut self, call: Call, age: i32) {
        let announcement = self.lifebar.layout.announcement(call);
        let (component, time) = (announcement.component, age.saturating_sub(announcement.delay));
        let natural = match component.shows {
            Shows::Action(number) => self.lifebar.layout.actions.get(&number).and_then(|action| action.length()),
            _ => Some(1),
        };
        if time < 0 || component.display_time.or(natural).is_some_and(|length| (0..=time).contains(&length)) {
            return;
        }
        let template = label(component).map_or("", |label| &label.text);
        let text = match call {
            Call::Round(number) => filled(template, "%i", [&*number.to_string()]),
            Call::Win { side, .. } => filled(
                template,
                "%s",
                self.board.players.iter().skip(side).step_by(2).flatten().map(|player| player.name),
            ),
            _ => template.into(),
        };
        self.component(component, Use { time, text: Some(&text), ..self.plain() });
    }

    fn placement(&self, component: &Component, shift: [f32; 2]) -> Placement {
        let [x, y] = [0, 1].map(|side| (component.position[side] + shift[side]) * self.unit);
        // A mirrored sprite keeps its axis pixel in place, and here that pixel is `unit` wide.
        let [right, down] = component.scale.map(|scale| if scale < 0.0 { (self.unit - 1.0).max(0.0) } else { 0.0 });
        Placement::at([self.corner[0] + x + right, self.corner[1] + y + down])
            .scaled(component.scale.map(|scale| scale * self.unit))
    }

    fn font(&self, label: &Label) -> Option<&'a Font> {
        self.lifebar.fonts.get(label.font as usize)?.as_ref()
    }

    fn component(&mut self, component: &Component, how: Use) {
        if component.layer != self.layer {
            return;
        }
        let owner = self.placement(component, how.shift);
        let pose = match &component.shows {
            Shows::Nothing => None,
            Shows::Sprite(number) => Some(Pose::still(*number)),
            Shows::Action(number) => {
                self.lifebar.layout.actions.get(number).and_then(|action| Pose::at_time(action, how.time))
            }
            Shows::Text(label) => return self.label(label, owner.position, how),
        };
        if let Some(pose) = pose
            && let Some(sprite) = self.lifebar.sprites.sprite(pose.sprite)
        {
            let paint = Paint { blend: pose.blend, tints: &self.tints, clip: how.clip, masked: true };
            self.canvas.draw(sprite, &pose.placed(&owner), &paint);
        }
    }

    fn label(&mut self, label: &Label, position: [f32; 2], how: Use) {
        let Some(font) = self.font(label) else { return };
        let align = how.align.unwrap_or(match label.align {
            ..0 => Align::Right,
            0 => Align::Center,
            1.. => Align::Left,
        });
        let tints = [Tint::multiplying(label.color), self.tints[0], self.tints[1]];
        let paint = Paint { tints: &tints, clip: how.clip, ..Paint::default() };
        let style = TextStyle { scale: [self.unit; 2], align, bank: label.bank, paint };
        font.draw(self.canvas, how.text.unwrap_or(&label.text), position, &style);
    }
}

fn label(component: &Component) -> Option<&Label> {
    if let Shows::Text(label) = &component.shows { Some(label) } else { None }
}

/// Puts the next value in place of each mark. The values are not searched for marks.
fn filled<'a>(template: &'a str, mark: &str, values: impl IntoIterator<Item = &'a str>) -> String {
    let mut values = values.into_iter();
    let mut parts = template.split(mark);
    let first = parts.next().into_iter();
    first.chain(parts.flat_map(|part| [values.next().unwrap_or_default(), part])).collect()
}
