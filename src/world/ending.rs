//! The endings that have names.

use super::EndingId;
use super::logic::{Ending, Text};

#[derive(Debug)]
pub(crate) struct NamedEnding {
    pub(crate) id: Box<str>,
    pub(crate) was: Box<[Box<str>]>,
    pub(crate) outcome: Ending,
    pub(crate) name: Text,
    pub(crate) text: Text,
}

/// Whether a game that has ended so is what somebody wants who seeks this ending, or else any win.
pub(crate) fn is_sought(
    sought: Option<EndingId>,
    ending: Option<Ending>,
    named: Option<EndingId>,
) -> bool {
    match sought {
        Some(_) => named == sought,
        None => ending == Some(Ending::Win),
    }
}
