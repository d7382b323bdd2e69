//! Items, weapons, monsters, doors and characters.

use super::{NameGrammar, Noun, Phrase, RegionId, RoomId, RuleId, ThingId};
use crate::world::logic::{Condition, Text};

#[derive(Debug)]
pub(crate) struct Thing {
    pub(crate) id: Box<str>,
    /// The id, if the file gives no name.
    pub(crate) name: Text,
    /// `None` if all is left to be guessed from the name.
    pub(crate) grammar: Option<Box<NameGrammar>>,
    pub(crate) aliases: Box<[Phrase]>,
    pub(crate) description: Text,
    pub(crate) details: Text,
    /// What the room says of it, until it first moves.
    pub(crate) initial: Text,
    pub(crate) kind: Kind,
    pub(crate) at: Placement,
    /// Zero for all but items, as is the weight.
    pub(crate) value: u32,
    pub(crate) weight: u32,
    /// Can be named, but is not listed and cannot be taken.
    pub(crate) scenery: bool,
    /// Is listed, but cannot be taken.
    pub(crate) fixed: bool,
    pub(crate) storage: Option<Storage>,
    /// Every door has one, and so has a container that says `open`, `locked` or `key`.
    pub(crate) lid: Option<Lid>,
    /// `None` for a thing that never shines.
    pub(crate) light: Option<Box<Condition>>,
    pub(crate) clothing: Option<Clothing>,
    pub(crate) heals: Option<u32>,
    /// The ids under which older saves know the thing.
    pub(crate) was: Box<[Box<str>]>,
}

#[derive(Debug)]
pub(crate) enum Kind {
    Item,
    Weapon(Strength),
    Monster(Monster),
    Door,
    Character(Box<[Topic]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Strength {
    pub(crate) attack: u32,
    pub(crate) defence: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Monster {
    pub(crate) strength: Strength,
    /// From 1 to 20.
    pub(crate) vigilance: u32,
    pub(crate) health: u32,
}

/// Where a thing is when the game starts. A monster is only ever offstage or in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placement {
    Offstage,
    Player,
    Room(RoomId),
    /// In a container, on a surface, or held by a character or monster. These never form a cycle.
    Inside(ThingId),
    /// In one of the region's rooms, of which there is at least one.
    Random(RegionId),
    /// In all of the region's rooms at once, as doors are, and scenery can be.
    Spread(RegionId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Storage {
    Container,
    Surface,
}

/// What can be opened and closed, as it starts. It is never both open and locked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lid {
    pub(crate) open: bool,
    pub(crate) locked: bool,
    pub(crate) key: Option<ThingId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clothing {
    /// Only a thing that starts with the player starts worn.
    pub(crate) worn: bool,
    pub(crate) defence: u32,
}

/// Something that a character can be asked about.
#[derive(Debug)]
pub(crate) struct Topic {
    /// A thing if the topic is named after one, else a subject.
    pub(crate) about: Noun,
    pub(crate) name: Text,
    pub(crate) aliases: Box<[Phrase]>,
    /// Whether `talk to` keeps quiet about it.
    pub(crate) hidden: bool,
    /// The condition, the answer and the effects.
    pub(crate) rule: RuleId,
}

impl Thing {
    pub(crate) fn weapon(&self) -> Option<Strength> {
        match self.kind {
            Kind::Weapon(strength) => Some(strength),
            _ => None,
        }
    }

    pub(crate) fn monster(&self) -> Option<&Monster> {
        match &self.kind {
            Kind::Monster(monster) => Some(monster),
            _ => None,
        }
    }

    pub(crate) fn topics(&self) -> &[Topic] {
        match &self.kind {
            Kind::Character(topics) => topics,
            _ => &[],
        }
    }

    pub(crate) fn is_character(&self) -> bool {
        matches!(self.kind, Kind::Character(_))
    }

    pub(crate) fn is_portable(&self) -> bool {
        matches!(self.kind, Kind::Item | Kind::Weapon(_)) && !self.scenery && !self.fixed
    }

    /// Whether another thing can be at this one.
    pub(crate) fn can_hold(&self) -> bool {
        self.storage.is_some() || self.receives_gifts()
    }

    pub(crate) fn receives_gifts(&self) -> bool {
        matches!(self.kind, Kind::Monster(_) | Kind::Character(_))
    }

    pub(crate) fn key(&self) -> Option<ThingId> {
        self.lid?.key
    }
}
