//! A game in words, a line a turn.

use std::fmt::Write;
use std::iter::repeat_n;

use super::Game;
use crate::dice::Roll;
use crate::lang::catalogue::boards::LUDO_TURNS;
use crate::narrate::{Output, Style, Value, Voice};
use crate::world::LudoSettings;

/// The widest that a line gets apart from its fields: a sum, both ends and two counts.
const WIDEST_FRAME: usize = "9999 S-(99999)(99999)-F".len();
const FEWEST_FIELDS_SHOWN: usize = 9;

pub(crate) struct Session<R> {
    game: Game,
    dice: R,
    faces: Vec<u32>,
    screen: Option<Screen>,
}

/// How lines are fitted to a screen.
#[derive(Clone, Copy)]
struct Screen {
    columns: usize,
    sum_width: usize,
}

impl<R: Roll> Session<R> {
    /// With `columns`, the boards stand under each other and none is wider than that.
    pub(crate) fn new(settings: &LudoSettings, dice: R, columns: Option<usize>) -> Session<R> {
        // Nearly every turn is worth less than five of the highest face.
        let sum_width = (5 * settings.sides).to_string().len();
        Session {
            game: Game::new(settings),
            dice,
            faces: Vec::new(),
            screen: columns.map(|columns| Screen { columns, sum_width }),
        }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// The dice of the latest turn.
    pub(crate) fn faces(&self) -> &[u32] {
        &self.faces
    }

    /// Plays one turn, unless the piece is home.
    pub(crate) fn play_turn(&mut self) {
        if self.game.is_home() {
            return;
        }
        self.faces.clear();
        let turns = self.game.turns();
        while self.game.turns() == turns {
            self.faces.push(self.game.roll(&mut self.dice));
        }
    }

    /// Tells the latest turn, and after the last one the result.
    pub(crate) fn describe_turn(&self, voice: Voice<'_>, output: &mut Output) {
        output.line(Style::Drawing, |line| {
            let sum: u32 = self.faces.iter().sum();
            let width = self.screen.map_or(0, |screen| screen.sum_width);
            let _ = write!(line, "{sum:>width$} ");
            self.draw_board(line);
        });
        if self.game.is_home() {
            let turns = Value::Number(self.game.turns().into());
            voice.say(output, Style::Good, &LUDO_TURNS, &[turns]);
        }
    }

    /// Fields that do not fit the screen are left out, and their number stands in brackets.
    fn draw_board(&self, line: &mut String) {
        let (length, position) = (self.game.length() as usize, self.game.position() as usize);
        let shown = self.fields_shown();
        let before = position.saturating_sub(shown.div_ceil(2));
        let before = before.min(length - shown);
        let count_hidden = |line: &mut String, hidden: usize| {
            if hidden > 0 {
                let _ = write!(line, "({hidden})");
            }
        };

        line.push_str(if position == 0 { "*-" } else { "S-" });
        count_hidden(line, before);
        let first_field = line.len();
        line.extend(repeat_n('.', shown));
        if (1..=length).contains(&position) {
            let piece = first_field + position - 1 - before;
            line.replace_range(piece..=piece, "*");
        }
        count_hidden(line, length - before - shown);
        line.push_str(if self.game.is_home() { "-*" } else { "-F" });
    }

    fn fields_shown(&self) -> usize {
        let length = self.game.length() as usize;
        match self.screen {
            Some(screen) if screen.sum_width + " S--F".len() + length > screen.columns => {
                let room = screen.columns.saturating_sub(WIDEST_FRAME);
                room.max(FEWEST_FIELDS_SHOWN).min(length)
            }
            _ => length,
        }
    }
}
