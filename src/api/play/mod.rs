//! Playing a world of any kind, and keeping its games.

mod adventure;
mod boards;
mod buttons;
mod choices;

pub(crate) use adventure::{Figure, percent};
pub(crate) use boards::{LudoGame, TicTacToeGame};
pub(crate) use buttons::Buttons;
pub(crate) use choices::{Choice, Look, Press, Row};

pub(crate) use crate::boards::tictactoe::{OnProgress, Side, quits as quits_tictactoe};
pub(crate) use crate::format::{LARGEST_FILE, decode_line, decode_stream, decode_text};
pub use crate::game::{Event, Game, Outcome, Reply, RestoreError};
pub(crate) use crate::game::{Reload, Status, USUAL_NAME};
pub(crate) use crate::parser::LONGEST_LINE;
pub(crate) use crate::save::{
    Identity, InMemory, Presence, Register, Save, Shelf, Storage, stable_hash,
};
pub(crate) use crate::transcript::{Player, Setup, is_recording, recorded_step};
use crate::world::{Content, World};

/// A game of whichever kind its world is. It has said nothing yet.
pub(crate) enum AnyGame {
    Adventure(Box<Game>),
    Ludo(LudoGame),
    TicTacToe(Box<TicTacToeGame>),
}

impl AnyGame {
    /// It speaks the world's first language. With `columns`, a board is drawn to fit that width.
    pub(crate) fn new(world: &World, seed: u64, columns: Option<usize>) -> AnyGame {
        let about = &world.about;
        match &world.content {
            Content::Adventure(_) => {
                let game = Game::new(world, seed).expect("the world is an adventure");
                AnyGame::Adventure(Box::new(game))
            }
            Content::Ludo(settings) => AnyGame::Ludo(LudoGame::new(about, settings, seed, columns)),
            Content::TicTacToe(settings) => {
                AnyGame::TicTacToe(Box::new(TicTacToeGame::new(about, settings, seed, columns)))
            }
        }
    }
}
