//! The numbers of the common states and actions that the engine itself enters.

pub const STAND: i32 = 0;
pub const STAND_TO_CROUCH: i32 = 10;
pub const CROUCH: i32 = 11;
pub const CROUCH_TO_STAND: i32 = 12;
pub const WALK: i32 = 20;
pub const JUMP_START: i32 = 40;
pub const AIR_JUMP_START: i32 = 45;
pub const JUMP: i32 = 50;
pub const JUMP_DOWN: i32 = 51;
pub const LAND: i32 = 52;
pub const RUN: i32 = 100;
pub const HOP_BACK: i32 = 105;
pub const GUARD_START: i32 = 120;
pub const GUARD_END: i32 = 140;
pub const STAND_GUARD_HIT: i32 = 150;
pub const CROUCH_GUARD_HIT: i32 = 152;
pub const AIR_GUARD_HIT: i32 = 154;
pub const GUARD_SLIDES: [i32; 3] = [151, 153, 155];
/// `hit/guard-states-by-number`.
pub const GUARDS: [i32; 5] = [120, 130, 131, 132, 140];
pub const GUARD_HITS: std::ops::RangeInclusive<i32> = 150..=155;
pub const LOSE: i32 = 170;
pub const DRAW: i32 = 175;
pub const WIN: i32 = 180;
pub const STAND_HIT: i32 = 5000;
pub const CROUCH_HIT: i32 = 5010;
pub const AIR_HIT: i32 = 5020;
pub const KNOCKED_AWAY: i32 = 5030;
pub const FALLING: i32 = 5050;
pub const TRIPPED: i32 = 5070;
pub const LYING_HIT: i32 = 5080;
pub const HIT_GROUND: i32 = 5100;
pub const LYING: i32 = 5110;
pub const GET_UP: i32 = 5120;
pub const DEFEATED: i32 = 5150;
pub const GROUND_RECOVERY: i32 = 5200;
pub const CONTINUE: i32 = 5500;
pub const INITIALIZE: i32 = 5900;

pub const STAND_TURN_ACTION: i32 = 5;
pub const CROUCH_TURN_ACTION: i32 = 6;
/// In `fightfx.air`.
pub const DUST_ACTION: i32 = 120;
