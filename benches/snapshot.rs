//! Saving and restoring a match in the middle of a fight. `STATEDEF_CHARACTER` names another character to measure.

use divan::{Bencher, black_box};
use statedef::{Game, Keys, Match, Options};

fn main() {
    divan::main();
}

fn mid_fight() -> Match {
    let game = Game::bundled().unwrap();
    let character = game.character(std::env::var("STATEDEF_CHARACTER").unwrap_or("mira".into())).unwrap();
    let mut options = Options::default();
    options.ai = [8, 8];
    let mut fight = game.start([&character; 2], &game.stage("shrine").unwrap(), &options);
    (0..1000).for_each(|_| fight.step([Keys::empty(); 2]));
    fight
}

#[divan::bench(sample_size = 1000)]
fn save(bencher: Bencher) {
    let fight = mid_fight();
    let mut snapshot = fight.snapshot();
    bencher.bench_local(|| fight.save(black_box(&mut snapshot)));
}

/// The longest rollback, with a snapshot before each tick. The match moves on by a tick for each.
#[divan::bench(sample_size = 1, sample_count = 2000)]
fn go_back_8_ticks_and_play_them_again(bencher: Bencher) {
    let mut fight = mid_fight();
    let mut snapshots = [(); 8].map(|()| fight.snapshot());
    bencher.bench_local(|| {
        snapshots.rotate_left(1);
        fight.restore(&snapshots[0]).unwrap();
        for snapshot in &mut snapshots {
            fight.save(snapshot);
            fight.step([Keys::empty(); 2]);
        }
    });
}

#[divan::bench(sample_size = 1000)]
fn restore(bencher: Bencher) {
    let mut fight = mid_fight();
    let snapshot = fight.snapshot();
    bencher.bench_local(|| fight.restore(black_box(&snapshot)));
}
