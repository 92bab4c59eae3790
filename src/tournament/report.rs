//! Standings as text, as CSV and as one HTML page. Names come from strangers' files, so each makes them harmless.

use std::fmt::{self, Display};

use askama::Template;

use super::standings::{Standing, Standings, Tally};
use crate::format::printable::printable;
use crate::report::escape;
use crate::report::table::Table;

const COLUMNS: [&str; 8] = ["Rank", "Name", "Rating", "Played", "Won", "Drawn", "Lost", "Forfeited"];
const NAME_COLUMN: usize = 1;

/// The table of match-ups grows with the square of the field, so a larger field has none.
const MAX_MATCHUPS: usize = 2000;
const LEGEND: &str = "the row's wins and losses against the column, then any draws";

fn row(rank: usize, name: String, own: &Standing) -> Vec<String> {
    let counts = [own.total.played(), own.total.won, own.total.drawn, own.total.lost, own.forfeits];
    [rank.to_string(), name, own.rating.to_string()].into_iter().chain(counts.map(|count| count.to_string())).collect()
}

impl Tally {
    fn score(self) -> String {
        match self {
            _ if self.played() == 0 => ".".into(),
            Self { won, drawn: 0, lost } => format!("{won}-{lost}"),
            Self { won, drawn, lost } => format!("{won}-{lost}-{drawn}"),
        }
    }
}

#[derive(Template)]
#[template(path = "tournament/standings.html")]
struct Page<'a> {
    standings: &'a Standings,
}

impl Standings {
    fn ranked(&self) -> impl Iterator<Item = (usize, &Standing)> {
        (1..).zip(&self.table)
    }

    fn rows(&self) -> impl Iterator<Item = Vec<String>> {
        self.ranked().map(|(rank, own)| row(rank, own.name.clone(), own))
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
                [rank.to_string(), own.name.clone()].into_iter().chain(self.matchups(own).map(Tally::score)).collect()
            });
            let rows = std::iter::once(heading.collect()).chain(rows).collect();
            Table { rows, name_column: NAME_COLUMN, gap: " " }.fmt(out)?;
            if !self.forfeits.is_empty() {
                writeln!(out, "\nForfeits")?;
                self.forfeits
                    .iter()
                    .try_for_each(|(reason, count)| writeln!(out, "{count:>4}  {}", printable(reason)))?;
            }
            writeln!(out, "\nStandings: {}", self.summary())?;
            let rows = std::iter::once(COLUMNS.map(String::from).into()).chain(self.rows()).collect();
            Table { rows, name_column: NAME_COLUMN, gap: "  " }.fmt(out)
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
        Page { standings: self }
    }
}
