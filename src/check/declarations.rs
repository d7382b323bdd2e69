//! The first pass over an adventure: gives every id its place, so that anything can refer to
//! anything, whatever the order of the file.

use std::collections::hash_map::Entry;

use super::checker::{Checker, Given, help_to_remove};
use super::names::{Meant, Sorts, in_words, is_in_id, reserved, sort};
use crate::diagnostic::{Code, Help, Problem, Quoted};
use crate::format::model::{ItemKeys, SectionKeys};
use crate::format::{Decode, Node, Record, Strings, Table, Value};
use crate::world::{BUILT_IN_PROPERTIES, Entity, Id, PropertyId};

impl<'d> Checker<'d> {
    pub(super) fn declare_ids(&mut self, keys: &SectionKeys<'d>) {
        let (rooms, regions) = (self.entries(keys.rooms), self.entries(keys.regions));
        let (variables, rules) = (self.entries(keys.variables), self.entries(keys.rules));
        let things = [
            (self.entries(keys.items), sort::ITEM),
            (self.entries(keys.weapons), sort::WEAPON),
            (self.entries(keys.monsters), sort::MONSTER),
            (self.entries(keys.doors), sort::DOOR),
            (self.entries(keys.characters), sort::CHARACTER),
        ];
        self.ids.reserve(
            rooms.len() + rules.len() + things.iter().map(|(nodes, _)| nodes.len()).sum::<usize>(),
        );
        self.nodes.rooms = rooms.into();
        for room in self.nodes.rooms.ids() {
            self.declare(Entity::Room(room), sort::ROOM);
        }
        for node in regions {
            let region = self.nodes.regions.push(node);
            self.declare(Entity::Region(region), sort::REGION);
        }
        for (nodes, sorts) in things {
            for node in nodes {
                let thing = self.nodes.things.push(node);
                self.declare(
                    Entity::Thing(thing),
                    if sorts == sort::ITEM {
                        item_sorts(node)
                    } else {
                        sorts
                    },
                );
            }
        }
        for node in variables {
            let sorts = sort_of_value(node, sort::FLAG, sort::NUMBER);
            let variable = self.nodes.variables.push(node);
            self.is_read.push(false);
            self.declare(Entity::Variable(variable), sorts);
        }
        let properties = self.since_2(keys.properties);
        for node in self.entries(properties) {
            let property = PropertyId::new(BUILT_IN_PROPERTIES.len() + self.nodes.properties.len());
            self.nodes.properties.push(node);
            let sorts = sort_of_value(node, sort::FLAG_PROPERTY, sort::NUMBER_PROPERTY);
            self.declare(Entity::Property(property), sorts);
        }
        let endings = self.since_2(keys.endings);
        for node in self.entries(endings) {
            let ending = self.nodes.endings.push(node);
            self.declare(Entity::Ending(ending), sort::ENDING);
        }
        for node in rules {
            let rule = self.nodes.rules.push(node);
            self.declare(Entity::Rule(rule), sort::RULE);
        }
    }

    fn entries<T: Decode<'d>>(&mut self, section: Given<'d, Table<'d, T>>) -> Vec<Node<'d>> {
        match self.read(section) {
            Some(table) => table.iter().map(|entry| entry.node).collect(),
            None if section.is_some() => {
                self.problems.excuse_every_name();
                Vec::new()
            }
            None => Vec::new(),
        }
    }

