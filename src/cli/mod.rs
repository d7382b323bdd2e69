//! The `engine` command: a file for each subcommand. Only this folder touches files, the terminal,
//! the clock and the environment.

mod console;
mod disk;
mod failure;
mod load;
mod options;
mod parallel;
mod play;
mod progress;
mod report;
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
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    run(Arguments::parse().command).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(command: Command) -> Outcome {
    match command {
        Command::Play(play) => play::run(&play),
        Command::Validate(arguments) => validate::run(arguments),
    }
}
