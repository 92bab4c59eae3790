//! Where content is looked for: in a game folder laid out as M.U.G.E.N's, and then among the bundled files.

use std::path::Path;

use super::place::{Place, split_at_archive};
use super::store::ARCHIVES;
use crate::format::problem::LoadError;
use crate::format::text::section;

/// How many levels down a DEF may be. Zips often hold a top folder, and stages a `stages` folder.
const DEEPEST: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct GameFolder {
    /// The folder that holds `chars`, `stages` and `data`. Without one, only the bundled content is used.
    pub root: Option<Place>,
}

impl GameFolder {
    pub fn at(root: impl AsRef<Path>) -> Self {
        Self { root: Some(Place::on_disk(root.as_ref())) }
    }

    /// Its own folder, and then the bundled one.
    pub fn roots(&self) -> impl Iterator<Item = Place> {
        self.root.clone().into_iter().chain([Place::bundled()])
    }

    pub fn data_file(&self, name: &str) -> Result<Place, LoadError> {
        let found = self.roots().find_map(|root| root.find("data")?.find(name));
        found.ok_or_else(|| LoadError::in_file(name, "not in the data folder"))
    }

    /// A character's DEF, given its path, its folder, its zip or its name.
    pub fn find_character(&self, name: &Path) -> Result<Place, LoadError> {
        self.find_definition(name, "chars", "character", "files")
    }

    /// Whether a name leads to anything that may be a character, sound or broken. No file is read.
    pub fn has_character(&self, name: &Path) -> bool {
        let written = super::name::show(name.as_os_str().as_encoded_bytes());
        let written = split_at_archive(&written, ':').map_or(&*written, |(zip, _)| zip);
        let is_promising = |file: &Place| file.has_extension("def") || file.check_folder().is_err();
        let holds_one = |place: Place| {
            !place.is_folder()
                || is_promising(&place)
                || place.levels().take(DEEPEST).flatten().any(|file| is_promising(&file))
        };
        // `/` and `..` lead to folders that hold other characters.
        name.file_name().is_some() && self.candidates(written.as_ref(), written, "chars").any(holds_one)
    }

    /// A stage's DEF, given its path, its folder, its zip or its name.
    pub fn find_stage(&self, name: &Path) -> Result<Place, LoadError> {
        self.find_definition(name, "stages", "stage", "bgdef")
    }

    /// The first bundled character or stage of `shelf`, by name.
    pub fn first_bundled(shelf: &str) -> String {
        let places = Place::bundled().find(shelf).map(|folder| folder.children()).unwrap_or_default();
        let first = places.iter().find(|place| place.is_folder() || place.has_extension("def"));
        first.map(|place| place.stem().into()).unwrap_or_default()
    }

    /// What a name may stand for, as a path and then on a shelf.
    fn candidates(&self, name: &Path, written: &str, shelf: &str) -> impl Iterator<Item = Place> {
        let on_shelf =
            self.roots().flat_map(move |root| [root.find(shelf), Some(root)]).flatten().flat_map(move |folder| {
                let extensions =
                    ["def"].into_iter().chain(ARCHIVES).map(move |extension| format!("{written}.{extension}"));
                [written.to_owned()].into_iter().chain(extensions).map(move |name| folder.find(name))
            });
        name.exists().then(|| Place::on_disk(name)).into_iter().chain(on_shelf.flatten())
    }

    fn find_definition(&self, name: &Path, shelf: &str, what: &str, telltale: &str) -> Result<Place, LoadError> {
        let written = super::name::show(name.as_os_str().as_encoded_bytes());
        // A select.def names one of several DEFs in a zip as `suave.zip:newsuave.def`.
        if let Some((zip, inner)) = split_at_archive(&written, ':') {
            let usual = self.find_definition(Path::new(zip), shelf, what, telltale)?;
            let found = [usual.parent(), usual.parent().parent()].iter().find_map(|folder| folder.find(inner));
            return found.ok_or_else(|| LoadError::in_file(zip, format!("holds no `{inner}`")));
        }
        let mut failure = None;
        for place in self.candidates(name, &written, shelf) {
            match definition_in(&place, telltale) {
                Ok(Some(definition)) => return Ok(definition),
                Ok(None) => {
                    failure = failure.or(Some(LoadError::in_file(place, format!("holds no {what}'s .def file"))))
                }
                Err(error) => return Err(error),
            }
        }
        let missing = format!("no such {what}: it is not a path, nor a name in ./{shelf} or among the bundled ones");
        Err(failure.unwrap_or_else(|| LoadError::in_file(name.display(), missing)))
    }
}

/// `telltale` is a section that tells the wanted kind of DEF from a storyboard's.
fn definition_in(place: &Place, telltale: &str) -> Result<Option<Place>, LoadError> {
    let top = place.opened()?;
    if !top.is_folder() && !place.is_archive() {
        return Ok(Some(top));
    }
    top.check_folder()?;
    let mut unreadable = None;
    for mut level in top.levels().take(DEEPEST) {
        unreadable = unreadable.or_else(|| level.iter().find_map(|folder| folder.check_folder().err()));
        level.retain(|file| file.has_extension("def") && !file.is_folder());
        level.sort_by_cached_key(|file| !file.stem().eq_ignore_ascii_case(&place.stem()));
        for file in level {
            match file.read_text() {
                Ok(text) if section(&text.sections(), telltale).lines.is_empty() => {}
                Ok(_) => return Ok(Some(file)),
                Err(error) => unreadable = unreadable.or(Some(error)),
            }
        }
    }
    unreadable.map_or(Ok(None), Err)
}
