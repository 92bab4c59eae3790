//! Turns the keys of each tick into M.U.G.E.N's history of presses and releases, which takes one key change a tick.

use crate::format::cmd::Keys;

const CAPACITY: usize = 64;
/// Charge times are counted in units of this many ticks (`commands/charge-rounds-down`).
pub const CHARGE_UNIT: i32 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Entry {
    pub time: i32,
    pub keys: Keys,
    pub is_release: bool,
    /// For a release, how long the key was held, in charge units.
    pub charge: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct History {
    entries: [Entry; CAPACITY],
    count: u32,
    pub time: i32,
    /// As for a fighter who faces right, like every other set of keys here.
    pub held: Keys,
    /// The change that was taken on this tick.
    pub taken: Option<Change>,
    is_mirrored: bool,
    /// The direction that last entered the history.
    direction: Keys,
    /// Changes that have not been taken yet, oldest first.
    waiting: [Change; CAPACITY],
    waiting_count: usize,
    /// Buttons taken, which enter the history together on the next tick that takes no button (`commands/button-press-delay`).
    chord: Keys,
    /// When each key went down.
    pressed_at: [i32; Keys::LETTERS.len()],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Change {
    pub key: Keys,
    /// For a release, how long the key was held.
    pub held_for: Option<i32>,
}

impl Default for History {
    fn default() -> Self {
        let none = Keys::empty();
        Self {
            entries: [Entry::default(); _],
            count: 0,
            time: 0,
            held: none,
            taken: None,
            is_mirrored: false,
            direction: none,
            waiting: [Change::default(); _],
            waiting_count: 0,
            chord: none,
            pressed_at: [0; _],
        }
    }
}

impl History {
    /// How many entries there have ever been.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// The entries that are remembered, newest first, each with the count that it brought the history to.
    pub fn newest_first(&self) -> impl Iterator<Item = (u32, &Entry)> {
        let oldest = self.count.saturating_sub(CAPACITY as u32);
        (oldest..self.count).rev().map(|index| (index + 1, &self.entries[index as usize % CAPACITY]))
    }

    /// Takes one tick's keys, and says whether the history grew.
    pub fn record(&mut self, keys: Keys, is_mirrored: bool) -> bool {
        self.time = self.time.wrapping_add(1);
        let (count, keys) = (self.count, if is_mirrored { keys.mirrored() } else { keys });
        if is_mirrored != self.is_mirrored {
            self.turn();
        }
        let before = std::mem::replace(&mut self.held, keys);
        if before != keys {
            self.note(keys.difference(before), before.difference(keys));
        }
        self.taken = self.waiting[..self.waiting_count].first().copied();
        if self.taken.is_none_or(|change| Keys::DIRECTIONS.contains(change.key)) {
            let chord = std::mem::take(&mut self.chord);
            self.push(chord, false, 0);
        }
        if let Some(change) = self.taken {
            self.waiting.copy_within(1..self.waiting_count, 0);
            self.waiting_count -= 1;
            self.take(change);
        }
        self.count != count
    }

    /// Turning releases the old direction, without pressing the new one (`commands/facing-flip`).
    fn turn(&mut self) {
        self.is_mirrored = !self.is_mirrored;
        let before = self.held;
        (self.held, self.direction) = (before.mirrored(), self.direction.mirrored());
        self.note(Keys::empty(), before.difference(self.held));
    }

    /// Keys that change together queue up in the order of the screen's directions (`commands/one-key-change-per-tick`).
    fn note(&mut self, pressed: Keys, released: Keys) {
        let is_mirrored = self.is_mirrored;
        let orient = |keys: Keys| if is_mirrored { keys.mirrored() } else { keys };
        for key in orient(pressed | released).iter().map(orient) {
            let pressed_at = &mut self.pressed_at[key.bits().trailing_zeros() as usize];
            let held_for = released.contains(key).then(|| self.time.wrapping_sub(*pressed_at));
            *pressed_at = self.time;
            if let Some(free) = self.waiting.get_mut(self.waiting_count) {
                *free = Change { key, held_for };
                self.waiting_count += 1;
            }
        }
    }

    fn take(&mut self, Change { key, held_for }: Change) {
        let (is_release, held_for) = (held_for.is_some(), held_for.unwrap_or(0));
        let (old, new) = (self.direction, self.held & Keys::DIRECTIONS);
        if Keys::BUTTONS.contains(key) && !is_release {
            self.chord |= key;
        } else if Keys::BUTTONS.contains(key) || old == new {
            // A direction that had to wait enters bare (`commands/diagonal-pressed-at-once`).
            self.push(key, is_release, held_for);
        } else {
            self.push(old, true, held_for);
            self.push(new, false, 0);
            self.direction = new;
        }
    }

    fn push(&mut self, keys: Keys, is_release: bool, held_for: i32) {
        if !keys.is_empty() {
            let charge = (held_for / CHARGE_UNIT).clamp(0, u8::MAX.into()) as u8;
            self.entries[self.count as usize % CAPACITY] = Entry { time: self.time, keys, is_release, charge };
            self.count += 1;
        }
    }
}
