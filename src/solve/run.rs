//! A game played with real dice, in which moves can be taken back.

use smallvec::SmallVec;

use super::Puzzle;
use super::moves::Move;
use super::relevance::Role;
use crate::adventure::{Attempt, Event, Layout, Mark, Observer, State, Turn, Unobserved, View};
use crate::dice::Dice;
use crate::world::{Pattern, RoomId, RuleId, Verb};

const WORK_OF_A_TURN: usize = 40;
const WORK_OF_AN_EVENT: usize = 6;

#[derive(Clone)]
pub(super) struct Run {
    pub(super) seed: u64,
    pub(super) state: State,
    dice: Dice,
    pub(super) moves: Vec<Move>,
}

pub(super) struct Checkpoint {
    mark: Mark,
    dice: Dice,
    moves: usize,
}

/// What a move brought about.
#[derive(Default)]
pub(super) struct Happenings {
    pub(super) rules: SmallVec<[RuleId; 4]>,
    pub(super) arrival: Option<RoomId>,
    pub(super) fought: bool,
    pub(super) attempt: Option<Attempt>,
    /// A turn with many rules or blows is more work than one without.
    events: usize,
}

impl Observer for Happenings {
    fn notice(&mut self, _: View<'_>, event: Event<'_>) {
        self.events += 1;
        match event {
            Event::RuleRan(rule) => self.rules.push(rule),
            Event::Arrived(room) => _ = self.arrival.get_or_insert(room),
            Event::FightBegan { .. } => self.fought = true,
            _ => {}
        }
    }
}

impl Happenings {
    /// The first rule that the move itself set off, and that changes something that matters.
    pub(super) fn acting_rule(&self, puzzle: &Puzzle<'_>) -> Option<RuleId> {
        let is_by_the_clock =
            |rule: RuleId| puzzle.world.rules[rule].patterns.contains(&Pattern::Turn);
        self.rules
            .iter()
            .copied()
            .find(|&rule| puzzle.relevance.rules[rule] == Role::Acts && !is_by_the_clock(rule))
    }
}

impl Puzzle<'_> {
    /// What a seed draws, and the dice as that leaves them.
    pub(super) fn draw(&self, seed: u64) -> (Layout, Dice) {
        self.spend(WORK_OF_A_TURN + self.world.rooms.len() / 4 + 2 * self.world.things.len());
        let mut dice = Dice::new(seed);
        (Layout::draw(self.world, &mut dice), dice)
    }

    pub(super) fn start(&self, seed: u64) -> Run {
        let (layout, dice) = self.draw(seed);
        self.start_with(&layout, dice, seed)
    }

    /// Only a run from [`Puzzle::start`] can be replayed by its seed.
    pub(super) fn start_with(&self, layout: &Layout, mut dice: Dice, seed: u64) -> Run {
        self.spend(WORK_OF_A_TURN + self.world.rooms.len() / 4 + 4 * self.world.things.len());
        let mut state = State::new(self.world, layout);
        Turn::new(self.world, &mut state, &mut dice, &mut Unobserved).start();
        Run {
            seed,
            state,
            dice,
            moves: Vec::new(),
        }
    }
}

impl Run {
    pub(super) fn room(&self) -> RoomId {
        self.state.hero.room
    }

    pub(super) fn is_over(&self) -> bool {
        self.state.hero.ending.is_some()
    }

    /// `None`, with nothing changed, if the move cannot be typed now.
    pub(super) fn play(&mut self, puzzle: &Puzzle<'_>, played: Move) -> Option<Happenings> {
        puzzle.spend(WORK_OF_A_TURN);
        let (view, action) = (View::new(puzzle.world, &self.state), played.action());
        let named = [
            action.thing(),
            action.other().filter(|_| action.verb != Verb::ASK),
        ];
        if self.is_over()
            || !named
                .into_iter()
                .flatten()
                .all(|thing| view.is_in_sight(thing))
        {
            return None;
        }
        let (mut happenings, dice) = (Happenings::default(), self.dice.clone());
        happenings.attempt = played.play(
            puzzle.world,
            &mut self.state,
            &mut self.dice,
            &mut happenings,
        );
        puzzle.spend(WORK_OF_AN_EVENT * happenings.events);
        if happenings.attempt.is_none() {
            self.dice = dice;
            return None;
        }
        self.moves.push(played);
        Some(happenings)
    }

    pub(super) fn checkpoint(&mut self) -> Checkpoint {
        Checkpoint {
            mark: self.state.mark(),
            dice: self.dice.clone(),
            moves: self.moves.len(),
        }
    }

    pub(super) fn rewind(&mut self, puzzle: &Puzzle<'_>, checkpoint: &Checkpoint) {
        self.state.rewind(puzzle.world, checkpoint.mark);
        self.dice = checkpoint.dice.clone();
        self.moves.truncate(checkpoint.moves);
    }

    /// A copy that cannot go back to before now.
    pub(super) fn fork(&self, puzzle: &Puzzle<'_>) -> Run {
        puzzle.spend(self.bytes(puzzle) / 32);
        let mut copy = self.clone();
        copy.state.forget_before(None);
        copy
    }

    /// Roughly.
    pub(super) fn bytes(&self, puzzle: &Puzzle<'_>) -> usize {
        1000 + 10 * puzzle.world.rooms.len()
            + 32 * puzzle.world.things.len()
            + size_of_val(&self.moves[..])
    }
}

pub(super) fn is_hurt(state: &State) -> bool {
    state.hero.health < state.hero.max_health.into()
}
