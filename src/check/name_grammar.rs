//! `plural`, `article`, `pronoun`, `gender` and `forms`.

use super::checker::{Checker, Given};
use crate::format::model::{FormKeys, GrammarKeys, Localised};
use crate::format::{Decode, Str};
use crate::lang::{Case, NameForm};
use crate::world::{NameGrammar, PerLanguage};

impl<'d> Checker<'d> {
    pub(super) fn name_grammar(&mut self, keys: &GrammarKeys<'d>) -> Option<Box<NameGrammar>> {
        let plural = self.since_2(keys.plural);
        let article = self.since_2(keys.article);
        let pronoun = self.since_2(keys.pronoun);
        let gender = self.since_2(keys.gender);
        let forms = self.since_2(keys.forms);
        let grammar = NameGrammar {
            plural: self.per_language(plural, |plural| plural),
            article: self.per_language(article, trimmed),
            pronoun: self.per_language(pronoun, |pronoun| pronoun),
            gender: self.per_language(gender, |gender| gender),
            forms: self
                .read(forms)
                .map_or(Vec::new(), |keys| self.forms(&keys)),
        };
        (grammar != NameGrammar::default()).then(|| Box::new(grammar))
    }

    fn forms(&mut self, keys: &FormKeys<'d>) -> Vec<(NameForm, PerLanguage<Box<str>>)> {
        let keys = [
            (keys.genitive, Case::Genitive, false),
            (keys.dative, Case::Dative, false),
            (keys.accusative, Case::Accusative, false),
            (keys.vocative, Case::Vocative, false),
            (keys.locative, Case::Locative, false),
            (keys.instrumental, Case::Instrumental, false),
            (keys.plural, Case::Nominative, true),
            (keys.genitive_plural, Case::Genitive, true),
            (keys.accusative_plural, Case::Accusative, true),
        ];
        let given = keys.into_iter().filter(|(key, ..)| key.is_some());
        Vec::from_iter(given.map(|(key, case, is_several)| {
            (
                NameForm { case, is_several },
                self.per_language(key, trimmed),
            )
        }))
    }

    fn per_language<T: Decode<'d>, U>(
        &mut self,
        key: Given<'d, Localised<'d, T>>,
        keep: fn(T) -> U,
    ) -> PerLanguage<U> {
        PerLanguage(match self.read(key) {
            None => Vec::new(),
            Some(Localised::Shared(value)) => vec![(None, keep(value))],
            Some(Localised::ByLanguage(table)) => {
                Vec::from_iter(table.iter().filter_map(|entry| {
                    let language = self.language_key(entry.node, false)?;
                    Some((Some(language), keep(self.read(entry)?)))
                }))
            }
        })
    }
}

fn trimmed(string: Str<'_>) -> Box<str> {
    string.text.trim().into()
}
