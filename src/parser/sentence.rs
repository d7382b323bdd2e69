//! Where a command ends, and which verb, request or direction it starts with.

use super::dictionary::Entry;
use super::roles::Role;
use super::tokens::{Tokens, typed};
use super::{Command, Parser, Problem, Reading, Token, tokenize};
use crate::adventure::Action;
use crate::world::{Meaning, Particle, Request, ThingId, Verb};

pub(super) fn takes_argument(request: Request) -> bool {
    matches!(
        request,
        Request::Save | Request::Restore | Request::Restart | Request::Help
    )
}

impl Parser<'_> {
    /// The tokens of the first command, and those after it. `line` is what they were made from.
    pub(crate) fn split_command<'s, 't>(
        &self,
        line: &str,
        tokens: &'s [Token<'t>],
    ) -> (Tokens<'t>, &'s [Token<'t>]) {
        let has_link = tokens.iter().any(|token| self.is_link(token));
        if tokens.is_empty() || (has_link && self.exit_spelled_out(line, tokens).is_some()) {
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
        let mut command = Tokens::new();
        while let Some(token) = tokens.get(command.len()) {
            let position = command.len();
            let length = if names.is_empty() {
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
            } else if has_link && self.ends_command(&command, tokens, name_at) {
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
        !self.fitting(name).is_empty() && !self.ends_in_modifier(name)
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

    /// An article, a preposition or the like.
    pub(super) fn is_small(&self, token: &Token<'_>) -> bool {
        self.dictionary.is_filler(token) || self.dictionary.is(token, Particle::Preposition)
    }

    pub(super) fn is_list_link(&self, token: &Token<'_>) -> bool {
        (token.word == "," && !token.in_name) || self.dictionary.is(token, Particle::And)
    }

    /// Whether the tokens start with a verb, a request or a way out.
    pub(super) fn starts_command(&self, tokens: &[Token<'_>]) -> bool {
        self.dictionary
            .readings(tokens)
            .any(|(entry, _)| !matches!(entry.meaning, Meaning::Particle(_)))
            || tokens
                .get(..1)
                .is_some_and(|first| self.exit_named(first).is_some_and(|(_, is_whole)| is_whole))
    }

    /// Whether a line answers "Take what?", making `completed`, or is a new command.
    pub(crate) fn is_noun_for(&self, completed: &str, answer: &str) -> bool {
        let (answer, all) = (tokenize(answer), tokenize(completed));
        let names_something =
            || match self.parse_literally(completed, &self.split_command(completed, &all).0) {
                Ok(Command::Act { actions, .. }) => {
                    actions[0].verb != Verb::ASK || actions[0].second.is_some()
                }
                other => matches!(other, Ok(_) | Err(Problem::Ambiguous(_))),
            };
        // "out" could pass for a preposition, but is meant as a move.
        let is_lone_preposition =
            matches!(&answer[..], [only] if self.dictionary.is(only, Particle::Preposition));
        answer.iter().any(Token::is_word)
            && (!self.starts_command(&answer) || (!is_lone_preposition && names_something()))
    }

    /// Reads one command, which has at least one token.
    pub(crate) fn parse(&self, line: &str, tokens: &[Token<'_>]) -> Reading {
        self.parse_literally(line, tokens)
            .or_else(|problem| self.idiom(line, tokens, &problem).unwrap_or(Err(problem)))
            .or_else(|problem| self.with_names_apart(line, tokens, &problem).ok_or(problem))
    }

    /// What looked like a name was none: "take salt and pepper pot".
    fn with_names_apart(
        &self,
        line: &str,
        tokens: &[Token<'_>],
        problem: &Problem,
    ) -> Option<Command> {
        if matches!(problem, Problem::Ambiguous(_)) || !tokens.iter().any(|token| token.in_name) {
            return None;
        }
        let apart = tokens.iter().cloned().map(|token| Token {
            in_name: false,
            ..token
        });
        self.parse(line, &Tokens::from_iter(apart)).ok()
    }

    pub(super) fn parse_literally(&self, line: &str, tokens: &[Token<'_>]) -> Reading {
        let own_exit = self.exit_spelled_out(line, tokens);
        let mut problem = None;
        let mut fallback = None;
        for (entry, rest) in self.readings(tokens) {
            let reading = match entry.meaning {
                Meaning::Verb(Verb::GO) | Meaning::Direction(_) if own_exit.is_some() => break,
                Meaning::Verb(Verb::GO) => self.destination(rest),
                Meaning::Verb(Verb::EXAMINE) if self.is_the_player(rest) => {
                    Ok(Command::request(Request::Info, tokens))
                }
                Meaning::Verb(Verb::ASK) if self.is_only_talk(tokens, rest) => continue,
                // The engine cannot know which prepositions a word of the world takes.
                Meaning::Verb(verb) if entry.is_worlds => self.action(verb, rest),
                Meaning::Verb(verb) => self.exact_action(verb, rest),
                Meaning::Direction(compass) => self.heading(compass, &tokens[0], rest),
                Meaning::Request(request) => self.request(request, tokens, rest),
                Meaning::Particle(_) => continue,
            };
            match reading {
                Ok(Command::Act { ref actions, .. }) if self.is_far_fetched(actions[0]) => {
                    fallback = fallback.or(reading.ok())
                }
                // A question about a likelier reading yields only to a reading that works.
                Ok(Command::Act { ref actions, .. })
                    if matches!(problem, Some(Problem::Ambiguous(_)))
                        && !self.view.allows(actions[0]) => {}
                Ok(_) => return reading,
                Err(Problem::TooManyWords(_)) => {
                    problem.get_or_insert_with(|| {
                        Problem::TooManyWords(typed(&tokens[..tokens.len() - rest.len()]))
                    });
                }
                Err(new) => {
                    problem = Some(problem.map_or(new.clone(), |old: Problem| old.or_better(new)))
                }
            }
        }
        if let Some(command) = fallback {
            return Ok(command);
        }
        if let Some(direction) = own_exit.or_else(|| self.bare_way(tokens, problem.is_none())) {
            return Ok(Command::single(Action::go(direction)));
        }
        match (problem, tokens) {
            (Some(problem), _) => Err(problem),
            (None, [first, rest @ ..])
                if !rest.is_empty()
                    && self.dictionary.is_filler(first)
                    && self.starts_command(rest) =>
            {
                self.parse_literally(line, rest)
            }
            (None, _) => Err(Problem::UnknownCommand(typed(&tokens[..1]))),
        }
    }

    /// Each meaning of the first words, the likeliest first, with the tokens left for its nouns.
    fn readings<'s, 't>(
        &'s self,
        tokens: &'s [Token<'t>],
    ) -> impl Iterator<Item = (&'s Entry, &'s [Token<'t>])> {
        // "pick the lamp up"
        let around =
            self.dictionary
                .entries(&tokens[0].word)
                .iter()
                .filter_map(move |entry| match (&*entry.later_words, tokens) {
                    ([particle], [_, nouns @ .., last])
                        if matches!(entry.meaning, Meaning::Verb(_))
                            && !nouns.is_empty()
                            && !last.in_name
                            && **particle == *last.word =>
                    {
                        Some((entry, nouns))
                    }
                    _ => None,
                });
        around.chain(self.dictionary.readings(tokens))
    }

    /// A word for both `talk` and `ask` asks only with an "about": "talk to the gull" has no topic.
    fn is_only_talk(&self, tokens: &[Token<'_>], rest: &[Token<'_>]) -> bool {
        let has_topic = rest.iter().enumerate().any(|(position, token)| {
            self.dictionary.plays(token, Role::About)
                || (position > 0 && self.has_sense(token, &[Role::For]))
        });
        !has_topic && self.after_verb(Verb::TALK, tokens).is_some()
    }

    /// "x me", unless the world has a thing of that name.
    fn is_the_player(&self, tokens: &[Token<'_>]) -> bool {
        matches!(tokens, [only] if self.dictionary.plays(only, Role::Myself))
            && self.candidates(Verb::EXAMINE, tokens).is_err()
    }

    /// The Czech "dej" is both `put` and `give`, and with a person in it nobody means `put`.
    fn is_far_fetched(&self, action: Action) -> bool {
        let mut things = [action.thing(), action.other()].into_iter().flatten();
        action.verb == Verb::PUT
            && things.any(|thing| self.view.world.things[thing].receives_gifts())
    }

    fn request(&self, request: Request, tokens: &[Token<'_>], rest: &[Token<'_>]) -> Reading {
        // The Czech "ulož" is also `put`: "ulož minci do truhly" must not make a save of that name.
        let is_put = self
            .dictionary
            .readings(tokens)
            .any(|(entry, _)| entry.meaning == Meaning::Verb(Verb::PUT))
            && rest
                .iter()
                .skip(1)
                .any(|token| self.dictionary.is(token, Particle::Preposition));
        let is_bare = rest.iter().all(|token| self.dictionary.is_filler(token));
        if is_bare || (takes_argument(request) && !is_put) {
            Ok(Command::request(
                request,
                &tokens[..tokens.len() - rest.len()],
            ))
        } else {
            Err(Problem::TooManyWords(String::new()))
        }
    }
}
