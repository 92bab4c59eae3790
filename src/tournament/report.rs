//! Standings as text, as CSV and as one HTML page. Names come from strangers' files, so each makes them harmless.

use std::fmt::{self, Display};

use askama::Template;

use super::pairing::Format;
use super::standings::{Standing, Standings, Tally};
use crate::content::claim::OutputKind;
use crate::format::printable::printable;
use crate::report::escape;
use crate::report::table::Table;

pub const CSV: OutputKind = OutputKind { name: "earlier standings", mark: b"rank,name,rating," };
pub const HTML: OutputKind = OutputKind { name: "earlier standings", mark: b"<title>Tournament standings</title>" };

const COLUMNS: [&str; 8] = ["Rank", "Name", "Rating", "Played", "Won", "Drawn", "Lost", "Forfeited"];
const NAME_COLUMN: usize = 1;

/// The table of match-ups grows with the square of the field, so a larger field has none.
const MAX_MATCHUPS: usize = 2000;
const LEGEND: &str = "the row's wins and losses against the column, then any draws";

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

    fn columns(&self) -> impl Iterator<Item = &'static str> {
        COLUMNS.into_iter().chain((self.format == Format::Swiss).then_some("Points"))
    }

    fn row(&self, rank: usize, name: String, own: &Standing) -> Vec<String> {
        let counts = [own.total.played(), own.total.won, own.total.drawn, own.total.lost, own.forfeits];
        let points = (self.format == Format::Swiss).then(|| (f64::from(own.progress) / 2.0).to_string());
        [rank.to_string(), name, own.rating.to_string()]
            .into_iter()
            .chain(counts.map(|count| count.to_string()))
            .chain(points)
            .collect()
    }

    fn rows(&self) -> impl Iterator<Item = Vec<String>> {
        self.ranked().map(|(rank, own)| self.row(rank, own.name.clone(), own))
    }

    /// Those that the table of match-ups has.
    fn opponents(&self) -> &[Standing] {
        if self.table.len() > MAX_MATCHUPS || self.format.has_rounds() { &[] } else { &self.table }
    }

    fn matchups(&self, own: &Standing) -> impl Iterator<Item = Tally> {
        let mut met = own.against.iter().peekable();
        (0..self.opponents().len()).map(move |other| {
            met.next_if(|(place, _)| usize::from(*place) == other).map_or(Tally::default(), |&(_, tally)| tally)
        })
    }

    fn summary(&self) -> String {
        let mut summary = format!("{} characters, {} matches", self.table.len(), self.matches);
        if self.missing > 0 {
            summary += &format!(", with {} still to play", self.missing);
        }
        if self.table.len() > MAX_MATCHUPS && !self.format.has_rounds() {
            summary += &format!("; match-ups are left out past the limit of {MAX_MATCHUPS} characters");
        }
        summary
    }

    fn write_matchups(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "Match-ups: {LEGEND}")?;
        let ranks = || (1..=self.opponents().len()).map(|rank| rank.to_string());
        let row = |(rank, own): (String, &Standing)| {
            [rank, own.name.clone()].into_iter().chain(self.matchups(own).map(Tally::score)).collect()
        };
        let heading = || [String::new(), String::new()].into_iter().chain(ranks()).collect();
        let rows = || std::iter::once(heading()).chain(ranks().zip(self.opponents()).map(row));
        Table { rows, name_column: NAME_COLUMN, gap: " " }.fmt(out)
    }

    fn write_rounds(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (number, ties) in (1..).zip(&self.rounds) {
            writeln!(out, "Round {number}")?;
            for [one, other] in ties {
                let [first, second] = if other.has_won { [other, one] } else { [one, other] };
                let verb = if first.has_won { "beats" } else { "is level with" };
                writeln!(
                    out,
                    "  {} {verb} {}, {}-{}",
                    printable(&first.name),
                    printable(&second.name),
                    first.wins,
                    second.wins
                )?;
            }
        }
        Ok(())
    }

    pub fn text(&self) -> impl Display {
        fmt::from_fn(|out| {
            if self.format.has_rounds() { self.write_rounds(out) } else { self.write_matchups(out) }?;
            if !self.forfeits.is_empty() {
                writeln!(out, "\nForfeits")?;
                self.forfeits
                    .iter()
                    .try_for_each(|(reason, count)| writeln!(out, "{count:>4}  {}", printable(reason)))?;
            }
            writeln!(out, "\nStandings: {}", self.summary())?;
            let rows = || std::iter::once(self.columns().map(String::from).collect()).chain(self.rows());
            Table { rows, name_column: NAME_COLUMN, gap: "  " }.fmt(out)
        })
    }

    /// The standings, and to their right the points that the row took from each column.
    pub fn csv(&self) -> csv::Result<Vec<u8>> {
        let name = |own: &Standing| escape::cell(&own.name);
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(self.columns().map(str::to_lowercase).chain(self.opponents().iter().map(name)))?;
        for (rank, own) in self.ranked() {
            let points = self
                .matchups(own)
                .map(|tally| if tally.played() == 0 { String::new() } else { tally.points().to_string() });
            writer.write_record(self.row(rank, name(own), own).into_iter().chain(points))?;
        }
        writer.into_inner().map_err(|error| error.into_error().into())
    }

    pub fn html(&self) -> impl Display {
        Page { standings: self }
    }
}
