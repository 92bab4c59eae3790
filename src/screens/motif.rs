//! Loads a motif. The bundled one stands in for a screen that it lacks, or for all of it if it has no sprites.

use std::collections::HashSet;

use super::Purpose;
use super::look::Look;
use super::supplies::Supplies;
use crate::content::game_folder::GameFolder;
use crate::content::place::Place;
use crate::content::search::Referrer;
use crate::format::component::Group;
use crate::format::motif::{Ceremony, Demo, Question, Select, Title, Versus, Victory};
use crate::format::problem::{LoadError, Problem};
use crate::format::storyboard::numbered;
use crate::format::text::{Section, Text, section};

/// Beside a `system.def`, it holds the keys that only statedef reads.
pub const EXTRAS: &str = "extras.def";
/// The continue and options screens fade over this, whatever the motif says.
const FIXED_FADES: [i32; 2] = [10; 2];

#[derive(Debug)]
pub struct Page<L> {
    pub look: Look,
    pub layout: L,
}

#[derive(Debug)]
pub struct Motif {
    pub name: Option<String>,
    pub title: Page<Title>,
    pub select: Page<Select>,
    pub versus: Page<Versus>,
    pub victory: Option<Page<Victory>>,
    /// The continue screen.
    pub question: Option<Page<Option<Question>>>,
    pub win: Option<Page<Ceremony>>,
    pub results: Option<Page<Ceremony>>,
    pub options: Look,
    pub demo: Demo,
    pub storyboards: Storyboards,
    /// Extra: whether start chooses and b goes back, with a line of hints to say so.
    pub has_simple_keys: bool,
}

#[derive(Debug)]
pub struct Storyboards {
    pub logo: Option<Place>,
    pub intro: Option<Place>,
    pub game_over: Option<Place>,
    pub ending: Option<Place>,
    pub credits: Option<Place>,
}

impl Motif {
    pub fn load(
        definition: Option<&Place>,
        game: &GameFolder,
        purpose: Purpose,
        problems: &mut Vec<Problem>,
    ) -> Result<Self, LoadError> {
        let bundled = || {
            Self::read(
                &GameFolder::default().data_file("system.def")?,
                &GameFolder::default(),
                purpose,
                &mut Vec::new(),
            )
            .map(|own| own.0)
        };
        let (mut own, lacks) = match definition.map(|definition| Self::read(definition, game, purpose, problems)) {
            None => return bundled(),
            Some(Ok(read)) => read,
            Some(Err(error)) => {
                let message = format!("{}, so statedef's own motif stands in", error.message);
                problems.push(Problem::warning(error.location, "unusable-file", message));
                return bundled();
            }
        };
        if lacks.contains(&true) {
            let Self { title, select, versus, .. } = bundled()?;
            lacks[0].then(|| own.title = title);
            lacks[1].then(|| own.select = select);
            lacks[2].then(|| own.versus = versus);
        }
        Ok(own)
    }

    /// Says too whether it lacks the title, the select screen and the versus screen.
    fn read(
        definition: &Place,
        game: &GameFolder,
        purpose: Purpose,
        problems: &mut Vec<Problem>,
    ) -> Result<(Self, [bool; 3]), LoadError> {
        let text = text_of(definition)?;
        let sections = merged(text.sections());
        let mut supplies = Supplies::load(Referrer::in_game(definition, &text, game), &sections, "files", purpose)?;
        let lacks = ["Title Info", "Select Info", "VS Screen"].map(|title| {
            let lacks = section(&sections, title).lines.is_empty();
            let message = format!("there is no [{title}], so statedef's own screen stands in");
            problems.extend(lacks.then(|| LoadError::in_file(definition, message).into_warning("missing-parameter")));
            lacks
        });
        let motif = supplies.motif();
        // The title's music is the options' too.
        let mut seen = HashSet::new();
        problems.extend(supplies.problems.into_iter().filter(|problem| seen.insert(problem.to_string())));
        Ok((motif, lacks))
    }
}

/// A `system.def`, below its extras.
pub fn text_of(definition: &Place) -> Result<Text, LoadError> {
    let text = definition.read_text()?;
    let Some(extras) = definition.parent().find(EXTRAS) else { return Ok(text) };
    Ok(text.below(&extras.read_text()?))
}

/// A screen's section among the extras takes in that of the `system.def`, whose keys it then outranks.
fn merged(mut sections: Vec<Section>) -> Vec<Section> {
    for title in ["info", "title info", "select info", "vs screen", "victory screen"] {
        let mut namesakes = sections.iter_mut().filter(|section| section.is(title));
        if let (Some(first), Some(second)) = (namesakes.next(), namesakes.next()) {
            first.lines.extend(&second.lines);
        }
    }
    sections
}

impl Supplies<'_> {
    fn motif(&mut self) -> Motif {
        let sections = self.sections;
        let info = section(sections, "info");
        let is_enabled = |title| section(sections, title).number("enabled") == Some(true);
        let mut storyboard = |title, key| self.read(section(sections, title), key, |place| Ok(place.clone()));
        let [logo, intro] = ["logo.storyboard", "intro.storyboard"].map(|key| storyboard("files", key));
        let [game_over, ending, credits] = ["game over screen", "default ending", "end credits"]
            .map(|title| is_enabled(title).then(|| storyboard(title, "storyboard")).flatten());
        // M.U.G.E.N shows no `sysexplod` there.
        let title = self.page("title info", "titlebg", "title", Title::parse);
        let fixed = |look| Look { fades: FIXED_FADES, ..look };
        Motif {
            name: info.text("name").map(|name| self.file.text.show(name)),
            title: Page { look: Look { decorations: Vec::new(), ..title.look }, ..title },
            select: self.page("select info", "selectbg", "select", Select::parse),
            versus: self.page("vs screen", "versusbg", "vs", Versus::parse),
            victory: is_enabled("victory screen")
                .then(|| self.page("victory screen", "victorybg", "victory", Victory::parse)),
            question: is_enabled("continue screen").then(|| {
                let page = self.page("continue screen", "continuebg", "continue", Question::parse);
                Page { look: fixed(page.look), ..page }
            }),
            win: is_enabled("win screen").then(|| self.page("win screen", "winbg", "win", Ceremony::parse_win)),
            results: is_enabled("survival results screen")
                .then(|| self.page("survival results screen", "resultsbg", "results", Ceremony::parse_survival)),
            options: fixed(self.page("option info", "optionbg", "title", |_| ()).look),
            demo: Demo::parse(section(sections, "demo mode")),
            storyboards: Storyboards { logo, intro, game_over, ending, credits },
            has_simple_keys: info.number("simplekeys").unwrap_or(false),
        }
    }

    fn page<L>(&mut self, title: &str, background: &str, music: &str, parse: fn(&Section) -> L) -> Page<L> {
        let own = section(self.sections, title);
        let look = Look {
            kit: self.kit.clone(),
            sounds: self.sounds.clone(),
            scenery: self.scenery(background),
            decorations: numbered(own, "sysexplod").map(|name| Group::unplaced(own, "").component(&name)).collect(),
            music: self.music(section(self.sections, "music"), &format!("{music}.bgm"), true),
            fades: ["fadein.time", "fadeout.time"].map(|key| own.number(key).unwrap_or(0).max(0)),
            bleeds: section(self.sections, "info").number("bleed").unwrap_or(false),
        };
        Page { look, layout: parse(own) }
    }
}
