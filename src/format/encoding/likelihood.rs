//! Tells code pages apart by a few characters, such as a name.
//!
//! Most short runs of bytes are valid in several code pages. But each standard keeps its everyday characters in a block
//! of their own, and a wrong reading soon strays from it. Costs are rough bits of surprise, and the lowest sum wins.

use std::ops::RangeInclusive;

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, WINDOWS_1251};
use unicode_normalization::UnicodeNormalization;

use super::CODE_PAGES;

const ASCII: u32 = 4;
const ACCENTED: u32 = 5;
const PHONETIC: u32 = 8;
const COMMON: u32 = 9;
const EVERYDAY: u32 = 12;
const UNUSUAL: u32 = 15;
const RARE: u32 = 19;
const INVALID: u32 = 40;

/// Korean's syllables have the same codes as the everyday Chinese characters from `a` to `r`, so only how common each
/// one is can tell the two apart.
const COMMON_SYLLABLES: &str = "가각간갈감갑강개거건검것게격결경계고곡공과관광교구국군권귀규그근글금기길김나난날남내너네\
    노녀년논누는늘능니님다단달담당대더데도독동되된두드든들등디라란람랑래러레려력련령로록론료룡루류르른를름리릭린림마막만말\
    매맨머메면명모목무문물미민바박반발방배백버번법베벽변병보복본봉부북분불브블비사산살삼상새생서석선설성세소속손송수순술스\
    승시식신실심아악안알암야약양어언얼없었에여역연열염영예오온와완왕외요용우운울원월위유육윤으은을음의이인일임입있자작장재\
    저적전절점정제조족종주준중즈지직진집차창채천철청체초최추춘출충치카캐커케켄코쿠쿵크키킹타탄태택터테토통투트특티파판패페\
    편평포표푸풍프플피필하학한할함합항해했행혁현형혜호홍화환황회효후훈희히";
const COMMON_HANZI: &str = "啊阿埃爱安按暗岸案奥吧八巴把霸爸白百摆败班般板版半办帮包保宝抱报暴悲北背贝备被本\
    比笔毕必避边编便变遍标表别兵冰病并波博伯补不布步部材才财采参残藏曹草策测层查察差产场常长厂超朝车臣沉陈称城成程诚\
    承吃持充冲初出除楚础处川穿传船窗床创春纯词此刺次从促村存措错达答打大带代待担单但弹当党刀倒岛导到道德得的灯登等低\
    敌抵底地第帝弟点典电店掉调丁顶定东动洞都督毒独读度端短段断队对顿多俄额恶恩而儿耳尔二发法翻凡反范犯饭方房防访放非\
    飞费分份封风凤佛否夫服福府副复付父负富附妇该改概盖干赶感敢刚港高搞告哥歌革格个各给根跟更工攻功供公宫共构购够姑鼓\
    古骨谷股故顾固怪关官观管馆光广规归鬼贵国果过哈孩海害含汉航豪毫好号喝核和何合河黑很红猴候后呼乎忽胡湖虎护互户花华\
    画划化话怀坏欢环还缓换黄皇挥回毁会婚魂混活伙火获或货击基机积迹激吉极集及急即级几己技济计记既际继纪家加甲假价架监\
    坚间检简减见件健舰剑渐建将江讲降交脚角教较叫接街阶节杰结解姐界借介金今紧仅进禁近尽睛京惊精经警景静境竟竞究久九酒\
    救旧就居局举据巨具句剧卷觉决绝均军君卡开看康抗考靠科可克刻客肯空恐控口苦库块快宽款狂况困括扩拉来兰狼劳老勒乐雷类\
    冷离理李里礼莉丽历利例立力联连脸练良两量亮疗了料列烈林临灵领另令留刘流六龙隆楼鲁露路录陆吕旅虑律率绿乱略轮伦论罗\
    落洛络妈麻马吗买卖满慢忙猫毛贸么梅没每美门们蒙盟猛梦迷米秘密免面灭民明名命模摩魔末莫默谋某姆母木目拿哪那娜纳乃南\
    男难脑呢内能尼你年念娘您宁牛农弄努怒女诺欧怕拍排派盘判旁炮跑培配朋批皮篇片票品平评破迫普期妻七其奇齐起企器气弃千\
    钱前潜枪强切且侵亲青轻清情请秋球求区曲取趣去权全拳缺却确群然染让热人忍任认仍日荣容肉如入软若弱萨塞赛三";

