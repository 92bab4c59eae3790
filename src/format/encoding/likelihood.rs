//! Tells code pages apart by a few characters, such as a name.
//!
//! Most short runs of bytes are valid in several code pages. But each standard keeps its everyday characters in a block
//! of their own, and a wrong reading soon strays from it. Costs are rough bits of surprise, and the lowest sum wins.

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, WINDOWS_1251};
use unicode_normalization::UnicodeNormalization;

use super::CODE_PAGES;

const ASCII: u32 = 4;
const ACCENTED: u32 = 5;
const PHONETIC: u32 = 8;
const SYLLABLE: u32 = 9;
const EVERYDAY: u32 = 12;
const UNUSUAL: u32 = 15;
const RARE: u32 = 19;
const INVALID: u32 = 40;

/// Korean's syllables have the same codes as everyday Chinese characters, but these few make up most of its text.
const COMMON_SYLLABLES: &str = "가각간갈감갑강개거건검것게격결경계고곡공과관광교구국군권귀규그근글금기길김나난날남내너네\
    노녀년논누는늘능니님다단달담당대더데도독동되된두드든들등디라란람랑래러레려력련령로록론료룡루류르른를름리릭린림마막만말\
    매맨머메면명모목무문물미민바박반발방배백버번법베벽변병보복본봉부북분불브블비사산살삼상새생서석선설성세소속손송수순술스\
    승시식신실심아악안알암야약양어언얼없었에여역연열염영예오온와완왕외요용우운울원월위유육윤으은을음의이인일임입있자작장재\
    저적전절점정제조족종주준중즈지직진집차창채천철청체초최추춘출충치카캐커케켄코쿠쿵크키킹타탄태택터테토통투트특티파판패페\
    편평포표푸풍프플피필하학한할함합항해했행혁현형혜호홍화환황회효후훈희히";

pub fn likeliest(bytes: &[u8]) -> &'static Encoding {
    CODE_PAGES.into_iter().min_by_key(|page| cost(page, bytes)).unwrap_or(SHIFT_JIS)
}

fn cost(page: &'static Encoding, bytes: &[u8]) -> u32 {
    let (mut sum, mut index) = (0, 0);
    while let Some(&byte) = bytes.get(index) {
        let (cost, length) = match byte {
            ..0x80 => (ASCII, 1),
            _ if page.is_single_byte() => (single_byte(page, byte, &bytes[index.saturating_sub(1)..]), 1),
            // Half-width kana.
            0xa1..=0xdf if page == SHIFT_JIS => (PHONETIC, 1),
            _ => double_byte(page, &bytes[index..]).map_or((INVALID, 1), |cost| (cost, 2)),
        };
        (sum, index) = (sum + cost, index + length);
    }
    sum
}

/// Accented letters stand among plain ones, and Cyrillic ones do not. `around` starts with the byte before.
fn single_byte(page: &'static Encoding, byte: u8, around: &[u8]) -> u32 {
    let is_in_latin_word = around.iter().take(3).any(u8::is_ascii_alphabetic);
    match (page == WINDOWS_1251, byte, is_in_latin_word) {
        (false, 0xc0.., true) | (true, 0xe0.., false) => ACCENTED,
        // ’ ™ © ª ® ° ´ º
        (false, 0x92 | 0x99 | 0xa9 | 0xaa | 0xae | 0xb0 | 0xb4 | 0xba, true) => PHONETIC - 1,
        (false, 0xc0.., _) | (true, 0xc0.., false) => EVERYDAY - 2,
        _ => UNUSUAL,
    }
}

fn double_byte(page: &'static Encoding, bytes: &[u8]) -> Option<u32> {
    let pair @ &[lead, trail] = bytes.first_chunk()?;
    let letter = page.decode_without_bom_handling_and_without_replacement(pair)?;
    Some(match (lead, trail) {
        (0x81..=0x83, _) if page == SHIFT_JIS => PHONETIC,
        (0x88..=0x98, _) if page == SHIFT_JIS => EVERYDAY,
        (0xa1 | 0xa3, 0xa1..) if page != SHIFT_JIS => PHONETIC,
        (0xb0..=0xd7, 0xa1..) if page == GBK => EVERYDAY,
        (0xa4 | 0xa5 | 0xd8..=0xf7, 0xa1..) if page == GBK => UNUSUAL,
        _ if page == EUC_KR && COMMON_SYLLABLES.contains(&*letter) => SYLLABLE,
        (0xb0..=0xc8, 0xa1..) if page == EUC_KR && is_plain_syllable(&letter) => UNUSUAL,
        // A little dearer than GBK's, since less content is in it.
        (0xa4..=0xc6, _) if page == BIG5 => EVERYDAY + 1,
        _ => RARE,
    })
}

/// Whether it neither starts with a doubled consonant nor ends in any but the five most common.
fn is_plain_syllable(syllable: &str) -> bool {
    const DOUBLED: [char; 5] = ['\u{1101}', '\u{1104}', '\u{1108}', '\u{110a}', '\u{110d}'];
    const ENDINGS: [char; 5] = ['\u{11a8}', '\u{11ab}', '\u{11af}', '\u{11b7}', '\u{11bc}'];
    !syllable.nfd().any(|letter| DOUBLED.contains(&letter)) && syllable.nfd().skip(2).all(|end| ENDINGS.contains(&end))
}
