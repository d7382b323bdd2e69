//! A large world of locked doors, for timing `engine solve` against `engine validate`.

use std::fmt::Write;

/// How the treasures are placed.
#[derive(Clone, Copy, Debug)]
pub enum Treasures {
    /// Each in a room of its own choosing, weighing nothing.
    Fixed,
    /// Each anywhere, weighing nothing.
    Random,
    /// Each anywhere and with a weight, as the keys have too.
    Heavy,
}

/// The TOML of a chain of `doors` square wings with `side` rooms to a side. Each wing ends in a
/// locked door whose key lies somewhere in the wing, and the last door leads to the win.
pub fn keys_and_doors(doors: usize, side: usize, treasures: usize, placing: Treasures) -> String {
    let wing = side * side;
    let rooms = doors * wing;
    // Any scattering will do, as long as it is the same each time.
    let scattered = |number: usize, range: usize| (number * 7919 + 13) % range;
    let is_heavy = matches!(placing, Treasures::Heavy);
    let mut text = "start = \"r0\"\nbrief = true\n".to_owned();
    for room in 0..rooms {
        let (door, row, column) = (room / wing, room % wing / side, room % side);
        let mut exits = Vec::new();
        let neighbours = [
            ("north", row > 0, room.wrapping_sub(side)),
            ("south", row + 1 < side, room + side),
            ("west", column > 0, room.wrapping_sub(1)),
            ("east", column + 1 < side, room + 1),
        ];
        for (direction, _, to) in neighbours.into_iter().filter(|(_, exists, _)| *exists) {
            exits.push(format!("{direction} = \"r{to}\""));
        }
        if room % wing == wing - 1 {
            exits.push(format!(
                "down = {{ to = \"r{}\", door = \"door{door}\" }}",
                room + 1
            ));
        }
        if room % wing == 0 && door > 0 {
            exits.push(format!(
                "up = {{ to = \"r{}\", door = \"door{}\" }}",
                room - 1,
                door - 1
            ));
        }
        let _ = writeln!(
            text,
            "[rooms.r{room}]\ndescription = \"Room {room}.\"\nexits = {{ {} }}",
            exits.join(", ")
        );
    }
    let _ = writeln!(
        text,
        "[rooms.r{rooms}]\ndescription = \"Daylight.\"\nending = \"win\""
    );
    for door in 0..doors {
        let (at, weight) = (
            door * wing + scattered(door, wing),
            usize::from(is_heavy) * 10,
        );
        let _ = writeln!(
            text,
            "[doors.door{door}]\nlocked = true\nkey = \"key{door}\""
        );
        let _ = writeln!(text, "[items.key{door}]\nat = \"r{at}\"\nweight = {weight}");
    }
    for treasure in 0..treasures {
        let at = match placing {
            Treasures::Fixed => format!("r{}", scattered(treasure, rooms)),
            Treasures::Random | Treasures::Heavy => "anywhere".to_owned(),
        };
        let (value, weight) = (
            1 + scattered(treasure, 100),
            usize::from(is_heavy) * (1 + treasure % 20),
        );
        let _ = writeln!(
            text,
            "[items.treasure{treasure}]\nat = \"{at}\"\nvalue = {value}\nweight = {weight}"
        );
    }
    text
}
