//! Finds the words of `verbs` and `words` that a player cannot type as they are written.

use rustc_hash::FxHashSet;

use super::{Dictionary, Token, tokenize};
use crate::world::{Adventure, Language, Meaning, Particle};

pub(crate) struct PhraseCheck {
    dictionary: Dictionary,
    /// Each word that names a character, after which a comma is meant, as in `dog, fetch`.
    addressees: FxHashSet<String>,
}

impl PhraseCheck {
    pub(crate) fn new(world: &Adventure, languages: &[Language]) -> PhraseCheck {
        let mut addressees = FxHashSet::default();
        let mut add = |_, name: &str| {
            addressees.extend(
                tokenize(name)
                    .into_iter()
                    .map(|token| token.word.into_owned()),
            )
        };
        for character in world.things.values().filter(|thing| thing.is_character()) {
            add(None, &character.id);
            character.name.for_each_literal(None, &mut add);
            character
                .aliases
                .iter()
                .for_each(|alias| add(None, &alias.text));
        }
        let language = languages.first().copied().unwrap_or(Language::ENGLISH);
        PhraseCheck {
            dictionary: Dictionary::new(world, languages, language),
            addressees,
        }
    }

    /// What is wrong with a phrase, worded to follow it, and what its author can do about it.
    pub(crate) fn fault(&self, phrase: &str, is_particle: bool) -> Option<(String, &'static str)> {
        let tokens = tokenize(phrase);
        let Some(last) = tokens.iter().rposition(Token::is_word) else {
            let fault = "cannot be typed: it is only punctuation";
            return Some((fault.to_owned(), "use a word of letters"));
        };
        let first = tokens.iter().position(Token::is_word)?;
        let fault = if is_particle && first < last {
            "cannot be typed: each of these must be a single word".to_owned()
        } else {
            (first + 1..last).find_map(|at| self.fault_at(&tokens, at))?
        };
        Some((
            fault,
            "reword it or, if these are several words, give each a string of its own",
        ))
    }

    fn fault_at(&self, tokens: &[Token<'_>], at: usize) -> Option<String> {
        let (dictionary, link) = (&self.dictionary, &tokens[at]);
        let is_comma = link.word == ",";
        let joins = is_comma || (dictionary.is(link, Particle::And) && !dictionary.is_filler(link));
        let parts_commands = match joins {
            true => (dictionary.readings(&tokens[at + 1..]))
                .any(|(entry, _)| !matches!(entry.meaning, Meaning::Particle(_))),
            false => !link.is_word() || dictionary.is_natively(link, Particle::Then),
        };
        if parts_commands {
            return Some(format!(
                "cannot be typed: `{}` comes between two commands",
                link.typed
            ));
        }
        let is_list = is_comma && !self.addressees.contains(&*tokens[at - 1].word);
        is_list.then(|| "is one phrase, not a list of words".to_owned())
    }
}
