//! The arithmetic of a fight, which play, the odds and the solver share.

use super::D20;
use crate::dice::Roll;
use crate::world::{Bounds, Monster, Strength};

/// After this many blows a fight is a standoff.
pub(crate) const MOST_BLOWS: u32 = 20_000;

/// A fight that is about to begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Duel {
    pub(crate) player: Swing,
    pub(crate) monster: Swing,
    pub(crate) start: Standing,
    /// The player strikes first if a d20 is greater. `None` if the player attacked, and is sure to.
    pub(crate) vigilance: Option<u32>,
}

/// The health of both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Standing {
    pub(crate) player: i64,
    pub(crate) monster: i64,
}

/// The blows of one side against the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Swing {
    attack: u32,
    blocked: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Blow {
    pub(crate) by_player: bool,
    pub(crate) damage: u32,
    /// The health of the side that was struck, which may be below zero.
    pub(crate) health_left: i64,
}

impl Swing {
    pub(crate) fn new(striker: Strength, target: Strength) -> Swing {
        Swing {
            attack: striker.attack,
            blocked: target.defence,
        }
    }

    /// The rolls of a blow, all equally likely.
    pub(crate) fn rolls(self) -> Bounds {
        Bounds {
            min: (4 * self.attack).div_ceil(5),
            max: 6 * self.attack / 5,
        }
    }

    pub(crate) fn damage(self, roll: u32) -> u32 {
        roll.saturating_sub(self.blocked)
    }

    pub(crate) fn most_damage(self) -> u32 {
        self.damage(self.rolls().max)
    }
}

impl Duel {
    pub(crate) fn new(player: Strength, monster: &Monster, start: Standing) -> Duel {
        Duel {
            player: Swing::new(player, monster.strength),
            monster: Swing::new(monster.strength, player),
            start,
            vigilance: Some(monster.vigilance),
        }
    }

    pub(crate) fn is_harmless(&self) -> bool {
        self.player.most_damage() == 0 && self.monster.most_damage() == 0
    }

    pub(crate) fn fight(&self, dice: &mut impl Roll, mut on_blow: impl FnMut(Blow)) -> Standing {
        let mut by_player = self
            .vigilance
            .is_none_or(|vigilance| dice.die(D20) > vigilance);
        let (player_rolls, monster_rolls) = (self.player.rolls(), self.monster.rolls());
        let mut standing = self.start;
        for _ in 0..MOST_BLOWS {
            let (swing, rolls, health) = if by_player {
                (self.player, player_rolls, &mut standing.monster)
            } else {
                (self.monster, monster_rolls, &mut standing.player)
            };
            let damage = swing.damage(dice.between(rolls.min, rolls.max));
            *health -= i64::from(damage);
            on_blow(Blow {
                by_player,
                damage,
                health_left: *health,
            });
            if *health <= 0 {
                break;
            }
            by_player = !by_player;
        }
        standing
    }
}
