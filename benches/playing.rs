//! What a player or a bot waits for: single commands, and many games.

use std::hint::black_box;
use std::process::Command;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;
use textovka::{Game, World};

use crate::measure::Target::{AtLeast, AtMost};
use crate::measure::{Bench, fastest, report, seconds};
use crate::worlds::grid;

pub fn command_in_a_large_world(_: &Bench) {
    const ROUND: [&str; 10] = [
        "take stone",
        "east",
        "drop stone",
        "south",
        "take coin",
        "undo",
        "undo",
        "undo",
        "undo",
        "look",
    ];
    const ROUNDS: usize = 10_000;
    let [mut large, mut small] = [100_000, 100].map(|rooms| {
        let mut game = Game::new(
            &World::from_source("crowded.toml", &grid::crowded(rooms)).unwrap(),
            1,
        )
        .unwrap();
        let replies = ROUND.map(|line| game.send(line).text().to_owned());
        assert!(
            replies[0].contains("You take")
                && replies[8].contains("Undone: take stone")
                && game.bag().is_empty()
        );
        move || {
            seconds(|| {
                (0..ROUNDS)
                    .flat_map(|_| ROUND)
                    .for_each(|line| _ = black_box(game.send(line)))
            })
        }
    });
    let times = fastest(7, [&mut large, &mut small])
        .map(|seconds| seconds * 1e9 / (ROUNDS * ROUND.len()) as f64);
    report(
        "100,000 rooms and things against 100",
        times.into(),
        "ns",
        AtMost(2.0),
    );
}

/// The random bot of `simulate` in the pyramid on one thread, and how many commands it plays.
pub fn random_bot(bench: &Bench) -> (Command, f64) {
    let call = "simulate pyramid --bot random --games 200000 --seed 1 --threads 1 --json";
    let mut simulate = bench.engine(&Vec::from_iter(call.split(' ')));
    let report: Value = serde_json::from_str(&bench.output(&mut simulate, None)).unwrap();
    (simulate, report["steps"].as_f64().unwrap())
}

/// The same bot as a program would write it on the library.
pub fn library(bench: &Bench) {
    const GAMES: u64 = 200_000;
    let world = World::bundled("pyramid").unwrap();
    let mut play = || {
        let (mut generator, mut steps) = (Xoshiro256PlusPlus::seed_from_u64(1), 0.0);
        let time = seconds(|| {
            for seed in 0..GAMES {
                let mut game = Game::new(&world, seed).unwrap();
                while let Some(&action) = game.actions().choose(&mut generator) {
                    assert!(game.apply(action));
                    steps += 1.0;
                }
            }
        });
        time / steps
    };
    let game = Game::new(&world, 1).unwrap();
    let mut clone =
        || seconds(|| (0..GAMES).for_each(|_| drop(black_box(game.clone())))) / GAMES as f64;
    let (mut simulate, steps) = random_bot(bench);
    let mut simulated = || bench.seconds(&mut simulate, None) / steps;
    let [step, simulated, clone] =
        fastest(5, [&mut play, &mut simulated, &mut clone]).map(|seconds| seconds * 1e9);
    report(
        "a step on the library against one of simulate",
        (step, simulated),
        "ns",
        AtMost(2.0),
    );
    report("a clone against a step", (clone, step), "ns", AtMost(2.0));
}

pub fn threads(bench: &Bench) {
    let pyramid = [
        "simulate", "pyramid", "--bot", "random", "--games", "400000",
    ];
    for (what, work) in [
        ("pyramid", &pyramid[..]),
        ("ludo", &["simulate", "ludo", "--games", "8000000"]),
    ] {
        let with = |threads| {
            1e3 * bench.seconds(
                bench
                    .engine(work)
                    .args(["--seed", "1", "--threads", threads]),
                None,
            )
        };
        let times = fastest(7, [&mut || with("1"), &mut || with("2")]);
        report(
            &format!("{what}: one thread against two"),
            times.into(),
            "ms",
            AtLeast(1.8),
        );
    }
}

pub fn ludo_die(bench: &Bench) {
    const GAMES: f64 = 4e6;
    const DRAWS: usize = 100_000_000;
    let mut simulate = bench.engine(&[
        "simulate",
        "ludo",
        "--games",
        "4000000",
        "--seed",
        "1",
        "--threads",
        "1",
        "--json",
    ]);
    let result: Value = serde_json::from_str(&bench.output(&mut simulate, None)).unwrap();
    // A turn has 6/5 dice on average. The last may be cut short, so it counts as one.
    let dice = GAMES * ((result["lengths"][0]["mean"].as_f64().unwrap() - 1.0) * 1.2 + 1.0);
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(1);
    let sides = black_box(6_u32);
    let mut draw = || {
        seconds(|| {
            _ = black_box(
                (0..DRAWS)
                    .map(|_| generator.random_range(1..=sides))
                    .fold(0, u32::wrapping_add),
            )
        }) / DRAWS as f64
    };
    let times = fastest(
        5,
        [&mut || bench.seconds(&mut simulate, None) / dice, &mut draw],
    )
    .map(|seconds| seconds * 1e9);
    report(
        "a simulated die against a drawn one",
        times.into(),
        "ns",
        AtMost(3.0),
    );
}
