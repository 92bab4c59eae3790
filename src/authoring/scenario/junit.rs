//! Results in the JUnit XML that CI servers read.

use askama::Template;

use super::{Report, Status};
use crate::content::claim::OutputKind;

pub const OUTPUT: OutputKind = OutputKind { name: "an earlier JUnit report", mark: b"<testsuite name=\"statedef\"" };

#[derive(Template)]
#[template(path = "authoring/scenario/junit.xml")]
struct Suite<'a> {
    reports: &'a [Report],
}

impl Suite<'_> {
    fn count(&self, status: Status) -> usize {
        self.reports.iter().filter(|report| report.status == status).count()
    }

    fn fault_tag(report: &Report) -> Option<&'static str> {
        match report.status {
            Status::Passed => None,
            Status::Failed => Some("failure"),
            Status::Unusable => Some("error"),
        }
    }
}

pub fn document(reports: &[Report]) -> String {
    Suite { reports }.to_string()
}
