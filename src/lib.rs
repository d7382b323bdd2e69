//! A text-adventure engine whose games are plain data.

mod dice;
mod logic;
mod text;
mod world;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
