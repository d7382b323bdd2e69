//! Effects.

use super::{Condition, Named, Operand, Sum, Text};
use crate::world::{EndingId, Pattern, PropertyId, VariableId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    SetFlag(VariableId, Condition),
    Set(VariableId, Sum),
    /// `+=`, and `-=` with the sign of each term turned.
    Add(Counter, Sum),
    /// Every change of a property: a `+=` has the old value among its terms, and true is 1.
    SetProperty(PropertyId, Operand, Sum),
    /// A thing or the player, to anything but a region.
    Move(Operand, Operand),
    Remove(Operand),
    /// Up to so many of what [`Number::Count`](super::Number::Count) counts, in the file's order.
    RemoveSome(Sum, Option<PropertyId>, Operand),
    Swap(Operand, Operand),
    Latch(Latching, Operand),
    Wake(Operand),
    Show(Sight),
    End(Ending),
    EndWith(EndingId),
    /// An action, with what fills each place that the pattern leaves open.
    Try(Pattern, [Option<Named>; 2]),
    Branch(Box<Branch>),
}

/// A table among the effects, whose condition is tested when it is reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Branch {
    pub(crate) condition: Option<Condition>,
    pub(crate) say: Text,
    pub(crate) effects: Box<[Effect]>,
}

/// The effects, each branch followed by all that is in it.
pub(crate) fn flattened(effects: &[Effect]) -> impl Iterator<Item = &Effect> {
    let (mut current, mut outer) = (effects.iter(), Vec::new());
    std::iter::from_fn(move || {
        loop {
            let Some(effect) = current.next() else {
                current = outer.pop()?;
                continue;
            };
            if let Effect::Branch(branch) = effect {
                outer.push(std::mem::replace(&mut current, branch.effects.iter()));
            }
            return Some(effect);
        }
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Counter {
    Variable(VariableId),
    Health,
    Score,
}

/// What `show` tells the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sight {
    Room,
    Inventory,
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
