//! Questions about a world that are answered by playing it many times, or by working it out.

pub(crate) mod ludo;
pub(crate) mod odds;
pub(crate) mod simulate;
pub(crate) mod solve;
pub(crate) mod statistics;
pub(crate) mod tictactoe;
