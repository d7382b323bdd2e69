//! What a world says of how a thing's name goes into a sentence.

use super::{Language, Phrase};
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

impl NameGrammar {
    /// The forms for one thing or for several, as words that a player may type.
    pub(crate) fn phrases(&self, is_several: bool) -> impl Iterator<Item = Phrase> {
        let forms = self
            .forms
            .iter()
            .filter(move |(form, _)| form.is_several == is_several);
        forms
            .flat_map(|(_, given)| &given.0)
            .map(|(language, text)| Phrase {
                language: *language,
                text: text.clone(),
            })
    }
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
