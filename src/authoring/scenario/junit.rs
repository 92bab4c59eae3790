//! Results in the JUnit XML that CI servers read.

use super::{Report, Status};
use crate::report::escape;

pub fn document(reports: &[Report]) -> String {
    let count = |status| reports.iter().filter(|report| report.status == status).count();
    let totals = format!(
        r#"tests="{}" failures="{}" errors="{}""#,
        reports.len(),
        count(Status::Failed),
        count(Status::Unusable)
    );
    let cases: String = reports.iter().map(case).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {totals}>\n  \
         <testsuite name=\"statedef\" {totals}>\n{cases}  </testsuite>\n</testsuites>\n"
    )
}

fn case(report: &Report) -> String {
    let details = escape::markup(&report.details);
    let fault = |tag| format!(r#"<{tag} message="{}">{details}</{tag}>"#, details.lines().next().unwrap_or_default());
    let body = match report.status {
        Status::Passed => String::new(),
        Status::Failed => fault("failure"),
        Status::Unusable => fault("error"),
    };
    format!("    <testcase classname=\"statedef\" name=\"{}\">{body}</testcase>\n", escape::markup(&report.name))
}
