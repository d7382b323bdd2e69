//! A graph read backwards: which situations can still be won, and by which way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Graph, Situation, Step, WON};
use crate::solve::grouped::Grouped;

/// What is proved of a situation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prospect {
    Winnable,
    Lost,
    Unknown,
}

pub(super) struct Survey {
    /// Positions of steps, by where they lead.
    arrivals: Grouped<u32>,
    prospects: Vec<Prospect>,
}

impl Survey {
    pub(super) fn of(graph: &Graph<'_, '_>) -> Survey {
        let arrivals = graph.steps.iter().map(|step| step.to as usize).zip(0..);
        let mut survey = Survey {
            arrivals: Grouped::new(graph.count(), arrivals),
            prospects: vec![Prospect::Lost; graph.count()],
        };
        let hopeful = graph.loose_ends().chain([WON]).collect();
        survey.spread(graph, hopeful, Prospect::Unknown, |_| true);
        survey.spread(graph, vec![WON], Prospect::Winnable, |step| step.is_sure);
        survey
    }

    pub(super) fn prospect(&self, situation: Situation) -> Prospect {
        self.prospects[situation as usize]
    }

    pub(super) fn is_certain(&self) -> bool {
        !self.prospects.contains(&Prospect::Unknown)
    }

    /// Gives a prospect to these situations, and to all that lead to them by steps that count.
    fn spread(
        &mut self,
        graph: &Graph<'_, '_>,
        mut pending: Vec<Situation>,
        prospect: Prospect,
        counts: impl Fn(&Step) -> bool,
    ) {
        pending
            .iter()
            .for_each(|&situation| self.prospects[situation as usize] = prospect);
        while let Some(situation) = pending.pop() {
            for &position in self.arrivals.list(situation as usize) {
                let step = &graph.steps[position as usize];
                if counts(step)
                    && std::mem::replace(&mut self.prospects[step.from as usize], prospect)
                        != prospect
                {
                    pending.push(step.from);
                }
            }
        }
    }

    /// For each situation, the first step of the cheapest way that ends with one of `last_steps`.
    pub(super) fn signposts(
        &self,
        graph: &Graph<'_, '_>,
        last_steps: &[usize],
    ) -> Vec<Option<u32>> {
        let mut signposts = vec![None; self.prospects.len()];
        let mut costs = vec![u64::MAX; self.prospects.len()];
        let entry = |position: usize, onward: u64| {
            Reverse((
                onward + u64::from(graph.steps[position].cost),
                position as u32,
            ))
        };
        let mut queue: BinaryHeap<_> = last_steps
            .iter()
            .map(|&position| entry(position, 0))
            .collect();
        while let Some(Reverse((cost, position))) = queue.pop() {
            let from = graph.steps[position as usize].from;
            if signposts[from as usize].is_some() {
                continue;
            }
            signposts[from as usize] = Some(position);
            for &earlier in self.arrivals.list(from as usize) {
                let candidate @ Reverse((total, _)) = entry(earlier as usize, cost);
                let best = &mut costs[graph.steps[earlier as usize].from as usize];
                if total < *best {
                    *best = total;
                    queue.push(candidate);
                }
            }
        }
        signposts
    }
}
