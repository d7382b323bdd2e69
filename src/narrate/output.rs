//! What a game says: lines of text, each with a style that a terminal or a page may show.

use std::collections::BTreeMap;

use super::emphasis::{has_marks, unmarked};

/// The part that a line plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Plain,
    Heading,
    /// An entry of a list, which starts with its dash.
    Entry,
    Good,
    Bad,
    /// A remark from the engine, not from the story.
    Aside,
    /// A board or a map, whose spaces matter and which must not be wrapped.
    Drawing,
    /// Somebody's health in a fight.
    Health {
        left: i64,
        full: u32,
    },
    /// A line with no text, at which a player may be asked to press Enter.
    Pause,
}

/// Lines in paragraphs. It keeps its memory when cleared, so a game can reuse one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Output {
    text: String,
    /// Where in `text` each line ends, after its newline.
    lines: Vec<(usize, Style)>,
    /// By their positions in `lines`, those that have emphasis, with its marks.
    marked: BTreeMap<usize, String>,
    starts_paragraph: bool,
}

impl Output {
    /// Adds the line that `write` appends, unless it appends nothing. It may hold newlines.
    #[inline]
    pub(crate) fn line(&mut self, style: Style, write: impl FnOnce(&mut String)) {
        let before = self.text.len();
        let needs_gap = self.starts_paragraph && before > 0;
        if needs_gap {
            self.text.push('\n');
        }
        let start = self.text.len();
        write(&mut self.text);
        let marked = has_marks(&self.text[start..]).then(|| self.text.split_off(start));
        self.text.extend(marked.as_deref().map(unmarked));
        // A multi-line string in a world file usually ends in a newline that nobody meant.
        let length = self.text[start..].trim_end().len();
        if length == 0 {
            return self.text.truncate(before);
        }
        self.text.truncate(start + length);
        self.text.push('\n');
        if needs_gap {
            self.lines.push((start, Style::Plain));
        }
        if let Some(marked) = marked {
            self.marked
                .insert(self.lines.len(), marked.trim_end().to_owned());
        }
        self.lines.push((self.text.len(), style));
        self.starts_paragraph = false;
    }

    /// Puts words before the line that starts at this offset of the text.
    pub(super) fn prefix_line(&mut self, start: usize, words: &str) {
        self.text.insert_str(start, words);
        let position = self.lines.partition_point(|line| line.0 <= start);
        for (end, _) in &mut self.lines[position..] {
            *end += words.len();
        }
        if let Some(marked) = self.marked.get_mut(&position) {
            marked.insert_str(0, words);
        }
    }

    /// Puts a blank line before the next line, if there is one before and one after.
    pub(crate) fn paragraph(&mut self) {
        self.starts_paragraph = true;
    }

    /// Takes back [`Output::paragraph`].
    pub(crate) fn continue_paragraph(&mut self) {
        self.starts_paragraph = false;
    }

    pub(crate) fn pause(&mut self) {
        self.lines.push((self.text.len(), Style::Pause));
    }

    pub(crate) fn count_lines(&self) -> usize {
        self.lines.len()
    }

    /// A paragraph that started among them starts with the next line instead.
    pub(crate) fn remove_lines(&mut self, removed: std::ops::Range<usize>) {
        let start = self.lines[..removed.start].last().map_or(0, |line| line.0);
        let (text, lines) = (
            self.text.split_off(start),
            self.lines.split_off(removed.start),
        );
        let marked = self.marked.split_off(&removed.start);
        let (ends_paragraph, mut from) = (std::mem::take(&mut self.starts_paragraph), 0);
        for (position, (end, style)) in lines.into_iter().enumerate() {
            match &text[std::mem::replace(&mut from, end - start)..end - start] {
                "\n" => self.paragraph(),
                _ if position < removed.len() => {}
                "" => self.pause(),
                kept => {
                    let marked = marked.get(&(removed.start + position));
                    self.line(style, |line| {
                        line.push_str(marked.map_or(kept, String::as_str))
                    })
                }
            }
        }
        self.starts_paragraph |= ends_paragraph;
    }

    pub(crate) fn clear(&mut self) {
        self.text.clear();
        self.lines.clear();
        self.marked.clear();
        self.starts_paragraph = false;
    }

    /// Every line, each with its newline.
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// As [`Output::lines`], with the marks of emphasis.
    pub(crate) fn marked_lines(&self) -> impl Iterator<Item = (Style, &str)> {
        let each = self.lines().enumerate();
        each.map(|(at, (style, line))| (style, self.marked.get(&at).map_or(line, String::as_str)))
    }

    /// Every line without its newline, the blank ones and the pauses too.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (Style, &str)> {
        let mut start = 0;
        self.lines.iter().map(move |&(end, style)| {
            let line = &self.text[std::mem::replace(&mut start, end)..end];
            (style, line.strip_suffix('\n').unwrap_or(line))
        })
    }
}
