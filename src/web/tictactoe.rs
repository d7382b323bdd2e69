//! Tic-tac-toe on a page: a board to click.

use std::ops::RangeInclusive;

use super::memory::Kept;
use super::screen::{Cell, Controls, Panel, Prompt};
use super::story::Story;
use super::{Table, json, not_a_game, says, tell_replay, title_page, with_seed};
use crate::api::catalogue::boards::*;
use crate::api::catalogue::page::*;
use crate::api::catalogue::{Message, saving::RESUMED, story::GOODBYE};
use crate::api::{Choice, Language, Look, Output, Press, Row, Side, TicTacToeGame, Value, Voice};

/// A longer board is shown a stretch at a time.
const MOST_CELLS_SHOWN: u32 = 200;
/// The width at which the story draws such a board.
const COLUMNS: usize = 72;

pub(super) struct TicTacToeTable {
    game: TicTacToeGame,
    /// The user's lines that changed the board. With the seed they give the game again.
    lines: Vec<String>,
    /// A cell of the stretch that is in view.
    focus: u32,
}

impl TicTacToeTable {
    pub(super) fn new(game: TicTacToeGame) -> TicTacToeTable {
        TicTacToeTable {
            game,
            lines: Vec::new(),
            focus: 1,
        }
    }

    fn reset(&mut self, seed: u64) {
        let is_long = self.game.settings.cells > MOST_CELLS_SHOWN;
        self.game.restart(seed, is_long.then_some(COLUMNS));
        self.focus = 1;
        self.lines.clear();
    }

    /// Keeps in view whichever cell `act` marks or frees.
    fn step(&mut self, act: impl FnOnce(&mut TicTacToeGame) -> Output) -> Output {
        let moves = self.game.state().moves().len();
        let output = act(&mut self.game);
        if self.game.state().moves().len() != moves {
            self.focus = self.game.state().moves().last().copied().unwrap_or(1);
        }
        output
    }

    fn tell_opening(&self, story: &mut Story) {
        story.begin(self.voice(), &title_page(self.voice()));
        story.tell(self.voice(), None, &self.game.opening());
    }

    /// Begins again and plays these lines. The computer has yet to answer the last.
    fn replay(&mut self, seed: u64, lines: &[String]) -> Story {
        let mut story = Story::default();
        self.begin(seed, &mut story);
        for line in lines {
            self.send(line, &mut story);
        }
        story
    }

    /// A finger that misses its cell may lose the game, and a session that is over takes no `undo`.
    fn take_back_loss(&mut self, story: &mut Story) {
        let mut lines = std::mem::take(&mut self.lines);
        lines.pop();
        let mut told_before = self.replay(self.game.seed, &lines);
        self.proceed(&mut told_before);
        story.remark(self.voice(), &TICTACTOE_UNDONE);
    }

    /// The first of the words for a command.
    fn word(&self, words: &Message) -> String {
        let words = self.voice().message(words, &[]);
        words.split(',').next().unwrap_or_default().to_owned()
    }

    fn has_lost(&self) -> bool {
        self.game.state().winner() == Some(Side::Computer) && !self.lines.is_empty()
    }

    fn has_quit(&self) -> bool {
        self.game.state().next().is_none() && self.game.state().winner().is_none()
    }

