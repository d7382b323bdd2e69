//! Doors that the player locks again, left out of a state space and then shown not to matter.
//!
//! With such doors, a set of states has to say which key is behind which door, and that grows
//! faster than exponentially. So the space is first made without locking. Then comes an induction
//! on the order in which doors were locked. Take the last one: since then the player has passed
//! only doors that are unlocked now, whichever others are locked. If it can always be unlocked
//! again by steps that are never a mistake, all can, and locking changes nothing about what can be
//! won. That is asked of one door at a time, and so of few variables.

use std::collections::BTreeMap;

use super::diagram::Set;
use super::space::StateSpace;
use super::zones::Abstraction;
use crate::task::{Aspect, Effects, Expr, Expressions, Facts, Operator, Task, Var};
use crate::world::Verb;

/// An operator that asks after more locks is not relied on.
const MOST_LOCKS_OF_A_STEP: usize = 3;

/// The operators that were left out, by their lock.
pub(super) struct Relocking(BTreeMap<Var, Vec<Operator>>);

/// What the question is for one door.
struct Door<'a> {
    lock: Var,
    locking: &'a [Operator],
    /// The other doors. None of them is unlocked, so those that are locked are walls.
    walls: Vec<Var>,
}

impl Relocking {
    /// Disables the operators that lock a door for which unlocked is as good in every way.
    pub(super) fn leave_out(abstraction: &mut Abstraction, exact: &mut Task) -> Relocking {
        let mut left_out = BTreeMap::<_, Vec<_>>::new();
        for lock in 0..exact.variables.len() {
            let locks_it = |operator: &Operator| operator.effect_on(lock) == Some(Expr::TRUE);
            let is_dominated = matches!(exact.variables[lock].aspect, Aspect::Locked(_))
                && (0..exact.operators.len()).all(|one| is_matched_when_unlocked(exact, one, lock));
            if !is_dominated {
                continue;
            }
            if let Some(must) = &mut abstraction.must {
                must.retain(|operator| !locks_it(operator));
            }
            for operator in abstraction
                .task
                .operators
                .iter_mut()
                .filter(|one| locks_it(one))
            {
                left_out.entry(lock).or_default().push(operator.clone());
                operator.guard = Expr::FALSE;
            }
        }
        Relocking(left_out)
    }

    /// Whether, from any winnable state and with any doors locked again, the player can unlock the
    /// one that was locked last and still win. `sure` are the space's must operators.
    pub(super) fn is_harmless(&self, space: &mut StateSpace<'_>, sure: &[Operator]) -> bool {
        let mut locks = Vec::from_iter(self.0.keys().copied());
        locks.retain(|lock| space.allowing(space.winnable, &self.0[lock]) != Set::EMPTY);
        if locks.is_empty() {
            return true;
        }
        let lost = space.difference(space.reachable, space.winnable);
        let mut harmless = Vec::from_iter(sure.iter().filter(|one| !one.wins).cloned());
        harmless.retain(|operator| {
            let exprs = &mut space.engine.relations.task.exprs;
            as_if_unlocked(exprs, operator, &locks).is_some_and(|versions| {
                let mut versions = versions.iter();
                versions.all(|version| space.leading(space.winnable, version, lost) == Set::EMPTY)
            })
        });
        let at_stake = self.needing_doors(space, sure);
        let at_stake = space
            .engine
            .sets
            .relabel(at_stake, &|level, value| match locks.contains(&level) {
                true => Vec::from_iter(value..=1),
                false => vec![value],
            });
        locks.iter().all(|&lock| {
            let door = Door {
                lock,
                locking: &self.0[&lock],
                walls: Vec::from_iter(locks.iter().copied().filter(|&other| other != lock)),
            };
            let views = door.views(space.task());
            views.iter().any(|followed| {
                let stuck = door.stays_locked(space, followed, &harmless);
                space.intersection(stuck, at_stake) == Set::EMPTY
            })
        })
    }

    /// The winnable states, but for those that are won without any of these doors.
    fn needing_doors(&self, space: &mut StateSpace<'_>, sure: &[Operator]) -> Set {
        let mut doorless = sure.to_vec();
        doorless.retain(|operator| {
            let read = space.task().exprs.support(operator.expressions());
            read.iter().all(|variable| !self.0.contains_key(variable))
        });
        space.engine.follow(&[], &doorless);
        let wins = space.allowing(space.winnable, doorless.iter().filter(|one| one.wins));
        let as_good_as_won = space.back_within(space.winnable, wins);
        space.difference(space.winnable, as_good_as_won)
    }
}

