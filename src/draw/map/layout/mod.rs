//! Gives each room a floor, and a cell that no other room has.
//!
//! Exits may contradict each other, so links are honoured in the order of their [`Firmness`]: first
//! to settle the floors, then to join rooms into blocks. Last, misfits are nudged to better cells.

mod blocks;
mod floors;
mod nudging;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::grid::{Cell, cell};
use super::plan::{Link, Plan};
use blocks::Blocks;

/// In cells. A longer straight line would be harder to follow than a note.
const LONGEST_LINE: i32 = 12;

pub(super) struct Floor {
    /// Counted upwards from the plan's origin.
    pub(super) level: i32,
    pub(super) sheets: Vec<Sheet>,
}

/// Rooms that are drawn together. No row and no column is empty.
pub(super) struct Sheet {
    /// Spots with their cells, in reading order.
    pub(super) rooms: Vec<(usize, Cell)>,
    /// The numbers of columns and rows.
    pub(super) size: Cell,
    cells: FxHashMap<usize, Cell>,
}

/// How much a link says about where its rooms are, from most to least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Firmness {
    /// Southeast there and north back, say. Whoever writes that has a shape in mind.
    Slanting,
    Agreed,
    Stairs,
    Bent,
    OneWay,
    Named,
    Drop,
    NamedOneWay,
}

impl Firmness {
    fn of(link: &Link) -> Firmness {
        match (link.rise(), link.heading(), link.is_one_way()) {
            (0, Some(_), _) if link.agreed_heading().is_some() => Firmness::Agreed,
            (0, Some(_), false) if link.is_slanting() => Firmness::Slanting,
            (0, Some(_), false) => Firmness::Bent,
            (0, Some(_), true) => Firmness::OneWay,
            (0, None, false) => Firmness::Named,
            (0, None, true) => Firmness::NamedOneWay,
            (_, _, false) => Firmness::Stairs,
            (_, _, true) => Firmness::Drop,
        }
    }
}

/// The floors from the highest to the lowest, each with its largest sheet first.
pub(super) fn lay_out(plan: &Plan) -> Vec<Floor> {
    let mut links = links_outwards(plan);
    links.sort_by_cached_key(|link| Firmness::of(link));
    let levels = floors::levels(plan, &links);
    let mut blocks = Blocks::apart(plan);
    for link in links {
        if levels[link.ends[0]] == levels[link.ends[1]] {
            blocks.join(link);
        }
    }
    nudging::nudge(plan, &mut blocks);
    let mut floors = BTreeMap::<_, Vec<Sheet>>::new();
    for rooms in blocks.finish() {
        let sheets = floors.entry(Reverse(levels[rooms[0].0])).or_default();
        sheets.push(Sheet::new(rooms));
    }
    let floor = |(Reverse(level), mut sheets): (_, Vec<Sheet>)| {
        sheets.sort_by_key(|sheet| Reverse(sheet.rooms.len()));
        Floor { level, sheets }
    };
    floors.into_iter().map(floor).collect()
}

/// Every link but the loops, the nearest to the origin first, so that blocks grow room by room.
fn links_outwards(plan: &Plan) -> Vec<&Link> {
    let mut links = Vec::with_capacity(plan.links.len());
    let mut is_met = vec![false; plan.spots.len()];
    let mut is_done = is_met.clone();
    let mut waiting = std::collections::VecDeque::new();
    for root in [plan.origin].into_iter().chain(0..plan.spots.len()) {
        waiting.extend((!std::mem::replace(&mut is_met[root], true)).then_some(root));
        while let Some(spot) = waiting.pop_front() {
            is_done[spot] = true;
            for (_, link) in plan.links_of(spot) {
                let other = link.other_end(spot);
                links.extend((!is_done[other]).then_some(link));
                waiting.extend((!std::mem::replace(&mut is_met[other], true)).then_some(other));
            }
        }
    }
    links
}

impl Sheet {
    /// Closes up empty rows and columns.
    pub(super) fn new(mut rooms: Vec<(usize, Cell)>) -> Sheet {
        let used = |coordinate: fn(Cell) -> i32| {
            let mut used = Vec::from_iter(rooms.iter().map(|&(_, cell)| coordinate(cell)));
            used.sort_unstable();
            used.dedup();
            used
        };
        let (columns, rows) = (used(|cell| cell.x), used(|cell| cell.y));
        let rank = |used: &[i32], value| used.partition_point(|&other| other < value) as i32;
        for (_, at) in &mut rooms {
            *at = cell(rank(&columns, at.x), rank(&rows, at.y));
        }
        rooms.sort_unstable_by_key(|&(_, cell)| cell);
        Sheet {
            size: cell(columns.len() as i32, rows.len() as i32),
            cells: rooms.iter().copied().collect(),
            rooms,
        }
    }

    pub(super) fn has_room_at(&self, cell: Cell) -> bool {
        let found = self.rooms.binary_search_by_key(&cell, |&(_, cell)| cell);
        found.is_ok()
    }

    /// The links between two of the sheet's rooms: each with its index and the cells of its ends.
    pub(super) fn links<'a>(
        &'a self,
        plan: &'a Plan,
    ) -> impl Iterator<Item = (usize, &'a Link, [Cell; 2])> {
        self.rooms.iter().flat_map(move |&(spot, from)| {
            let leaving = plan
                .links_of(spot)
                .filter(move |(_, link)| link.ends[1] != spot);
            leaving.filter_map(move |(index, link)| {
                Some((index, link, [from, *self.cells.get(&link.ends[1])?]))
            })
        })
    }

    /// The heading of a straight line from one cell to the other, if no room is in its way.
    pub(super) fn straight_line(&self, [from, to]: [Cell; 2]) -> Option<Cell> {
        is_clear(from, to, |cell| self.has_room_at(cell)).then(|| (to - from).signum())
    }
}

/// Whether two cells touch, or share a row or a column with nothing between them.
fn is_clear(from: Cell, to: Cell, is_taken: impl Fn(Cell) -> bool) -> bool {
    let (heading, steps) = ((to - from).signum(), (to - from).reach());
    let longest = if heading.is_diagonal() {
        1
    } else {
        LONGEST_LINE
    };
    steps <= longest && !(1..steps).any(|step| is_taken(from + heading * step))
}

/// How far from its `heading` a link is whose ends are `apart`: 0 if just there, at most 4.
fn deviation(heading: Option<Cell>, apart: Cell) -> i32 {
    heading.map_or(0, |heading| (apart.signum() - heading).length())
}
