//! The keys of a level file, version 1, as `docs/platformer.md` lists them. A trace case is a level with `inputs`.

use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

use super::inputs::Inputs;
use crate::platformer::{Booster, Direction, Extents, REACH, Tuning, Vector};

pub const VERSION: u32 = 1;

/// A column and a row.
pub type Cell = Spanned<[i32; 2]>;

/// Read first and alone, because a later version may have keys that this one refuses.
#[derive(Deserialize)]
pub struct Versioned {
    pub version: Option<Spanned<u32>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LevelFile {
    version: IgnoredAny,
    about: IgnoredAny,
    rules: IgnoredAny,
    seed: IgnoredAny,
    pub name: Option<String>,
    pub map: Vec<Spanned<String>>,
    pub start: Option<Cell>,
    pub position: Option<Units<2>>,
    pub velocity: Option<Units<2>>,
    pub booster: Booster,
    pub machine_gun: bool,
    pub goal: Option<Cell>,
    pub checkpoints: Vec<Cell>,
    pub pickup: Vec<PickupTable>,
    pub hint: Vec<HintTable>,
    pub sprite: Vec<Spanned<SpriteTable>>,
    pub fan: Vec<Spanned<FanTable>>,
    pub tuning: BoundedTuning,
    pub frames: Option<Spanned<u32>>,
    pub inputs: Option<Inputs>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Item {
    #[serde(rename = "booster 0.8")]
    LiftBooster,
    #[serde(rename = "booster 2.0")]
    DashBooster,
    #[serde(rename = "machine gun")]
    MachineGun,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PickupTable {
    pub at: Cell,
    pub item: Item,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HintTable {
    pub at: Cell,
    pub text: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SpriteTable {
    pub at: Option<Cell>,
    pub position: Option<Units<2>>,
    pub velocity: Option<Units<2>>,
    pub size: Option<Spanned<Units<4>>>,
    pub flags: Vec<Flag>,
    pub damage: u32,
    pub reverse_every: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Flag {
    Soft,
    Hard,
    Bouncy,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FanTable {
    pub at: Option<Cell>,
    pub position: Option<Units<2>>,
    pub direction: Direction,
}

/// Lengths that the physics can add without overflow.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Vec<i32>")]
pub struct Units<const N: usize>(pub [i32; N]);

impl<const N: usize> TryFrom<Vec<i32>> for Units<N> {
    type Error = String;

    fn try_from(numbers: Vec<i32>) -> Result<Self, String> {
        if !numbers.iter().all(|number| (-REACH..=REACH).contains(number)) {
            return Err(format!("these numbers must lie from -{REACH} to {REACH}"));
        }
        numbers.try_into().map(Self).map_err(|numbers: Vec<_>| format!("expected {N} numbers, found {}", numbers.len()))
    }
}

impl From<Units<2>> for Vector {
    fn from(units: Units<2>) -> Self {
        units.0.into()
    }
}

impl From<Units<4>> for Extents {
    fn from(units: Units<4>) -> Self {
        units.0.into()
    }
}

#[derive(Default, Deserialize)]
#[serde(try_from = "Tuning")]
pub struct BoundedTuning(pub Tuning);

impl TryFrom<Tuning> for BoundedTuning {
    type Error = String;

    fn try_from(tuning: Tuning) -> Result<Self, String> {
        let table = toml::Table::try_from(tuning).map_err(|error| error.to_string())?;
        match key_out_of_bounds(&table) {
            Some(key) => Err(format!("tuning.{key} must lie from 0 to {}", Tuning::LARGEST)),
            None => Ok(Self(tuning)),
        }
    }
}

fn key_out_of_bounds(table: &toml::Table) -> Option<String> {
    table.iter().find_map(|(key, value)| match value {
        toml::Value::Table(inner) => key_out_of_bounds(inner).map(|inner| format!("{key}.{inner}")),
        toml::Value::Integer(number) if !(0..=Tuning::LARGEST.into()).contains(number) => Some(key.clone()),
        _ => None,
    })
}
