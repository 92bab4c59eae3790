//! Writes sprite files of version 1.01, with every sprite a PCX image.

use super::SIGNATURE;
use super::write::{NewSprite, indices_of, long, short};
use crate::format::image::Palette;
use crate::format::pcx;

const HEADER_BYTES: usize = 512;
const SUBHEADER_BYTES: usize = 32;

pub fn write(palettes: &[([u16; 2], Palette)], sprites: &[NewSprite]) -> Result<Vec<u8>, String> {
    let wears_costume = |sprite: &NewSprite| palettes.get(sprite.palette).is_some_and(|(number, _)| *number == [1, 1]);
    let groups: std::collections::HashSet<_> = sprites.iter().map(|sprite| sprite.number[0]).collect();
    let counts = [groups.len(), sprites.len(), HEADER_BYTES, SUBHEADER_BYTES].map(long);
    let mut file =
        [SIGNATURE, &[0, 1, 0, 1], &counts.into_iter().collect::<Result<Vec<_>, _>>()?.concat(), &[1]].concat();
    file.resize(HEADER_BYTES, 0);
    let mut follows_costume = false;
    for sprite in in_chains(sprites, wears_costume) {
        let indices = indices_of(sprite)?;
        let is_shared = std::mem::replace(&mut follows_costume, wears_costume(sprite)) && follows_costume;
        let [width, height] = sprite.image.size();
        let image = pcx::encode([short(width)?, short(height)?], indices, &palettes[sprite.palette].1);
        let start = file.len();
        file.extend([long(start + SUBHEADER_BYTES + image.len())?, long(image.len())?].concat());
        file.extend([sprite.axis.map(i16::to_le_bytes), sprite.number.map(u16::to_le_bytes)].as_flattened().concat());
        file.extend([0, 0, is_shared.into()]);
        file.resize(start + SUBHEADER_BYTES, 0);
        file.extend(image);
    }
    Ok(file)
}

/// A sprite takes the player's palette only in an unbroken chain with sprite 0,0 or 9000,0, so strays join the first.
fn in_chains(sprites: &[NewSprite], wears_costume: impl Fn(&NewSprite) -> bool) -> Vec<&NewSprite> {
    let chains: Vec<_> = sprites.chunk_by(|one, next| wears_costume(one) && wears_costume(next)).collect();
    let is_anchor = |sprite: &NewSprite| wears_costume(sprite) && matches!(sprite.number, [0 | 9000, 0]);
    let (strays, mut others): (Vec<_>, Vec<_>) =
        chains.into_iter().partition(|chain| wears_costume(&chain[0]) && !chain.iter().any(is_anchor));
    let Some(first) = others.iter().position(|chain| chain.iter().any(is_anchor)) else {
        return sprites.iter().collect();
    };
    others.splice(first + 1..first + 1, strays);
    others.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::image::{BLACK_PALETTE, Image};
    use crate::format::sff::{Owner, SpriteFile};

    #[test]
    fn a_sprite_added_after_a_portrait_still_wears_the_costume() {
        let numbers = [([0, 0], 0), ([9000, 1], 1), ([200, 0], 0)];
        let image = Image::indexed(3, vec![0xC5, 1, 1, 2, 2, 2]);
        let sprites =
            numbers.map(|(number, palette)| NewSprite { number, axis: [0; 2], image: image.clone(), palette });
        let bytes = write(&[([1, 1], BLACK_PALETTE), ([9, 9], BLACK_PALETTE)], &sprites).unwrap();
        let file = SpriteFile::parse(bytes.into(), Owner::Character).unwrap();
        assert_eq!(numbers.map(|(number, _)| file.wears(number.map(i32::from), [1, 1])), [true, false, true]);
        assert_eq!(*file.sprite([200, 0]).unwrap().image, image);
    }
}
