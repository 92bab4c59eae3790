//! What is known of one character as its text now stands. What few questions need is worked out on the first.

use std::cell::OnceCell;
use std::path::Path;
use std::sync::Arc;

use super::mentions::{self, Mention, Role, Symbol};
use crate::authoring::check::media::Media;
use crate::authoring::check::routes::is_common;
use crate::authoring::check::{self, Finding};
use crate::authoring::framedata::{self, Row, Start};
use crate::authoring::lab::Lab;
use crate::authoring::lab::moves::Move;
use crate::content::game_folder::GameFolder;
use crate::format::problem::Span;
use crate::script::character::Character;

pub struct Analysis {
    pub character: Arc<Character>,
    pub media: Media,
    pub findings: Vec<Finding>,
    mentions: OnceCell<Vec<Mention>>,
    lab: OnceCell<Option<(Vec<Move>, Lab)>>,
}

/// What a renaming writes at each of its mentions, and the lines that it may have changed the meaning of.
pub struct Renaming<'a> {
    pub edits: Vec<&'a Mention>,
    pub doubts: Vec<&'a Mention>,
}

impl Analysis {
    pub fn new(character: Arc<Character>, media: Option<Media>) -> Self {
        let media = media.filter(|media| media.is_current(&character)).unwrap_or_else(|| Media::of(&character));
        let mut findings = check::findings_of(&character, &media);
        check::sort(&mut findings);
        Self { character, media, findings, mentions: OnceCell::new(), lab: OnceCell::new() }
    }

    /// Keeps what the next analysis can use. The rest is freed on another core, since that takes a while.
    pub fn retire(self) -> Media {
        let Self { media, character, findings, mentions, lab } = self;
        rayon::spawn(move || drop((character, findings, mentions, lab)));
        media
    }

    /// The index of the character's text that is this file.
    pub fn text_at(&self, path: &Path) -> Option<usize> {
        self.character.sources.iter().position(|source| source.disk_path() == Some(path))
    }

    pub fn mentions(&self) -> &[Mention] {
        self.mentions.get_or_init(|| mentions::in_character(&self.character))
    }

    pub fn mention_at(&self, text: usize, at: Span) -> Option<&Mention> {
        let is_here = |mention: &&Mention| {
            mention.text == text
                && mention.span.line == at.line
                && (mention.span.column..=mention.span.end).contains(&at.column)
        };
        self.mentions().iter().filter(is_here).find(|mention| !matches!(mention.role, Role::Bound(_)))
    }

    pub fn mentions_of<'a>(&'a self, symbol: &'a Symbol) -> impl Iterator<Item = &'a Mention> {
        self.mentions()
            .iter()
            .filter(move |mention| mention.symbol == *symbol && !matches!(mention.role, Role::Bound(_)))
    }

    pub fn rename<'a>(&'a self, symbol: &'a Symbol, name: &str) -> Result<Renaming<'a>, String> {
        let number = || {
            name.parse().ok().filter(|&number: &i32| number >= 0).ok_or(format!("`{name}` is not a number from 0 up"))
        };
        let (new, numbers) = match *symbol {
            Symbol::State(old) | Symbol::Action(old) if is_common(old) || old < 0 => {
                return Err(format!("the engine knows {symbol} by that number"));
            }
            Symbol::State(old) => (Symbol::State(number()?), Some([old, number()?])),
            Symbol::Action(old) => (Symbol::Action(number()?), Some([old, number()?])),
            Symbol::Command(ref old)
                if old.starts_with("hold") && old.len() <= "holdback".len() || old == "recovery" =>
            {
                return Err(format!("the engine knows {symbol} by that name"));
            }
            Symbol::Command(_) if name.is_empty() || name.contains(['"', ';', '\n', '\r']) => {
                return Err("a command's name is one line, with no `\"` or `;`".into());
            }
            Symbol::Command(_) => (Symbol::Command(name.into()), None),
            _ => return Err("only states, actions and commands can be renamed".into()),
        };
        if new != *symbol && self.mentions_of(&new).any(|mention| mention.role == Role::Definition) {
            return Err(format!("there is {new} already"));
        }
        let is_doubtful = |mention: &&Mention| {
            let (Role::Bound([low, high]), Some(numbers)) = (mention.role, numbers) else { return false };
            let [was_in, is_in] = numbers.map(|number| (low..=high).contains(&number));
            std::mem::discriminant(&mention.symbol) == std::mem::discriminant(symbol) && was_in != is_in
        };
        Ok(Renaming {
            edits: self.mentions_of(symbol).collect(),
            doubts: self.mentions().iter().filter(is_doubtful).collect(),
        })
    }

    /// A row for each input that leads to the state.
    pub fn frame_data(&self, state: i32) -> Vec<Row> {
        let with_moves = |lab: Lab| (lab.moves(), lab);
        let make = || {
            Lab::new([self.character.clone(), self.character.clone()], None, &GameFolder::default())
                .ok()
                .map(with_moves)
        };
        if state < 0 || is_common(state) || self.character.state_index(state).is_none() {
            return Vec::new();
        }
        let Some((moves, lab)) = self.lab.get_or_init(make) else { return Vec::new() };
        let mut starts: Vec<_> = moves.iter().filter(|own| own.state == state).map(Start::Entered).collect();
        starts.extend(starts.is_empty().then(|| Start::Forced(state, String::new())));
        starts.iter().filter_map(|start| framedata::measure(lab, start, moves)).collect()
    }
}
