//! Adds "did you mean", and that fix, to a problem with a name.

use std::collections::BTreeMap;

use super::Finding;
use super::subject::{Block, Subject};
use crate::format::problem::{Fix, Location, Span};
use crate::script::constants::Constant;
use crate::script::controllers::ControllerType;
use crate::script::names::Named;
use crate::script::trigger::{Bank, Counter, Function, HitVar, Math, NameQuery, Query, Redirect, Special, VectorQuery};

/// A character with more unknown names than this has no typing mistakes but a deeper trouble.
const MOST_SUGGESTIONS: usize = 2000;
/// The most letters by which a name may differ from the one that is suggested.
const FARTHEST: usize = 3;
const LONGEST_NAME: usize = 100;

type Blocks<'a> = BTreeMap<(&'a str, Span), &'a Block<'a>>;

pub fn add_to(findings: &mut [Finding], subject: &Subject) {
    let blocks = subject.blocks.iter().map(|block| ((&*block.state.text.name, block.section.span), block)).collect();
    let unknown = findings.iter_mut().filter(|finding| finding.problem.code.starts_with("unknown-"));
    unknown.take(MOST_SUGGESTIONS).for_each(|finding| add(finding, subject, &blocks));
}

fn add(Finding { problem, source }: &mut Finding, subject: &Subject, blocks: &Blocks) {
    let (Location { file, span }, Some(source)) = (&problem.location, source) else { return };
    let [_, written, _] = span.split(&source.bytes);
    if written.len() > LONGEST_NAME {
        return;
    }
    let written = source.show(written);
    let candidates = match problem.code {
        "unknown-controller" => names::<ControllerType>(),
        "unknown-trigger" => triggers(),
        "unknown-command" => {
            subject.character.commands.names.iter().map(|name| format!("\"{}\"", source.show(name))).collect()
        }
        "unknown-parameter" => {
            let mut above = blocks.range((&**file, Span::default())..(&**file, *span));
            let Some((_, &block)) = above.next_back() else { return };

            let number: String = written.chars().filter(char::is_ascii_digit).collect();
            let keys = [
                "triggerall".into(),
                format!("trigger{}", number.parse().unwrap_or(1).max(1)),
                "persistent".into(),
                "ignorehitpause".into(),
            ];
            let own = subject.parameters(block).iter().map(|declared| declared.key.clone());
            own.chain(keys.into_iter().filter(|_| block.controller.is_some())).collect()
        }
        _ => return,
    };
    let distance = |candidate: &String| strsim::osa_distance(&written.to_lowercase(), &candidate.to_lowercase());
    let may_be_near = |candidate: &String| candidate.chars().count().abs_diff(written.chars().count()) <= FARTHEST;
    let nearest =
        candidates.into_iter().filter(|candidate| *candidate != written && may_be_near(candidate)).min_by_key(distance);
    let letters = written.trim_matches('"').len();
    if let Some(nearest) = nearest.filter(|nearest| distance(nearest) <= (letters / 3).min(FARTHEST)) {
        problem.message += &format!("; did you mean `{}`?", nearest.trim_matches('"'));
        problem.fix = Some(Fix { span: *span, replacement: nearest, is_safe: false });
    }
}

fn names<T: Named>() -> Vec<String> {
    T::names().map(String::from).collect()
}

fn triggers() -> Vec<String> {
    let forms = [
        names::<Query>(),
        names::<VectorQuery>(),
        names::<Function>(),
        names::<Counter>(),
        names::<Math>(),
        names::<Bank>(),
    ];
    let others =
        [names::<NameQuery>(), names::<Special>(), names::<Redirect>(), names::<Constant>(), names::<HitVar>()];
    [forms.concat(), others.concat()].concat()
}
