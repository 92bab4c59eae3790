//! Matches over one UDP port, with rollback. Nothing here needs a window. From the wire up:
//!
//! - `packet` is a datagram, and `network` decides whose are listened to.
//! - `link` makes a stream of `message`s out of them, which arrive once and in order.
//! - `catalogue` is what a peer may name, and tells whether both sides have the same.
//! - `rollback` plays a `contest` with ggrs, which sees only what passes `inspection`.
//! - `party` is a host, a guest or a spectator, from the first knock to the last rematch.
//!
//! A peer is a stranger, so every buffer and every wait has a limit. Waits are counted in ticks.

mod catalogue;
mod contest;
mod inspection;
mod link;
mod message;
mod network;
mod packet;
mod party;
mod rollback;
#[cfg(any(test, fuzzing))]
pub mod simulation;
#[cfg(test)]
mod tests;

pub use self::catalogue::Catalogue;
#[allow(unused_imports, reason = "some are for the window alone")]
pub use self::{
    contest::{Contest, Moment},
    network::{Network, PORT},
    packet::Role,
    party::{Break, News, Party},
    rollback::LONGEST_DELAY,
};
