//! Choosing a stage.

use std::path::PathBuf;
use std::sync::Arc;

use super::plan::{Mode, Plan};
use super::select::Pick;
use super::splash::Splash;
use crate::app::intent::Action;
use crate::app::ui::{Area, Cue, Hint, Ink, Painter, Pen, color, cycled};
use crate::app::{Flow, Input, Purpose, Screen, Shell};
use crate::format::problem::LoadError;
use crate::render::{Tint, Vista};
use crate::script::stage::Stage;
use crate::session::game::{Game, fresh_seed};

/// A stage is loaded once the cursor has rested on it for this long, so that a long list scrolls freely.
const REST_TICKS: u32 = 6;

pub struct Stages {
    plan: Plan,
    picks: [Vec<Pick>; 2],
    names: Vec<PathBuf>,
    /// One past the last stands for any.
    cursor: usize,
    preview: Option<Result<Vista, LoadError>>,
    rested: u32,
}

/// Any of these stages that loads, or else the first bundled one.
pub fn any_stage(names: &[PathBuf], game: &Game) -> Result<Arc<Stage>, LoadError> {
    let mut shuffled: Vec<_> = names.iter().collect();
    shuffled.sort_by_cached_key(|_| fresh_seed());
    let found = shuffled.into_iter().find_map(|name| game.stage(Some(name)).and_then(Vista::load).ok());
    found.map_or_else(|| game.stage(None), |vista| Ok(vista.stage))
}

impl Stages {
    pub fn new(plan: Plan, picks: [Vec<Pick>; 2], names: Vec<PathBuf>) -> Self {
        Self { plan, picks, names, cursor: 0, preview: None, rested: REST_TICKS }
    }

    fn begin(&self, shell: &mut Shell) -> Flow {
        let stage = match &self.preview {
            Some(preview) => preview.as_ref().ok().map(|vista| vista.stage.clone()),
            None => shell.check(any_stage(&self.names, &shell.game)),
        };
        shell.cue(if stage.is_some() { Cue::Confirm } else { Cue::Refuse });
        let Some(stage) = stage else { return Flow::Stay };
        let purpose = if self.plan.mode == Mode::Training { Purpose::Training } else { Purpose::Versus };
        let setup = self.plan.setup(&self.picks, stage, shell.settings.cpu_level, shell);
        Flow::replace(Splash::new(setup, purpose, &self.picks, "GET READY".into()))
    }
}

impl Screen for Stages {
    fn tick(&mut self, input: &Input, shell: &mut Shell) -> Flow {
        let action = input.action();
        if let Some(step) = action.map(Action::sideways).filter(|&step| step != 0) {
            (self.cursor, self.preview, self.rested) = (cycled(self.cursor, step, self.names.len() + 1), None, 0);
            shell.cue(Cue::Move);
        }
        self.rested = self.rested.saturating_add(1);
        if self.preview.is_none() && (self.rested > REST_TICKS || action == Some(Action::Confirm)) {
            self.preview = self.names.get(self.cursor).map(|name| shell.game.stage(Some(name)).and_then(Vista::load));
        }
        self.preview.iter_mut().flatten().for_each(Vista::tick);
        match action {
            Some(Action::Confirm) => self.begin(shell),
            Some(Action::Back) => {
                shell.cue(Cue::Back);
                Flow::Leave
            }
            _ => Flow::Stay,
        }
    }

    fn draw(&mut self, painter: &mut Painter) {
        painter.page("CHOOSE A STAGE");
        let frame = Area::around(0.0, 36.0, 224.0, 154.0);
        painter.fill(frame, color::INK);
        let mut name = self.names.get(self.cursor).map_or("Random".into(), |name| name.display().to_string());
        match &self.preview {
            Some(Ok(vista)) => {
                vista.draw(painter.canvas, painter.rectangle(frame), Tint::NONE);
                name = vista.stage.name();
            }
            Some(Err(error)) => painter.paragraph(&error.to_string(), frame.inset(12.0), Pen::SMALL.ink(Ink::Red)),
            None if self.cursor == self.names.len() => {
                painter.text("?", [0.0, 90.0], Pen::LARGE.centred().zoomed(2.0).ink(Ink::Yellow))
            }
            None => {}
        }
        painter.gild(frame);
        let nudge = f32::from(painter.blinks(40)) * 2.0;
        painter.text("<", [-132.0 - nudge, 102.0], Pen::LARGE.centred().ink(Ink::Yellow));
        painter.text(">", [132.0 + nudge, 102.0], Pen::LARGE.centred().ink(Ink::Yellow));
        painter.text_within(&name, [0.0, 197.0], 300.0, Pen::MEDIUM.centred());
        let place = format!("{} of {}", self.cursor + 1, self.names.len() + 1);
        painter.text(&place, [0.0, 213.0], Pen::SMALL.centred().ink(Ink::Grey));
        painter.hints(&[(Hint::SIDEWAYS, "Stage"), (Hint::CONFIRM, "Fight"), (Hint::BACK, "Back")]);
    }
}
