use super::inputs::Inputs;
use super::*;
use crate::platformer::{Contacts, TileMap};

fn bundled() -> Game {
    Game::new(Arc::new(Level::bundled().unwrap()))
}

fn solution() -> Inputs {
    include_str!("../../tests/platformer/dusk-ridge.inputs").to_owned().try_into().unwrap()
}

fn on_map(rows: &[&str], checkpoints: &[Vector]) -> Game {
    let world = World::new(TileMap::parse(rows).unwrap(), Player::new(Vector::of_tile(0, 0)));
    let checkpoints = checkpoints.to_vec();
    let name = String::new();
    Game::new(Arc::new(Level { name, world, goal: None, checkpoints, pickups: vec![], hints: vec![], inputs: None }))
}

fn count(game: &mut Game, held: Buttons, frames: u32, cue: Cue) -> usize {
    (0..frames).filter(|_| game.tick(held).contains(&cue)).count()
}

#[test]
fn the_stored_inputs_finish_the_bundled_level() {
    let mut game = bundled();
    let mut touched = Contacts::empty();
    for held in solution().frames() {
        assert!(!game.is_finished());
        game.tick(held);
        touched |= game.world.player.contacts;
    }
    assert!(game.is_finished());
    assert_eq!((game.setbacks, game.pickups.len()), (0, 0));
    assert!(touched.contains(Contacts::WATER | Contacts::PUSH_UP | Contacts::PUSH_RIGHT));
    game.retry();
    assert_eq!((game.is_finished(), game.pickups.len()), (false, 3));
}

#[test]
fn leaving_the_map_returns_to_the_checkpoint_with_the_equipment() {
    let checkpoint = Vector::of_tile(2, 0);
    let mut game = on_map(&["......", "####.."], &[checkpoint]);
    game.world.player.booster = Booster::Dash;
    assert!((0..300).any(|_| game.tick(Buttons::RIGHT).contains(&Cue::Setback)));
    assert_eq!((game.world.player.position, game.world.player.booster), (checkpoint, Booster::Dash));
    game.retry();
    assert_eq!(count(&mut game, Buttons::LEFT, 10, Cue::Setback), 1);
}

#[test]
fn the_third_hurt_is_a_setback() {
    let mut game = on_map(&["x", "#"], &[]);
    assert_eq!(count(&mut game, Buttons::empty(), 200, Cue::Physics(Sound::Hurt)), 2);
    assert_eq!((game.hearts, game.setbacks), (1, 0));
    assert!((0..100).any(|_| game.tick(Buttons::empty()).contains(&Cue::Setback)));
    assert_eq!(game.hearts, HEARTS);
}

#[test]
fn feet_sound_every_ten_frames_and_on_stopping() {
    let mut game = on_map(&["........", "########"], &[]);
    assert_eq!(count(&mut game, Buttons::RIGHT, 35, Cue::Physics(Sound::Footstep)), 3);
    assert_eq!(count(&mut game, Buttons::empty(), 35, Cue::Physics(Sound::Footstep)), 1);
}

#[test]
fn every_cue_has_a_sound() {
    let file = assets::bundled("data/platformer/sounds.snd").unwrap().read_sounds().unwrap();
    use Sound::*;
    let physics = [HeadBump, Jump, Hurt, Landing, Footstep, WeakShot, Shot, Splash, Booster].map(Cue::Physics);
    for cue in physics.into_iter().chain([Cue::Pickup, Cue::Checkpoint, Cue::Setback, Cue::Goal]) {
        assert!(file.sound(cue.sound_number()).is_some(), "{cue:?}");
    }
}

#[test]
fn the_player_stays_in_sight_at_any_size() {
    const SCARF: [u8; 4] = [0xf0, 0x50, 0x48, 255];
    let (mut game, assets) = (bundled(), Assets::load().unwrap());
    let sizes = [[320, 240], [427, 240], [333, 500]];
    for (frame, held) in solution().frames().enumerate() {
        game.tick(held);
        if frame % 300 == 0 && !game.world.player.contacts.contains(Contacts::WATER) {
            let [width, height] = sizes[frame / 300 % 3];
            let mut canvas = crate::render::Canvas::new(width, height);
            game.draw(&mut canvas, &assets, &Overlay::default());
            assert!(canvas.rgba().as_chunks().0.contains(&SCARF), "on frame {frame}");
        }
    }
}
