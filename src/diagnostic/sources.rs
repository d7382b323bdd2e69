//! The texts that a world is read from, laid end to end so that one number names a place in any.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::Location;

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

    /// The empty span at its start, where something can be put in.
    pub(crate) fn before(self) -> Span {
        self.part(0..0)
    }

    pub(crate) fn after(self) -> Span {
        Span {
            start: self.end,
            ..self
        }
    }

    /// From the start of this span to the end of `last`.
    pub(crate) fn through(self, last: Span) -> Span {
        Span {
            end: last.end,
            ..self
        }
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
    /// Counted on first use, which a world with no problems may never make.
    lines: OnceLock<Lines>,
}

#[derive(Debug)]
struct Lines {
    starts: Vec<u32>,
    /// How many characters come before each [`BLOCK`], so that a long line is not counted often.
    characters: Vec<u32>,
}

/// In bytes.
const BLOCK: usize = 256;
/// How many bytes of a line an excerpt keeps on each side of the mistake. Drawing clips it further.
const CONTEXT: usize = 2000;
const LONGEST_MARK: usize = 80;

/// A line of source, clipped around the part to underline.
#[derive(Clone, Debug)]
pub(super) struct Excerpt {
    pub(super) before: String,
    pub(super) marked: String,
    pub(super) after: String,
}

impl Sources {
    /// Adds a text under the name that diagnostics will show.
    pub(crate) fn add(&mut self, name: &str, text: String) -> Span {
        let length = text.len();
        self.lines.take();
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

    pub(crate) fn locate(&self, span: Span) -> Location {
        let (file, extent) = self.file_at(span.start);
        let first_line = self.line_of(extent.start);
        let [start, end] = [
            span.start,
            span.end.clamp(span.start, extent.end.max(span.start)),
        ]
        .map(|offset| {
            let line = self.line_of(offset);
            let column =
                self.characters_before(offset) - self.characters_before(self.lines().starts[line]);
            (line - first_line + 1, column + 1)
        });
        Location::new(file.clone(), start, end)
    }

    /// The line on which `span` starts.
    pub(super) fn excerpt(&self, span: Span) -> Excerpt {
        let (starts, number) = (&self.lines().starts, self.line_of(span.start));
        let line_start = starts[number] as usize;
        let line_end = (starts.get(number + 1)).map_or(self.text.len(), |&next| next as usize - 1);
        let line = &self.text[line_start..line_end];
        let start = line.floor_char_boundary(span.start as usize - line_start);
        let end = (span.end as usize)
            .saturating_sub(line_start)
            .clamp(start, start + LONGEST_MARK);
        let end = line.ceil_char_boundary(end);
        let from = line.floor_char_boundary(start.saturating_sub(CONTEXT));
        let to = line.ceil_char_boundary(end + CONTEXT);
        let dots = |is_clipped| if is_clipped { "..." } else { "" };
        Excerpt {
            before: format!("{}{}", dots(from > 0), &line[from..start]),
            marked: line[start..end].to_owned(),
            after: format!("{}{}", &line[end..to], dots(to < line.len())),
        }
    }

    fn lines(&self) -> &Lines {
        self.lines.get_or_init(|| {
            let after_newlines = self.text.match_indices('\n').map(|(at, _)| at as u32 + 1);
            let totals = self.text.as_bytes().chunks(BLOCK).scan(0, |total, block| {
                *total += characters_in(block) as u32;
                Some(*total)
            });
            Lines {
                starts: std::iter::once(0).chain(after_newlines).collect(),
                characters: std::iter::once(0).chain(totals).collect(),
            }
        })
    }

    fn line_of(&self, offset: u32) -> usize {
        self.lines()
            .starts
            .partition_point(|&start| start <= offset)
            - 1
    }

    fn characters_before(&self, offset: u32) -> usize {
        let offset = self.text.floor_char_boundary(offset as usize);
        let rest = &self.text.as_bytes()[offset - offset % BLOCK..offset];
        self.lines().characters[offset / BLOCK] as usize + characters_in(rest)
    }
}

/// Counts the bytes that start a character, since a block may begin or end inside one.
fn characters_in(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
}
