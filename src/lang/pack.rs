//! What one language's file says, apart from the usual wordings, which each message holds itself.

use super::{Language, PACKS, fold};

/// The fields are the file's keys, which `docs/languages.md` describes.
pub(crate) struct Pack {
    pub(crate) language: Language,
    /// In [`PACKS`], and in each message's wordings.
    pub(crate) position: usize,
    pub(super) is_everywhere: bool,
    pub(crate) directions: Words,
    pub(crate) verbs: Words,
    pub(crate) joints: Words,
    pub(crate) commands: Words,
    pub(crate) small_words: Words,
    pub(crate) prepositions: Words,
    pub(crate) idioms: Words,
    pub(crate) numerals: Words,
    pub(crate) ways: Words,
    /// For each direction, how to say that somebody comes from there.
    pub(crate) origins: Words,
    /// Wordings by the keys of their messages.
    pub(super) list_style: &'static [(&'static str, &'static str)],
    pub(super) format_1: &'static [(&'static str, &'static str)],
    /// Each plural form with its numbers. The first that has a number is the one for it.
    pub(super) plurals: Words,
    pub(super) forms: &'static [Form],
}

/// Lists of words by key. A list is one string, with `|` between its words, which keeps a page small.
pub(crate) struct Words(pub(super) &'static [(&'static str, &'static str)]);

/// A message's wording for some numbers.
pub(super) struct Form {
    pub(super) key: &'static str,
    /// The name of the value that is counted.
    pub(super) count: &'static str,
    pub(super) name: &'static str,
    pub(super) wording: &'static str,
}

impl Words {
    /// The first is the one that the engine writes.
    pub(crate) fn get(&self, key: &str) -> impl Iterator<Item = &'static str> + use<> {
        let entry = self.0.iter().find(|(own, _)| *own == key);
        entry.map_or("", |(_, list)| list).split_terminator('|')
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.0.iter().map(|(key, _)| *key)
    }
}

impl Pack {
    /// English, which serves every language that the engine lacks.
    pub(crate) fn fallback() -> &'static Pack {
        &PACKS[0]
    }

    #[inline]
    pub(crate) fn of(language: Language) -> Option<&'static Pack> {
        let base = language.base();
        PACKS.iter().find(|pack| pack.language == base)
    }

    /// Those whose words count in a game in which these languages are spoken.
    pub(crate) fn understood(spoken: &[Language]) -> impl Iterator<Item = &'static Pack> {
        PACKS
            .iter()
            .filter(|pack| pack.is_everywhere || pack.is_one_of(spoken))
    }

    pub(crate) fn is_one_of(&self, languages: &[Language]) -> bool {
        languages
            .iter()
            .any(|language| language.base() == self.language)
    }

    /// The word that the engine writes for a key of one of the tables.
    #[inline]
    pub(crate) fn word(&self, table: impl Fn(&Pack) -> &Words, key: &str) -> Option<&'static str> {
        let first = |pack| table(pack).get(key).next();
        first(self).or_else(|| first(Pack::fallback()))
    }

    /// The plural form for a number as it is written. `None` for the usual one.
    pub(super) fn plural_form(&self, number: &str) -> Option<&'static str> {
        let digits = number.trim_start_matches('-');
        let fits = |pattern: &str| match pattern.strip_prefix('*') {
            Some(ending) => digits.ends_with(ending) && !digits.contains('.'),
            None => digits == pattern,
        };
        let mut rules = self.plurals.0.iter();
        rules
            .find(|(_, numbers)| numbers.split('|').any(fits))
            .map(|(form, _)| *form)
    }
}

/// The id of the direction that an exit's key means, if it is a direction's full name.
pub(crate) fn direction_named(key: &str) -> Option<&'static str> {
    let key = fold(key);
    Pack::understood(&[]).find_map(|pack| {
        let mut ids = pack.directions.keys();
        ids.find(|id| {
            pack.directions
                .get(id)
                .next()
                .is_some_and(|name| fold(name) == key)
        })
    })
}
