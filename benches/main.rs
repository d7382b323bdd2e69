//! The benchmarks. Each figure is a ratio of two things measured in the same run.
//!
//! `cargo bench` runs all but `peer`, which needs Inform and dfrotz, and `classics`, which needs
//! games. Name some to run only those.

mod bare_parse;
mod classics;
mod editing;
mod measure;
mod peer;
mod playing;
mod solving;
mod validating;
mod worlds;

use std::process::ExitCode;

use measure::Bench;

type Benchmark = fn(&Bench);

const BENCHMARKS: [(&str, Benchmark); 12] = [
    ("validate", validating::validate),
    ("keystroke", editing::keystroke),
    ("solve", solving::small_and_wide),
    ("proofs", solving::proofs),
    ("wins", solving::wins),
    ("mistakes", solving::mistakes),
    ("command", playing::command_in_a_large_world),
    ("library", playing::library),
    ("threads", playing::threads),
    ("ludo", playing::ludo_die),
    ("classics", classics::classics),
    ("peer", peer::compare),
];

fn main() -> ExitCode {
    if let Some(code) = measure::run_as_child() {
        return code;
    }
    let wanted = Vec::from_iter(
        std::env::args()
            .skip(1)
            .filter(|argument| !argument.starts_with('-')),
    );
    let names = BENCHMARKS.map(|(name, _)| name);
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!(
            "`{unknown}` is none of the benchmarks: {}",
            names.join(", ")
        );
        return ExitCode::FAILURE;
    }
    let bench = Bench::new();
    for (name, benchmark) in BENCHMARKS {
        if wanted.iter().any(|wanted| wanted == name)
            || (wanted.is_empty() && !["peer", "classics"].contains(&name))
        {
            println!("\n{name}");
            benchmark(&bench);
        }
    }
    ExitCode::SUCCESS
}
