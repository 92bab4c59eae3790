//! A match in the window, with its pause menu, training and an author's tools.

mod clipboard;
mod dummy;
mod inspector;
mod keepsakes;
mod meters;
mod move_list;
mod pause;
mod reload;
#[cfg(test)]
mod tests;
mod timeline;
mod training;
mod view;

use std::sync::Arc;

use self::inspector::Inspector;
use self::pause::PauseMenu;
use self::timeline::Timeline;
use self::training::Training;
pub(super) use self::view::View;
use super::clock::TICKS_PER_SECOND;
use super::intent::{Action, Shortcut};
use super::menus::Results;
use super::ui::{Hint, Ink, Painter, Pen};
use super::watcher::Watcher;
use super::{Flow, Input, Screen, Shell};
use crate::content::claim::Claim;
use crate::fight::Inputs;
use crate::fight::world::setup::Setup;
use crate::fight::world::slot::{PLAYER_SLOTS, Side, Slot};
use crate::format::cmd::Keys;
use crate::format::motif::Demo;
use crate::format::problem::LoadError;
use crate::report::terminal;
use crate::screens::{Engagement, Occasion, Parting};
use crate::script::character::GAME_WIDTH;
use crate::session::replay::Replay;
use crate::session::summary::Summary;
use crate::session::verdict::{Forfeit, Verdict, team_names};
use crate::session::warnings::Warnings;

/// In quarters of full speed, for a match that nobody plays.
const SPEEDS: [u32; 6] = [1, 2, 4, 8, 16, 32];
const FULL_SPEED: usize = 2;
const REWIND_TICKS: usize = 300;
/// How long a watcher is shown the controls.
const HINT_TICKS: i32 = 180;

/// Why the match is played, which decides what follows it.
#[derive(Clone)]
pub enum Purpose {
    /// From the command line, with a rematch to follow.
    Versus,
    Training,
    /// The game's screens have called for it, and are told how it ended.
    Game(Box<Engagement>),
    /// The window closes when it ends.
    Once {
        replay: Option<Claim>,
        log: Option<Claim>,
    },
    /// The CPU plays a match again that lasted this long, and then the screen leaves.
    Show {
        ticks: u32,
    },
    Replay(Arc<Replay>),
}

impl Purpose {
    /// Whether the match has been played before, and must go the same way.
    fn is_foregone(&self) -> bool {
        matches!(self, Self::Replay(_) | Self::Show { .. })
    }

    fn occasion(&self) -> Option<&Occasion> {
        if let Self::Game(engagement) = self { Some(&engagement.occasion) } else { None }
    }

    fn demo(&self) -> Option<&Demo> {
        if let Occasion::Demo(demo) = self.occasion()? { Some(demo) } else { None }
    }
}

pub struct Arena {
    purpose: Purpose,
    timeline: Timeline,
    view: View,
    training: Option<Training>,
    inspector: Inspector,
    watcher: Watcher,
    warnings: Warnings,
    menu: Option<PauseMenu>,
    /// Whether it goes on only a step at a time.
    is_frozen: bool,
    /// An index into `SPEEDS`, and the 240ths of a tick that are owed.
    speed: usize,
    owed: u32,
    /// Keys that were last used in a menu, and are still held.
    stale: [Keys; 2],
}

impl Arena {
    pub fn new(mut setup: Setup, purpose: Purpose, shell: &mut Shell) -> Result<Self, LoadError> {
        let is_training =
            matches!(purpose, Purpose::Training) || matches!(purpose.occasion(), Some(Occasion::Training));
        if is_training {
            (setup.rules.time, setup.rules.rounds_to_win) = (None, None);
        }
        if !purpose.is_foregone() {
            widen(&mut setup, shell.shape);
        }
        let mut arena = Self {
            purpose,
            view: View::load(&setup)?,
            watcher: Watcher::new(&setup),
            timeline: Timeline::new(Arc::new(setup)),
            training: None,
            warnings: Warnings::default(),
            inspector: Inspector::default(),
            menu: None,
            is_frozen: false,
            speed: FULL_SPEED,
            owed: 0,
            stale: [Keys::BUTTONS; 2],
        };
        arena.view.show_lifebar(arena.purpose.demo().is_none_or(|demo| demo.shows_bars));
        if let Some(problem) = arena.view.unusable_file() {
            shell.notices.warn(problem.to_string());
        }
        arena.training = is_training.then(|| Training::begin(&mut arena.timeline));
        Ok(arena)
    }

    pub fn engaged(engagement: Engagement, shell: &mut Shell) -> Result<Self, LoadError> {
        Self::new(engagement.setup.clone(), Purpose::Game(engagement.into()), shell)
    }

    /// Warns if the replay does not play as it was recorded.
    pub fn replaying(replay: Replay, shell: &mut Shell) -> Result<Self, LoadError> {
        if let Err(divergence) = replay.verify() {
            let cause = replay.changes.first().map_or("The engine has changed", String::as_str);
            shell.notices.warn(format!("{cause}, and {divergence}"));
        }
        Self::new(Setup::clone(&replay.setup), Purpose::Replay(Arc::new(replay)), shell)
    }

