//! Tic-tac-toe on one row: the board, the theory that solves it, the players, and a game in words.

mod board;
mod command;
mod drawing;
mod grundy;
pub(crate) mod matches;
mod session;
mod strategy;

pub(crate) use board::*;
pub(crate) use command::quits;
pub(crate) use grundy::*;
pub(crate) use session::*;
pub(crate) use strategy::*;

#[cfg(test)]
mod tests;
