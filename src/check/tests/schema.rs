//! The schema against the checker.

use super::*;
use crate::check::schema::FileSort;
use crate::world::WorldKind;

#[test]
fn the_schema_marks_what_the_checker_marks_in_one_table() {
    let schema = serde_json::from_str(&FileSort::World(WorldKind::Adventure).schema()).unwrap();
    let schema = jsonschema::draft7::new(&schema).unwrap();
    // Each with the value that is right, and some that are wrong.
    let cases: [(&str, &str, &[&str]); 22] = [
        ("player.health = { min = #, max = 5 }", "1", &["0"]),
        ("player.capacity = { min = #, max = 5 }", "0", &["-1"]),
        ("player = { defence = 1, # = 2 }", "attack", &["defense"]),
        (
            "title = { # }",
            "en-GB = 'x'",
            &["", "english = 'x'", "text = 'x'", "en = {}"],
        ),
        ("id = '#'", "my world", &["", " "]),
        (
            "languages = #",
            "['en', 'pt_BR']",
            &["[]", "'English'", "['en, cs']"],
        ),
        (
            "rules.r = { # }",
            "after = 'turn'",
            &[
                "say = 'x'",
                "after = 'look', instead = 'look'",
                "after = ''",
            ],
        ),
        (
            "rules.r = { after = 'turn', # }",
            "if = 'true'",
            &["if = ''", "do = [' ']"],
        ),
        (
            "items.'#' = {}",
            "2_dýky",
            &["", "12", "a b", "a-b", "player", "turns"],
        ),
        ("variables.'#' = 1", "n", &["score", "a.b"]),
        ("regions.'#' = 'a'", "all", &["here"]),
        ("verbs.'#' = {}", "score", &["pick up"]),
        ("verbs.v.words.# = 'x'", "de", &["german"]),
        ("words.#.all = 'x'", "de", &["german"]),
        ("messages.# = 'x'", "no_exit", &["no_exits"]),
        ("items.i.aliases.# = 'x'", "en", &["e"]),
        ("items.i.at = #", "['a']", &["[]", "'a, a'", "['']"]),
        (
            "items.i = { container = true, surface = # }",
            "false",
            &["true"],
        ),
        (
            "items.i = { container = true, locked = true, open = # }",
            "false",
            &["true"],
        ),
        ("doors.d = { open = true, locked = # }", "false", &["true"]),
        ("rooms.a.exits.'#' = 'a'", "a way", &[" "]),
        ("rooms.a.exits.up.to = '#'", "a", &["the hall"]),
    ];
    for (line, right, wrong) in cases {
        for value in wrong.iter().chain([&right]) {
            let text = format!(
                "start = 'a'\nrooms.a.description = 'x'\n{}",
                line.replace('#', value)
            );
            let json = serde_json::to_value(text.parse::<toml::Table>().unwrap()).unwrap();
            let verdicts = [
                World::from_source("w.toml", &text).is_ok(),
                schema.is_valid(&json),
            ];
            assert_eq!(verdicts, [*value == right; 2], "{text}");
        }
    }
}
