//! What is said of the thing under the pointer, in Markdown.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::analysis::Analysis;
use super::context::{Context, TRIGGERS, arguments_of, pieces, section_at};
use super::mentions::{Mention, Role, Symbol};
use crate::authoring::figure;
use crate::authoring::framedata::{Row, list, tables};
use crate::format::expr::Token;
use crate::format::problem::Span;
use crate::format::text::Text;
use crate::script::names::Named;

const MOST_LISTED: usize = 24;

/// Keeps an author's text from being read as Markdown.
fn plain(text: &str) -> String {
    text.chars().flat_map(|letter| letter.is_ascii_punctuation().then_some('\\').into_iter().chain([letter])).collect()
}

/// A controller, a parameter or a trigger.
pub fn of_word(text: &Text, at: Span) -> Option<(Span, String)> {
    let sections = text.sections();
    let section = section_at(&sections, at.line)?;
    let (context, line) = (Context::of(section), section.lines.iter().find(|line| line.span.line == at.line)?);
    let pieces = pieces(line);
    let index = pieces.iter().position(|piece| {
        matches!(piece.token, Token::Word(_)) && (piece.span.column..=piece.span.end).contains(&at.column)
    })?;
    let Token::Word(word) = pieces[index].token else { return None };
    let outer = index
        .checked_sub(2)
        .and_then(|outer| if let Token::Word(outer) = pieces[outer].token { arguments_of(outer) } else { None });
    let said = match context {
        _ if let Some(declared) = context.parameter(word).filter(|_| index == 0) => {
            let default = declared.default.map(|default| format!(" The default is `{default}`.")).unwrap_or_default();
            format!("**{}** = {}\n\n{}{default}", declared.key, list(&declared.kinds), declared.help)
        }
        Context::Controller(Some(kind)) if index == 2 && pieces[0].is("type") => {
            let keys: Vec<_> = context.parameters().iter().map(|declared| format!("`{}`", declared.key)).collect();
            format!("**{}**\n\n{}\n\nParameters: {}", kind.name(), kind.help(), list(&keys))
        }
        _ => {
            let argument = outer.into_iter().flatten().find(|(name, _)| name.as_bytes().eq_ignore_ascii_case(word));
            let (name, help) =
                argument.or(TRIGGERS.get(&word.to_ascii_lowercase()).copied()).filter(|_| context.has_expressions())?;
            format!("**{name}**\n\n{help}")
        }
    };
    Some((pieces[index].span, said))
}

/// `shows_pictures` is false for an editor that would show their bytes.
pub fn of_mention(analysis: &Analysis, mention: &Mention, shows_pictures: bool) -> String {
    let (character, symbol) = (&analysis.character, &mention.symbol);
    let count = |role| analysis.mentions_of(symbol).filter(|own| own.role == role).count();
    let definition = analysis.mentions_of(symbol).find(|own| own.role == Role::Definition);
    let remark =
        definition.map(|own| super::outline::remark(&character.texts[own.text], own.span.line)).unwrap_or_default();
    let body = match symbol {
        Symbol::Variable(..) => format!("Written in {} places, and read in {}.", count(Role::Write), count(Role::Read)),
        Symbol::Sound(number) => {
            let sounds = analysis.media.sounds.iter().flatten().next();
            if sounds.is_some_and(|sounds| sounds.sound(*number).is_some()) {
                "It is in the sound file."
            } else {
                "The sound file does not have it."
            }
            .into()
        }
        _ if definition.is_none() => "It is not defined.".into(),
        Symbol::State(number) => analysis.frame_data(*number).iter().map(frame_data).collect::<Vec<_>>().join("\n\n"),
        Symbol::Action(number) => action(analysis, *number, shows_pictures).unwrap_or_default(),
        Symbol::Command(name) => {
            let index = character.commands.index_of(name.as_bytes());
            let definitions =
                character.commands.definitions.iter().filter(|own| Some(own.name) == index).take(MOST_LISTED);
            definitions.map(|own| format!("- `{}` within {} ticks\n", list(&own.steps), own.time)).collect()
        }
        Symbol::Helper(_) => format!("Made in {} places.", count(Role::Definition)),
    };
    format!("**{}** {}\n\n{body}", plain(&symbol.to_string()), plain(&remark))
}

fn frame_data(row: &Row) -> String {
    let cells = tables::HEADINGS
        .into_iter()
        .zip(tables::cells(row, true))
        .skip(1)
        .filter(|(heading, cell)| !cell.is_empty() && *heading != "name");
    cells.map(|(heading, cell)| format!("- {}: `{cell}`\n", heading.replace('_', " "))).collect()
}

fn action(analysis: &Analysis, number: i32, shows_pictures: bool) -> Option<String> {
    let action = analysis.character.animations.get(number)?;
    let times: Vec<_> = action
        .elements
        .iter()
        .take(MOST_LISTED)
        .map(|own| format!("{}{}", own.duration, if own.attack_boxes.is_empty() { "" } else { " (Clsn1)" }))
        .collect();
    let length = action.length().map_or("It never ends".into(), |length| format!("{length} ticks"));
    let sprites = analysis.media.sprites.iter().flatten().next().filter(|_| shows_pictures);
    let png = sprites.and_then(|sprites| figure::strip(action, sprites).png().ok());
    let picture = png.map(|png| format!("\n\n![its elements](data:image/png;base64,{})", BASE64_STANDARD.encode(png)));
    Some(format!("{length}: {}{}", list(&times), picture.unwrap_or_default()))
}
