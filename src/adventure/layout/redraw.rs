//! A layout for a world that was edited after the first was drawn.

use super::{Layout, Seating};
use crate::dice::Roll;
use crate::world::{Adventure, Arena, Placement, RoomId, ThingId};

impl Layout {
    /// Keeps each of the `earlier` rooms that the world still allows, and draws the rest.
    pub(crate) fn redraw_rooms(
        world: &Adventure,
        earlier: &Arena<ThingId, Option<RoomId>>,
        dice: &mut impl Roll,
    ) -> Arena<ThingId, Option<RoomId>> {
        let mut seating = Seating::new(world);
        let mut unplaced = Vec::new();
        for (id, thing) in world.things.iter() {
            let Placement::Random(region) = thing.at else {
                continue;
            };
            match earlier[id].filter(|&room| world.regions[region].contains(room)) {
                Some(room) if thing.monster().is_none() => seating.rooms[id] = Some(room),
                Some(room) if seating.occupants[room].is_none() => seating.put(id, room),
                _ => unplaced.push((id, region)),
            }
        }
        for (id, region) in unplaced {
            seating.draw(id, region, dice);
        }
        seating.rooms
    }
}
