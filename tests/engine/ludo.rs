//! Ludo through `play`, `simulate` and `solve`.

use serde_json::Value;

use crate::support::{Run, Scratch, project};

fn run(line: &str) -> Run {
    Scratch::new().run(&line.split(' ').collect::<Vec<_>>())
}

fn lengths(line: &str) -> Vec<Value> {
    let report = run(&format!("{line} --json")).exits(0).json();
    assert_eq!(report.len(), 1);
    report[0]["lengths"].as_array().unwrap().clone()
}

#[test]
fn a_game_prints_its_turns_as_the_json_tells_them_and_nothing_else() {
    for settings in ["movement=per_die", "movement=summed", "sides=2", "sides=20"] {
        let call = format!("play ludo --seed 4 --set length=9 --set {settings}");
        let turns = run(&format!("{call} --json")).exits(0).json();
        let mut expected = String::new();
        for turn in &turns {
            let dice = turn["dice"].as_array().unwrap();
            let sum: u64 = dice.iter().map(|die| die.as_u64().unwrap()).sum();
            let mut board = String::from("S.........F");
            let position = turn["position"].as_u64().unwrap() as usize;
            board.replace_range(position..=position, "*");
            expected += &format!("{sum} {}-{}-{}\n", &board[..1], &board[1..10], &board[10..]);
        }
        assert_eq!(turns.last().unwrap()["position"], 10);
        expected += &format!("Pocet tahu: {}\n", turns.len());
        let played = run(&format!("{call} --lang cs --ascii")).exits(0);
        assert_eq!((played.stdout, played.stderr), (expected, String::new()));
    }
}

#[test]
fn a_fresh_seed_is_shown_and_repeats_the_run() {
    for call in ["play ludo", "simulate ludo --games 50"] {
        let fresh = run(call).exits(0);
        let mut numbers = fresh
            .stderr
            .split(|character: char| !character.is_ascii_digit());
        let seed = numbers.find(|number| !number.is_empty()).unwrap();
        assert_eq!(run(&format!("{call} --seed {seed}")).stdout, fresh.stdout);
    }
}

#[test]
fn solve_prints_one_mean_or_a_line_for_each_length() {
    assert!(run("solve ludo").exits(0).stdout.ends_with(": 18.539686\n"));
    let table = run("solve ludo --set max_length=7 --set movement=summed").exits(0);
    assert!(table.stdout.starts_with("1 11.000000\n"));
    assert!(table.stdout.ends_with("\n6 12.200000\n7 12.200000\n"));
    assert_eq!(
        lengths("solve ludo --set max_length=100000 --set sides=1000").len(),
        100_000
    );
}

#[test]
fn simulated_means_stand_beside_the_exact_ones() {
    let simulated = lengths("simulate ludo --set max_length=8 --games 4000 --seed 1");
    let solved = lengths("solve ludo --set max_length=8");
    assert_eq!(simulated.len(), 8);
    for (simulated, solved) in simulated.iter().zip(solved) {
        assert_eq!(simulated["length"], solved["length"]);
        assert_eq!(simulated["exact"], solved["mean"]);
        let figure = |key| simulated[key].as_f64().unwrap();
        let width = figure("high") - figure("low");
        assert!((figure("mean") - figure("exact")).abs() < width && width < 0.6);
    }
}

#[test]
fn a_mean_depends_on_the_seed_and_not_on_threads_or_other_lengths() {
    let call = "simulate ludo --set length=3 --games 30000";
    let alone = lengths(&format!("{call} --seed 9 --threads 1"));
    let among = lengths(&format!("{call} --seed 9 --threads 5 --set max_length=4"));
    assert_eq!(alone[0], among[2]);
    assert_ne!(alone, lengths(&format!("{call} --seed 10")));
}

#[test]
fn one_game_has_no_interval() {
    let row = &lengths("simulate ludo --set games=1")[0];
    assert!(row["low"].is_null() && row["mean"].as_f64().unwrap().fract() == 0.0);
}

#[test]
fn a_plot_has_labels_a_legend_and_a_dot_for_each_length() {
    let scratch = Scratch::new();
    let call = [
        "simulate", "ludo", "--games", "200", "--plot", "plot.svg", "--set",
    ];
    for (setting, label, dots) in [
        ("max_length=12", "length of the board", 13),
        ("length=12", "games", 0),
    ] {
        scratch
            .run(&[call.as_slice(), &[setting]].concat())
            .exits(0);
        let svg = scratch.read("plot.svg");
        let document = roxmltree::Document::parse(&svg).unwrap();
        let named = |name| {
            document
                .descendants()
                .filter(move |node| node.has_tag_name(name))
        };
        let texts: Vec<&str> = named("text")
            .filter_map(|node| node.text())
            .map(str::trim)
            .collect();
        assert!(texts.contains(&label), "{texts:?}");
        assert!(texts.iter().any(|text| text.starts_with("exact mean")));
        assert_eq!(named("circle").count(), dots);
    }
}

#[test]
fn the_picture_in_the_docs_is_what_its_command_draws() {
    let scratch = Scratch::new();
    let call = "simulate ludo --seed 1 --set max_length=40 --plot plot.svg";
    scratch.run(&call.split(' ').collect::<Vec<_>>()).exits(0);
    let in_docs = std::fs::read_to_string(project("docs/ludo-means.svg")).unwrap();
    assert!(scratch.read("plot.svg").lines().eq(in_docs.lines()));
}

#[test]
fn a_wrong_call_says_what_is_wrong() {
    for (call, reason) in [
        ("simulate ludo --bot random", "`--bot` has no meaning"),
        (
            "simulate ludo --max-steps 5",
            "`--max-steps` has no meaning",
        ),
        ("solve ludo --goal true", "`--goal` has no meaning"),
        ("play ludo --name Eva", "`--name` has no meaning"),
        ("simulate ludo --games 0", "1 or more"),
        ("simulate ludo --threads 0", "1 or more"),
        ("simulate ludo --plot turns.png", ".svg"),
        (
            "simulate ludo --plot nowhere/turns.svg",
            "folder does not exist",
        ),
        (
            "simulate ludo --games 18446744073709551615",
            "over the limit",
        ),
        ("simulate ludo --set max_length=100000", "over the limit"),
    ] {
        let refused = run(call).exits(2);
        assert!(refused.stderr.contains(reason), "{}", refused.stderr);
        assert_eq!(refused.stdout, "");
    }
}
