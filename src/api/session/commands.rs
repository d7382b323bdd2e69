//! The commands that start with `@`, and their answers in words.

use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use super::Session;
use super::prospect::Prospect;
use crate::api::{Game, LONGEST_LINE, Location, Style};
use crate::diagnostic::{Quoted, suggest_or_list};
use crate::game::debug::{Fact, Fate, Objection, Reason, Subject};
use crate::world::{Content, Entity};

const COMMANDS: [(&str, &str, &str); 6] = [
    (
        "@trace",
        "[on|off]",
        "after each turn, which rules ran, and why the others did not",
    ),
    (
        "@show",
        "[ID]",
        "the variables, or the state of a thing, a room or a rule",
    ),
    (
        "@do",
        "EFFECT",
        "apply an effect, as in `@do move player to crypt`",
    ),
    (
        "@check",
        "CONDITION",
        "test a condition, as in `@check key in player`",
    ),
    (
        "@solve",
        "[SECONDS]",
        "whether the game can still be won, and how",
    ),
    ("@help", "", "this list"),
];
const MOST_STEPS_SHOWN: usize = 10;

type Lines = Vec<String>;

/// The command in lower case and what follows it, if the line is one for debugging.
pub(super) fn split<'a>(game: &Game, line: &'a str) -> Option<(String, &'a str)> {
    let is_ours = |text: &&str| text.starts_with('@') && line.len() <= LONGEST_LINE;
    let line = Some(line.trim()).filter(|text| game.is_debugged() && is_ours(text))?;
    let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let rest = rest.trim_start();
    let unquoted = rest.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    Some((command.to_lowercase(), unquoted.unwrap_or(rest)))
}

/// The effect of a line that is an `@do`.
pub(super) fn effect_in<'a>(game: &Game, line: &'a str) -> Option<&'a str> {
    split(game, line).and_then(|(command, effect)| (command == "@do").then_some(effect))
}

/// Whether the line may change the game.
pub(super) fn is_played(game: &Game, line: &str) -> bool {
    split(game, line).is_none() || effect_in(game, line).is_some()
}

/// `false` for an `@do` that makes no sense.
pub(super) fn play(game: &mut Game, line: &str) -> bool {
    let Some(effect) = effect_in(game, line) else {
        game.send(line);
        return true;
    };
    match game.impose(line.trim(), effect) {
        Ok(has_changed) if game.reply().text().is_empty() => {
            let remark = if has_changed {
                "Done."
            } else {
                "Nothing has changed."
            };
            say(game, Style::Aside, [remark.to_owned()]);
        }
        Ok(_) => {}
        Err(objection) => {
            object(game, objection);
            return false;
        }
    }
    true
}

/// The words that could finish `partial` in a command for debugging. `None` for any other line.
pub(crate) fn debug_completions(game: &Game, before: &str, partial: &str) -> Option<Vec<String>> {
    split(game, &format!("{before}{partial}"))?;
    let words = match before.trim() {
        "" => Vec::from(COMMANDS.map(|(name, ..)| name)),
        _ => Vec::from_iter(game.view().world.ids().map(|(id, _)| id)),
    };
    let fits = |word: &&str| word.starts_with(partial) && !word.contains(' ');
    Some(words.into_iter().filter(fits).map(str::to_owned).collect())
}

fn say(game: &mut Game, style: Style, lines: impl IntoIterator<Item = String>) {
    let output = game.output_mut();
    output.paragraph();
    for text in lines {
        output.line(style, |line| line.push_str(&text));
    }
}

fn object(game: &mut Game, Objection { message, help }: Objection) {
    game.clear_reply();
    let help = help.map(|help| format!("  help: {help}"));
    say(
        game,
        Style::Bad,
        [format!("error: {message}")].into_iter().chain(help),
    );
}

