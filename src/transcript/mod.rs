//! Transcripts: a game written down, so that it can be played again and checked.
//!
//! Every line of a reply starts with a bar, so nothing that a world says can be read as a command
//! or a check. `docs/testing.md` describes the format.

mod coverage;
mod parse;
mod path;
mod player;
mod replay;
#[cfg(test)]
mod tests;
mod write;

use std::ops::Range;

use serde::Serialize;

pub(crate) use coverage::{Coverage, Reached};
pub(crate) use player::Player;
pub(crate) use replay::{Departure, TestFailure};
pub(crate) use write::{is_recording, recorded_step};

/// The newest format that this engine reads, and the one that it writes.
const FORMAT: u64 = 1;

pub(crate) struct Transcript<'a> {
    lines: Vec<&'a str>,
    pub(crate) setup: Setup,
    /// The first is the opening of the game, which has no command.
    steps: Vec<Step<'a>>,
}

/// How the game is started.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Setup {
    pub(crate) seed: Option<u64>,
    pub(crate) lang: Option<String>,
    pub(crate) name: Option<String>,
    pub(crate) set: Vec<String>,
    pub(crate) ascii: bool,
}

#[derive(Default)]
struct Step<'a> {
    /// The index of the command's line.
    line: usize,
    command: Option<&'a str>,
    /// The indexes of the lines that give the whole reply.
    reply: Option<Range<usize>>,
    /// Each with the index of its line.
    checks: Vec<(usize, Check)>,
}

enum Check {
    Contains(String),
    Lacks(String),
    Holds(String),
    Ending(String),
}

/// Something wrong with a transcript, or with the world that it is played in.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Complaint {
    /// Counted from 1.
    pub(crate) line: usize,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
}

impl Complaint {
    pub(crate) fn new(index: usize, message: impl Into<String>) -> Complaint {
        Complaint {
            line: index + 1,
            message: message.into(),
            help: None,
        }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Complaint {
        Complaint {
            help: Some(help.into()),
            ..self
        }
    }
}

impl Transcript<'_> {
    /// Each command, after the number of its line.
    pub(crate) fn typed(&self) -> impl Iterator<Item = (usize, &str)> {
        let steps = self.steps.iter();
        steps.filter_map(|step| Some((step.line + 1, step.command?)))
    }

    pub(crate) fn commands(&self) -> usize {
        self.steps.len() - 1
    }
}
