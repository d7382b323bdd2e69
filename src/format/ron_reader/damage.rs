//! RON's syntax errors in an author's words, and the repairs that let reading go on.

use std::ops::Range;

use ron::Error;

use crate::diagnostic::{Change, Code, Help, Problem, Span};
use crate::format::strings::{meant_length, skip_blanks};
use crate::format::{Syntax, quotes, slips};

/// Why and where the parser stopped.
pub(super) struct Halt {
    pub(super) error: Error,
    pub(super) offset: usize,
    pub(super) last_token_end: usize,
    pub(super) last_string: Range<usize>,
    /// The innermost bracket that is open.
    pub(super) bracket: Option<usize>,
}

const MISSING_COMMA: &str = "a comma is missing before this";

/// One byte to replace. Every offset stays as it was.
pub(super) type Repair = (usize, &'static str);

pub(super) fn explain(text: &str, file: Span, halt: &Halt) -> (Problem, Option<Repair>) {
    let offset = text
        .floor_char_boundary(halt.offset)
        .min(text.trim_end().len());
    if let Some(problem) = slips::common(text, file, offset..offset) {
        return (problem, None);
    }
    let scene = Scene {
        text,
        file,
        halt,
        offset,
        rest: &text[offset..],
    };
    if let Some(problem) = scene.unclosed() {
        return (problem, None);
    }
    scene.repairable().map_or_else(
        || (scene.misplaced(), None),
        |(problem, repair)| (problem, Some(repair)),
    )
}

struct Scene<'a> {
    text: &'a str,
    file: Span,
    halt: &'a Halt,
    offset: usize,
    /// The text from `offset`.
    rest: &'a str,
}

