//! What a key or a button means to a menu or a tool. Screens read these, and never the devices.

use gilrs::Button;
use winit::keyboard::KeyCode;

use crate::format::cmd::Keys;

/// One step in a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
}

impl Action {
    pub(super) fn of_keys(keys: Keys) -> Option<Self> {
        let meanings = [
            (Keys::A | Keys::X | Keys::START, Self::Confirm),
            (Keys::B, Self::Back),
            (Keys::UP, Self::Up),
            (Keys::DOWN, Self::Down),
            (Keys::LEFT, Self::Left),
            (Keys::RIGHT, Self::Right),
        ];
        meanings.into_iter().find(|meaning| keys.intersects(meaning.0)).map(|meaning| meaning.1)
    }

    /// For a key that no player has, so that no bindings can lock anyone out of the menus.
    pub(super) fn of_spare_key(code: KeyCode, repeat: bool) -> Option<Self> {
        Some(match code {
            KeyCode::ArrowUp => Self::Up,
            KeyCode::ArrowDown => Self::Down,
            KeyCode::ArrowLeft => Self::Left,
            KeyCode::ArrowRight => Self::Right,
            KeyCode::Enter | KeyCode::NumpadEnter if !repeat => Self::Confirm,
            KeyCode::Escape if !repeat => Self::Back,
            _ => return None,
        })
    }

    pub(super) fn of_spare_button(button: Button) -> Option<Self> {
        matches!(button, Button::Start | Button::South).then_some(Self::Confirm)
    }

    /// The key that does the same on a game's own screens.
    pub fn key(self) -> Keys {
        match self {
            Self::Up => Keys::UP,
            Self::Down => Keys::DOWN,
            Self::Left => Keys::LEFT,
            Self::Right => Keys::RIGHT,
            Self::Confirm => Keys::A,
            Self::Back => Keys::empty(),
        }
    }

    /// -1 for left, 1 for right, and otherwise 0.
    pub fn sideways(self) -> i32 {
        i32::from(self == Self::Right) - i32::from(self == Self::Left)
    }
}

/// A key or button that no player's layout uses. One may stand for several, on different screens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Pause,
    Search,
    Erase,
    Submit,
    PageUp,
    PageDown,
    Retry,
    HitBoxes,
    ReadOut,
    SavePosition,
    RestorePosition,
    Reload,
    RecordDummy,
    SaveScenario,
    Freeze,
    Step,
    StepBack,
}

impl Shortcut {
    pub(super) fn of_key(code: KeyCode, repeat: bool) -> &'static [Self] {
        match code {
            KeyCode::Period => &[Self::Step],
            KeyCode::Comma => &[Self::StepBack],
            KeyCode::PageUp => &[Self::PageUp],
            KeyCode::PageDown => &[Self::PageDown],
            _ if repeat => &[],
            KeyCode::Escape => &[Self::Pause],
            KeyCode::Tab | KeyCode::Slash => &[Self::Search],
            KeyCode::KeyR => &[Self::Retry],
            KeyCode::F1 => &[Self::HitBoxes],
            KeyCode::F2 => &[Self::ReadOut],
            KeyCode::F3 => &[Self::SavePosition],
            KeyCode::F4 => &[Self::RestorePosition],
            KeyCode::F5 => &[Self::Reload],
            KeyCode::F6 => &[Self::RecordDummy],
            KeyCode::F8 => &[Self::SaveScenario],
            KeyCode::Space | KeyCode::Pause => &[Self::Freeze],
            _ => &[],
        }
    }

    /// In a line of text, where no key is a player's.
    pub fn of_text_key(code: KeyCode) -> Option<Self> {
        match code {
            KeyCode::Backspace => Some(Self::Erase),
            KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Tab => Some(Self::Submit),
            KeyCode::Escape => Some(Self::Pause),
            _ => None,
        }
    }

    pub(super) fn of_button(button: Button) -> &'static [Self] {
        match button {
            Button::Start | Button::Select | Button::Mode => &[Self::Pause],
            Button::LeftTrigger => &[Self::Search, Self::RestorePosition, Self::Retry],
            Button::LeftTrigger2 => &[Self::PageDown, Self::SavePosition],
            Button::RightThumb => &[Self::RecordDummy],
            _ => &[],
        }
    }
}
