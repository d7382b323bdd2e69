//! The steps from a winnable situation to a lost one, sorted into ways to get stuck.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::graph::Step;
use super::{Findings, Prospect};
use crate::solve::budget::{Allowance, MILLION};
use crate::solve::dead_ends::{Mistake, Register, Way};
use crate::solve::moves::Move;
use crate::world::RoomId;

/// How many fatal steps of one mistake are looked at to tell what they leave lacking.
const STEPS_TOLD_APART: usize = 2000;

/// What each move was blamed on in each room, since finding out takes a turn of play.
type Blames = FxHashMap<(RoomId, Move), Mistake>;

impl Findings<'_, '_> {
    /// Adds a run for each way to get stuck, and says whether every way got one. The seed of the
    /// walkthrough is preferred, so that one game shows all.
    pub(crate) fn report_dead_ends(
        &self,
        register: &mut Register,
        preferred: Option<u64>,
        allowance: Allowance,
    ) -> bool {
        let puzzle = self.graph.puzzle;
        let Some(ways) = self.ways(allowance) else {
            return false;
        };
        for (&way, last_steps) in &ways {
            let allowance = puzzle.allow_within(10 * MILLION, allowance);
            if !register.is_full()
                && let Some(run) = self.run_through(last_steps, preferred, allowance)
            {
                register.add(puzzle, way, &run);
            }
        }
        ways.keys().all(|&way| register.has(way))
    }

    /// The positions of the fatal steps of each way. `None` if the time ran out.
    fn ways(&self, allowance: Allowance) -> Option<IndexMap<Way, Vec<usize>, FxBuildHasher>> {
        let (graph, puzzle) = (&self.graph, self.graph.puzzle);
        let mut ways: IndexMap<Way, Vec<usize>, FxBuildHasher> = IndexMap::default();
        let mut blames = Blames::default();
        let mut counts: FxHashMap<Mistake, usize> = FxHashMap::default();
        for (position, step) in graph.steps.iter().enumerate() {
            if !self.is_fatal(step) {
                continue;
            }
            puzzle.has_left(allowance).then_some(())?;
            let is_too_late = self.is_too_late_to_wait(step, &mut blames);
            let mistake = if is_too_late {
                Mistake::Dawdling
            } else {
                self.blame(step, &mut blames)
            };
            let count = counts.entry(mistake).or_default();
            *count += 1;
            if *count <= STEPS_TOLD_APART {
                let way = puzzle.way(mistake, &graph.state_of(step.to));
                ways.entry(way).or_default().push(position);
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

    fn blame(&self, step: &Step, blames: &mut Blames) -> Mistake {
        let graph = &self.graph;
        graph.move_of(step).map_or(Mistake::BadStart, |played| {
            let known = blames.entry((graph.room_of(step.from), played));
            *known.or_insert_with(|| graph.puzzle.mistake(graph.state_of(step.from), played))
        })
    }

    /// Whether doing nothing would have been just as fatal as this step.
    fn is_too_late_to_wait(&self, step: &Step, blames: &mut Blames) -> bool {
        let (graph, idling) = (&self.graph, self.graph.puzzle.idle_move());
        let steps = graph.steps_from(step.from).iter();
        let mut waits = steps.filter(|other| graph.move_of(other) == Some(idling));
        waits.clone().all(|wait| self.is_fatal(wait))
            && waits
                .next()
                .is_some_and(|wait| self.blame(wait, blames) == Mistake::Dawdling)
    }
}
