//! An animation shows a sprite that the sprite file lacks, or the file has two with one number.

use std::collections::HashSet;

use crate::authoring::check::subject::Subject;
use crate::authoring::check::unusable;
use crate::format::air::Action;
use crate::format::problem::{LoadError, Problem};
use crate::format::sff::SpriteFile;
use crate::format::text::Text;

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    let (Some(place), Some(sprites), Some(text)) =
        (&subject.character.sprites, &subject.media.sprites, subject.file("anim"))
    else {
        return;
    };
    let sprites = match sprites {
        Ok(sprites) => sprites,
        Err(error) => return problems.push(unusable(error.clone())),
    };
    in_actions(text, subject.character.animations.actions.iter(), sprites, problems);
    let mut seen = HashSet::new();
    for [group, image] in sprites.numbers().filter(|&number| !seen.insert(number)) {
        let message = format!("sprite {group},{image} is there twice, and the first wins");
        problems.push(LoadError::in_file(place, message).into_warning("duplicate-sprite"));
    }
}

pub fn in_actions<'a>(
    text: &Text,
    actions: impl Iterator<Item = &'a Action>,
    sprites: &SpriteFile,
    problems: &mut Vec<Problem>,
) {
    for element in actions.flat_map(|action| &action.elements) {
        let found = fault(sprites, element.sprite);
        problems.extend(found.map(|message| Problem::warning(text.locate(element.span), "missing-sprite", message)));
    }
}

/// A negative number is the way to show nothing.
pub fn fault(sprites: &SpriteFile, [group, image]: [i32; 2]) -> Option<String> {
    if group >= 0 && image >= 0 && !sprites.contains([group, image]) {
        return Some(format!("there is no sprite {group},{image}"));
    }
    sprites.damage([group, image]).map(|damage| format!("sprite {group},{image} is damaged: {damage}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_negative_number_shows_nothing() {
        let text = "
            [Begin Action 200]
            77,7, 0,0, 1 ; a comment
          ; ^^^^^^^^^^^^ missing-sprite
            -1,0, 0,0, 1";
        Subject::assert_finds(check, text);
    }
}
