//! The requests about one file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use lsp_server::ErrorCode;
use lsp_types::{
    CompletionItemKind, DocumentHighlightKind, Location, Position, Range, SymbolKind, TextDocumentIdentifier, TextEdit,
    Uri,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Refusal, Server, diagnostic, parse, uri};
use crate::authoring::lsp::analysis::Analysis;
use crate::authoring::lsp::completion::{self, Offer, Sort};
use crate::authoring::lsp::context::Context;
use crate::authoring::lsp::hover;
use crate::authoring::lsp::mentions::{Mention, Role, Symbol};
use crate::authoring::lsp::outline::{self, Part};
use crate::authoring::lsp::positions::{Ruler, path_of};
use crate::format::problem::Span;
use crate::format::text::Text;

const MOST_DOUBTS: usize = 8;
const LONGEST_COLORED: u32 = 2000;

/// What any of them may have.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Parameters {
    text_document: TextDocumentIdentifier,
    #[serde(default)]
    position: Position,
    #[serde(default)]
    range: Range,
    #[serde(default)]
    new_name: String,
    #[serde(default)]
    context: Value,
}

struct Question<'a> {
    parameters: Parameters,
    path: &'a Path,
    text: &'a Text,
    ruler: Ruler<'a>,
    at: Span,
    analysis: Option<&'a Analysis>,
    uris: &'a BTreeMap<PathBuf, Uri>,
    shows_pictures: bool,
    /// What the user should be told besides.
    warning: Option<String>,
}

impl Server {
    pub(super) fn answer(&mut self, method: &str, parameters: Value) -> Result<Value, Refusal> {
        let answer: fn(&mut Question) -> Result<Option<Value>, String> = match method {
            _ if self.is_shut_down => return Err((ErrorCode::InvalidRequest, "the server has been shut down".into())),
            "initialize" => return Ok(self.initialize(&parameters)),
            "shutdown" => {
                self.is_shut_down = true;
                return Ok(Value::Null);
            }
            "statedef/character" => |question| {
                Ok(question.analysis.map(|own| json!(own.character.definition.disk_path().and_then(Path::to_str))))
            },
            "textDocument/completion" => |question| Ok(Some(question.completion())),
            "textDocument/hover" => |question| Ok(question.hover()),
            "textDocument/definition" => |question| Ok(question.definition()),
            "textDocument/references" => |question| Ok(question.references()),
            "textDocument/documentHighlight" => |question| Ok(question.highlights()),
            "textDocument/prepareRename" => {
                |question| Ok(question.mention().map(|(_, own)| json!(question.ruler.range(own.span))))
            }
            "textDocument/rename" => |question| question.rename().map(Some),
            "textDocument/codeAction" => |question| Ok(question.fixes()),
            "textDocument/documentSymbol" => {
                |question| Ok(Some(outline::parts(question.text).iter().map(|part| question.symbol(part)).collect()))
            }
            "textDocument/foldingRange" => |question| Ok(Some(question.folds())),
            "textDocument/semanticTokens/full" => |question| Ok(Some(question.colors())),
            _ => return Err((ErrorCode::MethodNotFound, format!("`{method}` is not served"))),
        };
        let parameters: Parameters = parse(parameters)?;
        let Some(path) = path_of(&parameters.text_document.uri) else { return Ok(Value::Null) };
        let Some(text) = self.workspace.text(&path) else { return Ok(Value::Null) };
        let ruler = Ruler::new(&text);
        let (at, analysis) = (ruler.span_at(parameters.position), self.workspace.analysis(&path));
        let mut question = Question {
            parameters,
            path: &path,
            text: &text,
            ruler,
            at,
            analysis,
            uris: &self.uris,
            shows_pictures: self.shows_pictures,
            warning: None,
        };
        let result = answer(&mut question).map_err(|message| (ErrorCode::RequestFailed, message))?;
        if let Some(message) = question.warning {
            self.notify("window/showMessage", json!({ "type": 2, "message": message }));
        }
        Ok(result.unwrap_or_default())
    }
}

