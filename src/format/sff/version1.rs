//! The directory of a version 1 sprite file: a chain of subheaders, each followed by a PCX image.

use std::collections::HashSet;

use nom::bytes::complete::take;
use nom::number::complete::{le_i16, le_u16, le_u32, u8 as byte};
use nom::{IResult, Parser};

use super::{Directory, Encoding, Entry, Key, Owner, within};
use crate::format::pcx;

/// Whatever the header says: some tools write 512 there.
const SUBHEADER_BYTES: usize = 32;

struct Subheader {
    next: usize,
    length: usize,
    axis: [i16; 2],
    number: Key,
    link: usize,
    shares_palette: bool,
}

fn subheader(input: &[u8]) -> IResult<&[u8], Subheader, ()> {
    let fields = (le_u32, le_u32, le_i16, le_i16, le_u16, le_u16, le_u16, byte, take(13_u8));
    fields
        .map(|(next, length, x, y, group, image, link, shares_palette, _)| Subheader {
            next: next as usize,
            length: length as usize,
            axis: [x, y],
            number: [group, image],
            link: link.into(),
            shares_palette: shares_palette != 0,
        })
        .parse(input)
}

pub fn read(file: &[u8], owner: Owner) -> Option<Directory> {
    let (_, (_, count, first)) = (take(20_u8), le_u32::<_, ()>, le_u32).parse(file).ok()?;
    let mut directory = Directory::default();
    let mut offset = first as usize;
    let (mut palette, mut visited) = (0, HashSet::new());
    // The count ends the chain, since the last link is rarely 0; the file's size ends one whose subheaders overlap.
    for _ in 0..(count as usize).min(file.len() / SUBHEADER_BYTES) {
        let unread = file.get(offset..).filter(|_| visited.insert(offset));
        let Some((_, header)) = unread.and_then(|rest| subheader(rest).ok()) else { break };
        let start = offset + SUBHEADER_BYTES;
        let (image, own_palette) = if header.length == 0 {
            directory.entries.get(header.link).map_or((usize::MAX, 0), |linked| (linked.image, linked.palette))
        } else {
            // Where the length and the next offset disagree, the offset is right.
            let data = within(file, start, header.next.checked_sub(start).unwrap_or(header.length));
            if (!header.shares_palette || directory.palettes.is_empty())
                && directory.palettes.len() <= file.len() / pcx::PALETTE_BYTES
                && let Some(colors) = pcx::palette(&file[data.clone()])
            {
                palette = directory.palettes.len();
                directory.palettes.push(colors);
            }
            (directory.add_image(Encoding::Pcx, data), palette)
        };
        directory.entries.push(Entry { number: header.number, axis: header.axis, image, palette: own_palette });
        if header.next == 0 {
            break;
        }
        offset = header.next;
    }
    // The character's palette is whichever these two have, and so that of all who share it (`picture/shared-palettes`).
    // Without a sprite 0,0 it is none (`picture/no-first-sprite`).
    let has_own = owner == Owner::Character && directory.entries.iter().any(|entry| entry.number == [0, 0]);
    for number in [[0, 0], [9000, 0]].into_iter().filter(|_| has_own) {
        let wearer = directory.entries.iter().find(|entry| entry.number == number);
        directory.palette_numbers.extend(wearer.map(|entry| ([1, 1], entry.palette)));
    }
    Some(directory)
}
