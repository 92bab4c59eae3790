//! The quick, seeded share of fuzzing that runs with every other test.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use rayon::prelude::*;

use super::targets;

const CASES: u32 = 48;

/// What sizes, counts and numbers are most often mishandled at.
const EXTREMES: &[&[u8]] = &[
    b"\0\0\0\0",
    b"\xff\xff\xff\xff",
    b"\xff\xff\xff\x7f",
    b"\xff\x7f",
    b"2147483647",
    b"-2147483648",
    b"9.9e99",
    b"-1",
];

#[derive(Clone, Debug)]
enum Mutation {
    Truncate(Index),
    Set(Index, u8),
    Overwrite(Index, &'static [u8]),
    Insert(Index, &'static [u8]),
}

impl Mutation {
    fn any() -> impl Strategy<Value = Self> {
        prop_oneof![
            1 => any::<Index>().prop_map(Self::Truncate),
            4 => (any::<Index>(), any::<u8>()).prop_map(|(place, byte)| Self::Set(place, byte)),
            4 => (any::<Index>(), select(EXTREMES)).prop_map(|(place, bytes)| Self::Overwrite(place, bytes)),
            2 => (any::<Index>(), select(EXTREMES)).prop_map(|(place, bytes)| Self::Insert(place, bytes)),
        ]
    }

    fn apply(&self, input: &mut Vec<u8>) {
        let (place, removed, added) = match self {
            Self::Truncate(place) => (place, input.len(), &[][..]),
            Self::Set(place, byte) => (place, 1, std::slice::from_ref(byte)),
            Self::Overwrite(place, bytes) => (place, bytes.len(), *bytes),
            Self::Insert(place, bytes) => (place, 0, *bytes),
        };
        let start = place.index(input.len() + 1);
        input.splice(start..(start + removed).min(input.len()), added.iter().copied());
    }
}

#[test]
fn every_target_survives_mutations_of_its_seeds() {
    targets().par_bridge().for_each(|target| {
        let seeds = (target.seeds)();
        let config =
            Config { cases: CASES, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
        let result = TestRunner::new(config).run(&(0..seeds.len(), vec(Mutation::any(), 0..6)), |(seed, mutations)| {
            let mut input = seeds[seed].clone();
            mutations.iter().for_each(|mutation| mutation.apply(&mut input));
            (target.run)(&input);
            Ok(())
        });
        assert_eq!(result.map_err(|error| error.to_string()), Ok(()), "{}", target.name);
    });
}
