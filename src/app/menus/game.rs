//! Gives the game's screens the window's keys, sound and settings, and adds search and paging to them.

use super::Options;
use super::replays::Replays;
use super::search::Search;
use crate::app::intent::Shortcut;
use crate::app::online::Online;
use crate::app::ui::{Hint, Ink, Painter, Pen};
use crate::app::{Arena, Flow, Input, Platformer, Screen, Shell};
use crate::format::cmd::Keys;
use crate::format::problem::{LoadError, Problem};
use crate::platform_game::Level;
use crate::report::terminal;

use crate::screens::{Call, Director, Parting, Presses, Purpose, Step};

use crate::session::roster::Roster;

const SEARCH: Hint = Hint::Fixed("Tab", "L1");

pub struct Menus {
    director: Director,
    options: Options,
    search: Search,
    is_fighting: bool,
}

impl Menus {
    /// `problems` are those of opening the game.
    pub fn new(shell: &mut Shell, mut problems: Vec<Problem>) -> Result<Self, LoadError> {
        let mut director = Director::new(shell.game.clone(), Roster::of_game(&shell.game)?, Purpose::Play)?;
        director.props.problems.append(&mut problems);
        shell.has_title = true;
        shell.name = director.motif.name.clone().unwrap_or(shell.name.clone());
        shell.theme.backdrop = director.motif.options.clone().into();
        Ok(Self { director, options: Options::of_the_title(), search: Search::default(), is_fighting: false })
    }

    /// Keys that no player has work too, so that no bindings can lock anyone out.
    fn presses(&self, input: &Input, shell: &Shell) -> Presses {
        // A pad's spare Start is its Esc, where there is something to go back from.
        let is_start = shell.uses_pad && !matches!(self.director.step, Step::Select | Step::Continue);
        let escape = input.has(Shortcut::Pause) && !is_start;
        let pressed = [0, 1].map(|player| match (input.pressed[player], input.actions[player]) {
            (keys, Some(action)) if keys.is_empty() => action.key(),
            (keys, _) => keys,
        });
        Presses { pressed, held: input.held, escape }
    }

    /// Says whether it used this tick's input.
    fn browse(&mut self, input: &Input, shell: &Shell) -> bool {
        let Some((select, props)) = self.director.selecting() else {
            self.search = Search::default();
            return false;
        };
        let before = self.search.text.clone();
        let is_cleared = !self.search.is_open && !before.is_empty() && input.has(Shortcut::Pause);
        // The next member is looked for among all.
        if is_cleared || !select.grid.is_searched {
            self.search.text.clear();
        }
        let is_used = self.search.tick(input, shell.uses_pad) || is_cleared;
        if self.search.text != before {
            select.search(&self.search.text, props);
        }
        select.grid.turn(i32::from(input.has(Shortcut::PageDown)) - i32::from(input.has(Shortcut::PageUp)));
        is_used
    }

    fn answer(&mut self, call: Call, shell: &mut Shell) -> Result<Flow, LoadError> {
        Ok(match call {
            Call::Fight(engagement) => {
                self.is_fighting = true;
                Flow::open(Arena::engaged(*engagement, shell)?)
            }
            Call::Platformer => Flow::open(Platformer::new(Level::bundled()?)?),
            Call::Replays => Flow::open(Replays::new(shell)),
            Call::Online => Flow::open(Online::new(shell)),
            Call::Quit => Flow::Leave,
        })
    }

    fn report_problems(&mut self, shell: &mut Shell) {
        let problems = std::mem::take(&mut self.director.props.problems);
        problems.iter().for_each(terminal::warn);
        // Real games lack many a piece of music, and play well without.
        let grave = problems.iter().filter(|problem| problem.code != "missing-file");
        grave.for_each(|problem| shell.notices.warn(problem.to_string()));
    }

