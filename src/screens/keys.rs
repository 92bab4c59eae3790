//! What the screens see of the keys.

use crate::format::cmd::Keys;

/// One frame's input.
#[derive(Clone, Copy, Debug, Default)]
pub struct Presses {
    /// Each player's keys that have just gone down.
    pub pressed: [Keys; 2],
    pub held: [Keys; 2],
    pub escape: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// Down the rows, and along the columns.
    Direction([i32; 2]),
    /// 0 to 5 for a to z, and 6 more with start held.
    Button(usize),
    Start,
    Escape,
}

#[derive(Clone, Copy, Debug)]
pub struct Press {
    pub key: Key,
    pub player: usize,
}

impl Key {
    pub fn confirms(self) -> bool {
        matches!(self, Self::Button(_) | Self::Start)
    }
}

impl Presses {
    /// Of keys that go down together, M.U.G.E.N's menus see only one. With `are_simple`, start is a and b is Esc.
    pub(super) fn first(self, are_simple: bool) -> Option<Press> {
        let of_player = |player: usize| {
            let key = match self.pressed[player].iter().next()? {
                Keys::UP => Key::Direction([-1, 0]),
                Keys::DOWN => Key::Direction([1, 0]),
                Keys::LEFT => Key::Direction([0, -1]),
                Keys::RIGHT => Key::Direction([0, 1]),
                Keys::B if are_simple => Key::Escape,
                Keys::START if are_simple => Key::Button(0),
                Keys::START => Key::Start,
                button => {
                    let index = (button.bits().trailing_zeros() - Keys::A.bits().trailing_zeros()) as usize;
                    Key::Button(index + if self.held[player].contains(Keys::START) { 6 } else { 0 })
                }
            };
            Some(Press { key, player })
        };
        self.escape.then_some(Press { key: Key::Escape, player: 0 }).or_else(|| (0..2).find_map(of_player))
    }
}

/// `index` moved by `step` within `count` places, around the ends.
pub fn cycled(index: usize, step: i32, count: usize) -> usize {
    (index as i64 + i64::from(step)).rem_euclid(count.max(1) as i64) as usize
}
