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
    /// As for a fighter who faces right, like the keys of the entries.
    pub held: Keys,
    is_mirrored: bool,
    /// The direction that last entered the history.
    direction: Keys,
    /// Changes that have not been taken yet, oldest first.
    waiting: [Change; CAPACITY],
    waiting_count: usize,
    /// The change that was taken on this tick.
    pub taken: Option<Change>,
    /// Buttons taken, which enter the history together on the next tick that takes nothing, or a return to neutral
    /// (`commands/button-press-delay`, `commands/random-sequences`).
    chord: Keys,
    /// When each key's press was taken.
    pressed_at: [i32; Keys::LETTERS.len()],
}

/// A key of the controller went down or up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Change {
    pub key: Keys,
    pub is_release: bool,
    /// No key moved: the fighter turned, so forward became back.
    is_turn: bool,
}

impl Default for History {
    fn default() -> Self {
        Self {
            entries: [Entry::default(); _],
            count: 0,
            time: 0,
            held: Keys::empty(),
            is_mirrored: false,
            direction: Keys::empty(),
            waiting: [Change::default(); _],
            waiting_count: 0,
            taken: None,
            chord: Keys::empty(),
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

    /// Queues the keys that changed, in a fixed order (`commands/one-key-change-per-tick`).
    pub fn poll(&mut self, keys: Keys) {
        let before = self.orient(self.held);
        for key in before ^ keys {
            self.queue(Change { key: self.orient(key), is_release: before.contains(key), is_turn: false });
        }
        self.held = self.orient(keys);
    }

    /// Turning with a direction held releases it and presses the opposite one (`commands/keys-around-a-turn`).
    pub fn face(&mut self, is_mirrored: bool) {
        if is_mirrored == self.is_mirrored {
            return;
        }
        let before = self.held;
        (self.is_mirrored, self.held) = (is_mirrored, before.mirrored());
        if self.held != before {
            self.queue(Change { key: before.difference(self.held), is_release: true, is_turn: true });
            self.queue(Change { key: self.held.difference(before), is_release: false, is_turn: true });
        }
    }

    /// Takes the oldest change, and says whether the history grew.
    pub fn advance(&mut self, time: i32) -> bool {
        let count = self.count;
        self.time = time;
        self.taken = self.waiting[..self.waiting_count].first().copied();
        if let Some(change) = self.taken {
            self.waiting.copy_within(1..self.waiting_count, 0);
            self.waiting_count -= 1;
            self.take(change);
        } else {
            self.push_chord();
        }
        self.count != count
    }

    /// Turns the screen's directions into the fighter's, or back.
    fn orient(&self, keys: Keys) -> Keys {
        if self.is_mirrored { keys.mirrored() } else { keys }
    }

    pub fn forget_changes(&mut self) {
        (self.waiting_count, self.taken, self.chord) = (0, None, Keys::empty());
    }

    fn queue(&mut self, change: Change) {
        if let Some(free) = self.waiting.get_mut(self.waiting_count) {
            *free = change;
            self.waiting_count += 1;
        }
    }

    fn take(&mut self, Change { key, is_release, is_turn }: Change) {
        let pressed_at = std::mem::replace(&mut self.pressed_at[key.bits().trailing_zeros() as usize], self.time);
        let held_for = if is_release { self.time.wrapping_sub(pressed_at) } else { 0 };
        let (old, new) = (self.direction, self.held & Keys::DIRECTIONS);
        if Keys::BUTTONS.contains(key) && !is_release {
            self.chord |= key;
        } else if Keys::BUTTONS.contains(key) || old == new {
            // A direction that had to wait enters bare (`commands/diagonal-pressed-at-once`).
            if !is_turn {
                self.push(key, is_release, held_for);
            }
        } else {
            self.direction = new;
            self.push(old, true, held_for);
            if !(is_turn && is_release) {
                self.push(new, false, 0);
            }
            if new.is_empty() {
                self.push_chord();
            }
        }
    }

    fn push_chord(&mut self) {
        let chord = std::mem::take(&mut self.chord);
        self.push(chord, false, 0);
    }

    fn push(&mut self, keys: Keys, is_release: bool, held_for: i32) {
        if !keys.is_empty() {
            let charge = (held_for / CHARGE_UNIT).clamp(0, u8::MAX.into()) as u8;
            self.entries[self.count as usize % CAPACITY] = Entry { time: self.time, keys, is_release, charge };
            self.count += 1;
        }
    }
}
