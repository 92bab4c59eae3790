//! The shape of one file: its states, actions and other sections, and the colour of each word.

use super::context::{Context, TRIGGERS, pieces};
use crate::format::expr::Token;
use crate::format::problem::Span;
use crate::format::text::{Section, Text};
use crate::script::names::Named;
use crate::script::trigger::Bank;

pub struct Part {
    pub context: Context,
    pub name: String,
    pub detail: String,
    pub header: Span,
    /// Its last line.
    pub end: Span,
    pub children: Vec<Part>,
}

/// The names of the protocol's token types, in the order of `Color`.
pub const COLORS: [&str; 10] =
    ["namespace", "keyword", "property", "class", "function", "variable", "enumMember", "number", "string", "comment"];

#[derive(Clone, Copy)]
pub enum Color {
    Header,
    Keyword,
    Key,
    Controller,
    Trigger,
    Variable,
    Word,
    Number,
    Text,
    Comment,
}

/// The comment just above a line, passing over a rule of dashes.
pub fn remark(text: &Text, line: u32) -> String {
    let above = (1..line).rev().take(3).map_while(|line| text.raw_line(line).trim_ascii().strip_prefix(b";"));
    let mut remarks = above.map(|comment| {
        text.show(comment).trim_matches(|letter: char| letter.is_whitespace() || "-=;*".contains(letter)).to_owned()
    });
    remarks.find(|remark| !remark.is_empty()).unwrap_or_default()
}

pub fn parts(text: &Text) -> Vec<Part> {
    let mut parts: Vec<Part> = Vec::new();
    for section in text.sections() {
        let context = Context::of(&section);
        let detail = match context {
            Context::Controller(kind) => kind.map_or("", Named::name).into(),
            Context::Command => {
                [section.text("name"), section.text("command")].map(|own| text.show(own.unwrap_or_default())).join(": ")
            }
            _ => remark(text, section.span.line),
        };
        let end = section.lines.last().map_or(section.span, |line| line.span);
        let part = Part {
            context,
            name: format!("[{}]", text.show(section.title)),
            detail,
            header: section.span,
            end,
            children: Vec::new(),
        };
        match parts.last_mut() {
            Some(state @ Part { context: Context::Statedef(_), .. }) if matches!(context, Context::Controller(_)) => {
                state.end = end;
                state.children.push(part);
            }
            _ => parts.push(part),
        }
    }
    parts
}

/// In order.
pub fn colors(text: &Text) -> Vec<(Span, Color)> {
    let comment = |(line, number): (&[u8], u32)| {
        Some((Span::in_line(number, line.iter().position(|&byte| byte == b';')?..line.len()), Color::Comment))
    };
    let mut colors: Vec<_> = text.raw_lines().zip(1..).filter_map(comment).collect();
    text.sections().iter().for_each(|section| color_section(section, &mut colors));
    colors.sort_by_key(|(span, _)| *span);
    colors
}

fn color_section(section: &Section, colors: &mut Vec<(Span, Color)>) {
    let context = Context::of(section);
    colors.push((section.span, Color::Header));
    for line in &section.lines {
        let pieces = pieces(line);
        for (index, piece) in pieces.iter().enumerate() {
            colors.push((
                piece.span,
                match piece.token {
                    Token::Int(_) | Token::Float(_) => Color::Number,
                    Token::Quoted(_) => Color::Text,
                    Token::Word(word) if context.has_expressions() && Bank::from_name(word).is_some() => {
                        Color::Variable
                    }
                    Token::Word(word) if index == 0 && word.to_ascii_lowercase().starts_with(b"trigger") => {
                        Color::Keyword
                    }
                    Token::Word(_) if index == 0 => Color::Key,
                    Token::Word(_) if matches!(context, Context::Controller(_)) && pieces[0].is("type") => {
                        Color::Controller
                    }
                    Token::Word(word)
                        if context.has_expressions() && TRIGGERS.contains_key(&word.to_ascii_lowercase()) =>
                    {
                        Color::Trigger
                    }
                    Token::Word(_) => Color::Word,
                    Token::Symbol(_) | Token::End => continue,
                },
            ));
        }
    }
}
