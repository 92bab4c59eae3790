//! The pixel encodings of version 2 sprite files. Output grows with the data, never with the size a header claims.

use crate::format::image::{Image, admit};
use crate::format::limit::Allowance;
use crate::format::png;

/// What the table of sprites says of a sprite's data.
#[derive(Clone, Copy, Debug)]
pub struct Compression {
    pub format: u8,
    pub depth: u8,
    pub size: [usize; 2],
}

impl Compression {
    pub fn decode(self, data: &[u8], allowance: &Allowance) -> Result<Image, String> {
        let Self { format, depth, size } = self;
        // Compressed data starts with its expanded length, which the size already gives.
        let body = data.get(4..).unwrap_or_default();
        if let 10..=12 = format {
            return png::decode_sprite(body, format == 10, allowance);
        }
        let is_direct = matches!((format, depth), (0, 24 | 32));
        admit(size, !is_direct, data, allowance)?;
        let (wanted, mut indices) = (size[0] * size[1], Vec::new());
        match format {
            0 if is_direct => {
                let pixels = data.chunks_exact(usize::from(depth / 8)).take(wanted);
                return Ok(Image::direct(size[0], pixels.map(png::color).collect()));
            }
            0 => indices.extend(data.iter().take(wanted)),
            2 => _ = rle8(body.iter().copied(), wanted, &mut indices),
            3 => _ = rle5(body.iter().copied(), wanted, &mut indices),
            4 => _ = lz5(body.iter().copied(), wanted, &mut indices),
            _ => return Err(format!("unknown pixel format {format}")),
        }
        indices.truncate(wanted);
        Ok(Image::indexed(size[0], indices))
    }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::image::Pixels;

    fn indices(format: u8, width: usize, body: &[u8]) -> Vec<u8> {
        let compression = Compression { format, depth: 8, size: [width, 1] };
        match compression.decode(&[&[0; 4], body].concat(), &Allowance::new(0, body)).unwrap().pixels() {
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
}
