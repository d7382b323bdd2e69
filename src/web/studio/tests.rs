//! The studio's calls, made as its scripts make them. `web/tests/studio` tries them in a browser.

use serde_json::{Value, json};

use super::Studio;

const MILL: &str = r#"# The mill.
format = 2
start = "yard" # where it begins

[rooms.yard]
description = "Nettles have taken the yard."
exits = { north = "mill" } # one way

# The heart of it.
[rooms.mill]
description = """
Flour lies thick.

The wheel has turned {turns} times."""
exits.south = "yard"

[items.rope]
description = "Frayed."
at = "yard"

[rules.never]
instead = "pull rope"
if = "player in mill"
say = "Dong."

[rules.ring]
instead = "pull rope"
say = "Dong."
"#;

impl Studio {
    fn with(main: &str, text: &str) -> Studio {
        let mut studio = Studio::open();
        studio.edit(main, text);
        studio
    }

    fn try_to(&mut self, name: &str, request: Value) -> Result<Value, String> {
        Ok(serde_json::from_str(&self.call(name, &request.to_string())?).unwrap())
    }

    fn ask(&mut self, name: &str, request: Value) -> Value {
        self.try_to(name, request).unwrap()
    }

    fn edit(&mut self, main: &str, text: &str) -> Value {
        let files = json!({ "main": main, "texts": { main: text } });
        self.ask("check", json!({ "files": files, "isNew": false }))
    }

    fn play(&mut self, lines: &[&str]) -> Value {
        let script = json!({ "seed": "1", "language": "en", "lines": lines });
        self.ask(
            "play",
            json!({ "script": script, "view": { "hasTrace": true } }),
        )
    }

    fn copy_of(world: &Value) -> (Studio, Value) {
        let mut studio = Studio::open();
        let files = studio.ask("copy", json!({ "world": world }));
        let checked = studio.ask("check", json!({ "files": files, "isNew": true }));
        assert_eq!(checked["diagnostics"], json!([]), "{world}");
        (studio, files)
    }
}

fn way(from: &str, direction: &str) -> Value {
    json!({ "from": from, "direction": direction, "leadsBack": true })
}

/// Whether `before` can be had from `after` by leaving characters out.
fn is_only_added_to(before: &str, after: &str) -> bool {
    let mut after = after.chars();
    before.chars().all(|old| after.any(|new| new == old))
}

#[test]
fn an_edit_replays_the_game_and_a_broken_one_leaves_it() {
    let mut studio = Studio::with("a.toml", MILL);
    let lines = ["x rope", "pull rope", "north"];
    assert_eq!(studio.play(&lines)["change"], Value::Null);
    studio.edit("a.toml", &MILL.replace("Dong", "Ding"));
    let played = studio.play(&lines);
    assert_eq!(played["change"]["step"], 2);
    assert_eq!(played["change"]["before"].as_str().unwrap().trim(), "Dong.");
    assert_eq!(studio.edit("a.toml", "start = ")["world"], Value::Null);
    assert_eq!(studio.play(&["north", "south"])["room"], "yard");
}

#[test]
fn a_question_for_debugging_is_no_step() {
    let played = Studio::with("a.toml", MILL).play(&["@show rope", "north"]);
    assert_eq!(played["lines"], json!(["north"]));
    assert_eq!(played["aside"][0]["command"], "@show rope");
}

#[test]
fn a_reply_leads_to_its_line() {
    let mut studio = Studio::with("a.toml", MILL);
    studio.play(&["pull rope", "take rope", "west", "north", "pull rope"]);
    for (step, said, line) in [
        (0, "Nettles have taken the yard.", 6),
        (1, "Dong.", 28),
        (2, "You take the rope.", 17),
        (3, "You cannot go that way.", 5),
        (4, "The wheel has turned 3 times.", 14),
        (5, "Dong.", 24),
    ] {
        let origin = studio.ask("origin", json!({ "step": step, "said": said }));
        assert_eq!(origin["line"], line, "{said}");
    }
}

