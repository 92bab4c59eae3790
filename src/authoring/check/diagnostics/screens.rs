//! A motif or a storyboard names a file, a sprite, an action, a sound or a font that is not there.

use std::sync::Arc;

use super::{missing_sprite, odd_space};
use crate::content::game_folder::GameFolder;
use crate::content::place::Place;
use crate::content::search::Referrer;
use crate::format::air;
use crate::format::problem::{LoadError, Problem};
use crate::format::sff::Owner;
use crate::format::text::{Entry, Section, Text, after_prefix, section};
use crate::screens::Purpose;
use crate::screens::motif::{Motif, text_of};
use crate::screens::storyboard::Storyboard;

/// Gives the text too.
pub fn check(definition: &Place, game: &GameFolder) -> Result<(Vec<Problem>, Arc<Text>), LoadError> {
    let (plain, mut problems) = (definition.read_text()?, Vec::new());
    let is_storyboard = plain.sections().iter().any(|section| section.is("scenedef"));
    let text = if is_storyboard { plain.clone() } else { text_of(definition)? };
    let sections = text.sections();
    let (file, files) = (
        Referrer::in_game(definition, &text, game),
        section(&sections, if is_storyboard { "scenedef" } else { "files" }),
    );
    if is_storyboard {
        Storyboard::load(definition, game, Purpose::Comparison, &mut problems)?;
    } else {
        Motif::load(Some(definition), game, Purpose::Comparison, &mut problems)?;
        let missing = ["select", "fight"].into_iter().filter_map(|key| file.named(files, key)?.err());
        problems.extend(missing.map(|error| error.into_warning("missing-file")));
    }
    problems.extend(odd_space::warnings(&plain));
    problems.extend(references(file, &sections, files));
    Ok((problems, plain.into()))
}

fn references(file: Referrer, sections: &[Section], files: &Section) -> Vec<Problem> {
    let read_sprites =
        |section| file.named(section, "spr").map(|place| place.and_then(|place| place.read_sprites(Owner::Other)).ok());
    let (common, actions) = (read_sprites(files).flatten(), air::by_number(file.text, sections, &mut Vec::new()));
    let sounds = file.named(files, "snd").and_then(|place| place.ok()?.read_sounds().ok());
    let (mut own, mut problems) = (None, Vec::new());
    // The continue screen's are the lifebar's.
    let is_checked = |section: &&Section| {
        after_prefix(section.title.trim_ascii(), "begin").is_none() && !section.is("continue screen")
    };
    for section in sections.iter().filter(is_checked) {
        let title = section.title.trim_ascii().to_ascii_lowercase();
        if title.ends_with(b"def") && !title.ends_with(b"ctrldef") && !section.is("scenedef") {
            own = read_sprites(section);
        }
        let fault = |entry: Entry| {
            let key = str::from_utf8(entry.key).ok()?.to_ascii_lowercase();
            let pair @ [first, second] = entry.numbers([-1; 2]);
            let is_a_characters =
                key.contains("face") || key.contains("portrait") || matches!(&*key, "p1.spr" | "p2.spr");
            let (code, message) = match key.rsplit_once('.').map_or(&*key, |(_, last)| last) {
                _ if first < 0 || !key.contains('.') && !key.ends_with("no") => return None,
                "spriteno" => {
                    ("missing-sprite", missing_sprite::fault(own.as_ref().unwrap_or(&common).as_ref()?, pair)?)
                }
                "spr" if !is_a_characters => ("missing-sprite", missing_sprite::fault(common.as_ref()?, pair)?),
                "anim" | "actionno" if !actions.contains_key(&first) => {
                    ("missing-action", format!("there is no action {first}"))
                }
                "snd" | "value" if sounds.as_ref()?.sound(pair).is_none() => {
                    ("missing-sound", format!("there is no sound {first},{second}"))
                }
                "font" if files.text(&format!("font{first}")).is_none() => {
                    ("missing-font", format!("no file is given for font{first}"))
                }
                _ => return None,
            };
            Some(Problem::warning(file.text.locate(entry.value_span), code, message))
        };
        problems.extend(section.entries().filter_map(fault));
    }
    problems
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(text: &str) -> Vec<String> {
        let place = Place::bundled().with_files(&[("own/a.def", text)]).find("own/a.def").unwrap();
        let (problems, _) = check(&place, &GameFolder::default()).unwrap();
        problems.iter().map(|problem| format!("{} {}", problem.location.span.line, problem.code)).collect()
    }

    #[test]
    fn what_a_storyboard_lacks_is_found_on_its_line() {
        let text = "[SceneDef]\nspr = system.sff\nsnd = system.snd\n[Scene 0]\nend.time = 1\nbgm = gone.mp3\n\
                    layer0.anim = 7\nlayer1.font = 2\nsound0.value = 100,0\nsound1.value = 1,2\n[SkyDef]\n[Sky]\nspriteno = 9,9";
        assert_eq!(
            found(text),
            ["6 missing-file", "7 missing-action", "8 missing-font", "10 missing-sound", "13 missing-sprite"]
        );
    }

    #[test]
    fn a_motif_is_told_of_screens_that_it_lacks() {
        let text =
            "[Files]\nspr = system.sff\nselect = gone.def\n[Title Info]\nfadein.time = 1\n[VS Screen]\np1.spr = 9000,1";
        assert_eq!(found(text), ["0 missing-parameter", "3 missing-file"]);
    }
}
