//! The requests about a world, each turned into a call of the API.

use std::collections::BTreeMap;
use std::path::PathBuf;

use lsp_types::request::{
    CodeActionRequest, Completion, DocumentHighlightRequest, DocumentSymbolRequest, GotoDefinition,
    HoverRequest, PrepareRenameRequest, References, Rename, Request, WorkspaceSymbolRequest,
};
use lsp_types::{
    CodeActionKind, CodeActionParams, CompletionItemKind, Diagnostic, DocumentSymbolParams, Range,
    ReferenceParams, RenameParams, SymbolKind, TextDocumentPositionParams, TextDocumentSyncKind,
    TextEdit, Uri, WorkspaceSymbolParams, error_codes,
};
use serde_json::{Value, json};

use super::places::Places;
use super::workspace::Workspace;
use super::{METHOD_NOT_FOUND, Refusal, Server, parsed};
use crate::api::editor::{self, Cursor};
use crate::api::{Symbol, fold, printable};

/// Of one world's diagnostics, and of the symbols that a search finds.
const MOST_LISTED: usize = 1000;

pub(super) fn capabilities() -> Value {
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": { "openClose": true, "change": TextDocumentSyncKind::INCREMENTAL, "save": true },
        "completionProvider": { "triggerCharacters": ["\"", "'", " ", ".", "[", "{", "(", "/"] },
        "codeActionProvider": { "codeActionKinds": [CodeActionKind::QUICKFIX] },
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "documentSymbolProvider": true,
        "workspaceSymbolProvider": true,
        "renameProvider": { "prepareProvider": true },
    })
}

/// Those of every world that has an open file, by file.
pub(super) fn diagnostics(workspace: &mut Workspace) -> BTreeMap<PathBuf, Vec<Diagnostic>> {
    workspace.refresh();
    let mut by_file = BTreeMap::<_, Vec<_>>::new();
    for main in workspace.worlds.keys() {
        let mut places = Places::of(workspace, main);
        for found in places.world.diagnostics().iter().take(MOST_LISTED) {
            let (listed, new) = (
                by_file.entry(places.path(found.file())).or_default(),
                places.diagnostic(found),
            );
            // Two worlds may include one file.
            listed.extend((!listed.contains(&new)).then_some(new));
        }
    }
    by_file
}

impl Server {
    /// The result is null for a file that is in no world.
    pub(super) fn answer(&mut self, method: &str, params: Value) -> Result<Value, Refusal> {
        let at_cursor = |params, answer: fn(&mut Places<'_>, Cursor<'_>) -> Option<Value>| {
            Ok(self.at(&parsed(params)?, answer))
        };
        let answer = match method {
            Completion::METHOD => at_cursor(params, completions)?,
            HoverRequest::METHOD => at_cursor(params, hover)?,
            GotoDefinition::METHOD => at_cursor(params, definitions)?,
            DocumentHighlightRequest::METHOD => at_cursor(params, highlights)?,
            PrepareRenameRequest::METHOD => at_cursor(params, name_to_change)?,
            References::METHOD => self.references(&parsed(params)?),
            Rename::METHOD => self.rename(&parsed(params)?)?,
            CodeActionRequest::METHOD => self.quick_fixes(&parsed(params)?),
            DocumentSymbolRequest::METHOD => self.outline(&parsed(params)?),
            WorkspaceSymbolRequest::METHOD => Some(self.search(&parsed(params)?)),
            _ => {
                return Err(Refusal(
                    METHOD_NOT_FOUND,
                    format!("there is no method `{method}`"),
                ));
            }
        };
        Ok(answer.unwrap_or_default())
    }

    /// The world of an open file, and the name that it has there.
    fn world_of(&self, uri: &Uri) -> Option<(Places<'_>, String)> {
        let (main, file) = self.workspace.home_of(uri)?;
        Some((Places::of(&self.workspace, main), file))
    }

    fn at<T>(
        &self,
        at: &TextDocumentPositionParams,
        answer: impl FnOnce(&mut Places<'_>, Cursor<'_>) -> Option<T>,
    ) -> Option<T> {
        let (mut places, file) = self.world_of(&at.text_document.uri)?;
        let (file, (line, column)) = (&file, places.text(&file).place(at.position));
        answer(&mut places, Cursor { file, line, column })
    }

