//! The settings of ludo and tic-tac-toe.

use std::collections::BTreeMap;

use super::checker::{Checker, Given, help_to_remove};
use crate::diagnostic::{BadSetting, Code, Problem, Quoted, Wanted};
use crate::format::model::{LARGEST_BOARD, LudoKeys, TicTacToeKeys};
use crate::format::{Decode, Node, Shape, Slot, out_of_range};
use crate::world::{About, Content, LudoSettings, Movement, Strategy, TicTacToeSettings};

/// With more wrong settings than this, the rest are only in the diagnostics.
const MOST_BAD_SETTINGS: usize = 20;

impl<'d> Checker<'d> {
    pub(super) fn ludo(&mut self) -> Option<(About, Content)> {
        let keys: LudoKeys<'d> = self.read(Slot::new(self.root))?;
        self.settle(&keys.about);
        let settings = LudoSettings {
            length: self.setting(keys.length).map_or(40, u32::from),
            movement: self.setting(keys.movement).unwrap_or(Movement::PerDie),
            sides: self.setting(keys.sides).map_or(6, u32::from),
            games: self
                .setting(keys.games)
                .map_or(10_000, |games| games.0.unsigned_abs()),
            max_length: self.setting(keys.max_length).map(u32::from),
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
            self.setting(keys.cells).map_or(u32::MAX, u32::from)
        } else {
            19
        };
        let settings = TicTacToeSettings {
            cells,
            user_starts: self
                .setting(keys.user_starts)
                .map_or(0.5, |probability| probability.0),
            strategy: self.setting(keys.strategy).unwrap_or(Strategy::Perfect),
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
            .setting(keys.marked)
            .into_iter()
            .flat_map(|list| list.iter())
        {
            let Some(cell) = self.cell(entry, cells) else {
                let max = cells.min(LARGEST_BOARD as u32).into();
                self.note(entry.node, Wanted::Whole { min: 1, max });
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
                        .help(help_to_remove("remove one of the two", entry.node)),
                );
            } else if let Some(first) = (cell.saturating_sub(2)..=cell).find(completes) {
                let message = format!(
                    "cells {first}, {} and {} make three in a row, so the game is over before it starts",
                    first + 1,
                    first + 2
                );
                self.report(
                    Problem::new(Code::AlreadyWon, span, message).help(help_to_remove(
                        "take one of them out of `marked`",
                        entry.node,
                    )),
                );
                self.note(entry.node, Wanted::NoThreeInARow);
            } else {
                marked.insert(cell, span);
            }
        }
        marked.into_keys().collect()
    }

    fn cell<T: Decode<'d> + Into<u32>>(&mut self, entry: Slot<'d, T>, cells: u32) -> Option<u32> {
        if let crate::format::Value::Whole(cell) = entry.node.value()
            && cells != u32::MAX
            && !(1..=i64::from(cells)).contains(&cell)
        {
            self.report(
                out_of_range(entry.node, 1, cells.into())
                    .help(format!("the cells of this board go from 1 to {cells}")),
            );
            return None;
        }
        self.read(entry).map(Into::into)
    }

    /// As [`Checker::read`], and notes what would have been right.
    fn setting<T: Decode<'d>>(&mut self, key: Given<'d, T>) -> Option<T> {
        let setting = self.read(key);
        if setting.is_none() {
            let wanted = match T::shape() {
                Shape::Whole { min, max } => Wanted::Whole { min, max },
                Shape::Probability => Wanted::Probability,
                Shape::Choice(words) => Wanted::OneOf(words),
                Shape::List(_) => Wanted::List,
                _ => return None,
            };
            self.note(key?.node, wanted);
        }
        setting
    }

    fn note(&mut self, node: Node<'d>, wanted: Wanted) {
        if self.problems.bad_settings.len() < MOST_BAD_SETTINGS {
            self.problems.bad_settings.push(BadSetting {
                key: node.key().to_owned(),
                value: Quoted(node.source()).to_string(),
                wanted,
            });
        }
    }
}
