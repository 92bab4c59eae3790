//! Gives a picture's pixels the indices of a palette. Editors and optimisers reorder a PNG's own, or drop it.

use std::collections::HashMap;

use crate::format::image::{Color, Image, Palette, Pixels};

fn rgb([red, green, blue, _]: Color) -> [u8; 3] {
    [red, green, blue]
}

/// Tells a palette's colours and their order. Colour 0 is never seen, so it does not count.
pub fn checksum(palette: &Palette) -> String {
    format!("{:08x}", crc32fast::hash(&palette[1..].iter().copied().flat_map(rgb).collect::<Vec<_>>()))
}

/// The same picture and palette, with index 0 for whatever the PNG says is clear.
pub fn with_clear_first(image: &Image, mut own: Palette) -> (Image, Palette) {
    let (Pixels::Indexed(indices), Some(clear)) = (image.pixels(), own.iter().position(|color| color[3] == 0)) else {
        return (image.clone(), own);
    };
    let moved = |&index: &u8| match index {
        _ if own[usize::from(index)][3] == 0 => 0,
        0 => clear as u8,
        _ => index,
    };
    let image = Image::indexed(image.size()[0], indices.iter().map(moved).collect());
    own.swap(0, clear);
    (image, own)
}

/// The picture in the indices of `wanted`, or the first colour that it lacks. `own` is the PNG's palette, if it has one.
pub fn by_color(image: &Image, own: Option<&Palette>, wanted: &Palette) -> Result<Image, Color> {
    let known: HashMap<_, _> =
        (0..=255).rev().map(|index| (rgb(wanted[usize::from(index)]), index)).filter(|&(_, index)| index > 0).collect();
    let pixels: Vec<(Option<u8>, Color)> = match (image.pixels(), own) {
        (Pixels::Indexed(indices), Some(own)) => {
            indices.iter().map(|&index| (Some(index), own[usize::from(index)])).collect()
        }
        (Pixels::Direct(colors), _) => colors.iter().map(|&color| (None, color)).collect(),
        _ => return Ok(image.clone()),
    };
    // Without transparency, the background is in the colour of index 0.
    let background = pixels.iter().all(|(_, color)| color[3] > 0).then(|| rgb(wanted[0]));
    let index = |&(index, color): &(Option<u8>, Color)| match index {
        _ if color[3] == 0 => Ok(0),
        // Of two places with one colour, it keeps the one that it has.
        Some(index @ 1..) if rgb(wanted[usize::from(index)]) == rgb(color) => Ok(index),
        _ => known.get(&rgb(color)).copied().or((background == Some(rgb(color))).then_some(0)).ok_or(color),
    };
    Ok(Image::indexed(image.size()[0], pixels.iter().map(index).collect::<Result<_, _>>()?))
}
