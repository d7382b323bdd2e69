//! Rules, and the patterns of actions that set them off.

use super::{DirectionId, OwnVerbId, Patterns, RegionId, RoomId, SubjectId, ThingId};
use crate::world::logic::{Condition, Effect, Text};

#[derive(Debug)]
pub(crate) struct Rule {
    /// For a topic, `CHARACTER.TOPIC`.
    pub(crate) id: Box<str>,
    /// Earlier ids, in the form of `id`.
    pub(crate) was: Box<[Box<str>]>,
    pub(crate) timing: Timing,
    pub(crate) patterns: Patterns,
    pub(crate) except: Patterns,
    pub(crate) condition: Option<Condition>,
    pub(crate) say: Text,
    pub(crate) effects: Box<[Effect]>,
    pub(crate) once: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Timing {
    Instead,
    After,
    /// Has no patterns: `ask` runs it.
    Topic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Pattern {
    /// A part that is `None` matches anything. A `give` has the gift first and the receiver second.
    Action {
        verb: Option<Verb>,
        first: Option<Noun>,
        second: Option<Noun>,
    },
    Enter(Option<Area>),
    Defeat(Option<ThingId>),
    Start,
    Turn,
}

impl Pattern {
    /// A lone `*`.
    pub(crate) const ANY_ACTION: Pattern = Pattern::Action {
        verb: None,
        first: None,
        second: None,
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Area {
    Room(RoomId),
    Region(RegionId),
}

/// What an action is done to, or with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Noun {
    Thing(ThingId),
    Direction(DirectionId),
    Subject(SubjectId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Verb {
    /// A position in `adventure::VERBS`.
    BuiltIn(u8),
    Own(OwnVerbId),
    /// A position in `library::VERBS`.
    Library(u16),
}
