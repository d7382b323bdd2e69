//! One best-first search over errands.
//!
//! It takes turns between the state with the least left to do, the most novel one, and a novel one
//! at random. A state is first expanded by the errands that look helpful, and later by all others.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use rustc_hash::FxHashMap;

use super::chores::is_exit;
use super::graph::{Effort, Node, Role, Shape};
use super::novelty::Novelty;
use super::runner::{Runner, Trip};
use super::{Lessons, Planner};
use crate::dice::{Dice, Roll};

/// After this many failures in a row an errand is tried half as often, and then ever more rarely.
const FAILURES_TO_TIRE: u32 = 8;
const COST_OF_THE_SHUNNED: u32 = 30;
const MOST_FAILURES: u32 = 40;
/// How many of the values that no operator asks for are tried in a state.
const WHIMS: usize = 16;

/// No one way of searching suits every world, so each search draws its own.
pub(super) struct Temper {
    /// Whether it counts as progress that a milestone holds for the first time.
    seeks_news: bool,
    /// Whether it runs errands for such milestones as readily as those of the relaxed plan.
    is_curious: bool,
    /// Whether it counts as a loss that a milestone has gone out of reach.
    is_careful: bool,
    /// Whether each few turns count as one more thing to do.
    is_hasty: bool,
    /// Whether it heeds each sort of [`Lessons`].
    bears_grudges: bool,
    shuns: bool,
    is_keen: bool,
    /// Whether it plans to pick up every thing that it needs, and not to use any where it lies.
    carries: bool,
}

impl Temper {
    pub(super) fn drawn(dice: &mut Dice) -> Temper {
        let mut odds = |in_four| dice.die(4) <= in_four;
        let seeks_news = odds(3);
        Temper {
            seeks_news,
            is_curious: seeks_news && odds(3),
            is_careful: odds(2),
            is_hasty: odds(1) && odds(2),
            bears_grudges: odds(3),
            is_keen: odds(1),
            carries: odds(2),
            shuns: odds(2),
        }
    }
}

struct Visit {
    trip: Trip,
    parent: usize,
    /// The parent's, until its own is known.
    estimate: u32,
    novelty: u32,
    /// A bit for each milestone that has held on the way, once it is expanded.
    past: Vec<u64>,
    expansions: u8,
}

/// A visit, and how often it had been expanded when it was queued.
type Ticket = (usize, u8);
/// The least ranks come first.
type Queue = BinaryHeap<Reverse<([u32; 4], Ticket)>>;
/// With how much it is preferred. That is 0 for one that does not look helpful.
type Errand = (Node, u32);

pub(super) struct Search<'a> {
    planner: &'a Planner<'a>,
    runner: Runner<'a>,
    temper: Temper,
    lessons: &'a mut Lessons,
    /// The means that the relaxation does without.
    shunned: Vec<bool>,
    /// Whether the last exploration could not do without them.
    needs_the_shunned: bool,
    novelty: Novelty<'a>,
    visits: Vec<Visit>,
    queues: [Queue; 2],
    novel_by_estimate: BTreeMap<u32, Vec<Ticket>>,
    /// How often in a row each errand has failed.
    failures: FxHashMap<Node, u32>,
    /// The least estimate so far.
    record: u32,
    /// The most promising visit, by a measure that all tempers share, with that measure first.
    nearest: (u32, usize),
}

