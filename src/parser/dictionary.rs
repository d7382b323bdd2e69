//! Every word that a game understands: the world's, then the engine's, the language of play first.

use std::sync::OnceLock;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::naming::Names;
use super::roles::{IDIOMS, Role, SENSES};
use super::topics::TopicIndex;
use super::{Token, tokenize};
use crate::adventure::{Layout, State, Turn, Unobserved};
use crate::dice::Dice;
use crate::lang::{Morphology, Pack, Words, fold};
use crate::library;
use crate::world::logic::Text;
use crate::world::*;

pub(crate) struct Dictionary {
    pub(super) language: Language,
    /// The engine's languages that are understood in this game.
    pub(super) packs: Vec<&'static Pack>,
    /// That of a name in no particular language.
    pub(super) morphology: &'static Morphology,
    /// By first word; the longest first, and of equally long ones the one that wins a clash.
    phrases: FxHashMap<Box<str>, SmallVec<[Entry; 1]>>,
    /// By phrase, a bit for each role that it plays.
    roles: OnceLock<FxHashMap<Box<str>, u64>>,
    /// `None` for a name that varies.
    names: Arena<ThingId, OnceLock<Option<Box<Names>>>>,
    topics: Arena<ThingId, OnceLock<Box<TopicIndex>>>,
    around_stops: OnceLock<FxHashSet<[String; 2]>>,
    rooms_with_links: OnceLock<Vec<RoomId>>,
    opening: OnceLock<State>,
    directions: OnceLock<FxHashMap<String, DirectionId>>,
    asked_about: OnceLock<(Vec<Noun>, TopicIndex)>,
}

pub(super) struct Entry {
    pub(super) later_words: Box<[Box<str>]>,
    pub(super) meaning: Meaning,
    /// Whether it is a word of the language of play.
    pub(super) is_native: bool,
    /// Whether the world gave it, and not the engine.
    pub(super) is_worlds: bool,
}

/// Every word of a language that starts or shapes a command, with its meaning.
pub(super) fn engine_words(pack: &'static Pack) -> Vec<(Meaning, &'static str)> {
    let mut all = Vec::new();
    let mut add =
        |meaning, table: &Words, key| all.extend(table.get(key).map(|word| (meaning, word)));
    for compass in Compass::ALL {
        add(Meaning::Direction(compass), &pack.directions, compass.id());
    }
    for verb in Verb::all_built_in() {
        add(Meaning::Verb(verb), &pack.verbs, verb.definition().id);
    }
    for (request, id) in Request::ALL {
        add(Meaning::Request(request), &pack.commands, id);
    }
    for (_, key) in SENSES {
        add(
            Meaning::Particle(Particle::Preposition),
            &pack.prepositions,
            key,
        );
    }
    for (particle, key) in Particle::ALL {
        add(Meaning::Particle(particle), &pack.small_words, key);
    }
    all
}

impl Dictionary {
    pub(crate) fn new(world: &Adventure, languages: &[Language], language: Language) -> Dictionary {
        let spoken = [&[language], languages].concat();
        let mut dictionary = Dictionary {
            language,
            packs: Pack::understood(&spoken).collect(),
            morphology: Morphology::of_any(&spoken),
            // About as many as the engine has words.
            phrases: FxHashMap::with_capacity_and_hasher(440, FxBuildHasher),
            names: world.things.map(|_| OnceLock::new()),
            topics: world.things.map(|_| OnceLock::new()),
            roles: OnceLock::new(),
            around_stops: OnceLock::new(),
            rooms_with_links: OnceLock::new(),
            opening: OnceLock::new(),
            directions: OnceLock::new(),
            asked_about: OnceLock::new(),
        };
        for is_native in [true, false] {
            for (meaning, phrase) in world
                .vocabulary
                .words
                .iter()
                .filter(|(_, phrase)| phrase.serves(language) == is_native)
            {
                dictionary.add(&phrase.text, *meaning, is_native, true);
            }
            for pack in
                Pack::understood(&spoken).filter(|pack| pack.is_one_of(&[language]) == is_native)
            {
                for (meaning, phrase) in engine_words(pack) {
                    dictionary.add(phrase, meaning, is_native, false);
                }
                for word in library::prepositions(pack).filter(|_| world.edition == Edition::Two) {
                    let meaning = Meaning::Particle(Particle::Preposition);
                    // Like a foreign word, it yields to a thing or a topic called "past".
                    dictionary.add(word, meaning, false, false);
                }
            }
        }
        for entries in dictionary.phrases.values_mut() {
            entries.sort_by_key(|entry| std::cmp::Reverse(entry.later_words.len()));
        }
        dictionary
    }

