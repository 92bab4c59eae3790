//! The keys of a `mugen.cfg`, which has SDL 1.2's numbers for them, or in WinMUGEN's the PC's scan codes.

use winit::keyboard::KeyCode::{self, *};

/// Runs of keys, each with the number of its first.
type Numbering = &'static [(i32, &'static [KeyCode])];

#[rustfmt::skip]
const SDL: Numbering = &[
    (8, &[Backspace, Tab]),
    (13, &[Enter]),
    (32, &[Space]),
    (39, &[Quote]),
    (44, &[Comma, Minus, Period, Slash, Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]),
    (59, &[Semicolon, IntlBackslash, Equal]),
    (91, &[BracketLeft, Backslash, BracketRight]),
    (96, &[Backquote, KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM]),
    (110, &[KeyN, KeyO, KeyP, KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ]),
    (127, &[Delete]),
    (256, &[
        Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9, NumpadDecimal,
        NumpadDivide, NumpadMultiply, NumpadSubtract, NumpadAdd, NumpadEnter, NumpadEqual,
    ]),
    (273, &[ArrowUp, ArrowDown, ArrowRight, ArrowLeft, Insert, Home, End, PageUp, PageDown]),
    (303, &[ShiftRight, ShiftLeft, ControlRight, ControlLeft, AltRight, AltLeft]),
];

#[rustfmt::skip]
const SCAN_CODES: Numbering = &[
    (2, &[Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0, Minus, Equal, Backspace, Tab]),
    (16, &[KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY, KeyU, KeyI, KeyO, KeyP, BracketLeft, BracketRight, Enter, ControlLeft]),
    (30, &[KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, Semicolon, Quote, Backquote, ShiftLeft, Backslash]),
    (44, &[KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Period, Slash, ShiftRight, NumpadMultiply, AltLeft, Space]),
    (71, &[Numpad7, Numpad8, Numpad9, NumpadSubtract, Numpad4, Numpad5, Numpad6, NumpadAdd]),
    (79, &[Numpad1, Numpad2, Numpad3, Numpad0, NumpadDecimal]),
    (156, &[NumpadEnter, ControlRight]),
    (199, &[Home, ArrowUp, PageUp]),
    (203, &[ArrowLeft]),
    (205, &[ArrowRight]),
    (207, &[End, ArrowDown, PageDown, Insert, Delete]),
];

/// The file does not say which numbering it has, so it is the one that knows more of its numbers.
pub fn key_codes(numbers: [[Option<i32>; 11]; 2]) -> [[Option<KeyCode>; 11]; 2] {
    let find = |runs: Numbering, number: i32| {
        runs.iter().find_map(|(first, keys)| keys.get(usize::try_from(number.checked_sub(*first)?).ok()?)).copied()
    };
    let readings = [SCAN_CODES, SDL].map(|runs| numbers.map(|own| own.map(|number| find(runs, number?))));
    readings.into_iter().max_by_key(|codes| codes.iter().flatten().flatten().count()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_numberings_give_the_same_keys() {
        let read = |numbers: [i32; 3]| key_codes([std::array::from_fn(|key| numbers.get(key).copied()), [None; 11]])[0];
        assert_eq!(read([273, 97, 32])[..4], [Some(ArrowUp), Some(KeyA), Some(Space), None]);
        assert_eq!(read([200, 30, 57]), read([273, 97, 32]));
    }
}
