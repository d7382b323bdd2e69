//! A closed pipe, a full disk, and bytes that are not text.

use std::ffi::OsStr;
use std::fs::File;
use std::os::unix::ffi::OsStrExt;
use std::process::Stdio;

use super::capped;
use crate::support::Scratch;

/// A call of each subcommand that prints something, and the JSON form of those that have one.
const CALLS: [&str; 25] = [
    "play cloak",
    "play cloak --json",
    "play ludo",
    "play tictactoe",
    "validate cloak",
    "validate cloak --json",
    "simulate cloak --games 2",
    "simulate cloak --games 2 --json",
    "simulate ludo --games 2",
    "simulate tictactoe --games 2",
    "solve cloak",
    "solve ludo",
    "solve tictactoe --json",
    "odds pyramid --set player.health=1",
    "odds cloak --json",
    "map cloak",
    "scores",
    "test cloak west.txt",
    "list",
    "new new.toml",
    "convert cloak cloak.ron",
    "schema",
    "completions bash",
    "--help",
    "--version",
];

fn run_into(call: &str, stdout: Stdio, stderr: Stdio) -> (Option<i32>, String) {
    let scratch = Scratch::new();
    let mut command = scratch
        .write("west.txt", "west\n")
        .command(&Vec::from_iter(call.split(' ')));
    let output = command.stdout(stdout).stderr(stderr).output().unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn closed_pipe() -> Stdio {
    std::io::pipe().unwrap().1.into()
}

fn full_disk() -> Stdio {
    File::create("/dev/full").unwrap().into()
}

#[test]
fn a_closed_pipe_is_no_error_and_a_full_disk_is_one() {
    for call in CALLS {
        let (code, shown) = run_into(call, closed_pipe(), Stdio::piped());
        assert!(
            code == Some(0) && !shown.contains("error"),
            "{call}: {code:?} {shown}"
        );
        let (code, shown) = run_into(call, full_disk(), Stdio::piped());
        assert!(
            code == Some(2) && shown.contains("No space left"),
            "{call}: {code:?} {shown}"
        );
    }
}

#[test]
fn a_failure_keeps_its_exit_code_when_it_cannot_be_shown() {
    for broken in [closed_pipe, full_disk] {
        for (call, expected) in [
            ("play ludo --set length=0", 1),
            ("map nowhere.toml", 2),
            ("dance", 2),
        ] {
            assert_eq!(
                run_into(call, Stdio::null(), broken()).0,
                Some(expected),
                "{call}"
            );
        }
    }
}

#[test]
fn a_verdict_outlives_a_closed_pipe() {
    for call in [
        "solve cloak --set rooms.foyer.ending=lose",
        "validate cloak --json --set start=nowhere",
        "test cloak west.txt --set rooms.foyer.ending=lose",
    ] {
        assert_eq!(
            run_into(call, closed_pipe(), Stdio::null()).0,
            Some(1),
            "{call}"
        );
    }
}

#[test]
fn a_file_on_a_full_disk_is_an_error_that_names_it() {
    let scratch = Scratch::new();
    std::os::unix::fs::symlink("/dev/full", scratch.path("full.svg")).unwrap();
    for call in [
        "map cloak -o full.svg",
        "simulate ludo --games 2 --set max_length=2 --plot full.svg",
    ] {
        assert!(
            capped(&scratch, call, "")
                .exits(2)
                .stderr
                .contains("full.svg")
        );
    }
}

#[test]
fn bytes_that_are_not_text_are_refused_as_a_file_or_an_argument() {
    let scratch = Scratch::new();
    scratch.write("w.toml", b"\x81\xff\x00\xc3\n");
    for name in [
        "play", "validate", "simulate", "solve", "odds", "map", "test", "scores",
    ] {
        capped(&scratch, &format!("{name} w.toml"), "").exits(1);
        let mut command = scratch.command(&[name]);
        let output = command
            .arg(OsStr::from_bytes(b"\xff.toml"))
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2), "{name}");
    }
    capped(&scratch, "convert w.toml w.ron", "").exits(1);
    capped(&scratch, "test cloak w.toml", "").exits(1);
    for call in ["play pyramid", "play tictactoe"] {
        capped(&scratch, call, b"\x81\xff\x00\xc3\n\xed\xa0\x80").exits(0);
    }
}