impl<'a> Question<'a> {
    fn mention(&self) -> Option<(&'a Analysis, &'a Mention)> {
        let analysis = self.analysis?;
        Some((analysis, analysis.mention_at(analysis.text_at(self.path)?, self.at)?))
    }

    /// The bundled common states are in no file, and so are left out.
    fn locations(&self, analysis: &Analysis, mentions: impl Iterator<Item = &'a Mention>) -> Vec<Location> {
        let (character, mut rulers) = (&analysis.character, BTreeMap::new());
        let locate = |own: &Mention| {
            let uri = uri(self.uris, character.sources[own.text].disk_path()?)?;
            Some(Location::new(
                uri,
                rulers.entry(own.text).or_insert_with(|| Ruler::new(&character.texts[own.text])).range(own.span),
            ))
        };
        mentions.filter_map(locate).collect()
    }

    fn completion(&self) -> Value {
        let (span, offers) = completion::complete(self.text, self.at, self.analysis);
        let item = |Offer { text, help, sort }| {
            let kind = match sort {
                Sort::Key => CompletionItemKind::PROPERTY,
                Sort::Keyword => CompletionItemKind::ENUM_MEMBER,
                Sort::Trigger => CompletionItemKind::FUNCTION,
                Sort::Own => CompletionItemKind::REFERENCE,
            };
            json!({ "label": text, "kind": kind, "detail": help, "textEdit": TextEdit::new(self.ruler.range(span), text.clone()) })
        };
        offers.into_iter().map(item).collect()
    }

    fn hover(&self) -> Option<Value> {
        // Anywhere on the header of a state or an action is as good as on its number.
        let on_header = || {
            let (analysis, text) = (self.analysis?, self.analysis?.text_at(self.path)?);
            let is_its = |own: &&Mention| {
                (own.text, own.span.line, own.role) == (text, self.at.line, Role::Definition)
                    && matches!(own.symbol, Symbol::State(_) | Symbol::Action(_))
            };
            Some((analysis, analysis.mentions().iter().find(is_its)?))
        };
        let own = self.mention().or_else(on_header).map(|(analysis, own)| {
            (
                Span { column: own.span.column.min(self.at.column), ..own.span },
                hover::of_mention(analysis, own, self.shows_pictures),
            )
        });
        let (span, value) = own.or_else(|| hover::of_word(self.text, self.at))?;
        Some(json!({ "contents": { "kind": "markdown", "value": value }, "range": self.ruler.range(span) }))
    }

    /// A variable is defined where it is written, and a sound by the line that names the sound file.
    fn definition(&self) -> Option<Value> {
        let (analysis, own) = self.mention()?;
        if let Symbol::Sound(_) = own.symbol {
            let (character, text) = (&analysis.character, &analysis.character.texts[0]);
            let entry = text.lines().filter_map(|line| line.entry()).find(|entry| entry.is("sound"))?;
            return Some(json!([Location::new(
                uri(self.uris, character.definition.disk_path()?)?,
                Ruler::new(text).range(entry.value_span)
            )]));
        }
        Some(json!(self.locations(
            analysis,
            analysis.mentions_of(&own.symbol).filter(|own| matches!(own.role, Role::Definition | Role::Write))
        )))
    }

    fn references(&self) -> Option<Value> {
        let (analysis, own) = self.mention()?;
        let is_wanted = |own: &&Mention| {
            own.role == Role::Read || own.role != Role::Label && self.parameters.context["includeDeclaration"] == true
        };
        Some(json!(self.locations(analysis, analysis.mentions_of(&own.symbol).filter(is_wanted))))
    }

    fn highlights(&self) -> Option<Value> {
        let (analysis, asked) = self.mention()?;
        let kind = |own: &Mention| {
            if own.role == Role::Read { DocumentHighlightKind::READ } else { DocumentHighlightKind::WRITE }
        };
        let here = analysis.mentions_of(&asked.symbol).filter(|own| own.text == asked.text && own.role != Role::Label);
        Some(here.map(|own| json!({ "range": self.ruler.range(own.span), "kind": kind(own) })).collect())
    }

