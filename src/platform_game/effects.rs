//! Bullets, exhaust, dust and spray. They are only seen, and affect nothing.

use super::Cue;
use crate::platformer::{Direction, PIXEL, Shape, Sound, Vector, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Bullet,
    Exhaust,
    Dust,
    Spark,
    Spray,
}

#[derive(Clone, Copy, Debug)]
pub struct Particle {
    pub kind: Kind,
    pub position: Vector,
    pub velocity: Vector,
    pub frames_left: i32,
}

#[derive(Clone, Debug, Default)]
pub struct Effects {
    pub particles: Vec<Particle>,
}

/// Eight ways out from a point, in sixteenths.
const RING: [[i32; 2]; 8] = [[16, 0], [-16, 0], [11, -11], [-11, -11], [4, -16], [-4, -16], [11, 11], [-11, 11]];

impl Effects {
    pub fn tick(&mut self, world: &World, cues: &[Cue]) {
        self.particles.retain_mut(|particle| particle.advance(world));
        let player = &world.player;
        let below = |pixels| player.position + Vector::new(0, pixels * PIXEL);
        for cue in cues {
            match cue {
                Cue::Physics(Sound::Shot | Sound::WeakShot) => {
                    let way = player.aim().unit();
                    self.add(Kind::Bullet, below(2) + way * (10 * PIXEL), way * (6 * PIXEL), 24);
                }
                Cue::Physics(Sound::Booster) => {
                    let back = player.boosting().unwrap_or(Direction::Up).unit() * -1;
                    self.add(Kind::Exhaust, below(2) + back * (7 * PIXEL), back * PIXEL, 18);
                }
                Cue::Physics(Sound::Jump | Sound::Landing) => self.burst(Kind::Dust, below(7), 2, 20),
                Cue::Physics(Sound::HeadBump) => self.burst(Kind::Spark, below(-7), 2, 24),
                Cue::Physics(Sound::Splash) => self.burst(Kind::Spray, below(0), 6, 48),
                Cue::Physics(Sound::Hurt) | Cue::Pickup | Cue::Checkpoint | Cue::Setback | Cue::Goal => {
                    self.burst(Kind::Spark, below(0), 8, 44);
                }
                Cue::Physics(_) => {}
            }
        }
    }

    fn add(&mut self, kind: Kind, position: Vector, velocity: Vector, frames_left: i32) {
        self.particles.push(Particle { kind, position, velocity, frames_left });
    }

    fn burst(&mut self, kind: Kind, position: Vector, count: usize, speed: i32) {
        for way in &RING[..count] {
            self.add(kind, position, Vector::from(*way) * speed, 18);
        }
    }
}

impl Particle {
    /// Moves a frame, and says whether it lives on.
    fn advance(&mut self, world: &World) -> bool {
        self.position += self.velocity;
        self.frames_left -= 1;
        let (column, row) = self.position.tile();
        match self.kind {
            Kind::Spray => self.velocity.y += world.tuning.dry.gravity,
            Kind::Bullet if world.map.tile(column, row).shape == Shape::Block => {
                *self = Self { kind: Kind::Spark, velocity: Vector::default(), frames_left: 6, ..*self };
            }
            _ => {}
        }
        self.frames_left > 0
    }
}
