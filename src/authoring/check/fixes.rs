//! Applies the fixes that cannot change how a file plays, and keeps every other byte of it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::{Target, problems_of};
use crate::content::game_folder::GameFolder;
use crate::content::output::{Existing, write_folder};
use crate::format::encoding::{ascii_compatible, saved_like};
use crate::format::problem::{Fix, LoadError};
use crate::format::text::{MAX_TEXT, Text};
use crate::script::character::{Character, Overlays};

/// Gives how many were applied to each file. Files in an archive, or outside the character's folder, are left alone.
pub fn apply(target: &Target, game: &GameFolder, allowed: &[&str]) -> Result<BTreeMap<PathBuf, usize>, LoadError> {
    let mut applied = BTreeMap::new();
    let Target::Character(definition) = target else { return Ok(applied) };
    let Ok(character) = Character::load(definition, game, &Overlays::default()) else { return Ok(applied) };
    let (problems, folder) = (problems_of(&character), definition.parent());
    for (place, text) in character.sources.iter().zip(&character.texts) {
        let own =
            problems.iter().filter(|problem| problem.location.file == text.name && !allowed.contains(&problem.code));
        let fixes: Vec<_> = own.filter_map(|problem| problem.fix.as_ref()).filter(|fix| fix.is_safe).collect();
        let Some((folder, path)) =
            folder.disk_path().zip(place.disk_path()).filter(|(folder, path)| folder != path && !fixes.is_empty())
        else {
            continue;
        };
        let (Ok(name), original) = (path.strip_prefix(folder), place.read_within(MAX_TEXT)?) else { continue };
        // UTF-16 that is damaged would not come back as it was.
        let survives = saved_like(&original, &ascii_compatible(&original)) == *original
            && *ascii_compatible(&original) == *text.bytes();
        if survives && !name.starts_with("..") && !applied.contains_key(path) {
            applied.insert(path.into(), fixes.len());
            write_folder(folder, &[(name.into(), saved_like(&original, &mended(text, fixes)))], Existing::Replace)?;
        }
    }
    Ok(applied)
}

/// A line of which nothing is left goes whole.
fn mended(text: &Text, mut fixes: Vec<&Fix>) -> Vec<u8> {
    fixes.sort_by_key(|fix| fix.span);
    let (bytes, mut result, mut copied) = (text.bytes(), Vec::new(), 0);
    for Fix { span, replacement, .. } in fixes {
        let ([before, _, after], mut range) = (span.split(text.raw_line(span.line)), text.range(*span));
        if replacement.is_empty() && [before, after].iter().all(|rest| rest.trim_ascii().is_empty()) {
            let end = range.end + after.len();
            let ending =
                [&b"\r\r\n"[..], b"\r\n", b"\n", b"\r"].into_iter().find(|ending| bytes[end..].starts_with(ending));
            range = range.start - before.len()..end + ending.map_or(0, <[u8]>::len);
        }
        if range.start >= copied {
            result.extend([&bytes[copied..range.start], replacement.as_bytes()].concat());
            copied = range.end;
        }
    }
    [&result, &bytes[copied..]].concat()
}
