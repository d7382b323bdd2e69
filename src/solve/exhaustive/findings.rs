//! Reads the answers off a graph, and finds seeds with which they can be played.

use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{Graph, Situation, Step, WON};
use super::survey::{Prospect, Survey};
use crate::adventure::{Layout, State};
use crate::solve::budget::{Allowance, MILLION};
use crate::solve::layouts::Draws;
use crate::solve::moves::Move;
use crate::solve::relaxed::Moment;
use crate::solve::run::{Run, is_hurt};
use crate::solve::snapshot::Wounds;
use crate::world::Verb;

/// How many situations are looked at to say why none wins.
const SITUATIONS_EXPLAINED: usize = 3000;

pub(crate) struct Findings<'p, 'w> {
    pub(super) graph: Graph<'p, 'w>,
    pub(super) survey: Survey,
}

impl<'p, 'w> Findings<'p, 'w> {
    pub(crate) fn of(graph: Graph<'p, 'w>) -> Findings<'p, 'w> {
        Findings {
            survey: Survey::of(&graph),
            graph,
        }
    }

    /// Whether every situation in the graph is proved winnable or lost.
    pub(crate) fn is_certain(&self) -> bool {
        self.survey.is_certain()
    }

    /// Of a game in progress, or with `is_layout` of one that has yet to start.
    pub(crate) fn prospect(&self, state: &State, is_layout: bool) -> Prospect {
        let found = self.graph.find(state, is_layout);
        found.map_or(Prospect::Unknown, |situation| {
            self.survey.prospect(situation)
        })
    }

    fn prospect_of_layout(&self, layout: &Layout) -> Prospect {
        self.prospect(&State::new(self.graph.puzzle.world, layout), true)
    }

    pub(crate) fn some_layout_is(&self, prospect: Prospect) -> bool {
        (0..self.graph.count() as Situation).any(|situation| {
            self.graph.is_layout(situation) && self.survey.prospect(situation) == prospect
        })
    }

    pub(crate) fn every_layout_is(&self, draws: &Draws<'_>, prospect: Prospect) -> bool {
        let puzzle = self.graph.puzzle;
        draws.layouts(puzzle.world).is_some_and(|mut layouts| {
            layouts.all(|layout| {
                !puzzle.budget().is_spent() && self.prospect_of_layout(&layout) == prospect
            })
        })
    }

    pub(crate) fn losing_seed(&self, allowance: Allowance) -> Option<u64> {
        let puzzle = self.graph.puzzle;
        let mut seeds = puzzle.seeds().take_while(|_| puzzle.has_left(allowance));
        seeds.find(|&seed| self.prospect_of_layout(&puzzle.draw(seed).0) == Prospect::Lost)
    }

    /// A win with the earliest seed that gives one.
    pub(crate) fn win(&self, allowance: Allowance) -> Option<Run> {
        let steps = &self.graph.steps;
        let last_steps =
            Vec::from_iter((0..steps.len()).filter(|&position| steps[position].to == WON));
        self.run_through(&last_steps, None, allowance)
    }

    /// A run that ends where one of these steps does, with the first seed for which that works out.
    pub(super) fn run_through(
        &self,
        last_steps: &[usize],
        preferred: Option<u64>,
        allowance: Allowance,
    ) -> Option<Run> {
        let (graph, puzzle) = (&self.graph, self.graph.puzzle);
        if last_steps.is_empty() || !puzzle.has_left(allowance) {
            return None;
        }
        let signposts = self.survey.signposts(graph, last_steps);
        let steps = last_steps.iter().map(|&position| &graph.steps[position]);
        let (targets, last_moves): (FxHashSet<_>, FxHashSet<_>) =
            steps.map(|step| (step.to, graph.move_of(step))).unzip();
        let seeds = preferred.into_iter().chain(puzzle.seeds());
        seeds
            .take_while(|_| puzzle.has_left(allowance))
            .filter_map(|seed| self.steer(seed, &signposts, &targets, allowance))
            // The dice may bring a run to the same place by another move than the one to be shown.
            .find(|run| last_moves.contains(&run.moves.last().copied()))
    }

    /// Follows the signposts, wherever the dice lead.
    fn steer(
        &self,
        seed: u64,
        signposts: &[Option<u32>],
        targets: &FxHashSet<Situation>,
        allowance: Allowance,
    ) -> Option<Run> {
        let (graph, puzzle) = (&self.graph, self.graph.puzzle);
        let (layout, dice) = puzzle.draw(seed);
        signposts[graph.find(&State::new(puzzle.world, &layout), true)? as usize]?;
        let mut run = puzzle.start_with(&layout, dice, seed);
        // One seed that waits for a miracle must not use up the time of all the others.
        let patience = puzzle.allow_within(MILLION + 200 * graph.explored(), allowance);
        loop {
            let situation = if run.is_over() {
                puzzle.is_won(&run.state).then_some(WON)?
            } else {
                graph.find(&run.state, false)?
            };
            if targets.contains(&situation) {
                return Some(run);
            }
            let position = signposts[situation as usize].filter(|_| puzzle.has_left(patience))?;
            run.play(
                puzzle,
                self.move_toward(&graph.steps[position as usize], &run.state)?,
            )?;
        }
    }

    /// The step's move, or a rest first if the graph takes the player to be rested.
    fn move_toward(&self, step: &Step, state: &State) -> Option<Move> {
        let should_rest = step.hurts
            && is_hurt(state)
            && self.graph.wounds == Wounds::Ignored
            && self.graph.puzzle.can_rest_freely(state);
        if should_rest {
            Some(Move::bare(Verb::REST))
        } else {
            self.graph.move_of(step)
        }
    }

    /// Why no layout can be won, as far as one example can tell.
    pub(crate) fn obstacle(&self) -> String {
        let puzzle = self.graph.puzzle;
        let hint = match self
            .nearest_miss()
            .and_then(|state| puzzle.obstacle(&state, Moment::InPlay))
        {
            Some(obstacle) => format!("where one that comes close goes wrong, {obstacle}"),
            None => puzzle.suspects(),
        };
        format!("every way to play was tried, and none wins; {hint}")
    }

    /// The state just after the kinder game gives up hope, on the attempt that had least left to do.
    fn nearest_miss(&self) -> Option<State> {
        let (graph, puzzle) = (&self.graph, self.graph.puzzle);
        let left_to_do = |situation: Situation| {
            let state = graph.state_of(situation);
            let outlook = puzzle.outlook(&state, Moment::InPlay);
            outlook
                .may_win()
                .then(|| outlook.plan(&[puzzle.net.goal]).length)
        };
        let mut known = FxHashMap::default();
        let mut measure = |situation: Situation| {
            let is_affordable = known.len() < SITUATIONS_EXPLAINED && !puzzle.budget().is_spent();
            is_affordable.then(|| {
                *known
                    .entry(situation)
                    .or_insert_with(|| left_to_do(situation))
            })
        };
        let steps = graph
            .steps
            .iter()
            .filter(|step| !graph.is_layout(step.from));
        let measured =
            steps.map_while(|step| Some((measure(step.from)?, measure(step.to)?, step.to)));
        let misses = measured
            .filter_map(|(before, after, to)| Some((before.filter(|_| after.is_none())?, to)));
        Some(graph.state_of(misses.min_by_key(|&(left, _)| left)?.1))
    }
}
