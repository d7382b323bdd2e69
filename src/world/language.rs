//! Language codes.

use std::fmt;

/// A code such as `en` or `pt-br`, kept in lower case.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Language([u8; 16]);

impl Language {
    pub(crate) const ENGLISH: Language = Language(*b"en\0\0\0\0\0\0\0\0\0\0\0\0\0\0");
    pub(crate) const CZECH: Language = Language(*b"cs\0\0\0\0\0\0\0\0\0\0\0\0\0\0");

    /// Accepts two or three letters, and after them parts that `-` or `_` sets off.
    pub(crate) fn parse(code: &str) -> Option<Language> {
        let mut parts = code.split(['-', '_']);
        let first = parts.next()?;
        let is_part =
            |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let starts_well =
            (2..=3).contains(&first.len()) && first.bytes().all(|byte| byte.is_ascii_alphabetic());
        let mut bytes = [0; 16];
        if !starts_well || !parts.all(is_part) || code.len() > bytes.len() {
            return None;
        }
        for (kept, byte) in bytes.iter_mut().zip(code.bytes()) {
            *kept = if byte == b'_' {
                b'-'
            } else {
                byte.to_ascii_lowercase()
            };
        }
        Some(Language(bytes))
    }

    pub(crate) fn code(&self) -> &str {
        std::str::from_utf8(&self.0)
            .unwrap_or_default()
            .trim_end_matches('\0')
    }

    /// The language without its country: `cs` for `cs-cz`.
    pub(crate) fn base(mut self) -> Language {
        if let Some(dash) = self.0[..4].iter().position(|&byte| byte == b'-') {
            self.0[dash..].fill(0);
        }
        self
    }

    /// Which of the engine's two wordings serves it: 0 for English, 1 for Czech.
    #[inline]
    pub(crate) fn wording(self) -> usize {
        usize::from(matches!(self.0, [b'c', b's', 0 | b'-', ..]))
    }

    /// This very language if it is on offer, else one that differs only in its country.
    pub(crate) fn closest_of(self, offered: &[Language]) -> Option<Language> {
        let exact = offered.iter().find(|&&language| language == self);
        exact
            .or_else(|| {
                offered
                    .iter()
                    .find(|language| language.base() == self.base())
            })
            .copied()
    }
}

impl super::About {
    /// The world's languages, then those of the engine's two that it lacks.
    pub(crate) fn all_spoken(&self) -> Vec<Language> {
        let engine = [Language::ENGLISH, Language::CZECH].into_iter();
        self.languages
            .iter()
            .copied()
            .chain(engine.filter(|own| own.closest_of(&self.languages).is_none()))
            .collect()
    }

    pub(crate) fn spoken(&self, wanted: Language) -> Option<Language> {
        wanted.closest_of(&self.all_spoken())
    }
}

impl fmt::Display for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.code())
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
