//! Saying why a game cannot be won, in sentences that are true of the world.

mod blame;
mod dead_ends;
mod finding;
mod lacks;
mod obstacle;
mod routes;
mod together;
mod words;

pub(super) use dead_ends::dead_ends;
pub(super) use finding::{Finding, Kind, Way};
pub(super) use obstacle::{Obstacle, Origin, explain};

use crate::world::{DirectionId, Entity, RoomId};

/// The part of a world that an author should look at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Culprit {
    Entity(Entity),
    Exit(RoomId, DirectionId),
}
