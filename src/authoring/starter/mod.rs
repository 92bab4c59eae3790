//! What `statedef new` writes: a small character, or in `game` a whole game.

mod figure;
pub mod game;

use crate::content::output::Files;

/// `NAME` stands for the character's, in a file's name and in its text.
const TEXTS: [(&str, &str); 7] = [
    ("NAME.def", include_str!("files/starter.def")),
    ("NAME.cns", include_str!("files/starter.cns")),
    ("NAME.cmd", include_str!("files/starter.cmd")),
    ("NAME.air", include_str!("files/starter.air")),
    ("tests/punch-hits.toml", include_str!("files/tests/punch-hits.toml")),
    ("tests/punch-is-guarded.toml", include_str!("files/tests/punch-is-guarded.toml")),
    ("tests/punches-trade.toml", include_str!("files/tests/punches-trade.toml")),
];

pub fn files(name: &str) -> Result<Files, String> {
    let texts = TEXTS.iter().map(|(file, text)| (file.replace("NAME", name).into(), text.replace("NAME", name).into()));
    Ok(texts.chain([(format!("{name}.sff").into(), figure::sprite_file()?)]).collect())
}
