//! What a line typed at the prompt asks for.

use crate::lang::Pack;
use crate::lang::catalogue::Message;
use crate::lang::catalogue::boards::*;
use crate::lang::fold;
use crate::narrate::Voice;
use crate::parser::LONGEST_LINE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Mark(u32),
    /// Draw the board again, around a cell if one is named.
    Show(Option<u32>),
    Hint,
    Undo,
    Help,
    Quit,
    OutOfRange,
    NotANumber,
    TooLong,
}

impl Command {
    /// The words of the language of play are understood, and so are those that count everywhere.
    pub(super) fn parse(line: &str, cells: u32, voice: Voice<'_>) -> Command {
        if line.len() > LONGEST_LINE {
            return Command::TooLong;
        }
        let line = fold(line);
        let means = |word: &str, message: &Message| {
            let own = voice.message(message, &[]);
            let lists = Pack::understood(&[]).map(|pack| message.wording(pack));
            let mut known = lists.chain([own.as_str()]).flat_map(|list| list.split(','));
            known.any(|known| fold(known.trim()) == word)
        };
        let alone = [
            (&TICTACTOE_HINT_WORDS, Command::Hint),
            (&TICTACTOE_UNDO_WORDS, Command::Undo),
            (&TICTACTOE_SHOW_WORDS, Command::Show(None)),
            (&TICTACTOE_HELP_WORDS, Command::Help),
            (&TICTACTOE_QUIT_WORDS, Command::Quit),
        ];
        let mut words = line.split_whitespace();
        let command = match (words.next(), words.next(), words.next()) {
            (Some(word), None, _) => {
                cell_named(word, cells)
                    .map(Command::Mark)
                    .or_else(|refusal| {
                        let named = alone.iter().find(|(message, _)| means(word, message));
                        named.map(|&(_, command)| command).ok_or(refusal)
                    })
            }
            (Some(word), Some(cell), None) if means(word, &TICTACTOE_SHOW_WORDS) => {
                cell_named(cell, cells).map(|cell| Command::Show(Some(cell)))
            }
            _ => Err(Command::NotANumber),
        };
        command.unwrap_or_else(|refusal| refusal)
    }
}

pub(crate) fn quits(line: &str, voice: Voice<'_>) -> bool {
    Command::parse(line, 0, voice) == Command::Quit
}

/// A whole number is out of range however large or negative it is.
fn cell_named(word: &str, cells: u32) -> Result<u32, Command> {
    let digits = word.strip_prefix(['+', '-']).unwrap_or(word);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Command::NotANumber);
    }
    let cell = word.parse().ok().filter(|cell| (1..=cells).contains(cell));
    cell.ok_or(Command::OutOfRange)
}
