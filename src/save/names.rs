//! What the ids of a save mean in the world as it is now.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Save;
use crate::world::{Adventure, EndingId, Entity, OF, RoomId, RuleId, ThingId, VariableId};

pub(super) struct Names<'a> {
    world: &'a Adventure,
    renamed: FxHashMap<&'a str, Entity>,
    /// The ids that were asked for and mean nothing any more.
    pub(super) gone: BTreeSet<&'a str>,
}

pub(super) fn former_ids(world: &Adventure) -> impl Iterator<Item = (&str, Entity)> {
    let rooms = world
        .rooms
        .iter()
        .map(|(id, room)| (&room.was, Entity::Room(id)));
    let things = world
        .things
        .iter()
        .map(|(id, thing)| (&thing.was, Entity::Thing(id)));
    let rules = world
        .rules
        .iter()
        .map(|(id, rule)| (&rule.was, Entity::Rule(id)));
    let variables =
        (world.variables.iter()).map(|(id, variable)| (&variable.was, Entity::Variable(id)));
    let properties = (world.properties.iter())
        .map(|(id, property)| (&property.declared.was, Entity::Property(id)));
    let endings = (world.endings.iter()).map(|(id, ending)| (&ending.was, Entity::Ending(id)));
    rooms
        .chain(things)
        .chain(rules)
        .chain(variables)
        .chain(properties)
        .chain(endings)
        .flat_map(|(was, entity)| was.iter().map(move |id| (&**id, entity)))
}

/// The ids that one part of the world has given up, and that another has taken.
pub(super) fn reused_ids(world: &Adventure) -> Vec<String> {
    let reused = former_ids(world).filter(|(id, _)| world.entity(id).is_some());
    reused.map(|(id, _)| id.to_owned()).collect()
}

impl Save {
    /// Whether the world has at least half of the rooms and things that the save names.
    pub(super) fn resembles(&self, world: &Adventure) -> bool {
        let mut names = Names::new(world, self);
        let rooms = self.visited.iter().filter_map(|id| names.room(id)).count();
        let things = self.things().filter_map(|(_, id, _)| names.thing(id));
        rooms + things.count() >= names.gone.len()
    }
}

impl<'a> Names<'a> {
    pub(super) fn new(world: &'a Adventure, save: &Save) -> Names<'a> {
        let reused: FxHashSet<&str> = save.reused.iter().map(String::as_str).collect();
        let mut renamed = FxHashMap::default();
        for (id, entity) in former_ids(world).filter(|(id, _)| !reused.contains(id)) {
            renamed.entry(id).or_insert(entity);
        }
        Names {
            world,
            renamed,
            gone: BTreeSet::new(),
        }
    }

    pub(super) fn room(&mut self, id: &'a str) -> Option<RoomId> {
        self.find(id, Entity::room)
    }

    pub(super) fn thing(&mut self, id: &'a str) -> Option<ThingId> {
        self.find(id, Entity::thing)
    }

    pub(super) fn ending(&mut self, id: &'a str) -> Option<EndingId> {
        self.find(id, Entity::ending)
    }

    /// A property's variable is named after the property and its owner, and follows their renaming.
    pub(super) fn variable(&mut self, id: &'a str) -> Option<VariableId> {
        let as_variable = |entity| match entity {
            Entity::Variable(variable) => Some(variable),
            _ => None,
        };
        let renamed = id.split_once(OF).and_then(|(property, owner)| {
            let present = [self.present_id(property), self.present_id(owner)].join(OF);
            self.world.entity(&present).and_then(as_variable)
        });
        renamed.or_else(|| self.find(id, as_variable))
    }

    /// The rule of a topic or a choice is named after its owner and perhaps a thing, and follows
    /// their renaming.
    pub(super) fn rule(&mut self, id: &'a str) -> Option<RuleId> {
        let as_rule = |entity| match entity {
            Entity::Rule(rule) => Some(rule),
            _ => None,
        };
        let child = |owner: &str, key: &'a str| {
            let rule = |key| {
                let id = format!("{owner}.{key}");
                let renamed = self.renamed.get(&*id).copied();
                renamed.or_else(|| self.world.entity(&id))
            };
            rule(self.present_id(key))
                .or_else(|| rule(key))
                .and_then(as_rule)
        };
        let renamed = id.split_once('.').and_then(|(owner, keys)| {
            let owner = self.present_id(owner);
            // The key of a topic may have a dot in it.
            child(owner, keys).or_else(|| {
                let mut keys = keys.split('.');
                let first = child(owner, keys.next()?)?;
                keys.try_fold(first, |rule, key| child(&self.world.rules[rule].id, key))
            })
        });
        renamed.or_else(|| self.find(id, as_rule))
    }

    fn present_id(&self, id: &'a str) -> &'a str {
        match self.renamed.get(id) {
            Some(&Entity::Thing(thing)) => &self.world.things[thing].id,
            Some(&Entity::Rule(rule)) => &self.world.rules[rule].id,
            Some(&Entity::Room(room)) => &self.world.rooms[room].id,
            Some(&Entity::Property(property)) => &self.world.properties[property].declared.id,
            _ => id,
        }
    }

    fn find<T>(&mut self, id: &'a str, as_wanted: impl Fn(Entity) -> Option<T>) -> Option<T> {
        let renamed = self.renamed.get(id).copied().and_then(&as_wanted);
        let found = renamed.or_else(|| self.world.entity(id).and_then(&as_wanted));
        if found.is_none() {
            self.gone.insert(id);
        }
        found
    }
}