impl Session {
    /// For a command that leaves the game as it is.
    pub(super) fn answer(&mut self, line: &str, elapsed: impl Fn() -> Duration + Sync) {
        let (command, rest) = split(&self.game, line).unwrap_or_default();
        self.game.clear_reply();
        let answer = match &*command {
            "@trace" => self.switch_trace(rest),
            "@show" => self.show(rest),
            "@check" => self.check(rest),
            "@solve" => self.solve(rest, elapsed),
            "@help" | "@" => Ok(columns(COMMANDS.map(|(name, rest, meaning)| Fact {
                name: format!("{name} {rest}"),
                value: meaning.to_owned(),
            }))),
            _ => Err(Objection::new(
                format!("{} is not a command for debugging", Quoted(&command)),
                suggest_or_list(&command, COMMANDS.iter().map(|(name, ..)| *name)),
            )),
        };
        match answer {
            Ok(lines) => say(&mut self.game, Style::Plain, lines),
            Err(objection) => return object(&mut self.game, objection),
        }
        // One mostly thinks of tracing just after a turn has gone wrong.
        if command == "@trace" && self.shows_trace {
            self.show_trace();
        }
    }

    fn switch_trace(&mut self, word: &str) -> Result<Lines, Objection> {
        self.shows_trace = match &*word.to_lowercase() {
            "" => !self.shows_trace,
            "on" => true,
            "off" => false,
            _ => {
                let message = format!("`@trace` cannot be {}", Quoted(word));
                return Err(Objection::new(message, "write `on`, `off` or nothing"));
            }
        };
        let state = if self.shows_trace { "on" } else { "off" };
        Ok(vec![format!("Tracing is {state}.")])
    }

    /// Adds the trace of the last step to the reply.
    pub(super) fn show_trace(&mut self) {
        let mut lines = Vec::new();
        let step = &self.steps[self.steps.len() - 1];
        for turn in &step.trace {
            let entries = turn.entries.iter();
            let entries = Vec::from_iter(entries.filter_map(|(it, fate)| self.entry(it, fate)));
            let is_imposed = step.line.as_ref().is_some_and(|line| self.is_aside(line));
            let when = match turn.turns {
                None => "At the start".to_owned(),
                Some(_) if is_imposed => "After the effect".to_owned(),
                Some(before) => format!("Turn {}", before.saturating_add(1)),
            };
            let none = if entries.is_empty() {
                " no rule matched."
            } else {
                ""
            };
            lines.push(format!("{when}:{none}"));
            lines.extend(entries);
        }
        say(&mut self.game, Style::Aside, lines);
    }

    fn entry(&self, subject: &Subject, fate: &Fate) -> Option<String> {
        let name = match subject {
            Subject::Rule(id) => id.clone(),
            Subject::Exit { room, key } => format!("the exit {key} of {room}"),
            Subject::Room(_) => return None,
        };
        let why_not = |why: &str| match subject {
            Subject::Exit { .. } => format!("is shut: {why}"),
            _ => format!("did not run: {why}"),
        };
        let fate = match fate {
            Fate::Reached => "ran".to_owned(),
            Fate::Unmet(reasons) => why_not(&explained(reasons, false).join("; ")),
            Fate::PartUnmet(reasons) => {
                format!(
                    "skipped some effects: {}",
                    explained(reasons, false).join("; ")
                )
            }
            Fate::UsedUp => why_not("it has `once`, and has run before"),
            Fate::RanThisTurn => why_not("it has run in this turn already"),
            Fate::GameOver => why_not("the game had ended"),
            Fate::Forestalled(by) => why_not(&format!("{by} took the action's place")),
            Fate::ActionRefused => why_not("the action was refused"),
        };
        Some(format!("  {name}{} {fate}", at(self.location(subject))))
    }

    /// Where a part of a trace is written.
    pub(crate) fn location(&self, subject: &Subject) -> Option<Location> {
        let Content::Adventure(world) = &self.world.content else {
            return None;
        };
        match subject {
            Subject::Rule(id) | Subject::Room(id) => self.world.location(world.entity(id)?),
            Subject::Exit { room, key } => {
                let room = world.entity(room).and_then(Entity::room)?;
                let mut exits = world.rooms[room].exits.iter();
                let exit = exits.find(|exit| *world.directions[exit.direction] == **key)?;
                self.world.exit_location(room, exit.direction)
            }
        }
    }

