//! Lookups derived from an adventure, so that a turn's cost does not grow with the world.

use super::Adventure;

#[derive(Debug)]
pub(crate) struct Indexes {}

impl Indexes {
    pub(super) fn of(_adventure: &Adventure) -> Indexes {
        Indexes {}
    }
}
