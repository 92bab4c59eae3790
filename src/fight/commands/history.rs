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
    pub had_event: bool,
    is_mirrored: bool,
    /// Changes that have not been taken yet.
    presses: Keys,
    releases: Keys,
    /// Buttons taken, which enter the history together on the next quiet tick (`commands/button-press-delay`).
    chord: Keys,
    /// When each key went down, and how long it was held when it last came up.
    pressed_at: [i32; Keys::LETTERS.len()],
    held_for: [i32; Keys::LETTERS.len()],
}

impl Default for History {
    fn default() -> Self {
        let none = Keys::empty();
        Self {
            entries: [Entry::default(); _],
            count: 0,
            time: 0,
            held: none,
            had_event: false,
            is_mirrored: false,
            presses: none,
            releases: none,
            chord: none,
            pressed_at: [0; _],
            held_for: [0; _],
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
        let waiting = self.presses | self.releases;
        self.had_event = !waiting.is_empty();
        if self.had_event {
            let first = |keys: Keys| Keys::from_bits_retain(1 << keys.bits().trailing_zeros());
            self.take(if is_mirrored { first(waiting.mirrored()).mirrored() } else { first(waiting) }, before);
        } else if !self.chord.is_empty() {
            let chord = std::mem::take(&mut self.chord);
            self.push(chord, false, 0);
        }
        self.count != count
    }

    /// Turning releases the old direction, without pressing the new one (`commands/facing-flip`).
    fn turn(&mut self) {
        self.is_mirrored = !self.is_mirrored;
        let before = self.held;
        self.held = before.mirrored();
        self.note(Keys::empty(), before.difference(self.held));
    }

    fn note(&mut self, pressed: Keys, released: Keys) {
        for key in pressed {
            self.pressed_at[bit(key)] = self.time;
        }
        for key in released {
            self.held_for[bit(key)] = self.time.wrapping_sub(self.pressed_at[bit(key)]);
        }
        self.presses |= pressed;
        self.releases |= released;
    }

    /// `before` is what was held on the last tick.
    fn take(&mut self, key: Keys, before: Keys) {
        let is_release = !self.presses.contains(key);
        if is_release {
            self.releases.remove(key)
        } else {
            self.presses.remove(key)
        }
        let held_for = if is_release { self.held_for[bit(key)] } else { 0 };
        let (old, new) = (before & Keys::DIRECTIONS, self.held & Keys::DIRECTIONS);
        if Keys::BUTTONS.contains(key) && !is_release {
            self.chord |= key;
        } else if Keys::BUTTONS.contains(key) || old == new {
            // A direction that had to wait enters bare (`commands/diagonal-pressed-at-once`).
            self.push(key, is_release, held_for);
        } else {
            self.push(old, true, held_for);
            self.push(new, false, 0);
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

fn bit(key: Keys) -> usize {
    key.bits().trailing_zeros() as usize
}
