//! The page's side of the engine, driven as the scripts drive it. `web/tests` tries it in a browser.

use serde_json::{Value, json};

use super::Page;
use crate::bundled;

fn bundle(main: &str, text: &str) -> String {
    let files = json!({ "main": main, "texts": { main: text } });
    json!({ "files": files, "overrides": [] }).to_string()
}

fn bundled(name: &str) -> String {
    let (main, text) = bundled::named(name).unwrap().files[0];
    bundle(main, text)
}

struct Visit {
    page: Page,
    screen: Value,
}

impl Visit {
    fn new(bundle: &str) -> Visit {
        Visit::with(bundle, &["en"], &Value::Null)
    }

    fn with(bundle: &str, languages: &[&str], memory: &Value) -> Visit {
        let mut page = Page::open(bundle, true).unwrap();
        let start = json!({ "seed": "7", "languagesOfBrowser": languages, "memory": memory });
        let screen = serde_json::from_str(&page.start(&start.to_string()).unwrap()).unwrap();
        Visit { page, screen }
    }

    fn act(&mut self, act: impl FnOnce(&mut Page) -> String) -> &mut Visit {
        self.screen = serde_json::from_str(&act(&mut self.page)).unwrap();
        self
    }

    fn send(&mut self, line: &str) -> &mut Visit {
        self.act(|page| page.send(line))
    }

    fn row(&self, name: &str) -> Vec<String> {
        let mut rows = self.screen["rows"].as_array().unwrap().iter();
        let row = rows.find(|row| row["name"] == name);
        row.map_or_else(Vec::new, |row| labels(&row["choices"]))
    }

    fn menu(&mut self, key: &str) -> Vec<String> {
        labels(&serde_json::from_str(&self.page.menu(key)).unwrap())
    }

    fn told(&self) -> String {
        self.screen["passages"].to_string()
    }
}

fn labels(choices: &Value) -> Vec<String> {
    let label = |choice: &Value| choice["label"].as_str().unwrap().to_owned();
    choices.as_array().unwrap().iter().map(label).collect()
}

const SECRETS: &str = r#"
start = "hall"
[variables]
found = false
[rooms.hall]
description = "A hall."
exits.north = { to = "vault", door = "gate" }
exits.down = { to = "vault", if = "found", hidden = true }
exits.east = "cave"
[rooms.vault]
description = "A vault."
ending = "win"
[rooms.cave]
description = "A cave."
dark = true
exits = { west = "hall", up = "vault" }
[doors.gate]
locked = true
[items.anvil]
weight = 1000
at = "hall"
[items.gem]
at = "cave"
[characters.sage]
at = "hall"
topics.weather = { say = "Fine." }
topics.password = { say = "Hush.", hidden = true }
[verbs.xyzzy]
hidden = true
[verbs.kick]
[rules.magic]
instead = ["xyzzy", "xyzzy anvil"]
do = ["found = true"]
[rules.ouch]
instead = "kick anvil"
say = "Ouch."
"#;

#[test]
fn buttons_keep_the_authors_secrets() {
    let mut visit = Visit::new(&bundle("secrets.toml", SECRETS));
    assert_eq!(visit.row("Go"), ["north", "east"]);
    assert_eq!(
        visit.menu("sage"),
        ["examine", "talk to", "ask sage about weather"]
    );
    assert_eq!(visit.menu("anvil"), ["examine", "take", "kick"]);
    // Every rule for `kick` names a thing, so it is offered only with one.
    assert_eq!(
        visit.menu("(more)"),
        ["rest", "wait", "info", "score", "help"]
    );
    assert!(visit.menu("gem").is_empty());
    assert_eq!(visit.send("xyzzy").row("Go"), ["north", "down", "east"]);
}

#[test]
fn a_locked_door_can_be_tried() {
    let mut visit = Visit::new(&bundle("secrets.toml", SECRETS));
    assert_eq!(visit.menu("gate"), ["examine", "open"]);
}

#[test]
fn the_dark_shows_only_the_way_back_but_every_direction_can_be_tried() {
    let mut visit = Visit::new(&bundle("secrets.toml", SECRETS));
    assert_eq!(visit.send("east").row("Go"), ["west", "feel your way…"]);
    assert!(visit.row("Things").is_empty());
    assert!(visit.menu("(compass)").contains(&"go up".to_owned()));
}

#[test]
fn every_kind_of_game_goes_on_from_its_memory() {
    let games = [
        ("cloak", ["west", "drop cloak"], "east"),
        ("pyramid", ["Ada", "in"], "south"),
        ("ludo", ["roll", "roll"], "finish"),
        ("tictactoe", ["1", "19"], "undo"),
    ];
    for (world, lines, next) in games {
        let mut first = Visit::new(&bundled(world));
        first.send(lines[0]).send(lines[1]);
        let mut second = Visit::with(&bundled(world), &["en"], &first.screen["memory"]);
        assert_eq!(second.told(), "[]", "{world}");
        assert_eq!(second.screen["panel"], first.screen["panel"], "{world}");
        assert_eq!(second.send(next).screen, first.send(next).screen, "{world}");
    }
}

#[test]
fn a_game_that_cannot_go_on_is_kept_as_a_save() {
    let memory = Visit::new(&bundled("cloak")).screen["memory"].take();
    let newer = memory
        .as_str()
        .unwrap()
        .replace("format = 2", "format = 99");
    let mut visit = Visit::with(&bundled("cloak"), &["en"], &json!(newer));
    assert!(
        visit.screen["notice"]
            .as_str()
            .unwrap()
            .contains("last visit")
    );
    assert_eq!(visit.screen["isNewStory"], true);
    assert!(visit.send("saves").told().contains("last visit"));
}

