//! Which screen follows which. It knows nothing of layout, and a screen that the motif lacks is passed over later.

use std::collections::VecDeque;

use super::plan::{Lineup, Plan};
use super::run::Run;
use crate::fight::world::slot::Side;
use crate::format::motif::{Item, Mode};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Logo,
    Intro,
    Title,
    Options,
    Platformer,
    Replays,
    Online,
    Quit,
    Select,
    CharacterIntro,
    Versus,
    Fight,
    Victory,
    Continue,
    GameOver,
    /// The character's own ending, or else the win screen and the motif's.
    CharacterEnding,
    Win,
    Ending,
    Credits,
    Results,
}

/// How a screen ended.
#[derive(Default)]
pub enum Choice {
    #[default]
    Onward,
    ToSelect,
    ToTitle,
    /// With the player who chose it.
    Item(Item, usize),
    Demo {
        shows_versus: bool,
        wait_cycles: i32,
    },
    Lineup(Box<Lineup>),
}

pub struct Flow {
    steps: VecDeque<Step>,
    pub run: Run,
    /// An arcade run that a challenger has broken into.
    suspended: Option<Run>,
    /// Since the intro.
    demos: i32,
}

impl Flow {
    pub fn new() -> Self {
        Self { steps: [Step::Logo, Step::Intro].into(), run: Run::demo(), suspended: None, demos: 0 }
    }

    /// Every path ends at the title.
    pub fn next(&mut self) -> Step {
        self.steps.pop_front().unwrap_or(Step::Title)
    }

    /// Passes over what would have stood in for a screen.
    pub fn skip(&mut self, steps: &[Step]) {
        self.steps.retain(|step| !steps.contains(step));
    }

    fn then(&mut self, steps: &[Step]) {
        self.steps = steps.iter().copied().collect();
    }

    pub fn follow(&mut self, choice: Choice) {
        match choice {
            Choice::Onward => {}
            Choice::ToSelect if !self.run.is_demo => self.then(&[Step::Select]),
            Choice::ToSelect | Choice::ToTitle => self.then(&[]),
            Choice::Item(Item::Mode(mode), player) => {
                (self.run, self.suspended) = (Run::new(Plan { mode, player }), None);
                self.then(&[Step::Select]);
            }
            Choice::Item(Item::Options, _) => self.then(&[Step::Options]),
            Choice::Item(Item::Platformer, _) => self.then(&[Step::Platformer]),
            Choice::Item(Item::Online, _) => self.then(&[Step::Online]),
            Choice::Item(Item::Replays, _) => self.then(&[Step::Replays]),
            Choice::Item(Item::Exit, _) => self.then(&[Step::Quit]),
            Choice::Demo { shows_versus, wait_cycles } => {
                (self.run, self.demos) = (Run::demo(), if self.demos < wait_cycles { self.demos + 1 } else { 0 });
                let steps =
                    [shows_versus.then_some(Step::Versus), Some(Step::Fight), (self.demos == 0).then_some(Step::Intro)];
                self.steps = steps.into_iter().flatten().collect();
            }
            Choice::Lineup(lineup) => {
                self.run.line_up(*lineup);
                self.then(
                    &[Step::CharacterIntro, Step::Versus, Step::Fight][usize::from(!self.run.plan.is_arcade())..],
                );
            }
        }
    }

    /// The run has noted the fight already.
    pub fn fought(&mut self, winner: Option<Side>) {
        let (plan, has_won) = (self.run.plan, winner == Some(self.run.plan.own_side()));
        if let Some((mut run, side)) = winner.and_then(|side| Some((self.suspended.take()?, side))) {
            run.hand_over(side, &self.run);
            self.run = run;
            return self.then(&[Step::Victory, Step::Versus, Step::Fight]);
        }
        self.then(match () {
            _ if self.run.is_demo => return,
            _ if plan.is_survival() && has_won => &[Step::Fight],
            _ if plan.is_survival() => &[Step::Results, Step::Select],
            _ if !plan.is_arcade() => &[Step::Victory, Step::Select],
            _ if !has_won => &[Step::Continue, Step::GameOver, Step::Intro],
            _ if self.run.is_complete() => {
                &[Step::CharacterEnding, Step::Win, Step::Ending, Step::Credits, Step::Intro]
            }
            _ => &[Step::Victory, Step::Versus, Step::Fight],
        });
    }

    /// The two players meet, and the winner carries the run on.
    pub fn challenge(&mut self) {
        let mode = if self.run.plan.mode == Mode::Arcade { Mode::Versus } else { Mode::TeamVersus };
        self.suspended = Some(std::mem::replace(&mut self.run, Run::new(Plan { mode, player: 0 })));
        self.then(&[Step::Select]);
    }
}