    fn rename(&mut self) -> Result<Value, String> {
        let (analysis, own) = self.mention().ok_or("there is no state, action or command here")?;
        let name = self.parameters.new_name.trim();
        let renaming = analysis.rename(&own.symbol, name)?;
        let mut changes = BTreeMap::<_, Vec<_>>::new();
        for Location { uri, range } in self.locations(analysis, renaming.edits.into_iter()) {
            changes.entry(uri.as_str().to_owned()).or_default().push(TextEdit::new(range, name.into()));
        }
        let doubts = renaming.doubts.iter().filter(|own| analysis.character.sources[own.text].disk_path().is_some());
        let places: Vec<_> = doubts
            .take(MOST_DOUBTS)
            .map(|own| format!("{}:{}", analysis.character.sources[own.text].name(), own.span.line))
            .collect();
        self.warning = (!places.is_empty()).then(|| {
            format!(
                "A range or a sum had {} in it and not {name}, or the reverse. Look at {}.",
                own.symbol,
                places.join(", ")
            )
        });
        Ok(json!({ "changes": changes }))
    }

    fn fixes(&self) -> Option<Value> {
        let Range { start, end } = self.parameters.range;
        let lines = self.ruler.span_at(start).line..=self.ruler.span_at(end).line;
        let problems = self.analysis?.findings.iter().map(|finding| &finding.problem);
        let here = problems
            .filter(|problem| problem.location.file == self.text.name && lines.contains(&problem.location.span.line));
        let actions = here.filter_map(|problem| {
            let fix = problem.fix.as_ref()?;
            let written = self.text.show(fix.span.split(self.text.raw_line(fix.span.line))[1]);
            Some(json!({
                "title": if fix.replacement.is_empty() { format!("Remove `{written}`") } else { format!("Change to `{}`", fix.replacement) },
                "kind": "quickfix",
                "isPreferred": true,
                "diagnostics": [diagnostic(problem, self.ruler.range(problem.location.span))],
                "edit": { "changes": { self.parameters.text_document.uri.as_str(): [TextEdit::new(self.ruler.range(fix.span), fix.replacement.clone())] } },
            }))
        });
        Some(actions.collect())
    }

    fn extent(&self, part: &Part) -> Range {
        Range::new(self.ruler.range(part.header).start, self.ruler.range(part.end).end)
    }

    fn symbol(&self, part: &Part) -> Value {
        let kind = match part.context {
            Context::Statedef(_) => SymbolKind::CLASS,
            Context::Controller(_) => SymbolKind::METHOD,
            Context::Action(_) => SymbolKind::ARRAY,
            Context::Command => SymbolKind::EVENT,
            Context::Other => SymbolKind::NAMESPACE,
        };
        let children: Value = part.children.iter().map(|child| self.symbol(child)).collect();
        json!({ "name": part.name, "detail": part.detail, "kind": kind, "range": self.extent(part), "selectionRange": self.ruler.range(part.header), "children": children })
    }

    fn folds(&self) -> Value {
        let parts = outline::parts(self.text);
        let extents =
            parts.iter().flat_map(|part| [part].into_iter().chain(&part.children)).map(|part| self.extent(part));
        extents
            .filter(|own| own.end.line > own.start.line)
            .map(|own| json!({ "startLine": own.start.line, "endLine": own.end.line }))
            .collect()
    }

    fn colors(&self) -> Value {
        let (mut data, mut last) = (Vec::new(), Position::default());
        // Finding a column takes time by the length of its line.
        for (span, color) in outline::colors(self.text).into_iter().filter(|(span, _)| span.column < LONGEST_COLORED) {
            let Range { start, end } = self.ruler.range(span);
            let column = start.character.saturating_sub(if start.line == last.line { last.character } else { 0 });
            data.extend([
                start.line - last.line,
                column,
                end.character.saturating_sub(start.character),
                color as u32,
                0,
            ]);
            last = start;
        }
        json!({ "data": data })
    }
}
