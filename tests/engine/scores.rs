//! The best heroes.

use serde_json::{Value, json};

use crate::support::{Scratch, project};

const MINT: &str = "start = 'mint'\n[rooms.mint]\ndescription = 'A mint.'\nexits = { out = 'lane', down = 'pit' }\n\
    [rooms.lane]\ndescription = 'A lane.'\nending = 'win'\n[rooms.pit]\ndescription = 'A pit.'\nending = 'lose'\n\
    [items.coin]\nvalue = 5\nat = 'mint'\n";

fn mint() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("mint.toml", MINT);
    scratch
}

fn play(scratch: &Scratch, name: &str, input: &str) -> crate::support::Run {
    scratch
        .run_with(&["play", "mint.toml", "--seed", "8", "--name", name], input)
        .exits(0)
}

fn heroes(scratch: &Scratch, world: &str) -> Vec<Value> {
    scratch.run(&["scores", world, "--json"]).exits(0).json()[0]["heroes"]
        .as_array()
        .unwrap()
        .clone()
}

#[test]
fn wins_rank_by_score_then_steps_then_age() {
    let scratch = mint();
    assert_eq!(
        scratch.run(&["scores", "mint.toml"]).exits(0).stdout,
        "Nobody has won yet.\n"
    );
    assert!(!play(&scratch, "poor", "out\n").stdout.contains("heroes"));
    play(&scratch, "slow", "wait\ntake coin\nout\n");
    play(&scratch, "quick", "take coin\ndown\nundo\nout\nundo\nout\n");
    play(&scratch, "late \"\u{1b}[2J", "take coin\nout\n");
    play(&scratch, "lost", "down\n");
    play(&scratch, "gone", "quit\n");
    scratch
        .run_with(
            &["play", "mint.toml", "--set", "items.coin.value=99"],
            "take coin\nsave\nout\n",
        )
        .exits(0);
    play(&scratch, "cheat", "restore\nout\n");

    let heroes = heroes(&scratch, "mint");
    let rows = Vec::from_iter(
        heroes
            .iter()
            .map(|hero| json!([hero["name"], hero["score"], hero["steps"], hero["seed"]])),
    );
    let expected = json!([
        ["quick", 5, 2, 8],
        ["late \"\u{1b}[2J", 5, 2, 8],
        ["slow", 5, 3, 8],
        ["poor", 0, 1, 8]
    ]);
    assert_eq!(json!(rows), expected);
    let date = heroes[0]["date"].as_str().unwrap();
    assert!(date.split('-').map(str::len).eq([4, 2, 2]), "{date}");
    let table = scratch.run(&["scores", "--top", "2"]).exits(0).stdout;
    assert!(
        table.contains("late \"?[2J") && !table.contains("slow"),
        "{table}"
    );
}

#[test]
fn fifty_games_that_end_at_once_lose_no_entry() {
    use std::io::Write;
    use std::process::Stdio;

    let scratch = mint();
    let mut games = Vec::from_iter((0..50).map(|seed| {
        let mut command = scratch.command(&["play", "mint.toml", "--seed", &seed.to_string()]);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    }));
    for game in &mut games {
        game.stdin.take().unwrap().write_all(b"out\n").unwrap();
    }
    assert!(games.iter_mut().all(|game| game.wait().unwrap().success()));
    let mut seeds = Vec::from_iter(
        heroes(&scratch, "mint.toml")
            .iter()
            .map(|hero| hero["seed"].as_u64().unwrap()),
    );
    seeds.sort_unstable();
    assert_eq!(seeds, Vec::from_iter(0..50));
}

#[test]
fn each_damaged_file_is_kept_aside() {
    let scratch = mint();
    let damaged: [&[u8]; 3] = [b"format = 1\n[[her", b"\xff\0\xfe", b""];
    for bytes in damaged {
        scratch
            .write("data/scores/mint.toml", bytes)
            .run(&["scores"])
            .exits(1);
        assert!(play(&scratch, "Ada", "out\n").stderr.contains("kept as"));
        assert_eq!(heroes(&scratch, "mint").len(), 1);
    }
    for (number, bytes) in (1..).zip(damaged) {
        assert_eq!(
            std::fs::read(scratch.path(&format!("data/scores/mint.damaged-{number}"))).unwrap(),
            bytes
        );
    }
}

#[test]
fn a_newer_file_is_left_as_it_is() {
    let scratch = mint();
    scratch.write("data/scores/mint.toml", "format = 2\n");
    assert!(
        play(&scratch, "Ada", "out\n")
            .stderr
            .contains("upgrade the engine")
    );
    assert_eq!(scratch.read("data/scores/mint.toml"), "format = 2\n");
}

#[test]
fn the_first_format_still_reads() {
    let scratch = Scratch::new();
    scratch.write(
        "data/scores/vault.toml",
        std::fs::read(project("tests/frozen/scores-1.toml")).unwrap(),
    );
    let ada =
        json!({"name": "Ada", "score": 5, "steps": 4, "seed": u64::MAX, "date": "2026-01-31"});
    assert_eq!(heroes(&scratch, "vault"), [ada]);
}

#[test]
fn a_save_that_is_won_again_counts_only_if_it_does_better() {
    let scratch = mint();
    play(&scratch, "Ada", "save\nout\n");
    for ending in ["out", "wait\nout", "take coin\nout", "take coin\nout"] {
        play(&scratch, "Ada", &format!("restore\n{ending}\n"));
    }
    let heroes = heroes(&scratch, "mint");
    assert_eq!(
        Vec::from_iter(heroes.iter().map(|hero| &hero["score"])),
        [5, 0]
    );
}

#[test]
fn a_table_larger_than_any_world_opens() {
    let scratch = mint();
    let name = "n".repeat(1 << 20);
    let hero = "\n[[heroes]]\nname = 'Ada'\nscore = 1\nsteps = 1\nseed = '1'\ndate = ''\n";
    let mut book = format!("format = 1\nworld = 'mint'\n{}", hero.repeat(3));
    book += &format!("# {name}\n").repeat(49);
    scratch.write("data/scores/mint.toml", book);
    assert_eq!(play(&scratch, "Bob", "out\n").stderr, "");
    assert_eq!(heroes(&scratch, "mint").len(), 4);
}

#[test]
fn episodes_go_on_after_any_ending_and_record_nothing() {
    let scratch = mint();
    let commands = "out\nlook\nrestart 5\ndown\nlook\nrestart 6\nout\nquit\nlook\n";
    let arguments = ["play", "mint.toml", "--json", "--episodes", "--seed", "4"];
    let lines = scratch.run_with(&arguments, commands).exits(0).json();
    let seen = Vec::from_iter(
        lines
            .iter()
            .map(|line| json!([line["seed"], line["outcome"]])),
    );
    let expected = json!([
        [4, null],
        [4, "win"],
        [4, "win"],
        [5, null],
        [5, "lose"],
        [5, "lose"],
        [6, null],
        [6, "win"],
        [6, "win"]
    ]);
    assert_eq!(json!(seen), expected);
    assert!(!scratch.path("data").exists());
    scratch.run(&["play", "mint.toml", "--episodes"]).exits(2);
}
