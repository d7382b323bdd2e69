//! Plays a transcript, and checks each reply.

use std::ops::Range;

use serde::Serialize;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::path::{self, Path};
use super::player::{Answer, shown};
use super::write::write_reply;
use super::{Check, Complaint, Player, Step, Transcript};
use crate::check;
use crate::diagnostic::{Quoted, suggest_or_list};
use crate::game::Setback;
use crate::lang::without_diacritics;
use crate::world::logic::Ending;

pub(crate) struct Replayed {
    /// In the order of the lines, for as long as the game keeps to the transcript's path.
    pub(crate) failures: Vec<TestFailure>,
    pub(crate) departure: Option<Departure>,
    /// The transcript with each written reply as it is now, and all else as it was.
    pub(crate) updated: String,
    pub(crate) changed_replies: usize,
}

/// Where a game leaves the path of its transcript, if something fails after that.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Departure {
    /// Counted from 1.
    pub(crate) line: usize,
    /// How many failures follow.
    pub(crate) hidden: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TestFailure {
    /// The transcript cannot be played at all.
    Unplayable(Complaint),
    /// A reply is not as written.
    Mismatch(Mismatch),
    /// Accepting the new replies would not mend this one.
    Fault(Fault),
}

#[derive(Serialize)]
pub(crate) struct Mismatch {
    pub(crate) complaint: Complaint,
    pub(crate) expected: String,
    pub(crate) actual: String,
}

#[derive(Serialize)]
pub(crate) struct Fault {
    pub(crate) complaint: Complaint,
    pub(crate) reply: String,
}

impl TestFailure {
    pub(crate) fn complaint(&self) -> &Complaint {
        match self {
            TestFailure::Unplayable(complaint)
            | TestFailure::Mismatch(Mismatch { complaint, .. })
            | TestFailure::Fault(Fault { complaint, .. }) => complaint,
        }
    }
}

impl Transcript<'_> {
    pub(crate) fn replay(&self, player: &mut Player) -> Replayed {
        let (mut updated, mut copied, mut changed_replies) = (String::new(), 0, 0);
        let (mut failures, mut path, mut last_on_path) = (Vec::new(), Path::default(), None);
        for (position, step) in self.steps.iter().enumerate() {
            let answer = match step.command {
                Some(command) => player.send(command),
                None => Answer {
                    text: player.opening().to_owned(),
                    setback: None,
                    has_refusal: false,
                },
            };
            let written = step.reply.as_ref();
            let mismatch = written.and_then(|lines| self.compare(step, lines, &answer.text));
            if let Some(lines) = written.filter(|_| mismatch.is_some()) {
                changed_replies += 1;
                copy(&self.lines[copied..lines.start], &mut updated);
                write_reply(&answer.text, &mut updated);
                let remarks = self.lines[lines.clone()]
                    .iter()
                    .filter(|line| line.trim_start().starts_with(['#', '@']));
                copy(remarks, &mut updated);
                copied = lines.end;
            }
            let fault = step.verify(&answer, player).err();
            if mismatch.is_none() && fault.is_none() {
                path.keep();
                continue;
            }
            let expected = mismatch.as_ref().map(|mismatch| &*mismatch.expected);
            let is_off = fault.as_ref().is_some_and(|it| !step.is_of_words(it));
            let departure = path.stray(player, &answer, expected);
            last_on_path = last_on_path.or(match departure {
                Some(path::Departure::Previous) if !is_off => Some(position - 1),
                _ => (is_off || departure.is_some()).then_some(position),
            });
            let reply = answer.text;
            let fault = fault.map(|complaint| TestFailure::Fault(Fault { complaint, reply }));
            let both = mismatch.map(TestFailure::Mismatch).into_iter().chain(fault);
            failures.extend(both.map(|failure| (position, failure)));
        }
        copy(&self.lines[copied..], &mut updated);
        let is_shown = |(at, _): &(usize, _)| last_on_path.is_none_or(|last| *at <= last);
        let hidden = failures.split_off(failures.partition_point(is_shown)).len();
        Replayed {
            failures: failures.into_iter().map(|(_, failure)| failure).collect(),
            departure: last_on_path.filter(|_| hidden > 0).map(|last| Departure {
                line: self.steps[last].line + 1,
                hidden,
            }),
            updated,
            changed_replies,
        }
    }

    fn compare(&self, step: &Step<'_>, lines: &Range<usize>, reply: &str) -> Option<Mismatch> {
        let written = self.lines[lines.clone()]
            .iter()
            .filter_map(|line| line.trim_start().strip_prefix('|'));
        let expected = tidy(written.map(|line| line.strip_prefix([' ', '\u{a0}']).unwrap_or(line)));
        let actual = tidy(reply.lines());
        let complaint = match step.command {
            _ if expected == actual => return None,
            Some(command) => Complaint::new(
                step.line,
                format!("the reply to {} has changed", Quoted(command)),
            ),
            None => Complaint::new(lines.start, "the opening of the game has changed"),
        };
        Some(Mismatch {
            complaint,
            expected,
            actual,
        })
    }
}

