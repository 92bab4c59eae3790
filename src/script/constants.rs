//! A character's constants: the `[Data]`, `[Size]`, `[Velocity]` and `[Movement]` sections, as `Const` names them.

use super::names::{Named, names};
use super::trigger::Bank;
use super::value::Value;
use crate::format::number::{Number, leading};
use crate::format::text::{Section, Text, fields, section};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Whole,
    Real,
    /// The default is for a screen 320 wide, and grows with the `localcoord`.
    Length,
    WholeLength,
}

/// A name is its section and its key, then `.x` or `.y` for one of a pair; `from` gives a key that differs.
macro_rules! constants {
    ($($variant:ident = $name:literal: $kind:ident = $default:literal $(from $key:literal)?,)*) => {
        names! { Constant { $($variant = $name,)* } }

        const DETAILS: &[(Kind, f32, &[&str])] = &[$((Kind::$kind, $default, &[$($key)?]),)*];
    };
}

constants! {
    Life = "data.life": Whole = 1000.0,
    Power = "data.power": Whole = 3000.0,
    Attack = "data.attack": Whole = 100.0,
    Defence = "data.defence": Whole = 100.0,
    FallDefenceMultiplier = "data.fall.defence_mul": Real = 50.0 from "fall.defence_up",
    LieDownTime = "data.liedown.time": Whole = 60.0,
    AirJuggle = "data.airjuggle": Whole = 15.0,
    SparkNo = "data.sparkno": Whole = 0.0,
    GuardSparkNo = "data.guard.sparkno": Whole = 0.0,
    KoEcho = "data.ko.echo": Whole = 1.0,
    IntPersistIndex = "data.intpersistindex": Whole = 60.0,
    FloatPersistIndex = "data.floatpersistindex": Whole = 40.0,
    XScale = "size.xscale": Real = 1.0,
    YScale = "size.yscale": Real = 1.0,
    GroundBack = "size.ground.back": WholeLength = 15.0,
    GroundFront = "size.ground.front": WholeLength = 16.0,
    AirBack = "size.air.back": WholeLength = 12.0,
    AirFront = "size.air.front": WholeLength = 12.0,
    Height = "size.height": WholeLength = 60.0,
    AttackDistance = "size.attack.dist": WholeLength = 160.0,
    ProjectileAttackDistance = "size.proj.attack.dist": WholeLength = 90.0,
    ProjectileDoScale = "size.proj.doscale": Whole = 0.0,
    HeadX = "size.head.pos.x": WholeLength = -5.0,
    HeadY = "size.head.pos.y": WholeLength = -90.0,
    MidX = "size.mid.pos.x": WholeLength = -5.0,
    MidY = "size.mid.pos.y": WholeLength = -60.0,
    ShadowOffset = "size.shadowoffset": WholeLength = 0.0,
    DrawOffsetX = "size.draw.offset.x": WholeLength = 0.0,
    DrawOffsetY = "size.draw.offset.y": WholeLength = 0.0,
    WalkForwardX = "velocity.walk.fwd.x": Length = 0.0,
    WalkBackX = "velocity.walk.back.x": Length = 0.0,
    RunForwardX = "velocity.run.fwd.x": Length = 0.0,
    RunForwardY = "velocity.run.fwd.y": Length = 0.0,
    RunBackX = "velocity.run.back.x": Length = 0.0,
    RunBackY = "velocity.run.back.y": Length = 0.0,
    JumpNeutralX = "velocity.jump.neu.x": Length = 0.0,
    JumpY = "velocity.jump.y": Length = 0.0 from "jump.neu",
    JumpBackX = "velocity.jump.back.x": Length = 0.0,
    JumpForwardX = "velocity.jump.fwd.x": Length = 0.0,
    RunJumpBackX = "velocity.runjump.back.x": Length = 0.0,
    RunJumpForwardX = "velocity.runjump.fwd.x": Length = 0.0,
    RunJumpY = "velocity.runjump.y": Length = 0.0 from "runjump.fwd",
    AirJumpNeutralX = "velocity.airjump.neu.x": Length = 0.0,
    AirJumpY = "velocity.airjump.y": Length = 0.0 from "airjump.neu",
    AirJumpBackX = "velocity.airjump.back.x": Length = 0.0,
    AirJumpForwardX = "velocity.airjump.fwd.x": Length = 0.0,
    GroundRecoverX = "velocity.air.gethit.groundrecover.x": Length = -0.15,
    GroundRecoverY = "velocity.air.gethit.groundrecover.y": Length = -3.5,
    AirRecoverMultiplierX = "velocity.air.gethit.airrecover.mul.x": Real = 0.5,
    AirRecoverMultiplierY = "velocity.air.gethit.airrecover.mul.y": Real = 0.2,
    AirRecoverAddX = "velocity.air.gethit.airrecover.add.x": Length = 0.0,
    AirRecoverAddY = "velocity.air.gethit.airrecover.add.y": Length = -4.5,
    AirRecoverBack = "velocity.air.gethit.airrecover.back": Length = -1.0,
    AirRecoverForward = "velocity.air.gethit.airrecover.fwd": Length = 0.0,
    AirRecoverUp = "velocity.air.gethit.airrecover.up": Length = -2.0,
    AirRecoverDown = "velocity.air.gethit.airrecover.down": Length = 1.5,
    AirJumpCount = "movement.airjump.num": Whole = 0.0,
    AirJumpHeight = "movement.airjump.height": WholeLength = 0.0,
    YAcceleration = "movement.yaccel": Length = 0.44,
    StandFriction = "movement.stand.friction": Real = 0.85,
    CrouchFriction = "movement.crouch.friction": Real = 0.82,
    StandFrictionThreshold = "movement.stand.friction.threshold": Length = 2.0,
    CrouchFrictionThreshold = "movement.crouch.friction.threshold": Length = 0.0,
    AirGroundLevel = "movement.air.gethit.groundlevel": Length = 10.0,
    GroundRecoverGroundThreshold = "movement.air.gethit.groundrecover.ground.threshold": Length = -20.0,
    GroundRecoverGroundLevel = "movement.air.gethit.groundrecover.groundlevel": Length = 10.0,
    AirRecoverThreshold = "movement.air.gethit.airrecover.threshold": Length = -1.0,
    AirRecoverYAcceleration = "movement.air.gethit.airrecover.yaccel": Length = 0.35,
    TripGroundLevel = "movement.air.gethit.trip.groundlevel": Length = 15.0,
    DownBounceOffsetX = "movement.down.bounce.offset.x": Length = 0.0,
    DownBounceOffsetY = "movement.down.bounce.offset.y": Length = 20.0,
    DownBounceYAcceleration = "movement.down.bounce.yaccel": Length = 0.4,
    DownBounceGroundLevel = "movement.down.bounce.groundlevel": Length = 12.0,
    DownFrictionThreshold = "movement.down.friction.threshold": Length = 0.05,
    // Left from a third dimension, which nothing uses (`triggers/beyond-the-manual`).
    AttackDepthFront = "size.attack.z.width.front": WholeLength = 4.0 from "attack.z.width",
    AttackDepthBack = "size.attack.z.width.back": WholeLength = 4.0 from "attack.z.width",
    WalkUpX = "velocity.walk.up.x": Length = 0.0,
    WalkDownX = "velocity.walk.down.x": Length = 0.0,
    RunUpX = "velocity.run.up.x": Length = 0.0,
    RunUpY = "velocity.run.up.y": Length = 0.0,
    RunDownX = "velocity.run.down.x": Length = 0.0,
    RunDownY = "velocity.run.down.y": Length = 0.0,
    JumpUpX = "velocity.jump.up.x": Length = 0.0,
    JumpDownX = "velocity.jump.down.x": Length = 0.0,
    RunJumpUpX = "velocity.runjump.up.x": Length = 0.0,
    RunJumpDownX = "velocity.runjump.down.x": Length = 0.0,
    AirJumpUpX = "velocity.airjump.up.x": Length = 0.0,
    AirJumpDownX = "velocity.airjump.down.x": Length = 0.0,
}

