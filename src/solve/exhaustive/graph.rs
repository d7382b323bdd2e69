//! Every situation that can arise, and the steps between them.

use std::num::NonZeroU32;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Thrift;
use super::luck::{Harm, Luck};
use crate::adventure::{Layout, State, Turn};
use crate::solve::Puzzle;
use crate::solve::moves::Move;
use crate::solve::snapshot::{Snapshots, Wounds};
use crate::world::{RoomId, Verb};

/// A position in the graph.
pub(super) type Situation = u32;

/// Stands for every win that meets the goal. Other endings have no situation.
pub(super) const WON: Situation = 0;

/// What one command costs when ways are compared. Relying on luck costs more.
const COST_OF_A_COMMAND: f64 = 40.0;
const COST_OF_SURPRISE: f64 = 60.0;
/// The table's entry, the allocation and what the analysis adds.
const BYTES_BESIDE_A_SNAPSHOT: usize = 96;
const BYTES_OF_A_STEP: usize = 32;
const TURNS_BETWEEN_LOOKS_AT_THE_CLOCK: usize = 16;

/// One outcome of one move.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) from: Situation,
    pub(super) to: Situation,
    /// `None` for the start of the game.
    played: Option<NonZeroU32>,
    pub(super) cost: u16,
    /// Whether it can be survived whatever health the player really has.
    pub(super) is_sure: bool,
    pub(super) hurts: bool,
}

pub(crate) struct Graph<'p, 'w> {
    pub(super) puzzle: &'p Puzzle<'w>,
    pub(super) wounds: Wounds,
    thrift: Option<&'p Thrift>,
    snapshots: Snapshots<'w>,
    luck: Luck,
    /// Room to write a snapshot in.
    buffer: Vec<u8>,
    /// A layout's snapshot is from before the game starts, and is marked so.
    situations: IndexSet<(bool, Box<[u8]>), FxBuildHasher>,
    moves: IndexSet<Move, FxBuildHasher>,
    pub(super) steps: Vec<Step>,
    /// Where the steps from each explored situation end.
    ends: Vec<u32>,
    /// Explored situations from which some outcome was not followed.
    unfinished: Vec<Situation>,
    bytes: usize,
    turns_played: usize,
}

/// For looking up a snapshot without making a box for it.
#[derive(Hash)]
struct Borrowed<'a>(bool, &'a [u8]);

impl indexmap::Equivalent<(bool, Box<[u8]>)> for Borrowed<'_> {
    fn equivalent(&self, key: &(bool, Box<[u8]>)) -> bool {
        self.0 == key.0 && *self.1 == *key.1
    }
}

impl<'p, 'w> Graph<'p, 'w> {
    pub(crate) fn new(
        puzzle: &'p Puzzle<'w>,
        wounds: Wounds,
        thrift: Option<&'p Thrift>,
    ) -> Graph<'p, 'w> {
        Graph {
            thrift,
            luck: Luck::new(
                wounds,
                !puzzle.relevance.everything && puzzle.has_trinkets(),
            ),
            buffer: Vec::new(),
            puzzle,
            wounds,
            snapshots: Snapshots::new(puzzle, wounds),
            situations: IndexSet::from_iter([(false, Box::default())]),
            moves: IndexSet::default(),
            steps: Vec::new(),
            ends: vec![0],
            unfinished: Vec::new(),
            bytes: 0,
            turns_played: 0,
        }
    }

    pub(crate) fn explored(&self) -> usize {
        self.ends.len() - 1
    }

    /// A measure of the time spent so far that is the same on every machine.
    pub(crate) fn work(&self) -> usize {
        self.turns_played * (1 + self.snapshots.size() / 32)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes + self.steps.len() * BYTES_OF_A_STEP
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.ends.len() == self.situations.len() && self.unfinished.is_empty()
    }

    /// How many situations have been seen, explored or not.
    pub(super) fn count(&self) -> usize {
        self.situations.len()
    }

    /// The situations from which something may follow that is not in the graph.
    pub(super) fn loose_ends(&self) -> impl Iterator<Item = Situation> {
        let unexplored = self.ends.len() as Situation..self.count() as Situation;
        unexplored.chain(self.unfinished.iter().copied())
    }

    pub(super) fn is_layout(&self, situation: Situation) -> bool {
        self.situations[situation as usize].0
    }

    pub(super) fn move_of(&self, step: &Step) -> Option<Move> {
        step.played
            .map(|number| self.moves[number.get() as usize - 1])
    }

    /// The situation must have been explored.
    pub(super) fn steps_from(&self, situation: Situation) -> &[Step] {
        let ends = &self.ends[situation as usize - 1..];
        &self.steps[ends[0] as usize..ends[1] as usize]
    }