pub fn likeliest(bytes: &[u8]) -> &'static Encoding {
    CODE_PAGES.into_iter().min_by_key(|page| cost(page, bytes)).unwrap_or(SHIFT_JIS)
}

/// Whether it is more likely a Chinese word that is UTF-8 by chance, and then a jumble of alphabets.
pub fn is_jumble(text: &str) -> bool {
    const ALPHABETS: [RangeInclusive<char>; 6] =
        ['\u{80}'..='ſ', 'Ά'..='ώ', 'Ѐ'..='ӿ', 'Ա'..='և', '\u{591}'..='\u{5f4}', '\u{600}'..='\u{6ff}'];
    let is_in = |letters: &RangeInclusive<char>| text.chars().all(|letter| letters.contains(&letter));
    text.len() > 2 && is_in(&('\u{80}'..='\u{7ff}')) && !ALPHABETS.iter().any(is_in)
}

fn cost(page: &'static Encoding, bytes: &[u8]) -> u32 {
    let (mut sum, mut index) = (0, 0);
    while let Some(&byte) = bytes.get(index) {
        let is_in_latin_word = bytes[index.saturating_sub(1)..].iter().take(3).any(u8::is_ascii_alphabetic);
        let (cost, length) = match byte {
            ..0x80 => (ASCII, 1),
            _ if page.is_single_byte() => (single_byte(page, byte, is_in_latin_word), 1),
            // Half-width kana.
            0xa1..=0xdf if page == SHIFT_JIS => (if is_in_latin_word { EVERYDAY } else { PHONETIC }, 1),
            _ => double_byte(page, &bytes[index..]).map_or((INVALID, 1), |cost| (cost, 2)),
        };
        (sum, index) = (sum + cost, index + length);
    }
    sum
}

/// Accented letters stand among plain ones, and Cyrillic ones do not.
fn single_byte(page: &'static Encoding, byte: u8, is_in_latin_word: bool) -> u32 {
    match (page == WINDOWS_1251, byte, is_in_latin_word) {
        (false, 0xc0.., true) | (true, 0xe0.., false) => ACCENTED,
        // ’ ™ © ª ® ° ´ º
        (false, 0x92 | 0x99 | 0xa9 | 0xaa | 0xae | 0xb0 | 0xb4 | 0xba, true) => PHONETIC - 1,
        (true, 0xc0.., false) => COMMON,
        (false, 0xc0.., false) => COMMON + 1,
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
        _ if page == GBK && COMMON_HANZI.contains(&*letter) => COMMON + 1,
        (0xb0..=0xc8, 0xa1..) if page == GBK => UNUSUAL - 1,
        (0xc9..=0xd7, 0xa1..) if page == GBK => EVERYDAY,
        (0xa4 | 0xa5 | 0xd8..=0xf7, 0xa1..) if page == GBK => UNUSUAL,
        _ if page == EUC_KR && COMMON_SYLLABLES.contains(&*letter) => COMMON,
        (0xb0..=0xc8, 0xa1..) if page == EUC_KR && is_plain_syllable(&letter) => UNUSUAL - 1,
        (0xb0..=0xc8, 0xa1..) if page == EUC_KR => RARE - 2,
        (0xa4..=0xc6, _) if page == BIG5 => UNUSUAL - 1,
        _ => RARE,
    })
}

/// Whether it neither starts with a doubled consonant nor ends in any but the five most common.
fn is_plain_syllable(syllable: &str) -> bool {
    const DOUBLED: [char; 5] = ['\u{1101}', '\u{1104}', '\u{1108}', '\u{110a}', '\u{110d}'];
    const ENDINGS: [char; 5] = ['\u{11a8}', '\u{11ab}', '\u{11af}', '\u{11b7}', '\u{11bc}'];
    !syllable.nfd().any(|letter| DOUBLED.contains(&letter)) && syllable.nfd().skip(2).all(|end| ENDINGS.contains(&end))
}
