//! The two board games, each with its rules, a game in words, and its analysis.

pub(crate) mod ludo;
pub(crate) mod tictactoe;
