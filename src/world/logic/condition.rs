//! Conditions.

use crate::world::{PropertyId, RegionId, RoomId, ThingId, VariableId};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Condition {
    Constant(bool),
    Flag(VariableId),
    Not(Box<Condition>),
    All(Box<[Condition]>),
    Any(Box<[Condition]>),
    Compare(Sum, Comparison, Sum),
    /// At any depth. A room on the left is in itself and in its regions.
    In(Operand, Operand),
    /// A region is visited or dark if one of its rooms is.
    Is(Operand, Property),
    /// Whether the two are one thing.
    Same(Operand, Operand),
    /// Per cent, from 0 to 100.
    Chance(u32),
}

/// A thing or a place, in a condition or an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operand {
    Player,
    Here,
    /// The first thing that the command named. Without one, a test is false and an effect idle.
    Noun,
    Second,
    /// The character who is given an order.
    Actor,
    Thing(ThingId),
    Room(RoomId),
    Region(RegionId),
    /// It is missing, as `Noun` may be, if the thing is in no room.
    RoomOf(Named),
}

/// The operands that are things.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Named {
    Noun,
    Second,
    Actor,
    Thing(ThingId),
}

impl From<Named> for Operand {
    fn from(named: Named) -> Operand {
        match named {
            Named::Noun => Operand::Noun,
            Named::Second => Operand::Second,
            Named::Actor => Operand::Actor,
            Named::Thing(thing) => Operand::Thing(thing),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Property {
    Open,
    Locked,
    Worn,
    Dead,
    Visited,
    Dark,
    /// In sight and in reach.
    Near,
    /// Carried, and not inside anything.
    Held,
    Offstage,
    /// A true/false property.
    Has(PropertyId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    pub(crate) fn holds(self, left: i128, right: i128) -> bool {
        match self {
            Comparison::Equal => left == right,
            Comparison::NotEqual => left != right,
            Comparison::Less => left < right,
            Comparison::AtMost => left <= right,
            Comparison::Greater => left > right,
            Comparison::AtLeast => left >= right,
        }
    }
}

/// Numbers that are added up, or taken away.
pub(crate) type Sum = Box<[Term]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Term {
    pub(crate) negative: bool,
    pub(crate) number: Number,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Number {
    Literal(i64),
    Variable(VariableId),
    Health,
    Score,
    Turns,
    /// The number in the command. It is missing if there is none.
    Typed,
    Of(PropertyId, Operand),
    /// The items at any depth in the operand, or those of them that have the property.
    Count(Option<PropertyId>, Operand),
}

impl Number {
    /// What it is the number of. If that is missing, so is the number.
    pub(crate) fn operand(self) -> Option<Operand> {
        match self {
            Number::Of(_, operand) | Number::Count(_, operand) => Some(operand),
            Number::Literal(_)
            | Number::Variable(_)
            | Number::Health
            | Number::Score
            | Number::Turns
            | Number::Typed => None,
        }
    }
}

impl From<Number> for Term {
    fn from(number: Number) -> Term {
        Term {
            negative: false,
            number,
        }
    }
}

impl Condition {
    /// Calls `visit` on each test in the condition, past every `not`, `and` and `or`.
    pub(crate) fn for_each_test<'a>(&'a self, visit: &mut impl FnMut(&'a Condition)) {
        match self {
            Condition::Not(inner) => inner.for_each_test(visit),
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().for_each(|part| part.for_each_test(visit));
            }
            test => visit(test),
        }
    }
}
