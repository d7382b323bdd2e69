//! Who wins a position of tic-tac-toe, with which cells, and why.

use serde::Serialize;

use super::Job;
use crate::boards::tictactoe::{Board, Values};
use crate::cli::Outcome;
use crate::cli::boards::{TICTACTOE, refuse_flags, solved_board};
use crate::lang::catalogue::boards::*;
use crate::narrate::{Output, Style, Value, Voice};
use crate::world::TicTacToeSettings;

/// The runs are listed so that a student can check their own working, which more would not help.
const MOST_RUNS_LISTED: usize = 12;

#[derive(Serialize)]
struct Report<'a> {
    starter_wins: bool,
    winning_cells: &'a [u32],
}

pub(super) fn solve(settings: &TicTacToeSettings, job: &mut Job<'_>) -> Outcome {
    refuse_flags(TICTACTOE, &job.arguments.adventure_flags())?;
    let (voice, presentation) = (job.voice, &job.arguments.presentation);
    let (board, values) = solved_board(settings, voice, presentation);
    let winning_cells = values.winning_cells(&board);
    let starter_wins = !winning_cells.is_empty();
    if presentation.json {
        return job.console.json(&Report {
            starter_wins,
            winning_cells: &winning_cells,
        });
    }
    let mut output = Output::default();
    if !settings.marked.is_empty() {
        list_runs(&board, &values, voice, &mut output);
    }
    if starter_wins {
        let cells: Vec<String> = winning_cells.iter().map(u32::to_string).collect();
        let cells = cells.join(", ");
        voice.say(&mut output, Style::Plain, &TICTACTOE_STARTER_WINS, &[]);
        voice.say(
            &mut output,
            Style::Plain,
            &TICTACTOE_WINNING_CELLS,
            &[Value::Str(&cells)],
        );
    } else {
        voice.say(&mut output, Style::Plain, &TICTACTOE_STARTER_LOSES, &[]);
    }
    job.console.show(&output)
}

fn list_runs(board: &Board, values: &Values, voice: Voice<'_>, output: &mut Output) {
    let runs = board.runs();
    if !board.completing_cells().is_empty() || !(1..=MOST_RUNS_LISTED).contains(&runs.len()) {
        return;
    }
    voice.say(output, Style::Plain, &TICTACTOE_RUNS, &[]);
    for &run in runs {
        let figures = [run.first, run.last(), run.length, values.of_run(run).into()];
        let figures = figures.map(|figure| Value::Number(figure.into()));
        voice.say(output, Style::Entry, &TICTACTOE_RUN, &figures);
    }
}
