//! The whole state space of a task: which states can be reached, and which of them can be won.

use rustc_hash::{FxHashMap, FxHashSet};

use super::diagram::{MOST_LEVELS, Operation, Set};
use super::order::{order, with_doors_by_keys};
use super::relation::Relation;
use super::relocking::Relocking;
use super::saturation::{Extent, Saturation};
use super::zones::{Abstraction, represent};
use crate::solve::budget::{Allowance, Limit};
use crate::solve::relaxation::Relaxation;
use crate::task::{Effects, Expr, Operator, Task, Var};

const MOST_VALUES: i64 = 1 << 22;

/// Each makes a proof quicker, and may leave it open.
#[derive(Clone, Copy)]
struct Shortcuts {
    zones: bool,
    no_relocking: bool,
}

/// States and variables are those of the task that it was made from.
pub(crate) struct StateSpace<'a> {
    pub(super) engine: Saturation<'a>,
    pub(super) operators: Vec<Operator>,
    /// See [`Abstraction`].
    origins: Vec<usize>,
    representatives: Vec<Vec<i64>>,
    /// The variable at each level.
    order: Vec<Var>,
    pub(crate) layouts: Set,
    pub(crate) reachable: Set,
    /// The reachable states from which some commands and dice win, and the layouts that lead there.
    pub(crate) winnable: Set,
    pub(crate) winnable_layouts: Set,
    /// False if a counter can leave its range. Such a state is taken to be winnable, so only what
    /// is not in `winnable` is proved.
    pub(crate) is_exact: bool,
}

