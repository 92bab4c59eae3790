//! Gathers keyboard and pad events between ticks, and deals them out as each tick's input.

use gilrs::EventType;
use winit::keyboard::KeyCode;

use super::bindings::{Bindings, OPPOSITES, PLAYERS, PadControl};
use super::intent::{Action, Shortcut};
use super::pads::Pads;
use crate::format::cmd::Keys;

/// Two taps. More than this in one tick is a stall, and playing them all out would only delay what follows.
const MOST_CHANGES: u8 = 4;
/// The ticks until a held direction repeats in a menu, and then between repeats.
const REPEAT_DELAY: u32 = 20;
const REPEAT_TICKS: u32 = 4;

/// What one tick is told.
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// Each player's keys, from keyboard and pad together.
    pub held: [Keys; PLAYERS],
    /// Those that were not held on the tick before.
    pub pressed: [Keys; PLAYERS],
    /// Each player's step in a menu.
    pub actions: [Option<Action>; PLAYERS],
    pub shortcuts: Vec<Shortcut>,
    /// What happened since the tick before, in order and whatever the bindings.
    pub events: Vec<Event>,
    /// Where the mouse is, as shares of the window's width and height.
    pub pointer: [f32; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A key went down, or repeats because it is held.
    Key {
        code: KeyCode,
        repeat: bool,
    },
    /// A printable character was typed.
    Text(char),
    PadButton {
        player: usize,
        button: PadControl,
    },
    PadConnected {
        player: usize,
    },
    PadDisconnected {
        player: usize,
    },
    FocusLost,
    /// The left button went down or up, with the pointer here.
    Click {
        is_down: bool,
        at: [f32; 2],
    },
}

impl Input {
    /// Either player's step in a menu.
    pub fn action(&self) -> Option<Action> {
        self.actions[0].or(self.actions[1])
    }

    pub fn has(&self, shortcut: Shortcut) -> bool {
        self.shortcuts.contains(&shortcut)
    }

    /// Whether a game should stop, because its player asked or cannot go on.
    pub fn interrupts(&self) -> bool {
        self.has(Shortcut::Pause) || self.events.iter().any(|event| matches!(event, Event::PadDisconnected { .. }))
    }

    pub fn has_lost_focus(&self) -> bool {
        self.events.contains(&Event::FocusLost)
    }

    fn read_spare_controls(&mut self, bindings: &Bindings) {
        self.shortcuts.clear();
        for event in &self.events {
            let (player, action, shortcuts) = match *event {
                Event::Key { code, repeat } if !bindings.keyboard.iter().any(|layout| layout.has(code)) => {
                    (0, Action::of_spare_key(code, repeat), Shortcut::of_key(code, repeat))
                }
                Event::PadButton { player, button: PadControl::Named(button) }
                    if !bindings.pad[player].has(button.into()) =>
                {
                    (player, Action::of_spare_button(button), Shortcut::of_button(button))
                }
                _ => continue,
            };
            self.actions[player] = self.actions[player].or(action);
            self.shortcuts.extend(shortcuts);
        }
    }
}

/// Shows each change of a key for at least a tick, so that neither a quick tap nor a quick release is lost.
#[derive(Default)]
struct Latch {
    actual: Keys,
    shown: Keys,
    /// For each key, the changes not yet shown.
    changes: [u8; 11],
    /// Of each pair of opposite directions, the one pressed last.
    latest: Keys,
    /// The ticks for which nothing has changed.
    steady_ticks: u32,
}

impl Latch {
    fn set(&mut self, actual: Keys) {
        for (key, changes) in Keys::all().iter().zip(&mut self.changes) {
            if (actual ^ self.actual).contains(key) {
                *changes = if *changes < MOST_CHANGES { *changes + 1 } else { *changes - 1 };
            }
        }
        self.actual = actual;
    }

    fn tick(&mut self) -> Keys {
        self.steady_ticks = self.steady_ticks.wrapping_add(1);
        for (key, changes) in Keys::all().iter().zip(&mut self.changes).filter(|(_, changes)| **changes > 0) {
            *changes -= 1;
            self.shown.toggle(key);
            self.steady_ticks = 0;
            if let Some(pair) = OPPOSITES.into_iter().find(|pair| (*pair & self.shown).contains(key)) {
                self.latest = (self.latest - pair) | key;
            }
        }
        self.shown
    }

    fn repeats(&self) -> bool {
        self.steady_ticks >= REPEAT_DELAY && self.steady_ticks.is_multiple_of(REPEAT_TICKS)
    }
}

#[derive(Default)]
pub struct Controls {
    keyboard: Vec<KeyCode>,
    pub pads: Pads,
    latches: [Latch; PLAYERS],
    events: Vec<Event>,
    input: Input,
}

