//! A square of rooms, each joined to its neighbours.

use std::fmt::Write;

pub fn description(room: usize) -> String {
    format!(
        "Bare stone closes in on every side, and water drips from a low vault onto the worn flags. No. {room:05}"
    )
}

pub fn exits(room: usize, rooms: usize) -> Vec<(&'static str, usize)> {
    let width = (rooms - 1).isqrt() + 1;
    let neighbours = [
        ("north", room.checked_sub(width)),
        ("south", Some(room + width)),
        (
            "west",
            room.checked_sub(1).filter(|_| !room.is_multiple_of(width)),
        ),
        (
            "east",
            Some(room + 1).filter(|next| !next.is_multiple_of(width)),
        ),
    ];
    neighbours
        .into_iter()
        .filter_map(|(direction, to)| Some((direction, to.filter(|&to| to < rooms)?)))
        .collect()
}

/// Each room's exits as `DIRECTION<assign>"ROOM"`. `mistakes` rooms have one that leads nowhere.
fn exit_lists(
    rooms: usize,
    mistakes: usize,
    pair: fn(&str, &str) -> String,
) -> impl Iterator<Item = (usize, String)> {
    (0..rooms).map(move |room| {
        let mut pairs = Vec::from_iter(
            exits(room, rooms)
                .into_iter()
                .map(|(direction, to)| pair(direction, &format!("room{to}"))),
        );
        if mistakes > 0 && room.is_multiple_of(rooms / mistakes) {
            pairs.push(pair("up", &format!("rom{room}")));
        }
        pairs.extend((room == rooms - 1).then(|| pair("out", "outside")));
        (room, pairs.join(", "))
    })
}

/// With a way out of the last room, and a coin in every tenth.
pub fn toml(rooms: usize, mistakes: usize) -> String {
    let mut text =
        "start = \"room0\"\n\n[rooms.outside]\ndescription = \"Out.\"\nending = \"win\"\n"
            .to_owned();
    for (room, exits) in exit_lists(rooms, mistakes, |direction, to| {
        format!("{direction} = \"{to}\"")
    }) {
        write!(
            text,
            "\n[rooms.room{room}]\ndescription = \"{}\"\nexits = {{ {exits} }}\n",
            description(room)
        )
        .unwrap();
    }
    for room in (0..rooms).step_by(10) {
        write!(
            text,
            "\n[items.coin{room}]\nvalue = 1\nat = \"room{room}\"\n"
        )
        .unwrap();
    }
    text
}

/// The same world as [`toml`].
pub fn ron(rooms: usize, mistakes: usize) -> String {
    let mut text = "(\n  start: \"room0\",\n  rooms: {\n    \"outside\": (description: \"Out.\", ending: \"win\"),\n".to_owned();
    for (room, exits) in exit_lists(rooms, mistakes, |direction, to| {
        format!("\"{direction}\": \"{to}\"")
    }) {
        writeln!(
            text,
            "    \"room{room}\": (description: \"{}\", exits: {{{exits}}}),",
            description(room)
        )
        .unwrap();
    }
    text += "  },\n  items: {\n";
    for room in (0..rooms).step_by(10) {
        writeln!(text, "    \"coin{room}\": (value: 1, at: \"room{room}\"),").unwrap();
    }
    text + "  },\n)\n"
}

/// A thing in each room, and a rule about every tenth thing.
pub fn crowded(rooms: usize) -> String {
    let mut text = toml(rooms, 0) + "[variables]\ntouches = 0\n";
    for room in 0..rooms {
        writeln!(
            text,
            "[items.stone{room}]\nname = \"stone\"\nweight = 1\nat = \"room{room}\""
        )
        .unwrap();
    }
    for room in (0..rooms).step_by(10) {
        writeln!(text, "[rules.touch{room}]\nafter = \"take stone{room}\"\nif = \"touches < 5\"\ndo = [\"touches += 1\"]").unwrap();
    }
    text
}
