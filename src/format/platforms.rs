//! A stage's `[Platforms]` section, which is our own and which M.U.G.E.N ignores. `docs/platformer.md` describes it.

use super::problem::LoadError;
use super::text::{Section, Text, show};
use crate::platformer::TileMap;

pub const TITLE: &str = "platforms";
const VERSION: i32 = 1;

/// Lengths are in the stage's own units.
#[derive(Clone, Debug)]
pub struct Platforms {
    pub map: TileMap,
    pub tile_size: f64,
    /// The map's top left corner, from the middle of the ground.
    pub origin: [f64; 2],
}

pub fn parse(text: &Text, sections: &[Section]) -> Result<Option<Platforms>, LoadError> {
    let Some(section) = sections.iter().find(|section| section.is(TITLE)) else { return Ok(None) };
    let whole = |key: &str, default: i32, most: i32, message: &str| {
        let Some(entry) = section.entry(key) else { return Ok(default) };
        let value = section.number(key).filter(|value| (1..=most).contains(value));
        value.ok_or_else(|| LoadError::at(text.locate(entry.value_span), message))
    };
    whole("version", VERSION, VERSION, "these platforms need a later release of statedef")?;
    let tile_size = f64::from(whole("tilesize", 16, 1024, "a tile's size goes from 1 to 1024")?);

    let rows: Vec<_> = section.entries().filter(|entry| entry.is("row")).collect();
    let map = TileMap::parse(rows.iter().map(|row| show(row.unquoted()))).map_err(|error| {
        let span = rows
            .get(error.row)
            .map_or(section.span, |row| row.span_of(row.unquoted()).part(error.column..error.column + 1));
        LoadError::at(text.locate(span), error.to_string())
    })?;
    let centred = [f64::from(map.columns()) / 2.0, map.rows().into()].map(|tiles| (-tiles * tile_size) as i32);
    let origin = section.numbers("origin", centred).map(f64::from);
    Ok(Some(Platforms { map, tile_size, origin }))
}