impl<'a> Search<'a> {
    /// It goes on from the last of the `trips`, each of which follows the one before.
    pub(super) fn new(
        planner: &'a Planner<'a>,
        runner: Runner<'a>,
        temper: Temper,
        lessons: &'a mut Lessons,
        trips: Vec<Trip>,
    ) -> Search<'a> {
        let last = trips.len() - 1;
        let mut search = Search {
            shunned: vec![false; planner.task.operators.len() + planner.task.variables.len()],
            needs_the_shunned: false,
            novelty: Novelty::new(planner, temper.is_keen),
            visits: Vec::new(),
            queues: Default::default(),
            novel_by_estimate: BTreeMap::new(),
            failures: FxHashMap::default(),
            record: u32::MAX,
            nearest: (u32::MAX, last),
            planner,
            runner,
            temper,
            lessons,
        };
        for (number, trip) in trips.into_iter().enumerate() {
            planner.graph.note_what_holds(
                &trip.state,
                &mut search.runner.evaluator,
                &mut search.runner.exploration,
            );
            search.add(trip, number.saturating_sub(1), u32::MAX, 0);
            search.note_past(number);
        }
        search.shun(last);
        search.queue(last, 1);
        search
    }

    /// The trips that win or, failing that, come nearest, with how far off they are. `goes_on` is
    /// asked before each expansion, and told how many bytes are in use.
    pub(super) fn run(
        &mut self,
        patience: usize,
        goes_on: &mut dyn FnMut(usize) -> bool,
    ) -> (u32, Vec<Trip>) {
        let bytes_of_a_visit = 400 + 8 * self.planner.task.variables.len();
        let (mut round, mut last_round) = (0, patience);
        while round < last_round
            && goes_on(self.visits.len() * bytes_of_a_visit + self.novelty.bytes())
            && let Some(visit) = self.pop(round)
        {
            round += 1;
            let record = self.record;
            if let Some(won) = self.expand(visit) {
                return (0, self.trips_to(won));
            }
            if self.record < record {
                // The dearer the way here was, the less readily it is given up.
                last_round = 2 * round + patience;
            }
        }
        self.learn();
        (self.nearest.0, self.trips_to(self.nearest.1))
    }

    fn trips_to(&self, last: usize) -> Vec<Trip> {
        let visits =
            std::iter::successors(Some(last), |&it| (it > 0).then(|| self.visits[it].parent));
        let mut trips = Vec::from_iter(visits.map(|visit| self.visits[visit].trip.clone()));
        trips.reverse();
        trips
    }

    fn add(&mut self, trip: Trip, parent: usize, estimate: u32, novelty: u32) -> usize {
        self.visits.push(Visit {
            trip,
            parent,
            estimate,
            novelty,
            past: Vec::new(),
            expansions: 0,
        });
        self.visits.len() - 1
    }

    fn queue(&mut self, number: usize, preference: u32) {
        let Visit {
            estimate,
            novelty,
            expansions,
            ..
        } = self.visits[number];
        let (ticket, luck) = ((number, expansions), self.runner.dice.bits() as u32);
        let ranks = [[estimate, novelty], [novelty, estimate]];
        for (queue, [first, second]) in self.queues.iter_mut().zip(ranks) {
            queue.push(Reverse(([first, second, !preference, luck], ticket)));
        }
        if novelty < 2 {
            self.novel_by_estimate
                .entry(estimate)
                .or_default()
                .push(ticket);
        }
    }

    fn pop(&mut self, round: usize) -> Option<usize> {
        loop {
            self.novel_by_estimate
                .retain(|_, tickets| !tickets.is_empty());
            let (visit, expansions) = if round % 3 == 2 && !self.novel_by_estimate.is_empty() {
                let position = self.runner.dice.index(self.novel_by_estimate.len());
                let tickets = self.novel_by_estimate.values_mut().nth(position)?;
                tickets.swap_remove(self.runner.dice.index(tickets.len()))
            } else {
                self.queues[round % 3 % 2].pop()?.0.1
            };
            if self.visits[visit].expansions == expansions {
                return Some(visit);
            }
        }
    }

    /// Says whether the relaxation wins from the visit, with the shunned means if it must.
    fn explore(&mut self, visit: usize) -> bool {
        let (
            Runner {
                evaluator,
                exploration,
                ..
            },
            graph,
        ) = (&mut self.runner, &self.planner.graph);
        graph.note_what_holds(&self.visits[visit].trip.state, evaluator, exploration);
        self.needs_the_shunned = !graph.explore(&self.shunned, exploration);
        !self.needs_the_shunned || graph.explore(&[], exploration)
    }

    /// Shuns as many of the means as the relaxation can do without, where the search begins.
    fn shun(&mut self, visit: usize) {
        let (Planner { task, graph, .. }, operators) =
            (self.planner, self.planner.task.operators.len());
        let things = (0..task.variables.len())
            .filter(|thing| self.temper.carries && graph.holding.contains_key(thing));
        let means = Vec::from_iter(
            things.map(|thing| operators + thing).chain(
                self.lessons
                    .shunned
                    .iter()
                    .copied()
                    .filter(|_| self.temper.shuns),
            ),
        );
        self.explore(visit);
        for one in means {
            self.shunned[one] = true;
            self.shunned[one] = graph.explore(&self.shunned, &mut self.runner.exploration);
        }
    }

    /// Gives the visit that wins, if there is one.
    fn expand(&mut self, number: usize) -> Option<usize> {
        self.visits[number].expansions += 1;
        self.explore(number).then_some(())?;
        self.runner.weigh_things();
        let is_first = self.visits[number].expansions == 1;
        let errands = if is_first {
            self.judge(number)
        } else {
            self.all_errands()
        };
        let Visit {
            ref trip, estimate, ..
        } = self.visits[number];
        let start = Trip {
            path: Default::default(),
            ..trip.clone()
        };
        for (errand, preference) in errands {
            let failures = self.failures.entry(errand).or_default();
            if self.runner.dice.die(*failures / FAILURES_TO_TIRE + 1) > 1 {
                continue;
            }
            let first = if *failures > 0 {
                self.runner.dice.index(6)
            } else {
                0
            };
            let mut manners = first..=first + usize::from(is_first);
            let Some(trip) = manners.find_map(|manner| self.runner.run(&start, errand, manner))
            else {
                *failures = (*failures + 1).min(MOST_FAILURES);
                continue;
            };
            *failures = 0;
            if trip.is_won {
                return Some(self.add(trip, number, 0, 0));
            }
            if let Some(novelty) = self.novelty.after(&start.state, &trip, estimate) {
                let visit = self.add(trip, number, estimate, novelty);
                self.queue(visit, preference);
            }
        }
        None
    }

    /// Works out the estimate of a visit that has just been explored, and gives its helpful errands.
    fn judge(&mut self, number: usize) -> Vec<Errand> {
        let (left, mut errands) = (self.left_to_do(), self.helpful_errands());
        let left = left + COST_OF_THE_SHUNNED * u32::from(self.needs_the_shunned);
        let news = self.note_past(number);
        let (graph, exploration, temper) =
            (&self.planner.graph, &self.runner.exploration, &self.temper);
        let lost = news.iter().filter(|&&test| !exploration.has(test)).count();
        let promise = 3 * left + (news.len() + lost) as u32;
        let visit = &mut self.visits[number];
        let extras = [
            (temper.seeks_news, news.len()),
            (temper.is_careful, lost),
            (temper.is_hasty, visit.trip.turns / 4),
        ];
        let estimate = left
            + extras
                .iter()
                .filter(|it| it.0)
                .map(|it| it.1 as u32)
                .sum::<u32>();
        for test in news
            .into_iter()
            .filter(|&test| temper.is_curious && graph.is_ready(test, exploration))
        {
            if errands.iter().all(|errand| errand.0 != test) {
                errands.push((test, 1));
            }
        }
        if visit.estimate != estimate {
            (visit.estimate, visit.novelty) =
                (estimate, self.novelty.of(&visit.trip.state, estimate));
        }
        self.record = self.record.min(estimate);
        self.nearest = self.nearest.min((promise, number));
        self.queue(number, 0);
        errands
    }

    /// Gives the milestones that have not held on the way to the visit.
    fn note_past(&mut self, number: usize) -> Vec<Node> {
        let (milestones, holds) = (
            &self.planner.graph.milestones,
            &self.runner.exploration.holds,
        );
        let mut past = self.visits[self.visits[number].parent].past.clone();
        past.resize(milestones.len() / 64 + 1, 0);
        let mut news = Vec::new();
        for (position, &test) in milestones.iter().enumerate() {
            past[position / 64] |= u64::from(holds[test as usize]) << (position % 64);
            news.extend((past[position / 64] >> (position % 64) & 1 == 0).then_some(test));
        }
        self.visits[number].past = past;
        news
    }

    /// The steps of the relaxed plan, each with its operator.
    fn planned_steps(&self) -> impl Iterator<Item = (Node, usize, Effort)> {
        let plan = self.runner.exploration.plan.iter();
        plan.filter_map(|&node| match self.planner.graph.roles[node as usize] {
            Role::Step(operator, effort) => Some((node, operator as usize, effort)),
            _ => None,
        })
    }

    /// Walking is free, and to put down what was taken leaves more to do than to take it.
    fn left_to_do(&self) -> u32 {
        let mut steps = Vec::from_iter(
            self.planned_steps()
                .map(|(_, operator, effort)| (operator, effort as u32)),
        );
        steps.sort_unstable();
        // Each thing that waiting brings about takes a wait of its own.
        steps.dedup_by(|one, other| one == other && Some(one.0) != self.planner.chores.wait);
        steps.iter().map(|step| step.1).sum()
    }

    /// Those of the relaxed plan that can be run now.
    fn helpful_errands(&self) -> Vec<Errand> {
        let (Planner { task, graph, .. }, exploration) = (self.planner, &self.runner.exploration);
        let is_helpful = |&node: &Node| match graph.roles[node as usize] {
            Role::Step(operator, _) => {
                task.operators[operator as usize].wins && exploration.depth(node) <= 1
            }
            Role::Test(_, Shape::LiesHere(_) | Shape::AtHand(_)) => false,
            Role::Test(_, Shape::Is(variable, _))
                if variable == task.here && exploration.depth(node) == 0 =>
            {
                false
            }
            Role::Test(..) => graph.is_ready(node, exploration),
            Role::All | Role::Any | Role::Delay(_) => false,
        };
        let grudges = self.grudges();
        let grudge = |errand| {
            [Some(errand), graph.step_of(errand, exploration)]
                .into_iter()
                .find_map(|node| grudges.get(&node?))
        };
        let errands = exploration.plan.iter().copied().filter(is_helpful);
        errands
            .map(|errand| (errand, 2 + grudge(errand).unwrap_or(&0)))
            .collect()
    }

    /// What was left undone before comes first, with all that leads to it.
    fn grudges(&self) -> FxHashMap<Node, u32> {
        let steps = self
            .planned_steps()
            .filter(|step| self.temper.bears_grudges && step.2 != Effort::Move);
        let mut pending =
            Vec::from_iter(steps.map(|(node, operator, _)| (self.lessons.grudges[operator], node)));
        pending.retain(|step| step.0 > 0);
        pending.sort_unstable();
        let mut grudges = FxHashMap::default();
        while let Some((grudge, node)) = pending.pop() {
            grudges.entry(node).or_insert_with(|| {
                let support = self.planner.graph.support(node, &self.runner.exploration);
                pending.extend(support.iter().map(|&child| (grudge, child)));
                grudge
            });
        }
        grudges
    }

    fn all_errands(&mut self) -> Vec<Errand> {
        let (
            Planner { graph, chores, .. },
            Runner {
                exploration, dice, ..
            },
        ) = (self.planner, &mut self.runner);
        let whims =
            (0..WHIMS).filter_map(|_| graph.tests.get(dice.index(graph.tests.len().max(1))));
        let tests = graph
            .asked
            .iter()
            .chain(whims)
            .filter(|&&test| graph.is_ready(test, exploration));
        let steps = graph
            .operators
            .iter()
            .zip(&chores.is_move)
            .filter(|it| !it.1 && exploration.depth(*it.0) <= 1);
        tests
            .chain(steps.map(|it| it.0))
            .map(|&errand| (errand, 0))
            .collect()
    }

    /// The moves that cannot be made with some thing that the relaxed plan carries.
    fn narrow_ways(&self) -> Vec<usize> {
        let Planner {
            task,
            graph,
            chores,
            ..
        } = self.planner;
        let carried = self.runner.exploration.plan.iter().filter_map(|&node| {
            match graph.roles[node as usize] {
                Role::Test(test, Shape::Is(_, place)) if place == task.held() => Some(test),
                _ => None,
            }
        });
        let carried = Vec::from_iter(carried);
        let is_narrow = |&number: &usize| {
            let mut parts = task.exprs.conjuncts(task.operators[number].guard);
            chores.is_move[number]
                && !is_exit(&task.operators[number])
                && parts.any(|part| carried.contains(&!part))
        };
        (0..task.operators.len()).filter(is_narrow).collect()
    }

    /// The steps that seemed ready where the search got stuck are to be taken early, or done without.
    fn learn(&mut self) {
        if !self.explore(self.nearest.1) {
            return;
        }
        let task = self.planner.task;
        let is_next = |step: &(Node, usize, Effort)| {
            self.runner.exploration.depth(step.0) <= 1 && !task.operators[step.1].wins
        };
        let narrow = self.narrow_ways();
        let stuck = Vec::from_iter(self.planned_steps().filter(is_next));
        let (
            Lessons {
                grudges, shunned, ..
            },
            dice,
        ) = (&mut *self.lessons, &mut self.runner.dice);
        grudges
            .iter_mut()
            .for_each(|grudge| *grudge = *grudge * 7 / 8);
        shunned
            .retain(|&operator| (self.shunned[operator] || !self.temper.shuns) && dice.die(3) > 1);
        shunned.extend(narrow.into_iter().filter(|_| dice.die(4) > 1));
        for (_, operator, effort) in stuck {
            grudges[operator] += 4 + dice.die(8);
            shunned.extend(
                (dice.die(8)
                    <= if effort == Effort::Move && is_exit(&task.operators[operator]) {
                        1
                    } else {
                        5
                    })
                .then_some(operator),
            );
        }
    }
}
