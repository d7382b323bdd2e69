//! The little that we must know about strings and comments ourselves, to point into them.

use std::ops::Range;

use super::Syntax;

/// Whether `text` starts with a string or, in RON, with a character or a byte in quotes.
pub(super) fn starts_literal(text: &str, syntax: Syntax) -> bool {
    let text = match syntax {
        Syntax::Toml => return text.starts_with(['"', '\'']),
        Syntax::Ron => text.strip_prefix('b').unwrap_or(text),
    };
    matches!(
        text.as_bytes(),
        [b'"' | b'\'', ..] | [b'r', b'"', ..] | [b'r', b'#', b'"' | b'#', ..]
    )
}

/// The length of the string literal that `text` starts with, or `None` if it is never closed.
pub(super) fn literal_length(text: &str, syntax: Syntax) -> Option<usize> {
    if let Some(unmarked) = text.strip_prefix('b') {
        return Some(1 + literal_length(unmarked, syntax)?);
    }
    let bytes = text.as_bytes();
    if bytes[0] == b'r' {
        let opening = text.find('"')? + 1;
        let closing = format!("\"{}", &text[1..opening - 1]);
        return Some(opening + text[opening..].find(&closing)? + closing.len());
    }
    let quote = bytes[0];
    let is_toml = syntax == Syntax::Toml;
    let is_triple = is_toml && bytes.starts_with(&[quote; 3]);
    let mut at = if is_triple { 3 } else { 1 };
    loop {
        at += bytes
            .get(at..)?
            .iter()
            .position(|&byte| byte == quote || byte == b'\\' || byte == b'\n')?;
        match bytes[at] {
            b'\\' if is_toml && bytes.get(at + 1) == Some(&b'\n') => {}
            b'\\' if quote == b'"' || !is_toml => at += 1,
            b'\n' if is_toml && !is_triple => return None,
            b'\\' | b'\n' => {}
            _ if !is_triple => return Some(at + 1),
            _ => {
                let quotes = bytes[at..]
                    .iter()
                    .take(5)
                    .take_while(|&&byte| byte == quote)
                    .count();
                if quotes >= 3 {
                    return Some(at + quotes);
                }
            }
        }
        at += 1;
    }
}

/// How far a string with escapes has been followed: in its value, and past its opening quotes.
#[derive(Default)]
pub(super) struct Cursor {
    value_at: usize,
    source_at: usize,
}

impl Cursor {
    /// Where a range of a string's value stands in its `literal`.
    pub(super) fn source_range(
        &mut self,
        literal: &str,
        syntax: Syntax,
        range: Range<usize>,
    ) -> Range<usize> {
        let mut openings = ["\"\"\"\n", "\"\"\"", "b\""].into_iter();
        let opening = openings
            .find(|opening| literal.starts_with(opening))
            .map_or(1, str::len);
        if range.start < self.value_at {
            *self = Cursor::default();
        }
        let mut start = None;
        loop {
            let at = (opening + self.source_at).min(literal.len());
            let piece = literal.get(at..).and_then(|rest| next_piece(rest, syntax));
            let Some((in_source, in_value)) = piece else {
                return start.unwrap_or(at)..at;
            };
            if self.value_at >= range.start && in_value > 0 {
                start.get_or_insert(at);
            }
            if let Some(start) = start.filter(|_| self.value_at >= range.end) {
                return start..at;
            }
            self.source_at += in_source;
            self.value_at += in_value;
        }
    }
}

/// How many bytes the next character or escape takes in the source, and how many in the value.
fn next_piece(text: &str, syntax: Syntax) -> Option<(usize, usize)> {
    let first = text.chars().next()?;
    let Some(escape) = text.strip_prefix('\\') else {
        return Some((first.len_utf8(), first.len_utf8()));
    };
    let coded = |digits: Range<usize>, length| {
        let code = u32::from_str_radix(text.get(digits)?, 16).ok()?;
        Some((length, char::from_u32(code)?.len_utf8()))
    };
    match (escape.bytes().next()?, syntax) {
        (b'x', Syntax::Ron) => Some((4, 1)),
        (b'x', Syntax::Toml) => coded(2..4, 4),
        (b'u', Syntax::Ron) => text.find('}').and_then(|end| coded(3..end, end + 1)),
        (b'u', Syntax::Toml) => coded(2..6, 6),
        (b'U', _) => coded(2..10, 10),
        (b' ' | b'\t' | b'\n', _) => Some((text.len() - escape.trim_ascii_start().len(), 0)),
        _ => Some((2, 1)),
    }
}

/// The length of the comment that `text` starts with, if it starts with one.
pub(super) fn comment_length(text: &str, syntax: Syntax) -> Option<usize> {
    match (syntax, text.as_bytes()) {
        (Syntax::Toml, [b'#', ..]) | (Syntax::Ron, [b'/', b'/', ..]) => {
            Some(text.find('\n').unwrap_or(text.len()))
        }
        (Syntax::Ron, bytes @ [b'/', b'*', ..]) => {
            let (mut at, mut depth) = (2, 1);
            while depth > 0 {
                match bytes.get(at..at + 2)? {
                    b"/*" => (at, depth) = (at + 2, depth + 1),
                    b"*/" => (at, depth) = (at + 2, depth - 1),
                    _ => at += 1,
                }
            }
            Some(at)
        }
        _ => None,
    }
}

/// `text` from its first character that is neither white space nor in a comment.
#[inline]
pub(super) fn skip_blanks(mut text: &str, syntax: Syntax) -> &str {
    loop {
        text = text.trim_ascii_start();
        match text.as_bytes().first() {
            Some(b'#' | b'/') => match comment_length(text, syntax) {
                Some(length) => text = &text[length..],
                None => return text,
            },
            Some(0x0b | 0x80..) => match text.strip_prefix(is_blank_character) {
                Some(rest) => text = rest,
                None => return text,
            },
            _ => return text,
        }
    }
}

/// RON counts the two marks of writing direction as white space.
pub(super) fn is_blank_character(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200e}' | '\u{200f}')
}

pub(super) fn is_blank(text: &str, syntax: Syntax) -> bool {
    skip_blanks(text, syntax).is_empty()
}

/// The line of `text` that holds `offset`, without its newline.
pub(super) fn line_around(text: &str, offset: usize) -> Range<usize> {
    let offset = text.floor_char_boundary(offset);
    let start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
    start
        ..text[offset..]
            .find('\n')
            .map_or(text.len(), |newline| offset + newline)
}

/// How much of its line a string in RON was meant to take, if it starts `text` and is never closed:
/// not the brackets that close what holds it, nor a last comma.
pub(super) fn meant_length(text: &str) -> usize {
    let line = text.lines().next().unwrap_or(text);
    let mut depth = 0;
    let is_unopened = |character| {
        depth += i32::from("([{".contains(character)) - i32::from(")]}".contains(character));
        depth < 0
    };
    let end = line.find(is_unopened).unwrap_or(line.len());
    line[..end].trim_end_matches(',').len()
}