impl Door<'_> {
    /// The variables to follow: what it takes to handle the key, or also what exits ask for.
    fn views(&self, task: &Task) -> Vec<Vec<Var>> {
        let (loose, clocks) = (task.loose_things(), task.clocks());
        let asked_by = |is_wanted: &dyn Fn(&Operator) -> bool| {
            let operators = task.operators.iter().filter(|one| is_wanted(one));
            let mut asked = task.exprs.support(operators.map(|one| one.guard));
            asked.retain(|&one| {
                !clocks.contains(&one) && task.variables[one].range.end() <= &1
                    || loose.contains(&one)
            });
            asked
        };
        let mut keys = asked_by(&|one| one.effect_on(self.lock).is_some());
        keys.retain(|one| loose.contains(one));
        let handling = asked_by(&|one| {
            matches!(one.command.verb(), Some(Verb::TAKE | Verb::DROP))
                && keys.iter().any(|&key| one.effect_on(key).is_some())
        });
        let passing = asked_by(&|one| {
            let mut locks = self.walls.iter().chain([&self.lock]);
            one.effect_on(task.here).is_some() && locks.all(|&lock| one.effect_on(lock).is_none())
        });
        let few = [&[task.here, self.lock][..], &self.walls, &keys, &handling].concat();
        let mut views = vec![few.clone(), [few, passing].concat()];
        for view in &mut views {
            // A new value has to be known from what is followed.
            while let Some(more) = unfollowed_source(task, view) {
                view.push(more);
            }
            view.sort_unstable();
            view.dedup();
        }
        views.dedup();
        views
    }

    /// At least the states, since the door was locked, from which it cannot surely be unlocked.
    fn stays_locked(
        &self,
        space: &mut StateSpace<'_>,
        followed: &[Var],
        harmless: &[Operator],
    ) -> Set {
        let loose = space.task().loose_things();
        let unfollowed = Vec::from_iter(loose.into_iter().filter(|one| !followed.contains(one)));
        let held = space.task().held();
        let mut values = space
            .engine
            .sets
            .values(space.reachable, space.task().variables.len());
        self.walls
            .iter()
            .for_each(|&wall| values[wall] = vec![0, 1]);
        unfollowed
            .iter()
            .for_each(|&thing| values[thing].push(held as i32 - 1));
        let anything = space.engine.sets.product(values.iter().cloned());
        values[self.lock] = vec![1];
        let still_locked = space.engine.sets.product(values.into_iter());
        let may = space.operators.clone();
        let exprs = &mut space.engine.relations.task.exprs;
        let mut loosened = |operator: &Operator| {
            let operator = self.within_walls(exprs, operator);
            projected(exprs, operator, followed)
        };
        let locking = Vec::from_iter(self.locking.iter().map(&mut loosened));
        let onwards = Vec::from_iter(may.iter().map(loosened).filter(|one| !self.unlocks(one)));
        let back = harmless.iter().filter_map(|operator| {
            let operator = self.within_walls(exprs, operator);
            regardless_of(exprs, operator, &unfollowed, held)
        });
        let back = Vec::from_iter(back);
        let (last, back): (Vec<_>, Vec<_>) = back.into_iter().partition(|one| self.unlocks(one));
        let [onwards, back] = [onwards, back].map(|operators| merged(exprs, operators));
        space.engine.follow(&onwards, &back);
        let locked = space.targets(anything, &locking);
        let later = space.engine.closure(locked);
        let at_the_door = space.allowing(still_locked, &last);
        let recovered = space.back_within(still_locked, at_the_door);
        space.difference(later, recovered)
    }

    fn unlocks(&self, operator: &Operator) -> bool {
        operator.effect_on(self.lock) == Some(Expr::FALSE)
    }

    /// The operator where it unlocks no other door.
    fn within_walls(&self, exprs: &mut Expressions, operator: &Operator) -> Operator {
        let mut operator = operator.clone();
        operator.effects.retain(|&mut (variable, _)| {
            let is_wall = self.walls.contains(&variable);
            if is_wall {
                operator.guard = exprs.and(operator.guard, !exprs.variable(variable));
            }
            !is_wall
        });
        operator
    }
}

/// The operator, and what it does to a state of the space that has unlocked what it finds locked.
fn as_if_unlocked(
    exprs: &mut Expressions,
    operator: &Operator,
    locks: &[Var],
) -> Option<Vec<Operator>> {
    let mut read = exprs.support(operator.expressions());
    read.retain(|variable| locks.contains(variable));
    (read.len() <= MOST_LOCKS_OF_A_STEP).then_some(())?;
    let mut versions = vec![operator.clone()];
    for lock in read {
        for mut version in versions.clone() {
            let is_locked = [(exprs.variable(lock), Expr::TRUE)];
            version.guard = exprs.substitute(version.guard, &mut version.effects, &is_locked);
            versions.push(version);
        }
    }
    Some(versions)
}

