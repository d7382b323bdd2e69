//! The settings of ludo and tic-tac-toe.

use std::collections::BTreeMap;

use super::checker::Checker;
use crate::diagnostic::{Code, Problem};
use crate::format::model::{LudoKeys, TicTacToeKeys};
use crate::format::{Slot, out_of_range};
use crate::world::{About, Content, LudoSettings, Movement, Strategy, TicTacToeSettings};

impl<'d> Checker<'d> {
    pub(super) fn ludo(&mut self) -> Option<(About, Content)> {
        let keys: LudoKeys<'d> = self.read(Slot::new(self.root))?;
        self.settle(&keys.about);
        let settings = LudoSettings {
            length: self.number(keys.length, 40),
            movement: self.read(keys.movement).unwrap_or(Movement::PerDie),
            sides: self.number(keys.sides, 6),
            games: self
                .read(keys.games)
                .map_or(10_000, |games| games.0.unsigned_abs()),
            max_length: self.read(keys.max_length).map(u32::from),
        };
        Some((
            self.about(&keys.about, &keys.wording),
            Content::Ludo(settings),
        ))
    }

    pub(super) fn tic_tac_toe(&mut self) -> Option<(About, Content)> {
        let keys: TicTacToeKeys<'d> = self.read(Slot::new(self.root))?;
        self.settle(&keys.about);
        // A wrong `cells` says nothing about where the board ends.
        let cells = if keys.cells.is_some() {
            self.number(keys.cells, u32::MAX)
        } else {
            19
        };
        let settings = TicTacToeSettings {
            cells,
            user_starts: self
                .read(keys.user_starts)
                .map_or(0.5, |probability| probability.0),
            strategy: self.read(keys.strategy).unwrap_or(Strategy::Perfect),
            marked: self.marked_cells(&keys, cells),
        };
        Some((
            self.about(&keys.about, &keys.wording),
            Content::TicTacToe(settings),
        ))
    }

    fn marked_cells(&mut self, keys: &TicTacToeKeys<'d>, cells: u32) -> Vec<u32> {
        let mut marked = BTreeMap::new();
        for entry in self
            .read(keys.marked)
            .into_iter()
            .flat_map(|list| list.iter())
        {
            if let crate::format::Value::Whole(cell) = entry.node.value()
                && cells != u32::MAX
                && !(1..=i64::from(cells)).contains(&cell)
            {
                self.report(
                    out_of_range(entry.node, 1, cells.into())
                        .help(format!("the cells of this board go from 1 to {cells}")),
                );
                continue;
            }
            let Some(cell) = self.read(entry).map(u32::from) else {
                continue;
            };
            let span = entry.node.span();
            let completes = |first: &u32| {
                (*first..first + 3).all(|other| other == cell || marked.contains_key(&other))
            };
            if let Some(&first) = marked.get(&cell) {
                let problem =
                    Problem::new(Code::NoEffect, span, format!("cell {cell} is marked twice"));
                self.report(
                    problem
                        .related(first, "first marked here")
                        .help("remove one of the two"),
                );
            } else if let Some(first) = (cell.saturating_sub(2)..=cell).find(completes) {
                let message = format!(
                    "cells {first}, {} and {} make three in a row, so the game is over before it starts",
                    first + 1,
                    first + 2
                );
                self.report(
                    Problem::new(Code::AlreadyWon, span, message)
                        .help("take one of them out of `marked`"),
                );
            } else {
                marked.insert(cell, span);
            }
        }
        marked.into_keys().collect()
    }
}
