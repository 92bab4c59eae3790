//! Shows findings to a person, compiler style, or to a program.

use std::fmt::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde_json::{Value, json};

use super::Finding;
use super::codes::Impact;
use crate::format::problem::{Fix, Problem, Severity};
use crate::report::wording::count;

/// How many different problems of one code are shown, unless all are asked for.
const SHOWN_WARNINGS: usize = 3;
const SHOWN_ERRORS: usize = 200;
/// A longer line is named, and not quoted.
const LONGEST_QUOTE: usize = 4000;
const LISTED_REPEATS: usize = 4;

pub fn json(findings: &[Finding]) -> Value {
    let entry = |Finding { problem, .. }: &Finding| {
        let Problem { location, severity, code, message, fix, .. } = problem;
        let fix = fix.as_ref().map(|Fix { span, replacement, is_safe }| json!({ "line": span.line, "column": span.column, "end_column": span.end, "replacement": replacement, "safe": is_safe }));
        json!({
            "file": &*location.file,
            "line": location.span.line,
            "column": location.span.column,
            "end_column": location.span.end,
            "severity": if *severity == Severity::Error { "error" } else { "warning" },
            "impact": Impact::of(problem),
            "code": code,
            "message": message,
            "fix": fix,
        })
    };
    findings.iter().map(entry).collect()
}

/// Findings are grouped by code, in the order of their impact, and those with one message are folded into the first.
pub fn text(findings: &[Finding], shows_all: bool, renderer: &Renderer) -> String {
    let mut text = String::new();
    let (harmless, shown): (Vec<_>, Vec<_>) =
        findings.iter().partition(|own| !shows_all && Impact::of(&own.problem) == Impact::Harmless);
    for of_code in grouped(shown, |problem| (Impact::of(problem), problem.code)) {
        let first = &of_code[0].problem;
        let limit = match first.severity {
            _ if shows_all => usize::MAX,
            Severity::Error => SHOWN_ERRORS,
            Severity::Warning => SHOWN_WARNINGS,
        };
        let repeats = grouped(of_code, |problem| (&problem.message, shows_all.then_some(&problem.location)));
        repeats.iter().take(limit).for_each(|repeats| text += &(render(repeats, renderer) + "\n\n"));
        let hidden: usize = repeats.iter().skip(limit).map(Vec::len).sum();
        if hidden > 0 {
            let _ = writeln!(
                text,
                "… and {hidden} more of {0}: --all shows them, and --allow {0} hides them\n",
                first.code
            );
        }
    }
    if !harmless.is_empty() {
        let _ = writeln!(
            text,
            "… and {} that can make no difference, which --all shows\n",
            count(harmless.len(), "warning")
        );
    }
    text
}

/// In the order in which each key first comes.
fn grouped<'a, K: Eq + std::hash::Hash>(
    findings: Vec<&'a Finding>,
    key: impl Fn(&'a Problem) -> K,
) -> Vec<Vec<&'a Finding>> {
    let (mut groups, mut indices) = (Vec::<Vec<_>>::new(), std::collections::HashMap::new());
    for finding in findings {
        let index = *indices.entry(key(&finding.problem)).or_insert(groups.len());
        groups.resize_with(groups.len().max(index + 1), Vec::new);
        groups[index].push(finding);
    }
    groups
}

fn render(repeats: &[&Finding], renderer: &Renderer) -> String {
    let Finding { problem, source } = repeats[0];
    let (file, span) = (&*problem.location.file, problem.location.span);
    let level = if problem.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(level.primary_title(&problem.message).id(problem.code));
    group = match source {
        Some(line) if line.bytes.len() > LONGEST_QUOTE => group.element(Origin::path(file).line(span.line as usize)),
        Some(line) => {
            let [before, within, after] = span.split(&line.bytes).map(|piece| line.show(piece));
            let marked = AnnotationKind::Primary.span(before.len()..before.len() + within.len());
            group.element(
                Snippet::source(before + &within + &after).path(file).line_start(span.line as usize).annotation(marked),
            )
        }
        None => group.element(Origin::path(file)),
    };
    if let [_, others @ ..] = repeats
        && !others.is_empty()
    {
        let place = |other: &&Finding| {
            let location = &other.problem.location;
            format!("{}:{}", location.file.rsplit(['/', '\\']).next().unwrap_or_default(), location.span.line)
        };
        let places: Vec<_> = others.iter().take(LISTED_REPEATS).map(place).collect();
        let more = if others.len() > LISTED_REPEATS { ", …" } else { "" };
        group = group.element(Level::NOTE.message(format!(
            "also in {}: {}{more}",
            count(others.len(), "other place"),
            places.join(", ")
        )));
    }
    renderer.render(&[group])
}
