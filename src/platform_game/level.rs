//! Checks a level file and builds its world.

use std::ops::Range;

use toml::Spanned;

use super::assets::bundled;
use super::inputs::Inputs;
use super::level_file::{Cell, Flag, Item, LevelFile, SpriteTable, Units, VERSION, Versioned};
use crate::content::place::Place;
use crate::format::document::Document;
use crate::format::problem::LoadError;
use crate::platformer::{Extents, Fan, Player, Shape, Solidity, Sprite, TILE, TileMap, Vector, World};

/// Sprites, fans, pick-ups, signs and checkpoints are each looked at on every frame.
const MAX_THINGS: usize = 10_000;

#[derive(Clone, Debug)]
pub struct Level {
    pub name: String,
    /// The world before its first frame.
    pub world: World,
    pub goal: Option<Vector>,
    pub checkpoints: Vec<Vector>,
    pub pickups: Vec<(Vector, Item)>,
    pub hints: Vec<(Vector, String)>,
    pub inputs: Option<Inputs>,
}

impl Level {
    pub fn bundled() -> Result<Self, LoadError> {
        Self::load(&bundled("data/platformer/dusk-ridge.toml")?)
    }

    pub fn load(place: &Place) -> Result<Self, LoadError> {
        Self::parse(&place.read_document()?, &place.stem())
    }

    pub fn parse(document: &Document, unnamed: &str) -> Result<Self, LoadError> {
        if let Some(version) = document.parse::<Versioned>()?.version.filter(|version| *version.get_ref() != VERSION) {
            let message = format!("this release reads levels of version {VERSION}, not {}", version.get_ref());
            return Err(document.fault(version.span().start, message));
        }
        let file: LevelFile = document.parse()?;
        let counts = [file.sprite.len(), file.fan.len(), file.pickup.len(), file.hint.len(), file.checkpoints.len()];
        if counts.iter().sum::<usize>() > MAX_THINGS {
            let message = format!("a level has at most {MAX_THINGS} sprites, fans, pick-ups, hints and checkpoints");
            return Err(LoadError::in_file(document.name(), message));
        }
        let map = read_map(document, &file.map)?;
        let reader = Reader { document, map: &map };
        reader.check_frames(&file)?;
        let player = reader.player(&file)?;
        let sprites = each(&file.sprite, |table| reader.sprite(table))?;
        let fans = each(&file.fan, |table| {
            let fan = table.get_ref();
            Ok(Fan::new(reader.place(fan.at.as_ref(), fan.position, table.span())?, fan.direction))
        })?;
        let goal = file.goal.as_ref().map(|cell| reader.open_cell(cell)).transpose()?;
        let checkpoints = each(&file.checkpoints, |cell| reader.open_cell(cell))?;
        let pickups = each(&file.pickup, |pickup| Ok((reader.open_cell(&pickup.at)?, pickup.item)))?;
        let hints = each(&file.hint, |hint| Ok((reader.cell(&hint.at)?, hint.text.clone())))?;

        let mut world = World::new(map, player);
        (world.sprites, world.fans, world.tuning) = (sprites, fans, file.tuning.0);
        let name = file.name.unwrap_or_else(|| unnamed.to_owned());
        Ok(Self { name, world, goal, checkpoints, pickups, hints, inputs: file.inputs })
    }
}

fn each<T, U>(items: &[T], read: impl Fn(&T) -> Result<U, LoadError>) -> Result<Vec<U>, LoadError> {
    items.iter().map(read).collect()
}

fn read_map(document: &Document, rows: &[Spanned<String>]) -> Result<TileMap, LoadError> {
    if rows.is_empty() {
        return Err(LoadError::in_file(document.name(), "a level needs a `map`: a list of rows of tiles"));
    }
    TileMap::parse(rows.iter().map(Spanned::get_ref)).map_err(|error| {
        // Every tile before the fault is one byte, and one more is the opening quote.
        let offset = rows.get(error.row).map_or(0, |row| row.span().start + 1 + error.column);
        document.fault(offset, error.to_string())
    })
}

/// Reads the things that stand on a map.
struct Reader<'a> {
    document: &'a Document,
    map: &'a TileMap,
}

