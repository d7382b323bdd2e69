//! The exhaustive search: every situation that can arise, and which of them can still be won.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Puzzle;
use super::luck::{Harm, Luck};
use super::moves::Move;
use super::snapshot::{Snapshots, Wounds};
use crate::adventure::{Layout, State, Turn};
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
    played: Option<std::num::NonZeroU32>,
    pub(super) cost: u16,
    /// Whether it can be survived whatever health the player really has.
    is_sure: bool,
    pub(super) hurts: bool,
}

pub(super) struct Graph<'p, 'w> {
    pub(super) puzzle: &'p Puzzle<'w>,
    pub(super) wounds: Wounds,
    snapshots: Snapshots<'w>,
    /// A layout's snapshot is from before the game starts, and is marked so.
    situations: IndexSet<(bool, Box<[u8]>), FxBuildHasher>,
    moves: IndexSet<Move, FxBuildHasher>,
    pub(super) steps: Vec<Step>,
    /// Where the steps from each explored situation end.
    ends: Vec<u32>,
    /// Explored situations from which some outcome was not followed.
    unfinished: Vec<Situation>,
    bytes: usize,
    pub(super) turns_played: usize,
}

/// What is proved of a situation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Prospect {
    Winnable,
    Lost,
    Unknown,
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
    pub(super) fn new(puzzle: &'p Puzzle<'w>, wounds: Wounds) -> Graph<'p, 'w> {
        Graph {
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

    pub(super) fn explored(&self) -> usize {
        self.ends.len() - 1
    }

    /// A measure of the time spent so far that is the same on every machine.
    pub(super) fn work(&self) -> usize {
        self.turns_played * (1 + self.snapshots.size() / 32)
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes + self.steps.len() * BYTES_OF_A_STEP
    }

    pub(super) fn is_finished(&self) -> bool {
        self.ends.len() == self.situations.len() && self.unfinished.is_empty()
    }

    pub(super) fn is_layout(&self, situation: Situation) -> bool {
        self.situations[situation as usize].0
    }

    pub(super) fn move_of(&self, step: &Step) -> Option<Move> {
        step.played
            .map(|number| self.moves[number.get() as usize - 1])
    }

    /// Positions in `steps`.
    pub(super) fn steps_from(&self, situation: Situation) -> Range<usize> {
        match self.ends.get(situation as usize) {
            Some(&end) if situation != WON => {
                self.ends[situation as usize - 1] as usize..end as usize
            }
            _ => 0..0,
        }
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

    fn intern(&mut self, state: &State, is_layout: bool, bytes: &mut Vec<u8>) -> Situation {
        self.snapshots.write(state, bytes);
        let known = self.situations.get_index_of(&Borrowed(is_layout, bytes));
        known.unwrap_or_else(|| {
            self.bytes += bytes.len() + BYTES_BESIDE_A_SNAPSHOT;
            self.situations.insert_full((is_layout, bytes[..].into())).0
        }) as Situation
    }

    /// Adds all that can follow from a layout, unless `must_stop` says so first, which gives `false`.
    pub(super) fn explore(
        &mut self,
        layout: &Layout,
        must_stop: &impl Fn(&Graph<'_, '_>) -> bool,
    ) -> bool {
        let mut bytes = Vec::new();
        let root = self.intern(&State::new(self.puzzle.world, layout), true, &mut bytes);
        let mut state = self.state_of(root);
        let mut luck = Luck::new(
            self.wounds,
            !self.puzzle.relevance.everything && self.puzzle.has_trinkets(),
        );
        let mut moves = Vec::new();
        while let Some((is_layout, snapshot)) = self.situations.get_index(self.ends.len()) {
            let from = self.ends.len() as Situation;
            self.snapshots.read_into(snapshot, &mut state);
            let mut is_whole = true;
            if *is_layout {
                is_whole = self.follow(from, None, &mut state, &mut luck, &mut bytes, must_stop);
            } else {
                self.puzzle.list_moves(&state, &mut moves);
                for &played in &moves {
                    is_whole = is_whole
                        && self.follow(
                            from,
                            Some(played),
                            &mut state,
                            &mut luck,
                            &mut bytes,
                            must_stop,
                        );
                }
            }
            self.ends.push(self.steps.len() as u32);
            if !is_whole || std::mem::take(&mut luck.has_given_up) {
                self.unfinished.push(from);
            }
            if !is_whole {
                return false;
            }
        }
        true
    }

    /// Adds a step for each outcome of a move.
    fn follow(
        &mut self,
        from: Situation,
        played: Option<Move>,
        state: &mut State,
        luck: &mut Luck,
        bytes: &mut Vec<u8>,
        must_stop: &impl Fn(&Graph<'_, '_>) -> bool,
    ) -> bool {
        let (puzzle, before) = (self.puzzle, state.mark());
        let has_full_health = played.is_none() || puzzle.can_rest_freely(state);
        let health_at_least = if has_full_health {
            puzzle.world.player.health.min
        } else {
            1
        };
        loop {
            let mut harm = Harm::default();
            match played {
                Some(played) => _ = played.play(puzzle.world, state, luck, &mut harm),
                None => Turn::new(puzzle.world, state, luck, &mut harm).start(),
            }
            let to = match state.hero.ending {
                None => Some(self.intern(state, false, bytes)),
                Some(_) => puzzle.is_won(state).then_some(WON),
            };
            if let Some(to) = to.filter(|&to| to != from) {
                let health_lost = harm.0.saturating_add(luck.health_lost_in_fights);
                let number = played.map(|played| self.moves.insert_full(played).0 as u32 + 1);
                self.steps.push(Step {
                    from,
                    to,
                    played: number.and_then(std::num::NonZeroU32::new),
                    // Of all ways to let time pass, `wait` reads best.
                    cost: (COST_OF_A_COMMAND + COST_OF_SURPRISE * luck.surprise) as u16
                        - u16::from(played == Some(Move::bare(Verb::WAIT))),
                    is_sure: self.wounds == Wounds::Counted || health_lost < health_at_least.into(),
                    hurts: health_lost > 0,
                });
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
            if !luck.try_next() {
                return true;
            }
        }
    }

    pub(super) fn survey(&self) -> Survey {
        let count = self.situations.len();
        let mut starts = vec![0_u32; count + 1];
        self.steps
            .iter()
            .for_each(|step| starts[step.to as usize] += 1);
        (0..count).for_each(|index| starts[index + 1] += starts[index]);
        let mut arrivals = vec![0_u32; self.steps.len()];
        for (position, step) in self.steps.iter().enumerate().rev() {
            starts[step.to as usize] -= 1;
            arrivals[starts[step.to as usize] as usize] = position as u32;
        }
        let mut survey = Survey {
            starts,
            arrivals,
            prospects: vec![Prospect::Lost; count],
        };
        let unexplored = (self.ends.len()..count).map(|index| index as Situation);
        let hopeful = unexplored
            .chain(self.unfinished.iter().copied())
            .chain([WON]);
        survey.spread(self, hopeful.collect(), Prospect::Unknown, |_| true);
        survey.spread(self, vec![WON], Prospect::Winnable, |step| step.is_sure);
        survey
    }
}

/// A graph read backwards.
pub(super) struct Survey {
    starts: Vec<u32>,
    /// Positions of steps, by where they lead.
    arrivals: Vec<u32>,
    prospects: Vec<Prospect>,
}

impl Survey {
    pub(super) fn prospect(&self, situation: Situation) -> Prospect {
        self.prospects[situation as usize]
    }

    pub(super) fn is_certain(&self) -> bool {
        !self.prospects.contains(&Prospect::Unknown)
    }

    /// The prospect of each layout in the graph.
    pub(super) fn layouts(&self, graph: &Graph<'_, '_>) -> impl Iterator<Item = Prospect> {
        let situations = graph.situations.iter().zip(&self.prospects);
        situations
            .filter(|((is_layout, _), _)| *is_layout)
            .map(|(_, &prospect)| prospect)
    }

    fn arrivals_at(&self, situation: Situation) -> Range<usize> {
        self.starts[situation as usize] as usize..self.starts[situation as usize + 1] as usize
    }

    /// Gives a prospect to these situations, and to all that lead to them by steps that count.
    fn spread(
        &mut self,
        graph: &Graph<'_, '_>,
        mut pending: Vec<Situation>,
        prospect: Prospect,
        counts: impl Fn(&Step) -> bool,
    ) {
        pending
            .iter()
            .for_each(|&situation| self.prospects[situation as usize] = prospect);
        while let Some(situation) = pending.pop() {
            for position in self.arrivals_at(situation) {
                let step = &graph.steps[self.arrivals[position] as usize];
                if counts(step)
                    && std::mem::replace(&mut self.prospects[step.from as usize], prospect)
                        != prospect
                {
                    pending.push(step.from);
                }
            }
        }
    }

    /// For each situation, the first step of the cheapest way that ends with one of `last_steps`.
    pub(super) fn signposts(
        &self,
        graph: &Graph<'_, '_>,
        last_steps: &[usize],
    ) -> Vec<Option<u32>> {
        let mut signposts = vec![None; self.prospects.len()];
        let mut costs = vec![u64::MAX; self.prospects.len()];
        let entry = |position: usize, onward: u64| {
            Reverse((
                onward + u64::from(graph.steps[position].cost),
                position as u32,
            ))
        };
        let mut queue: BinaryHeap<_> = last_steps
            .iter()
            .map(|&position| entry(position, 0))
            .collect();
        while let Some(Reverse((cost, position))) = queue.pop() {
            let from = graph.steps[position as usize].from;
            if signposts[from as usize].is_some() {
                continue;
            }
            signposts[from as usize] = Some(position);
            for &earlier in &self.arrivals[self.arrivals_at(from)] {
                let candidate @ Reverse((total, _)) = entry(earlier as usize, cost);
                let best = &mut costs[graph.steps[earlier as usize].from as usize];
                if total < *best {
                    *best = total;
                    queue.push(candidate);
                }
            }
        }
        signposts
    }
}
