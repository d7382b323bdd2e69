//! One sheet in ASCII. Only straight lines are drawn, since bent ones are hard to follow in text.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::canvas::Canvas;
use crate::draw::map::grid::{Cell, cell};
use crate::draw::map::labels::{Notes, wrap};
use crate::draw::map::layout::Sheet;
use crate::draw::map::legend::Symbol;
use crate::draw::map::plan::{Link, Plan, Spot, Way};

/// The columns and rows between two boxes.
const GAP: Cell = cell(3, 2);
/// The columns that a box and the gap after it add to a name.
pub(super) const AROUND_A_NAME: usize = 2 + GAP.x as usize;
/// Of the gap after the last box, only a column on each side is needed, for unexplored exits.
pub(super) const SPARE_COLUMNS: usize = GAP.x as usize - 2;

pub(super) struct Drawing<'a> {
    pub(super) canvas: Canvas<'a>,
    pub(super) notes: Vec<String>,
}

struct Draughtsman<'a, 's> {
    canvas: Canvas<'a>,
    /// Where the boxes of each column start, and where those of one more would.
    lefts: Vec<i32>,
    tops: Vec<i32>,
    symbols: &'s mut BTreeSet<Symbol>,
}

impl<'a> Drawing<'a> {
    /// `widths` is the room for names in each column. The symbols that are used join `symbols`.
    pub(super) fn of(
        sheet: &Sheet,
        widths: &[usize],
        notes: Notes<'a>,
        symbols: &mut BTreeSet<Symbol>,
    ) -> Drawing<'a> {
        let plan = notes.plan;
        let mut draughtsman = Draughtsman::new(plan, sheet, widths, symbols);
        let mut lines = FxHashMap::default();
        for (index, link, cells) in sheet.links(plan) {
            let heading = sheet.straight_line(cells);
            if let Some(heading) = heading.filter(|&heading| is_truthful(plan, link, heading)) {
                let shown = [link.way_towards(0, heading), link.way_towards(1, -heading)];
                draughtsman.line(link, shown, cells, heading);
                lines.insert(index, shown);
            }
        }
        let mut written = Vec::new();
        for &(spot, cell) in &sheet.rooms {
            let room = &plan.spots[spot];
            let is_shown = |link: usize, way| {
                let side = plan.links[link].side_of(spot);
                lines
                    .get(&link)
                    .is_some_and(|shown| shown[side] == Some(way))
            };
            let mut remarks = notes.of(spot, is_shown, |way| way.heading().is_some());
            draughtsman.stubs(room, cell);
            draughtsman.room(room, cell, !remarks.is_empty());
            let monster = room.monster.iter();
            remarks.extend(monster.map(|name| format!("{} {name}", Symbol::Monster.in_ascii())));
            if !remarks.is_empty() {
                written.push(format!("* {}: {}", room.name, remarks.join("; ")));
            }
        }
        Drawing {
            canvas: draughtsman.canvas,
            notes: written,
        }
    }
}

/// Whether a line with this heading agrees with an exit, and can be taken for no other.
fn is_truthful(plan: &Plan, link: &Link, heading: Cell) -> bool {
    let sides = [(0, heading), (1, -heading)];
    let agrees = |(side, heading)| link.way_towards(side, heading).is_some();
    let is_free =
        |(side, heading): (usize, Cell)| !plan.spots[link.ends[side]].headings.contains(&heading);
    sides.into_iter().all(|side| agrees(side) || is_free(side))
        && (link.heading().is_none() || sides.into_iter().any(agrees))
}

impl<'a, 's> Draughtsman<'a, 's> {
    fn new(
        plan: &Plan,
        sheet: &Sheet,
        widths: &[usize],
        symbols: &'s mut BTreeSet<Symbol>,
    ) -> Self {
        let mut heights = vec![1; sheet.size.y as usize];
        for &(spot, cell) in &sheet.rooms {
            let lines = wrap(&plan.spots[spot].name, widths[cell.x as usize]).len();
            heights[cell.y as usize] = lines.max(heights[cell.y as usize]);
        }
        let starts = |first: i32, sizes: &[usize], gap: i32| {
            let mut starts = vec![first];
            for (index, &size) in sizes.iter().enumerate() {
                starts.push(starts[index] + size as i32 + 2 + gap);
            }
            starts
        };
        let (lefts, tops) = (starts(1, widths, GAP.x), starts(1, &heights, GAP.y));
        Draughtsman {
            canvas: Canvas::new(cell(lefts[widths.len()], tops[heights.len()])),
            lefts,
            tops,
            symbols,
        }
    }

