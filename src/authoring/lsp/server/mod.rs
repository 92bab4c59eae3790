//! Messages in, messages out. It touches no stream, so a test or a fuzzer can talk to it.

mod answers;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::{
    Diagnostic, DiagnosticSeverity, DiagnosticTag, DidChangeTextDocumentParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, NumberOrString, Range, Uri,
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::analysis::Analysis;
use super::outline::COLORS;
use super::positions::{Ruler, path_of, uri_of};
use super::workspace::Workspace;
use crate::authoring::check::codes::Impact;
use crate::format::problem::Problem;

/// Of one file, with those that matter most. An editor slows down under more.
const MOST_DIAGNOSTICS: usize = 1000;

#[derive(Default)]
pub struct Server {
    pub outbox: Vec<Value>,
    pub is_shut_down: bool,
    pub has_exited: bool,
    workspace: Workspace,
    /// As the editor spelt them.
    uris: BTreeMap<PathBuf, Uri>,
    published: BTreeMap<PathBuf, Vec<Diagnostic>>,
    has_news: bool,
    shows_pictures: bool,
}

type Refusal = (ErrorCode, String);

fn parse<T: DeserializeOwned>(parameters: Value) -> Result<T, Refusal> {
    serde_json::from_value(parameters).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))
}

impl Server {
    pub fn receive(&mut self, bytes: &[u8]) {
        match serde_json::from_slice(bytes) {
            Ok(Message::Request(Request { id, method, params })) => {
                let response = match self.answer(&method, params) {
                    Ok(result) => Response::new_ok(id, result),
                    Err((code, message)) => Response::new_err(id, code as i32, message),
                };
                self.outbox.push(json!(response));
            }
            Ok(Message::Notification(Notification { method, params })) => {
                if let Err((_, message)) = self.take_note(&method, params) {
                    self.notify("window/logMessage", json!({ "type": 2, "message": format!("{method}: {message}") }));
                }
            }
            Ok(Message::Response(_)) => {}
            Err(error) => self.outbox.push(
                json!({ "id": null, "error": { "code": ErrorCode::ParseError as i32, "message": error.to_string() } }),
            ),
        }
    }

    fn notify(&mut self, method: &str, parameters: Value) {
        self.outbox.push(json!(Notification::new(method.into(), parameters)));
    }

    fn initialize(&mut self, parameters: &Value) -> Value {
        self.workspace.top = parameters["rootUri"].as_str().and_then(|uri| path_of(&uri.parse().ok()?));
        self.shows_pictures = parameters["initializationOptions"]["pictures"] == true;
        json!({
            "serverInfo": { "name": "statedef", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "textDocumentSync": { "openClose": true, "change": 1, "save": true },
                "completionProvider": { "triggerCharacters": ["\"", "("] },
                "renameProvider": { "prepareProvider": true },
                "semanticTokensProvider": { "legend": { "tokenTypes": COLORS, "tokenModifiers": [] }, "full": true },
                "hoverProvider": true,
                "definitionProvider": true,
                "referencesProvider": true,
                "documentHighlightProvider": true,
                "documentSymbolProvider": true,
                "foldingRangeProvider": true,
                "codeActionProvider": true,
            },
        })
    }

    fn take_note(&mut self, method: &str, parameters: Value) -> Result<(), Refusal> {
        match method {
            "exit" => self.has_exited = true,
            "textDocument/didOpen" => {
                let document = parse::<DidOpenTextDocumentParams>(parameters)?.text_document;
                self.set(document.uri, document.text);
            }
            "textDocument/didChange" => {
                let mut change: DidChangeTextDocumentParams = parse(parameters)?;
                let whole = change.content_changes.pop().filter(|own| own.range.is_none());
                let whole = whole.ok_or((ErrorCode::InvalidParams, "a change must hold the whole text".into()))?;
                self.set(change.text_document.uri, whole.text);
            }
            "textDocument/didClose" => path_of(&parse::<DidCloseTextDocumentParams>(parameters)?.text_document.uri)
                .iter()
                .for_each(|path| self.workspace.close(path)),
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => self.workspace.touch_all(),
            _ => return Ok(()),
        }
        self.has_news = true;
        Ok(())
    }