impl Controls {
    pub fn key_down(&mut self, code: KeyCode, bindings: &Bindings) {
        if !self.keyboard.contains(&code) {
            self.keyboard.push(code);
        }
        self.latch(bindings);
    }

    pub fn key_up(&mut self, code: KeyCode, bindings: &Bindings) {
        self.keyboard.retain(|&held| held != code);
        self.latch(bindings);
    }

    pub fn report(&mut self, event: Event) {
        self.events.push(event);
    }

    pub fn point(&mut self, at: [f32; 2]) {
        self.input.pointer = at;
    }

    pub fn click(&mut self, is_down: bool) {
        self.report(Event::Click { is_down, at: self.input.pointer });
    }

    pub fn pad(&mut self, id: usize, event: EventType, bindings: &Bindings) {
        self.pads.handle(id, event, bindings.dead_zone, &mut self.events);
        self.latch(bindings);
    }

    /// The releases will go to another window, so they are assumed.
    pub fn lose_focus(&mut self) {
        self.keyboard.clear();
        self.report(Event::FocusLost);
    }

    pub fn tick(&mut self, bindings: &Bindings) -> &Input {
        self.latch(bindings);
        for (player, latch) in self.latches.iter_mut().enumerate() {
            let held = bindings.opposites.resolve(latch.tick(), latch.latest);
            self.input.pressed[player] = held - self.input.held[player];
            self.input.held[player] = held;
            let repeated = if latch.repeats() { held & Keys::DIRECTIONS } else { Keys::empty() };
            self.input.actions[player] = Action::of_keys(self.input.pressed[player] | repeated);
        }
        self.input.events.clear();
        self.input.events.append(&mut self.events);
        self.input.read_spare_controls(bindings);
        &self.input
    }

    fn latch(&mut self, bindings: &Bindings) {
        for (player, latch) in self.latches.iter_mut().enumerate() {
            latch.set(bindings.keyboard[player].keys(&self.keyboard) | self.pads.keys(player, bindings));
        }
    }
}

#[cfg(test)]
mod tests {
    use gilrs::{Axis, Button};

    use super::*;

    const NONE: Keys = Keys::empty();

    #[derive(Default)]
    struct Desk(Controls, Bindings);

    impl Desk {
        fn key(&mut self, code: KeyCode, down: bool) {
            if down { self.0.key_down(code, &self.1) } else { self.0.key_up(code, &self.1) }
        }

        fn pad(&mut self, id: usize, event: EventType) {
            self.0.pad(id, event, &self.1);
        }

        fn button(&mut self, id: usize, button: Button, down: bool) {
            let event = if down { EventType::ButtonPressed } else { EventType::ButtonReleased };
            self.pad(id, event(button, button.to_nec().unwrap()));
        }

        fn lean(&mut self, x: f32, y: f32) {
            let code = Button::South.to_nec().unwrap();
            self.pad(0, EventType::AxisChanged(Axis::LeftStickX, x, code));
            self.pad(0, EventType::AxisChanged(Axis::LeftStickY, y, code));
        }

        fn tick(&mut self) -> [Keys; 2] {
            self.0.tick(&self.1).held
        }
    }

    #[test]
    fn a_tap_or_a_release_shorter_than_a_tick_counts() {
        let mut desk = Desk::default();
        desk.key(KeyCode::KeyZ, true);
        desk.key(KeyCode::KeyZ, false);
        desk.button(0, Button::West, true);
        assert_eq!([desk.tick()[0], desk.tick()[0]], [Keys::A | Keys::X, Keys::X]);
        desk.button(0, Button::West, false);
        desk.button(0, Button::West, true);
        assert_eq!([desk.tick()[0], desk.tick()[0]], [NONE, Keys::X]);
    }

    #[test]
    fn a_burst_of_taps_soon_settles_on_the_truth() {
        let mut desk = Desk::default();
        (0..1001).for_each(|change| desk.key(KeyCode::KeyJ, change % 2 == 0));
        assert_eq!([(); 5].map(|()| desk.tick()[1]), [Keys::A, NONE, Keys::A, Keys::A, Keys::A]);
    }

    #[test]
    fn opposite_directions_follow_the_setting() {
        use crate::app::bindings::Opposites::*;
        for (opposites, expected) in [(Cancel, NONE), (LastWins, Keys::LEFT), (Both, Keys::LEFT | Keys::RIGHT)] {
            let mut desk = Desk(Controls::default(), Bindings { opposites, ..Bindings::default() });
            desk.key(KeyCode::ArrowRight, true);
            desk.tick();
            desk.button(0, Button::DPadLeft, true);
            assert_eq!(desk.tick()[0], expected);
            desk.button(0, Button::DPadLeft, false);
            assert_eq!(desk.tick()[0], Keys::RIGHT);
        }
    }

