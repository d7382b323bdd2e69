//! What a player tries to do.

use std::borrow::Cow;

use super::Slot;
use crate::world::logic::{Named, Operand};
use crate::world::{Adventure, DirectionId, Noun, Pattern, Takes, ThingId, Verb};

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
            None => Some(named.filter(|&noun| noun != Noun::Nothing)),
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
        let second = self.other().filter(|_| self.verb.typed() != Verb::ASK);
        [self.thing(), second, self.verb.actor()]
            .into_iter()
            .flatten()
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

    #[inline]
    pub(crate) fn number(self) -> Option<u32> {
        let [first, second] = [self.first, self.second].map(|noun| noun?.number());
        first.or(second)
    }

    /// Whether a command can have a second noun with this first one.
    pub(crate) fn can_be_typed(self, world: &Adventure) -> bool {
        let verb = self.verb.typed();
        match (self.first, self.second) {
            (Some(_), _) | (_, None) => true,
            _ if verb.is_built_in() || verb.grammar(world).first == Slot::Thing => false,
            // A lone thing comes first, if it can: "jump over the wall", but "say to the guard".
            (None, Some(Noun::Thing(_))) => match verb.own_forms(world)[0] {
                Takes::TEXT => true,
                _ => !verb.takes(world)[0].has(Takes::THING),
            },
            (None, Some(_)) => true,
        }
    }

    /// The first noun, if it is a direction.
    pub(crate) fn direction(self) -> Option<DirectionId> {
        match self.first {
            Some(Noun::Direction(direction)) => Some(direction),
            _ => None,
        }
    }

    /// The way that the action takes the player, if it succeeds.
    pub(crate) fn way(self) -> Option<DirectionId> {
        match (self.verb, self.thing(), self.second) {
            (Verb::GO, ..) => self.direction(),
            (Verb::PUSH, Some(_), Some(Noun::Direction(direction))) => Some(direction),
            _ => None,
        }
    }

    /// The thing that the action makes give up whatever it hides.
    #[inline]
    pub(crate) fn cover(self, world: &Adventure) -> Option<ThingId> {
        let hides = |&thing: &ThingId| !world.index().hidden_by(thing).is_empty();
        self.thing()
            .filter(|thing| hides(thing) && Verb::UNCOVERING.contains(&self.verb))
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
        let fits = |named: Option<Noun>, noun: Option<Noun>| {
            named.is_none_or(|named| named == noun.unwrap_or(Noun::Nothing))
        };
        self.verb.is_matched_by(verb) && fits(first, self.first) && fits(second, self.second)
    }
}

impl Noun {
    /// What the world file calls it. A text that no rule waits for has no name.
    pub(crate) fn id(self, world: &Adventure) -> Cow<'_, str> {
        Cow::Borrowed(match self {
            Noun::Thing(thing) => &world.things[thing].id,
            Noun::Direction(direction) => &world.directions[direction],
            Noun::Subject(subject) => &world.subjects[subject],
            Noun::Number(number) => return number.to_string().into(),
            Noun::Text(text) => text.map_or("", |text| &world.vocabulary.texts[text]),
            Noun::Nothing => "nothing",
        })
    }

    #[inline]
    pub(crate) fn number(self) -> Option<u32> {
        match self {
            Noun::Number(number) => Some(number),
            _ => None,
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
