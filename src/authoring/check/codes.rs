//! Every code that `check` reports. A code keeps its meaning in every release.

/// Each code, and what it means.
pub const CODES: &[(&str, &str)] = &[
    ("box-count", "Error. A Clsn header promises another number of boxes than follow it."),
    ("box-without-header", "Error. A box has no Clsn1 or Clsn2 header."),
    ("controller-outside-state", "A controller follows no Statedef, often after a malformed header, and is ignored."),
    ("duplicate-action", "An action is defined twice. The first wins."),
    ("duplicate-parameter", "A key is given twice in one section. The first wins."),
    ("duplicate-sprite", "Two sprites have one number. The first wins."),
    ("duplicate-state", "A state is defined twice. The first wins."),
    ("empty-state", "Error. A Statedef has no controller."),
    ("extension", "Only statedef has this; other engines do not."),
    ("hitdef-without-attack", "A HitDef is in a state whose movetype is never A, or has no attr, so it hits nothing."),
    ("limit", "Error. Something is larger or deeper than the engine allows."),
    ("misread-animation", "A line of an animation does not do what it seems to."),
    ("misread-command", "A command can never be entered, or not as it is written."),
    ("misread-value", "A value is read as something other than what it says."),
    ("missing-action", "A state, a stage or a screen shows an action that is not defined."),
    ("missing-file", "A sound, palette, music, font or storyboard file cannot be found."),
    ("missing-font", "A motif or a storyboard writes in a font that it gives no file for."),
    ("missing-parameter", "A required key or screen is missing. In a character it is an error."),
    ("missing-required-action", "An action that the common states need is not defined."),
    ("missing-sound", "A sound is not in the sound file."),
    ("missing-sprite", "A sprite is not in the sprite file."),
    ("missing-state", "A controller leads to a state that is not defined."),
    ("newer-trigger", "Error. A trigger is newer than the character's mugenversion."),
    ("no-attack-box", "A HitDef or a projectile has an animation with no Clsn1 box, so it hits nothing."),
    (
        "odd-space",
        "M.U.G.E.N does not take a full-width space, or a tab in a header, for a space. It is an error on a line that a controller needs.",
    ),
    ("real-for-integer", "Error. A parameter that takes an integer is given a real number."),
    ("short-element", "Error. An element of an animation has fewer than five fields."),
    ("state-loop", "States change to each other at once and without end, which stops the match."),
    ("stops-when-run", "Error. M.U.G.E.N loads this expression, and stops when it is evaluated."),
    ("stray-line", "A line is neither a header nor `key = value`, and is ignored."),
    ("syntax", "Error. A value cannot be read."),
    ("trigger-gap", "The trigger numbers skip one, so the groups after the gap are ignored."),
    ("unknown-command", "Error. A trigger names a command that is not defined."),
    ("unknown-command-symbol", "A command has a symbol that is no key, so it never matches."),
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
