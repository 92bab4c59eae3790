//! A sound is not in the character's sound file, or cannot be played.

use crate::authoring::check::subject::Subject;
use crate::content::place::Place;
use crate::format::problem::Problem;
use crate::script::controllers::ControllerType::*;
use crate::script::parameter::Origin;

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    let sounds = match subject.character.sounds.as_ref().map(Place::read_sounds).transpose() {
        Ok(sounds) => sounds.unwrap_or_default(),
        Err(error) => return problems.push(error.into_warning("unusable-file")),
    };
    for block in &subject.blocks {
        let (keys, origin): (&[&str], _) = match block.kind() {
            Some(PlaySnd) => (&["value"], Origin::Own),
            Some(SuperPause) => (&["sound"], Origin::Common),
            Some(HitDef | ReversalDef | Projectile) => (&["hitsound", "guardsound"], Origin::Common),
            _ => continue,
        };
        for found in keys.iter().filter_map(|key| block.prefixed(key, origin)) {
            let (group @ 0.., Some(number), position) = found else { continue };
            let message = match sounds.sound([group, number]) {
                None => format!("there is no sound {group},{number}"),
                Some(file) if !file.starts_with(b"RIFF") => format!("sound {group},{number} is not a WAV file"),
                Some(_) => continue,
            };
            problems.push(block.warning(position, "missing-sound", message));
        }
    }
}
