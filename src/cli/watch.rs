//! `--watch`: runs a command again whenever one of its files is saved.

use std::path::PathBuf;
use std::time::Duration;

use super::Outcome;
use crate::content::place::Place;
use crate::report::terminal;

const INTERVAL: Duration = Duration::from_millis(250);
const DEEPEST_FOLDER: usize = 8;
const EXTENSIONS_WRITTEN: [&str; 2] = ["hits", "timeline"];

/// Watches what lies under `paths` or beside them, and whatever else `run` says that it has read.
pub fn repeat(paths: &[PathBuf], is_watching: bool, mut run: impl FnMut(&mut Vec<Place>) -> Outcome) -> Outcome {
    loop {
        let mut sources = Vec::new();
        let outcome = run(&mut sources);
        if !is_watching {
            return outcome;
        }
        outcome.err().into_iter().for_each(terminal::tell);
        terminal::say("Waiting for a file to be saved; Ctrl+C stops.");
        let look = || {
            let named = paths.iter().map(Place::on_disk);
            let files =
                named.flat_map(|top| if top.is_folder() { top.files(DEEPEST_FOLDER) } else { top.parent().children() });
            let read = files.filter(|file| !EXTENSIONS_WRITTEN.iter().any(|extension| file.has_extension(extension)));
            read.chain(sources.iter().cloned()).map(|file| file.stamp()).collect::<Vec<_>>()
        };
        let (first, mut last) = (look(), look());
        // An editor may save in several steps.
        loop {
            std::thread::sleep(INTERVAL);
            let now = look();
            if std::mem::replace(&mut last, now) == last && last != first {
                break;
            }
        }
    }
}
