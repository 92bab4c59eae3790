//! A state uses `physics = P`, which only statedef has.

use crate::authoring::check::subject::Subject;
use crate::format::problem::Problem;

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    for block in &subject.blocks {
        let physics = block.section.entry("physics");
        if let Some(entry) = physics.filter(|entry| entry.value.eq_ignore_ascii_case(b"p")) {
            let message = "only statedef has `physics = P`";
            problems.push(block.warning(entry.value_span, "extension", message));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn platformer_physics_is_marked() {
        let text = "
            [Statedef 200]
            physics = P
          ;           ^ extension
            [State 200]
            type = StateTypeSet
            trigger1 = 1
            physics = S";
        Subject::assert_finds(check, text);
    }
}
