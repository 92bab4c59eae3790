//! Frame data as text, CSV and HTML.

use std::error::Error;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{Move, pictures};
use crate::fight::world::setup::Setup;
use crate::format::sff::Owner;
use crate::report::escape;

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
    let rows = std::iter::once(HEADINGS.map(String::from).to_vec()).chain(moves.iter().map(|own| cells(own, true)));
    let line = |row: Vec<String>| {
        let cell = |(cell, heading): (&String, &str)| {
            format!("{:>1$}  ", if cell.is_empty() { "-" } else { cell }, heading.len())
        };
        row.iter().zip(HEADINGS).take(HEADINGS.len() - 1).map(cell).collect::<String>()
            + &row[HEADINGS.len() - 1]
            + "\n"
    };
    rows.map(line).collect()
}

pub fn csv(moves: &[Move]) -> Result<String, Box<dyn Error>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(HEADINGS)?;
    for own in moves {
        writer.write_record(cells(&Move { name: escape::cell(&own.name), ..own.clone() }, false))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

/// One page that needs no other file.
pub fn html(setup: &Setup, moves: &[Move]) -> Result<String, Box<dyn Error>> {
    let character = setup.character(0);
    let sprites =
        character.sprites.as_ref().map(|place| place.read_sprites(Owner::Character)).transpose()?.unwrap_or_default();
    let name = escape::markup(&character.name());
    let headings = HEADINGS.map(|heading| format!("<th>{}</th>", heading.replace('_', " "))).concat();
    let (mut rows, mut sections) = (String::new(), String::new());
    for own in moves {
        let cells: String =
            cells(own, true)[1..].iter().map(|cell| format!("<td>{}</td>", escape::markup(cell))).collect();
        rows += &format!("<tr><td><a href=\"#state{0}\">{0}</a></td>{cells}</tr>\n", own.state);
        sections += &format!("<h2 id=\"state{0}\">{0} {1}</h2>\n", own.state, escape::markup(&own.name));
        for (tick, actor) in own.poses.iter().take(MOST_PICTURES) {
            let picture = BASE64_STANDARD.encode(pictures::png(setup, &sprites, actor)?);
            sections += &format!(
                "<figure><img alt=\"\" src=\"data:image/png;base64,{picture}\"><figcaption>tick {tick}</figcaption></figure>\n"
            );
        }
    }
    Ok(format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{name}: frame data</title>\n<style>\n\
         body {{ font-family: sans-serif; margin: 2em }}\ntd, th {{ padding: .2em .7em; text-align: right }}\n\
         tr > :last-child {{ text-align: left }}\ntr:nth-child(even) {{ background: #eee }}\n\
         figure {{ display: inline-block; margin: 2px }}\n</style>\n<h1>{name}</h1>\n\
         <p>Times are in ticks. Attack boxes are red, and hurt boxes blue.</p>\n\
         <table>\n<tr>{headings}</tr>\n{rows}</table>\n{sections}</html>\n"
    ))
}
