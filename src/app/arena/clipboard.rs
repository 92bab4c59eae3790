//! Each actor's debugging text.

use std::collections::BTreeMap;

use crate::fight::Fight;
use crate::fight::event::Event;
use crate::session::clipboard::Clipboard;

/// By actor ID.
#[derive(Clone, Default)]
pub struct Clipboards(BTreeMap<i32, Clipboard>);

impl Clipboards {
    pub fn lines(&self, id: i32) -> &[String] {
        self.0.get(&id).map_or(&[], |clipboard| &clipboard.0)
    }

    pub fn follow(&mut self, fight: &Fight, events: &[Event]) {
        for event in events {
            if let Event::Clipboard { actor, source, values } = event {
                self.0.entry(actor.id).or_default().write(&fight.setup, *source, values);
            }
        }
        self.0.retain(|&id, _| fight.world.find_id(id).is_some());
    }
}
