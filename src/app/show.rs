//! Matches that are shown one after another, with nobody at the keys.

use std::sync::mpsc::{Receiver, Sender, TryRecvError};

use super::arena::{Arena, Purpose};
use super::intent::Shortcut;
use super::ui::{Hint, Ink, Painter, Pen};
use super::{Flow, Input, Screen, Shell};
use crate::tournament::Played;

/// How long a result stays, at full speed.
const RESULT_TICKS: u32 = 180;

/// The matches have been played unseen already, so no character's fault is met here first.
pub struct Show {
    matches: Receiver<Played>,
    /// Each is acknowledged once it has been seen, and only then is its result kept.
    seen: Sender<()>,
    playing: Option<(Arena, Played)>,
    last: Option<Played>,
    ticks: u32,
    /// In quarters of full speed.
    speed: u32,
}

impl Show {
    pub fn new(matches: Receiver<Played>, seen: Sender<()>, speed: u32) -> Self {
        Self { matches, seen, playing: None, last: None, ticks: 0, speed: speed * 4 }
    }

    fn begin(&mut self, mut played: Played, shell: &mut Shell) {
        let purpose = Purpose::Show { ticks: played.record.verdict.ticks };
        let arena = played.setup.take().map(|setup| Arena::new(setup, purpose, shell));
        match arena.and_then(|arena| shell.check(arena)) {
            Some(mut arena) => {
                arena.set_speed(self.speed);
                arena.enter(shell);
                self.playing = Some((arena, played));
            }
            None => self.end(played),
        }
    }

    fn end(&mut self, played: Played) {
        (self.last, self.ticks) = (Some(played), 0);
        // If nobody listens any more, the next look for a match says so.
        let _ = self.seen.send(());
    }
}

impl Screen for Show {
    fn enter(&mut self, _: &mut Shell) {}

    fn tick(&mut self, input: &Input, shell: &mut Shell) -> Flow {
        if let Some((arena, _)) = &mut self.playing {
            let flow = arena.tick(input, shell);
            self.speed = arena.speed();
            let Some((mut arena, played)) = self.playing.take_if(|_| matches!(flow, Flow::Leave)) else { return flow };
            arena.close(shell);
            self.end(played);
            return Flow::Stay;
        }
        self.ticks = self.ticks.saturating_add(self.speed);
        if input.has(Shortcut::Pause) {
            return Flow::Leave;
        }
        if self.last.is_none() || self.ticks >= 4 * RESULT_TICKS {
            match self.matches.try_recv() {
                Ok(played) => self.begin(played, shell),
                Err(TryRecvError::Disconnected) => return Flow::Leave,
                Err(TryRecvError::Empty) => {}
            }
        }
        Flow::Stay
    }

    fn draw(&mut self, painter: &mut Painter) {
        if let Some((arena, _)) = &mut self.playing {
            return arena.draw(painter);
        }
        let Some(Played { record, .. }) = &self.last else { return painter.page("THE SHOW BEGINS") };
        let verdict = &record.verdict;
        painter.page(if verdict.winner == 0 { "DRAW" } else { "RESULT" });
        for (side, name) in (1..).zip(record.names()) {
            let won = verdict.rounds.iter().filter(|round| round.winner == side).count();
            let (ink, y) =
                (if verdict.winner == side { Ink::Yellow } else { Ink::Grey }, 50.0 + 34.0 * f32::from(side));
            painter.text_within(name, [-140.0, y], 250.0, Pen::MEDIUM.ink(ink));
            painter.text(&won.to_string(), [130.0, y], Pen::MEDIUM.centred().ink(ink));
        }
        if let Some(reason) = &verdict.forfeit {
            painter.notice(reason, Ink::Red, 156.0);
        }
        painter.hints(&[(Hint::Fixed("Esc", "Start"), "End the show")]);
    }
}
