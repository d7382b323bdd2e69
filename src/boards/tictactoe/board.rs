//! The row of cells, which are numbered from 1.
//!
//! A mark within two cells of another lets the opponent complete three at once, and since both
//! players mark X, nothing can block that. So the game is played on the *safe* cells, which are at
//! least three away from every mark. They lie in *runs* that no move can join.

use std::fmt;
use std::ops::RangeInclusive;

/// How many cells on each side of a mark are not safe.
pub(super) const REACH: u32 = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    marks: Vec<bool>,
    /// From left to right; none is empty.
    runs: Vec<Run>,
    /// The free cells that would complete three in a row, from left to right.
    completing: Vec<u32>,
    has_three_in_a_row: bool,
}

/// Safe cells that are next to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) first: u32,
    pub(crate) length: u32,
}

impl Run {
    pub(crate) fn last(self) -> u32 {
        self.first + self.length - 1
    }
}

impl Board {
    /// A row of at least three cells, with distinct cells of it marked.
    pub(crate) fn new(cells: u32, marked: &[u32]) -> Board {
        let mut board = Board {
            marks: vec![false; cells as usize],
            runs: vec![Run {
                first: 1,
                length: cells,
            }],
            completing: Vec::new(),
            has_three_in_a_row: false,
        };
        marked.iter().for_each(|&cell| board.mark(cell));
        board
    }

    pub(crate) fn cells(&self) -> u32 {
        self.marks.len() as u32
    }

    /// A cell beyond the row is not marked.
    pub(crate) fn is_marked(&self, cell: u32) -> bool {
        self.marks.get((cell as usize).wrapping_sub(1)) == Some(&true)
    }

    pub(super) fn symbol(&self, cell: u32) -> char {
        if self.is_marked(cell) { 'X' } else { '-' }
    }

    pub(crate) fn has_three_in_a_row(&self) -> bool {
        self.has_three_in_a_row
    }

    /// The cells that win at once.
    pub(crate) fn completing_cells(&self) -> &[u32] {
        &self.completing
    }

    pub(crate) fn runs(&self) -> &[Run] {
        &self.runs
    }

    pub(super) fn safe_cells(&self) -> u32 {
        self.runs.iter().map(|run| run.length).sum()
    }

    /// The safe cell that has `index` others to its left.
    pub(super) fn safe_cell(&self, mut index: u32) -> Option<u32> {
        self.runs
            .iter()
            .find_map(|run| match index.checked_sub(run.length) {
                None => Some(run.first + index),
                Some(rest) => {
                    index = rest;
                    None
                }
            })
    }

    /// Marks a free cell.
    pub(crate) fn mark(&mut self, cell: u32) {
        self.has_three_in_a_row |= self.completes_three(cell);
        self.marks[cell as usize - 1] = true;
        for near in self.within_reach(cell) {
            let completes = !self.is_marked(near) && self.completes_three(near);
            match self.completing.binary_search(&near) {
                Err(place) if completes => self.completing.insert(place, near),
                Ok(place) if !completes => drop(self.completing.remove(place)),
                _ => {}
            }
        }
        cut_runs(&mut self.runs, cell);
    }

    /// The runs that a mark on `cell` would leave.
    pub(super) fn runs_after(&self, cell: u32, runs: &mut Vec<Run>) {
        runs.clone_from(&self.runs);
        cut_runs(runs, cell);
    }

    fn within_reach(&self, cell: u32) -> RangeInclusive<u32> {
        cell.saturating_sub(REACH).max(1)..=(cell + REACH).min(self.cells())
    }

    fn completes_three(&self, cell: u32) -> bool {
        let marked = |offset| self.is_marked(cell.wrapping_add_signed(offset));
        let pairs = [(-2, -1), (-1, 1), (1, 2)];
        pairs
            .into_iter()
            .any(|(one, other)| marked(one) && marked(other))
    }
}

/// Takes the cells within reach of a new mark out of the runs. Runs lie at least five cells apart,
/// so only one can be touched.
fn cut_runs(runs: &mut Vec<Run>, cell: u32) {
    let place = runs.partition_point(|run| run.last() + REACH < cell);
    let Some(&run) = runs.get(place).filter(|run| run.first <= cell + REACH) else {
        return;
    };
    let left = Run {
        first: run.first,
        length: cell.saturating_sub(run.first + REACH),
    };
    let right = Run {
        first: cell + REACH + 1,
        length: run.last().saturating_sub(cell + REACH),
    };
    let parts = [left, right].into_iter().filter(|part| part.length > 0);
    runs.splice(place..=place, parts);
}

/// One character a cell, as in `--X----`.
impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols: String = (1..=self.cells()).map(|cell| self.symbol(cell)).collect();
        formatter.write_str(&symbols)
    }
}
