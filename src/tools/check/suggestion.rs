//! Adds "did you mean" to a problem with a name.

use super::Finding;
use super::subject::Subject;
use crate::format::text::show;
use crate::script::constants::Constant;
use crate::script::controllers::ControllerType;
use crate::script::names::Named;
use crate::script::trigger::{Bank, Counter, Function, HitVar, Math, NameQuery, Query, Redirect, Special, VectorQuery};

pub fn add(Finding { problem, source }: &mut Finding, subject: &Subject) {
    let position = problem.location.position;
    let rest =
        source.as_deref().and_then(|line| line.get((position.column as usize).checked_sub(1)?..)).unwrap_or_default();
    let up_to =
        |text: &[u8], ends: &[u8]| show(text.split(|byte| ends.contains(byte)).next().unwrap_or_default().trim_ascii());
    let (written, candidates) = match problem.code {
        "unknown-controller" => (up_to(rest, b";"), names::<ControllerType>()),
        "unknown-trigger" => (up_to(rest, b" \t;,()[]=!<>&|+-*/%^"), triggers()),
        "unknown-command" => {
            let names = subject.character.commands.names.iter().map(|name| show(name));
            (up_to(rest.get(1..).unwrap_or_default(), b"\""), names.collect())
        }
        "unknown-parameter" => {
            let is_above = |block: &&super::subject::Block| {
                block.state.text.name == problem.location.file && block.section.position < position
            };
            let Some(block) = subject.blocks.iter().filter(is_above).max_by_key(|block| block.section.position) else {
                return;
            };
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
    let nearest = candidates.into_iter().filter(|candidate| *candidate != written).min_by_key(distance);
    if let Some(nearest) = nearest.filter(|nearest| distance(nearest) <= (written.len() / 3).min(3)) {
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
