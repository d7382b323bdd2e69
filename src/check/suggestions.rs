//! The names from which "did you mean" chooses.

use std::borrow::Cow;

use super::names::{RESERVED, Sorts};
use crate::diagnostic::{UnknownName, closest_folded};
use crate::text::fold;

/// A search among `names` and the reserved words. It gathers them on its first use.
pub(super) fn among<'a>(
    names: impl Iterator<Item = (&'a str, Sorts)>,
) -> impl FnMut(&UnknownName) -> Option<String> {
    let mut names = names.chain(RESERVED).fuse();
    let mut folded: Vec<(Cow<'a, str>, &'a str, Sorts)> = Vec::new();
    move |unknown| {
        folded.extend(
            names
                .by_ref()
                .map(|(name, sorts)| (fold(name), name, sorts)),
        );
        let fitting = folded
            .iter()
            .filter(|(_, name, sorts)| sorts & unknown.wanted != 0 && **name != *unknown.name);
        closest_folded(
            &unknown.name,
            fitting.map(|(spelling, name, _)| (spelling, *name)),
        )
        .map(str::to_owned)
    }
}
