//! Where the sides wait for each other and choose, before each match and after it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::ring::Ring;
use crate::app::intent::Shortcut;
use crate::app::storage::path_for_match;
use crate::app::ui::{Area, Hint, Ink, Menu, Painter, Pen};
use crate::app::{Flow, Input, Screen, Shell};
use crate::content::claim::Claim;
use crate::format::cmd::Keys;
use crate::format::problem::LoadError;
use crate::online::{Break, News, Party, Role};
use crate::render::Likeness;
use crate::screens::cycled;
use crate::session::entry::short_name;
use crate::session::replay;
use crate::session::verdict::team_names;

/// Buttons that are still being hit from the fight choose nothing.
const DEAF_TICKS: u32 = 30;
/// A portrait is loaded once the cursor has rested this long.
const RESTING_TICKS: u32 = 8;
const FIGHTERS_ON_A_PAGE: i32 = 10;
/// How often a farewell is sent as the screen closes, and how far apart.
const FAREWELLS: (usize, Duration) = (20, Duration::from_millis(5));

pub struct Lounge {
    party: Party,
    ring: Ring,
    menu: Menu,
    /// Indices into the catalogue. Without a stage it is the game's usual one.
    fighter: usize,
    stage: Option<usize>,
    ai_level: i32,
    likeness: Option<Likeness>,
    resting_ticks: u32,
    deaf_ticks: u32,
    /// How the last match ended, or why it did not start.
    remark: (String, Ink),
    has_parted: bool,
    /// For the first match, in place of the replays folder.
    replay: Option<Claim>,
}

impl Lounge {
    pub fn new(
        mut party: Party,
        fighter: Option<PathBuf>,
        stage: Option<PathBuf>,
        ai_level: i32,
        replay: Option<Claim>,
    ) -> Self {
        let place = |list: &mut Vec<PathBuf>, path: PathBuf| {
            list.iter().position(|own| *own == path).unwrap_or_else(|| (list.len(), list.push(path)).0)
        };
        Self {
            fighter: fighter.map_or(0, |path| place(&mut party.catalogue.fighters, path)),
            stage: stage.map(|path| place(&mut party.catalogue.stages, path)),
            party,
            ring: Ring::default(),
            menu: Menu::default(),
            ai_level,
            likeness: None,
            resting_ticks: 0,
            deaf_ticks: 0,
            remark: (String::new(), Ink::White),
            has_parted: false,
            replay,
        }
    }

    fn take_news(&mut self, news: News, was_in_a_match: bool, shell: &mut Shell) {
        if was_in_a_match {
            self.keep_replay(matches!(news, News::Parted(Break::Drift(_))), shell);
            self.ring.close(shell);
            shell.play_menu_music();
            (self.deaf_ticks, self.menu.cursor) = (DEAF_TICKS, 0);
        }
        self.has_parted = matches!(news, News::Parted(_)) && self.party.role() != Role::Host;
        self.remark = match (news, &self.party.contest) {
            (News::Finished, Some(contest)) => {
                let report = contest.verdict().report(&team_names(contest.setup())).to_string();
                (report.lines().last().unwrap_or_default().into(), Ink::Yellow)
            }
            (News::Finished, None) => return,
            (News::Objection(why), _) => (format!("No match: {why}"), Ink::Red),
            (News::Parted(why @ Break::Refused(_)), _) => (format!("No match: {why}"), Ink::Red),
            (News::Parted(why), _) => (format!("Ended: {why}"), Ink::Red),
        };
    }

    /// After a drift the replay is the evidence, so it is saved whatever the settings say.
    fn keep_replay(&mut self, has_drifted: bool, shell: &mut Shell) {
        let Some(contest) = self.party.contest.as_ref().filter(|contest| contest.confirmed > 0) else { return };
        let folder = shell.storage.replays.as_ref().filter(|_| shell.settings.save_replays || has_drifted);
        let in_folder = |folder: &PathBuf| replay::OUTPUT.claim(&path_for_match(contest.setup(), folder, "replay")?);
        let Some(claim) = self.replay.take().map(Ok).or_else(|| folder.map(in_folder)) else { return };
        let saved = claim.and_then(|claim| contest.save_replay(&claim).map(|()| claim));
        let saved = shell.check(saved.map_err(|error| format!("the replay was not saved: {error}")));
        if let Some(claim) = saved.filter(|_| has_drifted) {
            shell.report(format_args!("the match so far is in {}", claim.path().display()));
        }
    }

