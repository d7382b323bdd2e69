//! Italic and bold on their way to a screen. In a *marked* line, each is switched on and off by one
//! of the characters that Unicode keeps for a program's own use.

use crate::world::logic::Emphasis;

const MARKS: [char; 2] = ['\u{fdd0}', '\u{fdd1}'];

/// A stretch of a line that looks the same throughout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stretch<'a> {
    pub(crate) text: &'a str,
    pub(crate) is_italic: bool,
    pub(crate) is_bold: bool,
}

pub(super) fn mark_of(emphasis: Emphasis) -> char {
    MARKS[emphasis as usize]
}

#[inline]
pub(super) fn has_marks(line: &str) -> bool {
    // The first byte of either mark, which is far quicker to look for.
    line.as_bytes().contains(&0xef) && line.contains(MARKS)
}

pub(crate) fn unmarked(line: &str) -> String {
    line.replace(MARKS, "")
}

pub(crate) fn stretches(line: &str) -> impl Iterator<Item = Stretch<'_>> {
    let mut next = Stretch::default();
    let each = line.split_inclusive(MARKS).map(move |part| {
        let text = part.trim_end_matches(MARKS);
        let stretch = Stretch { text, ..next };
        next.is_italic ^= part.ends_with(mark_of(Emphasis::Italic));
        next.is_bold ^= part.ends_with(mark_of(Emphasis::Bold));
        stretch
    });
    each.filter(|stretch| !stretch.text.is_empty())
}
