//! The rule language: conditions, effects and text that varies, with every name resolved.

mod condition;
mod effect;
mod mentions;
mod text;

pub(crate) use condition::*;
pub(crate) use effect::*;
pub(crate) use text::*;
