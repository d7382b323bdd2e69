//! The settings of the two board games.

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LudoSettings {
    /// The fields between the start and home; at least 1.
    pub(crate) length: u32,
    pub(crate) movement: Movement,
    /// At least 2. The highest face enters the piece and is rolled again.
    pub(crate) sides: u32,
    pub(crate) games: u64,
    pub(crate) max_length: Option<u32>,
}

/// How a turn of several dice moves the piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Movement {
    PerDie,
    Summed,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TicTacToeSettings {
    /// At least 7.
    pub(crate) cells: u32,
    pub(crate) user_starts: f64,
    pub(crate) strategy: Strategy,
    /// Cells that start with an X, counted from 1: sorted, distinct and never three in a row.
    pub(crate) marked: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strategy {
    Basic,
    Perfect,
}
