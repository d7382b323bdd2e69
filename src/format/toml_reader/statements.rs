//! Where each statement of TOML ends, found without the parser. A bracket or a string that is never
//! closed would make it swallow the tables that follow, and endless nesting is cheaper to refuse here.

use std::ops::Range;

use super::damage::Flaw;
use crate::diagnostic::Span;
use crate::format::strings::{comment_length, literal_length};
use crate::format::{DEEPEST_NESTING, Syntax};

/// A header, a key with its value, a comment or an empty line.
pub(super) struct Statement {
    /// With its newline. If the statement is flawed, as far as it was followed.
    pub(super) range: Range<usize>,
    pub(super) is_header: bool,
}

impl Statement {
    pub(super) fn at(text: &str, file: Span, start: usize) -> (Statement, Option<Flaw>) {
        let is_header = unindented(&text[start..]).starts_with('[');
        let (end, flaw) = match end_of(text, file, start, is_header) {
            Ok(end) => (end, None),
            Err((at, flaw)) => (at, Some(flaw)),
        };
        let range = start..end;
        (Statement { range, is_header }, flaw)
    }
}

fn end_of(text: &str, file: Span, start: usize, is_header: bool) -> Result<usize, (usize, Flaw)> {
    let too_deep = |at: usize| Err((at, Flaw::too_deep(file.part(at..at + 1))));
    let unclosed = |end, at, in_brackets| Err((end, Flaw::Unclosed { at, in_brackets }));
    let (mut at, mut depth, mut opening) = (start, 0, start);
    // The dots of the present key, or `None` in a value.
    let mut dots = Some(0);
    while let Some(&byte) = text.as_bytes().get(at) {
        match byte {
            b'\n' if depth == 0 || is_header => return Ok(at + 1),
            b'\n' if looks_like_header(&text[at + 1..]) && !starts_list(&text[at + 1..]) => break,
            b'#' => at += comment_length(&text[at..], Syntax::Toml).unwrap_or(1) - 1,
            // An apostrophe inside a word is a sign of missing quotes, and opens no string.
            b'\'' if text[..at].ends_with(char::is_alphanumeric) => {}
            b'"' | b'\'' => match literal_length(&text[at..], Syntax::Toml) {
                Some(length) => at += length - 1,
                None => return unclosed(at + 1, at, depth > 0),
            },
            b'.' if dots == Some(DEEPEST_NESTING) => return too_deep(at),
            b'.' => dots = dots.map(|dots| dots + 1),
            b'=' => dots = None,
            b',' => dots = (depth > 0).then_some(0),
            b'[' | b'{' if depth == DEEPEST_NESTING => return too_deep(at),
            b'[' | b'{' => {
                opening = if depth == 0 { at } else { opening };
                (depth, dots) = (depth + 1, Some(0));
            }
            b']' | b'}' => depth = usize::saturating_sub(depth, 1),
            _ => {}
        }
        at += 1;
    }
    if depth > 0 && !is_header {
        unclosed(at, opening, true)
    } else {
        Ok(at)
    }
}

fn unindented(line: &str) -> &str {
    line.trim_start_matches([' ', '\t'])
}

pub(super) fn looks_like_header(line: &str) -> bool {
    unindented(line).strip_prefix('[').is_some_and(|name| {
        name.strip_prefix('[')
            .unwrap_or(name)
            .starts_with(char::is_alphabetic)
    })
}

/// Whether the line starts a list whose first value is a word, and so looks like a header.
fn starts_list(line: &str) -> bool {
    let first = unindented(line).trim_start_matches('[');
    let rest = ["true", "false", "inf", "nan"]
        .iter()
        .find_map(|word| first.strip_prefix(word));
    rest.is_some_and(|rest| unindented(rest).starts_with([',', ']', '#', '\n']))
}

pub(super) fn looks_like_assignment(line: &str) -> bool {
    let is_in_key = |character: char| character.is_alphanumeric() || "_-.\"'".contains(character);
    let key = unindented(line);
    key.starts_with(is_in_key) && unindented(key.trim_start_matches(is_in_key)).starts_with('=')
}
