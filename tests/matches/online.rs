//! `host`, `join` and `spectate` over loopback.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::Folder;

fn start(folder: &Folder, arguments: &str) -> Child {
    folder.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// With its address.
fn host(folder: &Folder, arguments: &str) -> (Child, String) {
    let mut host = start(folder, &format!("host {arguments} --listen 127.0.0.1:0 --ai 8 --json --rounds 1 --time 1"));
    let line = BufReader::new(host.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    (host, line.rsplit(' ').next().unwrap().into())
}

#[test]
fn both_sides_and_a_spectator_end_with_one_checksum() {
    let folder = Folder::new();
    let (host, address) = host(&folder, "boxer --password tiger --replay host.replay");
    folder.refuses(&format!("join {address} --ai 8 --json"), "the password is not the host's");
    let spectator = start(&folder, &format!("spectate {address} --password tiger --json"));
    let guest = start(&folder, &format!("join {address} mira --password tiger --ai 3 --json"));
    let [host, guest, spectator] = [host, guest, spectator].map(|child| {
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let mut result: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(result["rollbacks"].take().is_u64() && result["checksum"].is_u64());
        result
    });
    assert_eq!([&guest, &spectator], [&host; 2]);
    assert_eq!(host["players"], serde_json::json!(["Boxer", "Mira"]));
    folder.ok("replay host.replay");
}

#[test]
fn an_edited_character_starts_nothing() {
    let [folder, other] = [Folder::new(), Folder::new()];
    other.edit("chars/boxer/boxer.cns", "[Statedef 200]", "; An edit.\n[Statedef 200]");
    let (host, address) = host(&folder, "mira");
    other.refuses(&format!("join {address} boxer --ai 8"), "boxer.cns of the character `boxer` is not the same");
    assert_eq!(host.wait_with_output().unwrap().status.code(), Some(2));
    folder.refuses("join 127.0.0.1:1 --json", "nobody can play this side");
}
