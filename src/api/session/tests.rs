//! An author's game, with no terminal and no files.

use std::sync::atomic::{AtomicU64, Ordering};

use super::*;
use crate::api::InMemory;
use crate::testing::world;

const MILL: &str = r#"format = 2
start = "yard"
variables = { pulls = 0, lit = false }
properties = { wet = false, price = 1 }
rooms.yard.description = "A yard."
rooms.yard.exits = { north = { to = "road", if = "key in player and not lit" }, down = "pit" }
rooms.pit.description = "A pit."
rooms.road = { description = "A road.", ending = "win" }
items.box = { container = true, fixed = true, locked = true, at = "yard" }
items.key = { at = "box", has.price = 4 }
items.rope = { scenery = true, at = "yard" }
rules.answer = { instead = "pull rope", if = "pulls >= 1 and box is locked", do = "open box" }
rules.ring = { instead = "pull rope", say = "Dong.", do = ["pulls += 1", { if = "lit", say = "Seen." }] }
rules.prize = { after = "take key", once = true, do = "now key is wet" }
characters.cat = { at = "yard", topics.milk = { if = "chance 50 and lit", say = "Yes." } }
rules.chat = { instead = "talk cat", choices.a.prompt = "A", choices.b = { prompt = "B", if = "lit" } }
"#;

fn session_with(text: &str, storage: Arc<InMemory>, is_debugged: bool) -> Session {
    let world = world(text);
    let mut game = Game::new(&world, 7).unwrap();
    if is_debugged {
        game.debug();
    }
    game.restart(7);
    Session::new(&world, game, storage, Arc::new(|_| None))
}

fn session(text: &str) -> Session {
    session_with(text, Arc::default(), true)
}

impl Session {
    /// The reply to the last of the lines. The clock ticks when it is read.
    fn says(&mut self, lines: &[&str]) -> String {
        for line in lines {
            let ticks = AtomicU64::new(0);
            self.send(line, || {
                Duration::from_micros(ticks.fetch_add(1, Ordering::Relaxed))
            });
        }
        self.game.reply().text().trim_end().to_owned()
    }
}

#[test]
fn a_trace_tells_each_way_in_which_a_rule_does_not_run() {
    let mut session = session(MILL);
    assert_eq!(
        session.says(&["@trace"]),
        "Tracing is on.\n\nAt the start: no rule matched."
    );
    let steps = [
        (
            "north",
            "Turn 1:\n  the exit north of yard (test.toml:6) is shut: `key in player` fails, as key is in box, in yard",
        ),
        (
            "ask cat about milk",
            "Turn 2:\n  cat.milk (test.toml:15) did not run: `lit` fails, as lit is false",
        ),
        (
            "pull rope",
            "Turn 3:\n  answer (test.toml:12) did not run: `pulls >= 1` fails, as pulls is 0\n  \
            ring (test.toml:13) ran\n  ring (test.toml:13) skipped some effects: `lit` fails, as lit is false",
        ),
        (
            "pull rope",
            "Turn 4:\n  answer (test.toml:12) ran\n  ring (test.toml:13) did not run: answer took the action's place",
        ),
        ("take key", "Turn 5:\n  prize (test.toml:14) ran"),
        (
            "take key",
            "Turn 6:\n  prize (test.toml:14) did not run: the action was refused",
        ),
        (
            "drop key. take key",
            "Turn 7: no rule matched.\nTurn 8:\n  prize (test.toml:14) did not run: it has `once`, and has run before",
        ),
        (
            "talk to cat",
            "Turn 9:\n  chat (test.toml:16) ran\n  chat.b (test.toml:16) did not run: `lit` fails, as lit is false",
        ),
    ];
    for (line, expected) in steps {
        assert_eq!(
            session.says(&[line]).rsplit("\n\n").next().unwrap(),
            expected
        );
    }
    assert!(!session.says(&["@TRACE off", "wait"]).contains("Turn"));
}