    fn result(&self) -> Option<&'static Message> {
        match self.game.state().winner() {
            Some(Side::User) => Some(&TICTACTOE_USER_WON),
            Some(Side::Computer) => Some(&TICTACTOE_COMPUTER_WON),
            None => self.has_quit().then_some(&GOODBYE),
        }
    }

    fn stretch_around(&self, cell: u32) -> RangeInclusive<u32> {
        let cells = self.game.settings.cells;
        let before = cell.saturating_sub(MOST_CELLS_SHOWN / 2);
        let before = before.min(cells.saturating_sub(MOST_CELLS_SHOWN));
        before + 1..=cells.min(before + MOST_CELLS_SHOWN)
    }

    fn cells(&self) -> Vec<Cell> {
        let (voice, session) = (self.voice(), self.game.state());
        let (board, latest) = (session.board(), session.moves().last().copied());
        let joins_latest = |cell: u32| {
            latest.is_some_and(|latest| {
                (cell.min(latest)..=cell.max(latest)).all(|between| board.is_marked(between))
            })
        };
        let cell = |number: u32| {
            let is_marked = board.is_marked(number);
            let label = if is_marked {
                &PAGE_MARKED_CELL
            } else {
                &PAGE_FREE_CELL
            };
            Cell {
                number,
                label: voice.message(label, &[Value::Number(number.into())]),
                mark: is_marked.then(|| match session.marker_of(number) {
                    Some(Side::User) => "user",
                    Some(Side::Computer) => "computer",
                    None => "given",
                }),
                is_latest: latest == Some(number),
                is_winning: session.winner().is_some() && joins_latest(number),
                is_playable: !is_marked && session.next() == Some(Side::User),
            }
        };
        self.stretch_around(self.focus).map(cell).collect()
    }

    fn status(&self) -> String {
        let (voice, session) = (self.voice(), self.game.state());
        let news = match session.moves().last() {
            Some(&cell) if session.marker_of(cell) == Some(Side::Computer) => {
                voice.message(&TICTACTOE_COMPUTER_MARKS, &[Value::Number(cell.into())])
            }
            _ => String::new(),
        };
        let standing = match (self.result(), session.next()) {
            (Some(result), _) => result,
            (_, Some(Side::Computer)) => &TICTACTOE_COMPUTER_NEXT,
            _ if self.lines.is_empty() => &PAGE_THREE_WINS,
            _ => &TICTACTOE_USER_NEXT,
        };
        format!("{news} {}", voice.message(standing, &[]))
            .trim()
            .into()
    }

    fn buttons(&self) -> Vec<Choice> {
        let voice = self.voice();
        let command = |words| Choice::command(self.word(words), Look::Plain);
        let mut buttons = match self.game.state().next() {
            Some(_) => [
                &TICTACTOE_HINT_WORDS,
                &TICTACTOE_UNDO_WORDS,
                &TICTACTOE_HELP_WORDS,
            ]
            .map(command)
            .into(),
            None if self.has_quit() => vec![Choice::play_on(voice), Choice::new_game(voice)],
            None if self.has_lost() => {
                vec![command(&TICTACTOE_UNDO_WORDS), Choice::new_game(voice)]
            }
            None => vec![Choice::new_game(voice)],
        };
        let shown = self.stretch_around(self.focus);
        for cell in [*shown.start(), *shown.end()] {
            let other = self.stretch_around(cell);
            if other != shown {
                let ends = [other.start(), other.end()].map(|&end| Value::Number(end.into()));
                let label = voice.message(&PAGE_CELLS, &ends);
                buttons.push(Choice::new(label, Look::Quiet, Press::LookAt(cell)));
            }
        }
        buttons
    }
}

impl Table for TicTacToeTable {
    fn voice(&self) -> Voice<'_> {
        self.game.voice()
    }

    fn speak(&mut self, language: Language) {
        self.game.language = language;
    }

    fn begin(&mut self, seed: u64, story: &mut Story) {
        self.reset(seed);
        self.tell_opening(story);
    }

    fn send(&mut self, line: &str, story: &mut Story) {
        if self.has_lost() && line == self.word(&TICTACTOE_UNDO_WORDS) {
            return self.take_back_loss(story);
        }
        // A quick typist may be ahead of the computer.
        self.proceed(story);
        if self.game.state().next().is_none() {
            return;
        }
        let moves = self.game.state().moves().len();
        let output = self.step(|game| game.send(line, &mut |_| {}));
        if self.game.state().moves().len() != moves {
            self.lines.push(line.to_owned());
        }
        story.finds_nothing_to_undo = says(&output, self.voice(), &TICTACTOE_NOTHING_TO_UNDO);
        story.tell(self.voice(), Some(line), &output);
    }

    fn proceed(&mut self, story: &mut Story) {
        let output = self.step(|game| game.move_computer(&mut |_| {}));
        story.tell(self.voice(), None, &output);
    }

    fn look_at(&mut self, cell: u32) {
        self.focus = cell;
    }

    /// Once the game is under way, the board says it all.
    fn recap(&self, story: &mut Story) {
        if self.lines.is_empty() && self.game.state().next().is_some() {
            self.tell_opening(story);
        }
    }

    fn controls(&self) -> Controls {
        let (voice, next) = (self.voice(), self.game.state().next());
        Controls {
            prompt: next.map(|_| Prompt {
                label: self.game.prompt(),
                button: voice.message(&PAGE_SEND, &[]),
                takes_commands: true,
            }),
            rows: Vec::from_iter(Row::new(voice, &PAGE_ACTIONS, self.buttons())),
            panel: Panel::TicTacToe {
                status: with_seed(
                    self.status(),
                    voice,
                    next.is_none().then_some(self.game.seed),
                ),
                cells: self.cells(),
                waits: next == Some(Side::Computer),
            },
            result: self.result().map(|result| voice.message(result, &[])),
            steps: self.lines.len() as i64,
            ..Controls::default()
        }
    }

    fn remember(&self) -> Option<Kept> {
        Some(Kept {
            game: json(&(self.game.seed, &self.lines, self.game.state().moves().len())),
            has_quit: self.has_quit(),
            ..Kept::default()
        })
    }

    fn recall(&mut self, kept: Kept, is_same_world: bool, story: &mut Story) -> Result<(), String> {
        let (seed, lines, moves): (u64, Vec<String>, usize) =
            serde_json::from_str(&kept.game).map_err(|_| not_a_game(self.voice()))?;
        let mut replay = self.replay(seed, &lines);
        if self.game.state().moves().len() < moves {
            self.proceed(&mut replay);
        }
        tell_replay(replay, is_same_world, self.voice(), story);
        if kept.has_quit {
            story.remark(self.voice(), &RESUMED);
        }
        Ok(())
    }
}
