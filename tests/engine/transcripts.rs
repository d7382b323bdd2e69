//! `engine play --record` and `engine test`, and the project's own transcripts.

use crate::support::{Scratch, project};

const CELL: &str = "start = 'cell'\n[rooms.cell]\ndescription = 'Čtyři zdi.'\nexits.out = 'yard'\n\
    [rooms.yard]\ndescription = 'Open sky.'\nending = 'win'\n";

fn recorded() -> Scratch {
    let scratch = Scratch::new();
    let arguments = ["play", "cell.toml", "--record", "cell.transcript"];
    scratch
        .write("cell.toml", CELL)
        .run_with(&arguments, "look\nsave\nout\n")
        .exits(0);
    scratch
}

#[test]
fn the_golden_transcripts_pass() {
    for folder in std::fs::read_dir(project("tests/transcripts")).unwrap() {
        let folder = folder.unwrap().path();
        let world = folder.file_name().unwrap().to_str().unwrap();
        Scratch::new()
            .run(&["test", world, folder.to_str().unwrap()])
            .exits(0);
    }
}

#[test]
fn they_win_and_lose_each_adventure_in_each_language() {
    let endings = [
        ("win-en", "| --- congratulations, you have won ---"),
        ("lose-en", "| --- you have lost ---"),
        ("win-cs", "| --- gratuluji, úspěšný konec hry ---"),
        ("lose-cs", "| --- neúspěšný konec hry ---"),
    ];
    for world in ["pyramid", "cloak", "lighthouse", "orchard"] {
        for (name, ending) in endings {
            let file = project(&format!("tests/transcripts/{world}/{name}.transcript"));
            assert!(
                std::fs::read_to_string(&file).unwrap().contains(ending),
                "{file:?}"
            );
        }
    }
}

#[test]
fn they_come_to_every_ending_of_the_echo() {
    let folder = project("tests/transcripts/echo");
    let run = Scratch::new().run(&["test", "echo", folder.to_str().unwrap(), "--coverage"]);
    let report = run.exits(0).stdout;
    assert!(report.contains("endings: 5 of 5 reached"), "{report}");
}

#[test]
fn a_changed_reply_is_a_diff_until_it_is_accepted() {
    let scratch = recorded();
    scratch.run(&["test", "cell.toml"]).exits(0);
    let before = scratch.read("cell.transcript");
    let run = scratch
        .write("cell.toml", CELL.replace("Open", "Grey"))
        .run(&["test", "cell.toml"])
        .exits(1);
    let line = before.lines().position(|line| line == "> out").unwrap() + 1;
    assert!(
        run.stderr.contains(&format!("cell.transcript:{line}: ")),
        "{}",
        run.stderr
    );
    assert!(
        run.stderr.contains("\n- Open sky.\n+ Grey sky.\n"),
        "{}",
        run.stderr
    );
    assert_eq!(scratch.read("cell.transcript"), before);
    scratch.run(&["test", "cell.toml", "--update"]).exits(0);
    assert_eq!(
        scratch.read("cell.transcript"),
        before.replace("Open", "Grey")
    );
}

#[test]
fn an_update_does_not_hide_a_check_that_fails() {
    let scratch = recorded();
    scratch.write("cell.transcript", "> look\n|\n> out\n@contains Rain\n");
    let run = scratch.run(&["test", "cell.toml", "--update"]).exits(1);
    let line = scratch.read("cell.transcript").lines().count();
    assert!(
        line > 4 && run.stderr.contains(&format!(":{line}: ")),
        "{}",
        run.stderr
    );
}

