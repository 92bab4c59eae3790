//! Turns buttons and the last frame's contacts into speed, and speed into position (P6 to P20).

use super::Sound;
use super::geometry::{Direction, PIXEL, Vector, limit};
use super::player::{Boost, Booster, Buttons, Contacts, Player};
use super::tuning::{Medium, Tuning};

const SPIKE_DAMAGE: u32 = 10;
const SPLASH_SPEED: i32 = PIXEL;
const ANY_PUSH: Contacts =
    Contacts::PUSH_LEFT.union(Contacts::PUSH_UP).union(Contacts::PUSH_RIGHT).union(Contacts::PUSH_DOWN);

impl Player {
    /// P6 to P19. It reads no map, so a body that collides in its own way can move by it too.
    pub(crate) fn accelerate(&mut self, tuning: &Tuning, sounds: &mut Vec<Sound>) {
        let medium = self.medium(tuning);
        if self.is_grounded() {
            self.refuel(tuning);
            self.steer(medium.ground_acceleration, medium);
            self.rub(medium);
        } else {
            self.ignite(tuning);
            self.steer(medium.air_acceleration, medium);
        }
        self.burn();
        self.jump(medium, sounds);
        self.drift(tuning);
        self.fall_or_thrust(medium, tuning, sounds);
        self.grip_slope(tuning);
        self.cap(medium, tuning);
        self.splash(sounds);
        if self.contacts.contains(Contacts::SPIKE) {
            self.hurt(SPIKE_DAMAGE, tuning, sounds);
        }
        self.blown = false;
    }

    /// P20.
    pub(crate) fn advance(&mut self, tuning: &Tuning) {
        let moves_sideways = self.velocity.x.abs() > self.medium(tuning).friction;
        let step = Vector::new(if moves_sideways { self.velocity.x } else { 0 }, self.velocity.y);
        self.position = (self.position + step).within_reach();
    }

