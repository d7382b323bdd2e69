//! When to stop.
//!
//! Two things limit a search. Its *work* is counted in units of a few nanoseconds, and a limit on
//! that gives the same answer on every machine. The clock is the backstop: every loop that may take
//! longer than a pass over the world looks at it, and then gives up in a way that claims nothing.

use super::Puzzle;

pub(super) const MILLION: usize = 1_000_000;

#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    /// The share of the time that is used up, from 0 to 1 and beyond.
    pub(crate) used: &'a dyn Fn() -> f64,
    pub(crate) bytes: usize,
    /// Whether to go on with a search for dead ends that is plainly too large to finish.
    pub(crate) is_thorough: bool,
}

impl Budget<'_> {
    pub(super) fn is_spent(self) -> bool {
        (self.used)() >= 1.0
    }

    /// `None` once the time is up.
    pub(super) fn check(self) -> Option<()> {
        (!self.is_spent()).then_some(())
    }
}

/// When a piece of work has to stop.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    work: usize,
    share_of_time: f64,
}

impl<'w> Puzzle<'w> {
    pub(super) fn budget(&self) -> Budget<'w> {
        self.question.budget
    }

    pub(super) fn spend(&self, work: usize) {
        self.work.set(self.work.get().saturating_add(work));
    }

    /// This much more work, but none once this share of the time is gone.
    pub(super) fn allow(&self, work: usize, share_of_time: f64) -> Allowance {
        Allowance {
            work: self.work.get().saturating_add(work),
            share_of_time,
        }
    }

    /// A part of another allowance.
    pub(super) fn allow_within(&self, work: usize, whole: Allowance) -> Allowance {
        Allowance {
            work: self.work.get().saturating_add(work).min(whole.work),
            ..whole
        }
    }

    pub(super) fn has_left(&self, allowance: Allowance) -> bool {
        self.work.get() < allowance.work && (self.budget().used)() < allowance.share_of_time
    }
}