#[test]
fn prose_is_what_a_player_reads() {
    let won = MILL.replace("exits.south = \"yard\"", "ending = \"win\"");
    let prose = Studio::with("a.toml", &won).ask("prose", json!({}));
    let lines = prose.as_array().unwrap().iter().map(|at| &at["line"]);
    assert_eq!(json!(Vec::from_iter(lines)), json!([6, 11, 18, 24, 28]));
}

#[test]
fn a_room_goes_after_its_neighbour() {
    let request =
        json!({ "way": way("yard", "east"), "name": "Miller's \"kůlna\"", "description": "New." });
    let grown = Studio::with("a.toml", MILL).ask("add_room", request);
    let expected = "exits = { north = \"mill\", east = \"millers_kulna\" } # one way\n\n\
        [rooms.millers_kulna]\nname = \"Miller's \\\"kůlna\\\"\"\ndescription = \"New.\"\n\
        exits = { west = \"yard\" }\n";
    let expected = MILL.replace("exits = { north = \"mill\" } # one way\n", expected);
    let parsed = |text: &str| text.parse::<toml::Table>().unwrap();
    let text = grown["texts"]["a.toml"].as_str().unwrap();
    assert_eq!(parsed(text), parsed(&expected));
    assert!(
        text.contains("# one way\n\n[rooms.millers_kulna]\n"),
        "{text}"
    );
    assert!(
        text.contains("\"yard\" }\n\n# The heart of it.\n[rooms.mill]"),
        "{text}"
    );
}

#[test]
fn rooms_and_exits_are_added_however_a_file_is_laid_out() {
    let toml = [
        "[rooms.a]\ndescription = 'A' # c\n[rooms.b]\ndescription = 'B'",
        "rooms.a.description = 'A'\nrooms.a.exits.up = 'b' # c\nrooms.b.description = 'B'\nitems = {}",
        "rooms = { a = { description = 'A', exits = {} }, b = { description = 'B' } } # c",
        "[rooms]\na = { description = 'A', exits.up = 'b' }\nb.description = 'B'\n",
        "[rooms.a]\ndescription = 'A'\n[rooms.b]\ndescription = 'B'\n[rooms.a.exits.up]\nto = 'b'",
        "[rooms.a]\ndescription = 'A'\n[rooms.a.features]\nx = 'X'\n[rooms.b]\ndescription = 'B'\n[rooms.b.exits]\nup = 'a'",
    ];
    let ron = [
        "{\"a\": (description: \"A\"), \"b\": (description: \"B\", exits: {})}",
        "{\n  \"a\": (\n    description: \"A\", // c\n  ),\n  \"b\": (description: \"B\") // d\n}",
        "{a: (description: \"A\", exits: {\n  \"up\": \"b\" /* c */\n}), b: (description: \"B\",),}",
    ];
    let toml = toml.map(|rooms| ("a.toml", format!("format = 2\nstart = 'a'\n{rooms}")));
    let ron = ron.map(|rooms| {
        (
            "a.ron",
            format!("(format: 2, start: \"a\", rooms: {rooms})"),
        )
    });
    for (file, text) in toml.iter().chain(&ron) {
        for (call, name, id) in [
            ("add_exit", "", "b"),
            ("add_room", "B", "b_2"),
            ("add_room", "12", "room_12"),
            ("add_room", "Player", "room_player"),
        ] {
            let mut studio = Studio::with(file, text);
            let request =
                json!({ "way": way("a", "east"), "to": "b", "name": name, "description": "" });
            let grown = studio.try_to(call, request).expect(text);
            let grown = grown["texts"][file].as_str().unwrap();
            assert!(is_only_added_to(text, grown), "{grown}");
            studio.edit(file, grown);
            assert_eq!(studio.play(&["east"])["room"], id, "{grown}");
            assert_eq!(studio.play(&["east", "west"])["room"], "a", "{grown}");
        }
    }
}

#[test]
fn an_exit_replaces_none() {
    let mut studio = Studio::with("a.toml", MILL);
    let taken = studio.try_to(
        "add_exit",
        json!({ "way": way("yard", "north"), "to": "yard" }),
    );
    assert_eq!(taken.unwrap_err(), "`yard` has an exit north already");
    let grown = studio.ask(
        "add_exit",
        json!({ "way": way("mill", "north"), "to": "mill" }),
    );
    let expected = MILL.replace(
        "= \"yard\"\n\n[items",
        "= \"yard\"\nexits.north = \"mill\"\n\n[items",
    );
    assert_eq!(grown["texts"]["a.toml"], expected);
}

