//! The loop of tic-tac-toe on standard input and output.

use serde::Serialize;

use super::boards::Table;
use crate::cli::Outcome;
use crate::cli::boards::{TICTACTOE, thinking};
use crate::narrate::Output;
use crate::tictactoe::{Audience, Session, Side};
use crate::world::TicTacToeSettings;

#[derive(Serialize)]
struct Status<'a> {
    board: String,
    next: Option<&'static str>,
    winner: Option<&'static str>,
    moves: usize,
    last_cell: Option<u32>,
    text: &'a str,
    seed: u64,
}

pub(super) fn play(settings: &TicTacToeSettings, mut table: Table<'_>) -> Outcome {
    table.open(TICTACTOE)?;
    let mut session = Session::new(settings, table.seed, table.columns());
    step(&mut session, &mut table, |session, audience| {
        session.begin(audience)
    })?;
    while let Some(side) = session.next() {
        if side == Side::Computer {
            step(&mut session, &mut table, Session::move_computer)?;
        } else if let Some(line) = table.console.read_line(&session.prompt(table.voice))? {
            step(&mut session, &mut table, |session, audience| {
                session.send(&line, audience)
            })?;
        } else {
            // The end of input ends a game quietly, with no word of its seed.
            return Ok(());
        }
    }
    table.close()
}

/// Lets the session act, and shows what it said.
fn step(
    session: &mut Session,
    table: &mut Table<'_>,
    act: impl FnOnce(&mut Session, &mut Audience<'_>),
) -> Outcome {
    let (voice, presentation) = (table.voice, &table.options.presentation);
    // What was said so far must not wait behind a long thought, or come after its progress bar.
    table.console.flush()?;
    let mut said = Output::default();
    thinking(voice, presentation, |on_progress| {
        let mut audience = Audience {
            voice,
            output: &mut said,
            on_progress,
        };
        act(session, &mut audience);
    });
    if !presentation.json {
        return table.console.show(&said);
    }
    let name = |side| match side {
        Side::User => "user",
        Side::Computer => "computer",
    };
    table.console.json(&Status {
        board: session.board().to_string(),
        next: session.next().map(name),
        winner: session.winner().map(name),
        moves: session.moves().len(),
        last_cell: session.moves().last().copied(),
        text: &presentation.shown(said.text()),
        seed: table.seed,
    })
}
