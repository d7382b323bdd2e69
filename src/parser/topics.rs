//! What a character is asked about, which need not be in sight.

use rustc_hash::FxHashSet;

use super::naming::Names;
use super::nouns::CERTAIN;
use super::{Parser, Token};
use crate::world::{Noun, Particle, ThingId};

impl Parser<'_> {
    /// What a character is asked about: one of their topics, else a thing or subject.
    pub(super) fn topic(&self, character: ThingId, tokens: &[Token<'_>]) -> Option<Noun> {
        let (world, dictionary) = (self.view.world, self.dictionary);
        if self.lone_particle(tokens, Particle::It).is_some() {
            return self.context.it.map(Noun::Thing);
        }
        let key = |noun: Noun| noun.id(world);
        let fit = |noun: Noun| match (noun, tokens) {
            (_, [token]) if token.typed.strip_prefix('#') == Some(key(noun)) => Some(CERTAIN),
            (Noun::Thing(thing), _) => self.names(thing).fit(dictionary, tokens),
            _ => Names::new(dictionary, &[], &[], key(noun)).fit(dictionary, tokens),
        };
        let open = FxHashSet::from_iter(self.view.open_topics(character).map(|topic| topic.about));
        let own = world.things[character].topics().iter().filter_map(|topic| {
            let by_own_words =
                Names::new(dictionary, &[&topic.name], &topic.aliases, key(topic.about))
                    .fit(dictionary, tokens);
            Some((
                open.contains(&topic.about),
                by_own_words.max(fit(topic.about))?,
                topic.about,
            ))
        });
        let others = dictionary
            .asked_about(world)
            .iter()
            .map(|&noun| (true, noun))
            .chain(
                self.sight()
                    .iter()
                    .map(|&thing| (false, Noun::Thing(thing))),
            );
        let all =
            own.chain(others.filter_map(|(is_awaited, noun)| Some((is_awaited, fit(noun)?, noun))));
        all.min_by_key(|&(is_open, fit, _)| std::cmp::Reverse((is_open, fit)))
            .map(|(.., noun)| noun)
    }
}
