//! Looks for a win with real dice. A win that it finds was played, and its failure proves nothing.
//!
//! The kinder game gives a plan, [`super::errands`] carries out what it can of it, and then the plan
//! is made anew.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::Puzzle;
use super::budget::Allowance;
use super::errands::Runner;
use super::relaxed::{Errand, Moment, Node, Plan};
use super::run::Run;
use super::snapshot::{Snapshots, Wounds};

/// How many errands of a plan are each tried first, in case the plan's order is wrong.
const ERRANDS_TRIED_ALONE: usize = 10;
/// How often a plan is made anew without getting shorter.
const MOST_IDLE_ROUNDS: usize = 100;

pub(super) struct Planner<'p, 'w> {
    puzzle: &'p Puzzle<'w>,
    runner: Runner<'p, 'w>,
    snapshots: Snapshots<'w>,
}

/// Games to go on from, the most promising first.
#[derive(Default)]
struct Frontier {
    order: BinaryHeap<Reverse<(usize, usize)>>,
    runs: Vec<Option<(Run, Plan)>>,
    seen: FxHashSet<Vec<u8>>,
    bytes: usize,
}

impl<'p, 'w> Planner<'p, 'w> {
    pub(super) fn new(puzzle: &'p Puzzle<'w>) -> Planner<'p, 'w> {
        let runner = Runner::new(puzzle, puzzle.allow(0, 0.0));
        Planner {
            puzzle,
            runner,
            snapshots: Snapshots::new(puzzle, Wounds::Counted),
        }
    }

    /// Follows the advice of the kinder game without looking back: straight for the goal, and if
    /// that fails, armed and rested.
    pub(super) fn dash(&mut self, start: &Run, allowance: Allowance) -> Option<Run> {
        self.runner.allowance = allowance;
        [false, true]
            .into_iter()
            .filter(|&is_careful| !is_careful || self.puzzle.relevance.monsters)
            .find_map(|is_careful| {
                self.runner.is_careful = is_careful;
                let mut run = start.fork(self.puzzle);
                self.pursue(&mut run, &[self.puzzle.net.goal], None);
                self.puzzle.is_won(&run.state).then_some(run)
            })
    }

    /// Brings facts about, and then does the last errand. Says whether it did.
    pub(super) fn bring_about(
        &mut self,
        run: &mut Run,
        facts: &[Node],
        last: Option<Errand>,
        allowance: Allowance,
    ) -> bool {
        (self.runner.allowance, self.runner.is_careful) = (allowance, false);
        self.pursue(run, facts, last)
    }

    fn plan(&self, run: &Run, facts: &[Node]) -> Option<Plan> {
        let outlook = self.puzzle.outlook(&run.state, Moment::InPlay);
        let preparations = if self.runner.is_careful {
            outlook.preparations()
        } else {
            Vec::new()
        };
        let is_possible = facts.iter().all(|&fact| outlook.reaches(fact));
        is_possible.then(|| outlook.plan(&[&preparations, facts].concat()))
    }

    fn has_time(&self) -> bool {
        self.runner.has_time()
    }

    fn snapshot(&self, run: &Run) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.snapshots.write(&run.state, &mut bytes);
        bytes
    }

    fn pursue(&mut self, run: &mut Run, facts: &[Node], last: Option<Errand>) -> bool {
        let mut seen = FxHashSet::default();
        let (mut shortest, mut idle_rounds) = (usize::MAX, 0);
        while !run.is_over()
            && idle_rounds < MOST_IDLE_ROUNDS
            && self.has_time()
            && seen.insert(self.snapshot(run))
        {
            let Some(mut plan) = self.plan(run, facts) else {
                break;
            };
            idle_rounds = if plan.length < shortest {
                0
            } else {
                idle_rounds + 1
            };
            shortest = shortest.min(plan.length);
            plan.errands.extend(last);
            if self.runner.follow(run, &plan, &plan.errands) && facts != [self.puzzle.net.goal] {
                return true;
            }
        }
        false
    }

    /// A best-first search, in which following the whole plan is just one of the moves.
    pub(super) fn search(&mut self, start: &Run, allowance: Allowance) -> Option<Run> {
        let puzzle = self.puzzle;
        (self.runner.allowance, self.runner.is_careful) = (allowance, puzzle.relevance.monsters);
        let mut frontier = Frontier::default();
        let mut won = self.offer(start.fork(puzzle), &mut frontier);
        while won.is_none() && self.has_time() && frontier.bytes < puzzle.budget().bytes {
            let Reverse((_, position)) = frontier.order.pop()?;
            let (run, plan) = frontier.runs[position].take()?;
            won = self
                .offer_errands(&run, &plan, &mut frontier)
                .or_else(|| self.offer_moves(&run, &mut frontier));
        }
        won
    }

    fn offer_errands(&mut self, run: &Run, plan: &Plan, frontier: &mut Frontier) -> Option<Run> {
        let alone = plan.errands.chunks(1).take(ERRANDS_TRIED_ALONE);
        [&plan.errands[..]]
            .into_iter()
            .chain(alone)
            .find_map(|errands| {
                let mut next = run.fork(self.puzzle);
                self.runner.follow(&mut next, plan, errands);
                self.offer(next, frontier)
            })
    }

    fn offer_moves(&self, run: &Run, frontier: &mut Frontier) -> Option<Run> {
        let mut moves = Vec::new();
        self.puzzle.list_moves(&run.state, &mut moves);
        moves
            .into_iter()
            .take_while(|_| self.has_time())
            .find_map(|played| {
                let mut next = run.fork(self.puzzle);
                next.play(self.puzzle, played)?;
                self.offer(next, frontier)
            })
    }

    /// Gives the run back if it is won.
    fn offer(&self, mut run: Run, frontier: &mut Frontier) -> Option<Run> {
        if run.is_over() {
            return self.puzzle.is_won(&run.state).then_some(run);
        }
        if frontier.bytes < self.puzzle.budget().bytes && frontier.seen.insert(self.snapshot(&run))
        {
            let plan = self.plan(&run, &[self.puzzle.net.goal])?;
            run.state.forget_before(None);
            frontier.bytes += run.bytes(self.puzzle) + size_of_val(&plan.errands[..]);
            frontier
                .order
                .push(Reverse((plan.length, frontier.runs.len())));
            frontier.runs.push(Some((run, plan)));
        }
        None
    }
}
