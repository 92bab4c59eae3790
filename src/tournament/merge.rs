//! Joins results files into the one that a single run would have written.

use std::io;
use std::path::{Path, PathBuf};

use super::ledger::folder_of;
use super::lines::Source;
use super::results::{Outcome, Results};
use crate::content::output;
use crate::format::problem::LoadError;
use crate::session::content;

/// Results that `out` already has are merged too, and so never lost. No tournament can write to it meanwhile.
pub fn merge(paths: &[PathBuf], out: Option<&Path>) -> Result<Results, LoadError> {
    let (mut results, held) = (Results::default(), out.map(output::hold).transpose()?.flatten());
    let own = out.filter(|_| held.is_some());
    for path in paths.iter().filter(|path| own.is_none_or(|own| output::real(own) != output::real(path))) {
        results.read(Source::open(path)?)?;
    }
    if let Some(own) = own {
        results.read(Source::open(own)?)?;
    }
    if let Some(both) = results.settle() {
        let [first, second] = both.map(|own| results.sources[own.source as usize].place(own.spot));
        return Err(LoadError::in_file(second, format!("is the same match as {first}, with another winner")));
    }
    if let Some(out) = out {
        output::replace_held(out, held, |file| write(&results, &folder_of(out), file))?;
    }
    Ok(results)
}

fn write(results: &Results, folder: &Path, out: &mut dyn io::Write) -> io::Result<()> {
    let mut in_order: Vec<&Outcome> = results.matches.iter().collect();
    in_order.sort_unstable_by_key(|own| {
        // The order within a round is that of the bracket, which only its file knows.
        let in_round = (own.key.round > 0).then_some((own.source, own.spot.offset));
        (own.key.round, in_round, own.key.pair.map(|id| results.name(id)), own.key.game)
    });
    let folders: Vec<_> = results.sources.iter().map(|source| folder_of(&source.path)).collect();
    in_order.into_iter().try_for_each(|own| {
        let from = &folders[own.source as usize];
        let mut record = results.sources[own.source as usize].at(own.spot).map_err(io::Error::other)?;
        if from != folder {
            record.move_paths(
                |path| if path.has_root() { path.into() } else { content::relative(&from.join(path), folder) },
            );
        }
        out.write_all(record.line().as_bytes())
    })
}
