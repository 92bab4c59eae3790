//! The machine gun's rhythm and recoil (P40 to P42). Bullets are the game's business.

use super::Sound;
use super::geometry::Direction;
use super::player::{Buttons, Player};
use super::tuning::Tuning;

/// The frames from one accepted press of shoot to the next.
const PRESS_INTERVAL: u8 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Gun {
    /// Up or down; `None` is level.
    pub tilt: Option<Direction>,
    frames_to_press: u8,
    frames_to_shot: i32,
}

impl Gun {
    /// Runs the gun for a frame, and says whether it fires.
    fn cycle(&mut self, held: bool, pressed: bool, tuning: &Tuning) -> bool {
        self.frames_to_press = self.frames_to_press.saturating_sub(1);
        if pressed {
            if self.frames_to_press > 0 {
                return false;
            }
            self.frames_to_press = PRESS_INTERVAL;
        }
        self.frames_to_shot = if held { self.frames_to_shot - 1 } else { 0 };
        let fires = held && self.frames_to_shot <= 0;
        if fires {
            self.frames_to_shot = tuning.shot_interval;
        }
        fires
    }
}

impl Player {
    pub(super) fn fire(&mut self, began_airborne: bool, tuning: &Tuning, sounds: &mut Vec<Sound>) {
        self.gun.tilt = if self.held.contains(Buttons::UP) {
            Some(Direction::Up)
        } else {
            (began_airborne && self.held.contains(Buttons::DOWN)).then_some(Direction::Down)
        };
        let (held, pressed) = (self.held.contains(Buttons::SHOOT), self.pressed.contains(Buttons::SHOOT));
        if self.gun_level == 0 || !self.gun.cycle(held, pressed, tuning) {
            return;
        }
        if self.gun_level < Self::TOP_GUN_LEVEL {
            sounds.push(Sound::WeakShot);
        } else {
            sounds.push(Sound::Shot);
            self.recoil(tuning);
        }
    }

    fn recoil(&mut self, tuning: &Tuning) {
        let speed = &mut self.velocity.y;
        match self.gun.tilt {
            Some(Direction::Up) => *speed += tuning.recoil_down,
            Some(_) => {
                if *speed > 0 {
                    *speed /= 2;
                }
                if *speed > -tuning.recoil_limit {
                    *speed = (*speed - tuning.recoil_up).max(-tuning.recoil_limit);
                }
            }
            None => {}
        }
    }
}
