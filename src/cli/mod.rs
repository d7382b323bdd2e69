//! The `engine` command: a file for each subcommand. Only this folder touches files, the terminal,
//! the clock and the environment.

mod boards;
mod console;
mod disk;
mod failure;
mod load;
mod options;
mod parallel;
mod play;
mod progress;
mod report;
mod simulate;
mod solve;
mod validate;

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
enum Command {
    /// Play a world
    Play(play::Play),
    /// Show every error and warning of a world
    Validate(validate::Arguments),
    /// Play a world many times, and sum up the games
    Simulate(simulate::Arguments),
    /// Work out whether and how a world can be won, or how long ludo takes
    Solve(solve::Arguments),
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    run(Arguments::parse().command).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(command: Command) -> Outcome {
    match command {
        Command::Play(play) => play::run(&play),
        Command::Validate(arguments) => validate::run(arguments),
        Command::Simulate(arguments) => simulate::run(&arguments),
        Command::Solve(arguments) => solve::run(&arguments),
    }
}
