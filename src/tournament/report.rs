//! Standings as text, as CSV and as one HTML page. Names come from strangers' files, so each makes them harmless.

use std::fmt::{self, Display};

use unicode_width::UnicodeWidthStr;

use super::standings::{Standing, Standings, Tally};
use crate::format::problem::printable;
use crate::report::escape;

const COLUMNS: [&str; 8] = ["Rank", "Name", "Rating", "Played", "Won", "Drawn", "Lost", "Forfeited"];
const NAME_COLUMN: usize = 1;
/// A longer name sticks out, so that it does not widen every row.
const WIDEST_COLUMN: usize = 120;
/// The table of match-ups grows with the square of the field, so a larger field has none.
const MAX_MATCHUPS: usize = 2000;
const LEGEND: &str = "the row's wins and losses against the column, then any draws";

fn row(rank: usize, name: String, own: &Standing) -> Vec<String> {
    let counts = [own.total.played(), own.total.won, own.total.drawn, own.total.lost, own.forfeits];
    [rank.to_string(), name, own.rating.to_string()].into_iter().chain(counts.map(|count| count.to_string())).collect()
}

fn score(tally: Tally) -> String {
    match tally {
        _ if tally.played() == 0 => ".".into(),
        Tally { won, drawn: 0, lost } => format!("{won}-{lost}"),
        Tally { won, drawn, lost } => format!("{won}-{lost}-{drawn}"),
    }
}

impl Standings {
    fn ranked(&self) -> impl Iterator<Item = (usize, &Standing)> {
        (1..).zip(&self.table)
    }

    /// Those that the table of match-ups has.
    fn opponents(&self) -> &[Standing] {
        if self.table.len() > MAX_MATCHUPS { &[] } else { &self.table }
    }

    fn matchups(&self, own: &Standing) -> impl Iterator<Item = Tally> {
        (0..self.opponents().len()).map(|other| own.against.get(&other).copied().unwrap_or_default())
    }

    fn summary(&self) -> String {
        let mut summary = format!("{} characters, {} matches", self.table.len(), self.matches);
        if self.missing > 0 {
            summary += &format!(", with {} still to play", self.missing);
        }
        if self.table.len() > MAX_MATCHUPS {
            summary += &format!("; match-ups are left out past the limit of {MAX_MATCHUPS} characters");
        }
        summary
    }

    pub fn text(&self) -> impl Display {
        fmt::from_fn(|out| {
            writeln!(out, "Match-ups: {LEGEND}")?;
            let ranks = (1..=self.opponents().len()).map(|rank| rank.to_string());
            let heading = [String::new(), String::new()].into_iter().chain(ranks);
            let rows = (1..).zip(self.opponents()).map(|(rank, own): (usize, _)| {
                [rank.to_string(), printable(&own.name)].into_iter().chain(self.matchups(own).map(score)).collect()
            });
            align(out, std::iter::once(heading.collect()).chain(rows).collect(), " ")?;
            if !self.forfeits.is_empty() {
                writeln!(out, "\nForfeits")?;
                self.forfeits
                    .iter()
                    .try_for_each(|(reason, count)| writeln!(out, "{count:>4}  {}", printable(reason)))?;
            }
            writeln!(out, "\nStandings: {}", self.summary())?;
            let rows = self.ranked().map(|(rank, own)| row(rank, printable(&own.name), own));
            align(out, std::iter::once(COLUMNS.map(String::from).into()).chain(rows).collect(), "  ")
        })
    }

    /// The standings, and to their right the points that the row took from each column.
    pub fn csv(&self) -> csv::Result<Vec<u8>> {
        let name = |own: &Standing| escape::cell(&own.name);
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(COLUMNS.map(str::to_lowercase).into_iter().chain(self.opponents().iter().map(name)))?;
        for (rank, own) in self.ranked() {
            let points = self
                .matchups(own)
                .map(|tally| if tally.played() == 0 { String::new() } else { tally.points().to_string() });
            writer.write_record(row(rank, name(own), own).into_iter().chain(points))?;
        }
        writer.into_inner().map_err(|error| error.into_error().into())
    }

    pub fn html(&self) -> impl Display {
        fmt::from_fn(move |out| {
            writeln!(out, "{}<h1>Standings</h1>\n<p>{}</p>", include_str!("head.html"), self.summary())?;
            writeln!(out, "<table class=\"standings\">\n<tr><th>{}</th></tr>", COLUMNS.join("</th><th>"))?;
            for (rank, own) in self.ranked() {
                writeln!(out, "<tr><td>{}</td></tr>", row(rank, escape::markup(&own.name), own).join("</td><td>"))?;
            }
            writeln!(out, "</table>\n<h2>Match-ups</h2>\n<p>Each cell has {LEGEND}.</p>")?;
            write!(out, "<table class=\"matchups\">\n<tr><td></td>")?;
            self.opponents()
                .iter()
                .try_for_each(|own| write!(out, "<th scope=\"col\"><span>{}</span></th>", escape::markup(&own.name)))?;
            for own in self.opponents() {
                write!(out, "</tr>\n<tr><th scope=\"row\">{}</th>", escape::markup(&own.name))?;
                for tally in self.matchups(own) {
                    let class = match tally.won.cmp(&tally.lost) {
                        std::cmp::Ordering::Greater => " class=\"ahead\"",
                        std::cmp::Ordering::Less => " class=\"behind\"",
                        std::cmp::Ordering::Equal => "",
                    };
                    write!(out, "<td{class}>{}</td>", score(tally))?;
                }
            }
            writeln!(out, "</tr>\n</table>")?;
            if !self.forfeits.is_empty() {
                writeln!(
                    out,
                    "<h2>Forfeits</h2>\n<table class=\"forfeits\">\n<tr><th>Matches</th><th>Reason</th></tr>"
                )?;
                for (reason, count) in &self.forfeits {
                    writeln!(out, "<tr><td>{count}</td><td>{}</td></tr>", escape::markup(reason))?;
                }
                writeln!(out, "</table>")?;
            }
            writeln!(out, "</body>\n</html>")
        })
    }
}

/// Names go to the left of their column, and figures to the right.
fn align(out: &mut fmt::Formatter, rows: Vec<Vec<String>>, gap: &str) -> fmt::Result {
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0).min(WIDEST_COLUMN);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    rows.iter().try_for_each(|row| {
        let cells = row.iter().enumerate().map(|(column, cell)| {
            let padding = " ".repeat(widths[column].saturating_sub(cell.width()));
            if column == NAME_COLUMN { format!("{cell}{padding}") } else { padding + cell }
        });
        writeln!(out, "{}", cells.collect::<Vec<_>>().join(gap))
    })
}
