//! Language codes.

use std::fmt;

use super::Pack;

/// A code such as `en` or `pt-br`, kept in lower case.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Language([u8; 16]);

impl Language {
    pub(crate) const ENGLISH: Language = Language::of("en");

    /// For a code that is known to be right, and in lower case.
    pub(crate) const fn of(code: &str) -> Language {
        let mut bytes = [0; 16];
        bytes
            .split_at_mut(code.len())
            .0
            .copy_from_slice(code.as_bytes());
        Language(bytes)
    }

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

    /// The engine's words and messages that serve it.
    #[inline]
    pub(crate) fn pack(self) -> &'static Pack {
        Pack::of(self).unwrap_or(Pack::fallback())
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
