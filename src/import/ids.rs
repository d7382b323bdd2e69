//! Ids made from a game's names.

use rustc_hash::FxHashSet;

use crate::check::is_word_of_rules;
use crate::lang::{Pack, fold};

const MOST_WORDS: usize = 4;
const LONGEST_WORD: usize = 20;
/// No id starts or ends with one of these.
const FILLERS: [&str; 26] = [
    "i", "im", "ive", "am", "you", "youre", "are", "is", "its", "a", "an", "the", "in", "on", "at",
    "of", "to", "and", "with", "by", "my", "it", "here", "says", "that", "which",
];
/// The rule language has a use for these, though it does not keep them.
const CLAIMED: [&str; 8] = [
    "room", "count", "text", "nothing", "win", "lose", "start", "turn",
];

#[derive(Default)]
pub(super) struct Ids(FxHashSet<String>);

impl Ids {
    /// A new id from the first words of a text. `sort` helps out where those do not make one.
    pub(super) fn after(&mut self, text: &str, sort: &str) -> String {
        let text = fold(text).replace('\'', "");
        let mut clauses = text.split(['.', '!', '?', '(', ':', '\n']).map(|clause| {
            let words = clause.split(|letter: char| !letter.is_ascii_alphanumeric());
            let words = words.filter(|word| !matches!(*word, "" | "a" | "an" | "the"));
            let words = words.skip_while(|word| FILLERS.contains(word));
            let words = words.map(|word| &word[..word.len().min(LONGEST_WORD)]);
            let mut words = Vec::from_iter(words.take(MOST_WORDS));
            while words.pop_if(|word| FILLERS.contains(word)).is_some() {}
            words.join("_")
        });
        self.unique(&match clauses.find(|id| !id.is_empty()) {
            None => format!("unnamed_{sort}"),
            Some(id) if id.starts_with(|first: char| first.is_ascii_digit()) => {
                format!("{sort}_{id}")
            }
            Some(id) if is_claimed(&id) => format!("{id}_{sort}"),
            Some(id) => id,
        })
    }

    /// The id itself or, if that is taken, with a number after it.
    pub(super) fn unique(&mut self, id: &str) -> String {
        let numbered = (2..).map(|number| format!("{id}_{number}"));
        let mut ids = std::iter::once(id.to_owned()).chain(numbered);
        ids.find(|id| self.0.insert(id.clone())).unwrap_or_default()
    }
}

fn is_claimed(word: &str) -> bool {
    let english = Pack::fallback();
    let tables = [
        &english.directions,
        &english.prepositions,
        &english.small_words,
    ];
    let mut words = tables
        .into_iter()
        .flat_map(|table| table.keys().flat_map(|key| table.get(key)));
    is_word_of_rules(word) || CLAIMED.contains(&word) || words.any(|own| own == word)
}
