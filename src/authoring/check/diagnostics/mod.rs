//! One file for each kind of diagnostic.

mod animation_lines;
mod command_lines;
mod dead_end;
mod extension;
mod harmless_attack;
mod misread_value;
mod missing_action;
mod missing_required_action;
mod missing_sound;
mod missing_sprite;
mod missing_state;
mod never_runs;
mod never_true;
mod newer_trigger;
mod odd_space;
mod refused_controller;
mod refused_expression;
mod refused_file;
mod refused_value;
pub mod screens;
mod settings;
mod shadowed_move;
pub mod stage;
mod state_loop;
mod stops_when_run;
mod variable_range;
mod wrong_actor;

use super::subject::Subject;
use crate::format::problem::Problem;

pub type Diagnose = fn(&Subject, &mut Vec<Problem>);

pub const FOR_CHARACTERS: &[Diagnose] = &[
    animation_lines::check,
    command_lines::check,
    dead_end::check,
    extension::check,
    harmless_attack::check,
    misread_value::check,
    missing_action::check,
    missing_required_action::check,
    missing_sound::check,
    missing_sprite::check,
    missing_state::check,
    never_runs::check,
    never_true::check,
    odd_space::check,
    refused_controller::check,
    refused_expression::check,
    refused_file::check,
    refused_value::check,
    settings::check,
    shadowed_move::check,
    state_loop::check,
    variable_range::check,
    wrong_actor::check,
    check_parts,
];

/// The diagnostics that look at each part of each expression share one reading of the lines.
fn check_parts(subject: &Subject, problems: &mut Vec<Problem>) {
    let checks = [
        never_true::check_part,
        newer_trigger::check_part,
        refused_expression::check_part,
        stops_when_run::check_part,
        variable_range::check_part,
    ];
    for block in &subject.blocks {
        block.visit_parts(|span, part| problems.extend(checks.iter().filter_map(|check| check(block, span, part))));
    }
}