impl Scene<'_> {
    fn problem(&self, range: Range<usize>, message: &str, help: impl Into<Help>) -> Problem {
        Problem::new(Code::Syntax, self.file.part(range), message).help(help)
    }

    /// At the word or the sign where the parser stopped.
    fn here(&self, message: &str, help: impl Into<Help>) -> Problem {
        let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
        let word = self.rest.len() - self.rest.trim_start_matches(is_in_word).len();
        let length = word.max(self.rest.ceil_char_boundary(1));
        self.problem(self.offset..self.offset + length, message, help)
    }

    fn is_closing(&self) -> bool {
        self.rest.starts_with([')', ']', '}'])
    }

    fn follows_string(&self) -> bool {
        self.halt.last_string.end == self.offset && self.offset > 0
    }

    fn unclosed(&self) -> Option<Problem> {
        let halt = self.halt;
        let (at, message, help) = match halt.error {
            Error::ExpectedComma | Error::ExpectedMapColon
                if self.follows_string() && self.text[halt.last_string.clone()].contains('\n') =>
            {
                (
                    halt.last_string.start,
                    "this string seems never to be closed",
                    "end it with \", and write `\\\"` for a quote inside it",
                )
            }
            Error::ExpectedStringEnd => (
                halt.last_token_end,
                "this string is never closed",
                "end it with \"",
            ),
            _ if self.rest.trim().is_empty() => (
                halt.bracket?,
                "this bracket is never closed",
                "close it before the end of the file",
            ),
            _ => return None,
        };
        if self.text.as_bytes().get(at) == Some(&b'"')
            && let Some(problem) = quotes::missing(self.text, self.file, at, Syntax::Ron)
        {
            return Some(problem);
        }
        Some(self.problem(
            at..at + 1,
            message,
            Help::new(help).making(self.closing(at)),
        ))
    }

    /// Closes the bracket that opens `at` with the file, or the string with its line.
    fn closing(&self, at: usize) -> Option<Change> {
        let (end, closer) = match self.text.as_bytes().get(at)? {
            b'(' => (self.text.len(), ")"),
            b'[' => (self.text.len(), "]"),
            b'{' => (self.text.len(), "}"),
            b'"' => (at + meant_length(&self.text[at..]), "\""),
            _ => return None,
        };
        Some((self.file.part(end..end), closer.to_owned()))
    }

    fn repairable(&self) -> Option<(Problem, Repair)> {
        let end = self.halt.last_token_end;
        let gap = self.text.get(end..self.offset).unwrap_or_default();
        let is_in_table = !self.text[self.halt.bracket?..].starts_with('[');
        match self.halt.error {
            Error::ExpectedComma
                if !self.is_closing()
                    && gap.starts_with([' ', '\t', '\n'])
                    && gap.contains('\n')
                    && !self.rest.starts_with('#') =>
            {
                let help = Help::new("put a `,` between each two entries").replacing(",");
                let problem = self.problem(end..end, "a comma is missing after this value", help);
                Some((problem, (end, ",")))
            }
            Error::ExpectedComma if self.rest.starts_with(';') => {
                let problem = self.here(
                    "RON has `,` between entries",
                    Help::new("replace `;` with `,`").replacing(","),
                );
                Some((problem, (self.offset, ",")))
            }
            Error::ExpectedMapColon | Error::ExpectedComma
                if self.rest.starts_with('=') && is_in_table =>
            {
                let message = "RON has `:` between a key and its value";
                Some((
                    self.here(message, Help::new("replace `=` with `:`").replacing(":")),
                    (self.offset, ":"),
                ))
            }
            _ => None,
        }
    }

    fn misplaced(&self) -> Problem {
        let (rest, bracket) = (self.rest, self.halt.bracket);
        let start = self.text.len() - skip_blanks(self.text, Syntax::Ron).len();
        let still_open = |problem: Problem| match bracket {
            Some(at) => problem.related(self.file.part(at..at + 1), "this one is still open"),
            None => problem,
        };
        let (message, help) = match &self.halt.error {
            _ if rest.starts_with('#') => {
                let help = Help::new("start it with `//`").replacing("//");
                return self.here("this is not a comment in RON", help);
            }
            _ if self.text[start..].starts_with('[') && bracket == Some(start)
                || (bracket.is_none() && rest.starts_with('=')) =>
            {
                (
                    "this looks like TOML, not RON",
                    "rename the file so that it ends in `.toml`",
                )
            }
            Error::ExpectedStructLike if bracket.is_none() => {
                let help = "put its keys between `(` and `)`";
                return self.problem(start..start, "a world in RON is one table", help);
            }
            Error::TrailingCharacters => (
                "this stands outside the world's brackets",
                "a world is one table between `(` and `)`; look for a bracket that is missing, or closes too early",
            ),
            Error::ExpectedComma | Error::ExpectedIdentifier | Error::UnexpectedChar(_)
                if self.is_closing() =>
            {
                return still_open(self.here(
                    "this bracket comes where a value or another bracket should",
                    "check that each key has a value, and that the brackets pair up",
                ));
            }
            Error::ExpectedIdentifier if rest.starts_with('"') => {
                return still_open(self.here(
                    "a key inside `( )` has no quotes",
                    "close the bracket first, or use `{ }` for keys in quotes",
                ));
            }
            error => match self.common_cause(error) {
                Some((message, help)) => {
                    let end = self.halt.last_token_end;
                    let comma = (message == MISSING_COMMA)
                        .then(|| (self.file.part(end..end), ",".to_owned()));
                    return self.here(message, Help::new(help).making(comma));
                }
                None => {
                    let reason = error.to_string();
                    let reason = lowercase_start(&reason[..reason.floor_char_boundary(120)]);
                    let help = "entries are written `key: value,` with text in double quotes";
                    return self.here(&format!("this is not valid RON: {reason}"), help);
                }
            },
        };
        self.here(message, help)
    }

    fn common_cause(&self, error: &Error) -> Option<(&'static str, &'static str)> {
        let before = self.text[..self.offset].trim_end();
        Some(match error {
            Error::ExpectedComma if self.rest.starts_with(':') => (
                "a `:` follows a key, but this is a value or the entry of a list",
                "keys in quotes go between `{` and `}`, and text goes in quotes",
            ),
            Error::ExpectedComma if self.follows_string() => (
                "the string ends at the quote before this",
                "a quote inside text is written `\\\"`, and one pair of quotes holds any number of lines",
            ),
            Error::ExpectedComma if before.ends_with(char::is_alphabetic) => (
                "text of more than one word needs quotes",
                "put all of it between \" and \", or put a `,` between two entries",
            ),
            Error::ExpectedComma => (
                MISSING_COMMA,
                "put a `,` between each two entries, and text in quotes",
            ),
            Error::ExpectedMapColon => (
                "a key must be followed by `:`",
                "write `key: value`; a list goes between `[` and `]`",
            ),
            Error::ExpectedChar => (
                "single quotes hold only one letter in RON",
                "put the text between double quotes (\")",
            ),
            Error::InvalidEscape(_) => (
                "a backslash in a string starts an escape, and this is none",
                "write `\\\\` for a backslash",
            ),
            Error::UnclosedBlockComment => ("a comment is never closed", "end it with `*/`"),
            _ if self.rest.starts_with(',') => (
                "no value comes before this comma",
                "give the key a value, or remove the comma",
            ),
            _ => return None,
        })
    }
}

fn lowercase_start(sentence: &str) -> String {
    let (first, rest) = sentence.split_at(sentence.ceil_char_boundary(1));
    first.to_lowercase() + rest
}
