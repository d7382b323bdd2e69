//! Rooms, their exits and their regions.

use super::{DirectionId, Id, Phrase, RoomId, ThingId};
use crate::lang::direction_named;
use crate::world::logic::{Condition, Effect, Ending, Text};

#[derive(Debug)]
pub(crate) struct Room {
    pub(crate) id: Box<str>,
    /// The heading above the description.
    pub(crate) name: Text,
    /// What maps and `go to` call a room that has no heading.
    pub(crate) label: Text,
    pub(crate) description: Text,
    pub(crate) features: Box<[Feature]>,
    pub(crate) exits: Box<[Exit]>,
    pub(crate) ending: Option<Ending>,
    pub(crate) named_ending: Option<super::EndingId>,
    /// `None` for a room that is never dark.
    pub(crate) dark: Option<Box<Condition>>,
    /// The ids under which older saves know the room.
    pub(crate) was: Box<[Box<str>]>,
}

/// A noun of a room's description that is only there to be looked at.
#[derive(Debug, Default)]
pub(crate) struct Feature {
    pub(crate) key: Box<str>,
    pub(crate) name: Text,
    pub(crate) aliases: Box<[Phrase]>,
    pub(crate) description: Text,
}

#[derive(Debug)]
pub(crate) struct Exit {
    /// Distinct among the exits of one room.
    pub(crate) direction: DirectionId,
    pub(crate) to: RoomId,
    /// Most exits say no more than where they lead, and stay small.
    pub(crate) long_form: Option<Box<LongExit>>,
}

#[derive(Debug, Default)]
pub(crate) struct LongExit {
    pub(crate) name: Text,
    pub(crate) aliases: Box<[Phrase]>,
    pub(crate) door: Option<ThingId>,
    pub(crate) condition: Option<Condition>,
    /// The refusal while the condition does not hold.
    pub(crate) otherwise: Text,
    /// Whether the exit is listed only while its condition holds.
    pub(crate) hidden: bool,
    /// Whether it has no `to`. It is then hidden, never open, and leads to its own room.
    pub(crate) only_refuses: bool,
    pub(crate) say: Text,
    pub(crate) effects: Box<[Effect]>,
}

impl Room {
    pub(crate) fn exit(&self, direction: DirectionId) -> Option<&Exit> {
        self.exits.iter().find(|exit| exit.direction == direction)
    }
}

impl Exit {
    pub(crate) fn door(&self) -> Option<ThingId> {
        self.long_form.as_ref()?.door
    }

    pub(crate) fn only_refuses(&self) -> bool {
        self.long_form
            .as_ref()
            .is_some_and(|long| long.only_refuses)
    }

    pub(crate) fn condition(&self) -> Option<&Condition> {
        self.long_form.as_ref()?.condition.as_ref()
    }
}

/// A set of rooms: one of `[regions]`, a list in an `at`, `anywhere`, or the sides of a door.
#[derive(Debug)]
pub(crate) struct Region {
    /// Only those of `[regions]` have one.
    pub(crate) id: Option<Box<str>>,
    /// Sorted and distinct.
    pub(crate) rooms: Box<[RoomId]>,
}

impl Region {
    pub(crate) fn contains(&self, room: RoomId) -> bool {
        self.rooms.binary_search(&room).is_ok()
    }
}

/// The directions that the engine knows in each of its languages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Compass {
    North,
    South,
    East,
    West,
    Northeast,
    Northwest,
    Southeast,
    Southwest,
    Up,
    Down,
    In,
    Out,
}

impl Compass {
    pub(crate) const ALL: [Compass; 12] = {
        use Compass::*;
        [
            North, South, East, West, Northeast, Northwest, Southeast, Southwest, Up, Down, In, Out,
        ]
    };

    /// Its key in a language's file, and in a world's `words`.
    pub(crate) fn id(self) -> &'static str {
        const IDS: [&str; 12] = [
            "north",
            "south",
            "east",
            "west",
            "northeast",
            "northwest",
            "southeast",
            "southwest",
            "up",
            "down",
            "in",
            "out",
        ];
        IDS[self as usize]
    }

    /// The direction that an exit's key means, if it is a direction's full name.
    pub(crate) fn named(key: &str) -> Option<Compass> {
        let with_id = |id: &str| Compass::ALL.into_iter().find(|compass| compass.id() == id);
        // Nearly every key of a large world is an id, which is the quicker to find.
        with_id(key).or_else(|| with_id(direction_named(key)?))
    }

    pub(crate) fn opposite(self) -> Compass {
        use Compass::*;
        match self {
            North => South,
            South => North,
            East => West,
            West => East,
            Northeast => Southwest,
            Southwest => Northeast,
            Northwest => Southeast,
            Southeast => Northwest,
            Up => Down,
            Down => Up,
            In => Out,
            Out => In,
        }
    }

    pub(crate) fn direction(self) -> DirectionId {
        DirectionId::new(self as usize)
    }

    pub(crate) fn of(direction: DirectionId) -> Option<Compass> {
        Compass::ALL.get(direction.index()).copied()
    }
}
