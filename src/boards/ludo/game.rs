//! The rules: what one die does to the piece.
//!
//! Every game ends. Each turn enters the piece with a chance of one in `sides`, and with the same
//! chance it opens with a 1, which fits wherever the piece stands.

use std::hint::select_unpredictable as select;

use crate::dice::Roll;
use crate::world::{LudoSettings, Movement};

const START: u32 = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Game {
    home: u32,
    sides: u32,
    movement: Movement,
    position: u32,
    /// What the dice of this turn have earned and the piece has not yet moved.
    steps: u32,
    turns: u32,
}

impl Game {
    pub(crate) fn new(settings: &LudoSettings) -> Game {
        Game {
            home: settings.length + 1,
            sides: settings.sides,
            movement: settings.movement,
            position: START,
            steps: 0,
            turns: 0,
        }
    }

    /// 0 at the start, then the number of a field, and one more than the length at home.
    pub(crate) fn position(&self) -> u32 {
        self.position
    }

    /// The fields between the start and home.
    pub(crate) fn length(&self) -> u32 {
        self.home - 1
    }

    pub(crate) fn is_home(&self) -> bool {
        self.position == self.home
    }

    /// The turns that are over.
    pub(crate) fn turns(&self) -> u32 {
        self.turns
    }

    /// Rolls one die, and gives its face. A turn is over when [`Game::turns`] rises.
    ///
    /// No processor can predict a die, so the choices here are selections and not branches.
    #[inline]
    pub(crate) fn roll(&mut self, dice: &mut impl Roll) -> u32 {
        let face = dice.die(self.sides);
        let rolls_again = face == self.sides;
        if self.position == START {
            self.position = u32::from(rolls_again);
        } else {
            let waits = self.movement == Movement::Summed && rolls_again;
            let steps = self.steps + face;
            let target = self.position + select(waits, 0, steps);
            self.position = select(target <= self.home, target, self.position);
            self.steps = select(waits, steps, 0);
        }
        self.turns += u32::from(!rolls_again | self.is_home());
        face
    }
}
