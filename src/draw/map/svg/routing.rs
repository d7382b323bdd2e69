//! Finds a course for each line, between the rooms and clear of the other lines.
//!
//! Courses follow a lattice that is [`PITCH`] times finer than the cells. A room is one point of
//! it, and the eight points around are its ports. A line leaves by the port that its exit names.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::draw::map::grid::{Cell, HEADINGS, cell};
use crate::draw::map::layout::Sheet;
use crate::draw::map::plan::{Link, Plan};

pub(super) const PITCH: i32 = 4;
/// The costs of a course, in steps of the lattice.
const BEND: i32 = 2;
const CROSSING: i32 = 9;
/// A course that costs more is harder to follow than a note.
const DEAREST_COURSE: i32 = 30;
const DEAREST_COURSE_OF_A_NAMED_EXIT: i32 = 18;

/// How many more points the searches of one map may visit. After that only straight lines are drawn.
pub(super) struct Effort(usize);

impl Default for Effort {
    fn default() -> Effort {
        Effort(2_000_000)
    }
}

pub(super) struct Course {
    pub(super) link: usize,
    /// The cells of the two rooms, and the headings in which the line leaves them.
    pub(super) cells: [Cell; 2],
    pub(super) ports: [Cell; 2],
    /// The points of the lattice at which it bends.
    pub(super) bends: Vec<Cell>,
}

#[derive(Clone, Copy, PartialEq)]
enum Use {
    /// A line passes straight through with this heading or its opposite, and may be crossed.
    Passage(Cell),
    /// An exit that has no line yet leaves here.
    Reserved,
    Full,
}

struct Router<'a> {
    sheet: &'a Sheet,
    used: FxHashMap<Cell, Use>,
}

/// The courses of as many links as have a good one, in the order of the links.
pub(super) fn courses(plan: &Plan, sheet: &Sheet, effort: &mut Effort) -> Vec<Course> {
    let mut router = Router {
        sheet,
        used: FxHashMap::default(),
    };
    for &(spot, cell) in &sheet.rooms {
        let ports = plan.spots[spot].headings.iter();
        router
            .used
            .extend(ports.map(|&port| (cell * PITCH + port, Use::Reserved)));
    }
    let mut waiting = Vec::from_iter(sheet.links(plan));
    waiting.sort_by_key(|&(_, link, [from, to])| (link.is_one_way(), (to - from).length()));
    let mut courses = Vec::new();
    for may_bend in [false, true] {
        waiting.retain(|&(index, link, cells)| {
            let Some(ports) = router.ports(link, cells) else {
                return false;
            };
            let bends = if may_bend {
                router.bent(link, cells, ports, effort)
            } else {
                router.straight(cells, ports)
            };
            let Some(bends) = bends else {
                return true;
            };
            courses.push(Course {
                link: index,
                cells,
                ports,
                bends,
            });
            false
        });
    }
    courses.sort_unstable_by_key(|course| course.link);
    courses
}

