//! The most valuable load that fits in a bag.

use crate::world::{Adventure, ThingId};

/// With more things times capacity than this, the load is chosen greedily.
const LARGEST_TABLE: usize = 200_000;

pub(super) struct Load {
    /// These fit together.
    pub(super) things: Vec<ThingId>,
    pub(super) value: i128,
    /// No load is worth more than this.
    pub(super) ceiling: i128,
}

pub(super) fn best_load(world: &Adventure, mut things: Vec<ThingId>, capacity: u32) -> Load {
    let value = |id: &ThingId| u64::from(world.things[*id].value);
    let weight = |id: &ThingId| u64::from(world.things[*id].weight);
    things.retain(|id| value(id) > 0 && weight(id) <= capacity.into());
    things.sort_by(|one, other| (value(other) * weight(one)).cmp(&(value(one) * weight(other))));
    let all_fit = things.iter().map(weight).sum::<u64>() <= capacity.into();
    let is_exact = !all_fit && things.len() * (capacity as usize + 1) <= LARGEST_TABLE;
    let mut ceiling = None;
    if is_exact {
        things = knapsack(world, &things, capacity as usize);
    } else {
        let (mut left, mut sum) = (u64::from(capacity), 0);
        things.retain(|id| {
            let fits = weight(id) <= left;
            if fits {
                (left, sum) = (left - weight(id), sum + value(id));
            } else {
                ceiling.get_or_insert(sum + value(id) * left / weight(id));
            }
            fits
        });
    }
    let total = things.iter().map(value).sum::<u64>();
    Load {
        things,
        value: total.into(),
        ceiling: ceiling.unwrap_or(total).into(),
    }
}

fn knapsack(world: &Adventure, things: &[ThingId], capacity: usize) -> Vec<ThingId> {
    // Row n has the best value of the first n things for each capacity.
    let mut rows = vec![vec![0_u64; capacity + 1]];
    for &id in things {
        let (thing, last) = (&world.things[id], &rows[rows.len() - 1]);
        let with = |room: usize| {
            room.checked_sub(thing.weight as usize)
                .map_or(0, |left| last[left] + u64::from(thing.value))
        };
        rows.push(
            (0..=capacity)
                .map(|room| last[room].max(with(room)))
                .collect(),
        );
    }
    let (mut chosen, mut room) = (Vec::new(), capacity);
    for (position, &id) in things.iter().enumerate().rev() {
        if rows[position + 1][room] != rows[position][room] {
            chosen.push(id);
            room -= world.things[id].weight as usize;
        }
    }
    chosen
}
