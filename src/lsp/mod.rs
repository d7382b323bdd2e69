//! The language server: JSON-RPC messages in, and messages out. `docs/editors.md` says what it offers.

mod answers;
mod framing;
mod places;
mod text;
mod uri;
mod workspace;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub(crate) use framing::{read, write};
use lsp_types::notification::{
    DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
    DidSaveTextDocument, Exit, Initialized, Notification, PublishDiagnostics,
};
use lsp_types::request::{Initialize, RegisterCapability, Request, Shutdown};
use lsp_types::{Diagnostic, PublishDiagnosticsParams, error_codes};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use workspace::Workspace;

const PARSE_ERROR: i64 = -32700;
const INVALID_REQUEST: i64 = -32600;
const METHOD_NOT_FOUND: i64 = -32601;
const INVALID_PARAMS: i64 = -32602;

#[derive(Default)]
pub(crate) struct Server {
    pub(crate) stage: Stage,
    /// What the client has said that it can do.
    capabilities: Value,
    workspace: Workspace,
    /// The diagnostics that the client shows now.
    published: BTreeMap<PathBuf, Vec<Diagnostic>>,
    /// The files that it has spoken of since, which are answered even if nothing has changed.
    touched: Vec<PathBuf>,
    is_stale: bool,
    /// The messages that are yet to be sent.
    pub(crate) outbox: Vec<Value>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Stage {
    #[default]
    Unstarted,
    Running,
    ShutDown,
    Exited {
        was_shut_down: bool,
    },
}

/// The code and the message of a response that is an error.
struct Refusal(i64, String);

impl Server {
    /// Takes the body of a message, or the reason why one could not be read.
    pub(crate) fn receive(&mut self, body: Result<String, String>) {
        let message =
            body.and_then(|body| serde_json::from_str(&body).map_err(|it| it.to_string()));
        let mut message: Value = match message {
            Ok(message) => message,
            Err(reason) => return self.respond(&Value::Null, Err(Refusal(PARSE_ERROR, reason))),
        };
        let params = message
            .get_mut("params")
            .map(Value::take)
            .unwrap_or_default();
        let id = message.get("id");
        let sound_id = id.filter(|id| id.is_string() || id.is_number());
        match (message["method"].as_str(), sound_id) {
            (Some(method), Some(id)) => {
                let result = self.request(method, params);
                self.respond(id, result);
            }
            (Some(method), None) if id.is_none() => {
                if let Err(Refusal(_, reason)) = self.notification(method, params) {
                    let message = format!("{method} was ignored: {reason}");
                    self.notify(
                        "window/logMessage",
                        json!({ "type": 1, "message": message }),
                    );
                }
            }
            // The response to a request of ours.
            (None, _) if message.get("result").or(message.get("error")).is_some() => {}
            (_, id) => {
                let reason =
                    "a request is an object with a `method`, and a string or a number as its `id`";
                let refusal = Refusal(INVALID_REQUEST, reason.to_owned());
                self.respond(id.unwrap_or_default(), Err(refusal));
            }
        }
    }

    /// Publishes the diagnostics. Call it when no message is waiting, so that a burst is checked once.
    pub(crate) fn catch_up(&mut self) {
        if !std::mem::take(&mut self.is_stale) || self.stage != Stage::Running {
            return;
        }
        let mut now = answers::diagnostics(&mut self.workspace);
        let touched = std::mem::take(&mut self.touched);
        let ours = touched
            .iter()
            .filter(|path| self.workspace.is_in_world(path));
        for path in self.published.keys().chain(ours) {
            now.entry(path.clone()).or_default();
        }
        for (path, diagnostics) in &now {
            if (touched.contains(path) || self.published.get(path) != Some(diagnostics))
                && let Some(uri) = self.workspace.uri_of(path)
            {
                let version = self.workspace.version_of(path);
                let params = PublishDiagnosticsParams::new(uri, diagnostics.clone(), version);
                self.notify(PublishDiagnostics::METHOD, json!(params));
            }
        }
        now.retain(|_, diagnostics| !diagnostics.is_empty());
        self.published = now;
    }

