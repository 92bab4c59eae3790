//! The platformer physics used alone: runs over a hill, jumps a spike, and prints the path taken.

use statedef::platformer::{Buttons, MapError, Player, TileMap, Vector, World};

const ROOM: [&str; 7] = [
    "########################",
    "#......................#",
    "#......................#",
    "#......................#",
    "#......................#",
    "#...gh##ef.....x.......#",
    "########################",
];

fn main() -> Result<(), MapError> {
    let mut world = World::new(TileMap::parse(ROOM)?, Player::new(Vector::of_tile(1, 5)));
    world.tuning.dry.jump_speed = 1200;

    let mut picture = ROOM.map(|row| row.chars().collect::<Vec<_>>());
    for frame in 1..=240 {
        let (column, row) = world.player.position.tile();
        picture[row as usize][column as usize] = 'o';
        let held = if (12..18).contains(&column) { Buttons::RIGHT | Buttons::JUMP } else { Buttons::RIGHT };
        for sound in world.step(held) {
            println!("frame {frame}: {sound:?}");
        }
    }
    for row in picture {
        println!("{}", String::from_iter(row));
    }
    println!("ends at {:?}, touching {}", world.player.position, world.player.contacts);
    Ok(())
}
