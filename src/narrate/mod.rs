//! Events and messages to lines of text. Nothing below this layer builds a sentence.

mod names;
mod narrator;
mod output;
mod scene;
mod title;
mod voice;

pub(crate) use narrator::*;
pub(crate) use output::*;
pub(crate) use scene::Scene;
pub(crate) use voice::*;
