//! The keys that make the library's verbs work on a thing, and those that stand in place of `at`.

use super::checker::{Checker, Given, help_to_remove};
use super::declarations::item_sorts;
use super::names::{Wanted, sort};
use crate::format::model::{GadgetKeys, PlaceKeys, ThingKeys, WrittenTerritory};
use crate::world::logic::{Effect, Operand};
use crate::world::*;

impl<'d> Checker<'d> {
    pub(super) fn new_flag(&mut self, key: Given<'d, bool>) -> bool {
        let key = self.since_2(key);
        self.flag(key)
    }

    pub(super) fn switch(&mut self, keys: &ThingKeys<'d>) -> Option<bool> {
        let errors = self.problems.errors();
        let (is_switchable, is_on) = (self.new_flag(keys.switchable), self.new_flag(keys.on));
        if is_on && !is_switchable && self.problems.errors() == errors {
            let help = self.help_to_set("set `switchable` to true", "switchable", "true");
            self.no_effect(keys.on, "on a thing that is not switchable", help);
        }
        is_switchable.then_some(is_on)
    }

    /// The item has its storage and its place already.
    pub(super) fn gadget(&mut self, mut item: Thing, keys: &GadgetKeys<'d>) -> Thing {
        let sorts = self.owner.map_or(0, item_sorts);
        let (is_transparent, holds) = (self.new_flag(keys.transparent), self.since_2(keys.holds));
        let make_container = "set `container` to true";
        if is_transparent && sorts & sort::CONTAINER == 0 {
            let help = self.help_to_set(make_container, "container", "true");
            self.no_effect(keys.transparent, "on an item that is not a container", help);
        }
        if holds.is_some() && sorts & (sort::CONTAINER | sort::SURFACE) == 0 {
            let help =
                self.help_to_set("set `container` or `surface` to true", "container", "true");
            self.no_effect(holds, "on an item that holds nothing", help);
        }
        let part_of = self.since_2(keys.part_of);
        if let Some(whole) = self.thing_id(part_of, Wanted::THING) {
            (item.at, item.is_part) = (Placement::Inside(whole), true);
        }
        let vehicle = self.territory(keys.vehicle);
        Thing {
            edible: self.new_flag(keys.edible),
            drinkable: self.new_flag(keys.drinkable),
            enterable: self.new_flag(keys.enterable) || vehicle.is_some(),
            vehicle,
            pushable: self.territory(keys.pushable),
            transparent: is_transparent && item.is_container(),
            holds: (self.read(holds).map(u32::from)).filter(|_| item.storage.is_some()),
            ..item
        }
    }

    fn territory(&mut self, key: Given<'d, WrittenTerritory<'d>>) -> Option<Territory> {
        let key = self.since_2(key);
        match self.read(key)? {
            WrittenTerritory::Anywhere(is_so) => is_so.then_some(Territory::Anywhere),
            WrittenTerritory::Region(name) => self.region_id(name).map(Territory::Within),
        }
    }

    pub(super) fn hiding(&mut self, keys: &PlaceKeys<'d>, thing: &Thing) -> Option<Hiding> {
        let owner = self.owner?;
        let mut places = ["at", "part_of", "hidden_by"]
            .into_iter()
            .filter_map(|key| owner.get(key));
        if let Some((one, other)) = places.next().zip(places.next()) {
            self.conflict(one, other, "each says where the thing starts; keep one");
        }
        let key = self.since_2(keys.hidden_by);
        let behind = self.thing_id(key, Wanted::THING)?;
        if thing.monster().is_some() {
            let help = "bring it in with a `move` effect, in a rule for `search`";
            self.no_effect(key, "on a monster", help_to_remove(help, key?.node));
            return None;
        }
        let is_found = self.add_variable(Variable {
            id: [DISCOVERY, owner.key()].join(OF).into(),
            is_flag: true,
            ..Variable::default()
        });
        Some(Hiding { behind, is_found })
    }
}

/// Tells each whole that it has parts. One that no effect moves by its name stays on for good.
pub(super) fn attach_parts(world: &mut Adventure) {
    let parts = Vec::from_iter(
        world
            .things
            .iter()
            .filter_map(|(id, thing)| match thing.at {
                Placement::Inside(whole) if thing.is_part => Some((id, whole)),
                _ => None,
            }),
    );
    if parts.is_empty() {
        return;
    }
    let moved =
        rustc_hash::FxHashSet::from_iter(world.effects().filter_map(|effect| match *effect {
            Effect::Move(Operand::Thing(thing), _) => Some(thing),
            _ => None,
        }));
    for (part, whole) in parts {
        world.things[whole].has_parts = true;
        world.things[part].fixed |= !moved.contains(&part);
    }
}
