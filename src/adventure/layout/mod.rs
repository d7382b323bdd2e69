//! Everything that is drawn when a game starts.

mod redraw;

use std::collections::VecDeque;

use crate::dice::Roll;
use crate::world::{Adventure, Arena, Placement, RegionId, RoomId, ThingId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub(crate) max_health: u32,
    pub(crate) capacity: u32,
    /// The room of each thing that is placed at random. One that has none starts offstage.
    pub(crate) rooms: Arena<ThingId, Option<RoomId>>,
}

impl Layout {
    /// Seeds depend on the order of these draws, so it can never change.
    pub(crate) fn draw(world: &Adventure, dice: &mut impl Roll) -> Layout {
        let max_health = dice.between(world.player.health.min, world.player.health.max);
        let capacity = dice.between(world.player.capacity.min, world.player.capacity.max);
        let mut seating = Seating::new(world);
        for (id, thing) in world.things.iter() {
            if let Placement::Random(region) = thing.at {
                seating.draw(id, region, dice);
            }
        }
        Layout {
            max_health,
            capacity,
            rooms: seating.rooms,
        }
    }
}

/// The monsters placed at random for which no room is left, once those before them have theirs.
pub(crate) fn unseatable_monsters(world: &Adventure) -> Vec<ThingId> {
    let mut seating = Seating::new(world);
    let monsters = world
        .things
        .iter()
        .filter(|(_, thing)| thing.monster().is_some());
    let unseated = monsters.filter(|(id, monster)| {
        matches!(monster.at, Placement::Random(region) if !seating.seat(*id, region, &mut |_| 0))
    });
    unseated.map(|(id, _)| id).collect()
}

/// Gives each monster a room of its own: a bipartite matching, grown by one monster at a time.
struct Seating<'w> {
    world: &'w Adventure,
    rooms: Arena<ThingId, Option<RoomId>>,
    occupants: Arena<RoomId, Option<ThingId>>,
    regions: Arena<RegionId, Progress>,
}

#[derive(Clone, Copy, Default)]
struct Progress {
    /// The region's rooms before this one are taken, and a taken room never comes free.
    first_free: usize,
    /// Whether a search is in the region, or has been there and failed, as any later one would.
    searched: bool,
    /// The monster that leaves its room for one of this region, and the region that wanted that room.
    reached_by: Option<(ThingId, RegionId)>,
}

impl<'w> Seating<'w> {
    fn new(world: &'w Adventure) -> Seating<'w> {
        let mut occupants = world.rooms.map(|_| None);
        for (id, thing) in world.things.iter() {
            if let (Placement::Room(room), Some(_)) = (thing.at, thing.monster()) {
                occupants[room] = Some(id);
            }
        }
        let regions = world.regions.map(|_| Progress::default());
        Seating {
            world,
            rooms: world.things.map(|_| None),
            occupants,
            regions,
        }
    }

    #[inline]
    fn draw(&mut self, thing: ThingId, region: RegionId, dice: &mut impl Roll) {
        if self.world.things[thing].monster().is_some() {
            self.seat(thing, region, &mut |length| dice.index(length));
        } else {
            let rooms = &self.world.regions[region].rooms;
            self.rooms[thing] = Some(rooms[dice.index(rooms.len())]);
        }
    }

    /// `pick` chooses an index below the length that it is given.
    fn seat(
        &mut self,
        monster: ThingId,
        region: RegionId,
        pick: &mut impl FnMut(usize) -> usize,
    ) -> bool {
        let room = self
            .free_room(region, pick)
            .or_else(|| self.vacate_room(region, pick));
        room.inspect(|&room| self.put(monster, room)).is_some()
    }

    fn put(&mut self, monster: ThingId, room: RoomId) {
        self.occupants[room] = Some(monster);
        self.rooms[monster] = Some(room);
    }

    #[inline]
    fn free_room(
        &mut self,
        region: RegionId,
        pick: &mut impl FnMut(usize) -> usize,
    ) -> Option<RoomId> {
        let rooms = &self.world.regions[region].rooms;
        let first_free = &mut self.regions[region].first_free;
        *first_free += rooms[*first_free..]
            .iter()
            .take_while(|&&room| self.occupants[room].is_some())
            .count();
        let rest = rooms.get(*first_free..).filter(|rest| !rest.is_empty())?;
        std::iter::repeat_with(|| rest[pick(rest.len())])
            .find(|&room| self.occupants[room].is_none())
    }

    /// Moves monsters along the shortest chain that leaves a room of this full region to spare.
    fn vacate_room(
        &mut self,
        wanted: RegionId,
        pick: &mut impl FnMut(usize) -> usize,
    ) -> Option<RoomId> {
        if std::mem::replace(&mut self.regions[wanted].searched, true) {
            return None;
        }
        self.regions[wanted].reached_by = None;
        let mut searched = vec![wanted];
        let mut queue = VecDeque::from([wanted]);
        while let Some(full) = queue.pop_front() {
            for &room in &self.world.regions[full].rooms {
                let Some(occupant) = self.occupants[room] else {
                    continue;
                };
                let Placement::Random(region) = self.world.things[occupant].at else {
                    continue;
                };
                if std::mem::replace(&mut self.regions[region].searched, true) {
                    continue;
                }
                self.regions[region].reached_by = Some((occupant, full));
                searched.push(region);
                if let Some(free) = self.free_room(region, pick) {
                    searched
                        .into_iter()
                        .for_each(|region| self.regions[region].searched = false);
                    return self.shift(region, free);
                }
                queue.push_back(region);
            }
        }
        None
    }

    fn shift(&mut self, mut region: RegionId, mut spare: RoomId) -> Option<RoomId> {
        while let Some((monster, previous)) = self.regions[region].reached_by {
            let left = self.rooms[monster]?;
            self.put(monster, spare);
            (region, spare) = (previous, left);
        }
        Some(spare)
    }
}
