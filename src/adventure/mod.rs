//! The rules of an adventure: a state, an action and the dice give a new state and some events.
//!
//! Nothing here reads a typed line, builds a sentence or does I/O. Play, the bots and the solver
//! all go through [`Turn`].

mod action;
mod alike;
mod choices;
mod conditions;
mod effects;
mod event;
mod fight;
mod fortune;
mod layout;
mod menus;
mod movers;
mod numbers;
mod progress;
mod rules;
mod scope;
mod seats;
mod shown;
mod state;
#[cfg(test)]
mod tests;
mod turn;
mod verbs;
mod view;

pub use action::Action;
pub(crate) use event::*;
pub(crate) use fight::*;
pub(crate) use fortune::*;
pub(crate) use layout::*;
pub(crate) use progress::*;
pub(crate) use rules::Trigger;
pub(crate) use scope::Sense;
pub(crate) use shown::{Showings, Shown};
pub(crate) use state::*;
pub(crate) use turn::*;
pub(crate) use verbs::*;
pub(crate) use view::*;
