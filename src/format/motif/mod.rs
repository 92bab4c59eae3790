//! What a motif's `system.def` lays out on each screen. Keys that M.U.G.E.N lacks are marked as extras.

mod results;
mod select;
mod title;

pub use self::results::{Ceremony, Question, Victory};
pub use self::select::{Select, SelectSide, TeamMenu};
pub use self::title::{Demo, Item, Mode, Title};
use super::component::{Component, Group, Shows, Window};
use super::text::Section;

pub type SoundNumber = Option<[i32; 2]>;

/// Where one of a character's sprites goes.
#[derive(Clone, Debug)]
pub struct Portrait {
    pub sprite: Option<[i32; 2]>,
    pub place: Component,
    pub window: Option<Window>,
    /// Extra: whether it is scaled to cover the window.
    pub covers: bool,
}

impl Portrait {
    fn parse(keys: &Group, name: &str, usual: [i32; 2]) -> Self {
        let mut place = keys.component(name);
        if name == "p2" && keys.pair(&format!("{name}.facing")).is_none() {
            place.scale[0] *= -1.0;
        }
        // An `anim`, which Ikemen GO takes from the character, leaves M.U.G.E.N with nothing to draw.
        let is_animated = matches!(place.shows, Shows::Action(_));
        Self {
            sprite: (!is_animated).then(|| keys.numbers(&format!("{name}.spr"), usual)),
            place,
            window: keys.window(&format!("{name}.window")),
            covers: keys.number(&format!("{name}.cover")).unwrap_or(false),
        }
    }
}

/// A team's names, one below another.
#[derive(Clone, Debug)]
pub struct Names {
    pub first: Component,
    pub spacing: [f32; 2],
}

impl Names {
    fn parse(keys: &Group, name: &str, usual_step: f32) -> Self {
        Self { first: keys.component(name), spacing: keys.numbers(&format!("{name}.spacing"), [0.0, usual_step]) }
    }
}

#[derive(Clone, Debug)]
pub struct Versus {
    pub ticks: i32,
    /// `%i` stands for the match's number.
    pub heading: Component,
    pub portraits: [Portrait; 2],
    pub names: [Names; 2],
    /// Extra: the heading outside arcade, and the stage's name.
    pub plain_heading: Component,
    pub stage: Component,
}

impl Versus {
    pub fn parse(section: &Section) -> Self {
        let keys = Group::unplaced(section, "");
        // WinMUGEN's `pos` stands for `offset`.
        let placed = |name: &str| {
            let mut keys = keys.clone();
            if keys.pair(&format!("{name}.offset")).is_none() {
                keys.position = keys.numbers(&format!("{name}.pos"), [0.0; 2]);
            }
            keys
        };
        Self {
            ticks: keys.number("time").unwrap_or(0),
            heading: keys.component("match"),
            portraits: ["p1", "p2"].map(|name| Portrait::parse(&placed(name), name, [9000, 1])),
            names: ["p1.name", "p2.name"].map(|name| Names::parse(&placed(name), name, 0.0)),
            plain_heading: keys.component("title"),
            stage: keys.component("stage"),
        }
    }
}
