//! What a stage looks and sounds like: its background elements, their controllers, shadows and music.

use std::collections::HashSet;

use super::air::{self, Actions, Blend};
use super::number::Number;
use super::problem::Problem;
use super::text::{Section, Text, after_prefix, fields, section};
use super::version::Version;

/// Each of these is worked on every tick. The busiest real stages have about 100 layers and 150 controllers.
const MAX_LAYERS: usize = 2048;
const MAX_CONTROLLERS: usize = 4096;
/// A layer counts once for each controller that acts on it.
const MAX_TARGETS: usize = 65_536;

#[derive(Clone, Debug, Default)]
pub struct Background {
    /// From back to front.
    pub layers: Vec<Layer>,
    pub controllers: Vec<Controller>,
    pub actions: Actions,
    /// Of every layer's sprites, offsets and speeds.
    pub scale: [f32; 2],
    /// Of every layer's `delta`, which `hires` halves.
    pub scroll_scale: f32,
    /// The id of the layer whose height the ground follows.
    pub ground_link: Option<i32>,
    pub resets_each_round: bool,
    pub shadow: Shadow,
    /// Out of 256.
    pub reflection: i32,
    pub clear_color: [u8; 3],
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Shadow {
    /// Out of 256.
    pub intensity: i32,
    pub y_scale: f32,
    pub x_shear: f32,
    /// The heights at which a shadow is gone, and at which it starts to fade.
    pub fade_range: [f32; 2],
}

/// A `[BG]` element.
#[derive(Clone, Debug)]
pub struct Layer {
    pub picture: Picture,
    pub parallax: Option<Parallax>,
    pub id: i32,
    pub is_foreground: bool,
    pub start: [f32; 2],
    pub delta: [f32; 2],
    pub velocity: [f32; 2],
    pub sine: [Sine; 2],
    /// The first layer of its `positionlink` chain, whose start, velocity and sine it shares.
    pub link: Option<usize>,
    /// 0 for no tiling and 1 for endless tiling; otherwise a count.
    pub tiles: [i32; 2],
    pub tile_spacing: [f32; 2],
    pub scale_start: [f32; 2],
    pub scale_delta: [f32; 2],
    pub zoom_delta: f32,
    /// Replaces the animation's own.
    pub blend: Option<Blend>,
    pub masked: bool,
    pub window: Option<Window>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picture {
    Nothing,
    Sprite([i32; 2]),
    Action(i32),
}

#[derive(Clone, Copy, Debug)]
pub struct Parallax {
    pub shape: Shape,
    /// `yscalestart` and `yscaledelta`: the inverse of the height's scale, in hundredths.
    pub inverse_height: [f32; 2],
}

/// Each has a value for the top row and one for the bottom row.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// `xscale`: rows scroll at different speeds.
    Speeds([f32; 2]),
    /// `width`: rows are stretched, and scroll in proportion.
    Widths([f32; 2]),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sine {
    pub amplitude: f32,
    /// In ticks.
    pub period: i32,
    /// In ticks, too.
    pub phase: i32,
}

#[derive(Clone, Copy, Debug)]
pub struct Window {
    /// Top left and bottom right.
    pub corners: [[f32; 2]; 2],
    /// A `maskwindow` is measured from the stage's origin, and the older `window` from the screen's corner.
    pub is_on_stage: bool,
    pub delta: [f32; 2],
}

/// A `[BGCtrl]`.
#[derive(Clone, Debug)]
pub struct Controller {
    pub change: Change,
    /// Indices of layers.
    pub targets: Vec<usize>,
    /// The first and the last tick on which it acts.
    pub times: [i32; 2],
    /// Its own, or else its `[BGCtrlDef]`'s.
    pub loop_time: Option<i32>,
}

#[derive(Clone, Copy, Debug)]
pub enum Change {
    Visible(bool),
    Enabled(bool),
    VelocitySet([Option<f32>; 2]),
    VelocityAdd([Option<f32>; 2]),
    PositionSet([Option<f32>; 2]),
    PositionAdd([Option<f32>; 2]),
    Action(i32),
    /// Along x for 0, and y for 1.
    Sine(usize, Sine),
}

pub fn parse(text: &Text, sections: &[Section], problems: &mut Vec<Problem>) -> Background {
    let [info, definition, shadow] = ["stageinfo", "bgdef", "shadow"].map(|title| section(sections, title));
    let below_definition = &sections[sections.iter().take_while(|section| !section.is("bgdef")).count()..];
    let plain = elements(
        text,
        below_definition,
        ("bg", Version::of(section(sections, "info"))),
        air::by_number(text, sections, problems),
        problems,
    );
    let resolution = if info.number("hires") == Some(true) { 0.5 } else { 1.0 };

    Background {
        scale: ["xscale", "yscale"].map(|key| info.number(key).unwrap_or(resolution)),
        scroll_scale: resolution,
        ground_link: info.number("zoffsetlink"),
        resets_each_round: info.number("resetbg").unwrap_or(false),
        shadow: Shadow {
            intensity: shadow.number("intensity").unwrap_or(128).clamp(0, 256),
            y_scale: shadow.number("yscale").unwrap_or(0.4),
            x_shear: shadow.number("xshear").unwrap_or(0.0),
            fade_range: shadow.numbers("fade.range", [0.0; 2]),
        },
        reflection: section(sections, "reflection").number("intensity").unwrap_or(0).clamp(0, 256),
        clear_color: if definition.number("debugbg") == Some(true) { [255, 0, 255] } else { [0; 3] },
        ..plain
    }
}

/// A background of a motif or a storyboard: `[TitleBGdef]`, and the sections after it that start with `TitleBG`.
pub fn parse_named(
    text: &Text,
    sections: &[Section],
    name: &str,
    actions: Actions,
    problems: &mut Vec<Problem>,
) -> Background {
    let title = format!("{name}def");
    let mut rest = sections.iter().skip_while(|section| !section.is(&title));
    let clear_color = rest.next().map_or([0; 3], |definition| definition.numbers("bgclearcolor", [0; 3]));
    // `BG1` starts the titles of `BG10` too.
    let starts_another = |section: &Section| {
        section.title.trim_ascii().to_ascii_lowercase().ends_with(b"def")
            && !is_kind(section, name, "ctrl")
            && !section.title.trim_ascii().contains(&b' ')
    };
    let own: Vec<_> = rest.take_while(|section| !starts_another(section)).cloned().collect();
    Background {
        clear_color: clear_color.map(|channel| channel.clamp(0, 255) as u8),
        ..elements(text, &own, (name, Version::of(section(sections, "info"))), actions, problems)
    }
}

fn elements(
    text: &Text,
    sections: &[Section],
    (name, version): (&str, Version),
    actions: Actions,
    problems: &mut Vec<Problem>,
) -> Background {
    let mut refuse = |section: &Section, limit: String| {
        let message = format!("a background may have {limit}, so the rest are ignored from here");
        problems.push(Problem::error(text.locate(section.span), "limit", message));
    };
    let layers = layers(sections, name, version, &mut refuse);
    let controllers = controllers(sections, name, &layers, &mut refuse);
    Background { layers, controllers, actions, scale: [1.0; 2], scroll_scale: 1.0, ..Background::default() }
}

fn layers(sections: &[Section], name: &str, version: Version, refuse: &mut impl FnMut(&Section, String)) -> Vec<Layer> {
    let mut layers: Vec<Layer> = Vec::new();
    for section in sections.iter().filter(|section| is_layer(section, name)) {
        if layers.len() == MAX_LAYERS {
            refuse(section, format!("{MAX_LAYERS} background elements"));
            break;
        }
        let mut layer = layer(section, version);
        if section.number("positionlink") == Some(true)
            && let Some(previous) = layers.last()
        {
            layer.link = previous.link.or(Some(layers.len() - 1));
            layer.delta = previous.delta;
        }
        layers.push(layer);
    }
    layers
}

/// What a `[BGCtrlDef]` gives to the controllers under it.
#[derive(Default)]
struct Group {
    ids: Option<HashSet<i32>>,
    loop_time: Option<i32>,
}

fn controllers(
    sections: &[Section],
    name: &str,
    layers: &[Layer],
    refuse: &mut impl FnMut(&Section, String),
) -> Vec<Controller> {
    let (mut controllers, mut group, mut targets) = (Vec::new(), Group::default(), 0);
    for section in sections {
        if is_kind(section, name, "ctrldef") {
            group = Group { ids: ids(section), loop_time: section.number("looptime") };
        } else if is_kind(section, name, "ctrl")
            && let Some(controller) = controller(section, &group, layers)
        {
            targets += controller.targets.len();
            if controllers.len() == MAX_CONTROLLERS || targets > MAX_TARGETS {
                refuse(section, format!("{MAX_CONTROLLERS} controllers, acting on {MAX_TARGETS} elements in all"));
                break;
            }
            controllers.push(controller);
        }
    }
    controllers
}

fn ids(section: &Section) -> Option<HashSet<i32>> {
    // `picture/stage-ctrlid-minus-one`.
    section.text("ctrlid").map(|ids| fields(ids).map(i32::read).collect()).filter(|ids| *ids != HashSet::from([-1]))
}

fn is_kind(section: &Section, name: &str, kind: &str) -> bool {
    after_prefix(section.title.trim_ascii(), name).and_then(|rest| after_prefix(rest, kind)).is_some()
}

/// `name` is `bg` in a stage.
pub fn is_layer(section: &Section, name: &str) -> bool {
    is_kind(section, name, "") && !is_kind(section, name, "ctrl") && !section.is(&format!("{name}def"))
}

/// The first word of a value, in lower case.
fn word(section: &Section, key: &str) -> Vec<u8> {
    let letters = section.text(key).unwrap_or_default().iter().take_while(|letter| letter.is_ascii_alphanumeric());
    letters.map(u8::to_ascii_lowercase).collect()
}

fn layer(section: &Section, version: Version) -> Layer {
    let sprite = || section.text("spriteno").map(|_| Picture::Sprite(section.numbers("spriteno", [0; 2])));
    let action = || section.number("actionno").map(Picture::Action);
    let kind = word(section, "type").first().copied();
    let picture = match kind {
        Some(b'd') => None,
        Some(b'a') => action(),
        Some(b'p') => sprite().or_else(action),
        _ => sprite(),
    };
    let (blend, depth) = (blend(section, version), section.number("layerno").unwrap_or(0));
    let is_blended = blend.is_some_and(|blend| blend != Blend::Opaque);
    Layer {
        // `picture/stage-layerno-two`.
        picture: picture.filter(|_| matches!(depth, 0 | 1)).unwrap_or(Picture::Nothing),
        parallax: (kind == Some(b'p')).then(|| parallax(section)),
        id: section.number("id").unwrap_or(0),
        is_foreground: depth == 1,
        start: section.numbers("start", [0.0; 2]),
        delta: section.numbers("delta", [1.0; 2]),
        velocity: section.numbers("velocity", [0.0; 2]),
        sine: ["sin.x", "sin.y"].map(|key| sine(section, key)),
        link: None,
        tiles: section.numbers("tile", [0; 2]),
        tile_spacing: section.numbers("tilespacing", [0; 2]).map(|spacing| spacing as f32),
        scale_start: section.numbers("scalestart", [1.0; 2]),
        scale_delta: section.numbers("scaledelta", [0.0; 2]),
        zoom_delta: section.number("zoomdelta").unwrap_or(1.0),
        blend,
        masked: kind == Some(b'a') || section.number("mask").unwrap_or(is_blended),
        window: window(section),
    }
}

fn blend(section: &Section, version: Version) -> Option<Blend> {
    let add = |defaults| {
        let [source, destination] = section.numbers("alpha", defaults);
        Blend::Add { source, destination }
    };
    match &word(section, "trans")[..] {
        b"add" => Some(add([256; 2])),
        b"addalpha" => Some(add([256, 0])),
        b"add1" => Some(add([256, 128])),
        b"none" if version.blends_none_as_opaque() => Some(Blend::Opaque),
        b"sub" => Some(Blend::Subtract),
        _ => None,
    }
}

fn parallax(section: &Section) -> Parallax {
    let shape = match section.text("width") {
        Some(_) => Shape::Widths(section.numbers("width", [0; 2]).map(|width| width as f32)),
        None => Shape::Speeds(section.numbers("xscale", [1.0; 2])),
    };
    let inverse_height = [section.number("yscalestart").unwrap_or(100.0), section.number("yscaledelta").unwrap_or(0.0)];
    Parallax { shape, inverse_height }
}

fn sine(section: &Section, key: &str) -> Sine {
    let [amplitude, period, phase] = section.numbers(key, [0.0; 3]);
    Sine { amplitude, period: period as i32, phase: phase as i32 }
}

fn window(section: &Section) -> Option<Window> {
    let is_on_stage = section.text("maskwindow").is_some();
    let key = if is_on_stage { "maskwindow" } else { "window" };
    fields(section.text(key)?).nth(3)?;
    let [left, top, right, bottom] = section.numbers(key, [0; 4]).map(|edge| edge as f32);
    let inclusive = f32::from(!is_on_stage);
    let corners = [[left, top], [right + inclusive, bottom + inclusive]];
    Some(Window { corners, is_on_stage, delta: section.numbers("windowdelta", [0.0; 2]) })
}

fn controller(section: &Section, group: &Group, layers: &[Layer]) -> Option<Controller> {
    let pair = ["x", "y"].map(|key| section.number(key));
    let change = match &word(section, "type")[..] {
        b"visible" => Change::Visible(section.number("value")?),
        b"enable" | b"enabled" => Change::Enabled(section.number("value")?),
        b"velset" => Change::VelocitySet(pair),
        b"veladd" => Change::VelocityAdd(pair),
        b"posset" => Change::PositionSet(pair),
        b"posadd" => Change::PositionAdd(pair),
        b"anim" => Change::Action(section.number("value")?),
        b"sinx" => Change::Sine(0, sine(section, "value")),
        b"siny" => Change::Sine(1, sine(section, "value")),
        _ => return None,
    };
    let own_ids = ids(section);
    let is_target = |layer: &Layer| own_ids.as_ref().or(group.ids.as_ref()).is_none_or(|ids| ids.contains(&layer.id));
    let start = section.number("time").unwrap_or(0);
    let [start, end, loop_time] = section.numbers("time", [start, start, -1]);
    // `picture/stage-looptime-zero`.
    let loop_time = if loop_time == 0 { 1 } else { loop_time };
    Some(Controller {
        change,
        targets: (0..layers.len()).filter(|&index| is_target(&layers[index])).collect(),
        times: [start, end],
        loop_time: [Some(loop_time), group.loop_time].into_iter().flatten().find(|&time| time > 0),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_past_a_limit_is_left_out_and_reported() {
        let counts = |layers, controllers| {
            let controller = "[BGCtrl]\ntype = PosAdd\n";
            let text =
                Text::new("a.def", ["[BGDef]\n", &"[BG]\n".repeat(layers), &controller.repeat(controllers)].concat());
            let mut problems = Vec::new();
            let background = parse(&text, &text.sections(), &mut problems);
            let lines: Vec<_> = problems.iter().map(|problem| problem.location.span.line).collect();
            (background.layers.len(), background.controllers.len(), lines)
        };
        assert_eq!(counts(2048, 32), (2048, 32, vec![]));
        assert_eq!(counts(3000, 40), (2048, 32, vec![2050, 3066]));
        assert_eq!(counts(1, 5000), (1, 4096, vec![8195]));
    }
}