    /// In quarters of full speed.
    pub fn speed(&self) -> u32 {
        SPEEDS[self.speed]
    }

    pub fn set_speed(&mut self, quarters: u32) {
        self.speed = SPEEDS.iter().rposition(|&own| own <= quarters).unwrap_or(0);
    }

    fn recording(&self) -> Option<&[Inputs]> {
        if let Purpose::Replay(replay) = &self.purpose { Some(&replay.inputs) } else { None }
    }

    fn setup(&self) -> &Arc<Setup> {
        &self.timeline.fight().setup
    }

    /// The player who controls each of p1 to p4.
    fn seats(&self) -> [Option<usize>; PLAYER_SLOTS] {
        match &self.purpose {
            Purpose::Game(engagement) => engagement.seats,
            purpose if purpose.is_foregone() => [None; PLAYER_SLOTS],
            _ => Slot::PLAYERS.map(|slot| seats(self.setup())[slot.side()]),
        }
    }

    fn is_watched(&self) -> bool {
        self.seats() == [None; PLAYER_SLOTS]
    }

    fn step(&mut self, held: [Keys; 2], shell: &mut Shell) {
        let seats = self.seats();
        let mut keys = seats.map(|seat| seat.map_or(Keys::empty(), |player| held[player] - self.stale[player]));
        if let Some(training) = &mut self.training {
            [keys[0], keys[1]] = training.prepare(&mut self.timeline, [keys[0], keys[1]]);
        }
        match self.recording().map(|recording| recording.get(self.timeline.inputs.len()).copied()) {
            Some(Some(inputs)) => self.timeline.repeat(inputs),
            Some(None) => return,
            None => self.timeline.step(keys.map(Into::into)),
        }
        self.view.follow(self.timeline.fight());
        self.tell_of_warnings(shell);
        if self.speed <= FULL_SPEED {
            self.view.play(self.timeline.fight(), self.timeline.events(), [seats[0], seats[1]], shell);
        }
    }

    fn use_tool(&mut self, shortcut: Shortcut, input: &Input, shell: &mut Shell) {
        match shortcut {
            Shortcut::HitBoxes => self.inspector.shows_boxes ^= true,
            Shortcut::ReadOut => self.inspector.shows_read_out ^= true,
            Shortcut::Freeze => self.is_frozen ^= true,
            Shortcut::Step => {
                self.is_frozen = true;
                self.step(input.held, shell);
            }
            Shortcut::StepBack => {
                self.is_frozen = true;
                self.rewind(1, shell);
            }
            Shortcut::Reload => self.reload(shell),
            Shortcut::SaveScenario => {
                let saved = self.save_scenario(shell);
                if let Some(path) = shell.check(saved) {
                    shell.notices.tell(format!("Saved {}", path.display()));
                }
            }
            _ => {
                if let Some(training) = &mut self.training {
                    training.use_tool(shortcut, &mut self.timeline, shell);
                }
            }
        }
    }

    fn rewind(&mut self, ticks: usize, shell: &mut Shell) {
        self.timeline.rewind(ticks);
        self.view.go_back(self.timeline.fight(), shell);
        shell.mixer.iter_mut().for_each(|mixer| mixer.stop_undone());
    }

    fn steer_playback(&mut self, action: Action, shell: &mut Shell) {
        self.speed = self.speed.saturating_add_signed(action.sideways() as isize).min(SPEEDS.len() - 1);
        self.is_frozen ^= action == Action::Confirm;
        if action == Action::Down {
            self.rewind(REWIND_TICKS, shell);
        }
    }

    fn restart(&mut self) {
        self.timeline = Timeline::new(self.setup().clone());
        self.is_frozen = false;
        if let Some(training) = &mut self.training {
            training.restart(&mut self.timeline);
        }
    }

    /// In training a state loop waits for the edit that mends it.
    fn is_over(&self) -> bool {
        self.timeline.fight().is_over() && self.training.is_none()
            || self.recording().is_some_and(|recording| self.timeline.inputs.len() >= recording.len())
            || matches!(self.purpose, Purpose::Show { ticks } if self.timeline.inputs.len() >= ticks as usize)
            || self.purpose.demo().is_some_and(|demo| self.timeline.fight().world.time >= demo.ticks)
    }

    fn finish(&mut self, shell: &mut Shell) -> Flow {
        let fight = self.timeline.fight();
        let verdict = fight.is_over().then(|| Verdict::of(fight));
        match (&self.purpose, verdict) {
            (Purpose::Show { .. }, _) => Flow::Leave,
            (Purpose::Game(_), _) => part(Parting::Fought(fight.clone().into()), shell),
            (Purpose::Once { log, .. }, Some(verdict)) => {
                log.iter()
                    .for_each(|log| _ = shell.check(log.append(&Summary::new(&fight.setup, &verdict).json_line())));
                shell.check(terminal::print(verdict.report(&team_names(&fight.setup))));
                Flow::Leave
            }
            (purpose, verdict) => Flow::replace(Results::new(fight, verdict, purpose.clone())),
        }
    }

