//! Layouts of tidy and of tangled worlds, and what a player's map shows and keeps back.

use std::collections::BTreeSet;
use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::grid::{Cell, cell};
use super::layout::lay_out;
use super::*;
use crate::World;
use crate::dice::{Dice, Roll};
use crate::testing::{self, game};

fn with_atlas<T>(world: &World, read: impl FnOnce(&Atlas<'_>) -> T) -> T {
    let mut map = world.map().unwrap();
    map.set_language("en");
    read(&map.atlas())
}

/// Each room's level, sheet and cell, in the order of the file.
fn positions(world: &World) -> Vec<(i32, usize, Cell)> {
    let mut positions = Vec::new();
    for floor in with_atlas(world, |atlas| lay_out(&atlas.plan)) {
        for (number, sheet) in floor.sheets.iter().enumerate() {
            positions.extend(
                sheet
                    .rooms
                    .iter()
                    .map(|&(spot, at)| (spot, (floor.level, number, at))),
            );
        }
    }
    positions.sort();
    positions
        .into_iter()
        .map(|(_, position)| position)
        .collect()
}

/// A world of the rooms `r0`, `r1` and so on, with these exits.
fn rooms(exits: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut toml = "start = 'r0'\n".to_owned();
    for (number, exits) in exits.into_iter().enumerate() {
        writeln!(
            toml,
            "rooms.r{number} = {{ description = '.', exits = {{ {} }} }}",
            exits.as_ref()
        )
        .unwrap();
    }
    toml
}

fn grid(side: usize) -> String {
    rooms((0..side * side).map(|room| {
        let (x, y) = (room % side, room / side);
        let exits = [
            (x > 0).then(|| format!("west = 'r{}'", room - 1)),
            (x + 1 < side).then(|| format!("east = 'r{}'", room + 1)),
            (y > 0).then(|| format!("north = 'r{}'", room - side)),
            (y + 1 < side).then(|| format!("south = 'r{}'", room + side)),
        ];
        Vec::from_iter(exits.into_iter().flatten()).join(", ")
    }))
}

fn tangle(seed: u64) -> String {
    const WAYS: [&str; 10] = [
        "north",
        "south",
        "east",
        "west",
        "northeast",
        "southwest",
        "up",
        "down",
        "in",
        "xyzzy",
    ];
    let mut dice = Dice::new(seed);
    let count = dice.die(30) as usize;
    rooms((0..count).map(|_| {
        let exits =
            WAYS.map(|way| (dice.die(4) == 1).then(|| format!("{way} = 'r{}'", dice.index(count))));
        Vec::from_iter(exits.into_iter().flatten()).join(", ")
    }))
}

#[test]
fn a_grid_is_laid_out_as_it_is() {
    let expected = Vec::from_iter((0..36).map(|room| (0, 0, cell(room % 6, room / 6))));
    assert_eq!(positions(&testing::world(&grid(6))), expected);
}

#[test]
fn a_line_grows_longer_where_two_rooms_want_one_cell() {
    let hook = rooms([
        "east = 'r1', south = 'r2'",
        "west = 'r0', south = 'r3'",
        "north = 'r0', east = 'r4'",
        "north = 'r1'",
        "west = 'r2'",
    ]);
    let cells = Vec::from_iter(
        positions(&testing::world(&hook))
            .into_iter()
            .map(|(.., at)| at),
    );
    let (east, south) = (cell(1, 0), cell(0, 1));
    for (from, to, heading) in [(0, 1, east), (0, 2, south), (1, 3, south), (2, 4, east)] {
        assert_eq!((cells[to] - cells[from]).signum(), heading, "{cells:?}");
    }
}

#[test]
fn floors_are_counted_from_the_start() {
    let house = rooms([
        "up = 'r1', down = 'r3'",
        "down = 'r0', east = 'r2'",
        "west = 'r1'",
        "",
    ]);
    let levels = positions(&testing::world(&house))
        .into_iter()
        .map(|(level, ..)| level);
    assert_eq!(Vec::from_iter(levels), [0, 1, 1, -1]);
}

/// The corners of each room's box on the page.
fn boxes(svg: &str) -> Vec<[Cell; 2]> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let rooms = document
        .descendants()
        .filter(|node| node.has_tag_name("rect") && node.has_attribute("stroke"));
    let corners = rooms.map(|room| {
        let number = |name| room.attribute(name).unwrap().parse().unwrap();
        let shifts = room
            .ancestors()
            .filter_map(|node| node.attribute("transform"));
        let corner = shifts.fold(cell(number("x"), number("y")), |corner, shift| {
            let (x, y) = shift["translate(".len()..shift.len() - 1]
                .split_once(' ')
                .unwrap();
            corner + cell(x.parse().unwrap(), y.parse().unwrap())
        });
        [corner, corner + cell(number("width"), number("height"))]
    });
    corners.collect()
}

