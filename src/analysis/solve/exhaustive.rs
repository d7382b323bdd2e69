//! Reads the answers off a graph of situations, and finds seeds with which they can be played.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::dead_ends::{Mistake, Register, Way};
use super::graph::{Graph, Prospect, Situation, Step, Survey, WON};
use super::layouts::Draws;
use super::moves::Move;
use super::puzzle::{Allowance, MILLION};
use super::relaxed::Moment;
use super::run::Run;
use super::snapshot::Wounds;
use crate::adventure::State;
use crate::world::Verb;

/// How many fatal steps of one mistake are looked at to tell what they leave lacking.
const STEPS_TOLD_APART: usize = 2000;
/// How many situations are looked at to say why none wins.
const SITUATIONS_EXPLAINED: usize = 3000;

pub(super) struct Findings<'a, 'p, 'w> {
    pub(super) graph: &'a Graph<'p, 'w>,
    pub(super) survey: Survey,
}

impl<'a, 'p, 'w> Findings<'a, 'p, 'w> {
    fn prospect_of_layout(&self, layout: &crate::adventure::Layout) -> Prospect {
        let found = self
            .graph
            .find(&State::new(self.graph.puzzle.world, layout), true);
        found.map_or(Prospect::Unknown, |situation| {
            self.survey.prospect(situation)
        })
    }

    pub(super) fn some_layout_is(&self, prospect: Prospect) -> bool {
        self.survey
            .layouts(self.graph)
            .any(|known| known == prospect)
    }

    pub(super) fn every_layout_is(&self, draws: &Draws<'_>, prospect: Prospect) -> bool {
        let layouts = draws.layouts(self.graph.puzzle.world);
        layouts.is_some_and(|mut layouts| {
            layouts.all(|layout| self.prospect_of_layout(&layout) == prospect)
        })
    }

    pub(super) fn losing_seed(&self, allowance: Allowance) -> Option<u64> {
        let puzzle = self.graph.puzzle;
        let mut seeds = puzzle.seeds().take_while(|_| puzzle.has_left(allowance));
        seeds.find(|&seed| self.prospect_of_layout(&puzzle.draw(seed).0) == Prospect::Lost)
    }

    /// A win with the earliest seed that gives one.
    pub(super) fn win(&self, allowance: Allowance) -> Option<Run> {
        let steps = self.graph.steps.iter().enumerate();
        let last_steps: Vec<usize> = steps
            .filter(|(_, step)| step.to == WON)
            .map(|(position, _)| position)
            .collect();
        self.runs_through(&last_steps, None, allowance).next()
    }