impl<'a> StateSpace<'a> {
    pub(crate) fn of(
        task: &Task,
        relaxation: &Relaxation,
        allowance: Allowance<'a>,
    ) -> Result<StateSpace<'a>, Limit> {
        let mut variables = task.variables.iter();
        if variables.len() > MOST_LEVELS
            || variables.any(|one| one.range.end() - one.range.start() > MOST_VALUES)
        {
            return Err(Limit::Size);
        }
        allowance.check(0)?;
        let mut order = order(task, relaxation);
        let mut shortcuts = Shortcuts {
            zones: true,
            no_relocking: true,
        };
        loop {
            let mut ordered = task.reordered(&order);
            let zones = shortcuts.zones.then(|| Abstraction::of(&ordered)).flatten();
            let mut abstraction = zones.unwrap_or_else(|| Abstraction::none(ordered.clone()));
            let relocking = (shortcuts.no_relocking)
                .then(|| Relocking::leave_out(&mut abstraction, &mut ordered));
            let must = abstraction.must.take();
            let mut space = StateSpace::new(abstraction, order.clone(), allowance);
            let sure = must.clone().unwrap_or_else(|| space.operators.clone());
            space.explore(&sure, relocking.is_none());
            if must.is_some() && space.may_win_more(&sure) {
                shortcuts.zones = false;
            } else if let Some(relocking) = relocking.filter(|_| space.is_exact)
                && !relocking.is_harmless(&mut space, &sure)
            {
                shortcuts.no_relocking = false;
                order = with_doors_by_keys(task, order);
            } else {
                space.engine.follow(&space.operators, &[]);
                return space.check().map(|()| space);
            }
            space.check()?;
        }
    }

    fn new(abstraction: Abstraction, order: Vec<Var>, allowance: Allowance<'a>) -> StateSpace<'a> {
        StateSpace {
            operators: abstraction.task.operators.clone(),
            engine: Saturation::new(abstraction.task, allowance),
            origins: abstraction.origins,
            representatives: abstraction.representatives,
            order,
            layouts: Set::EMPTY,
            reachable: Set::EMPTY,
            winnable: Set::EMPTY,
            winnable_layouts: Set::EMPTY,
            is_exact: true,
        }
    }

    /// Goes forwards from the layouts, and back from the wins by the `sure` operators.
    fn explore(&mut self, sure: &[Operator], has_relocking: bool) {
        self.engine.follow(&self.operators, &[]);
        self.go_forwards();
        self.engine.follow(&[], sure);
        let overflow = self.out_of_range();
        self.is_exact = overflow == Set::EMPTY;
        let wins = self.allowing(self.reachable, sure.iter().filter(|one| one.wins));
        let goals = self.engine.sets.union(wins, overflow);
        // Which rooms the player can be in depends on every key and lock. Going backwards is
        // quicker without that, since far fewer sets are then told apart.
        let here = self.task().here;
        let rooms = 0..=*self.task().variables[here].range.end() as i32;
        let within = self
            .engine
            .sets
            .relabel(
                self.reachable,
                &|level, value| match has_relocking && level == here {
                    true => rooms.clone().collect(),
                    false => vec![value],
                },
            );
        let hopeful = self.back_within(within, goals);
        self.winnable = self.intersection(hopeful, self.reachable);
        for opening in self.task().opening.clone() {
            let target = if opening.wins {
                Set::EVERYTHING
            } else {
                self.winnable
            };
            let layouts = self.leading(self.layouts, &opening, target);
            self.winnable_layouts = self.engine.sets.union(self.winnable_layouts, layouts);
        }
    }

    /// Whether a may operator wins, or leads to a winnable state, from one that is not.
    fn may_win_more(&mut self, sure: &[Operator]) -> bool {
        let lost = self.difference(self.reachable, self.winnable);
        let sure = FxHashSet::from_iter(sure.iter().map(|one| (one.guard, &one.effects)));
        let mut doubtful = self.operators.clone();
        doubtful.retain(|one| one.wins || !sure.contains(&(one.guard, &one.effects)));
        doubtful.iter().any(|operator| {
            let target = if operator.wins {
                Set::EVERYTHING
            } else {
                self.winnable
            };
            self.leading(lost, operator, target) != Set::EMPTY
        })
    }

    /// Whether every answer so far can be believed.
    pub(crate) fn check(&self) -> Result<(), Limit> {
        self.engine.stopped.map_or(Ok(()), Err)
    }

    pub(crate) fn allow(&mut self, allowance: Allowance<'a>) {
        self.engine.allowance = allowance;
    }

    pub(super) fn task(&self) -> &Task {
        &self.engine.relations.task
    }

    fn go_forwards(&mut self) {
        let relations = &self.engine.relations;
        let levels = relations.task.variables.iter().enumerate();
        let draws = levels.map(|(level, one)| {
            Vec::from_iter(
                one.initial
                    .iter()
                    .map(|&value| relations.encode(level, value)),
            )
        });
        let draws = self.engine.sets.product(draws);
        self.layouts = self.meeting(draws, self.task().layout);
        let begun = self.begin(self.layouts);
        self.reachable = self.engine.closure(begun);
    }

    /// The states in which the games of these layouts can begin.
    pub(crate) fn begin(&mut self, layouts: Set) -> Set {
        let mut openings = self.task().opening.clone();
        openings.retain(|opening| !opening.wins);
        self.targets(layouts, &openings)
    }

    /// The states of the set in which one of the operators applies.
    pub(super) fn allowing<'o>(
        &mut self,
        set: Set,
        operators: impl IntoIterator<Item = &'o Operator>,
    ) -> Set {
        operators.into_iter().fold(Set::EMPTY, |found, operator| {
            let more = self.meeting(set, operator.guard);
            self.engine.sets.union(found, more)
        })
    }

    /// The states of `within` from which the set can be reached.
    pub(super) fn back_within(&mut self, within: Set, set: Set) -> Set {
        self.engine
            .preimage(within, set, Relation::IDENTITY, Extent::Closure)
    }

    fn out_of_range(&mut self) -> Set {
        let mut inside = self.reachable;
        for level in 0..self.order.len() {
            // No step begins at a value that is out of range, whatever the guard.
            if !self.task().variables[level].is_bounded {
                let exprs = &mut self.engine.relations.task.exprs;
                let reads_it = !exprs.is(exprs.variable(level), i64::from(i32::MIN) << 11);
                inside = self.meeting(inside, reads_it);
            }
        }
        self.difference(self.reachable, inside)
    }

    /// The states of `from` that the operator leads into `to`.
    pub(super) fn leading(&mut self, from: Set, operator: &Operator, to: Set) -> Set {
        self.step_back(from, operator.guard, operator.effects.clone(), to)
    }

    fn meeting(&mut self, set: Set, condition: Expr) -> Set {
        self.step_back(set, condition, Effects::new(), Set::EVERYTHING)
    }

    fn step_back(&mut self, from: Set, guard: Expr, effects: Effects, to: Set) -> Set {
        let relation = self.engine.relations.relation(guard, effects);
        relation.map_or(Set::EMPTY, |relation| {
            self.engine.preimage(from, to, relation, Extent::OneStep)
        })
    }

    fn level_of(&self, variable: Var) -> Var {
        self.order
            .iter()
            .position(|&other| other == variable)
            .unwrap_or(0)
    }

    fn versions_of(&self, operator: usize) -> Vec<Operator> {
        let versions = self
            .operators
            .iter()
            .zip(&self.origins)
            .filter(|pair| *pair.1 == operator);
        versions.map(|pair| pair.0.clone()).collect()
    }

    /// The states of `from` that an operator leads into `to`.
    pub(crate) fn sources(&mut self, from: Set, operator: usize, to: Set) -> Set {
        self.versions_of(operator)
            .into_iter()
            .fold(Set::EMPTY, |sources, version| {
                let more = self.leading(from, &version, to);
                self.engine.sets.union(sources, more)
            })
    }

    /// Where any of the operators leads from the set.
    pub(super) fn targets(&mut self, from: Set, operators: &[Operator]) -> Set {
        let relations = &mut self.engine.relations;
        let relations = operators
            .iter()
            .filter_map(|one| relations.relation(one.guard, one.effects.clone()));
        Vec::from_iter(relations)
            .into_iter()
            .fold(Set::EMPTY, |found, relation| {
                let more = self.engine.image(from, relation, Extent::OneStep);
                self.engine.sets.union(found, more)
            })
    }

    /// A state of `to` that an operator leads to from one of its sources.
    pub(crate) fn successor(&mut self, source: &[i64], operator: usize, to: Set) -> Vec<i64> {
        let from = self.only(source);
        let targets = self.targets(from, &self.versions_of(operator));
        let targets = self.intersection(targets, to);
        self.nearest(targets, source)
    }

    pub(crate) fn difference(&mut self, one: Set, other: Set) -> Set {
        self.engine.sets.combine(Operation::Difference, one, other)
    }

    pub(crate) fn intersection(&mut self, one: Set, other: Set) -> Set {
        self.engine
            .sets
            .combine(Operation::Intersection, one, other)
    }

    /// The states of the set in which a variable has a value.
    pub(crate) fn having(&mut self, set: Set, variable: Var, value: i64) -> Set {
        let level = self.level_of(variable);
        let exprs = &mut self.engine.relations.task.exprs;
        let condition = exprs.is(
            exprs.variable(level),
            represent(&self.representatives[level], value),
        );
        self.meeting(set, condition)
    }

    fn encoded(&self, state: &[i64]) -> impl DoubleEndedIterator<Item = i32> {
        let levels = self.order.iter().enumerate();
        levels.map(|(level, &variable)| {
            self.engine.relations.encode(
                level,
                represent(&self.representatives[level], state[variable]),
            )
        })
    }

    pub(crate) fn only(&mut self, state: &[i64]) -> Set {
        let values = Vec::from_iter(self.encoded(state));
        self.engine
            .sets
            .product(values.into_iter().map(|value| vec![value]))
    }

    pub(crate) fn contains(&self, set: Set, state: &[i64]) -> bool {
        self.engine.sets.contains(set, self.encoded(state).rev())
    }

    pub(crate) fn count(&self, set: Set) -> f64 {
        self.engine.sets.count(set, &mut FxHashMap::default())
    }

    /// The state of a set that is not empty which differs from `like` in the fewest variables.
    pub(crate) fn nearest(&self, set: Set, like: &[i64]) -> Vec<i64> {
        let (mut state, like) = (like.to_vec(), Vec::from_iter(self.encoded(like)));
        let encoded = self.engine.sets.cheapest(set, like.len(), &|level, value| {
            u32::from(like[level] != value)
        });
        for (level, &variable) in self.order.iter().enumerate() {
            if encoded[level] != like[level] {
                state[variable] = self.engine.relations.decode(level, encoded[level]);
            }
        }
        state
    }

    /// The values that each variable can ever have, from the states of a set on, and perhaps more.
    pub(crate) fn future_values(&mut self, set: Set) -> Result<Vec<Vec<i64>>, Limit> {
        let future = self.engine.closure(set);
        let mut values = vec![Vec::new(); self.order.len()];
        for (level, encoded) in self
            .engine
            .sets
            .values(future, self.order.len())
            .into_iter()
            .enumerate()
        {
            values[self.order[level]].extend(
                encoded
                    .into_iter()
                    .map(|value| self.engine.relations.decode(level, value)),
            );
            let (values, rooms) = (
                &mut values[self.order[level]],
                (0..).zip(&self.representatives[level]),
            );
            let alike = Vec::from_iter(
                rooms
                    .filter(|(_, zone)| values.contains(zone))
                    .map(|(room, _)| room),
            );
            values.extend(alike);
        }
        self.check().map(|()| values)
    }
}
