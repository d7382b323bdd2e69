//! Whether an exit from one district to another can be taken back.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::solve::terrain::{District, Terrain, is_free};
use crate::solve::{Budget, Puzzle};
use crate::world::{Exit, Placement, RoomId, ThingId};

/// With more exits between districts than this, only plain two-way ones are understood.
const MOST_BORDERS_SEARCHED: usize = 3000;

pub(super) struct Borders<'a, 'w> {
    terrain: &'a Terrain,
    start: District,
    leaving: FxHashMap<District, Vec<&'w Exit>>,
    /// The districts from which each door can be locked.
    sides: FxHashMap<ThingId, Vec<District>>,
    count: usize,
    budget: Budget<'w>,
}

impl<'a, 'w> Borders<'a, 'w> {
    pub(super) fn new(
        puzzle: &Puzzle<'w>,
        terrain: &'a Terrain,
        borders: &[(RoomId, &'w Exit)],
    ) -> Borders<'a, 'w> {
        let mut leaving: FxHashMap<District, Vec<&Exit>> = FxHashMap::default();
        for &(from, exit) in borders {
            leaving
                .entry(terrain.districts[from])
                .or_default()
                .push(exit);
        }
        let doors = FxHashSet::from_iter(borders.iter().filter_map(|(_, exit)| exit.door()));
        let sides = |door: ThingId| match puzzle.world.things[door].at {
            Placement::Spread(region) => Some((
                door,
                puzzle.world.regions[region]
                    .rooms
                    .iter()
                    .map(|&room| terrain.districts[room])
                    .collect(),
            )),
            _ => None,
        };
        Borders {
            terrain,
            start: terrain.districts[puzzle.world.start],
            leaving,
            sides: doors.into_iter().filter_map(sides).collect(),
            count: borders.len(),
            budget: puzzle.budget(),
        }
    }

    fn exits_of(&self, district: District) -> impl Iterator<Item = &'w Exit> {
        self.leaving.get(&district).into_iter().flatten().copied()
    }

    /// Whether the player can always come straight back after taking the exit.
    pub(super) fn has_way_back(&self, from: RoomId, exit: &Exit) -> bool {
        let (near, far) = (
            self.terrain.districts[from],
            self.terrain.districts[exit.to],
        );
        let ways_back = || {
            self.exits_of(far)
                .filter(|back| self.terrain.districts[back.to] == near)
        };
        let asks_no_more = |back: &Exit| {
            (back.door().is_none() || back.door() == exit.door())
                && (back.condition().is_none() || back.condition() == exit.condition())
        };
        ways_back().any(asks_no_more)
            || (self.count <= MOST_BORDERS_SEARCHED
                && ways_back().any(|back| {
                    !self.budget.is_spent() && self.was_passed_to_reach(near, back, far)
                }))
    }

    /// Whether a player in `inner` must have come by `exit` of `outer` or its like, and left it open.
    fn was_passed_to_reach(&self, inner: District, exit: &Exit, outer: District) -> bool {
        let is_locked_only_from_outside = exit.door().is_none_or(|door| {
            self.sides
                .get(&door)
                .is_some_and(|sides| sides.iter().all(|&side| side == outer))
        });
        let mut reached = FxHashSet::from_iter([self.start]);
        let mut pending = vec![self.start];
        // The door may have been locked in between, so the way in from its own side counts too.
        pending.extend(Some(outer).filter(|&outer| exit.door().is_some() && reached.insert(outer)));
        while let Some(district) = pending.pop() {
            let others = self.exits_of(district).filter(|other| {
                is_free(other)
                    || (other.door(), other.condition()) != (exit.door(), exit.condition())
            });
            pending.extend(
                others
                    .map(|other| self.terrain.districts[other.to])
                    .filter(|&next| reached.insert(next)),
            );
        }
        is_locked_only_from_outside && !reached.contains(&inner)
    }
}
