//! `engine completions`: a script that lets a shell complete the command line.

use std::io::{self, Write};

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{CommandLine, Outcome};

#[derive(Args)]
pub(super) struct Arguments {
    /// The shell to write the script for
    shell: Shell,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    // The generator panics if it cannot write, so it is given memory to write to.
    let mut script = Vec::new();
    clap_complete::generate(
        arguments.shell,
        &mut CommandLine::command(),
        "engine",
        &mut script,
    );
    Ok(io::stdout().write_all(&script)?)
}
