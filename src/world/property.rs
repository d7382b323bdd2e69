//! Properties: values that every thing and room has.
//!
//! Wherever an effect can change one, the checker makes a variable for it, called `PROPERTY of ID`.
//! So the state, undo, saves and the solver know only variables.

use rustc_hash::FxHashMap;

use super::logic::Operand;
use super::{Adventure, Id, PropertyId, RoomId, Storage, Thing, ThingId, Variable, VariableId};

/// What stands between the two ids in the id of a property's variable.
pub(crate) const OF: &str = " of ";
/// What stands before that in the id of the variable for a thing's being found.
pub(crate) const DISCOVERY: &str = "discovery";

#[derive(Debug)]
pub(crate) struct PropertyValues {
    /// Its id, type and bounds, and the value of every owner that has none of its own.
    pub(crate) declared: Variable,
    pub(crate) own: FxHashMap<Owner, Stored>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Owner {
    Thing(ThingId),
    Room(RoomId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stored {
    Constant(i64),
    Variable(VariableId),
}

/// A property that the engine gives to things. No effect sets one, but for `on`.
pub(crate) struct BuiltInProperty {
    pub(crate) id: &'static str,
    pub(crate) is_flag: bool,
    of: fn(&Thing) -> i64,
}

const fn flag(id: &'static str, of: fn(&Thing) -> i64) -> BuiltInProperty {
    BuiltInProperty {
        id,
        is_flag: true,
        of,
    }
}

const fn number(id: &'static str, of: fn(&Thing) -> i64) -> BuiltInProperty {
    BuiltInProperty {
        id,
        is_flag: false,
        of,
    }
}

/// In the order of their ids.
pub(crate) const BUILT_IN_PROPERTIES: &[BuiltInProperty] = &[
    flag("moved", |_| 0),
    flag("on", |thing| (thing.switch == Some(true)).into()),
    flag("container", |thing| thing.is_container().into()),
    flag("surface", |thing| {
        (thing.storage == Some(Storage::Surface)).into()
    }),
    flag("wearable", |thing| thing.clothing.is_some().into()),
    flag("scenery", |thing| thing.scenery.into()),
    flag("fixed", |thing| thing.fixed.into()),
    flag("switchable", |thing| thing.switch.is_some().into()),
    flag("edible", |thing| thing.edible.into()),
    flag("drinkable", |thing| thing.drinkable.into()),
    flag("enterable", |thing| thing.enterable.into()),
    flag("vehicle", |thing| thing.vehicle.is_some().into()),
    flag("pushable", |thing| thing.pushable.is_some().into()),
    flag("transparent", |thing| thing.transparent.into()),
    number("value", |thing| thing.value.into()),
    number("weight", |thing| thing.weight.into()),
];

impl PropertyId {
    /// It has a variable for each thing of which the world asks it.
    pub(crate) fn moved() -> PropertyId {
        PropertyId::new(0)
    }

    /// It has a variable for each thing that can be switched.
    pub(crate) fn on() -> PropertyId {
        PropertyId::new(1)
    }

    pub(crate) fn built_in(self) -> Option<&'static BuiltInProperty> {
        BUILT_IN_PROPERTIES.get(self.index())
    }
}

impl Owner {
    pub(crate) fn id(self, world: &Adventure) -> &str {
        match self {
            Owner::Thing(thing) => &world.things[thing].id,
            Owner::Room(room) => &world.rooms[room].id,
        }
    }
}

impl Stored {
    pub(crate) fn variable(self) -> Option<VariableId> {
        match self {
            Stored::Variable(variable) => Some(variable),
            Stored::Constant(_) => None,
        }
    }
}

impl Adventure {
    #[inline]
    pub(crate) fn property(&self, id: PropertyId, owner: Owner) -> Stored {
        let property = &self.properties[id];
        match (property.own.get(&owner), id.built_in(), owner) {
            (Some(&own), ..) => own,
            (None, Some(built_in), Owner::Thing(thing)) => {
                Stored::Constant((built_in.of)(&self.things[thing]))
            }
            (None, ..) => Stored::Constant(property.declared.initial),
        }
    }

    /// The variable that says whether the thing has ever moved, if the world asks.
    #[inline]
    pub(crate) fn moved_flag(&self, thing: ThingId) -> Option<VariableId> {
        let own = &self.properties[PropertyId::moved()].own;
        own.get(&Owner::Thing(thing))?.variable()
    }

    /// The variables that any change of the thing's place sets.
    #[inline]
    pub(crate) fn flags_of_moving(
        &self,
        thing: ThingId,
    ) -> impl Iterator<Item = VariableId> + use<> {
        let is_found = self.things[thing].hiding.map(|hiding| hiding.is_found);
        self.moved_flag(thing).into_iter().chain(is_found)
    }

    /// The variable that says whether the thing is on, if the player can switch it.
    pub(crate) fn switch_of(&self, thing: ThingId) -> Option<VariableId> {
        self.things[thing].switch?;
        (self.property(PropertyId::on(), Owner::Thing(thing))).variable()
    }

    /// Whether the thing has a true/false property, or can get it.
    pub(crate) fn may_have(&self, thing: ThingId, property: PropertyId) -> bool {
        self.property(property, Owner::Thing(thing)) != Stored::Constant(0)
    }

    /// All that the operand can ever stand for.
    pub(crate) fn owners(&self, operand: Operand) -> Vec<Owner> {
        match operand {
            Operand::Thing(thing) => vec![Owner::Thing(thing)],
            Operand::Room(room) => vec![Owner::Room(room)],
            Operand::Noun | Operand::Second | Operand::Actor => {
                self.things.ids().map(Owner::Thing).collect()
            }
            Operand::Here | Operand::RoomOf(_) => self.rooms.ids().map(Owner::Room).collect(),
            Operand::Player | Operand::Region(_) => Vec::new(),
        }
    }
}
