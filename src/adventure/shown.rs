//! How often each `sequence`, `cycle` and `shuffle` has been shown. No rule can ask, so it is no
//! part of the state.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::dice::derived_seed;
use crate::world::logic::{Order, Rotation};

/// By the keys of the texts.
pub(crate) type Showings = BTreeMap<Arc<str>, u32>;

#[derive(Clone, Debug)]
pub(crate) struct Shown {
    seed: u64,
    pub(crate) counts: Showings,
    /// What each count that has risen since the last mark was before.
    earlier: Showings,
}

impl PartialEq for Shown {
    fn eq(&self, other: &Shown) -> bool {
        self.counts == other.counts
    }
}

impl Shown {
    pub(crate) fn new(seed: u64, counts: Showings) -> Shown {
        Shown {
            seed,
            counts,
            earlier: Showings::new(),
        }
    }

    /// The position of the entry that is due or, with `is_recalled`, of the one last shown.
    pub(crate) fn entry(&self, rotation: &Rotation, is_recalled: bool) -> usize {
        let count = self.counts.get(&rotation.key).copied().unwrap_or(0);
        let count = count.saturating_sub(is_recalled.into()) as usize;
        let length = rotation.entries.len();
        match rotation.order {
            Order::Sequence => count.min(length - 1),
            Order::Cycle => count % length,
            // Like a pack of cards: none comes again until all have come.
            Order::Shuffle => {
                let bytes = rotation.key.bytes().map(u64::from);
                let deal =
                    derived_seed(bytes.fold(self.seed, derived_seed), (count / length) as u64);
                let mut cards = Vec::from_iter(0..length);
                let rank = |&card: &usize| (derived_seed(deal, card as u64), card);
                *cards.select_nth_unstable_by_key(count % length, rank).1
            }
        }
    }

    pub(crate) fn advance(&mut self, keys: Vec<Arc<str>>) {
        for key in keys {
            let count = self.counts.entry(Arc::clone(&key)).or_default();
            self.earlier.entry(key).or_insert(*count);
            *count = count.saturating_add(1);
        }
    }

    /// Starts a stretch that can be taken back. What it gives goes to `rewind` or to `unmark`.
    pub(crate) fn mark(&mut self) -> Showings {
        std::mem::take(&mut self.earlier)
    }

    pub(crate) fn unmark(&mut self, mark: Showings) {
        self.earlier.extend(mark);
    }

    pub(crate) fn rewind(&mut self, mark: Showings) {
        self.counts
            .extend(std::mem::replace(&mut self.earlier, mark));
        self.counts.retain(|_, count| *count > 0);
    }
}
