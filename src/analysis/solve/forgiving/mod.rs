//! A proof that needs no search, for worlds in which every move can be undone or is for the better.
//!
//! In such a world the player can always get back to a state at least as good as the first, unless
//! they have walked into a part of the map from which no exits lead to a win. So if a layout can be
//! won at all, those parts are its only dead ends, however many keys and levers there are.

mod monsters;
mod progress;

use rustc_hash::FxHashMap;

use super::loot::best_load;
use super::numbers::Linear;
use super::relaxed::{Moment, Net, Outlook};
use super::terrain::{District, Terrain, is_free};
use super::{Coverage, Puzzle};
use crate::logic::{Comparison, Condition, Number, Operand};
use crate::world::{Exit, Placement, RoomId, ThingId};

/// With more exits between districts than this, only plain two-way ones are understood.
const MOST_BORDERS_SEARCHED: usize = 3000;

pub(super) struct Forgiveness<'w> {
    /// The exits into the parts from which no exits lead to a win.
    pub(super) traps: Vec<(RoomId, &'w Exit)>,
    /// How much is known once the traps are reported.
    pub(super) coverage: Coverage,
    /// Whether every layout can be won if any can.
    pub(super) layouts_are_alike: bool,
}

/// `best` is the outlook of the best layout.
pub(super) fn forgiveness<'w>(
    puzzle: &Puzzle<'w>,
    terrain: &Terrain,
    best: &Outlook<'_>,
) -> Option<Forgiveness<'w>> {
    let (world, relevance) = (puzzle.world, &puzzle.relevance);
    if relevance.time
        || relevance.everything
        || relevance.darkness
        || !progress::is_never_lost(puzzle)
    {
        return None;
    }
    let coverage = monsters::coverage(puzzle)?;
    let mut borders = terrain.borders(world);
    borders.retain(|&(from, _)| best.reaches(Net::arrival_in(from)) && !terrain.doomed[from]);
    let map = Borders::new(puzzle, terrain, &borders);
    let is_ending = |exit: &Exit| world.rooms[exit.to].ending.is_some();
    let is_harmless = |from: RoomId, exit: &Exit| {
        is_ending(exit)
            || terrain.doomed[exit.to]
            || (puzzle.question.goal.is_none() && terrain.home_stretch[exit.to])
            || map.has_way_back(from, exit)
    };
    if !borders.iter().all(|&(from, exit)| is_harmless(from, exit)) {
        return None;
    }
    let is_trap = |&(_, exit): &(RoomId, &Exit)| {
        terrain.doomed[exit.to] && !is_ending(exit) && best.reaches(Net::arrival_in(exit.to))
    };
    Some(Forgiveness {
        traps: borders.iter().copied().filter(is_trap).collect(),
        coverage,
        layouts_are_alike: monsters::can_all_be_passed(puzzle)
            && (draws_are_near(puzzle, terrain) || wins_the_worst_layout(puzzle, terrain)),
    })
}

struct Borders<'a, 'w> {
    terrain: &'a Terrain,
    start: District,
    leaving: FxHashMap<District, Vec<&'w Exit>>,
    /// The districts from which each door can be locked.
    sides: FxHashMap<ThingId, Vec<District>>,
    count: usize,
}

