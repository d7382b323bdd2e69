//! The two syntaxes, includes, overrides and defaults.

use super::*;
use crate::world::logic::{Ending, Text};
use crate::world::*;

#[test]
fn every_bundled_world_is_the_same_in_the_other_syntax_and_back() {
    for bundled in &crate::bundled::ALL {
        let (name, text) = bundled.files[0];
        let ron = converted(name, text, Syntax::Ron).unwrap();
        let toml = converted("world.ron", &ron, Syntax::Toml).unwrap();
        let original = essence(&World::bundled(bundled.name()).unwrap());
        for (extension, text) in [("ron", &ron), ("toml", &toml)] {
            let main = format!("{}.{extension}", bundled.name());
            let files = [&[(main.as_str(), text.as_str())], &bundled.files[1..]].concat();
            assert!(
                essence(&load_all(&files, &[]).unwrap()) == original,
                "{name} as {main}"
            );
        }
    }
}

#[test]
fn awkward_text_and_keys_survive_both_conversions() {
    let toml = in_hall(
        r#"name = "a\"b'c\\d\r\n\u001b\u007f#//''' \"\"\"č😀"
        exits."two words.\"\n" = "hall"
        exits."true" = "hall""#,
    );
    let ron = converted("a.toml", &toml, Syntax::Ron).unwrap();
    let again = converted("a.ron", &ron, Syntax::Toml).unwrap();
    assert_eq!(
        again.parse::<toml::Table>().unwrap(),
        toml.parse::<toml::Table>().unwrap()
    );
}

