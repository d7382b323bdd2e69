//! Rooms, their exits and their regions.

use super::checker::{Checker, Given, Setting, help_to_remove};
use super::names::{Wanted, sort};
use crate::diagnostic::{Code, Problem, Quoted, closest_folded};
use crate::format::model::{ExitKeys, RoomKeys, WrittenExit};
use crate::format::{Node, Record, Slot, Str, Strings, Table};
use crate::lang::fold;
use crate::world::logic::Condition;
use crate::world::*;

/// Each guess goes through every room.
const MOST_GUESSES: usize = 5;

impl<'d> Checker<'d> {
    pub(super) fn named_regions(&mut self) {
        for region in self.nodes.regions.ids() {
            let node = self.nodes.regions[region];
            let names = self.strings(Slot::<Strings<'d>>::new(node));
            let rooms = self.room_set(&names);
            self.regions.push(Region {
                id: Some(node.key().into()),
                rooms,
            });
        }
    }

    pub(super) fn room_set(&mut self, names: &[Str<'d>]) -> Box<[RoomId]> {
        let mut rooms: Vec<RoomId> = names
            .iter()
            .filter_map(|&name| self.room_id(name))
            .collect();
        rooms.sort_unstable();
        rooms.dedup();
        rooms.into()
    }

    pub(super) fn rooms(&mut self) -> Arena<RoomId, Room> {
        self.nodes.rooms.ids().map(|room| self.room(room)).collect()
    }

    fn room(&mut self, id: RoomId) -> Room {
        let node = self.nodes.rooms[id];
        self.owner = Some(node);
        let errors = self.problems.errors();
        let keys: Option<RoomKeys<'d>> = self.read(Slot::new(node));
        // A missing description leaves the map whole, but a misspelled key may be `exits`.
        let lacks_description = keys.as_ref().is_some_and(|keys| keys.description.is_none());
        self.trust.map &= self.problems.errors() <= errors + usize::from(lacks_description);
        let keys = keys.unwrap_or_default();
        self.allow(keys.allow);
        self.has(keys.has, Owner::Room(id));
        let ending = self.mapping(|checker| checker.ending(keys.ending));
        Room {
            id: node.key().into(),
            name: self.text(keys.name),
            label: self.text(keys.label),
            description: self.text(keys.description),
            features: self.features(keys.features),
            exits: self.exits(id, keys.exits),
            ending: ending.map(|ending| ending.0),
            named_ending: ending.and_then(|ending| ending.1),
            dark: self.sometimes(keys.dark),
            was: self.former_ids(keys.was),
        }
    }

    fn exits(&mut self, room: RoomId, key: Given<'d, Table<'d, WrittenExit<'d>>>) -> Box<[Exit]> {
        self.origins
            .first_exits
            .push(self.origins.exits.len() as u32);
        let Some(table) = self.mapping(|checker| checker.read(key)) else {
            return Box::default();
        };
        let entries = table.iter();
        let mut exits = Vec::with_capacity(entries.clone().count());
        let mut by_compass: [Option<Node<'d>>; 12] = [None; 12];
        for entry in entries {
            self.origins.exits.push(entry.node.key_span().start);
            let direction = self.direction(entry.node);
            if let Some(first) = by_compass
                .get_mut(direction.index())
                .and_then(|slot| slot.replace(entry.node))
            {
                let message = format!(
                    "{} and {} are the same direction",
                    Quoted(first.key()),
                    Quoted(entry.node.key())
                );
                let problem = Problem::new(Code::DuplicateExit, entry.node.key_span(), message);
                self.report(problem.related(first.key_span(), "first given here").help(
                    help_to_remove(
                        "keep one: the engine translates directions itself",
                        entry.node,
                    ),
                ));
            }
            let errors = self.problems.errors();
            let written = self.mapping(|checker| checker.read(entry));
            if let Some(WrittenExit::Long(keys @ ExitKeys { to: None, .. })) = &written {
                if let Some(refusal) = self.refusing_exit(keys) {
                    exits.push(Exit {
                        direction,
                        to: room,
                        long_form: Some(Box::new(refusal)),
                    });
                    continue;
                }
                // Another error here may be a misspelled `to`.
                if self.problems.errors() == errors {
                    self.report(ExitKeys::record_shape().missing_key(entry.node, "to"));
                }
            }
            let (to, long_form) = match written {
                None => continue,
                Some(WrittenExit::To(to)) => (Some(to), None),
                Some(WrittenExit::Long(keys)) => (
                    self.mapping(|checker| checker.read(keys.to)),
                    Some(Box::new(self.long_exit(&keys))),
                ),
            };
            let to = to.and_then(|to| self.room_id(to).or_else(|| self.guess_room(to.text)));
            self.trust.map &= to.is_some();
            exits.extend(to.map(|to| Exit {
                direction,
                to,
                long_form,
            }));
        }
        exits.into()
    }

    /// The room that a misspelled exit probably leads to, so that one slip does not put off every
    /// check of the map until the next run.
    fn guess_room(&mut self, name: &str) -> Option<RoomId> {
        if !self.trust.map || self.trust.guessed_exits == MOST_GUESSES {
            return None;
        }
        self.trust.guessed_exits += 1;
        closest_folded(
            name,
            self.nodes
                .rooms
                .iter()
                .map(|(room, node)| (fold(node.key()), room)),
        )
    }

    fn direction(&mut self, exit: Node<'d>) -> DirectionId {
        let key = exit.key();
        if let Some(&known) = self.lexicon.directions.get(key) {
            return known;
        }
        if key.trim().is_empty() {
            self.report(
                Problem::new(Code::InvalidValue, exit.key_span(), "an exit needs a name")
                    .help("give it a direction, or any word"),
            );
        }
        let direction = Compass::named(key)
            .map_or_else(|| self.directions.push(key.into()), Compass::direction);
        self.lexicon.directions.insert(key, direction);
        direction
    }

    /// `None` if the keys have no refusal, or make sense only for an exit that leads somewhere.
    fn refusing_exit(&mut self, keys: &ExitKeys<'d>) -> Option<LongExit> {
        let leads = keys.condition.is_some()
            || keys.door.is_some()
            || keys.say.is_some()
            || keys.effects.is_some();
        let refusal = keys.otherwise.filter(|_| !leads)?;
        self.needs_format_2(refusal.node.key_span(), "else` without `to");
        self.read(keys.hidden);
        Some(LongExit {
            name: self.text(keys.name),
            aliases: self.words(keys.aliases, false).into(),
            condition: Some(Condition::Constant(false)),
            otherwise: self.text(keys.otherwise),
            hidden: true,
            only_refuses: true,
            ..LongExit::default()
        })
    }

    fn long_exit(&mut self, keys: &ExitKeys<'d>) -> LongExit {
        let hidden = self.flag(keys.hidden);
        if keys.condition.is_none() {
            self.no_effect(
                keys.otherwise,
                "on an exit without `if`",
                "add the condition under which the exit is open",
            );
            self.no_effect(
                keys.hidden.filter(|_| hidden),
                "on an exit without `if`",
                "add the condition under which the exit is listed and open",
            );
        }
        LongExit {
            name: self.text(keys.name),
            aliases: self.words(keys.aliases, false).into(),
            door: self.thing_id(keys.door, Wanted(sort::DOOR, "a door")),
            condition: self.condition(keys.condition, Setting::Other),
            otherwise: self.text(keys.otherwise),
            hidden,
            only_refuses: false,
            say: self.text(keys.say),
            effects: self.effects(keys.effects, Setting::Other),
        }
    }
}
