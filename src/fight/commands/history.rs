//! Turns the keys of each tick into M.U.G.E.N's history of presses and releases, which takes one key change a tick.

use crate::format::cmd::Keys;
use crate::script::commands::{CHARGE_UNIT, Ending};

/// One entry fewer is remembered (`commands/history-length`).
const CAPACITY: usize = 128;
/// How many changes can wait. One more pushes out the oldest (`commands/turning-faster-than-keys-are-taken`).
const BACKLOG: usize = 29;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Entry {
    pub time: i32,
    pub keys: Keys,
    pub kind: Kind,
    /// For a release, how long the key was held, in charge units.
    pub charge: u8,
}

/// A feigned change leaves spoilt entries (`commands/keys-around-many-turns`).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Kind {
    #[default]
    Press,
    Release,
    /// It takes up a place, and fits no step.
    SpoiltPress,
    /// It fits only a step with `$`.
    SpoiltRelease,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct History {
    entries: [Entry; CAPACITY],
    count: u32,
    pub time: i32,
    /// As for a fighter who faces right, like the keys of the entries.
    pub held: Keys,
    is_mirrored: bool,
    has_polled: bool,
    /// The last poll, unless the fighter has turned since. Most polls repeat it.
    polled: Option<(Keys, bool)>,
    /// The direction that last entered the history.
    direction: Keys,
    /// Changes that have not been taken yet, oldest first.
    waiting: [Change; BACKLOG],
    waiting_count: usize,
    /// The change that was taken on this tick.
    pub taken: Option<Change>,
    /// Buttons taken, which enter the history together on the next tick that takes nothing, or a return to neutral
    /// (`commands/button-press-delay`, `commands/random-sequences`).
    chord: Keys,
    /// One feigned change spoils them all.
    chord_kind: Kind,
    /// When each key's press was taken.
    pressed_at: [i32; Keys::LETTERS.len()],
}

/// A key of the controller went down or up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Change {
    pub key: Keys,
    pub is_release: bool,
    /// No key moved: the fighter turned, so that forward became back, or a round began with the key down.
    pub is_feigned: bool,
}

impl Default for History {
    fn default() -> Self {
        Self {
            entries: [Entry::default(); _],
            count: 0,
            time: 0,
            held: Keys::empty(),
            is_mirrored: false,
            has_polled: false,
            polled: None,
            direction: Keys::empty(),
            waiting: [Change::default(); _],
            waiting_count: 0,
            taken: None,
            chord: Keys::empty(),
            chord_kind: Kind::Press,
            pressed_at: [0; _],
        }
    }
}

impl History {
    /// How many entries there have ever been.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// The entries that are remembered of the first `count`, newest first, each with the count that it made.
    pub fn back_from(&self, count: u32) -> impl Iterator<Item = (u32, &Entry)> {
        let oldest = self.count.saturating_sub(CAPACITY as u32 - 1);
        (oldest..count).rev().map(|index| (index + 1, &self.entries[index as usize % CAPACITY]))
    }

    /// What the entry that brought it to `count` and the held keys offer to the last step of a command.
    pub fn ending(&self, count: u32) -> Ending {
        let Entry { keys, kind, .. } = self.entries[count.wrapping_sub(1) as usize % CAPACITY];
        let none = Keys::empty();
        Ending::new(if kind == Kind::Press { [keys, none, self.held] } else { [none, keys, self.held] })
    }

    /// Queues the keys that changed, in a fixed order (`commands/one-key-change-per-tick`).
    #[inline]
    pub fn poll(&mut self, keys: Keys, is_mirrored: bool) {
        if self.polled != Some((keys, is_mirrored)) {
            self.notice(keys, is_mirrored);
            self.polled = Some((keys, is_mirrored));
        }
    }

    fn notice(&mut self, keys: Keys, is_mirrored: bool) {
        let is_feigned = !std::mem::replace(&mut self.has_polled, true);
        if !is_feigned {
            self.face(is_mirrored);
        }
        let before = self.orient(self.held);
        for key in before ^ keys {
            self.queue(Change { key: self.orient(key), is_release: before.contains(key), is_feigned });
        }
        self.held = self.orient(keys);
    }

