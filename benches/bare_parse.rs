//! The baseline for `validate`: the same file read into plain structs by serde, and nothing checked.

use std::collections::HashMap;
use std::process::ExitCode;

use serde::Deserialize;

#[derive(Deserialize)]
struct World {
    start: String,
    rooms: HashMap<String, Room>,
    items: HashMap<String, Item>,
}

#[derive(Deserialize)]
struct Room {
    description: String,
    #[serde(default)]
    exits: HashMap<String, String>,
    #[serde(default)]
    ending: String,
}

#[derive(Deserialize)]
struct Item {
    value: u32,
    at: String,
}

pub fn main() -> ExitCode {
    let name = std::env::args().nth(1).unwrap();
    let text = std::fs::read_to_string(&name).unwrap();
    let world: World = if name.ends_with(".ron") {
        ron::from_str(&text).unwrap()
    } else {
        toml::from_str(&text).unwrap()
    };
    let (room, item) = (
        &world.rooms[&world.start],
        world.items.values().next().unwrap(),
    );
    std::hint::black_box((
        &room.description,
        &room.exits,
        &room.ending,
        item.value,
        &item.at,
    ));
    // Freeing it would only add to the baseline.
    std::mem::forget(world);
    ExitCode::SUCCESS
}