    fn references(&self, params: &ReferenceParams) -> Option<Value> {
        self.at(&params.text_document_position, |places, cursor| {
            let mentions = places.world.references(cursor);
            let wanted =
                mentions.filter(|it| params.context.include_declaration || !it.is_definition);
            Some(json!(Vec::from_iter(
                wanted.filter_map(|it| places.location(&it.location))
            )))
        })
    }

    fn rename(&mut self, params: &RenameParams) -> Result<Option<Value>, Refusal> {
        let renamed = self.at(&params.text_document_position, |places, cursor| {
            let renaming = places.world.rename(cursor, &params.new_name);
            Some(renaming.map(|renaming| (places.edits(&renaming.edits), renaming.warning)))
        });
        let refuse =
            |reason: String| Refusal(error_codes::REQUEST_FAILED, printable(&reason).into_owned());
        let (edits, warning) = renamed.transpose().map_err(refuse)?.unzip();
        if let Some(warning) = warning.flatten() {
            self.notify(
                "window/showMessage",
                json!({ "type": 2, "message": warning }),
            );
        }
        Ok(edits)
    }

    /// For all that is wrong on the lines of the range, so that the cursor need not be on the word.
    fn quick_fixes(&self, params: &CodeActionParams) -> Option<Value> {
        let (mut places, file) = self.world_of(&params.text_document.uri)?;
        let kind = CodeActionKind::QUICKFIX;
        let is_wanted = (params.context.only.as_ref()).is_none_or(|only| only.contains(&kind));
        let (first, last) = (
            params.range.start.line as usize + 1,
            params.range.end.line as usize + 1,
        );
        let near = places.world.diagnostics().iter().filter(|found| {
            is_wanted
                && found.file() == file
                && found.line() <= last
                && found.location().end().0 >= first
        });
        let mut near = Vec::from_iter(near.take(MOST_LISTED).map(|it| (it, places.diagnostic(it))));
        near.sort_by_key(|(_, it)| {
            it.range.end < params.range.start || params.range.end < it.range.start
        });
        let mut actions = Vec::new();
        for (found, diagnostic) in near {
            actions.extend(found.fixes().iter().map(|fix| {
                json!({
                    "title": printable(&fix.title),
                    "kind": kind,
                    "diagnostics": [diagnostic],
                    "isPreferred": found.fixes().len() == 1,
                    "edit": places.edits(&fix.edits),
                })
            }));
        }
        Some(actions.into())
    }

    fn outline(&self, params: &DocumentSymbolParams) -> Option<Value> {
        let (mut places, file) = self.world_of(&params.text_document.uri)?;
        let headings = places.world.outline(&file);
        if !self.client_can("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport") {
            let symbols = headings
                .iter()
                .flat_map(|it| std::iter::once(&it.symbol).chain(&it.inner));
            return Some(
                symbols
                    .filter_map(|symbol| flat(&mut places, symbol))
                    .collect(),
            );
        }
        let mut nested = |symbol: &Symbol, children: Vec<Value>| {
            json!({
                "name": label(symbol),
                "detail": symbol.sort.replace('_', " "),
                "kind": kinds(symbol.sort).0,
                "range": places.range(&symbol.extent),
                "selectionRange": places.range(&symbol.location),
                "children": children,
            })
        };
        let entries = headings.iter().map(|heading| {
            let inner = heading.inner.iter().map(|inner| nested(inner, Vec::new()));
            let inner = inner.collect();
            nested(heading.symbol, inner)
        });
        Some(entries.collect())
    }

    fn search(&self, params: &WorkspaceSymbolParams) -> Value {
        let (query, mut found) = (fold(&params.query), Vec::new());
        for main in self.workspace.worlds.keys() {
            let mut places = Places::of(&self.workspace, main);
            let symbols = places.world.index().symbols.iter();
            let fitting = symbols.filter(|symbol| fold(&symbol.name).contains(&*query));
            found.extend(
                fitting
                    .take(MOST_LISTED)
                    .filter_map(|it| flat(&mut places, it)),
            );
        }
        found.into()
    }
}

