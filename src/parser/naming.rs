//! How well some typed words name a thing, a room, an exit or a topic.

use std::borrow::Cow;

use super::roles::Role;
use super::{Dictionary, Parser, Token, tokenize};
use crate::adventure::View;
use crate::lang::{Morphology, fold};
use crate::world::logic::Text;
use crate::world::{Language, Particle, Phrase, ThingId};

/// Only so many words and stops of a name are kept together, which keeps a long line cheap.
const LONGEST_SPELLING: usize = 64;

/// All that one thing can be called.
#[derive(Clone)]
pub(super) struct Names(Vec<Name>);

#[derive(Clone)]
struct Name {
    source: Source,
    is_alias: bool,
    /// The words as written, then the parts of those that `_` or `-` joins.
    words: Vec<Word>,
    written: usize,
    /// The words and stops as written, if the parser could take one of them for its own.
    spelling: Vec<Word>,
    /// Whether it may be typed without its first word.
    has_article: bool,
}

#[derive(Clone)]
struct Word {
    folded: Box<str>,
    stems: Vec<Box<str>>,
    morphology: &'static Morphology,
    /// Whether it only qualifies a later word, as "red" and "Dr." do.
    is_modifier: bool,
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
    fn new(written: &str, folded: &str, morphology: &'static Morphology) -> Word {
        Word {
            folded: folded.into(),
            is_modifier: false,
            stems: (morphology.stems)(written),
            morphology,
        }
    }

    /// `Some` if the typed word is this one, with whether it is so to the letter.
    #[inline]
    fn matches(&self, typed: &str) -> Option<bool> {
        let is_same = *self.folded == *typed;
        (is_same || self.morphology.is_form(typed, &self.stems)).then_some(is_same)
    }
}

impl Name {
    fn new(
        dictionary: &Dictionary,
        text: &str,
        source: Source,
        is_alias: bool,
        morphology: &'static Morphology,
    ) -> Name {
        let tokens = tokenize(text);
        let whole = tokens.iter().filter(|token| token.is_word());
        let mut words = Vec::from_iter(
            whole
                .clone()
                .map(|token| Word::new(token.typed, &token.word, morphology)),
        );
        let written = words.len();
        for ((word, token), next) in words
            .iter_mut()
            .zip(whole.clone())
            .zip(whole.clone().skip(1))
        {
            let is_last = dictionary.is_natively(next, Particle::Preposition)
                || dictionary.is(next, Particle::And);

            word.is_modifier = dictionary.plays(token, Role::Title)
                || !is_last && (morphology.is_modifier)(token.typed);
        }
        let is_tricky = tokens.len() > 1 && tokens.iter().any(|token| dictionary.is_tricky(token));
        let spelled = tokens
            .iter()
            .take(if is_tricky { LONGEST_SPELLING } else { 0 });
        for joined in whole.filter(|token| token.word.contains(['_', '-', '\''])) {
            let parts = joined
                .typed
                .split(['_', '-', '\'', '’'])
                .filter(|part| !part.is_empty());
            let mut parts = parts.peekable();
            while let Some(part) = parts.next() {
                let is_modifier = parts.peek().is_some();
                words.push(Word {
                    is_modifier,
                    ..Word::new(part, &fold(part), morphology)
                });
            }
        }
        Name {
            source,
            is_alias,
            words,
            written,
            spelling: spelled
                .map(|token| Word::new(token.typed, &token.word, morphology))
                .collect(),
            has_article: tokens
                .first()
                .is_some_and(|first| dictionary.is(first, Particle::Ignored)),
        }
    }

