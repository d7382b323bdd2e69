//! The words on a map: names that fit their boxes, notes, and the titles of floors.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::plan::{Link, Plan, Way};
use crate::lang::catalogue::map as says;
use crate::lang::printable;
use crate::narrate::{Value, Voice};

/// In columns. A longer name is cut short.
const LONGEST_NAME: usize = 48;

/// A name on one line, with nothing in it that a terminal would obey or XML would refuse.
pub(super) fn tidy(name: &str) -> String {
    // Marks of no width could otherwise make a name of any length.
    let start: String = name.trim_start().chars().take(4 * LONGEST_NAME).collect();
    let words = Vec::from_iter(start.split_whitespace()).join(" ");
    let name = printable(&words).replace(['\u{fffe}', '\u{ffff}'], "?");
    if name.width() <= LONGEST_NAME {
        return name;
    }
    format!("{}...", split_at_width(&name, LONGEST_NAME - 3).0)
}

/// As much as fits in `width` columns, but at least one character, and the rest.
fn split_at_width(text: &str, width: usize) -> (&str, &str) {
    let mut used = 0;
    let overflow = text.char_indices().find(|&(start, character)| {
        used += character.width().unwrap_or(0);
        // A selector or a joiner can make a sequence wider than its characters are.
        let end = start + character.len_utf8();
        start > 0 && (used > width || (!character.is_ascii() && text[..end].width() > width))
    });
    text.split_at(overflow.map_or(text.len(), |(start, _)| start))
}

/// Lines of at most `width` columns, broken after spaces and underscores where there are any.
pub(super) fn wrap(text: &str, width: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut rest = text.trim();
    while !rest.is_empty() {
        let (fitting, beyond) = split_at_width(rest, width);
        let length = match fitting.rfind([' ', '_']) {
            Some(gap) if !beyond.is_empty() && !beyond.starts_with(' ') => gap + 1,
            _ => fitting.len(),
        };
        lines.push(rest[..length].trim_end());
        rest = rest[length..].trim_start();
    }
    lines
}

/// The narrowest width at which [`wrap`] breaks no word.
pub(super) fn longest_word(text: &str) -> usize {
    let words = text.split_inclusive([' ', '_']);
    words.map(|word| word.trim_end().width()).max().unwrap_or(0)
}

pub(super) fn floor_title(level: i32, voice: Voice<'_>) -> String {
    let floors = [Value::Number(level.abs().into())];
    tidy(&match level {
        0 => voice.message(&says::FIRST_LEVEL, &[]),
        1.. => voice.message(&says::LEVEL_ABOVE, &floors),
        _ => voice.message(&says::LEVEL_BELOW, &floors),
    })
}

/// Writes out the exits that no line shows, as in `up <-> Attic`.
#[derive(Clone, Copy)]
pub(super) struct Notes<'a> {
    pub(super) plan: &'a Plan,
    pub(super) voice: Voice<'a>,
    pub(super) one_way: &'static str,
    pub(super) both_ways: &'static str,
}

impl Notes<'_> {
    /// `is_shown` is given a link's index and the index of one of its exits from this spot.
    /// An exit off the map is taken to be shown if `has_stub` says so of it.
    pub(super) fn of(
        self,
        spot: usize,
        is_shown: impl Fn(usize, usize) -> bool,
        has_stub: impl Fn(&Way) -> bool,
    ) -> Vec<String> {
        let mut notes = Vec::new();
        for (index, link) in self.plan.links_of(spot) {
            let ways = link.ways[link.side_of(spot)].iter().enumerate();
            let unshown = ways.filter(|&(way, _)| !is_shown(index, way));
            let names = Vec::from_iter(unshown.map(|(_, way)| self.name(way)));
            if !names.is_empty() {
                notes.push(self.note(&names.join(", "), link, spot));
            }
        }
        let room = &self.plan.spots[spot];
        for (ways, target) in [(&room.unexplored, "?"), (&room.leading_off, "...")] {
            let unshown = ways.iter().filter(|way| !has_stub(way));
            notes
                .extend(unshown.map(|way| format!("{} {} {target}", self.name(way), self.one_way)));
        }
        notes
    }

    fn note(self, names: &str, link: &Link, spot: usize) -> String {
        let arrow = if link.ways[1].is_empty() {
            self.one_way
        } else {
            self.both_ways
        };
        let target = &self.plan.spots[link.other_end(spot)].name;
        format!("{names} {arrow} {target}")
    }

    fn name(self, way: &Way) -> String {
        let mut name = way.name.clone();
        for (applies, remark) in [
            (way.door, &says::DOOR),
            (way.conditional, &says::CONDITIONAL),
        ] {
            if applies {
                name += &format!(" ({})", tidy(&self.voice.message(remark, &[])));
            }
        }
        name
    }
}
