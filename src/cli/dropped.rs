//! Starting the program from a desktop: by a double-click, or by dropping a character on it.

use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::Path;

use crate::content::game_folder::GameFolder;
use crate::content::place::Place;
use crate::report::terminal;

/// A character's archive or DEF alone stands for a match with it against the CPU.
pub fn spell_out(words: &mut Vec<OsString>) {
    if has_only_a_character(words) {
        words.insert(1, "play".into());
        words.extend([&GameFolder::first_bundled("chars"), "--ai", "0,3"].map(OsString::from));
    }
}

fn has_only_a_character(words: &[OsString]) -> bool {
    let [_, word] = words else { return false };
    let (path, place) = (Path::new(word), Place::on_disk(word));
    path.is_file() && (place.is_archive() || place.has_extension("def")) || path.is_absolute() && path.is_dir()
}

/// Windows closes the console of such a start as the program ends, and the error with it.
pub fn let_the_error_be_read(words: &[OsString]) {
    if cfg!(windows) && (words.len() == 1 || has_only_a_character(words)) && std::io::stdin().is_terminal() {
        terminal::say("Press Enter to close.");
        let _ = std::io::stdin().read_line(&mut String::new());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_lone_character_becomes_a_match() {
        let folder = tempfile::tempdir().unwrap();
        let spelt = |name: &str| {
            let mut words = vec!["statedef".into(), folder.path().join(name).into_os_string()];
            spell_out(&mut words);
            words
        };
        for name in ["Kung Fu Man.ZIP", "kfm.7z", "kfm.def", "notes.txt"] {
            std::fs::write(folder.path().join(name), "").unwrap();
            assert_eq!(spelt(name)[1] == "play", name != "notes.txt", "{name}");
        }
        assert_eq!(spelt("absent.zip").len(), 2);
    }
}
