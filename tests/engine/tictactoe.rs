//! Tic-tac-toe through `play`, `simulate` and `solve`.

use serde_json::{Value, json};

use crate::support::{Run, Scratch};

fn run(line: &str, input: &str) -> Run {
    Scratch::new().run_with(&line.split(' ').collect::<Vec<_>>(), input)
}

const NINE_CELLS: &str = "play tictactoe --seed 1 --set cells=9 --set user_starts=1";

#[test]
fn a_piped_game_in_czech_has_exactly_the_required_lines() {
    let game = run(
        &format!("{NINE_CELLS} --set marked=[4] --lang cs --ascii"),
        "6\n",
    )
    .exits(0);
    let lines = [
        "Celkovy pocet policek hraciho planu: 9",
        "Pocet provedenych tahu: 0",
        "stav: - - - X - - - - -",
        "Na tahu: uzivatel",
        "Zvolte policko: 6",
        "Pocet provedenych tahu: 1",
        "stav: - - - X - X - - -",
        "Na tahu: pocitac",
        "Pocet provedenych tahu: 2",
        "stav: - - - X X X - - -",
        "Vyhral pocitac.",
    ];
    assert_eq!(game.stdout, lines.join("\n") + "\n");
    assert_eq!(game.stderr, "");
}

#[test]
fn json_has_an_object_at_the_start_and_for_each_move_or_refusal() {
    let game = run(
        &format!("{NINE_CELLS} --set marked=[4] --json"),
        "\n4\n10\nhint\n6\n1\n",
    );
    let states = game.exits(0).json();
    let states = states
        .iter()
        .map(|state| json!([state["board"], state["next"], state["winner"]]));
    let mut expected = vec![json!(["---X-----", "user", null]); 5];
    expected.push(json!(["---X-X---", "computer", null]));
    expected.push(json!(["---XXX---", null, "computer"]));
    assert_eq!(states.collect::<Vec<_>>(), expected);
}

#[test]
fn a_position_one_move_from_a_win_goes_to_whoever_starts() {
    for (user_starts, winner) in [(0, "computer"), (1, "user")] {
        let call =
            format!("play tictactoe --json --set marked=[1,2] --set user_starts={user_starts}");
        let states = run(&call, "3\n").exits(0).json();
        assert_eq!((states.len(), &states[1]["winner"]), (2, &json!(winner)));
    }
}

#[test]
fn quit_and_the_end_of_input_end_the_game_with_no_winner() {
    let quit = run(&format!("{NINE_CELLS} --json"), "KONEC\n5\n")
        .exits(0)
        .json();
    assert_eq!(quit.len(), 2);
    assert!(quit[1]["next"].is_null() && quit[1]["winner"].is_null());
    assert!(!run(NINE_CELLS, "").exits(0).stdout.contains("won"));
}

#[test]
fn solve_lists_every_winning_cell() {
    for (setting, cells) in [
        // On 7 cells, a mark on 2 or 6 leaves a run of 3, and on 3 or 5 a run of 2, which one move
        // clears. A mark on 1 or 7 leaves a run of 4, which its second cell clears.
        ("cells=7", vec![4]),
        ("cells=12", vec![]),
        ("marked=[2,3,9,11]", vec![1, 4, 10]),
    ] {
        let report = run(&format!("solve tictactoe --json --set {setting}"), "")
            .exits(0)
            .json();
        assert_eq!(
            report,
            [json!({"starter_wins": !cells.is_empty(), "winning_cells": cells})]
        );
    }
}

fn matches(flags: &str) -> Vec<Value> {
    let call = format!("simulate tictactoe --json --seed 2 --games 400 {flags}");
    let report = run(&call, "").exits(0).json();
    report[0]["matches"].as_array().unwrap().clone()
}

#[test]
fn perfect_wins_every_game_that_can_be_won() {
    for (cells, side, starter_wins) in [(19, "starter", 400), (22, "opponent", 0)] {
        let all = matches(&format!("--set cells={cells}"));
        assert_eq!(all.len(), 9);
        for played in all.iter().filter(|played| played[side] == "perfect") {
            assert_eq!(played["starter_wins"], starter_wins);
        }
    }
}

#[test]
fn a_match_does_not_depend_on_threads_or_on_the_other_matches() {
    let mut all = matches("--threads 1");
    all.retain(|played| played["starter"] == "basic" || played["opponent"] == "basic");
    assert_eq!(matches("--threads 3 --bot basic"), all);
    let refused = run("simulate tictactoe --bot careful", "").exits(2);
    assert!(refused.stderr.contains("perfect, basic, random"));
}

#[cfg(unix)]
#[test]
fn a_terminal_shows_cell_numbers_and_the_last_move() {
    let scratch = Scratch::new();
    let mut command = scratch.command(&NINE_CELLS.split(' ').collect::<Vec<_>>());
    command.env("NO_COLOR", "1").env("TERM", "dumb");
    let mut terminal = rexpect::session::spawn_command(command, Some(20_000)).unwrap();
    terminal.exp_string("1  2  3  4  5  6  7  8  9").unwrap();
    terminal.exp_string("Choose a cell:").unwrap();
    terminal.send_line("5").unwrap();
    terminal.exp_string("-  -  -  - [X] -  -  -  -").unwrap();
    terminal.exp_string("The computer marks cell").unwrap();
}

#[test]
fn a_wrong_setting_of_either_board_game_is_refused_in_czech() {
    for (call, advice) in [
        ("play tictactoe --set cells=6", "cele cislo od 7 do 100000"),
        (
            "play tictactoe --set cells=many",
            "cele cislo od 7 do 100000",
        ),
        ("solve tictactoe --set marked=[20]", "cele cislo od 1 do 19"),
        ("solve tictactoe --set marked=[1,2,3]", "Tri X"),
        ("play tictactoe --set marked=3", "seznam policek"),
        ("play tictactoe --set user_starts=2", "cislo od 0 do 1"),
        (
            "play tictactoe --set strategy=sly",
            "moznosti: perfect, basic",
        ),
        ("play ludo --set length=0", "cele cislo od 1 do 100000"),
        ("play ludo --set sides=1", "cele cislo od 2 do 1000"),
        ("play ludo --set movement=x", "moznosti: per_die, summed"),
        ("simulate ludo --set games=0", "cele cislo od 1 do"),
        ("solve ludo --set max_length=0", "cele cislo od 1 do 100000"),
    ] {
        let czech = run(&format!("{call} --lang cs --ascii"), "")
            .exits(1)
            .stderr;
        assert!(
            czech.starts_with("Chyba: ") && czech.contains(advice),
            "{czech}"
        );
        assert_eq!(czech.lines().count(), 1);
        assert!(run(call, "").exits(1).stderr.starts_with("error["));
    }
    let mixed = run("play ludo --lang cs --set length=0 --set lenght=3", "");
    assert!(mixed.exits(1).stderr.contains("2 errors"));
}
