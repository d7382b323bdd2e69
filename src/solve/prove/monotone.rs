//! Which operators are never a mistake, shown one operator at a time and so for a world of any size.
//!
//! An operator is safe if another one undoes it, or if it only sets flags to values that are at
//! least as good: whatever can be done with the worse value can be done with the better one.

use rustc_hash::FxHashMap;

use super::rooms::RoomGraph;
use crate::solve::budget::{Allowance, Limit};
use crate::task::{Command, Effects, Expr, Expressions, Facts, Op, Operator, Task, Var};

/// How many disjunctions of a guard are split into cases.
const MOST_SPLITS: usize = 3;
/// How many operators are tried as the inverse of one.
const MOST_INVERSES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Risk {
    /// It never leads from a state that can be won to one that cannot.
    Safe,
    /// It leads to a part of the map from which no way leads on to a win.
    Trap,
    Unknown,
}

struct Prover<'a> {
    task: &'a Task,
    exprs: Expressions,
    rooms: &'a RoomGraph,
    readers: Vec<Vec<usize>>,
    writers: Vec<Vec<usize>>,
    /// The moves that are not free, by the zones that they lead from and to.
    crossings: FxHashMap<(u32, u32), Vec<usize>>,
    by_command: FxHashMap<(Command, Option<i64>), Vec<usize>>,
    is_better: FxHashMap<(Var, Expr), bool>,
}

/// One for each operator.
pub(crate) fn risks(task: &Task, allowance: Allowance<'_>) -> Result<Vec<Risk>, Limit> {
    let rooms = RoomGraph::of(task);
    let mut prover = Prover::new(task, &rooms);
    let risks = task.operators.iter().map(|operator| {
        let (from, to) = (task.room_of(operator), task.destination_of(operator));
        Ok(match (from, to) {
            _ if operator.wins || from.is_some_and(|room| !rooms.is_hopeful(room)) => Risk::Safe,
            (_, Some(room)) if !rooms.is_hopeful(room) => Risk::Trap,
            (Some(from), Some(to))
                if rooms.zone(from) == rooms.zone(to) && RoomGraph::is_free(task, operator) =>
            {
                Risk::Safe
            }
            _ => {
                allowance.check(prover.exprs.bytes())?;
                if prover.is_safe(operator, operator.guard, MOST_SPLITS) {
                    Risk::Safe
                } else {
                    Risk::Unknown
                }
            }
        })
    });
    risks.collect()
}

