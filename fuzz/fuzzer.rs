//! Hands the target that `scripts/fuzz` names to libFuzzer.
#![no_main]

use std::sync::LazyLock;
use std::{env, fs, path::Path, process};

use statedef::fuzz::{Target, targets};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("FUZZ_TARGET").unwrap_or_default();
    targets().find(|target| target.name == name).unwrap_or_else(|| {
        targets().for_each(|target| println!("{}", target.name));
        process::exit(i32::from(!name.is_empty()))
    })
});

fn write_seeds() {
    for (index, seed) in (TARGET.seeds)().iter().enumerate() {
        let corpus = env::var_os("FUZZ_CORPUS").expect("scripts/fuzz names the corpus");
        fs::write(Path::new(&corpus).join(format!("seed-{index}")), seed).expect("the corpus can be written");
    }
}

libfuzzer_sys::fuzz_target!(init: write_seeds(), |input: &[u8]| (TARGET.run)(input));
