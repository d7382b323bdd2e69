//! All that a front end calls. Files, threads and the clock are handed in, so every part of it builds
//! for WebAssembly.

mod authoring;
mod check;
pub(crate) mod disk;
mod play;
mod words;

pub(crate) use authoring::*;
pub use check::*;
pub use play::*;
pub(crate) use words::*;

pub use crate::world::World;
