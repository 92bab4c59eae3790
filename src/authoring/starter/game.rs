//! The small game that `statedef new --game` writes: the bundled content, under its own name and with its own roster.

use crate::content::output::Files;
use crate::content::place::Place;
use crate::format::problem::LoadError;

const TEXTS: [(&str, &str); 5] = [
    ("data/mugen.cfg", include_str!("game/mugen.cfg")),
    ("data/select.def", include_str!("game/select.def")),
    ("data/intro.def", include_str!("game/intro.def")),
    ("data/gameover.def", include_str!("game/gameover.def")),
    ("data/credits.def", include_str!("game/credits.def")),
];

/// What turns the bundled motif into the game's. `NAME` stands for its name.
const EDITS: [(&str, &str); 6] = [
    ("name = \"statedef\"", "name = \"NAME\""),
    ("logo.spr = 30,0", "logo.text = \"NAME\"\nlogo.font = 3,7,0"),
    ("select =", "select = select.def"),
    ("intro.storyboard =", "intro.storyboard = intro.def"),
    ("Over Screen]\nenabled = 1\nstoryboard =", "Over Screen]\nenabled = 1\nstoryboard = gameover.def"),
    ("Credits]\nenabled = 1\nstoryboard =", "Credits]\nenabled = 1\nstoryboard = credits.def"),
];

pub fn files(name: &str) -> Result<Files, LoadError> {
    let (bundled, mut files) = (Place::bundled(), Files::new());
    for file in bundled.files(3) {
        let path = file.to_string().replacen(&bundled.to_string(), "", 1).trim_start_matches('/').to_owned();
        let mut bytes = file.read()?.into_owned();
        if ["data/system.def", "data/extras.def"].contains(&&*path) {
            let text = String::from_utf8_lossy(&bytes).replace('\r', "");
            bytes =
                EDITS.iter().fold(text, |text, (old, new)| text.replacen(old, &new.replace("NAME", name), 1)).into();
        }
        if !path.starts_with("data/platformer") {
            files.extend([(path.into(), bytes)]);
        }
    }
    files.extend(TEXTS.map(|(path, text)| (path.into(), text.into())));
    Ok(files)
}
