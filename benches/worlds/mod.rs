//! Generated worlds.

pub mod grid;
pub mod keys_and_doors;
pub mod planted;
