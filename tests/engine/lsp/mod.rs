//! `engine lsp`, over its protocol. `tests/editors/neovim.lua` has a real editor drive it.

mod client;
mod malformed;

use client::{Client, edited, range};
use serde_json::{Value, json};

const MAIN: &str = "můj svět/hra.toml";
const PART: &str = "můj svět/část 1/půda.ron";
const MAIN_TEXT: &str = "format = 2\nstart = 'hall'\ninclude = 'část 1/*.ron'\n\
    [rooms.hall]\ndescription = 'Žluť 😀 {lamp}'\nexits.up = 'loft'\n\
    [characters.cat]\nat = 'hall'\ntopics.milk.say = 'Yes.'\n";
const PART_TEXT: &str = "(\n\
    rooms: {loft: (description: \"😀😀\", ending: win)},\n\
    items: {lamp: (description: \"č😀\", at: \"hall\")},\n)";

fn world() -> Client {
    Client::new(&[(MAIN, MAIN_TEXT), (PART, PART_TEXT)])
}

fn codes(diagnostics: &[Value]) -> Vec<&str> {
    Vec::from_iter(diagnostics.iter().map(|it| it["code"].as_str().unwrap()))
}

#[test]
fn diagnostics_follow_the_unsaved_text_and_their_fixes_mend_it() {
    let mut client = world();
    client.open(PART, PART_TEXT);
    assert_eq!(client.diagnostics(PART), [Value::Null; 0]);
    // The first edit moves the second's place.
    let changes = json!([
        { "range": range((2, 29), (2, 29)), "text": "😀" },
        { "range": range((2, 44), (2, 45)), "text": "" },
    ]);
    client.change(PART, changes);
    let found = client.diagnostics(PART);
    assert_eq!(
        (codes(&found), &found[0]["range"]),
        (vec!["unknown-id"], &range((2, 42), (2, 45)))
    );
    let params = json!({ "range": range((2, 0), (2, 0)), "context": { "diagnostics": [] } });
    let actions = client.ask("codeAction", PART, (0, 0), params)["result"].take();
    let text = PART_TEXT.replace("č😀", "😀č😀");
    let edits = &actions[0]["edit"]["changes"][client.uri(PART)];
    assert_eq!(edited(&text.replace("hall", "hal"), edits), text);

    client.change(
        PART,
        json!([{ "text": PART_TEXT.replace("lamp", "torch") }]),
    );
    assert_eq!(client.diagnostics(PART), [Value::Null; 0]);
    let found = client.diagnostics(MAIN);
    assert_eq!(found[0]["range"], range((4, 24), (4, 28)));
    let document = json!({ "textDocument": { "uri": client.uri(PART) } });
    client.notify("textDocument/didClose", document);
    assert_eq!(client.diagnostics(MAIN), [Value::Null; 0]);
}

#[test]
fn names_lead_across_files_even_while_both_are_broken() {
    for (main, part) in [
        (MAIN_TEXT.to_owned(), PART_TEXT.to_owned()),
        (
            MAIN_TEXT.replace("'Yes.'", "'Ye"),
            PART_TEXT.replace("win)},", "win)}"),
        ),
    ] {
        let mut client = Client::new(&[(MAIN, &main), (PART, &part)]);
        client.open(MAIN, &main);
        let lamp = json!({ "uri": client.uri(PART), "range": range((2, 8), (2, 12)) });
        let used = json!({ "uri": client.uri(MAIN), "range": range((4, 24), (4, 28)) });
        let mut ask = |method, more| client.ask(method, MAIN, (4, 25), more)["result"].take();
        assert_eq!(ask("definition", json!({})), json!([lamp]));
        let context = |flag: bool| json!({ "context": { "includeDeclaration": flag } });
        assert_eq!(ask("references", context(true)), json!([used, lamp]));
        assert_eq!(ask("references", context(false)), json!([used]));
        assert_eq!(
            ask("documentHighlight", json!({})),
            json!([{ "range": used["range"] }])
        );
        assert_eq!(
            ask("prepareRename", json!({})),
            json!({ "range": used["range"], "placeholder": "lamp" })
        );
        let expected = "`lamp`: an item, at `část 1/půda.ron:3`\n\n```ron\nitems: {lamp: (desc";
        let hover = ask("hover", json!({}));
        assert!(
            hover["contents"]["value"]
                .as_str()
                .unwrap()
                .starts_with(expected),
            "{hover}"
        );
        let items = ask("completion", json!({}));
        assert_eq!(
            items[0]["textEdit"],
            json!({ "range": used["range"], "newText": "cat" })
        );
        let outline = ask("documentSymbol", json!({}));
        assert_eq!(
            [
                &outline[0]["name"],
                &outline[1]["name"],
                &outline[1]["children"][0]["name"]
            ],
            ["hall", "cat", "milk"]
        );
        assert_eq!(outline[0]["range"], range((3, 7), (5, 17)));
        let found = client.request("workspace/symbol", json!({ "query": "LOF" }));
        assert_eq!(found["result"][0]["location"]["uri"], client.uri(PART));
    }
}

