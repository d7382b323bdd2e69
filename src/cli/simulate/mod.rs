//! `engine simulate`: plays a world many times, and says what came of it.

mod adventure;
mod ludo;
mod tictactoe;

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};

use clap::Args;

use super::boards::{LUDO, TICTACTOE, refuse_flags, thinking};
use super::console::Console;
use super::load::load_in_language;
use super::options::{Overrides, Presentation, Seed};
use super::parallel::Threads;
use super::{Failure, Outcome, disk};
use crate::api::WorldKind;
use crate::api::simulate::{Chart, Options, Refusal, Report};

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

pub(super) fn run(arguments: &Arguments) -> Outcome {
    arguments.plot.as_deref().map_or(Ok(()), check_plot_path)?;
    let world = load_in_language(
        &arguments.world,
        &arguments.overrides,
        &arguments.presentation,
    )?;
    let presentation = &arguments.presentation;
    let voice = presentation.voice(&world.about)?;
    let options = arguments.options_for(world.kind())?;
    let threads = Threads::new(arguments.threads)?;
    let report = thinking(voice, presentation, |on_thought| {
        world.simulate(&options, &threads, on_thought)
    });
    drop(threads);
    let report = report.map_err(|refusal| arguments.failure(world.kind(), refusal))?;
    // Before printing, since a closed pipe ends the run.
    if let Some(path) = &arguments.plot {
        write_chart(report.chart(voice), path, presentation)?;
    }
    let mut console = Console::new(presentation);
    match &report {
        _ if presentation.json => console.json(&report),
        Report::Adventure(report) => console.show(&adventure::describe(report, voice)),
        Report::Ludo(report) => console.show(&ludo::describe(report, voice)),
        Report::TicTacToe(report) => console.show(&tictactoe::describe(report, voice)),
    }?;
    console.flush()?;
    arguments
        .seed
        .tell_if_fresh(options.seed, voice, presentation);
    Ok(())
}

impl Arguments {
    fn options_for(&self, kind: WorldKind) -> Outcome<Options<'_>> {
        let bot = ("--bot", self.bot.is_some());
        let max_steps = ("--max-steps", self.max_steps.is_some());
        match kind {
            WorldKind::Adventure => {}
            WorldKind::Ludo => refuse_flags(LUDO, &[bot, max_steps])?,
            WorldKind::TicTacToe => refuse_flags(TICTACTOE, &[max_steps])?,
        }
        Ok(Options {
            seed: self.seed.or_fresh(),
            games: self.games.map(u64::from),
            bot: self.bot.as_deref(),
            max_steps: self.max_steps.map(u64::from),
            is_charted: self.plot.is_some(),
        })
    }

    fn failure(&self, kind: WorldKind, refusal: Refusal) -> Failure {
        let game = match kind {
            WorldKind::Adventure => "an adventure",
            WorldKind::Ludo => LUDO,
            WorldKind::TicTacToe => TICTACTOE,
        };
        match refusal {
            Refusal::NoSuchBot(names) => Failure::wrong_call(
                format!(
                    "{game} has no bot called `{}`",
                    self.bot.as_deref().unwrap_or_default()
                ),
                format!("use one of these after --bot: {}", names.join(", ")),
            ),
            Refusal::TooLong => Failure::wrong_call(
                "this simulation is over the limit of a million million steps, and would run for hours",
                "ask for fewer --games, or get an exact answer from `engine solve`",
            ),
        }
    }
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

fn write_chart(mut chart: Chart, path: &Path, presentation: &Presentation) -> Outcome {
    // Before they are escaped: `--ascii` can turn another character into a `<`.
    for words in chart.words() {
        *words = presentation.shown(words).into_owned();
    }
    disk::write(path, &chart.svg())
}