    pub(super) fn room_of(&self, situation: Situation) -> RoomId {
        Snapshots::room(&self.situations[situation as usize].1)
    }

    pub(super) fn state_of(&self, situation: Situation) -> State {
        self.snapshots.read(&self.situations[situation as usize].1)
    }

    /// The situation of a game in progress, or with `is_layout` of one that has yet to start.
    pub(super) fn find(&self, state: &State, is_layout: bool) -> Option<Situation> {
        let mut bytes = Vec::new();
        self.snapshots.write(state, &mut bytes);
        let found = self.situations.get_index_of(&Borrowed(is_layout, &bytes));
        found.map(|index| index as Situation)
    }

    fn intern(&mut self, state: &State, is_layout: bool) -> Situation {
        self.snapshots.write(state, &mut self.buffer);
        let known = self
            .situations
            .get_index_of(&Borrowed(is_layout, &self.buffer));
        known.unwrap_or_else(|| {
            self.bytes += self.buffer.len() + BYTES_BESIDE_A_SNAPSHOT;
            self.situations
                .insert_full((is_layout, self.buffer[..].into()))
                .0
        }) as Situation
    }

    /// Adds all that can follow from a layout, unless `must_stop` says so first. That gives `false`,
    /// and then the graph can only be read.
    pub(crate) fn explore(
        &mut self,
        layout: &Layout,
        must_stop: &impl Fn(&Graph<'_, '_>) -> bool,
    ) -> bool {
        let root = self.intern(&State::new(self.puzzle.world, layout), true);
        let mut state = self.state_of(root);
        let mut moves = Vec::new();
        while let Some((is_layout, snapshot)) = self.situations.get_index(self.ends.len()) {
            let from = self.ends.len() as Situation;
            self.snapshots.read_into(snapshot, &mut state);
            let mut has_every_move = true;
            let goes_on = if *is_layout {
                self.follow(from, None, &mut state, must_stop)
            } else {
                has_every_move = self.puzzle.list_moves(&state, &mut moves);
                moves.retain(|&played| self.thrift.is_none_or(|thrift| thrift.allows(played)));
                moves
                    .iter()
                    .all(|&played| self.follow(from, Some(played), &mut state, must_stop))
            };
            self.ends.push(self.steps.len() as u32);
            if std::mem::take(&mut self.luck.has_given_up) || !has_every_move || !goes_on {
                self.unfinished.push(from);
            }
            if !goes_on {
                return false;
            }
        }
        true
    }

    /// Adds a step for each outcome of a move, or with `None` of the start of the game.
    fn follow(
        &mut self,
        from: Situation,
        played: Option<Move>,
        state: &mut State,
        must_stop: &impl Fn(&Graph<'_, '_>) -> bool,
    ) -> bool {
        let (puzzle, before) = (self.puzzle, state.mark());
        let is_rested = played.is_none() || puzzle.can_rest_freely(state);
        loop {
            let mut harm = Harm::default();
            match played {
                Some(played) => _ = played.play(puzzle.world, state, &mut self.luck, &mut harm),
                None => Turn::new(puzzle.world, state, &mut self.luck, &mut harm).start(),
            }
            let to = match state.hero.ending {
                None => Some(self.intern(state, false)),
                Some(_) => puzzle.is_won(state).then_some(WON),
            };
            if let Some(to) = to.filter(|&to| to != from) {
                self.add_step((from, to), played, harm, is_rested);
            }
            state.rewind(puzzle.world, before);
            self.turns_played += 1;
            if self
                .turns_played
                .is_multiple_of(TURNS_BETWEEN_LOOKS_AT_THE_CLOCK)
                && must_stop(self)
            {
                return false;
            }
            if !self.luck.try_next() {
                return true;
            }
        }
    }

    /// For the outcome that the dice have just given.
    fn add_step(
        &mut self,
        (from, to): (Situation, Situation),
        played: Option<Move>,
        harm: Harm,
        is_rested: bool,
    ) {
        let health_lost = harm.0.saturating_add(self.luck.health_lost_in_fights);
        let least_health = if is_rested {
            self.puzzle.world.player.health.min
        } else {
            1
        };
        let number = played.map(|played| self.moves.insert_full(played).0 as u32 + 1);
        let cost = (COST_OF_A_COMMAND + COST_OF_SURPRISE * self.luck.surprise) as u16;
        self.steps.push(Step {
            from,
            to,
            played: number.and_then(NonZeroU32::new),
            // Of all ways to let time pass, `wait` reads best.
            cost: cost - u16::from(played == Some(Move::bare(Verb::WAIT))),
            is_sure: self.wounds == Wounds::Counted || health_lost < least_health.into(),
            hurts: health_lost > 0,
        });
    }
}