#[test]
fn ron_may_be_written_in_any_of_its_ways() {
    let plain = r#"(start: "a", player: (), rooms: {"a": (description: "Hi", ending: "win", exits: {"in": "a"})})"#;
    let ornate = r##"#![enable(implicit_some)]
        World ( start: a, title: None, player: Player(), /* a /* nested */ comment */
        rooms: { a: Room(r#description: Some(r#"Hi"#), ending: Some(win), exits: (in: 'a',),), }, ) // end"##;
    let load = |text| essence(&World::from_source("w.RON", text).unwrap());
    assert_eq!(load(ornate), load(plain));
    assert_eq!(
        adventure_of(World::from_source("w.ron", plain).unwrap()).rooms[RoomId::new(0)].ending,
        Some(Ending::Win)
    );
}

#[test]
fn line_endings_inside_strings_are_plain_newlines() {
    let toml = "start = 'a'\r\n[rooms.a]\r\ndescription = '''\r\none\r\ntwo'''\r\n";
    let ron = "(start: a, rooms: {a: (description: \"one\r\ntwo\")})\r\n";
    for (name, text) in [("w.toml", toml), ("w.ron", ron)] {
        let world = adventure_of(World::from_source(name, text).unwrap());
        assert_eq!(
            world.rooms[RoomId::new(0)].description,
            Text::Plain("one\ntwo".into())
        );
    }
}

#[test]
fn left_out_keys_have_their_defaults() {
    let world = World::from_source("some/folder/my.cave.toml", &in_hall("[items.coin]")).unwrap();
    assert_eq!(
        (world.id(), &world.about.languages[..]),
        ("my.cave", &[Language::ENGLISH][..])
    );
    let world = adventure_of(world);
    let usual = Bounds { min: 150, max: 200 };
    let unarmed = Strength {
        attack: 1,
        defence: 0,
    };
    assert_eq!(
        world.player,
        PlayerSettings {
            gropes: false,
            holds: None,
            description: Text::Empty,
            ask_name: false,
            health: usual,
            capacity: usual,
            rest: 50,
            rest_limit: None,
            unarmed
        }
    );
    let coin = &world.things[ThingId::new(0)];
    assert_eq!(
        (&coin.name, coin.at, coin.value),
        (&Text::Plain("coin".into()), Placement::Offstage, 0)
    );

    let content = |text| World::from_source("board.toml", text).unwrap().content;
    let ludo = LudoSettings {
        length: 40,
        movement: Movement::PerDie,
        sides: 6,
        games: 10_000,
        max_length: None,
    };
    assert!(matches!(content("kind = 'ludo'"), Content::Ludo(settings) if settings == ludo));
    let row = TicTacToeSettings {
        cells: 19,
        user_starts: 0.5,
        strategy: Strategy::Perfect,
        marked: vec![],
    };
    assert!(
        matches!(content("kind = 'tictactoe'"), Content::TicTacToe(settings) if settings == row)
    );
}

#[test]
fn things_go_by_kind_and_start_where_they_are_put() {
    let world = adventure(&in_hall(
        "exits.down = { to = 'cellar', door = 'gate' }
        [rooms.cellar]
        description = 'x'
        exits.nahoru = { to = 'hall', door = 'gate' }
        [rooms.island]
        description = 'x'
        [doors.gate]
        locked = true
        [weapons.axe]
        attack = 1
        defense = 2
        at = 'anywhere'
        [items.moss]
        scenery = true
        at = ['island', 'hall']",
    ));
    let rooms = |region: RegionId| {
        world.regions[region]
            .rooms
            .iter()
            .map(|&room| &*world.rooms[room].id)
            .collect::<Vec<_>>()
    };
    let [moss, axe, gate] = world.things.values().as_slice() else {
        panic!("three things")
    };
    assert!(matches!(moss.at, Placement::Spread(region) if rooms(region) == ["hall", "island"]));
    assert!(matches!(axe.at, Placement::Random(region) if rooms(region) == ["cellar"]));
    assert!(matches!(gate.at, Placement::Spread(region) if rooms(region) == ["hall", "cellar"]));
    assert_eq!(
        axe.weapon(),
        Some(Strength {
            attack: 1,
            defence: 2
        })
    );
    assert_eq!(
        gate.lid,
        Some(Lid {
            open: false,
            locked: true,
            key: None
        })
    );
    assert_eq!(
        world.rooms[RoomId::new(2)].exits[0].direction,
        Compass::Up.direction()
    );
}

#[test]
fn text_falls_back_to_the_first_language() {
    let world = adventure(&format!(
        "languages = ['cs', 'en', 'de']\n{}",
        in_hall("name = { en = 'Hall', cs = 'Síň' }")
    ));
    let Text::ByLanguage(entries) = &world.rooms[world.start].name else {
        panic!("by language")
    };
    assert_eq!(entries[0], (Language::of("cs"), Text::Plain("Síň".into())));
}

#[test]
fn includes_merge_in_order_and_each_file_once() {
    let main = format!("include = ['z.toml', 'town/*', '*.toml']\n{}", in_hall(""));
    let files = [
        ("main.toml", main.as_str()),
        ("z.toml", "include = 'shared/d.toml'\n[items.z]"),
        ("town/b.toml", "include = '../shared/d.toml'\n[items.b]"),
        ("town/a.RON", "(items: {a: ()})"),
        ("town/c.toml", "# Nothing yet."),
        ("town/notes.txt", "Not a world."),
        ("town/.a.toml", "An editor's backup."),
        ("shared/d.toml", "[items.d]"),
    ];
    let world = adventure_of(load_all(&files, &["items.b.value=7"]).unwrap());
    let things: Vec<_> = world
        .things
        .values()
        .map(|thing| (&*thing.id, thing.value))
        .collect();
    assert_eq!(things, [("z", 0), ("d", 0), ("a", 0), ("b", 7)]);
}

#[test]
fn a_mistake_in_an_included_file_is_shown_there() {
    let main = format!("include = ['part.ron']\n{}", in_hall("exits.up = 'attic'"));
    let place = |part| {
        let found = diagnostics(load_all(&[("main.toml", &main), ("part.ron", part)], &[]));
        found
            .iter()
            .map(|each| {
                format!(
                    "{} {}:{}:{}",
                    each.code(),
                    each.file(),
                    each.line(),
                    each.column()
                )
            })
            .collect::<Vec<_>>()
    };
    assert_eq!(
        place("(\nitems: {hall: ()},\nrooms: {attic: (description: x)})"),
        ["duplicate-id part.ron:2:9"]
    );
    assert_eq!(
        place("(start: attic, rooms: {attic: (description: x)})"),
        ["unknown-key part.ron:1:2"]
    );
    assert_eq!(
        place("(rooms: {attic: (description: x)}"),
        ["syntax part.ron:1:1"]
    );
    assert_eq!(place("(format: 3)"), ["newer-format part.ron:1:10"]);
}

#[test]
fn an_override_is_toml_or_else_text() {
    let overrides = [
        "player.health=40",
        "player.capacity.min = 5",
        "title=2001-01-01",
        "rooms.hall.name=A = B.",
        "rooms.hall.exits.\"a.b\"='street'",
        "weapons.axe.defence=3",
    ];
    let world = load_all(
        &[("w.toml", &in_hall("[weapons.axe]\nattack = 1\ndefense = 1"))],
        &overrides,
    )
    .unwrap();
    assert_eq!(world.about.title, Text::Plain("2001-01-01".into()));
    assert_eq!(world.about.overrides, overrides);
    let world = adventure_of(world);
    assert_eq!(
        (world.player.health, world.player.capacity),
        (Bounds { min: 40, max: 40 }, Bounds { min: 5, max: 200 })
    );
    assert_eq!(world.rooms[world.start].name, Text::Plain("A = B.".into()));
    assert_eq!(
        &*world.directions[world.rooms[world.start].exits[1].direction],
        "a.b"
    );
    assert_eq!(world.things[ThingId::new(0)].weapon().unwrap().defence, 3);
    for malformed in ["", "length", "=3", "a..b=1", "a.=1", "\"a=1"] {
        assert!(Override::parse(malformed).is_none(), "{malformed}");
    }
}

#[test]
fn bad_settings_of_a_board_are_found_in_a_file_and_in_an_override() {
    let cases = [
        ("ludo", "length=0", "out-of-range", 8),
        ("ludo", "sides=1", "out-of-range", 7),
        ("ludo", "games=0", "out-of-range", 7),
        ("ludo", "length=2.5", "wrong-type", 8),
        ("ludo", "movement='sumed'", "invalid-value", 11),
        ("ludo", "cells=9", "unknown-key", 1),
        ("tictactoe", "cells=6", "out-of-range", 7),
        ("tictactoe", "user_starts=1.01", "out-of-range", 13),
        ("tictactoe", "user_starts=nan", "out-of-range", 13),
        ("tictactoe", "marked=[19,20]", "out-of-range", 12),
        ("tictactoe", "marked=[0]", "out-of-range", 9),
        ("tictactoe", "marked=[1,2,4,3]", "already-won", 15),
    ];
    for (kind, setting, code, column) in cases {
        let kind = format!("kind = '{kind}'");
        let in_file = load_all(&[("b.toml", &format!("{kind}\n{setting}"))], &[]);
        let in_override = load_all(&[("b.toml", &kind)], &[setting]);
        for (loaded, file, line) in [(in_file, "b.toml", 2), (in_override, "--set", 1)] {
            let found = diagnostics(loaded);
            let found: Vec<_> = found
                .iter()
                .map(|each| (each.code(), each.file(), each.line(), each.column()))
                .collect();
            assert_eq!(found, [(code, file, line, column)], "{setting}");
        }
    }
}

#[test]
fn the_frozen_worlds_of_format_1_are_one_clean_world() {
    let toml =
        World::from_source("w.toml", include_str!("../../../tests/frozen/world-1.toml")).unwrap();
    let ron =
        World::from_source("w.ron", include_str!("../../../tests/frozen/world-1.ron")).unwrap();
    assert!(toml.warnings().is_empty(), "{:?}", toml.warnings());
    assert_eq!(essence(&toml), essence(&ron));
}
