//! A controller that we play, and that M.U.G.E.N refuses as a whole or for the way that its lines go together.

use super::refused_value::real_for_integer;
use crate::authoring::check::subject::{Block, Subject};
use crate::format::problem::Problem;
use crate::format::text::{Entry, after_prefix, show};
use crate::format::version::Version;
use crate::script::controllers::ControllerType::*;
use crate::script::controllers::Operation;
use crate::script::names::Named;
use crate::script::parser;

/// The values that a clipboard's text can show.
const MOST_SHOWN: usize = 6;

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    for block in &subject.blocks {
        let Some(kind) = block.kind() else { continue };
        let one_of: &[&str] = match kind {
            HitBy | NotHitBy => &["value", "value2"],
            Width => &["edge", "player", "value"],
            VarRangeSet => &["value", "fvalue"],
            RemapPal => &["dest"],
            _ => &[],
        };
        if !one_of.is_empty() && one_of.iter().all(|key| block.section.entry(key).is_none()) {
            problems.push(block.error(
                block.section.span,
                "missing-parameter",
                format!("`{}` is required here", one_of.join("` or `")),
            ));
        }
        problems.extend(match kind {
            Zoom => newer(block, Version::V1_1).or_else(|| unused(block, "lag")),
            VictoryQuote => newer(block, Version::V1_0),
            PosSet | PosAdd | VelSet | VelAdd | VelMul | TargetVelSet | TargetVelAdd => unused(block, "z"),
            VarSet | VarAdd | ParentVarSet | ParentVarAdd => assignment(block),
            DisplayToClipboard | AppendToClipboard => clipboard(block),
            _ => None,
        });
    }
}

fn newer(block: &Block, needed: Version) -> Option<Problem> {
    let message = format!("{} needs `mugenversion = {needed}` in the DEF", block.kind()?.name());
    (block.character.info.version < needed).then(|| block.error(block.section.span, "newer-controller", message))
}

/// It does nothing, but must be an expression.
fn unused(block: &Block, key: &str) -> Option<Problem> {
    let entry = block.section.entry(key)?;
    let fault = parser::compile(entry.value, block.character.vocabulary()).err()?;
    Some(block.error(entry.value_span.part(fault.bytes), fault.code, fault.message))
}

/// The short form, `var(3) = 1`.
fn assignment(block: &Block) -> Option<Problem> {
    let entry =
        block.section.entries().find(Entry::names_variable).filter(|_| block.section.entry("value").is_none())?;
    if matches!(block.kind(), Some(ParentVarSet | ParentVarAdd)) && after_prefix(entry.key, "sys").is_some() {
        return Some(block.error(entry.key_span, "syntax", "a parent's system variables cannot be set"));
    }
    if entry.value.ends_with(b",") {
        let comma = entry.span_of(&entry.value[entry.value.len() - 1..]);
        return Some(block.error(comma, "syntax", "the value may not end in a comma").mended_by(comma, ""));
    }
    let index = entry.line.split(|byte| b"()".contains(byte)).nth(1)?.trim_ascii();
    let is_whole = ["var", "sysvar"].iter().any(|bank| after_prefix(entry.key, bank).is_some());
    real_for_integer(block, &entry, index).or_else(|| real_for_integer(block, &entry, entry.value).filter(|_| is_whole))
}

fn clipboard(block: &Block) -> Option<Problem> {
    let entry = block.section.entry("text")?;
    let refusal = |message: String| Some(block.error(entry.value_span, "syntax", message));
    let [b'"', text @ .., b'"'] = entry.value else {
        return refusal("the text must be in quotes, with nothing after them".into());
    };
    let (mut rest, mut wanted) = (text, 0);
    while let Some(percent) = rest.iter().position(|&byte| byte == b'%') {
        let width =
            rest[percent + 1..].iter().take_while(|byte| byte.is_ascii_digit() || b"+-#.".contains(byte)).count();
        let end = (percent + width + 2).min(rest.len());
        match rest.get(percent + width + 1) {
            Some(b'%') => {}
            Some(letter) if b"diefgEFG".contains(letter) => wanted += 1,
            _ => return refusal(format!("`{}` is none of %d, %i, %f, %e, %g and %%", show(&rest[percent..end]))),
        }
        rest = &rest[end..];
    }
    let given = match &block.controller?.operation {
        Operation::DisplayToClipboard(line) => &line.params,
        Operation::AppendToClipboard(append) => &append.line.params,
        _ => return None,
    };
    match given.iter().flatten().count() {
        _ if wanted > MOST_SHOWN => refusal(format!("a text can show {MOST_SHOWN} values at most")),
        given if given > 0 && given != wanted => {
            refusal(format!("the text shows {wanted} values, and `params` has {given}"))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_that_do_not_go_together_are_marked() {
        let text = "
            [Statedef 200]
            [State 200]
          ; ^^^^^^^^^^^ missing-parameter
            type = NotHitBy
            trigger1 = 1
            [State 200]
            type = DisplayToClipboard
            trigger1 = 1
            text = \"%d\"
          ;        ^^^^ syntax
            params = 1, 2
            [State 200]
            type = VarSet
            trigger1 = 1
            var(1) = .5
          ;          ^^ real-for-integer";
        Subject::assert_finds(check, text);
    }
}