impl<'a> Prover<'a> {
    fn new(task: &'a Task, rooms: &'a RoomGraph) -> Prover<'a> {
        let mut prover = Prover {
            task,
            rooms,
            exprs: task.exprs.clone(),
            readers: vec![Vec::new(); task.variables.len()],
            writers: vec![Vec::new(); task.variables.len()],
            crossings: FxHashMap::default(),
            by_command: FxHashMap::default(),
            is_better: FxHashMap::default(),
        };
        for (number, operator) in task
            .operators
            .iter()
            .enumerate()
            .filter(|(_, one)| !RoomGraph::is_free(task, one))
        {
            let room = task.room_of(operator);
            prover
                .by_command
                .entry((operator.command, room))
                .or_default()
                .push(number);
            task.exprs
                .support(operator.expressions())
                .into_iter()
                .for_each(|read| prover.readers[read].push(number));
            match (room, task.destination_of(operator)) {
                (Some(from), Some(to)) => prover
                    .crossings
                    .entry((rooms.zone(from), rooms.zone(to)))
                    .or_default()
                    .push(number),
                _ => operator
                    .effects
                    .iter()
                    .for_each(|effect| prover.writers[effect.0].push(number)),
            }
        }
        prover
    }

    /// What an expression comes to wherever the guard holds.
    fn under(&mut self, facts: &Facts, expr: Expr) -> Expr {
        let once = self.exprs.given(expr, facts);
        self.exprs.given(once, facts)
    }

    fn facts_of(&mut self, guard: Expr) -> Facts {
        let mut facts = Facts::new();
        self.exprs.assume(&mut facts, guard);
        facts
    }

    fn is_safe(&mut self, operator: &Operator, guard: Expr, splits: usize) -> bool {
        let (task, facts) = (self.task, self.facts_of(guard));
        let from = self
            .exprs
            .pins(guard)
            .find(|pin| pin.0 == task.here)
            .map(|pin| pin.1);
        let inverses = match (from, task.destination_of(operator)) {
            (Some(from), Some(to)) => self
                .crossings
                .get(&(self.rooms.zone(to), self.rooms.zone(from))),
            _ => operator
                .effects
                .iter()
                .map(|effect| &self.writers[effect.0])
                .min_by_key(|writers| writers.len()),
        };
        let inverses = Vec::from_iter(
            inverses
                .into_iter()
                .flatten()
                .take(MOST_INVERSES)
                .map(|&one| &task.operators[one]),
        );
        if self.ends_no_worse(&facts, from, &operator.effects)
            || inverses
                .into_iter()
                .any(|inverse| self.undoes(&facts, from, operator, inverse))
        {
            return true;
        }
        let is_disjunction = |part: &Expr| part.is_negated() && self.exprs.op(*part) == Op::All;
        let Some(choice) = self
            .exprs
            .conjuncts(guard)
            .find(is_disjunction)
            .filter(|_| splits > 0)
        else {
            return false;
        };
        self.exprs
            .arguments(choice)
            .to_vec()
            .into_iter()
            .all(|ruled_out| {
                let case = self.exprs.and(guard, !ruled_out);
                let case = self.exprs.propagate(case, &mut Effects::new());
                case == Expr::FALSE || self.is_safe(operator, case, splits - 1)
            })
    }

    /// Between the two the player may walk freely within a zone.
    fn undoes(
        &mut self,
        facts: &Facts,
        from: Option<i64>,
        operator: &Operator,
        inverse: &Operator,
    ) -> bool {
        let (task, mut between) = (self.task, operator.effects.clone());
        if inverse.expressions().any(|expr| self.exprs.has_dice(expr)) {
            return false;
        }
        let at = task
            .destination_of(operator)
            .or(from.filter(|_| operator.effect_on(task.here).is_none()));
        if let (Some(at), Some(wanted)) = (at, task.room_of(inverse))
            && self.rooms.zone(at) == self.rooms.zone(wanted)
        {
            between.retain(|effect| effect.0 != task.here);
            between.push((task.here, self.exprs.constant(wanted)));
        }
        let changes = Facts::from_iter(
            between
                .iter()
                .map(|&(variable, value)| (self.exprs.variable(variable), value)),
        );
        let mut both = inverse.effects.clone();
        let guard = self.exprs.substitute(inverse.guard, &mut both, &changes);
        both.extend(
            between
                .into_iter()
                .filter(|effect| inverse.effect_on(effect.0).is_none()),
        );
        self.under(facts, guard) == Expr::TRUE && self.ends_no_worse(facts, from, &both)
    }

    fn ends_no_worse(&mut self, facts: &Facts, from: Option<i64>, effects: &Effects) -> bool {
        effects.iter().all(|&(variable, value)| {
            let value = self.under(facts, value);
            let is_unchanged = self.exprs.equal(value, self.exprs.variable(variable));
            self.under(facts, is_unchanged) == Expr::TRUE
                || match (from, self.exprs.value(value)) {
                    (Some(from), Some(to)) if variable == self.task.here => {
                        self.rooms.zone(from) == self.rooms.zone(to)
                    }
                    (_, Some(_)) => self.is_better(variable, value),
                    (_, None) => false,
                }
        })
    }

    /// Whether a flag's having this value simulates its having the other.
    fn is_better(&mut self, flag: Var, value: Expr) -> bool {
        if let Some(&known) = self.is_better.get(&(flag, value)) {
            return known;
        }
        let (task, variable) = (self.task, &self.task.variables[flag]);
        let is_flag = variable.range == (0..=1) && variable.is_bounded && flag != task.here;
        let is_better = is_flag
            && self.readers[flag].clone().into_iter().all(|number| {
                let operator = &task.operators[number];
                let siblings = self.by_command[&(operator.command, task.room_of(operator))].clone();
                let only_sets_it =
                    !operator.wins && operator.effects.iter().all(|effect| effect.0 == flag);
                only_sets_it
                    || siblings.into_iter().any(|sibling| {
                        self.simulates(&task.operators[sibling], operator, flag, value)
                    })
            });
        *self.is_better.entry((flag, value)).or_insert(is_better)
    }

    /// Whether one operator, with the flag at this value, does all that the other does without.
    fn simulates(&mut self, one: &Operator, other: &Operator, flag: Var, value: Expr) -> bool {
        let (mut mine, mut theirs, variable) = (
            one.effects.clone(),
            other.effects.clone(),
            self.exprs.variable(flag),
        );
        let given = self
            .exprs
            .substitute(other.guard, &mut theirs, &[(variable, !value)]);
        let needed = self
            .exprs
            .substitute(one.guard, &mut mine, &[(variable, value)]);
        let facts = self.facts_of(given);
        mine.retain(|effect| *effect != (flag, value));
        if mine.iter().all(|effect| effect.0 != flag) {
            theirs.retain(|effect| effect.0 != flag);
        }
        given == Expr::FALSE
            || (one.wins == other.wins
                && mine == theirs
                && self.under(&facts, needed) == Expr::TRUE)
    }
}
