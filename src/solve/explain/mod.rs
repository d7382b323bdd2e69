//! Saying why a game cannot be won, in sentences that are true of the world.

mod mistakes;
mod obstacle;
mod words;

pub(super) use mistakes::{Finding, Kind, dead_ends};
pub(super) use obstacle::{Explainer, Obstacle};

use crate::world::{DirectionId, Entity, RoomId};

/// The part of a world that an author should look at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Culprit {
    Entity(Entity),
    Exit(RoomId, DirectionId),
}
