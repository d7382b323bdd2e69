//! The ways in which a dark room can come to be lit.

use super::*;
use crate::solve::puzzle::has_test;

#[derive(Default)]
pub(super) struct Lights {
    /// For each room, that a light which never leaves it is shining.
    fixed: FxHashMap<RoomId, Node>,
    /// That a light which can be moved is shining, and near the player.
    near: Node,
    /// That such a light is shining anywhere.
    anywhere: Node,
}

const DECIDING_DARKNESS: Context = Context {
    room: None,
    noun: None,
    decides_darkness: true,
};

impl Builder<'_, '_> {
    pub(super) fn add_lights(&mut self) {
        let (mut near, mut anywhere) = (Vec::new(), Vec::new());
        for id in self.relevance.thing_ids() {
            let Some(condition) = self.world.things[id].light.as_deref() else {
                continue;
            };
            let (nodes, shines) = (
                self.nodes_of(id),
                self.condition(condition, true, DECIDING_DARKNESS),
            );
            if let Some(room) = self.only_room_of(id) {
                let others = self.lights.fixed.get(&room).copied().unwrap_or(NEVER);
                let one_shines = self.any([others, shines]);
                self.lights.fixed.insert(room, one_shines);
            } else {
                let lies_there = self.all([nodes.uncovered, shines]);
                near.extend([
                    self.all([shines, nodes.carried, nodes.seen]),
                    self.far_fetched(lies_there),
                ]);
                anywhere.push(self.far_fetched(shines));
            }
        }
        (self.lights.near, self.lights.anywhere) = (self.any(near), self.any(anywhere));
    }

    /// That a room is not dark, while the player is in `here`, if that is known.
    pub(super) fn light_in(&mut self, room: RoomId, here: Option<RoomId>) -> Node {
        let asks_for_darkness = |test: &Condition| matches!(test, Condition::Is(_, Property::Dark));
        let dark = self.world.rooms[room].dark.as_deref();
        let Some(dark) = dark.filter(|dark| !has_test(dark, asks_for_darkness)) else {
            return ALWAYS;
        };
        let ways = [
            self.lights.near,
            self.condition(
                dark,
                false,
                Context {
                    room: here,
                    ..DECIDING_DARKNESS
                },
            ),
            self.lights.fixed.get(&room).copied().unwrap_or(NEVER),
            // A light may lie in another room though the player has never been near it.
            if here == Some(room) {
                NEVER
            } else {
                self.lights.anywhere
            },
        ];
        self.any(ways)
    }

    /// That a room is dark, while the player is in `here`, if that is known.
    pub(super) fn darkness_in(&mut self, room: RoomId, here: Option<RoomId>) -> Node {
        let context = Context {
            room: here,
            ..DECIDING_DARKNESS
        };
        let dark = self.world.rooms[room].dark.as_deref();
        dark.map_or(NEVER, |dark| self.condition(dark, true, context))
    }
}
