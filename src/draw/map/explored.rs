//! The plan of what a player has seen.

use rustc_hash::{FxHashMap, FxHashSet};

use super::labels::tidy;
use super::plan::{Marks, Plan, Spot, Way};
use crate::adventure::View;
use crate::lang::catalogue::map as says;
use crate::narrate::Voice;
use crate::world::{Exit, RoomId};

/// Of more visited rooms than this, only the nearest are drawn.
const MOST_ROOMS: usize = 60;

pub(super) fn plan(view: View<'_>, voice: Voice<'_>) -> Plan {
    let memory = Memory::of(view);
    let visited = Vec::from_iter(view.world.rooms.ids().filter(|&room| memory.knows(room)));
    let rooms = memory.nearest(&visited);
    let spot_of = |room: RoomId| rooms.binary_search(&room).ok();
    let mut plan = Plan::default();
    plan.origin = spot_of(view.world.start)
        .or(spot_of(view.here()))
        .unwrap_or(0);
    plan.left_out = visited.len() - rooms.len();
    plan.spots = rooms.iter().map(|&room| memory.spot(room, voice)).collect();
    plan.distinguish_names(|_, earlier| (earlier + 1).to_string());
    for (from, &room) in rooms.iter().enumerate() {
        for exit in memory.exits(room) {
            let way = Way {
                door: view.door_of(exit).is_some(),
                ..Way::plain(view.world, exit, voice)
            };
            if let Some(to) = spot_of(exit.to) {
                plan.connect(from, way, to);
                continue;
            }
            let spot = &mut plan.spots[from];
            spot.headings.extend(way.heading());
            if memory.knows(exit.to) {
                spot.leading_off.push(way);
            } else {
                spot.unexplored.push(way);
            }
        }
    }
    plan
}

#[derive(Clone, Copy)]
struct Memory<'a> {
    view: View<'a>,
    has_light: bool,
}

impl<'a> Memory<'a> {
    fn of(view: View<'a>) -> Memory<'a> {
        Memory {
            view,
            has_light: view.carries_light(),
        }
    }

    fn knows(self, room: RoomId) -> bool {
        room == self.view.here() || self.view.state.is_visited(room)
    }

    /// A game does not record which rooms were lit, so this asks what a visit would show now.
    fn is_unseen(self, room: RoomId) -> bool {
        !self.has_light && self.view.is_dark(room)
    }

    fn exits(self, room: RoomId) -> impl Iterator<Item = &'a Exit> {
        let is_unseen = self.is_unseen(room);
        let exits = self.view.world.rooms[room].exits.iter();
        exits.filter(move |exit| self.view.is_listed(exit) && (!is_unseen || self.knows(exit.to)))
    }

    fn spot(self, id: RoomId, voice: Voice<'_>) -> Spot {
        let room = &self.view.world.rooms[id];
        let name = if self.is_unseen(id) {
            voice.message(&says::DARK_ROOM, &[])
        } else {
            voice.room_name(room)
        };
        Spot {
            name: tidy(&name),
            marks: Marks {
                player: id == self.view.here(),
                ending: room.ending.filter(|_| id == self.view.here()),
                ..Marks::default()
            },
            ..Spot::default()
        }
    }

    /// The visited rooms that are the fewest exits from the player either way, in the file's order.
    fn nearest(self, visited: &[RoomId]) -> Vec<RoomId> {
        if visited.len() <= MOST_ROOMS {
            return visited.to_vec();
        }
        let mut neighbours = FxHashMap::<RoomId, Vec<RoomId>>::default();
        for &room in visited {
            for exit in self.exits(room).filter(|exit| self.knows(exit.to)) {
                neighbours.entry(room).or_default().push(exit.to);
                neighbours.entry(exit.to).or_default().push(room);
            }
        }
        let mut nearest = vec![self.view.here()];
        let mut met = FxHashSet::from_iter([self.view.here()]);
        for next in 0..MOST_ROOMS {
            let around = nearest.get(next).and_then(|room| neighbours.get(room));
            nearest.extend(
                around
                    .into_iter()
                    .flatten()
                    .filter(|&&room| met.insert(room)),
            );
        }
        nearest.truncate(MOST_ROOMS);
        nearest.sort_unstable();
        nearest
    }
}
