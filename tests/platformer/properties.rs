//! What holds for every map and every sequence of buttons.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use statedef::platformer::*;

pub const ALL: [(&str, fn()); 6] = [
    ("no_input_passes_through_a_wall", no_input_passes_through_a_wall),
    ("no_input_leaves_a_room_of_any_tiles", no_input_leaves_a_room_of_any_tiles),
    ("no_input_jumps_twice_in_the_air", no_input_jumps_twice_in_the_air),
    ("holding_jump_longer_never_rises_less", holding_jump_longer_never_rises_less),
    ("the_largest_numbers_never_overflow", the_largest_numbers_never_overflow),
    ("no_number_of_fans_overflows", no_number_of_fans_overflows),
];

const SIDE: usize = 10;

fn check<S: Strategy>(strategy: S, test: impl Fn(S::Value)) {
    let config = Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&strategy, |value| {
        test(value);
        Ok(())
    });
    outcome.unwrap();
}

/// A room of these tiles, with the player in a clear middle tile and walls one block thick behind `padding` of air.
fn rooms(tiles: &str, padding: usize) -> impl Strategy<Value = World> + use<> {
    vec(select(tiles.chars().collect::<Vec<_>>()), SIDE * SIDE).prop_map(move |tiles| {
        let tile = |column: usize, row: usize| match column.min(row).min(SIDE - 1 - column.max(row)) {
            0 => '#',
            depth if depth <= padding || (column, row) == (5, 5) => '.',
            _ => tiles[row * SIDE + column],
        };
        let rows = (0..SIDE).map(|row| (0..SIDE).map(|column| tile(column, row)).collect::<String>());
        World::new(TileMap::parse(rows).unwrap(), Player::new(Vector::of_tile(5, 5)))
    })
}

fn equipped(worlds: impl Strategy<Value = World>) -> impl Strategy<Value = World> {
    (worlds, select(vec![Booster::None, Booster::Lift, Booster::Dash]), 0..=3u8).prop_map(
        |(mut world, booster, gun)| {
            (world.player.booster, world.player.gun_level) = (booster, gun);
            world
        },
    )
}

fn inputs() -> impl Strategy<Value = Vec<Buttons>> {
    vec((0..64u8, 1..30usize), 1..50).prop_map(|runs| {
        runs.into_iter().flat_map(|(bits, frames)| vec![Buttons::from_bits_retain(bits); frames]).collect()
    })
}

fn no_input_passes_through_a_wall() {
    check((equipped(rooms("........~~###%xX<^>v4862", 0)), inputs()), |(mut world, inputs)| {
        for held in inputs {
            let before = world.player.position;
            world.step(held);
            let after = world.player.position;
            let (column, row) = after.tile();
            assert_ne!(world.map.tile(column, row).shape, Shape::Block);
            assert!((after.x - before.x).abs().max((after.y - before.y).abs()) < TILE, "it skipped a tile");
        }
    });
}

/// A slope entered from the back lifts the player by most of a tile (P26), so these keep clear of the walls.
fn no_input_leaves_a_room_of_any_tiles() {
    check((equipped(rooms("..............~#%xXabcdefghABCDEFGH<^>v4862", 1)), inputs()), |(mut world, inputs)| {
        for held in inputs {
            world.step(held);
            let (column, row) = world.player.position.tile();
            assert!(column.min(row) > 0 && column.max(row) < SIDE as i32 - 1);
        }
    });
}

fn no_input_jumps_twice_in_the_air() {
    check((rooms("..........~~##%efgh", 0), inputs()), |(mut world, inputs)| {
        let mut previous = Buttons::empty();
        for held in inputs {
            let before = world.player;
            let jumped = world.step(held).contains(&Sound::Jump);
            assert_eq!(jumped, before.is_grounded() && (held - previous).contains(Buttons::JUMP));
            assert!(jumped || world.player.velocity.y >= before.velocity.y.min(0), "it rose faster without a jump");
            previous = held;
        }
    });
}

fn holding_jump_longer_never_rises_less() {
    let peak = |frames| {
        let map = TileMap::parse([".", "#"]).unwrap();
        let mut world = World::new(map, Player::new(Vector::of_tile(0, 0)));
        let heights = (0..80).map(|frame| {
            world.step(if (1..=frames).contains(&frame) { Buttons::JUMP } else { Buttons::empty() });
            -world.player.position.y
        });
        heights.max().unwrap()
    };
    let peaks: Vec<_> = (1..60).map(peak).collect();
    assert!(peaks.is_sorted() && peaks[58] > 2 * peaks[0]);
}

fn the_largest_numbers_never_overflow() {
    let number = || select(vec![-REACH, -TILE, 0, 5 * TILE, REACH]);
    let vector = move || (number(), number()).prop_map(|(x, y)| Vector::new(x, y));
    let solidity = select(vec![Solidity::None, Solidity::Soft, Solidity::Hard]);
    let sprite =
        (vector(), vector(), vector(), solidity, any::<bool>()).prop_map(|(at, speed, size, solidity, bouncy)| {
            let mut sprite = Sprite::new(at, Extents::symmetric(size.x.abs(), size.y.abs()), solidity);
            (sprite.velocity, sprite.bouncy, sprite.reverse_every) = (speed, bouncy, 3);
            sprite
        });
    let parts = (equipped(rooms(".#", 0)), vector(), vector(), vec(sprite, 0..4), inputs());
    check(parts, |(mut world, position, velocity, sprites, inputs)| {
        (world.player.position, world.player.velocity, world.sprites) = (position, velocity, sprites);
        world.fans.push(Fan::new(velocity, Direction::Left));
        for &held in inputs.iter().take(60) {
            world.step(held);
            assert!(world.player.position.x.abs() < 3 * REACH);
        }
    });
}

fn no_number_of_fans_overflows() {
    let mut world = World::new(TileMap::parse(["."]).unwrap(), Player::new(Vector::default()));
    world.tuning.fan_push = Tuning::LARGEST;
    world.fans = vec![Fan::new(Vector::of_tile(1, 0), Direction::Left); 40_000];
    for _ in 0..2 {
        world.step(Buttons::LEFT);
        assert_eq!(world.player.velocity.x, -REACH);
    }
}
