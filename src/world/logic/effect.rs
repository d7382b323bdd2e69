//! Effects.

use super::{Condition, Operand, Sum};
use crate::world::VariableId;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Effect {
    SetFlag(VariableId, Condition),
    Set(VariableId, Sum),
    /// `+=`, and `-=` with the sign of each term turned.
    Add(Counter, Sum),
    /// A thing or the player, to anything but a region.
    Move(Operand, Operand),
    Remove(Operand),
    Latch(Latching, Operand),
    Wake(Operand),
    End(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Counter {
    Variable(VariableId),
    Health,
    Score,
}

/// A change to a door or a container. Opening also unlocks, and locking also closes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Latching {
    Open,
    Close,
    Lock,
    Unlock,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ending {
    Win,
    Lose,
}
