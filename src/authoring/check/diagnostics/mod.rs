//! One file for each kind of diagnostic.

mod animation_lines;
mod command_lines;
mod extension;
mod harmless_attack;
mod misread_value;
mod missing_action;
mod missing_sound;
mod missing_sprite;
mod missing_state;
mod odd_space;
mod refused_value;
mod settings;
pub mod stage;
mod state_loop;
mod variable_range;

use super::subject::Subject;
use crate::format::problem::Problem;

pub const FOR_CHARACTERS: &[fn(&Subject, &mut Vec<Problem>)] = &[
    animation_lines::check,
    command_lines::check,
    extension::check,
    harmless_attack::check,
    misread_value::check,
    missing_action::check,
    missing_sound::check,
    missing_sprite::check,
    missing_state::check,
    odd_space::check,
    refused_value::check,
    settings::check,
    state_loop::check,
    variable_range::check,
];
