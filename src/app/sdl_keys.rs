//! The keys of a `mugen.cfg`, which has SDL 1.2's numbers for them.

use winit::keyboard::KeyCode::{self, *};

/// Runs of keys, each with the number of its first.
#[rustfmt::skip]
const RUNS: [(i32, &[KeyCode]); 13] = [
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

pub fn key_code(number: i32) -> Option<KeyCode> {
    RUNS.iter().find_map(|(first, keys)| keys.get(usize::try_from(number.checked_sub(*first)?).ok()?)).copied()
}