    fn draw_status(&self, painter: &mut Painter) {
        let fight = self.timeline.fight();
        let status = match SPEEDS[self.speed] {
            _ if self.is_frozen => format!("Tick {}", fight.world.time - 1),
            _ if self.speed == FULL_SPEED => String::new(),
            quarters => format!("Speed x{}", quarters as f32 / 4.0),
        };
        painter.text(&status, [0.0, 226.0], Pen::SMALL.centred().ink(Ink::Yellow));
        if self.is_watched()
            && fight.world.time < HINT_TICKS
            && self.purpose.demo().is_none()
            && !matches!(self.purpose, Purpose::Show { .. })
        {
            painter.hints(&[
                (Hint::SIDEWAYS, "Speed"),
                (Hint::CONFIRM, "Freeze"),
                (Hint::Fixed("Down", "Down"), "Rewind"),
                (Hint::Fixed("Esc", "Start"), "Menu"),
            ]);
        }
        let fault = Forfeit::of_fault(fight).map(|forfeit| forfeit.reason);
        if let Some(error) = self.watcher.error.as_ref().or(fault.as_ref()) {
            painter.notice(error, Ink::Red, 124.0);
        }
    }
}

fn part(parting: Parting, shell: &mut Shell) -> Flow {
    shell.parting = Some(parting);
    Flow::Leave
}

/// The player who controls each side. Someone who plays alone is player 1, on either side.
fn seats(setup: &Setup) -> [Option<usize>; 2] {
    match Side::BOTH.map(|side| setup.team(side).any(|entrant| setup.entrants[entrant].ai_level == 0)) {
        [true, true] => [Some(0), Some(1)],
        people => people.map(|is_person| is_person.then_some(0)),
    }
}

/// A wide stage fills a wide window. One made for 4:3 stays whole, since a wider screen would cut off its floor.
fn widen(setup: &mut Setup, window_shape: f32) {
    let fitting = setup.stage.height().max(GAME_WIDTH * f64::from(window_shape));
    setup.rules.screen_height = setup.rules.screen_height.min(fitting);
}

impl Screen for Arena {
    fn enter(&mut self, shell: &mut Shell) {
        let rivals = if let Purpose::Game(engagement) = &self.purpose { engagement.music.as_ref() } else { None };
        match self.purpose.demo().filter(|demo| !demo.plays_stage_music) {
            None => shell.set_music(rivals.or(self.view.music())),
            Some(demo) if demo.stops_title_music => shell.set_music(None),
            Some(_) => {}
        }
    }

    fn tick(&mut self, input: &Input, shell: &mut Shell) -> Flow {
        if self.watcher.has_news() {
            self.reload(shell);
        }
        if let Some(menu) = self.menu.take() {
            return self.tick_menu(menu, input, shell);
        }
        match self.purpose.occasion() {
            Some(Occasion::Demo(_))
                if input.action().is_some() || input.pressed != [Keys::empty(); 2] || input.has(Shortcut::Pause) =>
            {
                return Flow::Home;
            }
            Some(&Occasion::Arcade { challenger: Some(player) }) if input.pressed[player].contains(Keys::START) => {
                shell.notices.tell(format!("Player {} joins in", player + 1));
                return part(Parting::Challenged, shell);
            }
            _ => {}
        }
        // An author who turns to the editor wants to see the match go on.
        let is_left_alone = input.has_lost_focus() && self.training.is_none() && !self.is_watched() && !self.is_frozen;
        // A show goes on when a pad is pulled out.
        let is_show = matches!(self.purpose, Purpose::Show { .. });
        if input.has(Shortcut::Pause) || input.interrupts() && !is_show || is_left_alone {
            self.open_menu(shell);
            return Flow::Stay;
        }
        self.stale = [0, 1].map(|player| self.stale[player] & input.held[player]);
        input.shortcuts.iter().for_each(|&shortcut| self.use_tool(shortcut, input, shell));
        if let Some(action) = input.action().filter(|_| self.is_watched()) {
            self.steer_playback(action, shell);
        }
        self.owed += if self.is_frozen { 0 } else { SPEEDS[self.speed] * shell.game.config.ticks_per_second };
        for _ in 0..self.owed / (4 * TICKS_PER_SECOND) {
            self.step(input.held, shell);
        }
        self.owed %= 4 * TICKS_PER_SECOND;
        if self.is_over() { self.finish(shell) } else { Flow::Stay }
    }

    fn draw(&mut self, painter: &mut Painter) {
        let (fight, notes) = (self.timeline.fight(), &self.timeline.notes);
        let projection = self.view.draw(fight, painter);
        self.inspector.draw(fight, &notes.clipboards, &self.warnings, &projection, painter);
        if let Some(menu) = &mut self.menu {
            return menu.draw(painter);
        }
        if let Some(training) = &self.training {
            training.draw(&notes.meters, self.inspector.shows_read_out, painter);
        }
        self.draw_status(painter);
    }

    fn close(&mut self, shell: &mut Shell) {
        shell.mixer.iter_mut().for_each(|mixer| mixer.end_match());
        self.save_replay(shell);
    }
}
