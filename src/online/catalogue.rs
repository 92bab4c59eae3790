//! What a peer may name, and whether it has the same of it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::message::{Choice, Named, Offer, plain};
use super::packet::Role;
use crate::content::place::Place;
use crate::cpu::MAX_LEVEL;
use crate::fight::world::setup::Setup;
use crate::fight::world::slot::Side;
use crate::format::problem::LoadError;
use crate::script::character::Character;
use crate::script::rules::Rules;
use crate::script::stage::Stage;
use crate::session::content::{Fingerprint, character_fingerprint, lifebar_fingerprint, stage_fingerprint};
use crate::session::entry::short_name;
use crate::session::game::{self, Game, LONGEST_TIME, MOST_ROUNDS};
use crate::session::roster::Roster;

/// Each is loaded to be compared.
const MOST_NAMESAKES: usize = 8;
const SCREEN_HEIGHTS: std::ops::RangeInclusive<f64> = 1.0..=10_000.0;

/// The game's roster, the bundled content, and what the user has chosen.
pub struct Catalogue {
    pub game: Game,
    pub fighters: Vec<PathBuf>,
    pub stages: Vec<PathBuf>,
}

/// One side's part of a match, loaded. Only the host's stage counts.
#[derive(Clone)]
pub struct Pick {
    character: Arc<Character>,
    pub(super) choice: Choice,
    stage: (Arc<Stage>, Named),
}

impl Catalogue {
    pub fn new(game: Game) -> Result<Self, LoadError> {
        let mut roster = Roster::of_game(&game)?;
        roster.drop_padding(&game.folder);
        let fighters = roster.fighters().map(|fighter| fighter.path.clone()).collect();
        let mut catalogue = Self { game, fighters, stages: roster.stages };
        for (shelf, list) in [("chars", &mut catalogue.fighters), ("stages", &mut catalogue.stages)] {
            let bundled = Place::bundled().find(shelf).map(|folder| folder.children()).unwrap_or_default();
            let bundled = bundled.iter().filter(|place| place.is_folder() || place.has_extension("def"));
            bundled.for_each(|place| add(list, Path::new(&*place.stem())));
        }
        Ok(catalogue)
    }

    pub fn pick(&mut self, fighter: &Path, ai_level: i32, stage: Option<&Path>) -> Result<Pick, LoadError> {
        let (character, loaded) = (self.game.character(fighter)?, self.game.stage(stage)?);
        add(&mut self.fighters, fighter);
        stage.into_iter().for_each(|stage| add(&mut self.stages, stage));
        let fighter = name(Some(fighter), &character.definition, character_fingerprint(&character));
        let stage = name(stage, &loaded.definition, stage_fingerprint(&loaded));
        Ok(Pick { character, choice: Choice { fighter, ai_level }, stage: (loaded, stage) })
    }

    /// The match that the host proposes, or what stands in its way.
    pub(super) fn offer(&self, own: &Pick, guest: Choice, seed: u32) -> Result<(Offer, Setup), String> {
        let choices = [own.choice.clone(), guest];
        let setup = self.setup(&choices, Some(own), own.stage.0.clone(), seed, Role::Host)?;
        let (rules, lifebar) = (serde_json::json!(setup.rules).to_string(), lifebar_fingerprint(&setup.common));
        Ok((Offer { seed, rules, choices, stage: own.stage.1.clone(), lifebar }, setup))
    }

    /// The same match from our own files. Its length and the screen's shape are the host's to choose.
    pub(super) fn accept(&self, offer: &Offer, own: Option<&Pick>, role: Role) -> Result<Setup, String> {
        if own.is_some_and(|own| own.choice != offer.choices[1]) {
            return Err("the host has changed the guest's choice".into());
        }
        let usual = self.game.stage(None).ok().filter(|stage| stage_fingerprint(stage) == offer.stage.files);
        let load = |path: &Path| self.game.stage(Some(path)).map(|stage| (stage_fingerprint(&stage), stage));
        let stage = usual.map_or_else(|| find("stage", &self.stages, &offer.stage, role, load), Ok)?;
        let mut setup = self.setup(&offer.choices, own, stage, offer.seed, role)?;
        compare("the lifebar", &offer.lifebar, &lifebar_fingerprint(&setup.common))?;
        let theirs =
            serde_json::from_str(&offer.rules).ok().filter(is_playable).ok_or("the host's rules are unusable")?;
        let Rules { rounds_to_win, time, screen_height, .. } = theirs;
        setup.rules = Rules { rounds_to_win, time, screen_height, ..setup.rules };
        difference("rules", &serde_json::json!(theirs), &serde_json::json!(setup.rules), role).map_or(Ok(setup), Err)
    }

