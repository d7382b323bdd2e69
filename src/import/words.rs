//! A game's verbs and nouns, of which its file has only the first letters, made whole again.
//!
//! Only those letters count in play, so a wrong guess at the rest does no harm.

use rustc_hash::{FxHashMap, FxHashSet};

use super::database::{DIRECTIONS, Database};
use crate::lang::{Pack, gist};
use crate::library;
use crate::world::TwoWords;

/// What a player of such a game would try before any other word that starts alike.
const USUAL_VERBS: &str = "go get take drop look examine inventory score help save quit say open \
    close read light unlight climb enter leave wait stop throw give make kill eat drink swim jump scream ring \
    build dam unlock shoot smoke";

pub(super) struct Words {
    /// For each number of a verb, its words, the main one first. There are none for a synonym,
    /// and for a word that an earlier one hides.
    pub(super) verbs: Vec<Vec<String>>,
    pub(super) nouns: Vec<Vec<String>>,
    rules: TwoWords,
}

impl Words {
    pub(super) fn of(game: &Database) -> Words {
        let english = Pack::fallback();
        let engines = (english.verbs.keys()).flat_map(|verb| english.verbs.get(verb));
        let stock = library::ENTRIES.iter().flat_map(|it| it.words(english));
        let known = shortest_first(engines.chain(stock).filter_map(|it| it.split(' ').next()));
        let known = USUAL_VERBS.split(' ').chain(known);

        // A noun is likeliest to be the word in the name of an item that it picks up.
        let rules = TwoWords::new(game.letters, &[]);
        let own = game.items.iter().filter_map(|item| {
            let stem = rules.stem(item.word.as_ref()?);
            (words_in([&item.name].into_iter()).into_iter()).find(|word| rules.stem(word) == stem)
        });
        let items = words_in(game.items.iter().map(|item| &item.name));
        let rooms = words_in(game.rooms.iter().map(|room| &room.text));
        let written = [items, rooms, words_in(game.messages.iter())]
            .concat()
            .into_iter();
        let usual_nouns = DIRECTIONS.into_iter().chain(["inventory", "game"]);

        Words {
            verbs: grouped(&game.verbs, &rules, known.chain(written.clone())),
            nouns: grouped(&game.nouns, &rules, usual_nouns.chain(own).chain(written)),
            rules,
        }
    }

    pub(super) fn verb(&self, number: usize) -> Option<&str> {
        Some(self.verbs.get(number)?.first()?)
    }

    pub(super) fn noun(&self, number: usize) -> Option<&str> {
        Some(self.nouns.get(number)?.first()?)
    }

    pub(super) fn are_alike(&self, one: &str, other: &str) -> bool {
        self.rules.stem(one) == self.rules.stem(other)
    }

    /// The number of the noun whose main word is like this one.
    pub(super) fn noun_like(&self, word: &str) -> Option<usize> {
        let is_it = |&number: &usize| self.noun(number).is_some_and(|it| self.are_alike(it, word));
        (0..self.nouns.len()).find(is_it)
    }
}

fn shortest_first<'w>(words: impl Iterator<Item = &'w str>) -> Vec<&'w str> {
    let mut words = Vec::from_iter(words);
    words.sort_by_key(|word| word.len());
    words
}

fn words_in<'w>(texts: impl Iterator<Item = &'w String>) -> Vec<&'w str> {
    shortest_first(texts.flat_map(|text| text.split(|letter: char| !letter.is_alphanumeric())))
}

fn grouped<'w>(
    list: &[String],
    rules: &TwoWords,
    guesses: impl Iterator<Item = &'w str>,
) -> Vec<Vec<String>> {
    let mut wholes = FxHashMap::default();
    for guess in
        guesses.filter(|guess| guess.len() <= 20 && guess.chars().all(char::is_alphanumeric))
    {
        wholes.entry(rules.stem(guess)).or_insert(guess);
    }
    let (mut groups, mut main, mut stems) = (vec![Vec::new(); list.len()], 0, FxHashSet::default());
    // The first word of either list only holds the place of the number 0.
    for (number, word) in list.iter().enumerate().skip(1) {
        let word = word.strip_prefix('*').unwrap_or_else(|| {
            main = number;
            word
        });
        let stem = rules.stem(word.trim());
        if main == 0 || stem.is_empty() || !stems.insert(stem.clone()) {
            continue;
        }
        let mut spellings = [word]
            .into_iter()
            .filter(|word| word.len() > stem.len())
            .chain(wholes.get(&stem).copied())
            .map(gist);
        let whole = spellings.find(|whole| whole.len() <= 100 && rules.stem(whole) == stem);
        groups[main].push(whole.unwrap_or(stem));
    }
    groups
}
