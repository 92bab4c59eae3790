//! The saved replays, the newest first.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use crate::app::ui::{Menu, Painter};
use crate::app::{Arena, Flow, Input, Screen, Shell};
use crate::session::game::GameOptions;
use crate::session::replay::Replay;

/// Older ones stay in the folder, for `statedef replay`.
const MOST_LISTED: usize = 500;

pub struct Replays {
    /// Each with its age.
    files: Vec<(PathBuf, Duration)>,
    menu: Menu,
}

impl Replays {
    pub fn new(shell: &Shell) -> Self {
        let entries = shell.storage.replays.iter().flat_map(std::fs::read_dir).flatten().flatten();
        let dated = entries.filter_map(|entry| {
            Some((entry.path(), entry.metadata().ok().filter(|own| own.is_file())?.modified().ok()?))
        });
        let mut files: Vec<(PathBuf, SystemTime)> = dated.collect();
        files.sort_by_key(|file| Reverse(file.1));
        let aged = files.into_iter().take(MOST_LISTED).map(|(path, time)| (path, time.elapsed().unwrap_or_default()));
        Self { files: aged.collect(), menu: Menu::default() }
    }
}

fn ago(age: Duration) -> String {
    match age.as_secs() / 60 {
        0 => "just now".into(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

impl Screen for Replays {
    fn tick(&mut self, input: &Input, shell: &mut Shell) -> Flow {
        let (mut form, mut chosen) = (self.menu.begin(input.action()), None);
        let folder = shell.storage.replays.as_ref().map(|folder| folder.display().to_string()).unwrap_or_default();
        for (path, age) in &self.files {
            if form.entry(&path.file_stem().unwrap_or_default().to_string_lossy(), &folder, ago(*age)) {
                chosen = Some(path);
            }
        }
        let help =
            if self.files.is_empty() { "There are none yet: every match that you play is saved here" } else { "" };
        if form.button("Back", help) | form.finish(shell) {
            return Flow::Leave;
        }
        let Some(path) = chosen else { return Flow::Stay };
        let game = shell.game.folder.root.as_ref().and_then(|root| root.disk_path()).map(PathBuf::from);
        let arena = Replay::open(path, &GameOptions { game, ..GameOptions::default() })
            .and_then(|replay| Arena::replaying(replay, shell));
        shell.check(arena).map_or(Flow::Stay, Flow::open)
    }

    fn draw(&mut self, painter: &mut Painter) {
        painter.page("REPLAYS");
        self.menu.draw_page(painter, 280.0);
    }
}
