//! The `engine` command: a file for each subcommand. Only this folder touches files, the terminal,
//! the clock and the environment.

mod console;
mod failure;
mod options;
mod parallel;
mod progress;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use failure::{Failure, Outcome};

/// Play, check and analyse text adventures that are plain data.
#[derive(Parser)]
#[command(name = "engine", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    run(Arguments::parse().command).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(command: Command) -> Outcome {
    match command {}
}
