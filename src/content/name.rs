//! Whether a name in a file means a name in a folder.
//!
//! Content was written on Windows, so letter case and the kind of slash do not count. Either name may be in any code
//! page, or may have been decoded by the wrong one on its way here, and macOS takes accented letters apart.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use crate::format::encoding::{CODE_PAGES, decode, of_names, readings};
use crate::format::printable::printable;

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

/// The index of the name that is most likely to be meant by `wanted`.
pub fn position<'a>(wanted: &str, names: impl Iterator<Item = &'a [u8]> + Clone) -> Option<usize> {
    let plain = || names.clone().position(|name| name == wanted.as_bytes());
    let any_case = || names.clone().position(|name| name.eq_ignore_ascii_case(wanted.as_bytes()));
    plain().or_else(any_case).or_else(|| {
        let mut known = HashMap::new();
        let is_candidate = |(_, name): &(usize, &[u8])| !name.is_ascii() || !wanted.is_ascii() || wanted.contains(' ');
        for (index, name) in names.clone().enumerate().filter(is_candidate) {
            readings(name).iter().for_each(|reading| _ = known.entry(fold(reading)).or_insert(index));
        }
        let find = |name: &str| known.get(&fold(name)).copied();
        find(wanted).or_else(|| {
            let composed: String = wanted.nfc().collect();
            let spellings = CODE_PAGES.iter().map(|page| page.encode(&composed)).filter(|&(.., is_lossy)| !is_lossy);
            spellings.into_iter().find_map(|(bytes, ..)| readings(&bytes).iter().find_map(|reading| find(reading)))
        })
    })
}

/// Spaces are folded because a full-width one in an unquoted name has been read as several plain ones.
fn fold(name: &str) -> String {
    name.to_lowercase().nfc().collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}
