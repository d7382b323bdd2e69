//! What a verb can take in one of its two places.

use super::Noun;

/// A set of kinds of noun.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Takes(u8);

impl Takes {
    pub(crate) const NONE: Takes = Takes(0);
    pub(crate) const THING: Takes = Takes(1);
    pub(crate) const DIRECTION: Takes = Takes(1 << 1);
    pub(crate) const NUMBER: Takes = Takes(1 << 2);
    pub(crate) const TEXT: Takes = Takes(1 << 3);
    /// Only of patterns: a place that has to be empty, and one that is left open.
    pub(crate) const NOTHING: Takes = Takes(1 << 4);
    pub(crate) const OPEN: Takes = Takes(1 << 5);

    pub(crate) const VALUE: Takes = Takes::DIRECTION.and(Takes::NUMBER).and(Takes::TEXT);

    /// The kind of what a pattern has in a place.
    pub(crate) fn of(noun: Option<Noun>) -> Takes {
        match noun {
            None => Takes::OPEN,
            Some(Noun::Thing(_) | Noun::Subject(_)) => Takes::THING,
            Some(Noun::Direction(_)) => Takes::DIRECTION,
            Some(Noun::Number(_)) => Takes::NUMBER,
            Some(Noun::Text(_)) => Takes::TEXT,
            Some(Noun::Nothing) => Takes::NOTHING,
        }
    }

    pub(crate) const fn and(self, other: Takes) -> Takes {
        Takes(self.0 | other.0)
    }

    pub(crate) fn values(self) -> Takes {
        Takes(self.0 & Takes::VALUE.0)
    }

    /// Whether it has any of them.
    pub(crate) fn has(self, kinds: Takes) -> bool {
        self.0 & kinds.0 != 0
    }
}
