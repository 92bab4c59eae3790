//! A stage names a file, a sprite or an action that is not there.

use super::{missing_sprite, odd_space, settings};
use crate::authoring::check::unusable;
use crate::content::search::Referrer;
use crate::format::background::{self, is_layer};
use crate::format::platforms;
use crate::format::problem::Problem;
use crate::format::sff::Owner;
use crate::format::text::{after_prefix, section};
use crate::script::stage::Stage;

pub fn check(stage: &Stage) -> Vec<Problem> {
    let (text, mut problems) = (&*stage.text, Vec::new());
    let sections = text.sections();
    problems.extend(odd_space::warnings(text));
    let actions = background::parse(text, &sections, &mut problems).actions;
    let named = |title, key| Referrer::alone(&stage.definition, text).named(section(&sections, title), key);
    problems.extend(named("music", "bgmusic").and_then(Result::err).map(|error| error.into_warning("missing-file")));
    let sprites = named("bgdef", "spr").map(|place| place?.read_sprites(Owner::Other));
    let sprites = sprites.and_then(|sprites| sprites.map_err(|error| problems.push(unusable(error))).ok());
    if let Some(sprites) = &sprites {
        missing_sprite::in_actions(text, actions.values(), sprites, &mut problems);
    }

    for section in sections.iter().filter(|section| after_prefix(section.title.trim_ascii(), "begin").is_none()) {
        // Its rows share a key, and loading has checked them.
        if section.is(platforms::TITLE) {
            continue;
        }
        settings::check_lines(text, section, &mut problems);
        let (key, code, fault) = match section.number::<i32>("actionno") {
            _ if !is_layer(section, "bg") => continue,
            Some(number) => (
                "actionno",
                "missing-action",
                (number >= 0 && !actions.contains_key(&number)).then(|| format!("there is no action {number}")),
            ),
            None => {
                let number = section.numbers("spriteno", [-1; 2]);
                (
                    "spriteno",
                    "missing-sprite",
                    sprites.as_ref().and_then(|sprites| missing_sprite::fault(sprites, number)),
                )
            }
        };
        let found = section.entry(key).zip(fault);
        problems.extend(found.map(|(entry, message)| Problem::warning(text.locate(entry.value_span), code, message)));
    }
    problems
}
