use super::*;

fn contents(folder: &Path) -> Vec<(std::ffi::OsString, Vec<u8>)> {
    let entries = fs::read_dir(folder).unwrap().flatten();
    let mut files: Vec<_> = entries.map(|entry| (entry.file_name(), fs::read(entry.path()).unwrap())).collect();
    files.sort();
    files
}

#[test]
fn unpacking_what_was_packed_gives_the_same_files() {
    for original in ["tests/scenarios/sparring/sparring.sff", "data/fight.sff", "data/common.snd"] {
        let workshop = Workshop::new();
        workshop.write("original", fs::read(Path::new(ROOT).join(original)).unwrap());
        for step in ["unpack original --out first", "pack first --out packed", "unpack packed --out second"] {
            workshop.expect(step, 0, &[]);
        }
        let [first, second] = ["first", "second"].map(|folder| contents(&workshop.0.path().join(folder)));
        assert!(first.len() > 2 && first == second, "{original}");
    }
}

#[test]
fn nothing_is_replaced_unasked_or_by_a_failure() {
    let workshop = Workshop::new();
    let original = workshop.read("hero/hero.sff");
    workshop.expect("unpack hero/hero.sff", 0, &[]);
    workshop.expect("unpack hero/hero.sff", 2, &["already exists"]);
    workshop.expect("pack hero/hero-sff", 2, &["already exists"]);
    workshop.expect("pack hero/hero-sff --force", 0, &[]);
    workshop.write("hero/hero-sff/0_0.png", "no picture");
    workshop.expect("pack hero/hero-sff --force", 2, &["0_0.png: not a usable PNG"]);
    assert_eq!(workshop.read("hero/hero.sff"), original);
}

/// Later releases must still read this.
#[test]
fn a_manifest_of_version_1_is_read() {
    let workshop = Workshop::new();
    workshop.expect("unpack hero/hero.sff --out art", 0, &[]);
    let manifest = "version = 1\n[[palette]]\nnumber = [1, 1]\nfile = 'palette_1_1.png'\n\
                    [[sprite]]\nnumber = [5, 6]\naxis = [7, -8]\nfile = '0_0.png'\npalette = [1, 1]";
    workshop.write("art/manifest.toml", manifest);
    workshop.expect("pack art", 0, &[]);
    workshop.expect("unpack art.sff", 0, &[]);
    assert_eq!(workshop.read("art-sff/5_6.png"), workshop.read("art/0_0.png"));
}
