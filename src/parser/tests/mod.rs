//! Lines as players type them, each with the actions that it must come to.

mod commands;
mod idioms;
mod languages;
mod library;
mod misreadings;
mod names;
mod paraphrases;
mod values;

use crate::Game;
use crate::testing::game;

const WORLD: &str = r#"
    languages = ["en", "cs"]
    start = "hall"
    brief = true
    [player]
    capacity = 10
    [rooms.hall]
    name = { en = "Great Hall", cs = "Velká síň" }
    description = "A hall."
    exits.north = { to = "yard", door = "gate" }
    exits.south = "den"
    exits.xyzzy = "yard"
    exits."oak door" = { to = "yard", aliases = { cs = ["chodba"] } }
    exits."?!" = "yard"
    [rooms.yard]
    description = "A yard."
    exits = { south = "hall", east = "shed" }
    [rooms.shed]
    description = "A shed."
    exits = { west = "yard" }
    [rooms.den]
    description = "A den."
    exits = { north = "hall" }
    [items]
    iron = { at = "player", name = { en = "iron key", cs = "železný klíč" } }
    brass = { at = "hall", name = { en = "brass key", cs = "mosazný klíč" } }
    key = { at = "hall", name = { en = "silver key", cs = "stříbrný klíč" } }
    anvil = { at = "hall", weight = 11 }
    mask = { at = "hall", name = { en = "mask", cs = "maska" }, wearable = true }
    hat = { at = "player", wearable = true, worn = true }
    coin1 = { at = "hall", name = { en = "coin", cs = "mince" } }
    coin2 = { at = "hall", name = { en = "coin", cs = "mince" } }
    spice = { at = "hall", name = "salt and pepper" }
    chest = { at = "hall", name = { en = "chest", cs = "truhla" }, container = true, fixed = true }
    gem = { at = "chest" }
    sky = { at = "hall", scenery = true }
    treasure = { at = "shed" }
    [weapons.dagger]
    name = { en = "dagger", cs = "dýka" }
    attack = 5
    at = "hall"
    [monsters.rat]
    attack = 0
    vigilance = 20
    health = 1
    at = "den"
    [doors.gate]
    name = { en = "gate", cs = "brána" }
    locked = true
    key = "iron"
    [characters.scribe]
    name = { en = "Dr. Sova", cs = "písař" }
    at = "hall"
    topics.treasure = { say = "In the shed." }
    topics.past = { say = "Long ago.", aliases = { cs = ["minulost"] } }
    [verbs.pull]
    words = { en = ["pull", "tug at"], cs = ["zatáhni"] }
    [verbs.plugh]
    hidden = true
    [verbs.put]
    words = ["hang"]
    [rules.gift]
    after = "give * to scribe"
    say = "Thanks."
"#;

fn start(language: &str) -> Game {
    let mut game = game(WORLD, 0);
    assert!(game.set_language(language));
    game
}

/// The actions that the lines between each `|` tried, with a `!` before one that was refused.
fn tried(mut game: Game, lines: &str) -> String {
    let mut actions = Vec::new();
    for line in lines.split('|') {
        for event in game
            .send(line)
            .events()
            .iter()
            .filter(|event| matches!(event.kind(), "did" | "refused"))
        {
            let words = Vec::from_iter(
                ["verb", "noun", "second"]
                    .into_iter()
                    .filter_map(|key| event.word(key)),
            );
            actions.push(format!(
                "{}{}",
                if event.kind() == "did" { "" } else { "!" },
                words.join(" ")
            ));
        }
    }
    actions.join(", ")
}

#[track_caller]
fn check(language: &str, cases: &[(&str, &str)]) {
    check_in(WORLD, language, cases);
}

#[track_caller]
fn check_in(world: &str, language: &str, cases: &[(&str, &str)]) {
    let mut start = game(world, 0);
    assert!(start.set_language(language));
    let results = cases
        .iter()
        .map(|(lines, expected)| (lines, expected, tried(start.clone(), lines)));
    let wrong = Vec::from_iter(results.filter(|(_, expected, actual)| *expected != actual));
    assert!(wrong.is_empty(), "typed, expected and actual: {wrong:#?}");
}
