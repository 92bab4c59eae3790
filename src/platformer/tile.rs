//! The kinds of tile, and the legend that writes them.

use super::geometry::{Direction, PIXEL};

/// One square of a map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Tile {
    /// What it does to a body.
    pub shape: Shape,
    /// Whether it is under water.
    pub water: bool,
}

/// What a tile does to a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// Nothing.
    #[default]
    Empty,
    /// Solid on all four sides.
    Block,
    /// Hurts.
    Spike,
    /// Solid below a slanted surface.
    Floor(Slope),
    /// Solid above a slanted surface.
    Ceiling(Slope),
    /// Wind, or a current in water.
    Push(Direction),
}

/// A surface that crosses half of a tile's height (P26).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slope {
    /// Whether it climbs to the right.
    pub climbs: bool,
    /// Whether it crosses the upper half of the tile.
    pub high: bool,
}

impl Slope {
    /// How far below the tile's centre the surface lies, at `distance` to the right of that centre.
    pub fn surface(self, distance: i32) -> i32 {
        let middle = if self.high { -4 * PIXEL } else { 4 * PIXEL };
        if self.climbs { middle - distance / 2 } else { middle + distance / 2 }
    }
}

/// Each shape's dry and wet symbol.
const LEGEND: [(char, char, Shape); 15] = [
    ('.', '~', Shape::Empty),
    ('#', '%', Shape::Block),
    ('x', 'X', Shape::Spike),
    ('a', 'A', Shape::Ceiling(Slope { climbs: true, high: false })),
    ('b', 'B', Shape::Ceiling(Slope { climbs: true, high: true })),
    ('c', 'C', Shape::Ceiling(Slope { climbs: false, high: true })),
    ('d', 'D', Shape::Ceiling(Slope { climbs: false, high: false })),
    ('e', 'E', Shape::Floor(Slope { climbs: false, high: true })),
    ('f', 'F', Shape::Floor(Slope { climbs: false, high: false })),
    ('g', 'G', Shape::Floor(Slope { climbs: true, high: false })),
    ('h', 'H', Shape::Floor(Slope { climbs: true, high: true })),
    ('<', '4', Shape::Push(Direction::Left)),
    ('^', '8', Shape::Push(Direction::Up)),
    ('>', '6', Shape::Push(Direction::Right)),
    ('v', '2', Shape::Push(Direction::Down)),
];

impl Tile {
    /// The tile that a symbol of the map legend stands for.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        let &(_, wet, shape) = LEGEND.iter().find(|&&(dry, wet, _)| symbol == dry || symbol == wet)?;
        Some(Self { shape, water: symbol == wet })
    }

    pub(super) fn symbols() -> String {
        LEGEND.iter().map(|entry| entry.0).chain([' ']).chain(LEGEND.iter().map(|entry| entry.1)).collect()
    }
}
