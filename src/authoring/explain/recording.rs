//! A recording of M.U.G.E.N: a table with a row for each actor on each tick, and how ours is compared with it.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use flate2::read::GzDecoder;
use serde::Serialize;

use crate::content::place::Place;
use crate::format::limit::SizeLimit;
use crate::format::problem::LoadError;

const MAX_RECORDING: SizeLimit = SizeLimit { bytes: 256 << 20, of: "a recording" };
/// The columns of a trace that hold reals. So do `fvar`s and `sysfvar`s.
const REALS: [&str; 6] = ["camx", "camy", "x", "y", "vx", "vy"];

pub struct Recording {
    text: String,
}

/// The cells of one row, by the name of their column. Each variable counts as a column of its own.
pub type Row<'a> = BTreeMap<&'a str, &'a str>;

#[derive(Clone, Debug, Serialize)]
pub struct Mismatch {
    pub column: String,
    pub played: String,
    pub recorded: String,
}

impl Recording {
    /// A name that ends in `.gz` is unpacked.
    pub fn read(path: &Path) -> Result<Self, LoadError> {
        let place = Place::on_disk(path);
        let bytes = place.read_within(MAX_RECORDING)?;
        let source: Box<dyn Read> =
            if place.has_extension("gz") { Box::new(GzDecoder::new(&*bytes)) } else { Box::new(&*bytes) };
        let mut text = String::new();
        (source.take(MAX_RECORDING.bytes + 1).read_to_string(&mut text))
            .and_then(|size| MAX_RECORDING.check(size as u64))
            .map_err(|error| LoadError::in_file(&place, error))?;
        let text = text.strip_prefix('\u{feff}').map(str::to_owned).unwrap_or(text);
        if !text.starts_with("tick\tid\t") {
            return Err(LoadError::in_file(&place, "not a recording: its first columns are not `tick` and `id`"));
        }
        Ok(Self { text })
    }

    pub fn header(&self) -> &str {
        self.text.lines().next().unwrap_or_default()
    }

    /// Gives a function that hands out each tick's lines, if it is asked for the ticks in order.
    pub fn by_tick<'a>(&'a self) -> impl FnMut(u32) -> Vec<&'a str> {
        let mut lines = self.text.lines().skip(1).peekable();
        move |tick| {
            let start = format!("{tick}\t");
            std::iter::from_fn(|| lines.next_if(|line| line.starts_with(&start))).collect()
        }
    }
}

pub fn row<'a>(header: &'a str, line: &'a str) -> Row<'a> {
    let mut cells: Row = header.split('\t').zip(line.split('\t')).collect();
    let variables = cells.remove("vars").unwrap_or_default();
    cells.extend(variables.split(',').filter_map(|pair| pair.split_once('=')));
    cells
}

/// Where two rows of a trace differ. A variable that one leaves out is 0.
pub fn mismatches(played: &Row, recorded: &Row) -> Vec<Mismatch> {
    let columns = recorded.keys().chain(played.keys().filter(|column| !recorded.contains_key(*column)));
    let compare = |column: &&str| {
        let [played, recorded] = [played, recorded].map(|row| row.get(column).copied().unwrap_or("0"));
        let is_real_variable = column.contains('f') && column.ends_with(|last: char| last.is_ascii_digit());
        Mismatch::between(column, played, recorded, is_real_variable || REALS.contains(column))
    };
    columns.filter_map(compare).collect()
}

impl Mismatch {
    /// Reals agree within 0.01, and all else only exactly.
    pub fn between(column: &str, played: &str, recorded: &str, is_real: bool) -> Option<Self> {
        let agree = match (played.parse::<f64>(), recorded.parse::<f64>()) {
            (Ok(played), Ok(recorded)) if is_real => (played - recorded).abs() <= 0.01 + 1e-5 * recorded.abs(),
            _ => false,
        };
        (!agree && played != recorded).then(|| Self {
            column: column.into(),
            played: played.into(),
            recorded: recorded.into(),
        })
    }
}
