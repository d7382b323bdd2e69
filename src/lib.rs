//! A text-adventure engine whose games are plain data.

mod adventure;
mod dice;
mod game;
mod logic;
mod ludo;
mod parser;
mod text;
mod tictactoe;
mod world;

#[cfg(feature = "cli")]
mod analysis;
#[cfg(feature = "cli")]
mod draw;

pub use adventure::Action;
pub use game::{Event, Game, Outcome, Reply};
pub use world::World;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
