//! The `engine` command: a file for each subcommand. Only this folder touches files, the terminal,
//! the clock and the environment.

mod boards;
mod completions;
mod console;
mod convert;
mod diff;
mod disk;
mod export;
mod failure;
mod figures;
mod given;
mod import;
mod library;
mod list;
mod load;
mod lsp;
mod map;
mod new;
mod odds;
mod options;
mod parallel;
mod play;
mod progress;
mod report;
mod schema;
mod scores;
mod simulate;
mod solve;
mod storage;
mod test;
mod validate;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use failure::{Failure, Outcome};

/// Play, check and analyse text adventures that are plain data.
#[derive(Parser)]
#[command(name = "engine", version)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Play a world
    Play(play::Arguments),
    /// Show every error and warning of a world
    Validate(validate::Arguments),
    /// Play a world many times, and sum up the games
    Simulate(simulate::Arguments),
    /// Work out whether and how a world can be won, or how long ludo takes
    Solve(solve::Arguments),
    /// Work out the chance of each weapon against each monster
    Odds(odds::Arguments),
    /// Draw the map of an adventure, as text, SVG or DOT
    Map(map::Arguments),
    /// Write a world as one web page that plays offline
    Export(export::Arguments),
    /// Replay transcripts of a world, and check them
    Test(test::Arguments),
    /// Show the best heroes
    Scores(scores::Arguments),
    /// List the bundled worlds
    List(list::Arguments),
    /// Write a small commented world, or a copy of a bundled one, and its schema
    New(new::Arguments),
    /// Convert a world file from TOML to RON, or back
    Convert(convert::Arguments),
    /// Turn a game in the Scott Adams format into a world file
    Import(import::Arguments),
    /// Print the JSON Schema of world files, for editors
    Schema(schema::Arguments),
    /// Run the language server, for editors
    Lsp(lsp::Arguments),
    /// Print the standard library: the verbs that every world of format 2 has
    Library,
    /// Print a script that completes this command in a shell
    Completions(completions::Arguments),
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let outcome = match CommandLine::try_parse() {
        Ok(line) => run(line.command),
        Err(wrong_call) if wrong_call.use_stderr() => wrong_call.exit(),
        // Left to itself, clap would not say that the help could not be written.
        Err(help) => help.print().map_err(Failure::from),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(command: Command) -> Outcome {
    match command {
        Command::Play(arguments) => play::run(arguments),
        Command::Validate(arguments) => validate::run(&arguments),
        Command::Simulate(arguments) => simulate::run(&arguments),
        Command::Solve(arguments) => solve::run(arguments),
        Command::Odds(arguments) => odds::run(&arguments),
        Command::Map(arguments) => map::run(&arguments),
        Command::Export(arguments) => export::run(&arguments),
        Command::Test(arguments) => test::run(&arguments),
        Command::Scores(arguments) => scores::run(&arguments),
        Command::List(arguments) => list::run(&arguments),
        Command::New(arguments) => new::run(&arguments),
        Command::Convert(arguments) => convert::run(&arguments),
        Command::Import(arguments) => import::run(&arguments),
        Command::Schema(arguments) => schema::run(&arguments),
        Command::Lsp(_) => lsp::run(),
        Command::Library => library::run(),
        Command::Completions(arguments) => completions::run(&arguments),
    }
}
