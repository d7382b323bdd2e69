//! Finding commands that win, or that make a given mistake, with the dice of a real seed.

mod best_first;
mod lookahead;
mod shorten;
mod simulator;
mod width;

pub(super) use simulator::{Outcome, Position, Simulator};

use crate::task::{Command, Var};

pub(super) type StateTest<'a> = &'a dyn Fn(&[i64]) -> bool;

#[derive(Clone, Copy)]
pub(super) enum Goal<'a> {
    Win,
    /// Typing a command in a state that is ripe for it, with a fatal result.
    Mistake {
        command: Command,
        is_ripe: StateTest<'a>,
        is_fatal: StateTest<'a>,
        /// Facts of one ripe state, to head for.
        hints: &'a [(Var, i64)],
    },
}

/// Why a search came back with nothing. Neither proves anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Failure {
    Exhausted,
    GaveUp,
}