    fn setup(
        &self,
        choices: &[Choice; 2],
        own: Option<&Pick>,
        stage: Arc<Stage>,
        seed: u32,
        role: Role,
    ) -> Result<Setup, String> {
        let mut entrants = Vec::new();
        for (Choice { fighter, ai_level }, side) in choices.iter().zip(Side::BOTH) {
            let load = |path: &Path| self.game.character(path).map(|found| (character_fingerprint(&found), found));
            let character = match own.filter(|own| own.choice.fighter.files == fighter.files) {
                Some(own) => own.character.clone(),
                None => find("character", &self.fighters, fighter, role, load)?,
            };
            game::enter(&mut entrants, character, side, (*ai_level).clamp(0, MAX_LEVEL));
        }
        Ok(self.game.setup(entrants, stage, seed))
    }
}

fn add(list: &mut Vec<PathBuf>, path: &Path) {
    if !list.iter().any(|known| known == path) {
        list.push(path.into());
    }
}

/// No more of a path than its last parts is told.
fn name(chosen: Option<&Path>, definition: &Place, files: Fingerprint) -> Named {
    let chosen = chosen.map_or(definition.stem(), Path::to_string_lossy);
    Named { names: [chosen, definition.stem(), definition.parent().name()].map(|name| short_name(&name)), files }
}

/// What `load` says of a failure stays here, since it has our paths in it.
fn find<T>(
    kind: &str,
    list: &[PathBuf],
    wanted: &Named,
    role: Role,
    load: impl Fn(&Path) -> Result<(Fingerprint, T), LoadError>,
) -> Result<T, String> {
    let title = format!("the {kind} `{}`", plain(&wanted.names[0]));
    let is_namesake = |path: &&PathBuf| {
        let own = short_name(&path.to_string_lossy());
        wanted.names.iter().any(|name| name.to_lowercase() == own.to_lowercase())
    };
    let mut objection = None;
    for path in list.iter().filter(is_namesake).take(MOST_NAMESAKES) {
        let loaded = load(path).map_err(|_| format!("{role} cannot load {title}"));
        match loaded.and_then(|(files, found)| compare(&title, &wanted.files, &files).map(|()| found)) {
            Ok(found) => return Ok(found),
            Err(why) => objection = objection.or(Some(why)),
        }
    }
    Err(objection.unwrap_or(format!("{title} is not in {role}'s roster")))
}

fn compare(title: &str, theirs: &Fingerprint, ours: &Fingerprint) -> Result<(), String> {
    match ours.keys().chain(theirs.keys()).find(|&file| ours.get(file) != theirs.get(file)) {
        Some(file) => Err(format!("{} of {title} is not the same on both sides", plain(file))),
        None => Ok(()),
    }
}

fn is_playable(rules: &Rules) -> bool {
    rules.rounds_to_win.is_some_and(|rounds| (1..=MOST_ROUNDS).contains(&rounds))
        && rules.time.is_none_or(|time| time <= LONGEST_TIME)
        && SCREEN_HEIGHTS.contains(&rules.screen_height)
}

fn difference(name: &str, theirs: &serde_json::Value, ours: &serde_json::Value, role: Role) -> Option<String> {
    match theirs.as_object().zip(ours.as_object()) {
        Some((left, right)) => {
            left.keys().chain(right.keys()).find_map(|key| difference(key, &theirs[key], &ours[key], role))
        }
        None => (theirs != ours).then(|| format!("the rule `{name}` is {theirs} for the host and {ours} for {role}")),
    }
}
