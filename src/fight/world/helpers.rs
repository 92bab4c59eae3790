//! A short list of the helpers, since triggers search for them all the time and an actor is large.

use super::reusing_clone;
use super::slot::Slot;
use crate::fight::actor::Handle;

reusing_clone! {
    /// In slot order.
    #[derive(Debug, Default, PartialEq)]
    pub struct Helpers {
        entries: Vec<Entry>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Entry {
    slot: Slot,
    root: Slot,
    /// The id that its maker gave it.
    id: i32,
    player_id: i32,
}

impl Helpers {
    /// Those of this root with this id, or all of them for an id under 1.
    #[inline(always)]
    pub fn of(&self, root: Slot, id: i32) -> impl Iterator<Item = Slot> {
        self.entries
            .iter()
            .filter(move |entry| (entry.id == id || id <= 0) && entry.root == root)
            .map(|entry| entry.slot)
    }

    #[inline(always)]
    pub fn count(&self, root: Slot, id: i32) -> i32 {
        let mut count = 0;
        for _ in self.of(root, id) {
            // Mostly there is none, and the search is quickest if it expects that.
            std::hint::cold_path();
            count += 1;
        }
        count
    }

    pub fn with_player_id(&self, id: i32) -> Option<Slot> {
        self.entries.iter().find(|entry| entry.player_id == id).map(|entry| entry.slot)
    }

    pub fn add(&mut self, Handle { slot, id: player_id }: Handle, root: Slot, id: i32) {
        self.entries
            .insert(self.entries.partition_point(|entry| entry.slot < slot), Entry { slot, root, id, player_id });
    }

    pub fn remove(&mut self, slot: Slot) {
        self.entries.retain(|entry| entry.slot != slot);
    }

    pub fn clear(&mut self) {
        self.entries.clear();
    }
}
