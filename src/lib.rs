//! A text-adventure engine whose games are plain data.

mod adventure;
mod bundled;
mod check;
mod diagnostic;
mod dice;
mod draw;
mod format;
mod game;
mod loading;
mod logic;
mod ludo;
mod parser;
mod save;
#[cfg(test)]
mod testing;
mod text;
mod tictactoe;
mod web;
mod world;

#[cfg(feature = "cli")]
mod analysis;

pub use adventure::Action;
pub use game::{Event, Game, Outcome, Reply};
#[doc(hidden)]
pub use web::Page;
pub use world::World;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use diagnostic::{Diagnostic, LoadError, Severity};
