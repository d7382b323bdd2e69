//! How many turns ludo takes: in simulated games, and exactly.

mod exact;

pub(crate) use exact::exact_means;

use std::ops::RangeInclusive;

use crate::boards::ludo::Game;
use crate::dice::Dice;
use crate::world::LudoSettings;

/// The lengths that an analysis of these settings is about.
pub(crate) fn lengths_covered(settings: &LudoSettings) -> RangeInclusive<u32> {
    match settings.max_length {
        Some(max_length) => 1..=max_length,
        None => settings.length..=settings.length,
    }
}

/// Plays `games` games one after another, and hands the turns of each to `record`.
#[inline]
pub(crate) fn play_games(
    settings: &LudoSettings,
    games: u64,
    mut dice: Dice,
    mut record: impl FnMut(u32),
) {
    for _ in 0..games {
        let mut game = Game::new(settings);
        while !game.is_home() {
            game.roll(&mut dice);
        }
        record(game.turns());
    }
}

/// Roughly how many dice a game rolls: to enter, to cross the board, and to hit home.
pub(crate) fn dice_in_a_game(settings: &LudoSettings) -> u64 {
    let (length, sides) = (u64::from(settings.length), u64::from(settings.sides));
    sides + 2 * length / (sides + 1) + sides
}

#[cfg(test)]
mod tests;
