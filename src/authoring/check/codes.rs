//! Every code that `check` reports. A code keeps its meaning in every release.

use serde::Serialize;

use crate::format::problem::{Problem, Severity};

/// How much a problem matters, from most to least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Impact {
    Refused,
    /// The logic is wrong: a move is lost, or someone is stuck.
    Logic,
    /// A line does not do in play what it says.
    Play,
    /// Something is not seen or heard.
    Looks,
    /// Most likely a leftover.
    Slight,
    Harmless,
}

impl Impact {
    pub fn of(problem: &Problem) -> Self {
        match problem.code {
            _ if problem.severity == Severity::Error => Self::Refused,
            _ if problem.is_harmless => Self::Harmless,
            "custom-state"
            | "hitdef-without-attack"
            | "immortal-helper"
            | "missing-redirect"
            | "missing-state"
            | "never-runs"
            | "never-true"
            | "no-attack-box"
            | "no-control"
            | "no-way-out"
            | "shadowed-move"
            | "state-loop"
            | "trigger-gap"
            | "controller-outside-state" => Self::Logic,
            "duplicate-sprite" | "missing-file" | "missing-font" | "missing-sound" | "missing-sprite" => Self::Looks,
            // With a fix it is a slip in a parameter's name.
            "unknown-parameter" if problem.fix.is_none() => Self::Slight,
            "extension" | "stray-line" => Self::Slight,
            _ => Self::Play,
        }
    }
}

/// Each code, and what it means.
pub const CODES: &[(&str, &str)] = &[
    ("box-count", "Error. A Clsn header promises another number of boxes than follow it."),
    ("box-without-header", "Error. A box has no Clsn1 or Clsn2 header."),
    ("controller-outside-state", "A controller follows no Statedef, often after a malformed header, and is ignored."),
    ("custom-state", "A state that a victim is put in uses ChangeState or ChangeAnim for what is not the victim's."),
    ("duplicate-action", "An action is defined twice. The first wins."),
    ("duplicate-parameter", "A key is given twice in one section. The first wins."),
    ("duplicate-sprite", "Two sprites have one number. The first wins."),
    ("duplicate-state", "A state is defined twice. The first wins."),
    ("empty-state", "Error. A Statedef has no controller."),
    ("empty-value", "Error. A key has no value, or a list leaves one out."),
    ("extension", "Only statedef has this; other engines do not."),
    ("hitdef-without-attack", "A HitDef is in a state whose movetype is never A, or has no attr, so it hits nothing."),
    ("immortal-helper", "A move makes a helper that is never destroyed."),
    ("limit", "Error. Something is larger or deeper than the engine allows."),
    ("misread-animation", "A line of an animation does not do what it seems to."),
    ("misread-command", "A command can never be entered, or not as it is written."),
    ("misread-value", "A value is read as something other than what it says."),
    ("missing-action", "A state, a stage or a screen shows an action that is not defined."),
    ("missing-file", "A sound, palette, music, font or storyboard file cannot be found."),
    ("missing-font", "A motif or a storyboard writes in a font that it gives no file for."),
    ("missing-parameter", "A required key or screen is missing. In a character it is an error."),
    ("missing-redirect", "A redirect leads to nobody here, so it reads as 0."),
    ("missing-required-action", "An action that the common states need is not defined."),
    ("missing-sound", "A sound is not in the sound file."),
    ("missing-sprite", "A sprite is not in the sprite file."),
    ("missing-state", "A controller leads to a state that is not defined."),
    ("never-runs", "A controller never fires: its element or its tick never comes, or the state has been left."),
    ("never-true", "A trigger can never hold: an empty interval, lines that exclude each other, or too much power."),
    ("newer-controller", "Error. A controller is newer than the character's mugenversion."),
    ("newer-trigger", "Error. A trigger is newer than the character's mugenversion."),
    ("no-attack-box", "An attack or a ReversalDef has no Clsn1 box while it is armed, so it hits nothing."),
    ("no-control", "A move ends in a stance with no control."),
    ("no-way-out", "A player or its victim stays in a state for good."),
    (
        "odd-space",
        "M.U.G.E.N does not take a full-width space, or a tab in a header, for a space. It is an error on a line that a controller needs.",
    ),
    ("real-for-integer", "Error. A parameter that takes an integer is given a real number."),
    ("shadowed-move", "An earlier ChangeState of state -1 takes the input of this one."),
    ("short-element", "Error. An element of an animation has fewer than five fields."),
    ("state-loop", "States change to each other at once and without end, which stops the match."),
    ("stops-when-run", "Error. M.U.G.E.N loads this expression, and stops when it is evaluated."),
    ("stray-line", "A line is neither a header nor `key = value`, and is ignored."),
    ("syntax", "Error. A value cannot be read."),
    ("trigger-gap", "The trigger numbers skip one, so the groups after the gap are ignored."),
    ("unknown-command", "Error. A trigger names a command that is not defined."),
    ("unknown-command-symbol", "Error. A command has a symbol that is no key."),
    ("unknown-controller", "Error. A `type` is no controller."),
    ("unknown-keyword", "Error. A word is none of those that the parameter takes."),
    ("unknown-parameter", "A key means nothing in its section, and is ignored."),
    ("unknown-trigger", "Error. A word in an expression is no trigger."),
    ("unusable-file", "A file is not what it should be. It is an error if nothing can be played without it."),
    ("variable-range", "A variable's index is out of range, so it reads as nothing and cannot be set."),
];

/// For the command line.
pub fn known(code: &str) -> Result<&'static str, String> {
    let codes = || CODES.iter().map(|(own, _)| *own);
    codes().find(|own| *own == code).ok_or_else(|| format!("the codes are {}", codes().collect::<Vec<_>>().join(", ")))
}
