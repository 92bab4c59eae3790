//! How a match reaches the eyes, the ears and the hands.

use super::timeline::KEPT_TICKS;
use crate::app::Shell;
use crate::app::ui::{Area, Painter, color};
use crate::audio::{Music, Soundtrack};
use crate::fight::Fight;
use crate::fight::event::{ContactKind, Event};
use crate::fight::world::setup::Setup;
use crate::fight::world::slot::{Side, Slot};
use crate::format::problem::{LoadError, Problem};
use crate::render::{Likeness, Projection, Renderer, Tint};
use crate::report::terminal;
use crate::script::words::Waveform;

/// A hit of this much damage shakes a pad as hard as it can.
const HEAVY_DAMAGE: f32 = 150.0;
const HIT_RUMBLE_TICKS: u32 = 8;

pub struct View {
    renderer: Renderer,
    soundtrack: Soundtrack,
}

impl View {
    pub fn load(setup: &Setup) -> Result<Self, LoadError> {
        let mut view = Self { renderer: Renderer::new(setup)?, soundtrack: Soundtrack::new(setup) };
        view.renderer.remembered_ticks = KEPT_TICKS + 1;
        view.renderer.problems.iter().chain(&view.soundtrack.problems).for_each(terminal::warn);
        Ok(view)
    }

    /// A file of pictures that the match does without, which the player would otherwise take for our fault.
    pub fn unusable_file(&self) -> Option<&Problem> {
        self.renderer.problems.iter().find(|problem| problem.code.starts_with("unusable-"))
    }

    pub fn show_lifebar(&mut self, is_shown: bool) {
        self.renderer.shows_lifebar = is_shown;
    }

    pub fn music(&self) -> Option<&Music> {
        self.soundtrack.music.as_ref()
    }

    pub fn follow(&mut self, fight: &Fight) {
        self.renderer.follow(fight);
    }

    /// The match has returned to an earlier tick. Once any ticks have been played again, call `Mixer::stop_undone`.
    pub fn go_back(&mut self, fight: &Fight, shell: &mut Shell) {
        self.renderer.follow(fight);
        shell.mixer.iter_mut().for_each(|mixer| self.soundtrack.go_back(fight, mixer));
    }

    /// Plays a tick's sounds, and shakes the pad of the player in each side's seat.
    pub fn play(&mut self, fight: &Fight, events: &[Event], seats: [Option<usize>; 2], shell: &mut Shell) {
        if let Some(mixer) = &mut shell.mixer {
            self.soundtrack.play(fight, events, mixer);
        }
        for event in events {
            let (side, strength, ticks) = match *event {
                Event::Rumble { side, waveform: Waveform::Off, .. } => (side, 0.0, 0),
                Event::Rumble { side, ticks, amplitude, .. } => (side, amplitude[0] / 255.0, ticks.max(0) as u32),
                Event::Contact { victim, kind: ContactKind::Hit | ContactKind::Trade, damage, .. }
                    if victim.slot <= Slot::P2 =>
                {
                    (victim.slot.side(), 0.3 + damage as f32 / HEAVY_DAMAGE, HIT_RUMBLE_TICKS)
                }
                _ => continue,
            };
            if let Some(player) = seats[side] {
                shell.rumble(player, strength.clamp(0.0, 1.0), ticks);
            }
        }
    }

    pub fn draw(&mut self, fight: &Fight, painter: &mut Painter) -> Projection {
        let projection = self.renderer.draw(fight, painter.canvas);
        let (screen, width) = (painter.screen(), projection.screen.left as f32 / painter.scale);
        if width >= 12.0 {
            self.draw_wing(fight, Side::Left, Area { width, ..screen }, painter);
            self.draw_wing(fight, Side::Right, Area { x: screen.right() - width, width, ..screen }, painter);
        }
        projection
    }

    /// Fills what a wide window has to spare beside the match.
    fn draw_wing(&self, fight: &Fight, side: Side, area: Area, painter: &mut Painter) {
        painter.fill(area, color::INK);
        painter.shade(area, color::SIDES[side], [0.0, 0.3]);
        if let Some(portrait) = self.renderer.portrait(fight.world.actors[side.leader()].entrant, Likeness::PORTRAIT) {
            let space = Area::around(area.middle(), area.bottom() - 140.0, 120.0, 140.0);
            painter.picture_within(portrait, space, area, side == Side::Right, Tint::multiplying([110, 100, 130]));
        }
        let edge = if side == Side::Left { area.right() - 3.0 } else { area.x };
        painter.fill(Area { x: edge, width: 3.0, ..area }, color::INK);
        painter.fill(Area { x: edge + 1.0, width: 1.0, ..area }, color::BRONZE);
    }
}
