//! Which keyboard keys and pad buttons stand for each of M.U.G.E.N's keys.

use gilrs::Button;
use serde::{Deserialize, Serialize};
use winit::keyboard::KeyCode;

use crate::format::cmd::Keys;

pub const PLAYERS: usize = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bindings {
    /// How far a stick must lean, from 0 to 1, to count as a direction.
    pub dead_zone: f32,
    pub opposites: Opposites,
    /// Keys are named by their place on a US keyboard, whatever is printed on them.
    pub keyboard: [Layout<KeyCode>; PLAYERS],
    /// The left stick steers too.
    pub pad: [Layout<PadControl>; PLAYERS],
}

/// What gilrs cannot name goes by the system's code for it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a pad's button, such as \"South\" or { button = 3 }")]
pub enum PadControl {
    Named(Button),
    Button { button: u32 },
    Axis { axis: u32, positive: bool },
}

impl From<Button> for PadControl {
    fn from(button: Button) -> Self {
        Self::Named(button)
    }
}

/// What opposite directions mean when they are held together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Opposites {
    #[default]
    Cancel,
    LastWins,
    /// The game gets both, as in M.U.G.E.N.
    Both,
}

impl Opposites {
    /// `latest` has the direction of each pair that was pressed last.
    pub fn resolve(self, held: Keys, latest: Keys) -> Keys {
        let clashes = OPPOSITES.into_iter().filter(|&pair| held.contains(pair)).collect::<Keys>();
        match self {
            Self::Cancel => held - clashes,
            Self::LastWins => held - (clashes - latest),
            Self::Both => held,
        }
    }
}

pub const OPPOSITES: [Keys; 2] = [Keys::LEFT.union(Keys::RIGHT), Keys::UP.union(Keys::DOWN)];

/// A keyboard key or a pad button.
pub trait Control: Copy + PartialEq {
    /// What to call it on screen.
    fn label(self) -> String;
}

impl Control for KeyCode {
    fn label(self) -> String {
        let name = format!("{self:?}");
        ["Key", "Digit", "Arrow"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(&name).to_owned()
    }
}

impl Control for PadControl {
    /// The upper half of a code only says what kind it is.
    fn label(self) -> String {
        match self {
            Self::Named(button) => button.label(),
            Self::Button { button } => format!("Button {}", button as u16),
            Self::Axis { axis, positive } => format!("Axis {}{}", axis as u16, if positive { '+' } else { '-' }),
        }
    }
}

impl Control for Button {
    fn label(self) -> String {
        match self {
            Self::LeftTrigger => "L1".into(),
            Self::LeftTrigger2 => "L2".into(),
            Self::LeftThumb => "L3".into(),
            Self::RightTrigger => "R1".into(),
            Self::RightTrigger2 => "R2".into(),
            Self::RightThumb => "R3".into(),
            _ => format!("{self:?}").replace("DPad", ""),
        }
    }
}

/// Gives a control to one key of one of the layouts. A key that loses it gets that key's old one in exchange. Says
/// whether it was taken from another layout.
pub fn rebind<T: Control>(layouts: &mut [Layout<T>], layout: usize, key: Keys, control: T) -> bool {
    let was_anothers = layouts.iter().enumerate().any(|(index, each)| index != layout && each.has(control));
    let mut old = layouts[layout].first(key).filter(|&old| old != control);
    for (index, each) in layouts.iter_mut().enumerate() {
        for (own_key, controls) in each.entries_mut() {
            if (index, own_key) == (layout, key) {
                *controls = vec![control];
            } else if controls.contains(&control) {
                controls.retain(|&other| other != control);
                controls.extend(old.take());
            }
        }
    }
    was_anothers
}

/// The controls for each key, of which any one will do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, bound(deserialize = "T: Deserialize<'de>"))]
pub struct Layout<T> {
    pub up: Vec<T>,
    pub down: Vec<T>,
    pub left: Vec<T>,
    pub right: Vec<T>,
    pub a: Vec<T>,
    pub b: Vec<T>,
    pub c: Vec<T>,
    pub x: Vec<T>,
    pub y: Vec<T>,
    pub z: Vec<T>,
    pub start: Vec<T>,
}

impl<T> Layout<T> {
    /// From lists in the order of the fields, which is that of the bits of `Keys`.
    fn new([up, down, left, right, a, b, c, x, y, z, start]: [Vec<T>; 11]) -> Self {
        Self { up, down, left, right, a, b, c, x, y, z, start }
    }

