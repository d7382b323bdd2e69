//! Which things to carry out for a score. A relaxation sees that taking one raises the score, but
//! not how many it takes, so a search is told.

use crate::world::logic::{Comparison, Condition, Number, Operand, Term};
use crate::world::{Adventure, Placement, ThingId};

/// The goal, and also things to carry that give its score and fit the smallest bag. They are chosen
/// greedily, so `None` proves nothing.
pub(super) fn goal_with_loot(world: &Adventure, goal: &Condition) -> Option<Condition> {
    let wanted = wanted_score(goal)?;
    let value = |id: ThingId| i64::from(world.things[id].value);
    let weight = |id: ThingId| i64::from(world.things[id].weight);
    let is_loot = |&id: &ThingId| {
        let thing = &world.things[id];
        thing.value > 0 && thing.is_portable() && thing.at != Placement::Offstage
    };
    let mut candidates = Vec::from_iter(world.things.ids().filter(is_loot));
    let density = |id: ThingId| value(id) as f64 / (weight(id) as f64).max(0.5);
    candidates.sort_by(|&one, &other| density(other).total_cmp(&density(one)));

    let mut room_left = i64::from(world.player.capacity.min);
    let (mut load, mut surplus) = (Vec::new(), wanted.checked_neg()?);
    for id in candidates {
        if surplus < 0 && weight(id) <= room_left {
            load.push(id);
            surplus += value(id);
            room_left -= weight(id);
        }
    }
    (surplus >= 0).then_some(())?;
    load.sort_by_key(|&id| value(id));
    let mut parts = vec![goal.clone()];
    for id in load {
        if value(id) <= surplus {
            surplus -= value(id);
        } else {
            parts.push(Condition::In(Operand::Thing(id), Operand::Player));
        }
    }
    Some(Condition::All(parts.into()))
}

fn wanted_score(goal: &Condition) -> Option<i64> {
    let only = |sum: &[Term]| match sum {
        [term] if !term.negative => Some(term.number),
        _ => None,
    };
    match goal {
        Condition::All(parts) => parts.iter().find_map(wanted_score),
        Condition::Compare(left, comparison, right) => {
            match (only(left)?, comparison, only(right)?) {
                (Number::Score, Comparison::AtLeast, Number::Literal(least)) => Some(least),
                (Number::Score, Comparison::Greater, Number::Literal(below)) => {
                    below.checked_add(1)
                }
                _ => None,
            }
        }
        _ => None,
    }
}
