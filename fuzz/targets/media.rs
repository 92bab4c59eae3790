//! The binary files: sprites, pictures, fonts and sounds.

use png::ColorType;

use super::{Target, bundled};
use crate::audio::{Loop, Mixer, Sounds, Voice};
use crate::format::fnt::FontFile;
use crate::format::image::{BLACK_PALETTE, Sprite};
use crate::format::limit::Allowance;
use crate::format::sff::{Owner, SpriteFile};
use crate::format::snd::SoundFile;
use crate::format::{self, act, pcx, samples};
use crate::render::{Canvas, Paint, Placement};

pub const TARGETS: &[Target] = &[
    Target { name: "sprites", run: sprites, seeds: sprite_seeds },
    Target { name: "pictures", run: pictures, seeds: picture_seeds },
    Target { name: "sounds", run: sounds, seeds: sound_seeds },
];

fn png_seeds() -> [Vec<u8>; 4] {
    [(ColorType::Indexed, 4, 2), (ColorType::Grayscale, 16, 8), (ColorType::Rgb, 8, 12), (ColorType::Rgba, 8, 16)]
        .map(|(color, depth, bytes)| samples::png([2, 2], color, depth, &vec![0x12; bytes]))
}

fn sprite_seeds() -> Vec<Vec<u8>> {
    let version2 = |format, body: &[u8]| samples::sprites_version2(2, format, [3, 3], &[&[0; 4], body].concat());
    let packed = [[0, 8], [0, 24], [0, 32], [2, 8], [3, 5], [4, 5]]
        .map(|format| version2(format, &[0b1100, 0x21, 0x42, 0x02, 2, 0x00, 1, 0]));
    let pngs = png_seeds().into_iter().zip([10, 10, 11, 12]).map(|(png, format)| version2([format, 8], &png));
    pngs.chain(packed)
        .chain([samples::sprites_version1(&[([0, 0], Some(1)), ([0, 1], None), ([0, 2], None)])])
        .collect()
}

fn sprites(input: &[u8]) {
    let Ok(file) = SpriteFile::parse(input.to_vec().into(), Owner::Character) else { return };
    file.listing().filter_map(|(_, _, sprite)| sprite.ok()).for_each(draw);
    for number in file.numbers() {
        assert!(file.sprite(number).is_some() != file.damage(number).is_some());
    }
    assert!(file.palette_numbers().all(|number| file.palette(number).is_some()));
}

fn draw(sprite: Sprite) {
    let mut canvas = Canvas::new(8, 8);
    for angle in [0.0, 30.0] {
        canvas.draw(sprite, &Placement { angle, ..Placement::at([4.0; 2]) }, &Paint::default());
    }
}

fn picture_seeds() -> Vec<Vec<u8>> {
    png_seeds().into_iter().chain([samples::pcx(3, 2, 4, &[1, 0xC5, 2, 3, 9]), samples::small_font()]).collect()
}

/// The input is tried as a palette, a PCX image, a PNG file and a font.
fn pictures(input: &[u8]) {
    let palette = act::parse(input).or(pcx::palette(input)).unwrap_or(BLACK_PALETTE);
    let images = [pcx::decode(input, &Allowance::new(1 << 24, input)), format::png::decode(input).map(|file| file.0)];
    images.iter().flatten().for_each(|image| draw(Sprite { image, axis: [0; 2], palette: &palette }));
    if let Ok(font) = FontFile::version1(input) {
        ('\0'..='\u{100}').filter_map(|letter| font.glyph(letter, 1)).for_each(draw);
    }
}

fn sound_seeds() -> Vec<Vec<u8>> {
    let mut seeds = vec![samples::wave(&[0, 128, 255, 9]), samples::real_wave(&[0.0, 1.0, -0.5])];
    seeds.push(samples::sounds(&seeds));
    seeds.push(include_bytes!("../../tests/fixtures/tone.mp3").into());
    seeds.push(bundled("stages/shrine.ogg")[..8500].into());
    seeds
}

/// The input is tried as a sound file, and as music.
fn sounds(input: &[u8]) {
    if let Some(file) = SoundFile::parse(input.to_vec().into()) {
        let (numbers, sounds, mut mixer) = (file.numbers(), Sounds::new(file), Mixer::offline(6000));
        numbers.into_iter().for_each(|number| mixer.play(&sounds, number, Voice { looping: true, ..Voice::default() }));
        let mut mix = [0.0; 32];
        mixer.render(&mut mix);
        assert!(mix.iter().all(|sample| sample.is_finite()));
    } else if let Ok(music) = Loop::of(input.into(), 1500, Some(3000)) {
        assert!(music.take(10).all(|piece| !piece.is_empty()));
    }
}
