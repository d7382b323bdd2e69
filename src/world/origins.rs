//! Where the parts of a world are written, for whatever has to name the line at fault.

use super::{
    Arena, Content, DirectionId, Entity, Id, RegionId, RoomId, RuleId, ThingId, VariableId, World,
};
use crate::diagnostic::{Location, Sources, Span};

/// The text of a world, and where in it the key of each part starts.
#[derive(Debug, Default)]
pub(crate) struct Origins {
    pub(crate) sources: Sources,
    /// Each file by its path from the main file's folder. The main file is the first.
    pub(crate) files: Vec<(String, Span)>,
    pub(crate) rooms: Arena<RoomId, u32>,
    /// Only the named ones, which come first.
    pub(crate) regions: Arena<RegionId, u32>,
    pub(crate) things: Arena<ThingId, u32>,
    pub(crate) variables: Arena<VariableId, u32>,
    /// Only those that the world declares.
    pub(crate) properties: Vec<u32>,
    pub(crate) endings: Arena<super::EndingId, u32>,
    pub(crate) rules: Arena<RuleId, u32>,
    /// Room after room, in the order of each one's `exits`.
    pub(crate) exits: Vec<u32>,
    /// Each room's first position in `exits`.
    pub(crate) first_exits: Arena<RoomId, u32>,
}

impl World {
    /// Where an id is defined. A topic is found by its rule.
    pub(crate) fn location(&self, entity: Entity) -> Option<Location> {
        let origins = &*self.origins;
        let (starts, index) = match entity {
            Entity::Room(room) => (origins.rooms.values(), room.index()),
            Entity::Region(region) => (origins.regions.values(), region.index()),
            Entity::Thing(thing) => (origins.things.values(), thing.index()),
            Entity::Variable(variable) => (origins.variables.values(), variable.index()),
            Entity::Property(property) => (
                origins.properties.iter(),
                property
                    .index()
                    .checked_sub(super::BUILT_IN_PROPERTIES.len())?,
            ),
            Entity::Ending(ending) => (origins.endings.values(), ending.index()),
            Entity::Rule(rule) => (origins.rules.values(), rule.index()),
        };
        Some(origins.point(*starts.as_slice().get(index)?))
    }

    pub(crate) fn exit_location(&self, room: RoomId, direction: DirectionId) -> Option<Location> {
        let Content::Adventure(adventure) = &self.content else {
            return None;
        };
        let position =
            (adventure.rooms[room].exits.iter()).position(|exit| exit.direction == direction)?;
        let first = self.origins.first_exits[room] as usize;
        Some(self.origins.point(self.origins.exits[first + position]))
    }
}

impl Origins {
    fn point(&self, start: u32) -> Location {
        self.sources.locate(Span { start, end: start })
    }
}
