//! How rooms, lines and their marks look. Each mark differs in shape, not only in colour.

use super::markup::Picture;
use crate::draw::map::grid::{Cell, cell};
use crate::draw::map::legend::Symbol;

/// These colours show on light paper and on dark.
const BLUE: &str = "#2f7fd8";
const GREEN: &str = "#1f9d55";
const RED: &str = "#d9433b";
const PURPLE: &str = "#9a55d6";
const BROWN: &str = "#c07a1c";
const CORNER_RADIUS: i32 = 7;

pub(super) fn room(picture: &mut Picture, corner: Cell, size: Cell, symbols: &[Symbol]) {
    let tint = |symbol: &Symbol| match symbol {
        Symbol::Player | Symbol::Start => Some(BLUE),
        Symbol::Win => Some(GREEN),
        Symbol::Lose => Some(RED),
        _ => None,
    };
    let mut attributes = match symbols.iter().find_map(tint) {
        Some(tint) => {
            format!(r#"fill="{tint}" fill-opacity="0.2" stroke="{tint}" stroke-width="2""#)
        }
        None => r#"fill-opacity="0.04" stroke="currentColor""#.to_owned(),
    };
    if symbols.contains(&Symbol::Unreachable) {
        attributes += r#" stroke-dasharray="5 4" stroke-opacity="0.7""#;
    }
    if symbols.contains(&Symbol::Player) {
        attributes += r#" class="here""#;
    }
    picture.rectangle(corner, size, &attributes);
    let badges = symbols.iter().filter_map(|&symbol| badge(symbol));
    for (position, badge) in (0..).zip(badges) {
        stamp(picture, corner + cell(18 + 17 * position, -1), 0.0, &badge);
    }
}

/// A shape around the origin, about 14 pixels across.
fn badge(symbol: Symbol) -> Option<String> {
    const FANGS: &str = "M-7-6L-3-3H3L7-6V2L0 7L-7 2Z";
    let (outline, colour, fill) = match symbol {
        Symbol::Player => ("M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0", BLUE, BLUE),
        Symbol::Start => ("M-5-7L7 0L-5 7Z", BLUE, BLUE),
        Symbol::Win => (
            "M0-8L2-3L8-2L3 1L5 7L0 4L-5 7L-3 1L-8-2L-2-3Z",
            GREEN,
            GREEN,
        ),
        Symbol::Lose => (
            "M-4-6L0-2L4-6L6-4L2 0L6 4L4 6L0 2L-4 6L-6 4L-2 0L-6-4Z",
            RED,
            RED,
        ),
        Symbol::Monster => (FANGS, PURPLE, PURPLE),
        Symbol::Haunted => (FANGS, PURPLE, "#fff"),
        _ => return None,
    };
    Some(format!(
        r#"d="{outline}" fill="{fill}" stroke="{colour}" stroke-width="1.3""#
    ))
}

fn stamp(picture: &mut Picture, at: Cell, degrees: f64, shape: &str) {
    picture.add(format_args!(
        r#"<path transform="translate({} {}) rotate({degrees:.0})" {shape}/>"#,
        at.x, at.y
    ));
}

#[derive(Clone, Copy, Default)]
pub(super) struct Stroke {
    pub(super) one_way: bool,
    pub(super) door: bool,
    pub(super) conditional: bool,
}

/// A line through at least two points, with round corners.
pub(super) fn line(picture: &mut Picture, points: &[Cell], stroke: Stroke) {
    let (first, last) = (points[0], points[points.len() - 1]);
    let mut path = format!("M{} {}", first.x, first.y);
    for bend in points.windows(3) {
        let towards = |other: Cell| {
            let apart = other - bend[1];
            let (reach, radius) = (apart.reach().max(1), CORNER_RADIUS.min(apart.reach() / 2));
            bend[1] + cell(apart.x * radius / reach, apart.y * radius / reach)
        };
        let (before, at, after) = (towards(bend[0]), bend[1], towards(bend[2]));
        path += &format!(
            "L{} {}Q{} {} {} {}",
            before.x, before.y, at.x, at.y, after.x, after.y
        );
    }
    let dashes = if stroke.conditional {
        r#" stroke-dasharray="3 4""#
    } else {
        ""
    };
    picture.add(format_args!(
        r#"<path d="{path}L{} {}" fill="none" stroke="currentColor" stroke-width="1.4"{dashes}/>"#,
        last.x, last.y
    ));
    let degrees = |step: Cell| f64::from(step.y).atan2(f64::from(step.x)).to_degrees();
    if stroke.one_way {
        let arrival = degrees(last - points[points.len() - 2]);
        stamp(picture, last, arrival, r#"d="M0 0L-10-5V5Z""#);
    }
    let longest = points
        .windows(2)
        .max_by_key(|ends| (ends[1] - ends[0]).reach());
    if let Some(&[from, to]) = longest.filter(|_| stroke.door) {
        let middle = cell(from.x.midpoint(to.x), from.y.midpoint(to.y));
        let door = format!(r#"d="M-3-8H3V8H-3Z" fill="{BROWN}" stroke="currentColor""#);
        stamp(picture, middle, degrees(to - from), &door);
    }
}

/// Draws the symbol for a legend, 20 pixels high, and gives its width.
pub(super) fn sample(picture: &mut Picture, symbol: Symbol) -> i32 {
    const WIDTH: i32 = 30;
    if let Some(badge) = badge(symbol) {
        stamp(picture, cell(8, 10), 0.0, &badge);
        return 16;
    }
    if symbol == Symbol::Unreachable {
        room(picture, cell(0, 2), cell(WIDTH, 16), &[symbol]);
    } else {
        let stroke = Stroke {
            one_way: symbol == Symbol::OneWay,
            door: symbol == Symbol::Door,
            conditional: symbol == Symbol::Conditional,
        };
        line(picture, &[cell(0, 10), cell(WIDTH, 10)], stroke);
    }
    WIDTH
}
