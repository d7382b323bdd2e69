//! The moments to which `undo` can go back.

use std::collections::VecDeque;
use std::mem::{replace, take};
use std::sync::Arc;

use super::{Game, Origin, Progress, Setting};
use crate::adventure::{Mark, Showings, State};
use crate::dice::Dice;
use crate::world::{Adventure, RoomId};

/// Older commands are forgotten, so that a bot can play for ever in the same memory.
const MOST_LEVELS: usize = 10_000;
/// Each is a whole state, so only so many `restart` and `restore` can be taken back.
const MOST_GAMES_LEFT: usize = 10;

#[derive(Clone, Default)]
pub(super) struct History {
    checkpoints: VecDeque<Checkpoint>,
    /// The memory of the last forgotten command, for the next one.
    spare: String,
    /// The oldest first. The checkpoints are all later than the last of these.
    games_left: Vec<Arc<GameLeft>>,
}

/// A game as it was when `restart` or `restore` took its place.
#[derive(Clone)]
struct GameLeft {
    setting: Setting,
    progress: Progress,
    origin: Origin,
    checkpoints: VecDeque<Checkpoint>,
    command: String,
}

#[derive(Clone)]
pub(super) struct Checkpoint {
    mark: Mark,
    dice: Dice,
    shown: Showings,
    came_from: Option<RoomId>,
    command: String,
}

impl History {
    pub(super) fn checkpoint(&mut self, progress: &mut Progress, typed: &str) -> Checkpoint {
        let mut command = take(&mut self.spare);
        typed.clone_into(&mut command);
        Checkpoint {
            mark: progress.state.mark(),
            dice: progress.dice.clone(),
            shown: progress.shown.mark(),
            came_from: progress.came_from,
            command,
        }
    }

    pub(super) fn keep_if_changed(&mut self, progress: &mut Progress, checkpoint: Checkpoint) {
        if progress.state.mark() == checkpoint.mark {
            // A command that took no turn must not move the dice, even if a rule rolled them.
            progress.dice = checkpoint.dice;
            progress.shown.unmark(checkpoint.shown);
            return;
        }
        if self.checkpoints.len() == MOST_LEVELS {
            self.spare = self
                .checkpoints
                .pop_front()
                .map(|oldest| oldest.command)
                .unwrap_or_default();
            self.games_left.clear();
            progress
                .state
                .forget_before(self.checkpoints.front().map(|oldest| oldest.mark));
        }
        self.checkpoints.push_back(checkpoint);
    }

    fn rewind(&mut self, world: &Adventure, progress: &mut Progress) -> Option<String> {
        let Checkpoint {
            mark,
            dice,
            shown,
            came_from,
            command,
        } = self.checkpoints.pop_back()?;
        progress.state.rewind(world, mark);
        progress.dice = dice;
        progress.shown.rewind(shown);
        progress.came_from = came_from;
        Some(command)
    }

    #[inline]
    pub(super) fn clear(&mut self, state: &mut State) {
        self.checkpoints.clear();
        self.games_left.clear();
        state.forget_before(None);
    }
}

impl Game {
    /// Goes on from a moment to which no earlier line leads. With a `command`, `undo` comes back.
    pub(super) fn switch_to(
        &mut self,
        setting: Setting,
        progress: Progress,
        origin: Origin,
        command: Option<String>,
    ) {
        let setting = replace(&mut self.setting, setting);
        let progress = replace(&mut self.progress, progress);
        let origin = replace(&mut self.origin, origin);
        let checkpoints = take(&mut self.history.checkpoints);
        self.conversation = Default::default();
        self.has_quit = false;
        self.reply.has_jumped = true;
        let games_left = &mut self.history.games_left;
        let Some(command) = command else {
            return games_left.clear();
        };
        if games_left.len() == MOST_GAMES_LEFT {
            games_left.remove(0);
        }
        games_left.push(Arc::new(GameLeft {
            setting,
            progress,
            origin,
            checkpoints,
            command,
        }));
    }

    /// Takes back the last command, and gives it as the player would type it.
    pub(super) fn take_back(&mut self) -> Option<String> {
        if let Some(command) = self.history.rewind(&self.setting.world, &mut self.progress) {
            return Some(command);
        }
        let left = Arc::unwrap_or_clone(self.history.games_left.pop()?);
        let language = replace(&mut self.setting, left.setting).language;
        // The page can change the language of play, which is no part of what is undone.
        if let Some(language) = self.setting.about.spoken(language) {
            self.speak(language);
        }
        (self.progress, self.origin) = (left.progress, left.origin);
        self.history.checkpoints = left.checkpoints;
        self.conversation = Default::default();
        Some(left.command)
    }
}
