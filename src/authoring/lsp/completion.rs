//! What may be typed at a place.

use super::analysis::Analysis;
use super::context::{Context, Piece, TRIGGERS, arguments_of, described, pieces, section_at};
use super::mentions::{Role, Symbol};
use crate::format::expr::Token;
use crate::format::problem::Span;
use crate::format::text::{Line, Section, Text};
use crate::script::constants::Constant;
use crate::script::controllers::ControllerType;
use crate::script::kind::{Kind, Referent};
use crate::script::names::Named;

const OF_CONTROLLERS: [(&str, &str); 7] = [
    ("type", "The kind of controller."),
    ("triggerall", "Must be true, whichever group is."),
    ("trigger1", "It fires if all lines of one number are true."),
    ("trigger2", "Another way to fire."),
    ("trigger3", "Another way to fire."),
    ("persistent", "0 fires once in a visit to the state, and N every Nth time."),
    ("ignorehitpause", "1 runs it in a hit pause too."),
];
const OF_COMMANDS: [&str; 4] = ["name", "command", "time", "buffer.time"];
const OF_ACTIONS: [&str; 9] = [
    "Clsn1",
    "Clsn2",
    "Clsn1Default",
    "Clsn2Default",
    "Loopstart",
    "Interpolate Offset",
    "Interpolate Blend",
    "Interpolate Scale",
    "Interpolate Angle",
];
const OF_INFO: [&str; 7] =
    ["name", "displayname", "author", "versiondate", "mugenversion", "localcoord", "pal.defaults"];
const OF_FILES: [&str; 9] = ["cmd", "cns", "st", "st1", "stcommon", "anim", "sprite", "sound", "pal1"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Key,
    Keyword,
    Trigger,
    Own,
}

pub struct Offer {
    pub text: String,
    pub help: String,
    pub sort: Sort,
}

fn offers<'a>(sort: Sort, words: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<Offer> {
    words.into_iter().map(|(text, help)| Offer { text: text.into(), help: help.into(), sort }).collect()
}

fn plain(sort: Sort, words: &[&str]) -> Vec<Offer> {
    offers(sort, words.iter().map(|&word| (word, "")))
}

/// With the span that an offer replaces, which ends at `at`.
pub fn complete(text: &Text, at: Span, analysis: Option<&Analysis>) -> (Span, Vec<Offer>) {
    let ([before, ..], sections) = (at.split(text.raw_line(at.line)), text.sections());
    let is_quoted = before.iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
    let is_of_word =
        |byte: &&u8| if is_quoted { **byte != b'"' } else { byte.is_ascii_alphanumeric() || b"._".contains(byte) };
    let start = before.len() - before.iter().rev().take_while(is_of_word).count();
    let (span, before) = (Span::in_line(at.line, start..before.len()), before[..start].trim_ascii());
    let Some(section) = section_at(&sections, at.line).filter(|_| !before.contains(&b';') && !before.starts_with(b"["))
    else {
        return (span, Vec::new());
    };
    let (context, line) = (Context::of(section), Line { text: before, span });
    (
        span,
        match line.entry() {
            None if before.is_empty() => keys(context, section),
            Some(entry) if context.has_expressions() => {
                values(context, entry.key, &pieces(&Line { text: entry.value, span }), analysis)
            }
            _ => Vec::new(),
        },
    )
}

fn keys(context: Context, section: &Section) -> Vec<Offer> {
    let mut keys = offers(Sort::Key, context.parameters().iter().map(|declared| (&*declared.key, declared.help)));
    keys.extend(match context {
        Context::Statedef(_) => Vec::new(),
        Context::Controller(_) => offers(Sort::Key, OF_CONTROLLERS),
        Context::Action(_) => plain(Sort::Key, &OF_ACTIONS),
        Context::Command => plain(Sort::Key, &OF_COMMANDS),
        Context::Other if section.is("info") => plain(Sort::Key, &OF_INFO),
        Context::Other if section.is("files") => plain(Sort::Key, &OF_FILES),
        Context::Other => {
            let sources = Constant::ALL.iter().map(|(constant, ..)| constant.source());
            offers(
                Sort::Key,
                sources.filter(|&(title, _, index)| section.is(title) && index == 0).map(|(_, key, _)| (key, "")),
            )
        }
    });
    keys.retain(|key| key.text.starts_with("trigger") || section.entry(&key.text).is_none());
    keys
}

