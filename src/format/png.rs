//! PNG files, as authors edit them and as sprite files hold them. Indexed ones keep their indices.

use std::io::Cursor;

use png::{ColorType, Decoder, Encoder, Transformations};

use super::image::{Color, Image, Palette, Pixels, admit, palette_from_rgb, unmultiplied};
use super::limit::Allowance;

/// Deflate cannot do better, so a header that claims more is wrong.
const BEST_COMPRESSION: usize = 1032;

/// An image with no pixels becomes one clear pixel, since a PNG cannot be empty.
pub fn encode(image: &Image, palette: &Palette) -> Result<Vec<u8>, String> {
    if image.size().contains(&0) {
        return encode(&Image::indexed(1, vec![0]), palette);
    }
    let (mut file, [width, height]) = (Vec::new(), image.size());
    let mut encoder = Encoder::new(&mut file, width as u32, height as u32);
    let data = match image.pixels() {
        Pixels::Indexed(indices) => {
            encoder.set_color(ColorType::Indexed);
            encoder.set_palette(palette.iter().flat_map(|color| &color[..3]).copied().collect::<Vec<_>>());
            encoder.set_trns(&[0][..]);
            indices.clone()
        }
        Pixels::Direct(colors) => {
            encoder.set_color(ColorType::Rgba);
            colors.iter().copied().flat_map(unmultiplied).collect()
        }
    };
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&data).and(writer.finish()));
    written.map(|()| file).map_err(|error| error.to_string())
}

/// An author's file: the image, and its palette if it is indexed, in which each colour is clear or opaque.
pub fn decode(file: &[u8]) -> Result<(Image, Option<Palette>), String> {
    read(Decoder::new(Cursor::new(file)), file, &[ColorType::Indexed], &Allowance::new(usize::MAX, file))
}

/// A sprite, whose checksums M.U.G.E.N ignores. If it `is_indexed` it takes its colours from the sprite file's
/// palettes, so that even greys are indices.
pub fn decode_sprite(file: &[u8], is_indexed: bool, allowance: &Allowance) -> Result<Image, String> {
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.ignore_checksums(true);
    let indexed = if is_indexed { &[ColorType::Indexed, ColorType::Grayscale][..] } else { &[] };
    read(decoder, file, indexed, allowance).map(|(image, _)| image)
}

/// The samples of the `indexed` types are taken as indices.
fn read(
    mut decoder: Decoder<Cursor<&[u8]>>,
    file: &[u8],
    indexed: &[ColorType],
    allowance: &Allowance,
) -> Result<(Image, Option<Palette>), String> {
    let unusable = |error: png::DecodingError| format!("not a usable PNG file: {error}");
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(unusable)?;
    let (is_indexed, [width, height]) =
        (indexed.contains(&header.color_type), [header.width, header.height].map(|side| side as usize));
    if header.raw_row_length().saturating_mul(height) / BEST_COMPRESSION > file.len() {
        return Err("the PNG file is cut short".into());
    }
    admit([width, height], is_indexed, file, allowance)?;
    if !is_indexed {
        decoder.set_transformations(Transformations::normalize_to_color8());
    }
    let mut reader = decoder.read_info().map_err(unusable)?;
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut bytes).map_err(unusable)?;
    bytes.truncate(frame.buffer_size());
    let (width, depth) = (frame.width as usize, frame.bit_depth as usize);
    if !is_indexed {
        return Ok((Image::direct(width, bytes.chunks_exact(frame.color_type.samples()).map(color).collect()), None));
    }
    if depth != 8 {
        let index = |line: &[u8], x: usize| line[x * depth / 8] << (x * depth % 8) >> (8 - depth.min(8));
        bytes = bytes.chunks_exact(frame.line_size).flat_map(|line| (0..width).map(|x| index(line, x))).collect();
    }
    let mut palette = reader.info().palette.as_deref().map(palette_from_rgb);
    let opacities = reader.info().trns.iter().flat_map(|opacities| opacities.iter());
    palette
        .iter_mut()
        .flatten()
        .zip(opacities)
        .filter(|(_, opacity)| **opacity == 0)
        .for_each(|(color, _)| color[3] = 0);
    Ok((Image::indexed(width, bytes), palette))
}

/// The colour of a pixel of one to four samples.
pub(super) fn color(samples: &[u8]) -> Color {
    match *samples {
        [grey] => [grey, grey, grey, 255],
        [grey, opacity] => [grey, grey, grey, opacity],
        [red, green, blue] => [red, green, blue, 255],
        _ => samples.try_into().unwrap_or_default(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::image::BLACK_PALETTE;
    use crate::format::samples;

    #[test]
    fn four_bits_a_pixel_keep_their_indices() {
        let (image, _) = decode(&samples::png([3, 1], ColorType::Indexed, 4, &[0x1F, 0x30])).unwrap();
        assert_eq!(*image.pixels(), Pixels::Indexed(vec![1, 15, 3]));
    }

    #[test]
    fn translucent_colours_do_not_darken_when_written_and_read() {
        let colors = (0..=255).flat_map(|opacity| (0..=255).map(move |red| [red, 255, 0, opacity]));
        let image = Image::direct(256, colors.collect());
        assert!(decode(&encode(&image, &BLACK_PALETTE).unwrap()).unwrap().0 == image);
    }

    #[test]
    fn a_picture_past_the_limit_is_refused() {
        let tall = samples::png([1, 40_000], ColorType::Grayscale, 1, &[0; 40_000]);
        assert!(decode(&tall).unwrap_err().starts_with("1x40000 is past the limit of 32768 pixels a side"));
    }
}
