//! The chance of winning a fight, and what a win costs.

mod exact;
#[cfg(test)]
mod tests;
mod wounds;

use crate::adventure::{Duel, Progress, Standing, View};
use crate::dice::{Dice, Roll};
use crate::world::{Adventure, Bounds, Strength, ThingId};

/// As [`Fight::work`] counts it: about a second. A larger fight is estimated.
const MOST_EXACT_WORK: u64 = 250_000_000;
/// An estimate plays fights until it has struck this many blows, or played this many fights.
const SAMPLED_BLOWS: u64 = 40_000_000;
const SAMPLED_FIGHTS: u64 = 200_000;

/// A weapon, or bare hands, against a monster.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pairing {
    pub(crate) weapon: Option<ThingId>,
    /// The player's, with the clothes that they start in.
    pub(crate) strength: Strength,
    pub(crate) monster: ThingId,
    pub(crate) fight: Fight,
}

/// A monster that has just woken, and a player at full health, however much that was drawn to be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fight {
    /// The player's health in it is the most that they can have.
    pub(crate) duel: Duel,
    least_health: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Odds {
    /// From 0 to 1, as is the chance of a standoff.
    pub(crate) win: f64,
    pub(crate) standoff: f64,
    /// The mean health lost in a win, or 0 if there is none.
    pub(crate) cost: f64,
    /// How many fights were played for an estimate. `None` if the odds are exact.
    pub(crate) sampled: Option<u64>,
}

/// Each weapon against each monster, in the order of the file. Bare hands come first, if the
/// player starts with no weapon.
pub(crate) fn pairings(world: &Adventure) -> impl Iterator<Item = Pairing> {
    // Chance puts nothing in the player's hands, so any seed will do.
    let start = Progress::draw(world, 0).state;
    let bare_hands = start.load().weapon.is_none().then_some(None);
    let weapons = world
        .things
        .iter()
        .filter(|(_, thing)| thing.weapon().is_some());
    let monsters = world
        .things
        .iter()
        .filter_map(|(id, thing)| Some((id, *thing.monster()?)));
    let monsters = Vec::from_iter(monsters);
    let arms = bare_hands
        .into_iter()
        .chain(weapons.map(|(id, _)| Some(id)));
    arms.flat_map(move |weapon| {
        let strength = View::new(world, &start).strength_with(weapon);
        monsters.clone().into_iter().map(move |(id, monster)| {
            let health = Standing {
                player: world.player.health.max.into(),
                monster: monster.health.into(),
            };
            Pairing {
                weapon,
                strength,
                monster: id,
                fight: Fight {
                    duel: Duel::new(strength, &monster, health),
                    least_health: world.player.health.min,
                },
            }
        })
    })
}

impl Fight {
    pub(crate) fn odds(&self) -> Odds {
        if exact::work(self) <= MOST_EXACT_WORK {
            exact::odds(self)
        } else {
            self.estimate(SAMPLED_BLOWS)
        }
    }

    /// At most how many steps of a few nanoseconds the odds take.
    pub(crate) fn work(&self) -> u64 {
        exact::work(self).min(MOST_EXACT_WORK)
    }

    fn health(&self) -> Bounds {
        Bounds {
            min: self.least_health,
            max: self.duel.start.player as u32,
        }
    }

    /// The dice are always the same, so that an estimate changes only when the world does.
    fn estimate(&self, most_blows: u64) -> Odds {
        let (mut dice, mut duel, health) = (Dice::new(0), self.duel, self.health());
        let (mut fights, mut blows, mut wins, mut standoffs, mut lost) = (0, 0, 0_u64, 0_u64, 0);
        while blows < most_blows && fights < SAMPLED_FIGHTS {
            duel.start.player = dice.between(health.min, health.max).into();
            let end = duel.fight(&mut dice, |_| blows += 1);
            fights += 1;
            if end.monster <= 0 {
                wins += 1;
                lost += duel.start.player - end.player;
            } else if end.player > 0 {
                standoffs += 1;
            }
        }
        Odds {
            win: wins as f64 / fights as f64,
            standoff: standoffs as f64 / fights as f64,
            cost: lost as f64 / wins.max(1) as f64,
            sampled: Some(fights),
        }
    }
}
