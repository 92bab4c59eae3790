//! Tables in a terminal.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::format::printable::printable;

/// A longer name sticks out, so that it does not widen every row.
const WIDEST_COLUMN: usize = 120;

/// Names go to the left of their column, and figures to the right.
pub struct Table {
    /// All of one length, with the headings first.
    pub rows: Vec<Vec<String>>,
    pub name_column: usize,
    pub gap: &'static str,
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let width = |column: usize| self.rows.iter().map(|row| printable(&row[column]).width()).max().unwrap_or(0);
        let widths: Vec<_> = (0..self.rows.first().map_or(0, Vec::len)).map(width).collect();
        self.rows.iter().try_for_each(|row| {
            let cells = row.iter().map(|cell| printable(cell)).enumerate().map(|(column, cell)| {
                let padding = " ".repeat(widths[column].min(WIDEST_COLUMN).saturating_sub(cell.width()));
                if column == self.name_column { cell + &padding } else { padding + &cell }
            });
            writeln!(out, "{}", cells.collect::<Vec<_>>().join(self.gap).trim_end())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_letters_and_line_breaks_keep_the_columns() {
        let rows = [["Name", "Won"], ["春麗麗", "7"], ["a\nb", "1234"]].map(|row| row.map(String::from).into()).into();
        assert_eq!(Table { rows, name_column: 0, gap: "|" }.to_string(), "Name  | Won\n春麗麗|   7\na b   |1234\n");
    }
}
