//! Rules, and the patterns of actions that set them off.

use super::{
    DirectionId, OwnVerbId, Patterns, PropertyId, RegionId, RoomId, SubjectId, TextId, ThingId,
};
use crate::world::logic::{Condition, Effect, Named, Text, flattened};

#[derive(Debug)]
pub(crate) struct Rule {
    /// For a topic, `CHARACTER.TOPIC`; for a choice, its owner's id, a dot and its key.
    pub(crate) id: Box<str>,
    /// Earlier ids, in the form of `id`.
    pub(crate) was: Box<[Box<str>]>,
    pub(crate) timing: Timing,
    /// A property counts as a `*` here, and an exception that has one is left out.
    pub(crate) patterns: Patterns,
    pub(crate) except: Patterns,
    /// Both lists in full, if either has a property in it.
    pub(crate) provisos: Option<Box<Provisos>>,
    pub(crate) condition: Option<Condition>,
    pub(crate) say: Text,
    pub(crate) effects: Box<[Effect]>,
    pub(crate) once: bool,
    pub(crate) menu: Option<super::MenuId>,
    /// Whether it hides the report of the action that it follows.
    pub(crate) quiet: bool,
}

#[derive(Debug)]
pub(crate) struct Provisos {
    pub(crate) patterns: Vec<Qualified>,
    pub(crate) except: Vec<Qualified>,
}

/// A pattern, with the property that each of its two things must have.
pub(crate) type Qualified = (Pattern, [Option<PropertyId>; 2]);

impl Rule {
    /// As with `after = "*"`.
    pub(crate) fn follows_every_command(&self) -> bool {
        let any_command = Pattern::Action {
            verb: None,
            first: None,
            second: None,
        };
        self.timing == Timing::After && self.patterns.contains(&any_command)
    }

    pub(crate) fn qualified_patterns(&self) -> impl Iterator<Item = Qualified> {
        self.patterns
            .iter()
            .enumerate()
            .map(|(position, &pattern)| {
                let provisos = self.provisos.as_ref();
                provisos.map_or((pattern, [None; 2]), |provisos| provisos.patterns[position])
            })
    }

    /// Whether what the rule does can depend on `noun`, or on `second`.
    pub(crate) fn mentions(&self, named: Named) -> bool {
        let place = usize::from(named == Named::Second);
        let provisos = self.provisos.iter();
        let mut qualified = provisos.flat_map(|all| all.patterns.iter().chain(&all.except));
        self.condition.iter().any(|test| test.mentions(named))
            || flattened(&self.effects).any(|effect| effect.mentions(named))
            || (named != Named::Actor
                && qualified.any(|(_, properties)| properties[place].is_some()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Timing {
    Instead,
    After,
    /// Has no patterns: `ask` runs it.
    Topic,
    /// Has none either: picking it runs it.
    Choice,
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
    Leave(Option<Area>),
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
    Number(u32),
    /// `None` for any that no rule waits for.
    Text(Option<TextId>),
    /// Only in a pattern, where it matches an empty place.
    Nothing,
}

impl Noun {
    pub(crate) const MOST_DIGITS: usize = 9;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Verb {
    /// A position in `adventure::VERBS`.
    BuiltIn(u8),
    Own(OwnVerbId),
    /// Picking from the menu, which no pattern matches.
    Choose(super::ChoiceId),
    /// A position in `library::VERBS`.
    Library(u16),
    /// A character, and the number of the verb that they are told to do.
    Order(ThingId, u16),
}
