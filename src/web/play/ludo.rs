//! Ludo on a page: a turn for each press of a button.

use std::sync::Arc;

use super::memory::Kept;
use super::screen::{Choice, Controls, Field, Look, Panel, Press, Row};
use super::story::Story;
use super::{Table, json, not_a_game, tell_replay, title_page, with_seed};
use crate::dice::Dice;
use crate::lang::catalogue::{boards::LUDO_TURNS, page::*};
use crate::ludo::Session;
use crate::narrate::{Output, Value, Voice};
use crate::world::{About, Language, LudoSettings};

const ONE_TURN: &str = "roll";
const ALL_TURNS: &str = "finish";
/// The width of a turn's line in the story.
const COLUMNS: usize = 72;
const MOST_FIELDS_SHOWN: u32 = 100;

pub(super) struct LudoTable {
    about: Arc<About>,
    language: Language,
    settings: LudoSettings,
    seed: u64,
    session: Session<Dice>,
}

impl LudoTable {
    pub(super) fn new(about: Arc<About>, settings: &LudoSettings) -> LudoTable {
        LudoTable {
            language: about.languages[0],
            about,
            settings: settings.clone(),
            seed: 0,
            session: Session::new(settings, Dice::new(0), Some(COLUMNS)),
        }
    }

    fn reset(&mut self, seed: u64) {
        self.seed = seed;
        self.session = Session::new(&self.settings, Dice::new(seed), Some(COLUMNS));
    }

    fn place(&self, position: u32) -> String {
        match position {
            0 => self.voice().message(&PAGE_START, &[]),
            _ if position > self.settings.length => self.voice().message(&PAGE_HOME, &[]),
            _ => position.to_string(),
        }
    }

    fn status(&self) -> String {
        let (voice, game) = (self.voice(), self.session.game());
        if game.turns() == 0 {
            let face = Value::Number(self.settings.sides.into());
            return voice.message(&PAGE_LUDO_ENTRY, &[face]);
        }
        let dice = Vec::from_iter(self.session.faces().iter().map(u32::to_string)).join(" + ");
        let place = self.place(game.position());
        let turn = Value::Number(game.turns().into());
        voice.message(
            &PAGE_LUDO_TURN,
            &[turn, Value::Str(&dice), Value::Str(&place)],
        )
    }

    /// The start, home, and on a long board only the stretch of fields that holds the piece.
    fn fields(&self) -> Vec<Field> {
        let (length, piece) = (self.settings.length, self.session.game().position());
        let skipped = (piece.clamp(1, length) - 1) / MOST_FIELDS_SHOWN * MOST_FIELDS_SHOWN;
        let stretch = skipped + 1..=length.min(skipped + MOST_FIELDS_SHOWN);
        let field = |position| Field {
            label: self.place(position),
            has_piece: position == piece,
        };
        let positions = [0].into_iter().chain(stretch).chain([length + 1]);
        positions.map(field).collect()
    }
}

impl Table for LudoTable {
    fn voice(&self) -> Voice<'_> {
        Voice::new(&self.about, self.language)
    }

    fn speak(&mut self, language: Language) {
        self.language = language;
    }

    fn begin(&mut self, seed: u64, story: &mut Story) {
        self.reset(seed);
        story.begin(self.voice(), &title_page(self.voice()));
    }

    fn send(&mut self, line: &str, story: &mut Story) {
        let mut output = Output::default();
        while !self.session.game().is_home() {
            self.session.play_turn();
            self.session.describe_turn(self.voice(), &mut output);
            if line != ALL_TURNS {
                break;
            }
        }
        story.tell(self.voice(), None, &output);
    }

    /// Once the game is under way, the board says it all.
    fn recap(&self, story: &mut Story) {
        if self.session.game().turns() == 0 {
            story.begin(self.voice(), &title_page(self.voice()));
        }
    }

    fn controls(&self) -> Controls {
        let (voice, game) = (self.voice(), self.session.game());
        let button = |label, look, line: &str| {
            Choice::new(voice.message(label, &[]), look, Press::Send(line.into()))
        };
        let choices = if game.is_home() {
            vec![Choice::new_game(voice)]
        } else {
            let roll = Choice {
                repeats: true,
                ..button(&PAGE_ROLL, Look::Primary, ONE_TURN)
            };
            vec![roll, button(&PAGE_ROLL_TO_THE_END, Look::Plain, ALL_TURNS)]
        };
        let turns = [Value::Number(game.turns().into())];
        Controls {
            rows: Vec::from_iter(Row::new(voice, &PAGE_ACTIONS, choices)),
            panel: Panel::Ludo {
                status: with_seed(self.status(), voice, game.is_home().then_some(self.seed)),
                fields: self.fields(),
            },
            result: game.is_home().then(|| voice.message(&LUDO_TURNS, &turns)),
            steps: game.turns().into(),
            ..Controls::default()
        }
    }

    fn remember(&self) -> Option<Kept> {
        Some(Kept {
            game: json(&(self.seed, self.session.game().turns())),
            ..Kept::default()
        })
    }

    fn recall(&mut self, kept: Kept, is_same_world: bool, story: &mut Story) -> Result<(), String> {
        let (seed, turns) =
            serde_json::from_str(&kept.game).map_err(|_| not_a_game(self.voice()))?;
        let (mut replay, mut output) = (Story::default(), Output::default());
        self.begin(seed, &mut replay);
        while self.session.game().turns() < turns && !self.session.game().is_home() {
            self.session.play_turn();
            self.session.describe_turn(self.voice(), &mut output);
        }
        replay.tell(self.voice(), None, &output);
        tell_replay(replay, is_same_world, self.voice(), story);
        Ok(())
    }
}
