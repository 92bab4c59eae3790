//! A character as the diagnostics see it: each compiled state and controller beside the lines that it came from.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::media::Media;
use super::routes::Routes;
use crate::format::problem::{Problem, Span};
use crate::format::text::{Entry, Section, Text, section};
use crate::script::character::Character;
use crate::script::controllers::{ControllerType, Statedef};
use crate::script::declaration::{Declared, ParameterDeclaration};
use crate::script::expression::Expression;
use crate::script::kind::Referent;
use crate::script::names::Named;
use crate::script::parameter::{Int, Origin, Parameter, Prefixed};
use crate::script::parser::Parser;
use crate::script::state::{Controller, State};

pub struct Subject<'a> {
    pub character: &'a Character,
    pub media: &'a Media,
    pub routes: Routes,
    /// Of the character's own files, in order; a Statedef comes before its controllers.
    pub blocks: Vec<Block<'a>>,
    /// Of each type of controller, and last of a Statedef.
    parameters: Vec<Vec<ParameterDeclaration>>,
    folder: String,
}

/// A Statedef or a controller.
pub struct Block<'a> {
    pub character: &'a Character,
    pub state: &'a State,
    pub controller: Option<&'a Controller>,
    pub section: Section<'a>,
    /// Every line that is evaluated.
    pub evaluated: Vec<Entry<'a>>,
}

pub struct Reference<'a> {
    pub entry: Entry<'a>,
    pub referent: Referent,
    /// Never negative, which is how to refer to nothing.
    pub number: i32,
    /// A sound's number within its group.
    pub second: Option<i32>,
}

impl<'a> Subject<'a> {
    pub fn new(character: &'a Character, media: &'a Media) -> Self {
        let kinds = ControllerType::ALL.iter().map(|&(kind, ..)| kind.parameters());
        let (parameters, folder) =
            (kinds.chain([Statedef::parameters()]).collect(), character.definition.parent().to_string());
        let own_texts = character.texts.par_iter().filter(|text| owns(&folder, &text.name));
        let (routes, mut blocks): (_, Vec<_>) = rayon::join(
            || Routes::new(character),
            || own_texts.flat_map_iter(|text| blocks_in(character, text)).collect(),
        );
        let subject = Self { character, media, routes, blocks: Vec::new(), parameters, folder };
        blocks.par_iter_mut().for_each(|block| block.evaluated = subject.evaluated(block));
        Self { blocks, ..subject }
    }

    /// The problems of a sample must be just those that it marks.
    #[cfg(test)]
    #[track_caller]
    pub fn assert_finds(diagnose: super::diagnostics::Diagnose, text: &str) {
        let (character, mut problems) = (crate::script::sample::character(text), Vec::new());
        diagnose(&Subject::new(&character, &Media::of(&character)), &mut problems);
        crate::script::sample::assert_marked(text, &problems);
    }

    /// Whether a file is the character's own, unlike the game's common states.
    pub fn owns(&self, file: &str) -> bool {
        owns(&self.folder, file)
    }

