//! What chance decides during play.

use super::{Blow, Duel, Standing};
use crate::dice::Roll;

/// Dice decide these in a game. A search answers them itself, to follow every outcome in turn.
pub(crate) trait Fortune {
    /// Whether noise wakes a sleeping monster.
    fn wakes(&mut self, vigilance: u32) -> bool;

    fn chance(&mut self, per_cent: u32) -> bool;

    /// The same, by dice that belong to one rule.
    fn own_chance(&mut self, _stream: u64, per_cent: u32) -> bool {
        self.chance(per_cent)
    }

    /// Which of so many ways a wanderer takes, by its own dice and counting from 0.
    fn own_pick(&mut self, stream: u64, ways: usize) -> usize;

    /// How both sides stand when the fight stops. At least one of them can hurt the other.
    fn fight(&mut self, duel: &Duel, on_blow: &mut dyn FnMut(Blow)) -> Standing;
}

/// The die of vigilance.
pub(crate) const D20: u32 = 20;

impl<R: Roll> Fortune for R {
    fn wakes(&mut self, vigilance: u32) -> bool {
        self.die(D20) <= vigilance
    }

    fn chance(&mut self, per_cent: u32) -> bool {
        self.die(100) <= per_cent
    }

    fn own_chance(&mut self, stream: u64, per_cent: u32) -> bool {
        self.apart(stream, 100) <= per_cent
    }

    fn own_pick(&mut self, stream: u64, ways: usize) -> usize {
        self.apart(stream, ways as u32) as usize - 1
    }

    fn fight(&mut self, duel: &Duel, on_blow: &mut dyn FnMut(Blow)) -> Standing {
        duel.fight(self, on_blow)
    }
}
