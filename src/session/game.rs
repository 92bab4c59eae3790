//! A game: the folder that content comes from, with the lifebar and the rules that its settings choose.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::content::game_folder::GameFolder;
use crate::content::place::Place;
use crate::content::search::Referrer;
use crate::cpu::MAX_LEVEL;
use crate::fight::world::setup::{Entrant, Setup};
use crate::fight::world::slot::Side;
use crate::format::config::Config;
use crate::format::def::{self, PALETTE_COUNT};
use crate::format::problem::{LoadError, Problem};
use crate::format::text::{Text, section};
use crate::script::character::{Character, Overlays};
use crate::script::common::Common;
use crate::script::rules::Rules;
use crate::script::stage::Stage;

/// The most wins that a match may be asked to take.
pub const MOST_ROUNDS: u32 = 1000;
/// The highest count that the round clock may be asked to start from.
pub const LONGEST_TIME: u32 = 9999;

/// As M.U.G.E.N is shipped.
const USUAL_DIFFICULTY: i32 = 4;

/// Nothing is ever written to its folder.
#[derive(Clone, Debug)]
pub struct Game {
    pub folder: GameFolder,
    pub common: Arc<Common>,
    /// From `mugen.cfg` and the lifebar.
    pub rules: Rules,
    /// Its `system.def`.
    pub motif: Option<Place>,
    /// The motif's `select.def`, for [`super::roster::Roster::read`].
    pub select: Option<Place>,
    pub config: Config,
    /// The `StartStage` of `mugen.cfg`.
    usual_stage: Option<Place>,
}

/// Where a game's parts are, if not in their usual places.
#[derive(Clone, Debug, Default)]
pub struct GameOptions {
    /// The folder that holds `chars`, `stages` and `data`.
    pub game: Option<PathBuf>,
    /// A `system.def`, or its folder's name in `data`.
    pub motif: Option<PathBuf>,
    /// A `fight.def`.
    pub fight: Option<PathBuf>,
}

/// Says whether a bundled part may stand in for one that failed.
type Forgive<'a> = &'a mut dyn FnMut(LoadError) -> Result<(), LoadError>;

impl Game {
    pub fn open(options: &GameOptions) -> Result<Self, LoadError> {
        Self::open_with(options, &mut Err)
    }

    /// The bundled motif or lifebar stands in for one that cannot be used, with a warning.
    pub fn open_leniently(options: &GameOptions, problems: &mut Vec<Problem>) -> Result<Self, LoadError> {
        Self::open_with(options, &mut |error| {
            problems.push(Problem::warning(
                error.location,
                "unusable-file",
                format!("{}, so statedef's own stands in", error.message),
            ));
            Ok(())
        })
    }

    fn open_with(options: &GameOptions, forgive: Forgive) -> Result<Self, LoadError> {
        let root = Place::on_disk(options.game.clone().unwrap_or_default());
        if !root.is_folder() {
            return Err(LoadError::in_file(root, "no such game folder"));
        }
        Self::at(root, options, forgive)
    }

    /// A game that takes nothing from the current folder.
    pub fn bundled(options: &GameOptions) -> Result<Self, LoadError> {
        Self::at(Place::bundled(), options, &mut Err)
    }

    fn at(root: Place, options: &GameOptions, forgive: Forgive) -> Result<Self, LoadError> {
        let folder = GameFolder { root: Some(root.clone()) };
        let config = read_config(&root)?;
        let motif = match find_motif(&root, options.motif.as_deref(), config.as_ref()) {
            Err(error) if options.motif.is_none() => forgive(error).map(|()| None)?,
            found => found?,
        };
        let motif_text = motif.as_ref().map(Place::read_text);
        let motif_file = |key| match motif_text.as_ref()? {
            Ok(text) => named_by_motif(&folder, motif.as_ref()?, text, key),
            Err(error) => Some(Err(error.clone())),
        };
        let bundled_common = || load_common(&GameFolder::default().data_file("fight.def")?, &folder);
        let common = match &options.fight {
            Some(path) => load_common(&Place::on_disk(path), &folder)?,
            None => {
                let lifebar = motif_file("fight").unwrap_or_else(|| folder.data_file("fight.def"));
                lifebar
                    .and_then(|lifebar| load_common(&lifebar, &folder))
                    .or_else(|error| forgive(error).and_then(|()| bundled_common()))?
            }
        };
        // A match without a window needs no sprites, so there it is no fault.
        let sprites = Referrer::alone(&common.definition, &common.text).named(&common.text.section("files"), "sff");
        let is_replaced = sprites.is_some_and(|found| found.is_err_and(|error| forgive(error).is_ok()));
        let common = if is_replaced { bundled_common()? } else { common };
        let mut rules = Rules::default();
        rules.read_lifebar(&common.text);
        if let Some(config) = &config {
            rules.read_config(&config.sections());
        }
        let select = motif_file("select").and_then(Result::ok).or_else(|| root.find("data/select.def"));
        let settings = Config::parse(&config.as_ref().map(Text::sections).unwrap_or_default());
        let usual_stage = config.and_then(|config| root.find(section(&config.sections(), "debug").text("startstage")?));
        let usual_stage = usual_stage.filter(|place| !place.is_folder());
        Ok(Self { folder, common: Arc::new(common), rules, motif, select, config: settings, usual_stage })
    }

