//! One piece of a lifebar, a motif or a storyboard: all the keys that start with the same name, such as `p1.bg0`.

use crate::format::number::Number;
use crate::format::text::{Section, show};

#[derive(Clone, Debug, Default)]
pub struct Component {
    pub shows: Shows,
    /// From the top left corner of the screen.
    pub position: [f32; 2],
    /// Negative where flipped.
    pub scale: [f32; 2],
    /// 0 is behind the players, 1 before them and 2 before the stage's foreground.
    pub layer: i32,
    pub display_time: Option<i32>,
    pub sound: Option<[i32; 2]>,
}

#[derive(Clone, Debug, Default)]
pub enum Shows {
    #[default]
    Nothing,
    Sprite([i32; 2]),
    Action(i32),
    Text(Label),
}

#[derive(Clone, Debug)]
pub struct Label {
    pub font: i32,
    pub bank: i32,
    /// 1 for left, 0 for centre and -1 for right.
    pub align: i32,
    /// Out of 256.
    pub color: [i32; 3],
    pub text: String,
}

/// The top left corner, and the point just beyond the bottom right one.
pub type Window = [[f32; 2]; 2];

impl Component {
    pub fn label(&self) -> Option<&Label> {
        if let Shows::Text(label) = &self.shows { Some(label) } else { None }
    }

    pub fn text(&self) -> &str {
        self.label().map_or("", |label| &label.text)
    }
}

/// The keys of a section that share a prefix, and the position that they are measured from.
#[derive(Clone)]
pub struct Group<'a> {
    section: &'a Section<'a>,
    prefix: String,
    pub position: [f32; 2],
    layer: i32,
}

impl<'a> Group<'a> {
    /// `prefix` is empty or ends in a dot. `layer` is for components that name none.
    pub fn new(section: &'a Section<'a>, prefix: &str, layer: i32) -> Self {
        let position = section.numbers(&format!("{prefix}pos"), [0.0; 2]);
        Self { section, prefix: prefix.into(), position, layer }
    }

    /// For keys that a `pos` beside them has no bearing on.
    pub fn unplaced(section: &'a Section<'a>, prefix: &str) -> Self {
        Self { section, prefix: prefix.into(), position: [0.0; 2], layer: 0 }
    }

    pub fn pair(&self, key: &str) -> Option<[i32; 2]> {
        self.text(key).map(|_| self.numbers(key, [0; 2]))
    }

    pub fn words(&self, key: &str) -> Option<String> {
        self.text(key).map(show)
    }

    /// Two corners, both of which are inside it.
    pub fn window(&self, key: &str) -> Option<Window> {
        let [left, top, right, bottom] = self.text(key).map(|_| self.numbers(key, [0.0; 4]))?;
        Some([[left, top], [right + 1.0, bottom + 1.0]])
    }

    pub fn numbers<T: Number, const N: usize>(&self, key: &str, defaults: [T; N]) -> [T; N] {
        self.section.numbers(&format!("{}{key}", self.prefix), defaults)
    }

    pub fn number<T: Number>(&self, key: &str) -> Option<T> {
        self.text(key).map(T::read)
    }

    fn text(&self, key: &str) -> Option<&'a [u8]> {
        self.section.text(&format!("{}{key}", self.prefix))
    }

    /// `bg`, then `bg0` to `bg9`.
    pub fn backgrounds(&self) -> Vec<Component> {
        let names = std::iter::once("bg".into()).chain((0..10).map(|number| format!("bg{number}")));
        names.map(|name: String| self.component(&name)).filter(|part| !matches!(part.shows, Shows::Nothing)).collect()
    }

    pub fn component(&self, name: &str) -> Component {
        let own = Self { prefix: format!("{}{name}.", self.prefix), ..self.clone() };

        let label = || {
            let [font, bank, align, red, green, blue] = own.numbers("font", [-1, 0, 0, 256, 256, 256]);
            let text = show(own.text("text").unwrap_or_default());
            (font >= 0).then_some(Shows::Text(Label { font, bank, align, color: [red, green, blue], text }))
        };
        let shows = own.number("anim").map(Shows::Action).or(own.pair("spr").map(Shows::Sprite)).or_else(label);
        let (offset, scale) = (own.numbers("offset", [0.0; 2]), own.numbers("scale", [1.0; 2]));
        let flips = ["facing", "vfacing"].map(|key| if own.number(key).unwrap_or(1) < 0 { -1.0 } else { 1.0 });
        Component {
            shows: shows.unwrap_or_default(),
            position: [0, 1].map(|side| self.position[side] + offset[side]),
            scale: [0, 1].map(|side| scale[side] * flips[side]),
            layer: own.number("layerno").unwrap_or(self.layer).clamp(0, 2),
            display_time: own.number("displaytime"),
            sound: own.pair("snd"),
        }
    }
}