/// A running jump or an air jump takes what it leaves out from the plain jump (`triggers/air-jump-without-a-y`,
/// `loading/constants-left-out`).
const FALLBACKS: [(Constant, Constant); 10] = {
    use Constant::*;
    [
        (RunJumpBackX, JumpBackX),
        (RunJumpForwardX, JumpForwardX),
        (AirJumpNeutralX, JumpNeutralX),
        (AirJumpY, JumpY),
        (AirJumpBackX, JumpBackX),
        (AirJumpForwardX, JumpForwardX),
        (RunJumpUpX, JumpUpX),
        (RunJumpDownX, JumpDownX),
        (AirJumpUpX, JumpUpX),
        (AirJumpDownX, JumpDownX),
    ]
};

impl Constant {
    pub fn is_length(self) -> bool {
        matches!(DETAILS[self as usize].0, Kind::Length | Kind::WholeLength)
    }

    pub fn is_whole(self) -> bool {
        matches!(DETAILS[self as usize].0, Kind::Whole | Kind::WholeLength)
    }

    /// The section and key that set it, and which of the key's values it is.
    pub fn source(self) -> (&'static str, &'static str, usize) {
        let (title, key) = self.name().split_once('.').unwrap_or_default();
        let plain = key.strip_suffix(".x").or(key.strip_suffix(".y")).unwrap_or(key);
        (
            title,
            DETAILS[self as usize].2.first().unwrap_or(&plain),
            (key.ends_with(".y") || self == Self::AttackDepthBack).into(),
        )
    }