    pub fn entries(&self) -> impl Iterator<Item = (Keys, &Vec<T>)> {
        let Self { up, down, left, right, a, b, c, x, y, z, start } = self;
        Keys::all().iter().zip([up, down, left, right, a, b, c, x, y, z, start])
    }

    pub fn entries_mut(&mut self) -> impl Iterator<Item = (Keys, &mut Vec<T>)> {
        let Self { up, down, left, right, a, b, c, x, y, z, start } = self;
        Keys::all().iter().zip([up, down, left, right, a, b, c, x, y, z, start])
    }

    /// The keys that these controls hold.
    pub fn keys(&self, held: &[T]) -> Keys
    where
        T: PartialEq,
    {
        let is_held = |controls: &Vec<T>| controls.iter().any(|control| held.contains(control));
        self.entries().filter_map(|(key, controls)| is_held(controls).then_some(key)).collect()
    }
}

impl<T: Control> Layout<T> {
    fn first(&self, key: Keys) -> Option<T> {
        self.entries().find(|entry| entry.0 == key).and_then(|(_, controls)| controls.first().copied())
    }

    pub fn has(&self, control: T) -> bool {
        !self.keys(&[control]).is_empty()
    }

    /// What to call the control for `key` on screen, such as `Z` or `Left`.
    pub fn label(&self, key: Keys) -> String {
        self.first(key).map_or("-".into(), T::label)
    }
}

impl<T> Default for Layout<T> {
    fn default() -> Self {
        Self::new(Default::default())
    }
}

impl Default for Bindings {
    fn default() -> Self {
        let keyboard = {
            use KeyCode::*;
            [
                [ArrowUp, ArrowDown, ArrowLeft, ArrowRight, KeyZ, KeyX, KeyC, KeyA, KeyS, KeyD, Enter],
                [KeyT, KeyG, KeyF, KeyH, KeyJ, KeyK, KeyL, KeyU, KeyI, KeyO, KeyP],
            ]
        };
        let mut pad = {
            use Button::*;
            let buttons =
                [DPadUp, DPadDown, DPadLeft, DPadRight, South, East, RightTrigger2, West, North, RightTrigger, Select];
            Layout::new(buttons.map(|button| vec![button.into()]))
        };
        // Six-button pads have these of their own.
        pad.c.push(Button::C.into());
        pad.z.push(Button::Z.into());
        let keyboard = keyboard.map(|codes| Layout::new(codes.map(|code| vec![code])));
        Self { dead_zone: 0.4, opposites: Opposites::Cancel, keyboard, pad: [pad.clone(), pad] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_control_that_is_taken_is_exchanged() {
        let mut keyboard = Bindings::default().keyboard;
        rebind(&mut keyboard, 0, Keys::A, KeyCode::KeyJ);
        assert_eq!([&keyboard[0].a, &keyboard[1].a], [&[KeyCode::KeyJ], &[KeyCode::KeyZ]]);
        rebind(&mut keyboard, 0, Keys::A, KeyCode::KeyJ);
        assert_eq!(keyboard[0].a, [KeyCode::KeyJ]);
    }

    #[test]
    fn bindings_survive_a_settings_file() {
        let mut bindings = Bindings::default();
        bindings.keyboard[1].start.push(KeyCode::Numpad0);
        assert_eq!(toml::from_str::<Bindings>(&toml::to_string(&bindings).unwrap()).unwrap(), bindings);
        let read: Bindings = toml::from_str("keyboard = [{ x = ['Space', 'KeyQ'] }, {}]").unwrap();
        assert_eq!((read.keyboard[0].keys(&[KeyCode::KeyQ]), &read.pad), (Keys::X, &bindings.pad));
        assert_eq!([Keys::LEFT, Keys::A].map(|key| bindings.keyboard[0].label(key)), ["Left", "Z"]);
    }
}
