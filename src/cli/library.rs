//! `engine library`: the verbs that a world of format 2 starts with.

use std::io::{self, Write};

use super::Outcome;
use crate::api::STANDARD_LIBRARY;

pub(super) fn run() -> Outcome {
    Ok(io::stdout().write_all(STANDARD_LIBRARY.as_bytes())?)
}