impl Step<'_> {
    /// Whether the complaint is only about the words of the reply, and not about the game.
    fn is_of_words(&self, complaint: &Complaint) -> bool {
        self.checks.iter().any(|(index, check)| {
            index + 1 == complaint.line && matches!(check, Check::Contains(_) | Check::Lacks(_))
        })
    }

    fn verify(&self, answer: &Answer, player: &Player) -> Result<(), Complaint> {
        // Only a step that says what the reply is can be meant as a test of a refusal.
        let expects_words = self.reply.is_some()
            || self
                .checks
                .iter()
                .any(|(_, check)| matches!(check, Check::Contains(_)));
        if !expects_words && let (Some(command), Some(setback)) = (self.command, answer.setback) {
            let command = Quoted(command);
            let (message, advice) = match setback {
                Setback::NotUnderstood => (
                    format!("the game did not understand {command}"),
                    "mend the command",
                ),
                Setback::GameOver => (
                    format!("the game had ended before {command}"),
                    "remove what follows the end",
                ),
                Setback::Declined => (
                    format!("{command} failed"),
                    "save first in the same transcript, while the game goes on,",
                ),
            };
            let help = format!(
                "{advice} or, if this is meant, put `@contains` with words of the reply under it"
            );
            return Err(Complaint::new(self.line, message).help(help));
        }
        self.checks
            .iter()
            .try_for_each(|(index, check)| check.verify(*index, &answer.text, player))
    }
}

impl Check {
    fn verify(&self, index: usize, reply: &str, player: &Player) -> Result<(), Complaint> {
        let has = |phrase| words(reply).contains(&words(&shown(phrase, player.is_ascii())));
        let message = match self {
            Check::Contains(phrase) if !has(phrase) => {
                format!("the reply does not contain {}", Quoted(phrase))
            }
            Check::Lacks(phrase) if has(phrase) => {
                format!("the reply contains {}, and should not", Quoted(phrase))
            }
            Check::Holds(condition) if !holds(index, condition, player)? => {
                format!("{} does not hold", Quoted(condition))
            }
            Check::Ending(wanted) => return verify_ending(index, wanted, player),
            _ => return Ok(()),
        };
        Err(Complaint::new(index, message))
    }
}

/// `wanted` is the id of an ending, or `win` or `lose` for any that does so.
fn verify_ending(index: usize, wanted: &str, player: &Player) -> Result<(), Complaint> {
    let no_adventure =
        || Complaint::new(index, "a board game has no endings to check").help("use `@contains`");
    let view = player.game().ok_or_else(no_adventure)?.view();
    let (endings, hero) = (&view.world.endings, &view.state.hero);
    let known = endings
        .values()
        .map(|ending| &*ending.id)
        .chain(["win", "lose"]);
    if !known.clone().any(|id| id == wanted) {
        let message = format!("there is no ending called {}", Quoted(wanted));
        return Err(Complaint::new(index, message).help(suggest_or_list(wanted, known)));
    }
    let outcome = match hero.ending {
        Some(Ending::Win) => "win",
        Some(Ending::Lose) => "lose",
        None => return Err(Complaint::new(index, "the game has not ended")),
    };
    let id = hero.named_ending.map_or(outcome, |id| &endings[id].id);
    if wanted == id || wanted == outcome {
        return Ok(());
    }
    let message = format!(
        "the game has ended with {}, not with {}",
        Quoted(id),
        Quoted(wanted)
    );
    Err(Complaint::new(index, message))
}

fn holds(index: usize, condition: &str, player: &Player) -> Result<bool, Complaint> {
    let no_adventure =
        || Complaint::new(index, "a board game has no conditions to check").help("use `@contains`");
    let view = player.game().ok_or_else(no_adventure)?.view();
    let condition = check::condition(view.world, condition).map_err(|error| {
        let diagnostic = &error.diagnostics()[0];
        Complaint {
            help: diagnostic.help().map(str::to_owned),
            ..Complaint::new(index, diagnostic.message())
        }
    })?;
    Ok(view.holds(&condition))
}

fn copy<'a>(lines: impl IntoIterator<Item = &'a &'a str>, into: &mut String) {
    lines.into_iter().for_each(|line| into.extend([line, "\n"]));
}

/// Without what an editor may change unasked: spaces at the ends of lines, whether a space may
/// break, and how accents are coded.
fn tidy<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let text = Vec::from_iter(lines.map(str::trim_end)).join("\n");
    let plain = |each| if each == '\u{a0}' { ' ' } else { each };
    text.trim_end().nfc().map(plain).chain(['\n']).collect()
}

/// A phrase is found wherever the lines of a reply break, and however its quotes and dashes are set.
fn words(text: &str) -> String {
    let mut plain = String::new();
    for character in Vec::from_iter(text.split_whitespace()).join(" ").nfc() {
        match character.is_alphanumeric() || is_combining_mark(character) {
            true => plain.push(character),
            false => plain += &without_diacritics(character.encode_utf8(&mut [0; 4])),
        }
    }
    plain
}
