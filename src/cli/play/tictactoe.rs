//! The loop of tic-tac-toe on standard input and output.

use super::boards::Table;
use crate::api::{OnProgress, Output, Side, TicTacToeGame};
use crate::cli::Outcome;
use crate::cli::boards::{TICTACTOE, thinking};

pub(super) fn play(mut game: TicTacToeGame, mut table: Table<'_>) -> Outcome {
    table.open(TICTACTOE)?;
    game.language = table.voice.language;
    step(&mut game, &mut table, |game, _| game.opening())?;
    while let Some(side) = game.state().next() {
        if side == Side::Computer {
            step(&mut game, &mut table, TicTacToeGame::move_computer)?;
        } else if let Some(line) = table.console.read_line(&game.prompt())? {
            step(&mut game, &mut table, |game, on_progress| {
                game.send(&line, on_progress)
            })?;
        } else {
            // The end of input ends a game quietly, with no word of its seed.
            return Ok(());
        }
    }
    table.close()
}

/// Lets the game act, and shows what it said.
fn step(
    game: &mut TicTacToeGame,
    table: &mut Table<'_>,
    act: impl FnOnce(&mut TicTacToeGame, OnProgress<'_>) -> Output,
) -> Outcome {
    let presentation = &table.options.presentation;
    // What was said so far must not wait behind a long thought, or come after its progress bar.
    table.console.flush()?;
    let said = thinking(table.voice, presentation, |on_progress| {
        act(game, on_progress)
    });
    if presentation.json {
        table
            .console
            .json(&game.status(&presentation.shown(said.text())))
    } else {
        table.console.show(&said)
    }
}
