//! Every word that a game understands: the world's, then the engine's, the language of play first.

use std::sync::OnceLock;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::naming::Names;
use super::{Token, tokenize};
use crate::text::{compass_words, fold};
use crate::world::*;

pub(crate) struct Dictionary {
    pub(super) language: Language,
    /// Whether a name in no particular language may be Czech.
    pub(super) may_be_czech: bool,
    /// By first word; the longest first, and of equally long ones the one that wins a clash.
    phrases: FxHashMap<Box<str>, SmallVec<[Entry; 1]>>,
    names: Arena<ThingId, OnceLock<Box<Names>>>,
    directions: OnceLock<FxHashMap<String, DirectionId>>,
    asked_about: OnceLock<Vec<Noun>>,
}

pub(super) struct Entry {
    pub(super) later_words: Box<[Box<str>]>,
    pub(super) meaning: Meaning,
    /// Whether it is a word of the language of play.
    pub(super) is_native: bool,
}

/// English, then Czech.
pub(crate) fn request_words(request: Request) -> [&'static [&'static str]; 2] {
    match request {
        Request::Info => [&["info", "status", "diagnose"], &["info", "stav"]],
        Request::Inventory => [&["inventory", "i", "inv"], &["inventář", "i", "batoh"]],
        Request::Score => [&["score"], &["skóre", "body"]],
        Request::Map => [&["map"], &["mapa"]],
        Request::Again => [&["again", "g"], &["znovu", "opakuj"]],
        Request::Undo => [&["undo"], &["zpět", "vrať"]],
        Request::Save => [&["save"], &["ulož", "uložit"]],
        Request::Restore => [
            &["restore", "load"],
            &["načti", "načíst", "obnov", "nahraj"],
        ],
        Request::Saves => [&["saves"], &["uložené", "uložené hry", "pozice"]],
        Request::Restart => [&["restart"], &["restart", "nová hra", "restartuj"]],
        Request::Help => [&["help", "commands"], &["nápověda", "pomoc", "příkazy"]],
        Request::Quit => [&["quit", "q"], &["konec", "skonči", "ukončit"]],
    }
}

fn particle_words(particle: Particle) -> [&'static [&'static str]; 2] {
    match particle {
        Particle::Preposition => [
            &[
                "in", "into", "inside", "on", "onto", "to", "at", "with", "from", "about", "for",
                "off", "out", "of", "through", "under", "using",
            ],
            &[
                "do", "na", "v", "ve", "z", "ze", "s", "se", "k", "ke", "ku", "o", "od", "pro",
                "pod", "za", "po", "skrz", "pomocí",
            ],
        ],
        Particle::Ignored => [
            &["the", "a", "an", "my", "some", "this", "that", "please"],
            &["si", "ten", "ta", "tu", "svůj", "svou", "své", "prosím"],
        ],
        Particle::All => [&["all", "everything"], &["vše", "všechno", "všechny"]],
        Particle::But => [&["but", "except"], &["kromě", "krom", "mimo"]],
        Particle::And => [&["and"], &["a"]],
        Particle::Then => [&["then"], &["pak", "potom"]],
        Particle::It => [
            &["it", "him", "her"],
            &[
                "to", "ho", "ji", "jej", "mu", "ním", "ní", "něj", "něm", "něho", "tím", "toho",
            ],
        ],
        Particle::Them => [&["them"], &["je", "jim", "nimi"]],
    }
}

/// Every meaning that the engine has words for, with those words.
pub(super) fn engine_words() -> impl Iterator<Item = (Meaning, [&'static [&'static str]; 2])> {
    let directions = Compass::ALL
        .into_iter()
        .map(|compass| (Meaning::Direction(compass), compass_words(compass)));
    let verbs = Verb::all_built_in().map(|verb| (Meaning::Verb(verb), verb.definition().words));
    let requests = Request::ALL
        .into_iter()
        .map(|(request, _)| (Meaning::Request(request), request_words(request)));
    let particles = Particle::ALL
        .into_iter()
        .map(|(particle, _)| (Meaning::Particle(particle), particle_words(particle)));
    directions.chain(verbs).chain(requests).chain(particles)
}

impl Dictionary {
    pub(crate) fn new(world: &Adventure, languages: &[Language], language: Language) -> Dictionary {
        let is_czech = |language: &Language| language.base() == Language::CZECH;
        let mut dictionary = Dictionary {
            language,
            may_be_czech: is_czech(&language) || languages.iter().any(is_czech),
            // About as many as the engine has words.
            phrases: FxHashMap::with_capacity_and_hasher(440, FxBuildHasher),
            names: world.things.map(|_| OnceLock::new()),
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
                dictionary.add(&phrase.text, *meaning, is_native);
            }
            for (wording, own) in [Language::ENGLISH, Language::CZECH].into_iter().enumerate() {
                for (meaning, words) in
                    engine_words().filter(|_| (own == language.base()) == is_native)
                {
                    words[wording]
                        .iter()
                        .for_each(|phrase| dictionary.add(phrase, meaning, is_native));
                }
            }
        }
        for entries in dictionary.phrases.values_mut() {
            entries.sort_by_key(|entry| std::cmp::Reverse(entry.later_words.len()));
        }
        dictionary
    }

    fn add(&mut self, phrase: &str, meaning: Meaning, is_native: bool) {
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
            });
        }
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
            .map_or(&[][..], |first| self.entries(&first.word));
        entries.iter().filter_map(|entry| {
            let (own, rest) = tokens[1..].split_at_checked(entry.later_words.len())?;
            own.iter()
                .zip(&entry.later_words)
                .all(|(token, word)| *token.word == **word)
                .then_some((entry, rest))
        })
    }

    pub(super) fn particle(&self, token: &Token<'_>, particle: Particle) -> Option<&Entry> {
        self.entries(&token.word).iter().find(|entry| {
            entry.meaning == Meaning::Particle(particle) && entry.later_words.is_empty()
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

    pub(super) fn names(&self, world: &Adventure, id: ThingId) -> &Names {
        self.names[id].get_or_init(|| {
            let thing = &world.things[id];
            Box::new(Names::new(self, &[&thing.name], &thing.aliases, &thing.id))
        })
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
    pub(super) fn asked_about(&self, world: &Adventure) -> &[Noun] {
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
            nouns
        })
    }
}
