//! Draws a frame of the game, from the back to the front.

use super::Game;
use super::assets::{Assets, Picture};
use super::effects::{Kind, Particle};
use super::hud::Overlay;
use super::level_file::Item;
use super::view::View;
use crate::platformer::{Area, Booster, Direction, Fan, PIXEL, Solidity, Sprite, TILE, Vector};
use crate::render::Canvas;

impl Game {
    /// Covers a canvas of any size.
    pub fn draw(&self, canvas: &mut Canvas, assets: &Assets, overlay: &Overlay) {
        let map = &self.world.map;
        let view = &mut View::new(canvas, assets, map, self.camera);
        view.backdrop(map);
        view.terrain(map);
        self.draw_markers(view);
        self.world.fans.iter().for_each(|fan| self.draw_fan(view, fan));
        view.rationed(|view| self.world.sprites.iter().for_each(|sprite| self.draw_sprite(view, sprite)));
        self.draw_player(view);
        view.fluids(map, self.frame);
        self.effects.particles.iter().for_each(|particle| draw_particle(view, particle));
        self.draw_hud(view, overlay);
    }

    /// Counts round `poses`, holding each for `frames`.
    fn pose(&self, poses: u32, frames: u32) -> i32 {
        (self.frame / frames % poses) as i32
    }

    fn draw_markers(&self, view: &mut View) {
        for &(place, _) in &self.level.hints {
            view.draw(Picture::Sign, 0, place);
        }
        for &place in &self.level.checkpoints {
            let lit = place == self.checkpoint;
            if lit {
                for reach in [5, 8, 11 + self.pose(2, 20)] {
                    view.fill(place, [-reach, -12 - reach / 2, 2 * reach, reach], [255, 214, 120, 14]);
                    view.fill(place, [-reach / 2, -12 - reach, reach, 2 * reach], [255, 214, 120, 14]);
                }
            }
            view.draw(Picture::Lantern, lit.into(), place);
        }
        if let Some(goal) = self.level.goal {
            view.draw(Picture::Flag, self.pose(4, 8), goal);
        }
        for &(place, item) in &self.pickups {
            let place = place - Vector::new(0, (self.pose(8, 8) - 4).abs() * PIXEL);
            view.fill(place, [-8, -6, 16, 12], [255, 240, 180, 50]);
            view.fill(place, [-6, -8, 12, 16], [255, 240, 180, 50]);
            match item {
                Item::LiftBooster => view.draw(Picture::Booster, 0, place),
                Item::DashBooster => view.draw(Picture::Booster, 1, place),
                Item::MachineGun => view.draw(Picture::Gun, 0, place),
            }
        }
    }

    fn draw_fan(&self, view: &mut View, fan: &Fan) {
        view.draw_posed(Picture::Fan, self.pose(3, 2), fan.position, [1.0; 2], angle(fan.direction) - 90.0);
        for tiles in 1..Fan::RANGE / TILE {
            view.streaks(
                fan.position + fan.direction.unit() * (tiles * TILE),
                fan.direction,
                self.frame.wrapping_mul(2),
            );
        }
    }

    /// Each picture is a tile in size, and is stretched over the sprite's box. A slab is repeated along it.
    fn draw_sprite(&self, view: &mut View, sprite: &Sprite) {
        const MOST_SLABS: i32 = 64;
        let Area { left, top, right, bottom } = sprite.area();
        let (picture, copies) = match sprite.solidity {
            _ if sprite.damage > 0 => (Picture::Burr, 1),
            Solidity::Soft | Solidity::Hard if sprite.bouncy => (Picture::Spring, 1),
            Solidity::Hard => (Picture::Slab, ((right - left) / TILE).clamp(1, MOST_SLABS)),
            Solidity::Soft | Solidity::None => (Picture::Blob, 1),
        };
        let width = (right - left) / copies;
        let stretch = [width, bottom - top].map(|side| side as f32 / TILE as f32);
        for copy in 0..copies {
            let middle = Vector::new(left + width * copy + width / 2, top.midpoint(bottom));
            view.draw_posed(picture, self.pose(2, 16), middle, stretch, 0.0);
        }
    }

    fn draw_player(&self, view: &mut View) {
        let player = &self.world.player;
        if player.hurt_timer / 3 % 2 == 1 {
            return;
        }
        let ahead = if player.faces_right { 1 } else { -1 };
        let mirror = [ahead as f32, 1.0];
        let offset = |way: Vector| player.position + way * PIXEL;
        if player.booster != Booster::None {
            let number = (player.booster == Booster::Dash).into();
            view.draw_posed(Picture::Booster, number, offset(Vector::new(-6 * ahead, 2)), mirror, 0.0);
        }
        let pose = match self.stride {
            _ if !player.is_grounded() => 3,
            0 => 0,
            stride => [1, 0, 2, 0][stride as usize / 5 % 4],
        };
        view.draw_posed(Picture::Player, pose, player.position, mirror, 0.0);
        if player.gun_level > 0 {
            let (number, grip) = match player.aim() {
                Direction::Up => (1, Vector::new(5 * ahead, -2)),
                Direction::Down => (2, Vector::new(4 * ahead, 6)),
                Direction::Left | Direction::Right => (0, Vector::new(5 * ahead, 3)),
            };
            view.draw_posed(Picture::Gun, number, offset(grip), mirror, 0.0);
        }
    }
}

fn angle(direction: Direction) -> f32 {
    match direction {
        Direction::Right => 0.0,
        Direction::Up => 90.0,
        Direction::Left => 180.0,
        Direction::Down => 270.0,
    }
}

fn draw_particle(view: &mut View, particle: &Particle) {
    let life = particle.frames_left;
    let ([width, height], color) = match particle.kind {
        Kind::Bullet if particle.velocity.x == 0 => ([2, 6], [255, 236, 150, 255]),
        Kind::Bullet => ([6, 2], [255, 236, 150, 255]),
        Kind::Exhaust if life > 12 => ([4, 4], [255, 190, 80, 255]),
        Kind::Exhaust => ([1 + life / 3; 2], [230, 220, 235, 170]),
        Kind::Dust => ([1 + life / 7; 2], [214, 196, 200, 170]),
        Kind::Spark => ([1 + life / 9; 2], [255, 226, 120, 255]),
        Kind::Spray => ([2, 2], [190, 232, 255, 220]),
    };
    view.fill(particle.position, [-width / 2, -height / 2, width, height], color);
}
