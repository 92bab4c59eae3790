//! A character's text files.

use super::{Folder, Target, bundled};
use crate::format::text::Text;
use crate::script::animations::Animations;

pub const TARGETS: &[Target] = &[Target { name: "animations", run: animations, seeds: animation_seeds }];

fn animation_seeds() -> Vec<Vec<u8>> {
    bundled("chars/mira/mira.air").chunks(1500).take(20).map(Vec::from).collect()
}

fn animations(input: &[u8]) {
    let text: Text = Folder::with(&[("fuzzed.air", input)]).place("fuzzed.air").read_text().expect("a small file");
    for action in Animations::compile(&text, &mut Vec::new()).actions {
        for time in [i32::MIN, -1, 0, 1, 100, i32::MAX] {
            assert!(action.element_at(time).is_some_and(|(index, _)| index < action.elements.len()));
        }
    }
}
