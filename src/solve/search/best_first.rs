//! Greedy best-first search, by the length of the relaxed plan (Hoffmann and Nebel). Every other
//! step it takes a novel state instead, as in best-first width search (Lipovetzky and Geffner):
//! one that makes a pair of facts true for the first time among the states of its estimate.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Failure, Goal, Outcome, Position, Simulator, StateTest};
use crate::solve::relaxation::Reach;
use crate::task::Command;

/// A bag that is full makes the estimate rise for a while.
const LOOKAHEADS_AFTER_PROGRESS: usize = 3;
const BITS_OF_NOVELTY: usize = 1 << 24;

struct Node {
    position: Position,
    parent: usize,
    /// From the parent.
    commands: Vec<Command>,
}

/// Two ranks, the order of arrival, the parent and the operator. Only the fingerprint of a state
/// is kept until its turn comes.
type Entry = Reverse<(u32, u32, u32, u32, u32)>;

#[derive(Default)]
struct Frontier {
    nodes: Vec<Node>,
    greedy: BinaryHeap<Entry>,
    novel: BinaryHeap<Entry>,
    seen: FxHashSet<u64>,
    expanded: FxHashSet<u32>,
    /// A Bloom filter of the facts and pairs of facts that each estimate has seen.
    facts: Vec<u64>,
    reach: Reach,
    best_estimate: Option<usize>,
    /// Looking ahead is dear, so where it gets nowhere it has only half of the work.
    work_of_looking_ahead: usize,
    /// The node with the best estimate.
    best: usize,
    failures: FxHashMap<usize, u32>,
}

impl Simulator<'_> {
    /// Commands that meet the goal, and pass through no state that `is_lost`.
    pub(crate) fn search(
        &mut self,
        start: &Position,
        goal: Goal<'_>,
        is_lost: StateTest<'_>,
    ) -> Result<Vec<Command>, Failure> {
        let mut frontier = Frontier::default();
        frontier.seen.insert(start.fingerprint());
        let mut next = Some(Node {
            position: start.clone(),
            parent: 0,
            commands: Vec::new(),
        });
        while let Some(node) = next {
            frontier.nodes.push(node);
            self.bytes =
                frontier.nodes.len() * self.bytes_of_a_position() + 80 * frontier.seen.len();
            next = match frontier.expand(self, goal, is_lost) {
                Err(last) => return Ok(frontier.path(last)),
                Ok(_) if self.must_stop() => return Err(Failure::GaveUp),
                Ok(further) => further.or_else(|| frontier.pop(self)),
            };
        }
        Err(Failure::Exhausted)
    }
}

impl Frontier {
    /// Expands the last node. Gives the node that looking ahead led to or, to end the search, the
    /// command that meets the goal.
    fn expand(
        &mut self,
        simulator: &mut Simulator<'_>,
        goal: Goal<'_>,
        is_lost: StateTest<'_>,
    ) -> Result<Option<Node>, Command> {
        let (model, parent) = (simulator.model, self.nodes.len() - 1);
        let position = self.nodes[parent].position.clone();
        simulator
            .last_command(&position, goal)
            .map_or(Ok(()), Err)?;
        simulator.work += model.relaxation.size() / 64;
        model.relaxation.explore(&position.state, &mut self.reach);
        let hints = match goal {
            Goal::Win => None,
            Goal::Mistake { hints, .. } => Some(hints),
        };
        let Some(plan) = model.relaxation.plan(hints, &self.reach) else {
            return Ok(None);
        };
        let estimate = plan.estimate;
        for number in simulator.options(&position) {
            let (mut next, command) = (position.clone(), simulator.operator(number).command);
            match simulator.play(&mut next, command) {
                Outcome::Won if hints.is_none() => return Err(command),
                Outcome::GoesOn
                    if self.seen.insert(next.fingerprint()) && !is_lost(&next.state) => {}
                _ => continue,
            }
            let is_helpful = plan
                .steps
                .iter()
                .any(|step| simulator.operator(step.0).command == command);
            let (estimate, arrival) = (estimate as u32, self.seen.len() as u32);
            let novelty = self.novelty(estimate, &position.state, &next.state);
            simulator.work += next.state.len() / 16;
            let entry =
                |first, second| Reverse((first, second, arrival, parent as u32, number as u32));
            self.greedy.push(entry(estimate, u32::from(!is_helpful)));
            self.novel
                .push(entry(novelty, 2 * estimate + u32::from(!is_helpful)));
        }
        let is_best = self.best_estimate.is_none_or(|best| estimate < best);
        if is_best {
            (self.best_estimate, self.best) = (Some(estimate), parent);
        }
        let has_had_its_share = 2 * self.work_of_looking_ahead > simulator.work;
        if parent > self.best + LOOKAHEADS_AFTER_PROGRESS && has_had_its_share {
            return Ok(None);
        }
        let work = simulator.work;
        let (position, commands) =
            simulator.look_ahead(position, &plan, goal, is_lost, &mut self.failures);
        self.work_of_looking_ahead += simulator.work - work;
        let is_new = self.seen.insert(position.fingerprint());
        let goes_further = is_new || commands.len() > 1 && is_best;
        Ok(goes_further.then_some(Node {
            position,
            parent,
            commands,
        }))
    }

    /// 0 if the state has a new fact, 1 if it has a new pair, and otherwise 2.
    fn novelty(&mut self, estimate: u32, old: &[i64], new: &[i64]) -> u32 {
        // Most searches end long before they need the whole filter.
        let bits = (4096 * self.seen.len())
            .next_power_of_two()
            .clamp(1 << 16, BITS_OF_NOVELTY);
        if 64 * self.facts.len() * 16 <= bits {
            self.facts = vec![0; bits / 64];
        }
        let mut novelty = 2;
        for changed in (0..new.len()).filter(|&variable| old[variable] != new[variable]) {
            for other in 0..new.len() {
                let (one, other) = (changed.min(other), changed.max(other));
                let bit = FxBuildHasher.hash_one((estimate, one, new[one], other, new[other]))
                    as usize
                    % (64 * self.facts.len());
                if self.facts[bit / 64] & 1 << (bit % 64) == 0 {
                    self.facts[bit / 64] |= 1 << (bit % 64);
                    novelty = novelty.min(u32::from(one != other));
                }
            }
        }
        novelty
    }

    fn pop(&mut self, simulator: &mut Simulator<'_>) -> Option<Node> {
        loop {
            let queue = if self.nodes.len().is_multiple_of(2) {
                &mut self.greedy
            } else {
                &mut self.novel
            };
            let Reverse((_, _, arrival, parent, operator)) = queue.pop()?;
            let (parent, command) = (
                parent as usize,
                simulator.operator(operator as usize).command,
            );
            if self.expanded.insert(arrival)
                && let Some(position) = simulator.after(&self.nodes[parent].position, command)
            {
                return Some(Node {
                    position,
                    parent,
                    commands: vec![command],
                });
            }
        }
    }

    /// The commands that lead to the last node, and one more.
    fn path(&self, last: Command) -> Vec<Command> {
        let (mut commands, mut node) = (vec![last], self.nodes.len() - 1);
        while node > 0 {
            commands.extend(self.nodes[node].commands.iter().rev());
            node = self.nodes[node].parent;
        }
        commands.reverse();
        commands
    }
}
