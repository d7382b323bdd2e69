//! The arenas of an adventure.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::*;

#[derive(Debug)]
pub(crate) struct Adventure {
    pub(crate) edition: Edition,
    pub(crate) start: RoomId,
    /// Whether the room goes undescribed after taking and dropping.
    pub(crate) brief: bool,
    /// What `about` says.
    pub(crate) about: logic::Text,
    pub(crate) shows_exits: bool,
    pub(crate) player: PlayerSettings,
    pub(crate) rooms: Arena<RoomId, Room>,
    pub(crate) regions: Arena<RegionId, Region>,
    pub(crate) things: Arena<ThingId, Thing>,
    /// In the order of the file, which is the order in which they move.
    pub(crate) movers: Vec<Mover>,
    /// Those of the file, then those that the checker adds.
    pub(crate) variables: Arena<VariableId, Variable>,
    pub(crate) properties: Arena<PropertyId, PropertyValues>,
    pub(crate) endings: Arena<EndingId, NamedEnding>,
    pub(crate) max_score: Option<u32>,
    pub(crate) rank: logic::Text,
    /// The file's rules in their order, then one for each topic and each choice.
    pub(crate) rules: Arena<RuleId, Rule>,
    pub(crate) menus: Arena<MenuId, Menu>,
    pub(crate) choices: Arena<ChoiceId, MenuChoice>,
    /// The key of each sort of exit, as first written; the compass has its English names.
    pub(crate) directions: Arena<DirectionId, Box<str>>,
    pub(crate) subjects: Arena<SubjectId, Box<str>>,
    pub(crate) vocabulary: Vocabulary,
    pub(crate) indexes: OnceLock<Indexes>,
    pub(crate) entities: OnceLock<FxHashMap<Box<str>, Entity>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlayerSettings {
    pub(crate) ask_name: bool,
    /// Whether what lies in a dark room can be named.
    pub(crate) gropes: bool,
    pub(crate) description: logic::Text,
    pub(crate) health: Bounds,
    pub(crate) capacity: Bounds,
    /// How many things the player can carry, besides the weapon and what is worn.
    pub(crate) holds: Option<u32>,
    /// The health that one rest gives.
    pub(crate) rest: u32,
    pub(crate) rest_limit: Option<u32>,
    pub(crate) unarmed: Strength,
}

/// The numbers from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub(crate) min: u32,
    pub(crate) max: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Variable {
    pub(crate) id: Box<str>,
    pub(crate) was: Box<[Box<str>]>,
    /// A flag is kept as 0 or 1.
    pub(crate) initial: i64,
    pub(crate) is_flag: bool,
    pub(crate) min: Option<i64>,
    pub(crate) max: Option<i64>,
}

impl Variable {
    /// A number stops at its bounds.
    pub(crate) fn nearest(&self, value: i128) -> i64 {
        let (min, max) = (self.min.unwrap_or(i64::MIN), self.max.unwrap_or(i64::MAX));
        value.max(min.into()).min(max.into()) as i64
    }
}

/// Whatever an id of the world file names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entity {
    Room(RoomId),
    Region(RegionId),
    Thing(ThingId),
    Variable(VariableId),
    Property(PropertyId),
    Ending(EndingId),
    Rule(RuleId),
}

impl Entity {
    pub(crate) fn room(self) -> Option<RoomId> {
        match self {
            Entity::Room(room) => Some(room),
            _ => None,
        }
    }

    pub(crate) fn ending(self) -> Option<EndingId> {
        match self {
            Entity::Ending(ending) => Some(ending),
            _ => None,
        }
    }

    pub(crate) fn thing(self) -> Option<ThingId> {
        match self {
            Entity::Thing(thing) => Some(thing),
            _ => None,
        }
    }
}

impl Adventure {
    /// What an id names. The rule of a topic has the id `CHARACTER.TOPIC`.
    pub(crate) fn entity(&self, id: &str) -> Option<Entity> {
        let index = || self.ids().map(|(id, entity)| (id.into(), entity)).collect();
        self.entities.get_or_init(index).get(id).copied()
    }

    /// Every id, with what it names.
    pub(crate) fn ids(&self) -> impl Iterator<Item = (&str, Entity)> {
        let rooms = self
            .rooms
            .iter()
            .map(|(id, room)| (&*room.id, Entity::Room(id)));
        let regions = self
            .regions
            .iter()
            .filter_map(|(id, region)| Some((region.id.as_deref()?, Entity::Region(id))));
        let things = self
            .things
            .iter()
            .map(|(id, thing)| (&*thing.id, Entity::Thing(id)));
        let variables = self
            .variables
            .iter()
            .map(|(id, variable)| (&*variable.id, Entity::Variable(id)));
        let rules = self
            .rules
            .iter()
            .map(|(id, rule)| (&*rule.id, Entity::Rule(id)));
        let properties = (self.properties.iter())
            .skip(BUILT_IN_PROPERTIES.len())
            .map(|(id, property)| (&*property.declared.id, Entity::Property(id)));
        let endings = (self.endings.iter()).map(|(id, ending)| (&*ending.id, Entity::Ending(id)));
        rooms
            .chain(regions)
            .chain(things)
            .chain(variables)
            .chain(properties)
            .chain(endings)
            .chain(rules)
    }

    #[inline]
    pub(crate) fn has_rules(&self) -> bool {
        self.rules.len() > 0
    }

    /// The `holds` of a thing or, for `None`, of the player.
    #[inline]
    pub(crate) fn limit_of(&self, holder: Option<ThingId>) -> Option<u32> {
        holder.map_or(self.player.holds, |holder| self.things[holder].holds)
    }

    /// Whether moving the operand to a room may take the player there, in it or on it.
    pub(crate) fn may_carry_player(&self, moved: logic::Operand) -> bool {
        let owners = || self.owners(moved).into_iter();
        let carries = |owner| matches!(owner, Owner::Thing(id) if self.things[id].enterable || self.things[id].can_enclose());
        self.edition == Edition::Two && !self.index().seats.is_empty() && owners().any(carries)
    }

    /// What play looks up. It is built on first use, since checking a world needs none of it.
    #[inline]
    pub(crate) fn index(&self) -> &Indexes {
        self.indexes.get_or_init(|| Indexes::of(self))
    }
}
