//! `engine play`.

mod adventure;
mod boards;
mod ludo;
mod tictactoe;

use clap::{Args, ValueEnum};

use super::Outcome;
use super::console::Console;
use super::load::load;
use super::options::{Overrides, Presentation, Seed};
use crate::text::Voice;
use crate::world::Content;

#[derive(Args)]
pub(super) struct Play {
    /// A world file, or the name of a bundled world
    #[arg(default_value = "pyramid")]
    world: String,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    presentation: Presentation,
    /// The player's name, so that it is not asked
    #[arg(long)]
    name: Option<String>,
    /// Wait for Enter after each blow; auto waits only on a terminal
    #[arg(long, value_enum, default_value_t, value_name = "WHEN")]
    pause: Pause,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Pause {
    #[default]
    Auto,
    Always,
    Never,
}

pub(super) fn run(play: &Play) -> Outcome {
    let world = load(&play.world, &play.overrides)?;
    let language = play.presentation.language(&world.about)?;
    let mut console = Console::new(&play.presentation);
    let seed = play.seed.or_fresh();
    if let Some(mut game) = crate::Game::new(&world, seed) {
        game.speak(language);
        adventure::play(game, play, &mut console)?;
    }
    let table = boards::Table {
        options: play,
        seed,
        voice: Voice::new(&world.about, language),
        console: &mut console,
    };
    match &world.content {
        Content::Adventure(_) => {}
        Content::Ludo(settings) => ludo::play(settings, table)?,
        Content::TicTacToe(settings) => tictactoe::play(settings, table)?,
    }
    console.flush()
}