impl Reader<'_> {
    fn cell(&self, cell: &Cell) -> Result<Vector, LoadError> {
        let ([column, row], columns, rows) = (*cell.get_ref(), self.map.columns(), self.map.rows());
        if (0..columns).contains(&column) && (0..rows).contains(&row) {
            return Ok(Vector::of_tile(column, row));
        }
        let message = format!("row {row}, column {column} is outside the map, of {rows} rows and {columns} columns");
        Err(self.document.fault(cell.span().start, message))
    }

    /// A cell that the player must be able to enter.
    fn open_cell(&self, cell: &Cell) -> Result<Vector, LoadError> {
        let [column, row] = *cell.get_ref();
        if self.map.tile(column, row).shape == Shape::Block {
            return Err(self
                .document
                .fault(cell.span().start, format!("row {row}, column {column} is inside a block")));
        }
        self.cell(cell)
    }

    fn place(&self, at: Option<&Cell>, position: Option<Units<2>>, table: Range<usize>) -> Result<Vector, LoadError> {
        match (at, position) {
            (Some(cell), None) => self.cell(cell),
            (None, Some(position)) => Ok(position.into()),
            _ => Err(self.document.fault(table.start, "give either `at = [column, row]` or `position = [x, y]`")),
        }
    }

    fn player(&self, file: &LevelFile) -> Result<Player, LoadError> {
        let mut player = Player::new(match (&file.start, file.position) {
            (Some(cell), None) => self.open_cell(cell)?,
            (None, Some(position)) => position.into(),
            _ => {
                let message = "a level needs either `start = [column, row]` or `position = [x, y]`";
                return Err(LoadError::in_file(self.document.name(), message));
            }
        });
        player.velocity = file.velocity.map(Vector::from).unwrap_or_default();
        player.booster = file.booster;
        player.gun_level = if file.machine_gun { Player::TOP_GUN_LEVEL } else { 0 };
        Ok(player)
    }

    fn sprite(&self, spanned: &Spanned<SpriteTable>) -> Result<Sprite, LoadError> {
        let table = spanned.get_ref();
        let size = match &table.size {
            Some(size) if size.get_ref().0.iter().any(|&extent| extent < 0) => {
                return Err(self.document.fault(size.span().start, "an extent cannot be negative"));
            }
            Some(size) => Extents::from(*size.get_ref()),
            None => Extents::symmetric(TILE / 2, TILE / 2),
        };
        let solidity = match (table.flags.contains(&Flag::Soft), table.flags.contains(&Flag::Hard)) {
            (true, _) => Solidity::Soft,
            (false, true) => Solidity::Hard,
            (false, false) => Solidity::None,
        };
        let mut sprite = Sprite::new(self.place(table.at.as_ref(), table.position, spanned.span())?, size, solidity);
        sprite.velocity = table.velocity.map(Vector::from).unwrap_or_default();
        sprite.bouncy = table.flags.contains(&Flag::Bouncy);
        sprite.damage = table.damage;
        sprite.reverse_every = table.reverse_every;
        Ok(sprite)
    }

    fn check_frames(&self, file: &LevelFile) -> Result<(), LoadError> {
        match (&file.frames, file.inputs.as_ref().map(Inputs::length)) {
            (Some(frames), Some(length)) if *frames.get_ref() != length => Err(self
                .document
                .fault(frames.span().start, format!("`frames` must equal the length of `inputs`, {length}"))),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fault(rest: &str) -> String {
        let text = format!("map = [\n  \"#..#\",\n  \"####\",\n]\n{rest}");
        Level::parse(&Document::new("a.toml", text.as_bytes()), "a").unwrap_err().to_string()
    }

    #[test]
    fn every_fault_says_where_it_is() {
        for (rest, expected) in [
            ("start = [1, 1]", "a.toml:5:9: row 1, column 1 is inside a block"),
            ("start = [1, 0]\ngoal = [4, 0]", "a.toml:6:8: row 0, column 4 is outside the map"),
            ("", "a.toml: a level needs either `start"),
            ("version = 2\nlava = true", "a.toml:5:11: this release reads levels of version 1, not 2"),
            ("strat = [1, 0]", "a.toml:5:1: unknown field `strat`"),
            ("position = [2147483647, 0]", "a.toml:5:12: these numbers must lie from"),
            ("start = [1, 0]\n[[fan]]\ndirection = \"up\"", "a.toml:6:1: give either `at"),
            ("start = [1, 0]\n[[sprite]]\nsize = [1, -1, 1, 1]", "a.toml:7:8: an extent cannot be negative"),
            ("[tuning]\ndry.gravity = -1", "a.toml:5:1: tuning.dry.gravity must lie from 0"),
            ("inputs = \"R*2 Q*1\"", "a.toml:5:10: \"Q*1\" is not BUTTONS*FRAMES"),
            ("inputs = \"R*4000000000 R*4000000000\"", "a.toml:5:10: inputs last at most"),
            (&format!("checkpoints = [{}]", "[1, 0],".repeat(10_001)), "a.toml: a level has at most 10000 sprites"),
            ("frames = 3\ninputs = \"R*2\"", "a.toml:5:10: `frames` must equal"),
        ] {
            assert!(fault(rest).starts_with(expected), "{}", fault(rest));
        }
    }

    #[test]
    fn a_bad_tile_has_its_line_row_and_column() {
        let error = Level::parse(&Document::new("a.toml", b"map = [\r\n  \"...\",\r\n  \"..?\"]"), "a").unwrap_err();
        assert!(error.to_string().starts_with("a.toml:3:6: map row 1, column 2: '?' is not a tile"), "{error}");
    }

    #[test]
    fn a_level_of_version_1_still_opens() {
        let level = Level::load(&Place::on_disk("tests/platformer/level-version-1.toml")).unwrap();
        assert_eq!((level.name.as_str(), level.goal), ("Every key", Some(Vector::of_tile(14, 3))));
        assert_eq!(level.world.player.position, Vector::of_tile(1, 3));
        assert_eq!(level.checkpoints, [Vector::of_tile(5, 3)]);
        assert_eq!(level.pickups[2], (Vector::of_tile(4, 3), Item::MachineGun));
        assert_eq!(level.hints, [(Vector::of_tile(1, 3), "Go right.".to_owned())]);
        assert_eq!((level.world.sprites[0].solidity, level.world.sprites[0].bouncy), (Solidity::Hard, true));
        assert_eq!((level.world.fans.len(), level.world.tuning.dry.gravity), (2, 70));
    }
}
