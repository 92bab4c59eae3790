//! PNG files as authors edit them: indexed ones keep their indices.

use png::{BitDepth, ColorType, Decoder, Encoder, Transformations};

use super::image::{Image, Palette, Pixels, palette_from_rgb};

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
            &indices[..]
        }
        Pixels::Direct(colors) => {
            encoder.set_color(ColorType::Rgba);
            colors.as_flattened()
        }
    };
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(data).and(writer.finish()));
    written.map(|()| file).map_err(|error| error.to_string())
}

/// The image, and its palette if it is indexed.
pub fn decode(file: &[u8]) -> Result<(Image, Option<Palette>), String> {
    let text = |error: png::DecodingError| format!("not a usable PNG file: {error}");
    let mut decoder = Decoder::new(std::io::Cursor::new(file));
    let is_indexed = decoder.read_header_info().map_err(text)?.color_type == ColorType::Indexed;
    if !is_indexed {
        decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
    }
    let mut reader = decoder.read_info().map_err(text)?;
    let is_plausible =
        reader.info().raw_row_length().saturating_mul(reader.info().height as usize) / BEST_COMPRESSION <= file.len();
    let mut bytes = vec![0; reader.output_buffer_size().filter(|_| is_plausible).ok_or("the PNG file is cut short")?];
    let frame = reader.next_frame(&mut bytes).map_err(text)?;
    let width = frame.width as usize;
    Ok(match (frame.color_type, frame.bit_depth) {
        (ColorType::Indexed, depth) => {
            let bits = depth as usize;
            let index = |row: &[u8], x: usize| row[x * bits / 8] << (x * bits % 8) >> (8 - bits);
            let indices = bytes.chunks(frame.line_size).flat_map(|row| (0..width).map(move |x| index(row, x)));
            (Image::indexed(width, indices.collect()), reader.info().palette.as_deref().map(palette_from_rgb))
        }
        (ColorType::GrayscaleAlpha, BitDepth::Eight) => (
            Image::direct(
                width,
                bytes.as_chunks().0.iter().map(|&[grey, opacity]| [grey, grey, grey, opacity]).collect(),
            ),
            None,
        ),
        _ => (Image::direct(width, bytes.as_chunks().0.to_vec()), None),
    })
}
