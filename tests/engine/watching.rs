//! `engine play --watch` on a pseudo-terminal, while its files are edited.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::Scratch;
use crate::terminal::{PROMPT, Terminal};

const HUT: &str = "format = 2\nstart = 'yard'\n\
    rooms.yard = { description = 'A yard.', exits.north = 'hut' }\n\
    rooms.hut = { description = 'A cold hut.', exits = { south = 'yard', out = 'lane' } }\n\
    rooms.lane = { description = 'A lane.', ending = 'win' }\n\
    items.axe = { description = 'Blunt.', at = 'hut' }\n";

/// A game in which the player has gone into the hut and taken the axe.
fn in_hut(arguments: &[&str]) -> (Scratch, Terminal) {
    let scratch = Scratch::new();
    scratch.write("hut.toml", HUT);
    let mut terminal = Terminal::open(
        &scratch,
        &[&["hut.toml", "--watch"], arguments].concat(),
        false,
    );
    terminal.until(PROMPT);
    terminal.says("north\r", "A cold hut.");
    terminal.says("take axe\r", "the axe");
    (scratch, terminal)
}

#[test]
fn a_save_shows_the_first_difference_and_keeps_the_half_typed_line() {
    let (scratch, mut terminal) = in_hut(&["--record", "t.transcript"]);
    terminal.press("drop a");
    terminal.until("drop a");
    scratch.write("hut.toml", HUT.replace("cold", "warm"));
    terminal.until("first differs at command 1, `north`:");
    terminal.until("- A cold hut.");
    terminal.until("+ A warm hut.");
    terminal.until("Your command: drop a");
    terminal.says("xe\r", "You drop the axe.");
    terminal.says("out\r", "The game is over.");
    scratch.write("hut.toml", HUT.replace("A lane", "A road"));
    terminal.until("+ A road.");
    terminal.ends_on("\u{4}");
    let run = scratch.run(&["test", "hut.toml", "t.transcript"]).exits(0);
    assert_eq!(run.stdout, "t.transcript: ok, 4 commands\n");
}

#[test]
fn a_broken_save_leaves_the_last_good_world() {
    let (scratch, mut terminal) = in_hut(&[]);
    scratch.write(
        "hut.toml",
        HUT.replace("at = 'hut'", "at = 'hutt'")
            .replace("Blunt", "Keen"),
    );
    terminal.until("did you mean `hut`?");
    terminal.until("has 1 error.");
    terminal.says("x axe\r", "Blunt.");
    std::fs::remove_file(scratch.path("hut.toml")).unwrap();
    terminal.until("no such file");
    scratch.write("hut.toml", HUT.replace("Blunt", "Keen"));
    terminal.until("+ Keen.");
    terminal.says("i\r", "axe");
}

#[test]
fn saves_by_renaming_in_pieces_and_in_bursts_are_followed() {
    let (scratch, mut terminal) = in_hut(&[]);
    for word in ["damp", "dry"] {
        scratch.write(".hut.toml.tmp", HUT.replace("cold", word));
        std::fs::rename(scratch.path("hut.toml"), scratch.path("hut.toml~")).unwrap();
        std::fs::rename(scratch.path(".hut.toml.tmp"), scratch.path("hut.toml")).unwrap();
        let shown = terminal.until(&format!("+ A {word} hut."));
        assert_eq!(shown.matches("has changed").count(), 1, "{shown}");
    }
    let mut file = std::fs::File::create(scratch.path("hut.toml")).unwrap();
    for piece in HUT.replace("cold", "new").as_bytes().chunks(7) {
        file.write_all(piece).unwrap();
    }
    terminal.until("+ A new hut.");
    for number in 1..=30 {
        scratch.write("hut.toml", HUT.replace("cold", &format!("number {number}")));
    }
    terminal.until("+ A number 30 hut.");
}

#[test]
fn new_includes_count_even_in_folders_that_are_yet_to_be_made() {
    let (scratch, mut terminal) = in_hut(&[]);
    scratch.write("hut.toml", format!("include = 'více věcí/*/*.ron'\n{HUT}"));
    terminal.until("no file matches");
    terminal.until("is the same.");
    let part = "více věcí/půda/cat.ron";
    scratch.write(part, "(items: {cat: (at: hut)})");
    terminal.until("cat.ron has changed");
    terminal.until("cat");
    scratch.write(part, "(items: {owl: (at: hut)})");
    terminal.until("owl");
    terminal.says("take ow\t\r", "You take the owl.");
}

#[test]
fn a_world_that_starts_broken_is_waited_for() {
    let scratch = Scratch::new();
    scratch.write("hut.toml", "start = ");
    let mut terminal = Terminal::open(&scratch, &["hut.toml", "--watch"], false);
    terminal.until("Mend the file");
    scratch.write("hut.toml", HUT);
    terminal.until("A yard.");
}

#[test]
fn a_program_gets_the_newest_world_and_only_json() {
    let scratch = Scratch::new();
    let mut command = scratch
        .write("hut.toml", HUT)
        .command(&["play", "hut.toml", "--watch", "--json"]);
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.next().unwrap().unwrap();
    scratch.write("hut.toml", HUT.replace("cold", "warm"));
    child.stdin.take().unwrap().write_all(b"north\n").unwrap();
    let rest = Vec::from_iter(lines.map(Result::unwrap));
    assert!(
        rest.len() == 1 && rest[0].contains("A warm hut."),
        "{rest:?}"
    );
    assert!(child.wait().unwrap().success());
}

#[test]
fn only_the_file_that_was_saved_is_said_to_have_changed() {
    let (scratch, mut terminal) = in_hut(&[]);
    let whole = format!("include = 'cat.toml'\n{HUT}");
    scratch.write("cat.toml", "items.cat.at = 'hut'");
    for (text, end) in [
        (&*whole, "differs"),
        ("", "has 1 error"),
        (&whole, "is the same"),
    ] {
        scratch.write("hut.toml", text);
        let shown = terminal.until(end);
        assert!(shown.contains("hut.toml has changed"), "{shown}");
    }
}
