//! Plays a result's match again.

use std::path::Path;
use std::sync::Arc;

use super::field::Team;
use super::lines::Source;
use super::record::{Content, Record};
use super::terms;
use crate::fight::Inputs;
use crate::format::problem::LoadError;
use crate::script::stage::Stage;
use crate::session::bout::Bout;
use crate::session::content;
use crate::session::entry::MOST_MEMBERS;
use crate::session::game::{self, Game, GameOptions};
use crate::session::replay::{self, Recorder, Replay};

/// How much longer than it was recorded a match is played again for: twenty minutes.
const LONGEST_OVERRUN: u32 = 72_000;

/// The replay of the result on this line, or of the only one, and whether it ends as it did. `options` say where the
/// content is now.
pub fn play(source: &Source, line: Option<usize>, options: &GameOptions) -> Result<(Replay, bool), LoadError> {
    let (mut chosen, mut count) = (None, 0);
    source.each(|spot, record| {
        count += 1;
        if line.is_none_or(|line| line == spot.line as usize) {
            chosen = Some(record);
        }
        Ok(())
    })?;
    let advice = format!("holds {count} results; choose one by its line, with --line N");
    let chosen = chosen.filter(|_| line.is_some() || count == 1);
    replay(&chosen.ok_or_else(|| LoadError::in_file(source.path.display(), advice))?, &source.path, options)
}

fn replay(record: &Record, file: &Path, options: &GameOptions) -> Result<(Replay, bool), LoadError> {
    if record.content.iter().any(|content| content.checksum.is_empty()) {
        let reason = record.verdict.forfeit.as_deref().unwrap_or_default();
        return Err(LoadError::in_file(file.display(), format!("that match was never played: {reason}")));
    }
    replay::check_length(record.verdict.ticks as usize, file)?;
    let (terms, folder) = (&record.terms, file.parent().unwrap_or(file));
    let options = GameOptions {
        game: options.game.clone().or(terms.game.as_ref().map(|root| folder.join(root)).filter(|root| root.exists())),
        motif: options.motif.clone().or(terms.motif.clone()),
        fight: options.fight.clone().or(terms.fight.as_ref().map(|fight| folder.join(fight))),
    };
    let mut game =
        if terms.game.is_some() || options.game.is_some() { Game::open(&options) } else { Game::bundled(&options) }?;
    (game.rules.rounds_to_win, game.rules.time) = (Some(terms.rounds.unwrap_or(1).min(game::MOST_ROUNDS)), terms.time);
    let root = options.game.unwrap_or_default();
    let find = |address: &Path| content::find(&address.to_string_lossy(), folder, &root);
    let stage = Arc::new(Stage::load(&find(&terms.stage)?)?);
    let team = |then: &Content| -> Result<Team, LoadError> {
        let paths = std::iter::once(&then.path).chain(&then.partners).take(MOST_MEMBERS);
        let members = paths.map(|path| game.character_at(&find(path)?)).collect::<Result<Vec<_>, _>>()?;
        Ok(Team { content: Content::of(&members, then.handicap), members })
    };
    let teams = [&team(&record.content[0])?, &team(&record.content[1])?];

    let mut changes = Vec::new();
    for ((name, then), now) in record.names().into_iter().zip(&record.content).zip(teams) {
        changes.extend((now.content.checksum != then.checksum).then(|| format!("{name} has changed since")));
    }
    if terms::checksum(&game, &stage) != terms.checksum {
        changes.push("the stage, the lifebar or the rules have changed since".into());
    }
    let (mut bout, mut recorder) = (Bout::new(terms.setup(&game, teams, stage, record.seed)), Recorder::default());
    while !bout.is_over() && bout.fight.world.time as u32 <= record.verdict.ticks + LONGEST_OVERRUN {
        let inputs = bout.step(Inputs::default(), None);
        recorder.record(&bout.fight, &inputs);
        bout.watch();
    }
    let ends_alike = bout.is_over() && bout.verdict() == record.verdict;
    changes.extend((!ends_alike).then(|| "the match no longer ends as it did in the tournament".into()));
    let mut replay = recorder.into_replay(bout.fight.setup);
    replay.changes = changes;
    Ok((replay, ends_alike))
}
