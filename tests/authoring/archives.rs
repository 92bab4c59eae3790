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

/// Writes an indexed PNG again, with its palette and its transparency changed by `edit`, which gives each old index's new.
fn rewrite(workshop: &Workshop, file: &str, edit: impl Fn(&mut [[u8; 3]], &mut [u8]) -> fn(u8) -> u8) {
    let mut reader = png::Decoder::new(std::io::Cursor::new(workshop.read(file))).read_info().unwrap();
    let mut indices = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut indices).unwrap();
    let (info, mut written) = (reader.info(), Vec::new());
    let (mut colors, mut opacities) = (info.palette.as_ref().unwrap().as_chunks().0.to_vec(), vec![255; 256]);
    opacities[0] = 0;
    let moved = edit(&mut colors, &mut opacities);
    let mut encoder = png::Encoder::new(&mut written, info.width, info.height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(colors.concat());
    encoder.set_trns(opacities);
    encoder.write_header().unwrap().write_image_data(&indices.into_iter().map(moved).collect::<Vec<_>>()).unwrap();
    workshop.write(file, written);
}

fn reverse(colors: &mut [[u8; 3]], opacities: &mut [u8]) -> fn(u8) -> u8 {
    colors.reverse();
    opacities.reverse();
    |index| 255 - index
}

#[test]
fn a_picture_whose_palette_was_reordered_keeps_its_colours() {
    let workshop = Workshop::new();
    workshop.expect("unpack hero/hero.sff --out art", 0, &[]);
    rewrite(&workshop, "art/0_0.png", reverse);
    workshop.expect("pack art", 0, &[]);
    assert!(workshop.read("art.sff") == workshop.read("hero/hero.sff"));

    workshop.write("art/manifest.toml", "version = 2\n[[sprite]]\nnumber = [0, 0]\nfile = '0_0.png'");
    workshop.expect("pack art --force", 0, &[]);
    workshop.expect("unpack art.sff", 0, &[]);
    let mut reader = png::Decoder::new(std::io::Cursor::new(workshop.read("art-sff/0_0.png"))).read_info().unwrap();
    assert_eq!(reader.next_row().unwrap().unwrap().data()[0], 0, "the corner is clear");
}

#[test]
fn a_colour_that_the_palette_lacks_is_named_but_the_palette_may_be_edited() {
    let workshop = Workshop::new();
    workshop.expect("unpack hero/hero.sff --out art", 0, &[]);
    let (sprite, palette) = (workshop.read("art/0_0.png"), workshop.read("art/palette_1_1.png"));
    rewrite(&workshop, "art/0_0.png", |colors, _| {
        colors.fill([1, 2, 3]);
        |index| index
    });
    workshop.expect("pack art", 2, &["0_0.png: has the colour #010203, which palette 1,1 lacks"]);

    workshop.write("art/palette_1_1.png", workshop.read("art/0_0.png"));
    workshop.write("art/0_0.png", &sprite);
    workshop.expect("pack art", 0, &[]);
    workshop.expect("unpack art.sff", 0, &[]);
    assert!(workshop.read("art-sff/palette_1_1.png") != palette);
    workshop.write("art-sff/palette_1_1.png", palette);
    workshop.expect("pack art-sff --force", 0, &[]);
    assert!(workshop.read("art.sff") == workshop.read("hero/hero.sff"));
}

#[test]
fn the_version_that_was_unpacked_is_packed() {
    let workshop = Workshop::new();
    workshop.expect("unpack hero/hero.sff --out art", 0, &[]);
    let manifest = String::from_utf8(workshop.read("art/manifest.toml")).unwrap();
    for (version, bytes) in [("1.01", [0, 1, 0, 1]), ("2.00", [0, 0, 0, 2])] {
        workshop.write("art/manifest.toml", manifest.replace("2.01", version));
        for step in ["pack art --force", "unpack art.sff --force", "pack art-sff --out again.sff --force"] {
            workshop.expect(step, 0, &[]);
        }
        assert!(workshop.read("art.sff")[12..16] == bytes && workshop.read("again.sff") == workshop.read("art.sff"));
        assert!(workshop.read("art-sff/200_0.png") == workshop.read("art/200_0.png"), "{version}");
    }
}

#[test]
fn only_a_wav_file_is_a_sound() {
    let workshop = Workshop::new();
    workshop.write("manifest.toml", "version = 1\n[[sound]]\nnumber = [0, 0]\nfile = 'a.wav'");
    for bytes in [&b""[..], b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"] {
        workshop.write("a.wav", bytes);
        workshop.expect("pack manifest.toml --out a.snd", 2, &["a.wav: not a WAV file"]);
    }
}