    /// The CPU's level in `mugen.cfg`.
    pub fn difficulty(&self) -> i32 {
        self.config.difficulty.unwrap_or(USUAL_DIFFICULTY).clamp(1, MAX_LEVEL)
    }

    /// Loads a character, given its DEF, its folder, its zip or its name.
    pub fn character(&self, name: &Path) -> Result<Arc<Character>, LoadError> {
        self.character_at(&self.folder.find_character(name)?)
    }

    pub fn character_at(&self, definition: &Place) -> Result<Arc<Character>, LoadError> {
        Character::load(definition, &self.folder, &Overlays::default()).map(Arc::new)
    }

    /// Loads a stage likewise, or else the game's usual one, or the first bundled one.
    pub fn stage(&self, name: Option<&Path>) -> Result<Arc<Stage>, LoadError> {
        let definition = match (name, &self.usual_stage) {
            (Some(name), _) => self.folder.find_stage(name)?,
            (None, Some(usual)) => usual.clone(),
            (None, None) => self.folder.find_stage(Path::new(&GameFolder::first_bundled("stages")))?,
        };
        Stage::load(&definition).map(Arc::new)
    }

    /// A match by this game's rules.
    pub fn setup(&self, entrants: Vec<Entrant>, stage: Arc<Stage>, seed: u32) -> Setup {
        let screen_height = if self.config.fits_stage { stage.height() } else { self.rules.screen_height };
        Setup::new(entrants, stage, self.common.clone(), Rules { screen_height, ..self.rules.clone() }, seed)
    }
}

/// Adds a player to a match, in the first palette that no earlier one of the same character has.
pub fn enter(entrants: &mut Vec<Entrant>, character: Arc<Character>, side: Side, ai_level: i32) {
    let twins = || entrants.iter().filter(|other| other.character.name_hash == character.name_hash);
    let palette = (1..=PALETTE_COUNT as i32).find(|&palette| twins().all(|twin| twin.palette != palette)).unwrap_or(1);
    entrants.push(Entrant { palette, ai_level, ..Entrant::new(character, side) });
}

/// Short enough to type again.
pub fn fresh_seed() -> u32 {
    (RandomState::new().hash_one(()) % 1_000_000_000) as u32
}

/// That of the game's motif, or else its `data/fight.def`.
pub fn lifebar_of(folder: &GameFolder) -> Result<Place, LoadError> {
    let motif = folder.root.as_ref().map(|root| find_motif(root, None, read_config(root)?.as_ref())).transpose()?;
    let named = match motif.flatten() {
        Some(motif) => named_by_motif(folder, &motif, &motif.read_text()?, "fight"),
        None => None,
    };
    named.unwrap_or_else(|| folder.data_file("fight.def"))
}

fn read_config(root: &Place) -> Result<Option<Text>, LoadError> {
    root.find("data/mugen.cfg").map(|place| place.read_text()).transpose()
}

fn load_common(lifebar: &Place, folder: &GameFolder) -> Result<Common, LoadError> {
    let common = Common::load(lifebar, folder)?;
    if common.text.section("files").lines.is_empty() {
        return Err(LoadError::in_file(lifebar, "not a fight.def: it has no [Files]"));
    }
    Ok(common)
}

fn find_motif(root: &Place, chosen: Option<&Path>, config: Option<&Text>) -> Result<Option<Place>, LoadError> {
    let system_in = |place: Place| if place.is_folder() { place.find("system.def") } else { Some(place) };
    let find = |name: &str| {
        let candidates = [name.to_owned(), format!("data/{name}"), format!("data/{name}.def")];
        candidates.iter().find_map(|candidate| system_in(root.find(candidate)?))
    };
    if let Some(name) = chosen {
        let found = find(&name.to_string_lossy()).or_else(|| system_in(Place::on_disk(name)).filter(|_| name.exists()));
        return found.map(Some).ok_or_else(|| LoadError::in_file(name.display(), "no such motif in the data folder"));
    }
    let Some((config, entry)) =
        config.and_then(|config| Some((config, def::file_entry(section(&config.sections(), "options"), "motif")?)))
    else {
        return Ok(root.find("data/system.def"));
    };
    let name = config.show(entry.unquoted());
    let missing = || LoadError::at(config.locate(entry.value_span), format!("cannot find the motif `{name}`"));
    find(&name).map(Some).ok_or_else(missing)
}

fn named_by_motif(folder: &GameFolder, motif: &Place, text: &Text, key: &str) -> Option<Result<Place, LoadError>> {
    Referrer::in_game(motif, text, folder).named(&text.section("files"), key)
}
