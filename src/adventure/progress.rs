//! All that decides the future of a game.

use std::sync::Arc;

use super::{Layout, Shown, State};
use crate::dice::Dice;
use crate::world::{Adventure, RoomId};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Progress {
    pub(crate) seed: u64,
    pub(crate) layout: Arc<Layout>,
    pub(crate) state: State,
    pub(crate) dice: Dice,
    pub(crate) shown: Shown,
    /// Where the player was before the last command that moved them.
    pub(crate) came_from: Option<RoomId>,
}

impl Progress {
    /// A game whose layout is drawn, and whose `start` rules have yet to run.
    pub(crate) fn draw(world: &Adventure, seed: u64) -> Progress {
        let mut dice = Dice::new(seed);
        let layout = Layout::draw(world, &mut dice);
        Progress {
            seed,
            state: State::new(world, &layout),
            layout: Arc::new(layout),
            dice,
            shown: Shown::new(seed, Default::default()),
            came_from: None,
        }
    }

    /// Notes where the player has come from, if they are no longer in this room.
    #[inline]
    pub(crate) fn note_move_from(&mut self, room: RoomId) {
        if self.state.hero.room != room {
            self.came_from = Some(room);
        }
    }
}
