//! The layouts that differ in what matters.

use std::collections::BTreeSet;

use super::Puzzle;
use crate::adventure::Layout;
use crate::world::{Adventure, Arena, Bounds, Placement, RoomId, ThingId};

/// More layouts than this are sampled, not listed.
const MOST_LISTED: f64 = 200_000.0;

/// The draws that matter, each with the results that it can have.
pub(super) struct Draws<'w> {
    pub(super) things: Vec<(ThingId, &'w [RoomId])>,
    capacities: Bounds,
    healths: Bounds,
}

/// Which maximum healths to go through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Healths {
    /// Enough to show that all can be won, unless a condition reads health.
    Least,
    All,
}

impl<'w> Draws<'w> {
    pub(super) fn of(puzzle: &Puzzle<'w>, healths: Healths) -> Draws<'w> {
        let (world, relevance) = (puzzle.world, &puzzle.relevance);
        let rooms = |id: ThingId| match world.things[id].at {
            Placement::Random(region) => Some((id, &*world.regions[region].rooms)),
            _ => None,
        };
        let least_unless = |matters: bool, bounds: Bounds| Bounds {
            max: if matters { bounds.max } else { bounds.min },
            ..bounds
        };
        let health_matters =
            relevance.reads_health || (relevance.health && healths == Healths::All);
        Draws {
            things: relevance.thing_ids().filter_map(rooms).collect(),
            capacities: least_unless(relevance.weight, world.player.capacity),
            healths: least_unless(health_matters, world.player.health),
        }
    }

    /// At least as many as there are.
    pub(super) fn count(&self) -> f64 {
        let span = |bounds: Bounds| f64::from(bounds.max - bounds.min + 1);
        let placements: f64 = self
            .things
            .iter()
            .map(|(_, rooms)| rooms.len() as f64)
            .product();
        placements * span(self.capacities) * span(self.healths)
    }

    /// Every layout, or `None` if they are too many.
    pub(super) fn layouts(&self, world: &Adventure) -> Option<impl Iterator<Item = Layout>> {
        let count = Some(self.count()).filter(|&count| count <= MOST_LISTED)?;
        let (mut settled, mut open) = (world.things.map(|_| None), Vec::new());
        for &(thing, rooms) in &self.things {
            match *rooms {
                [only] => settled[thing] = Some(only),
                _ => open.push((thing, rooms)),
            }
        }
        let lairs = lairs(world, &settled);
        // Each layout is a number, with a digit for each draw.
        Some((0..count as usize).filter_map(move |mut number| {
            let mut digit = |base: usize| {
                let digit = number % base;
                number /= base;
                digit
            };
            let drawn = Vec::from_iter(
                open.iter()
                    .map(|&(thing, rooms)| (thing, rooms[digit(rooms.len())])),
            );
            let mut taken = BTreeSet::new();
            let mut monsters = drawn
                .iter()
                .filter(|&&(thing, _)| world.things[thing].monster().is_some());
            monsters
                .all(|&(_, room)| !lairs.contains(&room) && taken.insert(room))
                .then_some(())?;
            let mut rooms = settled.clone();
            drawn
                .iter()
                .for_each(|&(thing, room)| rooms[thing] = Some(room));
            let mut between =
                |bounds: Bounds| bounds.min + digit((bounds.max - bounds.min + 1) as usize) as u32;
            Some(Layout {
                capacity: between(self.capacities),
                max_health: between(self.healths),
                rooms,
            })
        }))
    }
}

/// The rooms that have a monster before any draw that has a choice.
fn lairs(world: &Adventure, settled: &Arena<ThingId, Option<RoomId>>) -> BTreeSet<RoomId> {
    let monsters = world
        .things
        .iter()
        .filter(|(_, thing)| thing.monster().is_some());
    let rooms = monsters.filter_map(|(id, monster)| match monster.at {
        Placement::Room(room) => Some(room),
        _ => settled[id],
    });
    rooms.collect()
}
