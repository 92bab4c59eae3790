//! The numbers that give the movement its feel.

use serde::{Deserialize, Deserializer, Serialize};

/// The numbers that differ between dry land and water (P6).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Medium {
    /// The greatest speed along each axis.
    pub speed_cap: i32,
    /// Steering adds nothing at this speed or above.
    pub steering_limit: i32,
    /// What steering adds each frame on the ground.
    pub ground_acceleration: i32,
    /// What steering adds each frame in the air.
    pub air_acceleration: i32,
    /// What the ground takes away each frame. A speed no greater than this moves nothing.
    pub friction: i32,
    /// The upward speed that a jump sets.
    pub jump_speed: i32,
    /// What a fall gains each frame.
    pub gravity: i32,
    /// The gravity of a rise with jump held.
    pub held_jump_gravity: i32,
}

const DRY: Medium = Medium {
    speed_cap: 1535,
    steering_limit: 812,
    ground_acceleration: 85,
    air_acceleration: 32,
    friction: 51,
    jump_speed: 1280,
    gravity: 80,
    held_jump_gravity: 32,
};

const WATER: Medium = Medium {
    speed_cap: 767,
    steering_limit: 406,
    ground_acceleration: 42,
    air_acceleration: 16,
    friction: 25,
    jump_speed: 640,
    gravity: 40,
    held_jump_gravity: 16,
};

/// Every tuning number, with Cave Story's as the default. A stored value may leave out any of them.
///
/// Each is a size from 0 to [`Tuning::LARGEST`]; the rules supply the direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Tuning {
    /// Movement out of water.
    #[serde(deserialize_with = "over_dry")]
    pub dry: Medium,
    /// Movement in water.
    #[serde(deserialize_with = "over_water")]
    pub water: Medium,
    /// The frames of boost that landing restores (P7).
    pub fuel: i32,
    /// The speed that Booster 2.0 sets on ignition (P10).
    pub boost_speed: i32,
    /// What either booster adds each frame (P16).
    pub boost_thrust: i32,
    /// Booster 0.8 halves a fall faster than this on ignition (P10).
    pub boost_brake_above: i32,
    /// Booster 0.8 stops thrusting at this upward speed (P16).
    pub boost_rise_limit: i32,
    /// The speed at which Booster 0.8 comes off a ceiling (P16).
    pub boost_ceiling_rebound: i32,
    /// The speed at which a sideways boost climbs a wall (P16).
    pub boost_wall_climb: i32,
    /// What a sideways wind or current adds each frame (P15).
    pub push_sideways: i32,
    /// What an upward wind or current adds each frame.
    pub push_up: i32,
    /// What a downward wind or current adds each frame.
    pub push_down: i32,
    /// The downward speed that keeps the feet on a slope's ends (P17).
    pub slope_grip: i32,
    /// The speed kept while pushing against a wall (P23).
    pub wall_push: i32,
    /// What a fan adds each frame (P32).
    pub fan_push: i32,
    /// What a soft solid's side adds each frame (P34).
    pub soft_push: i32,
    /// The speed at which the feet leave a bouncy solid (P35).
    pub bounce: i32,
    /// The upward speed that harm sets (P39).
    pub knockback: i32,
    /// The frames for which harm cannot recur (P39).
    pub hurt_frames: i32,
    /// The frames from one shot to the next (P40).
    pub shot_interval: i32,
    /// What a shot upward adds to a fall (P41).
    pub recoil_down: i32,
    /// What a shot downward adds to a rise (P42).
    pub recoil_up: i32,
    /// The fastest rise that recoil gives (P42).
    pub recoil_limit: i32,
}

impl Tuning {
    /// The largest number that a tuning should hold. Walls hold only while the speed caps stay below 8 pixels.
    pub const LARGEST: i32 = 1 << 16;
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            dry: DRY,
            water: WATER,
            fuel: 50,
            boost_speed: 1535,
            boost_thrust: 32,
            boost_brake_above: 256,
            boost_rise_limit: 1024,
            boost_ceiling_rebound: 512,
            boost_wall_climb: 256,
            push_sideways: 136,
            push_up: 128,
            push_down: 85,
            slope_grip: 1024,
            wall_push: 384,
            fan_push: 136,
            soft_push: 512,
            bounce: 512,
            knockback: 1024,
            hurt_frames: 128,
            shot_interval: 6,
            recoil_down: 256,
            recoil_up: 512,
            recoil_limit: 1024,
        }
    }
}

/// A stored [`Medium`], whose missing numbers depend on which medium it is.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Changes {
    speed_cap: Option<i32>,
    steering_limit: Option<i32>,
    ground_acceleration: Option<i32>,
    air_acceleration: Option<i32>,
    friction: Option<i32>,
    jump_speed: Option<i32>,
    gravity: Option<i32>,
    held_jump_gravity: Option<i32>,
}

impl Changes {
    fn over(self, base: Medium) -> Medium {
        Medium {
            speed_cap: self.speed_cap.unwrap_or(base.speed_cap),
            steering_limit: self.steering_limit.unwrap_or(base.steering_limit),
            ground_acceleration: self.ground_acceleration.unwrap_or(base.ground_acceleration),
            air_acceleration: self.air_acceleration.unwrap_or(base.air_acceleration),
            friction: self.friction.unwrap_or(base.friction),
            jump_speed: self.jump_speed.unwrap_or(base.jump_speed),
            gravity: self.gravity.unwrap_or(base.gravity),
            held_jump_gravity: self.held_jump_gravity.unwrap_or(base.held_jump_gravity),
        }
    }
}

fn over_dry<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Medium, D::Error> {
    Ok(Changes::deserialize(deserializer)?.over(DRY))
}

fn over_water<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Medium, D::Error> {
    Ok(Changes::deserialize(deserializer)?.over(WATER))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missing_numbers_keep_the_default_of_their_own_medium() {
        let tuning: Tuning = toml::from_str("fuel = 9\nwater.gravity = 1").unwrap();
        assert_eq!(tuning, Tuning { fuel: 9, water: Medium { gravity: 1, ..WATER }, ..Tuning::default() });
        assert_eq!(toml::from_str::<Tuning>(&toml::to_string(&tuning).unwrap()).unwrap(), tuning);
    }
}
