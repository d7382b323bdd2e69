//! Maps: of the whole world for its author, and of the rooms visited so far for a player.
//!
//! A [`Plan`] says what is on a map, `layout` gives each room a floor and a cell, and `text`, `svg`
//! and `dot` draw it. An exit that no line can show truthfully is written out as a note instead.

mod atlas;
mod dot;
mod explored;
mod grid;
mod labels;
mod layout;
mod legend;
mod plan;
mod svg;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use atlas::Atlas;

use crate::adventure::View;
use crate::narrate::{Output, Style, Voice};

/// Adds the map so far to `output`, as lines of at most 80 columns.
pub(crate) fn sketch(view: View<'_>, voice: Voice<'_>, output: &mut Output) {
    output.paragraph();
    for line in text::draw(&explored::plan(view, voice), voice).lines() {
        if line.is_empty() {
            output.paragraph();
        }
        output.line(Style::Drawing, |into| into.push_str(line));
    }
}

/// The map so far as an `<svg>` element for a page. It is drawn in `currentColor` on no
/// background, and the player's room has the class `here`.
pub(crate) fn sketch_svg(view: View<'_>, voice: Voice<'_>) -> String {
    svg::draw(&explored::plan(view, voice), voice, None)
}