#[test]
fn no_tangle_puts_a_room_on_another_or_overflows_the_page() {
    for seed in 0..60 {
        let world = testing::world(&tangle(seed));
        let (count, text, svg) = with_atlas(&world, |atlas| {
            (atlas.plan.spots.len(), atlas.text(), atlas.svg())
        });
        assert_eq!(
            BTreeSet::from_iter(positions(&world)).len(),
            count,
            "world {seed}"
        );
        assert!(
            text.is_ascii() && text.lines().all(|line| line.len() <= 80),
            "{text}"
        );
        let boxes = boxes(&svg);
        assert!(boxes.len() >= count);
        for (index, [first, last]) in boxes.iter().enumerate() {
            let overlaps = |[start, end]: &[Cell; 2]| {
                start.x < last.x && first.x < end.x && start.y < last.y && first.y < end.y
            };
            assert!(!boxes[..index].iter().any(overlaps), "world {seed}");
        }
    }
}

#[test]
fn text_tells_every_kind_of_room_and_exit_apart() {
    let world = testing::world(
        "start = 'hall'
        rooms.hall = { description = '.', exits = { east = { to = 'den', door = 'gate' }, south = 'pit', jump = 'hall' } }
        rooms.den = { description = '.', exits = { west = { to = 'hall', door = 'gate' }, south = { to = 'home', if = 'rat is dead' } } }
        rooms.pit = { description = '.', ending = 'lose' }
        rooms.home = { description = '.', ending = 'win' }
        rooms.loft = { description = '.', exits.west = 'den' }
        doors.gate = {}
        monsters.rat = { attack = 1, vigilance = 1, health = 1, at = 'den' }",
    );
    let expected = "
 +S----+   +M----+   .X.....
 |hall |-#-| den |<--:loft :
 +----*+   +-----+   .......
    |         ~
    v         v
 +L----+   +W----+
 | pit |   |home |
 +-----+   +-----+

* hall: jump -> hall
* den: M rat

S start   W winning ending   L losing ending   M monster   X cannot be reached
-> one way   # door   ~ conditional   * has exits that are written out
";
    assert_eq!(with_atlas(&world, |atlas| atlas.text()), expected[1..]);
}

#[test]
fn names_stay_text() {
    let world = testing::world(
        r#"start = 'a'
        title = '"<&>\'
        rooms.a = { name = "</text>&\u001b\uffff\"\\", description = '.' }"#,
    );
    let (svg, dot) = with_atlas(&world, |atlas| (atlas.svg(), atlas.dot()));
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = Vec::from_iter(document.descendants().filter_map(|node| node.text()));
    assert!(
        texts.contains(&r#""<&>\"#) && texts.contains(&r#"</text>&??"\"#),
        "{svg}"
    );
    assert!(
        dot.contains(r#"label="</text>&amp;??\"\\\n(start)""#),
        "{dot}"
    );
}

fn map_after(toml: &str, commands: &[&str]) -> (String, String) {
    let mut game = game(toml, 0);
    for command in commands {
        game.send(command);
    }
    let (moment, mut output) = (game.moment(), Output::default());
    sketch(game.view(), moment.voice(), &mut output);
    (
        output.text().to_owned(),
        sketch_svg(game.view(), moment.voice()),
    )
}

#[test]
fn a_players_map_gives_nothing_away() {
    let world = "start = 'hall'
        rooms.hall = { description = '.', exits = { east = 'cave', west = 'secret1', north = { to = 'secret2', if = 'turns > 9', hidden = true } } }
        rooms.cave = { name = 'secret3', description = '.', dark = true, exits = { west = 'hall', south = 'secret1' } }
        rooms.secret1 = { description = '.', ending = 'lose' }
        rooms.secret2 = { description = '.', ending = 'win' }";
    let (text, svg) = map_after(world, &["east"]);
    let expected = "
 +-----+   +@=======+
?|hall |---|Darkness|
 +-----+   +========+

@ you are here   ? not explored
";
    assert_eq!(text, expected[1..]);
    assert_eq!(boxes(&svg).len(), 2);
    assert!(
        !svg.contains("secret") && svg.matches(">?<").count() == 1,
        "{svg}"
    );
}

#[test]
fn wide_names_keep_their_boxes_straight() {
    let world = "start = 'a'
        rooms.a = { name = '王の墓と長い長い回廊の入口', description = '.', exits.east = 'b' }
        rooms.b = { name = 'Sín\u{30c} ☀\u{fe0f}', description = '.', exits.west = 'a' }";
    let (text, _) = map_after(world, &["east"]);
    let widths = text
        .lines()
        .take_while(|line| !line.is_empty())
        .map(str::width);
    assert_eq!(BTreeSet::from_iter(widths).len(), 1, "{text}");
}

#[test]
fn a_players_map_of_a_large_world_stays_near_them() {
    let side = 20;
    let row = |way| [vec![way; side - 1], vec!["south"]].concat();
    let walk = [row("east"), row("west")].concat().repeat(5);
    let (text, svg) = map_after(&grid(side), &walk);
    assert!(text.contains("r200") && !text.contains("r19 "), "{text}");
    assert!(text.lines().all(|line| line.len() <= 80), "{text}");
    let drawn = text.matches("|r").count() + text.matches("| r").count();
    assert!(
        text.ends_with(&format!("too far to show: {}\n", 201 - drawn)),
        "{text}"
    );
    assert_eq!(boxes(&svg).len(), 60);
}
