//! Tests of transcripts, on a world whose text looks like their syntax.

use std::sync::Arc;

use super::replay::Replayed;
use super::*;
use crate::testing::world;

const YARD: &str = r#"
start = "yard"
[rooms.yard]
description = "> not a command\n\n@lacks nothing\n# no comment\n  | indented"
exits.out = "street"
[rooms.street]
description = "You’re “free”…"
ending = "win"
[items.coin]
description = "Žlutá."
at = "yard"
"#;

fn player(toml: &str, setup: &Setup) -> Player {
    let world = world(toml);
    Player::start(&world, world.about.languages[0], setup, Arc::new(|_| None))
}

fn replay(toml: &str, text: &str) -> Replayed {
    let transcript = Transcript::parse(text).unwrap();
    transcript.replay(&mut player(toml, &transcript.setup))
}

fn fault(toml: &str, text: &str) -> Option<Complaint> {
    let mut failures = replay(toml, text).failures.into_iter();
    failures.find_map(|failure| match failure {
        TestFailure::Fault(fault) => Some(fault.complaint),
        _ => None,
    })
}

fn record(toml: &str, setup: &Setup, commands: &[&str]) -> String {
    let mut player = player(toml, setup);
    let mut text = setup.header() + &recorded_step(None, player.opening());
    for command in commands {
        text += &recorded_step(Some(command), &player.send(command).text);
    }
    text
}

#[test]
fn a_recording_reads_back_and_passes() {
    let name = Some("\"Al\"\n> Bo".to_owned());
    let setup = Setup {
        seed: Some(u64::MAX),
        lang: Some("en".into()),
        name,
        set: vec!["a=b ".into()],
        ascii: true,
    };
    let commands = [
        "look",
        "",
        "# x",
        "@seed 2",
        "| y",
        "save",
        "take coin",
        "restore",
        "out",
    ];
    let text = record(YARD, &setup, &commands);
    let transcript = Transcript::parse(&text).unwrap();
    assert_eq!(
        (transcript.commands(), &transcript.setup),
        (commands.len(), &setup)
    );
    let replayed = replay(YARD, &text);
    assert!(replayed.failures.is_empty());
    assert_eq!(replayed.updated, text);
    assert!(text.contains("Zluta."));
}

#[test]
fn an_update_changes_the_replies_and_keeps_all_else() {
    let text = "# top\n\n> x coin\n| Old.\n# why\n| Older.\n@contains Žlutá\n\n> take coin\n\n> x coin\n|\n# end\n";
    let replayed = replay(YARD, text);
    let TestFailure::Mismatch(mismatch) = &replayed.failures[0] else {
        panic!()
    };
    assert_eq!(
        (
            mismatch.complaint.line,
            &*mismatch.expected,
            &*mismatch.actual
        ),
        (3, "Old.\nOlder.\n", "Žlutá.\n")
    );
    let updated = "# top\n\n> x coin\n| Žlutá.\n# why\n@contains Žlutá\n\n> take coin\n\n> x coin\n| Žlutá.\n# end\n";
    assert_eq!((&*replayed.updated, replayed.changed_replies), (updated, 2));
}

#[test]
fn each_check_can_pass_and_can_fail() {
    let cases = [
        ("look\ntake coin\nout", None),
        ("look\n\n# typo\ntaek coin\nout", Some(4)),
        ("take lamp", Some(1)),
        ("out\nlook", Some(2)),
        ("> taek coin\n@contains do not know", None),
        ("> taek coin\n@lacks Taken", Some(1)),
        ("> look\n@contains command @lacks   nothing", None),
        ("> look\n@contains \"street\"", Some(2)),
        ("> look\n@lacks street\n@lacks coin", Some(3)),
        (
            "@check coin in yard\ntake coin\n@CHECK coin in player and turns == 1",
            None,
        ),
        ("> look\n@lacks “no comment”", Some(2)),
        ("> look\n@lacks „no comment“", Some(2)),
        ("> look\n@lacks 'no comment'", Some(2)),
        ("> look\n@lacks \"no comment”", Some(2)),
        ("> look\n@lacks \"no comment", Some(2)),
        ("> look\n@lacks no com\u{ad}ment", Some(2)),
        ("> look\n@contains “no comment”\n@lacks “street”", None),
        (
            "> out\n@contains You're \"free\"...\n@lacks You're",
            Some(3),
        ),
        ("@check “coin in yard”", None),
        ("take coin\n@check not coin in player", Some(2)),
        ("look\n@check cion in yard", Some(2)),
    ];
    for (text, line) in cases {
        assert_eq!(
            fault(YARD, text).map(|complaint| complaint.line),
            line,
            "{text}"
        );
    }
}

