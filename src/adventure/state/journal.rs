//! The old values of what play has changed. Undo rewinds them, so it costs what the command cost,
//! however large the world.

use std::collections::VecDeque;

use super::{Hero, State, ThingState};
use crate::world::{Adventure, RoomId, RuleId, ThingId, VariableId};

#[derive(Clone, Debug, Default)]
pub(super) struct Journal {
    old_values: VecDeque<OldValue>,
    /// How many entries have been dropped from the front.
    forgotten: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum OldValue {
    Thing(ThingId, ThingState),
    Variable(VariableId, i64),
    Unvisited(RoomId),
    Unspent(RuleId),
}

/// A moment to which a state that keeps a journal can go back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark {
    hero: Hero,
    entries: usize,
}

impl State {
    #[inline]
    pub(super) fn note(&mut self, old: OldValue) {
        if let Some(journal) = &mut self.journal {
            journal.old_values.push_back(old);
        }
    }

    /// Starts the journal, if none is kept yet.
    pub(crate) fn mark(&mut self) -> Mark {
        let journal = self.journal.get_or_insert_default();
        Mark {
            hero: self.hero,
            entries: journal.forgotten + journal.old_values.len(),
        }
    }

    pub(crate) fn rewind(&mut self, world: &Adventure, mark: Mark) {
        let Some(mut journal) = self.journal.take() else {
            return;
        };
        let kept = mark
            .entries
            .saturating_sub(journal.forgotten)
            .min(journal.old_values.len());
        for old in journal.old_values.drain(kept..).rev() {
            match old {
                OldValue::Thing(id, thing) => self.replace_thing(world, id, thing),
                OldValue::Variable(id, value) => self.variables[id] = value,
                OldValue::Unvisited(room) => self.visited[room] = false,
                OldValue::Unspent(rule) => self.spent[rule] = false,
            }
        }
        self.hero = mark.hero;
        self.journal = Some(journal);
    }

    /// Frees the journal up to `oldest`, or stops keeping one if no mark is needed any more.
    pub(crate) fn forget_before(&mut self, oldest: Option<Mark>) {
        match (&mut self.journal, oldest) {
            (Some(journal), Some(oldest)) => {
                journal
                    .old_values
                    .drain(..oldest.entries - journal.forgotten);
                journal.forgotten = oldest.entries;
            }
            _ => self.journal = None,
        }
    }
}
