//! The answer about an adventure, in words for its author.

use crate::api::solve::{
    Coverage, DeadEnd, Limit, Script, Solution, SolveOptions, USUAL_SEED, Verdict,
};
use crate::api::{Output, Style};
use crate::cli::figures::counted;

const SEEDS_THAT_SHOW_LUCK: u64 = 10;
const COLUMNS: usize = 80;

pub(super) struct Page<'a> {
    pub(super) solution: &'a Solution,
    pub(super) options: &'a SolveOptions,
}

impl Page<'_> {
    pub(super) fn output(&self) -> Output {
        let solution = &self.solution.findings;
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
            self.solution
                .dead_ends
                .iter()
                .zip(1..)
                .map(|(each, number)| dead_end(number, each)),
        );
        paragraphs.extend(self.coverage());
        let mut output = Output::default();
        for paragraph in paragraphs {
            output.paragraph();
            output.line(Style::Plain, |line| line.push_str(&paragraph));
        }
        output
    }

    fn verdict(&self) -> String {
        let solution = &self.solution.findings;
        let won = self
            .options
            .goal
            .as_ref()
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
                "Unknown: it was shown neither that the game can be {won} nor that it cannot.{}{}\n{}",
                losing.unwrap_or_default(),
                String::from_iter(
                    solution
                        .suspects
                        .iter()
                        .map(|hint| format!("\nNo win was found, though {hint}."))
                ),
                self.advice("may still find a win"),
            ),
        }
    }

    fn walkthrough(&self, script: &Script) -> String {
        let first = self.options.seed.unwrap_or(USUAL_SEED);
        let apology = match script.seed.wrapping_sub(first) {
            failed if failed >= SEEDS_THAT_SHOW_LUCK => {
                format!("It may take luck: no win was found with the first {failed} seeds.\n")
            }
            1.. if self.options.seed.is_some() => format!("No win was found with seed {first}. "),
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
        let solution = &self.solution.findings;
        let other = if solution.dead_ends.is_empty() {
            ""
        } else {
            "other "
        };
        solution.walkthrough.as_ref()?;
        Some(match solution.coverage {
            Coverage::Complete => format!("There is no {other}way to get stuck."),
            Coverage::AllButFights => format!(
                "There is no {other}way to get stuck, except perhaps by being too weak for a fight.\n\
                 `engine odds` shows which fights are dangerous."
            ),
            Coverage::AllButUnshown => {
                "There may be more ways to get stuck, which are too many to list \
                or take too rare a run of luck to show."
                    .to_owned()
            }
            Coverage::Partial => format!(
                "No {other}way to get stuck was found, but there may be one: \
                 only the likely mistakes were tried.\n{}",
                self.advice("tries more mistakes, and the rest is for people to find by playing")
            ),
        })
    }

    /// Why the search did not finish, and what to do. `gain` is what more time brings even so.
    fn advice(&self, gain: &str) -> String {
        let situations = counted(self.solution.findings.situations, "situation");
        match self.solution.findings.limit {
            Limit::Time => {
                format!("The time ran out after {situations}. For more, raise --budget SECONDS.")
            }
            Limit::Memory => {
                format!("The memory ran out after {situations}. For more, raise --memory MIB.")
            }
            Limit::Size => format!(
                "The world has too many situations to try them all, which is no fault in it.\n\
                 A longer --budget SECONDS {gain}."
            ),
        }
    }
}

fn dead_end(number: usize, dead_end: &DeadEnd) -> String {
    let DeadEnd {
        commands,
        seed,
        mistake,
        reason,
    } = dead_end;
    let mut text = format!("{number}. By {mistake}.\n   Then {reason}.\n");
    let mut line = format!("   With --seed {seed}:");
    if commands.is_empty() {
        line += " no command is needed";
    }
    // A line never breaks inside a command.
    for command in runs_of(commands) {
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
