//! The order of the variables in a decision diagram, which decides its size and its cost.
//!
//! What nearly every operator touches goes to the bottom: the player's room, the load and timers.
//! The flags of the game's progress come next, and the places of things last, since given that
//! progress they are all but independent. Each lot goes upwards as the game does.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use crate::solve::relaxation::{Reach, Relaxation};
use crate::task::{Task, Var};

/// A variable is a hub if it shares an operator with more than this share of all.
const SHARE_OF_A_HUB: f64 = 0.6;

/// From the bottom up.
pub(super) fn order(task: &Task, relaxation: &Relaxation) -> Vec<Var> {
    let mut reach = Reach::default();
    relaxation.explore_layouts(task, &mut reach);
    let count = task.variables.len();
    let mut partners = vec![FxHashSet::<Var>::default(); count];
    let (mut uses, mut first_change) = (vec![0; count], vec![u32::MAX; count]);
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
    // A thing that only rules move is as much a part of the progress as a flag is.
    let effects = task.operators.iter().flat_map(|operator| &operator.effects);
    let can_lie_anywhere = |effect: &&(Var, _)| task.exprs.support([effect.1]).contains(&task.here);
    let loose = effects
        .filter(|effect| task.variables[effect.0].aspect.is_place())
        .filter(can_lie_anywhere);
    let loose = FxHashSet::from_iter(loose.map(|effect| effect.0));
    let mut order = Vec::from_iter(0..count);
    order.sort_by_key(|&variable| {
        let is_hub = partners[variable].len() as f64 > SHARE_OF_A_HUB * count as f64;
        let rank = (
            !is_hub,
            Reverse(uses[variable] * usize::from(is_hub)),
            first_change[variable],
        );
        (variable != task.here, loose.contains(&variable), rank)
    });
    if let Ok(x) = std::env::var("PERM") {
        let p: Vec<usize> = x.split(',').map(|n| n.parse().unwrap()).collect();
        return p
            .iter()
            .copied()
            .chain((0..count).filter(|n| !p.contains(n)))
            .map(|n| order[n])
            .collect();
    }
    order
}
