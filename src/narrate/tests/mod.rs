//! What a player reads in a world of format 2.

mod counting;
mod emphasis;
mod features;
mod names;
mod rooms;
mod rotations;

use crate::{Game, World, testing};

/// A game in a world of both languages that starts in `hall`.
fn game(language: &str, toml: &str) -> Game {
    let mut game = testing::game(&source(toml), 0);
    assert!(game.set_language(language));
    game
}

fn source(toml: &str) -> String {
    let hall = match toml.contains("[rooms.hall]") {
        true => "",
        false => "[rooms.hall]\ndescription = 'A hall.'",
    };
    format!("format = 2\nlanguages = ['en', 'cs']\nstart = 'hall'\n{toml}\n{hall}")
}

/// Each line that starts with `>` is typed, and the lines after it are the whole reply.
#[track_caller]
fn play(game: &mut Game, script: &str) {
    let expected = Vec::from_iter(script.trim().lines().map(str::trim));
    let mut played = String::new();
    for line in &expected {
        if let Some(command) = line.strip_prefix("> ") {
            played += &format!("{line}\n{}", game.send(command).text());
        }
    }
    let is_same = played.lines().eq(expected);
    assert!(is_same, "the game went:\n{played}");
}

#[track_caller]
fn error(source: &str) -> String {
    let loaded = World::from_source("test.toml", source);
    loaded.expect_err("a mistake").to_string()
}
