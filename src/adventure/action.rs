//! What a player tries to do.

use crate::world::logic::{Named, Operand};
use crate::world::{Adventure, DirectionId, Noun, Pattern, ThingId, Verb};

/// Something that a player can do, as [`Game::actions`](crate::Game::actions) lists it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Action {
    pub(crate) verb: Verb,
    pub(crate) first: Option<Noun>,
    pub(crate) second: Option<Noun>,
}

impl Action {
    pub(crate) fn bare(verb: Verb) -> Action {
        Action {
            verb,
            first: None,
            second: None,
        }
    }

    pub(crate) fn on(verb: Verb, thing: ThingId) -> Action {
        Action {
            verb,
            first: Some(Noun::Thing(thing)),
            second: None,
        }
    }

    pub(crate) fn go(direction: DirectionId) -> Action {
        Action {
            verb: Verb::GO,
            first: Some(Noun::Direction(direction)),
            second: None,
        }
    }

    /// The action of a `try`. `None` if one of its `fillers` is missing.
    pub(crate) fn filled(
        pattern: Pattern,
        fillers: [Option<Named>; 2],
        thing_of: impl Fn(Operand) -> Option<ThingId>,
    ) -> Option<Action> {
        let Pattern::Action {
            verb,
            first,
            second,
        } = pattern
        else {
            return None;
        };
        let fill = |named: Option<Noun>, filler: Option<Named>| match filler {
            Some(filler) => thing_of(filler.into()).map(|thing| Some(Noun::Thing(thing))),
            None => Some(named),
        };
        Some(Action {
            verb: verb?,
            first: fill(first, fillers[0])?,
            second: fill(second, fillers[1])?,
        })
    }

    /// The things that have to be in sight.
    #[inline]
    pub(crate) fn things(self) -> impl Iterator<Item = ThingId> {
        let second = self.other().filter(|_| self.verb != Verb::ASK);
        [self.thing(), second].into_iter().flatten()
    }

    pub(crate) fn with(self, other: Option<ThingId>) -> Action {
        Action {
            second: other.map(Noun::Thing),
            ..self
        }
    }

    /// The first noun, if it is a thing.
    #[inline]
    pub(crate) fn thing(self) -> Option<ThingId> {
        self.first?.thing()
    }

    /// The second noun, if it is a thing.
    #[inline]
    pub(crate) fn other(self) -> Option<ThingId> {
        self.second?.thing()
    }

    pub(crate) fn direction(self) -> Option<DirectionId> {
        match self.first {
            Some(Noun::Direction(direction)) => Some(direction),
            _ => None,
        }
    }

    pub(crate) fn matches(self, pattern: Pattern) -> bool {
        let Pattern::Action {
            verb,
            first,
            second,
        } = pattern
        else {
            return false;
        };
        verb.is_none_or(|verb| verb == self.verb)
            && (first.is_none() || first == self.first)
            && (second.is_none() || second == self.second)
    }
}

impl Noun {
    /// What the world file calls it.
    pub(crate) fn id(self, world: &Adventure) -> &str {
        match self {
            Noun::Thing(thing) => &world.things[thing].id,
            Noun::Direction(direction) => &world.directions[direction],
            Noun::Subject(subject) => &world.subjects[subject],
        }
    }

    #[inline]
    pub(crate) fn thing(self) -> Option<ThingId> {
        match self {
            Noun::Thing(thing) => Some(thing),
            _ => None,
        }
    }
}
