//! How a fight can end, whatever the dice, worked out without playing a blow.
//!
//! A blow's damage can be any whole number between its least and its most, so the damage of several
//! blows can be any whole number between as many of the least and as many of the most.

use std::ops::RangeInclusive;

use crate::adventure::{D20, Duel, MOST_BLOWS, Standing, Swing};
use crate::world::{Adventure, Monster, Strength};

/// The blows that each side strikes before a standoff.
const BLOWS_EACH: i64 = MOST_BLOWS as i64 / 2;

fn least(swing: Swing) -> i64 {
    swing.damage(swing.rolls().min).into()
}

fn most(swing: Swing) -> i64 {
    swing.most_damage().into()
}

fn damage_of(blows: i64, swing: Swing, health: i64) -> RangeInclusive<i64> {
    blows * least(swing)..=(blows * most(swing)).min(health - 1)
}

/// How many blows the player can take to win.
fn winning_blows(duel: &Duel) -> Option<RangeInclusive<i64>> {
    let short_of_death = duel.start.monster - 1;
    let fewest = short_of_death.checked_div(most(duel.player))? + 1;
    let slowest = short_of_death
        .checked_div(least(duel.player))
        .map_or(BLOWS_EACH, |blows| blows + 1);
    (fewest <= BLOWS_EACH).then(|| fewest..=slowest.min(BLOWS_EACH))
}

fn may_strike_first(duel: &Duel) -> bool {
    duel.vigilance.is_none_or(|vigilance| vigilance < D20)
}

/// The least health that a win costs. `None` if no dice win.
pub(super) fn cheapest_win(duel: &Duel) -> Option<i64> {
    let blows_taken = winning_blows(duel)?.start() - i64::from(may_strike_first(duel));
    Some(blows_taken * least(duel.monster)).filter(|&cost| cost < duel.start.player)
}

/// Every cost of a win, in rising order, whether or not the monster strikes first.
pub(super) fn winning_costs(duel: &Duel, monster_may_start: bool) -> impl Iterator<Item = i64> {
    let blows = winning_blows(duel).map(|blows| {
        blows.start() - i64::from(may_strike_first(duel))
            ..=blows.end() - i64::from(!monster_may_start)
    });
    let (swing, health, mut next) = (duel.monster, duel.start.player, 0);
    let ranges = blows
        .into_iter()
        .flatten()
        .map(move |blows| damage_of(blows, swing, health));
    ranges
        .take_while(|range| !range.is_empty())
        .flat_map(move |range| {
            let first = next.max(*range.start());
            next = next.max(range.end() + 1);
            first..=*range.end()
        })
}

/// The damage that the player and the monster can have taken in a standoff.
pub(super) fn standoff(duel: &Duel) -> Option<[RangeInclusive<i64>; 2]> {
    let Standing { player, monster } = duel.start;
    let damage = [
        damage_of(BLOWS_EACH, duel.monster, player),
        damage_of(BLOWS_EACH, duel.player, monster),
    ];
    Some(damage).filter(|damage| damage.iter().all(|range| !range.is_empty()))
}

fn mean_and_variance(swing: Swing) -> (f64, f64) {
    let rolls = swing.rolls();
    let share_that_hurts = (most(swing) as f64 / f64::from(rolls.max - rolls.min + 1)).min(1.0);
    let spread = (most(swing) - least(swing) + 1) as f64;
    (
        (least(swing).max(1) + most(swing)) as f64 / 2.0 * share_that_hurts,
        (spread * spread - 1.0) / 12.0,
    )
}

/// Roughly by how many standard deviations a win at this cost is dearer than the usual one. It only
/// guides the choice between ways, and no proof rests on it.
pub(super) fn deviation(duel: &Duel, cost: i64) -> f64 {
    let (dealt, dealt_variance) = mean_and_variance(duel.player);
    let (taken, taken_variance) = mean_and_variance(duel.monster);
    let blows = duel.start.monster as f64 / dealt;
    let blows_variance = blows * dealt_variance / (dealt * dealt) + 0.25;
    let variance = blows * taken_variance + taken * taken * blows_variance;
    (cost as f64 - blows * taken) / variance.sqrt().max(0.5)
}

/// A fight that begins with the monster waking, unhurt.
pub(super) fn ambush(player: Strength, health: u32, monster: &Monster) -> Duel {
    Duel::new(
        player,
        monster,
        Standing {
            player: health.into(),
            monster: monster.health.into(),
        },
    )
}

/// The defence of all that can be worn in a world.
#[derive(Clone, Copy)]
pub(super) struct FullArmour(u32);

impl FullArmour {
    pub(super) fn of(world: &Adventure) -> FullArmour {
        let clothes = world.things.values().filter_map(|thing| thing.clothing);
        FullArmour(clothes.fold(0, |sum, clothing| clothing.defence.saturating_add(sum)))
    }

    pub(super) fn over(self, strength: Strength) -> Strength {
        Strength {
            defence: strength.defence.saturating_add(self.0),
            ..strength
        }
    }
}
