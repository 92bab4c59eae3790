//! An online match as it is seen and heard. It cannot be paused, since the other side plays on.

use std::sync::Arc;

use crate::app::arena::View;
use crate::app::clock::TICKS_PER_SECOND;
use crate::app::intent::Shortcut;
use crate::app::ui::{Ink, Painter, Pen};
use crate::app::{Input, Shell};
use crate::fight::world::setup::Setup;
use crate::online::{Moment, News, Party, Role};

/// A shorter standstill is not worth a notice.
const NOTICED_TICKS: u32 = 45;
const ASKING_TICKS: u32 = 2 * TICKS_PER_SECOND;

#[derive(Default)]
pub struct Ring {
    /// The match that is shown. It has no view if its pictures cannot be loaded.
    shown: Option<(Arc<Setup>, Option<View>)>,
    /// For how long a second press still leaves.
    asking_ticks: u32,
}

impl Ring {
    /// Either player's controls steer our side.
    pub fn tick(&mut self, party: &mut Party, input: &Input, shell: &mut Shell) -> Option<News> {
        let seats = [Role::Host, Role::Guest].map(|role| (role == party.role()).then_some(0));
        let held = if input.held[0].is_empty() { input.held[1] } else { input.held[0] };
        let news = party.tick(held, &mut |moment| {
            let (Moment::WentBack(fight) | Moment::Played(fight, _)) = moment;
            match (self.view_of(&fight.setup, shell), moment) {
                (Some(view), Moment::WentBack(_)) => view.go_back(fight, shell),
                (Some(view), Moment::Played(_, events)) => {
                    view.follow(fight);
                    view.play(fight, events, seats, shell);
                }
                (None, _) => {}
            }
        });
        shell.mixer.iter_mut().for_each(|mixer| mixer.stop_undone());
        news
    }

    fn view_of(&mut self, setup: &Arc<Setup>, shell: &mut Shell) -> Option<&mut View> {
        if !self.shown.as_ref().is_some_and(|(own, _)| Arc::ptr_eq(own, setup)) {
            let view = shell.check(View::load(setup));
            shell.set_music(view.as_ref().and_then(View::music));
            self.shown = Some((setup.clone(), view));
        }
        self.shown.as_mut()?.1.as_mut()
    }

    /// One slip must not end the match.
    pub fn is_left(&mut self, input: &Input) -> bool {
        let was_asked = self.asking_ticks > 0;
        self.asking_ticks = if input.has(Shortcut::Pause) { ASKING_TICKS } else { self.asking_ticks.saturating_sub(1) };
        was_asked && input.has(Shortcut::Pause)
    }

    /// Says whether there was anything to draw.
    pub fn draw(&mut self, party: &Party, painter: &mut Painter) -> bool {
        let (Some((_, Some(view))), Some(contest)) = (&mut self.shown, &party.contest) else { return false };
        view.draw(contest.fight(), painter);
        let ping = party.network.peer().and_then(|link| link.ping).unwrap_or_default();
        let figures = match party.rollback() {
            Some(rollback) => format!("Ping {ping:.0} ms   Delay {}   Rollback {}", rollback.delay, rollback.depth),
            None => format!("Spectating   Ping {ping:.0} ms"),
        };
        painter.text(&figures, [0.0, 214.0], Pen::SMALL.centred());
        let [stalled, patience] = party.stall();
        if self.asking_ticks > 0 {
            let key = if painter.shell.uses_pad { "Start" } else { "Esc" };
            painter.notice(&format!("Press {key} again to leave the match"), Ink::Yellow, 124.0);
        } else if stalled > NOTICED_TICKS {
            let seconds = patience.saturating_sub(stalled).div_ceil(TICKS_PER_SECOND);
            painter.notice(&format!("Waiting for the other side: {seconds}"), Ink::Yellow, 124.0);
        }
        true
    }

    pub fn close(&mut self, shell: &mut Shell) {
        *self = Self::default();
        shell.mixer.iter_mut().for_each(|mixer| mixer.end_match());
    }
}
