//! The options screen.

use super::controls::ControlsPage;
use super::replays::Replays;
use crate::app::online::Online;
use crate::app::settings::Settings;
use crate::app::ui::{Form, Menu, Painter};
use crate::app::{Flow, Input, Platformer, Screen, Shell};
use crate::cpu::MAX_LEVEL;
use crate::platform_game::Level;

const WINDOW_SIZES: [[u32; 2]; 7] =
    [[640, 480], [960, 720], [1280, 960], [854, 480], [1280, 720], [1600, 900], [1920, 1080]];

#[derive(Default)]
pub struct Options {
    menu: Menu,
    /// Whether it leads online, to the replays and to the platformer, which another's title has no room for.
    has_extras: bool,
}

impl Options {
    pub fn of_the_title() -> Self {
        Self { has_extras: true, ..Self::default() }
    }

    pub fn draw_list(&mut self, painter: &mut Painter) {
        painter.heading("OPTIONS");
        self.menu.draw_page(painter, 220.0);
    }
}

pub fn cpu_level_row(form: &mut Form, level: &mut u32) {
    form.slider(["CPU level", "From 1, a beginner, to 8"], level, 1..=MAX_LEVEL as u32, 1, "");
}

fn rule_rows(form: &mut Form, settings: &mut Settings) {
    form.slider(
        ["Rounds to win", "A team that takes turns must lose every member"],
        &mut settings.rounds_to_win,
        1..=9,
        1,
        "",
    );
    let time = |time| if time == 0 { "No limit".into() } else { format!("{time}") };
    form.dial(["Round time", "The count that the clock starts from"], &mut settings.round_time, &[30, 60, 99, 0], time);
}

impl Screen for Options {
    /// The music of a paused match plays on.
    fn enter(&mut self, _: &mut Shell) {}

    fn tick(&mut self, input: &Input, shell: &mut Shell) -> Flow {
        let (settings, mut form) = (&mut shell.settings, self.menu.begin(input.action()));
        let opens_controls = form.entry("Controls", "Keys, pad buttons, sticks and rumble", "...");
        cpu_level_row(&mut form, &mut settings.cpu_level);
        rule_rows(&mut form, settings);
        form.switch(["Save replays", "Of every match, outside training and survival"], &mut settings.save_replays);
        let size = |[width, height]: [u32; 2]| format!("{width} x {height}");
        form.dial(["Window size", "You can drag its edges, too"], &mut settings.window_size, &WINDOW_SIZES, size);
        form.switch(["Full screen", "F11 and Alt+Enter switch it on any screen"], &mut settings.full_screen);
        form.switch(
            ["Vertical sync", "Prevents tearing, and delays the picture a little"],
            &mut settings.vertical_sync,
        );
        form.slider(["Sound", "Hits, voices and menus"], &mut settings.sound_volume, 0..=100, 10, "%");
        form.slider(["Music", "The stages' music"], &mut settings.music_volume, 0..=100, 10, "%");
        let opens_online =
            self.has_extras && form.entry("Online", "Host, join or watch a match over the network", "...");
        let opens_replays = self.has_extras && form.entry("Replays", "See earlier matches again", "...");
        let opens_platformer =
            self.has_extras && form.entry("Platformer", "Run, jump and shoot through a level", "...");
        match form.button("Back", "") | form.finish(shell) {
            true => Flow::Leave,
            false if opens_online => Flow::open(Online::new(shell)),
            false if opens_replays => Flow::open(Replays::new(shell)),
            false if opens_platformer => {
                shell.check(Level::bundled().and_then(Platformer::new)).map_or(Flow::Stay, Flow::open)
            }
            false if opens_controls => Flow::open(ControlsPage::default()),
            false => Flow::Stay,
        }
    }

    fn draw(&mut self, painter: &mut Painter) {
        painter.page("OPTIONS");
        self.menu.draw_page(painter, 220.0);
    }
}
