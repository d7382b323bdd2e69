//! An author's game: it remembers its lines, so that it can be played again in an edited world.

mod commands;
mod prospect;
mod saves;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use commands::debug_completions;
use saves::Saves;
use serde::Serialize;

use super::{Game, Output, Reload, Storage, World};
use crate::game::debug::TracedTurn;
pub(crate) use crate::game::debug::{Fate, Subject};

pub(crate) struct Session {
    world: World,
    game: Game,
    /// The game before its first line.
    first: Game,
    saves: Arc<Saves>,
    reload: Arc<Reload>,
    /// The first is the opening.
    steps: Vec<Step>,
    shows_trace: bool,
}

/// A line that was played, and what came of it in the present world.
#[derive(Serialize)]
pub(crate) struct Step {
    /// `None` for the opening.
    pub(crate) line: Option<String>,
    pub(crate) reply: String,
    /// Empty unless the game is [debugged](Game::debug).
    pub(crate) trace: Vec<TracedTurn>,
    /// The reply with its styles.
    #[serde(skip)]
    pub(crate) output: Output,
    /// The id of the room in which it leaves the player.
    pub(crate) room: String,
}

/// How the game so far went in a new world.
#[derive(Debug, Serialize)]
pub(crate) struct Replay {
    pub(crate) commands: usize,
    pub(crate) differences: Vec<Difference>,
    /// The id of the room in which the player stood, if that is not where they stand now.
    pub(crate) former_room: Option<String>,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Difference {
    /// Of the command, counted from 1. The opening has 0 and no line.
    pub(crate) number: usize,
    pub(crate) line: Option<String>,
    pub(crate) before: String,
    pub(crate) now: String,
}

impl Session {
    /// `game` is one of `world` that has just been restarted or restored.
    pub(crate) fn new(
        world: &World,
        mut game: Game,
        storage: Arc<dyn Storage>,
        reload: Arc<Reload>,
    ) -> Session {
        let saves = Arc::new(Saves::in_front_of(storage));
        game.keep_saves_in(saves.clone(), reload.clone());
        let mut session = Session {
            world: world.clone(),
            first: game.clone(),
            steps: vec![Step::of(None, &game)],
            game,
            saves,
            reload,
            shows_trace: false,
        };
        // A save's first reply may tell of older edits, which no replay will.
        if let Some((again, _)) = session.begin_in(world) {
            session.steps[0].reply = Step::of(None, &again).reply;
        }
        session
    }

    pub(crate) fn world(&self) -> &World {
        &self.world
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// The first is the opening.
    pub(crate) fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// While this is on, `save` touches no storage, as befits lines that were typed long ago.
    pub(crate) fn only_pretend_to_save(&self, pretends: bool) {
        self.saves.pretend(pretends);
    }

    /// Whether the line is one of the commands for debugging.
    pub(crate) fn is_aside(&self, line: &str) -> bool {
        commands::split(&self.game, line).is_some()
    }

    /// Plays a line, whose answer is then the game's reply. `elapsed` tells the time since the call.
    pub(crate) fn send(&mut self, line: &str, elapsed: impl Fn() -> Duration + Sync) {
        if !commands::is_played(&self.game, line) {
            return self.answer(line, elapsed);
        }
        if commands::play(&mut self.game, line) {
            self.steps.push(Step::of(Some(line), &self.game));
            if self.shows_trace {
                self.show_trace();
            }
        }
    }

    /// Plays the game so far in another world, and goes on there. `None`, and nothing changes, if
    /// that world is no adventure or cannot open the save from which the game began.
    pub(crate) fn move_to(&mut self, world: &World) -> Option<Replay> {
        let (mut game, saves) = self.begin_in(world)?;
        let mut differences = Vec::new();
        for (number, step) in self.steps.iter_mut().enumerate() {
            if let Some(line) = &step.line {
                commands::play(&mut game, line);
            }
            let before = std::mem::replace(step, Step::of(step.line.as_deref(), &game));
            if before.reply != step.reply {
                differences.push(Difference {
                    number,
                    line: before.line,
                    before: before.reply,
                    now: step.reply.clone(),
                });
            }
        }
        saves.pretend(false);
        let has_stayed = is_in(&game, self.game.room()) || is_in(&self.game, game.room());
        let former_room = (!has_stayed).then(|| self.game.room().to_owned());
        (self.world, self.game, self.saves) = (world.clone(), game, saves);
        Some(Replay {
            commands: self.steps.len() - 1,
            differences,
            former_room,
        })
    }

    /// The game before its first line, with the saves that it found then.
    fn begin_in(&self, world: &World) -> Option<(Game, Arc<Saves>)> {
        let (mut game, saves) = (self.first.anew_in(world)?, Arc::new(self.saves.as_found()));
        game.keep_saves_in(saves.clone(), self.reload.clone());
        match self.first.is_from_save() {
            true => game.restore(&self.first.save()).ok()?,
            false => game.restart(self.first.seed()),
        };
        Some((game, saves))
    }
}

/// Whether the player's room has this id, or once had it.
fn is_in(game: &Game, id: &str) -> bool {
    let view = game.view();
    let earlier = &view.world.rooms[view.here()].was;
    game.room() == id || earlier.iter().any(|was| **was == *id)
}

impl Step {
    fn of(line: Option<&str>, game: &Game) -> Step {
        let mut reply = game.reply().text().to_owned();
        if line.is_none() {
            reply.insert_str(0, game.title_page().text());
        }
        Step {
            line: line.map(str::to_owned),
            reply,
            trace: game.trace().to_vec(),
            output: game.reply().output.clone(),
            room: game.room().to_owned(),
        }
    }
}
