//! The answer about an adventure, in words for its author.

use crate::api::solve::{
    Blame, Coverage, DeadEnd, Limit, Script, Solution, SolveOptions, USUAL_SEED, Verdict,
};
use crate::api::{Output, Style};
use crate::cli::figures::counted;
use crate::cli::given::Given;

const SEEDS_THAT_SHOW_LUCK: u64 = 10;
const COLUMNS: usize = 80;

pub(super) struct Page<'a> {
    pub(super) solution: &'a Solution,
    pub(super) options: &'a SolveOptions,
    pub(super) given: Option<&'a Given>,
}

impl Page<'_> {
    pub(super) fn output(&self) -> Output {
        let mut paragraphs = Vec::from_iter(self.misunderstanding());
        match self
            .given
            .filter(|_| self.solution.findings.standing.is_some())
        {
            Some(given) => paragraphs.extend(self.standing(given)),
            None => {
                paragraphs.push(self.verdict());
                paragraphs.extend(self.walkthrough());
                paragraphs.extend(self.dead_ends());
                paragraphs.extend(self.coverage());
                paragraphs.extend(self.endings());
            }
        }
        let mut output = Output::default();
        for paragraph in paragraphs {
            output.paragraph();
            output.line(Style::Plain, |line| line.push_str(&paragraph));
        }
        output
    }

    fn won(&self) -> String {
        let goal = self.options.goal.as_ref();
        let ending = self.options.ending.as_ref();
        let won = ending.map_or("won".to_owned(), |id| {
            format!("brought to the ending `{id}`")
        });
        goal.map_or(won.clone(), |goal| format!("{won} with `{goal}`"))
    }

    fn endings(&self) -> Option<String> {
        let lines = self.solution.endings.iter().map(|ending| {
            let outcome = if ending.win { "a win" } else { "a loss" };
            let answer = match (ending.reachable, &ending.reason) {
                (Some(true), _) => format!(
                    "can be reached, in {}",
                    counted(ending.walkthrough.len(), "command")
                ),
                (Some(false), Some(reason)) => format!("cannot be reached: {reason}"),
                _ => "was neither reached nor ruled out".to_owned(),
            };
            format!("\n  `{}`, {outcome}, {answer}.", ending.id)
        });
        let lines = String::from_iter(lines);
        (!lines.is_empty())
            .then(|| format!("The endings, to each of which --ending ID shows the way:{lines}"))
    }

    fn verdict(&self) -> String {
        let (solution, won) = (&self.solution.findings, self.won());
        let losing = solution.losing_layout.as_ref().map(|layout| {
            let which = layout
                .seed
                .map_or("a rare layout".to_owned(), |seed| format!("seed {seed}"));
            format!("\nWith {which} it cannot: {}.", layout.reason.sentence)
        });
        let losing = losing.unwrap_or_default() + &blamed("", &self.solution.blame);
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
                "Sometimes: whether the game can be {won} depends on what is drawn at the start.{losing}"
            ),
            Verdict::Unwinnable => {
                format!("Unwinnable: the game cannot be {won}.\n{}", self.obstacle())
            }
            Verdict::Unknown if solution.has_lucky_win => format!(
                "Unknown: the game can be {won} in principle, but it takes more luck than any seed that was tried.{losing}"
            ),
            Verdict::Unknown => format!(
                "Unknown: it was shown neither that the game can be {won} nor that it cannot.{losing}\n{}{}",
                self.advice(),
                match self.given {
                    Some(_) => "",
                    None =>
                        "\nIf you know a way to win, give it with --from FILE, and mistakes are sought along it.",
                }
            ),
        }
    }

    fn obstacle(&self) -> String {
        let reason = self.solution.reason.as_deref().unwrap_or_default();
        format!("What stands in the way: {reason}.") + &blamed("", &self.solution.blame)
    }

    fn misunderstanding(&self) -> Option<String> {
        let (first, others) = self.solution.not_understood.split_first()?;
        let others = match others.len() {
            0 => String::new(),
            count => format!(", nor {} after it", counted(count, "command")),
        };
        let first = self.given?.describe(*first);
        Some(format!("The game did not understand {first}{others}."))
    }

    /// The answer about given commands that stop short of a win.
    fn standing(&self, given: &Given) -> Vec<String> {
        let (solution, won) = (&self.solution.findings, self.won());
        let after = format!(
            "after the {} given",
            counted(given.typed.commands.len(), "command")
        );
        match (&solution.walkthrough, self.solution.lost_at) {
            (Some(win), _) => {
                let rest = &win.commands[given.typed.commands.len()..];
                let more = counted(rest.len(), "more command");
                vec![
                    format!("Winnable: {after}, the game can still be {won}."),
                    format!("A win in {more}, with --seed {}{}", win.seed, listed(rest)),
                ]
            }
            (None, Some(lost_at)) => {
                let last_hope = solution
                    .standing
                    .and_then(|standing| standing.last_winnable);
                let when = match lost_at.checked_sub(1) {
                    None => "It was lost from the start".to_owned(),
                    before if before == last_hope => {
                        format!("It was lost at {}", given.describe(lost_at))
                    }
                    Some(_) => format!("It was lost at {}, or earlier", given.describe(lost_at)),
                };
                let obstacle = self.obstacle();
                vec![format!(
                    "Unwinnable: {after}, the game cannot be {won}.\n{when}.\n{obstacle}"
                )]
            }
            (None, None) if solution.has_lucky_win => vec![format!(
                "Unknown: {after}, the game can be {won} in principle, but no win was found with this seed's dice."
            )],
            (None, None) => vec![format!(
                "Unknown: {after}, it was shown neither that the game can be {won} nor that it cannot.\n{}",
                self.advice()
            )],
        }
    }

    fn walkthrough(&self) -> Option<String> {
        let Script { seed, commands } = self.solution.findings.walkthrough.as_ref()?;
        let length = counted(commands.len(), "command");
        if self.given.is_some() {
            return Some(format!(
                "Your walkthrough wins in {length}, with --seed {seed}."
            ));
        }
        let first = self.options.seed.unwrap_or(USUAL_SEED);
        let apology = match seed.wrapping_sub(first) {
            failed if failed >= SEEDS_THAT_SHOW_LUCK => {
                format!("It may take luck: no win was found with the first {failed} seeds.\n")
            }
            1.. if self.options.seed.is_some() => format!("No win was found with seed {first}. "),
            _ => String::new(),
        };
        Some(format!(
            "{apology}A win in {length}, with --seed {seed}{}",
            listed(commands)
        ))
    }

    fn dead_ends(&self) -> impl Iterator<Item = String> {
        let dead_ends = &self.solution.dead_ends;
        let ways = counted(dead_ends.len(), "way");
        let heading = (!dead_ends.is_empty()).then(|| {
            format!(
                "A player can get stuck, so that the game goes on but cannot be won, in {ways}:"
            )
        });
        let entries = (1..)
            .zip(dead_ends)
            .map(|(number, each)| dead_end(number, each));
        heading.into_iter().chain(entries)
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
                "No {other}way to get stuck was found, but there may be one: only the likely mistakes \
                were tried, in {} along the walkthrough.\n{}",
                counted(solution.situations_probed, "situation"),
                self.advice()
            ),
        })
    }

    /// Why the search did not finish, and what to do.
    fn advice(&self) -> String {
        match self.solution.findings.limit {
            Limit::Time => "The time ran out. For more, raise --budget SECONDS.".to_owned(),
            Limit::Memory => "The memory ran out. For more, raise --memory MIB.".to_owned(),
            Limit::Size if self.options.budget.is_none() => {
                "The world is so large that no proof was begun, which is no fault in it. \
                To try one anyway, raise --budget SECONDS."
                    .to_owned()
            }
            Limit::Size => {
                "The world has too many situations to try them all, which is no fault in it. \
                The rest is for people to find by playing."
                    .to_owned()
            }
            Limit::Counter => {
                "A number both rises and falls without a limit, so the situations have no end. \
                Give it a `min` and a `max`, or the rules that change it a condition, such as \
                `if = \"coins < 20\"`."
                    .to_owned()
            }
            Limit::Unsupported(feature) => format!("The solver cannot follow {feature}."),
        }
    }
}

/// What follows the heading of a list of commands.
fn listed(commands: &[String]) -> String {
    let lines = commands.iter().map(|command| format!("\n  {command}"));
    let end = if commands.is_empty() { "." } else { ":" };
    end.to_owned() + &String::from_iter(lines)
}

/// A further line, if there is something to point at.
fn blamed(indent: &str, blame: &Blame) -> String {
    match (&blame.culprit, &blame.location) {
        (Some(culprit), Some(at)) => {
            format!("\n{indent}See {culprit}, at {}:{}", at.file(), at.line())
        }
        _ => String::new(),
    }
}

fn dead_end(number: usize, dead_end: &DeadEnd) -> String {
    let DeadEnd {
        commands,
        seed,
        mistake,
        reason,
        blame,
    } = dead_end;
    let see = blamed("   ", blame);
    let mut text = format!("{number}. By {mistake}.\n   Then {reason}.{see}\n");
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
