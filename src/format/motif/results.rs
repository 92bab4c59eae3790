//! The screens after a match: `[Victory Screen]`, `[Continue Screen]`, `[Win Screen]` and `[Survival Results Screen]`.

use super::{Names, Portrait};
use crate::format::component::{Component, Group, Label, Shows, Window};
use crate::format::text::Section;

#[derive(Clone, Debug)]
pub struct Victory {
    pub ticks: i32,
    pub portrait: Portrait,
    pub names: Names,
    /// Its text is for a winner without quotes.
    pub quote: Component,
    pub quote_window: Option<Window>,
    pub wraps_words: bool,
}

impl Victory {
    pub fn parse(section: &Section) -> Self {
        let keys = Group::unplaced(section, "");
        Self {
            ticks: keys.number("time").unwrap_or(300),
            portrait: Portrait::parse(&keys, "p1", [9000, 2]),
            names: Names::parse(&keys, "p1.name", 0.0),
            quote: keys.component("winquote"),
            quote_window: keys.window("winquote.window"),
            wraps_words: keys.words("winquote.textwrap").is_some_and(|mode| mode.eq_ignore_ascii_case("w")),
        }
    }
}

/// The win screen, or the results of survival.
#[derive(Clone, Debug)]
pub struct Ceremony {
    pub ticks: i32,
    /// `%i` stands for the rounds survived.
    pub text: Component,
    /// With fewer wins, the player takes the loser's pose.
    pub wins_to_celebrate: usize,
}

impl Ceremony {
    pub fn parse_win(section: &Section) -> Self {
        let keys = Group::unplaced(section, "");
        Self { ticks: keys.number("pose.time").unwrap_or(300), text: keys.component("wintext"), wins_to_celebrate: 0 }
    }

    pub fn parse_survival(section: &Section) -> Self {
        let keys = Group::unplaced(section, "");
        let wins_to_celebrate = keys.number("roundstowin").unwrap_or(5).max(0) as usize;
        Self { ticks: keys.number("show.time").unwrap_or(300), text: keys.component("winstext"), wins_to_celebrate }
    }
}

/// The continue screen. Its fonts, sprites and actions are the lifebar's.
#[derive(Clone, Debug)]
pub struct Question {
    pub question: Component,
    /// Yes and no, each as it looks without the cursor and with it.
    pub answers: [[Component; 2]; 2],
}

impl Question {
    /// `None` where the motif leaves the question to the engine.
    pub fn parse(section: &Section) -> Option<Self> {
        let keys = Group::new(section, "", 0);
        let answers = [["yes", "yes.active"], ["no", "no.active"]].map(|names| names.map(|name| keys.component(name)));
        Some(Self { question: keys.component("continue"), answers })
            .filter(|own| !matches!(own.question.shows, Shows::Nothing))
    }

    /// The engine's own, for a screen 320 wide and font 0.
    pub fn plain() -> Self {
        let text = |text: &str, position, brightness| Component {
            shows: Shows::Text(Label { font: 0, bank: 0, align: 0, color: [brightness; 3], text: text.into() }),
            position,
            scale: [1.0; 2],
            ..Component::default()
        };
        let answers =
            [("Yes", 143.0), ("No", 174.0)].map(|(word, x)| [128, 256].map(|light| text(word, [x, 60.0], light)));
        Self { question: text("Continue?", [159.0, 40.0], 256), answers }
    }
}
