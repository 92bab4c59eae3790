//! What the sides tell each other in order. All of it is a stranger's word.

use serde::{Deserialize, Serialize};

use super::contest::Press;
use crate::session::content::Fingerprint;

const LONGEST_TEXT: usize = 240;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Message {
    /// The guest's, for the next match.
    Choice(Choice),
    /// The host's, once both have chosen. A spectator gets it when the match starts.
    Offer(Box<Offer>),
    Acceptance,
    /// What differs between the sides, so that the match does not start.
    Objection(String),
    /// After the next tick of which the sender knows both inputs.
    Checksum(u32),
    /// The same for a spectator, with those inputs.
    Tick([Press; 2], u32),
    Farewell(Farewell),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub fighter: Named,
    pub ai_level: i32,
}

/// A character or a stage. The names are compared with those in the roster, and never opened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Named {
    /// As it was chosen, its DEF's and its folder's, since people file things differently.
    pub names: [String; 3],
    pub files: Fingerprint,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Offer {
    pub seed: u32,
    /// As JSON, in which a difference has a name.
    pub rules: String,
    /// The host's and the guest's.
    pub choices: [Choice; 2],
    pub stage: Named,
    pub lifebar: Fingerprint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Farewell {
    Left,
    /// The checksums differ from this tick on.
    Drift(u32),
}

/// A stranger's text as one short line.
pub fn plain(text: &str) -> String {
    text.chars().map(|letter| if letter.is_control() { ' ' } else { letter }).take(LONGEST_TEXT).collect()
}
