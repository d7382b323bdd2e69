//! Characters that move.

use super::checker::{Checker, Given, Setting};
use crate::diagnostic::{Code, Problem};
use crate::format::model::MovingKeys;
use crate::format::{Str, Strings};
use crate::world::*;

impl<'d> Checker<'d> {
    /// Gives the room in which the character starts unless it has an `at`.
    pub(super) fn mover(&mut self, character: ThingId, keys: &MovingKeys<'d>) -> Option<RoomId> {
        let (follows, every) = (self.since_2(keys.follows), self.since_2(keys.every));
        let (route, wanders) = (self.since_2(keys.route), self.since_2(keys.wanders));
        let moves_if = self.since_2(keys.moves_if);
        match (route, wanders) {
            (Some(route), Some(wanders)) => {
                self.conflict(
                    route.node,
                    wanders.node,
                    "a character either keeps to a route or wanders; keep one",
                );
            }
            (None, None) => {
                let (reason, help) = (
                    "on a character that does not move by itself",
                    "add `route` or `wanders`",
                );
                self.no_effect(every, reason, help);
                self.no_effect(moves_if, reason, help);
            }
            _ => {}
        }
        let mover = Mover {
            character,
            follows: self.sometimes(follows).map(|condition| *condition),
            roaming: self.route(character, route).or(self.wandering(wanders)),
            every: self.number(every, 1),
            moves_if: self.condition(moves_if, Setting::Other),
        };
        let first_stop = match &mover.roaming {
            Some(Roaming::Route(rooms, _)) => Some(rooms[0]),
            Some(Roaming::Wandering(_)) | None => None,
        };
        if mover.follows.is_some() || mover.roaming.is_some() {
            self.movers.push(mover);
        }
        first_stop
    }

    fn route(&mut self, character: ThingId, key: Given<'d, Strings<'d>>) -> Option<Roaming> {
        let (node, errors) = (key?.node, self.problems.errors());
        let names = self.strings(key).into_iter();
        let rooms = Box::from_iter(names.filter_map(|name| self.room_id(name)));
        if rooms.is_empty() {
            if self.problems.errors() == errors {
                let problem =
                    Problem::new(Code::InvalidValue, node.span(), "this route has no room");
                self.report(problem.help("list the rooms in their order, or leave `route` out"));
            }
            return None;
        }
        let stop = self.add_variable(Variable {
            id: ["last stop", self.nodes.things[character].key()]
                .join(OF)
                .into(),
            min: Some(0),
            max: Some(rooms.len() as i64 - 1),
            ..Variable::default()
        });
        Some(Roaming::Route(rooms, stop))
    }

    fn wandering(&mut self, key: Given<'d, Str<'d>>) -> Option<Roaming> {
        let name = self.read(key)?;
        self.region_id(name).map(Roaming::Wandering)
    }
}
