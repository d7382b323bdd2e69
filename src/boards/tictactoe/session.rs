//! A game between the user and the computer: a line in, words out.

use super::command::Command;
use super::drawing::{Numbered, draw_plain};
use super::strategy::most_stubborn_cell;
use super::{Board, OnProgress, Values, choose_cell};
use crate::dice::Dice;
use crate::lang::catalogue::Message;
use crate::lang::catalogue::boards::*;
use crate::lang::catalogue::dialogue::LINE_TOO_LONG;
use crate::narrate::{Output, Style, Value, Voice};
use crate::parser::LONGEST_LINE;
use crate::world::{Strategy, TicTacToeSettings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    User,
    Computer,
}

impl Side {
    fn other(self) -> Side {
        match self {
            Side::User => Side::Computer,
            Side::Computer => Side::User,
        }
    }
}

/// Where one step of a session says what it has to say.
pub(crate) struct Audience<'a> {
    pub(crate) voice: Voice<'a>,
    pub(crate) output: &'a mut Output,
    /// Hears of the wait for the values of a long row.
    pub(crate) on_progress: OnProgress<'a>,
}

impl Audience<'_> {
    fn say<const N: usize>(&mut self, style: Style, message: &Message, numbers: [u32; N]) {
        let values = numbers.map(|number| Value::Number(number.into()));
        self.voice.say(self.output, style, message, &values);
    }
}

/// Call [`Session::begin`], and then, as [`Session::next`] says, [`Session::send`] or
/// [`Session::move_computer`].
pub(crate) struct Session {
    settings: TicTacToeSettings,
    board: Board,
    values: Values,
    dice: Dice,
    starter: Side,
    moves: Vec<u32>,
    /// For each move of the user: how many moves came before it, and the dice at that time. With
    /// the dice put back, a move that is taken back and made again gets the same answer.
    undo_points: Vec<(usize, Dice)>,
    has_quit: bool,
    columns: Option<usize>,
}

