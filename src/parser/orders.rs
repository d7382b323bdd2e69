//! Orders: "dog, take the key" and "tell the dog to take the key".

use super::nouns::Candidates;
use super::roles::Role;
use super::tokens::typed;
use super::{Command, Parser, Problem, Reading, Token};
use crate::adventure::Action;
use crate::world::{Edition, Meaning, Noun, Particle, Verb};

/// How far into a command its order may start.
const LONGEST_ADDRESS: usize = 12;

impl Parser<'_> {
    /// Those whom the command may address, and the position at which the order starts.
    pub(super) fn address(&self, tokens: &[Token<'_>]) -> Option<(Candidates, usize)> {
        if self.view.world.edition == Edition::One || self.actor.is_some() || tokens.len() < 3 {
            return None;
        }
        let has_verb = self.dictionary.plays(tokens.first()?, Role::Order);
        let is_joint = |token: &Token<'_>| {
            (token.word == "," && !token.in_name)
                || (has_verb && self.dictionary.plays(token, Role::OrderJoint))
        };
        let end = tokens.iter().take(LONGEST_ADDRESS).position(is_joint)?;
        let name = tokens.get(usize::from(has_verb)..end)?;
        let start = end + tokens[end..].iter().take_while(|it| is_joint(it)).count();
        tokens.get(start).filter(|first| first.is_word())?;
        let is_pronoun = self.lone_particle(name, Particle::It).is_some();
        let mut people = match is_pronoun {
            true => self.person(Verb::TALK, name.last()?).ok()?,
            false => self.fitting(name),
        };
        // "north, then look" is no order to the North Wind.
        let is_command = !has_verb
            && self
                .dictionary
                .readings(name)
                .any(|(it, _)| !matches!(it.meaning, Meaning::Particle(_)));
        people.retain(|(thing, fit)| {
            self.view.world.things[*thing].is_character() && (fit.is_whole || !is_command)
        });
        (!people.is_empty()).then_some((people, start))
    }

    /// `plain` is how the command reads if it is no order, and stands if it would do something.
    pub(super) fn or_order(&self, line: &str, tokens: &[Token<'_>], plain: Reading) -> Reading {
        let Some((people, start)) = self.address(tokens) else {
            return plain;
        };
        let does_something = |action: Action| {
            self.view.is_intercepted(action)
                || (self.view.allows(action) && !self.view.is_idle(action))
        };
        let action = plain.as_ref().ok().and_then(Command::action);
        // Any words would do for the text of `tell`.
        if action.is_some_and(|it| {
            does_something(it) && ![it.first, it.second].contains(&Some(Noun::Text(None)))
        }) {
            return plain;
        }
        let parser = Parser {
            actor: Some(self.choose(&people, |person| Action::on(Verb::TALK, person))?),
            sight: self.sight.clone(),
            ..*self
        };
        let order = &tokens[start..];
        match parser.parse(line, order) {
            Ok(Command::Act { actions, text, .. }) => Ok(Command::Act {
                actions: actions
                    .into_iter()
                    .map(|it| parser.as_ordered(it))
                    .collect(),
                is_all: false,
                text,
            }),
            Ok(_) => Err(Problem::OddWord(typed(order))),
            Err(Problem::Unseen { verb, words }) => Err(Problem::Unseen {
                verb: parser.as_ordered(Action::bare(verb)).verb,
                words,
            }),
            // "guard, swordfish" says the word, if a rule waits for it.
            Err(Problem::UnknownCommand(word)) => (self.open_action(Verb::SAY, order).ok())
                .filter(|said| {
                    matches!(
                        said.action().and_then(|it| it.first),
                        Some(Noun::Text(Some(_)))
                    )
                })
                .ok_or(Problem::UnknownCommand(word)),
            Err(problem) => Err(problem),
        }
    }

    /// The action as it will be played, which differs while an order is being read.
    pub(super) fn as_ordered(&self, action: Action) -> Action {
        Action {
            verb: (self.actor).map_or(action.verb, |actor| Verb::order(actor, Some(action.verb))),
            ..action
        }
    }
}
