//! A rule's list of patterns, which may be thousands long and is searched at every turn.

use rustc_hash::FxHashSet;

use super::{Area, Pattern};

/// A list this short is quicker to go through than to look up.
const FEW: usize = 16;

/// In the order of the file.
#[derive(Debug, Default)]
pub(crate) struct Patterns {
    all: Box<[Pattern]>,
    index: Option<Box<Index>>,
}

#[derive(Debug)]
struct Index {
    all: FxHashSet<Pattern>,
    regions: Vec<Pattern>,
}

impl Patterns {
    /// Whether one of the patterns `fits`. A long list is searched only for its regions and for the
    /// `candidates`, so those must include every other pattern that could fit.
    #[inline]
    pub(crate) fn any_of<C: IntoIterator<Item = Pattern>>(
        &self,
        candidates: impl FnOnce() -> C,
        fits: impl Fn(Pattern) -> bool,
    ) -> bool {
        let Some(index) = &self.index else {
            return self.all.iter().copied().any(fits);
        };
        let candidates = candidates().into_iter();
        candidates
            .filter(|candidate| index.all.contains(candidate))
            .chain(index.regions.iter().copied())
            .any(fits)
    }
}

impl FromIterator<Pattern> for Patterns {
    fn from_iter<I: IntoIterator<Item = Pattern>>(patterns: I) -> Patterns {
        let all = Box::<[Pattern]>::from_iter(patterns);
        let is_region = |pattern: &Pattern| {
            matches!(
                pattern,
                Pattern::Enter(Some(Area::Region(_))) | Pattern::Leave(Some(Area::Region(_)))
            )
        };
        let index = (all.len() > FEW).then(|| {
            Box::new(Index {
                all: all.iter().copied().collect(),
                regions: all.iter().copied().filter(is_region).collect(),
            })
        });
        Patterns { all, index }
    }
}

impl std::ops::Deref for Patterns {
    type Target = [Pattern];

    fn deref(&self) -> &[Pattern] {
        &self.all
    }
}

impl<'a> IntoIterator for &'a Patterns {
    type Item = &'a Pattern;
    type IntoIter = std::slice::Iter<'a, Pattern>;

    fn into_iter(self) -> Self::IntoIter {
        self.all.iter()
    }
}
