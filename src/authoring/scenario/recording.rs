//! Writes a match that was played as a scenario, to be run and refined as a test.

use std::path::Path;
use std::sync::Arc;

use super::VERSION;
use crate::authoring::explain::attacks::Journal;
use crate::authoring::explain::play;
use crate::content::game_folder::GameFolder;
use crate::content::place::Place;
use crate::fight::world::setup::Setup;
use crate::fight::world::slot::Slot;
use crate::fight::{Fight, Inputs};
use crate::format::document::Document;
use crate::format::problem::LoadError;
use crate::format::text::show;
use crate::session::case::Case;
use crate::session::runs;

/// The text of a scenario that is to be saved at `path`. `inputs` are those of every tick from the match's first.
///
/// It expects the hits and the final life that it gives when it is run, so it always passes at first. A scenario has
///  the stock rules, so it differs from a match that had others.
pub fn scenario(setup: &Arc<Setup>, inputs: &[Inputs], path: &Path, game: &GameFolder) -> Result<String, LoadError> {
    let quoted = |text: &str| toml::Value::from(text).to_string();
    let content = |place: &Place| quoted(&reference(place, path));
    let mut text = format!(
        "version = {VERSION}\nstage = {}\nticks = {}\nseed = {}\n",
        content(&setup.stage.definition),
        inputs.len().max(1),
        setup.seed
    );
    let world = Fight::new(setup.clone()).world;
    for (slot, actor) in world.each() {
        let entrant = &setup.entrants[actor.entrant];
        text += &format!(
            "\n[p{}]\ncharacter = {}\npalette = {}\n",
            slot.number(),
            content(&entrant.character.definition),
            entrant.palette
        );
        for (key, value) in [
            ("life", entrant.life),
            ("power", entrant.power),
            ("ai_level", Some(entrant.ai_level).filter(|&level| level > 0)),
        ] {
            text.extend(value.map(|value| format!("{key} = {value}\n")));
        }
        text += &format!("inputs = {}\n", quoted(&runs::write_keys(inputs.iter().map(|inputs| inputs[slot]))));
        let mut actions = String::new();
        for (tick, inputs) in inputs.iter().enumerate() {
            let names = inputs[slot].commands.iter().filter_map(|name| entrant.character.commands.name(name));
            let names = names.map(|name| quoted(&show(name)));
            actions.extend(names.map(|name| format!("  {{ tick = {tick}, command = {name} }},\n")));
        }
        if !actions.is_empty() {
            text += &format!("actions = [\n{actions}]\n");
        }
    }

    let case = Case::parse(&Document::new(&path.display().to_string(), text.as_bytes()), path, game)?;
    let mut journal = Journal::default();
    let fight = play(&case, |tick, fight, events| journal.record(tick, fight, events)).fight;
    let hits = journal.entries().filter(|entry| entry.is_hit_event());
    let hits: String = hits.map(|entry| format!("  {},\n", quoted(&entry.sentence()))).collect();
    text += &format!("\n[[expect]]\nhits = [\n{hits}]\n");
    for slot in [Slot::P1, Slot::P2] {
        text += &format!(
            "\n[[expect]]\nactor = \"p{}\"\nthat = \"Life = {}\"\n",
            slot.number(),
            fight.world.actors[slot].life
        );
    }
    Ok(text)
}

/// Bundled content goes by its name, and the rest by its path from the scenario.
pub fn reference(place: &Place, scenario: &Path) -> String {
    let absolute = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.into());
    let Some(target) = place.disk_path().map(absolute) else { return place.stem().into() };
    let scenario = absolute(scenario);
    let mut bases = scenario.ancestors().skip(1).take_while(|base| base.file_name().is_some()).enumerate();
    let relative =
        bases.find_map(|(up, base)| Some("../".repeat(up) + &target.strip_prefix(base).ok()?.to_string_lossy()));
    relative.unwrap_or_else(|| target.to_string_lossy().into()).replace(std::path::MAIN_SEPARATOR, "/")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::authoring::scenario::{Runner, Status};

    #[test]
    fn a_saved_match_passes_as_a_scenario() {
        let (folder, game) = (tempfile::tempdir().unwrap(), GameFolder::default());
        let path = folder.path().join("played.toml");
        let played = "ticks = 500\np1 = { character = 'mira', inputs = '-*330 R*80 x*2' }\np2.character = 'bram'";
        std::fs::write(&path, played).unwrap();
        let case = Case::load(&path, &game).unwrap();
        let inputs: Vec<_> = (0..500).map(|tick| case.inputs(tick)).collect();
        let text = scenario(&Arc::new(case.setup), &inputs, &path, &game).unwrap();
        assert!(text.contains("-*330 R*80 x*2 -*88") && text.contains("p1 hits p2 for"), "{text}");
        std::fs::write(&path, text).unwrap();
        assert_eq!(Runner::default().run(&path).status, Status::Passed);
    }
}
