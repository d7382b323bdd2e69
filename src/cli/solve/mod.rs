//! `engine solve`: the exact answer to what a world asks.

mod boards;
mod page;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use page::Page;

use super::boards::{LUDO, TICTACTOE, refuse_flags, thinking};
use super::console::Console;
use super::failure::despite_closed_output;
use super::given::Given;
use super::load::load_in_language;
use super::options::{Overrides, Presentation};
use super::progress::Progress;
use super::{Failure, Outcome, report};
use crate::api::Voice;
use crate::api::solve::{Job, SideBySide, SolveError, SolveOptions, USUAL_BUDGET, Verdict};
use crate::api::{World, WorldKind};

#[derive(Args)]
pub(super) struct Arguments {
    /// A world file, or the name of a bundled world
    world: String,
    /// Count only the wins of an adventure in which this holds, as in --goal "mask in player"
    #[arg(long, value_name = "CONDITION")]
    goal: Option<String>,
    /// Seek this one of the adventure's endings, and count no other as a win
    #[arg(long, value_name = "ID")]
    ending: Option<String>,
    /// A list of commands or a transcript: your own walkthrough, or a game to judge
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// How long to search an adventure at most [default: 5, and less if the search is hopeless]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    budget: Option<Duration>,
    /// How much memory the search of an adventure may fill, in MiB [default: 512]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..))]
    memory: Option<u32>,
    /// The first seed to try for the walkthrough [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    presentation: Presentation,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse::<f64>().ok();
    seconds
        .filter(|seconds| seconds.is_finite() && *seconds > 0.0)
        .map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        .ok_or("give a number of seconds above 0, such as 30 or 0.5")
}

pub(super) fn run(mut arguments: Arguments) -> Outcome {
    let given = arguments.from.as_deref().map(Given::read).transpose()?;
    if let Some(given) = &given {
        given.set_up(
            &mut arguments.seed,
            &mut arguments.presentation,
            &mut arguments.overrides,
        );
    }
    let world = load_in_language(
        &arguments.world,
        &arguments.overrides,
        &arguments.presentation,
    )?;
    let voice = arguments.presentation.voice(&world.about)?;
    match world.kind() {
        WorldKind::Adventure => arguments.solve_adventure(&world, given.as_ref(), voice),
        WorldKind::Ludo => arguments.solve_board(&world, LUDO, voice),
        WorldKind::TicTacToe => arguments.solve_board(&world, TICTACTOE, voice),
    }
}

fn on_two_threads(one: Job<'_>, other: Job<'_>) {
    std::thread::scope(|scope| {
        scope.spawn(other);
        one();
    });
}

impl Arguments {
    fn solve_adventure(&self, world: &World, given: Option<&Given>, voice: Voice<'_>) -> Outcome {
        // Given commands mean the same whatever the locale.
        let follows_the_locale = given.is_none() || self.presentation.lang.is_some();
        let options = SolveOptions {
            goal: self.goal.clone(),
            ending: self.ending.clone(),
            seed: self.seed,
            from: given.map(Given::commands),
            budget: self.budget,
            memory: self.memory,
            lang: follows_the_locale.then(|| voice.language.to_string()),
            uses_names: !self.presentation.json,
            begun: None,
        };
        let has_two_cores = std::thread::available_parallelism().is_ok_and(|cores| cores.get() > 1);
        let side_by_side: Option<SideBySide<'_>> = has_two_cores.then_some(&on_two_threads);
        let milliseconds = |time: Duration| time.as_millis().try_into().unwrap_or(u64::MAX);
        let progress = Progress::new("Solving", milliseconds(self.budget.unwrap_or(USUAL_BUDGET)));
        let started = Instant::now();
        let elapsed = || {
            let elapsed = started.elapsed();
            progress.reach(milliseconds(elapsed));
            elapsed
        };
        let solution = world.solve_with(&options, elapsed, side_by_side);
        drop(progress);
        let solution = solution.map_err(refuse)?;
        let mut console = Console::new(&self.presentation);
        let written = if self.presentation.json {
            console.json(&solution)
        } else {
            console.show(
                &Page {
                    solution: &solution,
                    options: &options,
                    given,
                }
                .output(),
            )
        };
        despite_closed_output(written.and_then(|()| console.flush()))?;
        match solution.verdict {
            Verdict::Winnable => Ok(()),
            Verdict::Sometimes | Verdict::Unwinnable => Err(Failure::Rejected),
            Verdict::Unknown => Err(Failure::Undecided),
        }
    }

    fn solve_board(&self, world: &World, game: &str, voice: Voice<'_>) -> Outcome {
        let flags = [
            ("--goal", self.goal.is_some()),
            ("--ending", self.ending.is_some()),
            ("--from", self.from.is_some()),
            ("--budget", self.budget.is_some()),
            ("--memory", self.memory.is_some()),
        ];
        refuse_flags(game, &flags)?;
        let answer = thinking(voice, &self.presentation, |on_thought| {
            world.solve_board(on_thought)
        });
        let answer = answer.expect("the world is a board game");
        let mut console = Console::new(&self.presentation);
        if self.presentation.json {
            console.json(&answer)?;
        } else {
            console.show(&boards::describe(&answer, voice))?;
        }
        console.flush()
    }
}

fn refuse(error: SolveError) -> Failure {
    match error {
        SolveError::Goal(error) => {
            report::show(&error.0);
            Failure::Unreadable
        }
        SolveError::BoardGame | SolveError::Language | SolveError::Ending(_) => Failure::Unusable {
            message: error.to_string(),
            help: None,
        },
    }
}
