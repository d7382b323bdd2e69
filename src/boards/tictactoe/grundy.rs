//! Sprague-Grundy values, which say who wins a position and how.
//!
//! Whoever has no safe cell left loses. A run's value is the least number that is not the value of
//! something one move makes of it, and several runs have the exclusive or of their values. The
//! player to move wins just when that is not 0. No formula for the values is known, so finding
//! those up to a length takes time that grows with its square.

use super::board::REACH;
use super::{Board, Run};
use crate::world::TicTacToeSettings;

/// Hears which share of a long computation is done, from 0 to 1.
pub(crate) type OnProgress<'a> = &'a mut dyn FnMut(f64);

const LENGTHS_BETWEEN_REPORTS: usize = 256;

/// The values of runs, up to the longest that was asked for.
#[derive(Clone, Debug)]
pub(crate) struct Values {
    /// The value of what stays safe of so many cells beside a new mark. A run's own value is thus
    /// `REACH` entries further on than its length, and a move needs no test for the run's ends.
    beside_mark: Vec<u16>,
}

/// The starting position, and values that cover it.
pub(crate) fn solved_start(
    settings: &TicTacToeSettings,
    on_progress: OnProgress<'_>,
) -> (Board, Values) {
    let (board, mut values) = (
        Board::new(settings.cells, &settings.marked),
        Values::default(),
    );
    values.cover(&board, on_progress);
    on_progress(1.0);
    (board, values)
}

impl Default for Values {
    fn default() -> Values {
        Values {
            beside_mark: vec![0; REACH as usize + 1],
        }
    }
}

impl Values {
    /// Computes whatever is missing to judge `board`, and so every position that follows it.
    pub(crate) fn cover(&mut self, board: &Board, on_progress: OnProgress<'_>) {
        let longest = board.runs().iter().map(|run| run.length).max();
        let longest = longest.unwrap_or(0) as usize;
        let shortest_missing = self.beside_mark.len() - REACH as usize;
        // A position in which three can be completed is judged without values.
        if longest < shortest_missing || !board.completing_cells().is_empty() {
            return;
        }
        // With a place for every `u16`, the inner loop checks no bounds.
        let mut is_reached = [false; 1 << u16::BITS];
        let mut bits_in_use = self.beside_mark.iter().fold(0, |bits, value| bits | value);
        for length in shortest_missing..=longest {
            // A move and its mirror image leave the same, so half of them are enough.
            for value in self.after_each_move(length).take(length.div_ceil(2)) {
                is_reached[usize::from(value)] = true;
            }
            let value = is_reached.iter().take_while(|&&reached| reached).count() as u16;
            is_reached[..=usize::from(bits_in_use)].fill(false);
            bits_in_use |= value;
            self.beside_mark.push(value);
            if length.is_multiple_of(LENGTHS_BETWEEN_REPORTS) {
                on_progress((length as f64 / longest as f64).powi(2));
            }
        }
    }

    pub(crate) fn of_run(&self, run: Run) -> u16 {
        self.beside_mark[(run.length + REACH) as usize]
    }

    /// Every cell with which the player to move wins against any defence, from left to right.
    pub(crate) fn winning_cells(&self, board: &Board) -> Vec<u32> {
        match board.completing_cells() {
            [] => self.winning_safe_cells(board.runs()).collect(),
            // Any other move would leave the same three to the opponent.
            completing => completing.to_vec(),
        }
    }

    /// The cells that leave runs with a value of 0.
    pub(super) fn winning_safe_cells(&self, runs: &[Run]) -> impl Iterator<Item = u32> {
        let total = runs.iter().fold(0, |total, &run| total ^ self.of_run(run));
        // No move keeps a run's value, so from 0 there is nothing to look for.
        let runs = if total == 0 { &[] } else { runs };
        runs.iter().flat_map(move |&run| {
            let others = total ^ self.of_run(run);
            (run.first..)
                .zip(self.after_each_move(run.length as usize))
                .filter_map(move |(cell, value)| (value == others).then_some(cell))
        })
    }

    /// The value of what each move leaves of a run, from left to right.
    #[inline]
    fn after_each_move(&self, length: usize) -> impl Iterator<Item = u16> {
        let sides = &self.beside_mark[..length];
        let pairs = sides.iter().zip(sides.iter().rev());
        pairs.map(|(left, right)| left ^ right)
    }
}
