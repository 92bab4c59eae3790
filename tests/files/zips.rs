//! Zips, as every system's tools make them, and as bombs.

use std::fs;
use std::io::{Cursor, Write};

use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, UTF_8};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::Folder;

type Entries = Vec<(Vec<u8>, Vec<u8>)>;

/// Where the unpacked size is, in an entry's header in the zip's directory.
const SIZE_OFFSET: usize = 24;

/// The zip crate writes only UTF-8 names, so each is written as a placeholder of its length and then overwritten.
fn zip(entries: &Entries) -> Vec<u8> {
    let placeholder = |index: usize| format!("{index:~>0$}", entries[index].0.len());
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (index, (_, bytes)) in entries.iter().enumerate() {
        writer.start_file(placeholder(index), SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    let mut zip = writer.finish().unwrap().into_inner();
    for (index, (name, _)) in entries.iter().enumerate() {
        while let Some(start) = position(&zip, placeholder(index).as_bytes()) {
            zip[start..start + name.len()].copy_from_slice(name);
        }
    }
    zip
}

fn position(bytes: &[u8], wanted: &[u8]) -> Option<usize> {
    bytes.windows(wanted.len()).rposition(|window| window == wanted)
}

fn hero(folder: &Folder, name: impl Fn(&str) -> Vec<u8>) -> Entries {
    let entry = |extension| (name(extension), fs::read(folder.path(format!("hero/hero.{extension}"))).unwrap());
    ["def", "cmd", "air", "sff", "cns"].map(entry).into()
}

fn plain(folder: &Folder) -> Entries {
    hero(folder, |extension| format!("hero.{extension}").into())
}

/// Changes the size that the entries claim, starting from the last.
fn claiming(mut zip: Vec<u8>, sizes: &[u32]) -> Vec<u8> {
    let mut end = zip.len();
    for size in sizes {
        end = position(&zip[..end], b"PK\x01\x02").unwrap();
        zip[end + SIZE_OFFSET..][..4].copy_from_slice(&size.to_le_bytes());
    }
    zip
}

#[test]
fn top_folders_and_litter_do_not_matter() {
    let folder = Folder::new();
    let clean = folder.play("hero");
    for top in ["", "Hero v2/", "chars\\hero\\", "./"] {
        let mut entries = hero(&folder, |extension| format!("{top}HERO.{extension}").into());
        entries.push((b"__MACOSX/a/._hero.def".into(), b"[Files]\ncmd = litter".into()));
        entries.push((b"../hero.def".into(), b"[Files]\ncmd = outside".into()));
        folder.write("my hero.ZIP", zip(&entries));
        assert_eq!(folder.play("my hero.ZIP"), clean, "{top}");
        folder.expect("check|--strict|my hero.ZIP", 0, "in 1 definition");
    }
}

#[test]
fn names_may_be_in_a_code_page() {
    let folder = Folder::new();
    let clean = folder.play("hero");
    for (page, name) in [(SHIFT_JIS, "表"), (SHIFT_JIS, "ソル"), (GBK, "功夫"), (EUC_KR, "류"), (UTF_8, "ガイル")]
    {
        for page_of_definition in [page, UTF_8] {
            let mut entries = hero(&folder, |extension| page.encode(&format!("{name}/{name}.{extension}")).0.into());
            let definition = folder.read("hero/hero.def").replace("hero.", &format!("{name}."));
            entries[0].1 = page_of_definition.encode(&definition).0.into();
            folder.write("hero.zip", zip(&entries));
            assert_eq!(folder.play("hero.zip"), clean, "{name}");
        }
    }
    folder.ok("match hero.zip mira --rounds 1 --time 1 --replay replay.json");
    folder.ok("replay replay.json --verify");
}

#[test]
fn a_bomb_is_refused_by_what_it_claims_or_once_it_exceeds_that() {
    let folder = Folder::new();
    for (sizes, code, message) in [
        (&[100 << 20][..], 1, "hero.cns: larger than the limit of 64 MiB for a text file"),
        (&[u32::MAX - 1; 2], 1, "larger than the limit of 4 GiB for a zip"),
        (&[10], 1, "hero.cns"),
        (&[60 << 20], 1, "hero.cns"),
    ] {
        folder.write("bomb.zip", claiming(zip(&plain(&folder)), sizes));
        folder.refuses("match bomb.zip mira", message);
        folder.expect("check bomb.zip", code, "unusable-file");
    }
    let length = folder.read("hero/hero.cns").len() as u32;
    folder.write("bomb.zip", claiming(zip(&plain(&folder)), &[length, 1 << 30]));
    folder.expect("check bomb.zip", 1, "larger than the limit of 1000 MiB for a file in a zip");
}

#[test]
fn a_claim_of_too_many_entries_is_refused() {
    let folder = Folder::new();
    let count = 1_u64 << 40;
    let record = [&b"PK\x06\x06"[..], &[0; 20], &count.to_le_bytes(), &count.to_le_bytes(), &[0; 16], b"PK\x06\x07"];
    folder.write("bomb.zip", [&zip(&plain(&folder)), &record.concat(), &[0; 38][..]].concat());
    folder.refuses("match bomb.zip mira", "more than the limit of 65535 files");
}

#[test]
fn a_name_may_have_been_written_in_one_code_page_and_read_in_another() {
    let folder = Folder::new();
    let clean = folder.play("hero");
    let names: [(_, _, &[u8]); 6] = [
        (encoding_rs::WINDOWS_1252, "José", b"Jos\x82"),
        (encoding_rs::WINDOWS_1252, "Dragão", b"Drag\xc6o"),
        (encoding_rs::WINDOWS_1251, "Иван", b"\x88\xa2\xa0\xad"),
        (SHIFT_JIS, "リュウ", "âèâàâE".as_bytes()),
        (encoding_rs::BIG5, "許功", b"\xb3\\\xa5\\"),
        (encoding_rs::BIG5, "許功", "許功".as_bytes()),
    ];
    for (page, name, stored) in names {
        for page in [page, UTF_8] {
            let mut entries = plain(&folder);
            entries[0].1 =
                page.encode(&folder.read("hero/hero.def").replace("hero.cns", &format!("{name}.cns"))).0.into();
            entries[4].0 = [stored, b".cns"].concat();
            entries.push(("別の.cns".into(), Vec::new()));
            folder.write("hero.zip", zip(&entries));
            assert_eq!(folder.play("hero.zip"), clean, "{name}");
        }
    }
}
