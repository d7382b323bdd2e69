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