    #[test]
    fn a_held_direction_repeats_in_menus_and_a_button_does_not() {
        for (code, steps) in [(KeyCode::ArrowDown, 4), (KeyCode::KeyZ, 1)] {
            let mut desk = Desk::default();
            desk.key(code, true);
            assert_eq!((0..30).filter_map(|_| desk.0.tick(&desk.1).action()).count(), steps);
        }
    }

    #[test]
    fn losing_focus_releases_the_keyboard() {
        let mut desk = Desk::default();
        desk.key(KeyCode::ArrowLeft, true);
        assert_eq!(desk.0.tick(&desk.1).pressed, [Keys::LEFT, NONE]);
        assert_eq!(desk.0.tick(&desk.1).pressed, [NONE; 2]);
        desk.0.lose_focus();
        assert_eq!(desk.tick(), [NONE; 2]);
    }

    #[test]
    fn a_key_is_held_while_any_of_its_controls_is() {
        let mut desk = Desk::default();
        desk.key(KeyCode::KeyZ, true);
        desk.button(0, Button::South, true);
        desk.key(KeyCode::KeyZ, false);
        assert_eq!([desk.tick()[0], desk.tick()[0]], [Keys::A; 2]);
    }

    #[test]
    fn pads_keep_their_seats_and_a_spare_one_takes_a_free_seat() {
        let mut desk = Desk::default();
        for (id, button) in [(7, Button::South), (3, Button::East), (9, Button::North)] {
            desk.pad(id, EventType::Connected);
            desk.button(id, button, true);
        }
        assert_eq!(desk.tick(), [Keys::A, Keys::B]);
        desk.pad(7, EventType::Disconnected);
        assert_eq!(desk.0.tick(&desk.1).events, [Event::PadDisconnected { player: 0 }]);
        assert_eq!(desk.tick(), [NONE, Keys::B]);
        desk.button(9, Button::Select, true);
        assert_eq!(desk.tick(), [Keys::START, Keys::B]);
    }

    #[test]
    fn jitter_at_the_edge_of_a_direction_is_no_dash() {
        let mut desk = Desk::default();
        desk.pad(0, EventType::Connected);
        for (x, expected) in [(0.39, NONE), (0.41, Keys::RIGHT), (0.38, Keys::RIGHT), (0.41, Keys::RIGHT), (0.2, NONE)]
        {
            desk.lean(x, 0.0);
            assert_eq!(desk.tick()[0], expected);
        }
    }

    #[test]
    fn a_direction_pad_on_halved_axes_has_four_ways() {
        let (mut desk, code) = (Desk::default(), Button::South.to_nec().unwrap());
        desk.pad(0, EventType::Connected);
        for (button, ways) in [(Button::DPadRight, [Keys::LEFT, Keys::RIGHT]), (Button::DPadUp, [Keys::UP, Keys::DOWN])]
        {
            for (value, expected) in [(0.0, ways[0]), (0.5, NONE), (1.0, ways[1]), (0.5, NONE)] {
                let pressed = (value == 1.0).then_some(EventType::ButtonPressed(button, code));
                for event in pressed.into_iter().chain([EventType::ButtonChanged(button, value, code)]) {
                    desk.pad(0, crate::app::pads::mend_half_axes(event, |own| own == button));
                }
                assert_eq!(desk.tick()[0], expected);
            }
        }
    }

    #[test]
    fn what_has_no_name_can_be_bound_and_pads_can_change_seats() {
        let (mut desk, code) = (Desk::default(), Button::South.to_nec().unwrap());
        let bound = [
            PadControl::Button { button: code.into_u32() },
            PadControl::Axis { axis: code.into_u32(), positive: false },
        ];
        [desk.1.pad[1].a, desk.1.pad[1].b] = bound.map(|control| vec![control]);
        desk.pad(0, EventType::ButtonPressed(Button::Unknown, code));
        desk.pad(0, EventType::AxisChanged(Axis::Unknown, -1.0, code));
        assert_eq!(desk.0.tick(&desk.1).events[1..], bound.map(|button| Event::PadButton { player: 0, button }));
        desk.0.pads.swap();
        assert_eq!(desk.tick(), [NONE, Keys::A | Keys::B]);
    }

    #[test]
    fn a_stick_has_a_dead_zone_and_eight_directions() {
        for (x, y, expected) in [
            (0.25, -0.25, NONE),
            (0.9, 0.3, Keys::RIGHT),
            (0.35, -0.35, Keys::RIGHT | Keys::DOWN),
            (-0.7, 0.6, Keys::LEFT | Keys::UP),
            (0.1, 1.0, Keys::UP),
            (f32::NAN, 0.0, NONE),
        ] {
            let mut desk = Desk::default();
            desk.pad(0, EventType::Connected);
            desk.lean(x, y);
            assert_eq!(desk.tick()[0], expected, "at {x}, {y}");
        }
    }
}
