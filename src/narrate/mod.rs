//! Events and messages to lines of text. Nothing below this layer builds a sentence.

mod emphasis;
mod inflecting;
mod listing;
mod movers;
mod names;
mod narrator;
mod output;
mod prose;
mod scene;
#[cfg(test)]
mod tests;
mod title;
mod voice;

pub(crate) use emphasis::{Stretch, stretches, unmarked};
pub(crate) use narrator::*;
pub(crate) use output::*;
pub(crate) use scene::Scene;
pub(crate) use voice::*;
