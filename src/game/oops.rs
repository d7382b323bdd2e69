//! `oops`, which plays a command again with another word for the one that was not understood.

use super::Game;
use super::commands::Flow;
use crate::lang::catalogue::dialogue;
use crate::parser::Problem;

/// A command that failed, without the word that it failed on.
#[derive(Clone, Debug)]
pub(super) struct Slip {
    before: String,
    after: String,
}

impl Game {
    pub(super) fn note_slip(&mut self, typed: &str, problem: &Problem) {
        let word = self.parser().wrong_word(typed, problem);
        self.conversation.slip = word.map(|word| Slip {
            before: typed[..word.start].to_owned(),
            after: typed[word.end..].to_owned(),
        });
    }

    pub(super) fn oops(&mut self, word: &str) -> Flow {
        let word = word.trim_start_matches([',', ':', ' ']);
        match self.conversation.slip.take_if(|_| !word.is_empty()) {
            Some(Slip { before, after }) => self.read(&format!("{before}{word}{after}")),
            None => self.not_understood(&dialogue::NOTHING_TO_CORRECT, &[]),
        }
        Flow::Stop
    }
}
