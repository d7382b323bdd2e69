//! From a noun phrase to the things that it means.

use smallvec::{SmallVec, smallvec};

use super::naming::{Fit, Names, Source};
use super::tokens::typed;
use super::{Parser, Problem, Token};
use crate::adventure::{Action, Place};
use crate::text::catalogue::{dialogue, verbs};
use crate::world::{Cue, Noun, Particle, Thing, ThingId, Timing, Verb};

pub(super) type Things = SmallVec<[ThingId; 2]>;

/// The things that one name fits equally well as far as its language goes. Never empty.
pub(super) type Candidates = SmallVec<[(ThingId, Fit); 2]>;

/// A noun phrase whose names are all in sight, before it is settled which thing each one means.
pub(super) enum Mention {
    Each(SmallVec<[Candidates; 1]>),
    AllBut(Things),
}

const CERTAIN: Fit = Fit {
    source: Source::LanguageOfPlay,
    is_whole: true,
    is_uninflected: true,
};

impl Parser<'_> {
    pub(super) fn names(&self, thing: ThingId) -> &Names {
        self.dictionary.names(self.view.world, thing)
    }

    fn fitting(&self, tokens: &[Token<'_>]) -> Candidates {
        if let [token] = tokens
            && let Some(id) = token.typed.strip_prefix('#')
        {
            let exact = self
                .sight()
                .iter()
                .filter(|&&thing| *self.view.world.things[thing].id == *id);
            return exact.map(|&thing| (thing, CERTAIN)).collect();
        }
        let fits = self
            .sight()
            .iter()
            .filter_map(|&thing| Some((thing, self.names(thing).fit(self.dictionary, tokens)?)));
        let mut candidates = Candidates::from_iter(fits);
        let best = candidates.iter().map(|(_, fit)| fit.source).max();
        candidates.retain(|(_, fit)| Some(fit.source) == best);
        candidates
    }

    /// The only token that matters, if it is this particle. Only in the language of play does a
    /// particle beat the name of a thing in sight.
    fn lone_particle<'s, 't>(
        &self,
        tokens: &'s [Token<'t>],
        particle: Particle,
    ) -> Option<&'s Token<'t>> {
        let token = tokens.last()?;
        let entry = self.dictionary.particle(token, particle)?;
        let is_alone = tokens[..tokens.len() - 1]
            .iter()
            .all(|token| self.dictionary.is_filler(token));
        (is_alone && (entry.is_native || self.fitting(tokens).is_empty())).then_some(token)
    }

    /// For a phrase that names one thing.
    pub(super) fn candidates(
        &self,
        verb: Verb,
        tokens: &[Token<'_>],
    ) -> Result<Candidates, Problem> {
        let unseen = |words| Problem::Unseen { verb, words };
        if let Some(pronoun) = self.lone_particle(tokens, Particle::It) {
            let thing = self
                .context
                .it
                .filter(|&thing| self.view.is_in_sight(thing));
            return Ok(smallvec![(
                thing.ok_or_else(|| self.lost_pronoun(verb, pronoun))?,
                CERTAIN
            )]);
        }
        let name = &tokens[tokens
            .iter()
            .take_while(|token| self.dictionary.is_filler(token))
            .count()..];
        Some(self.fitting(tokens))
            .filter(|found| !found.is_empty())
            .ok_or_else(|| unseen(typed(if name.is_empty() { tokens } else { name })))
    }

    fn lost_pronoun(&self, verb: Verb, pronoun: &Token<'_>) -> Problem {
        match self.context.it {
            Some(_) => Problem::Unseen {
                verb,
                words: pronoun.typed.to_owned(),
            },
            None => Problem::NoPronoun(pronoun.typed.to_owned()),
        }
    }

    /// For a phrase that may name several things: a list, a plural, `them`, or `all but` any of those.
    pub(super) fn mention(&self, verb: Verb, tokens: &[Token<'_>]) -> Result<Mention, Problem> {
        let but = tokens
            .iter()
            .position(|token| self.dictionary.is(token, Particle::But))
            .unwrap_or(tokens.len());
        if self.lone_particle(&tokens[..but], Particle::All).is_none() {
            return self.list(verb, tokens).map(Mention::Each);
        }
        let Some(exceptions) = tokens.get(but + 1..) else {
            return Ok(Mention::AllBut(Things::new()));
        };
        if exceptions.is_empty() {
            return Err(Problem::Missing {
                question: &dialogue::WHAT,
                joint: "",
            });
        }
        let excepted = self
            .list(verb, exceptions)?
            .into_iter()
            .flat_map(|candidates| {
                let has_whole = candidates.iter().any(|(_, fit)| fit.is_whole);
                candidates
                    .into_iter()
                    .filter(move |(_, fit)| fit.is_whole == has_whole)
            });
        Ok(Mention::AllBut(excepted.map(|(thing, _)| thing).collect()))
    }

    fn list(&self, verb: Verb, tokens: &[Token<'_>]) -> Result<SmallVec<[Candidates; 1]>, Problem> {
        let whole = self.group(verb, tokens);
        // The first token joins nothing: there "a" is English, not the Czech for "and".
        let joins =
            |token: &Token<'_>| token.word == "," || self.dictionary.is(token, Particle::And);
        if whole.is_ok() || !tokens.iter().skip(1).any(joins) {
            return whole;
        }
        let mut list = SmallVec::new();
        for part in tokens.split(joins).filter(|part| !part.is_empty()) {
            list.extend(self.group(verb, part)?);
        }
        if list.is_empty() { whole } else { Ok(list) }
    }

    /// One name, a plural (`coins`, `all coins`), or `them`.
    fn group(
        &self,
        verb: Verb,
        tokens: &[Token<'_>],
    ) -> Result<SmallVec<[Candidates; 1]>, Problem> {
        let each = |things: &mut dyn Iterator<Item = ThingId>| {
            SmallVec::from_iter(things.map(|thing| smallvec![(thing, CERTAIN)]))
        };
        if let Some(pronoun) = self.lone_particle(tokens, Particle::Them) {
            let group = each(
                &mut self
                    .context
                    .them
                    .iter()
                    .copied()
                    .filter(|&thing| self.view.is_in_sight(thing)),
            );
            return if group.is_empty() {
                Err(self.lost_pronoun(verb, pronoun))
            } else {
                Ok(group)
            };
        }
        let problem = match self.candidates(verb, tokens) {
            Ok(candidates) => return Ok(smallvec![candidates]),
            Err(problem) => problem,
        };
        let has_all = tokens
            .first()
            .is_some_and(|first| self.dictionary.is(first, Particle::All));
        let mut name = tokens[usize::from(has_all)..].to_vec();
        let mut found = if has_all {
            self.fitting(&name)
        } else {
            Candidates::new()
        };
        if let (true, Some(last)) = (found.is_empty(), name.last_mut())
            && let Some(singular) = last.word.strip_suffix('s')
        {
            last.word = singular.to_owned().into();
            found = self.fitting(&name);
        }
        if found
            .iter()
            .any(|&(thing, _)| !self.is_moot(Action::on(verb, thing)))
        {
            found.retain(|(thing, _)| !self.is_moot(Action::on(verb, *thing)));
        }
        if found.is_empty() {
            Err(problem)
        } else {
            Ok(each(&mut found.into_iter().map(|(thing, _)| thing)))
        }
    }

    /// Whether it takes what is held, or parts with what is not, which nobody means to do.
    fn is_moot(&self, action: Action) -> bool {
        let reason = self.view.refusal(action).map(|refusal| refusal.reason);
        reason.is_some_and(|reason| {
            [&verbs::ALREADY_CARRIED, &verbs::NOT_CARRIED]
                .iter()
                .any(|moot| std::ptr::eq(*moot, reason))
        })
    }

    /// Settles which candidate is meant, given the action that each would make.
    pub(super) fn choose(
        &self,
        candidates: &[(ThingId, Fit)],
        action: impl Fn(ThingId) -> Action,
    ) -> Result<ThingId, Problem> {
        if let [(only, _)] = candidates {
            return Ok(*only);
        }
        let merit = |&(thing, fit): &(ThingId, Fit)| {
            let action = action(thing);
            let works = self
                .view
                .refusal(action)
                .is_none_or(|refusal| refusal.noisy)
                || self.view.is_intercepted(action);
            (
                self.context.chosen.contains(&thing),
                !self.is_moot(action),
                fit.is_whole,
                works,
                fit.is_uninflected,
            )
        };
        let best = candidates.iter().map(merit).max();
        let mut options = Vec::new();
        for &(thing, _) in candidates
            .iter()
            .filter(|candidate| Some(merit(candidate)) == best)
        {
            if options.len() < MOST_OPTIONS
                && !options.iter().any(|&other| self.are_alike(thing, other))
            {
                options.push(thing);
            }
        }
        if let [only] = options[..] {
            Ok(only)
        } else {
            Err(Problem::Ambiguous(options))
        }
    }

    fn are_alike(&self, one: ThingId, other: ThingId) -> bool {
        fn looks(thing: &Thing) -> impl PartialEq {
            let words = (
                &thing.name,
                &thing.aliases,
                &thing.description,
                &thing.details,
            );
            let uses = (
                thing.storage,
                thing.lid,
                &thing.light,
                thing.clothing,
                thing.heals,
                thing.weapon(),
            );
            (
                words,
                uses,
                thing.value,
                thing.weight,
                thing.is_portable(),
                std::mem::discriminant(&thing.kind),
            )
        }
        let (world, state) = (self.view.world, self.view.state);
        let is_plain = |thing| {
            let has_rules = [Timing::Instead, Timing::After]
                .iter()
                .any(|&timing| !world.index().rules(timing, Cue::Thing(thing)).is_empty());
            !has_rules
                && world.things[thing].topics().is_empty()
                && state.things_at(Place::Inside(thing)).next().is_none()
        };
        let condition = |thing| (state.thing(thing).open, state.thing(thing).worn);
        looks(&world.things[one]) == looks(&world.things[other])
            && condition(one) == condition(other)
            && is_plain(one)
            && is_plain(other)
            && !matches!(world.things[one].kind, crate::world::Kind::Door)
    }

    /// What `all` covers: the things to which the verb can be done, and those too heavy for it.
    pub(super) fn everything(
        &self,
        verb: Verb,
        other: Option<ThingId>,
        excepted: &[ThingId],
    ) -> Result<Things, Problem> {
        let (world, state) = (self.view.world, self.view.state);
        let is_covered = |thing: ThingId| {
            let action = Action::on(verb, thing).with(other);
            let is_stowed = matches!(state.thing(thing).place, Place::Inside(holder) if Some(holder) != other && self.travels_with(holder, verb));
            let is_listed =
                !world.things[thing].scenery && !excepted.contains(&thing) && Some(thing) != other;
            is_listed
                && !is_stowed
                && self
                    .view
                    .refusal(action)
                    .is_none_or(|refusal| refusal.noisy)
        };
        let mut things = Things::from_iter(
            self.sight()
                .iter()
                .copied()
                .filter(|&thing| is_covered(thing)),
        );
        let mut nothing = &dialogue::NOTHING_FOR_ALL;
        if verb == Verb::TAKE && !things.is_empty() {
            // Each weapon would displace the last, so `all` only arms a player who has none.
            let attack =
                |thing: &ThingId| world.things[*thing].weapon().map(|weapon| weapon.attack);
            let best = things
                .iter()
                .rev()
                .copied()
                .max_by_key(attack)
                .filter(|_| state.load().weapon.is_none());
            things.retain(|thing| attack(thing).is_none() || Some(*thing) == best);
            nothing = &dialogue::ONLY_WEAPONS;
        }
        if things.is_empty() {
            Err(Problem::NothingForAll(nothing))
        } else {
            Ok(things)
        }
    }

    /// Whether what is in the holder goes along with it, and so is no business of `all`.
    fn travels_with(&self, holder: ThingId, verb: Verb) -> bool {
        self.view.state.is_carried(holder)
            || (verb == Verb::TAKE && self.view.allows(Action::on(verb, holder)))
    }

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
        let open = Vec::from_iter(self.view.open_topics(character).map(|topic| topic.about));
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

    /// Whether each word is in the name of some thing of the world, in sight or not.
    pub(crate) fn names_things(&self, words: &str) -> bool {
        super::tokenize(words).iter().all(|token| {
            let is_particle = Particle::ALL
                .iter()
                .any(|(particle, _)| self.dictionary.is(token, *particle));
            let word = token.word.trim_start_matches('#');
            is_particle
                || !token.is_word()
                || self
                    .view
                    .world
                    .things
                    .ids()
                    .any(|thing| self.names(thing).has_word(word))
        })
    }

    /// The option that a line picks in answer to "Which do you mean?", or those that it leaves.
    pub(crate) fn narrow(&self, options: &[ThingId], tokens: &[Token<'_>]) -> Vec<ThingId> {
        let words = Vec::from_iter(
            tokens
                .iter()
                .filter(|token| token.is_word() && token.word != "one")
                .cloned(),
        );
        if let [number] = &words[..]
            && let Some(&option) = number
                .word
                .parse::<usize>()
                .ok()
                .and_then(|number| options.get(number.checked_sub(1)?))
        {
            return vec![option];
        }
        let fits = Vec::from_iter(
            options
                .iter()
                .map(|&thing| self.names(thing).fit(self.dictionary, &words)),
        );
        let best = fits.iter().flatten().max();
        options
            .iter()
            .zip(&fits)
            .filter(|(_, fit)| fit.is_some() && fit.as_ref() == best)
            .map(|(&thing, _)| thing)
            .collect()
    }
}

/// A longer list would help nobody; the player can name the thing more fully.
const MOST_OPTIONS: usize = 20;
