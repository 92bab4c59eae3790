//! One file for each kind of diagnostic.

mod animation_lines;
mod command_lines;
mod extension;
mod harmless_attack;
mod misread_value;
mod missing_action;
mod missing_required_action;
mod missing_sound;
mod missing_sprite;
mod missing_state;
mod newer_trigger;
mod odd_space;
mod refused_value;
pub mod screens;
mod settings;
pub mod stage;
mod state_loop;
mod stops_when_run;
mod variable_range;

use super::subject::Subject;
use crate::format::problem::Problem;

pub type Diagnose = fn(&Subject, &mut Vec<Problem>);

pub const FOR_CHARACTERS: &[Diagnose] = &[
    animation_lines::check,
    command_lines::check,
    extension::check,
    harmless_attack::check,
    misread_value::check,
    missing_action::check,
    missing_required_action::check,
    missing_sound::check,
    missing_sprite::check,
    missing_state::check,
    newer_trigger::check,
    odd_space::check,
    refused_value::check,
    settings::check,
    state_loop::check,
    stops_when_run::check,
    variable_range::check,
];
