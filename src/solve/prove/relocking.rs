//! Doors that the player locks again, left out of a state space and then shown not to matter.
//!
//! With such doors, a set of states has to say which key is behind which door, and that grows
//! faster than exponentially. So the space is first made without locking. Then comes an induction
//! on the order in which doors were locked. Take the last one: since then the player has passed
//! only doors that are unlocked now, whichever others may be locked. If it can always be unlocked
//! again without losing the game, all can, and locking changes nothing about what can be won.

use super::diagram::Set;
use super::space::StateSpace;
use super::zones::Abstraction;
use crate::task::{Aspect, Expr, Facts, Operator, Task, Var};

/// The value of a lock that was locked again. It plays as 1 does.
const RELOCKED: i32 = 2;

pub(super) struct Relocking {
    /// The operators that were left out, each with its lock.
    operators: Vec<(Var, Operator)>,
}

impl Relocking {
    /// Disables the operators that lock a door for which unlocked is as good in every way.
    pub(super) fn leave_out(abstraction: &mut Abstraction, exact: &mut Task) -> Option<Relocking> {
        let task = &mut abstraction.task;
        let is_lock =
            |&variable: &Var| matches!(task.variables[variable].aspect, Aspect::Locked(_));
        let mut operators = Vec::new();
        for lock in Vec::from_iter((0..task.variables.len()).filter(is_lock)) {
            if exact
                .operators
                .clone()
                .iter()
                .all(|operator| is_matched_when_unlocked(exact, operator, lock))
            {
                abstraction
                    .must
                    .iter_mut()
                    .for_each(|must| must.retain(|one| one.effect_on(lock) != Some(Expr::TRUE)));
                for operator in task
                    .operators
                    .iter_mut()
                    .filter(|one| one.effect_on(lock) == Some(Expr::TRUE))
                {
                    operators.push((lock, operator.clone()));
                    operator.guard = Expr::FALSE;
                }
            }
        }
        (!operators.is_empty()).then_some(Relocking { operators })
    }

    /// Whether, from any winnable state and with any doors locked again, the player can unlock the
    /// one that was locked last and still win.
    pub(super) fn is_harmless(&self, space: &mut StateSpace<'_>, sure: &[Operator]) -> bool {
        let mut locks = Vec::from_iter(self.operators.iter().map(|pair| pair.0));
        locks.dedup();
        let top = space.engine.top();
        let with_walls = |space: &mut StateSpace<'_>, set| {
            space
                .engine
                .sets
                .with_alias(set, top, &locks, (0, RELOCKED))
        };
        let hopeful = with_walls(space, space.winnable);
        let g = std::env::var("GHOST").unwrap_or_default();
        space.engine.follow(&space.operators, sure);
        locks.iter().all(|&lock| {
            let t = std::time::Instant::now();
            // Each door keeps the rest of its own operators' effects, such as a timer's tick.
            let mut locked = Set::EMPTY;
            for (_, operator) in self.operators.iter().filter(|pair| pair.0 == lock) {
                let mut operator = operator.clone();
                operator.effects.retain(|effect| effect.0 != lock);
                let more = space.targets(space.winnable, operator);
                locked = space.engine.sets.union(locked, more);
            }
            let locked = with_walls(space, locked);
            let is_unlocked = !space.engine.relations.task.exprs.variable(lock);
            let unlocked = space.meeting(locked, is_unlocked);
            let locked = space.difference(locked, unlocked);
            let opens_a_wall = |operator: &&Operator| {
                operator
                    .effects
                    .iter()
                    .any(|effect| effect.0 != lock && locks.contains(&effect.0))
            };
            let recovery = Vec::from_iter(
                sure.iter()
                    .filter(|operator| !opens_a_wall(operator))
                    .cloned(),
            );
            let mut going = space.operators.clone();
            if g == "2" {
                going
                    .iter_mut()
                    .filter(|o| o.effect_on(lock).is_some())
                    .for_each(|o| o.guard = Expr::FALSE);
            }
            if !g.is_empty() {
                space.engine.follow(&going, &recovery);
            }
            let later = space.engine.closure(top, locked);
            let later = space.intersection(later, hopeful);
            let t1 = t.elapsed();
            let mut done = space.meeting(later, is_unlocked);
            if g == "2" {
                for o in sure.iter().filter(|o| o.effect_on(lock).is_some()) {
                    let m = space.leading(later, o.guard, o.effects.clone(), hopeful);
                    done = space.engine.sets.union(done, m);
                }
            }
            let done = space.winning(later, done, sure);
            let ok = space.back_within(later, done) == later;
            if std::env::var("TRACE").is_ok() {
                eprintln!("ghost {lock} {t1:.2?} {:.2?} {ok}", t.elapsed());
            }
            ok
        })
    }
}

/// Whether some operator does with the door unlocked what this one does with it locked, or in
/// locking it: the same command, or waiting.
fn is_matched_when_unlocked(task: &mut Task, operator: &Operator, lock: Var) -> bool {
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
