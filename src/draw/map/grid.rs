//! Squared paper. North is up, so `y` grows to the south.

use std::ops::{Add, Mul, Neg, Sub};

use crate::world::Compass;

/// A square, or the step from one square to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Cell {
    pub(super) y: i32,
    pub(super) x: i32,
}

pub(super) const fn cell(x: i32, y: i32) -> Cell {
    Cell { x, y }
}

/// The steps to the eight neighbours, the four straight ones first.
pub(super) const HEADINGS: [Cell; 8] = [
    cell(1, 0),
    cell(-1, 0),
    cell(0, 1),
    cell(0, -1),
    cell(1, 1),
    cell(-1, 1),
    cell(1, -1),
    cell(-1, -1),
];

impl Cell {
    /// Up, down, in and out have no heading.
    pub(super) fn heading_of(compass: Compass) -> Option<Cell> {
        Some(match compass {
            Compass::North => cell(0, -1),
            Compass::South => cell(0, 1),
            Compass::East => cell(1, 0),
            Compass::West => cell(-1, 0),
            Compass::Northeast => cell(1, -1),
            Compass::Northwest => cell(-1, -1),
            Compass::Southeast => cell(1, 1),
            Compass::Southwest => cell(-1, 1),
            Compass::Up | Compass::Down | Compass::In | Compass::Out => return None,
        })
    }

    pub(super) fn signum(self) -> Cell {
        cell(self.x.signum(), self.y.signum())
    }

    /// In straight steps.
    pub(super) fn length(self) -> i32 {
        self.x.abs() + self.y.abs()
    }

    /// In the steps of a chess king.
    pub(super) fn reach(self) -> i32 {
        self.x.abs().max(self.y.abs())
    }

    /// The smallest size that holds both.
    pub(super) fn covering(self, other: Cell) -> Cell {
        cell(self.x.max(other.x), self.y.max(other.y))
    }

    pub(super) fn is_diagonal(self) -> bool {
        self.x != 0 && self.y != 0
    }
}

impl Add for Cell {
    type Output = Cell;

    fn add(self, other: Cell) -> Cell {
        cell(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Cell {
    type Output = Cell;

    fn sub(self, other: Cell) -> Cell {
        self + -other
    }
}

impl Neg for Cell {
    type Output = Cell;

    fn neg(self) -> Cell {
        self * -1
    }
}

impl Mul<i32> for Cell {
    type Output = Cell;

    fn mul(self, factor: i32) -> Cell {
        cell(self.x * factor, self.y * factor)
    }
}
