//! The order of the variables in a decision diagram, which decides its size and its cost.
//!
//! What nearly every operator touches goes to the bottom: the player's room, the load and timers.
//! The flags of the game's progress come next, and the places of things last, since given that
//! progress they are all but independent. Each lot goes upwards as the game does.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use crate::solve::relaxation::{Reach, Relaxation};
use crate::task::{Aspect, Expr, Task, Var};

/// A variable is a hub if it shares an operator with more than this share of all.
const SHARE_OF_A_HUB: f64 = 0.6;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Room,
    /// By how many operators touch it.
    Hub(Reverse<usize>),
    /// By the fewest turns in which it can change.
    Progress(u32),
    Thing(u32),
}

/// From the bottom up.
pub(super) fn order(task: &Task, relaxation: &Relaxation) -> Vec<Var> {
    let mut reach = Reach::default();
    relaxation.explore_layouts(task, &mut reach);
    let count = task.variables.len();
    let mut partners = vec![FxHashSet::<Var>::default(); count];
    let mut uses = vec![0; count];
    let mut first_change = vec![u32::MAX; count];
    let operators = task.operators.iter().enumerate();
    for (number, operator) in operators.filter(|(number, _)| relaxation.may_apply(*number, &reach))
    {
        let written = operator
            .effects
            .iter()
            .map(|effect| task.exprs.variable(effect.0));
        let touched = task.exprs.support(operator.expressions().chain(written));
        for &variable in &touched {
            partners[variable].extend(&touched);
            uses[variable] += 1;
        }
        for &(variable, _) in &operator.effects {
            first_change[variable] =
                first_change[variable].min(relaxation.turns_to(number, &reach));
        }
    }
    let loose = task.loose_things();
    let idlers = task.operators.iter().filter(|operator| operator.is_idler());
    let timed = task
        .exprs
        .support(idlers.flat_map(|idler| idler.expressions()));
    let mut order = Vec::from_iter(0..count);
    order.sort_by_key(|&variable| {
        let is_hub = partners[variable].len() as f64 > SHARE_OF_A_HUB * count as f64;
        let is_thing = loose.contains(&variable) && !timed.contains(&variable);
        match (is_thing, is_hub) {
            _ if variable == task.here => Rank::Room,
            (false, true) => Rank::Hub(Reverse(uses[variable])),
            (false, false) => Rank::Progress(first_change[variable]),
            (true, true) => Rank::Thing(0),
            (true, false) => Rank::Thing(first_change[variable]),
        }
    });
    order
}

/// A door that can be locked again is no progress, and goes just above its key.
pub(super) fn with_doors_by_keys(task: &Task, mut order: Vec<Var>) -> Vec<Var> {
    let loose = task.loose_things();
    for (lock, variable) in task.variables.iter().enumerate() {
        let Aspect::Locked(door) = variable.aspect else {
            continue;
        };
        let operators = task.operators.iter();
        let locking = operators.filter(|one| one.effect_on(lock) == Some(Expr::TRUE));
        let asked = task.exprs.support(locking.map(|one| one.guard));
        // A lamp may be asked for too, but lies lower.
        let is_key = |one: &&Var| asked.contains(one) && loose.contains(one);
        let Some(&key) = order.iter().rfind(is_key) else {
            continue;
        };
        let is_part =
            |one: &mut Var| *one == lock || task.variables[*one].aspect == Aspect::Open(door);
        let parts = Vec::from_iter(order.extract_if(.., is_part));
        let above = order
            .iter()
            .position(|&one| one == key)
            .map_or(0, |at| at + 1);
        order.splice(above..above, parts);
    }
    order
}
