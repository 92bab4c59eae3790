//! ACT palettes: 256 colours, stored last first.

use super::image::{Palette, palette_from_rgb};

pub const BYTES: usize = 768;

/// Anything after the colours, such as Photoshop's count of them, is ignored.
pub fn parse(bytes: &[u8]) -> Option<Palette> {
    let mut palette = palette_from_rgb(bytes.get(..BYTES)?);
    palette.reverse();
    Some(palette)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_colour_of_the_file_is_the_last_of_the_palette() {
        let mut bytes = vec![0; 772];
        bytes[..3].copy_from_slice(&[1, 2, 3]);
        assert_eq!(parse(&bytes).unwrap()[255], [1, 2, 3, 255]);
        assert_eq!(parse(&bytes[..700]), None);
    }
}
