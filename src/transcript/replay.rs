//! Plays a transcript, and checks each reply.

use std::ops::Range;

use serde::Serialize;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::player::{Answer, shown};
use super::write::write_reply;
use super::{Check, Complaint, Player, Step, Transcript};
use crate::check;
use crate::diagnostic::{Quoted, suggest_or_list};
use crate::game::Setback;
use crate::lang::without_diacritics;
use crate::world::logic::Ending;

pub(crate) struct Replayed {
    /// The first reply that is not as written.
    pub(crate) mismatch: Option<Mismatch>,
    /// The first failure that accepting the new replies would not mend.
    pub(crate) fault: Option<Fault>,
    /// The transcript with each written reply as it is now, and all else as it was.
    pub(crate) updated: String,
    pub(crate) changed_replies: usize,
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

impl Transcript<'_> {
    pub(crate) fn replay(&self, player: &mut Player) -> Replayed {
        let mut replayed = Replayed {
            mismatch: None,
            fault: None,
            updated: String::new(),
            changed_replies: 0,
        };
        let mut copied = 0;
        for step in &self.steps {
            let answer = match step.command {
                Some(command) => player.send(command),
                None => Answer {
                    text: player.opening().to_owned(),
                    setback: None,
                },
            };
            if let Some(lines) = &step.reply
                && let Some(mismatch) = self.compare(step, lines, &answer.text)
            {
                replayed.mismatch.get_or_insert(mismatch);
                replayed.changed_replies += 1;
                copy(&self.lines[copied..lines.start], &mut replayed.updated);
                write_reply(&answer.text, &mut replayed.updated);
                let remarks = self.lines[lines.clone()]
                    .iter()
                    .filter(|line| line.trim_start().starts_with(['#', '@']));
                copy(remarks, &mut replayed.updated);
                copied = lines.end;
            }
            if replayed.fault.is_none() {
                let complaint = step.verify(&answer, player).err();
                replayed.fault = complaint.map(|complaint| Fault {
                    complaint,
                    reply: answer.text,
                });
            }
        }
        copy(&self.lines[copied..], &mut replayed.updated);
        replayed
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
        let complaint = complaint.help("if the new text is right, accept it with --update");
        Some(Mismatch {
            complaint,
            expected,
            actual,
        })
    }
}

impl Step<'_> {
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
