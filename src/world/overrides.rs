//! `KEY=VALUE`, which changes a world for one run. Saves and transcripts carry these along.

use std::ops::Range;

use super::DEEPEST_NESTING;

#[derive(Clone, Debug)]
pub(crate) struct Override {
    pub(crate) text: String,
    /// Each key of the dotted path, without its quotes. There is at least one.
    pub(crate) path: Vec<Range<usize>>,
    pub(crate) value: Range<usize>,
}

impl Override {
    /// `None` unless `text` is a dotted path, `=` and a value.
    pub(crate) fn parse(text: &str) -> Option<Override> {
        let start_of = |rest: &str| text.len() - rest.len();
        let mut path = Vec::new();
        let mut rest = text;
        loop {
            rest = rest.trim_start();
            let (key, length) = if rest.starts_with(['"', '\'']) {
                let length = quoted_length(rest)?;
                (1..length - 1, length)
            } else {
                let length = rest.find(['.', '='])?;
                (0..rest[..length].trim_end().len(), length)
            };
            if key.is_empty() || path.len() > DEEPEST_NESTING {
                return None;
            }
            path.push(start_of(rest) + key.start..start_of(rest) + key.end);
            rest = rest[length..].trim_start();
            if let Some(value) = rest.strip_prefix('=').map(str::trim_start) {
                let value = start_of(value)..start_of(value) + value.trim_end().len();
                return Some(Override {
                    text: text.to_owned(),
                    path,
                    value,
                });
            }
            rest = rest.strip_prefix('.')?;
        }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }
}

/// The length of the key in quotes that `text` starts with, unless it is never closed.
fn quoted_length(text: &str) -> Option<usize> {
    let (quote, mut is_escaped) = (text.as_bytes()[0], false);
    let is_end = |byte: u8| {
        let is_end = byte == quote && !is_escaped;
        is_escaped = quote == b'"' && byte == b'\\' && !is_escaped;
        is_end
    };
    Some(2 + text.lines().next()?.bytes().skip(1).position(is_end)?)
}
