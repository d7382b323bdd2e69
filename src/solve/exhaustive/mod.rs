//! Tries everything: each move, with each outcome of the dice, in each layout.
//!
//! [`graph`] collects the situations, with [`luck`] for dice. [`survey`] calls one lost only if all
//! that can follow from it is in the graph and none of that wins, so a graph that was cut short proves
//! less, but nothing false. [`findings`] and [`fatal_steps`] read off the answers.
//!
//! Two smaller graphs are tried first. One leaves out the moves that [`thrift`] shows to be of no use.
//! The other ignores wounds: the player is then stronger than in any real game, so what is lost there
//! is lost, and a win counts only by steps that the weakest real player could survive.

mod fatal_steps;
mod findings;
mod graph;
mod luck;
mod survey;
mod thrift;

pub(super) use findings::Findings;
pub(super) use graph::Graph;
pub(super) use survey::Prospect;
pub(super) use thrift::Thrift;
