//! A text-adventure engine whose games are plain data.

mod adventure;
mod dice;
mod logic;
mod ludo;
mod text;
mod tictactoe;
mod world;

#[cfg(feature = "cli")]
mod analysis;
#[cfg(feature = "cli")]
mod draw;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
