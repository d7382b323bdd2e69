//! Ludo for one piece: the rules, and a game told a line a turn.

pub(crate) mod analysis;
mod game;
mod session;

pub(crate) use game::*;
pub(crate) use session::*;

#[cfg(test)]
mod tests;
