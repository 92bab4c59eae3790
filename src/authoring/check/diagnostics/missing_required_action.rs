//! An action that the common states need is not defined.

use crate::authoring::check::subject::Subject;
use crate::format::problem::{Problem, Span};

/// Those that M.U.G.E.N's manual does not call optional.
const REQUIRED: &[i32] = &[
    0, 5, 6, 10, 11, 12, 20, 21, 40, 41, 42, 43, 47, 100, 105, 120, 121, 122, 130, 131, 132, 140, 141, 142, 150, 151,
    152, 5000, 5001, 5002, 5005, 5006, 5007, 5010, 5011, 5012, 5015, 5016, 5017, 5020, 5021, 5022, 5025, 5026, 5027,
    5030, 5040, 5050, 5070, 5080, 5090, 5100, 5110, 5120, 5160, 5170, 5200, 5210, 5300,
];

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    let is_missing = |&&number: &&i32| subject.character.animations.index_of(number).is_none();
    let missing: Vec<_> = REQUIRED.iter().filter(is_missing).map(i32::to_string).collect();
    if let Some(text) = subject.file("anim").filter(|_| !missing.is_empty()) {
        let message = format!("every character needs these actions: {}", missing.join(", "));
        problems.push(Problem::warning(text.locate(Span::NONE), "missing-required-action", message));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::authoring::check::media::Media;
    use crate::script::sample;

    #[test]
    fn it_is_a_problem_of_the_whole_file() {
        let actions: String =
            REQUIRED[2..].iter().map(|number| format!("[Begin Action {number}]\n0,0,0,0,1\n")).collect();
        let mut problems = Vec::new();
        let character = sample::character(&actions);
        check(&Subject::new(&character, &Media::of(&character)), &mut problems);
        assert_eq!((problems.len(), problems[0].location.span), (1, Span::NONE));
        assert!(problems[0].message.ends_with(": 0, 5"));
    }
}
