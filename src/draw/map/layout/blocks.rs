//! Rooms whose cells are fixed relative to each other, and how two such blocks become one.

use rustc_hash::FxHashMap;

use super::{Firmness, deviation};
use crate::draw::map::grid::{Cell, HEADINGS, cell};
use crate::draw::map::plan::{Link, Plan};

/// How many cells from its neighbour a room may be put.
const FARTHEST: i32 = 3;
/// Making way moves a whole block, so only a block of at most this many rooms does it.
const LARGEST_STRETCHED_BLOCK: usize = 300;
/// How many cells may be tested for each room, on average, which keeps the time linear.
const TESTS_FOR_A_ROOM: usize = 100;
const SPARE_TESTS: usize = 1_000_000;

pub(super) struct Blocks<'a> {
    plan: &'a Plan,
    block_of: Vec<usize>,
    cells: Vec<Cell>,
    members: Vec<Vec<usize>>,
    occupants: FxHashMap<(usize, Cell), usize>,
    tests_left: usize,
}

impl<'a> Blocks<'a> {
    /// Each room in a block of its own.
    pub(super) fn apart(plan: &'a Plan) -> Blocks<'a> {
        let spots = 0..plan.spots.len();
        let alone = |spot| ((spot, Cell::default()), spot);
        Blocks {
            plan,
            block_of: spots.clone().collect(),
            cells: vec![Cell::default(); spots.len()],
            members: spots.clone().map(|spot| vec![spot]).collect(),
            tests_left: SPARE_TESTS + TESTS_FOR_A_ROOM * spots.len(),
            occupants: spots.map(alone).collect(),
        }
    }

    /// Moves the smaller of the link's two blocks into the larger, if it fits near where it should.
    pub(super) fn join(&mut self, link: &Link) {
        let [mut anchor, mut newcomer] = link.ends;
        let mut heading = link.heading();
        if self.are_together(anchor, newcomer) {
            return;
        }
        if self.block(newcomer).len() > self.block(anchor).len() {
            (anchor, newcomer, heading) = (newcomer, anchor, heading.map(|heading| -heading));
        }
        if let Some(heading) = heading {
            if self.attach(newcomer, anchor, heading) {
                return;
            }
            if Firmness::of(link) == Firmness::Agreed {
                self.make_way(anchor, heading);
            }
        }
        for step in self.steps_from(anchor, heading) {
            if self.attach(newcomer, anchor, step) {
                return;
            }
        }
    }

    /// Where a neighbour of `anchor` could be, the best first.
    fn steps_from(&self, anchor: usize, heading: Option<Cell>) -> Vec<Cell> {
        let span = -FARTHEST..=FARTHEST;
        let around = span
            .clone()
            .flat_map(|y| span.clone().map(move |x| cell(x, y)));
        let mut steps = Vec::from_iter(around.filter(|&step| {
            deviation(heading, step) <= 2
                && self.occupant(anchor, self.cells[anchor] + step).is_none()
        }));
        let taken_by_exits = &self.plan.spots[anchor].headings;
        steps.sort_by_cached_key(|&step| {
            let is_misleading = heading.is_none() && taken_by_exits.contains(&step.signum());
            let flaws = 2 * deviation(heading, step) + 2 * i32::from(is_misleading);
            let preference = HEADINGS
                .iter()
                .position(|&heading| heading == step.signum());
            (flaws + step.length() + step.reach(), preference)
        });
        steps
    }

    fn attach(&mut self, newcomer: usize, anchor: usize, step: Cell) -> bool {
        let shift = self.cells[anchor] + step - self.cells[newcomer];
        let moving = self.block(newcomer);
        if moving.len() > self.tests_left.max(1) {
            return false;
        }
        let collides = |&spot: &usize| self.occupant(anchor, self.cells[spot] + shift).is_some();
        if let Some(tested) = moving.iter().position(collides) {
            self.tests_left = self.tests_left.saturating_sub(tested + 1);
            return false;
        }
        let block = self.block_of[anchor];
        for spot in std::mem::take(&mut self.members[self.block_of[newcomer]]) {
            self.lift(spot);
            self.block_of[spot] = block;
            self.members[block].push(spot);
            self.set_down(spot, self.cells[spot] + shift);
        }
        true
    }

    /// Opens an empty row or column beside `anchor`, so that straight lines only grow longer.
    fn make_way(&mut self, anchor: usize, heading: Cell) {
        if self.block(anchor).len() > LARGEST_STRETCHED_BLOCK {
            return;
        }
        let push = if heading.x == 0 {
            heading
        } else {
            cell(heading.x, 0)
        };
        let is_beyond = |&spot: &usize| {
            let apart = self.cells[spot] - self.cells[anchor];
            apart.x * push.x + apart.y * push.y > 0
        };
        let beyond = Vec::from_iter(self.block(anchor).iter().copied().filter(is_beyond));
        beyond.iter().for_each(|&spot| self.lift(spot));
        for spot in beyond {
            self.set_down(spot, self.cells[spot] + push);
        }
    }

    /// Takes a room off its cell. It must be set down again.
    pub(super) fn lift(&mut self, spot: usize) {
        self.occupants
            .remove(&(self.block_of[spot], self.cells[spot]));
    }

    /// The cell must be free.
    pub(super) fn set_down(&mut self, spot: usize, cell: Cell) {
        self.cells[spot] = cell;
        self.occupants.insert((self.block_of[spot], cell), spot);
    }

    pub(super) fn cell(&self, spot: usize) -> Cell {
        self.cells[spot]
    }

    /// The room at a cell of the block of `member`.
    pub(super) fn occupant(&self, member: usize, cell: Cell) -> Option<usize> {
        self.occupants.get(&(self.block_of[member], cell)).copied()
    }

    pub(super) fn are_together(&self, one: usize, other: usize) -> bool {
        self.block_of[one] == self.block_of[other]
    }

    fn block(&self, member: usize) -> &[usize] {
        &self.members[self.block_of[member]]
    }

    /// The spots and cells of each block.
    pub(super) fn finish(self) -> impl Iterator<Item = Vec<(usize, Cell)>> {
        let blocks = self.members.into_iter().filter(|block| !block.is_empty());
        blocks.map(move |block| block.iter().map(|&spot| (spot, self.cells[spot])).collect())
    }
}
