//! How well some typed words name a thing, a room, an exit or a topic.

use super::{Dictionary, Token, czech, tokenize};
use crate::logic::Text;
use crate::world::{Language, Particle, Phrase};

/// All that one thing can be called.
pub(super) struct Names(Vec<Name>);

struct Name {
    source: Source,
    is_alias: bool,
    /// The words as written, then the parts of those that `_` or `-` joins.
    words: Vec<Word>,
    written: usize,
}

struct Word {
    folded: Box<str>,
    czech_stems: Vec<Box<str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Source {
    Id,
    OtherLanguage,
    LanguageOfPlay,
}

/// Better fits are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fit {
    /// The worst place in which one of the words had to be looked for.
    pub(super) source: Source,
    /// Whether the words are all of a name, which is how "key" is told from "iron key".
    pub(super) is_whole: bool,
    pub(super) is_uninflected: bool,
}

impl Word {
    fn new(written: &str, folded: &str, is_czech: bool) -> Word {
        Word {
            folded: folded.into(),
            czech_stems: if is_czech {
                czech::stems(written)
            } else {
                Vec::new()
            },
        }
    }

    /// `Some` if the typed word is this one, with whether it is so to the letter.
    #[inline]
    fn matches(&self, typed: &str) -> Option<bool> {
        let is_same = *self.folded == *typed;
        (is_same || czech::is_form(typed, &self.czech_stems)).then_some(is_same)
    }
}

impl Name {
    fn new(text: &str, source: Source, is_alias: bool, is_czech: bool) -> Name {
        let tokens = tokenize(text);
        let whole = tokens.iter().filter(|token| token.is_word());
        let mut words = Vec::from_iter(
            whole
                .clone()
                .map(|token| Word::new(token.typed, &token.word, is_czech)),
        );
        let written = words.len();
        for joined in whole.filter(|token| token.word.contains(['_', '-', '\''])) {
            let parts = joined
                .typed
                .split(['_', '-', '\'', '’'])
                .filter(|part| !part.is_empty());
            words.extend(parts.map(|part| Word::new(part, &crate::text::fold(part), is_czech)));
        }
        Name {
            source,
            is_alias,
            words,
            written,
        }
    }

    fn is_all_of(&self, tokens: &[&Token<'_>]) -> bool {
        tokens.len() == self.written
            && tokens
                .iter()
                .zip(&self.words)
                .all(|(token, word)| word.matches(&token.word).is_some())
    }
}

impl Names {
    pub(super) fn new(
        dictionary: &Dictionary,
        names: &[&Text],
        aliases: &[Phrase],
        id: &str,
    ) -> Names {
        let mut all = Vec::new();
        let mut add = |language: Option<Language>, text: &str, is_alias| {
            let is_native = language.is_none_or(|language| language == dictionary.language);
            let source = if is_native {
                Source::LanguageOfPlay
            } else {
                Source::OtherLanguage
            };
            let is_czech = language.map_or(dictionary.may_be_czech, |language| {
                language.base() == Language::CZECH
            });
            all.push(Name::new(text, source, is_alias, is_czech));
        };
        for name in names {
            name.for_each_literal(None, &mut |language, text| add(language, text, false));
            // A name that lacks the language of play is shown in its first one, and typed so.
            if let Text::ByLanguage(entries) = name
                && entries
                    .iter()
                    .all(|(language, _)| *language != dictionary.language)
            {
                entries[0]
                    .1
                    .for_each_literal(None, &mut |_, text| add(None, text, false));
            }
        }
        for alias in aliases {
            add(alias.language, &alias.text, true);
        }
        let is_only_name = names.iter().all(|name| name.is_empty());
        let source = if is_only_name {
            Source::LanguageOfPlay
        } else {
            Source::Id
        };
        all.push(Name::new(
            id,
            source,
            false,
            is_only_name && dictionary.may_be_czech,
        ));
        Names(all)
    }

    /// `None` unless every token is one of the words, or may be left out.
    pub(super) fn fit(&self, dictionary: &Dictionary, tokens: &[Token<'_>]) -> Option<Fit> {
        let mut fit = Fit {
            source: Source::LanguageOfPlay,
            is_whole: false,
            is_uninflected: true,
        };
        let mut matched = smallvec::SmallVec::<[&Token<'_>; 4]>::new();
        for token in tokens {
            match self.best_match(&token.word) {
                Some((source, is_same)) => {
                    fit.source = fit.source.min(source);
                    fit.is_uninflected &= is_same;
                    matched.push(token);
                }
                None if dictionary.is_filler(token) => {}
                None => return None,
            }
        }
        let mut names = self.0.iter().filter(|name| name.source >= fit.source);
        // An alias that only repeats a word of the name adds nothing, and must not outrank others.
        let is_in_name = |token: &&Token<'_>| {
            let mut proper = self
                .0
                .iter()
                .filter(|name| !name.is_alias && name.source >= fit.source);
            proper.any(|name| {
                name.words
                    .iter()
                    .any(|word| word.matches(&token.word).is_some())
            })
        };
        fit.is_whole = names.any(|name| {
            name.is_all_of(&matched) && !(name.is_alias && matched.iter().all(is_in_name))
        });
        // "the" alone names nothing, even where a name has it.
        let is_small = |token: &&Token<'_>| {
            [Particle::Ignored, Particle::Preposition]
                .into_iter()
                .any(|particle| dictionary.is_natively(token, particle))
        };
        (!matched.is_empty() && (fit.is_whole || !matched.iter().all(is_small))).then_some(fit)
    }

    #[inline]
    fn best_match(&self, typed: &str) -> Option<(Source, bool)> {
        let in_name = |name: &Name| {
            Some((
                name.source,
                name.words
                    .iter()
                    .filter_map(|word| word.matches(typed))
                    .max()?,
            ))
        };
        self.0.iter().filter_map(in_name).max()
    }

    pub(super) fn has_word(&self, typed: &str) -> bool {
        self.best_match(typed).is_some()
    }
}
