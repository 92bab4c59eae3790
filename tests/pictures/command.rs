//! The options of `statedef render`, and content that no picture from M.U.G.E.N covers.

use libtest_mimic::{Failed, Trial};

use super::{grid, render, write_case};

pub fn trials() -> Vec<Trial> {
    vec![
        Trial::test("render/a-wide-screen-keeps-the-ground-in-view", wide_screen),
        Trial::test("render/unusable-options-are-explained", unusable_options),
        Trial::test("render/the-life-bar-follows-life", life_bar),
        Trial::test("render/a-game-brings-the-lifebar-of-its-motif", motif_lifebar),
        Trial::test("render/absurd-stage-numbers-draw", absurd_stage),
    ]
}

/// M.U.G.E.N shows 12 of this stage's rows below the ground at 16:9.
fn wide_screen() -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let picture = render(&write_case(folder.path(), &grid(), "")?, &["--tick", "160", "--size", "640x360"])?;
    assert_eq!(picture.size, [640, 360]);
    let last_red_row =
        (0..360).rfind(|y| picture.pixels[y * 640 + 180][0] > 200 && picture.pixels[y * 640 + 180][1] < 99);
    assert_eq!(last_red_row, Some(360 - 2 * 12 - 1));
    Ok(())
}

fn unusable_options() -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let case = write_case(folder.path(), &grid(), "")?;
    for (options, expected) in [
        (&["--tick", "200"][..], "has 200 ticks"),
        (&["--tick", "1", "--size", "0x9"], "WIDTHxHEIGHT"),
        (&["--tick", "1", "--fight", "absent.def"], "absent.def"),
    ] {
        let failure = render(&case, options).err().ok_or("it was accepted")?;
        assert!(failure.message().is_some_and(|message| message.contains(expected)), "{failure:?}");
    }
    Ok(())
}

fn life_bar() -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let with_life = |life| {
        let states = format!("[Statedef -2]\n[State -2]\ntype = LifeSet\ntrigger1 = 1\nvalue = {life}");
        render(&write_case(folder.path(), &grid(), &states)?, &["--tick", "160"])
    };
    let full = with_life(1000)?;
    let [quarter, half] =
        [with_life(750)?, with_life(500)?].map(|picture| picture.differences(&full, super::CHANNEL_TOLERANCE));
    assert!(quarter > 50 && half.abs_diff(2 * quarter) < quarter / 4, "{quarter} and {half} pixels changed");
    Ok(())
}

fn motif_lifebar() -> Result<(), Failed> {
    let (folder, [_, lifebar]) = (tempfile::tempdir()?, super::probe_lifebar());
    let motif = folder.path().join("data");
    std::fs::create_dir(&motif)?;
    for file in std::path::Path::new(&lifebar).with_file_name("").read_dir()?.flatten() {
        std::fs::copy(file.path(), motif.join(file.file_name()))?;
    }
    std::fs::write(motif.join("system.def"), "[Files]\nfight = counters.def")?;
    let (case, named) = (write_case(folder.path(), &grid(), "")?, motif.join("counters.def"));
    let in_game = render(&case, &["--tick", "160", "--game", &folder.path().to_string_lossy()])?;
    assert_eq!(in_game.differences(&render(&case, &["--tick", "160", "--fight", &named.to_string_lossy()])?, 0), 0);
    Ok(())
}

fn absurd_stage() -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    std::fs::copy(grid().with_extension("sff"), folder.path().join("grid.sff"))?;
    let mut stage = std::fs::read_to_string(grid())?;
    for number in ["0", "-1", "1e-30", "1e30", "-99999999999"] {
        for kind in ["normal", "parallax"] {
            for key in [
                "start",
                "delta",
                "tile",
                "tilespacing",
                "scalestart",
                "velocity",
                "sin.x",
                "width",
                "xscale",
                "yscalestart",
                "window",
            ] {
                let values = [number; 4].join(",");
                stage += &format!("\n[BG]\ntype = {kind}\nspriteno = 0,0\n{key} = {values}\ntile = 1,0");
            }
        }
    }
    std::fs::write(folder.path().join("absurd.def"), stage)?;
    let case = write_case(folder.path(), &folder.path().join("absurd.def"), "")?;
    assert_eq!(render(&case, &["--tick", "40", "--size", "64x48"])?.size, [64, 48]);
    Ok(())
}