impl Router<'_> {
    /// At each end, the port of an exit if one has a heading, else a free one; facing the other end.
    fn ports(&self, link: &Link, cells: [Cell; 2]) -> Option<[Cell; 2]> {
        let port = |side: usize| {
            let facing = (cells[1 - side] - cells[side]).signum();
            let aside = |&port: &Cell| (port - facing).length();
            let is_free = |&port: &Cell| !self.used.contains_key(&(cells[side] * PITCH + port));
            let free = HEADINGS.into_iter().filter(is_free);
            link.headings(side)
                .min_by_key(aside)
                .or_else(|| free.min_by_key(aside))
        };
        Some([port(0)?, port(1)?])
    }

    fn straight(&mut self, cells: [Cell; 2], ports: [Cell; 2]) -> Option<Vec<Cell>> {
        let heading = self.sheet.straight_line(cells)?;
        let (from, steps) = (cells[0] * PITCH, (cells[1] - cells[0]).reach() * PITCH);
        let points = Vec::from_iter((1..steps).map(|step| from + heading * step));
        let is_open = |&point: &Cell| self.toll(point, heading).is_some();
        let is_usable =
            ports == [heading, -heading] && points[1..points.len() - 1].iter().all(is_open);
        is_usable.then(|| self.occupy(&points))?;
        Some(Vec::new())
    }

    fn bent(
        &mut self,
        link: &Link,
        cells: [Cell; 2],
        ports: [Cell; 2],
        effort: &mut Effort,
    ) -> Option<Vec<Cell>> {
        let dearest = match link.heading() {
            None if link.is_one_way() => DEAREST_COURSE_OF_A_NAMED_EXIT,
            _ => DEAREST_COURSE,
        };
        let [start, goal] = [0, 1].map(|side| cells[side] * PITCH + ports[side]);
        let points = self.search((start, ports[0]), (goal, -ports[1]), dearest, effort)?;
        self.occupy(&points);
        let whole = [&[cells[0] * PITCH], &points[..], &[cells[1] * PITCH]].concat();
        let bends = whole
            .windows(3)
            .filter(|three| three[1] - three[0] != three[2] - three[1]);
        Some(bends.map(|three| three[1]).collect())
    }

    /// A* from a point and a heading to another such pair.
    fn search(
        &self,
        start: (Cell, Cell),
        (goal, arrival): (Cell, Cell),
        dearest: i32,
        effort: &mut Effort,
    ) -> Option<Vec<Cell>> {
        let mut came_from = FxHashMap::default();
        let mut frontier = BinaryHeap::from([Reverse((0, 0, start, start))]);
        while let Some(Reverse((_, cost, state @ (point, heading), previous))) = frontier.pop() {
            effort.0 = effort.0.checked_sub(1)?;
            if came_from.contains_key(&state) {
                continue;
            }
            came_from.insert(state, previous);
            if point == goal {
                let back = std::iter::successors(Some(state), |state| {
                    (*state != start).then(|| came_from[state])
                });
                let mut points = Vec::from_iter(back.map(|(point, _)| point));
                points.reverse();
                return Some(points);
            }
            let is_crossing = matches!(self.used.get(&point), Some(Use::Passage(_)));
            for &step in &HEADINGS[..4] {
                let next = point + step;
                let toll = if next == goal {
                    Some(BEND * i32::from(step != arrival))
                } else {
                    self.toll(next, step)
                };
                let Some(toll) =
                    toll.filter(|_| step != -heading && (!is_crossing || step == heading))
                else {
                    continue;
                };
                let cost = cost + 1 + toll + BEND * i32::from(step != heading);
                let estimate = cost + (goal - next).length();
                if estimate <= dearest {
                    frontier.push(Reverse((estimate, cost, (next, step), state)));
                }
            }
        }
        None
    }

    /// What it costs to pass a point with this heading, if it can be passed.
    fn toll(&self, point: Cell, heading: Cell) -> Option<i32> {
        let nearest = cell(
            (point.x + 1).div_euclid(PITCH),
            (point.y + 1).div_euclid(PITCH),
        );
        let off_centre = (point - nearest * PITCH).reach();
        let is_inside = |point: i32, cells: i32| (-2..=(cells - 1) * PITCH + 2).contains(&point);
        let is_by_room = off_centre <= 1 && self.sheet.has_room_at(nearest);
        if !is_inside(point.x, self.sheet.size.x)
            || !is_inside(point.y, self.sheet.size.y)
            || (is_by_room && off_centre == 0)
        {
            return None;
        }
        match self.used.get(&point) {
            // A line that brushes past a room could be taken for one of its exits.
            None => Some(i32::from(is_by_room)),
            Some(&Use::Passage(other)) if other != heading && other != -heading => Some(CROSSING),
            Some(_) => None,
        }
    }

    fn occupy(&mut self, points: &[Cell]) {
        for three in points.windows(3) {
            let heading = three[1] - three[0];
            let is_passage = three[2] - three[1] == heading && !self.used.contains_key(&three[1]);
            let usage = if is_passage {
                Use::Passage(heading)
            } else {
                Use::Full
            };
            self.used.insert(three[1], usage);
        }
        self.used
            .extend([points[0], points[points.len() - 1]].map(|port| (port, Use::Full)));
    }
}
