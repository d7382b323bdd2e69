//! `new`, `list`, `convert`, `schema` and `completions`.

use serde_json::{Value, json};

use crate::support::{Scratch, project};

const KINDS: [&str; 3] = ["adventure", "ludo", "tictactoe"];

fn schema(name: &str) -> Value {
    serde_json::from_str(
        &std::fs::read_to_string(project(&format!("schemas/{name}.schema.json"))).unwrap(),
    )
    .unwrap()
}

fn as_json(toml: &str) -> Value {
    serde_json::to_value(toml.parse::<toml::Table>().unwrap()).unwrap()
}

fn bundled(scratch: &Scratch) -> Vec<String> {
    let lines = scratch.run(&["list", "--json"]).exits(0).json();
    lines
        .iter()
        .map(|line| line["world"].as_str().unwrap().to_owned())
        .collect()
}

/// What a schema holds, past its `properties`: one of a world's own keys has that name too.
fn parts_of(schema: &Value) -> Vec<&Value> {
    let entries = schema.as_object().into_iter().flatten();
    let parts = entries.flat_map(|(key, inner)| match inner.as_object() {
        Some(keys) if key == "properties" => keys.values().collect(),
        _ => vec![inner],
    });
    parts.collect()
}

#[test]
fn the_schemas_are_current_and_describe_every_key() {
    fn assert_described(schema: &Value) {
        let Some(object) = schema.as_object() else {
            return schema
                .as_array()
                .into_iter()
                .flatten()
                .for_each(assert_described);
        };
        for (key, property) in object
            .get("properties")
            .and_then(Value::as_object)
            .into_iter()
            .flatten()
        {
            assert!(
                property["description"]
                    .as_str()
                    .is_some_and(|text| text.ends_with('.')),
                "{key}"
            );
        }
        parts_of(schema).into_iter().for_each(assert_described);
    }
    let scratch = Scratch::new();
    for name in KINDS.into_iter().chain(["part"]) {
        let printed: Value =
            serde_json::from_str(&scratch.run(&["schema", name]).exits(0).stdout).unwrap();
        assert!(
            printed == schema(name),
            "run: engine schema {name} > schemas/{name}.schema.json"
        );
        assert!(jsonschema::draft7::meta::is_valid(&printed));
        assert_described(&printed);
    }
}

#[test]
fn the_reference_names_every_key() {
    fn assert_named(schema: &Value, page: &str) {
        for key in schema
            .get("properties")
            .and_then(Value::as_object)
            .into_iter()
            .flat_map(|keys| keys.keys())
        {
            assert!(
                page.contains(&format!("`{key}`")),
                "docs/format.md lacks `{key}`"
            );
        }
        parts_of(schema)
            .into_iter()
            .chain(schema.as_array().into_iter().flatten())
            .for_each(|inner| assert_named(inner, page));
    }
    let page = std::fs::read_to_string(project("docs/format.md")).unwrap();
    KINDS
        .iter()
        .for_each(|kind| assert_named(&schema(kind), &page));
}

#[test]
fn the_schema_refuses_what_the_engine_refuses() {
    let validator = jsonschema::draft7::new(&schema("adventure")).unwrap();
    assert!(validator.is_valid(&as_json(
        &std::fs::read_to_string(project("tests/frozen/world-1.toml")).unwrap()
    )));
    let rooms = [
        json!({}),
        json!({"description": 1}),
        json!({"description": "", "exit": {}}),
        json!({"description": "", "ending": 1}),
        json!({"description": [{"if": "a"}]}),
    ];
    for room in rooms {
        assert!(
            !validator.is_valid(&json!({ "start": "a", "rooms": { "a": room } })),
            "{room}"
        );
    }
    assert!(!validator.is_valid(&json!({ "start": "a", "player": { "health": 0 } })));
    assert!(!validator.is_valid(&json!({ "start": "a", "kind": "ludo" })));
}

