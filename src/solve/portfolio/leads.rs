//! From a mistake that some state allows to the commands that make it, with a real seed.

use super::{Portfolio, wins};
use crate::solve::budget::Allowance;
use crate::solve::explain::{Explainer, Finding, Kind};
use crate::solve::model::Model;
use crate::solve::prove::Risk;
use crate::solve::relaxation::Reach;
use crate::solve::replay::{Plan, Replay, Run};
use crate::solve::search::{Failure, Goal, Simulator, StateTest};
use crate::solve::{Coverage, Question};
use crate::task::{Aspect, Task, Var};

/// The seeds that are tried for a mistake which takes a certain layout, or luck.
const MOST_SEEDS: u64 = 1000;
/// The work for one mistake, in tries.
const TRIES: usize = 16;

/// The facts in which a state differs from the start, for a search to head for.
pub(super) fn hints(task: &Task, start: &[i64], state: &[i64]) -> Vec<(Var, i64)> {
    let follows_from_others = |variable: Var| {
        matches!(
            task.variables[variable].aspect,
            Aspect::CapacityLeft | Aspect::Worth
        )
    };
    let differs = |&variable: &Var| {
        variable == task.here
            || (start[variable] != state[variable] && !follows_from_others(variable))
    };
    (0..state.len())
        .filter(differs)
        .map(|variable| (variable, state[variable]))
        .collect()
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
) -> (Result<Replay, Failure>, usize) {
    let (run, mut simulator) = (
        Run::start(question.adventure, seed),
        Simulator::new(question, model, allowance),
    );
    let start = simulator.position(&run);
    if run.is_over() || is_lost(&start.state) {
        return (Err(Failure::Exhausted), 1);
    }
    simulator.allow(work);
    let (found, spent) = (simulator.search(&start, goal, is_lost), simulator.work);
    let plan = found.map(|commands| Plan::new(seed, simulator.shorten(&start, goal, commands)));
    (
        plan.and_then(|plan| question.replay(&plan).ok_or(Failure::GaveUp)),
        spent,
    )
}

impl Portfolio<'_> {
    /// The walkthrough's seed first.
    pub(super) fn seeds(&self, count: u64) -> impl Iterator<Item = u64> + use<> {
        let (first, own) = (
            self.question.first_seed,
            self.win.as_ref().map(|win| win.script.seed),
        );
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
        let (allowance, one_try) = (self.question.budget.whole(), wins::work_of_a_try(model));
        let seeds_differ = model.has_dice || model.task.count_layouts() > 1.0;
        let mut work_left = 2 * TRIES * one_try;
        for (number, seed) in self
            .seeds(if seeds_differ { MOST_SEEDS } else { 0 })
            .enumerate()
        {
            let work = if number == 0 && !model.has_dice {
                TRIES * one_try
            } else {
                one_try / 4 * (1 + 15 * usize::from(number == 0))
            };
            let (replay, spent) =
                demonstrate(self.question, model, seed, goal, is_lost, work, allowance);
            if let Some(replay) = replay
                .ok()
                .filter(|_| is_sure || self.is_winnable(seed, allowance))
            {
                return Some(replay);
            }
            work_left = work_left
                .checked_sub(spent + 10)
                .filter(|_| !allowance.is_spent())?;
        }
        None
    }

    /// Where every other operator is safe, the traps are all the mistakes that there are.
    pub(super) fn show_traps(&mut self, model: &Model, risks: &[Risk]) {
        let (world, task, mut reach) = (self.question.adventure, &model.task, Reach::default());
        let traps = Vec::from_iter((0..risks.len()).filter(|&number| risks[number] == Risk::Trap));
        if !traps.is_empty() {
            model.relaxation.explore_layouts(task, &mut reach);
        }
        let traps = Vec::from_iter(
            traps
                .into_iter()
                .filter(|&number| model.relaxation.may_apply(number, &reach)),
        );
        let mut findings = Vec::new();
        for operator in traps
            .iter()
            .take(2 * super::MOST_DEAD_ENDS)
            .map(|&number| &task.operators[number])
        {
            let (from, to) = (task.room_of(operator), task.destination_of(operator));
            let goal = Goal::Mistake {
                command: operator.command,
                is_ripe: &|state| from.is_none_or(|room| room == state[task.here]),
                is_fatal: &|state| to == Some(state[task.here]),
                hints: &Vec::from_iter(task.exprs.pins(operator.guard)),
            };
            findings.extend(self.witness(model, goal, &|_| false, false).map(|replay| {
                let state = task.observe(world, &replay.after);
                model.relaxation.explore(&state, &mut reach);
                let obstacle = Explainer::explain(world, model, &reach, Some(&state));
                Finding::new(
                    world,
                    Kind::of(world, task, operator, Some(&obstacle)),
                    operator,
                    replay,
                    obstacle,
                )
            }));
        }
        if findings.len() == traps.len() {
            self.solution.coverage = if model.is_exact {
                Coverage::Complete
            } else {
                Coverage::AllButFights
            };
        }
        self.findings = findings;
    }
}
