//! From a noun phrase to the things that it means.

use smallvec::{SmallVec, smallvec};

use super::naming::{Fit, Source};
use super::roles::Role;
use super::tokens::typed;
use super::{Parser, Problem, Token};
use crate::adventure::Action;
use crate::lang::{Morphology, Pronoun};
use crate::world::{Edition, Particle, ThingId, Verb};

pub(super) type Things = SmallVec<[ThingId; 2]>;

/// The things that one name fits equally well as far as its language goes. Never empty.
pub(super) type Candidates = SmallVec<[(ThingId, Fit); 2]>;

/// A noun phrase whose names are all in sight, before it is settled which thing each one means.
pub(super) enum Mention {
    Each(SmallVec<[Candidates; 1]>),
    AllBut(Things),
}

pub(super) const CERTAIN: Fit = Fit {
    source: Source::LanguageOfPlay,
    is_whole: true,
    is_uninflected: true,
};

impl Parser<'_> {
    /// Whether the token is this particle, and not a word of another language that a name here has.
    pub(super) fn serves_as(&self, token: &Token<'_>, particle: Particle) -> bool {
        let is_name = || {
            self.sight()
                .iter()
                .any(|&thing| self.names(thing).has_word(&token.word))
        };
        self.dictionary
            .particle(token, particle)
            .is_some_and(|entry| entry.is_native || !is_name())
    }

    pub(super) fn fitting(&self, tokens: &[Token<'_>]) -> Candidates {
        if let [token] = tokens
            && let Some(id) = token.typed.strip_prefix('#')
            && let Some(&thing) = self
                .sight()
                .iter()
                .find(|&&thing| *self.view.world.things[thing].id == *id)
        {
            return smallvec![(thing, CERTAIN)];
        }
        let fits = self
            .sight()
            .iter()
            .filter_map(|&thing| Some((thing, self.names(thing).fit(self.dictionary, tokens)?)));
        let mut candidates = Candidates::from_iter(fits);
        if candidates.is_empty() && tokens.len() > 1 && self.view.world.edition == Edition::Two {
            candidates = self.part_named(tokens);
        }
        let best = candidates.iter().map(|(_, fit)| fit.source).max();
        candidates.retain(|(_, fit)| Some(fit.source) == best);
        if let [first, .., last] = tokens
            && self.dictionary.plays(first, Role::Mine)
        {
            let is_carried = |thing| self.view.state.is_carried(thing);
            // "my bag" is never one that lies here.
            if self.dictionary.plays(last, Role::Bag)
                || candidates.iter().any(|&(thing, _)| is_carried(thing))
            {
                candidates.retain(|(thing, _)| is_carried(*thing));
            }
        }
        candidates
    }

    pub(super) fn is_whole_name(&self, tokens: &[Token<'_>]) -> bool {
        self.fitting(tokens).iter().any(|(_, fit)| fit.is_whole)
    }

    /// Whether the last word, in every name in sight that has it, only qualifies another.
    pub(super) fn ends_in_modifier(&self, tokens: &[Token<'_>]) -> bool {
        tokens.last().is_some_and(|last| {
            let uses = self
                .sight()
                .iter()
                .map(|&thing| self.names(thing).has_as_noun(&last.word));
            uses.max().flatten() == Some(false)
        })
    }

    /// Whether the words together name some thing of the world, in sight or not.
    pub(super) fn names_one_thing(&self, tokens: &[Token<'_>]) -> bool {
        let mut things = self.view.world.things.ids();
        things.any(|thing| self.names(thing).fit(self.dictionary, tokens).is_some())
    }

    /// The only token that matters, if it is this particle. Only in the language of play does a
    /// particle beat the name of a thing in sight.
    pub(super) fn lone_particle<'s, 't>(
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
            if matches!(verb, Verb::ASK | Verb::TALK)
                || self.dictionary.plays(pronoun, Role::Person)
            {
                return self.person(verb, pronoun);
            }
            let thing = thing.ok_or_else(|| self.lost_pronoun(verb, pronoun))?;
            return Ok(smallvec![(thing, CERTAIN)]);
        }
        let name = &tokens[tokens
            .iter()
            .take_while(|token| self.dictionary.is_filler(token))
            .count()..];
        Some(self.fitting(tokens))
            .filter(|found| !found.is_empty())
            .ok_or_else(|| unseen(typed(if name.is_empty() { tokens } else { name })))
    }

    /// The person last spoken of, else anybody in sight.
    pub(super) fn person(&self, verb: Verb, pronoun: &Token<'_>) -> Result<Candidates, Problem> {
        let mut people = Things::from_slice(self.sight());
        let mut wanted = [(Role::He, Pronoun::He), (Role::She, Pronoun::She)].into_iter();
        let wanted = wanted.find(|&(role, _)| self.dictionary.plays(pronoun, role));
        people.retain(|thing| {
            let thing = &self.view.world.things[*thing];
            let own =
                (thing.grammar.as_ref()).and_then(|it| it.pronoun.get(self.dictionary.language));
            match (own, wanted) {
                (Some(own), Some((_, wanted))) => *own == wanted,
                _ => thing.receives_gifts(),
            }
        });
        if self.context.it.is_some_and(|it| people.contains(&it)) {
            people.retain(|person| Some(*person) == self.context.it);
        }
        if people.is_empty() {
            return Err(self.lost_pronoun(verb, pronoun));
        }
        Ok(people.into_iter().map(|person| (person, CERTAIN)).collect())
    }

    fn lost_pronoun(&self, verb: Verb, pronoun: &Token<'_>) -> Problem {
        match self.context.it {
            None if let Some(key) = self.last_feature() => Problem::Unseen {
                verb,
                words: key.to_owned(),
            },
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
        if !self.means_everything(&tokens[..but]) {
            return self.list(verb, tokens).map(Mention::Each);
        }
        let Some(exceptions) = tokens.get(but + 1..) else {
            return Ok(Mention::AllBut(Things::new()));
        };
        if exceptions.is_empty() {
            return Err(Problem::WHAT);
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

    /// "all", "it all", "all the things"
    fn means_everything(&self, tokens: &[Token<'_>]) -> bool {
        let is_all = |token: &Token<'_>| self.serves_as(token, Particle::All);
        let adds_nothing = |token: &Token<'_>| {
            let is_any_thing = self.dictionary.plays(token, Role::Things)
                && self.fitting(std::slice::from_ref(token)).is_empty();
            is_all(token)
                || is_any_thing
                || self.dictionary.is_filler(token)
                || self.dictionary.plays(token, Role::Of)
                || self.dictionary.is(token, Particle::It)
                || (self.dictionary.is(token, Particle::Them) && self.context.them.len() < 2)
        };
        tokens.iter().any(is_all) && tokens.iter().all(adds_nothing)
    }

    fn list(&self, verb: Verb, tokens: &[Token<'_>]) -> Result<SmallVec<[Candidates; 1]>, Problem> {
        let whole = self.group(verb, tokens);
        let joins = |token: &Token<'_>| {
            self.is_list_link(token) || self.dictionary.plays(token, Role::AsWellAs)
        };
        if tokens.len() < 2 || !tokens.iter().any(joins) {
            return whole;
        }
        let parts = tokens.split(joins).filter(|part| !part.is_empty());
        // "pepper and salt" are two things if there are two, whatever else has those words.
        if whole.is_ok() && !parts.clone().all(|part| self.is_whole_name(part)) {
            return whole;
        }
        let mut list = SmallVec::new();
        for part in parts {
            list.extend(self.group(verb, part)?);
        }
        if list.is_empty() { whole } else { Ok(list) }
    }

    /// One name, a plural (`coins`, `both coins`), or `them`.
    fn group(
        &self,
        verb: Verb,
        tokens: &[Token<'_>],
    ) -> Result<SmallVec<[Candidates; 1]>, Problem> {
        let each = |things: Things| {
            things
                .into_iter()
                .map(|thing| smallvec![(thing, CERTAIN)])
                .collect()
        };
        // "them all", "them both"
        let counted = tokens
            .split_last()
            .filter(|(last, _)| self.is_quantifier(last));
        if let Some(pronoun) =
            self.lone_particle(counted.map_or(tokens, |(_, before)| before), Particle::Them)
        {
            return self.them(verb, pronoun).map(each);
        }
        let problem = match self.candidates(verb, tokens) {
            Ok(candidates) => return Ok(smallvec![candidates]),
            Err(problem) => problem,
        };
        if let Some(counted) = self.counted(verb, tokens) {
            return counted;
        }
        let name = self.after_quantifier(tokens);
        let is_pair = name.is_some() && self.dictionary.plays(&tokens[0], Role::Both);
        if name.is_some_and(|name| {
            name.is_empty() || self.lone_particle(name, Particle::Them).is_some()
        }) {
            let pronoun = &tokens[tokens.len() - 1];
            return if is_pair {
                self.both(verb)
            } else {
                self.them(verb, pronoun)
            }
            .map(each);
        }
        let found = name
            .map(|name| self.fitting(name))
            .filter(|found| !found.is_empty());
        let found = found
            .or_else(|| self.fitting_in_singular(name.unwrap_or(tokens)))
            .ok_or(problem)?;
        let mut things = Things::from_iter(found.into_iter().map(|(thing, _)| thing));
        let makes_sense = |thing: ThingId| !self.is_moot(Action::on(verb, thing));
        if things.iter().copied().any(makes_sense) {
            things.retain(|thing| makes_sense(*thing));
        }
        if is_pair && things.len() > 2 {
            return Err(Problem::WHAT);
        }
        Ok(each(things))
    }

    /// The two things last spoken of, else the only two to which the verb can be done.
    fn both(&self, verb: Verb) -> Result<Things, Problem> {
        let mut last = Things::from_slice(&self.context.them);
        last.retain(|thing| {
            self.view.is_in_sight(*thing) && !self.is_moot(Action::on(verb, *thing))
        });
        if last.len() == 2 {
            return Ok(last);
        }
        let all = self.everything(verb, None, &[]).ok();
        all.filter(|all| all.len() == 2).ok_or(Problem::WHAT)
    }

    fn them(&self, verb: Verb, pronoun: &Token<'_>) -> Result<Things, Problem> {
        let mut things = Things::from_slice(&self.context.them);
        things.retain(|thing| self.view.is_in_sight(*thing));
        if things.is_empty() {
            return Err(self.lost_pronoun(verb, pronoun));
        }
        Ok(things)
    }

    /// What follows "all", "both of" and the like, if the tokens start so.
    pub(super) fn after_quantifier<'s, 't>(
        &self,
        tokens: &'s [Token<'t>],
    ) -> Option<&'s [Token<'t>]> {
        let (first, rest) = tokens.split_first()?;
        let has_of = rest
            .first()
            .is_some_and(|next| self.dictionary.plays(next, Role::Of));
        self.is_quantifier(first)
            .then(|| &rest[usize::from(has_of)..])
    }

    fn is_quantifier(&self, token: &Token<'_>) -> bool {
        self.dictionary.is(token, Particle::All)
            || self.dictionary.plays(token, Role::Both)
            || self.dictionary.plays(token, Role::Every)
    }

    /// The things that fit if the last word is a plural.
    pub(super) fn fitting_in_singular(&self, tokens: &[Token<'_>]) -> Option<Candidates> {
        let (last, before) = tokens.split_last()?;
        let packs = self.dictionary.packs.iter();
        let mut endings = packs.flat_map(|pack| Morphology::of(pack.language).plurals);
        let regular = endings.find_map(|(plural, singular)| {
            let word = format!("{}{singular}", last.word.strip_suffix(plural)?).into();
            let name = [before, &[Token { word, ..*last }]].concat();
            // "news" is not the plural of the "new" in "new key".
            Some(self.fitting(&name))
                .filter(|found| !found.is_empty() && !self.ends_in_modifier(&name))
        });
        regular.or_else(|| self.fitting_as_several(tokens))
    }

    /// Whether each word is in the name of some thing of the world, in sight or not.
    pub(crate) fn names_things(&self, words: &str) -> bool {
        let is_particle = |token: &Token<'_>| {
            let mut particles = Particle::ALL.iter();
            particles.any(|(particle, _)| self.dictionary.is(token, *particle))
        };
        let mut unmatched = super::tokenize(words);
        unmatched.retain(|token| token.is_word() && !is_particle(token));
        unmatched.sort_by(|one, other| one.word.cmp(&other.word));
        unmatched.dedup_by(|one, other| one.word == other.word);
        unmatched.is_empty()
            || self.view.world.things.ids().any(|thing| {
                let names = self.names(thing);
                unmatched.retain(|token| !names.has_word(token.word.trim_start_matches('#')));
                unmatched.is_empty()
            })
    }
}
