//! What `[two_words]` says: how many letters of a word count, and which nouns there are.

use rustc_hash::FxHashMap;

use super::{Meaning, Phrase};
use crate::lang::gist;

#[derive(Debug)]
pub(crate) struct TwoWords {
    letters: usize,
    /// In the order of the file.
    nouns: Vec<Box<str>>,
    /// For the stem of each noun and synonym, a position in `nouns`.
    stems: FxHashMap<String, usize>,
    /// By stem, what the world's verbs and other words mean. A direction comes first.
    meanings: FxHashMap<String, Vec<Meaning>>,
}

impl TwoWords {
    pub(crate) fn new(letters: usize, words: &[(Meaning, Phrase)]) -> TwoWords {
        let mut two_words = TwoWords {
            letters,
            nouns: Vec::new(),
            stems: FxHashMap::default(),
            meanings: FxHashMap::default(),
        };
        let is_direction = |word: &&(Meaning, Phrase)| matches!(word.0, Meaning::Direction(_));
        let (directions, others): (Vec<_>, Vec<_>) = words.iter().partition(is_direction);
        for (meaning, phrase) in directions.into_iter().chain(others) {
            let stem = two_words.stem(&phrase.text);
            two_words.meanings.entry(stem).or_default().push(*meaning);
        }
        two_words.meanings.remove("");
        two_words
    }

    pub(crate) fn meanings(&self, word: &str) -> &[Meaning] {
        self.meanings
            .get(&self.stem(word))
            .map_or(&[], Vec::as_slice)
    }

    /// Of two words with one stem, the first keeps it.
    pub(crate) fn add_noun<'w>(&mut self, noun: &'w str, synonyms: impl Iterator<Item = &'w str>) {
        for word in std::iter::once(noun).chain(synonyms) {
            let stem = self.stem(word);
            self.stems.entry(stem).or_insert(self.nouns.len());
        }
        self.stems.remove("");
        self.nouns.push(noun.into());
    }

    /// What counts of a word.
    pub(crate) fn stem(&self, word: &str) -> String {
        let end = word.char_indices().nth(self.letters);
        gist(&word[..end.map_or(word.len(), |(end, _)| end)])
    }

    /// The noun that a typed word stands for.
    pub(crate) fn noun(&self, word: &str) -> Option<&str> {
        Some(&self.nouns[*self.stems.get(&self.stem(word))?])
    }

    pub(crate) fn nouns(&self) -> impl Iterator<Item = &str> {
        self.nouns.iter().map(|noun| &**noun)
    }
}