    /// The text that a key of the DEF's `[Files]` names.
    pub fn file(&self, key: &str) -> Option<&'a Text> {
        let definition = self.character.texts.first()?.sections();
        let name = section(&definition, "files").text(key)?;
        let place = self.character.definition.parent().find(name)?.to_string();
        self.character.texts.iter().find(|text| *text.name == place).map(|text| &**text)
    }

    /// The blocks of each state.
    pub fn states(&self) -> impl Iterator<Item = &[Block<'a>]> {
        self.blocks.chunk_by(|one, next| one.state.number == next.state.number)
    }

    pub fn parameters(&self, block: &Block) -> &[ParameterDeclaration] {
        &self.parameters[block.kind().map_or(ControllerType::ALL.len(), |kind| kind as usize)]
    }

    /// The lines that set one of the block's parameters, each with its declaration.
    pub fn settings<'s>(&'s self, block: &'s Block<'a>) -> impl Iterator<Item = (Entry<'a>, &'s ParameterDeclaration)> {
        let mut unset: Vec<_> = self.parameters(block).iter().collect();
        block
            .section
            .entries()
            .filter_map(move |entry| Some((entry, unset.remove(unset.iter().position(|own| entry.is(&own.key))?))))
    }

    /// The plain numbers that stand for something of the character's own, each with its line and what it stands for.
    pub fn references<'s>(&'s self, block: &'s Block<'a>) -> impl Iterator<Item = Reference<'a>> {
        self.settings(block).filter_map(|(entry, declared)| {
            let referent = declared.referent?;
            let usual =
                if let Referent::Action(origin) | Referent::Sound(origin) = referent { origin } else { Origin::Own };
            let mut parser = block.parser(entry.value);
            let first =
                Prefixed::parse(&mut parser, None).ok().filter(|own| own.origin.unwrap_or(usual) == Origin::Own)?;
            let second = parser.accept(",").then(|| Int::parse(&mut parser, None).ok()?.constant()).flatten();
            Some(Reference { entry, referent, number: first.number.constant().filter(|&number| number >= 0)?, second })
        })
    }

    fn evaluated(&self, block: &Block<'a>) -> Vec<Entry<'a>> {
        let mut triggers: Vec<_> =
            block.controller.iter().flat_map(|own| own.trigger_lines()).map(|line| line.span.line).collect();
        triggers.sort_unstable();
        let is_trigger = |entry: &Entry| triggers.binary_search(&entry.value_span.line).is_ok();
        let is_setting = |entry: &Entry| self.parameters(block).iter().any(|declared| entry.is(&declared.key));
        block
            .section
            .entries()
            .filter(|entry| is_trigger(entry) || entry.names_variable() || is_setting(entry))
            .collect()
    }
}

fn blocks_in<'a>(character: &'a Character, text: &'a Arc<Text>) -> Vec<Block<'a>> {
    let mut sections: HashMap<_, _> = text.sections().into_iter().map(|own| (own.span.line, own)).collect();
    let mut blocks = Vec::new();
    for state in character.states.iter().filter(|state| Arc::ptr_eq(&state.text, text)) {
        for controller in std::iter::once(None).chain(state.controllers.iter().map(Some)) {
            let section = sections.remove(&controller.map_or(state.span, |own| own.span).line);
            blocks.extend(section.map(|section| Block {
                character,
                state,
                controller,
                section,
                evaluated: Vec::new(),
            }));
        }
    }
    blocks
}

fn owns(folder: &str, file: &str) -> bool {
    file.starts_with(folder) && file.starts_with('<') == folder.starts_with('<')
}

impl<'a> Block<'a> {
    pub fn kind(&self) -> Option<ControllerType> {
        self.controller.map(|controller| controller.kind)
    }

    pub fn parser(&self, text: &'a [u8]) -> Parser<'a> {
        Parser::new(text, self.character.vocabulary())
    }

    /// Shows `visit` each trigger and each operation in the lines that are evaluated, with where it is written.
    pub fn visit_parts(&self, visit: impl FnMut(Span, &Expression)) {
        let visit = RefCell::new(visit);
        for entry in &self.evaluated {
            let visitor = |text: &[u8], part: &Expression| visit.borrow_mut()(entry.span_of(text), part);
            let variable = entry.line.split(|&byte| byte == b'=').next().filter(|_| entry.names_variable());
            for list in variable.into_iter().chain([entry.value]) {
                let mut parser = self.parser(list).visiting(&visitor);
                while parser.expression().is_ok() && parser.accept(",") {}
            }
        }
    }

    /// A parameter's value, if it is a plain number.
    pub fn number(&self, key: &str) -> Option<i32> {
        Int::parse(&mut self.parser(self.section.entry(key)?.value), None).ok()?.constant()
    }

    pub fn warning(&self, span: Span, code: &'static str, message: impl Into<String>) -> Problem {
        Problem::warning(self.state.text.locate(span), code, message)
    }

    pub fn error(&self, span: Span, code: &'static str, message: impl Into<String>) -> Problem {
        Problem::error(self.state.text.locate(span), code, message)
    }
}
