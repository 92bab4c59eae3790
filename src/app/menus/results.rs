//! After a replay, or a match from the command line: who won, what they say, and what to do next.

use std::sync::Arc;

use crate::app::ui::{Area, Ink, Menu, Painter, Pen};
use crate::app::{Arena, Flow, Input, Purpose, Screen, Shell};
use crate::fight::Fight;
use crate::fight::world::setup::Setup;
use crate::fight::world::slot::Side;

use crate::render::Likeness;
use crate::screens::quote;
use crate::session::game::fresh_seed;
use crate::session::verdict::{Verdict, team_names};

/// Buttons that are still being hit from the fight choose nothing.
const DEAF_TICKS: u32 = 20;

pub struct Results {
    setup: Arc<Setup>,
    purpose: Purpose,

    heading: String,
    caption: String,
    score: [u32; 2],
    /// The winner, or on a draw the left player, with its palette.
    speaker: Option<(Likeness, i32)>,
    words: String,
    menu: Menu,
    ticks: u32,
}

impl Results {
    /// There is no verdict for a replay that stops before its match does.
    pub fn new(fight: &Fight, verdict: Option<Verdict>, purpose: Purpose) -> Self {
        let (is_cut_short, verdict) = (verdict.is_none(), verdict.unwrap_or_default());
        let (setup, winner) = (fight.setup.clone(), Side::from_number(verdict.winner.into()));
        let actor = &fight.world.actors[winner.unwrap_or_default().leader()];
        let entrant = &setup.entrants[actor.entrant];
        let quote = winner.and_then(|side| quote(fight, side)).map(|quote| format!("\"{quote}\""));
        let heading = winner.map_or(if is_cut_short { "END OF THE REPLAY" } else { "DRAW" }.into(), |side| {
            let verb = if setup.team(side).count() > 1 { "WIN" } else { "WINS" };
            format!("{} {verb}", team_names(&setup)[side].to_uppercase())
        });
        Self {
            heading,
            caption: team_names(&setup).join(" vs "),
            score: fight.world.round.wins,
            speaker: Likeness::load(entrant.character.clone()).ok().map(|likeness| (likeness, entrant.palette)),
            words: verdict.forfeit.clone().or(quote).unwrap_or_default(),
            setup,
            purpose,
            menu: Menu::default(),
            ticks: 0,
        }
    }

    fn go_on(&self, shell: &mut Shell) -> Flow {
        let seed = if matches!(self.purpose, Purpose::Replay(_)) { self.setup.seed } else { fresh_seed() };
        let arena = Arena::new(Setup { seed, ..Setup::clone(&self.setup) }, self.purpose.clone(), shell);
        shell.check(arena).map_or(Flow::Stay, Flow::replace)
    }
}

impl Screen for Results {
    fn tick(&mut self, input: &Input, shell: &mut Shell) -> Flow {
        self.ticks = self.ticks.saturating_add(1);
        let sequel = if matches!(self.purpose, Purpose::Replay(_)) { "Watch again" } else { "Rematch" };
        let mut form = self.menu.begin(input.action().filter(|_| self.ticks > DEAF_TICKS));
        let goes_on = form.button(sequel, "");
        let changes = shell.has_title && form.button("Other replays", "");
        let quits = form.button(if shell.has_title { "Quit to title" } else { "Quit" }, "");
        form.finish(shell);
        match () {
            _ if goes_on => self.go_on(shell),
            _ if changes => Flow::Leave,
            _ if quits => Flow::Home,
            _ => Flow::Stay,
        }
    }

    fn draw(&mut self, painter: &mut Painter) {
        painter.page(&self.heading);
        let frame = Area::new(-146.0, 36.0, 120.0, 128.0);
        painter.portrait(self.speaker.as_ref().map(|(likeness, palette)| (likeness, *palette)), frame, 0);
        painter.text(
            &format!("{} - {}", self.score[0], self.score[1]),
            [70.0, 44.0],
            Pen::LARGE.centred().ink(Ink::Yellow),
        );
        painter.text_within(&self.caption, [70.0, 76.0], 170.0, Pen::SMALL.centred());
        self.menu.draw(painter, Area::around(70.0, 104.0, 130.0, 62.0));
        if !self.words.is_empty() {
            let bubble = Area::around(0.0, 178.0, 292.0, 46.0);
            painter.panel(bubble);
            let spoken: String = self.words.chars().take(self.ticks as usize).collect();
            painter.paragraph(&spoken, bubble.inset(6.0), Pen::SMALL);
        }
    }
}
