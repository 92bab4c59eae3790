//! The screens that set keys, buttons and sticks.

use crate::app::bindings::{Bindings, Control, Opposites, PLAYERS, rebind};
use crate::app::input::Event;
use crate::app::intent::Shortcut;
use crate::app::ui::{Area, Cue, Ink, Menu, Painter, Pen};
use crate::app::{Flow, Input, Screen, Shell};
use crate::format::cmd::Keys;

/// In the order of the bits of `Keys`.
const KEY_NAMES: [&str; 11] = [
    "Up",
    "Down",
    "Left",
    "Right",
    "a (light kick)",
    "b (heavy kick)",
    "c",
    "x (light punch)",
    "y (heavy punch)",
    "z",
    "start (taunt)",
];
/// Someone without the device must be able to get out.
const WAITING_TICKS: u32 = 300;

#[derive(Default)]
pub struct ControlsPage {
    menu: Menu,
}

impl Screen for ControlsPage {
    fn enter(&mut self, _: &mut Shell) {}

    fn tick(&mut self, input: &Input, shell: &mut Shell) -> Flow {
        let (settings, mut form, mut flow) = (&mut shell.settings, self.menu.begin(input.action()), Flow::Stay);
        for (player, is_pad) in (0..PLAYERS).flat_map(|player| [(player, false), (player, true)]) {
            let page = LayoutPage { player, is_pad, menu: Menu::default(), waiting: None };
            if form.entry(&page.title(), "See and change what each control does", "...") {
                flow = Flow::open(page);
            }
        }
        let bindings = &mut settings.controls;
        let opposites =
            [(Opposites::Cancel, "Cancel out"), (Opposites::LastWins, "Last wins"), (Opposites::Both, "Both count")];
        form.choice(["Opposite directions", "Left with right, or up with down"], &mut bindings.opposites, &opposites);
        let before = (bindings.dead_zone * 100.0).round() as u32;
        let mut percent = before;
        form.slider(["Stick dead zone", "How far a stick must lean to count"], &mut percent, 5..=90, 5, "%");
        if percent != before {
            bindings.dead_zone = percent as f32 / 100.0;
        }
        form.switch(["Rumble", "Shake a pad when its fighter is hit"], &mut settings.rumble);
        if form.button("Swap pads", "Each player gets the other's pad") {
            shell.swaps_pads = true;
            shell.notices.tell("The pads have changed seats");
        }
        if form.button("Restore defaults", "Of all keys and buttons") {
            *bindings = Bindings::default();
            shell.notices.tell("The default controls are back");
        }
        if form.button("Back", "") | form.finish(shell) { Flow::Leave } else { flow }
    }

    fn draw(&mut self, painter: &mut Painter) {
        painter.page("CONTROLS");
        self.menu.draw_page(painter, 230.0);
    }
}

struct LayoutPage {
    player: usize,
    is_pad: bool,
    menu: Menu,
    waiting: Option<Waiting>,
}

struct Waiting {
    /// The keys still to be given a control, in order.
    keys: Keys,
    ticks_left: u32,
}

impl LayoutPage {
    fn title(&self) -> String {
        format!("Player {} {}", self.player + 1, if self.is_pad { "pad" } else { "keyboard" })
    }

    fn listen(&self, mut waiting: Waiting, input: &Input, shell: &mut Shell) -> Option<Waiting> {
        let (key, bindings) = (waiting.keys.iter().next()?, &mut shell.settings.controls);
        let was_given = input.events.iter().any(|event| match *event {
            Event::Key { code, repeat: false } if !self.is_pad && !input.has(Shortcut::Pause) => {
                if rebind(&mut bindings.keyboard, self.player, key, code) {
                    shell.notices.warn(format!(
                        "{} was player {}'s, who now has another key for that",
                        code.label(),
                        2 - self.player
                    ));
                }
                true
            }
            Event::PadButton { button, .. } if self.is_pad => {
                rebind(&mut bindings.pad[self.player..=self.player], 0, key, button);
                true
            }
            _ => false,
        });
        if was_given {
            shell.cue(Cue::Confirm);
            // It waits one more tick even after the last, so that the menu does not act on the new control.
            return Some(Waiting { keys: waiting.keys - key, ticks_left: WAITING_TICKS });
        }
        waiting.ticks_left -= 1;
        (waiting.ticks_left > 0 && !input.has(Shortcut::Pause)).then_some(waiting)
    }
}

impl Screen for LayoutPage {
    fn enter(&mut self, _: &mut Shell) {}

    fn tick(&mut self, input: &Input, shell: &mut Shell) -> Flow {
        let action = input.action().filter(|_| self.waiting.is_none());
        self.waiting = self.waiting.take().and_then(|waiting| self.listen(waiting, input, shell));
        let (bindings, mut form) = (&shell.settings.controls, self.menu.begin(action));
        let mut keys = if form.entry("Set all", "One after another", "...") { Keys::all() } else { Keys::empty() };
        for (key, name) in Keys::all().iter().zip(KEY_NAMES) {
            let label = if self.is_pad {
                bindings.pad[self.player].label(key)
            } else {
                bindings.keyboard[self.player].label(key)
            };
            if form.entry(name, "A control that is already in use changes places", label) {
                keys = key;
            }
        }
        if !keys.is_empty() {
            self.waiting = Some(Waiting { keys, ticks_left: WAITING_TICKS });
        }
        if form.button("Back", "") | form.finish(shell) { Flow::Leave } else { Flow::Stay }
    }

    fn draw(&mut self, painter: &mut Painter) {
        painter.page(&self.title().to_uppercase());
        self.menu.draw_page(painter, 220.0);
        let Some(Waiting { keys, ticks_left }) = self.waiting else { return };
        let Some(name) = KEY_NAMES.get(keys.bits().trailing_zeros() as usize) else { return };
        painter.cover(&self.title().to_uppercase());
        painter.panel(Area::around(0.0, 88.0, 200.0, 60.0));
        painter.text(
            if self.is_pad { "Press a button for" } else { "Press a key for" },
            [0.0, 94.0],
            Pen::SMALL.centred(),
        );
        painter.text(name, [0.0, 110.0], Pen::MEDIUM.centred().ink(Ink::Yellow));
        let way_out = format!("Esc cancels, or wait {}", ticks_left.div_ceil(60));
        painter.text(&way_out, [0.0, 132.0], Pen::SMALL.centred().ink(Ink::Grey));
    }
}
