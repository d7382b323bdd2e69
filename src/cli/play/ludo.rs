//! One game of ludo on standard output.

use serde::Serialize;

use super::boards::Table;
use crate::cli::Outcome;
use crate::cli::boards::LUDO;
use crate::dice::Dice;
use crate::ludo::Session;
use crate::narrate::Output;
use crate::world::LudoSettings;

#[derive(Serialize)]
struct Turn<'a> {
    dice: &'a [u32],
    position: u32,
    turn: u32,
    seed: u64,
}

pub(super) fn play(settings: &LudoSettings, mut table: Table<'_>) -> Outcome {
    table.open(LUDO)?;
    let mut session = Session::new(settings, Dice::new(table.seed), table.columns());
    let mut output = Output::default();
    while !session.game().is_home() {
        session.play_turn();
        if table.options.presentation.json {
            table.console.json(&Turn {
                dice: session.faces(),
                position: session.game().position(),
                turn: session.game().turns(),
                seed: table.seed,
            })?;
        } else {
            output.clear();
            session.describe_turn(table.voice, &mut output);
            table.console.show(&output)?;
        }
    }
    table.close()
}
