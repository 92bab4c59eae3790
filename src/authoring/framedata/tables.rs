//! Frame data as text, CSV and HTML.

use std::error::Error;

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};

use super::{Row, list, pictures};
use crate::fight::world::setup::Setup;
use crate::format::sff::Owner;
use crate::report::escape;
use crate::report::table::Table;

/// A table in a terminal has those up to `name`, and the rest on a line below.
pub const HEADINGS: [&str; 19] = [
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
    "command",
    "hits",
    "gaps",
    "power",
    "invincible",
    "cancels",
    "note",
];
const NAME_COLUMN: usize = 11;
const MOST_PICTURES: usize = 24;

/// `shows_plus` is for people: a spreadsheet would take `+3` for a formula.
pub fn cells(row: &Row, shows_plus: bool) -> Vec<String> {
    let own = &row.figures;
    let plain = [Some(row.state), own.startup, own.active, own.recovery, own.total, own.damage, own.guard_damage];
    let plain = plain.map(|number| number.map(|number| number.to_string()));
    let signed = [own.on_hit, own.on_guard]
        .map(|number| number.map(|number| if shows_plus { format!("{number:+}") } else { number.to_string() }));
    let words = [own.knocks_down.then_some("yes"), own.guard, Some(&row.name), row.command.as_deref()]
        .map(|word| word.map(String::from));
    let details = [
        own.hits.map(|hits| hits.to_string()),
        (!own.gaps.is_empty()).then(|| list(&own.gaps)),
        (own.power != 0).then(|| own.power.to_string()),
        (!own.invincible.is_empty()).then(|| list(&own.invincible)),
        (!own.cancels.is_empty()).then(|| list(&own.cancels)),
        row.note.clone(),
    ];
    plain.into_iter().chain(signed).chain(words).chain(details).map(Option::unwrap_or_default).collect()
}

pub fn text(moves: &[Row]) -> String {
    let filled = |cell: String| if cell.is_empty() { "-".into() } else { cell };
    let row = |own: &Row| cells(own, true).into_iter().take(NAME_COLUMN + 1).map(filled).collect();
    let rows = || {
        std::iter::once(HEADINGS[..=NAME_COLUMN].iter().map(ToString::to_string).collect()).chain(moves.iter().map(row))
    };
    let details = |own: &Row| {
        let named = HEADINGS.into_iter().zip(cells(own, true)).skip(NAME_COLUMN + 1);
        let told = named.filter(|(heading, cell)| !cell.is_empty() && (*heading, &**cell) != ("hits", "1"));
        format!(
            "       {}\n",
            told.map(|(heading, cell)| format!("{heading}: {cell}")).collect::<Vec<_>>().join("  |  ")
        )
    };
    let table = Table { rows, name_column: NAME_COLUMN, gap: "  " }.to_string();
    table
        .lines()
        .zip([String::new()].into_iter().chain(moves.iter().map(details)))
        .map(|(row, details)| format!("{row}\n{details}"))
        .collect()
}

pub fn csv(moves: &[Row]) -> Result<String, Box<dyn Error>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(HEADINGS)?;
    for own in moves {
        writer.write_record(cells(&Row { name: escape::cell(&own.name), ..own.clone() }, false))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

#[derive(Template)]
#[template(path = "authoring/framedata/page.html")]
struct Page<'a> {
    name: String,
    /// Each with its pictures: the tick, and a PNG in base 64.
    moves: Vec<(&'a Row, Vec<(i32, String)>)>,
}

/// One page that needs no other file.
pub fn html(setup: &Setup, moves: &[Row]) -> Result<String, Box<dyn Error>> {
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