#[test]
fn renaming_edits_every_file_in_its_own_line_endings() {
    let main = format!(
        "\u{feff}{}",
        MAIN_TEXT
            .replace("format = 2\nstart = 'hall'", "start = 'hall'\nformat = 2")
            .replace('\n', "\r\n")
    );
    let mut client = Client::new(&[(MAIN, "stale"), (PART, &format!("\u{feff}{PART_TEXT}"))]);
    client.open(MAIN, &main);
    let refused = client.ask("rename", MAIN, (0, 10), json!({ "newName": "loft" }));
    assert!(
        refused["error"]["message"]
            .as_str()
            .unwrap()
            .contains("taken"),
        "{refused}"
    );
    let changes =
        client.ask("rename", MAIN, (0, 10), json!({ "newName": "síň" }))["result"]["changes"]
            .take();
    let header = "[rooms.\"síň\"]\r\nlabel = \"hall\"\r\nwas = [\"hall\"]";
    let expected = main
        .replace("'hall'", "'síň'")
        .replace("[rooms.hall]", header);
    assert_eq!(edited(&main, &changes[client.uri(MAIN)]), expected);
    assert_eq!(
        edited(PART_TEXT, &changes[client.uri(PART)]),
        PART_TEXT.replace("hall", "síň")
    );
}

#[test]
fn a_file_finds_its_world_and_follows_it() {
    let mut client = world();
    // It is not on the disk, and only a `*` names it.
    let new = "můj svět/část 1/nový.ron";
    client.open(new, "(items: {hat: (at: lofft)})");
    assert_eq!(codes(&client.diagnostics(new)), ["unknown-id"]);
    client
        .scratch
        .write(PART, PART_TEXT.replace("loft", "lofft"));
    client.notify("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    assert_eq!(client.diagnostics(new), [Value::Null; 0]);
    assert_eq!(codes(&client.diagnostics(MAIN)), ["unknown-id"]);

    let stray = "můj svět/stray.toml";
    client.open(stray, "[items.cup]\nat = 'nowhere'");
    client.open(MAIN, MAIN_TEXT);
    assert_eq!(
        client.ask("hover", stray, (0, 8), json!({}))["result"],
        Value::Null
    );
    client.change(
        MAIN,
        json!([{ "range": range((2, 11), (2, 23)), "text": "stray.toml" }]),
    );
    assert_eq!(codes(&client.diagnostics(stray)), ["unknown-id"]);
    client.change(MAIN, json!([{ "text": "" }]));
    while codes(&client.diagnostics(MAIN)) != ["empty-file"] {}
}

#[test]
fn files_that_are_no_world_get_no_word() {
    let mut client = world();
    let cargo = "[package]\nname = 'x'\ninclude = ['*.toml'\n";
    for name in ["můj svět/Cargo.toml", "notes.md", "empty.toml"] {
        client.open(name, if name == "empty.toml" { "" } else { cargo });
        assert_eq!(
            client.ask("completion", name, (3, 0), json!({}))["result"],
            Value::Null
        );
    }
    let untitled = json!({ "uri": "untitled:a.toml", "languageId": "toml", "version": 1, "text": "start = 'a'" });
    client.notify("textDocument/didOpen", json!({ "textDocument": untitled }));
    client.change("empty.toml", json!([{ "text": "start = 'a'" }]));
    assert_eq!(codes(&client.diagnostics("empty.toml")), ["unknown-id"]);
    client.request("shutdown", Value::Null);
    assert_eq!(client.notifications, [Value::Null; 0]);
}

#[test]
fn a_uri_that_is_not_escaped_is_understood() {
    let mut client = Client::new(&[]);
    let uri = client.uri("") + "a [č].toml";
    let document =
        json!({ "uri": uri, "languageId": "", "version": 1, "text": "kind = 'ludo'\nlength = 0" });
    client.notify("textDocument/didOpen", json!({ "textDocument": document }));
    assert_eq!(codes(&client.diagnostics("a [č].toml")), ["out-of-range"]);
}

#[test]
fn diagnostics_come_before_the_answer_to_a_later_request() {
    let mut client = world();
    let text = MAIN_TEXT.replace("{lamp}", "{lam}");
    let document =
        json!({ "uri": client.uri(MAIN), "languageId": "toml", "version": 0, "text": text });
    let burst = [
        json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } }),
        json!({ "id": 1, "method": "workspace/symbol", "params": { "query": "" } }),
    ];
    let frames = burst.map(|it| format!("Content-Length: {}\r\n\r\n{it}", it.to_string().len()));
    client.send_bytes(frames.concat().as_bytes());
    assert_eq!(client.next()["method"], "textDocument/publishDiagnostics");
}