    fn draw_browser(&mut self, painter: &mut Painter) {
        let (has_simple_keys, search) = (self.director.motif.has_simple_keys, &self.search);
        let Some((select, props)) = self.director.selecting() else { return };
        if let Some(error) = select.complaint(props) {
            painter.notice(&error.to_string(), Ink::Red, 140.0);
        }
        if search.is_open || !search.text.is_empty() {
            let mark = if search.is_open && painter.blinks(40) { '_' } else { ' ' };
            let nobody = if select.grid.shown().is_empty() { "(nobody)" } else { "" };
            painter.heading(&format!("FIND: {}{mark}{nobody}", search.text));
        }
        if has_simple_keys && select.waits_for(1) && !painter.shell.uses_pad {
            let [left, right, choose] = [Keys::LEFT, Keys::RIGHT, Keys::A].map(|key| painter.shell.label(1, key));
            painter.text(
                &format!("2P: {left} {right} move, {choose} picks"),
                [0.0, 152.0],
                Pen::SMALL.centred().ink(Ink::Cyan),
            );
        }
        let page = format!("Page {} of {}", select.grid.page + 1, select.grid.pages());
        let paging = (select.grid.pages() > 1).then_some((Hint::Fixed("PgDn", "L2"), &*page));
        let hints = match () {
            _ if search.is_open && painter.shell.uses_pad => {
                vec![(Hint::Fixed("", "Up Down"), "Letter"), (Hint::SIDEWAYS, "Erase, add"), (Hint::CONFIRM, "Done")]
            }
            _ if search.is_open => vec![(Hint::Fixed("Enter", ""), "Done"), (Hint::Fixed("Esc", ""), "Clear")],
            _ if has_simple_keys => [(Hint::CONFIRM, "Choose"), (Hint::BACK, "Back"), (SEARCH, "Search")]
                .into_iter()
                .chain(paging)
                .collect(),
            // Another's motif is covered only while the stage's line is not on it.
            _ if select.has_any_cursor() => {
                paging.into_iter().flat_map(|paging| [(SEARCH, "Search"), paging]).collect()
            }
            _ => Vec::new(),
        };
        if !hints.is_empty() {
            painter.hints(&hints);
        }
    }
}

impl Screen for Menus {
    fn enter(&mut self, shell: &mut Shell) {
        let parting = shell.parting.take();
        if std::mem::take(&mut self.is_fighting) {
            self.director.resume(parting.unwrap_or(Parting::ToSelect));
        }
    }

    fn tick(&mut self, input: &Input, shell: &mut Shell) -> Flow {
        let mut presses = if self.browse(input, shell) { Presses::default() } else { self.presses(input, shell) };
        if self.director.step == Step::Options && !self.director.is_leaving() {
            match self.options.tick(input, shell) {
                flow @ (Flow::Stay | Flow::Leave) => presses.escape = matches!(flow, Flow::Leave),
                flow => return flow,
            }
        }
        shell.settings.apply_to(&mut self.director.props.game);
        let call = self.director.tick(presses);
        self.director.play(shell.mixer.as_mut());
        self.report_problems(shell);
        let Some(call) = call else {
            shell.set_music(self.director.props.music.as_ref());
            return Flow::Stay;
        };
        let flow = self.answer(call, shell);
        shell.check(flow).unwrap_or_else(|| {
            self.enter(shell);
            Flow::Stay
        })
    }

    fn draw(&mut self, painter: &mut Painter) {
        self.director.draw(painter.canvas);
        match (self.director.step, self.director.motif.has_simple_keys) {
            _ if self.director.is_fading() => return,
            (Step::Options, _) => self.options.draw_list(painter),
            (Step::Title, true) => {
                painter.hints(&[(Hint::Fixed("Up Down", "Up Down"), "Move"), (Hint::CONFIRM, "Choose")])
            }
            (Step::Versus, true) => painter.keys(),
            _ => {}
        }
        self.draw_browser(painter);
    }

    #[cfg(test)]
    fn name(&self) -> String {
        let fading = if self.director.is_leaving() { ", fading" } else { "" };
        format!("{:?}{fading}", self.director.step)
    }
}
