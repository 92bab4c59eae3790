//! `[Title Info]` and `[Demo Mode]`.

use super::SoundNumber;
use crate::format::component::{Component, Group, Window};
use crate::format::text::{Section, show};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Arcade,
    Versus,
    TeamArcade,
    TeamVersus,
    TeamCoop,
    Survival,
    SurvivalCoop,
    Training,
    Watch,
    /// Extra: one match against the CPU.
    VersusCpu,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Mode(Mode),
    /// Extra.
    Online,
    /// Extra.
    Platformer,
    /// Extra.
    Replays,
    Options,
    Exit,
}

/// In the menu's order, whatever the file's, each with its key and its name where the key is missing.
const ITEMS: [(&str, &str, Item); 15] = [
    ("arcade", "Arcade", Item::Mode(Mode::Arcade)),
    ("versuscpu", "", Item::Mode(Mode::VersusCpu)),
    ("versus", "VS Mode", Item::Mode(Mode::Versus)),
    ("teamarcade", "Team Arcade", Item::Mode(Mode::TeamArcade)),
    ("teamversus", "Team Versus", Item::Mode(Mode::TeamVersus)),
    ("teamcoop", "Team Co-op", Item::Mode(Mode::TeamCoop)),
    ("survival", "Survival", Item::Mode(Mode::Survival)),
    ("survivalcoop", "Survival Co-op", Item::Mode(Mode::SurvivalCoop)),
    ("training", "Training", Item::Mode(Mode::Training)),
    ("watch", "Watch", Item::Mode(Mode::Watch)),
    ("online", "", Item::Online),
    ("platformer", "", Item::Platformer),
    ("replays", "", Item::Replays),
    ("options", "Options", Item::Options),
    ("exit", "Exit", Item::Exit),
];

#[derive(Clone, Debug)]
pub struct Entry {
    pub item: Item,
    pub name: String,
    /// Extra: a line on what it is.
    pub help: String,
}

#[derive(Clone, Debug)]
pub struct Title {
    pub entries: Vec<Entry>,
    pub position: [f32; 2],
    pub item: Component,
    pub active_item: Component,
    pub spacing: [f32; 2],
    pub visible_items: usize,
    /// How far the list shows above its first visible item, and below its last.
    pub margins: Option<[f32; 2]>,
    /// From the active item's position.
    pub box_cursor: Option<Window>,
    pub move_sound: SoundNumber,
    pub done_sound: SoundNumber,
    pub cancel_sound: SoundNumber,
    /// Extra: the game's name, as a picture or a text.
    pub logo: Component,
    /// Extra: what marks the active item, and where its help is written.
    pub cursor: Component,
    pub help: Component,
    /// Extra: signs that there are more items above, and below.
    pub more: [Component; 2],
    /// Extra: characters who stand on the screen, by name.
    pub mascots: Vec<(String, Component)>,
}

impl Title {
    pub fn parse(section: &Section) -> Self {
        let (keys, mut menu) = (Group::unplaced(section, ""), Group::unplaced(section, "menu."));
        menu.position = menu.numbers("pos", [159.0, 158.0]);
        let entry = |(key, usual, item): (_, &str, _)| {
            let help = menu.words(&format!("itemhelp.{key}")).unwrap_or_default();
            let name =
                section.entry(&format!("menu.itemname.{key}")).map_or(usual.into(), |entry| show(entry.unquoted()));
            (!name.is_empty()).then_some(Entry { item, name, help })
        };
        let mascot = |name: &str| Some((keys.words(&format!("{name}.name"))?, keys.component(name)));
        Self {
            entries: ITEMS.into_iter().filter_map(entry).collect(),
            position: menu.position,
            item: menu.component("item"),
            active_item: menu.component("item.active"),
            spacing: menu.numbers("item.spacing", [0.0, 13.0]),
            visible_items: menu.number("window.visibleitems").unwrap_or(5).max(1) as usize,
            margins: menu.pair("window.margins.y").map(|margins| margins.map(|margin| margin as f32)),
            box_cursor: menu
                .window("boxcursor.coords")
                .or(Some([[-32.0, -10.0], [33.0, 3.0]]))
                .filter(|_| menu.number("boxcursor.visible").unwrap_or(true)),
            move_sound: keys.pair("cursor.move.snd"),
            done_sound: keys.pair("cursor.done.snd"),
            cancel_sound: keys.pair("cancel.snd"),
            cursor: menu.component("cursor"),
            help: keys.component("help"),
            logo: keys.component("logo"),
            more: ["above", "below"].map(|name| menu.component(name)),
            mascots: ["p1.fighter", "p2.fighter"].into_iter().filter_map(mascot).collect(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Demo {
    /// How long the title waits for a key, if there is a demo.
    pub wait: Option<i32>,
    pub shows_versus: bool,
    pub ticks: i32,
    pub plays_stage_music: bool,
    pub stops_title_music: bool,
    pub shows_bars: bool,
    /// The demos that lead straight back to the title, before one leads to the intro.
    pub wait_cycles: i32,
}

impl Demo {
    pub fn parse(section: &Section) -> Self {
        let flag = |key, usual| section.number(key).unwrap_or(usual);
        Self {
            wait: flag("enabled", false).then(|| section.number("title.waittime").unwrap_or(600).max(0)),
            shows_versus: flag("vsscreen.enabled", false),
            ticks: section.number("fight.endtime").unwrap_or(1500),
            plays_stage_music: flag("fight.playbgm", false),
            stops_title_music: flag("fight.stopbgm", true),
            shows_bars: flag("fight.bars.display", false),
            wait_cycles: section.number("intro.waitcycles").unwrap_or(1),
        }
    }
}