impl Session {
    /// With `columns`, the board is drawn for a screen of that width, with its cells' numbers.
    pub(crate) fn new(settings: &TicTacToeSettings, seed: u64, columns: Option<usize>) -> Session {
        let mut dice = Dice::new(seed);
        let below_one = (dice.bits() >> 11) as f64 / (1_u64 << 53) as f64;
        let user_starts = below_one < settings.user_starts;
        Session {
            settings: settings.clone(),
            board: Board::new(settings.cells, &settings.marked),
            values: Values::default(),
            dice,
            starter: if user_starts {
                Side::User
            } else {
                Side::Computer
            },
            moves: Vec::new(),
            undo_points: Vec::new(),
            has_quit: false,
            columns,
        }
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// The cells that both sides have marked, in order.
    pub(crate) fn moves(&self) -> &[u32] {
        &self.moves
    }

    /// Who is to move, until the game is over.
    pub(crate) fn next(&self) -> Option<Side> {
        (!self.has_quit && !self.board.has_three_in_a_row()).then(|| self.side_to_move())
    }

    pub(crate) fn winner(&self) -> Option<Side> {
        let last_to_move = self.side_to_move().other();
        self.board.has_three_in_a_row().then_some(last_to_move)
    }

    /// `None` for a cell that is free, or was marked from the start.
    pub(crate) fn marker_of(&self, cell: u32) -> Option<Side> {
        let earlier_moves = self.moves.iter().position(|&marked| marked == cell)?;
        Some(self.side_after(earlier_moves))
    }

    fn side_to_move(&self) -> Side {
        self.side_after(self.moves.len())
    }

    fn side_after(&self, moves: usize) -> Side {
        match moves % 2 {
            0 => self.starter,
            _ => self.starter.other(),
        }
    }

    pub(crate) fn prompt(&self, voice: Voice<'_>) -> String {
        voice.message(&TICTACTOE_PROMPT, &[])
    }

    pub(crate) fn begin(&self, audience: &mut Audience<'_>) {
        if self.columns.is_some() {
            audience.say(Style::Aside, &TICTACTOE_WELCOME, []);
            audience.output.paragraph();
        }
        audience.say(Style::Plain, &TICTACTOE_CELLS, [self.board.cells()]);
        self.describe(audience);
    }

    /// Answers a line from the user. When it is not their turn, nothing happens.
    pub(crate) fn send(&mut self, line: &str, audience: &mut Audience<'_>) {
        if self.next() != Some(Side::User) {
            return;
        }
        let cells = self.board.cells();
        match Command::parse(line, cells, audience.voice) {
            Command::Mark(cell) if self.board.is_marked(cell) => {
                audience.say(Style::Aside, &TICTACTOE_TAKEN, [cell]);
            }
            Command::Mark(cell) => {
                self.undo_points.push((self.moves.len(), self.dice.clone()));
                self.mark(cell, audience);
            }
            Command::Show(focus) => self.draw(focus, audience),
            Command::Hint => self.hint(audience),
            Command::Undo => self.undo(audience),
            Command::Help => audience.say(Style::Plain, &TICTACTOE_HELP, [cells]),
            Command::TooLong => audience.say(Style::Aside, &LINE_TOO_LONG, [LONGEST_LINE as u32]),
            Command::Quit => self.has_quit = true,
            Command::OutOfRange => audience.say(Style::Aside, &TICTACTOE_OUT_OF_RANGE, [cells]),
            Command::NotANumber => audience.say(Style::Aside, &TICTACTOE_NOT_A_NUMBER, [cells]),
        }
    }

    /// Makes the computer's move. When it is not its turn, nothing happens.
    pub(crate) fn move_computer(&mut self, audience: &mut Audience<'_>) {
        if self.next() != Some(Side::Computer) {
            return;
        }
        let strategy = self.settings.strategy;
        if strategy == Strategy::Perfect {
            self.values.cover(&self.board, audience.on_progress);
        }
        let cell = choose_cell(strategy, &self.board, &self.values, &mut self.dice);
        if self.columns.is_some() {
            audience.say(Style::Plain, &TICTACTOE_COMPUTER_MARKS, [cell]);
        }
        self.mark(cell, audience);
    }

    fn mark(&mut self, cell: u32, audience: &mut Audience<'_>) {
        self.board.mark(cell);
        self.moves.push(cell);
        self.describe(audience);
    }

    fn hint(&mut self, audience: &mut Audience<'_>) {
        self.values.cover(&self.board, audience.on_progress);
        if let Some(&cell) = self.values.winning_cells(&self.board).first() {
            return audience.say(Style::Aside, &TICTACTOE_HINT_WINS, [cell]);
        }
        // A copy of the dice, so that asking does not change the game.
        match most_stubborn_cell(&self.board, &self.values, &mut self.dice.clone()) {
            Some(cell) => audience.say(Style::Aside, &TICTACTOE_HINT_RESISTS, [cell]),
            None => audience.say(Style::Aside, &TICTACTOE_HINT_HOPELESS, []),
        }
    }

    fn undo(&mut self, audience: &mut Audience<'_>) {
        let Some((moves, dice)) = self.undo_points.pop() else {
            return audience.say(Style::Aside, &TICTACTOE_NOTHING_TO_UNDO, []);
        };
        self.moves.truncate(moves);
        self.dice = dice;
        let mut marked = [self.settings.marked.as_slice(), &self.moves].concat();
        // From left to right, each mark touches only the last run.
        marked.sort_unstable();
        self.board = Board::new(self.settings.cells, &marked);
        audience.say(Style::Aside, &TICTACTOE_UNDONE, []);
        self.describe(audience);
    }

    fn describe(&self, audience: &mut Audience<'_>) {
        audience.say(Style::Plain, &TICTACTOE_MOVES, [self.moves.len() as u32]);
        self.draw(None, audience);
        let (style, message) = match (self.winner(), self.side_to_move()) {
            (Some(Side::User), _) => (Style::Good, &TICTACTOE_USER_WON),
            (Some(Side::Computer), _) => (Style::Bad, &TICTACTOE_COMPUTER_WON),
            (None, Side::User) => (Style::Plain, &TICTACTOE_USER_NEXT),
            (None, Side::Computer) => (Style::Plain, &TICTACTOE_COMPUTER_NEXT),
        };
        audience.say(style, message, []);
    }

    fn draw(&self, focus: Option<u32>, audience: &mut Audience<'_>) {
        let Some(columns) = self.columns else {
            return draw_plain(&self.board, audience.voice, audience.output);
        };
        let last_move = self.moves.last().copied();
        let numbered = Numbered {
            board: &self.board,
            last_move,
            focus: focus.or(last_move).unwrap_or(1),
            columns,
        };
        numbered.draw(audience.voice, audience.output);
    }
}