impl<'a, 'w> Borders<'a, 'w> {
    fn new(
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
            sides: borders
                .iter()
                .filter_map(|(_, exit)| sides(exit.door()?))
                .collect(),
            count: borders.len(),
        }
    }

    fn exits_of(&self, district: District) -> impl Iterator<Item = &'w Exit> {
        self.leaving.get(&district).into_iter().flatten().copied()
    }

    /// Whether the player can always come straight back after taking the exit.
    fn has_way_back(&self, from: RoomId, exit: &Exit) -> bool {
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
                && ways_back().any(|back| self.was_passed_to_reach(near, back, far)))
    }

    /// Whether a player in `inner` must have come by `exit` of `outer` or its like, and left it open.
    fn was_passed_to_reach(&self, inner: District, exit: &Exit, outer: District) -> bool {
        let is_locked_only_from_outside = exit.door().is_none_or(|door| {
            self.sides
                .get(&door)
                .is_some_and(|sides| sides.iter().all(|&side| side == outer))
        });
        let mut reached = rustc_hash::FxHashSet::from_iter([self.start]);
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

/// Whether the player can turn any layout into any other before doing anything else.
fn draws_are_near(puzzle: &Puzzle<'_>, terrain: &Terrain) -> bool {
    let (world, relevance) = (puzzle.world, &puzzle.relevance);
    let is_near = |id: ThingId| match world.things[id].at {
        Placement::Random(region) if relevance.needed[id] || world.things[id].storage.is_some() => {
            let rooms = &world.regions[region].rooms;
            world.things[id].is_portable()
                && rooms
                    .iter()
                    .all(|&room| terrain.districts[room] == terrain.districts[world.start])
        }
        _ => true,
    };
    let capacity = world.player.capacity;
    let all_fit =
        |id: ThingId| !matches!(world.things[id].at, Placement::Random(_)) || !relevance.needed[id];
    (!relevance.weight || (capacity.min == capacity.max && relevance.thing_ids().all(all_fit)))
        && relevance.thing_ids().all(is_near)
}

/// With nothing but keys and doors, the kinder game is the real one. So a win in it that waits for
/// every room in which a thing may lie is a win of every layout.
fn wins_the_worst_layout(puzzle: &Puzzle<'_>, terrain: &Terrain) -> bool {
    let (world, relevance) = (puzzle.world, &puzzle.relevance);
    let has_only_doors = relevance.effects.is_empty()
        && relevance.conditions.len() == usize::from(puzzle.question.goal.is_some());
    let is_awkward = |id: ThingId| {
        world.things[id].storage.is_some()
            && relevance.needed[id]
            && world.things[id].is_portable()
            && relevance.weight
    };
    if !has_only_doors
        || relevance.acting_rules().next().is_some()
        || relevance.thing_ids().any(is_awkward)
    {
        return false;
    }
    let mut state = puzzle.undrawn_state();
    state.hero.capacity = world.player.capacity.min;
    let worst = puzzle.outlook(&state, Moment::WorstLayout(&terrain.doomed));
    let mut wanted = Wanted::default();
    if !worst.may_win() || !puzzle.question.goal.is_none_or(|goal| wanted.add(goal)) {
        return false;
    }
    let weight: u64 = wanted
        .things
        .iter()
        .map(|&id| u64::from(world.things[id].weight))
        .sum();
    let value: i128 = wanted
        .things
        .iter()
        .map(|&id| i128::from(world.things[id].value))
        .sum();
    let others = relevance
        .thing_ids()
        .filter(|&id| !wanted.things.contains(&id) && worst.reaches(puzzle.net.carrying_of(id)));
    // What cannot be put down would take up room.
    let is_stuck =
        |id: ThingId| world.things[id].at == Placement::Player && !world.things[id].is_portable();
    let room_left = u64::from(state.hero.capacity)
        .checked_sub(weight)
        .filter(|_| !relevance.weight || !relevance.thing_ids().any(is_stuck));
    room_left.is_some_and(|room| {
        value + best_load(world, others.collect(), room as u32).value >= wanted.score
    })
}

/// A goal that only asks for things to be carried out.
#[derive(Default)]
struct Wanted {
    things: Vec<ThingId>,
    score: i128,
}

impl Wanted {
    /// `false` if the goal asks for more than that.
    fn add(&mut self, goal: &Condition) -> bool {
        match goal {
            Condition::All(parts) => return parts.iter().all(|part| self.add(part)),
            Condition::In(Operand::Thing(thing), Operand::Player)
                if self.things.contains(thing) => {}
            Condition::In(Operand::Thing(thing), Operand::Player) => self.things.push(*thing),
            Condition::Compare(
                left,
                comparison @ (Comparison::AtLeast | Comparison::Greater),
                right,
            ) => {
                let sum = Linear::difference(left, right);
                self.score = self
                    .score
                    .max(i128::from(*comparison == Comparison::Greater) - sum.constant);
                return sum.factors == [(Number::Score, 1)];
            }
            _ => return false,
        }
        true
    }
}
