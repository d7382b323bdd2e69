//! The moments to which `undo` can go back.

use std::collections::VecDeque;

use super::Progress;
use crate::adventure::{Mark, State};
use crate::dice::Dice;
use crate::world::Adventure;

/// Older commands are forgotten, so that a bot can play for ever in the same memory.
const MOST_LEVELS: usize = 10_000;

#[derive(Clone, Default)]
pub(super) struct History {
    checkpoints: VecDeque<Checkpoint>,
    /// The memory of the last forgotten command, for the next one.
    spare: String,
}

#[derive(Clone)]
pub(super) struct Checkpoint {
    mark: Mark,
    dice: Dice,
    command: String,
}

impl History {
    pub(super) fn checkpoint(&mut self, progress: &mut Progress, typed: &str) -> Checkpoint {
        let mut command = std::mem::take(&mut self.spare);
        typed.clone_into(&mut command);
        Checkpoint {
            mark: progress.state.mark(),
            dice: progress.dice.clone(),
            command,
        }
    }

    pub(super) fn keep_if_changed(&mut self, progress: &mut Progress, checkpoint: Checkpoint) {
        if progress.state.mark() == checkpoint.mark {
            // A command that took no turn must not move the dice, even if a rule rolled them.
            progress.dice = checkpoint.dice;
            return;
        }
        if self.checkpoints.len() == MOST_LEVELS {
            self.spare = self
                .checkpoints
                .pop_front()
                .map(|oldest| oldest.command)
                .unwrap_or_default();
            progress
                .state
                .forget_before(self.checkpoints.front().map(|oldest| oldest.mark));
        }
        self.checkpoints.push_back(checkpoint);
    }

    /// Takes back the last command, and gives it as it was typed.
    pub(super) fn undo(&mut self, world: &Adventure, progress: &mut Progress) -> Option<String> {
        let Checkpoint {
            mark,
            dice,
            command,
        } = self.checkpoints.pop_back()?;
        progress.state.rewind(world, mark);
        progress.dice = dice;
        Some(command)
    }

    #[inline]
    pub(super) fn clear(&mut self, state: &mut State) {
        self.checkpoints.clear();
        state.forget_before(None);
    }
}
