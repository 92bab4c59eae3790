//! The pixel encodings of version 2 sprite files. Output grows with the data, never with the size a header claims.

use std::io::Cursor;

use png::{ColorType, Transformations};

use crate::format::image::Image;

/// The most that deflate can expand its input by.
const DEFLATE_RATIO: usize = 1032;

pub fn decode(format: u8, depth: u8, size: [usize; 2], data: &[u8]) -> Result<Image, String> {
    let wanted = size[0] * size[1];
    // Compressed data starts with its expanded length, which the size already gives.
    let body = data.get(4..).unwrap_or_default();
    let mut indices = Vec::new();
    match (format, depth) {
        (0, 24) => return Ok(direct(size[0], data.chunks_exact(3).take(wanted))),
        (0, 32) => return Ok(direct(size[0], data.chunks_exact(4).take(wanted))),
        (0, _) => indices.extend(data.iter().take(wanted)),
        (2, _) => _ = rle8(body.iter().copied(), wanted, &mut indices),
        (3, _) => _ = rle5(body.iter().copied(), wanted, &mut indices),
        (4, _) => _ = lz5(body.iter().copied(), wanted, &mut indices),
        (10..=12, _) => return png(body, format == 10).map_err(|error| error.to_string()),
        _ => return Err(format!("unknown pixel format {format}")),
    }
    indices.truncate(wanted);
    Ok(Image::indexed(size[0], indices))
}

fn direct<'a>(width: usize, pixels: impl Iterator<Item = &'a [u8]>) -> Image {
    let color = |pixel: &[u8]| match *pixel {
        [grey] => [grey, grey, grey, 255],
        [grey, alpha] => [grey, grey, grey, alpha],
        [red, green, blue] => [red, green, blue, 255],
        _ => pixel.try_into().unwrap_or_default(),
    };
    Image::direct(width, pixels.map(color).collect())
}

fn run(output: &mut Vec<u8>, index: u8, length: usize) {
    output.resize(output.len() + length, index);
}

/// Like the two below, gives `None` when the data ends early.
fn rle8(mut bytes: impl Iterator<Item = u8>, wanted: usize, output: &mut Vec<u8>) -> Option<()> {
    while output.len() < wanted {
        match bytes.next()? {
            packet @ 0x40..0x80 => run(output, bytes.next()?, (packet & 0x3F).into()),
            index => output.push(index),
        }
    }
    Some(())
}

/// A long run of any colour, then up to 127 short runs of 5-bit colours.
fn rle5(mut bytes: impl Iterator<Item = u8>, wanted: usize, output: &mut Vec<u8>) -> Option<()> {
    while output.len() < wanted {
        let (length, packet) = (bytes.next()?, bytes.next()?);
        let index = if packet & 0x80 == 0 { 0 } else { bytes.next()? };
        run(output, index, usize::from(length) + 1);
        for _ in 0..packet & 0x7F {
            let short = bytes.next()?;
            run(output, short & 0x1F, usize::from(short >> 5) + 1);
        }
    }
    Some(())
}

/// Each bit of a control byte chooses a run or a copy of earlier pixels.
fn lz5(mut bytes: impl Iterator<Item = u8>, wanted: usize, output: &mut Vec<u8>) -> Option<()> {
    // The top two bits of four short copies make up the distance of the fourth.
    let (mut recycled, mut short_copies) = (0, 0);
    let mut next = || bytes.next().map(usize::from);
    while output.len() < wanted {
        let control = next()?;
        for bit in 0..8 {
            let packet = next()?;
            if control >> bit & 1 == 0 {
                run(output, packet as u8 & 0x1F, if packet >> 5 == 0 { next()? + 8 } else { packet >> 5 });
                continue;
            }
            let (distance, length) = if packet & 0x3F == 0 {
                (packet << 2 | next()?, next()? + 3)
            } else {
                recycled = (recycled << 2 | packet >> 6) & 0xFF;
                short_copies = (short_copies + 1) % 4;
                (if short_copies == 0 { recycled } else { next()? }, (packet & 0x3F) + 1)
            };
            let start = output.len().checked_sub(distance + 1)?;
            for source in start..start + length {
                output.push(output[source]);
            }
        }
    }
    Some(())
}

/// An indexed PNG takes its colours from the sprite file's palettes, not from its own.
fn png(data: &[u8], is_indexed: bool) -> Result<Image, png::DecodingError> {
    let mut decoder = png::Decoder::new(Cursor::new(data));
    decoder.ignore_checksums(true);
    let header = decoder.read_header_info()?;
    let is_indexed = is_indexed && matches!(header.color_type, ColorType::Indexed | ColorType::Grayscale);
    if header.raw_row_length().saturating_mul(header.height as usize) / DEFLATE_RATIO > data.len() {
        return Err(png::DecodingError::LimitsExceeded);
    }
    if !is_indexed {
        decoder.set_transformations(Transformations::normalize_to_color8());
    }
    let mut reader = decoder.read_info()?;
    let mut bytes = vec![0; reader.output_buffer_size().ok_or(png::DecodingError::LimitsExceeded)?];
    let frame = reader.next_frame(&mut bytes)?;
    bytes.truncate(frame.buffer_size());
    let (width, depth) = (frame.width as usize, frame.bit_depth as usize);
    if !is_indexed {
        return Ok(direct(width, bytes.chunks_exact(frame.color_type.samples())));
    }
    if depth != 8 {
        let kept = depth.min(8);
        let index = |line: &[u8], x: usize| line[x * depth / 8] << (x * depth % 8) >> (8 - kept);
        bytes = bytes.chunks_exact(frame.line_size).flat_map(|line| (0..width).map(|x| index(line, x))).collect();
    }
    Ok(Image::indexed(width, bytes))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::image::Pixels;

    fn indices(format: u8, width: usize, body: &[u8]) -> Vec<u8> {
        match decode(format, 8, [width, 1], &[&[0; 4], body].concat()).unwrap().pixels() {
            Pixels::Indexed(indices) => indices.clone(),
            Pixels::Direct(_) => panic!("not indexed"),
        }
    }

    #[test]
    fn rle8_has_runs_and_single_pixels() {
        assert_eq!(indices(2, 5, &[0x43, 7, 0x80, 0x41, 0x44]), [7, 7, 7, 0x80, 0x44]);
    }

    #[test]
    fn rle5_has_long_and_short_runs() {
        assert_eq!(indices(3, 7, &[1, 0x82, 200, 0x23, 0x04, 1, 0]), [200, 200, 3, 3, 4, 0, 0]);
    }

    #[test]
    fn lz5_copies_earlier_pixels() {
        assert_eq!(indices(4, 9, &[0b1100, 0x21, 0x42, 0x02, 2, 0x00, 1, 0]), [1, 2, 2, 1, 2, 2, 2, 2, 2]);
    }

    #[test]
    fn a_png_with_four_bits_a_pixel_keeps_its_indices() {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 3, 1);
        encoder.set_color(ColorType::Indexed);
        encoder.set_depth(png::BitDepth::Four);
        encoder.set_palette(vec![0; 48]);
        encoder.write_header().unwrap().write_image_data(&[0x1F, 0x30]).unwrap();
        assert_eq!(indices(10, 3, &file), [1, 15, 3]);
    }
}
