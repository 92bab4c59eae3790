//! A character as the diagnostics see it: each compiled state and controller beside the lines that it came from.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::format::problem::{Position, Problem};
use crate::format::text::{Entry, Section, Text, section};
use crate::script::character::Character;
use crate::script::controllers::{ControllerType, Statedef};
use crate::script::declaration::{Declared, ParameterDeclaration};
use crate::script::expression::Expression;
use crate::script::names::Named;
use crate::script::parameter::{Origin, Parameter, Prefixed};
use crate::script::parser::Parser;
use crate::script::state::{Controller, State};

pub struct Subject<'a> {
    pub character: &'a Character,
    /// Of the character's own files, in order; a Statedef comes before its controllers.
    pub blocks: Vec<Block<'a>>,
    parameters: HashMap<Option<ControllerType>, Vec<ParameterDeclaration>>,
    folder: String,
}

/// A Statedef or a controller.
pub struct Block<'a> {
    character: &'a Character,
    pub state: &'a State,
    pub controller: Option<&'a Controller>,
    pub section: Section<'a>,
    /// Every line that is evaluated, with its expressions as far as it is a list of them.
    pub expressions: Vec<(Entry<'a>, Vec<Expression>)>,
}

impl<'a> Subject<'a> {
    pub fn new(character: &'a Character) -> Self {
        let kinds = ControllerType::ALL.iter().map(|&(kind, ..)| (Some(kind), kind.parameters()));
        let parameters = kinds.chain([(None, Statedef::parameters())]).collect();
        let mut subject =
            Self { character, blocks: Vec::new(), parameters, folder: character.definition.parent().to_string() };
        for text in character.texts.iter().filter(|text| owns(&subject.folder, &text.name)) {
            let mut sections: HashMap<_, _> = text.sections().into_iter().map(|own| (own.position.line, own)).collect();
            for state in character.states.iter().filter(|state| Arc::ptr_eq(&state.text, text)) {
                for controller in std::iter::once(None).chain(state.controllers.iter().map(Some)) {
                    let section = sections.remove(&controller.map_or(state.position, |own| own.position).line);
                    let Some(section) = section else { continue };
                    let block = Block { character, state, controller, section, expressions: Vec::new() };
                    subject.blocks.push(Block { expressions: subject.expressions(&block), ..block });
                }
            }
        }
        subject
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
        &self.parameters[&block.kind()]
    }

    /// The lines that set one of the block's parameters, each with its declaration.
    pub fn settings<'s>(&'s self, block: &'s Block<'a>) -> impl Iterator<Item = (Entry<'a>, &'s ParameterDeclaration)> {
        let declared = |entry: Entry<'a>| Some((entry, self.parameters(block).iter().find(|own| entry.is(&own.key))?));
        let mut seen = HashSet::new();
        block.section.entries().filter_map(declared).filter(move |(_, declared)| seen.insert(&declared.key))
    }

    fn expressions(&self, block: &Block<'a>) -> Vec<(Entry<'a>, Vec<Expression>)> {
        let triggers: HashSet<_> =
            block.controller.iter().flat_map(|own| own.trigger_lines()).map(|line| line.position).collect();
        let is_trigger = |entry: &Entry| triggers.contains(&entry.value_position);
        let is_setting = |entry: &Entry| self.parameters(block).iter().any(|declared| entry.is(&declared.key));
        let entries =
            block.section.entries().filter(|entry| is_trigger(entry) || entry.names_variable() || is_setting(entry));
        entries.map(|entry| (entry, block.list(entry.value))).collect()
    }
}

fn owns(folder: &str, file: &str) -> bool {
    file.starts_with(folder) && file.starts_with('<') == folder.starts_with('<')
}

impl<'a> Block<'a> {
    pub fn kind(&self) -> Option<ControllerType> {
        self.controller.map(|controller| controller.kind)
    }

    pub fn list(&self, value: &[u8]) -> Vec<Expression> {
        let mut parser = Parser::new(value, self.character.vocabulary());
        let mut is_first = true;
        std::iter::from_fn(|| {
            (std::mem::take(&mut is_first) || parser.accept(",")).then(|| parser.expression().ok())?
        })
        .collect()
    }

    /// A parameter's value, if it is a plain number.
    pub fn number(&self, key: &str) -> Option<(i32, Position)> {
        self.prefixed(key, Origin::Own).map(|(number, _, position)| (number, position))
    }

    /// A plain number that refers to the character's own file, and the one after it.
    pub fn prefixed(&self, key: &str, default: Origin) -> Option<(i32, Option<i32>, Position)> {
        let entry = self.section.entry(key)?;
        let mut parser = Parser::new(entry.value, self.character.vocabulary());
        let first =
            Prefixed::parse(&mut parser, None).ok().filter(|own| own.origin.unwrap_or(default) == Origin::Own)?;
        let second = parser.accept(",").then(|| parser.expression().ok()?.constant()).flatten();
        Some((first.number.constant()?, second.map(|value| value.int()), entry.value_position))
    }

    pub fn warning(&self, position: Position, code: &'static str, message: impl Into<String>) -> Problem {
        Problem::warning(self.state.text.locate(position), code, message)
    }

    pub fn error(&self, position: Position, code: &'static str, message: impl Into<String>) -> Problem {
        Problem::error(self.state.text.locate(position), code, message)
    }
}
