//! From a mistake that some state allows to the commands that make it, with a real seed.

use super::{MOST_DEAD_ENDS, Portfolio, wins};
use crate::solve::budget::Allowance;
use crate::solve::explain::{Finding, Kind, Origin, explain};
use crate::solve::model::Model;
use crate::solve::prove::Risk;
use crate::solve::relaxation::Reach;
use crate::solve::replay::{Plan, Replay, Run};
use crate::solve::search::{Goal, Simulator, StateTest};
use crate::solve::{Coverage, Question};
use crate::task::{Aspect, Operator, Task, Var};

/// The seeds that are tried for a mistake which takes a certain layout, or luck.
const MOST_SEEDS: u64 = 1000;
const SEEDS_TO_COMPARE: usize = 3;
/// The work for one mistake, in tries.
const TRIES: usize = 32;

pub(super) fn seeds_differ(model: &Model) -> bool {
    model.has_dice || model.task.count_layouts() > 1.0
}

/// The facts of a ripe state for a search to head for: those in which it differs from the start,
/// and the locks that it needs as they are, since the way there may have to open them.
pub(super) fn hints(
    task: &Task,
    start: &[i64],
    state: &[i64],
    is_ripe: StateTest<'_>,
) -> Vec<(Var, i64)> {
    let is_hint = |&variable: &Var| match task.variables[variable].aspect {
        Aspect::Here => true,
        // These follow from the others.
        Aspect::CapacityLeft | Aspect::Vacancy(_) | Aspect::Worth => false,
        _ if start[variable] != state[variable] => true,
        Aspect::Locked(_) => {
            let mut otherwise = state.to_vec();
            otherwise[variable] = 1 - state[variable];
            !is_ripe(&otherwise)
        }
        _ => false,
    };
    let hinted = (0..state.len()).filter(is_hint);
    hinted.map(|variable| (variable, state[variable])).collect()
}

/// Short commands that make a mistake with one seed, and the work that it took to look.
pub(super) fn demonstrate(
    question: &Question<'_>,
    model: &Model,
    seed: u64,
    goal: Goal<'_>,
    is_lost: StateTest<'_>,
    work: usize,
    allowance: Allowance<'_>,
) -> (Option<Replay>, usize) {
    let run = Run::start(question.adventure, seed);
    let mut simulator = Simulator::new(question, model, allowance);
    let start = simulator.position(&run);
    if run.is_over() || is_lost(&start.state) {
        return (None, 1);
    }
    simulator.allow(work);
    let found = simulator.search(&start, goal, is_lost);
    let spent = simulator.work;
    let commands = found
        .ok()
        .map(|commands| simulator.shorten(&start, goal, commands));
    let replay = commands.and_then(|commands| question.replay(&Plan::new(seed, commands)));
    (replay, spent)
}

impl Portfolio<'_> {
    /// The walkthrough's seed first.
    pub(super) fn seeds(&self, count: u64) -> impl Iterator<Item = u64> + use<> {
        let first = self.question.first_seed;
        let own = self.win.as_ref().map(|win| win.script.seed);
        let others = (0..count).map(move |offset| first.wrapping_add(offset));
        own.into_iter()
            .chain(others.filter(move |&seed| Some(seed) != own))
    }

    /// Commands that make a mistake in a layout that could be won. `is_sure` says that a ripe state
    /// is proof of that.
    pub(super) fn witness(
        &self,
        model: &Model,
        goal: Goal<'_>,
        is_lost: StateTest<'_>,
        is_sure: bool,
    ) -> Option<Replay> {
        let allowance = self.question.budget.whole();
        let one_try = wins::work_of_a_try(model);
        let mut work_left = TRIES * one_try;
        // With dice, another seed is often a better hope than a longer search.
        let mut work = if model.has_dice {
            work_left / 8
        } else {
            work_left / 2
        };
        let mut found = Vec::new();
        for (tried, seed) in (1..).zip(self.seeds(if seeds_differ(model) { MOST_SEEDS } else { 0 }))
        {
            let (replay, spent) =
                demonstrate(self.question, model, seed, goal, is_lost, work, allowance);
            found.extend(replay.filter(|_| is_sure || self.is_winnable(seed, allowance)));
            work = one_try / 4;
            work_left = work_left.saturating_sub(spent + 10);
            // One seed may take a detour only to get better dice in a fight.
            let may_do_better = self.models.has_monsters && tried < SEEDS_TO_COMPARE;
            if (!found.is_empty() && !may_do_better) || work_left == 0 || allowance.is_spent() {
                break;
            }
        }
        found
            .into_iter()
            .min_by_key(|replay| replay.script.commands.len())
    }

    /// Where every other operator is safe, the traps are all the mistakes that there are.
    pub(super) fn show_traps(&mut self, model: &Model, risks: &[Risk]) {
        let mut traps =
            Vec::from_iter((0..risks.len()).filter(|&number| risks[number] == Risk::Trap));
        if !traps.is_empty() {
            let mut reach = Reach::default();
            model.relaxation.explore_layouts(&model.task, &mut reach);
            traps.retain(|&number| model.relaxation.may_apply(number, &reach));
        }
        let tried = traps.iter().take(2 * MOST_DEAD_ENDS);
        let findings =
            tried.filter_map(|&number| self.spring(model, &model.task.operators[number]));
        self.findings = findings.collect();
        if self.findings.len() == traps.len() {
            self.solution.coverage = if model.is_exact {
                Coverage::Complete
            } else {
                Coverage::AllButFights
            };
        }
    }

    fn spring(&self, model: &Model, trap: &Operator) -> Option<Finding> {
        let (world, task) = (self.question.adventure, &model.task);
        let (from, to) = (task.room_of(trap), task.destination_of(trap));
        let goal = Goal::Mistake {
            command: trap.command,
            is_ripe: &|state| from.is_none_or(|room| room == state[task.here]),
            is_fatal: &|state| to == Some(state[task.here]),
            hints: &Vec::from_iter(task.exprs.pins(trap.guard)),
        };
        let replay = self.witness(model, goal, &|_| false, false)?;
        let state = task.observe(world, &replay.after);
        let mut reach = Reach::default();
        model.relaxation.explore(&state, &mut reach);
        let before = task.observe(world, &replay.before.state);
        let origin = Origin::State(&state, Some(&before));
        let obstacle = explain(self.question, model, &reach, origin);
        let kind = Kind::of(world, task, trap);
        Some(Finding::new(world, model, kind, trap, replay, obstacle))
    }
}
