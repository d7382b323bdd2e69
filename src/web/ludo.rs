//! Ludo on a page: a turn for each press of a button.

use super::memory::Kept;
use super::screen::{Controls, Field, Panel};
use super::story::Story;
use super::{Table, json, not_a_game, tell_replay, title_page, with_seed};
use crate::api::catalogue::{boards::LUDO_TURNS, page::*};
use crate::api::{Choice, Language, Look, LudoGame, Output, Press, Row, Value, Voice};

const ONE_TURN: &str = "roll";
const ALL_TURNS: &str = "finish";
/// The width of a turn's line in the story.
const COLUMNS: usize = 72;
const MOST_FIELDS_SHOWN: u32 = 100;

pub(super) struct LudoTable {
    pub(super) game: LudoGame,
}

impl LudoTable {
    fn place(&self, position: u32) -> String {
        match position {
            0 => self.voice().message(&PAGE_START, &[]),
            _ if position > self.game.settings.length => self.voice().message(&PAGE_HOME, &[]),
            _ => position.to_string(),
        }
    }

    fn status(&self) -> String {
        let (voice, game) = (self.voice(), self.game.status());
        if game.turn == 0 {
            let face = Value::Number(self.game.settings.sides.into());
            return voice.message(&PAGE_LUDO_ENTRY, &[face]);
        }
        let dice = Vec::from_iter(game.dice.iter().map(u32::to_string)).join(" + ");
        let place = self.place(game.position);
        let turn = Value::Number(game.turn.into());
        voice.message(
            &PAGE_LUDO_TURN,
            &[turn, Value::Str(&dice), Value::Str(&place)],
        )
    }

    /// The start, home, and on a long board only the stretch of fields that holds the piece.
    fn fields(&self) -> Vec<Field> {
        let (length, piece) = (self.game.settings.length, self.game.status().position);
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
        self.game.voice()
    }

    fn speak(&mut self, language: Language) {
        self.game.language = language;
    }

    fn begin(&mut self, seed: u64, story: &mut Story) {
        self.game.restart(seed, Some(COLUMNS));
        story.begin(self.voice(), &title_page(self.voice()));
    }

    fn send(&mut self, line: &str, story: &mut Story) {
        let mut output = Output::default();
        while !self.game.is_over() {
            self.game.play_turn();
            self.game.describe_turn(&mut output);
            if line != ALL_TURNS {
                break;
            }
        }
        story.tell(self.voice(), None, &output);
    }

    /// Once the game is under way, the board says it all.
    fn recap(&self, story: &mut Story) {
        if self.game.status().turn == 0 {
            story.begin(self.voice(), &title_page(self.voice()));
        }
    }

    fn controls(&self) -> Controls {
        let (voice, game) = (self.voice(), self.game.status());
        let button = |label, look, line: &str| {
            Choice::new(voice.message(label, &[]), look, Press::Send(line.into()))
        };
        let choices = if self.game.is_over() {
            vec![Choice::new_game(voice)]
        } else {
            let roll = Choice {
                repeats: true,
                ..button(&PAGE_ROLL, Look::Primary, ONE_TURN)
            };
            vec![roll, button(&PAGE_ROLL_TO_THE_END, Look::Plain, ALL_TURNS)]
        };
        let turns = [Value::Number(game.turn.into())];
        Controls {
            rows: Vec::from_iter(Row::new(voice, &PAGE_ACTIONS, choices)),
            panel: Panel::Ludo {
                status: with_seed(
                    self.status(),
                    voice,
                    self.game.is_over().then_some(self.game.seed),
                ),
                fields: self.fields(),
            },
            result: self
                .game
                .is_over()
                .then(|| voice.message(&LUDO_TURNS, &turns)),
            steps: game.turn.into(),
            ..Controls::default()
        }
    }

    fn remember(&self) -> Option<Kept> {
        Some(Kept {
            game: json(&(self.game.seed, self.game.status().turn)),
            ..Kept::default()
        })
    }

    fn recall(&mut self, kept: Kept, is_same_world: bool, story: &mut Story) -> Result<(), String> {
        let (seed, turns) =
            serde_json::from_str(&kept.game).map_err(|_| not_a_game(self.voice()))?;
        let (mut replay, mut output) = (Story::default(), Output::default());
        self.begin(seed, &mut replay);
        while self.game.status().turn < turns && !self.game.is_over() {
            self.game.play_turn();
            self.game.describe_turn(&mut output);
        }
        replay.tell(self.voice(), None, &output);
        tell_replay(replay, is_same_world, self.voice(), story);
        Ok(())
    }
}
