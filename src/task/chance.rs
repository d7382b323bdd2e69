//! The dice of a task whose faces can be told beforehand.

use crate::adventure::Fortune;
use crate::dice::{Dice, stream};
use crate::world::{Adventure, RuleId};

/// A `chance` of a rule that has dice of its own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Chance {
    pub(super) rule: RuleId,
    /// How many others of the rule come before it.
    pub(super) earlier: usize,
    pub(super) per_cent: u32,
}

impl Chance {
    /// Whether it succeeds after so many turns. This may be wrong where an earlier chance of the
    /// same rule is passed over, so only a real game can vouch for what follows from it.
    pub(crate) fn succeeds(self, world: &Adventure, seed: u64, turns: usize) -> bool {
        let stream = stream(
            &world.rules[self.rule].id,
            turns as u64,
            self.earlier as u64 + 1,
        );
        Dice::new(seed).own_chance(stream, self.per_cent)
    }
}
