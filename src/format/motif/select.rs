//! `[Select Info]`: the grid, the portraits, the team menus and the stage menu.

use super::{Names, Portrait, SoundNumber};
use crate::format::component::{Component, Group, Window};
use crate::format::text::Section;

/// Of rows, and of columns. Every cell is looked at on every frame.
const MOST_LINES: i32 = 256;

#[derive(Clone, Debug)]
pub struct Select {
    pub rows: usize,
    pub columns: usize,
    pub wraps: bool,
    pub position: [f32; 2],
    pub cell_size: [f32; 2],
    pub cell_spacing: f32,
    pub shows_empty_cells: bool,
    pub visits_empty_cells: bool,
    pub cell: Component,
    pub random_cell: Component,
    /// How long a random cell shows each portrait.
    pub random_ticks: i32,
    pub face: Portrait,
    pub heading: Component,
    pub sides: [SelectSide; 2],
    /// Whether two cursors on one cell take turns.
    pub blinks: bool,
    pub team_menu_wraps: bool,
    /// The two looks of the stage's line while it is chosen, and the one after.
    pub stage: [Component; 3],
    pub stage_move_sound: SoundNumber,
    pub stage_done_sound: SoundNumber,
    pub cancel_sound: SoundNumber,
    /// Extra: where the stage is shown, and what lies behind that.
    pub stage_preview: Option<(Window, Component)>,
    /// Extra: whether a cursor that leaves the top or the bottom row turns the page.
    pub scrolls: bool,
}

#[derive(Clone, Debug)]
pub struct SelectSide {
    /// A row and a column.
    pub start_cell: [i32; 2],
    pub active_cursor: Component,
    pub done_cursor: Component,
    pub move_sound: SoundNumber,
    pub done_sound: SoundNumber,
    pub random_sound: SoundNumber,
    pub portrait: Portrait,
    pub names: Names,
    pub team_menu: TeamMenu,
    /// Extra: where the character stands.
    pub fighter: Option<Component>,
    /// Extra: the text of a palette menu, where `%i` stands for the palette's number.
    pub palette_menu: Option<Component>,
}

#[derive(Clone, Debug)]
pub struct TeamMenu {
    pub background: Component,
    pub own_title: Component,
    pub enemy_title: Component,
    /// Where the first item is, from the menu.
    pub item_offset: [f32; 2],
    pub item_spacing: [f32; 2],
    pub item: Component,
    pub active_item: [Component; 2],
    pub cursor: Component,
    pub member_icon: Component,
    pub empty_icon: Component,
    pub icon_spacing: [f32; 2],
    pub move_sound: SoundNumber,
    pub value_sound: SoundNumber,
    pub done_sound: SoundNumber,
}

impl Select {
    pub fn parse(section: &Section) -> Self {
        let (keys, stage) = (Group::unplaced(section, ""), Group::new(section, "stage.", 0));
        let (flag, lines) = (
            |key, usual| keys.number(key).unwrap_or(usual),
            |key| keys.number(key).unwrap_or(1).clamp(1, MOST_LINES) as usize,
        );
        Self {
            rows: lines("rows"),
            columns: lines("columns"),
            wraps: flag("wrapping", false),
            position: keys.numbers("pos", [0.0; 2]),
            cell_size: keys.numbers("cell.size", [0.0; 2]),
            cell_spacing: keys.number("cell.spacing").unwrap_or(0) as f32,
            shows_empty_cells: flag("showemptyboxes", false),
            visits_empty_cells: flag("moveoveremptyboxes", false),
            cell: keys.component("cell.bg"),
            random_cell: keys.component("cell.random"),
            random_ticks: keys.number("cell.random.switchtime").unwrap_or(4).max(1),
            face: Portrait::parse(&keys, "portrait", [9000, 0]),
            heading: keys.component("title"),
            sides: ["p1.", "p2."].map(|prefix| SelectSide::parse(section, prefix)),
            blinks: flag("p2.cursor.blink", true),
            team_menu_wraps: flag("teammenu.move.wrapping", true),
            stage: ["active", "active2", "done"].map(|name| stage.component(name)),
            stage_move_sound: stage.pair("move.snd"),
            stage_done_sound: stage.pair("done.snd"),
            cancel_sound: keys.pair("cancel.snd"),
            stage_preview: keys
                .window("stage.preview.window")
                .map(|window| (window, keys.component("stage.preview.bg"))),
            scrolls: flag("scrolling", false),
        }
    }
}

impl SelectSide {
    fn parse(section: &Section, prefix: &str) -> Self {
        let keys = Group::unplaced(section, prefix);
        let optional = |name: &str| keys.pair(&format!("{name}.offset")).map(|_| keys.component(name));
        Self {
            start_cell: keys.numbers("cursor.startcell", [0; 2]),
            active_cursor: keys.component("cursor.active"),
            done_cursor: keys.component("cursor.done"),
            move_sound: keys.pair("cursor.move.snd"),
            done_sound: keys.pair("cursor.done.snd"),
            random_sound: keys.pair("random.move.snd"),
            portrait: Portrait::parse(&keys, "face", [9000, 1]),
            names: Names::parse(&keys, "name", 14.0),
            team_menu: TeamMenu::parse(&Group::new(section, &format!("{prefix}teammenu."), 0)),
            fighter: optional("fighter"),
            palette_menu: optional("palette"),
        }
    }
}

impl TeamMenu {
    fn parse(keys: &Group) -> Self {
        Self {
            background: keys.component("bg"),
            own_title: keys.component("selftitle"),
            enemy_title: keys.component("enemytitle"),
            item_offset: keys.numbers("item.offset", [0.0; 2]),
            item_spacing: keys.numbers("item.spacing", [0.0; 2]),
            item: Component { position: keys.position, ..keys.component("item") },
            active_item: ["item.active", "item.active2"].map(|name| keys.component(name)),
            cursor: keys.component("item.cursor"),
            member_icon: keys.component("value.icon"),
            empty_icon: keys.component("value.empty.icon"),
            icon_spacing: keys.numbers("value.spacing", [0.0; 2]),
            move_sound: keys.pair("move.snd"),
            value_sound: keys.pair("value.snd"),
            done_sound: keys.pair("done.snd"),
        }
    }
}
