//! Small binary files, for tests and for fuzzing to start from.

use super::{fnt, sff, snd};

fn longs(numbers: &[usize]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number as u32).to_le_bytes()).collect()
}

fn shorts(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

/// A compressed image of 256 colours, with no palette.
pub fn pcx(width: u16, height: u16, bytes_per_line: u16, body: &[u8]) -> Vec<u8> {
    let size = shorts(&[0, 0, width - 1, height - 1]);
    [&[10, 5, 1, 8], &size[..], &[0; 53], &[1], &bytes_per_line.to_le_bytes(), &[0; 60], body].concat()
}

pub fn png([width, height]: [u32; 2], color: png::ColorType, depth: u8, data: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(color);
    encoder.set_depth(png::BitDepth::from_u8(depth).expect("a depth that PNG has"));
    if color == png::ColorType::Indexed {
        encoder.set_palette(vec![0; 48]);
    }
    encoder.write_header().and_then(|mut writer| writer.write_image_data(data)).expect("data of the right size");
    file
}

/// Sprites of one pixel, each given as its number and the red of its own palette, or `None` to share the last one's.
pub fn sprites_version1(sprites: &[([u8; 2], Option<u8>)]) -> Vec<u8> {
    let mut file = [sff::SIGNATURE, &[0, 1, 0, 1], &longs(&[0, sprites.len(), 32, 512])].concat();
    for &([group, image], red) in sprites {
        let mut data = pcx(1, 1, 1, &[1]);
        data.extend(red.iter().flat_map(|&red| [red; 768]));
        file.extend(longs(&[file.len() + 32 + data.len(), data.len()]));
        file.extend([5, 0, 6, 0, group, 0, image, 0, 0, 0, red.is_none().into()]);
        file.extend([0; 13].iter().chain(&data));
    }
    file
}

/// Sprites 7,0 and onwards all point at the same `data`, and have palette 1,1. After those `copies`, one more links to
/// the first, with the axis 3,4 and palette 1,2.
pub fn sprites_version2(copies: u16, [format, depth]: [u8; 2], [width, height]: [u16; 2], data: &[u8]) -> Vec<u8> {
    let (count, format) = (usize::from(copies) + 1, u16::from_le_bytes([format, depth]));
    let copy = |number| [shorts(&[7, number, width, height, 0, 0, 0, format]), longs(&[16, data.len(), 0])].concat();
    let linked = shorts(&[7, copies, width, height, 3, 4, 0, 0, 0, 0, 0, 0, 1, 0]);
    let sprites: Vec<_> = (0..copies).flat_map(copy).chain(linked).collect();
    let palettes = shorts(&[1, 1, 2, 0, 0, 0, 8, 0, 1, 2, 2, 0, 8, 0, 8, 0]);
    let colors = [0, 0, 0, 0, 10, 0, 0, 255, 0, 0, 0, 0, 20, 0, 0, 128];
    let extents = longs(&[100, count, 68, 2, 100 + sprites.len(), colors.len() + data.len(), 0, 0]);
    [sff::SIGNATURE, &[0, 1, 0, 2], &[0; 20], &extents, &palettes, &sprites, &colors, data].concat()
}

pub fn font_version1(picture: &[u8], text: &[u8]) -> Vec<u8> {
    [fnt::SIGNATURE, &longs(&[0, 32, picture.len(), 32 + picture.len(), text.len()]), picture, text].concat()
}

/// `A` is one pixel wide and `[` two. Bank 0 is white and bank 1 grey.
pub fn small_font() -> Vec<u8> {
    let picture = [&pcx(3, 1, 3, &[0xC3, 255])[..], &[100; 765], &[255; 3]].concat();
    font_version1(&picture, b"[Def]\nSize = 4,1\nSpacing = 1,0\nColors = 1\nType = Variable\n[Map]\nA 0 1\n0x5B 1 2 ;[")
}

/// A mono 8-bit WAV file at 6,000 samples a second, whose sizes are both wrong.
pub fn wave(samples: &[u8]) -> Vec<u8> {
    [b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x70\x17\0\0\x70\x17\0\0\x01\0\x08\0data\xff\xff\xff\x7f", samples]
        .concat()
}

/// A mono WAV file of 32-bit reals, at the same rate.
pub fn real_wave(samples: &[f32]) -> Vec<u8> {
    let data: Vec<_> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
    let format = [longs(&[16]), shorts(&[3, 1]), longs(&[6000, 24_000]), shorts(&[4, 32])].concat();
    [b"RIFF", &longs(&[36 + data.len()])[..], b"WAVEfmt ", &format, b"data", &longs(&[data.len()]), &data].concat()
}

/// Sounds 0,0 and onwards, under a header whose count is wrong.
pub fn sounds(waves: &[Vec<u8>]) -> Vec<u8> {
    let mut file = [snd::SIGNATURE, &[0, 0, 0, 1], &longs(&[usize::MAX, 24])].concat();
    for (number, wave) in waves.iter().enumerate() {
        file.extend(longs(&[file.len() + 16 + wave.len(), wave.len(), 0, number]).iter().chain(wave));
    }
    file
}

/// A MIDI file of one second, with a note in its first 0.3, and no reverberation.
pub fn song() -> Vec<u8> {
    b"MThd\0\0\0\x06\0\0\0\x01\0\x0aMTrk\0\0\0\x10\0\xb0\x5b\0\0\x90\x3c\x7f\x06\x80\x3c\0\x0e\xff\x2f\0".into()
}

/// A SoundFont whose one instrument holds a steady level.
pub fn sound_font() -> Vec<u8> {
    let chunk = |name: &[u8], parts: &[&[u8]]| [name, &longs(&[parts.concat().len()]), &parts.concat()].concat();
    let (name, zones) = (&[b'a'; 20][..], |end| shorts(&[0, 0, end, 0]));
    let presets = [
        chunk(b"phdr", &[name, &shorts(&[0; 9]), name, &shorts(&[0, 0, 1, 0, 0, 0, 0, 0, 0])]),
        chunk(b"pbag", &[&zones(1)]),
        chunk(b"pgen", &[&shorts(&[41, 0, 0, 0])]),
        chunk(b"inst", &[name, &shorts(&[0]), name, &shorts(&[1])]),
        chunk(b"ibag", &[&zones(2)]),
        chunk(b"igen", &[&shorts(&[54, 1, 53, 0, 0, 0])]),
        chunk(b"shdr", &[name, &longs(&[0, 90, 10, 80, 44_100]), &shorts(&[60, 0, 1]), &[0; 46]]),
    ];
    let info = chunk(b"LIST", &[b"INFO", &chunk(b"ifil", &[&shorts(&[2, 1])])]);
    let samples = chunk(b"LIST", &[b"sdta", &chunk(b"smpl", &[&shorts(&[2000; 100])])]);
    chunk(b"RIFF", &[b"sfbk", &info, &samples, &chunk(b"LIST", &[b"pdta", &presets.concat()])])
}
