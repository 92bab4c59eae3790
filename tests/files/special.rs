//! Pipes, links and full disks.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use crate::Folder;

fn make_pipe(folder: &Folder, name: &str) {
    let _ = fs::remove_file(folder.path(name));
    assert!(Command::new("mkfifo").arg(folder.path(name)).status().unwrap().success());
}

#[test]
fn a_pipe_is_never_read() {
    for (file, command) in [
        ("hero/hero.cns", "match hero hero"),
        ("hero/hero.def", "match hero hero"),
        ("hero/hero.sff", "render case.toml --tick 0 --out frame.png"),
        ("case.hits", "test case.toml"),
        ("case.hits", "test case.toml --bless"),
        ("pipe.zip", "match pipe.zip hero"),
        ("pipe", "trace pipe"),
        ("pipe", "replay pipe"),
        ("pipe", "merge pipe"),
        ("pipe", "tournament pipe"),
        ("pipe", "unpack pipe"),
        ("pipe", "pack pipe"),
        ("pipe", "platformer --trace pipe"),
    ] {
        let folder = Folder::new();
        make_pipe(&folder, file);
        folder.refuses(command, "not a regular file");
    }
}

#[test]
fn links_that_loop_are_followed_once() {
    let folder = Folder::new();
    (0..30).for_each(|number| symlink(".", folder.path(format!("hero/loop{number}"))).unwrap());
    symlink("knot", folder.path("hero/knot")).unwrap();
    folder.expect("check hero", 0, "in 1 definition");
    folder.expect("test hero", 0, "3 passed");
    folder.refuses("match hero hero --stage hero", "holds no stage");
}

#[test]
fn nothing_is_written_through_a_link_in_content() {
    let folder = Folder::new();
    folder.write("mine", "precious");
    fs::create_dir(folder.path("art")).unwrap();
    symlink("../mine", folder.path("art/0_0.png")).unwrap();
    symlink("mine", folder.path("case.hits")).unwrap();
    folder.refuses("unpack hero/hero.sff --out art --force", "is a link");
    folder.refuses("test case.toml --bless", "is a link");
    assert_eq!((&*folder.read("mine"), fs::read_dir(folder.path("art")).unwrap().count()), ("precious", 1));
}

#[test]
fn a_write_that_fails_leaves_the_old_file_and_one_that_succeeds_its_link_and_permissions() {
    let folder = Folder::new();
    // With the marks of both kinds of output.
    let precious = b"\x89PNG\r\n \"statedef replay\" precious";
    folder.write("kept/old", precious);
    fs::set_permissions(folder.path("kept/old"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("kept/old", folder.path("link")).unwrap();
    for target in ["kept/old", "link"] {
        for command in ["match hero hero --rounds 1 --time 1 --replay", "render case.toml --tick 0 --out"] {
            // To the program, a limit on the size of files is a full disk.
            let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {command} {target}");
            let mut shell = Command::new("sh");
            let output =
                shell.args(["-c", &script, env!("CARGO_BIN_EXE_statedef")]).current_dir(&folder.0).output().unwrap();
            assert!(String::from_utf8_lossy(&output.stderr).contains("cannot be written"), "{output:?}");
            assert_eq!(fs::read(folder.path("link")).unwrap(), precious);
            assert_eq!(fs::read_dir(folder.path("kept")).unwrap().count(), 1);
        }
    }
    folder.ok("match hero hero --rounds 1 --time 1 --replay link");
    assert!(folder.path("link").is_symlink() && folder.read("kept/old").contains("checksum"));
    assert_eq!(fs::metadata(folder.path("kept/old")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn standard_output_may_stand_for_a_file() {
    Folder::new().expect("test case.toml --junit /dev/stdout", 0, "<testsuites");
}

#[test]
fn a_folder_that_cannot_be_read_is_named() {
    use std::os::unix::fs::MetadataExt;
    use std::os::unix::process::CommandExt;

    let folder = Folder::new();
    ["new chars/one", "new chars/two", "new chars/shut"].iter().for_each(|line| _ = folder.ok(line));
    // The superuser reads everything, and nobody else may be able to reach the program where it was built.
    let is_root = folder.path("").metadata().unwrap().uid() == 0;
    let set_mode = |name, mode| fs::set_permissions(folder.path(name), fs::Permissions::from_mode(mode)).unwrap();
    assert!(
        std::process::Command::new("cp")
            .arg(env!("CARGO_BIN_EXE_statedef"))
            .arg(folder.path(""))
            .status()
            .unwrap()
            .success()
    );
    set_mode("", 0o755);
    set_mode("chars/shut", 0);
    let lines = [
        ("tournament chars --rounds 1 --time 1", 0),
        ("check chars", 1),
        ("test chars", 2),
        ("tournament chars/shut", 2),
    ];
    for (line, code) in lines {
        let mut command = std::process::Command::new(folder.path("statedef"));
        if is_root {
            command.uid(65534);
        }
        let output = command.current_dir(folder.path("")).args(line.split(' ')).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.code() == Some(code) && text.contains("the folder cannot be read"), "{line}: {text}");
    }
    set_mode("chars/shut", 0o755);
}
