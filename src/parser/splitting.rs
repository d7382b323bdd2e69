//! Where one command of a line ends, and the next begins.

use super::roles::Role;
use super::tokens::Tokens;
use super::{Parser, Token};
use crate::world::{Edition, Meaning, Particle, ThingId};

impl Parser<'_> {
    /// The tokens of the first command, and those after it. `line` is what they were made from.
    pub(crate) fn split_command<'s, 't>(
        &self,
        line: &str,
        tokens: &'s [Token<'t>],
    ) -> (Tokens<'t>, &'s [Token<'t>]) {
        let has_link = tokens.iter().any(|token| self.is_link(token));
        if tokens.is_empty()
            || self.two_words_for(line).is_some()
            || (has_link && self.exit_spelled_out(line, tokens).is_some())
        {
            return (Tokens::from(tokens), &[]);
        }
        let tokens = if has_link {
            self.past_links(tokens)
        } else {
            tokens
        };
        if tokens.is_empty() {
            return (Tokens::new(), tokens);
        }
        let names = self.tricky_names(tokens);
        let name_at = |start| self.name_length(&names, tokens, start);
        let (order, text) = match has_link && self.view.world.edition == Edition::Two {
            true => (
                self.address(tokens).map(|(_, start)| start),
                self.unbroken_text(line, tokens),
            ),
            false => (None, 0..0),
        };
        // All of the sentence is the order.
        let is_in_order = |position, token| {
            order.is_some_and(|start| position < start || self.is_list_link(token))
        };
        let mut command = Tokens::new();
        while let Some(token) = tokens.get(command.len()) {
            let position = command.len();
            let length = if text.contains(&position) {
                text.end - position
            } else if names.is_empty() {
                0
            } else {
                name_at(position)
            };
            if length > 0 {
                let name = tokens[position..][..length].iter().cloned();
                command.extend(name.map(|token| Token {
                    in_name: true,
                    ..token
                }));
            } else if has_link
                && !is_in_order(position, token)
                && self.ends_command(&command, tokens, name_at)
            {
                break;
            } else {
                command.push(token.clone());
            }
        }
        let rest = &tokens[command.len()..];
        (command, rest)
    }

    /// Whether the token after `command` ends it. `name_at` gives the length of a name at a position.
    fn ends_command(
        &self,
        command: &[Token<'_>],
        tokens: &[Token<'_>],
        name_at: impl Fn(usize) -> usize,
    ) -> bool {
        let (position, link) = (command.len(), &tokens[command.len()]);
        let Some(before) = command.last().filter(|_| self.is_link(link)) else {
            return false;
        };
        if position == 1 && self.is_article_after(before, link) {
            return false;
        }
        let is_later_link = |&later: &usize| self.is_link(&tokens[later]) && name_at(later) == 0;
        let next = position
            + 1
            + (position + 1..tokens.len())
                .take_while(is_later_link)
                .count();
        let after = &tokens[next..];
        if after.is_empty() {
            return true;
        }
        let is_last_link = next == position + 1;
        if !self.is_list_link(link) {
            let is_in_name = position > 1 && is_last_link && !before.in_name;
            return !(is_in_name && self.is_within_name(before, link, after));
        }
        let is_noun = || position > 1 && (name_at(next) > 0 || self.starts_with_thing(after));
        !is_last_link && !self.is_list_link(&tokens[position + 1])
            || self.starts_command(after) && !is_noun()
    }

    /// For a name that is typed in part, or is out of sight: "Dr. West" for "Dr. John West".
    fn is_within_name(&self, before: &Token<'_>, link: &Token<'_>, after: &[Token<'_>]) -> bool {
        let words = [&*before.word, &*after[0].word];
        let has_both = |&thing: &ThingId| words.iter().all(|word| self.names(thing).has_word(word));
        let is_abbreviated = || {
            self.dictionary.plays(before, Role::Title)
                || self.dictionary.has_stop_between(self.view.world, words)
        };
        (!link.is_word() && is_abbreviated())
            || (!self.starts_command(after) && self.sight().iter().any(has_both))
    }

    /// "take the key and map", but "take the key and light the lamp".
    fn starts_with_thing(&self, tokens: &[Token<'_>]) -> bool {
        let is_in_phrase = |token: &&Token<'_>| {
            !self.is_link(token) && !self.serves_as(token, Particle::Preposition)
        };
        let name = &tokens[..tokens.iter().take_while(is_in_phrase).count()];
        // "vezmi" is a verb, though it could be a form of "věž".
        let mut meanings = self
            .dictionary
            .readings(name)
            .map(|(entry, _)| entry.meaning);
        let is_verb = name.len() == 1 && meanings.any(|it| matches!(it, Meaning::Verb(_)));
        let mut fits = self.fitting(name).into_iter();
        fits.any(|(_, fit)| fit.is_uninflected || !is_verb) && !self.ends_in_modifier(name)
    }

    /// In "take a look", the English article is not the Czech for "and".
    fn is_article_after(&self, verb: &Token<'_>, token: &Token<'_>) -> bool {
        let meanings = self.dictionary.entries(&verb.word);
        self.dictionary.is_natively(token, Particle::Ignored)
            && (meanings.is_empty() || meanings.iter().any(|entry| entry.is_native))
    }

    fn past_links<'s, 't>(&self, tokens: &'s [Token<'t>]) -> &'s [Token<'t>] {
        &tokens[tokens
            .iter()
            .take_while(|token| self.is_link(token))
            .count()..]
    }

    pub(super) fn is_link(&self, token: &Token<'_>) -> bool {
        (!token.is_word() && !token.in_name)
            || self.serves_as(token, Particle::Then)
            || self.dictionary.is(token, Particle::And)
    }

    pub(super) fn is_list_link(&self, token: &Token<'_>) -> bool {
        (token.word == "," && !token.in_name) || self.dictionary.is(token, Particle::And)
    }
}
