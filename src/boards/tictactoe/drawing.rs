//! The board as text: one plain line, or rows with the cells' numbers that fit a screen.

use std::fmt::Write;
use std::ops::RangeInclusive;

use unicode_width::UnicodeWidthStr;

use super::Board;
use crate::lang::catalogue::boards::{TICTACTOE_BOARD, TICTACTOE_PART_SHOWN};
use crate::narrate::{Output, Style, Value, Voice};

/// More rows than this would push the move off a small screen.
const MOST_ROWS: u32 = 8;

pub(super) fn draw_plain(board: &Board, voice: Voice<'_>, output: &mut Output) {
    output.line(Style::Drawing, |line| {
        voice.write_message(&TICTACTOE_BOARD, &[], line);
        for cell in 1..=board.cells() {
            line.extend([' ', board.symbol(cell)]);
        }
    });
}

/// A board for a screen. Of a long one, only the rows around `focus` are drawn.
pub(super) struct Numbered<'a> {
    pub(super) board: &'a Board,
    pub(super) last_move: Option<u32>,
    pub(super) focus: u32,
    pub(super) columns: usize,
}

impl Numbered<'_> {
    pub(super) fn draw(&self, voice: Voice<'_>, output: &mut Output) {
        let label = voice.message(&TICTACTOE_BOARD, &[]);
        let indent = " ".repeat(label.width());
        let cells = self.board.cells();
        let in_a_row = self.cells_in_a_row(indent.len());
        let rows = cells.div_ceil(in_a_row);
        let first_row = ((self.focus - 1) / in_a_row).saturating_sub(MOST_ROWS / 2);
        let first_row = first_row.min(rows.saturating_sub(MOST_ROWS));
        let first = first_row * in_a_row + 1;
        let last = cells.min((first_row + MOST_ROWS) * in_a_row);

        for start in (first..=last).step_by(in_a_row as usize) {
            let row = start..=last.min(start + in_a_row - 1);
            output.line(Style::Drawing, |line| {
                line.push_str(if start == first { &label } else { &indent });
                self.write_symbols(row.clone(), line);
            });
            output.line(Style::Drawing, |line| {
                line.push_str(&indent);
                for cell in row {
                    let _ = write!(line, "{cell:>0$}", self.cell_width());
                }
            });
        }
        if rows > MOST_ROWS {
            let range = [first, last].map(|cell| Value::Number(cell.into()));
            voice.say(output, Style::Aside, &TICTACTOE_PART_SHOWN, &range);
        }
    }

    /// Wide enough for the highest number and a space, and for the brackets of the last move.
    fn cell_width(&self) -> usize {
        (self.board.cells().ilog10() as usize + 2).max(3)
    }

    /// Rows that break do so after a multiple of five, which makes a number easy to find.
    fn cells_in_a_row(&self, indent: usize) -> u32 {
        let fitting = (self.columns.saturating_sub(indent + "]".len()) / self.cell_width()) as u32;
        if fitting >= self.board.cells() || fitting < 5 {
            fitting.clamp(1, self.board.cells())
        } else {
            fitting - fitting % 5
        }
    }

    fn write_symbols(&self, row: RangeInclusive<u32>, line: &mut String) {
        let mut width = self.cell_width();
        for cell in row {
            if self.last_move == Some(cell) {
                let _ = write!(line, "{:>width$}]", "[X");
                width = self.cell_width() - 1;
            } else {
                let _ = write!(line, "{:>width$}", self.board.symbol(cell));
                width = self.cell_width();
            }
        }
    }
}
