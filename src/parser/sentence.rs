//! Which verb, request or direction a command starts with.

use super::dictionary::Entry;
use super::roles::Role;
use super::tokens::{Tokens, typed};
use super::{Command, Parser, Problem, Reading, Token, tokenize};
use crate::adventure::Action;
use crate::world::{Edition, Meaning, Particle, Request, Verb};

pub(super) fn takes_argument(request: Request) -> bool {
    matches!(
        request,
        Request::Save | Request::Restore | Request::Restart | Request::Help | Request::Oops
    )
}

impl Parser<'_> {
    /// An article, a preposition or the like.
    pub(super) fn is_small(&self, token: &Token<'_>) -> bool {
        self.dictionary.is_filler(token) || self.dictionary.is(token, Particle::Preposition)
    }

    /// Whether the tokens start with a verb, a request or a way out.
    pub(super) fn starts_command(&self, tokens: &[Token<'_>]) -> bool {
        self.starts_with_verb(tokens)
            || self.imperative(tokens).is_some()
            || tokens
                .get(..1)
                .is_some_and(|first| self.exit_named(first).is_some_and(|(_, is_whole)| is_whole))
    }

    /// Or with a request or a direction, in the very words that the game has for it.
    pub(super) fn starts_with_verb(&self, tokens: &[Token<'_>]) -> bool {
        let mut readings = self.dictionary.readings(tokens);
        readings.any(|(entry, _)| !matches!(entry.meaning, Meaning::Particle(_)))
            || self.library_openings(tokens).next().is_some()
    }

    /// Whether a line answers "Take what?", making `completed`, or is a new command.
    pub(crate) fn is_noun_for(&self, completed: &str, answer: &str) -> bool {
        let (answer, all) = (tokenize(answer), tokenize(completed));
        let names_something =
            || match self.parse_exactly(completed, &self.split_command(completed, &all).0) {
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
        if let Some(rules) = self.two_words_for(line) {
            return self.parse_two_words(rules, line, tokens);
        }
        self.or_paraphrase(line, tokens, self.parse_as_typed(line, tokens))
    }

    /// With the idioms, but in no other words or order.
    pub(super) fn parse_as_typed(&self, line: &str, tokens: &[Token<'_>]) -> Reading {
        let forbids_guess = |token| self.dictionary.plays(token, Role::NoGuess);
        if self.may_guess && tokens.len() > 1 && tokens.iter().any(forbids_guess) {
            let careful = Parser {
                may_guess: false,
                sight: self.sight.clone(),
                ..*self
            };
            return careful.parse_as_typed(line, tokens);
        }
        let plain = self.parse_literally(line, tokens).or_else(|problem| {
            // "examine the floor" means the feature, but "put it on the floor" is an idiom.
            match self.about_feature(&problem) {
                Some(look @ Command::Feature(Verb::EXAMINE, _)) => Ok(look),
                _ => self.idiom(line, tokens, &problem).unwrap_or(Err(problem)),
            }
        });
        self.or_order(line, tokens, self.with_library(tokens, plain))
            .or_else(|problem| self.about_feature(&problem).ok_or(problem))
            .or_else(|problem| self.with_names_apart(line, tokens, &problem).ok_or(problem))
    }

    /// With the library, but with no idioms.
    pub(super) fn parse_exactly(&self, line: &str, tokens: &[Token<'_>]) -> Reading {
        if let Some(rules) = self.two_words_for(line) {
            return self.parse_two_words(rules, line, tokens);
        }
        let plain = self.with_library(tokens, self.parse_literally(line, tokens));
        self.or_order(line, tokens, plain)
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
        self.parse_as_typed(line, &Tokens::from_iter(apart)).ok()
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
                    Ok(match self.view.world.player.description.is_empty() {
                        true => Command::request(Request::Info, tokens),
                        false => Command::ExamineSelf,
                    })
                }
                Meaning::Verb(Verb::ASK) if self.is_only_talk(tokens, rest) => continue,
                // The engine cannot know which prepositions a word of the world takes.
                Meaning::Verb(verb) if entry.is_worlds => self.open_action(verb, rest),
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
                        Problem::only_as_far_as(&tokens[..tokens.len() - rest.len()])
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
        (tokens.len() == 1 || self.view.world.edition == Edition::Two)
            && self.only_word(tokens, Role::Myself).is_some()
            && self.candidates(Verb::EXAMINE, tokens).is_err()
    }

    /// The Czech "dej" is both `put` and `give`, and with a person in it nobody means `put`.
    fn is_far_fetched(&self, action: Action) -> bool {
        let mut things = [action.thing(), action.other()].into_iter().flatten();
        action.verb == Verb::PUT
            && things.any(|thing| self.view.world.things[thing].receives_gifts())
    }

    pub(super) fn request(
        &self,
        request: Request,
        tokens: &[Token<'_>],
        rest: &[Token<'_>],
    ) -> Reading {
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
