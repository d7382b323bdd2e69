//! What a client should not send.

use serde_json::{Value, json};

use super::client::{Client, range};
use super::{MAIN, MAIN_TEXT, codes, world};
use crate::support::Scratch;

const METHODS: [&str; 9] = [
    "completion",
    "hover",
    "definition",
    "references",
    "documentHighlight",
    "documentSymbol",
    "prepareRename",
    "rename",
    "codeAction",
];

#[test]
fn requests_out_of_order_are_refused() {
    let mut client = Client::unstarted(&[]);
    client.open("w.toml", "start = 'a'");
    let mut code = |method| client.request(method, json!({}))["error"]["code"].as_i64();
    let methods = [
        "textDocument/hover",
        "shutdown",
        "initialize",
        "initialize",
        "nonsense",
        "shutdown",
        "textDocument/hover",
    ];
    let expected = [
        Some(-32002),
        Some(-32002),
        None,
        Some(-32600),
        Some(-32601),
        None,
        Some(-32600),
    ];
    assert_eq!(methods.map(&mut code), expected);
    assert_eq!(client.notifications, [Value::Null; 0]);
    assert_eq!([client.exit(), world().exit()], [0, 1]);
}

#[test]
fn a_malformed_message_gets_an_error_and_spoils_no_other() {
    let mut client = world();
    let deep = "[".repeat(100_000);
    let bodies: [(&[u8], i64, Value); 8] = [
        (b"{\"id\": 1, ", -32700, Value::Null),
        (b"", -32700, Value::Null),
        (b"\xff\xfe", -32700, Value::Null),
        (deep.as_bytes(), -32700, Value::Null),
        (b"[]", -32600, Value::Null),
        (b"{\"id\": 7}", -32600, 7.into()),
        (
            b"{\"id\": {}, \"method\": \"shutdown\"}",
            -32600,
            Value::Null,
        ),
        (
            b"{\"id\": 9007199254740993, \"method\": \"x\"}",
            -32601,
            9007199254740993_i64.into(),
        ),
    ];
    for (body, code, id) in bodies {
        client.send(body);
        let response = client.response();
        assert_eq!(
            (&response["error"]["code"], &response["id"]),
            (&code.into(), &id)
        );
    }
    for frame in [
        "nonsense\r\n\r\n",
        "Content-Length: -1\r\n\r\n",
        "Content-Length: 99999999999999\r\n\r\n",
        "Content-Length: 3\r\n\r\n{\"id\": 1}",
    ] {
        client.send_bytes(frame.as_bytes());
        assert_eq!(client.response()["error"]["code"], -32700);
    }
    for method in METHODS {
        for params in [
            Value::Null,
            json!([]),
            json!({ "textDocument": { "uri": 5 } }),
        ] {
            assert_eq!(
                client.request(&format!("textDocument/{method}"), params)["error"]["code"],
                -32602
            );
        }
    }
    client.notify("textDocument/didOpen", json!({ "textDocument": null }));
    client.notify("$/cancelRequest", json!({ "id": 1 }));
    client.send("{\"id\": 3, \"result\": null}");
    client.send_bytes(b"content-type: x\ncontent-length:28\n\n{\"id\":4,\"method\":\"shutdown\"}");
    assert_eq!(
        client.response(),
        json!({ "jsonrpc": "2.0", "id": 4, "result": null })
    );
    assert_eq!(
        Vec::from_iter(client.notifications.iter().map(|it| &it["method"])),
        ["window/logMessage"]
    );
}

#[test]
fn input_may_end_anywhere() {
    for input in ["", "Content-Len", "Content-Length: 50\r\n\r\n{"] {
        assert_eq!(Scratch::new().run_with(&["lsp"], input).exits(0).stdout, "");
    }
}

#[test]
fn places_past_the_end_are_at_the_end() {
    let mut client = world();
    client.change(MAIN, json!([{ "text": "never opened" }]));
    client.open(MAIN, MAIN_TEXT);
    assert_eq!(client.diagnostics(MAIN), [Value::Null; 0]);
    let most = u32::MAX;
    for method in METHODS {
        // The last but one is in the middle of an emoji.
        for (name, place) in [
            (MAIN, (most, most)),
            (MAIN, (1, most)),
            (MAIN, (4, 21)),
            ("closed.toml", (0, 0)),
        ] {
            let context = json!({ "includeDeclaration": true, "diagnostics": [] });
            let more = json!({ "context": context, "newName": "x", "range": range(place, (0, 0)) });
            let more = if method == "completion" {
                json!({})
            } else {
                more
            };
            let response = client.ask(method, name, place, more);
            let is_refused = method == "rename" && name == MAIN;
            assert_eq!(
                response.get("result").is_none(),
                is_refused,
                "{method} {response}"
            );
        }
    }
    let changes = json!([
        { "range": range((most, most), (99, 0)), "text": "oops = 1" },
        { "range": range((1, most), (1, 8)), "text": "'loft'" },
    ]);
    client.change(MAIN, changes);
    let found = client.diagnostics(MAIN);
    assert_eq!(
        (codes(&found)[0], &found[0]["range"]),
        ("unknown-key", &range((9, 0), (9, 4)))
    );
}

#[test]
fn half_of_a_pair_keeps_the_text_in_step() {
    let mut client = world();
    client.open(MAIN, MAIN_TEXT);
    client.diagnostics(MAIN);
    // The emoji takes the columns 20 and 21, and `lamp` starts at 24. Each change adds to the last.
    let changes = [
        (21, 22, r"\ude01", 24),
        (15, 15, r"\ud83d", 25),
        (15, 15, r"\uD83D\ud83d\ude00\ude00", 29),
        (16, 17, "", 28),
        (15, 15, r"\\\\ud83d", 35),
    ];
    for (start, end, escaped, column) in changes {
        let change = json!({ "range": range((4, start), (4, end)), "text": "TEXT" });
        let document = json!({ "uri": client.uri(MAIN), "version": 1 });
        let params = json!({ "textDocument": document, "contentChanges": [change] });
        let message = json!({ "method": "textDocument/didChange", "params": params });
        client.send(message.to_string().replace("TEXT", escaped));
        let found = client.ask("prepareRename", MAIN, (4, column + 2), json!({}));
        let lamp = range((4, column), (4, column + 4));
        assert_eq!(found["result"]["range"], lamp, "{escaped}");
    }
}