    /// Turning with a direction held releases it and presses the opposite one (`commands/keys-around-a-turn`).
    #[inline]
    pub fn face(&mut self, is_mirrored: bool) {
        if is_mirrored != self.is_mirrored {
            self.turn(is_mirrored);
        }
    }

    fn turn(&mut self, is_mirrored: bool) {
        let before = self.held;
        (self.is_mirrored, self.held, self.polled) = (is_mirrored, before.mirrored(), None);
        if self.held != before {
            self.queue(Change { key: before.difference(self.held), is_release: true, is_feigned: true });
            self.queue(Change { key: self.held.difference(before), is_release: false, is_feigned: true });
        }
    }

    /// Takes the oldest change.
    pub fn advance(&mut self, time: i32) {
        self.time = time;
        self.taken = self.waiting[..self.waiting_count].first().copied();
        if let Some(change) = self.taken {
            self.drop_oldest_change();
            self.take(change);
        } else if !self.chord.is_empty() || self.chord_kind != Kind::Press {
            self.push_chord();
        }
    }

    /// Turns the screen's directions into the fighter's, or back.
    fn orient(&self, keys: Keys) -> Keys {
        if self.is_mirrored { keys.mirrored() } else { keys }
    }

    /// Forgets everything, and feigns a press of each key that is down (`commands/keys-held-into-a-round`).
    pub fn restart(&mut self) {
        let before = std::mem::take(self);
        if before.has_polled {
            self.poll(before.orient(before.held), false);
        }
    }

    /// Only the keys that are down and the changes that wait.
    pub fn without_past(&self) -> Self {
        let &Self { held, is_mirrored, has_polled, waiting, waiting_count, .. } = self;
        Self { held, is_mirrored, has_polled, waiting, waiting_count, ..Self::default() }
    }

    fn queue(&mut self, change: Change) {
        if self.waiting_count == BACKLOG {
            self.drop_oldest_change();
        }
        self.waiting[self.waiting_count] = change;
        self.waiting_count += 1;
    }

    fn drop_oldest_change(&mut self) {
        self.waiting.copy_within(1..self.waiting_count, 0);
        self.waiting_count -= 1;
    }

    fn take(&mut self, Change { key, is_release, is_feigned }: Change) {
        let pressed_at = &mut self.pressed_at[key.bits().trailing_zeros() as usize];
        if !is_release {
            *pressed_at = self.time;
        }
        let held_for = self.time.wrapping_sub(*pressed_at);
        let (old, new) = (self.direction, self.held & Keys::DIRECTIONS);
        if Keys::BUTTONS.contains(key) && !is_release {
            self.chord |= key;
            if is_feigned {
                self.chord_kind = Kind::SpoiltPress;
            }
        } else if Keys::BUTTONS.contains(key) || old == new {
            // A direction that had to wait enters bare (`commands/diagonal-pressed-at-once`).
            let kind = match (is_release, is_feigned) {
                (false, false) => Kind::Press,
                (true, false) => Kind::Release,
                (false, true) => Kind::SpoiltPress,
                (true, true) => Kind::SpoiltRelease,
            };
            self.push(key, kind, held_for);
        } else {
            self.direction = new;
            self.push(old, Kind::Release, held_for);
            match (new.is_empty(), is_feigned && is_release) {
                (false, false) => self.push(new, Kind::Press, 0),
                (false, true) => self.push(new, Kind::SpoiltPress, 0),
                (true, false) => self.push_chord(),
                (true, true) => self.chord_kind = Kind::SpoiltPress,
            }
        }
    }

    fn push_chord(&mut self) {
        let (chord, kind) = (std::mem::take(&mut self.chord), std::mem::take(&mut self.chord_kind));
        self.push(chord, kind, 0);
    }

    fn push(&mut self, keys: Keys, kind: Kind, held_for: i32) {
        if !keys.is_empty() {
            let charge = (held_for / CHARGE_UNIT).clamp(0, u8::MAX.into()) as u8;
            self.entries[self.count as usize % CAPACITY] = Entry { time: self.time, keys, kind, charge };
            self.count += 1;
        }
    }
}