    /// How many of the tokens follow the spelling from `start` on, and whether they are all of it.
    fn run(&self, start: usize, tokens: &[Token<'_>]) -> (usize, bool) {
        let mut length = 0;
        for word in &self.spelling[start..] {
            match tokens
                .get(length)
                .and_then(|token| word.matches(&token.word))
            {
                Some(_) => length += 1,
                // A stop may be left out.
                None if matches!(&*word.folded, "." | ",") => {}
                None => return (length, false),
            }
        }
        (length, start <= usize::from(self.has_article))
    }

    fn is_all_of(&self, tokens: &[&Token<'_>]) -> bool {
        tokens.len() == self.written
            && tokens
                .iter()
                .zip(&self.words)
                .all(|(token, word)| word.matches(&token.word).is_some())
    }
}

/// Calls `visit` on the literal runs of what the text says in each of the moments, or with no
/// moments in all its wordings.
pub(super) fn each_wording<'t>(
    text: &'t Text,
    language: Option<Language>,
    moments: &[View<'_>],
    visit: &mut impl FnMut(Option<Language>, &'t str),
) {
    match text {
        Text::ByLanguage(entries) => {
            for (language, text) in entries {
                each_wording(text, Some(*language), moments, visit);
            }
        }
        Text::Varying(entries) if !moments.is_empty() => {
            for &moment in moments {
                let mut entries = entries.iter();
                let said =
                    entries.find(|(when, _)| when.as_ref().is_none_or(|when| moment.holds(when)));
                said.inspect(|(_, text)| each_wording(text, language, &[moment], visit));
            }
        }
        _ => text.for_each_literal(language, visit),
    }
}

impl<'a> Parser<'a> {
    pub(super) fn names(&self, id: ThingId) -> Cow<'a, Names> {
        let thing = &self.view.world.things[id];
        match self.dictionary.names(self.view.world, id) {
            Some(names) => Cow::Borrowed(names),
            None => Cow::Owned(self.known_names(&[&thing.name], &thing.aliases, &thing.id)),
        }
    }

    /// A name that varies counts as it is now and as it was at first. Any other may be a secret.
    pub(super) fn known_names(&self, names: &[&Text], aliases: &[Phrase], id: &str) -> Names {
        if !names.iter().any(|name| name.varies()) {
            return Names::new(self.dictionary, names, aliases, id, &[]);
        }
        let mut known = Names::new(self.dictionary, names, aliases, id, &self.known_moments());
        for name in names {
            name.for_each_literal(None, &mut |_, wording| known.keep_secret(wording));
        }
        known
    }

    fn known_moments(&self) -> [View<'a>; 2] {
        let world = self.view.world;
        [self.view, View::new(world, self.dictionary.opening(world))]
    }
}

impl Names {
    /// A name that varies counts as it is in the `moments`, or with none in all its wordings.
    pub(super) fn new(
        dictionary: &Dictionary,
        names: &[&Text],
        aliases: &[Phrase],
        id: &str,
        moments: &[View<'_>],
    ) -> Names {
        let mut all = Vec::new();
        let mut add = |language: Option<Language>, text: &str, is_alias| {
            let is_native = language.is_none_or(|language| language == dictionary.language);
            let source = if is_native {
                Source::LanguageOfPlay
            } else {
                Source::OtherLanguage
            };
            let morphology = language.map_or(dictionary.morphology, Morphology::of);
            all.push(Name::new(dictionary, text, source, is_alias, morphology));
        };
        for name in names {
            each_wording(name, None, moments, &mut |language, text| {
                add(language, text, false)
            });
            // A name that lacks the language of play is shown in its first one, and typed so.
            if let Text::ByLanguage(entries) = name
                && entries
                    .iter()
                    .all(|(language, _)| *language != dictionary.language)
            {
                each_wording(&entries[0].1, None, moments, &mut |_, text| {
                    add(None, text, false)
                });
            }
        }
        for alias in aliases {
            add(alias.language, &alias.text, true);
        }
        let is_only_name = names.iter().all(|name| name.is_empty());
        let (source, morphology) = if is_only_name {
            (Source::LanguageOfPlay, dictionary.morphology)
        } else {
            (Source::Id, Morphology::of_any(&[]))
        };
        all.push(Name::new(dictionary, id, source, false, morphology));
        Names(all)
    }

    /// Drops the aliases and the id if they hold a proper name that only this wording tells.
    fn keep_secret(&mut self, wording: &str) {
        let is_shown = |name: &Name| !name.is_alias && name.source != Source::Id;
        for token in tokenize(wording) {
            let has_it = |name: &Name| name.words.iter().any(|word| *word.folded == *token.word);
            if token.typed.starts_with(char::is_uppercase)
                && !self.0.iter().any(|name| is_shown(name) && has_it(name))
            {
                self.0.retain(|name| !has_it(name));
            }
        }
    }

    pub(super) fn is_tricky(&self) -> bool {
        self.0.iter().any(|name| !name.spelling.is_empty())
    }

    /// Each stretch of a tricky name with which the tokens start, and whether it is the whole name.
    pub(super) fn runs(&self, tokens: &[Token<'_>]) -> impl Iterator<Item = (usize, bool)> {
        let runs = self.0.iter().flat_map(move |name| {
            (0..name.spelling.len()).map(move |start| name.run(start, tokens))
        });
        runs.filter(|&(length, _)| length > 1)
    }

    /// Every word, and every stem from which forms of one are made.
    pub(super) fn stems(&self) -> impl Iterator<Item = &str> {
        let words = self.0.iter().flat_map(|name| &name.words);
        words
            .flat_map(|word| word.stems.iter().chain([&word.folded]))
            .map(|stem| &**stem)
    }

    /// `Some` if a name has the word, with whether a phrase could end in it.
    pub(super) fn has_as_noun(&self, typed: &str) -> Option<bool> {
        let words = self.0.iter().flat_map(|name| &name.words);
        words
            .filter(|word| word.matches(typed).is_some())
            .map(|word| !word.is_modifier)
            .max()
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
