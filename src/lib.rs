//! A runtime for M.U.G.E.N fighting games that plays like the original, tick for tick.
#![allow(dead_code, reason = "parts land before their callers")]

#[cfg(feature = "window")]
mod app;
mod audio;
#[doc(hidden)]
pub mod cli;
mod cpu;
mod fight;
mod format;
mod platform_game;
pub mod platformer;
mod render;
mod script;
mod tools;