    pub(super) fn node_of(&self, entity: Entity) -> Node<'d> {
        match entity {
            Entity::Room(room) => self.nodes.rooms[room],
            Entity::Region(region) => self.nodes.regions[region],
            Entity::Thing(thing) => self.nodes.things[thing],
            Entity::Variable(variable) => self.nodes.variables[variable],
            Entity::Property(id) => self.nodes.properties[id.index() - BUILT_IN_PROPERTIES.len()],
            Entity::Ending(ending) => self.nodes.endings[ending],
            Entity::Rule(rule) => self.nodes.rules[rule],
        }
    }

    fn declare(&mut self, entity: Entity, sorts: Sorts) {
        let node = self.node_of(entity);
        let id = node.key();
        if reserved(id).is_some() {
            let message = format!("{} is a reserved word, and cannot be an id", Quoted(id));
            self.report(
                Problem::new(Code::InvalidId, node.key_span(), message).help(
                    Help::new(format!("choose another, such as `the_{id}`"))
                        .replacing(format!("the_{id}")),
                ),
            );
        } else {
            self.check_spelling(node);
        }
        let meant = Meant {
            entity: Some(entity),
            sorts,
        };
        let first = match self.ids.entry(id) {
            Entry::Vacant(free) => {
                free.insert(meant);
                return;
            }
            Entry::Occupied(mut taken) => {
                let first = *taken.get();
                // Either may be meant from now on, so neither sort is called wrong.
                taken.get_mut().sorts |= sorts;
                first
            }
        };
        let mut both = [
            (
                first.entity.map_or(node, |entity| self.node_of(entity)),
                first.sorts,
            ),
            (node, sorts),
        ];
        both.sort_by_key(|(node, _)| node.key_span());
        let [(earlier, earlier_sorts), (later, _)] = both;
        let message = format!(
            "{} is already the id of {}",
            Quoted(id),
            in_words(earlier_sorts)
        );
        let problem = Problem::new(Code::DuplicateId, later.key_span(), message)
            .related(earlier.key_span(), "first used here");
        self.report(problem.help("rooms, regions, things, variables, properties, endings and rules share one set of ids; rename one of the two"));
    }

    /// Checks that the key of `node` is spelled like an id.
    pub(super) fn check_spelling(&mut self, node: Node<'d>) {
        let id = node.key();
        let (rule, better) = if id.chars().all(char::is_numeric) {
            let number = if id.is_empty() {
                "1"
            } else {
                &id[..id.floor_char_boundary(20)]
            };
            ("needs a letter or `_`", format!("room_{number}"))
        } else if !id.chars().all(is_in_id) {
            (
                "has only letters, digits and `_`",
                id.replace(|character| !is_in_id(character), "_"),
            )
        } else {
            return;
        };
        let help = Help::new(format!("an id {rule}, as in {}", Quoted(&better)));
        // Such a key is marked with its quotes, which a new one may need.
        let has_escapes = node.name_span().is_none();
        let help = help.replacing(if has_escapes {
            format!("\"{better}\"")
        } else {
            better
        });
        self.report(
            Problem::new(
                Code::InvalidId,
                node.key_span(),
                format!("{} cannot be an id", Quoted(id)),
            )
            .help(help),
        );
    }

    /// The ids that the present owner once had.
    pub(super) fn former_ids(&mut self, key: Given<'d, Strings<'d>>) -> Box<[Box<str>]> {
        let mut former_ids = Vec::new();
        let owner = self.owner.and_then(|owner| self.ids.get(owner.key()));
        // A save keeps each of these kinds apart, so only an id of the same kind can be mistaken.
        let kinds = [
            sort::RULE,
            sort::ENDING,
            sort::FLAG | sort::NUMBER,
            sort::FLAG_PROPERTY | sort::NUMBER_PROPERTY,
        ];
        let kind = owner
            .and_then(|owner| kinds.into_iter().find(|kind| owner.sorts & kind != 0))
            .unwrap_or(sort::ROOM | sort::THING);
        for id in self.strings(key) {
            let first = self.former_ids.entry(id.text).or_insert(id.node).span();
            let problem = |code, reason| {
                Problem::new(code, id.span(), format!("{} {reason}", Quoted(id.text)))
            };
            let is_in_use = (self.ids.get(id.text)).is_some_and(|meant| meant.sorts & kind != 0);
            if first != id.node.span() {
                self.report(
                    problem(Code::NoEffect, "is listed in `was` twice")
                        .related(first, "first listed here")
                        .help(help_to_remove("an old id can have only one heir", id.node)),
                );
            } else if self.owner.is_some_and(|owner| owner.key() == id.text) {
                self.report(
                    problem(Code::NoEffect, "is the present id").help(help_to_remove(
                        "`was` lists the earlier ids; remove this one",
                        id.node,
                    )),
                );
            } else if is_in_use {
                let help = "if this was not renamed from it, remove it from `was`; else put `reused-id` in `allow`";
                let allowance = self.problems.search(Code::ReusedId, || {
                    self.owner?.listing("allow", Code::ReusedId.name())
                });
                let reason = "is in use again, but what older saves say of it will apply here";
                self.report(
                    problem(Code::ReusedId, reason)
                        .help(help_to_remove(help, id.node).making(allowance)),
                );
            }
            former_ids.push(id.text.into());
        }
        former_ids.into()
    }
}

/// The sort of a variable or a property. One with a mistake in it has both.
fn sort_of_value(node: Node<'_>, flag: Sorts, number: Sorts) -> Sorts {
    match node.get("start").unwrap_or(node).value() {
        Value::Flag(_) => flag,
        Value::Whole(_) => number,
        _ => flag | number,
    }
}

/// What an item is besides an item. One with a mistake in it may be anything.
pub(super) fn item_sorts(item: Node<'_>) -> Sorts {
    let mut sorts = sort::ITEM;
    let mut keys = ItemKeys::default();
    for entry in item.children() {
        sorts |= match (entry.key(), entry.value()) {
            ("open" | "locked" | "key", _) => sort::CLOSABLE,
            (_, Value::Flag(false)) => 0,
            ("container", _) => sort::CONTAINER,
            ("surface", _) => sort::SURFACE,
            ("wearable", _) => sort::WEARABLE,
            ("enterable" | "vehicle", _) => sort::ENTERABLE,
            (key, _) if keys.take(key, entry).is_err() => {
                sort::CONTAINER | sort::CLOSABLE | sort::WEARABLE | sort::ENTERABLE
            }
            _ => 0,
        };
    }
    if sorts & sort::CONTAINER == 0 {
        sorts & !sort::CLOSABLE
    } else {
        sorts
    }
}
