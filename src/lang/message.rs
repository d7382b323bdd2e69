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
    /// Boxed, since the loader touches every page of the messages when the program starts.
    pub(super) parsed: [OnceLock<Box<Parsed>>; COUNT],
}

/// Which wordings a world gets. Each falls back on the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Register {
    Prose,
    /// `style = "list"`
    List,
    /// It never changes, since players have transcripts of it.
    Format1,
}

impl Register {
    pub(super) const ALL: [Register; 3] = [Register::Prose, Register::List, Register::Format1];
}

#[derive(Debug)]
pub(super) struct Parsed {
    /// For each register.
    parts: [Box<[Part]>; 3],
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

    pub(super) fn wording_in(&self, pack: &Pack, register: Register) -> &'static str {
        let tables = [pack.list_style, pack.format_1];
        let mut others = tables[..register as usize].iter().rev().copied().flatten();
        let other = others.find(|(key, _)| *key == self.key);
        other.map_or(self.wording(pack), |(_, wording)| wording)
    }

    /// `written` gives the value at a position, and is asked only if there are plural forms.
    #[inline]
    pub(crate) fn parts(
        &self,
        pack: &Pack,
        register: Register,
        written: impl FnOnce(usize) -> String,
    ) -> Cow<'_, [Part]> {
        let forms = || pack.forms.iter().filter(|form| form.key == self.key);
        let parsed = self.parsed[pack.position].get_or_init(|| {
            Box::new(Parsed {
                parts: Register::ALL.map(|it| self.parse(self.wording_in(pack, it)).into()),
                counted: forms()
                    .next()
                    .and_then(|form| Some(self.argument(form.count)?.position)),
            })
        });
        let name = parsed
            .counted
            .and_then(|position| pack.plural_form(&written(position)));
        match name.and_then(|name| forms().find(|form| form.name == name)) {
            Some(form) => Cow::Owned(self.parse(form.wording)),
            None => Cow::Borrowed(&parsed.parts[register as usize]),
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
