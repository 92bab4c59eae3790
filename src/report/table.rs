//! Tables in a terminal.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::format::printable::printable;

/// A longer name sticks out, so that it does not widen every row.
const WIDEST_COLUMN: usize = 120;

/// Names go to the left of their column, and figures to the right.
pub struct Table<F> {
    /// Gives the rows, all of one length, with the headings first. It is called twice, so that they need not be kept.
    pub rows: F,
    pub name_column: usize,
    pub gap: &'static str,
}

impl<F: Fn() -> R, R: Iterator<Item = Vec<String>>> fmt::Display for Table<F> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut widths = Vec::new();
        for row in (self.rows)() {
            widths.resize(row.len(), 0);
            widths.iter_mut().zip(row).for_each(|(width, cell)| *width = printable(&cell).width().max(*width));
        }
        (self.rows)().try_for_each(|row| {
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
        let rows =
            || [["Name", "Won"], ["春麗麗", "7"], ["a\nb", "1234"]].into_iter().map(|row| row.map(String::from).into());
        assert_eq!(Table { rows, name_column: 0, gap: "|" }.to_string(), "Name  | Won\n春麗麗|   7\na b   |1234\n");
    }
}
