//! One of the engine's own messages, and the placeholders in it.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::{COUNT, Inflection, Pack};

#[derive(Debug)]
pub(crate) struct Message {
    /// Worlds depend on the key and the names, so neither may change.
    pub(crate) key: &'static str,
    pub(crate) names: &'static [&'static str],
    /// By the position of a language's pack. Empty where its file lacks the key.
    pub(super) wordings: [&'static str; COUNT],
    pub(super) parsed: [OnceLock<Parsed>; COUNT],
}

#[derive(Debug)]
pub(super) struct Parsed {
    parts: Box<[Part]>,
    /// The position of the value that picks a plural form, if there are such forms.
    counted: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Literal(&'static str),
    Argument(Argument),
}

/// A message's placeholder, such as `{thing}`, `{The thing}` or `{thing:accusative}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Argument {
    pub(crate) position: usize,
    pub(crate) inflection: Inflection,
}

impl Message {
    pub(crate) const fn new(
        key: &'static str,
        names: &'static [&'static str],
        wordings: [&'static str; COUNT],
    ) -> Message {
        Message {
            key,
            names,
            wordings,
            parsed: [const { OnceLock::new() }; COUNT],
        }
    }

    /// What the text between two braces means in this message, if it names one of its values.
    pub(crate) fn argument(&self, placeholder: &str) -> Option<Argument> {
        let (name, inflection) = Inflection::parse(placeholder);
        Some(Argument {
            position: self.position_of(name)?,
            inflection: Inflection {
                capital: placeholder.starts_with(char::is_uppercase),
                ..inflection.ok()?
            },
        })
    }

    pub(crate) fn position_of(&self, value: &str) -> Option<usize> {
        let mut names = self.names.iter();
        names.position(|known| known.eq_ignore_ascii_case(value))
    }

    /// The usual wording as it is written, or the English one if the language lacks it.
    pub(crate) fn wording(&self, pack: &Pack) -> &'static str {
        match self.wordings[pack.position] {
            "" => self.wordings[Pack::fallback().position],
            own => own,
        }
    }

    /// `written` gives the value at a position, and is asked only if there are plural forms.
    #[inline]
    pub(crate) fn parts(
        &self,
        pack: &Pack,
        written: impl FnOnce(usize) -> String,
    ) -> Cow<'_, [Part]> {
        let forms = || pack.forms.iter().filter(|form| form.key == self.key);
        let parsed = self.parsed[pack.position].get_or_init(|| Parsed {
            parts: self.parse(self.wording(pack)).into(),
            counted: forms()
                .next()
                .and_then(|form| Some(self.argument(form.count)?.position)),
        });
        let name = parsed
            .counted
            .and_then(|position| pack.plural_form(&written(position)));
        match name.and_then(|name| forms().find(|form| form.name == name)) {
            Some(form) => Cow::Owned(self.parse(form.wording)),
            None => Cow::Borrowed(&parsed.parts),
        }
    }

    /// The engine's own messages hold no literal braces, so every second part is a placeholder.
    fn parse(&self, wording: &'static str) -> Vec<Part> {
        let parts = wording
            .split(['{', '}'])
            .enumerate()
            .filter(|(_, part)| !part.is_empty());
        let part = |(position, part): (usize, &'static str)| match self.argument(part) {
            Some(argument) if position % 2 == 1 => Part::Argument(argument),
            _ => Part::Literal(part),
        };
        parts.map(part).collect()
    }
}
