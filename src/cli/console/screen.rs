//! A line of output as a terminal shows it: wrapped, in colour, and with a bar for health.

use std::fmt::Write;

use anstyle::AnsiColor;
use textwrap::{Options, WordSplitter, WrapAlgorithm};
use unicode_width::UnicodeWidthStr;

use crate::api::{Stretch, Style, stretches, unmarked};

const USUAL_COLUMNS: usize = 80;
const CELLS_OF_A_BAR: usize = 20;
/// Bars start here where they can, so that those of a fight stand under each other.
const COLUMN_OF_BARS: usize = 28;

#[derive(Clone, Copy)]
pub(super) struct Screen {
    pub(super) columns: usize,
    pub(super) has_colour: bool,
    pub(super) is_ascii: bool,
}

/// Asked each time, since a window can be resized.
pub(super) fn columns() -> usize {
    terminal_size::terminal_size().map_or(USUAL_COLUMNS, |(width, _)| width.0.into())
}

impl Screen {
    /// `text` must be printable already, and may be marked. Each line that is drawn ends in a newline.
    pub(super) fn draw(self, style: Style, text: &str, into: &mut String) {
        let marked = text.replace('\t', "    ");
        let text = unmarked(&marked);
        // Wrapping adds and drops only spaces, so each other character still finds its look.
        let letters = |stretch: Stretch<'_>| {
            let count = stretch
                .text
                .chars()
                .filter(|it| !it.is_whitespace())
                .count();
            std::iter::repeat_n(emphasised(look_of(style), stretch), count)
        };
        let mut looks = stretches(&marked).flat_map(letters);
        if let Style::Health { left, full } = style
            && text.width().max(COLUMN_OF_BARS) + CELLS_OF_A_BAR + " []".len() <= self.columns
            && !text.contains('\n')
        {
            let padding = " ".repeat(COLUMN_OF_BARS.saturating_sub(text.width()));
            into.extend([&text, &padding, " ", &self.bar(left, full), "\n"]);
            return;
        }
        for line in text.split('\n') {
            let pieces = if style == Style::Drawing {
                vec![line.into()]
            } else {
                textwrap::wrap(line, self.wrapping(style, line))
            };
            for piece in pieces {
                self.paint_each(look_of(style), &mut looks, &piece, into);
                into.push('\n');
            }
        }
    }

    /// The later lines of an entry, a difference or an indented line start under its text.
    fn wrapping(self, style: Style, line: &str) -> Options<'static> {
        const SPACES: &str = "                ";
        let depth = line.len() - line.trim_start_matches(' ').len();
        let is_change = matches!(style, Style::Good | Style::Bad)
            && line.starts_with(['-', '+'])
            && line[1..].starts_with(' ');
        let dash = if style == Style::Entry || is_change {
            "- "
        } else {
            ""
        };
        let indent = (depth + dash.len()).min(self.columns / 4);
        Options::new(self.columns)
            .wrap_algorithm(WrapAlgorithm::FirstFit)
            .word_splitter(WordSplitter::NoHyphenation)
            .subsequent_indent(SPACES.get(..indent).unwrap_or(SPACES))
    }

    /// It is empty only at no health, and full only at all of it.
    fn bar(self, left: i64, full: u32) -> String {
        let full = i64::from(full.max(1));
        let filled = match left {
            ..=0 => 0,
            _ if left >= full => CELLS_OF_A_BAR,
            _ => ((left * CELLS_OF_A_BAR as i64 / full) as usize).max(1),
        };
        let colour = match filled * 4 / CELLS_OF_A_BAR {
            0 => AnsiColor::Red,
            1 => AnsiColor::Yellow,
            _ => AnsiColor::Green,
        };
        let (solid, hollow) = if self.is_ascii {
            ("#", "-")
        } else {
            ("█", "░")
        };
        let mut bar = String::from("[");
        self.paint(colour.on_default(), &solid.repeat(filled), &mut bar);
        bar + &hollow.repeat(CELLS_OF_A_BAR - filled) + "]"
    }

    /// `looks` has one for each character but the spaces, which look as both their neighbours do.
    fn paint_each(
        self,
        usual: anstyle::Style,
        looks: &mut impl Iterator<Item = anstyle::Style>,
        line: &str,
        into: &mut String,
    ) {
        let (mut look, mut start, mut end) = (usual, 0, 0);
        let letters = line.char_indices().filter(|(_, it)| !it.is_whitespace());
        for ((at, letter), next) in letters.zip(looks) {
            if next != look {
                self.paint(look, &line[start..end], into);
                self.paint(usual, &line[end..at], into);
                (look, start) = (next, at);
            }
            end = at + letter.len_utf8();
        }
        self.paint(look, &line[start..], into);
    }

    fn paint(self, look: anstyle::Style, text: &str, into: &mut String) {
        let look = if self.has_colour && !text.is_empty() {
            look
        } else {
            anstyle::Style::new()
        };
        let _ = write!(into, "{look}{text}{look:#}");
    }
}