#[test]
fn a_trace_blames_the_roll_that_really_failed() {
    let rule = "rules.luck = { after = 'turn', if = 'chance 100 and chance 0 and lit' }";
    let reply = session(&format!("{MILL}{rule}")).says(&["wait", "@trace"]);
    assert!(
        reply.ends_with("did not run: `chance 0` fails, as the roll failed"),
        "{reply}"
    );
}

#[test]
fn the_state_can_be_shown_tested_and_changed() {
    let mut session = session(&MILL.replace("variables =", "player.health = 9\nvariables ="));
    for (line, expected) in [
        ("@do pulls += 3", "Done."),
        (
            "@show",
            "here    yard\nhealth  9\nscore   0\nturns   0\npulls   3\nlit     false",
        ),
        (
            "@show key",
            "key (test.toml:11)\n  place  in box, in yard\n  near   false\n  wet    false\n  price  4",
        ),
        (
            "@show price",
            "price (test.toml:5)\n  key       4\n  all else  1",
        ),
        (
            "@check lit or pulls < 2",
            "False: `lit` fails, as lit is false; `pulls < 2` fails, as pulls is 3",
        ),
        (
            "@check not (pulls > 1 and lit)",
            "True: `not lit` holds, as lit is false",
        ),
        ("@do lock box", "Nothing has changed."),
        ("@do move player to pit", "A pit."),
        (
            "@check player in yard",
            "False: `player in yard` fails, as player is in pit",
        ),
        (
            "@do move key to pti",
            "error: nothing is called `pti`\n  help: did you mean `pit`?",
        ),
        (
            "@show kye",
            "error: nothing is called `kye`\n  help: did you mean `key`?",
        ),
        (
            "@sohw",
            "error: `@sohw` is not a command for debugging\n  help: did you mean `@show`?",
        ),
    ] {
        assert_eq!(
            session
                .says(&[line])
                .lines()
                .take(expected.lines().count())
                .collect::<Vec<_>>()
                .join("\n"),
            expected
        );
    }
    for line in [
        "@do",
        "@check",
        "@do try look",
        "@do now box is wet",
        "@solve x",
        "@trace x",
    ] {
        assert!(session.says(&[line]).starts_with("error: "), "{line}");
    }
    session.says(&["undo"]);
    assert_eq!((session.game.room(), session.game.turns()), ("yard", 0));
    assert!(!session.game.is_ranked() && session.game.to_save().unranked);
}

#[test]
fn a_player_gets_no_such_command() {
    let mut session = session_with(MILL, Arc::default(), false);
    session.says(&["@do move player to pit"]);
    assert!(session.game.room() == "yard" && session.game.is_ranked());
}

#[test]
fn solve_gives_steps_that_win_or_the_command_that_lost() {
    let (won, lost) = (
        "The game can still be won",
        "The game can no longer be won.\nIt was lost at",
    );
    let cases: [(&[&str], String); 8] = [
        (&["pull rope"], format!("{won}, in 3 commands:")),
        (
            &["look", "@show", "down", "wait"],
            format!("{lost} command 2, `down`."),
        ),
        (&["down", "undo"], format!("{won}, in 4 commands:")),
        (
            &["save", "down", "restore", "down"],
            format!("{lost} command 4, `down`."),
        ),
        // No effect of the world changes these, so the solver must not go by the world alone.
        (
            &["@do lit = true", "wait"],
            format!("{lost} command 1, `@do lit = true`, or earlier."),
        ),
        (
            &["@do remove rope"],
            format!("{lost} command 1, `@do remove rope`, or earlier."),
        ),
        (
            &["down", "@do move key to player", "@do move player to yard"],
            format!("{won}, in 1 command:"),
        ),
        (
            &["@do move key to player", "north", "undo"],
            format!("{won}, in 1 command:"),
        ),
    ];
    for (lines, expected) in cases {
        let mut session = session(MILL);
        session.says(lines);
        let answer = session.says(&["@solve"]);
        assert!(answer.starts_with(&expected), "{lines:?}: {answer}");
        if answer.starts_with(won) {
            session.says(&Vec::from_iter(answer.lines().skip(1)));
            assert_eq!(session.says(&["@solve"]), "The game is won.");
        }
    }
}

