//! The settings of a stage's DEF file that bear on play. Lengths are in the stage's own units.

use super::def::{Info, localcoord};
use super::text::{Section, section};

#[derive(Clone, Debug)]
pub struct StageSettings {
    pub info: Info,
    pub localcoord: [f64; 2],
    pub camera: CameraSettings,
    /// For p1 to p4.
    pub starts: [Start; 4],
    /// How far left and right a player may go.
    pub player_bounds: [f64; 2],
    /// How close to the screen's left and right edge a player may go.
    pub screen_margins: [f64; 2],
    /// The ground's distance from the top of the screen.
    pub z_offset: f64,
    pub auto_turn: bool,
}

#[derive(Clone, Debug)]
pub struct CameraSettings {
    pub start: [f64; 2],
    pub bound_left: f64,
    pub bound_right: f64,
    pub bound_high: f64,
    pub bound_low: f64,
    pub vertical_follow: f64,
    pub floor_tension: f64,
    pub tension: f64,
    /// `tensionhigh` and `tensionlow`, which replace the floor tension.
    pub vertical_tension: Option<[f64; 2]>,
    /// How much of the stage lies above and below its screen.
    pub overdraw: [f64; 2],
    /// How much may be cut off above and below, on a screen that is not as tall.
    pub cut: [Option<f64>; 2],
    pub start_zoom: f64,
    pub zoom_out: f64,
    pub zoom_in: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Start {
    pub position: [f64; 2],
    pub facing: i32,
}

fn whole(section: &Section, key: &str, default: i32) -> f64 {
    section.number(key).unwrap_or(default) as f64
}

pub fn parse(sections: &[Section]) -> StageSettings {
    let [players, bound, stage] = ["playerinfo", "bound", "stageinfo"].map(|title| section(sections, title));
    StageSettings {
        info: Info::parse(sections),
        localcoord: localcoord(stage),
        camera: camera(section(sections, "camera")),
        starts: starts(players, localcoord(stage)[0] / 320.0),
        player_bounds: [whole(players, "leftbound", -1000), whole(players, "rightbound", 1000)],
        screen_margins: [whole(bound, "screenleft", 15), whole(bound, "screenright", 15)],
        z_offset: whole(stage, "zoffset", 200),
        auto_turn: stage.number("autoturn").unwrap_or(true),
    }
}

fn camera(camera: &Section) -> CameraSettings {
    let tensions = camera.number::<i32>("tensionhigh").zip(camera.number::<i32>("tensionlow"));
    let zoom = |key| camera.number(key).filter(|&zoom: &f64| zoom > 0.0).unwrap_or(1.0).clamp(0.01, 100.0);
    CameraSettings {
        start: [whole(camera, "startx", 0), whole(camera, "starty", 0)],
        bound_left: whole(camera, "boundleft", -95),
        bound_right: whole(camera, "boundright", 95),
        bound_high: whole(camera, "boundhigh", -25),
        bound_low: whole(camera, "boundlow", 0),
        vertical_follow: camera.number("verticalfollow").unwrap_or(0.2),
        floor_tension: whole(camera, "floortension", 0),
        tension: whole(camera, "tension", 50),
        vertical_tension: tensions.map(|(high, low)| [high as f64, low as f64]),
        overdraw: [whole(camera, "overdrawhigh", 0), whole(camera, "overdrawlow", 0)],
        cut: ["cuthigh", "cutlow"].map(|key| camera.number::<i32>(key).map(f64::from)),
        start_zoom: zoom("startzoom"),
        zoom_out: zoom("zoomout").min(zoom("zoomin")),
        zoom_in: zoom("zoomin"),
    }
}

fn starts(players: &Section, scale: f64) -> [Start; 4] {
    let read = |number: usize, default: Start| {
        let value = |key: &str| players.number::<i32>(&format!("p{number}{key}"));
        let [x, y] = ["startx", "starty"].map(|key| value(key).map(|value| value as f64));
        Start {
            position: [x.unwrap_or(default.position[0]), y.unwrap_or(default.position[1])],
            facing: value("facing").map_or(default.facing, |facing| if facing < 0 { -1 } else { 1 }),
        }
    };
    let behind = |Start { position: [x, y], facing }| Start { position: [x - 25.0 * scale * facing as f64, y], facing };
    let first = read(1, Start { position: [-70.0, 0.0], facing: 1 });
    let second = read(2, Start { position: [70.0, 0.0], facing: -1 });
    [first, second, read(3, behind(first)), read(4, behind(second))]
}
