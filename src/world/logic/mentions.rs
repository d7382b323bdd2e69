//! Whether a condition or an effect depends on what the command named.

use super::{Condition, Effect, Operand};

impl Condition {
    pub(crate) fn mentions_noun(&self) -> bool {
        let mut found = false;
        self.for_each_test(&mut |test| {
            found |= matches!(
                test,
                Condition::In(Operand::Noun, _)
                    | Condition::In(_, Operand::Noun)
                    | Condition::Is(Operand::Noun, _)
            );
        });
        found
    }
}

impl Effect {
    pub(crate) fn mentions_noun(&self) -> bool {
        match self {
            Effect::SetFlag(_, condition) => condition.mentions_noun(),
            Effect::Move(moved, target) => [moved, target].contains(&&Operand::Noun),
            Effect::Remove(thing) | Effect::Latch(_, thing) | Effect::Wake(thing) => {
                *thing == Operand::Noun
            }
            Effect::Set(..) | Effect::Add(..) | Effect::End(_) => false,
        }
    }
}
