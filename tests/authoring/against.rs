//! `explain --against`, on a recording that belongs to the case and on one that does not.

use std::fs;

use super::{ROOT, Workshop};

/// The probe case, written into the workshop with one piece of its text replaced.
fn workshop_with(old: &str, new: &str) -> Workshop {
    let (workshop, cases) = (Workshop::new(), format!("{ROOT}/tests/conformance/cases/hit"));
    let case = fs::read_to_string(format!("{cases}/hitdef-with-movetype-h.toml")).unwrap();
    assert!(case.contains(old));
    let folder = format!("{ROOT}/tests/conformance/").replace('\\', "/");
    workshop.write("case.toml", case.replace(old, new).replace("../../", &folder));
    workshop.write("case.tsv.gz", fs::read(format!("{cases}/hitdef-with-movetype-h.tsv.gz")).unwrap());
    workshop
}

#[test]
fn a_case_agrees_with_its_recording() {
    let workshop = workshop_with("damage = 100", "damage = 50 + 50");
    workshop.expect("explain case.toml --against case.tsv.gz", 0, &["agrees for 150 ticks"]);
}

#[test]
fn the_first_difference_comes_with_the_controllers_that_fired() {
    let workshop = workshop_with("damage = 100", "damage = 200");
    let phrases = ["differs on tick 140", "power 140, recorded 70", "damage = 200"];
    workshop.expect("explain case.toml --against case.tsv.gz", 1, &phrases);
}

#[test]
fn a_recording_that_is_missing_is_named() {
    workshop_with("damage", "damage").expect("explain case.toml --against gone.tsv.gz", 2, &["gone.tsv.gz"]);
}
