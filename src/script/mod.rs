//! Resolves what `format` read into what runs: no names, strings or look-ups are left for the tick.

pub mod animations;
pub mod character;
pub mod commands;
pub mod common;
pub mod constants;
pub mod controllers;
pub mod declaration;
pub mod expression;
pub mod kind;
pub mod names;
pub mod parameter;
pub mod parser;
pub mod program;
pub mod rules;
#[cfg(test)]
pub mod sample;
mod spelling;
pub mod stage;
pub mod state;
pub mod trigger;
pub mod value;
pub mod words;
