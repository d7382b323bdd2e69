//! Games of tic-tac-toe between two programs.

use crate::boards::tictactoe::{Board, REPLIES_WEIGHED, Values, any_free_cell, choose_cell};
use crate::dice::Dice;
use crate::world::Strategy;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Player {
    Computer(Strategy),
    /// Marks any free cell, and wins only by luck.
    Random,
}

impl Player {
    pub(crate) const ALL: [Player; 3] = [
        Player::Computer(Strategy::Perfect),
        Player::Computer(Strategy::Basic),
        Player::Random,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Player::Computer(Strategy::Perfect) => "perfect",
            Player::Computer(Strategy::Basic) => "basic",
            Player::Random => "random",
        }
    }
}

/// Plays one game from `start`, which the `values` must cover. The first of the `players` begins.
pub(crate) fn starter_wins(
    players: [Player; 2],
    start: &Board,
    values: &Values,
    dice: &mut Dice,
) -> bool {
    let mut board = start.clone();
    let mut moves = 0;
    while !board.has_three_in_a_row() {
        board.mark(match players[moves % 2] {
            Player::Computer(strategy) => choose_cell(strategy, &board, values, dice),
            Player::Random => any_free_cell(&board, dice),
        });
        moves += 1;
    }
    moves % 2 == 1
}

/// Roughly how many cells the `players` look at in a game.
pub(crate) fn work_in_a_game(players: [Player; 2], cells: u32) -> u64 {
    let cells = u64::from(cells);
    let is_perfect = players.map(|player| player == Player::Computer(Strategy::Perfect));
    let work_in_a_move = match is_perfect {
        // Only here does `perfect` stay lost, and weigh replies, for a whole game.
        [true, true] => cells + (cells * cells).min(REPLIES_WEIGHED.into()),
        [false, false] => cells / 50,
        _ => cells / 2,
    };
    cells / 4 * (50 + work_in_a_move)
}
