//! What the subcommands share for the two board games.

use super::options::Presentation;
use super::progress::Progress;
use super::{Failure, Outcome};
use crate::text::Voice;
use crate::text::catalogue::boards::TICTACTOE_THINKING;
use crate::tictactoe::{Board, OnProgress, Values};
use crate::world::TicTacToeSettings;

pub(super) const LUDO: &str = "ludo";
pub(super) const TICTACTOE: &str = "tic-tac-toe";

/// Fails on the first flag that was given, since the `game` would silently ignore it.
pub(super) fn refuse_flags(game: &str, flags: &[(&str, bool)]) -> Outcome {
    match flags.iter().find(|(_, is_given)| *is_given) {
        Some((flag, _)) => Err(Failure::wrong_call(
            format!("`{flag}` has no meaning for {game}"),
            "leave it out",
        )),
        None => Ok(()),
    }
}

/// Runs `work`, with a progress bar if it has to wait for the values of a long row.
pub(super) fn thinking<T>(
    voice: Voice<'_>,
    presentation: &Presentation,
    work: impl FnOnce(OnProgress<'_>) -> T,
) -> T {
    let label = voice.message(&TICTACTOE_THINKING, &[]);
    Progress::during(&presentation.shown(&label), work)
}

/// The starting position, and values that cover it.
pub(super) fn solved_board(
    settings: &TicTacToeSettings,
    voice: Voice<'_>,
    presentation: &Presentation,
) -> (Board, Values) {
    let board = Board::new(settings.cells, &settings.marked);
    let mut values = Values::default();
    thinking(voice, presentation, |on_progress| {
        values.cover(&board, on_progress)
    });
    (board, values)
}
