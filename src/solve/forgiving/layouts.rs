//! When one win in a forgiving world shows that every layout has one.

use rustc_hash::FxHashSet;

use crate::solve::Puzzle;
use crate::solve::loot::best_load;
use crate::solve::numbers::Linear;
use crate::solve::relaxed::{Moment, Outlook};
use crate::solve::terrain::Terrain;
use crate::world::logic::{Comparison, Condition, Number, Operand};
use crate::world::{Placement, ThingId};

pub(super) fn are_alike(puzzle: &Puzzle<'_>, terrain: &Terrain) -> bool {
    draws_are_near(puzzle, terrain)
        || (has_only_doors(puzzle) && wins_the_worst_layout(puzzle, terrain))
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

/// Whether there is nothing but keys and doors, so that the kinder game is the real one.
fn has_only_doors(puzzle: &Puzzle<'_>) -> bool {
    let relevance = &puzzle.relevance;
    let is_heavy_box = |id: ThingId| {
        let thing = &puzzle.world.things[id];
        relevance.weight && relevance.needed[id] && thing.storage.is_some() && thing.is_portable()
    };
    relevance.effects.is_empty()
        && relevance.conditions.len() == usize::from(puzzle.question.goal.is_some())
        && relevance.acting_rules().next().is_none()
        && !relevance.thing_ids().any(is_heavy_box)
}

/// A win that waits for every room in which a thing may lie is a win of every layout.
fn wins_the_worst_layout(puzzle: &Puzzle<'_>, terrain: &Terrain) -> bool {
    let mut state = puzzle.undrawn_state();
    state.hero.capacity = puzzle.world.player.capacity.min;
    let worst = puzzle.outlook(&state, Moment::WorstLayout(&terrain.doomed));
    let mut wanted = Wanted::default();
    worst.may_win()
        && puzzle.question.goal.is_none_or(|goal| wanted.add(goal))
        && wanted.fits(puzzle, &worst)
}

/// A goal that only asks for things to be carried out.
#[derive(Default)]
struct Wanted {
    things: FxHashSet<ThingId>,
    score: i128,
}

impl Wanted {
    /// Whether the smallest bag holds the things, and with them enough of what else is within reach.
    fn fits(&self, puzzle: &Puzzle<'_>, outlook: &Outlook<'_>) -> bool {
        let (world, relevance) = (puzzle.world, &puzzle.relevance);
        let things = self.things.iter().map(|&id| &world.things[id]);
        let weight: u64 = things.clone().map(|thing| u64::from(thing.weight)).sum();
        let value: i128 = things.map(|thing| i128::from(thing.value)).sum();
        let is_extra = |&id: &ThingId| {
            !self.things.contains(&id) && outlook.reaches(puzzle.net.carrying_of(id))
        };
        let extras = relevance.thing_ids().filter(is_extra).collect();
        // What cannot be put down would take up room.
        let is_stuck = |id: ThingId| {
            world.things[id].at == Placement::Player && !world.things[id].is_portable()
        };
        let room_left = u64::from(world.player.capacity.min).checked_sub(weight);
        !(relevance.weight && relevance.thing_ids().any(is_stuck))
            && room_left.is_some_and(|room| {
                value + best_load(world, extras, room as u32).value >= self.score
            })
    }

    /// `false` if the goal asks for more than that.
    fn add(&mut self, goal: &Condition) -> bool {
        match goal {
            Condition::All(parts) => return parts.iter().all(|part| self.add(part)),

            Condition::In(Operand::Thing(thing), Operand::Player) => _ = self.things.insert(*thing),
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
