//! The PCX images inside version 1 sprite files and fonts.

use nom::bytes::complete::take;
use nom::number::complete::{le_u16, u8 as byte};
use nom::{IResult, Parser};

use super::image::{Image, Palette, admit, palette_from_rgb};
use super::limit::Allowance;

pub const PALETTE_BYTES: usize = 768;

struct Header {
    is_compressed: bool,
    depth: u8,
    size: [usize; 2],
    planes: usize,
    bytes_per_line: usize,
}

fn header(input: &[u8]) -> IResult<&[u8], Header, ()> {
    let (input, (_, encoding, depth)) = (take(2_u8), byte, byte).parse(input)?;
    let (input, (left, top, right, bottom)) = (le_u16, le_u16, le_u16, le_u16).parse(input)?;
    let (input, (_, planes, bytes_per_line, _)) = (take(53_u8), byte, le_u16, take(60_u8)).parse(input)?;
    let size = [right.wrapping_sub(left), bottom.wrapping_sub(top)].map(|span| span.wrapping_add(1).into());
    let (planes, bytes_per_line) = (planes.into(), bytes_per_line.into());
    Ok((input, Header { is_compressed: encoding == 1, depth, size, planes, bytes_per_line }))
}

/// The palette at the end of the file. Its marker byte is not required, since some tools leave it out.
pub fn palette(file: &[u8]) -> Option<Palette> {
    let (body, _) = header(file).ok()?;
    Some(palette_from_rgb(body.last_chunk::<PALETTE_BYTES>()?))
}

/// Decodes as many rows as the file holds.
pub fn decode(file: &[u8], allowance: &Allowance) -> Result<Image, String> {
    let (body, header) = header(file).map_err(|_| "the PCX header is cut short")?;
    let [width, height] = header.size;
    let line = header.bytes_per_line * header.planes;
    if header.depth != 8 || !matches!(header.planes, 1 | 3) {
        return Err("the PCX image has neither 256 colours nor 24 bits".into());
    }
    if line == 0 || header.bytes_per_line + 1 < width {
        return Err("the PCX image's lines are shorter than its width".into());
    }
    admit([width.max(header.bytes_per_line), height], header.planes == 1, body, allowance)?;
    let wanted = line * height;
    let lines = if header.is_compressed { expand(body, wanted) } else { body.iter().take(wanted).copied().collect() };
    let at = |line: &[u8], index| line.get(index).copied().unwrap_or(0);
    Ok(if header.planes == 1 {
        let mut indices = Vec::with_capacity(lines.len());
        for line in lines.chunks(line) {
            let end = indices.len() + width;
            indices.extend_from_slice(line);
            indices.resize(end, 0);
        }
        Image::indexed(width, indices)
    } else {
        let plane = header.bytes_per_line;
        let color = |line, x| [at(line, x), at(line, x + plane), at(line, x + 2 * plane), 255];
        Image::direct(width, lines.chunks(line).flat_map(|line| (0..width).map(move |x| color(line, x))).collect())
    })
}

/// An image of 256 colours. No run crosses the end of a line.
pub fn encode([width, height]: [u16; 2], indices: &[u8], palette: &Palette) -> Vec<u8> {
    let mut file = [[10, 5], [1, 8], [0; 2], [0; 2], (width - 1).to_le_bytes(), (height - 1).to_le_bytes()].concat();
    file.resize(65, 0);
    file.extend([&[1][..], &width.next_multiple_of(2).to_le_bytes(), &[1]].concat());
    file.resize(128, 0);
    for line in indices.chunks(width.into()) {
        for run in line.chunk_by(u8::eq).flat_map(|run| run.chunks(0x3F)) {
            file.extend((run.len() > 1 || run[0] >= 0xC0).then_some(0xC0 | run.len() as u8));
            file.push(run[0]);
        }
        file.extend((width % 2 == 1).then_some(0));
    }
    file.push(12);
    file.extend(palette.iter().flat_map(|color| &color[..3]));
    file
}

fn expand(body: &[u8], wanted: usize) -> Vec<u8> {
    let mut bytes = body.iter().copied();
    let mut output = Vec::new();
    while output.len() < wanted
        && let Some(first) = bytes.next()
    {
        match first {
            0xC0.. => output.resize(output.len() + usize::from(first & 0x3F), bytes.next().unwrap_or(0)),
            _ => output.push(first),
        }
    }
    output.truncate(wanted);
    output
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::image::Pixels;
    use crate::format::samples::pcx as file;

    fn decode(file: &[u8]) -> Result<Image, String> {
        super::decode(file, &Allowance::new(1 << 20, file))
    }

    #[test]
    fn padding_is_dropped_and_runs_may_cross_lines() {
        let image = decode(&file(3, 2, 4, &[1, 0xC5, 2, 3, 9])).unwrap();
        assert_eq!(*image.pixels(), Pixels::Indexed(vec![1, 2, 2, 2, 2, 3]));
    }

    #[test]
    fn only_the_rows_that_exist_are_allocated() {
        assert_eq!(decode(&file(2, 200, 2, &[1, 2, 3])).unwrap().size(), [2, 2]);
    }
}
