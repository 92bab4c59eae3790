//! Who can be chosen: the characters and stages of a `select.def`, a folder or a list.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::entry::Entry;
use super::game::Game;
use crate::content::game_folder::GameFolder;
use crate::content::place::Place;
use crate::format::number::Number;
use crate::format::problem::{LoadError, Span};
use crate::format::text::{Text, fields, section};

/// Each is looked for on disk. The largest collections have some thousands.
const MAX_LINES: usize = 50_000;

/// Nothing in it is loaded yet, so a name may turn out to be missing.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    /// In the order of the select screen.
    pub cells: Vec<Cell>,
    /// For [`Game::stage`].
    pub stages: Vec<PathBuf>,
    /// How many opponents of order 1, 2 and so on an arcade run has. Empty if it does not say.
    pub arcade_matches: Vec<u32>,
    /// The same for teams.
    pub team_matches: Vec<u32>,
    /// Whether a name that leads to no character only pads the grid, as in a `select.def`.
    pub is_padded: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Fighter(Fighter),
    /// `randomselect`.
    Random,
    Blank,
}

impl Cell {
    pub fn fighter(&self) -> Option<&Fighter> {
        if let Self::Fighter(fighter) = self { Some(fighter) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fighter {
    /// As the roster writes it.
    pub name: String,
    /// For [`Game::character`].
    pub path: PathBuf,
    /// Its home stage, unless that is any.
    pub stage: Option<PathBuf>,
    /// What replaces that stage's music, from the game's folder.
    pub music: Option<String>,
    /// Arcade opponents come by rising order; those of order 0 never come.
    pub order: i32,
    /// For a tournament.
    pub entry: Entry,
}

impl Fighter {
    fn new(name: String, path: PathBuf) -> Self {
        Self { name, path, stage: None, music: None, order: 1, entry: Entry::default() }
    }
}

impl Roster {
    /// The motif's `select.def`. Without one, everything in `chars` and `stages`, and then the bundled content.
    pub fn of_game(game: &Game) -> Result<Self, LoadError> {
        if let Some(select) = &game.select {
            return Self::read(select);
        }
        let on_shelf = |shelf: &str, is_wanted: &dyn Fn(&Place, &Path) -> bool| {
            let roots = game.folder.root.clone().into_iter().chain([Place::bundled()]);
            let (mut names, mut known) = (Vec::new(), HashSet::new());
            for place in roots.filter_map(|root| root.find(shelf)).flat_map(|folder| candidates(&folder)) {
                let name = name_of(&place);
                if !known.contains(&name) && is_wanted(&place, Path::new(&name)) {
                    known.insert(name.clone());
                    names.push(name);
                }
            }
            names.into_iter()
        };
        // A look-up by name lists the whole shelf, which is too slow to do for each of a thousand.
        let is_plain =
            |place: &Place| place.is_archive() || place.children().iter().any(|file| file.has_extension("def"));
        let fighters = on_shelf("chars", &|place, name| is_plain(place) || game.folder.find_character(name).is_ok());
        Ok(Self {
            cells: fighters
                .map(|name| Cell::Fighter(Fighter::new(name.clone(), name.into())))
                .chain([Cell::Random])
                .collect(),
            stages: on_shelf("stages", &|_, name| game.folder.find_stage(name).is_ok()).map(PathBuf::from).collect(),
            ..Self::default()
        })
    }

    /// Reads a folder of characters, a `select.def`, or a list with a character on each line.
    pub fn read(place: &Place) -> Result<Self, LoadError> {
        if place.is_folder() {
            let folder = place.find("chars").unwrap_or_else(|| place.clone());
            return folder.check_folder().map(|()| Self::of_folder(&folder));
        }
        let text = place.read_text()?;
        if text.lines().nth(MAX_LINES).is_some() {
            return Err(LoadError::in_file(
                place,
                format!("has more than the limit of {MAX_LINES} lines for a roster"),
            ));
        }
        let sections = text.sections();
        if sections.iter().any(|section| section.is("characters")) {
            return Ok(Self::of_select(&text));
        }
        if place.has_extension("def") || text.bytes().contains(&0) {
            return Err(LoadError::in_file(place, "not a roster: a select.def with [Characters], a list or a folder"));
        }
        Self::of_list(&text, &place.parent())
    }

    /// Makes blank the cells that only pad the grid, and gives their names.
    pub fn drop_padding(&mut self, game: &GameFolder) -> Vec<String> {
        let leads_nowhere = |fighter: &Fighter| self.is_padded && !game.has_character(&fighter.path);
        let pads = |cell: &&mut Cell| matches!(cell, Cell::Fighter(fighter) if leads_nowhere(fighter));
        let name = |cell| {
            if let Cell::Fighter(fighter) = std::mem::replace(cell, Cell::Blank) { Some(fighter.name) } else { None }
        };
        self.cells.iter_mut().filter(pads).filter_map(name).collect()
    }

    pub fn fighters(&self) -> impl Iterator<Item = &Fighter> {
        self.cells.iter().filter_map(Cell::fighter)
    }

    fn of_list(text: &Text, folder: &Place) -> Result<Self, LoadError> {
        let beside =
            |name: &str| folder.find_path(name.as_ref()).and_then(|found| found.disk_path().map(PathBuf::from));
        let find = |name: &str| beside(name).unwrap_or_else(|| name.into());
        let mut cells = Vec::new();
        for (number, line) in (1..).zip(text.raw_lines()) {
            let line = text.show(line);
            if line.trim().is_empty() || line.trim_start().starts_with([';', '#']) {
                continue;
            }
            let parsed = if beside(line.trim()).is_some() {
                Ok((line.trim(), Entry::default()))
            } else {
                Entry::parse(&line, find)
            };
            let (name, entry) = parsed.map_err(|why| LoadError::at(text.locate(Span::in_line(number, 0..0)), why))?;
            cells.push(Cell::Fighter(Fighter { entry, ..Fighter::new(name.into(), find(name)) }));
        }
        Ok(Self { cells, ..Self::default() })
    }

    fn of_folder(folder: &Place) -> Self {
        // A character that is broken stays in, to be reported; a folder that holds no DEF at all is no character.
        let is_character = |place: &Place, path: &Path| {
            !place.is_folder()
                || place.check_folder().is_err()
                || place.children().iter().any(|file| file.has_extension("def"))
                || GameFolder::default().find_character(path).is_ok()
        };
        let fighter = |place: Place| {
            let path = place.disk_path().filter(|path| is_character(&place, path))?;
            Some(Cell::Fighter(Fighter::new(name_of(&place), path.to_owned())))
        };
        Self { cells: candidates(folder).filter_map(fighter).collect(), ..Self::default() }
    }

    pub fn of_select(text: &Text) -> Self {
        let sections = &text.sections();
        let lines = |title| {
            let lines = sections.iter().filter(move |section| section.is(title)).flat_map(|section| &section.lines);
            lines.map(|line| text.show_line(line.span.line))
        };
        let (mut roster, mut slot_is_filled) = (Self { is_padded: true, ..Self::default() }, None);
        for line in lines("characters") {
            // Ikemen GO's `slot = { … }` is one cell for several characters, of which we take the first.
            match (&*line.to_ascii_lowercase().replace([' ', '\t'], ""), slot_is_filled) {
                ("slot={", _) => slot_is_filled = Some(false),
                ("}", Some(_)) => slot_is_filled = None,
                (_, Some(true)) => {}
                _ => {
                    let cell = roster.read_cell(&line);
                    roster.cells.push(cell);
                    slot_is_filled = slot_is_filled.map(|_| true);
                }
            }
        }
        roster.stages.extend(lines("extrastages").filter_map(|line| line.split(',').next().map(path)));
        let mut known = HashSet::new();
        roster.stages.retain(|stage| known.insert(stage.as_os_str().to_ascii_lowercase()));
        [roster.arcade_matches, roster.team_matches] = ["arcade.maxmatches", "team.maxmatches"].map(|key| {
            let counts = section(sections, "options").text(key).into_iter().flat_map(fields);
            counts.map(|count| i32::read(count).max(0) as u32).collect()
        });
        roster
    }

    /// `name, stage, key = value, …`
    fn read_cell(&mut self, line: &str) -> Cell {
        let mut fields = line.split(',').map(str::trim);
        let name = fields.next().unwrap_or_default();
        match &*name.to_ascii_lowercase() {
            "randomselect" => return Cell::Random,
            "" | "blank" | "empty" | "-" => return Cell::Blank,
            _ => {}
        }
        let (mut fighter, mut lists_stage) = (Fighter::new(name.into(), path(name)), true);
        for field in fields.filter(|field| !field.is_empty() && !field.eq_ignore_ascii_case("random")) {
            let mut halves = field.splitn(2, '=').map(str::trim);
            match (&*halves.next().unwrap_or_default().to_ascii_lowercase(), halves.next()) {
                (_, None) => fighter.stage = fighter.stage.or(Some(path(field))),
                ("music", Some(music)) => fighter.music = Some(music.into()),
                ("order", Some(order)) => fighter.order = i32::read(order.as_bytes()),
                ("includestage", Some(flag)) => lists_stage = i32::read(flag.as_bytes()) != 0,
                _ => {}
            }
        }
        self.stages.extend(fighter.stage.clone().filter(|_| lists_stage));
        Cell::Fighter(fighter)
    }
}

fn path(name: &str) -> PathBuf {
    name.trim().replace('\\', "/").into()
}

fn candidates(folder: &Place) -> impl Iterator<Item = Place> + use<> {
    let is_content = |place: &Place| place.is_folder() || place.has_extension("def") || place.is_archive();
    folder.children().into_iter().filter(move |place| !place.name().starts_with('.') && is_content(place))
}

fn name_of(place: &Place) -> String {
    if place.is_folder() { place.name() } else { place.stem() }.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_select_def_gives_cells_stages_and_the_arcade_run() {
        let text = Text::new(
            "select.def",
            "[Characters]\nann, stages\\dojo.def, order=3, music=sound/a.ogg ; boss\nrandomselect\nblank\n\
             bo.zip:alt.def, random\ncy, stages/secret.def, includestage=0\n\
             [ExtraStages]\nstages/DOJO.def\nstages/pier.def\n[Options]\narcade.maxmatches = 6,0,1",
        );
        let roster = Roster::of_select(&text);
        let fighters: Vec<_> = roster.fighters().collect();
        assert_eq!(roster.cells[1..3], [Cell::Random, Cell::Blank]);
        assert_eq!((fighters[0].order, fighters[0].music.as_deref()), (3, Some("sound/a.ogg")));
        assert_eq!((&*fighters[1].name, &fighters[1].stage), ("bo.zip:alt.def", &None));
        assert_eq!(fighters[2].stage, Some("stages/secret.def".into()));
        assert_eq!(roster.stages, ["stages/dojo.def", "stages/pier.def"].map(PathBuf::from));
        assert_eq!(roster.arcade_matches, [6, 0, 1]);
    }
}
