//! Saves on a disk.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Scratch, project};

const PYRAMID: [&str; 5] = ["play", "pyramid", "--json", "--seed", "16"];

fn last(scratch: &Scratch, arguments: &[&str], input: &str) -> Value {
    scratch
        .run_with(arguments, input)
        .exits(0)
        .json()
        .pop()
        .unwrap()
}

fn files_under(folder: &std::path::Path) -> Vec<std::path::PathBuf> {
    let paths = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| {
            if path.is_dir() {
                files_under(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

#[test]
fn a_restored_game_rolls_the_same_dice() {
    let (scratch, later) = (Scratch::new(), "take axe\nsouth\ntake sword\nup\nnorth\n");
    let straight = scratch
        .run_with(&PYRAMID, format!("in\nsave\n{later}"))
        .json();
    let restored = scratch
        .run_with(&["play", "--json"], format!("restore\n{later}"))
        .json();
    assert!(
        straight
            .iter()
            .any(|line| line["text"].as_str().unwrap().contains("damage"))
    );
    assert_eq!(restored[2..], straight[3..]);
}

#[test]
fn a_save_opens_after_the_world_was_converted_and_moved() {
    let scratch = Scratch::new();
    scratch.write(
        "vault.toml",
        std::fs::read(project("tests/frozen/saved-world.toml")).unwrap(),
    );
    let saved = last(
        &scratch,
        &["play", "vault.toml", "--json", "--seed", "1"],
        "take sack\nsave\n",
    );
    scratch
        .write("elsewhere/note", "")
        .run(&["convert", "vault.toml", "elsewhere/other.ron"])
        .exits(0);
    let restored = last(
        &scratch,
        &["play", "elsewhere/other.ron", "--json"],
        "restore\n",
    );
    assert_eq!(restored["bag"], json!(["sack"]));
    for key in ["health", "max_health", "here", "turns", "seed"] {
        assert_eq!(restored[key], saved[key], "{key}");
    }
}

#[test]
fn the_first_format_still_opens() {
    let (scratch, world) = (Scratch::new(), project("tests/frozen/saved-world.toml"));
    let frozen = std::fs::read_to_string(project("tests/frozen/save-1.save")).unwrap();
    scratch.write("data/saves/vault/Put Here.save", &frozen);
    let status = last(
        &scratch,
        &["play", world.to_str().unwrap(), "--json"],
        "restore put here\n",
    );
    assert_eq!(
        (&status["room"], &status["health"], &status["score"]),
        (&json!("hall"), &json!(148), &json!(10))
    );
    assert_eq!(
        (&status["bag"], &status["weapon"]),
        (&json!(["sack", "coin", "cape"]), &json!("stick"))
    );
}

#[test]
fn the_second_format_opens_and_is_what_is_written() {
    let (scratch, world) = (Scratch::new(), project("tests/frozen/saved-world.toml"));
    let frozen = std::fs::read_to_string(project("tests/frozen/save-2.save")).unwrap();
    scratch.write("data/saves/vault/old.save", &frozen);
    let arguments = ["play", world.to_str().unwrap(), "--json"];
    last(&scratch, &arguments, "restore old\nsave Frozen\n");
    assert_eq!(scratch.read("data/saves/vault/frozen.save"), frozen);
}

/// That it looks only once is what keeps the cost of many saves linear.
#[test]
fn saving_does_not_search_the_folder_each_time() {
    let scratch = Scratch::new();
    let mut command = scratch.command(&PYRAMID);
    let mut game = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(game.stdout.take().unwrap()).lines();
    let mut input = game.stdin.take().unwrap();
    input.write_all(b"save one\n").unwrap();
    lines.nth(1);
    let draft = "data/saves/pyramid/.draft-stale";
    let file = std::fs::File::create(scratch.path(draft)).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    scratch.write("data/saves/pyramid/Two.save", "put here meanwhile");
    input.write_all(b"save two\n").unwrap();
    drop(input);
    game.wait().unwrap();
    assert!(scratch.path(draft).exists() && scratch.path("data/saves/pyramid/two.save").exists());
    scratch.run_with(&PYRAMID, "save\n").exits(0);
    assert!(!scratch.path(draft).exists());
}

#[test]
fn a_recording_that_is_killed_holds_each_step_that_was_shown() {
    let scratch = Scratch::new();
    // Its lines of JSON are long, so that they leave the game's buffer long before its steps would.
    let pebbles = (0..200).map(|number| format!("items.pebble{number}.at = 'beach'\n"));
    let beach = "start = 'beach'\nrooms.beach.description = 'A beach.'\n".to_owned();
    scratch.write("beach.toml", beach + &String::from_iter(pebbles));
    let mut command = scratch.command(&[
        "play",
        "beach.toml",
        "--json",
        "--record",
        "game.transcript",
    ]);
    let mut game = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let commands = "wait\n".repeat(1000);
    game.stdin
        .as_ref()
        .unwrap()
        .write_all(commands.as_bytes())
        .unwrap();
    // Nobody reads on, so the game soon stands still at a full pipe.
    BufReader::new(game.stdout.as_mut().unwrap())
        .lines()
        .nth(20);
    std::thread::sleep(std::time::Duration::from_millis(100));
    game.kill().and_then(|()| game.wait()).unwrap();
    scratch
        .run(&["test", "beach.toml", "game.transcript"])
        .exits(0);
    assert!(scratch.read("game.transcript").matches("> wait").count() >= 20);
}

#[test]
fn neither_a_name_nor_an_id_is_a_path() {
    let scratch = Scratch::new();
    let outside = scratch.path("outside").display().to_string();
    let names = [
        "../../../up",
        "..",
        "a/b",
        "a\\b",
        "con",
        "/x",
        "%41",
        "a",
        "日本語",
    ];
    for id in ["../../up", "..", &outside, &"long".repeat(100)] {
        let world = format!("id = '{id}'\nstart = 'a'\n[rooms.a]\ndescription = 'A.'\n");
        scratch.write("world.toml", world);
        let saving = String::from_iter(names.map(|name| format!("wait\nsave {name}\n")));
        scratch.run_with(&["play", "world.toml"], saving).exits(0);
        let restoring = String::from_iter(names.map(|name| format!("restore {name}\n")));
        let lines = scratch
            .run_with(&["play", "world.toml", "--json"], restoring)
            .exits(0)
            .json();
        assert!(
            lines
                .iter()
                .map(|line| line["turns"].as_u64().unwrap())
                .eq(0..=names.len() as u64),
            "{id}"
        );
    }
    let mut files = files_under(&scratch.path(""));
    files.retain(|file| !file.ends_with("world.toml") && file.file_stem().unwrap() != "worlds");
    assert_eq!(files.len(), 4 * names.len());
    assert!(
        files
            .iter()
            .all(|file| file.ancestors().nth(2) == Some(&scratch.path("data/saves")))
    );
}

#[test]
fn a_piped_game_writes_nothing_unasked_and_leaves_nothing_to_resume() {
    let scratch = Scratch::new();
    scratch
        .run_with(&PYRAMID, "in\nsaves\nrestore\nquit\n")
        .exits(0);
    assert!(
        scratch
            .run(&["play", "--resume"])
            .exits(2)
            .stderr
            .contains("no unfinished game")
    );
    assert!(!scratch.path("data").exists());
}

#[test]
fn a_damaged_save_is_not_resumed_and_stays() {
    let scratch = Scratch::new();
    scratch.run_with(&PYRAMID, "save\n").exits(0);
    let cut = &scratch.read("data/saves/pyramid/default.save")[..300];
    let run = scratch
        .write("data/unfinished/pyramid/1.save", cut)
        .run(&["play", "--resume"])
        .exits(1);
    assert!(run.stderr.contains("cut short"), "{}", run.stderr);
    assert_eq!(scratch.read("data/unfinished/pyramid/1.save"), cut);
}

#[test]
fn a_folder_that_cannot_be_written_does_not_stop_the_game() {
    let scratch = Scratch::new();
    let lines = scratch
        .write("data", "a file")
        .run_with(&PYRAMID, "save\nin\n")
        .exits(0)
        .json();
    assert_eq!(lines[1]["events"][0]["type"], "not_saved");
    assert_eq!(lines[2]["turns"], 1);
}

/// With a limit of nothing on the size of files, each write fails as it does on a full disk.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_save_whole() {
    let scratch = Scratch::new();
    scratch.run_with(&PYRAMID, "save\n").exits(0);
    let old = scratch.read("data/saves/pyramid/default.save");
    let script = "trap '' XFSZ; ulimit -f 0; printf 'in\\nsave\\nlook\\n' | \"$0\" play --name Ada --seed 16 --lang en";
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", script, env!("CARGO_BIN_EXE_engine")])
        .env("ENGINE_DATA_DIR", scratch.path("data"));
    let output = shell.output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(
        output.status.success() && text.contains("command: look"),
        "{text}"
    );
    assert_eq!(text.matches("could not be saved").count(), 1, "{text}");
    assert_eq!(scratch.read("data/saves/pyramid/default.save"), old);
    assert_eq!(files_under(&scratch.path("data/saves")).len(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_recording_on_a_full_disk_is_an_error() {
    let run = Scratch::new()
        .run_with(&["play", "cloak", "--record", "/dev/full"], "look\n")
        .exits(2);
    assert!(
        run.stderr.contains("cannot write `/dev/full`"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_closed_pipe_hides_no_failed_test() {
    let scratch = Scratch::new();
    scratch
        .write("good.txt", "look\n")
        .write("bad.txt", "loko\n");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = scratch.command(&["test", "cloak", "good.txt", "bad.txt"]);
    assert_eq!(
        command.stdout(writer).output().unwrap().status.code(),
        Some(1)
    );
}

/// Two games at a time save under one name without a break. They are killed 200 times in all, and
/// each that takes the place of one must first open the save.
#[test]
fn kills_during_saving_leave_a_save_that_opens() {
    let scratch = Scratch::new();
    scratch.write(
        "cell.toml",
        "start = 'cell'\n[rooms.cell]\ndescription = 'A cell.'\n",
    );
    scratch.run_with(&["play", "cell.toml"], "save\n").exits(0);
    let kill_a_hundred = || {
        for round in 0..100 {
            let mut command = scratch.command(&["play", "cell.toml", "--json"]);
            let mut game = command
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()
                .unwrap();
            let mut input = game.stdin.take().unwrap();
            let mut lines = BufReader::new(game.stdout.take().unwrap()).lines();
            input.write_all(b"restore\n").unwrap();
            let reply = lines.nth(1).unwrap().unwrap();
            assert!(reply.contains(r#""type":"restored""#), "{reply}");
            input
                .write_all("wait\nsave\n".repeat(400).as_bytes())
                .unwrap();
            std::thread::sleep(std::time::Duration::from_micros(1000 + 100 * round));
            game.kill().unwrap();
            game.wait().unwrap();
        }
    };
    std::thread::scope(|scope| {
        scope.spawn(kill_a_hundred);
        kill_a_hundred();
    });
    let status = last(&scratch, &["play", "cell.toml", "--json"], "restore\n");
    assert!(
        status["turns"].as_u64().unwrap() > 0,
        "no save was made: {status}"
    );
}