    /// For each seed with which it works out, a run that ends where one of these steps does.
    fn runs_through<'s>(
        &'s self,
        last_steps: &[usize],
        preferred: Option<u64>,
        allowance: Allowance,
    ) -> impl Iterator<Item = Run> + use<'s, 'a, 'p, 'w> {
        let puzzle = self.graph.puzzle;
        let signposts = self.survey.signposts(self.graph, last_steps);
        let targets: FxHashSet<Situation> = last_steps
            .iter()
            .map(|&position| self.graph.steps[position].to)
            .collect();
        let fatal_moves: FxHashSet<Option<Move>> = last_steps
            .iter()
            .map(|&position| self.graph.move_of(&self.graph.steps[position]))
            .collect();
        let is_possible = !targets.is_empty();
        let seeds = preferred
            .into_iter()
            .chain(puzzle.seeds())
            .take_while(move |_| is_possible && puzzle.has_left(allowance));
        let runs = seeds.filter_map(move |seed| self.steer(seed, &signposts, &targets, allowance));
        // The dice may bring a run to the same place by another move than the one to be shown.
        runs.filter(move |run| fatal_moves.contains(&run.moves.last().copied()))
    }

    /// Follows the signposts, wherever the dice lead.
    fn steer(
        &self,
        seed: u64,
        signposts: &[Option<u32>],
        targets: &FxHashSet<Situation>,
        allowance: Allowance,
    ) -> Option<Run> {
        let (graph, puzzle) = (self.graph, self.graph.puzzle);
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
            let step = &graph.steps
                [signposts[situation as usize].filter(|_| puzzle.has_left(patience))? as usize];
            let is_hurt = run.state.hero.health < run.state.hero.max_health.into();
            let should_rest = step.hurts
                && is_hurt
                && graph.wounds == Wounds::Ignored
                && puzzle.can_rest_freely(&run.state);
            run.play(
                puzzle,
                if should_rest {
                    Move::bare(Verb::REST)
                } else {
                    graph.move_of(step)?
                },
            )?;
        }
    }

    /// Adds a run for each way to get stuck, and says whether every way got one. The seed of the
    /// walkthrough is preferred, so that one game shows all.
    pub(super) fn report_dead_ends(
        &self,
        register: &mut Register,
        preferred: Option<u64>,
        allowance: Allowance,
    ) -> bool {
        let puzzle = self.graph.puzzle;
        let Some(ways) = self.ways(allowance) else {
            return false;
        };
        let mut shows_all = true;
        for (way, last_steps) in ways {
            if !register.is_full() && puzzle.has_left(allowance) {
                let allowance = puzzle.allow_within(10 * MILLION, allowance);
                if let Some(run) = self.runs_through(&last_steps, preferred, allowance).next() {
                    register.add(puzzle, way, &run);
                }
            }
            shows_all &= register.has(way);
        }
        shows_all
    }

    /// The steps from a winnable situation to a lost one, by way. `None` if the time ran out.
    fn ways(&self, allowance: Allowance) -> Option<IndexMap<Way, Vec<usize>, FxBuildHasher>> {
        let (graph, puzzle) = (self.graph, self.graph.puzzle);
        let mut ways: IndexMap<Way, Vec<usize>, FxBuildHasher> = IndexMap::default();
        let mut mistakes = FxHashMap::default();
        let mut counts: FxHashMap<Mistake, usize> = FxHashMap::default();
        for (position, step) in graph
            .steps
            .iter()
            .enumerate()
            .filter(|(_, step)| self.is_fatal(step))
        {
            let mut blame = |step: &Step| {
                let Some(played) = graph.move_of(step) else {
                    return Mistake::BadStart;
                };
                let known = mistakes.entry((graph.room_of(step.from), played));
                *known.or_insert_with(|| puzzle.mistake(graph.state_of(step.from), played))
            };
            let idles = |other: &&Step| {
                graph
                    .move_of(other)
                    .is_some_and(|played| played == puzzle.idle_move())
            };
            let waiting = graph.steps[graph.steps_from(step.from)]
                .iter()
                .filter(idles);
            let is_too_late = waiting.clone().all(|wait| self.is_fatal(wait))
                && waiting.take(1).any(|wait| blame(wait) == Mistake::Dawdling);
            let mistake = if is_too_late {
                Mistake::Dawdling
            } else {
                blame(step)
            };
            let count = counts.entry(mistake).or_default();
            *count += 1;
            if *count <= STEPS_TOLD_APART {
                puzzle.has_left(allowance).then_some(())?;
                let lack = if mistake == Mistake::Dawdling {
                    None
                } else {
                    puzzle.lack(&graph.state_of(step.to))
                };
                ways.entry(Way { mistake, lack })
                    .or_default()
                    .push(position);
            }
        }
        // Where time runs out, a detour that leaves nothing lacking is just one more way to waste it.
        if counts.contains_key(&Mistake::Dawdling) {
            ways.retain(|way, _| {
                way.lack.is_some() || !matches!(way.mistake, Mistake::Exit(..) | Mistake::Action(_))
            });
        }
        Some(ways)
    }

    fn is_fatal(&self, step: &Step) -> bool {
        self.survey.prospect(step.from) == Prospect::Winnable
            && self.survey.prospect(step.to) == Prospect::Lost
    }

    /// Why no layout can be won, as far as one example can tell: how the attempt that gets furthest fails.
    pub(super) fn obstacle(&self) -> String {
        let (graph, puzzle) = (self.graph, self.graph.puzzle);
        let mut lengths: FxHashMap<Situation, Option<usize>> = FxHashMap::default();
        let mut length_of = |situation: Situation| {
            let is_affordable =
                lengths.len() < SITUATIONS_EXPLAINED && (puzzle.budget().used)() < 1.0;
            let measure = || {
                let state = graph.state_of(situation);
                let outlook = puzzle.outlook(&state, Moment::InPlay);
                outlook
                    .may_win()
                    .then(|| outlook.plan(&[puzzle.net.goal]).length)
            };
            is_affordable.then(|| *lengths.entry(situation).or_insert_with(measure))
        };
        let steps = graph
            .steps
            .iter()
            .filter(|step| !graph.is_layout(step.from));
        let measured =
            steps.map_while(|step| Some((length_of(step.from)?, length_of(step.to)?, step)));
        let closest = measured
            .filter_map(|(before, after, step)| Some((before.filter(|_| after.is_none())?, step)))
            .min_by_key(|&(length, _)| length);
        let tried = "every way to play was tried, and none wins";
        match closest {
            Some((_, step)) => {
                let state = graph.state_of(step.to);
                format!(
                    "{tried}; where one that comes close goes wrong, {}",
                    puzzle.outlook(&state, Moment::InPlay).obstacle().sentence
                )
            }
            None => format!("{tried}{}", puzzle.suspects()),
        }
    }
}
