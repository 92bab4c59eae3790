//! Who won, what they say, and what to do next.

use std::sync::Arc;

use crate::app::ui::{Area, Ink, Menu, Painter, Pen};
use crate::app::{Arena, Flow, Input, Purpose, Screen, Shell};
use crate::fight::Fight;
use crate::fight::world::setup::Setup;
use crate::fight::world::slot::Side;
use crate::format::text::section;
use crate::render::Likeness;
use crate::script::character::Character;
use crate::session::game::fresh_seed;
use crate::session::verdict::{Verdict, team_names};

/// Buttons that are still being hit from the fight choose nothing.
const DEAF_TICKS: u32 = 20;
const MOST_QUOTES: i32 = 100;

pub struct Results {
    setup: Arc<Setup>,
    purpose: Purpose,
    winner: Option<Side>,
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
    pub fn new(fight: &Fight, verdict: Option<Verdict>, mut purpose: Purpose) -> Self {
        let (is_cut_short, verdict) = (verdict.is_none(), verdict.unwrap_or_default());
        let (setup, winner) = (fight.setup.clone(), Side::from_number(verdict.winner.into()));
        let actor = &fight.world.actors[winner.unwrap_or_default().leader()];
        let entrant = &setup.entrants[actor.entrant];
        let quote = winner.and_then(|_| quote(&entrant.character, actor.look.victory_quote, verdict.ticks));
        let mut heading = winner.map_or(if is_cut_short { "END OF THE REPLAY" } else { "DRAW" }.into(), |side| {
            let verb = if setup.team(side).count() > 1 { "WIN" } else { "WINS" };
            format!("{} {verb}", team_names(&setup)[side].to_uppercase())
        });
        let mut caption = team_names(&setup).join(" vs ");
        if let Purpose::Arcade(ladder) = &mut purpose {
            ladder.won += usize::from(winner == Some(Side::Left));
            caption = format!("Battles won: {}   Continues: {}", ladder.won, ladder.continues);
            if winner == Some(Side::Left) && ladder.is_complete() {
                heading = format!("CHAMPION: {}", team_names(&setup)[0].to_uppercase());
            }
        }
        Self {
            heading,
            caption,
            score: fight.world.round.wins,
            speaker: Likeness::load(entrant.character.clone()).ok().map(|likeness| (likeness, entrant.palette)),
            words: verdict.forfeit.clone().or(quote).unwrap_or_default(),
            setup,
            purpose,
            winner,
            menu: Menu::default(),
            ticks: 0,
        }
    }

    /// What the first row offers, if anything follows.
    fn sequel(&self) -> Option<&'static str> {
        match &self.purpose {
            Purpose::Arcade(_) if self.winner != Some(Side::Left) => Some("Continue"),
            Purpose::Arcade(ladder) => (!ladder.is_complete()).then_some("Next battle"),
            Purpose::Replay(_) => Some("Watch again"),
            _ => Some("Rematch"),
        }
    }

    fn go_on(&mut self, shell: &mut Shell) -> Flow {
        let flow = match &mut self.purpose {
            Purpose::Arcade(ladder) => {
                ladder.continues += u32::from(self.winner != Some(Side::Left));
                ladder.battle(shell).map(Flow::replace)
            }
            purpose => {
                let seed = if matches!(purpose, Purpose::Replay(_)) { self.setup.seed } else { fresh_seed() };
                Arena::new(Setup { seed, ..Setup::clone(&self.setup) }, purpose.clone(), shell).map(Flow::replace)
            }
        };
        shell.check(flow).unwrap_or(Flow::Stay)
    }
}

/// The quote that the winner chose with VictoryQuote, or any.
fn quote(character: &Character, chosen: Option<i32>, luck: u32) -> Option<String> {
    character.texts.iter().find_map(|text| {
        let sections = text.sections();
        let numbered = |number: i32| section(&sections, "quotes").text(&format!("victory{number}"));
        let all: Vec<_> = (0..MOST_QUOTES).filter_map(numbered).collect();
        let any = all.get((luck as usize).checked_rem(all.len())?).copied();
        chosen.and_then(numbered).or(any).map(|quote| format!("\"{}\"", text.show(quote).replace("\\n", " ")))
    })
}

impl Screen for Results {
    fn tick(&mut self, input: &Input, shell: &mut Shell) -> Flow {
        self.ticks = self.ticks.saturating_add(1);
        let sequel = self.sequel();
        let other = if matches!(self.purpose, Purpose::Replay(_)) { "Other replays" } else { "Change fighters" };
        let mut form = self.menu.begin(input.action().filter(|_| self.ticks > DEAF_TICKS));
        let goes_on = sequel.is_some_and(|label| form.button(label, ""));
        let changes = shell.has_title && form.button(other, "");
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
