//! Any kind of game as text in and text out, as a pipe would see it.

use std::sync::Arc;

use super::{Reached, Setup};
use crate::boards::ludo;
use crate::boards::tictactoe::{self, Audience, Side};
use crate::dice::Dice;
use crate::game::{Game, Reload, Setback};
use crate::lang::{printable, without_diacritics};
use crate::narrate::{Output, Voice};
use crate::save::InMemory;
use crate::world::{About, Content, Language, LudoSettings, World};

/// The seed of a transcript that names none.
const USUAL_SEED: u64 = 1;
/// A longer ludo board is drawn shortened, since a whole game on it could take gigabytes.
const LONGEST_WHOLE_BOARD: u32 = 200;

pub(crate) struct Player {
    about: Arc<About>,
    language: Language,
    setup: Setup,
    reload: Arc<Reload>,
    table: Table,
    opening: String,
    /// Rooms and rules are noted only if the game is traced.
    pub(crate) reached: Reached,
}

enum Table {
    Adventure(Box<Game>),
    TicTacToe(Box<tictactoe::Session>),
    /// It takes no input, so its opening is the whole game.
    Ludo,
}

pub(crate) struct Answer {
    pub(crate) text: String,
    pub(super) setback: Option<Setback>,
    pub(super) has_refusal: bool,
}

impl Player {
    /// Its saves are its own, and end with it.
    pub(crate) fn start(
        world: &World,
        language: Language,
        setup: &Setup,
        reload: Arc<Reload>,
    ) -> Player {
        Player::new(world, language, setup, reload, false)
    }

    /// The same game from its start, in another world.
    pub(crate) fn anew_in(&self, world: &World) -> Player {
        let language = world.about.spoken(self.language);
        let language = language.unwrap_or(world.about.languages[0]);
        Player::start(world, language, &self.setup, Arc::clone(&self.reload))
    }

    /// A traced player notes what the game reaches.
    pub(crate) fn new(
        world: &World,
        language: Language,
        setup: &Setup,
        reload: Arc<Reload>,
        is_traced: bool,
    ) -> Player {
        let mut reached = Reached::default();
        let (seed, voice) = (
            setup.seed.unwrap_or(USUAL_SEED),
            Voice::new(&world.about, language),
        );
        let (mut page, mut output) = (Output::default(), Output::default());
        voice.title_page(&mut page);
        let table = match &world.content {
            Content::Adventure(_) => {
                let mut game = Game::new(world, seed).expect("the world is an adventure");
                game.speak(language);
                game.skip_events();
                if let Some(name) = &setup.name {
                    game.set_name(name);
                }
                game.keep_saves_in(Arc::new(InMemory::default()), Arc::clone(&reload));
                if is_traced {
                    game.start_tracing();
                }
                page = game.title_page();
                output = game.restart(seed).output.clone();
                reached.note(&game);
                Table::Adventure(Box::new(game))
            }
            Content::TicTacToe(settings) => {
                let mut session = tictactoe::Session::new(settings, seed, None);
                with_computer(&mut session, voice, &mut output, |session, audience| {
                    session.begin(audience)
                });
                Table::TicTacToe(Box::new(session))
            }
            Content::Ludo(settings) => {
                play_ludo(settings, seed, voice, &mut output);
                Table::Ludo
            }
        };
        let about = Arc::clone(&world.about);
        let page = if about.intro.is_empty() {
            String::new()
        } else {
            format!("{}\n", page.text())
        };
        let opening = shown(&(page + output.text()), setup.ascii);
        Player {
            about,
            language,
            setup: setup.clone(),
            reload,
            table,
            opening,
            reached,
        }
    }

    /// What a recording of this game starts with.
    pub(crate) fn header(&self) -> String {
        self.setup.header()
    }

    pub(crate) fn opening(&self) -> &str {
        &self.opening
    }

    pub(crate) fn send(&mut self, line: &str) -> Answer {
        let mut output = Output::default();
        let (text, setback) = match &mut self.table {
            Table::Adventure(game) => {
                game.send(line);
                self.reached.note(game);
                (game.reply().text(), game.reply().setback)
            }
            Table::TicTacToe(session) => {
                let before = (session.moves().len(), session.next());
                let voice = Voice::new(&self.about, self.language);
                with_computer(session, voice, &mut output, |session, audience| {
                    session.send(line, audience)
                });
                let setback = match before {
                    (_, None) => Some(Setback::GameOver),
                    _ if before == (session.moves().len(), session.next()) => {
                        Some(Setback::NotUnderstood)
                    }
                    _ => None,
                };
                (output.text(), setback)
            }
            Table::Ludo => ("", Some(Setback::GameOver)),
        };
        Answer {
            text: shown(text, self.setup.ascii),
            setback,
            has_refusal: self.game().is_some_and(|game| game.reply().has_refusal),
        }
    }

    /// `None` for a board game.
    pub(crate) fn game(&self) -> Option<&Game> {
        match &self.table {
            Table::Adventure(game) => Some(game),
            _ => None,
        }
    }

    pub(super) fn is_ascii(&self) -> bool {
        self.setup.ascii
    }
}

pub(super) fn shown(text: &str, ascii: bool) -> String {
    let text = printable(text);
    if ascii {
        without_diacritics(&text).into_owned()
    } else {
        text.into_owned()
    }
}

/// Lets the session act, and then the computer move if it is its turn.
fn with_computer(
    session: &mut tictactoe::Session,
    voice: Voice<'_>,
    output: &mut Output,
    act: impl FnOnce(&mut tictactoe::Session, &mut Audience<'_>),
) {
    let mut audience = Audience {
        voice,
        output,
        on_progress: &mut |_| {},
    };
    act(session, &mut audience);
    if session.next() == Some(Side::Computer) {
        session.move_computer(&mut audience);
    }
}

fn play_ludo(settings: &LudoSettings, seed: u64, voice: Voice<'_>, output: &mut Output) {
    let columns = (settings.length > LONGEST_WHOLE_BOARD).then_some(LONGEST_WHOLE_BOARD as usize);
    let mut session = ludo::Session::new(settings, Dice::new(seed), columns);
    while !session.game().is_home() {
        session.play_turn();
        session.describe_turn(voice, output);
    }
}
