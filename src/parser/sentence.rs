//! Where a command ends, and which verb, request or direction it starts with.

use super::tokens::typed;
use super::{Command, Parser, Problem, Reading, Token, tokenize};
use crate::adventure::Action;
use crate::world::{Meaning, Particle, Request, ThingId, Verb};

impl Parser<'_> {
    /// The tokens of the first command, and those after it. `line` is what they were made from.
    pub(crate) fn split_command<'s, 't>(
        &self,
        line: &str,
        tokens: &'s [Token<'t>],
    ) -> (&'s [Token<'t>], &'s [Token<'t>]) {
        if !tokens.iter().any(|token| self.is_link(token))
            || self.exit_spelled_out(line, tokens).is_some()
        {
            return (tokens, &[]);
        }
        let tokens = self.past_links(tokens);
        let end = (1..tokens.len()).find(|&position| self.ends_command(tokens, position));
        tokens.split_at(end.unwrap_or(tokens.len()))
    }

    fn ends_command(&self, tokens: &[Token<'_>], position: usize) -> bool {
        let (before, link) = (&tokens[position - 1], &tokens[position]);
        if !self.is_link(link) || (position == 1 && self.is_article_after(before, link)) {
            return false;
        }
        let after = self.past_links(&tokens[position..]);
        let Some(next) = after.first() else {
            return true;
        };
        let some_name_has = |words: &[&Token<'_>]| {
            let has_all = |&thing: &ThingId| {
                words
                    .iter()
                    .all(|token| self.names(thing).has_word(&token.word))
            };
            self.sight().iter().any(has_all)
        };
        if link.word == "." || self.dictionary.is(link, Particle::Then) {
            // A stop may belong to a name, as in "Dr. Sova".
            return self.starts_command(after) || !some_name_has(&[before, next]);
        }
        let is_last_link = position + 1 + after.len() == tokens.len();
        !is_last_link && !self.is_list_link(&tokens[position + 1])
            || self.starts_command(after) && !some_name_has(&[next])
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

    fn is_link(&self, token: &Token<'_>) -> bool {
        !token.is_word()
            || self.serves_as(token, Particle::Then)
            || self.dictionary.is(token, Particle::And)
    }

    /// An article, a preposition or the like.
    pub(super) fn is_small(&self, token: &Token<'_>) -> bool {
        self.dictionary.is_filler(token) || self.dictionary.is(token, Particle::Preposition)
    }

    fn is_list_link(&self, token: &Token<'_>) -> bool {
        token.word == "," || self.dictionary.is(token, Particle::And)
    }

    /// Whether the tokens start with a verb, a request or a way out.
    fn starts_command(&self, tokens: &[Token<'_>]) -> bool {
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
            || match self.parse_literally(completed, self.split_command(completed, &all).0) {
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
    }

    pub(super) fn parse_literally(&self, line: &str, tokens: &[Token<'_>]) -> Reading {
        let own_exit = self.exit_spelled_out(line, tokens);
        let mut problem = None;
        let mut fallback = None;
        for (meaning, rest) in self.readings(tokens) {
            let reading = match meaning {
                Meaning::Verb(Verb::GO) | Meaning::Direction(_) if own_exit.is_some() => break,
                Meaning::Verb(Verb::GO) => self.destination(rest),
                Meaning::Verb(Verb::EXAMINE) if self.is_the_player(rest) => {
                    Ok(Command::request(Request::Info, tokens))
                }
                Meaning::Verb(verb) => self.action(verb, rest),
                Meaning::Direction(compass) if rest.is_empty() => {
                    Ok(Command::single(Action::go(compass.direction())))
                }
                Meaning::Direction(compass) => self.destination_after(compass, rest),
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
    ) -> impl Iterator<Item = (Meaning, &'s [Token<'t>])> {
        // "pick the lamp up"
        let around =
            self.dictionary
                .entries(&tokens[0].word)
                .iter()
                .filter_map(move |entry| match (&*entry.later_words, tokens) {
                    ([particle], [_, nouns @ .., last])
                        if matches!(entry.meaning, Meaning::Verb(_))
                            && !nouns.is_empty()
                            && **particle == *last.word =>
                    {
                        Some((entry.meaning, nouns))
                    }
                    _ => None,
                });
        around.chain(
            self.dictionary
                .readings(tokens)
                .map(|(entry, rest)| (entry.meaning, rest)),
        )
    }

    /// "x me", unless the world has a thing of that name.
    fn is_the_player(&self, tokens: &[Token<'_>]) -> bool {
        matches!(tokens, [only] if matches!(&*only.word, "me" | "myself" | "self" | "se" | "sebe"))
            && self.candidates(Verb::EXAMINE, tokens).is_err()
    }

    /// The Czech "dej" is both `put` and `give`, and with a person in it nobody means `put`.
    fn is_far_fetched(&self, action: Action) -> bool {
        let mut things = [action.thing(), action.other()].into_iter().flatten();
        action.verb == Verb::PUT
            && things.any(|thing| self.view.world.things[thing].receives_gifts())
    }

    fn request(&self, request: Request, tokens: &[Token<'_>], rest: &[Token<'_>]) -> Reading {
        let takes_more = matches!(
            request,
            Request::Save | Request::Restore | Request::Restart | Request::Help
        );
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
        if is_bare || (takes_more && !is_put) {
            Ok(Command::request(
                request,
                &tokens[..tokens.len() - rest.len()],
            ))
        } else {
            Err(Problem::TooManyWords(String::new()))
        }
    }
}
