//! `engine play --replay` and `--debug`, from a pipe.

use crate::support::Scratch;

const DEN: &str = "format = 2\nstart = 'den'\nplayer.ask_name = true\n\
    rooms.den = { description = 'A den of {player}.', exits = { out = 'lane', down = 'pit' } }\n\
    rooms.lane = { description = 'A lane.', ending = 'win' }\n\
    rooms.pit = { description = 'A pit.', ending = 'lose' }\n\
    items.coin = { at = 'den', value = 1 }";

fn den() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("den.toml", DEN);
    scratch
}

#[test]
fn a_replayed_recording_goes_on_as_the_game_would_have() {
    let games: [(&str, &[&str], &str, &str); 2] = [
        (
            "pyramid",
            &[
                "--seed",
                "5",
                "--lang",
                "cs",
                "--name",
                "Jan",
                "--set",
                "player.health=900",
            ],
            "in\njih\n",
            "info\nsever\n",
        ),
        ("tictactoe", &["--seed", "5"], "4\n", "hint\n12\n"),
    ];
    for (world, flags, first, then) in games {
        let scratch = Scratch::new();
        let play = |more: &[&str], input: &str| {
            let arguments = [&["play", world], more].concat();
            scratch.run_with(&arguments, input).exits(0).stdout
        };
        play(
            &[flags, &["--record", "t"]].concat(),
            &format!("{first}quit\n"),
        );
        assert_eq!(
            play(&["--replay", "t"], then),
            play(flags, &format!("{first}{then}"))
        );
    }
}

#[test]
fn a_replayed_list_asks_no_name_and_overwrites_no_save() {
    let scratch = den();
    scratch
        .run_with(&["play", "den.toml"], "Ann\nsave\n")
        .exits(0);
    scratch.write("list.txt", "\u{feff}take coin\r\n\r\nsave\r\ndrop coin\r\n");
    let arguments = ["play", "den.toml", "--replay", "list.txt", "--json"];
    let states = scratch.run_with(&arguments, "restore\n").exits(0).json();
    assert_eq!(
        (states.len(), &states[4]["bag"][0], &states[4]["seed"]),
        (5, &"coin".into(), &1.into())
    );
    let states = scratch
        .run_with(&["play", "den.toml", "--json"], "restore\n")
        .json();
    assert_eq!(states[1]["here"][0], "coin");
    let run = scratch
        .run(&["play", "den.toml", "--replay", "list.txt"])
        .exits(0);
    assert!(run.stdout.contains("A den of stranger."), "{}", run.stdout);
}

#[test]
fn a_debugged_game_goes_on_after_its_end_and_is_not_ranked() {
    let scratch = den();
    let input = "Ann\ndown\n@solve\nundo\nsave\n@do move coin to player\nout\n@show score\n";
    let run = scratch
        .run_with(&["play", "den.toml", "--debug"], input)
        .exits(0);
    for expected in ["It was lost at command 1, `down`.", "score  1"] {
        assert!(run.stdout.contains(expected), "{}", run.stdout);
    }
    scratch
        .run_with(&["play", "den.toml"], "Ann\nrestore\nout\n")
        .exits(0);
    assert!(!scratch.run(&["scores", "den.toml"]).stdout.contains("Ann"));
    scratch
        .run_with(&["play", "den.toml"], "Ann\n@do end lose\nout\n")
        .exits(0);
    assert!(scratch.run(&["scores", "den.toml"]).stdout.contains("Ann"));
}

#[test]
fn flags_that_cannot_work_are_refused() {
    let scratch = den();
    scratch
        .write("list.txt", "look")
        .write("bad.txt", "@sede 1\nlook");
    scratch
        .write("ludo.toml", "kind = 'ludo'")
        .write("broken.toml", "start = 1");
    let cases: [(&[&str], i32, &str); 9] = [
        (&["pyramid", "--watch"], 2, "--from pyramid"),
        (&["missing.toml", "--watch"], 2, "no such file"),
        (&["broken.toml", "--watch"], 1, "wrong-type"),
        (&["ludo.toml", "--watch"], 2, "no meaning"),
        (&["ludo", "--replay", "list.txt"], 2, "no meaning"),
        (&["tictactoe", "--debug"], 2, "no meaning"),
        (&["den.toml", "--replay", "missing.txt"], 2, "cannot read"),
        (&["den.toml", "--replay", "bad.txt"], 2, "bad.txt:1"),
        (
            &["den.toml", "--debug", "--record", "t"],
            2,
            "cannot be used",
        ),
    ];
    for (arguments, code, words) in cases {
        let run = scratch.run(&[&["play"], arguments].concat()).exits(code);
        assert!(run.stderr.contains(words), "{}", run.stderr);
    }
}

#[test]
fn a_replayed_list_may_hold_commands_for_debugging() {
    let scratch = den();
    scratch.write("list.txt", "@seed 3\n@trace\n@do move coin to player\n");
    let arguments = ["play", "den.toml", "--debug", "--replay", "list.txt"];
    let run = scratch
        .run_with(&arguments, "@check coin in player\n")
        .exits(0);
    assert!(
        run.stdout.contains("True: `coin in player`"),
        "{}",
        run.stdout
    );
    let run = scratch.run(&["test", "den.toml", "list.txt"]).exits(1);
    assert!(
        run.stderr.contains("did not understand `@trace`"),
        "{}",
        run.stderr
    );
}
