//! Going back from rooms that are out of reach to where the way into them is barred.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::lacks::{Clues, Need, Want};
use crate::world::{DirectionId, Id, RoomId};

/// The ways into each room.
pub(super) struct Routes {
    operators: Vec<Vec<usize>>,
    exits: Vec<Vec<(RoomId, DirectionId)>>,
}

/// Where what is wanted meets what is within reach.
#[derive(Default)]
pub(super) struct Border {
    /// Those that are in no room out of reach, the nearest to what was wanted first.
    pub(super) needs: Vec<Need>,
    /// The first room out of reach that was wanted.
    pub(super) room: Option<i64>,
    /// An exit that would cross the border, and that no operator takes.
    pub(super) useless_exit: Option<(RoomId, DirectionId)>,
}

impl Routes {
    pub(super) fn of(clues: &Clues<'_>) -> Routes {
        let (world, task) = (clues.words.world, &clues.model.task);
        let mut routes = Routes {
            operators: vec![Vec::new(); world.rooms.len()],
            exits: vec![Vec::new(); world.rooms.len()],
        };
        for &number in &clues.writers[task.here] {
            let moves = task.operators[number].effect_on(task.here);
            for leaf in moves.into_iter().flat_map(|room| task.exprs.leaves(room)) {
                // A branch that is never taken may name a place that is no room.
                let room = task.exprs.value(leaf);
                if let Some(ways) = room.and_then(|room| routes.operators.get_mut(room as usize)) {
                    ways.push(number);
                }
            }
        }
        for (id, room) in world.rooms.iter() {
            for exit in &room.exits {
                routes.exits[exit.to.index()].push((id, exit.direction));
            }
        }
        routes
    }

    /// `rooms` are wanted as well as `needs`.
    pub(super) fn border(&self, clues: &Clues<'_>, needs: Vec<Need>, rooms: Vec<i64>) -> Border {
        let task = &clues.model.task;
        let (mut needs, mut rooms) = (needs, VecDeque::from(rooms));
        let (mut border, mut seen) = (Border::default(), FxHashSet::default());
        loop {
            for need in needs.drain(..) {
                match task.room_of(&task.operators[need.operator]) {
                    Some(room) if !clues.is_reached(room) => rooms.push_back(room),
                    _ => border.needs.push(need),
                }
            }
            let Some(room) = rooms.pop_front() else {
                return border;
            };
            if !seen.insert(room) {
                continue;
            }
            border.room.get_or_insert(room);
            let (entrances, want) = (&self.operators[room as usize], Want::Room(room));
            needs.extend(entrances.iter().map(|&operator| Need { operator, want }));
            for &(from, direction) in &self.exits[room as usize] {
                let takes_it = |&number: &usize| {
                    clues.words.exit_of(&task.operators[number]) == Some((from, direction))
                };
                if !clues.is_reached(from.index() as i64) {
                    rooms.push_back(from.index() as i64);
                } else if !entrances.iter().any(takes_it) {
                    border.useless_exit.get_or_insert((from, direction));
                }
            }
        }
    }
}
