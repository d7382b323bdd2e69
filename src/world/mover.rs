//! Characters that move.

use super::logic::Condition;
use super::{Adventure, Exit, RegionId, RoomId, ThingId, VariableId};

#[derive(Debug)]
pub(crate) struct Mover {
    pub(crate) character: ThingId,
    /// While it holds, the character makes no move of its own.
    pub(crate) follows: Option<Condition>,
    pub(crate) roaming: Option<Roaming>,
    /// It moves when `turns` is a multiple of this.
    pub(crate) every: u32,
    pub(crate) moves_if: Option<Condition>,
}

#[derive(Debug)]
pub(crate) enum Roaming {
    /// The rooms, of which there is at least one, and the position among them of the last stop.
    Route(Box<[RoomId]>, VariableId),
    Wandering(RegionId),
}

impl Adventure {
    /// The exits that a wanderer of the region takes from the room, doors apart.
    pub(crate) fn exits_within(
        &self,
        room: RoomId,
        region: RegionId,
    ) -> impl Iterator<Item = &Exit> {
        self.rooms[room].exits.iter().filter(move |exit| {
            self.regions[region].contains(exit.to)
                && exit.condition() != Some(&Condition::Constant(false))
        })
    }
}
