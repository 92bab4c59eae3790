//! What a `fight.def` shows and says: bars, faces, names, the clock, combos, win icons and announcements.

use super::air::{self, Actions};
use super::component::{Component, Group};
use super::problem::Problem;
use super::text::{Section, Text, section};

pub const POWER_PER_LEVEL: i32 = 1000;

#[derive(Clone, Debug)]
pub struct Layout {
    /// For p1 and p2 when each is alone.
    pub single: [PlayerLayout; 2],
    /// For p1 to p4.
    pub simul: [PlayerLayout; 4],
    /// For p1 and p2 when their teams take turns.
    pub turns: [PlayerLayout; 2],
    pub sides: [SideLayout; 2],
    pub clock: Labelled,
    /// For reaching 1 to 9 bars of power.
    pub level_sounds: [Option<[i32; 2]>; 9],
    /// Above this many wins, a number replaces the icons.
    pub most_win_icons: usize,
    pub actions: Actions,
    /// Of the hit sparks and dust.
    pub effect_scale: f32,
    announcements: Announcements,
}

#[derive(Clone, Debug)]
pub struct PlayerLayout {
    pub life: Bar,
    pub face: Labelled,
    pub name: Labelled,
}

#[derive(Clone, Debug)]
pub struct SideLayout {
    pub power: Bar,
    pub power_counter: Component,
    pub combo: Combo,
    pub win_icons: WinIcons,
    pub reserves: Reserves,
}

/// The faces of the team members who are not fighting, when a team takes turns.
#[derive(Clone, Debug)]
pub struct Reserves {
    pub face: Labelled,
    pub knocked_out: Component,
    pub spacing: [f32; 2],
}

/// Something that depends on the match, in front of fixed backgrounds.
#[derive(Clone, Debug)]
pub struct Labelled {
    pub backgrounds: Vec<Component>,
    pub content: Component,
}

#[derive(Clone, Debug)]
pub struct Bar {
    pub backgrounds: Vec<Component>,
    /// Trails behind the front.
    pub middle: Component,
    pub front: Component,
    /// The columns where the bar ends when it is nearly empty, and when it is full.
    pub range: [f32; 2],
}

#[derive(Clone, Debug)]
pub struct Combo {
    pub counter: Component,
    pub text: Component,
    /// Where it rests.
    pub x: f32,
    /// Where it slides in from.
    pub start_x: f32,
    pub shakes: bool,
    pub display_time: i32,
}