    /// P6.
    fn medium<'a>(&self, tuning: &'a Tuning) -> &'a Medium {
        if self.contacts.contains(Contacts::WATER) { &tuning.water } else { &tuning.dry }
    }

    /// P7.
    fn refuel(&mut self, tuning: &Tuning) {
        self.boost = None;
        self.fuel = if self.booster == Booster::None { 0 } else { tuning.fuel };
    }

    /// P8 and P11.
    fn steer(&mut self, acceleration: i32, medium: &Medium) {
        for (button, sign) in [(Buttons::LEFT, -1), (Buttons::RIGHT, 1)] {
            if self.held.contains(button) {
                self.faces_right = sign > 0;
                if self.velocity.x * sign < medium.steering_limit {
                    self.velocity.x += acceleration * sign;
                }
            }
        }
    }

    /// P9.
    fn rub(&mut self, medium: &Medium) {
        if !self.blown {
            self.velocity.x -= limit(self.velocity.x, medium.friction);
        }
    }

    /// P10.
    fn ignite(&mut self, tuning: &Tuning) {
        if !self.pressed.contains(Buttons::JUMP) || self.fuel <= 0 {
            return;
        }
        match self.booster {
            Booster::None => {}
            Booster::Lift => {
                self.boost = Some(Boost::Lift);
                if self.velocity.y > tuning.boost_brake_above {
                    self.velocity.y /= 2;
                }
            }
            Booster::Dash => {
                let choices = [
                    (Buttons::UP, Direction::Up, Boost::Up),
                    (Buttons::LEFT, Direction::Left, Boost::Sideways),
                    (Buttons::RIGHT, Direction::Right, Boost::Sideways),
                    (Buttons::DOWN, Direction::Down, Boost::Down),
                ];
                let (_, direction, boost) =
                    choices.into_iter().find(|choice| self.held.contains(choice.0)).unwrap_or(choices[0]);
                self.boost = Some(boost);
                self.velocity = direction.unit() * tuning.boost_speed;
            }
        }
    }

    /// P12 and P13.
    fn burn(&mut self) {
        let Some(boost) = self.boost else { return };
        if self.held.contains(Buttons::JUMP) && self.fuel > 0 {
            self.fuel -= 1;
            return;
        }
        self.boost = None;
        match boost {
            Boost::Sideways => self.velocity.x /= 2,
            Boost::Up => self.velocity.y /= 2,
            Boost::Down | Boost::Lift => {}
        }
    }

    /// P14.
    fn jump(&mut self, medium: &Medium, sounds: &mut Vec<Sound>) {
        if self.is_grounded() && self.pressed.contains(Buttons::JUMP) && !self.contacts.contains(Contacts::PUSH_UP) {
            self.velocity.y = -medium.jump_speed;
            sounds.push(Sound::Jump);
        }
    }

    /// P15.
    fn drift(&mut self, tuning: &Tuning) {
        for (direction, push) in [
            (Direction::Left, tuning.push_sideways),
            (Direction::Up, tuning.push_up),
            (Direction::Right, tuning.push_sideways),
            (Direction::Down, tuning.push_down),
        ] {
            if self.contacts.contains(Contacts::push(direction)) {
                self.velocity += direction.unit() * push;
            }
        }
    }

    /// P16, row by row.
    fn fall_or_thrust(&mut self, medium: &Medium, tuning: &Tuning, sounds: &mut Vec<Sound>) {
        let dash_puffs = self.pressed.contains(Buttons::JUMP) || self.fuel % 3 == 1;
        let mut puffs = false;
        match self.boost {
            Some(Boost::Sideways) => {
                self.velocity += self.facing().unit() * tuning.boost_thrust;
                if self.contacts.intersects(Contacts::WALL_LEFT | Contacts::WALL_RIGHT) {
                    self.velocity.y = -tuning.boost_wall_climb;
                }
                puffs = dash_puffs;
            }
            Some(Boost::Up) => {
                self.velocity.y -= tuning.boost_thrust;
                puffs = dash_puffs;
            }
            Some(Boost::Down) => puffs = dash_puffs,
            _ if self.contacts.contains(Contacts::PUSH_UP) => self.velocity.y += medium.gravity,
            Some(Boost::Lift) if self.velocity.y > -tuning.boost_rise_limit => {
                self.velocity.y -= tuning.boost_thrust;
                if self.contacts.contains(Contacts::CEILING) {
                    self.velocity.y = tuning.boost_ceiling_rebound;
                }
                puffs = self.fuel % 3 == 0;
            }
            _ if self.velocity.y < 0 && self.held.contains(Buttons::JUMP) => {
                self.velocity.y += medium.held_jump_gravity;
            }
            _ => self.velocity.y += medium.gravity,
        }
        if puffs {
            sounds.push(Sound::Booster);
        }
    }

    /// P17.
    fn grip_slope(&mut self, tuning: &Tuning) {
        if self.pressed.contains(Buttons::JUMP) {
            return;
        }
        let (contacts, speed) = (self.contacts, self.velocity.x);
        let heads = |left, right| (speed < 0 && contacts.contains(left)) || (speed > 0 && contacts.contains(right));
        if heads(Contacts::SLOPE_LEFT, Contacts::SLOPE_RIGHT) {
            self.velocity.y = speed.abs();
        }
        let in_valley = contacts.contains(Contacts::NEAR_F | Contacts::NEAR_G);
        if self.is_grounded() && (heads(Contacts::NEAR_H, Contacts::NEAR_E) || in_valley) {
            self.velocity.y = tuning.slope_grip;
        }
    }

    /// P18.
    fn cap(&mut self, medium: &Medium, tuning: &Tuning) {
        let cap = if self.contacts.intersects(ANY_PUSH) { tuning.dry.speed_cap } else { medium.speed_cap };
        self.velocity = Vector::new(limit(self.velocity.x, cap), limit(self.velocity.y, cap));
    }

    /// P43.
    fn splash(&mut self, sounds: &mut Vec<Sound>) {
        let in_water = self.contacts.contains(Contacts::WATER);
        let fast = self.velocity.x.abs() > SPLASH_SPEED || (!self.is_grounded() && self.velocity.y > SPLASH_SPEED);
        if in_water && !self.was_in_water && fast {
            sounds.push(Sound::Splash);
        }
        self.was_in_water = in_water;
    }
}
