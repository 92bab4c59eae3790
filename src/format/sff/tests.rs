use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::format::image::Pixels;

/// Sprites of one pixel, each given as its number and the red of its own palette, or `None` to share the last one's.
fn version1(sprites: &[([u8; 2], Option<u8>)]) -> Vec<u8> {
    let mut file =
        [SIGNATURE, &[0, 1, 0, 1, 0, 0, 0, 0, sprites.len() as u8, 0, 0, 0, 32, 0, 0, 0, 0, 2, 0, 0]].concat();
    for &([group, image], red) in sprites {
        let mut data = pcx::tests::file(1, 1, 1, &[1]);
        data.extend(red.iter().flat_map(|&red| [red; 768]));
        file.extend(((file.len() + 32 + data.len()) as u32).to_le_bytes());
        file.extend((data.len() as u32).to_le_bytes());
        file.extend([5, 0, 6, 0, group, 0, image, 0, 0, 0, red.is_none().into()]);
        file.extend([0; 13].iter().chain(&data));
    }
    file
}

/// Sprite 7,0 has two RLE8 pixels and palette 1,1; sprite 7,1 links to it, with palette 1,2.
fn version2() -> Vec<u8> {
    let words = |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let header = [SIGNATURE, &[0, 1, 0, 2], &[0; 20], &words(&[68, 0, 2, 0, 124, 0, 2, 0, 156, 0, 22, 0, 0, 0, 0, 0])];
    let sprites = [[7, 0, 2, 1, 0, 0, 0, 0x0802, 16, 0, 6, 0, 0, 0], [7, 1, 2, 1, 3, 4, 0, 0, 0, 0, 0, 0, 1, 0]];
    let palettes = [[1, 1, 2, 0, 0, 0, 8, 0], [1, 2, 2, 0, 8, 0, 8, 0]];
    let data = vec![0, 0, 0, 0, 10, 0, 0, 255, 0, 0, 0, 0, 20, 0, 0, 128, 2, 0, 0, 0, 0x42, 1];
    [header.concat(), words(sprites.as_flattened()), words(palettes.as_flattened()), data].concat()
}

fn reds(file: &SpriteFile) -> Vec<u8> {
    file.numbers().map(|number| file.sprite(number).unwrap().palette[1][0]).collect()
}

#[test]
fn a_version_1_sprite_may_share_the_palette_before_it() {
    let bytes = version1(&[([9, 0], Some(1)), ([9, 1], Some(2)), ([9, 2], None), ([0, 0], Some(3)), ([0, 1], None)]);
    assert_eq!(reds(&SpriteFile::parse(bytes.clone().into(), Owner::Other).unwrap()), [1, 2, 2, 3, 3]);
    let character = SpriteFile::parse(bytes.into(), Owner::Character).unwrap();
    assert!(character.wears([0, 1], [1, 1]) && !character.wears([9, 0], [1, 1]));
}

#[test]
fn a_linked_sprite_keeps_its_own_axis_and_palette() {
    let file = SpriteFile::parse(version2().into(), Owner::Other).unwrap();
    let linked = file.sprite([7, 1]).unwrap();
    assert_eq!(*linked.image.pixels(), Pixels::Indexed(vec![1, 1]));
    assert_eq!((linked.axis, linked.palette[1]), ([3, 4], [20, 0, 0, 128]));
}

#[test]
fn sprites_are_decoded_only_when_asked_for() {
    let file = SpriteFile::parse(version1(&[([0, 0], Some(1)), ([0, 1], None)]).into(), Owner::Other).unwrap();
    file.sprite([0, 1]).unwrap();
    let decoded: Vec<_> = file.directory.images.iter().map(|image| image.decoded.get().is_some()).collect();
    assert_eq!(decoded, [false, true]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_file_gives_each_sprite_or_a_reason(new: bool, edits: [(u8, u8); 6], cut in 0..40_usize) {
        let mut bytes = if new { version2() } else { version1(&[([0, 0], Some(1)), ([0, 1], None)]) };
        bytes.truncate(bytes.len() - cut);
        for (at, value) in edits {
            let at = 16 + usize::from(at) % (bytes.len() - 16);
            bytes[at] = value;
        }
        let file = SpriteFile::parse(bytes.into(), Owner::Character).unwrap();
        for number in file.numbers() {
            prop_assert!(file.sprite(number).is_some() != file.damage(number).is_some());
        }
    }
}