#[derive(Clone, Debug)]
pub struct WinIcons {
    /// By `WinKind`.
    pub icons: [Component; 8],
    pub perfect: Component,
    pub counter: Component,
    pub spacing: [f32; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WinKind {
    #[default]
    Normal,
    Special,
    Hyper,
    Throw,
    /// Through a guard.
    Cheese,
    Time,
    Suicide,
    Teammate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Round(i32),
    Fight,
    KnockOut,
    DoubleKnockOut,
    TimeOver,
    Win { side: usize, is_team: bool },
    Draw,
}

/// The delays count from the moment of the call.
#[derive(Clone, Copy, Debug)]
pub struct Announcement<'a> {
    /// A round has the default and its own (`lifebar/round-call-of-round-two`).
    pub components: [Option<&'a Component>; 2],
    pub delay: i32,
    pub sound: Option<[i32; 2]>,
    pub sound_delay: i32,
}

#[derive(Clone, Debug)]
struct Announcements {
    /// The default, then rounds 1 to 9.
    rounds: [Component; 10],
    /// Fight, KO, DKO, TO, win, win2 and draw.
    others: [Component; 7],
    /// Of the picture and of the sound, for round, fight, KO and win.
    delays: [[i32; 2]; 4],
}

impl Layout {
    pub fn parse(text: &Text, sections: &[Section], problems: &mut Vec<Problem>) -> Self {
        let group = |title, prefix: &str, layer| Group::new(section(sections, title), prefix, layer);
        let power = group("powerbar", "", 0);
        Self {
            single: std::array::from_fn(|index| player(sections, "", index)),
            simul: std::array::from_fn(|index| player(sections, "simul ", index)),
            turns: std::array::from_fn(|index| player(sections, "turns ", index)),
            sides: std::array::from_fn(|index| side(sections, index)),
            clock: labelled(&group("time", "", 0), "counter"),
            level_sounds: std::array::from_fn(|index| power.component(&format!("level{}", index + 1)).sound),
            most_win_icons: group("winicon", "", 0).number("useiconupto").unwrap_or(4).max(0) as usize,
            actions: air::by_number(text, sections, problems),
            effect_scale: group("fightfx", "", 0).number("scale").unwrap_or(1.0),
            announcements: announcements(&group("round", "", 2)),
        }
    }

    pub fn announcement(&self, call: Call) -> Announcement<'_> {
        let Announcements { rounds: [default, numbered @ ..], others, delays } = &self.announcements;
        let (component, timing) = match call {
            Call::Round(_) => (default, 0),
            Call::Fight => (&others[0], 1),
            Call::KnockOut => (&others[1], 2),
            Call::DoubleKnockOut => (&others[2], 2),
            Call::TimeOver => (&others[3], 2),
            Call::Win { is_team, .. } => (&others[4 + usize::from(is_team)], 3),
            Call::Draw => (&others[6], 3),
        };
        let [delay, sound_delay] = delays[timing];
        let own = if let Call::Round(number) = call { numbered.get((number as usize).wrapping_sub(1)) } else { None };
        let sound = own.and_then(|own| own.sound).or(component.sound);
        Announcement { components: [Some(component), own], delay, sound, sound_delay }
    }

    /// The screen that the layout was probably made for, judging by the symmetry of its life bars.
    pub fn likely_localcoord(&self) -> [f32; 2] {
        let span: f32 = self.single.iter().map(|player| (player.life.range[0] + player.life.range[1]) / 2.0).sum();
        let usual = [[320.0, 240.0], [640.0, 480.0], [1280.0, 720.0]];
        usual.into_iter().find(|size| span < size[0] * 1.25).unwrap_or([1920.0, 1080.0])
    }
}

fn labelled(group: &Group, name: &str) -> Labelled {
    Labelled { backgrounds: group.backgrounds(), content: group.component(name) }
}

fn bar(group: &Group) -> Bar {
    Bar {
        backgrounds: group.backgrounds(),
        middle: group.component("mid"),
        front: group.component("front"),
        range: group.numbers("range.x", [0.0; 2]).map(|end| group.position[0] + end),
    }
}

fn player(sections: &[Section], mode: &str, index: usize) -> PlayerLayout {
    let group = |title| Group::new(section(sections, &format!("{mode}{title}")), &format!("p{}.", index + 1), 0);
    PlayerLayout {
        life: bar(&group("lifebar")),
        face: labelled(&group("face"), "face"),
        name: labelled(&group("name"), "name"),
    }
}

fn side(sections: &[Section], index: usize) -> SideLayout {
    let [power, wins] =
        ["powerbar", "winicon"].map(|title| Group::new(section(sections, title), &format!("p{}.", index + 1), 0));
    let reserves = Group::new(section(sections, "turns face"), &format!("p{}.teammate.", index + 1), 0);
    SideLayout {
        reserves: Reserves {
            face: labelled(&reserves, "face"),
            knocked_out: reserves.component("ko"),
            spacing: reserves.numbers("spacing", [0.0; 2]),
        },
        power: bar(&power),
        power_counter: power.component("counter"),
        combo: combo(section(sections, "combo"), index),
        win_icons: WinIcons {
            icons: ["n", "s", "h", "throw", "c", "t", "suicide", "teammate"].map(|name| wins.component(name)),
            perfect: wins.component("perfect"),
            counter: wins.component("counter"),
            spacing: wins.numbers("iconoffset", [0.0; 2]),
        },
    }
}

/// Before 1.0 there was one set of keys, which the second side mirrors on a screen 320 wide.
fn combo(section: &Section, index: usize) -> Combo {
    let is_old = section.text("team1.pos").is_none();
    let mut group = Group::new(section, &if is_old { String::new() } else { format!("team{}.", index + 1) }, 2);
    let mut start_x = group.number("start.x").unwrap_or(0.0);
    if is_old && index == 1 {
        (group.position[0], start_x) = (319.0 - group.position[0], 319.0 - start_x);
    }
    Combo {
        counter: group.component("counter"),
        text: group.component("text"),
        x: group.position[0],
        start_x,
        shakes: group.number("counter.shake").unwrap_or(false),
        display_time: group.number("displaytime").unwrap_or(90),
    }
}

fn announcements(round: &Group) -> Announcements {
    let delays = |name| {
        let delay = round.number(&format!("{name}.time")).unwrap_or(0);
        [delay, round.number(&format!("{name}.sndtime")).unwrap_or(delay)]
    };
    Announcements {
        rounds: std::array::from_fn(|number| {
            round.component(&if number == 0 { "round.default".into() } else { format!("round{number}") })
        }),
        others: ["fight", "ko", "dko", "to", "win", "win2", "draw"].map(|name| round.component(name)),
        delays: ["round", "fight", "ko", "win"].map(delays),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::component::Shows;

    fn layout(source: &str) -> Layout {
        let text = Text::new("fight.def", source);
        Layout::parse(&text, &text.sections(), &mut Vec::new())
    }

    #[test]
    fn a_round_with_only_a_sound_shows_the_default() {
        let layout = layout("[Round]\nround.default.anim = 7\nround2.snd = 0,2\nround.sndtime = 5");
        let Announcement { components, sound, sound_delay, .. } = layout.announcement(Call::Round(2));
        assert!(matches!(components[0].unwrap().shows, Shows::Action(7)));
        assert_eq!((sound, sound_delay), (Some([0, 2]), 5));
        assert_eq!(layout.announcement(Call::Round(12)).sound, None);
    }

    #[test]
    fn the_screen_size_is_guessed_from_the_life_bars() {
        let wide = layout("[Lifebar]\np1.pos = 595,40\np1.range.x = 0,-460\np2.pos = 684,40\np2.range.x = 0,460");
        assert_eq!(wide.likely_localcoord(), [1280.0, 720.0]);
    }

    #[test]
    fn an_old_combo_counter_is_mirrored_for_the_second_side() {
        let combo = &layout("[Combo]\npos = 10,80\nstart.x = -40").sides[1].combo;
        assert_eq!((combo.x, combo.start_x), (309.0, 359.0));
    }
}