#[test]
fn every_file_in_worlds_is_bundled_clean_and_true_to_its_schema() {
    let scratch = Scratch::new();
    let mut copied = 0;
    for name in bundled(&scratch) {
        scratch.run(&["validate", "--strict", &name]).exits(0);
        let run = scratch
            .run(&["new", &format!("my_{name}.toml"), "--from", &name])
            .exits(0);
        for file in run
            .stdout
            .lines()
            .filter_map(|line| line.strip_prefix("Wrote "))
            .filter(|file| file.ends_with(".toml"))
        {
            let text = scratch.read(file);
            let pointer = text
                .lines()
                .next()
                .unwrap()
                .strip_prefix("#:schema ")
                .unwrap();
            let schema =
                std::fs::read_to_string(scratch.path(file).with_file_name(pointer)).unwrap();
            let validator =
                jsonschema::draft7::new(&serde_json::from_str(&schema).unwrap()).unwrap();
            assert_eq!(
                validator
                    .validate(&as_json(&text))
                    .err()
                    .map(|error| error.to_string()),
                None,
                "{file}"
            );
            copied += 1;
        }
        scratch
            .run(&["new", &format!("ron_{name}.ron"), "--from", &name])
            .exits(0);
        scratch
            .run(&[
                "validate",
                "--strict",
                &format!("my_{name}.toml"),
                &format!("ron_{name}.ron"),
            ])
            .exits(0);
    }
    let files_at = |entry: std::io::Result<std::fs::DirEntry>| {
        entry.unwrap().path().read_dir().map_or(1, Iterator::count)
    };
    assert_eq!(
        copied,
        project("worlds")
            .read_dir()
            .unwrap()
            .map(files_at)
            .sum::<usize>()
    );
}

#[test]
fn a_new_world_is_clean_commented_named_and_the_same_in_both_syntaxes() {
    for kind in KINDS {
        let scratch = Scratch::new();
        for (file, comment) in [("it's mine.toml", "\n# "), ("it's mine.RON", "\n// ")] {
            scratch.run(&["new", file, "--kind", kind]).exits(0);
            scratch.run(&["validate", "--strict", file]).exits(0);
            assert!(scratch.read(file).contains(comment));
        }
        assert!(
            scratch
                .run(&["convert", "it's mine.RON", "other.toml"])
                .exits(0)
                .stderr
                .contains("comments")
        );
        let world = as_json(&scratch.read("it's mine.toml"));
        assert_eq!(world["id"], "it's mine");
        assert_eq!(world, as_json(&scratch.read("other.toml")));
        assert!(scratch.path(&format!("{kind}.schema.json")).is_file());
    }
}

#[test]
fn nothing_is_ever_overwritten() {
    let scratch = Scratch::new();
    let mine = ["mine.ron", "adventure.schema.json", "isle/mine.toml"];
    for file in mine {
        scratch.write(file, "mine");
    }
    scratch.run(&["new", "mine.ron"]).exits(2);
    scratch
        .run(&["new", "isle.toml", "--from", "lighthouse"])
        .exits(2);
    scratch.run(&["new", "cave.toml"]).exits(0);
    scratch.run(&["convert", "cave.toml", "mine.ron"]).exits(2);
    assert!(mine.iter().all(|file| scratch.read(file) == "mine"));
    assert!(!scratch.path("isle.toml").exists());
}

#[test]
fn convert_takes_a_part_of_a_world_but_not_a_wrong_one() {
    let scratch = Scratch::new();
    scratch
        .write(
            "part.toml",
            "[items.coin]\nname = \"coin #1\"\nat = 'elsewhere'",
        )
        .write("wrong.toml", "start = 'nowhere'");
    assert_eq!(
        scratch
            .run(&["convert", "part.toml", "part.ron"])
            .exits(0)
            .stderr,
        ""
    );
    assert_eq!(
        scratch.read("part.ron"),
        "(\n    items: {\"coin\": (name: \"coin #1\", at: \"elsewhere\")},\n)\n"
    );
    scratch
        .run(&["convert", "wrong.toml", "wrong.ron"])
        .exits(1);
    scratch.run(&["convert", "part.toml", "part.json"]).exits(2);
    assert!(!scratch.path("wrong.ron").exists());
}

#[test]
fn a_world_and_its_conversion_play_the_same() {
    let scratch = Scratch::new();
    scratch
        .run(&[
            "convert",
            project("worlds/pyramid.toml").to_str().unwrap(),
            "pyramid.ron",
        ])
        .exits(0);
    let play = |world| {
        scratch
            .run_with(
                &["play", world, "--seed", "3", "--name", "Ada"],
                "in\ntake all\nnorth\ntake all\nnorth\ninfo\n",
            )
            .exits(0)
            .stdout
    };
    assert_eq!(play("pyramid.ron"), play("pyramid"));
}

#[test]
fn completions_know_the_subcommands() {
    let scratch = Scratch::new();
    for shell in ["bash", "zsh", "fish"] {
        assert!(
            scratch
                .run(&["completions", shell])
                .exits(0)
                .stdout
                .contains("validate")
        );
    }
    scratch.run(&["completions", "tcsh"]).exits(2);
}
