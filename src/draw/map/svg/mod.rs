//! A map as SVG: a panel for each floor, and a legend if the picture stands alone.
//!
//! It has no style sheet, script or id, so it can be put into any page as it is.

mod markup;
mod routing;
mod sheet;
mod symbols;

use std::collections::BTreeSet;

use super::labels::{Notes, floor_title, tidy};
use super::layout::{Floor, lay_out};
use super::legend::Symbol;
use super::plan::Plan;
use crate::draw::map::grid::{Cell, cell};
use crate::lang::catalogue::map as says;
use crate::narrate::Voice;
use markup::{Font, Picture, escaped};
use routing::Effort;

const MARGIN: i32 = 16;
const FLOOR_TITLE: Font = Font::bold(14);
const TITLE: Font = Font::bold(22);
const LEGEND: Font = Font::plain(12);

/// With a `title` the picture stands alone: dark on its own paper, with the title and a legend.
pub(super) fn draw(plan: &Plan, voice: Voice<'_>, title: Option<&str>) -> String {
    let notes = Notes {
        plan,
        voice,
        one_way: "→",
        both_ways: "↔",
    };
    let floors = lay_out(plan);
    let mut effort = Effort::default();
    let panel = |floor: &Floor| {
        let sheets = floor.sheets.iter();
        let sheets = sheets.map(|sheet| sheet::draw(sheet, notes, &mut effort));
        let rooms = Picture::packed(sheets.collect(), 0);
        match floors.len() {
            1 => rooms,
            _ => framed(rooms, &floor_title(floor.level, voice)),
        }
    };
    let map = Picture::packed(floors.iter().map(panel).collect(), MARGIN);
    let Some(title) = title else {
        return document(&map, &tidy(&voice.message(&says::TITLE, &[])), "", "");
    };
    let mut page = Picture::default();
    page.text(cell(MARGIN, MARGIN + 20), TITLE, "start", title);
    page.size.x = MARGIN + TITLE.width(title);
    let legend = legend(plan, voice, map.size.x.max(400));
    page.place(cell(MARGIN, MARGIN + 36), map);
    page.place(cell(MARGIN, page.size.y + MARGIN), legend);
    page.size = page.size + cell(MARGIN, MARGIN);
    let paper = r##"<rect width="100%" height="100%" rx="8" fill="#fffdf7"/>"##;
    document(&page, title, r##" color="#24292f""##, paper)
}

fn document(picture: &Picture, title: &str, colour: &str, paper: &str) -> String {
    let Cell { x, y } = picture.size;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{x}\" height=\"{y}\" \
         viewBox=\"0 0 {x} {y}\" role=\"img\" font-family=\"Helvetica, Arial, sans-serif\" \
         fill=\"currentColor\"{colour}>\n<title>{}</title>{paper}\n{}</svg>\n",
        escaped(title),
        picture.markup
    )
}

fn framed(rooms: Picture, title: &str) -> Picture {
    let size = cell(
        rooms.size.x.max(FLOOR_TITLE.width(title) + 24),
        rooms.size.y + 24,
    );
    let mut panel = Picture::default();
    panel.rectangle(cell(0, 0), size, r#"fill-opacity="0.05""#);
    panel.text(cell(12, 22), FLOOR_TITLE, "start", title);
    panel.place(cell(0, 24), rooms);
    panel.size = size;
    panel
}

/// Explains the symbols that the plan calls for.
fn legend(plan: &Plan, voice: Voice<'_>, width: i32) -> Picture {
    let mut used = BTreeSet::from_iter(plan.spots.iter().flat_map(Symbol::of_room));
    let of_exits = [
        (
            plan.links.iter().any(|link| link.is_one_way()),
            Symbol::OneWay,
        ),
        (plan.ways().any(|way| way.door), Symbol::Door),
        (plan.ways().any(|way| way.conditional), Symbol::Conditional),
    ];
    used.extend(
        of_exits
            .into_iter()
            .filter_map(|(is_used, symbol)| is_used.then_some(symbol)),
    );
    let entry = |symbol: Symbol| {
        let (mut entry, meaning) = (Picture::default(), symbol.meaning(voice));
        let sample_width = symbols::sample(&mut entry, symbol);
        entry.text(cell(sample_width + 6, 14), LEGEND, "start", &meaning);
        entry.size = cell(sample_width + 14 + LEGEND.width(&meaning), 20);
        entry
    };
    Picture::in_rows(used.into_iter().map(entry).collect(), 6, width)
}