#[test]
fn a_transcript_passes_however_it_was_saved() {
    let scratch = recorded();
    let text = scratch.read("cell.transcript");
    let utf16 = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let others = [
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        text.replace('\n', " \t\n\n"),
        text.replace('\n', "\r"),
        text.replace('Č', "C\u{30c}").trim_end().to_owned(),
    ];
    for bytes in others.map(String::into_bytes).into_iter().chain([utf16]) {
        let run = scratch
            .write("cell.transcript", bytes)
            .run(&["test", "cell.toml"])
            .exits(0);
        assert_eq!(run.stdout, "cell.transcript: ok, 3 commands\n");
    }
    let run = scratch
        .write("cell.transcript", b"look\npolo\x9e\n")
        .run(&["test", "cell.toml"])
        .exits(1);
    assert!(
        run.stderr.contains(":2: the file is not in UTF-8"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_recording_holds_all_that_its_replay_needs() {
    let games: [(&[&str], &str); 5] = [
        (
            &[
                "pyramid",
                "--lang",
                "cs",
                "--ascii",
                "--set",
                "player.health=9",
            ],
            "Jan\nin\njih\nzápad\nzpět\n",
        ),
        (
            &["pyramid", "--pause", "always"],
            "Jan\nin\n\n\nsouth\n\n\n\n",
        ),
        (&["pyramid", "--json"], "in\nnonsense\n\nsouth\n"),
        (&["tictactoe"], "5\nx\n12\n"),
        (&["ludo"], ""),
    ];
    for (arguments, input) in games {
        let scratch = Scratch::new();
        let played = scratch
            .run_with(&[&["play", "--record", "t"], arguments].concat(), input)
            .exits(0);
        scratch.run(&["test", arguments[0], "t"]).exits(0);
        let text = scratch.read("t");
        let replies = Vec::from_iter(text.lines().filter_map(|line| line.strip_prefix("| ")));
        assert!(replies.len() > 1, "{text}");
        if !arguments.contains(&"--json") && !arguments.contains(&"--pause") {
            assert!(
                replies.iter().all(|line| played.stdout.contains(line)),
                "{text}\n{}",
                played.stdout
            );
        }
    }
}

#[test]
fn a_recording_replaces_only_a_recording() {
    let scratch = recorded();
    scratch
        .run(&["play", "cell.toml", "--record", "cell.toml"])
        .exits(2);
    assert_eq!(scratch.read("cell.toml"), CELL);
    scratch
        .run(&["play", "cell.toml", "--record", "cell.transcript"])
        .exits(0);
    assert!(!scratch.read("cell.transcript").contains('>'));
    scratch
        .run(&["play", "cell.toml", "--record", "no/such/folder"])
        .exits(2);
}

#[test]
fn nothing_to_test_is_no_success() {
    let scratch = Scratch::new();
    assert!(
        scratch
            .run(&["test", "cloak"])
            .exits(2)
            .stderr
            .contains("--record")
    );
    scratch.run(&["test", "cloak", "missing.txt"]).exits(2);
    scratch
        .write("empty.txt", "")
        .run(&["test", "cloak", "empty.txt"])
        .exits(1);
}

#[test]
fn a_test_leaves_the_data_folder_alone() {
    let scratch = Scratch::new();
    scratch
        .write("cell.toml", CELL)
        .write("list.txt", "save\nrestore\nout\n");
    scratch.run(&["test", "cell.toml", "list.txt"]).exits(0);
    assert!(!scratch.path("data").exists());
}

#[test]
fn the_first_format_still_reads() {
    let [world, transcript] = ["saved-world.toml", "transcript-1.transcript"]
        .map(|name| project(&format!("tests/frozen/{name}")));
    Scratch::new()
        .run(&[
            "test",
            world.to_str().unwrap(),
            transcript.to_str().unwrap(),
        ])
        .exits(0);
}

#[test]
fn a_transcript_may_have_spaces_that_do_not_break() {
    let scratch = Scratch::new();
    scratch
        .run_with(&["play", "cloak", "--record", "t.transcript"], "west\n")
        .exits(0);
    scratch.write(
        "t.transcript",
        scratch.read("t.transcript").replace(' ', "\u{a0}"),
    );
    scratch.run(&["test", "cloak", "t.transcript"]).exits(0);
}

#[test]
fn every_reply_that_differs_is_shown() {
    let scratch = recorded();
    scratch.write(
        "cell.toml",
        CELL.replace("Open", "Grey").replace("zdi", "stěny"),
    );
    let run = scratch.run(&["test", "cell.toml"]).exits(1);
    let count = |text| run.stderr.matches(text).count();
    // The opening, `look` and `out`.
    assert_eq!(
        [
            count("+ Čtyři stěny."),
            count("+ Grey sky."),
            count("--update"),
            count("note:")
        ],
        [2, 1, 1, 0]
    );
}

#[test]
fn coverage_is_of_all_transcripts_together() {
    let world = "format = 2\nstart = 'a'\ninclude = 'more.ron'\n\
        rooms.a = { description = 'A.', exits = { north = 'b', south = 'c' } }\n\
        rooms.b = { description = 'B.', ending = 'rich' }\n\
        rooms.c = { description = 'C.', ending = 'poor' }\n\
        endings = { rich = {}, poor = { win = false } }\n\
        rules.first = { after = 'start', say = 'Hello.' }";
    let more = "(rules: {\nchat: (instead: wait, choices: {\nyes: (prompt: Y),\nno: (prompt: N)}),\n\
        late: (after: turn, if: \"turns > 9\", say: Late)})";
    let scratch = Scratch::new();
    scratch.write("w.toml", world).write("more.ron", more);
    scratch
        .write("w-1.transcript", "wait\nno")
        .write("w-2.transcript", "north");
    let run = scratch.run(&["test", "w.toml", "--coverage"]).exits(0);
    let expected = "rooms: 2 of 3 reached, but not:\n  c (w.toml:6)\n\
        rules: 2 of 3 reached, but not:\n  late (more.ron:5)\n\
        choices: 1 of 2 reached, but not:\n  chat.yes (more.ron:3)\n\
        endings: 1 of 2 reached, but not:\n  poor (w.toml:7)\n";
    assert_eq!(run.stdout.split_once("\n\n").unwrap().1, expected);
    scratch
        .run(&["test", "ludo", "w-2.transcript", "--coverage"])
        .exits(2);
}