fn unfollowed_source(task: &Task, followed: &[Var]) -> Option<Var> {
    let effects = task.operators.iter().flat_map(|operator| &operator.effects);
    let values = effects.filter(|effect| followed.contains(&effect.0));
    let sources = task.exprs.support(values.map(|effect| effect.1));
    sources
        .into_iter()
        .find(|source| !followed.contains(source))
}

/// The operator without what it asks of other variables, and does to them.
fn projected(exprs: &mut Expressions, mut operator: Operator, followed: &[Var]) -> Operator {
    let is_followed = |&part: &Expr| {
        exprs
            .support([part])
            .iter()
            .all(|one| followed.contains(one))
    };
    let parts = Vec::from_iter(exprs.conjuncts(operator.guard).filter(is_followed));
    operator.guard = exprs.all(parts);
    operator
        .effects
        .retain(|effect| followed.contains(&effect.0));
    operator
}

/// The operator if it works wherever these things are. To free a hand, it may also drop one.
fn regardless_of(
    exprs: &mut Expressions,
    mut operator: Operator,
    things: &[Var],
    held: i64,
) -> Option<Operator> {
    let mut read = exprs.support(operator.expressions());
    read.retain(|variable| things.contains(variable));
    match read[..] {
        [] => {}
        [thing] if operator.command.verb() == Some(Verb::DROP) => {
            let is_held = exprs.is(exprs.variable(thing), held);
            operator.guard = exprs.and(operator.guard, is_held);
        }
        _ => return None,
    }
    // No operator that is kept tells one place that is not the hand from another.
    let elsewhere = exprs.constant(held - 1);
    let moves = operator.effects.iter_mut();
    moves
        .filter(|effect| things.contains(&effect.0))
        .for_each(|effect| effect.1 = elsewhere);
    Some(operator)
}

/// One operator for all that have the same effects.
fn merged(exprs: &mut Expressions, operators: Vec<Operator>) -> Vec<Operator> {
    let mut by_effects = BTreeMap::<Effects, Operator>::new();
    for operator in operators.into_iter().filter(|operator| !operator.wins) {
        let guard = operator.guard;
        let alike = by_effects
            .entry(operator.effects.clone())
            .or_insert(operator);
        alike.guard = exprs.or(alike.guard, guard);
    }
    by_effects.into_values().collect()
}

/// Whether some operator does with the door unlocked what this one does with it locked, or in
/// locking it: the same command, or waiting.
fn is_matched_when_unlocked(task: &mut Task, number: usize, lock: Var) -> bool {
    let operator = &task.operators[number];
    let (locked, sets) = (task.exprs.variable(lock), operator.effect_on(lock));
    if sets.is_none() && !task.exprs.support(operator.expressions()).contains(&lock) {
        return true;
    }
    let others = task
        .operators
        .iter()
        .filter(|other| other.command == operator.command || other.is_idler());
    let others = Vec::from_iter(
        others
            .filter(|other| {
                other.wins == operator.wins && other.effect_on(lock) != Some(Expr::TRUE)
            })
            .cloned(),
    );
    let exprs = &mut task.exprs;
    let values: &[Expr] = if sets == Some(Expr::TRUE) {
        &[Expr::TRUE, Expr::FALSE]
    } else {
        &[Expr::TRUE]
    };
    sets.is_none_or(|value| exprs.value(value).is_some())
        && values.iter().all(|&value| {
            let (mut theirs, mut facts) = (operator.effects.clone(), Facts::new());
            let guard = exprs.substitute(operator.guard, &mut theirs, &[(locked, value)]);
            theirs.retain(|effect| effect.0 != lock);
            exprs.assume(&mut facts, guard);
            facts.push((locked, Expr::FALSE));
            let is_idle = theirs.is_empty() && !operator.wins;
            guard == Expr::FALSE
                || is_idle
                || others.iter().any(|other| {
                    let mut mine = other.effects.clone();
                    let needed = exprs.substitute(other.guard, &mut mine, &facts);
                    let needed = exprs.substitute(needed, &mut mine, &facts);
                    mine.retain(|&mut (variable, value)| {
                        variable != lock && value != exprs.given(exprs.variable(variable), &facts)
                    });
                    needed == Expr::TRUE && mine == theirs
                })
        })
}
