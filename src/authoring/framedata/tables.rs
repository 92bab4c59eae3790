//! Frame data as text, CSV and HTML.

use std::error::Error;

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};

use super::{Move, pictures};
use crate::fight::world::setup::Setup;
use crate::format::sff::Owner;
use crate::report::escape;
use crate::report::table::Table;

const HEADINGS: [&str; 12] = [
    "state",
    "startup",
    "active",
    "recovery",
    "total",
    "damage",
    "guard_damage",
    "on_hit",
    "on_guard",
    "knocks_down",
    "guard",
    "name",
];
const MOST_PICTURES: usize = 24;

/// `shows_plus` is for people: a spreadsheet would take `+3` for a formula.
fn cells(own: &Move, shows_plus: bool) -> Vec<String> {
    let plain = [Some(own.state), own.startup, own.active, own.recovery, own.total, own.damage, own.guard_damage];
    let plain = plain.map(|number| number.map(|number| number.to_string()));
    let signed = [own.on_hit, own.on_guard]
        .map(|number| number.map(|number| if shows_plus { format!("{number:+}") } else { number.to_string() }));
    let words = [own.knocks_down.then_some("yes"), own.guard, Some(&own.name)].map(|word| word.map(String::from));
    plain.into_iter().chain(signed).chain(words).map(Option::unwrap_or_default).collect()
}

pub fn text(moves: &[Move]) -> String {
    let filled = |cell: String| if cell.is_empty() { "-".into() } else { cell };
    let row = |own: &Move| cells(own, true).into_iter().map(filled).collect();
    let rows = || std::iter::once(HEADINGS.map(String::from).to_vec()).chain(moves.iter().map(row));
    Table { rows, name_column: HEADINGS.len() - 1, gap: "  " }.to_string()
}

pub fn csv(moves: &[Move]) -> Result<String, Box<dyn Error>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(HEADINGS)?;
    for own in moves {
        writer.write_record(cells(&Move { name: escape::cell(&own.name), ..own.clone() }, false))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

#[derive(Template)]
#[template(path = "authoring/framedata/page.html")]
struct Page<'a> {
    name: String,
    /// Each with its pictures: the tick, and a PNG in base 64.
    moves: Vec<(&'a Move, Vec<(i32, String)>)>,
}

/// One page that needs no other file.
pub fn html(setup: &Setup, moves: &[Move]) -> Result<String, Box<dyn Error>> {
    let character = setup.character(0);
    let sprites =
        character.sprites.as_ref().map(|place| place.read_sprites(Owner::Character)).transpose()?.unwrap_or_default();
    let mut page = Page { name: character.name(), moves: Vec::new() };
    for own in moves {
        let mut drawn = Vec::new();
        for (tick, actor) in own.poses.iter().take(MOST_PICTURES) {
            drawn.push((*tick, BASE64_STANDARD.encode(pictures::png(setup, &sprites, actor)?)));
        }
        page.moves.push((own, drawn));
    }
    Ok(page.render()?)
}
