//! `engine export`. What the page then does in a browser is tested in `web/tests`.

use crate::support::Scratch;

#[test]
fn only_a_web_page_is_ever_replaced() {
    let scratch = Scratch::new();
    scratch.write("game.toml", "kind = 'ludo'");
    let run = scratch.run(&["export", "game.toml", "-o", "game.toml"]);
    assert!(run.exits(2).stderr.contains("ends in `.html`"));
    assert_eq!(scratch.read("game.toml"), "kind = 'ludo'");
}

#[test]
fn a_wrong_world_or_language_writes_no_page() {
    let scratch = Scratch::new();
    let export = |flags: [&str; 2]| {
        scratch.run(&[&["export", "cloak", "-o", "game.html"], &flags[..]].concat())
    };
    assert!(
        export(["--set", "start=moon"])
            .exits(1)
            .stderr
            .contains("moon")
    );
    assert!(export(["--lang", "fi"]).exits(2).stderr.contains("en, cs"));
    assert!(!scratch.path("game.html").exists());
}

#[cfg(not(has_page))]
#[test]
fn an_engine_that_cannot_export_says_what_to_run() {
    let scratch = Scratch::new();
    let run = scratch
        .run(&["export", "cloak", "-o", "game.html"])
        .exits(2);
    let manual = std::fs::read_to_string(crate::support::project("docs/web.md")).unwrap();
    for command in [
        "rustup target add wasm32-unknown-unknown",
        "cargo install --path . --features export",
    ] {
        assert!(run.stderr.contains(command) && manual.contains(command));
    }
    assert!(!scratch.path("game.html").exists());
}

#[cfg(has_page)]
#[test]
fn a_page_replaces_an_older_one() {
    let scratch = Scratch::new();
    scratch.write("game.html", "older");
    scratch
        .run(&["export", "cloak", "-o", "game.html"])
        .exits(0);
    assert!(
        scratch
            .read("game.html")
            .contains("<title>Cloak of Darkness</title>")
    );
}

#[cfg(has_page)]
#[test]
fn a_world_with_no_id_is_exported_with_a_warning() {
    let scratch = Scratch::new();
    scratch.write("bare.toml", "kind = 'ludo'");
    scratch.write("named.toml", "kind = 'ludo'\nid = 'named'");
    for (world, warns) in [("bare.toml", true), ("named.toml", false)] {
        let run = scratch.run(&["export", world, "-o", "game.html"]).exits(0);
        assert_eq!(run.stderr.contains("has no `id`"), warns, "{world}");
    }
}
