//! `engine simulate`: plays a world many times, and says what came of it.

mod adventure;
mod ludo;
mod tictactoe;

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};

use clap::Args;

use super::console::Console;
use super::load::load;
use super::options::{Overrides, Presentation, Seed};
use super::parallel::Workers;
use super::{Failure, Outcome};
use crate::draw::plot::Chart;
use crate::text::Voice;
use crate::world::Content;

/// An hour or more on one core. A larger job is far more likely a slip than a wish.
const MOST_WORK: u64 = 1_000_000_000_000;

#[derive(Args)]
pub(super) struct Arguments {
    /// A world file, or the name of a bundled world
    world: String,
    /// How many games to play (ludo: for each length; tic-tac-toe: for each pair of players)
    #[arg(long, value_name = "N", value_parser = at_least_one::<NonZeroU64>)]
    games: Option<NonZeroU64>,
    /// Who plays (adventure: random or careful; tic-tac-toe: perfect, basic or random)
    #[arg(long, value_name = "NAME")]
    bot: Option<String>,
    /// How many threads play; the result is the same for any number [default: one a core]
    #[arg(long, value_name = "N", value_parser = at_least_one::<NonZeroUsize>)]
    threads: Option<NonZeroUsize>,
    /// Give up a game of an adventure after this many commands
    #[arg(long, value_name = "N", value_parser = at_least_one::<NonZeroU64>)]
    max_steps: Option<NonZeroU64>,
    /// Also draw the result as a chart
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    presentation: Presentation,
}

fn at_least_one<T: std::str::FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().or(Err("expected a whole number, 1 or more"))
}

/// What the simulation of any kind of world is given.
struct Job<'a> {
    arguments: &'a Arguments,
    seed: u64,
    voice: Voice<'a>,
    console: &'a mut Console,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    arguments.plot.as_deref().map_or(Ok(()), check_plot_path)?;
    let world = load(&arguments.world, &arguments.overrides)?;
    let mut console = Console::new(&arguments.presentation);
    let mut job = Job {
        arguments,
        seed: arguments.seed.or_fresh(),
        voice: Voice::new(&world.about, arguments.presentation.language(&world.about)?),
        console: &mut console,
    };
    match &world.content {
        Content::Adventure(world) => adventure::simulate(world, &mut job),
        Content::Ludo(settings) => ludo::simulate(settings, &mut job),
        Content::TicTacToe(settings) => tictactoe::simulate(settings, &mut job),
    }?;
    job.console.flush()?;
    arguments
        .seed
        .tell_if_fresh(job.seed, job.voice, &arguments.presentation);
    Ok(())
}

/// A slip in the name should not come to light only after a long run.
fn check_plot_path(path: &Path) -> Outcome {
    if !path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("svg"))
    {
        return Err(Failure::wrong_call(
            format!(
                "a plot is an SVG picture, and `{}` does not end in .svg",
                path.display()
            ),
            "name the file like this: --plot chart.svg",
        ));
    }
    match path.parent().filter(|folder| *folder != Path::new("")) {
        Some(folder) if !folder.is_dir() => Err(Failure::wrong_call(
            format!(
                "cannot write `{}`: its folder does not exist",
                path.display()
            ),
            format!("create `{}` first", folder.display()),
        )),
        _ => Ok(()),
    }
}

impl Job<'_> {
    /// Threads for `total_work`, as `Batch::work` counts it, unless that would take too long.
    fn workers(&self, total_work: u64) -> Outcome<Workers> {
        if total_work > MOST_WORK {
            return Err(Failure::wrong_call(
                "this simulation is over the limit of a million million steps, and would run for hours",
                "ask for fewer --games, or get an exact answer from `engine solve`",
            ));
        }
        Workers::new(self.arguments.threads, total_work)
    }

    /// Writes the chart if one was asked for. Call it before printing: a closed pipe ends the run.
    fn plot(&self, chart: impl FnOnce() -> Chart) -> Outcome {
        let Some(path) = &self.arguments.plot else {
            return Ok(());
        };
        // Before they are escaped: `--ascii` can turn another character into a `<`.
        let mut chart = chart();
        for words in chart.words() {
            *words = self.arguments.presentation.shown(words).into_owned();
        }
        std::fs::write(path, chart.svg()).map_err(|error| Failure::file("write", path, &error))
    }
}
