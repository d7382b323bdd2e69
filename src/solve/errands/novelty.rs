//! Which states are new in some small way (Lipovetzky and Geffner), and which are not new at all.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Planner;
use super::runner::Trip;

/// Any more facts share their numbers.
const MOST_FACTS: usize = 512;
/// Up to here, a keen eye tells each value of a clock apart.
const LAST_TICKS: i64 = 8;

pub(super) struct Novelty<'a> {
    planner: &'a Planner<'a>,
    /// Whether it counts where exactly a thing lies, and how much time is left.
    is_keen: bool,
    facts: FxHashMap<(usize, i64), usize>,
    /// For each estimate, a bit for each pair of facts that has held.
    pairs: FxHashMap<u32, Vec<u64>>,
    /// The fewest turns in which each situation has come about.
    fewest_turns: FxHashMap<u64, usize>,
}

impl<'a> Novelty<'a> {
    pub(super) fn new(planner: &'a Planner<'a>, is_keen: bool) -> Novelty<'a> {
        let (facts, pairs, fewest_turns) = Default::default();
        Novelty {
            planner,
            is_keen,
            facts,
            pairs,
            fewest_turns,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.pairs.len() * MOST_FACTS * MOST_FACTS / 8
    }

    fn facts_of(&mut self, state: &[i64]) -> Vec<usize> {
        let Planner {
            task,
            chores,
            graph,
            ..
        } = self.planner;
        let last_tick = if self.is_keen { LAST_TICKS } else { 1 };
        let each = state.iter().enumerate().map(|(variable, &value)| {
            let lies_about = chores.is_loose(variable) && task.is_room(value);
            let value = if lies_about && !self.is_keen && !graph.spots.contains(&(variable, value))
            {
                -1
            } else if chores.is_clock[variable] && !task.variables[variable].aspect.is_place() {
                value.min(last_tick + 1)
            } else {
                value
            };
            let next = self.facts.len();
            *self.facts.entry((variable, value)).or_insert(next) % MOST_FACTS
        });
        each.collect()
    }

    /// As [`Novelty::of`], for a state that follows another. `None` if one like it came no later.
    pub(super) fn after(&mut self, old: &[i64], trip: &Trip, estimate: u32) -> Option<u32> {
        let (facts, chores) = (self.facts_of(&trip.state), &self.planner.chores);
        let places = (0..facts.len())
            .filter(|&it| chores.is_loose(it))
            .map(|it| trip.state[it]);
        let key = FxBuildHasher.hash_one((&facts, Vec::from_iter(places)));
        let fewest = self.fewest_turns.entry(key).or_insert(usize::MAX);
        (trip.turns < *fewest).then(|| *fewest = trip.turns)?;
        let changed = (0..facts.len()).filter(|&it| old[it] != trip.state[it]);
        Some(self.note(
            estimate,
            &Vec::from_iter(changed.map(|it| facts[it])),
            &facts,
        ))
    }

    /// 0 if a fact is new among the states of this estimate, 1 if a pair is, and otherwise 2.
    pub(super) fn of(&mut self, state: &[i64], estimate: u32) -> u32 {
        let facts = self.facts_of(state);
        self.note(estimate, &facts, &facts)
    }

    fn note(&mut self, estimate: u32, changed: &[usize], facts: &[usize]) -> u32 {
        let pairs =
            (self.pairs.entry(estimate)).or_insert_with(|| vec![0; MOST_FACTS * MOST_FACTS / 64]);
        let mut novelty = 2;
        for &one in changed {
            for &other in facts {
                let bit = one.min(other) * MOST_FACTS + one.max(other);
                if pairs[bit / 64] & 1 << (bit % 64) == 0 {
                    pairs[bit / 64] |= 1 << (bit % 64);
                    novelty = novelty.min(u32::from(one != other));
                }
            }
        }
        novelty
    }
}
