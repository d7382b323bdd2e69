//! What a character is asked about, which need not be in sight.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::choosing::MOST_OPTIONS;
use super::naming::{Fit, Names};
use super::nouns::CERTAIN;
use super::{Choice, Parser, Problem, Token};
use crate::world::{Noun, Particle, ThingId, Topic, Verb};

impl Parser<'_> {
    /// One of the character's open topics, else anything else that the words could name.
    pub(super) fn topic(&self, character: ThingId, tokens: &[Token<'_>]) -> Result<Noun, Problem> {
        let unknown = || Problem::Unseen {
            verb: Verb::ASK,
            words: String::new(),
        };
        if self.lone_particle(tokens, Particle::It).is_some() {
            return self.context.it.map(Noun::Thing).ok_or_else(unknown);
        }
        let world = self.view.world;
        let topics = world.things[character].topics();
        let open = FxHashSet::from_iter(self.view.open_topics(character).map(|topic| topic.about));
        let own = topics.iter().enumerate().filter_map(|(position, topic)| {
            let merit = (open.contains(&topic.about), self.topic_fit(topic, tokens)?);
            Some((merit, topic.about, Some(position)))
        });
        let awaited = self
            .dictionary
            .asked_about(world)
            .iter()
            .map(|&noun| (true, noun));
        let seen = self
            .sight()
            .iter()
            .map(|&thing| (false, Noun::Thing(thing)));
        let others = awaited.chain(seen).filter_map(|(is_awaited, noun)| {
            Some(((is_awaited, self.noun_fit(noun, tokens)?), noun, None))
        });
        let all = Vec::from_iter(own.chain(others));
        let &(best, noun, _) = all
            .iter()
            .min_by_key(|(merit, ..)| Reverse(*merit))
            .ok_or_else(unknown)?;
        // A question may list only what `talk to` would.
        let rivals = Vec::from_iter(all.iter().filter_map(
            |&(merit @ (is_open, _), _, position)| {
                position.filter(|&position| merit == best && is_open && !topics[position].hidden)
            },
        ));
        let choice = |&position: &usize| Choice::Topic(character, position);
        match rivals
            .iter()
            .find(|position| self.context.chosen.contains(&choice(position)))
        {
            Some(&chosen) => Ok(topics[chosen].about),
            None if rivals.len() < 2 => Ok(noun),
            None => Err(Problem::Ambiguous(
                rivals.iter().take(MOST_OPTIONS).map(choice).collect(),
            )),
        }
    }

    pub(super) fn topic_fit(&self, topic: &Topic, tokens: &[Token<'_>]) -> Option<Fit> {
        let key = topic.about.id(self.view.world);
        let own_words = Names::new(self.dictionary, &[&topic.name], &topic.aliases, key);
        own_words
            .fit(self.dictionary, tokens)
            .max(self.noun_fit(topic.about, tokens))
    }

    fn noun_fit(&self, noun: Noun, tokens: &[Token<'_>]) -> Option<Fit> {
        let key = noun.id(self.view.world);
        match (noun, tokens) {
            (_, [token]) if token.typed.strip_prefix('#') == Some(key) => Some(CERTAIN),
            (Noun::Thing(thing), _) => self.names(thing).fit(self.dictionary, tokens),
            _ => Names::new(self.dictionary, &[], &[], key).fit(self.dictionary, tokens),
        }
    }
}
