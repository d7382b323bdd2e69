//! An editor's side of the protocol.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::Scratch;

pub struct Client {
    pub scratch: Scratch,
    server: Child,
    input: ChildStdin,
    messages: Receiver<Value>,
    /// What came while a response was awaited.
    pub notifications: Vec<Value>,
    version: i32,
}

fn read(output: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    while !header.ends_with("\r\n\r\n") {
        (output.read_line(&mut header).ok()? > 0).then_some(())?;
    }
    let length = header.strip_prefix("Content-Length: ")?.trim();
    serde_json::from_reader(output.take(length.parse().ok()?)).ok()
}

impl Client {
    /// Before `initialize`.
    pub fn unstarted(files: &[(&str, &str)]) -> Client {
        let scratch = Scratch::new();
        files
            .iter()
            .for_each(|(name, text)| _ = scratch.write(name, text));
        let mut command = scratch.command(&["lsp", "--stdio"]);
        let mut server = (command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()).unwrap();
        let (mut output, (sender, messages)) =
            (BufReader::new(server.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            std::iter::from_fn(|| read(&mut output)).try_for_each(|it| sender.send(it))
        });
        Client {
            scratch,
            input: server.stdin.take().unwrap(),
            server,
            messages,
            notifications: Vec::new(),
            version: 0,
        }
    }

    pub fn new(files: &[(&str, &str)]) -> Client {
        let mut client = Client::unstarted(files);
        let nests = json!({ "documentSymbol": { "hierarchicalDocumentSymbolSupport": true } });
        client.request(
            "initialize",
            json!({ "capabilities": { "textDocument": nests } }),
        );
        client.notify("initialized", json!({}));
        client
    }

    pub fn uri(&self, name: &str) -> String {
        let escaped = |byte: u8| match byte.is_ascii_alphanumeric() || b"/._-".contains(&byte) {
            true => char::from(byte).to_string(),
            false => format!("%{byte:02X}"),
        };
        let path = self.scratch.path(name).to_str().unwrap().replace('\\', "/");
        let path = String::from_iter(path.trim_start_matches('/').bytes().map(escaped));
        format!("file:///{path}")
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.input.write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: impl AsRef<[u8]>) {
        let header = format!("Content-Length: {}\r\n\r\n", body.as_ref().len());
        self.send_bytes(&[header.as_bytes(), body.as_ref()].concat());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    #[track_caller]
    pub fn next(&mut self) -> Value {
        self.messages.recv_timeout(Duration::from_secs(60)).unwrap()
    }

    #[track_caller]
    pub fn response(&mut self) -> Value {
        loop {
            match self.next() {
                message if message.get("method").is_none() => return message,
                message => self.notifications.push(message),
            }
        }
    }

    /// The whole response.
    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(
            json!({ "jsonrpc": "2.0", "id": method, "method": method, "params": params })
                .to_string(),
        );
        let response = self.response();
        assert_eq!(response["id"], method);
        response
    }

    /// Asks about a place, with `more` among the parameters.
    #[track_caller]
    pub fn ask(
        &mut self,
        method: &str,
        name: &str,
        (line, character): (u32, u32),
        mut more: Value,
    ) -> Value {
        more["textDocument"] = json!({ "uri": self.uri(name) });
        more["position"] = json!({ "line": line, "character": character });
        self.request(&format!("textDocument/{method}"), more)
    }

    pub fn open(&mut self, name: &str, text: &str) {
        let document = json!({ "uri": self.uri(name), "languageId": "toml", "version": self.version, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn change(&mut self, name: &str, changes: Value) {
        self.version += 1;
        let document = json!({ "uri": self.uri(name), "version": self.version });
        let params = json!({ "textDocument": document, "contentChanges": changes });
        self.notify("textDocument/didChange", params);
    }

    /// The next diagnostics of this file.
    #[track_caller]
    pub fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        let uri = self.uri(name);
        loop {
            if let Some(at) = self
                .notifications
                .iter()
                .position(|it| it["params"]["uri"] == uri)
            {
                return self.notifications.remove(at)["params"]["diagnostics"]
                    .as_array()
                    .unwrap()
                    .clone();
            }
            let message = self.next();
            self.notifications.push(message);
        }
    }

    /// The exit code.
    pub fn exit(mut self) -> i32 {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code().unwrap()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = (self.server.kill(), self.server.wait());
    }
}

pub fn range(start: (u32, u32), end: (u32, u32)) -> Value {
    let position = |(line, character)| json!({ "line": line, "character": character });
    json!({ "start": position(start), "end": position(end) })
}

/// Makes edits as an editor would, which holds its text in UTF-16.
pub fn edited(text: &str, edits: &Value) -> String {
    let mut units = Vec::from_iter(text.encode_utf16());
    let offset = |position: &Value| {
        let [line, character] =
            ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
        let lines = text.split_inclusive('\n').take(line);
        lines.flat_map(str::encode_utf16).count() + character
    };
    for edit in edits.as_array().unwrap().iter().rev() {
        let [start, end] = ["start", "end"].map(|key| offset(&edit["range"][key]));
        units.splice(start..end, edit["newText"].as_str().unwrap().encode_utf16());
    }
    String::from_utf16(&units).unwrap()
}
