//! The whole state space of a task: which states can be reached, and which of them can be won.

use rustc_hash::FxHashMap;

use super::diagram::{Operation, Set};
use super::order::order;
use super::relation::Relation;
use super::relocking::Relocking;
use super::saturation::{EVERYTHING, Extent, Saturation};
use super::zones::{Abstraction, represent};
use crate::solve::budget::{Allowance, Limit};
use crate::solve::relaxation::Relaxation;
use crate::task::{Effects, Expr, Operator, Task, Var};

/// Diagrams are walked by recursion, and this keeps that within the stack.
const MOST_VARIABLES: usize = 500;
const MOST_VALUES: i64 = 1 << 22;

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
        if variables.len() > MOST_VARIABLES
            || variables.any(|one| one.range.end() - one.range.start() > MOST_VALUES)
        {
            return Err(Limit::Size);
        }
        allowance.check(0)?;
        let order = order(task, relaxation);
        let mut ordered = task.reordered(&order);
        if std::env::var("TRACE").is_ok() {
            eprintln!(
                "{} ops {:?}",
                task.operators.len(),
                ordered
                    .variables
                    .iter()
                    .enumerate()
                    .map(|(n, v)| format!("{n}{:?}", v.aspect)
                        .replace("ThingId", "")
                        .replace("VariableId", ""))
                    .collect::<Vec<_>>()
            );
        }
        // Each attempt but the last is quicker than the next, and may leave a question open.
        for (has_zones, has_relocking) in [(true, false), (true, true), (false, true)] {
            let abstraction = if has_zones {
                Abstraction::of(&ordered)
            } else {
                None
            };
            let mut abstraction = abstraction.unwrap_or_else(|| Abstraction::none(ordered.clone()));
            let is_last = has_relocking && abstraction.must.is_none();
            let relocking = if has_relocking {
                None
            } else {
                Relocking::leave_out(&mut abstraction, &mut ordered)
            };
            if (has_relocking || relocking.is_some())
                && let Some(space) = StateSpace::build(abstraction, relocking, &order, allowance)?
            {
                return Ok(space);
            }
            if is_last {
                break;
            }
        }
        Err(Limit::Size)
    }

    /// `None` if what was left out leaves open whether some state can be won.
    fn build(
        abstraction: Abstraction,
        relocking: Option<Relocking>,
        order: &[Var],
        allowance: Allowance<'a>,
    ) -> Result<Option<StateSpace<'a>>, Limit> {
        let Abstraction {
            task,
            origins,
            must,
            representatives,
        } = abstraction;
        let mut space = StateSpace {
            operators: task.operators.clone(),
            engine: Saturation::new(task, allowance),
            origins,
            representatives,
            order: order.to_vec(),
            layouts: Set::EMPTY,
            reachable: Set::EMPTY,
            winnable: Set::EMPTY,
            winnable_layouts: Set::EMPTY,
            is_exact: true,
        };
        let t = std::time::Instant::now();
        let trace = |name: &str, space: &StateSpace, set| {
            if std::env::var("TRACE").is_ok() {
                eprintln!(
                    "{name} {}k {:.2?} {}MB {:.3e}",
                    space.engine.results.stored / 1000,
                    t.elapsed(),
                    space.engine.sets.bytes() >> 20,
                    space.count(set)
                );
            }
        };
        let (may, is_abstract) = (space.operators.clone(), must.is_some());
        let sure = must.unwrap_or_else(|| may.clone());
        space.engine.follow(&may, &sure);
        space.go_forwards();
        trace("fwd", &space, space.reachable);
        let (reachable, overflow) = (space.reachable, space.out_of_range());
        space.is_exact = overflow == Set::EMPTY;
        let goals = space.winning(reachable, overflow, &sure);
        space.winnable = space.back_within(reachable, goals);
        trace("back", &space, space.winnable);
        let winnable = space.winnable;
        let is_open = (is_abstract
            && winnable != reachable
            && (space.winning(reachable, winnable, &may) != winnable
                || space.has_way_into(winnable)))
            || relocking.is_some_and(|relocking| {
                winnable != Set::EMPTY
                    && !(space.is_exact && relocking.is_harmless(&mut space, &sure))
            });
        for opening in space.task().opening.clone() {
            let target = if opening.wins { EVERYTHING } else { winnable };
            let layouts = space.leading(space.layouts, opening.guard, opening.effects, target);
            space.winnable_layouts = space.engine.sets.union(space.winnable_layouts, layouts);
        }
        space.engine.follow(&may, &[]);
        space.check().map(|()| (!is_open).then_some(space))
    }

    /// Whether an operator leads into the set from a reachable state outside it.
    fn has_way_into(&mut self, set: Set) -> bool {
        let outside = self.difference(self.reachable, set);
        let mut operators = self
            .operators
            .clone()
            .into_iter()
            .filter(|operator| !operator.wins);
        operators.any(|operator| {
            self.leading(outside, operator.guard, operator.effects, set) != Set::EMPTY
        })
    }

    /// Whether every answer so far can be believed.
    pub(crate) fn check(&self) -> Result<(), Limit> {
        self.engine.stopped.map_or(Ok(()), Err)
    }

    pub(crate) fn allow(&mut self, allowance: Allowance<'a>) {
        self.engine.allowance = allowance;
    }

    fn task(&self) -> &Task {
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
        self.reachable = self.engine.closure(self.engine.top(), begun);
    }

    /// The states in which the games of these layouts can begin.
    pub(crate) fn begin(&mut self, layouts: Set) -> Set {
        let openings = self
            .task()
            .opening
            .clone()
            .into_iter()
            .filter(|opening| !opening.wins);
        openings.fold(Set::EMPTY, |begun, opening| {
            let reached = self.targets(layouts, opening);
            self.engine.sets.union(begun, reached)
        })
    }

    /// The set, and the states of `within` in which one of the operators wins.
    pub(super) fn winning(&mut self, within: Set, set: Set, operators: &[Operator]) -> Set {
        operators
            .iter()
            .filter(|operator| operator.wins)
            .fold(set, |set, operator| {
                let wins_at_once = self.meeting(within, operator.guard);
                self.engine.sets.union(set, wins_at_once)
            })
    }

    /// The states of `within` from which the set can be reached.
    pub(super) fn back_within(&mut self, within: Set, set: Set) -> Set {
        self.engine.preimage(
            self.engine.top(),
            within,
            set,
            Relation::IDENTITY,
            Extent::Closure,
        )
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

    pub(super) fn leading(&mut self, from: Set, guard: Expr, effects: Effects, to: Set) -> Set {
        let (top, relation) = (
            self.engine.top(),
            self.engine.relations.relation(guard, effects),
        );
        relation.map_or(Set::EMPTY, |relation| {
            self.engine
                .preimage(top, from, to, relation, Extent::OneStep)
        })
    }

    pub(super) fn meeting(&mut self, set: Set, condition: Expr) -> Set {
        self.leading(set, condition, Effects::new(), EVERYTHING)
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
                let more = self.leading(from, version.guard, version.effects, to);
                self.engine.sets.union(sources, more)
            })
    }

    pub(super) fn targets(&mut self, from: Set, operator: Operator) -> Set {
        let (top, relation) = (
            self.engine.top(),
            self.engine
                .relations
                .relation(operator.guard, operator.effects),
        );
        relation.map_or(Set::EMPTY, |relation| {
            self.engine.image(top, from, relation, Extent::OneStep)
        })
    }

    /// A state of `to` that an operator leads to from one of its sources.
    pub(crate) fn successor(&mut self, source: &[i64], operator: usize, to: Set) -> Vec<i64> {
        let from = self.only(source);
        let targets =
            self.versions_of(operator)
                .into_iter()
                .fold(Set::EMPTY, |targets, version| {
                    let more = self.targets(from, version);
                    self.engine.sets.union(targets, more)
                });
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
        let future = self.engine.closure(self.engine.top(), set);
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
