//! Words. Nothing below this layer builds a sentence.

pub(crate) mod catalogue;
mod directions;
mod english;
mod fold;
mod names;
mod narrator;
mod output;
mod title;
mod voice;

pub(crate) use directions::*;
pub(crate) use fold::*;
pub(crate) use narrator::*;
pub(crate) use output::*;
pub(crate) use voice::*;
