//! Orders. One is a verb of its own, made of the character and the verb that was typed, so that
//! nothing which looks for the player's `go` or `take` mistakes an order for it.

use super::*;
use crate::world::{Id, OwnVerbId};

/// Only an `instead` rule makes a character obey.
pub(super) const ORDER: Definition = Definition {
    grammar: takes(Slot::MaybeThing, Slot::MaybeThing),
    check: |_, action| require(false, named(action.verb.actor())?, &says::ORDER_REFUSED),
    ..USUAL
};

const FIRST_OF_LIBRARY: usize = VERBS.len();
const FIRST_OWN: usize = FIRST_OF_LIBRARY + library::VERBS.len();
/// The `*` of `dog: *`, and any verb that is too far down a huge world's list to have a number.
const ANY: u16 = u16::MAX;

impl Verb {
    /// The order to do `verb` or, in a pattern, with `None` any order.
    pub(crate) fn order(actor: ThingId, verb: Option<Verb>) -> Verb {
        let number = match verb {
            Some(Verb::BuiltIn(position)) => position.into(),
            Some(Verb::Library(position)) => FIRST_OF_LIBRARY + usize::from(position),
            Some(Verb::Own(id)) => FIRST_OWN + id.index(),
            Some(Verb::Order(_, number)) => number.into(),
            Some(Verb::Choose(_)) | None => ANY.into(),
        };
        Verb::Order(actor, number.try_into().unwrap_or(ANY))
    }

    /// Who is given the order.
    #[inline]
    pub(crate) fn actor(self) -> Option<ThingId> {
        match self {
            Verb::Order(actor, _) => Some(actor),
            Verb::BuiltIn(_) | Verb::Own(_) | Verb::Library(_) | Verb::Choose(_) => None,
        }
    }

    /// The verb that is typed. That of any order is one that takes any things.
    #[inline]
    pub(crate) fn typed(self) -> Verb {
        let Verb::Order(_, number) = self else {
            return self;
        };
        match usize::from(number) {
            _ if number == ANY => Verb::SAY,
            own @ FIRST_OWN.. => Verb::Own(OwnVerbId::new(own - FIRST_OWN)),
            stock @ FIRST_OF_LIBRARY.. => Verb::Library((stock - FIRST_OF_LIBRARY) as u16),
            position => Verb::BuiltIn(position as u8),
        }
    }

    /// What a pattern has for a `*` that stands for this verb.
    #[inline]
    pub(crate) fn wildcard(self) -> Option<Verb> {
        self.actor().map(|actor| Verb::Order(actor, ANY))
    }

    #[inline]
    pub(crate) fn is_matched_by(self, pattern: Option<Verb>) -> bool {
        pattern == Some(self) || pattern == self.wildcard()
    }
}
