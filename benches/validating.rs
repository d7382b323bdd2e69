//! What an author waits for: `validate` and `solve` on large worlds.

use crate::measure::Target::AtMost;
use crate::measure::{Bench, fastest, report};
use crate::worlds::grid;

type Generator = fn(usize, usize) -> String;

pub fn validate(bench: &Bench) {
    for (syntax, generate, limit) in [
        ("toml", grid::toml as Generator, 2.0),
        ("ron", grid::ron, 3.0),
    ] {
        for mistakes in [0, 1000] {
            let [small, large] = [10_000, 100_000].map(|rooms| {
                let file = format!("grid.{syntax}");
                bench.write(&file, &generate(rooms, mistakes));
                let verdict = bench.output(&mut bench.engine(&["validate", "--json", &file]), None);
                assert!(verdict.contains(&format!("\"valid\":{}", mistakes == 0)));
                against_bare_parse(
                    bench,
                    &file,
                    &format!("{syntax}, {rooms} rooms, {mistakes} mistakes"),
                    limit,
                )
            });
            report(
                &format!("{syntax}, {mistakes} mistakes: ten times the rooms"),
                (large, small),
                "ms",
                AtMost(15.0),
            );
        }
    }
}

/// Gives the milliseconds of `validate`.
fn against_bare_parse(bench: &Bench, file: &str, what: &str, limit: f64) -> f64 {
    let (mut ours, mut bare) = (
        bench.stand_in("engine", &["validate", file]),
        bench.stand_in("bare-parse", &[file]),
    );
    let times = fastest(
        7,
        [&mut || bench.seconds(&mut ours, None), &mut || {
            bench.seconds(&mut bare, None)
        }],
    )
    .map(|seconds| seconds * 1e3);
    report(&format!("{what}: time"), times.into(), "ms", AtMost(limit));
    if let Some(memory) = bench
        .peak_memory(&mut ours)
        .zip(bench.peak_memory(&mut bare))
    {
        report(&format!("{what}: memory"), memory, "MiB", AtMost(limit));
    }
    times[0]
}
