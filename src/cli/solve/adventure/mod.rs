//! `engine solve` for an adventure: whether it can be won, how, and where a player can get stuck.

mod page;

use std::time::Instant;

use serde_json::json;

use super::Job;
use crate::check;
use crate::cli::failure::despite_closed_output;
use crate::cli::{Failure, Outcome, report};
use crate::parser::Prefer;
use crate::solve::{Budget, Coverage, DeadEnd, Question, Solution, Verdict, solve};
use crate::world::logic::Condition;
use crate::world::{Adventure, World};
use page::Page;

const USUAL_SECONDS: f64 = 5.0;
const USUAL_MEBIBYTES: u32 = 512;
/// Not a fresh one, so that the same world always gets the same answer.
const USUAL_SEED: u64 = 1;

pub(super) fn run(world: &World, adventure: &Adventure, job: &mut Job<'_>) -> Outcome {
    let arguments = job.arguments;
    let goal = arguments
        .goal
        .as_deref()
        .map(|text| parse_goal(adventure, text))
        .transpose()?;
    let (started, seconds) = (Instant::now(), arguments.budget.unwrap_or(USUAL_SECONDS));
    let solution = solve(&Question {
        world,
        adventure,
        goal: goal.as_ref(),
        first_seed: arguments.seed.seed.unwrap_or(USUAL_SEED),
        language: job.voice.language,
        spelling: if arguments.presentation.json {
            Prefer::Ids
        } else {
            Prefer::Names
        },
        budget: Budget {
            used: &|| started.elapsed().as_secs_f64() / seconds,
            bytes: (arguments.memory.unwrap_or(USUAL_MEBIBYTES) as usize).saturating_mul(1 << 20),
            is_thorough: arguments.budget.is_some(),
        },
    });
    let written = if arguments.presentation.json {
        job.console.json(&as_json(&solution))
    } else {
        let page = Page {
            solution: &solution,
            goal: arguments.goal.as_deref(),
            asked_seed: arguments.seed.seed,
        };
        job.console.show(&page.output())
    };
    despite_closed_output(written.and_then(|()| job.console.flush()))?;
    match solution.verdict() {
        Verdict::Winnable => Ok(()),
        Verdict::Sometimes | Verdict::Unwinnable => Err(Failure::Rejected),
        Verdict::Unknown => Err(Failure::Undecided),
    }
}

pub(super) fn parse_seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse::<f64>().ok();
    seconds
        .filter(|seconds| seconds.is_finite() && *seconds > 0.0)
        .ok_or("give a number of seconds above 0, such as 30 or 0.5")
}

fn parse_goal(adventure: &Adventure, text: &str) -> Outcome<Condition> {
    check::condition_from(adventure, text, "--goal").map_err(|error| {
        report::show(&error.0);
        Failure::Unreadable
    })
}

fn as_json(solution: &Solution) -> serde_json::Value {
    let verdict = solution.verdict();
    let losing = solution
        .losing_layout
        .as_ref()
        .filter(|_| verdict == Verdict::Sometimes);
    let dead_end = |dead_end: &DeadEnd| {
        json!({
            "commands": dead_end.script.commands,
            "seed": dead_end.script.seed,
            "mistake": dead_end.mistake,
            "reason": dead_end.reason,
        })
    };
    json!({
        "verdict": match verdict {
            Verdict::Winnable => "winnable",
            Verdict::Sometimes => "sometimes",
            Verdict::Unwinnable => "unwinnable",
            Verdict::Unknown => "unknown",
        },
        "seed": solution.walkthrough.as_ref().map(|script| script.seed),
        "walkthrough": solution.walkthrough.as_ref().map_or(&[][..], |script| &script.commands),
        "all_layouts": solution.holds_for_all_layouts(),
        "losing_seed": losing.and_then(|layout| layout.seed),
        "dead_ends": Vec::from_iter(solution.dead_ends.iter().map(dead_end)),
        "complete": solution.coverage == Coverage::Complete,
        "reason": solution.obstacle.as_ref().or(losing.map(|layout| &layout.reason)),
        "layouts_won": solution.layouts_won,
        "situations": solution.situations,
    })
}