    /// Reading stops at the first thing that is no number, and the rest keep their defaults
    /// (`loading/constants-left-out`).
    fn written(self, sections: &[Section]) -> Option<f64> {
        let (title, key, component) = self.source();
        let mut values = fields(section(sections, title).entry(key)?.value);
        let is_number = |field: &[u8]| str::from_utf8(field).is_ok_and(|field| field.parse::<f64>().is_ok());
        if component > 0 && !values.next().is_some_and(|first| first.is_empty() || is_number(first)) {
            return None;
        }
        let value = values.next().filter(|value| leading(value).is_some())?;
        Some(if self.is_whole() { i32::read(value).into() } else { f64::read(value) })
    }
}

const SECTIONS: [&str; 4] = ["data", "size", "velocity", "movement"];

/// In the character's own units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Constants([f64; DETAILS.len()]);

impl Constants {
    /// `unit` is the size of the character's unit on a screen 320 wide.
    pub fn parse(text: &Text, unit: f64) -> Self {
        // They stand at the top of a long file.
        let sections = &SECTIONS.map(|title| text.section(title));
        let mut constants = Self(std::array::from_fn(|index| {
            let constant = Constant::ALL[index].0;
            let default = f64::from(DETAILS[index].1) / if constant.is_length() { unit } else { 1.0 };
            let value = constant.written(sections).unwrap_or(default);
            if constant.is_whole() { libm::trunc(value) } else { value }
        }));
        for (constant, fallback) in FALLBACKS {
            constants[constant] = constant.written(sections).unwrap_or(constants[fallback]);
        }
        for (index, bank) in [(Constant::IntPersistIndex, Bank::Var), (Constant::FloatPersistIndex, Bank::FVar)] {
            constants[index] = constants[index].min(bank.size() as f64);
        }
        let defence_up = constants[Constant::FallDefenceMultiplier];
        constants[Constant::FallDefenceMultiplier] = f64::from(100.0 / (defence_up as f32 + 100.0));
        constants
    }

    pub fn whole(&self, constant: Constant) -> i32 {
        self[constant] as i32
    }

    pub fn value(&self, constant: Constant) -> Value {
        if constant.is_whole() { self.whole(constant).into() } else { self[constant].into() }
    }
}

impl std::ops::Index<Constant> for Constants {
    type Output = f64;

    fn index(&self, constant: Constant) -> &f64 {
        &self.0[constant as usize]
    }
}

impl std::ops::IndexMut<Constant> for Constants {
    fn index_mut(&mut self, constant: Constant) -> &mut f64 {
        &mut self.0[constant as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_constant_is_in_a_section_that_is_read() {
        for &(constant, name, _) in Constant::ALL {
            assert!(SECTIONS.contains(&constant.source().0), "{name}");
        }
    }
}
