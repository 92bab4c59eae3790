//! Adds "did you mean" to a problem with a name.

use std::collections::BTreeMap;

use super::Finding;
use super::subject::{Block, Subject};
use crate::format::problem::{Location, Position};
use crate::script::constants::Constant;
use crate::script::controllers::ControllerType;
use crate::script::names::Named;
use crate::script::trigger::{Bank, Counter, Function, HitVar, Math, NameQuery, Query, Redirect, Special, VectorQuery};

/// A character with more unknown names than this has no typing mistakes but a deeper trouble.
const MOST_SUGGESTIONS: usize = 2000;
/// The most letters by which a name may differ from the one that is suggested.
const FARTHEST: usize = 3;
const LONGEST_NAME: usize = 100;

type Blocks<'a> = BTreeMap<(&'a str, Position), &'a Block<'a>>;

pub fn add_to(findings: &mut [Finding], subject: &Subject) {
    let blocks =
        subject.blocks.iter().map(|block| ((&*block.state.text.name, block.section.position), block)).collect();
    let unknown = findings.iter_mut().filter(|finding| finding.problem.code.starts_with("unknown-"));
    unknown.take(MOST_SUGGESTIONS).for_each(|finding| add(finding, subject, &blocks));
}

fn add(Finding { problem, source }: &mut Finding, subject: &Subject, blocks: &Blocks) {
    let (Location { file, position }, Some(source)) = (&problem.location, source) else { return };
    let [_, rest] = source.split_at(position.column);
    let rest = &rest[..rest.len().min(LONGEST_NAME)];
    let up_to = |text: &[u8], ends: &[u8]| {
        source.show(text.split(|byte| ends.contains(byte)).next().unwrap_or_default()).trim().to_owned()
    };
    let (written, candidates) = match problem.code {
        "unknown-controller" => (up_to(rest, b";"), names::<ControllerType>()),
        "unknown-trigger" => (up_to(rest, b" \t;,()[]=!<>&|+-*/%^"), triggers()),
        "unknown-command" => {
            let names = subject.character.commands.names.iter().map(|name| source.show(name));
            (up_to(rest.get(1..).unwrap_or_default(), b"\""), names.collect())
        }
        "unknown-parameter" => {
            let mut above = blocks.range((&**file, Position::default())..(&**file, *position));
            let Some((_, &block)) = above.next_back() else { return };
            let written = up_to(rest, b"=");
            let number: String = written.chars().filter(char::is_ascii_digit).collect();
            let keys = [
                "triggerall".into(),
                format!("trigger{}", number.parse().unwrap_or(1).max(1)),
                "persistent".into(),
                "ignorehitpause".into(),
            ];
            let own = subject.parameters(block).iter().map(|declared| declared.key.clone());
            (written, own.chain(keys.into_iter().filter(|_| block.controller.is_some())).collect())
        }
        _ => return,
    };
    let distance = |candidate: &String| strsim::osa_distance(&written.to_lowercase(), &candidate.to_lowercase());
    let may_be_near = |candidate: &String| candidate.chars().count().abs_diff(written.chars().count()) <= FARTHEST;
    let nearest =
        candidates.into_iter().filter(|candidate| *candidate != written && may_be_near(candidate)).min_by_key(distance);
    if let Some(nearest) = nearest.filter(|nearest| distance(nearest) <= (written.len() / 3).min(FARTHEST)) {
        problem.message += &format!("; did you mean `{nearest}`?");
    }
}

fn names<T: Named>() -> Vec<String> {
    T::ALL.iter().map(|&(_, name, _)| name.into()).collect()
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
