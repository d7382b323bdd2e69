//! `engine solve`: how soon it answers, and whether it finds mistakes that were planted.

use std::process::Command;

use serde_json::Value;

use crate::measure::Target::AtMost;
use crate::measure::{Bench, fastest, report, seconds};
use crate::worlds::keys_and_doors::{Treasures, keys_and_doors};
use crate::worlds::planted;

/// A world, the seconds that a proof may take, its verdict and its number of dead ends.
const PROOFS: [(&str, f64, &str, usize); 11] = [
    ("plain", 5.0, "winnable", 0),
    ("dark", 5.0, "winnable", 0),
    ("timer", 5.0, "winnable", 0),
    ("wanderer", 5.0, "winnable", 0),
    ("dark_twin", 5.0, "winnable", 1),
    ("timer_unplanted", 5.0, "winnable", 1),
    ("trade_twin", 5.0, "winnable", 1),
    ("carry_twin", 5.0, "unwinnable", 0),
    ("all", 30.0, "winnable", 0),
    ("big", 60.0, "winnable", 0),
    ("lighthouse", 60.0, "winnable", 0),
];

fn path_of(world: &str) -> String {
    match world {
        "lighthouse" => world.to_owned(),
        _ => format!("{}/benches/manor/{world}.toml", env!("CARGO_MANIFEST_DIR")),
    }
}

/// Only Linux is told to keep to one core.
fn on_one_core(bench: &Bench, arguments: &[&str]) -> Command {
    match cfg!(target_os = "linux") {
        true => bench.program(
            "taskset",
            &[&["-c", "0", env!("CARGO_BIN_EXE_engine")], arguments].concat(),
        ),
        false => bench.engine(arguments),
    }
}

pub fn answer(bench: &Bench, command: &mut Command) -> (Value, f64) {
    let mut output = String::new();
    let time = seconds(|| output = bench.output(command, None));
    (
        serde_json::from_str(&output).unwrap_or_else(|_| panic!("{command:?} failed")),
        time,
    )
}

pub fn proofs(bench: &Bench) {
    for (world, budget, verdict, dead_ends) in PROOFS {
        let call = [
            "solve",
            "--json",
            &path_of(world),
            "--budget",
            &budget.to_string(),
        ];
        let (alone, time) = answer(bench, &mut on_one_core(bench, &call));
        if alone["complete"] != true {
            println!("  {world}: MISSED, as the answer is incomplete");
            continue;
        }
        assert_eq!(alone["verdict"], verdict, "{world}");
        assert_eq!(
            alone["dead_ends"].as_array().unwrap().len(),
            dead_ends,
            "{world}"
        );
        assert_eq!(
            answer(bench, &mut bench.engine(&call)).0,
            alone,
            "{world} on every core"
        );
        report(
            &format!("{world}, against its budget"),
            (time, budget),
            "s",
            AtMost(1.0),
        );
    }
}

/// The answer does not say when its win was found, so this looks for the least budget that finds it.
pub fn wins(bench: &Bench) {
    let winnable = PROOFS.iter().filter(|proof| proof.2 == "winnable");
    for world in winnable.map(|proof| proof.0).chain(["fair"]) {
        let mut budgets = (-6..=3).map(|power| 2f64.powi(power));
        let least = budgets.find(|budget| {
            let call = [
                "solve",
                "--json",
                &path_of(world),
                "--budget",
                &budget.to_string(),
            ];
            answer(bench, &mut on_one_core(bench, &call)).0["verdict"] == "winnable"
        });
        let least = 1e3 * least.unwrap_or(f64::INFINITY);
        report(
            &format!("a win in {world}, against a second"),
            (least, 1e3),
            "ms",
            AtMost(1.0),
        );
    }
}

pub fn mistakes(bench: &Bench) {
    let (plants, mut found) = (planted::mistakes(), 0);
    for plant in &plants {
        let mut call = vec!["solve", "--json", plant.world];
        call.extend(plant.overrides.iter().flat_map(|one| ["--set", one]));
        let (answer, _) = answer(bench, &mut on_one_core(bench, &call));
        let mut dead_ends = answer["dead_ends"].as_array().unwrap().iter();
        let names_it = |dead_end: &Value| {
            let told = format!("{} {}", dead_end["mistake"], dead_end["reason"]);
            told.contains(&plant.clue)
        };
        match dead_ends.any(names_it) {
            true => found += 1,
            false => println!("  not found in {}: {:?}", plant.world, plant.overrides),
        }
    }
    let counts = (plants.len() as f64, f64::from(found));
    report(
        "planted mistakes, against those found",
        counts,
        "mistakes",
        AtMost(1.0),
    );
}

pub fn small_and_wide(bench: &Bench) {
    let against_validate = |what: &str, world: &str, most: f64| {
        let milliseconds = |call| 1e3 * bench.seconds(&mut bench.engine(&[call, world]), None);
        let (answer, _) = answer(bench, &mut bench.engine(&["solve", "--json", world]));
        assert_eq!(answer["verdict"], "winnable");
        let times = fastest(
            7,
            [&mut || milliseconds("solve"), &mut || {
                milliseconds("validate")
            }],
        );
        report(
            &format!("{what}, against validate"),
            times.into(),
            "ms",
            AtMost(most),
        );
    };
    for placing in [Treasures::Fixed, Treasures::Random, Treasures::Heavy] {
        bench.write("keys.toml", &keys_and_doors(100, 10, 1000, placing));
        against_validate(
            &format!("100 keys, {placing:?} treasures"),
            "keys.toml",
            3.8,
        );
    }
    for world in ["pyramid", "orchard", "cloak"] {
        against_validate(world, world, 10.0);
    }
}
