//! What an author waits for in an editor.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::measure::Target::AtMost;
use crate::measure::{Bench, fastest, report, seconds};

/// From sending one letter to having the diagnostics of its file, in the main file and in a part.
pub fn keystroke(bench: &Bench) {
    bench.output(
        &mut bench.engine(&["new", "tower.toml", "--from", "lighthouse"]),
        None,
    );
    let mut validate = bench.engine(&["validate", "tower.toml"]);
    assert!(bench.output(&mut validate, None).contains(": ok"));
    let mut server = bench.engine(&["lsp"]);
    let mut server = (server.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()).unwrap();
    let (mut input, mut output) = (
        server.stdin.take().unwrap(),
        BufReader::new(server.stdout.take().unwrap()),
    );
    let mut exchange = |message: Value, is_answer: &dyn Fn(&Value) -> bool| {
        let body = message.to_string();
        let framed = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        input.write_all(framed.as_bytes()).unwrap();
        std::iter::repeat_with(|| receive(&mut output))
            .find(is_answer)
            .unwrap()
    };
    exchange(
        json!({ "id": 1, "method": "initialize", "params": {} }),
        &|_| true,
    );
    for (what, file) in [
        ("the main file", "tower.toml"),
        ("an included file", "tower/village.toml"),
    ] {
        let path = bench.path(file);
        let (uri, text) = (
            format!("file://{}", path.display()),
            std::fs::read_to_string(&path).unwrap(),
        );
        let line = text
            .lines()
            .position(|line| line.starts_with("at = \"") || line.starts_with("start = \""));
        let character = text.lines().nth(line.unwrap()).unwrap().find('"').unwrap() + 1;
        let document = json!({ "uri": uri, "languageId": "toml", "version": 0, "text": text });
        let opening =
            json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } });
        exchange(opening, &|answer| answer["params"]["uri"] == uri);
        let mut version = 0;
        // A letter spoils an id, and the next keystroke takes it back. The slower of the two counts.
        let mut press = |letters: &str, replaced: usize| {
            version += 1;
            let [start, end] =
                [0, replaced].map(|more| json!({ "line": line, "character": character + more }));
            let change = json!({ "range": { "start": start, "end": end }, "text": letters });
            let params = json!({ "textDocument": { "uri": uri, "version": version }, "contentChanges": [change] });
            seconds(|| {
                let message = json!({ "method": "textDocument/didChange", "params": params });
                let answer = exchange(message, &|it| {
                    it["params"]["uri"] == uri && it["params"]["version"] == version
                });
                assert_eq!(
                    answer["params"]["diagnostics"] == json!([]),
                    letters.is_empty()
                );
            })
        };
        let times = fastest(
            50,
            [&mut || press("x", 0).max(press("", 1)), &mut || {
                bench.seconds(&mut validate, None)
            }],
        );
        report(
            &format!("a keystroke in {what}"),
            times.map(|it| it * 1e3).into(),
            "ms",
            AtMost(2.0),
        );
    }
    drop(input);
    server.wait().unwrap();
}

fn receive(output: &mut impl BufRead) -> Value {
    let mut lines = output.lines().map(Result::unwrap);
    let header = lines.next().unwrap();
    lines.next();
    let mut body = vec![0; header.rsplit(' ').next().unwrap().parse().unwrap()];
    Read::read_exact(output, &mut body).unwrap();
    serde_json::from_slice(&body).unwrap()
}
