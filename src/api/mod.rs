//! All that a front end calls. Files, threads and the clock are handed in, so every part of it builds
//! for WebAssembly.
//!
//! A report is plain data, and serialises to the very JSON that the command prints. A field that
//! serialising skips is there for a front end that words the report itself.

mod authoring;
mod check;
pub(crate) mod disk;
pub(crate) mod editor;
mod export;
mod footprint;
pub(crate) mod import;
mod list;
mod map;
pub(crate) mod odds;
mod play;
pub(crate) mod scores;
mod session;
pub(crate) mod simulate;
pub(crate) mod solve;
pub(crate) mod solve_boards;
mod transcripts;
mod words;

pub(crate) use authoring::*;
pub use check::*;
pub(crate) use export::*;
pub(crate) use footprint::Footprint;
pub(crate) use list::*;
pub use map::Map;
pub use play::*;
pub(crate) use session::{Difference, Fate, Replay, Session, Subject, debug_completions};
pub(crate) use transcripts::*;
pub(crate) use words::*;

pub use crate::world::World;
pub(crate) use crate::world::WorldKind;

impl World {
    pub(crate) fn kind(&self) -> WorldKind {
        self.content.kind()
    }
}
