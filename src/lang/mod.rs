//! The languages that the engine speaks. Each is a TOML file in this folder, which the build turns
//! into a [`Pack`]. Nothing here knows of worlds or games.

include!(concat!(env!("OUT_DIR"), "/languages.rs"));

pub(crate) mod catalogue;
mod code;
mod fold;
mod grammar;
mod message;
mod morphology;
mod pack;
#[cfg(test)]
mod tests;

pub(crate) use code::Language;
pub(crate) use fold::*;
pub(crate) use grammar::*;
pub(crate) use message::{Argument, Part, Register};
pub(crate) use morphology::Morphology;
use pack::Form;
pub(crate) use pack::{Pack, Words, direction_named};
