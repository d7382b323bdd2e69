//! In format 2, what players type that is no command of this game: a lone name, password or number,
//! the settings of other engines, and the walls and the sky that every place has.

use super::roles::Role;
use super::{Command, Parser, Problem, Reading, Token, tokenize};
use crate::lang::catalogue::{dialogue, prose};
use crate::library::positions;
use crate::world::{Noun, Verb};

impl Parser<'_> {
    /// For tokens that start with no command.
    pub(super) fn fragment(&self, tokens: &[Token<'_>]) -> Option<Reading> {
        (self.awaited_words(tokens).map(Ok))
            .or_else(|| self.lone_name(tokens))
            .or_else(|| self.remark(tokens).map(Ok))
    }

    /// A password or a code, which is said or typed if a rule waits for just that.
    fn awaited_words(&self, tokens: &[Token<'_>]) -> Option<Command> {
        let verbs = [Verb::SAY, Verb::Library(positions::TYPE)];
        let mut commands =
            (verbs.into_iter()).filter_map(|verb| self.open_action(verb, tokens).ok());
        commands.find(|command| {
            let first = command.action().and_then(|action| action.first);
            matches!(first, Some(Noun::Text(Some(_)) | Noun::Number(_))) && !self.is_idle(command)
        })
    }

    /// A name alone asks for a look.
    fn lone_name(&self, tokens: &[Token<'_>]) -> Option<Reading> {
        if self.fitting(tokens).is_empty() {
            return Some(Ok(Command::Feature(
                Verb::EXAMINE,
                self.feature_named(tokens)?,
            )));
        }
        Some(self.action(Verb::EXAMINE, tokens))
    }

    fn remark(&self, tokens: &[Token<'_>]) -> Option<Command> {
        let remarks = [
            (Role::Verbosity, &dialogue::ALWAYS_VERBOSE),
            (Role::Notification, &dialogue::ALWAYS_NOTIFIED),
            (Role::Transcript, &dialogue::NO_TRANSCRIPT),
        ];
        match tokens {
            [only] if only.word.bytes().all(|byte| byte.is_ascii_digit()) => {
                Some(Command::Remark(&dialogue::NO_CHOICES))
            }
            // "script off"
            [first] | [first, _] => (remarks.into_iter())
                .find(|&(role, _)| self.dictionary.plays(first, role))
                .map(|(_, message)| Command::Remark(message)),
            _ => None,
        }
    }

    /// Denying that there is a floor would be absurd.
    pub(super) fn about_surroundings(&self, problem: &Problem) -> Option<Command> {
        let Problem::Unseen { verb, words } = problem else {
            return None;
        };
        let is_meant = self.is_surroundings(&tokenize(words))
            && !self.names_things(words)
            && !self.view.is_dark(self.view.here());
        is_meant.then_some(Command::Remark(match *verb {
            Verb::EXAMINE => &dialogue::NOTHING_NOTABLE,
            _ => &prose::ONLY_A_FEATURE,
        }))
    }

    pub(super) fn is_surroundings(&self, tokens: &[Token<'_>]) -> bool {
        let mut roles = [Role::Floor, Role::Surroundings, Role::Myself].into_iter();
        roles.any(|role| self.only_word(tokens, role).is_some())
    }
}
