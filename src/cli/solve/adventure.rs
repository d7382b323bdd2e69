//! `engine solve` for an adventure: whether it can be won, how, and where a player can get stuck.

use std::time::Instant;

use serde_json::json;

use super::Job;
use crate::analysis::solve::{
    Budget, Coverage, DeadEnd, Question, Script, Solution, Verdict, solve,
};
use crate::check;
use crate::cli::failure::despite_closed_output;
use crate::cli::figures::counted;
use crate::cli::{Failure, Outcome, report};
use crate::logic::Condition;
use crate::world::{Adventure, World};

const USUAL_SECONDS: f64 = 5.0;
const USUAL_MEBIBYTES: u32 = 512;
/// Not a fresh one, so that the same world always gets the same answer.
const USUAL_SEED: u64 = 1;
const SEEDS_THAT_SHOW_LUCK: u64 = 10;
const COLUMNS: usize = 80;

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
        job.console.write(&(page.paragraphs().join("\n\n") + "\n"))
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

/// The answer for an author.
struct Page<'a> {
    solution: &'a Solution,
    goal: Option<&'a str>,
    asked_seed: Option<u64>,
}

impl Page<'_> {
    fn paragraphs(&self) -> Vec<String> {
        let solution = self.solution;
        let mut paragraphs = vec![self.verdict()];
        paragraphs.extend(
            solution
                .walkthrough
                .iter()
                .map(|script| self.walkthrough(script)),
        );
        if !solution.dead_ends.is_empty() {
            let ways = counted(solution.dead_ends.len(), "way");
            paragraphs.push(format!(
                "A player can get stuck, so that the game goes on but cannot be won, in {ways}:"
            ));
        }
        paragraphs.extend(
            solution
                .dead_ends
                .iter()
                .zip(1..)
                .map(|(each, number)| dead_end(number, each)),
        );
        paragraphs.extend(self.coverage());
        paragraphs
    }

    fn verdict(&self) -> String {
        let solution = self.solution;
        let won = self
            .goal
            .map_or("won".to_owned(), |goal| format!("won with `{goal}`"));
        let losing = solution.losing_layout.as_ref().map(|layout| {
            let which = layout
                .seed
                .map_or("a rare layout".to_owned(), |seed| format!("seed {seed}"));
            format!("\nWith {which} it cannot: {}.", layout.reason)
        });
        match solution.verdict() {
            Verdict::Winnable if solution.wins_every_layout => {
                format!("Winnable: the game can always be {won}.")
            }
            Verdict::Winnable => format!(
                "Winnable: the game can be {won}.\nThat is shown for {} of the {} tried, not for every one that chance can draw.",
                solution.layouts_won,
                counted(solution.layouts_tried, "layout"),
            ),
            Verdict::Sometimes => format!(
                "Sometimes: whether the game can be {won} depends on what is drawn at the start.{}",
                losing.unwrap_or_default()
            ),
            Verdict::Unwinnable => {
                let obstacle = solution.obstacle.as_deref().unwrap_or_default();
                format!(
                    "Unwinnable: the game cannot be {won}.\nWhat stands in the way: {obstacle}."
                )
            }
            Verdict::Unknown if solution.has_lucky_win => format!(
                "Unknown: the game can be {won} in principle, but it takes more luck than any seed that was tried.{}",
                losing.unwrap_or_default()
            ),
            Verdict::Unknown => format!(
                "Unknown: it was shown neither that the game can be {won} nor that it cannot.{}\nThe search stopped after {}. {MORE_BUDGET}",
                losing.unwrap_or_default(),
                counted(solution.situations, "situation"),
            ),
        }
    }

    fn walkthrough(&self, script: &Script) -> String {
        let first = self.asked_seed.unwrap_or(USUAL_SEED);
        let apology = match script.seed.wrapping_sub(first) {
            failed if failed >= SEEDS_THAT_SHOW_LUCK => {
                format!("It may take luck: no win was found with the first {failed} seeds.\n")
            }
            1.. if self.asked_seed.is_some() => format!("No win was found with seed {first}. "),
            _ => String::new(),
        };
        let heading = format!(
            "{apology}A win in {}, with --seed {}",
            counted(script.commands.len(), "command"),
            script.seed
        );
        let lines = script
            .commands
            .iter()
            .map(|command| format!("\n  {command}"));
        heading + if script.commands.is_empty() { "." } else { ":" } + &lines.collect::<String>()
    }

    fn coverage(&self) -> Option<String> {
        let solution = self.solution;
        let other = if solution.dead_ends.is_empty() {
            ""
        } else {
            "other "
        };
        solution.walkthrough.as_ref()?;
        Some(match solution.coverage {
            Coverage::Complete => format!("There is no {other}way to get stuck."),
            Coverage::AllButFights => {
                format!("There is no {other}way to get stuck, except perhaps by being too weak for a fight.")
            }
            Coverage::AllButUnshown => {
                "There may be more ways to get stuck, which are too many to list or take too rare a run of luck to show.".to_owned()
            }
            Coverage::Partial => format!(
                "No {other}way to get stuck was found, but there may be one: the search stopped after {} and a look at the likely mistakes. {MORE_BUDGET}",
                counted(solution.situations, "situation")
            ),
        })
    }
}

const MORE_BUDGET: &str = "To search for longer, add --budget SECONDS.";

fn dead_end(number: usize, dead_end: &DeadEnd) -> String {
    let DeadEnd {
        script,
        mistake,
        reason,
    } = dead_end;
    let mut text = format!("{number}. By {mistake}.\n   Then {reason}.\n");
    let mut line = format!("   With --seed {}:", script.seed);
    if script.commands.is_empty() {
        line += " no command is needed";
    }
    // A line never breaks inside a command.
    for command in runs_of(&script.commands) {
        if line.chars().count() + command.chars().count() + 2 > COLUMNS {
            text += &(std::mem::replace(&mut line, "    ".to_owned()) + "\n");
        }
        line += &format!(" {command},");
    }
    text + line.trim_end_matches(',')
}

/// The commands, with each long run of one command told once.
fn runs_of(commands: &[String]) -> Vec<String> {
    let runs = commands.chunk_by(|one, other| one == other);
    let told = runs.map(|run| {
        if run.len() > 3 {
            format!("{} ({} times)", run[0], run.len())
        } else {
            run.join(", ")
        }
    });
    told.collect()
}