    fn tick_menu(&mut self, input: &Input, shell: &mut Shell) -> Flow {
        self.deaf_ticks = self.deaf_ticks.saturating_sub(1);
        let (party, before) = (&self.party, self.fighter);
        let mut form = self.menu.begin(input.action().filter(|_| self.deaf_ticks == 0));
        let (fighters, stages) = (&party.catalogue.fighters, &party.catalogue.stages);
        let mut is_ready = false;
        if party.role() != Role::Spectator && !self.has_parted && !party.has_chosen() {
            is_ready = form.button(
                if party.contest.is_some() { "Rematch" } else { "Ready" },
                "The match starts when both sides are ready",
            );
            let texts = ["Fighter", "Both sides must have it. PgUp and PgDn skip ahead"];
            form.dial(texts, &mut self.fighter, &Vec::from_iter(0..fighters.len()), |index| label(&fighters[index]));
            let pages = i32::from(input.has(Shortcut::PageDown)) - i32::from(input.has(Shortcut::PageUp));
            self.fighter = cycled(self.fighter, pages * FIGHTERS_ON_A_PAGE, fighters.len());
            if party.role() == Role::Host {
                let options: Vec<_> = [None].into_iter().chain((0..stages.len()).map(Some)).collect();
                let name = |stage: Option<usize>| stage.map_or("Usual".into(), |index| label(&stages[index]));
                form.dial(["Stage", "Both sides must have it"], &mut self.stage, &options, name);
            }
        } else if party.role() != Role::Spectator && !self.has_parted {
            // A second press of the button that said so must not leave.
            form.entry("Ready", "", label(&fighters[self.fighter]));
        }
        if form.button("Leave", "") | form.finish(shell) {
            return Flow::Leave;
        }
        if is_ready {
            let outcome = self.choose();
            shell.check(outcome);
        }
        self.resting_ticks = if self.fighter == before { self.resting_ticks.saturating_add(1) } else { 0 };
        match self.resting_ticks {
            0 => self.likeness = None,
            RESTING_TICKS if self.party.role() != Role::Spectator => {
                let catalogue = &self.party.catalogue;
                self.likeness =
                    catalogue.game.character(&catalogue.fighters[self.fighter]).and_then(Likeness::load).ok();
            }
            _ => {}
        }
        Flow::Stay
    }

    fn choose(&mut self) -> Result<(), LoadError> {
        let catalogue = &mut self.party.catalogue;
        let (fighter, stage) =
            (catalogue.fighters[self.fighter].clone(), self.stage.map(|index| catalogue.stages[index].clone()));
        catalogue.pick(&fighter, self.ai_level, stage.as_deref()).map(|pick| self.party.choose(pick))
    }

    fn status(&self) -> String {
        let (party, network) = (&self.party, &self.party.network);
        let ping = network.peer().and_then(|link| link.ping).unwrap_or_default();
        match (party.role(), party.has_company()) {
            _ if self.has_parted => "Not connected".into(),
            (Role::Host, false) => format!("Waiting for a guest on port {}", network.address.port()),
            (_, false) => format!("Calling {}", network.address),
            (Role::Spectator, true) => "Waiting for a match to start".into(),
            _ if party.has_chosen() => format!("Waiting for the other side, ping {ping:.0} ms"),
            _ => format!("Connected, ping {ping:.0} ms"),
        }
    }
}

fn label(path: &Path) -> String {
    short_name(&path.to_string_lossy()).chars().take(16).collect()
}

impl Screen for Lounge {
    fn tick(&mut self, input: &Input, shell: &mut Shell) -> Flow {
        let was_in_a_match = self.party.is_in_a_match();
        if let Some(news) = self.ring.tick(&mut self.party, input, shell) {
            self.take_news(news, was_in_a_match, shell);
        }
        match self.party.is_in_a_match() {
            true if self.ring.is_left(input) => Flow::Leave,
            true => Flow::Stay,
            false => self.tick_menu(input, shell),
        }
    }

    fn draw(&mut self, painter: &mut Painter) {
        if self.party.is_in_a_match() && self.ring.draw(&self.party, painter) {
            return;
        }
        let role = self.party.role();
        painter.page(["HOSTING", "JOINING", "SPECTATING"][role as usize]);
        let status = if self.party.is_in_a_match() { "Starting".into() } else { self.status() };
        painter.text_within(&status, [0.0, 36.0], 300.0, Pen::SMALL.centred().ink(Ink::Cyan));
        if role == Role::Spectator {
            self.menu.draw(painter, Area::around(0.0, 96.0, 150.0, 62.0));
        } else {
            let frame = Area::new(-146.0, 54.0, 104.0, 110.0);
            painter.portrait(self.likeness.as_ref().map(|likeness| (likeness, 1)), frame, role as usize);
            self.menu.draw(painter, Area::around(58.0, 78.0, 176.0, 62.0));
        }
        if !self.remark.0.is_empty() {
            let bubble = Area::around(0.0, 172.0, 292.0, 38.0);
            painter.panel(bubble);
            painter.paragraph(&self.remark.0, bubble.inset(4.0), Pen::SMALL.ink(self.remark.1));
        }
        painter.text_within(self.menu.help(), [0.0, 214.0], 312.0, Pen::SMALL.centred().ink(Ink::Cyan));
        painter.hints(&[(Hint::SIDEWAYS, "Change"), (Hint::CONFIRM, "Choose"), (Hint::BACK, "Leave")]);
    }

    fn close(&mut self, shell: &mut Shell) {
        if self.party.is_in_a_match() {
            self.keep_replay(false, shell);
        }
        self.ring.close(shell);
        self.party.leave();
        for _ in 0..FAREWELLS.0 {
            self.party.tick(Keys::empty(), &mut |_| {});
            if !self.party.is_gone() {
                std::thread::sleep(FAREWELLS.1);
            }
        }
    }

    #[cfg(test)]
    fn name(&self) -> String {
        if self.party.is_in_a_match() { "Arena" } else { "Lounge" }.into()
    }
}
