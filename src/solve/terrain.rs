//! The map alone: which rooms are joined both ways, and which have no way on to a win.

use super::grouped::Grouped;
use crate::world::logic::{Effect, Ending, Operand};
use crate::world::{Adventure, Arena, Exit, Id, RoomId};

/// A number for rooms between all of which one can walk with no door or condition in the way.
pub(super) type District = u32;

pub(super) struct Terrain {
    pub(super) districts: Arena<RoomId, District>,
    /// The rooms from which such a walk leads to a winning room.
    pub(super) home_stretch: Arena<RoomId, bool>,
    /// The rooms from which no exits lead to a win, in a world where no rule wins or moves the player.
    pub(super) doomed: Arena<RoomId, bool>,
}

pub(super) fn is_free(exit: &Exit) -> bool {
    exit.door().is_none() && exit.condition().is_none()
}

/// The exits of a room, unless the game ends there.
fn ways_on(world: &Adventure, room: RoomId) -> &[Exit] {
    let room = &world.rooms[room];
    if room.ending.is_none() {
        &room.exits
    } else {
        &[]
    }
}

pub(super) fn all_ways_on(world: &Adventure) -> impl Iterator<Item = (RoomId, &Exit)> + Clone {
    let exits_of = |room| ways_on(world, room).iter().map(move |exit| (room, exit));
    world.rooms.ids().flat_map(exits_of)
}

/// For each room, the rooms that have an exit to it, and whether that exit is free.
struct Entrances(Grouped<(RoomId, bool)>);

impl Entrances {
    fn of(world: &Adventure) -> Entrances {
        let pairs = all_ways_on(world).map(|(from, exit)| (exit.to.index(), (from, is_free(exit))));
        Entrances(Grouped::new(world.rooms.len(), pairs))
    }

    /// Goes backwards from these rooms, into each for which `claim` says `true`.
    fn flood(
        &self,
        mut pending: Vec<RoomId>,
        only_free: bool,
        mut claim: impl FnMut(RoomId) -> bool,
    ) {
        pending.retain(|&room| claim(room));
        while let Some(room) = pending.pop() {
            let sources = self.0.list(room.index());
            let open = sources
                .iter()
                .filter(|&&(_, is_free)| is_free || !only_free);
            pending.extend(open.map(|&(from, _)| from).filter(|&from| claim(from)));
        }
    }
}

impl Terrain {
    pub(super) fn of(world: &Adventure) -> Terrain {
        let entrances = Entrances::of(world);
        let wins: Vec<RoomId> = world
            .rooms
            .ids()
            .filter(|&room| world.rooms[room].ending == Some(Ending::Win))
            .collect();
        let mut home_stretch = world.rooms.map(|_| false);
        entrances.flood(wins.clone(), true, |room| {
            !std::mem::replace(&mut home_stretch[room], true)
        });
        let rescues = |effect: &Effect| {
            matches!(
                effect,
                Effect::End(Ending::Win) | Effect::Move(Operand::Player, _)
            )
        };
        let has_rescue = world.effects().any(rescues);
        let mut doomed = world.rooms.map(|_| !has_rescue);
        entrances.flood(wins, false, |room| std::mem::take(&mut doomed[room]));
        // Kosaraju's method for strongly connected components.
        let mut districts = world.rooms.map(|_| None);
        for root in finishing_order(world).into_iter().rev() {
            entrances.flood(vec![root], true, |room| {
                districts[room].is_none()
                    && districts[room].replace(root.index() as District).is_none()
            });
        }
        Terrain {
            districts: districts.map(|district| district.unwrap_or_default()),
            home_stretch,
            doomed,
        }
    }

    /// The exits from one district to another.
    pub(super) fn borders<'w>(&self, world: &'w Adventure) -> Vec<(RoomId, &'w Exit)> {
        all_ways_on(world)
            .filter(|&(from, exit)| self.districts[from] != self.districts[exit.to])
            .collect()
    }
}

/// The rooms in the order in which a depth-first walk over free exits is done with them.
fn finishing_order(world: &Adventure) -> Vec<RoomId> {
    let mut order = Vec::with_capacity(world.rooms.len());
    let mut is_entered = world.rooms.map(|_| false);
    let mut path = Vec::new();
    for root in world.rooms.ids() {
        if !std::mem::replace(&mut is_entered[root], true) {
            path.push((root, ways_on(world, root).iter()));
        }
        while let Some((room, exits)) = path.last_mut() {
            let room = *room;
            match exits
                .find(|exit| is_free(exit) && !std::mem::replace(&mut is_entered[exit.to], true))
            {
                Some(exit) => path.push((exit.to, ways_on(world, exit.to).iter())),
                None => order.extend(path.pop().map(|_| room)),
            }
        }
    }
    order
}
