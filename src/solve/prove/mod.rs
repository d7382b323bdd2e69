//! Proofs about all the states of a task.

mod diagram;
mod monotone;
mod order;
mod relation;
mod relocking;
mod rooms;
mod saturation;
mod space;
mod zones;

pub(super) use diagram::Set;
pub(super) use monotone::{Risk, risks};
pub(super) use space::StateSpace;
