//! RON's syntax errors in an author's words, and the repairs that let reading go on.

use std::ops::Range;

use ron::Error;

use super::strings::{line_around, skip_blanks};
use super::{Syntax, curly_quotes};
use crate::diagnostic::{Code, Problem, Span};

/// Why and where the parser stopped.
pub(super) struct Halt {
    pub(super) error: Error,
    pub(super) offset: usize,
    pub(super) last_token_end: usize,
    pub(super) last_string: Range<usize>,
    /// The innermost bracket that is open.
    pub(super) bracket: Option<usize>,
}

/// One byte to replace. Every offset stays as it was.
pub(super) type Repair = (usize, &'static str);

pub(super) fn explain(text: &str, file: Span, halt: &Halt) -> (Problem, Option<Repair>) {
    let offset = text
        .floor_char_boundary(halt.offset)
        .min(text.trim_end().len());
    let line = line_around(text, offset);
    if let Some(problem) = curly_quotes(&text[line.clone()], file.part(line)) {
        return (problem, None);
    }
    let rest = &text[offset..];
    let word = rest.len()
        - rest
            .trim_start_matches(|character: char| character.is_alphanumeric() || character == '_')
            .len();
    let token = offset..offset + word.max(rest.chars().next().map_or(0, char::len_utf8));
    let at = |range: Range<usize>, message: &str, help: &'static str| {
        Problem::new(Code::Syntax, file.part(range), message).help(help)
    };
    let gap = text.get(halt.last_token_end..offset).unwrap_or_default();
    let follows_string = halt.last_string.end == offset && offset > 0;
    let is_closing = rest.starts_with([')', ']', '}']);
    let problem = match (&halt.error, halt.bracket) {
        (Error::ExpectedComma | Error::ExpectedMapColon, _)
            if follows_string && text[halt.last_string.clone()].contains('\n') =>
        {
            let start = halt.last_string.start;
            at(
                start..start + 1,
                "this string seems never to be closed",
                "end it with \", and write `\\\"` for a quote inside it",
            )
        }
        (Error::ExpectedStringEnd, _) => {
            let start = halt.last_token_end;
            at(
                start..start + 1,
                "this string is never closed",
                "end it with \"",
            )
        }
        (_, Some(bracket)) if rest.trim().is_empty() => at(
            bracket..bracket + 1,
            "this bracket is never closed",
            "close it before the end of the file",
        ),
        (Error::ExpectedComma, _)
            if !is_closing
                && gap.starts_with([' ', '\t', '\n'])
                && gap.contains('\n')
                && !rest.starts_with('#') =>
        {
            let end = halt.last_token_end;
            return (
                at(
                    end..end,
                    "a comma is missing after this value",
                    "put a `,` between each two entries",
                ),
                Some((end, ",")),
            );
        }
        (Error::ExpectedMapColon | Error::ExpectedComma, Some(bracket))
            if rest.starts_with('=') && !text[bracket..].starts_with('[') =>
        {
            return (
                at(
                    token,
                    "RON has `:` between a key and its value",
                    "replace `=` with `:`",
                ),
                Some((offset, ":")),
            );
        }
        (
            Error::ExpectedComma | Error::ExpectedIdentifier | Error::UnexpectedChar(_),
            Some(bracket),
        ) if is_closing => at(
            token,
            "this bracket comes where a value or another bracket should",
            "check that each key has a value, and that the brackets pair up",
        )
        .related(file.part(bracket..bracket + 1), "this one is still open"),
        (Error::ExpectedIdentifier, Some(bracket)) if rest.starts_with('"') => at(
            token,
            "a key inside `( )` has no quotes",
            "close the bracket first, or use `{ }` for keys in quotes",
        )
        .related(file.part(bracket..bracket + 1), "this one is still open"),
        (Error::ExpectedStructLike, None) => {
            let start = text.len() - skip_blanks(text, Syntax::Ron).len();
            at(
                start..start,
                "a world in RON is one table",
                "put its keys between `(` and `)`",
            )
        }
        (error, _) => {
            let reason = error.to_string();
            let reason = &reason[..reason.floor_char_boundary(120)];
            at(
                token,
                &format!("this is not valid RON: {}", lowercase_start(reason)),
                advice(error, rest),
            )
        }
    };
    (problem, None)
}

fn lowercase_start(sentence: &str) -> String {
    let (first, rest) = sentence.split_at(sentence.ceil_char_boundary(1));
    first.to_lowercase() + rest
}

fn advice(error: &Error, rest: &str) -> &'static str {
    match error {
        _ if rest.starts_with('#') => "a comment starts with `//`",
        Error::TrailingCharacters if rest.starts_with('=') => {
            "this looks like TOML, whose files end in `.toml`"
        }
        Error::TrailingCharacters => {
            "a world is one table between `(` and `)`; look for a bracket that closes too early"
        }
        Error::ExpectedComma => {
            "put a `,` between each two entries, and text in quotes; a quote inside text is written `\\\"`"
        }
        Error::InvalidEscape(_) => "write `\\\\` for a backslash",
        Error::UnclosedBlockComment => "end the comment with `*/`",
        _ => "entries are written `key: value,` with text in double quotes",
    }
}
