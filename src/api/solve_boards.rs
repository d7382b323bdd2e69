//! The exact answers of the board games.

use serde::Serialize;

use super::World;
use crate::boards::ludo::analysis::{exact_means, lengths_covered};
use crate::boards::tictactoe::{OnProgress, Run, solved_start};
use crate::world::{Content, LudoSettings, TicTacToeSettings};

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Answer {
    Ludo(Means),
    TicTacToe(Position),
}

/// The mean number of turns in ludo.
#[derive(Serialize)]
pub(crate) struct Means {
    pub(crate) lengths: Vec<Mean>,
    /// Whether the world asks for every length up to one, and not for one alone.
    #[serde(skip)]
    pub(crate) is_series: bool,
}

#[derive(Serialize)]
pub(crate) struct Mean {
    pub(crate) length: u32,
    pub(crate) mean: f64,
}

/// Who wins the starting position of tic-tac-toe, with which cells, and why.
#[derive(Serialize)]
pub(crate) struct Position {
    pub(crate) starter_wins: bool,
    pub(crate) winning_cells: Vec<u32>,
    /// The runs of safe cells. None if the board is empty, or if three can be completed at once.
    #[serde(skip)]
    pub(crate) runs: Vec<ValuedRun>,
}

pub(crate) struct ValuedRun {
    pub(crate) first: u32,
    pub(crate) last: u32,
    pub(crate) length: u32,
    pub(crate) value: u32,
}

impl World {
    /// `None` for an adventure. `on_thought` hears how far a long row of tic-tac-toe is solved.
    pub(crate) fn solve_board(&self, on_thought: OnProgress<'_>) -> Option<Answer> {
        match &self.content {
            Content::Adventure(_) => None,
            Content::Ludo(settings) => Some(Answer::Ludo(means(settings))),
            Content::TicTacToe(settings) => Some(Answer::TicTacToe(position(settings, on_thought))),
        }
    }
}

fn means(settings: &LudoSettings) -> Means {
    let lengths = lengths_covered(settings);
    let means = exact_means(settings.movement, settings.sides, *lengths.end());
    let mean = |length| Mean {
        length,
        mean: means[length as usize - 1],
    };
    Means {
        lengths: lengths.map(mean).collect(),
        is_series: settings.max_length.is_some(),
    }
}

fn position(settings: &TicTacToeSettings, on_thought: OnProgress<'_>) -> Position {
    let (board, values) = solved_start(settings, on_thought);
    let winning_cells = values.winning_cells(&board);
    let runs_decide = !settings.marked.is_empty() && board.completing_cells().is_empty();
    let valued = |&run: &Run| ValuedRun {
        first: run.first,
        last: run.last(),
        length: run.length,
        value: values.of_run(run).into(),
    };
    Position {
        starter_wins: !winning_cells.is_empty(),
        winning_cells,
        runs: board
            .runs()
            .iter()
            .filter(|_| runs_decide)
            .map(valued)
            .collect(),
    }
}