#[test]
fn a_mistake_in_a_transcript_is_named_with_its_line() {
    let cases = [
        ("# nothing\n", 1, "no command"),
        ("> look\nA yard.", 2, "neither"),
        ("look\n@contians x", 2, "not a keyword"),
        ("look\n@contains", 2, "needs a value"),
        ("look\n@lacks \"\"", 2, "needs a value"),
        ("look\n@lacks \"yard\" # why", 2, "comment"),
        ("look\n@seed 4", 2, "too late"),
        ("@seed four\nlook", 1, "whole number"),
        ("@seed 4\n@seed 5\nlook", 2, "twice"),
        ("@set health\nlook", 1, "KEY=VALUE"),
        ("@format 2\nlook", 1, "upgrade"),
    ];
    for (text, line, words) in cases {
        let complaint = Transcript::parse(text).err().expect(text);
        assert!(
            complaint.line == line && complaint.message.contains(words),
            "{text}: {complaint:?}"
        );
    }
}

#[test]
fn a_move_that_tic_tac_toe_refuses_fails_a_plain_list() {
    let row = "kind = 'tictactoe'\ncells = 9\nuser_starts = 1.0";
    assert!(fault(row, "5\nquit").is_none());
    assert_eq!(fault(row, "5\n5").unwrap().line, 2);
}

#[test]
fn a_command_that_was_not_even_tried_fails_with_the_reason() {
    let row = "kind = 'tictactoe'\ncells = 9\nuser_starts = 1.0";
    for (world, text, message) in [
        (YARD, "out\nlook", "the game had ended before `look`"),
        (row, "quit\n5", "the game had ended before `5`"),
        (YARD, "restore old", "`restore old` failed"),
        (YARD, "out\nsave", "`save` failed"),
    ] {
        assert_eq!(fault(world, text).unwrap().message, message);
    }
    assert!(fault(YARD, "restore\n@contains no save").is_none());
}

const HOUSE: &str = r#"
start = "hall"
brief = true
rooms.hall = { description = "A hall.", exits = { north = "den", east = { to = "shed", if = "key in player", else = "Shut." } } }
rooms.den = { description = "A den.", exits = { south = "hall" } }
rooms.shed = { description = "A shed.", exits = { west = "hall" } }
items.key = { description = "Brass.", at = "den" }
items.saw = { description = "Blunt.", at = "shed" }
"#;

#[test]
fn differences_are_listed_until_the_game_takes_another_path() {
    let commands = [
        "east", "north", "x key", "take key", "south", "east", "x saw", "take saw", "i",
    ];
    let text = record(HOUSE, &Setup::default(), &commands);
    let lines = Vec::from_iter(text.lines());
    // The edits, the commands whose replies are listed, and whether the last of them leaves the path.
    type Case<'a> = (&'a [(&'a str, &'a str)], &'a [&'a str], bool);
    let cases: [Case<'_>; 6] = [
        (
            &[("A den", "A lair"), ("A shed", "A hut")],
            &["north", "east"],
            false,
        ),
        (
            &[("Shut", "Barred"), ("A den", "A lair"), ("A shed", "A hut")],
            &["east", "north", "east"],
            false,
        ),
        (
            &[("Shut", "Barred"), ("north = \"den", "north = \"shed")],
            &["east", "north"],
            true,
        ),
        (&[("key in player", "false")], &["east"], true),
        (
            &[("\"A den.\"", "\"A den.\", ending = \"lose\"")],
            &["north"],
            true,
        ),
        (
            &[("at = \"den\"", "scenery = true")],
            &["north", "x key"],
            true,
        ),
    ];
    for (edits, expected, departs) in cases {
        let edited =
            (edits.iter()).fold(HOUSE.to_owned(), |text, (old, new)| text.replace(old, new));
        let replayed = replay(&edited, &text);
        let listed = Vec::from_iter(replayed.failures.iter().map(|it| it.complaint().line));
        assert_eq!(
            Vec::from_iter(listed.iter().map(|line| &lines[line - 1][2..])),
            expected
        );
        let departure = replayed.departure.map(|departure| departure.line);
        assert_eq!(
            departure,
            listed.last().copied().filter(|_| departs),
            "{edits:?}"
        );
    }
}

#[test]
fn checks_of_words_are_all_listed_but_one_of_the_state_is_the_last() {
    let text = "> look\n@contains x1\n> north\n@lacks den\n> south\n@check key in player\n> look\n@contains x2";
    let replayed = replay(HOUSE, text);
    let lines = replayed.failures.iter().map(|it| it.complaint().line);
    assert_eq!(Vec::from_iter(lines), [2, 4, 6]);
    assert_eq!(replayed.departure, Some(Departure { line: 5, hidden: 1 }));
}
