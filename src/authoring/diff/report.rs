//! A comparison as text, JUnit XML and HTML.

use std::fmt;

use askama::Template;

use super::{Comparison, Finding};
use crate::authoring::scenario::{Report, Status, junit};
use crate::report::wording::count;

/// Of each list in a terminal. The other forms have them all.
const MOST_LINES: usize = 12;

fn write_some(out: &mut fmt::Formatter, lines: &[impl fmt::Display]) -> fmt::Result {
    lines.iter().take(MOST_LINES).try_for_each(|line| writeln!(out, "    {line}"))?;
    match lines.len().saturating_sub(MOST_LINES) {
        0 => Ok(()),
        more => writeln!(out, "    and {more} more, which --json lists"),
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.changes.iter().try_for_each(|change| writeln!(out, "{}: {change}", self.subject))?;
        write_some(out, &self.lines)?;
        writeln!(out, "    shown when {}: {}", self.shown_when, self.first_difference)
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if !self.new_errors.is_empty() {
            writeln!(out, "M.U.G.E.N would now refuse to load it:")?;
            write_some(out, &self.new_errors)?;
        }
        self.differences.iter().try_for_each(|finding| writeln!(out, "{finding}"))?;
        for (heading, lines) in self.other_lines() {
            writeln!(out, "{heading}:")?;
            write_some(out, lines)?;
        }
        writeln!(out, "{}", self.summary())
    }
}

#[derive(Template)]
#[template(path = "authoring/diff/page.html")]
struct Page<'a> {
    name: &'a str,
    comparison: &'a Comparison,
}

impl Comparison {
    fn other_lines(&self) -> Vec<(&'static str, &[super::Change])> {
        let lists = [
            ("Changed lines that never ran", &self.never_run[..]),
            ("Changed lines that ran, with no difference put down to them", &self.run_alike),
        ];
        lists.into_iter().filter(|(_, lines)| !lines.is_empty()).collect()
    }

    fn summary(&self) -> String {
        let played = format!("{} of {} ticks in all", count(self.drills, "drill"), self.ticks);
        match self.differences.len() {
            0 if self.drills == 0 => "No difference: their text is the same.".into(),
            0 => format!("No difference in {played}."),
            found => format!("{} in {played}.", count(found, "difference")),
        }
    }

    pub fn junit(&self) -> String {
        let failed = |name: &str, details| Report { name: name.into(), status: Status::Failed, details };
        let errors = self.new_errors.iter().map(|error| failed("loads", error.clone()));
        let mut reports: Vec<_> =
            errors.chain(self.differences.iter().map(|own| failed(&own.subject, own.to_string()))).collect();
        reports.extend((!self.differs()).then(|| Report {
            name: "plays the same".into(),
            status: Status::Passed,
            details: String::new(),
        }));
        junit::document(&reports)
    }

    pub fn html(&self, name: &str) -> String {
        Page { name, comparison: self }.to_string()
    }
}