/// `before` is what the value has so far.
fn values(context: Context, key: &[u8], before: &[Piece], analysis: Option<&Analysis>) -> Vec<Offer> {
    let own = |is_wanted: fn(&Symbol) -> bool| analysis.map_or_else(Vec::new, |analysis| defined(analysis, is_wanted));
    let (states, actions) =
        (|| own(|own| matches!(own, Symbol::State(0..))), || own(|own| matches!(own, Symbol::Action(_))));
    let declared = context.parameter(key);
    let commas = before.iter().filter(|piece| piece.is(",")).count();
    match (before, declared.and_then(|declared| declared.referent)) {
        ([], _) if matches!(context, Context::Controller(_)) && key.eq_ignore_ascii_case(b"type") => offers(
            Sort::Keyword,
            described::<ControllerType>()
                .into_iter()
                .zip(ControllerType::ALL)
                .map(|((name, _), (kind, ..))| (name, kind.help())),
        ),
        _ if let Some(Kind::Keyword(keywords)) = declared.and_then(|declared| declared.kinds.get(commas)) => {
            plain(Sort::Keyword, &(keywords.all)())
        }
        ([], Some(Referent::State)) => states(),
        ([], Some(Referent::Action(_))) => actions(),
        ([.., quote], _) if quote.is("\"") => own(|own| matches!(own, Symbol::Command(_))),
        ([.., name, operator], _) if operator.is_any(&["=", "!="]) && name.is_any(&["stateno", "prevstateno"]) => {
            states()
        }
        ([.., name, operator], _) if operator.is_any(&["=", "!="]) && name.is("anim") => actions(),
        ([.., name, operator], _) if operator.is_any(&["=", "!="]) && name.is_any(&["statetype", "p2statetype"]) => {
            plain(Sort::Keyword, &["S", "C", "A", "L"])
        }
        ([.., name, operator], _) if operator.is_any(&["=", "!="]) && name.is_any(&["movetype", "p2movetype"]) => {
            plain(Sort::Keyword, &["I", "A", "H"])
        }
        ([.., name, open], _) if open.is("(") && name.is_any(&["helper", "numhelper", "ishelper"]) => {
            own(|own| matches!(own, Symbol::Helper(_)))
        }
        ([.., Piece { token: Token::Word(name), .. }, open], _)
            if let Some(names) = arguments_of(name).filter(|_| open.is("(")) =>
        {
            offers(Sort::Keyword, names)
        }
        _ => offers(Sort::Trigger, TRIGGERS.values().copied()),
    }
}

/// Each with the comment above it, which is where authors say what it is.
fn defined(analysis: &Analysis, is_wanted: fn(&Symbol) -> bool) -> Vec<Offer> {
    let definitions =
        analysis.mentions().iter().filter(|mention| mention.role == Role::Definition && is_wanted(&mention.symbol));
    let mut found: Vec<_> = definitions
        .filter_map(|mention| {
            let text = match &mention.symbol {
                Symbol::State(number) | Symbol::Action(number) | Symbol::Helper(number) => number.to_string(),
                Symbol::Command(name) => name.clone(),
                _ => return None,
            };
            Some(Offer {
                text,
                help: super::outline::remark(&analysis.character.texts[mention.text], mention.span.line),
                sort: Sort::Own,
            })
        })
        .collect();
    found.sort_by(|one, other| one.text.cmp(&other.text));
    found.dedup_by(|one, other| one.text == other.text);
    found
}
