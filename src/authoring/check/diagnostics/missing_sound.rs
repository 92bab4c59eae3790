//! A sound is not in the character's sound file, or cannot be played.

use crate::authoring::check::subject::{Reference, Subject};
use crate::format::problem::Problem;
use crate::script::kind::Referent;

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    let sounds = match subject.media.sounds.as_ref().map(Result::as_ref).transpose() {
        Ok(sounds) => sounds,
        Err(error) => return problems.push(error.clone().into_warning("unusable-file")),
    };
    for block in &subject.blocks {
        for reference in subject.references(block) {
            let Reference { entry, referent: Referent::Sound(_), number: group, second: Some(number) } = reference
            else {
                continue;
            };
            let message = match sounds.and_then(|sounds| sounds.sound([group, number])) {
                None => format!("there is no sound {group},{number}"),
                Some(file) if !file.starts_with(b"RIFF") => format!("sound {group},{number} is not a WAV file"),
                Some(_) => continue,
            };
            problems.push(block.warning(entry.value_span, "missing-sound", message));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_prefix_decides_whose_sound_it_is() {
        let text = "
            [Statedef 200]
            [State 200]
            type = PlaySnd
            trigger1 = 1
            value = 77, 7
          ;         ^^^^^ missing-sound
            [State 200]
            type = HitDef
            trigger1 = 1
            hitsound = S77, 7
          ;            ^^^^^^ missing-sound
            guardsound = 77, 7";
        Subject::assert_finds(check, text);
    }
}
