//! A game as a readable text, and back again into a world that may have been edited since.
//!
//! A save names things by the author's ids, and holds only the draws and what play changed, so
//! everything else comes from the world as it is now. A save that contradicts itself is refused;
//! one that only disagrees with the world is mended.

mod capture;
mod file;
mod identity;
mod names;
mod reach;
mod restore;
mod sense;
mod storage;
#[cfg(test)]
mod tests;
mod things;

pub(crate) use file::Save;
pub(crate) use identity::{Identity, Presence, Register, Shelf, stable_hash};
pub(crate) use restore::Restored;
#[cfg_attr(feature = "page", allow(unused_imports))]
pub(crate) use storage::InMemory;
pub(crate) use storage::Storage;

use crate::lang::catalogue::saving;
use crate::narrate::{Value, Voice};

/// Why a save cannot be opened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Unusable {
    NotASave,
    CutShort,
    NewerFormat(i64),
    /// With the id of the save's world.
    OtherWorld(String),
    /// With the line, counted from 1, and the reason.
    Malformed(usize, String),
    /// With the key whose value cannot be.
    Impossible(String),
}

impl Unusable {
    pub(crate) fn reason(&self, voice: Voice<'_>) -> String {
        match self {
            Unusable::NotASave => voice.message(&saving::NOT_A_SAVE, &[]),
            Unusable::CutShort => voice.message(&saving::CUT_SHORT, &[]),
            Unusable::NewerFormat(format) => {
                voice.message(&saving::NEWER_FORMAT, &[Value::Number(*format)])
            }
            Unusable::OtherWorld(id) => voice.message(&saving::OTHER_WORLD, &[Value::Str(id)]),
            Unusable::Malformed(line, reason) => voice.message(
                &saving::MALFORMED,
                &[Value::Number(*line as i64), Value::Str(reason)],
            ),
            Unusable::Impossible(key) => voice.message(&saving::IMPOSSIBLE, &[Value::Str(key)]),
        }
    }
}
