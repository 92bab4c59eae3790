//! A game's screens around its fights, as its motif lays them out: keys in, a picture and sounds out, with no window.
//!
//! `flow.rs` says which screen follows which, and knows nothing of layout. The [`Director`] runs them.
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports, reason = "some of this is for the window alone"))]

pub mod case;
mod ceremony;
mod curtain;
mod director;
mod engagement;
mod flow;
mod gallery;
mod keys;
mod look;
pub mod motif;
mod plan;
mod props;
mod run;
mod select;
pub mod storyboard;
mod supplies;
#[cfg(test)]
mod tests;
mod title;
mod versus;
mod victory;

pub use self::director::{Call, Director, Parting};
pub use self::engagement::{Engagement, Occasion};
pub use self::flow::Step;
pub use self::keys::{Presses, cycled};
pub use self::look::Look;
pub use self::victory::quote;

/// What the screens are run for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Characters load in the background, and a bundled font stands in for a missing one.
    Play,
    /// To compare with M.U.G.E.N: luck is fixed, a frame waits for what it shows, and a missing font draws nothing.
    Comparison,
}