    /// The top left and the bottom right character of a cell's box.
    fn corners(&self, at: Cell) -> (Cell, Cell) {
        let start = |at: Cell| cell(self.lefts[at.x as usize], self.tops[at.y as usize]);
        (start(at), start(at + cell(1, 1)) - GAP - cell(1, 1))
    }

    /// The character just outside a box in which a line with this heading starts.
    fn port(&self, at: Cell, heading: Cell) -> Cell {
        let (first, last) = self.corners(at);
        let along = |step, first: i32, last: i32| match step {
            0 => first.midpoint(last),
            1 => last + 1,
            _ => first - 1,
        };
        cell(
            along(heading.x, first.x, last.x),
            along(heading.y, first.y, last.y),
        )
    }

    fn room(&mut self, room: &'a Spot, at: Cell, has_notes: bool) {
        let (first, last) = self.corners(at);
        let [corner, level, upright] = match room.marks {
            marks if marks.player => *b"+=|",
            marks if marks.unreachable => *b"..:",
            _ => *b"+-|",
        };
        for x in first.x..=last.x {
            let stroke = if x == first.x || x == last.x {
                corner
            } else {
                level
            };
            self.canvas.put(cell(x, first.y), stroke);
            self.canvas.put(cell(x, last.y), stroke);
        }
        for y in first.y + 1..last.y {
            self.canvas.put(cell(first.x, y), upright);
            self.canvas.put(cell(last.x, y), upright);
        }
        for (x, symbol) in (first.x + 1..).zip(Symbol::of_room(room)) {
            self.mark(cell(x, first.y), symbol);
        }
        if has_notes {
            self.mark(last - cell(1, 0), Symbol::Notes);
        }
        let width = (last.x - first.x - 1) as usize;
        let lines = wrap(&room.name, width);
        let top = (first.y + last.y + 1 - lines.len() as i32) / 2;
        for (y, line) in (top..).zip(lines) {
            let indent = width.saturating_sub(line.width()) / 2;
            self.canvas.lay(cell(first.x + 1 + indent as i32, y), line);
        }
    }

    fn stubs(&mut self, room: &Spot, at: Cell) {
        for heading in room.leading_off.iter().filter_map(Way::heading) {
            self.canvas.put(self.port(at, heading), stroke(heading));
        }
        for heading in room.unexplored.iter().filter_map(Way::heading) {
            self.mark(self.port(at, heading), Symbol::Unexplored);
        }
    }

    /// `shown` is the exit of each side that the line stands for.
    fn line(&mut self, link: &Link, shown: [Option<usize>; 2], cells: [Cell; 2], heading: Cell) {
        let (start, end) = (self.port(cells[0], heading), self.port(cells[1], -heading));
        if !heading.is_diagonal() {
            for step in 0..(end - start).reach() {
                self.canvas.put(start + heading * step, stroke(heading));
            }
        }
        self.canvas.put(start, stroke(heading));
        self.canvas.put(end, stroke(heading));
        let ways = || (0..2).filter_map(|side| Some(&link.ways[side][shown[side]?]));
        let middle = if heading.y == 0 {
            start + heading
        } else {
            start
        };
        if ways().any(|way| way.door) {
            self.mark(middle, Symbol::Door);
        } else if ways().any(|way| way.conditional) {
            self.mark(middle, Symbol::Conditional);
        }
        if link.is_one_way() {
            self.symbols.insert(Symbol::OneWay);
            let head = match (heading.x, heading.y) {
                (_, 1) => b'v',
                (_, -1) => b'^',
                (1, _) => b'>',
                _ => b'<',
            };
            self.canvas.put(end, head);
        }
    }

    fn mark(&mut self, at: Cell, symbol: Symbol) {
        self.symbols.insert(symbol);
        self.canvas.put(at, symbol.in_ascii().as_bytes()[0]);
    }
}

fn stroke(heading: Cell) -> u8 {
    match (heading.x, heading.y) {
        (0, _) => b'|',
        (_, 0) => b'-',
        (x, y) if x == y => b'\\',
        _ => b'/',
    }
}
