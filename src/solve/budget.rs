//! When to stop.
//!
//! A method that is only worth a try is limited by counting its work, which gives the same answer
//! on every machine. The clock and the memory are the backstop: every long loop looks at them, and
//! then gives up in a way that claims nothing.

use std::sync::atomic::{AtomicBool, Ordering};

/// Runs two jobs at the same time.
pub(crate) type SideBySide<'a> = &'a (dyn Fn(Job<'_>, Job<'_>) + Sync);
pub(crate) type Job<'a> = &'a mut (dyn FnMut() + Send);

#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    /// The share of the time that is used up, from 0 to 1 and beyond.
    pub(crate) used: &'a (dyn Fn() -> f64 + Sync),
    /// Is called once the first searches for a win are over. The time may then be cut, in favour
    /// of other questions.
    pub(crate) after_first_searches: &'a (dyn Fn() + Sync),
    pub(crate) bytes: usize,
    /// Whether to attempt a proof that is plainly too large to finish.
    pub(crate) is_thorough: bool,
    /// `None` where there is one core.
    pub(crate) side_by_side: Option<SideBySide<'a>>,
}

/// What kept a method from finishing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Limit {
    #[default]
    Time,
    Memory,
    /// The world has so many situations that no budget is likely to do.
    Size,
    /// A number both rises and falls, further than it is followed.
    Counter,
    /// The world has something that no task can say.
    Unsupported(&'static str),
}

/// One method's part of the budget.
#[derive(Clone, Copy)]
pub(super) struct Allowance<'a> {
    used: &'a (dyn Fn() -> f64 + Sync),
    /// The share of the whole time at which it ends.
    end: f64,
    bytes: usize,
    is_called_off: Option<&'a AtomicBool>,
}

impl<'a> Budget<'a> {
    pub(super) fn whole(self) -> Allowance<'a> {
        Allowance {
            used: self.used,
            end: 1.0,
            bytes: self.bytes,
            is_called_off: None,
        }
    }
}

impl<'a> Allowance<'a> {
    /// This share of the time that is left.
    pub(super) fn part(self, share: f64) -> Allowance<'a> {
        let now = (self.used)().min(self.end);
        Allowance {
            end: now + share * (self.end - now),
            ..self
        }
    }

    pub(super) fn with_memory(self, share: f64) -> Allowance<'a> {
        Allowance {
            bytes: (self.bytes as f64 * share) as usize,
            ..self
        }
    }

    /// For a method that another may make needless.
    pub(super) fn until<'b>(self, is_called_off: &'b AtomicBool) -> Allowance<'b>
    where
        'a: 'b,
    {
        Allowance {
            is_called_off: Some(is_called_off),
            ..self
        }
    }

    /// Whether a method that has filled this many bytes may go on.
    pub(super) fn check(self, bytes: usize) -> Result<(), Limit> {
        let is_called_off = self
            .is_called_off
            .is_some_and(|flag| flag.load(Ordering::Relaxed));
        match bytes > self.bytes {
            true => Err(Limit::Memory),
            false if is_called_off || (self.used)() >= self.end => Err(Limit::Time),
            false => Ok(()),
        }
    }

    pub(super) fn bytes(self) -> usize {
        self.bytes
    }

    pub(super) fn is_spent(self) -> bool {
        self.check(0).is_err()
    }
}
