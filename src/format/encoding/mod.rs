//! Text files do not say how they are encoded. Content comes as UTF-8, UTF-16, or the code page of its author's Windows.

mod likelihood;

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252};

/// The code pages that most content is in. `EUC_KR` is CP949.
pub static CODE_PAGES: [&Encoding; 6] = [SHIFT_JIS, GBK, EUC_KR, BIG5, WINDOWS_1252, WINDOWS_1251];

/// How much of a file a guess is made from.
const SAMPLE_BYTES: usize = 8192;
/// chardetng is made for pages. With fewer non-ASCII bytes than this, it often takes a name for another language's.
const ENOUGH_FOR_DETECTOR: usize = 100;

/// Drops a byte order mark, and turns UTF-16 into UTF-8. Anything else is left as it is.
pub fn ascii_compatible(bytes: &[u8]) -> Cow<'_, [u8]> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked_utf16(bytes).unwrap_or(UTF_8), 0));
    if encoding == UTF_8 {
        return bytes[mark..].into();
    }
    encoding.decode_without_bom_handling(&bytes[mark..]).0.into_owned().into_bytes().into()
}

/// UTF-16 puts a zero beside every ASCII character, always on the same side. Other text has none, or runs of them.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let units = bytes[..bytes.len().min(SAMPLE_BYTES)].as_chunks::<2>().0;
    let ascii_at = |side: usize| {
        units.iter().filter(|unit| unit[1 - side] == 0 && matches!(unit[side], b'\t'..=b'\r' | b' '..=b'~')).count()
    };
    let (little, big) = (ascii_at(0), ascii_at(1));
    (little.max(big) * 16 > units.len()).then_some(if little > big { UTF_16LE } else { UTF_16BE })
}

/// The likeliest encoding of lines or names that were written together. Those in UTF-8 have no say in it.
pub fn guess<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> &'static Encoding {
    let legacy = parts.into_iter().filter(|part| str::from_utf8(part).is_err());
    let sample: Vec<u8> = legacy.flat_map(|part| part.iter().chain(b"\n")).take(SAMPLE_BYTES).copied().collect();
    match sample.iter().filter(|byte| !byte.is_ascii()).count() {
        0 => UTF_8,
        1..ENOUGH_FOR_DETECTOR => likelihood::likeliest(&sample),
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&sample, false);
            // One broken character is enough for it to rule out the right encoding, and fall back on a single-byte one.
            match (detector.guess(None, Utf8Detection::Deny), likelihood::likeliest(&sample)) {
                (detected, likeliest) if detected.is_single_byte() && !likeliest.is_single_byte() => likeliest,
                (detected, _) => detected,
            }
        }
    }
}

/// Decodes a piece of a file that seems to be in `usual`. Several people's editors may have had a hand in one file.
pub fn decode<'a>(text: &'a [u8], usual: &'static Encoding) -> Cow<'a, str> {
    let usual = if usual == UTF_8 && str::from_utf8(text).is_ok_and(likelihood::is_jumble) { GBK } else { usual };
    let as_usual = || usual.decode_without_bom_handling_and_without_replacement(text);
    // One double-byte character in ten is also UTF-8 by chance, for a letter that is then far less likely.
    let may_be_chance = !usual.is_single_byte() && text.iter().all(|&byte| byte < 0xe0);
    let unicode = || str::from_utf8(text).ok().map(Cow::from);
    let decoded = if may_be_chance { as_usual().or_else(unicode) } else { unicode().or_else(as_usual) };
    decoded.unwrap_or_else(|| guess([text]).decode_without_bom_handling(text).0)
}

/// A whole file, for formats such as TOML and JSON that are defined on Unicode.
pub fn decode_file(bytes: &[u8]) -> String {
    let bytes = ascii_compatible(bytes);
    let lines = || bytes.split_inclusive(|byte| b"\r\n".contains(byte));
    let usual = guess(lines());
    lines().map(|line| decode(line, usual)).collect()
}

/// Everything that a name may say, the likeliest first.
pub fn readings(name: &[u8]) -> Vec<Cow<'_, str>> {
    let mut readings = vec![str::from_utf8(name).map_or_else(|_| decode(name, UTF_8), Cow::from)];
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
    fn a_short_name_is_read_in_its_own_code_page() {
        let names = [
            (SHIFT_JIS, "リュウ ケン 隆 拳 春麗 豪鬼 草薙京 八神庵 不知火舞 さくら 霊夢 魔理沙 功夫男 表 ソル 孫悟空"),
            (SHIFT_JIS, "ﾘｭｳ カンフーマン 道場 東方不敗 七夜志貴 KOF京 殺意の波動 覇王丸 影 龍 神 忍者 十兵衛"),
            (GBK, "春丽 功夫男 功夫人 李小龙 孙悟空 草薙京 八神庵 不知火舞 豪鬼 关羽 赵云 张飞 中文 测试 龙"),
            (GBK, "拳皇 大蛇 哪吒 黄飞鸿 少林寺 武士 雅典娜 街头霸王 吕布 貂蝉 陈国汉 角色 格斗家 小明 小强 KOF京"),
            (EUC_KR, "김갑환 최번개 장거한 류 한주리 홍길동 쿵푸맨 태권도 이순신 화랑 백두산 전훈 도장 격투가"),
            (EUC_KR, "춘리 켄 손오공 한글 테스트 캐릭터 무사 이진주 채림 똠방각하 김 철수 호랑이 권법가"),
            (BIG5, "春麗 李小龍 孫悟空 不知火舞 關羽"),
            (WINDOWS_1252, "José Pokémon Zoë Dragão Coração Müller Señor Éclair François Ryu© Größe Ñandú"),
            (WINDOWS_1251, "Зангиев Иван Богатырь"),
        ];
        let mut wrong = Vec::new();
        for (page, name) in names.iter().flat_map(|(page, names)| names.split(' ').map(move |name| (page, name))) {
            let bytes = page.encode(name).0;
            let read = decode(&bytes, UTF_8);
            wrong.extend((read != name).then(|| format!("{name} in {} as {read}", page.name())));
        }
        assert_eq!(wrong, [""; 0]);
    }

    #[test]
    fn a_broken_character_does_not_spoil_the_guess() {
        let comments = "; 必殺技のコマンドをここに書きます。\n".repeat(9);
        let file = [&SHIFT_JIS.encode(&comments).0, &b"; \x82\n"[..]].concat();
        assert_eq!(guess(file.split(|&byte| byte == b'\n')), SHIFT_JIS);
    }

    #[test]
    fn the_rest_of_a_file_settles_a_name_that_is_also_utf8() {
        assert_eq!(decode(b"\xc2\xa1", GBK), "隆");
        for name in ["¡", "Рю", "ΩΣ", "Çà", "Nguyễn", "隆"] {
            assert_eq!(decode(name.as_bytes(), UTF_8), name);
        }
        assert_eq!(decode("隆".as_bytes(), SHIFT_JIS), "隆");
    }

    #[test]
    fn zeros_at_the_end_are_no_sign_of_utf16() {
        let padded = [&b"[Data]\nlife = 1000\n"[..], &[0; 500]].concat();
        assert_eq!(ascii_compatible(&padded), padded);
    }
}
