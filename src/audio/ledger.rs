//! Which sounds were begun on which tick, so that a tick that is played again is not heard again.

use super::mixer::Channel;

/// As far as a match can be stepped back.
const KEPT_TICKS: i32 = 600;

/// A sound by the address of its samples, and where it was played.
pub type Identity = (usize, Option<Channel>);

#[derive(Debug, Default)]
pub struct Ledger {
    /// That of the sounds that begin now.
    tick: i32,
    serial: u64,
    begun: Vec<Begun>,
}

#[derive(Debug)]
struct Begun {
    tick: i32,
    identity: Identity,
    serial: u64,
    /// Its tick has been undone, and nothing since has asked for it.
    is_in_doubt: bool,
}

impl Ledger {
    pub fn set_tick(&mut self, tick: i32) {
        self.tick = tick;
        self.begun.retain(|own| own.is_in_doubt || (tick.saturating_sub(KEPT_TICKS)..=tick).contains(&own.tick));
    }

    pub fn note(&mut self, identity: Identity) -> u64 {
        self.serial += 1;
        // Menus play sounds, and have no ticks that would clear them.
        if self.tick > 0 {
            self.begun.push(Begun { tick: self.tick, identity, serial: self.serial, is_in_doubt: false });
        }
        self.serial
    }

    pub fn doubt_after(&mut self, tick: i32) {
        self.begun.iter_mut().for_each(|own| own.is_in_doubt |= own.tick > tick);
    }

    /// Takes a sound in doubt for this one, even if a correction has moved it by a tick or two.
    pub fn claim(&mut self, identity: Identity) -> bool {
        let found = self.begun.iter_mut().find(|own| own.is_in_doubt && own.identity == identity);
        found.map(|own| (own.tick, own.is_in_doubt) = (self.tick, false)).is_some()
    }

    pub fn doubts(&self, serial: u64) -> bool {
        self.begun.iter().any(|own| own.is_in_doubt && own.serial == serial)
    }

    pub fn forget_doubts(&mut self) {
        self.begun.retain(|own| !own.is_in_doubt);
    }
}
