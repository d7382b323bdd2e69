//! The keys of the two board games.

use super::*;
use crate::world::{Movement, Strategy};

pub(crate) const LARGEST_BOARD: i64 = 100_000;

impl Choice for Movement {
    const ALL: &[(&str, Self)] = &[("per_die", Movement::PerDie), ("summed", Movement::Summed)];
}

impl Choice for Strategy {
    const ALL: &[(&str, Self)] = &[("perfect", Strategy::Perfect), ("basic", Strategy::Basic)];
}

record! {
    LudoKeys, "a game of ludo" {
        ..about: AboutKeys,
        ..wording: MessageKeys,
        /// The number of fields between the start and home. 40 if left out.
        "length" => length: Whole<1, LARGEST_BOARD>,
        /// Whether a turn of several dice moves the piece by each die (the default), or once by
        /// their sum.
        "movement" => movement: Movement,
        /// The faces of the die. The highest enters the piece and is rolled again. 6 if left out.
        "sides" => sides: Whole<2, 1000>,
        /// How many games `engine simulate` averages. 10,000 if left out.
        "games" => games: Whole<1, { i64::MAX }>,
        /// Makes `engine simulate` and `engine solve` cover every length from 1 to this.
        "max_length" => max_length: Whole<1, LARGEST_BOARD>,
    }
}

record! {
    TicTacToeKeys, "a game of tic-tac-toe" {
        ..about: AboutKeys,
        ..wording: MessageKeys,
        /// The number of cells in the row. 19 if left out.
        "cells" => cells: Whole<7, LARGEST_BOARD>,
        /// The probability that the user has the first move. 0.5 if left out.
        "user_starts" => user_starts: Probability,
        /// How well the computer plays. Perfectly if left out.
        "strategy" => strategy: Strategy,
        /// The cells, counted from 1, that hold an X from the start. Never three in a row.
        "marked" => marked: List<'d, Whole<1, LARGEST_BOARD>>,
    }
}
