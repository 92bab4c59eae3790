//! State files: which `[State]` sections belong to which `[Statedef]`.

use super::number::{Number, leading};
use super::problem::Problem;
use super::text::{Section, Text, after_prefix};

pub struct Statedef<'a> {
    pub number: i32,
    pub header: &'a Section<'a>,
    pub controllers: &'a [Section<'a>],
}

/// Any section other than a controller ends the state (`loading/controller-headers`, `loading/statedef-headers`).
pub fn parse<'a>(text: &Text, sections: &'a [Section<'a>], problems: &mut Vec<Problem>) -> Vec<Statedef<'a>> {
    let mut statedefs = Vec::new();
    for run in sections.chunk_by(|_, next| is_controller(next)) {
        let Some((header, controllers)) = run.split_first() else { continue };
        if let Some(number) = after_prefix(header.title, "statedef ") {
            if leading(number).is_none() {
                let message = "this Statedef does not start with a number, so it is state 0";
                problems.push(Problem::warning(text.locate(header.span), "misread-value", message));
            }
            statedefs.push(Statedef { number: i32::read(number), header, controllers });
        } else if let Some(orphan) = run.iter().find(|section| is_controller(section)) {
            let message = "no Statedef is open here, so the controllers up to the next one are ignored";
            problems.push(Problem::warning(text.locate(orphan.span), "controller-outside-state", message));
        }
    }
    statedefs
}

fn is_controller(section: &Section) -> bool {
    after_prefix(section.title, "state ").is_some()
}
