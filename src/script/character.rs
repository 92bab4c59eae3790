//! Loads a character: everything that a match needs of it, and where its pictures and sounds are.

use std::sync::Arc;

use foldhash::HashMap;

use super::animations::Animations;
use super::commands::Commands;
use super::constants::Constants;
use super::names::NameHash;
use super::parser::Vocabulary;
use super::state::{State, StateCompiler};
use crate::content::game_folder::GameFolder;
use crate::content::place::Place;
use crate::content::search::Referrer;
use crate::format::cmd;
use crate::format::def::{self, Info, PALETTE_COUNT};
use crate::format::problem::{LoadError, Problem};
use crate::format::text::{Section, Text, section};

/// The width of the screen in the units that a match is played in.
pub const GAME_WIDTH: f64 = 320.0;

/// A loaded character. It never changes, so any number of matches can share it.
#[derive(Debug)]
pub struct Character {
    pub definition: Place,
    pub info: Info,
    pub name_hash: NameHash,
    pub author_hash: NameHash,
    /// The size of one of its `localcoord` units, in game units.
    pub unit: f64,
    pub constants: Constants,
    pub commands: Commands,
    pub command_text: Arc<Text>,
    pub animations: Animations,
    /// Which of the `texts` has them.
    pub animation_file: usize,
    /// Sorted by number.
    pub states: Vec<State>,
    state_indices: HashMap<i32, usize>,
    /// The indices of states -3, -2 and -1.
    pub special_states: [Option<usize>; 3],
    pub sprites: Option<Place>,
    pub sounds: Option<Place>,
    /// The ACT files of `pal1` to `pal12`.
    pub palettes: [Option<Place>; PALETTE_COUNT],
    /// Every text file that was read, starting with the DEF.
    pub texts: Vec<Arc<Text>>,
    /// Where they were found. A text's name is for showing, and need not be its path.
    pub sources: Vec<Place>,
    pub problems: Vec<Problem>,
}

/// Text that is read as if it stood at the top of the character's `st`, `cmd` and `anim` file.
#[derive(Clone, Debug, Default)]
pub struct Overlays {
    pub states: Option<Text>,
    pub commands: Option<Text>,
    pub animations: Option<Text>,
}

impl Character {
    pub fn load(definition: &Place, game: &GameFolder, overlays: &Overlays) -> Result<Self, LoadError> {
        let text = Arc::new(definition.read_text()?);
        let sections = text.sections();
        let files = section(&sections, "files");
        let mut loader = Loader {
            definition: Referrer::in_game(definition, &text, game),
            files,
            game,
            texts: vec![text.clone()],
            sources: vec![definition.clone()],
            problems: Vec::new(),
        };
        let info = Info::parse(&sections);
        let unit = GAME_WIDTH / def::localcoord(section(&sections, "info"))[0];

        let constants = Constants::parse(&*loader.required("cns", None)?, unit);
        let animation_text = loader.required("anim", overlays.animations.as_ref())?;
        let animations = Animations::compile(&animation_text, &mut loader.problems);
        let animation_file = loader.texts.iter().position(|text| Arc::ptr_eq(text, &animation_text)).unwrap_or(0);
        let command_text = loader.required("cmd", overlays.commands.as_ref())?;
        let command_file = cmd::parse(&command_text, &command_text.sections(), &mut loader.problems);
        let commands = Commands::compile(&command_text, command_file, &mut loader.problems);
        let vocabulary = Vocabulary { commands: &commands, version: info.version };
        let states = loader.states(vocabulary, &command_text, overlays.states.as_ref())?;
        let state_indices: HashMap<_, _> = states.iter().map(|state| state.number).zip(0..).collect();

        Ok(Self {
            definition: definition.clone(),
            name_hash: NameHash::of(&info.name),
            author_hash: NameHash::of(&info.author),
            info,
            unit,
            constants,
            commands,
            command_text,
            animations,
            animation_file,
            states,
            special_states: [-3, -2, -1].map(|number| state_indices.get(&number).copied()),
            state_indices,
            sprites: def::file_entry(files, "sprite").map(|entry| loader.definition.find(entry)).transpose()?,
            sounds: loader.optional("sound"),
            palettes: std::array::from_fn(|index| loader.optional(&format!("pal{}", index + 1))),
            texts: loader.texts,
            sources: loader.sources,
            problems: loader.problems,
        })
    }

    /// The name to show.
    pub fn name(&self) -> String {
        let name = &self.info.display_name;
        if name.is_empty() { self.definition.stem().into() } else { self.texts[0].show(name) }
    }

    pub fn state_index(&self, number: i32) -> Option<usize> {
        self.state_indices.get(&number).copied()
    }

    pub fn vocabulary(&self) -> Vocabulary<'_> {
        Vocabulary { commands: &self.commands, version: self.info.version }
    }
}

struct Loader<'a> {
    definition: Referrer<'a>,
    files: &'a Section<'a>,
    game: &'a GameFolder,
    texts: Vec<Arc<Text>>,
    sources: Vec<Place>,
    problems: Vec<Problem>,
}

impl Loader<'_> {
    fn optional(&mut self, key: &str) -> Option<Place> {
        let found = self.definition.find(def::file_entry(self.files, key)?);
        found.map_err(|error| self.problems.push(error.into_warning("missing-file"))).ok()
    }

    fn read(&mut self, place: &Place, overlay: Option<&Text>) -> Result<Arc<Text>, LoadError> {
        let name = place.to_string();
        let text = match (overlay, self.texts.iter().find(|text| *text.name == name)) {
            (None, Some(known)) => return Ok(known.clone()),
            (None, None) => place.read_text()?,
            (Some(overlay), _) => place.read_text()?.below(overlay),
        };
        let text = Arc::new(text);
        self.texts.push(text.clone());
        self.sources.push(place.clone());
        Ok(text)
    }

    fn required(&mut self, key: &str, overlay: Option<&Text>) -> Result<Arc<Text>, LoadError> {
        let entry = def::file_entry(self.files, key).ok_or_else(|| {
            LoadError::at(
                self.definition.text.locate(self.files.span),
                format!("not a character: [Files] has no `{key}`"),
            )
        })?;
        self.read(&self.definition.find(entry)?, overlay)
    }

    fn states(
        &mut self,
        vocabulary: Vocabulary,
        command_text: &Arc<Text>,
        mut overlay: Option<&Text>,
    ) -> Result<Vec<State>, LoadError> {
        let mut own = Vec::new();
        for entry in def::state_entries(self.files) {
            own.push(self.read(&self.definition.find(entry)?, overlay.take())?);
        }
        own.push(command_text.clone());
        let common = match def::file_entry(self.files, "stcommon") {
            Some(entry) => self.definition.find(entry)?,
            None => self.game.data_file("common1.cns")?,
        };
        let common = self.read(&common, None)?;

        let mut compiler = StateCompiler::new(vocabulary);
        for (index, text) in own.iter().enumerate() {
            if !own[..index].iter().any(|earlier| Arc::ptr_eq(earlier, text)) {
                compiler.add(text, &text.sections(), false, &mut self.problems);
            }
        }
        compiler.add(&common, &common.sections(), true, &mut self.problems);
        Ok(compiler.finish())
    }
}
