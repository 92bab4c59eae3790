use super::*;
use crate::format::image::Pixels;
use crate::format::samples::{sprites_version1 as version1, sprites_version2 as version2};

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
    let file = SpriteFile::parse(version2(1, [2, 8], [2, 1], &[2, 0, 0, 0, 0x42, 1]).into(), Owner::Other).unwrap();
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

#[test]
fn a_chain_that_loops_ends_where_it_began() {
    let mut bytes = version1(&[([0, 0], Some(1))]);
    bytes[20..24].fill(0xFF);
    bytes[32..36].copy_from_slice(&[32, 0, 0, 0]);
    assert_eq!(SpriteFile::parse(bytes.into(), Owner::Other).unwrap().numbers().count(), 1);
}

#[test]
fn a_sprite_past_the_limit_is_refused() {
    let file = SpriteFile::parse(version2(1, [2, 8], [8192, 8192], &[0; 8]).into(), Owner::Other).unwrap();
    assert!(file.damage([7, 0]).unwrap().starts_with("8192x8192 is past the limit"));
}

#[test]
fn sprites_that_share_their_data_run_out_of_allowance() {
    let file = SpriteFile::parse(version2(100, [2, 8], [4096, 4096], &[0; 8]).into(), Owner::Other).unwrap();
    assert_eq!((0..100).filter(|&number| file.sprite([7, number]).is_some()).count(), 15);
    assert_eq!(file.damage([7, 99]), Some("a file of this size may decode to 256 MiB at most"));
}
