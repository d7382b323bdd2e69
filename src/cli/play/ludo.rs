//! One game of ludo on standard output.

use super::boards::Table;
use crate::api::{LudoGame, Output};
use crate::cli::Outcome;
use crate::cli::boards::LUDO;

pub(super) fn play(mut game: LudoGame, mut table: Table<'_>) -> Outcome {
    table.open(LUDO)?;
    game.language = table.voice.language;
    let mut output = Output::default();
    while !game.is_over() {
        game.play_turn();
        if table.options.presentation.json {
            table.console.json(&game.status())?;
        } else {
            output.clear();
            game.describe_turn(&mut output);
            table.console.show(&output)?;
        }
    }
    table.close()
}
