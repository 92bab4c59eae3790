//! Whether a name in a file means a name in a folder.
//!
//! Content was written on Windows, so letter case and the kind of slash do not count, and macOS takes accented letters
//! apart. For the rest there is one rule: a name may have been written in one code page and read in another.

use std::borrow::Cow;

use encoding_rs::{Encoding, IBM866, UTF_8};
use oem_cp::code_table::{DECODING_TABLE_CP437, DECODING_TABLE_CP850};
use unicode_normalization::UnicodeNormalization;

use crate::format::encoding::{CODE_PAGES, decode, of_names};
use crate::format::printable::printable;

#[derive(Clone, Copy)]
enum CodePage {
    Known(&'static Encoding),
    /// The upper half of one of DOS, in which Windows stores the names in a zip.
    Dos(&'static [char; 128]),
}

impl CodePage {
    fn all() -> impl Iterator<Item = Self> {
        let known = [UTF_8].into_iter().chain(CODE_PAGES).chain([IBM866]).map(Self::Known);
        known.chain([&DECODING_TABLE_CP437, &DECODING_TABLE_CP850].map(Self::Dos))
    }

    fn read(self, name: &[u8]) -> Option<Cow<'_, str>> {
        match self {
            Self::Known(page) => page.decode_without_bom_handling_and_without_replacement(name),
            Self::Dos(letters) => Some(oem_cp::decode_string_complete_table(name, letters).into()),
        }
    }

    fn write(self, name: &str) -> Option<Vec<u8>> {
        match self {
            Self::Known(page) => {
                Some(page.encode(name)).filter(|&(.., is_lossy)| !is_lossy).map(|(bytes, ..)| bytes.into())
            }
            Self::Dos(letters) => {
                let upper = |letter| Some(0x80 + letters.iter().position(|&own| own == letter)? as u8);
                name.chars().map(|letter| if letter.is_ascii() { Some(letter as u8) } else { upper(letter) }).collect()
            }
        }
    }
}

/// Split only what has been decoded: the second byte of a double-byte character may be that of `\`.
pub fn parts(path: &str) -> impl Iterator<Item = &str> {
    path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."))
}

/// For a person to read, and to find the file by again.
pub fn show(name: &[u8]) -> String {
    printable(&decode(name, of_names(name)))
}

/// What macOS adds to zips and memory sticks. `._ryu.def` is no DEF file.
pub fn is_litter(name: &[u8]) -> bool {
    name == b"__MACOSX" || name.starts_with(b"._")
}

/// What a name in a folder may say.
pub fn keys(name: &[u8]) -> impl Iterator<Item = String> {
    let pages = CodePage::all().take(if name.is_ascii() { 1 } else { usize::MAX });
    pages.filter_map(move |page| page.read(name)).map(|reading| fold(&reading))
}

/// What a wanted name may have become, itself first.
pub fn guises(wanted: &str) -> impl Iterator<Item = String> {
    let composed: String = wanted.nfc().collect();
    let spellings = CodePage::all().filter_map(move |page| page.write(&composed));
    spellings.flat_map(|bytes| keys(&bytes).collect::<Vec<_>>())
}

/// Spaces are folded because a full-width one in an unquoted name has been read as several plain ones.
fn fold(name: &str) -> String {
    name.to_lowercase().nfc().collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}
