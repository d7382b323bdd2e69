//! Items, weapons, monsters, doors and characters.

use super::{Adventure, NameGrammar, Noun, Phrase, RegionId, RoomId, RuleId, ThingId, VariableId};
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
    /// Whether it starts on, if it can be switched.
    pub(crate) switch: Option<bool>,
    pub(crate) edible: bool,
    pub(crate) drinkable: bool,
    /// True of every vehicle.
    pub(crate) enterable: bool,
    pub(crate) vehicle: Option<Territory>,
    pub(crate) pushable: Option<Territory>,
    /// True only of a container.
    pub(crate) transparent: bool,
    /// How many things fit directly in or on it.
    pub(crate) holds: Option<u32>,
    /// Whether it is a part of the thing that it starts at. See [`Thing::is_part_of`].
    pub(crate) is_part: bool,
    pub(crate) has_parts: bool,
    pub(crate) hiding: Option<Hiding>,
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

/// Where a thing can be driven or pushed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Territory {
    Anywhere,
    Within(RegionId),
}

impl Territory {
    pub(crate) fn includes(self, world: &Adventure, room: RoomId) -> bool {
        match self {
            Territory::Anywhere => true,
            Territory::Within(region) => world.regions[region].contains(room),
        }
    }
}

/// What keeps a thing offstage until the player looks for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hiding {
    pub(crate) behind: ThingId,
    /// Set by its first move of any kind, so that what is used up is not found again.
    pub(crate) is_found: VariableId,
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

    /// Whether `use` consumes it. Food is left to its own verbs, so that their rules have their say.
    pub(crate) fn is_remedy(&self) -> bool {
        self.heals.is_some() && !self.edible && !self.drinkable
    }

    /// Whether the player can take it from room to room, in any way.
    pub(crate) fn can_be_moved_about(&self) -> bool {
        self.is_portable() || self.vehicle.is_some() || self.pushable.is_some()
    }

    /// Whether another thing can be at this one.
    pub(crate) fn can_hold(&self) -> bool {
        self.storage.is_some() || self.receives_gifts()
    }

    /// Whether another thing can go wherever this one goes.
    pub(crate) fn can_enclose(&self) -> bool {
        self.can_hold() || self.has_parts
    }

    /// A part has the place of what is inside its whole, so that it goes along. But while it is
    /// there it is not *in* the whole: no lid shuts it away, and it is neither listed nor taken.
    #[inline]
    pub(crate) fn is_part_of(&self, whole: ThingId) -> bool {
        self.is_part && self.at == Placement::Inside(whole)
    }

    #[inline]
    pub(crate) fn is_container(&self) -> bool {
        self.storage == Some(Storage::Container)
    }

    /// Whether its lid can come between the player and what they see.
    #[inline]
    pub(crate) fn can_bar_reach(&self) -> bool {
        self.transparent || (self.enterable && self.is_container())
    }

    /// Whether a `holds` counts it.
    pub(crate) fn takes_up_room(&self, holder: Option<ThingId>) -> bool {
        !self.scenery && holder.map_or(self.weapon().is_none(), |it| !self.is_part_of(it))
    }

    pub(crate) fn receives_gifts(&self) -> bool {
        matches!(self.kind, Kind::Monster(_) | Kind::Character(_))
    }

    pub(crate) fn key(&self) -> Option<ThingId> {
        self.lid?.key
    }
}
