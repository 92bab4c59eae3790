//! The game that `statedef platformer` plays on the `platformer` physics: levels, hearts, checkpoints and a goal.
//! It needs no window: buttons go in, and pixels and sounds come out.

mod assets;
mod draw;
mod effects;
mod hud;
mod inputs;
mod level;
mod level_file;
mod scenery;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

#[cfg(any(test, fuzzing, feature = "window"))]
pub use self::{assets::Assets, hud::Overlay};
use effects::Effects;
pub use level::Level;
use level_file::Item;

use crate::platformer::{Booster, Buttons, PIXEL, Player, Sound, TILE, Vector, World};

const HEARTS: u32 = 3;
/// How far past the map's edge the player may stray before being brought back.
const MARGIN_TILES: i32 = 2;
const HINT_FRAMES: u32 = 120;
const FRAMES_PER_STEP: u32 = 10;

/// Something to be heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Physics(Sound),
    Pickup,
    Checkpoint,
    Setback,
    Goal,
}

#[derive(Clone)]
pub struct Game {
    level: Arc<Level>,
    world: World,
    /// The pick-ups not yet taken.
    pickups: Vec<(Vector, Item)>,
    checkpoint: Vector,
    hearts: u32,
    setbacks: u32,
    /// The next frame returns to the checkpoint.
    gives_up: bool,
    frame: u32,
    /// The frame on which the goal was reached.
    finish: Option<u32>,
    /// How long the player has walked without a stop.
    stride: u32,
    /// The hint being shown, and the frames that it has left.
    hint: Option<(usize, u32)>,
    /// The point at the middle of the view.
    camera: Vector,
    effects: Effects,
    cues: Vec<Cue>,
}

impl Game {
    pub fn new(level: Arc<Level>) -> Self {
        let start = level.world.player.position;
        Self {
            world: level.world.clone(),
            pickups: level.pickups.clone(),
            checkpoint: start,
            hearts: HEARTS,
            setbacks: 0,
            gives_up: false,
            frame: 0,
            finish: None,
            stride: 0,
            hint: None,
            camera: start,
            effects: Effects::default(),
            cues: Vec::new(),
            level,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.finish.is_some()
    }

    /// Plays a frame and returns what it sounded like.
    pub fn tick(&mut self, held: Buttons) -> &[Cue] {
        let held = if self.is_finished() { Buttons::empty() } else { held };
        self.frame = self.frame.wrapping_add(1);
        self.cues.clear();
        self.cues.extend(self.world.step(held).iter().copied().map(Cue::Physics));
        self.walk(held);
        if !self.is_finished() {
            self.collect();
            self.pass_markers();
            self.suffer();
        }
        self.effects.tick(&self.world, &self.cues);
        self.read_signs();
        self.follow();
        &self.cues
    }

    /// Starts the level again if it is finished, and otherwise goes back to the last checkpoint.
    pub fn retry(&mut self) {
        if self.is_finished() { *self = Self::new(self.level.clone()) } else { self.gives_up = true }
    }

    /// A sign's text lingers, so that it can be read on the run.
    fn read_signs(&mut self) {
        let signs = self.level.hints.iter().map(|hint| hint.0).enumerate();
        let near = signs.filter(|&(_, place)| self.is_within(place, 2 * TILE, 3 * TILE));
        self.hint = match near.min_by_key(|(_, place)| (place.x - self.world.player.position.x).abs()) {
            Some((index, _)) => Some((index, HINT_FRAMES)),
            None => self.hint.and_then(|(index, frames)| Some((index, frames.checked_sub(1)?))),
        };
    }

    fn is_within(&self, place: Vector, x: i32, y: i32) -> bool {
        let offset = place - self.world.player.position;
        offset.x.abs() < x && offset.y.abs() < y
    }

    /// P43: footsteps belong to the walk animation.
    fn walk(&mut self, held: Buttons) {
        let grounded = self.world.player.is_grounded();
        let walking = grounded && held.intersects(Buttons::LEFT | Buttons::RIGHT);
        let stopped = grounded && !walking && self.stride > 0;
        self.stride = if walking { self.stride.wrapping_add(1) } else { 0 };
        if stopped || (walking && self.stride.is_multiple_of(FRAMES_PER_STEP)) {
            self.cues.push(Cue::Physics(Sound::Footstep));
        }
    }

    fn collect(&mut self) {
        let touched = self.pickups.iter().position(|&(place, _)| self.is_within(place, 12 * PIXEL, TILE));
        let Some(index) = touched else { return };
        let player = &mut self.world.player;
        match self.pickups.remove(index).1 {
            Item::LiftBooster => player.booster = Booster::Lift,
            Item::DashBooster => player.booster = Booster::Dash,
            Item::MachineGun => player.gun_level = Player::TOP_GUN_LEVEL,
        }
        self.cues.push(Cue::Pickup);
    }

    /// Markers reach high enough that a jump does not skip them.
    fn pass_markers(&mut self) {
        let passes = |&place: &Vector| self.is_within(place - Vector::new(0, TILE), 12 * PIXEL, 5 * TILE / 2);
        let checkpoint = self.level.checkpoints.iter().copied().find(passes);
        if self.level.goal.is_some_and(|goal| self.is_within(goal, 12 * PIXEL, 3 * TILE / 2)) {
            self.finish = Some(self.frame);
            self.cues.push(Cue::Goal);
        }
        if let Some(place) = checkpoint.filter(|&place| place != self.checkpoint || self.hearts < HEARTS) {
            (self.checkpoint, self.hearts) = (place, HEARTS);
            self.cues.push(Cue::Checkpoint);
        }
    }

    fn suffer(&mut self) {
        if self.world.player.damage_taken() > 0 {
            self.hearts -= 1;
        }
        let (column, row) = self.world.player.position.tile();
        let within = |index, count| (-MARGIN_TILES..count + MARGIN_TILES).contains(&index);
        let on_map = within(column, self.world.map.columns()) && within(row, self.world.map.rows());
        if std::mem::take(&mut self.gives_up) || self.hearts == 0 || !on_map {
            self.set_back();
        }
    }

    fn set_back(&mut self) {
        let old = std::mem::replace(&mut self.world.player, Player::new(self.checkpoint));
        (self.world.player.booster, self.world.player.gun_level) = (old.booster, old.gun_level);
        self.hearts = HEARTS;
        self.setbacks = self.setbacks.saturating_add(1);
        self.cues.push(Cue::Setback);
    }

    /// The camera eases toward a point ahead of the player, and keeps up better with a fall than with a turn.
    fn follow(&mut self) {
        let player = &self.world.player;
        let ahead = Vector::new(if player.faces_right { 2 * TILE } else { -2 * TILE }, -TILE);
        let gap = player.position + ahead - self.camera;
        self.camera += Vector::new(gap.x / 20, gap.y / 12);
    }
}