    fn show(&self, id: &str) -> Result<Lines, Objection> {
        if id.is_empty() {
            return Ok(columns(self.game.variables()));
        }
        let facts = self.game.facts_about(id)?;
        let heading = format!("{id}{}", at(self.location(&Subject::Rule(id.to_owned()))));
        let facts = columns(facts).into_iter().map(|line| format!("  {line}"));
        Ok([heading].into_iter().chain(facts).collect())
    }

    fn check(&self, condition: &str) -> Result<Lines, Objection> {
        let (holds, reasons) = self.game.weigh(condition)?;
        let verdict = if holds { "True" } else { "False" };
        Ok(vec![format!(
            "{verdict}: {}",
            explained(&reasons, holds).join("; ")
        )])
    }

    fn solve(
        &self,
        seconds: &str,
        elapsed: impl Fn() -> Duration + Sync,
    ) -> Result<Lines, Objection> {
        let budget = (!seconds.is_empty()).then(|| {
            let budget = seconds.parse().ok().map(Duration::try_from_secs_f64);
            let budget = budget.and_then(Result::ok).filter(|it| !it.is_zero());
            budget.ok_or_else(|| {
                let message = format!("{} is not a number of seconds", Quoted(seconds));
                Objection::new(message, "write `@solve` alone, or as in `@solve 30`")
            })
        });
        Ok(match self.prospect(budget.transpose()?, elapsed) {
            Prospect::Won => vec!["The game is won.".to_owned()],
            Prospect::Winnable(steps) => {
                let (count, plural) = (steps.len(), if steps.len() == 1 { "" } else { "s" });
                let mut lines = vec![format!(
                    "The game can still be won, in {count} command{plural}:"
                )];
                lines.extend(
                    steps
                        .iter()
                        .take(MOST_STEPS_SHOWN)
                        .map(|step| format!("  {step}")),
                );
                let more = count.saturating_sub(MOST_STEPS_SHOWN);
                lines.extend((more > 0).then(|| format!("  ... and {more} more")));
                lines
            }
            Prospect::Lost {
                at: number,
                is_exact,
                reason,
                blame,
            } => {
                let when = match &self.steps[number].line {
                    None => "It was lost from the start.".to_owned(),
                    Some(line) => format!(
                        "It was lost at command {number}, {}{}.",
                        Quoted(line.trim()),
                        if is_exact { "" } else { ", or earlier" }
                    ),
                };
                let see =
                    (blame.culprit).map(|culprit| format!("See {culprit}{}.", at(blame.location)));
                let reason = format!("What stands in the way: {reason}.");
                ["The game can no longer be won.".to_owned(), when, reason]
                    .into_iter()
                    .chain(see)
                    .collect()
            }
            Prospect::NeedsLuck => vec![
                "The game can be won in principle, but no win was found with this seed's dice."
                    .to_owned(),
            ],
            Prospect::Unknown => vec![
                "It was shown neither that the game can still be won nor that it cannot."
                    .to_owned(),
                "More time may tell, as in `@solve 60`.".to_owned(),
            ],
        })
    }
}

fn at(location: Option<Location>) -> String {
    let shown = |at: Location| format!(" ({}:{})", at.file(), at.line());
    location.map(shown).unwrap_or_default()
}

fn explained(reasons: &[Reason], holds: bool) -> Lines {
    let verb = if holds { "holds" } else { "fails" };
    let one = |Reason { test, values }: &Reason| match values.is_empty() {
        true => format!("`{test}` {verb}"),
        false => format!("`{test}` {verb}, as {}", values.join(" and ")),
    };
    reasons.iter().map(one).collect()
}

fn columns(facts: impl Into<Vec<Fact>>) -> Lines {
    /// One long id does not widen the whole table.
    const WIDEST: usize = 24;
    let facts = facts.into();
    let widest = facts.iter().map(|fact| fact.name.width()).max();
    let line = |Fact { name, value }: Fact| {
        let padding = widest
            .unwrap_or(0)
            .min(WIDEST)
            .saturating_sub(name.as_str().width());
        format!("{name}{}  {value}", " ".repeat(padding))
    };
    facts.into_iter().map(line).collect()
}