#[test]
fn a_memory_of_the_first_format_still_opens() {
    let save = Visit::new(&bundled("cloak")).send("west").page.save_file();
    let memory = json!({ "format": 1, "world": "an older export", "language": "cs", "game": save });
    let visit = Visit::with(&bundled("cloak"), &["en"], &json!(memory.to_string()));
    assert_eq!(visit.screen["isNewStory"], false);
    assert!(visit.told().contains("Cloakroom"));
}

#[test]
fn a_board_games_moves_are_played_again_in_an_edited_world() {
    let mut first = Visit::new(&bundle("a.toml", "kind = 'ludo'"));
    let edited = bundle("a.toml", "kind = 'ludo'\nlength = 30");
    let second = Visit::with(&edited, &["en"], &first.send("roll").screen["memory"]);
    let mut fresh = Visit::new(&edited);
    assert_eq!(second.screen["panel"], fresh.send("roll").screen["panel"]);
    assert!(second.told().contains("played again"));
}

#[test]
fn a_memory_that_cannot_be_read_is_marked_as_replaced() {
    for world in ["cloak", "ludo", "tictactoe"] {
        let newer = json!({ "format": 99, "world": "", "game": "" }).to_string();
        let visit = Visit::with(&bundled(world), &["en"], &json!(newer));
        assert_eq!(visit.screen["replacesGame"], true, "{world}");
        assert!(visit.screen["notice"].is_string(), "{world}");
    }
}

#[test]
fn a_death_can_be_undone_after_a_reload() {
    let mut first = Visit::new(&bundled("pyramid"));
    let alive = first.send("Ada").send("in").send("north").page.save_file();
    assert_eq!(
        first.send("north").screen["result"],
        "--- you have lost ---"
    );
    let mut second = Visit::with(&bundled("pyramid"), &["en"], &first.screen["memory"]);
    assert_eq!(second.send("undo").page.save_file(), alive);
}

#[test]
fn without_storage_save_says_so_in_the_language_of_play() {
    let mut page = Page::open(&bundled("cloak"), false).unwrap();
    page.start(r#"{ "seed": "1", "languagesOfBrowser": ["cs"] }"#)
        .unwrap();
    assert!(
        page.send("save")
            .contains("nepodařilo uložit: tenhle prohlížeč")
    );
}

#[test]
fn the_browsers_language_counts_only_if_the_world_has_it() {
    let language = |bundle: &str| {
        Visit::with(bundle, &["de", "cs-CZ"], &Value::Null).screen["language"].take()
    };
    assert_eq!(language(&bundled("cloak")), "cs");
    assert_eq!(language(&bundle("secrets.toml", SECRETS)), "en");
}

#[test]
fn a_save_loads_as_an_editor_may_have_written_it() {
    let mut first = Visit::new(&bundled("cloak"));
    let text = first.send("west").page.save_file().unwrap();
    let file = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let mut second = Visit::new(&bundled("cloak"));
    assert_eq!(second.act(|page| page.load(&file)).row("Go"), ["east"]);
    assert!(second.act(|page| page.load("\u{fffd}\u{1}")).screen["notice"].is_string());
    assert_eq!(second.row("Go"), ["east"]);
}

#[test]
fn a_long_fight_is_folded_but_for_its_last_two_blows() {
    let world = "start = 'pit'\n[rooms.pit]\ndescription = 'A pit.'\n\
        [monsters.rat]\nattack = 1\nvigilance = 20\nhealth = 10\nat = 'pit'";
    let visit = Visit::new(&bundle("pit.toml", world));
    let paragraphs =
        visit.screen["passages"].as_array().unwrap().last().unwrap()["paragraphs"].clone();
    let mut parts = paragraphs
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|parts| parts.as_array().unwrap());
    let fight = parts.find(|part| part["summary"].is_string()).unwrap();
    // At vigilance 20 the rat always strikes first, and ten blows of 1 beat it.
    assert_eq!(fight["summary"], "Earlier blows: 18");
    assert_eq!(fight["folded"][0][0]["text"], "The rat strikes at you.");
    assert_eq!(fight["shown"][1][2]["percent"], 0);
}

#[test]
fn a_long_row_is_shown_a_stretch_at_a_time() {
    let world = "kind = 'tictactoe'\ncells = 1000\nuser_starts = 1.0";
    let mut visit = Visit::new(&bundle("row.toml", world));
    let ends =
        |visit: &Visit| [0, 199].map(|cell| visit.screen["panel"]["cells"][cell]["number"].clone());
    assert_eq!(ends(&visit), [1, 200]);
    assert_eq!(ends(visit.send("500")), [401, 600]);
    assert_eq!(ends(visit.act(|page| page.look_at(990))), [801, 1000]);
}

#[test]
fn the_move_that_lost_tic_tac_toe_can_be_taken_back() {
    let world = "kind = 'tictactoe'\nuser_starts = 1.0\nstrategy = 'perfect'";
    let mut visit = Visit::new(&bundle("row.toml", world));
    let before = visit.send("1").act(Page::proceed).screen["panel"].clone();
    // With two marks side by side, the computer completes the three.
    assert!(visit.send("2").act(Page::proceed).screen["result"].is_string());
    assert_eq!(visit.row("Do"), ["undo", "New game"]);
    assert_eq!(visit.send("undo").screen["panel"], before);
}
