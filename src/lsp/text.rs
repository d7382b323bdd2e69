//! A file as an editor holds it. The protocol counts from 0 and in UTF-16 units, and the engine
//! from 1 and in characters, with no byte order mark.

use std::char::REPLACEMENT_CHARACTER;

use lsp_types::{Position, Range, TextDocumentContentChangeEvent};

use crate::api::Location;

const MARK: char = '\u{feff}';

#[derive(Clone)]
pub(super) struct Text {
    /// With `\n` for each line ending, which moves no position.
    pub(super) content: String,
    line_starts: Vec<usize>,
    has_carriage_returns: bool,
    /// Whether some character takes two units. If none does, no line need be counted.
    has_pairs: bool,
}

impl Text {
    pub(super) fn new(content: &str) -> Text {
        let has_carriage_returns = content.contains('\r');
        let content = match has_carriage_returns {
            true => content.replace("\r\n", "\n").replace('\r', "\n"),
            false => content.to_owned(),
        };
        let after_newlines = content.match_indices('\n').map(|(at, _)| at + 1);
        Text {
            line_starts: std::iter::once(0).chain(after_newlines).collect(),
            has_carriage_returns,
            has_pairs: content.bytes().max() >= Some(0xf0),
            content,
        }
    }

    pub(super) fn apply(&mut self, change: &TextDocumentContentChangeEvent) {
        let Some(range) = change.range else {
            *self = Text::new(&change.text);
            return;
        };
        let (start, end) = (range.start.min(range.end), range.start.max(range.end));
        let mut content = self.content[..self.offset(start)].to_owned();
        let mut after = self.content[self.offset(end)..].chars();
        // What is left of a pair that the change splits must keep its width.
        content.extend(self.splits_pair(start).then_some(REPLACEMENT_CHARACTER));
        content += &change.text;
        if self.splits_pair(end) {
            after.next();
            content.push(REPLACEMENT_CHARACTER);
        }
        let had_carriage_returns = self.has_carriage_returns;
        *self = Text::new(&(content + after.as_str()));
        self.has_carriage_returns |= had_carriage_returns;
    }

    /// The engine's line and column.
    pub(super) fn place(&self, position: Position) -> (usize, usize) {
        let offset = self.offset(position);
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let before = &self.content[self.line_starts[line - 1]..offset];
        let column = before
            .chars()
            .count()
            .saturating_sub(self.marks_in(line - 1));
        (line, column + 1)
    }

    pub(super) fn position(&self, (line, column): (usize, usize)) -> Position {
        let mut units = column - 1 + self.marks_in(line - 1);
        if self.has_pairs {
            units = (self.line(line - 1).chars().take(units).map(char::len_utf16)).sum();
        }
        Position::new(line as u32 - 1, units as u32)
    }

    pub(super) fn range(&self, location: &Location) -> Range {
        let start = self.position((location.line(), location.column()));
        Range::new(start, self.position(location.end()))
    }

    /// The new text of an edit, with this file's line endings.
    pub(super) fn spelled(&self, text: &str) -> String {
        text.replace(
            '\n',
            if self.has_carriage_returns {
                "\r\n"
            } else {
                "\n"
            },
        )
    }

    fn splits_pair(&self, position: Position) -> bool {
        let mut units = self.line(position.line as usize).encode_utf16();
        matches!(
            units.nth(position.character as usize),
            Some(0xdc00..=0xdfff)
        )
    }

    fn marks_in(&self, line: usize) -> usize {
        usize::from(line == 0 && self.content.starts_with(MARK))
    }

    fn line(&self, line: usize) -> &str {
        let start = self
            .line_starts
            .get(line)
            .map_or(self.content.len(), |&start| start);
        let end = self
            .line_starts
            .get(line + 1)
            .map_or(self.content.len(), |next| next - 1);
        &self.content[start..end]
    }

    /// A position past the end of a line or of the text is at that end.
    fn offset(&self, position: Position) -> usize {
        let line = position.line as usize;
        let Some(start) = self.line_starts.get(line) else {
            return self.content.len();
        };
        let mut units = 0;
        let before = self.line(line).chars().take_while(|character| {
            units += character.len_utf16();
            units <= position.character as usize
        });
        start + before.map(char::len_utf8).sum::<usize>()
    }
}
