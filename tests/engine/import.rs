//! `engine import`. What an imported game does is tested beside the importer.

use crate::support::{Scratch, project};

fn with_game() -> Scratch {
    let scratch = Scratch::new();
    scratch.write(
        "game.dat",
        std::fs::read(project("tests/games/observatory.dat")).unwrap(),
    );
    scratch
}

#[test]
fn a_game_is_written_once_with_its_endings_listed_and_can_be_saved() {
    let scratch = with_game();
    let run = scratch
        .run(&["import", "game.dat", "-o", "game.ron"])
        .exits(0);
    assert!(
        run.stdout
            .contains("   11  loss  good_night  Good night.\n"),
        "{}",
        run.stdout
    );
    let written = scratch.read("game.ron");
    scratch
        .run(&["import", "game.dat", "-o", "game.ron", "--win", "11"])
        .exits(2);
    assert_eq!(scratch.read("game.ron"), written);
    scratch.run(&["validate", "--strict", "game.ron"]).exits(0);
    let played = scratch
        .run_with(&["play", "game.ron"], "n\nsave game\ns\nrestore game\n")
        .exits(0);
    assert_eq!(
        played.stdout.matches("hall full of {brass} dials").count(),
        2,
        "{}",
        played.stdout
    );
}

#[test]
fn a_refusal_names_the_place_and_leaves_no_file() {
    let scratch = with_game();
    scratch.write("short.dat", &scratch.read("game.dat")[..100]);
    let run = scratch
        .run(&["import", "short.dat", "-o", "game.toml"])
        .exits(1);
    assert!(
        run.stderr.contains("cut short") && run.stderr.contains("short.dat:4:"),
        "{}",
        run.stderr
    );
    let run = scratch
        .run(&["import", "game.dat", "-o", "game.toml", "--win", "0"])
        .exits(2);
    assert!(run.stderr.contains("these do: 11, 42"), "{}", run.stderr);
    scratch
        .run(&["import", "missing.dat", "-o", "game.toml"])
        .exits(2);
    assert!(!scratch.path("game.toml").exists());
}
