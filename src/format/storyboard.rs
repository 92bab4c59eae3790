//! A storyboard: the scenes of a logo, an intro, an ending or the credits.

use std::collections::BTreeSet;

use super::component::{Component, Group, Window};
use super::number::Number;
use super::problem::Problem;
use super::text::{Entry, Section, Text, after_prefix, section, show};

/// Each may have a background to load. The longest real storyboards have some dozens.
const MAX_SCENES: usize = 1000;
/// Of a scene's layers, and of its sounds.
const HIGHEST_NUMBER: i32 = 99;

#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// `None` waits for a key.
    pub length: Option<i32>,
    pub fade_in: Fade,
    pub fade_out: Fade,
    pub clear_color: [u8; 3],
    /// From back to front.
    pub layers: Vec<Layer>,
    pub sounds: Vec<Sound>,
    /// What the titles of its background's sections start with.
    pub background: Option<String>,
    pub window: Option<Window>,
    position: [f32; 2],
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Fade {
    pub ticks: i32,
    /// M.U.G.E.N has no other colours than black and white.
    pub is_white: bool,
}

#[derive(Clone, Debug)]
pub struct Layer {
    pub component: Component,
    pub start: i32,
    pub end: Option<i32>,
    /// The ticks between the letters of a text.
    pub letter_ticks: i32,
}

#[derive(Clone, Copy, Debug)]
pub struct Sound {
    pub number: [i32; 2],
    pub start: i32,
    /// 1 is as recorded.
    pub volume: f32,
    /// From -1 on the left to 1 on the right.
    pub pan: f32,
}

pub fn is_scene(section: &Section) -> bool {
    after_prefix(section.title.trim_ascii(), "scene").is_some() && !is_part_of_a_background(section)
}

/// A background may be named `Scene04bg`.
fn is_part_of_a_background(section: &Section) -> bool {
    section.is("scenedef")
        || section.title.get(5).is_some_and(|&next| next != b' ') && section.entry("end.time").is_none()
}

/// The scenes from `startscene` on, each with its section.
pub fn parse<'a>(
    text: &Text,
    sections: &'a [Section<'a>],
    problems: &mut Vec<Problem>,
) -> Vec<(&'a Section<'a>, Scene)> {
    let mut scenes: Vec<(_, Scene)> = Vec::new();
    for section in sections.iter().filter(|section| is_scene(section)) {
        if scenes.len() == MAX_SCENES {
            let message = format!("a storyboard may have {MAX_SCENES} scenes, so the rest are ignored from here");
            problems.push(Problem::error(text.locate(section.span), "limit", message));
            break;
        }
        if section.text("end.time").is_none() {
            problems.push(Problem::warning(
                text.locate(section.span),
                "missing-parameter",
                "a scene without `end.time` is not shown",
            ));
        }
        scenes.push((section, Scene::parse(section, scenes.last().map_or(&Scene::default(), |(_, scene)| scene))));
    }
    let skipped = section(sections, "scenedef").number("startscene").unwrap_or(0).clamp(0, scenes.len() as i32);
    scenes.split_off(skipped as usize)
}

impl Scene {
    /// The colour, the position and the window carry over from the scene before.
    fn parse(section: &Section, before: &Self) -> Self {
        let color = |key: &str, usual: [u8; 3]| {
            section.numbers(key, usual.map(i32::from)).map(|channel| channel.clamp(0, 255) as u8)
        };
        let fade = |name: &str| Fade {
            ticks: section.number(&format!("{name}.time")).unwrap_or(0),
            is_white: color(&format!("{name}.col"), [0; 3]) != [0; 3],
        };
        let mut keys = Group::unplaced(section, "");
        keys.position = section.numbers("layerall.pos", before.position);
        let layer = |name: String| Layer {
            component: keys.component(&name),
            start: keys.number(&format!("{name}.starttime")).unwrap_or(0),
            end: keys.number(&format!("{name}.endtime")).filter(|&end| end >= 0),
            letter_ticks: keys.number(&format!("{name}.textdelay")).unwrap_or(0),
        };
        let sound = |name: String| {
            let keys = Group::unplaced(section, &format!("{name}."));
            Some(Sound {
                number: keys.pair("value")?,
                start: keys.number("starttime").unwrap_or(0),
                volume: keys.number("volumescale").unwrap_or(100.0_f32).clamp(0.0, 100.0) / 100.0,
                pan: keys.number("pan").unwrap_or(0.0) / 127.0,
            })
        };
        Self {
            length: Some(section.number("end.time").unwrap_or(0)).filter(|&ticks| ticks >= 0),
            fade_in: fade("fadein"),
            fade_out: fade("fadeout"),
            clear_color: color("clearcolor", before.clear_color),
            layers: numbered(section, "layer").map(layer).collect(),
            sounds: numbered(section, "sound").filter_map(sound).collect(),
            background: section.text("bg.name").map(show),
            window: keys.window("window").or(before.window),
            position: keys.position,
        }
    }
}

/// The names such as `layer3` that a section's keys start with, by rising number.
pub fn numbered(section: &Section, stem: &'static str) -> impl Iterator<Item = String> + use<> {
    let number = |entry: Entry| {
        let digits = after_prefix(entry.key, stem)?.split(|&byte| byte == b'.').next()?;
        digits.first()?.is_ascii_digit().then(|| i32::read(digits)).filter(|&number| number <= HIGHEST_NUMBER)
    };
    section
        .entries()
        .filter_map(number)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .map(move |number| format!("{stem}{number}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scene_inherits_its_colour_and_position_even_from_one_that_is_skipped() {
        let text = Text::new(
            "intro.def",
            "[SceneDef]\nstartscene = 1\n[Scene 0]\nclearcolor = 1,2,3\nlayerall.pos = 10,20\nend.time = 5\n\
             [Scene04bgDef]\n[Scene 1]\nlayer10.anim = 1\nlayer2.anim = 0\nlayer2.offset = 1,1\nend.time = -1",
        );
        let sections = text.sections();
        let [(_, scene)] = &parse(&text, &sections, &mut Vec::new())[..] else { panic!() };
        let positions: Vec<_> = scene.layers.iter().map(|layer| layer.component.position).collect();
        assert_eq!((scene.length, scene.clear_color, positions), (None, [1, 2, 3], vec![[11.0, 21.0], [10.0, 20.0]]));
    }
}
