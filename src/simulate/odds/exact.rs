//! The odds of a fight, worked out round by round.
//!
//! The blows of one side do not depend on those of the other. So it is enough to follow the wounds
//! of each apart: the player wins in a round if the monster falls in it and the player still stands.

use super::wounds::{Wounds, widest_spread};
use super::{Fight, Odds};
use crate::adventure::{D20, MOST_BLOWS, Swing};

const MOST_ROUNDS: u32 = MOST_BLOWS / 2;

pub(super) fn odds(fight: &Fight) -> Odds {
    let duel = &fight.duel;
    let vigilance = duel.vigilance.unwrap_or(0).min(D20);
    let monster_first = f64::from(vigilance) / f64::from(D20);
    let mut monster = Wounds::none(duel.player, duel.start.monster);
    let mut player = Wounds::none(duel.monster, duel.start.player);
    let (mut win, mut lost, mut undecided) = (0.0, 0.0, 1.0);
    let mut before = Survival::of(&player, fight);
    for _ in 0..rounds(fight) {
        let monster_falls = monster.take_blow();
        player.take_blow();
        let after = Survival::of(&player, fight);
        for (order, survival) in [(1.0 - monster_first, before), (monster_first, after)] {
            win += monster_falls * order * survival.chance;
            lost += monster_falls * order * survival.wounds;
        }
        undecided = monster.chances().map(|(_, chance)| chance).sum::<f64>() * after.chance;
        // What is still open cannot change a digit of the result.
        if undecided <= win * f64::EPSILON / 16.0 {
            undecided = 0.0;
            break;
        }
        before = after;
    }
    Odds {
        // Rounding must neither spoil a certainty nor make one.
        win: if is_sure_win(fight) {
            1.0
        } else {
            win.min(1.0_f64.next_down())
        },
        standoff: if is_sure_standoff(fight) {
            1.0
        } else {
            undecided.min(1.0_f64.next_down())
        },
        cost: if win > 0.0 { lost / win } else { 0.0 },
        sampled: None,
    }
}

/// At most how many chances [`odds`] works out.
pub(super) fn work(fight: &Fight) -> u64 {
    let (duel, rounds) = (&fight.duel, rounds(fight));
    // A stretch of rounds counts as its dearest one, so that this is quick for a long fight too.
    let stretch = rounds.div_ceil(50);
    let of_side = |swing, health| {
        let firsts = (1..=rounds).step_by(stretch as usize);
        let spreads = firsts.map(|first| widest_spread(swing, health, first..first + stretch));
        spreads.sum::<u64>() * u64::from(stretch)
    };
    of_side(duel.player, duel.start.monster) + of_side(duel.monster, duel.start.player)
}

/// The most rounds that the fight can last.
fn rounds(fight: &Fight) -> u32 {
    let duel = &fight.duel;
    if duel.is_harmless() {
        return 1;
    }
    let to_win = most_blows_to_fell(duel.player, duel.start.monster);
    let to_lose = most_blows_to_fell(duel.monster, duel.start.player);
    to_win.min(to_lose).min(MOST_ROUNDS)
}

fn most_blows_to_fell(swing: Swing, health: i64) -> u32 {
    match swing.damage(swing.rolls().min) {
        0 => u32::MAX,
        least => (health as u32).div_ceil(least),
    }
}

/// Whether the player wins even with the worst rolls, the least health and the second blow.
fn is_sure_win(fight: &Fight) -> bool {
    let blows = most_blows_to_fell(fight.duel.player, fight.duel.start.monster);
    let most_wounds = u64::from(blows) * u64::from(fight.duel.monster.most_damage());
    blows <= MOST_ROUNDS && most_wounds < fight.least_health.into()
}

/// Whether both sides outlast the fight even if every blow is the hardest.
fn is_sure_standoff(fight: &Fight) -> bool {
    let outlasts = |health: i64, swing: Swing| {
        i64::from(swing.most_damage()) * i64::from(MOST_ROUNDS) < health
    };
    let duel = &fight.duel;
    outlasts(duel.start.monster, duel.player) && outlasts(fight.least_health.into(), duel.monster)
}

/// The player after some blows, over their whole range of health.
#[derive(Clone, Copy, Default)]
struct Survival {
    chance: f64,
    /// The mean wounds of those who stand, times the chance.
    wounds: f64,
}

impl Survival {
    fn of(player: &Wounds, fight: &Fight) -> Survival {
        let health = fight.health();
        let healths = f64::from(health.max - health.min + 1);
        let mut survival = Survival::default();
        for (wounds, chance) in player.chances() {
            let standing = chance * f64::from(health.max - wounds).min(healths);
            survival.chance += standing;
            survival.wounds += standing * f64::from(wounds);
        }
        Survival {
            chance: survival.chance / healths,
            wounds: survival.wounds / healths,
        }
    }
}
