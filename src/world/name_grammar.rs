//! What a world says of how a thing's name goes into a sentence.

use super::Language;
use crate::lang::{Gender, NameForm, Pronoun};

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct NameGrammar {
    pub(crate) plural: PerLanguage<bool>,
    pub(crate) article: PerLanguage<Box<str>>,
    pub(crate) pronoun: PerLanguage<Pronoun>,
    /// With whether it is animate, if the world says so.
    pub(crate) gender: PerLanguage<(Gender, Option<bool>)>,
    pub(crate) forms: Vec<(NameForm, PerLanguage<Box<str>>)>,
}

/// One value for every language, or one for each of some.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct PerLanguage<T>(pub(crate) Vec<(Option<Language>, T)>);

impl<T> PerLanguage<T> {
    pub(crate) fn get(&self, language: Language) -> Option<&T> {
        let mut entries = self.0.iter();
        let entry = entries.find(|(own, _)| own.is_none_or(|own| own == language));
        entry.map(|(_, value)| value)
    }
}

impl<T> Default for PerLanguage<T> {
    fn default() -> Self {
        PerLanguage(Vec::new())
    }
}
