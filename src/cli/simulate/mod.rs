//! `engine simulate`: plays a world many times, and says what came of it.

mod adventure;
mod ludo;
mod tictactoe;

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};

use clap::Args;

use super::console::Console;
use super::load::load_in_language;
use super::options::{Overrides, Presentation, Seed};
use super::parallel::{MOST_WORK, Workers};
use super::{Failure, Outcome, disk};
use crate::narrate::Voice;
use crate::simulate::plot::Chart;
use crate::world::Content;

const USUAL_GAMES: u64 = 10_000;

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
    let world = load_in_language(
        &arguments.world,
        &arguments.overrides,
        &arguments.presentation,
    )?;
    let mut console = Console::new(&arguments.presentation);
    let mut job = Job {
        arguments,
        seed: arguments.seed.or_fresh(),
        voice: arguments.presentation.voice(&world.about)?,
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
    if !disk::has_extension(path, &["svg"]) {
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
    /// As many as `--games` says, or else a round number of which `affordable` can be played.
    fn games(&self, affordable: u64) -> u64 {
        let usual = 10_u64.pow(affordable.clamp(1, USUAL_GAMES).ilog10());
        self.arguments.games.map_or(usual, u64::from)
    }

    /// The place of `--bot` among the `names` of the bots that `game` has.
    fn bot(&self, game: &str, names: &[&str]) -> Outcome<Option<usize>> {
        let Some(bot) = &self.arguments.bot else {
            return Ok(None);
        };
        match names.iter().position(|name| name.eq_ignore_ascii_case(bot)) {
            None => Err(Failure::wrong_call(
                format!("{game} has no bot called `{bot}`"),
                format!("use one of these after --bot: {}", names.join(", ")),
            )),
            place => Ok(place),
        }
    }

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
        disk::write(path, &chart.svg())
    }
}