    fn request(&mut self, method: &str, mut params: Value) -> Result<Value, Refusal> {
        let refuse = |code, reason: &str| Err(Refusal(code, reason.to_owned()));
        match (self.stage, method) {
            (Stage::Unstarted, Initialize::METHOD) => {
                self.stage = Stage::Running;
                self.capabilities = params
                    .get_mut("capabilities")
                    .map(Value::take)
                    .unwrap_or_default();
                let info = json!({ "name": "textovka", "version": env!("CARGO_PKG_VERSION") });
                Ok(json!({ "capabilities": answers::capabilities(), "serverInfo": info }))
            }
            (Stage::Unstarted, _) => refuse(
                error_codes::SERVER_NOT_INITIALIZED,
                "`initialize` must come first",
            ),
            (Stage::Running, Initialize::METHOD) => {
                refuse(INVALID_REQUEST, "`initialize` came before")
            }
            (Stage::Running, Shutdown::METHOD) => {
                self.catch_up();
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            (Stage::Running, _) => {
                // A client may not tell of a file that another program has changed.
                self.is_stale |= self.workspace.refresh();
                // The client then has the diagnostics of the text that the answer is about.
                self.catch_up();
                self.answer(method, params)
            }
            (Stage::ShutDown | Stage::Exited { .. }, _) => {
                refuse(INVALID_REQUEST, "the server is shut down")
            }
        }
    }

    fn notification(&mut self, method: &str, params: Value) -> Result<(), Refusal> {
        let workspace = &mut self.workspace;
        let touched = match method {
            Exit::METHOD => {
                let was_shut_down = self.stage == Stage::ShutDown;
                self.stage = Stage::Exited { was_shut_down };
                None
            }
            _ if self.stage != Stage::Running => return Ok(()),
            Initialized::METHOD => {
                self.ask_for_news_of_files();
                None
            }
            DidOpenTextDocument::METHOD => workspace.open(parsed(params)?),
            DidChangeTextDocument::METHOD => workspace.change(parsed(params)?),
            DidCloseTextDocument::METHOD => {
                workspace.close(parsed(params)?);
                None
            }
            DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => {
                workspace.doubt_homes();
                None
            }
            _ => return Ok(()),
        };
        self.touched.extend(touched);
        self.is_stale = true;
        Ok(())
    }

    fn ask_for_news_of_files(&mut self) {
        if self.client_can("/workspace/didChangeWatchedFiles/dynamicRegistration") {
            let registration = json!({
                "id": "worlds",
                "method": DidChangeWatchedFiles::METHOD,
                "registerOptions": { "watchers": [{ "globPattern": "**/*.{toml,ron}" }] },
            });
            self.outbox.push(json!({
                "jsonrpc": "2.0",
                "id": "watch",
                "method": RegisterCapability::METHOD,
                "params": { "registrations": [registration] },
            }));
        }
    }

    fn client_can(&self, pointer: &str) -> bool {
        self.capabilities.pointer(pointer) == Some(&Value::Bool(true))
    }

    fn respond(&mut self, id: &Value, result: Result<Value, Refusal>) {
        self.outbox.push(match result {
            Ok(result) => json!({ "jsonrpc": "2.0", "id": id, "result": result }),
            Err(Refusal(code, message)) => {
                json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code, "message": message } })
            }
        });
    }

    fn notify(&mut self, method: &str, params: Value) {
        (self.outbox).push(json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    }
}

fn parsed<T: DeserializeOwned>(mut params: Value) -> Result<T, Refusal> {
    if let Some(Value::String(written)) = params.pointer_mut("/textDocument/uri") {
        *written = uri::mended(written);
    }
    serde_json::from_value(params).map_err(|error| Refusal(INVALID_PARAMS, error.to_string()))
}