fn completions(places: &mut Places<'_>, cursor: Cursor<'_>) -> Option<Value> {
    let found = places.world.completions(cursor);
    found.items.first()?;
    let text = places.text(cursor.file);
    let [start, end] =
        [found.columns.start, found.columns.end].map(|it| text.position((cursor.line, it)));
    let item = |(position, item): (usize, editor::Completion)| {
        let mut shown = json!({
            "label": item.label,
            "kind": kinds(item.sort).1,
            "detail": item.sort.replace('_', " "),
            "sortText": format!("{position:06}"),
            "textEdit": TextEdit::new(Range::new(start, end), item.text),
        });
        if let Some(description) = item.description {
            shown["documentation"] = description.into();
        }
        shown
    };
    Some(found.items.into_iter().enumerate().map(item).collect())
}

fn hover(places: &mut Places<'_>, cursor: Cursor<'_>) -> Option<Value> {
    let hover = places.world.hover(cursor)?;
    // An author's text must not be read as Markdown.
    let code = |text: &str| format!("`{}`", printable(text).replace(['`', '\n'], " "));
    let mut markdown = format!("{}: {}", code(&hover.word), hover.meaning);
    if let Some((at, excerpt)) = hover.definition {
        let runs = excerpt.split(|character| character != '`');
        let fence = "`".repeat(runs.map(str::len).max().unwrap_or(0).max(2) + 1);
        let syntax = at
            .file()
            .rsplit('.')
            .next()
            .unwrap_or_default()
            .to_lowercase();
        let place = code(&format!("{}:{}", at.file(), at.line()));
        markdown += &format!(
            ", at {place}\n\n{fence}{syntax}\n{}\n{fence}",
            printable(&excerpt)
        );
    }
    Some(json!({ "contents": { "kind": "markdown", "value": markdown } }))
}

fn definitions(places: &mut Places<'_>, cursor: Cursor<'_>) -> Option<Value> {
    let definitions = places.world.definitions(cursor).into_iter();
    Some(json!(Vec::from_iter(
        definitions.filter_map(|it| places.location(it))
    )))
}

fn highlights(places: &mut Places<'_>, cursor: Cursor<'_>) -> Option<Value> {
    let mentions = places.world.references(cursor);
    let here = mentions.filter(|mention| mention.location.file() == cursor.file);
    Some(
        here.map(|it| json!({ "range": places.range(&it.location) }))
            .collect(),
    )
}

fn name_to_change(places: &mut Places<'_>, cursor: Cursor<'_>) -> Option<Value> {
    let (mention, symbol) = places.world.name_at(cursor)?;
    Some(json!({ "range": places.range(&mention.location), "placeholder": symbol.name }))
}

fn flat(places: &mut Places<'_>, symbol: &Symbol) -> Option<Value> {
    let location = places.location(&symbol.extent)?;
    Some(json!({ "name": label(symbol), "kind": kinds(symbol.sort).0, "location": location }))
}

/// The protocol allows no blank one.
fn label(symbol: &Symbol) -> &str {
    if symbol.name.trim().is_empty() {
        "\"\""
    } else {
        &symbol.name
    }
}

/// The icons that are nearest to a sort.
fn kinds(sort: &str) -> (SymbolKind, CompletionItemKind) {
    match sort {
        "room" | "region" => (SymbolKind::MODULE, CompletionItemKind::MODULE),
        "flag" | "number" => (SymbolKind::VARIABLE, CompletionItemKind::VARIABLE),
        "flag_property" | "number_property" | "key" => {
            (SymbolKind::PROPERTY, CompletionItemKind::PROPERTY)
        }
        "rule" | "verb" => (SymbolKind::FUNCTION, CompletionItemKind::FUNCTION),
        "exit" | "topic" => (SymbolKind::FIELD, CompletionItemKind::FIELD),
        "ending" => (SymbolKind::EVENT, CompletionItemKind::EVENT),
        "keyword" => (SymbolKind::KEY, CompletionItemKind::KEYWORD),
        "file" => (SymbolKind::FILE, CompletionItemKind::FILE),
        _ => (SymbolKind::STRUCT, CompletionItemKind::STRUCT),
    }
}
