//! What the unit tests of several layers share.

mod commands;
mod odometer;
mod random_world;
mod small_world;

pub(crate) use commands::{all_verbs, commands_with};
pub(crate) use odometer::Odometer;
pub(crate) use random_world::{Features, random_world};
pub(crate) use small_world::{GADGET_SEEDS, LOGIC_SEEDS, small_world};

use crate::adventure::{Layout, State, Turn};
use crate::dice::Scripted;
use crate::narrate::{Audience, Narrator, Output};
use crate::parser::{Command, tokenize};
use crate::world::Language;
use crate::{Game, World};

/// The seeds of a long run. `WORLDS=20000..40000` picks others.
pub(crate) fn chosen_worlds(usual: std::ops::Range<u64>) -> std::ops::Range<u64> {
    std::env::var("WORLDS").map_or(usual, |range| {
        let (first, end) = range.split_once("..").expect("WORLDS is FIRST..END");
        first.parse().unwrap()..end.parse().unwrap()
    })
}

#[track_caller]
pub(crate) fn world(toml: &str) -> World {
    World::from_source("test.toml", toml).unwrap_or_else(|error| panic!("{error}\n{toml}"))
}

#[track_caller]
pub(crate) fn game(toml: &str, seed: u64) -> Game {
    Game::new(&world(toml), seed).expect("an adventure")
}

#[track_caller]
pub(crate) fn holds(game: &Game, condition: &str) -> bool {
    let view = game.view();
    view.holds(&crate::check::condition(view.world, condition).unwrap())
}

/// A game in which the test names every roll of every turn.
pub(crate) struct Rigged {
    pub(crate) game: Game,
    pub(crate) language: Language,
    /// What the last turn said.
    pub(crate) text: String,
}

impl Rigged {
    /// `rolls` are those of the layout and then of the first arrival.
    #[track_caller]
    pub(crate) fn start(toml: &str, rolls: &[u32]) -> Rigged {
        let game = game(toml, 0);
        let mut rigged = Rigged {
            language: game.setting.about.languages[0],
            game,
            text: String::new(),
        };
        let mut dice = Scripted::new(rolls);
        let world = &rigged.game.setting.world;
        rigged.game.progress.state = State::new(world, &Layout::draw(world, &mut dice));
        rigged.turn(dice, |turn| turn.start());
        rigged
    }

    /// Fails unless the command is understood and rolls just these dice.
    #[track_caller]
    pub(crate) fn play(&mut self, command: &str, rolls: &[u32]) -> &str {
        let parsed = self.game.parser().parse(command, &tokenize(command));
        let Ok(Command::Act { actions, .. }) = parsed else {
            panic!("`{command}` gives {parsed:?}")
        };
        self.turn(Scripted::new(rolls), |turn| _ = turn.play(actions[0]));
        &self.text
    }

    #[track_caller]
    fn turn(&mut self, mut dice: Scripted, play: impl FnOnce(Turn<'_>)) {
        let (setting, mut output) = (&self.game.setting, Output::default());
        let audience = Audience {
            about: &setting.about,
            language: self.language,
            name: None,
            typed: "",
        };
        let mut narrator = Narrator {
            audience,
            shown: &mut self.game.progress.shown,
            output: &mut output,
            defers_description: false,
            owes_description: &mut false,
        };
        play(Turn::new(
            &setting.world,
            &mut self.game.progress.state,
            &mut dice,
            &mut narrator,
        ));
        self.text = output.text().to_owned();
        assert!(
            dice.is_used_up(),
            "rolls are left over: {dice:?}\n{}",
            self.text
        );
    }
}