#[test]
fn a_game_moves_into_an_edited_world_and_back() {
    let mut session = session(MILL);
    session.says(&["wait", "@show", "pull rope", "@do pulls = 0", "down"]);
    let replay = session
        .move_to(&world(&MILL.replace("Dong", "Ding")))
        .unwrap();
    let expected = Difference {
        number: 2,
        line: Some("pull rope".into()),
        before: "Dong.\n".into(),
        now: "Ding.\n".into(),
    };
    assert_eq!(
        (replay.commands, replay.differences, replay.former_room),
        (4, vec![expected], None)
    );
    assert!(
        session
            .game
            .weigh("pulls == 0 and player in pit")
            .unwrap()
            .0
    );

    let replay = session
        .move_to(&world(&MILL.replace(", down = \"pit\"", "")))
        .unwrap();
    assert_eq!(
        (replay.former_room.as_deref(), session.game.room()),
        (Some("pit"), "yard")
    );
    assert!(session.move_to(&world("kind = 'ludo'")).is_none());
    session.move_to(&world(MILL)).unwrap();
    assert_eq!(session.game.room(), "pit");
}

#[test]
fn a_replay_writes_no_save_and_restores_what_it_did_the_first_time() {
    let storage = Arc::new(InMemory::default());
    session_with(MILL, storage.clone(), false).says(&["pull rope", "save"]);
    let mut session = session_with(MILL, storage.clone(), false);
    session.says(&[
        "saves",
        "restore",
        "pull rope",
        "save",
        "save other",
        "down",
        "restore",
    ]);
    let kept = storage.read("default").unwrap();
    assert_eq!(session.move_to(&world(MILL)).unwrap().differences, []);
    session
        .move_to(&world(&MILL.replace("open box", "lit = true")))
        .unwrap();
    assert!(session.game.weigh("lit").unwrap().0);
    assert_eq!(storage.read("default").unwrap(), kept);
    session.says(&["save"]);
    assert_ne!(storage.read("default").unwrap(), kept);
}

#[test]
fn a_trace_says_why_a_menu_is_empty_and_knows_a_restart() {
    let mut session = session(&MILL.replace("choices.a.prompt = \"A\", ", ""));
    let reply = session.says(&["@trace", "talk to cat"]);
    assert!(
        reply.ends_with("chat.b (test.toml:16) did not run: `lit` fails, as lit is false"),
        "{reply}"
    );
    assert!(
        session
            .says(&["restart"])
            .ends_with("At the start: no rule matched.")
    );
}

#[test]
fn seats_parts_and_hidden_things_are_shown_as_such() {
    let more = "items.cart = { vehicle = true, at = 'yard' }\nitems.wheel.part_of = 'cart'\nitems.nail.hidden_by = 'rope'";
    let mut session = session(&format!("{MILL}{more}"));
    session.says(&["@do move player to cart"]);
    for (id, place) in [
        ("player", "in cart, in yard"),
        ("wheel", "part of cart, in yard"),
        ("nail", "offstage, hidden by rope"),
    ] {
        let reply = session.says(&[&format!("@show {id}")]);
        assert!(reply.contains(&format!("  {place}\n")), "{reply}");
    }
}

#[test]
fn a_renamed_room_is_no_other_place() {
    let mut session = session(MILL);
    session.says(&["down"]);
    let renamed = MILL
        .replace("rooms.pit", "rooms.hole")
        .replace("\"pit\"", "\"hole\"");
    for (text, former) in [
        (&*format!("{renamed}rooms.hole.was = 'pit'"), None),
        (MILL, None),
        (&renamed, Some("pit")),
    ] {
        let replay = session.move_to(&world(text)).unwrap();
        assert_eq!(replay.former_room.as_deref(), former);
    }
}
