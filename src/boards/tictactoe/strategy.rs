//! How the computer chooses a cell. Each function needs a game that is not over.

use std::cmp::Reverse;

use super::{Board, Values};
use crate::dice::Roll;
use crate::world::Strategy;

/// How many replies `perfect` looks at in a lost position: all of them, up to 128 safe cells.
pub(crate) const REPLIES_WEIGHED: u32 = 1 << 14;

/// For `perfect`, the `values` must cover the board.
pub(crate) fn choose_cell(
    strategy: Strategy,
    board: &Board,
    values: &Values,
    dice: &mut impl Roll,
) -> u32 {
    let chosen = match strategy {
        Strategy::Basic => {
            one_of(board.completing_cells(), dice).or_else(|| any_safe_cell(board, dice))
        }
        Strategy::Perfect => one_of(&values.winning_cells(board), dice)
            .or_else(|| most_stubborn_cell(board, values, dice)),
    };
    chosen.unwrap_or_else(|| any_free_cell(board, dice))
}

pub(crate) fn any_free_cell(board: &Board, dice: &mut impl Roll) -> u32 {
    // With no three in a row, about a third of the cells or more are free.
    loop {
        let cell = dice.die(board.cells());
        if !board.is_marked(cell) {
            return cell;
        }
    }
}

fn one_of(cells: &[u32], dice: &mut impl Roll) -> Option<u32> {
    (!cells.is_empty()).then(|| cells[dice.index(cells.len())])
}

fn any_safe_cell(board: &Board, dice: &mut impl Roll) -> Option<u32> {
    board.safe_cell(dice.between(0, board.safe_cells().checked_sub(1)?))
}

/// In a lost position: the safe cell after which the smallest share of the opponent's safe replies
/// wins, and among those the one that leaves the most to play.
pub(super) fn most_stubborn_cell(
    board: &Board,
    values: &Values,
    dice: &mut impl Roll,
) -> Option<u32> {
    let safe_cells = board.safe_cells();
    let affordable = REPLIES_WEIGHED
        .checked_div(safe_cells)?
        .clamp(1, safe_cells);
    // The candidates are evenly spread, and chance decides which comes first and so wins a tie.
    let first = dice.between(0, safe_cells - 1);
    let candidates = (0..affordable)
        .map(|step| (first + step * safe_cells / affordable) % safe_cells)
        .filter_map(|index| board.safe_cell(index));
    let mut runs = Vec::new();
    candidates.min_by_key(|&cell| {
        board.runs_after(cell, &mut runs);
        let replies: u32 = runs.iter().map(|run| run.length).sum();
        let winning = values.winning_safe_cells(&runs).count() as u64;
        // Scaled so far that two different shares never round to the same number.
        let share = (winning << 40) / u64::from(replies.max(1));
        (share, Reverse(replies))
    })
}
