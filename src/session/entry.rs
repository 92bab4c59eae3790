//! What a line of a roster says of an entrant after its character: `kfm, palette = 3, ai = 4, partner = ryu`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::content::ARCHIVES;
use crate::cpu::MAX_LEVEL;
use crate::format::def::PALETTE_COUNT;

/// Of a team that takes turns. Only two can fight at once.
pub const MOST_MEMBERS: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Entry {
    name: Option<String>,
    pub partners: Vec<PathBuf>,
    pub handicap: Handicap,
    /// Their short names.
    partner_names: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Handicap {
    /// The leader's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub palette: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ai: Option<i32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub turns: bool,
}

impl Entry {
    /// Gives the character too. `find` gives a partner's path.
    pub fn parse(line: &str, find: impl Fn(&str) -> PathBuf) -> Result<(&str, Self), String> {
        let (mut character, mut entry, mut mode) = (line, Self::default(), None);
        // From the right, since a character's path may have commas of its own.
        while let Some((rest, (key, value))) =
            character.rsplit_once(',').and_then(|(rest, last)| Some((rest, last.split_once('=')?)))
        {
            let (key, value) = (key.trim().to_lowercase(), unquoted(value));
            let number = |range: RangeInclusive<i32>| {
                let number = value.parse().ok().filter(|number| range.contains(number));
                number
                    .map(Some)
                    .ok_or_else(|| format!("`{key}` takes a number from {} to {}", range.start(), range.end()))
            };
            match &*key {
                _ if value.is_empty() => return Err(format!("`{key}` has no value")),
                "palette" => entry.handicap.palette = number(1..=PALETTE_COUNT as i32)?,
                "ai" => entry.handicap.ai = number(0..=MAX_LEVEL)?,
                "name" => entry.name = Some(value.into()),
                "partner" => {
                    entry.partners.insert(0, find(value));
                    entry.partner_names.insert(0, short_name(value));
                }
                "mode" => mode = Some(value.to_lowercase()),
                _ => return Err(format!("`{key}` is none of palette, ai, partner, mode and name")),
            }

            character = rest;
        }
        entry.handicap.turns = match (mode.as_deref(), entry.partners.len()) {
            (_, MOST_MEMBERS..) => return Err(format!("a team has {MOST_MEMBERS} members at most")),
            (None | Some("simul"), ..=1) => false,
            (None | Some("turns"), _) => true,
            _ => return Err("`mode` is turns, or simul for a team of two".into()),
        };
        Ok((unquoted(character), entry))
    }

    /// What it goes by, if its character goes by `leader`: `kfm & ryu (turns, ai 4)`.
    pub fn title(&self, leader: &str) -> String {
        let Handicap { palette, ai, turns } = self.handicap;
        let members: Vec<_> = [leader.into()].into_iter().chain(self.partner_names.iter().cloned()).collect();
        let notes = [
            turns.then(|| "turns".into()),
            palette.map(|own| format!("palette {own}")),
            ai.map(|own| format!("ai {own}")),
        ];
        match (&self.name, notes.into_iter().flatten().collect::<Vec<_>>().join(", ")) {
            (Some(name), _) => name.clone(),
            (None, notes) if notes.is_empty() => members.join(" & "),
            (None, notes) => format!("{} ({notes})", members.join(" & ")),
        }
    }
}

/// The name of a character's file or folder, without an extension.
pub fn short_name(written: &str) -> String {
    let last = written.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or(written);
    let is_known = |extension: &str| ["def"].iter().chain(&ARCHIVES).any(|known| extension.eq_ignore_ascii_case(known));
    last.rsplit_once('.').filter(|(_, extension)| is_known(extension)).map_or(last, |(stem, _)| stem).into()
}

/// Explorer's "Copy as path" adds quotes.
fn unquoted(text: &str) -> &str {
    text.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text.trim())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn title(line: &str) -> Result<String, String> {
        Entry::parse(line, |name| name.into()).map(|(character, entry)| entry.title(character))
    }

    #[test]
    fn settings_follow_the_character_and_show_in_its_name() {
        assert_eq!(title("\"Ryu, the wanderer\"").unwrap(), "Ryu, the wanderer");
        assert_eq!(title("kfm,AI=4 , Palette = 3").unwrap(), "kfm (palette 3, ai 4)");
        assert_eq!(title("kfm, partner = a/ryu.def, partner = ken.7z").unwrap(), "kfm & ryu & ken (turns)");
        assert_eq!(title("kfm, partner = ryu, name = Dojo").unwrap(), "Dojo");
    }

    #[test]
    fn a_slip_is_named() {
        assert!(title("kfm, pallete = 3").unwrap_err().contains("`pallete` is none of"));
        assert!(title("kfm, ai = 9").unwrap_err().contains("from 0 to 8"));
        assert!(title("a, partner = b, partner = c, mode = simul").unwrap_err().contains("team of two"));
    }
}