#[test]
fn every_recipe_of_the_cookbook_can_be_added_twice() {
    let cookbook = include_str!("../../../docs/cookbook.md").split("```toml file=");
    for recipe in cookbook.skip(1) {
        let (_, recipe) = recipe
            .split("```")
            .next()
            .unwrap()
            .split_once('\n')
            .unwrap();
        // Another language needs `languages` in the main file.
        if recipe.contains("\nlanguages") {
            continue;
        }
        let mut files = json!({ "main": "a.toml", "texts": { "a.toml": MILL } });
        let mut studio = Studio::with("a.toml", MILL);
        // A verb can be defined once only.
        let copies = if recipe.contains("verbs") { 1 } else { 2 };
        for file in &["one.toml", "two.toml"][..copies] {
            let request = json!({ "from": "yard", "file": file, "text": recipe });
            let grown = studio.try_to("add_recipe", request).expect(recipe);
            for (path, text) in grown["texts"].as_object().unwrap() {
                files["texts"][path] = text.clone();
            }
            studio.ask("check", json!({ "files": files, "isNew": true }));
            let played = studio.play(&[grown["direction"].as_str().unwrap()]);
            assert_eq!(played["room"], grown["room"], "{recipe}");
        }
    }
}

#[test]
fn every_bundled_world_is_copied_played_kept_as_a_test_and_built_on() {
    let listed = Studio::open().ask("bundled", json!({ "language": "en" }));
    for listing in listed.as_array().unwrap() {
        let (mut studio, files) = Studio::copy_of(&listing["world"]);
        let main = studio.ask("main_file", json!({ "texts": files["texts"] }));
        assert_eq!(main, files["main"]);
        let room = studio.play(&["1"])["room"].clone();
        let transcript = studio.ask("record", json!({}));
        let report = studio.ask("test", json!({ "text": transcript, "accepts": false }));
        assert_eq!(report["failures"], json!([]), "{listing}");
        let map = studio.ask("map", json!({ "language": "en" }));
        let Some(rooms) = map["rooms"].as_array() else {
            continue;
        };
        let drawn = map["drawing"].as_str().unwrap().matches("data-room");
        assert_eq!(drawn.count(), rooms.len());
        let site = rooms.iter().find(|site| site["id"] == room).unwrap();
        let way = way(room.as_str().unwrap(), site["free"][0].as_str().unwrap());
        let grown = studio.ask(
            "add_room",
            json!({ "way": way, "name": "Annex", "description": "" }),
        );
        for (path, text) in grown["texts"].as_object().unwrap() {
            let before = files["texts"][path].as_str().unwrap();
            assert!(is_only_added_to(before, text.as_str().unwrap()));
        }
    }
}

#[test]
fn a_verdict_is_a_solution_or_a_plot() {
    let verdict =
        |files: Value| Studio::open().ask("verdict", json!({ "files": files, "language": "en" }));
    let won = MILL.replace("exits.south = \"yard\"", "ending = \"win\"");
    let solved = verdict(json!({ "main": "a.toml", "texts": { "a.toml": won } }));
    assert_eq!(solved["solution"]["walkthrough"], json!(["go north"]));
    assert_eq!(solved["solution"]["seed"], "1");
    let ludo =
        verdict(json!({ "main": "a.toml", "texts": { "a.toml": "kind = 'ludo'\ngames = 9" } }));
    assert_eq!(ludo["simulated"]["games"], 9);
    assert!(ludo["plot"].as_str().unwrap().starts_with("<svg"));
}

#[test]
fn what_is_no_world_has_no_main_file() {
    let texts = json!({ "Cargo.toml": "[package]\nname = 'x'", "a.txt": MILL });
    assert_eq!(
        Studio::open().ask("main_file", json!({ "texts": texts })),
        Value::Null
    );
}
