//! The grid of tiles, and queries that suit a body of any size and speed.

use super::geometry::{HALF_TILE, REACH, TILE, Vector, tile_index};
use super::tile::{Shape, Tile};

/// The most columns or rows, which keeps every tile within reach.
const LONGEST_SIDE: usize = (REACH / TILE) as usize;

/// A rectangle of tiles. Tile (column, row) is centred on [`Vector::of_tile`], and everything outside is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileMap {
    columns: i32,
    rows: i32,
    tiles: Vec<Tile>,
}

/// Why a map could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("map row {row}, column {column}: {reason}")]
pub struct MapError {
    /// The row at fault, counted from 0.
    pub row: usize,
    /// The column at fault, counted from 0.
    pub column: usize,
    reason: String,
}

impl TileMap {
    /// Reads rows of equal length from the top down, in the legend of `docs/platformer.md`.
    pub fn parse(rows: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, MapError> {
        let mut tiles = Vec::new();
        let mut width = 0;
        for (row, text) in rows.into_iter().enumerate() {
            let fault = |column, reason| MapError { row, column, reason };
            let before = tiles.len();
            for (column, symbol) in text.as_ref().chars().enumerate() {
                if row.max(column) >= LONGEST_SIDE {
                    return Err(fault(column, format!("a map is at most {LONGEST_SIDE} tiles each way")));
                }
                let unknown = || fault(column, format!("{symbol:?} is not a tile; the tiles are {}", Tile::symbols()));
                tiles.push(Tile::from_symbol(symbol).ok_or_else(unknown)?);
            }
            let length = tiles.len() - before;
            if row == 0 {
                width = length;
            } else if length != width {
                return Err(fault(length.min(width), format!("this row has {length} tiles, but row 0 has {width}")));
            }
        }
        if tiles.is_empty() {
            return Err(MapError { row: 0, column: 0, reason: "the map has no tiles".into() });
        }
        Ok(Self { columns: width as i32, rows: (tiles.len() / width) as i32, tiles })
    }

    /// The width in tiles.
    pub fn columns(&self) -> i32 {
        self.columns
    }

    /// The height in tiles.
    pub fn rows(&self) -> i32 {
        self.rows
    }

    /// The tile at this place, which is empty outside the map.
    pub fn tile(&self, column: i32, row: i32) -> Tile {
        self.index(column, row).map(|index| self.tiles[index]).unwrap_or_default()
    }

    /// Replaces a tile, as when a door opens. Returns the old one, or `None` outside the map.
    pub fn replace(&mut self, column: i32, row: i32, tile: Tile) -> Option<Tile> {
        self.index(column, row).map(|index| std::mem::replace(&mut self.tiles[index], tile))
    }

    fn index(&self, column: i32, row: i32) -> Option<usize> {
        let inside = (0..self.columns).contains(&column) && (0..self.rows).contains(&row);
        inside.then(|| (row * self.columns + column) as usize)
    }

    /// The y of the first block top or floor slope under `point`, however far down.
    ///
    /// The point's own tile counts, so a point that has sunk into the ground gets a y above itself.
    pub fn floor_below(&self, point: Vector) -> Option<i32> {
        let (column, first) = point.tile();
        (first.max(0)..self.rows).find_map(|row| match self.tile(column, row).shape {
            Shape::Block => Some(row * TILE - HALF_TILE),
            Shape::Floor(slope) => Some(row * TILE + slope.surface(point.x - column * TILE)),
            _ => None,
        })
    }

    /// The y of the first block underside or ceiling slope over `point`, however far up. Its own tile counts.
    pub fn ceiling_above(&self, point: Vector) -> Option<i32> {
        let (column, first) = point.tile();
        (0..=first.min(self.rows - 1)).rev().find_map(|row| match self.tile(column, row).shape {
            Shape::Block => Some(row * TILE + HALF_TILE),
            Shape::Ceiling(slope) => Some(row * TILE + slope.surface(point.x - column * TILE)),
            _ => None,
        })
    }

    /// The x of the first block side met by an upright edge, from `top` to `bottom`, that moves from `from` to `to`.
    ///
    /// A side that the edge starts flush with stops it; one that it has already passed, or only reaches, does not.
    /// Slopes are never walls. To let a wide body climb them, keep `bottom` a step above its feet.
    pub fn wall_between(&self, from: i32, to: i32, top: i32, bottom: i32) -> Option<i32> {
        let rows = tile_index(top).max(0)..=tile_index(bottom.saturating_sub(1)).min(self.rows - 1);
        let blocked = |&column: &i32| rows.clone().any(|row| self.tile(column, row).shape == Shape::Block);
        let last = self.columns - 1;
        if to > from {
            let ahead = (tile_index(from.saturating_sub(1)) + 1).max(0)..=tile_index(to - 1).min(last);
            ahead.into_iter().find(blocked).map(|column| column * TILE - HALF_TILE)
        } else {
            let ahead = tile_index(to).max(0)..=(tile_index(from) - 1).min(last);
            ahead.rev().find(blocked).map(|column| column * TILE + HALF_TILE)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn room() -> TileMap {
        TileMap::parse(["##ab##", "#....#", "#..gh#", "######"]).unwrap()
    }

    #[test]
    fn faults_have_a_row_and_a_column() {
        let place = |rows: &[&str]| TileMap::parse(rows).map_err(|error| (error.row, error.column)).unwrap_err();
        assert_eq!(place(&["...", "..é"]), (1, 2));
        assert_eq!(place(&["...", "...", "."]), (2, 1));
        assert_eq!(place(&["...", "....."]), (1, 3));
        assert_eq!(place(&[]), (0, 0));
    }

    #[test]
    fn floors_and_ceilings_follow_slopes() {
        assert_eq!(room().floor_below(Vector::of_tile(1, 1)), Some(3 * TILE - HALF_TILE));
        assert_eq!(room().floor_below(Vector::new(3 * TILE + 1000, TILE)), Some(2 * TILE + 2048 - 500));
        assert_eq!(room().floor_below(Vector::of_tile(9, -9)), None);
        assert_eq!(room().ceiling_above(Vector::of_tile(1, 2)), Some(HALF_TILE));
        assert_eq!(room().ceiling_above(Vector::of_tile(3, 2)), Some(-2048));
    }

    #[test]
    fn walls_stop_an_edge_at_any_speed() {
        let (left, right) = (HALF_TILE, 5 * TILE - HALF_TILE);
        let wall = |from, to| room().wall_between(from, to, HALF_TILE, 3 * TILE - HALF_TILE);
        assert_eq!(wall(TILE, i32::MAX), Some(right));
        assert_eq!(wall(TILE, i32::MIN), Some(left));
        assert_eq!((wall(right, right + 1), wall(left, left - 1)), (Some(right), Some(left)));
        assert_eq!((wall(left, right), wall(right, left), wall(left, left)), (None, None, None));
    }
}
