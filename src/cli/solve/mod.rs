//! `engine solve`: the exact answer to what a world asks.

mod ludo;
mod tictactoe;

use clap::Args;

use super::console::Console;
use super::load::load;
use super::options::{Overrides, Presentation, Seed};
use super::{Failure, Outcome};
use crate::text::Voice;
use crate::world::Content;

#[derive(Args)]
pub(super) struct Arguments {
    /// A world file, or the name of a bundled world
    world: String,
    /// Count only the wins of an adventure in which this holds, as in --goal "mask in player"
    #[arg(long, value_name = "CONDITION")]
    goal: Option<String>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    presentation: Presentation,
}

/// What the solver of any kind of world is given.
struct Job<'a> {
    arguments: &'a Arguments,
    voice: Voice<'a>,
    console: &'a mut Console,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let world = load(&arguments.world, &arguments.overrides)?;
    let mut console = Console::new(&arguments.presentation);
    let mut job = Job {
        arguments,
        voice: Voice::new(&world.about, arguments.presentation.language(&world.about)?),
        console: &mut console,
    };
    match &world.content {
        Content::Adventure(_) => Err(Failure::wrong_call(
            "adventures cannot be solved",
            "try `engine solve ludo` or `engine solve tictactoe`",
        )),
        Content::Ludo(settings) => ludo::solve(settings, &mut job),
        Content::TicTacToe(settings) => tictactoe::solve(settings, &mut job),
    }?;
    job.console.flush()
}

impl Arguments {
    /// The flags that only an adventure has a use for, and whether each was given.
    fn adventure_flags(&self) -> [(&'static str, bool); 1] {
        [("--goal", self.goal.is_some())]
    }
}
