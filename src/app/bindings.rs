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
    /// Keys are named by their place on a US keyboard, whatever is printed on them.
    pub keyboard: [Layout<KeyCode>; PLAYERS],
    /// The left stick steers too.
    pub pad: [Layout<Button>; PLAYERS],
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

impl Layout<KeyCode> {
    /// What to call the keyboard key for `key` on screen, such as `Z` or `Left`.
    pub fn label(&self, key: Keys) -> String {
        let code = self.entries().find(|entry| entry.0 == key).and_then(|(_, codes)| codes.first());
        let name = code.map_or("?".into(), |code| format!("{code:?}"));
        ["Key", "Digit", "Arrow"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(&name).to_owned()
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
                [DPadUp, DPadDown, DPadLeft, DPadRight, South, East, RightTrigger2, West, North, RightTrigger, Start];
            Layout::new(buttons.map(|button| vec![button]))
        };
        // Six-button pads have these of their own.
        pad.c.push(Button::C);
        pad.z.push(Button::Z);
        let keyboard = keyboard.map(|codes| Layout::new(codes.map(|code| vec![code])));
        Self { dead_zone: 0.4, keyboard, pad: [pad.clone(), pad] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
