//! A game of ludo or tic-tac-toe, with its seed and its voice.

use std::sync::Arc;

use serde::Serialize;

use crate::boards::ludo;
use crate::boards::tictactoe::{self, Audience, OnProgress, Side};
use crate::dice::Dice;
use crate::narrate::{Output, Voice};
use crate::world::{About, Language, LudoSettings, TicTacToeSettings};

pub(crate) struct BoardGame<Settings, Session> {
    pub(crate) settings: Settings,
    pub(crate) language: Language,
    pub(crate) seed: u64,
    about: Arc<About>,
    session: Session,
}

pub(crate) type LudoGame = BoardGame<LudoSettings, ludo::Session<Dice>>;
pub(crate) type TicTacToeGame = BoardGame<TicTacToeSettings, tictactoe::Session>;

/// A line of `play --json` in ludo. Programs depend on these keys: add to them, and change none.
#[derive(Serialize)]
pub(crate) struct LudoStatus<'a> {
    pub(crate) dice: &'a [u32],
    pub(crate) position: u32,
    pub(crate) turn: u32,
    seed: u64,
}

/// The same in tic-tac-toe.
#[derive(Serialize)]
pub(crate) struct TicTacToeStatus<'a> {
    board: String,
    next: Option<&'static str>,
    winner: Option<&'static str>,
    moves: usize,
    last_cell: Option<u32>,
    text: &'a str,
    seed: u64,
}

impl<Settings: Clone, Session> BoardGame<Settings, Session> {
    fn with(about: &Arc<About>, settings: &Settings, seed: u64, session: Session) -> Self {
        BoardGame {
            settings: settings.clone(),
            language: about.languages[0],
            seed,
            about: Arc::clone(about),
            session,
        }
    }

    pub(crate) fn voice(&self) -> Voice<'_> {
        Voice::new(&self.about, self.language)
    }
}

impl LudoGame {
    pub(super) fn new(
        about: &Arc<About>,
        settings: &LudoSettings,
        seed: u64,
        columns: Option<usize>,
    ) -> LudoGame {
        let session = ludo::Session::new(settings, Dice::new(seed), columns);
        BoardGame::with(about, settings, seed, session)
    }

    pub(crate) fn restart(&mut self, seed: u64, columns: Option<usize>) {
        self.seed = seed;
        self.session = ludo::Session::new(&self.settings, Dice::new(seed), columns);
    }

    pub(crate) fn is_over(&self) -> bool {
        self.session.game().is_home()
    }

    pub(crate) fn play_turn(&mut self) {
        self.session.play_turn();
    }

    /// Tells the latest turn, and after the last one the result.
    pub(crate) fn describe_turn(&self, output: &mut Output) {
        self.session.describe_turn(self.voice(), output);
    }

    pub(crate) fn status(&self) -> LudoStatus<'_> {
        LudoStatus {
            dice: self.session.faces(),
            position: self.session.game().position(),
            turn: self.session.game().turns(),
            seed: self.seed,
        }
    }
}

impl TicTacToeGame {
    pub(super) fn new(
        about: &Arc<About>,
        settings: &TicTacToeSettings,
        seed: u64,
        columns: Option<usize>,
    ) -> TicTacToeGame {
        let session = tictactoe::Session::new(settings, seed, columns);
        BoardGame::with(about, settings, seed, session)
    }

    pub(crate) fn restart(&mut self, seed: u64, columns: Option<usize>) {
        self.seed = seed;
        self.session = tictactoe::Session::new(&self.settings, seed, columns);
    }

    /// The board, the moves and whose turn it is.
    pub(crate) fn state(&self) -> &tictactoe::Session {
        &self.session
    }

    pub(crate) fn prompt(&self) -> String {
        self.session.prompt(self.voice())
    }

    pub(crate) fn opening(&self) -> Output {
        heard(self.voice(), &mut |_| {}, |audience| {
            self.session.begin(audience)
        })
    }

    /// Plays the user's line. A hint on a long board reports its progress.
    pub(crate) fn send(&mut self, line: &str, on_progress: OnProgress<'_>) -> Output {
        let voice = Voice::new(&self.about, self.language);
        heard(voice, on_progress, |audience| {
            self.session.send(line, audience)
        })
    }

    pub(crate) fn move_computer(&mut self, on_progress: OnProgress<'_>) -> Output {
        let voice = Voice::new(&self.about, self.language);
        heard(voice, on_progress, |audience| {
            self.session.move_computer(audience)
        })
    }

    /// `text` is what was said last.
    pub(crate) fn status<'a>(&self, text: &'a str) -> TicTacToeStatus<'a> {
        let name = |side| match side {
            Side::User => "user",
            Side::Computer => "computer",
        };
        let session = &self.session;
        TicTacToeStatus {
            board: session.board().to_string(),
            next: session.next().map(name),
            winner: session.winner().map(name),
            moves: session.moves().len(),
            last_cell: session.moves().last().copied(),
            text,
            seed: self.seed,
        }
    }
}

fn heard(
    voice: Voice<'_>,
    on_progress: OnProgress<'_>,
    speak: impl FnOnce(&mut Audience<'_>),
) -> Output {
    let mut output = Output::default();
    speak(&mut Audience {
        voice,
        output: &mut output,
        on_progress,
    });
    output
}
