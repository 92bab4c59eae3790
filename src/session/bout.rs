//! A match being played, by any mix of people and the CPU.

use std::sync::Arc;

use super::verdict::Verdict;
use super::watchdog::Watchdog;
use crate::cpu::Cpu;
use crate::fight::event::Observer;
use crate::fight::world::setup::Setup;
use crate::fight::{Fight, Inputs};

/// A copy of it is a snapshot.
#[derive(Clone, Debug)]
pub struct Bout {
    pub fight: Fight,
    cpu: Cpu,
    watchdog: Watchdog,
}

impl Bout {
    pub fn new(setup: impl Into<Arc<Setup>>) -> Self {
        let fight = Fight::new(setup);
        Self { cpu: Cpu::new(&fight.setup), fight, watchdog: Watchdog::default() }
    }

    /// Plays one tick. The CPU's players ignore their `inputs`; the result is what was played, for a replay.
    #[inline]
    pub fn step(&mut self, mut inputs: Inputs, observer: Option<&mut Observer>) -> Inputs {
        self.cpu.choose(&self.fight.world, &mut inputs);
        self.fight.step(&inputs, observer);
        inputs
    }

    /// Where nobody is there to give up on a round that never ends, call this after every tick.
    pub fn watch(&mut self) {
        self.watchdog.follow(&self.fight);
    }

    pub fn is_over(&self) -> bool {
        self.fight.is_over() || self.watchdog.has_given_up()
    }

    /// Of a match that is over.
    pub fn verdict(&self) -> Verdict {
        self.watchdog.verdict(&self.fight)
    }

    /// Goes on with other content or AI levels.
    pub fn rebind(&mut self, setup: Arc<Setup>) {
        self.cpu = Cpu::new(&setup);
        self.fight.rebind(setup);
    }

    /// Plays to the end with nobody at the keys.
    pub fn play_out(&mut self) -> Verdict {
        while !self.is_over() {
            self.step(Inputs::default(), None);
            self.watch();
        }
        self.verdict()
    }

    /// Saves or restores a snapshot, without allocating once the buffers have grown.
    pub fn copy_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.fight.setup, &source.fight.setup) {
            self.fight.setup = source.fight.setup.clone();
        }
        self.fight.world.clone_from(&source.fight.world);
        self.cpu.copy_from(&source.cpu);
        self.watchdog = source.watchdog;
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::fight::event::Detail;
    use crate::fight::world::slot::Side;
    use crate::session::game::{self, Game, GameOptions};

    fn bout(names: [&Path; 2]) -> Bout {
        let game = Game::bundled(&GameOptions::default()).unwrap();
        let mut entrants = Vec::new();
        for (side, name) in Side::BOTH.into_iter().zip(names) {
            game::enter(&mut entrants, game.character(name).unwrap(), side, 8);
            entrants[side.index()].power = Some(3000);
            entrants[side.index()].life = Some(300);
        }
        Bout::new(game.setup(entrants, game.stage(None).unwrap(), 1))
    }

    /// Declares a test on the bundled fighters, and one on community characters.
    macro_rules! for_each_pair {
        ($($test:ident),*) => {$(
            mod $test {
                use super::*;

                #[test]
                fn bundled() {
                    $test(["mira", "bram"].map(Path::new), 2000);
                }

                #[test]
                #[ignore = "needs the corpus"]
                fn community() {
                    let chars = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus/community/chars");
                    for pair in [["yiori-yagami", "kyoudou-senna-songfu"], ["sf3-ken-gm", "venom-ggxx-muteki"]] {
                        $test(pair.map(|name| chars.join(name)).each_ref().map(|path| &**path), 1000);
                    }
                }
            }
        )*};
    }

    for_each_pair!(rewinding_changes_nothing, plain_and_optimised_triggers_agree, a_warm_tick_does_not_allocate);

    /// On every tick it strays down another path, comes back, and must then match a bout that never strayed.
    fn rewinding_changes_nothing(names: [&Path; 2], ticks: i32) {
        let mut straight = bout(names);

        let (mut rewound, mut snapshot) = (straight.clone(), straight.clone());
        let (mut expected, mut seen) = (Observer::default(), Observer::default());
        for tick in 0..ticks {
            snapshot.copy_from(&rewound);
            rewound.fight.world.random.below(2);
            rewound.step(Inputs::default(), None);
            rewound.copy_from(&snapshot);
            let inputs = straight.step(Inputs::default(), Some(&mut expected));
            assert_eq!(rewound.step(Inputs::default(), Some(&mut seen)), inputs, "inputs on tick {tick}");
            assert!(rewound.fight.world == straight.fight.world, "{names:?} differ on tick {tick}");
        }
        assert!(seen.events == expected.events);
        assert!(seen.events.iter().any(|event| matches!(event, crate::fight::event::Event::Contact { .. })));
    }

    /// An explained tick evaluates the plain trees, and any other runs the optimised programs.
    fn plain_and_optimised_triggers_agree(names: [&Path; 2], ticks: i32) {
        let mut optimised = bout(names);
        let (mut plain, mut observer) = (optimised.clone(), Observer::new(Detail::Reasons));
        for tick in 0..ticks {
            observer.events.clear();
            plain.step(Inputs::default(), Some(&mut observer));
            optimised.step(Inputs::default(), None);
            assert!(plain.fight.world == optimised.fight.world, "{names:?} differ on tick {tick}");
        }
    }

    /// The first pass grows the buffers that the second reuses.
    fn a_warm_tick_does_not_allocate(names: [&Path; 2], ticks: i32) {
        let start = bout(names);
        let mut playing = start.clone();
        let mut play = || {
            playing.copy_from(&start);
            allocation_counter::measure(|| (0..ticks).for_each(|_| _ = playing.step(Inputs::default(), None)))
                .count_total
        };
        assert!(play() > 0, "the counter counts nothing");
        assert_eq!(play(), 0, "{names:?}");
    }
}