    fn set(&mut self, uri: Uri, text: String) {
        if let Some(path) = path_of(&uri) {
            self.uris.insert(path.clone(), uri);
            self.workspace.set(path, text);
        }
    }

    /// Sends the problems of each file in which they have changed.
    pub fn publish(&mut self) {
        if !std::mem::take(&mut self.has_news) {
            return;
        }
        let mut now = BTreeMap::new();
        for (definition, analysis) in self.workspace.characters() {
            match analysis {
                Ok(analysis) => now.extend(diagnostics(analysis, definition)),
                Err(error) => {
                    let line = error.location.span.line.saturating_sub(1);
                    let range = Range::new(lsp_types::Position::new(line, 0), lsp_types::Position::new(line + 1, 0));
                    now.insert(
                        definition.clone(),
                        vec![diagnostic(
                            &Problem::error(error.location.clone(), "unusable-file", error.to_string()),
                            range,
                        )],
                    );
                }
            }
        }
        let before = std::mem::take(&mut self.published);
        let gone = before.keys().filter(|path| !now.contains_key(*path)).map(|path| (path, &[][..]));
        let changed =
            now.iter().filter(|(path, list)| before.get(*path) != Some(list)).map(|(path, list)| (path, &list[..]));
        for (path, list) in gone.chain(changed) {
            if let Some(uri) = uri(&self.uris, path) {
                self.notify("textDocument/publishDiagnostics", json!({ "uri": uri, "diagnostics": list }));
            }
        }
        self.published = now;
    }
}

fn uri(known: &BTreeMap<PathBuf, Uri>, path: &Path) -> Option<Uri> {
    known.get(path).cloned().or_else(|| uri_of(path))
}

/// What is wrong with a sprite or sound file is told at the top of the DEF.
fn diagnostics(analysis: &Analysis, definition: &Path) -> BTreeMap<PathBuf, Vec<Diagnostic>> {
    let (character, mut files) = (&analysis.character, BTreeMap::<_, Vec<_>>::new());
    let problems = || analysis.findings.iter().map(|finding| &finding.problem);
    for (source, text) in character.sources.iter().zip(&character.texts) {
        let Some(path) = source.disk_path() else { continue };
        let ruler = Ruler::new(text);
        let own = problems().filter(|problem| problem.location.file == text.name).take(MOST_DIAGNOSTICS);
        files.insert(
            path.to_owned(),
            own.map(|problem| diagnostic(problem, ruler.range(problem.location.span))).collect(),
        );
    }
    let elsewhere = problems()
        .filter(|problem| character.texts.iter().all(|text| text.name != problem.location.file))
        .take(MOST_DIAGNOSTICS);
    files.entry(definition.into()).or_default().extend(
        elsewhere.map(|problem| Diagnostic { message: problem.to_string(), ..diagnostic(problem, Range::default()) }),
    );
    files
}

fn diagnostic(problem: &Problem, range: Range) -> Diagnostic {
    let impact = Impact::of(problem);
    Diagnostic {
        range,
        severity: Some(match impact {
            Impact::Refused => DiagnosticSeverity::ERROR,
            Impact::Logic | Impact::Play | Impact::Looks => DiagnosticSeverity::WARNING,
            Impact::Slight => DiagnosticSeverity::INFORMATION,
            Impact::Harmless => DiagnosticSeverity::HINT,
        }),
        code: Some(NumberOrString::String(problem.code.into())),
        source: Some("statedef".into()),
        message: problem.message.clone(),
        tags: (impact == Impact::Harmless).then(|| vec![DiagnosticTag::UNNECESSARY]),
        ..Diagnostic::default()
    }
}
