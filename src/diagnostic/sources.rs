//! The texts that a world is read from, laid end to end so that one number names a place in any.

use std::ops::Range;
use std::sync::Arc;

use super::{Excerpt, Location};

/// A stretch of [`Sources`], in bytes. The limits on a world's size keep it within 32 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The part of this span that `range` covers, counted from its start.
    pub(crate) fn part(self, range: Range<usize>) -> Span {
        let start = self.start as usize;
        (start + range.start..start + range.end).into()
    }

    pub(crate) fn is_empty(self) -> bool {
        self.start == self.end
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Span {
        Span {
            start: range.start as u32,
            end: range.end as u32,
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Sources {
    text: String,
    files: Vec<(Arc<str>, Span)>,
}

impl Sources {
    /// Adds a text under the name that diagnostics will show.
    pub(crate) fn add(&mut self, name: &str, text: String) -> Span {
        let length = text.len();
        if self.files.is_empty() {
            self.text = text;
        } else {
            self.text.push('\n');
            self.text.push_str(&text);
        }
        let span = Span::from(self.text.len() - length..self.text.len());
        self.files.push((name.into(), span));
        span
    }

    #[inline]
    pub(crate) fn text(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    /// The name and the extent of the text that holds `offset`.
    pub(crate) fn file_at(&self, offset: u32) -> &(Arc<str>, Span) {
        let after = self.files.partition_point(|(_, span)| span.start <= offset);
        &self.files[after - 1]
    }
}

/// Turns spans into lines and columns, which only a world with problems pays for.
pub(super) struct Locator<'a> {
    sources: &'a Sources,
    line_starts: Vec<u32>,
    /// The last offset and its column, so that many problems on one long line count it once.
    last: (usize, usize),
}

/// How many bytes of a line an excerpt keeps on each side of the mistake, and of the mistake.
const CONTEXT: usize = 80;

impl<'a> Locator<'a> {
    pub(super) fn new(sources: &'a Sources) -> Locator<'a> {
        let after_newlines = sources
            .text
            .match_indices('\n')
            .map(|(at, _)| at as u32 + 1);
        let line_starts = std::iter::once(0).chain(after_newlines).collect();
        Locator {
            sources,
            line_starts,
            last: (0, 1),
        }
    }

    fn line_of(&self, offset: u32) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }

    pub(super) fn locate(&mut self, span: Span, with_excerpt: bool) -> Location {
        let text = self.sources.text.as_str();
        let (file, extent) = self.sources.file_at(span.start);
        let line = self.line_of(span.start);
        let line_start = self.line_starts[line] as usize;
        let start = text.floor_char_boundary(span.start as usize);
        let (from, column) = match self.last {
            (last, column) if (line_start..=start).contains(&last) => (last, column),
            _ => (line_start, 1),
        };
        let column = column + text[from..start].chars().count();
        self.last = (start, column);
        let line_end = self
            .line_starts
            .get(line + 1)
            .map_or(text.len(), |&next| next as usize - 1);
        let marked = start - line_start..(span.end as usize).clamp(start, line_end) - line_start;
        Location {
            file: file.clone(),
            line: line - self.line_of(extent.start) + 1,
            column,
            excerpt: with_excerpt.then(|| Box::new(excerpt(&text[line_start..line_end], marked))),
        }
    }
}

fn excerpt(line: &str, marked: Range<usize>) -> Excerpt {
    let end = line.ceil_char_boundary(marked.end.min(marked.start + CONTEXT));
    let from = line.floor_char_boundary(marked.start.saturating_sub(CONTEXT));
    let to = line.ceil_char_boundary(end + CONTEXT);
    let dots = |is_clipped| if is_clipped { "..." } else { "" };
    Excerpt {
        before: format!("{}{}", dots(from > 0), &line[from..marked.start]),
        marked: line[marked.start..end].to_owned(),
        after: format!("{}{}", &line[end..to], dots(to < line.len())),
    }
}
