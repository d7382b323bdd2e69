//! `engine solve`: the exact answer to what a world asks.

mod adventure;
mod ludo;
mod tictactoe;

use clap::Args;

use super::Outcome;
use super::console::Console;
use super::load::load_in_language;
use super::options::{Overrides, Presentation, Seed};
use crate::narrate::Voice;
use crate::world::Content;

#[derive(Args)]
pub(super) struct Arguments {
    /// A world file, or the name of a bundled world
    world: String,
    /// Count only the wins of an adventure in which this holds, as in --goal "mask in player"
    #[arg(long, value_name = "CONDITION")]
    goal: Option<String>,
    /// How long to search an adventure at most [default: 5, and less if the search is hopeless]
    #[arg(long, value_name = "SECONDS", value_parser = adventure::parse_seconds)]
    budget: Option<f64>,
    /// How much memory the search of an adventure may fill, in MiB [default: 512]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..))]
    memory: Option<u32>,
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
    let world = load_in_language(
        &arguments.world,
        &arguments.overrides,
        &arguments.presentation,
    )?;
    let mut console = Console::new(&arguments.presentation);
    let mut job = Job {
        arguments,
        voice: arguments.presentation.voice(&world.about)?,
        console: &mut console,
    };
    match &world.content {
        Content::Adventure(adventure) => adventure::run(&world, adventure, &mut job),
        Content::Ludo(settings) => ludo::solve(settings, &mut job),
        Content::TicTacToe(settings) => tictactoe::solve(settings, &mut job),
    }?;
    job.console.flush()
}

impl Arguments {
    /// The flags that only an adventure has a use for, and whether each was given.
    fn adventure_flags(&self) -> [(&'static str, bool); 3] {
        [
            ("--goal", self.goal.is_some()),
            ("--budget", self.budget.is_some()),
            ("--memory", self.memory.is_some()),
        ]
    }
}
