//! Warnings about a world as a whole: what is allowed, but probably not meant.

mod conditions;
pub(super) mod map;
mod rules;
mod things;
mod variables;
mod words;

use super::checker::Checker;
use crate::diagnostic::{Code, Help, Problem};
use crate::format::Node;
use crate::world::logic::Effect;
use crate::world::{Adventure, Entity};

/// Errors that leave every name, place and rule as the author meant it.
const HARMLESS: [Code; 4] = [
    Code::OutOfRange,
    Code::TwoMonsters,
    Code::TwoWeapons,
    Code::UnplaceableMonsters,
];

/// Why something can never happen, and what to do about it.
type Cause = (String, &'static str);

impl<'d> Checker<'d> {
    /// Runs each lint that no error has cut the ground from under.
    pub(super) fn lint(&mut self, adventure: &Adventure) {
        if self.trust.player {
            self.lint_weights(adventure);
        }
        if !self.trust.map {
            return;
        }
        let reached = self.lint_map(adventure);
        if self.problems.errors() == self.problems.count_of(&HARMLESS) + self.trust.guessed_exits {
            self.lint_things(adventure, &reached);
            self.lint_variables(adventure);
            self.lint_properties(adventure);
            self.lint_endings(adventure);
            self.lint_keywords(adventure);
            self.lint_rules(adventure);
            self.lint_exceptions(adventure);
            self.lint_conditions(adventure);
            self.lint_words(adventure);
            self.lint_commands(adventure);
            self.lint_lookalikes(adventure);
        }
    }

    /// Warns at the header of `entity`.
    fn warn(&mut self, entity: Entity, code: Code, message: String, help: impl Into<Help>) {
        let node = self.node_of(entity);
        self.warn_of(
            node,
            Problem::new(code, node.key_span(), message).help(help),
        );
    }
}
