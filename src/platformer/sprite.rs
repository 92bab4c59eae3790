//! Fans, moving solids and hazards (P32 to P38).

use super::Sound;
use super::geometry::{Area, Direction, Extents, PIXEL, Vector, between};
use super::player::{Contacts, Player};
use super::tile_collision::LANDING_SPEED;
use super::tuning::Tuning;

/// Blows the player along a narrow lane. It has no body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fan {
    /// Where the lane starts.
    pub position: Vector,
    /// The way it blows.
    pub direction: Direction,
}

impl Fan {
    /// The length of the lane.
    pub const RANGE: i32 = 96 * PIXEL;

    /// A fan at `position` that blows toward `direction`.
    pub fn new(position: Vector, direction: Direction) -> Self {
        Self { position, direction }
    }

    /// P32.
    pub(super) fn blow(&self, player: &mut Player, tuning: &Tuning) {
        let (offset, way) = (player.position - self.position, self.direction.unit());
        let (downwind, aside) = (offset.x * way.x + offset.y * way.y, offset.x * way.y + offset.y * way.x);
        if aside.abs() < 8 * PIXEL && between(0, downwind, Self::RANGE) {
            player.blow(way * tuning.fan_push);
        }
    }
}

/// How a sprite stops the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solidity {
    /// It does not.
    #[default]
    None,
    /// Its sides push the player away gradually, like a creature's.
    Soft,
    /// Its sides are walls.
    Hard,
}

/// A box that moves in a straight line, through any tiles. A game may also steer it between steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite {
    /// Its centre.
    pub position: Vector,
    /// How far it moves each frame.
    pub velocity: Vector,
    /// Its box when it faces left. A solid uses the right extent on both sides.
    pub size: Extents,
    /// How it stops the player.
    pub solidity: Solidity,
    /// Whether a solid throws the player off its top.
    pub bouncy: bool,
    /// Whether a non-solid's box is mirrored.
    pub faces_right: bool,
    /// The damage of a touch; 0 is harmless.
    pub damage: u32,
    /// It turns back after this many frames; 0 is never.
    pub reverse_every: u32,
    frames_on_course: u32,
}

/// How far a solid's edges yield: corners of a soft one, and the depth at which feet still count as on top.
const GIVE: i32 = 3 * PIXEL;

impl Sprite {
    /// A harmless sprite at rest.
    pub fn new(position: Vector, size: Extents, solidity: Solidity) -> Self {
        Self {
            position,
            velocity: Vector::default(),
            size,
            solidity,
            bouncy: false,
            faces_right: false,
            damage: 0,
            reverse_every: 0,
            frames_on_course: 0,
        }
    }

    pub(super) fn advance(&mut self) {
        if self.reverse_every > 0 {
            if self.frames_on_course >= self.reverse_every {
                self.velocity = self.velocity * -1;
                self.frames_on_course = 0;
            }
            self.frames_on_course += 1;
        }
        self.position = (self.position + self.velocity).within_reach();
    }

    /// P33 and P38.
    pub(crate) fn area(&self) -> Area {
        let Extents { left, right, .. } = self.size;
        let (left, right) = match self.solidity {
            Solidity::None if self.faces_right => (right, left),
            Solidity::None => (left, right),
            Solidity::Soft | Solidity::Hard => (right, right),
        };
        Extents { left, right, ..self.size }.around(self.position)
    }

    pub(super) fn collide(&self, player: &mut Player, tuning: &Tuning, sounds: &mut Vec<Sound>) {
        let contacts = match self.solidity {
            Solidity::None => Contacts::empty(),
            Solidity::Soft => self.soft_sides(player, tuning) | self.soft_ends(player, tuning),
            Solidity::Hard if self.is_hit_sideways(player) => self.hard_sides(player),
            Solidity::Hard => self.hard_ends(player, tuning, sounds),
        };
        player.contacts |= contacts;
        let touched = match self.solidity {
            Solidity::None => self.area().overlaps(Area::pixels_around(player.position, 2, 2)),
            Solidity::Soft | Solidity::Hard => !contacts.is_empty(),
        };
        if touched && self.damage > 0 {
            player.hurt(self.damage, tuning, sounds);
        }
    }

