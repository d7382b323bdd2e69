//! A text-adventure engine whose games are plain data.
//!
//! Load a [`World`], start a [`Game`] from a seed, and either send it lines as a player would, or
//! list and apply [`Action`]s, which makes no text and is far faster.
//!
//! ```
//! use textovka::{Game, Outcome, World};
//!
//! let world = World::bundled("pyramid")?;
//! let mut game = Game::new(&world, 1).expect("the pyramid is an adventure");
//! assert!(game.send("look").text().contains("Exits:"));
//!
//! let mut coward = game.clone();
//! let leave = coward.actions()[0];
//! assert_eq!(coward.command(leave).as_deref(), Some("go out"));
//! coward.apply(leave);
//! assert_eq!((coward.outcome(), game.outcome()), (Some(Outcome::Win), None));
//! # Ok::<(), textovka::LoadError>(())
//! ```
//!
//! [`World::open`] loads a world from its files, and [`Source`] from anywhere else. A world can also
//! be [solved](World::solve) and [mapped](World::map), and a game [saved](Game::save).
//!
//! What is documented here stays in every later release. `docs/architecture.md` maps the rest.

// Most of the API is private to the crate, so only a build with all front ends can tell what is dead.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

mod adventure;
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
mod api;
mod boards;
mod bundled;
mod check;
mod diagnostic;
mod dice;
mod draw;
mod format;
mod game;
mod import;
mod json;
mod lang;
mod library;
#[cfg(feature = "cli")]
mod lsp;
mod narrate;
mod parser;
mod save;
mod simulate;
mod solve;
mod task;
#[cfg(test)]
mod testing;
mod transcript;
mod web;
mod world;

pub use adventure::Action;
pub use api::solve::{DeadEnd, Solution, SolveError, SolveOptions, Verdict};
pub use api::{
    Diagnostic, Edit, Event, FileError, Fix, Folder, Game, Index, LoadError, Location, Map,
    Mention, Outcome, Reply, RestoreError, Severity, Source, Symbol, Validation, World,
};
#[doc(hidden)]
pub use web::Page;
#[cfg(any(feature = "cli", feature = "studio-engine"))]
#[doc(hidden)]
pub use web::studio::Studio;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;

#[cfg(doctest)]
#[doc = include_str!("../docs/bots.md")]
struct BotsPage;
