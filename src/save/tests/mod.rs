//! Tests of saves, through the commands that a player has.

mod commands;
mod edits;
mod frozen;
mod properties;
mod reach;
mod refusals;

use std::sync::Arc;

use super::{InMemory, Storage};
use crate::Game;
use crate::check::load_files;
use crate::format::Files;
use crate::testing::holds;
use crate::world::Override;

const CRYPT: &str = r#"
id = "crypt"
start = "gate"
[player]
health = 100
[variables]
knocks = 0
blessed = false
[rooms]
gate = { description = "A gate.", exits = { north = "hall" } }
hall = { description = "A hall.", exits = { south = "gate", east = "den", west = "nook" } }
den = { description = "A den.", exits = { west = "hall" } }
nook = { description = "A nook.", exits = { east = "hall" } }
[items]
coin = { description = "Worn.", value = 5, at = "gate" }
bag = { container = true, at = "gate" }
box = { container = true, open = false, at = "hall" }
hat = { wearable = true, at = "player" }
gem = { at = ["den", "nook"] }
[weapons]
club = { attack = 2, at = "player" }
axe = { attack = 3, at = "gate" }
[monsters]
rat = { attack = 0, vigilance = 20, health = 1, at = "den" }
bat = { attack = 0, defence = 99, vigilance = 1, health = 50 }
[characters]
monk = { at = "gate", topics.coin = { say = "Keep it.", once = true } }
[verbs]
knock = { words = ["knock"] }
summon = { words = ["summon"] }
[rules]
knocking = { instead = "knock", do = ["knocks += 1", "blessed = true", "health -= 30"] }
summoning = { instead = "summon", do = ["move bat to nook"], once = true }
"#;

/// A game of the world `toml`, started with these `--set`, whose saves are in `storage`.
#[track_caller]
fn game_on(storage: &Arc<InMemory>, toml: &str, set: &[&str]) -> Game {
    let main = "world.toml".to_owned();
    let files = Files {
        texts: [(main.clone(), toml.to_owned())].into(),
        main,
    };
    let overrides = Vec::from_iter(set.iter().map(|text| Override::parse(text).unwrap()));
    let world = load_files(&files, &overrides).unwrap_or_else(|error| panic!("{error}"));
    let mut game = Game::new(&world, 7).unwrap();
    game.keep_saves_in(
        storage.clone(),
        Arc::new(move |set| load_files(&files, set).ok()),
    );
    game
}

#[track_caller]
fn play(game: &mut Game, commands: &[&str]) {
    for command in commands {
        let reply = game.send(command);
        assert!(reply.is_understood(), "{command}: {}", reply.text());
    }
}

/// The text of the save that is made after the commands.
#[track_caller]
fn save_after(toml: &str, commands: &[&str]) -> String {
    let storage = Arc::default();
    play(
        &mut game_on(&storage, toml, &[]),
        &[commands, &["save"]].concat(),
    );
    storage.read("default").unwrap().unwrap()
}

#[track_caller]
fn edited(text: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(text.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "no `{old}` in:\n{text}");
        text.replace(old, new)
    })
}
