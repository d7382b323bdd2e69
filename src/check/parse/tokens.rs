//! The words and signs of a condition, an effect or a pattern.

use crate::check::names::is_in_id;
use crate::diagnostic::Span;

/// Empty at the end of the string.
#[derive(Clone, Copy, Debug)]
pub(in crate::check) struct Token<'a> {
    pub(in crate::check) text: &'a str,
    pub(in crate::check) span: Span,
}

impl<'a> Token<'a> {
    /// The first token of `text` that starts at `from` or later.
    pub(in crate::check) fn first(text: &'a str, from: usize) -> Token<'a> {
        let rest = text[from..].trim_start();
        let length = match rest.as_bytes() {
            [b'=' | b'!' | b'<' | b'>' | b'+' | b'-', b'=', ..]
            | [b'&', b'&', ..]
            | [b'|', b'|', ..] => 2,
            _ if rest.starts_with(is_in_id) => rest.len() - rest.trim_start_matches(is_in_id).len(),
            _ => rest.ceil_char_boundary(1),
        };
        let start = text.len() - rest.len();
        Token {
            text: &rest[..length],
            span: (start..start + length).into(),
        }
    }

    pub(in crate::check) fn is_end(self) -> bool {
        self.text.is_empty()
    }

    pub(in crate::check) fn is_number(self) -> bool {
        !self.is_end() && self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    pub(in crate::check) fn is_name(self) -> bool {
        self.text.starts_with(is_in_id) && !self.is_number()
    }
}
