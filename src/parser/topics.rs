//! What a character is asked about, which need not be in sight.

use std::borrow::Cow;
use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::choosing::MOST_OPTIONS;
use super::naming::{Fit, Names};
use super::nouns::CERTAIN;
use super::{Choice, Dictionary, Parser, Problem, Token};
use crate::lang::Morphology;
use crate::world::logic::Text;
use crate::world::{Adventure, Noun, Particle, Phrase, ThingId, Topic, Verb};

/// Finds the few topics that some words could mean, so that a question does not try them all.
#[derive(Default)]
pub(super) struct TopicIndex {
    /// Positions in the list of topics, in order, by each word and stem of their names.
    by_word: FxHashMap<Box<str>, Vec<usize>>,
    /// The names that must not be split, in all their wordings.
    tricky: Vec<Names>,
}

impl TopicIndex {
    pub(super) fn new<'w>(
        dictionary: &Dictionary,
        world: &Adventure,
        topics: impl Iterator<Item = (Noun, &'w Text, &'w [Phrase])>,
    ) -> TopicIndex {
        let mut index = TopicIndex::default();
        for (position, (about, name, aliases)) in topics.enumerate() {
            let own = Names::new(dictionary, &[name], aliases, &about.id(world), &[]);
            let of_thing = about.thing().map(|id| &world.things[id]).map(|thing| {
                Names::new(dictionary, &[&thing.name], &thing.aliases, &thing.id, &[])
            });
            for names in of_thing.into_iter().chain([own]) {
                for stem in names.stems() {
                    let positions = index.by_word.entry(stem.into()).or_default();
                    positions.extend((positions.last() != Some(&position)).then_some(position));
                }
                index.tricky.extend(names.is_tricky().then_some(names));
            }
        }
        index
    }

    /// The positions of the topics that may have the rarest of the words, in order.
    fn find(&self, dictionary: &Dictionary, tokens: &[Token<'_>]) -> Vec<usize> {
        let lists = |token: &Token<'_>| {
            let words = [&*token.word, token.word.trim_start_matches('#')];
            let stems = words.into_iter().flat_map(Morphology::possible_stems);
            Vec::from_iter(stems.filter_map(|stem| self.by_word.get(stem)))
        };
        let needed = tokens.iter().filter(|token| !dictionary.is_filler(token));
        let rarest = needed
            .map(lists)
            .min_by_key(|lists| lists.iter().map(|list| list.len()).sum::<usize>())
            .unwrap_or_else(|| tokens.iter().flat_map(lists).collect());
        let mut positions = Vec::from_iter(rarest.into_iter().flatten().copied());
        positions.sort_unstable();
        positions.dedup();
        positions
    }
}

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
        let (world, dictionary) = (self.view.world, self.dictionary);
        let topics = world.things[character].topics();
        let own = dictionary.topics(world, character).find(dictionary, tokens);
        let own = own.into_iter().filter_map(|position| {
            let topic = &topics[position];
            let fit = self.topic_fit(topic, tokens)?;
            let merit = (self.view.is_open_topic(character, topic), fit);
            Some((merit, topic.about, Some(position)))
        });
        let (nouns, index) = dictionary.asked_about(world);
        let awaited = index.find(dictionary, tokens);
        let awaited = awaited.into_iter().map(|position| (true, nouns[position]));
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

    pub(super) fn tricky_topics(&self) -> impl Iterator<Item = Cow<'_, Names>> {
        let world = self.view.world;
        let characters = self
            .sight()
            .iter()
            .filter(|&&thing| world.things[thing].is_character());
        let indexes = characters.map(|&character| self.dictionary.topics(world, character));
        indexes
            .chain([&self.dictionary.asked_about(world).1])
            .flat_map(|index| index.tricky.iter().map(Cow::Borrowed))
    }

    pub(super) fn topic_fit(&self, topic: &Topic, tokens: &[Token<'_>]) -> Option<Fit> {
        let key = topic.about.id(self.view.world);
        self.known_names(&[&topic.name], &topic.aliases, &key)
            .fit(self.dictionary, tokens)
            .max(self.noun_fit(topic.about, tokens))
    }

    fn noun_fit(&self, noun: Noun, tokens: &[Token<'_>]) -> Option<Fit> {
        let key = &noun.id(self.view.world);
        match (noun, tokens) {
            (_, [token]) if token.typed.strip_prefix('#') == Some(key) => Some(CERTAIN),
            (Noun::Thing(thing), _) => self.names(thing).fit(self.dictionary, tokens),
            _ => self.known_names(&[], &[], key).fit(self.dictionary, tokens),
        }
    }
}
