//! `oops`, which plays a command again with another word for the one that was not understood.

use super::Game;
use super::commands::Flow;
use crate::adventure::Action;
use crate::lang::catalogue::dialogue;
use crate::library::positions;
use crate::parser::{Command, Problem};
use crate::world::Verb;

/// A command that failed, without the word that it failed on.
#[derive(Clone, Debug)]
pub(super) struct Slip {
    before: String,
    after: String,
    /// The word of "Did you mean ...?"
    pub(super) suggestion: Option<String>,
}

impl Game {
    pub(super) fn note_slip(&mut self, typed: &str, problem: &Problem) {
        let word = self.parser().wrong_word(typed, problem);
        self.conversation.slip = word.map(|word| Slip {
            before: typed[..word.start].to_owned(),
            after: typed[word.end..].to_owned(),
            suggestion: None,
        });
    }

    /// The word that was suggested, if the command is a yes to it.
    pub(super) fn accepted_suggestion(&self, parsed: &Result<Command, Problem>) -> Option<String> {
        let suggestion = self.conversation.slip.as_ref()?.suggestion.as_ref()?;
        let yes = Action::bare(Verb::Library(positions::YES));
        matches!(parsed, Ok(Command::Act { actions, .. }) if actions[..] == [yes])
            .then(|| suggestion.clone())
    }

    pub(super) fn oops(&mut self, word: &str) -> Flow {
        let word = word.trim_start_matches([',', ':', ' ']);
        match self.conversation.slip.take_if(|_| !word.is_empty()) {
            Some(Slip { before, after, .. }) => self.read(&format!("{before}{word}{after}")),
            None => self.not_understood(&dialogue::NOTHING_TO_CORRECT, &[]),
        }
        Flow::Stop
    }
}