    fn has_head_inside(&self, player: &Player) -> bool {
        between(self.position.y, player.body().top, self.area().bottom)
    }

    fn has_feet_inside(&self, player: &Player) -> bool {
        between(self.area().top, player.body().bottom, self.position.y + GIVE)
    }

    /// P34.
    fn soft_sides(&self, player: &mut Player, tuning: &Tuning) -> Contacts {
        let (area, body) = (self.area(), player.body());
        let mut contacts = Contacts::empty();
        for (inside, away, wall) in [
            (between(self.position.x, body.left, area.right), 1, Contacts::WALL_LEFT),
            (between(area.left, body.right - PIXEL, self.position.x), -1, Contacts::WALL_RIGHT),
        ] {
            if inside && body.overlaps_in_y(area.shrunk(GIVE)) {
                contacts |= wall;
                if player.velocity.x * away < tuning.soft_push {
                    player.velocity.x += tuning.soft_push * away;
                }
            }
        }
        contacts
    }

    /// P35.
    fn soft_ends(&self, player: &mut Player, tuning: &Tuning) -> Contacts {
        let mut contacts = Contacts::empty();
        if player.body().overlaps_in_x(self.area().shrunk(GIVE)) {
            if self.has_head_inside(player) {
                player.velocity.y = player.velocity.y.max(0);
                contacts |= Contacts::CEILING;
            }
            if self.has_feet_inside(player) {
                contacts |= self.carry(player, tuning);
            }
        }
        contacts
    }

    /// P35: feet inside a solid bounce off it or ride it.
    fn carry(&self, player: &mut Player, tuning: &Tuning) -> Contacts {
        if self.bouncy {
            player.velocity.y = self.velocity.y - tuning.bounce;
        } else if !player.is_grounded() && player.velocity.y > self.velocity.y {
            let y = self.area().top + PIXEL - Player::BODY.bottom;
            player.position = Vector::new(player.position.x + self.velocity.x, y).within_reach();
            player.velocity.y = self.velocity.y;
        } else {
            return Contacts::empty();
        }
        Contacts::FLOOR
    }

    /// P36: compares the two slopes by cross-multiplying.
    fn is_hit_sideways(&self, player: &Player) -> bool {
        let offset = player.position - self.position;
        let (x, y) = (i64::from(offset.x).abs().max(1), i64::from(offset.y).abs());
        y * i64::from(self.size.right.max(1)) <= i64::from(self.size.top) * x
    }

    /// P36.
    fn hard_sides(&self, player: &mut Player) -> Contacts {
        let area = self.area();
        let mut contacts = Contacts::empty();
        if player.body().overlaps_in_y(area) {
            if between(self.position.x, player.body().left, area.right) {
                player.position.x = area.right + Player::BODY.left;
                player.velocity.x = player.velocity.x.max(self.velocity.x);
                contacts |= Contacts::WALL_LEFT;
            }
            if between(area.left, player.body().right, self.position.x) {
                player.position.x = area.left - Player::BODY.right;
                player.velocity.x = player.velocity.x.min(self.velocity.x);
                contacts |= Contacts::WALL_RIGHT;
            }
        }
        contacts
    }

    /// P37.
    fn hard_ends(&self, player: &mut Player, tuning: &Tuning, sounds: &mut Vec<Sound>) -> Contacts {
        let mut contacts = Contacts::empty();
        if player.body().overlaps_in_x(self.area()) {
            if self.has_head_inside(player) {
                if player.velocity.y < self.velocity.y {
                    player.position.y = self.area().bottom + PIXEL + Player::BODY.top;
                    player.velocity.y = self.velocity.y;
                } else {
                    player.velocity.y = player.velocity.y.max(0);
                }
                contacts |= Contacts::CEILING;
            }
            if self.has_feet_inside(player) {
                if player.velocity.y - self.velocity.y > LANDING_SPEED {
                    sounds.push(Sound::Landing);
                }
                contacts |= self.carry(player, tuning);
            }
        }
        contacts
    }
}
