//! Which things the player has no way to tell apart, and no reason to.

use super::{Place, View};
use crate::world::{Cue, Edition, Kind, Owner, PropertyId, Stored, Thing, ThingId, Timing};

impl View<'_> {
    pub(crate) fn are_alike(self, one: ThingId, other: ThingId) -> bool {
        let (world, state) = (self.world, self.state);
        let rules = |thing| {
            [Timing::Instead, Timing::After].map(|it| world.index().rules(it, Cue::Thing(thing)))
        };
        let is_plain = |thing| {
            (world.edition > Edition::One || rules(thing).iter().all(|rules| rules.is_empty()))
                && world.things[thing].topics().is_empty()
                && !world.things[thing].is_part
                && self.hidden_by(thing).next().is_none()
                && !self.is_around_player(thing)
                && state.things_at(Place::Inside(thing)).next().is_none()
        };
        let condition = |thing| (state.thing(thing).open, state.thing(thing).worn);
        let value = |property, thing| match world.property(property, Owner::Thing(thing)) {
            Stored::Constant(value) => value,
            Stored::Variable(variable) => state.variable(variable),
        };
        let mut properties = world
            .properties
            .ids()
            .filter(|&it| it != PropertyId::moved());
        looks(&world.things[one]) == looks(&world.things[other])
            && condition(one) == condition(other)
            && rules(one) == rules(other)
            && properties.all(|it| value(it, one) == value(it, other))
            && is_plain(one)
            && is_plain(other)
            && !matches!(world.things[one].kind, Kind::Door)
    }
}

fn looks(thing: &Thing) -> impl PartialEq {
    let words = (
        &thing.name,
        &thing.grammar,
        &thing.aliases,
        &thing.description,
        &thing.details,
        &thing.initial,
    );
    let uses = (
        thing.storage,
        thing.lid,
        &thing.light,
        thing.clothing,
        thing.heals,
        thing.weapon(),
        (thing.vehicle, thing.pushable, thing.holds),
    );
    (
        words,
        uses,
        thing.value,
        thing.weight,
        thing.is_portable(),
        std::mem::discriminant(&thing.kind),
    )
}
