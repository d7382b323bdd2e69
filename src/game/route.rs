//! The way to a room, for `go to`.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::adventure::View;
use crate::world::{DirectionId, Exit, RoomId};

/// Each step's direction and the room that it should lead to, through visited rooms only.
///
/// If every way is barred, it is the shortest of those, so that the player learns what bars it.
pub(super) fn route(view: View<'_>, goal: RoomId) -> Option<Vec<(DirectionId, RoomId)>> {
    shortest(view, goal, |exit| view.can_pass(exit)).or_else(|| shortest(view, goal, |_| true))
}

/// The one visited room that leads here, for a save that does not say where the player came from.
pub(super) fn only_way_here(view: View<'_>) -> Option<RoomId> {
    let mut rooms = view.world.rooms.iter().filter(|&(id, room)| {
        let leads_here = room.exits.iter().any(|exit| exit.to == view.here());
        id != view.here() && view.state.is_visited(id) && leads_here
    });
    rooms
        .next()
        .filter(|_| rooms.next().is_none())
        .map(|(id, _)| id)
}

fn shortest(
    view: View<'_>,
    goal: RoomId,
    is_open: impl Fn(&Exit) -> bool,
) -> Option<Vec<(DirectionId, RoomId)>> {
    let mut reached_by = FxHashMap::default();
    let mut queue = VecDeque::from([view.here()]);
    while !reached_by.contains_key(&goal) {
        let room = queue.pop_front()?;
        for exit in &view.world.rooms[room].exits {
            let is_new = exit.to != view.here() && !reached_by.contains_key(&exit.to);
            if is_new && view.state.is_visited(exit.to) && view.is_listed(exit) && is_open(exit) {
                reached_by.insert(exit.to, (room, exit.direction));
                queue.push_back(exit.to);
            }
        }
    }
    let mut steps = Vec::new();
    let mut room = goal;
    while let Some(&(previous, direction)) = reached_by.get(&room) {
        steps.push((direction, room));
        room = previous;
    }
    steps.reverse();
    Some(steps)
}
