//! The one way to find a file that another names: beside that one, and then from the game's folder.

use super::game_folder::GameFolder;
use super::place::Place;
use crate::format::def::file_entry;
use crate::format::problem::LoadError;
use crate::format::text::{Entry, Section, Text};

/// The folders of a game that a name may start from, in order. The empty one is the game's own.
const STARTS: [&str; 4] = ["data", "", "font", "sound"];
/// How far above a DEF file the game's folder may be, as in `data/motif/fight.def`.
const DEPTH: usize = 3;

/// A file that names others.
#[derive(Clone, Copy)]
pub struct Referrer<'a> {
    pub place: &'a Place,
    pub text: &'a Text,
    game: Option<&'a GameFolder>,
}

impl<'a> Referrer<'a> {
    /// A character or a motif, which takes what it lacks from the game that it is played in.
    pub fn in_game(place: &'a Place, text: &'a Text, game: &'a GameFolder) -> Self {
        Self { place, text, game: Some(game) }
    }

    /// A stage, a lifebar or a font, which brings its own files to any game. They are in the one that it lies in.
    pub fn alone(place: &'a Place, text: &'a Text) -> Self {
        Self { place, text, game: None }
    }

    /// The file that a key names, unless it names none.
    pub fn named(self, section: &Section, key: &str) -> Option<Result<Place, LoadError>> {
        file_entry(section, key).map(|entry| self.find(entry))
    }

    pub fn find(self, entry: Entry) -> Result<Place, LoadError> {
        let (name, beside) = (entry.unquoted(), self.place.parent());
        let roots: Vec<_> = match self.game {
            Some(game) => game.roots().collect(),
            None => std::iter::successors(Some(beside.clone()), |folder| Some(folder.parent())).take(DEPTH).collect(),
        };
        let shared = roots.iter().flat_map(|root| STARTS.iter().filter_map(|start| root.find(start)));
        let found = [beside.clone()].into_iter().chain(shared).filter_map(|folder| folder.find(name));
        // A stage that was moved out of its game's folder still has its files beside it.
        let shown = self.text.show(name);
        let bare_name = shown.rsplit(['/', '\\']).next().filter(|_| self.game.is_none());
        let mut found = found.chain(bare_name.into_iter().filter_map(|name| beside.find(name)));
        let missing = || LoadError::at(self.text.locate(entry.value_span), format!("cannot find `{shown}`"));
        found.find(|place| !place.is_folder()).ok_or_else(missing)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where `name` is found from `stages/moon/moon.def`, with and without the game that has these files.
    fn found(name: &str, files: &[&str]) -> [Option<String>; 2] {
        let files: Vec<_> = files.iter().chain(&["stages/moon/moon.def"]).map(|&file| (file, "")).collect();
        let root = Place::on_disk("a/game").with_files(&files);
        let (place, game) = (root.find("stages/moon/moon.def").unwrap(), GameFolder { root: Some(root) });
        let text = Text::new("moon.def", format!("file = {name}"));
        let entry = text.lines().next().unwrap().entry().unwrap();
        let referrers = [Referrer::in_game(&place, &text, &game), Referrer::alone(&place, &text)];
        referrers.map(|referrer| Some(referrer.find(entry).ok()?.to_string().replace("a/game/", "")))
    }

    #[test]
    fn a_name_starts_beside_the_file_and_then_in_the_game() {
        let files = ["stages/moon/x", "data/x", "x", "font/x", "sound/x"];
        for first in 0..files.len() {
            assert_eq!(found("X", &files[first..]), [(); 2].map(|()| Some(files[first].to_owned())));
        }
    }

    #[test]
    fn only_a_game_lends_bundled_files_and_only_a_stage_may_have_moved() {
        assert_eq!(found("common1.cns", &[]), [Some("<bundled>/data/common1.cns".into()), None]);
        assert_eq!(found(r"old\place\x", &["stages/moon/x"]), [None, Some("stages/moon/x".into())]);
    }
}
