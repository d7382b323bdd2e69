//! What a condition or an effect reads, and whether that depends on what the command named.

use super::{Condition, Effect, Named, Operand, Term};

impl Operand {
    fn mentions(self, named: Named) -> bool {
        self == named.into() || self == Operand::RoomOf(named)
    }
}

fn sum_mentions(sum: &[Term], named: Named) -> bool {
    let mut operands = sum.iter().filter_map(|term| term.number.operand());
    operands.any(|operand| operand.mentions(named))
}

impl Condition {
    pub(crate) fn mentions(&self, named: Named) -> bool {
        let mut found = false;
        self.for_each_test(&mut |test| {
            found |= match test {
                Condition::In(one, other) | Condition::Same(one, other) => {
                    one.mentions(named) || other.mentions(named)
                }
                Condition::Is(operand, _) => operand.mentions(named),
                Condition::Compare(left, _, right) => {
                    sum_mentions(left, named) || sum_mentions(right, named)
                }
                Condition::Constant(_)
                | Condition::Flag(_)
                | Condition::Chance(_)
                | Condition::Not(_)
                | Condition::All(_)
                | Condition::Any(_) => false,
            }
        });
        found
    }
}

impl Effect {
    /// The condition that it tests and the sum that it works out. Those of a branch's effects are
    /// left to them.
    pub(crate) fn reads(&self) -> (Option<&Condition>, &[Term]) {
        match self {
            Effect::SetFlag(_, condition) => (Some(condition), &[]),
            Effect::Branch(branch) => (branch.condition.as_ref(), &[]),
            Effect::Set(_, sum)
            | Effect::Add(_, sum)
            | Effect::SetProperty(_, _, sum)
            | Effect::RemoveSome(sum, ..) => (None, sum),
            Effect::Move(..)
            | Effect::Remove(_)
            | Effect::Swap(..)
            | Effect::Latch(..)
            | Effect::Wake(_)
            | Effect::Show(_)
            | Effect::EndWith(_)
            | Effect::End(_)
            | Effect::Try(..) => (None, &[]),
        }
    }

    /// The things and places that it names outside its condition and its sum.
    pub(crate) fn operands(&self) -> [Option<Operand>; 2] {
        match *self {
            Effect::Move(one, other) | Effect::Swap(one, other) => [Some(one), Some(other)],
            Effect::Remove(operand)
            | Effect::Latch(_, operand)
            | Effect::Wake(operand)
            | Effect::SetProperty(_, operand, _)
            | Effect::RemoveSome(_, _, operand) => [Some(operand), None],
            Effect::Try(_, fillers) => fillers.map(|filler| filler.map(Operand::from)),
            Effect::SetFlag(..)
            | Effect::Set(..)
            | Effect::Add(..)
            | Effect::Show(_)
            | Effect::EndWith(_)
            | Effect::End(_)
            | Effect::Branch(_) => [None; 2],
        }
    }

    pub(crate) fn mentions(&self, named: Named) -> bool {
        let (condition, sum) = self.reads();
        let mut operands = self.operands().into_iter().flatten();
        operands.any(|operand| operand.mentions(named))
            || condition.is_some_and(|condition| condition.mentions(named))
            || sum_mentions(sum, named)
    }
}
