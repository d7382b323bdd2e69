//! `engine play`.

mod adventure;
mod boards;
mod keeping;
mod ludo;
mod tictactoe;
mod watch;

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use watch::Watch;

use super::Outcome;
use super::console::{Console, Tape};
use super::given::Given;
use super::load::{load_in_language, reloader};
use super::options::{Overrides, Presentation, Seed};
use super::storage::Unfinished;
use crate::api::solve::USUAL_SEED;
use crate::api::{AnyGame, Language, Player, Setup, Voice, World, quits_tictactoe};

const USUAL_WORLD: &str = "pyramid";

#[derive(Args)]
pub(super) struct Arguments {
    /// A world file, or the name of a bundled world [default: pyramid, or that of the game to resume]
    world: Option<String>,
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
    /// Go on with the last game that was left unfinished
    #[arg(long)]
    resume: bool,
    /// Write the game down as a transcript, for `engine test`
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    record: Option<PathBuf>,
    /// Play a transcript or a list of commands first, and then go on at the prompt
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    replay: Option<PathBuf>,
    /// For authors: whenever a file of the world is saved, replay the game so far in it
    #[arg(long)]
    watch: bool,
    /// For authors: add the commands @trace, @show, @do, @check and @solve, and record no score
    #[arg(long, conflicts_with = "record")]
    debug: bool,
    /// For bots: go on after an ending, until `restart SEED` begins the next game, and record no score
    #[arg(long, requires = "json")]
    episodes: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Pause {
    #[default]
    Auto,
    Always,
    Never,
}

/// What a game of any kind starts from.
struct Stage<'a> {
    options: &'a Arguments,
    /// The WORLD of the command line.
    source: &'a str,
    world: &'a World,
    language: Language,
    seed: u64,
    tape: Option<Tape>,
    /// The commands of `--replay`.
    replayed: Vec<String>,
    watch: Option<Watch>,
}

pub(super) fn run(mut options: Arguments) -> Outcome {
    let given = options.replay.as_deref().map(Given::read).transpose()?;
    if let Some(given) = &given {
        let seed = &mut options.seed.seed;
        given.set_up(seed, &mut options.presentation, &mut options.overrides);
        // A list of commands must play as it does in `engine test`.
        seed.get_or_insert(USUAL_SEED);
        options.name = given.typed.setup.name.clone().or(options.name);
    }
    let options = &options;
    let of_last_game = || {
        options
            .resume
            .then(|| Unfinished::last(None, true)?.world())?
    };
    let source = options.world.clone().or_else(of_last_game);
    let source = source.as_deref().unwrap_or(USUAL_WORLD);
    let mut console = Console::new(&options.presentation);
    let (watch, world) = if options.watch {
        let (watch, world) = Watch::start(source, &options.overrides, &console)?;
        (Some(watch), world)
    } else {
        (
            None,
            load_in_language(source, &options.overrides, &options.presentation)?,
        )
    };
    let stage = Stage {
        options,
        source,
        world: &world,
        language: options.presentation.language(&world.about)?,
        seed: options.seed.or_fresh(),
        tape: options.record.as_deref().map(Tape::new).transpose()?,
        replayed: given.as_ref().map(Given::commands).unwrap_or_default(),
        watch,
    };
    match AnyGame::new(&world, stage.seed, console.columns()) {
        AnyGame::Adventure(game) => adventure::play(*game, stage, &mut console)?,
        AnyGame::Ludo(game) => ludo::play(game, stage.board_table(&mut console)?)?,
        AnyGame::TicTacToe(game) => tictactoe::play(*game, stage.board_table(&mut console)?)?,
    }
    console.flush()
}

impl<'a> Stage<'a> {
    fn board_table(mut self, console: &'a mut Console) -> Outcome<boards::Table<'a>> {
        self.start_recording(None, console)?;
        let voice = Voice::new(&self.world.about, self.language);
        console.replay(self.replayed, |line| quits_tictactoe(line, voice));
        Ok(boards::Table {
            options: self.options,
            seed: self.seed,
            voice,
            console,
        })
    }

    /// Does nothing without `--record`.
    fn start_recording(&mut self, name: Option<String>, console: &mut Console) -> Outcome {
        let Some(tape) = self.tape.take() else {
            return Ok(());
        };
        let setup = Setup {
            seed: Some(self.seed),
            lang: Some(self.language.to_string()),
            name,
            set: self.options.overrides.set.clone(),
            ascii: self.options.presentation.ascii,
        };
        let player = Player::start(self.world, self.language, &setup, reloader(self.source));
        console.recorder = Some(tape.start(player)?);
        Ok(())
    }
}
