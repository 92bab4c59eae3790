//! Text files do not say how they are encoded. Content comes as UTF-8, UTF-16, or the code page of its author's Windows.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252};

/// The code pages that most content is in. `EUC_KR` is CP949.
pub static CODE_PAGES: [&Encoding; 6] = [SHIFT_JIS, GBK, EUC_KR, BIG5, WINDOWS_1252, WINDOWS_1251];

/// Of lines that are not ASCII. The detector is slow, and has long made up its mind by then.
const MOST_DETECTED_BYTES: usize = 1 << 12;

/// Drops a byte order mark, and turns UTF-16 into UTF-8. Anything else is left as it is.
pub fn ascii_compatible(bytes: &[u8]) -> Cow<'_, [u8]> {
    let (encoding, mark) = marked(bytes);
    if encoding == UTF_8 {
        return bytes[mark..].into();
    }
    encoding.decode_without_bom_handling(&bytes[mark..]).0.into_owned().into_bytes().into()
}

/// The encoding that a file's start shows, and the length of its mark.
fn marked(bytes: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(bytes).unwrap_or(match bytes {
        // Version 1 of each stored format may be UTF-16 with no mark.
        [1..0x80, 0, ..] => (UTF_16LE, 0),
        [0, 1..0x80, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    })
}

/// Undoes what `ascii_compatible` did to `original`, for an edit of its result.
pub fn saved_like(original: &[u8], edited: &[u8]) -> Vec<u8> {
    let (encoding, mark) = marked(original);
    let order = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
    let wide = || String::from_utf8_lossy(edited).encode_utf16().flat_map(order).collect();
    [&original[..mark], &if encoding == UTF_8 { edited.to_vec() } else { wide() }].concat()
}

pub fn detect(bytes: &[u8]) -> &'static Encoding {
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let lines = bytes.split_inclusive(|byte| b"\r\n".contains(byte)).filter(|line| !line.is_ascii());
    let sample: Vec<_> = lines.flatten().copied().take(MOST_DETECTED_BYTES).collect();
    detector.feed(&sample, sample.len() < MOST_DETECTED_BYTES);
    detector.guess(None, Utf8Detection::Allow)
}

/// A piece of text that is in `encoding`.
pub fn decode<'a>(text: &'a [u8], encoding: &'static Encoding) -> Cow<'a, str> {
    encoding.decode_without_bom_handling(text).0
}

/// A whole file, for formats such as TOML and JSON that are defined on Unicode.
pub fn decode_file(bytes: &[u8]) -> String {
    let bytes = ascii_compatible(bytes);
    decode(&bytes, detect(&bytes)).into_owned()
}

/// An encoding in which the names of files can be read: the first that takes no half of a letter for a backslash. They
/// are too short for the detector, and whichever this is, they are found by any other spelling too.
pub fn of_names(names: &[u8]) -> &'static Encoding {
    let backslashes = |page: &'static Encoding| {
        Some(page.decode_without_bom_handling_and_without_replacement(names)?.matches('\\').count())
    };
    let readable = CODE_PAGES.into_iter().filter_map(|page| Some((backslashes(page)?, page)));
    if str::from_utf8(names).is_ok() {
        UTF_8
    } else {
        readable.min_by_key(|&(count, _)| count).map_or(UTF_8, |(_, page)| page)
    }
}

/// Everything that a name may say. Names are matched by these, so that play never depends on the detector.
pub fn readings(name: &[u8]) -> Vec<Cow<'_, str>> {
    let mut readings = Vec::from_iter(str::from_utf8(name).map(Cow::from));
    for page in CODE_PAGES.iter().filter(|_| !name.is_ascii()) {
        let reading = page.decode_without_bom_handling_and_without_replacement(name);
        readings.extend(reading.filter(|reading| !readings.contains(reading)));
    }
    readings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_tells_its_code_page() {
        let sentences = [
            (SHIFT_JIS, "必殺技のコマンドをここに書きます。"),
            (GBK, "在这里写必杀技的指令。"),
            (EUC_KR, "필살기의 커맨드를 여기에 씁니다."),
            (BIG5, "在這裡寫必殺技的指令。"),
            (WINDOWS_1252, "Aqui ficam os golpes do dragão."),
            (WINDOWS_1251, "Здесь записаны особые приёмы."),
            (UTF_8, "隆"),
        ];
        for (page, sentence) in sentences {
            assert_eq!(decode_file(&page.encode(sentence).0), sentence);
        }
    }

    #[test]
    fn zeros_at_the_end_are_no_sign_of_utf16() {
        let padded = [&b"[Data]\nlife = 1000\n"[..], &[0; 500]].concat();
        assert_eq!(ascii_compatible(&padded), padded);
    }
}
