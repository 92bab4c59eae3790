//! The moment before a match: who meets whom, and which keys to use.

use super::select::Pick;
use crate::app::arena::seats;
use crate::app::intent::Action;
use crate::app::ui::{Area, Hint, Ink, Painter, Pen};
use crate::app::{Arena, Flow, Input, Purpose, Screen, Shell};
use crate::fight::world::setup::Setup;
use crate::format::cmd::Keys;
use crate::session::verdict::team_names;

const TICKS: u32 = 200;
const SLIDE_TICKS: f32 = 18.0;

pub struct Splash {
    setup: Setup,
    purpose: Purpose,
    leaders: [Option<Pick>; 2],
    heading: String,
    ticks: u32,
}

impl Splash {
    pub fn new(setup: Setup, purpose: Purpose, picks: &[Vec<Pick>; 2], heading: String) -> Self {
        Self { setup, purpose, leaders: picks.each_ref().map(|team| team.first().cloned()), heading, ticks: 0 }
    }

    fn draw_keys(&self, side: usize, middle: f32, painter: &mut Painter) {
        let is_dummy = side == 1 && matches!(self.purpose, Purpose::Training);
        let Some(seat) = seats(&self.setup)[side].filter(|_| !is_dummy) else { return };
        let (bindings, uses_pad) = (&painter.shell.settings.controls, painter.shell.uses_pad);
        let rows = [("Punch", Keys::X | Keys::Y | Keys::Z), ("Kick", Keys::A | Keys::B | Keys::C)];
        for (row, (what, keys)) in rows.into_iter().enumerate() {
            let label = |key| if uses_pad { bindings.pad[seat].label(key) } else { bindings.keyboard[seat].label(key) };
            let text = format!("{what}: {}", keys.iter().map(label).collect::<Vec<_>>().join(" "));
            painter.text_within(&text, [middle, 190.0 + row as f32 * 11.0], 130.0, Pen::SMALL.centred().ink(Ink::Cyan));
        }
    }
}

impl Screen for Splash {
    fn tick(&mut self, input: &Input, shell: &mut Shell) -> Flow {
        self.ticks += 1;
        match input.action() {
            Some(Action::Back) if !matches!(self.purpose, Purpose::Arcade(_)) => Flow::Leave,
            action if action == Some(Action::Confirm) || self.ticks >= TICKS => {
                let arena = Arena::new(self.setup.clone(), self.purpose.clone(), shell);
                shell.check(arena).map_or(Flow::Leave, Flow::replace)
            }
            _ => Flow::Stay,
        }
    }

    fn draw(&mut self, painter: &mut Painter) {
        painter.page(&self.heading);
        let away = (1.0 - self.ticks as f32 / SLIDE_TICKS).max(0.0).powi(2);
        let spread = 92.0 + (painter.screen().right() - 160.0).min(56.0) * 0.4 + away * 200.0;
        for (side, name) in team_names(&self.setup).iter().enumerate() {
            let frame = Area::around([-spread, spread][side].round(), 36.0, 112.0, 128.0);
            painter.portrait(self.leaders[side].as_ref().map(|pick| (&*pick.likeness, pick.palette)), frame, side);
            let is_long = painter.width(name, Pen::MEDIUM) > 130.0;
            let pen = if is_long { Pen::SMALL } else { Pen::MEDIUM };
            painter.text_within(name, [frame.middle(), 171.0], 130.0, pen.centred());
            self.draw_keys(side, frame.middle(), painter);
        }
        painter.text("VS", [-2.0, 84.0 - away * 30.0], Pen::LARGE.centred().ink(Ink::Orange).zoomed(1.5 + away * 3.0));
        painter.text_within(&self.setup.stage.name(), [0.0, 213.0], 300.0, Pen::SMALL.centred().ink(Ink::Grey));
        painter.hints(&[(Hint::CONFIRM, "Begin"), (Hint::Fixed("Esc", "Start"), "Pause and move list, in the match")]);
    }
}
