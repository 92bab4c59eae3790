//! The state machine: runs an actor's states, asks their triggers and carries out their controllers.

#[cfg(test)]
mod agreement;
pub mod common_states;
mod control;
mod controllers;
pub mod cursor;
mod explanation;
pub mod fault;
pub mod interpreter;
pub mod parameters;
pub mod states;
mod triggers;