fn emphasised(look: anstyle::Style, stretch: Stretch<'_>) -> anstyle::Style {
    let look = if stretch.is_italic {
        look.italic()
    } else {
        look
    };
    if stretch.is_bold { look.bold() } else { look }
}

fn look_of(style: Style) -> anstyle::Style {
    match style {
        Style::Heading => anstyle::Style::new().bold(),
        Style::Good => AnsiColor::Green.on_default(),
        Style::Bad => AnsiColor::Red.on_default(),
        Style::Aside => anstyle::Style::new().dimmed(),
        Style::Plain | Style::Entry | Style::Drawing | Style::Health { .. } | Style::Pause => {
            anstyle::Style::new()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(columns: usize, style: Style, text: &str) -> String {
        let mut drawn = String::new();
        Screen {
            columns,
            has_colour: false,
            is_ascii: true,
        }
        .draw(style, text, &mut drawn);
        drawn
    }

    #[test]
    fn text_wraps_by_its_width_on_the_screen() {
        assert_eq!(
            drawn(11, Style::Plain, "žluťoučký kůň pěl ódy"),
            "žluťoučký\nkůň pěl ódy\n"
        );
        assert_eq!(
            drawn(7, Style::Plain, "古い扉が開いた"),
            "古い扉\nが開い\nた\n"
        );
        assert_eq!(
            drawn(12, Style::Entry, "- coin: worn smooth"),
            "- coin: worn\n  smooth\n"
        );
        assert_eq!(
            drawn(4, Style::Plain, "one\n\nsixteen"),
            "one\n\nsixt\neen\n"
        );
        assert_eq!(
            drawn(12, Style::Plain, "  one two three"),
            "  one two\n  three\n"
        );
        assert_eq!(drawn(4, Style::Drawing, "[a] - [b]"), "[a] - [b]\n");
    }

    #[test]
    fn emphasis_takes_no_room_and_goes_on_in_the_next_line() {
        let (marked, mut coloured) = ("an \u{fdd0}old oil lamp\u{fdd0} here", String::new());
        assert_eq!(drawn(10, Style::Plain, marked), "an old oil\nlamp here\n");
        let screen = Screen {
            columns: 10,
            has_colour: true,
            is_ascii: false,
        };
        screen.draw(Style::Plain, marked, &mut coloured);
        assert_eq!(
            coloured,
            "an \x1b[3mold oil\x1b[0m\n\x1b[3mlamp\x1b[0m here\n"
        );
    }

    #[test]
    fn a_bar_is_empty_only_for_the_dead_and_full_only_for_the_unhurt() {
        for (left, filled) in [(-7, 0), (0, 0), (1, 1), (100, 10), (199, 19), (200, 20)] {
            let line = drawn(80, Style::Health { left, full: 200 }, "Health");
            assert_eq!(
                (line.matches('#').count(), line.matches('-').count()),
                (filled, 20 - filled)
            );
        }
        assert_eq!(
            drawn(30, Style::Health { left: 1, full: 2 }, "Health"),
            "Health\n"
        );
    }
}