    fn add(&mut self, phrase: &str, meaning: Meaning, is_native: bool, is_worlds: bool) {
        // Most phrases are one word, and every game starts by adding hundreds.
        let (first, later_words) = if phrase.chars().all(char::is_alphabetic) {
            (Some(fold(phrase).into()), Box::default())
        } else {
            let mut words = tokenize(phrase)
                .into_iter()
                .filter(Token::is_word)
                .map(|token| Box::from(token.word));
            (words.next(), words.collect())
        };
        if let Some(first) = first {
            self.phrases.entry(first).or_default().push(Entry {
                later_words,
                meaning,
                is_native,
                is_worlds,
            });
        }
    }

    pub(super) fn understands(&self, pack: &Pack) -> bool {
        self.packs.iter().any(|own| own.language == pack.language)
    }

    /// What the engine writes between two nouns. The key is mostly a verb's id.
    pub(super) fn joint(&self, key: &str) -> &'static str {
        let joint = |key| self.language.pack().word(|pack| &pack.joints, key);
        joint(key).or_else(|| joint("other")).unwrap_or_default()
    }

    pub(super) fn entries(&self, word: &str) -> &[Entry] {
        self.phrases.get(word).map_or(&[], SmallVec::as_slice)
    }

    /// The phrases with which the tokens start, each with the tokens that follow it.
    pub(super) fn readings<'s, 't>(
        &'s self,
        tokens: &'s [Token<'t>],
    ) -> impl Iterator<Item = (&'s Entry, &'s [Token<'t>])> {
        let entries = tokens
            .first()
            .filter(|first| !first.in_name)
            .map_or(&[][..], |first| self.entries(&first.word));
        entries.iter().filter_map(|entry| {
            let (own, rest) = tokens[1..].split_at_checked(entry.later_words.len())?;
            own.iter()
                .zip(&entry.later_words)
                .all(|(token, word)| *token.word == **word && !token.in_name)
                .then_some((entry, rest))
        })
    }

    pub(super) fn particle(&self, token: &Token<'_>, particle: Particle) -> Option<&Entry> {
        self.entries(&token.word).iter().find(|entry| {
            entry.meaning == Meaning::Particle(particle)
                && entry.later_words.is_empty()
                && !token.in_name
        })
    }

    pub(super) fn is(&self, token: &Token<'_>, particle: Particle) -> bool {
        self.particle(token, particle).is_some()
    }

    /// Whether it is such a word in the language of play. Only then does it beat a name.
    pub(super) fn is_natively(&self, token: &Token<'_>, particle: Particle) -> bool {
        self.particle(token, particle)
            .is_some_and(|entry| entry.is_native)
    }

    /// Whether the token may be left out of a name.
    pub(super) fn is_filler(&self, token: &Token<'_>) -> bool {
        !token.is_word() || self.is(token, Particle::Ignored)
    }

    /// Whether the parser could take it for something other than part of a name.
    pub(super) fn is_tricky(&self, token: &Token<'_>) -> bool {
        !token.is_word()
            || !self.entries(&token.word).is_empty()
            || self.plays(token, Role::AsWellAs)
    }

    pub(super) fn plays(&self, token: &Token<'_>, role: Role) -> bool {
        !token.in_name && self.phrase_plays(&token.word, role)
    }

    /// `phrase` is folded, with one space between its words.
    pub(super) fn phrase_plays(&self, phrase: &str, role: Role) -> bool {
        let roles = self.roles.get_or_init(|| {
            let mut roles = FxHashMap::<Box<str>, u64>::default();
            for pack in &self.packs {
                for (keys, table) in [(&SENSES[..], &pack.prepositions), (&IDIOMS, &pack.idioms)] {
                    // To an English player "tak" is a slip, and not the Czech for "well".
                    let is_wanted = |&&(role, _): &&(Role, &str)| {
                        !matches!(role, Role::LeadIn | Role::Manner)
                            || pack.is_one_of(&[self.language])
                    };
                    for &(role, key) in keys.iter().filter(is_wanted) {
                        for phrase in table.get(key) {
                            *roles.entry(fold(phrase).into()).or_default() |= 1 << role as u8;
                        }
                    }
                }
            }
            roles
        });
        roles
            .get(phrase)
            .is_some_and(|bits| bits & 1 << role as u8 != 0)
    }

    /// `None` if the thing's name varies.
    pub(super) fn names(&self, world: &Adventure, id: ThingId) -> Option<&Names> {
        let thing = &world.things[id];
        let make = || {
            Box::new(Names::new(
                self,
                &[&thing.name],
                &thing.aliases,
                &thing.id,
                &[],
            ))
        };
        self.names[id]
            .get_or_init(|| (!thing.name.varies()).then(make))
            .as_deref()
    }

    pub(super) fn topics(&self, world: &Adventure, character: ThingId) -> &TopicIndex {
        self.topics[character].get_or_init(|| {
            let topics = world.things[character].topics().iter();
            let named = topics.map(|topic| (topic.about, &topic.name, &*topic.aliases));
            Box::new(TopicIndex::new(self, world, named))
        })
    }

    /// A game at its first prompt, by which to tell what things were called at first.
    pub(super) fn opening(&self, world: &Adventure) -> &State {
        self.opening.get_or_init(|| {
            let mut dice = Dice::new(0);
            let mut state = State::new(world, &Layout::draw(world, &mut dice));
            Turn::new(world, &mut state, &mut dice, &mut Unobserved).start();
            state
        })
    }

    /// Whether some name, in sight or not, has a stop after the one word and the other soon after.
    pub(super) fn has_stop_between(&self, world: &Adventure, words: [&str; 2]) -> bool {
        let pairs = self.around_stops.get_or_init(|| {
            let mut pairs = FxHashSet::default();
            each_name(world, &mut |name| {
                let tokens = if name.contains(['.', ';', '!', '?']) {
                    tokenize(name)
                } else {
                    return;
                };
                for stop in (1..tokens.len()).filter(|&stop| tokens[stop].word == ".") {
                    let later = tokens[stop..].iter().take(8);
                    pairs.extend(later.map(|later| {
                        [&tokens[stop - 1], later].map(|token| token.word.to_string())
                    }));
                }
            });
            pairs
        });
        !pairs.is_empty() && pairs.contains(&words.map(str::to_owned))
    }

    /// The rooms whose names hold something that could end a command.
    pub(super) fn rooms_with_links(&self, world: &Adventure) -> &[RoomId] {
        let is_link = |token: &Token<'_>| {
            !token.is_word() || self.is(token, Particle::And) || self.is(token, Particle::Then)
        };
        let has_link = |&room: &RoomId| {
            let mut found = false;
            for text in [&world.rooms[room].name, &world.rooms[room].label] {
                text.for_each_literal(None, &mut |_, name| {
                    found |= tokenize(name).iter().any(is_link)
                });
            }
            found
        };
        self.rooms_with_links
            .get_or_init(|| world.rooms.ids().filter(has_link).collect())
    }

    /// The direction that some exit of the world has as its key.
    pub(super) fn direction_keyed(&self, world: &Adventure, key: &str) -> Option<DirectionId> {
        let by_key = || {
            // Of two keys that differ only in case or diacritics, the first wins.
            let directions = world.directions.iter().rev();
            let own = directions.filter(|&(id, _)| Compass::of(id).is_none());
            own.map(|(id, key)| (fold(key).into_owned(), id)).collect()
        };
        self.directions
            .get_or_init(by_key)
            .get(&*fold(key))
            .copied()
    }

    /// All that rules wait for somebody to be asked about.
    pub(super) fn asked_about(&self, world: &Adventure) -> &(Vec<Noun>, TopicIndex) {
        self.asked_about.get_or_init(|| {
            let patterns = world
                .rules
                .values()
                .flat_map(|rule| rule.patterns.iter().chain(&rule.except));
            let mut nouns = Vec::from_iter(patterns.filter_map(|pattern| match *pattern {
                Pattern::Action {
                    verb: Some(Verb::ASK),
                    second,
                    ..
                } => second,
                _ => None,
            }));
            nouns.sort_unstable();
            nouns.dedup();
            let index = TopicIndex::new(
                self,
                world,
                nouns.iter().map(|&noun| (noun, &Text::Empty, &[][..])),
            );
            (nouns, index)
        })
    }
}

/// Calls `visit` on every wording of what things, topics and rooms are called.
fn each_name(world: &Adventure, visit: &mut impl FnMut(&str)) {
    let things = world.things.values().flat_map(|thing| {
        let topics = thing
            .topics()
            .iter()
            .map(|topic| (&topic.name, &*topic.aliases));
        topics.chain([(&thing.name, &*thing.aliases)])
    });
    let rooms = world
        .rooms
        .values()
        .flat_map(|room| [&room.name, &room.label]);
    for (name, aliases) in things.chain(rooms.map(|name| (name, &[][..]))) {
        name.for_each_literal(None, &mut |_, name| visit(name));
        aliases.iter().for_each(|alias| visit(&alias.text));
    }
}
