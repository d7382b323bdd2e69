//! Reading every answer off a state space.

use rustc_hash::FxHashSet;

use super::{Portfolio, leads, wins};
use crate::solve::budget::Limit;
use crate::solve::explain::{Explainer, Finding, Kind, Obstacle};
use crate::solve::model::Model;
use crate::solve::prove::{Risk, Set, StateSpace, risks};
use crate::solve::relaxation::Reach;
use crate::solve::replay::{Plan, Run};
use crate::solve::search::Goal;
use crate::solve::{Coverage, LosingLayout, Question};
use crate::task::Var;
use crate::world::ThingId;

/// The seeds that are drawn in search of a certain layout.
const MOST_DRAWS: u64 = 20_000;
/// How many states of one operator's mistakes are asked for their cause.
const MOST_SAMPLES: usize = 40;
/// How many of one kind of mistake are played. They differ in their thing or in what they lose.
const MOST_OF_A_KIND: usize = 16;

/// The states in which an operator is a mistake of one kind, and the plainest of them.
struct Lead {
    kind: Kind,
    operator: usize,
    ripe: Set,
    sample: Vec<i64>,
}

/// Why nothing wins from a state that the space holds to be lost.
pub(super) fn explain_loss(
    question: &Question<'_>,
    model: &Model,
    space: &mut StateSpace<'_>,
    state: &[i64],
) -> Obstacle {
    let mut reach = Reach::default();
    if !model.is_hopeless(state, &mut reach) {
        let start = space.only(state);
        let Ok(values) = space.future_values(start) else {
            return Obstacle::unexplained();
        };
        model.relaxation.explore_within(&values, &mut reach);
    }
    Explainer::explain(question.adventure, model, &reach, Some(state))
}

impl<'a> Portfolio<'a> {
    pub(super) fn conclude(
        &mut self,
        model: &Model,
        mut space: StateSpace<'a>,
    ) -> Result<(), Limit> {
        space.allow(self.question.budget.whole());
        self.solution.situations = space.count(space.reachable);
        if space.winnable_layouts == Set::EMPTY {
            let layouts = space.layouts;
            self.solution.obstacle = Some(
                self.explain_layouts(model, &mut space, layouts, None)
                    .into(),
            );
            self.solution.coverage = Coverage::Complete;
            return Ok(());
        }
        let is_real = model.is_exact && space.is_exact;
        self.solution.has_lucky_win = is_real && model.task.has_exact_layouts;
        let lost = space.difference(space.layouts, space.winnable_layouts);
        space.check()?;
        self.solution.wins_every_layout |= is_real && lost == Set::EMPTY;
        if lost != Set::EMPTY {
            self.find_losing_layout(model, &mut space, lost);
        }
        if self.win.is_none() {
            self.win_within(model, &space);
        }
        if self.win.is_none() {
            return Err(if space.is_exact {
                Limit::Time
            } else {
                Limit::Counter
            });
        }
        let is_all_shown = self.show_mistakes(model, &mut space)?;
        self.solution.coverage = match (model.is_exact, is_all_shown) {
            _ if !space.is_exact => return Err(Limit::Counter),
            (true, true) => Coverage::Complete,
            (true, false) => Coverage::AllButUnshown,
            (false, true) => Coverage::AllButFights,
            (false, false) => return Err(Limit::Size),
        };
        Ok(())
    }

    fn layout_of(&self, model: &Model, seed: u64) -> Vec<i64> {
        let world = self.question.adventure;
        model.task.observe(world, &Run::draw(world, seed).state)
    }

    fn explain_layouts(
        &self,
        model: &Model,
        space: &mut StateSpace<'_>,
        layouts: Set,
        only: Option<&[i64]>,
    ) -> Obstacle {
        let (begun, mut reach) = (space.begin(layouts), Reach::default());
        let Ok(values) = space.future_values(begun) else {
            return Obstacle::unexplained();
        };
        model.relaxation.explore_within(&values, &mut reach);
        Explainer::explain(self.question.adventure, model, &reach, only)
    }

    fn find_losing_layout(&mut self, model: &Model, space: &mut StateSpace<'_>, lost: Set) {
        let allowance = self.question.budget.whole().part(0.5);
        let mut seeds = self.seeds(MOST_DRAWS).take_while(|_| !allowance.is_spent());
        let seed = seeds.find(|&seed| space.contains(lost, &self.layout_of(model, seed)));
        let like = self.layout_of(model, seed.unwrap_or(self.question.first_seed));
        if seed.is_some() || model.task.has_exact_layouts {
            let layout = space.nearest(lost, &like);
            let only = space.only(&layout);
            let reason = self
                .explain_layouts(model, space, only, Some(&layout))
                .into();
            self.solution.losing_layout = Some(LosingLayout { seed, reason });
        }
    }

    /// A search that is kept among the states that can be won has little room to stray.
    fn win_within(&mut self, model: &Model, space: &StateSpace<'_>) {
        let (question, allowance) = (self.question, self.question.budget.whole());
        let seeds = if model.has_dice || model.task.count_layouts() > 1.0 {
            MOST_DRAWS
        } else {
            1
        };
        for times in (0..if space.is_exact { 10 } else { 1 }).map(|round| 4usize.pow(round)) {
            let (one_try, mut has_given_up) = (times * wins::work_of_a_try(model), false);
            let mut work_left = 8 * one_try;
            for seed in self.seeds(seeds).take_while(|_| !allowance.is_spent()) {
                let (run, is_lost) = (self.start(seed), |state: &[i64]| {
                    !space.contains(space.winnable, state)
                });
                if !run.is_over() && is_lost(&model.task.observe(question.adventure, &run.state)) {
                    continue;
                }
                let (found, spent) =
                    wins::from(question, model, &run, &is_lost, one_try, allowance);
                has_given_up |= spent >= one_try;
                if let Ok(commands) = found {
                    self.adopt(Plan::new(
                        seed,
                        wins::shortened(question, model, &run, commands),
                    ));
                }
                work_left = work_left.saturating_sub(spent);
                if self.win.is_some() || work_left == 0 {
                    break;
                }
            }
            if self.win.is_some() || !has_given_up {
                return;
            }
        }
    }

    /// Says whether each kind of mistake has been played.
    fn show_mistakes(&mut self, model: &Model, space: &mut StateSpace<'_>) -> Result<bool, Limit> {
        let (question, task) = (self.question, &model.task);
        let lost = space.difference(space.reachable, space.winnable);
        let leads = self.leads(model, space, lost)?;
        let (mut findings, start) = (
            Vec::new(),
            task.observe(
                question.adventure,
                &self.start(self.seeds(0).next().unwrap_or(0)).state,
            ),
        );
        for lead in &leads {
            let operator = &task.operators[lead.operator];
            let goal = Goal::Mistake {
                command: operator.command,
                is_ripe: &|state| space.contains(lead.ripe, state),
                is_fatal: &|state| space.contains(lost, state),
                hints: &leads::hints(task, &start, &lead.sample),
            };
            let is_lost = |state: &[i64]| !space.contains(space.winnable, state);
            if let Some(replay) =
                self.witness(model, goal, &is_lost, model.is_exact && space.is_exact)
            {
                let obstacle = explain_loss(
                    question,
                    model,
                    space,
                    &task.observe(question.adventure, &replay.after),
                );
                findings.push(Finding::new(
                    question.adventure,
                    lead.kind,
                    operator,
                    replay,
                    obstacle,
                ));
            }
        }
        let shown = FxHashSet::from_iter(findings.iter().map(Finding::kind));
        let is_opening_shown = self.show_bad_opening(model, space, lost, &mut findings);
        self.findings = findings;
        Ok(is_opening_shown && leads.iter().all(|lead| shown.contains(&lead.kind)))
    }

    /// The dice of the `start` rules may spoil a layout that could be won.
    fn show_bad_opening(
        &self,
        model: &Model,
        space: &mut StateSpace<'_>,
        lost: Set,
        findings: &mut Vec<Finding>,
    ) -> bool {
        let (question, task) = (self.question, &model.task);
        let begun = space.begin(space.winnable_layouts);
        if space.intersection(begun, lost) == Set::EMPTY {
            return space.check().is_ok();
        }
        let allowance = question.budget.whole();
        let seed = self
            .seeds(MOST_DRAWS)
            .take_while(|_| model.is_exact && space.is_exact && !allowance.is_spent())
            .find(|&seed| {
                let run = self.start(seed);
                let is_spoilt = !run.is_over()
                    && space.contains(lost, &task.observe(question.adventure, &run.state));
                is_spoilt && space.contains(space.winnable_layouts, &self.layout_of(model, seed))
            });
        let replay = seed.and_then(|seed| question.replay(&Plan::new(seed, Vec::new())));
        let finding = replay.zip(task.opening.first()).map(|(replay, opening)| {
            let obstacle = explain_loss(
                question,
                model,
                space,
                &task.observe(question.adventure, &replay.after),
            );
            Finding::new(question.adventure, Kind::Opening, opening, replay, obstacle)
        });
        finding.map(|finding| findings.push(finding)).is_some()
    }

    /// A mistake is an operator that leads from a state that can be won to one that cannot.
    fn leads(
        &self,
        model: &Model,
        space: &mut StateSpace<'_>,
        lost: Set,
    ) -> Result<Vec<Lead>, Limit> {
        let (world, task, allowance) = (
            self.question.adventure,
            &model.task,
            self.question.budget.whole(),
        );
        if lost == Set::EMPTY {
            return space.check().map(|()| Vec::new());
        }
        let risks = risks(task, allowance)?;
        let start = task.observe(world, &self.start(self.seeds(0).next().unwrap_or(0)).state);
        let (mut leads, mut reach) = (Vec::<Lead>::new(), Reach::default());
        let mut known = FxHashSet::<(Kind, Option<ThingId>, Option<Var>)>::default();
        // The idlers come first. Where waiting is fatal, nothing else is to blame.
        let (mut in_time, mut clocks) = (space.winnable, Vec::new());
        for (number, operator) in task
            .operators
            .iter()
            .enumerate()
            .filter(|(number, _)| risks[*number] != Risk::Safe)
        {
            let mut ripe = space.sources(in_time, number, lost);
            let is_idle = operator.is_idler() && operator.rule.is_none();
            if is_idle
                && ripe != Set::EMPTY
                && operator
                    .expressions()
                    .all(|expr| !task.exprs.has_dice(expr))
            {
                in_time = space.difference(in_time, ripe);
                clocks = task.clocks();
            }
            for _ in 0..MOST_SAMPLES {
                space.check().and(allowance.check(0))?;
                if ripe == Set::EMPTY {
                    break;
                }
                let sample = space.nearest(ripe, &start);
                let mut after = space.successor(&sample, number, lost);
                // With the clocks put back, what is still hopeless is not the fault of time.
                let takes_time = clocks
                    .iter()
                    .any(|&clock: &Var| sample[clock] != after[clock]);
                clocks
                    .iter()
                    .filter(|_| operator.rule.is_none())
                    .for_each(|&clock| after[clock] = sample[clock]);
                let obstacle = model
                    .is_hopeless(&after, &mut reach)
                    .then(|| Explainer::explain(world, model, &reach, Some(&after)));
                let lacking = obstacle
                    .as_ref()
                    .and_then(|obstacle| obstacle.lacking.as_ref())
                    .map(|lacking| lacking.0);
                let kind = match obstacle {
                    None if takes_time && operator.rule.is_none() => Kind::Time,
                    _ => Kind::of(world, task, operator, obstacle.as_ref()),
                };
                let by = lacking
                    .filter(|&variable| operator.effect_on(variable).is_none())
                    .unwrap_or(task.here);
                let alike = space.having(ripe, by, sample[by]);
                let key = if kind == Kind::Time {
                    (kind, None, None)
                } else {
                    (kind, operator.command.things().next(), lacking)
                };
                if leads.iter().filter(|lead| lead.kind == kind).count() < MOST_OF_A_KIND
                    && known.insert(key)
                {
                    leads.push(Lead {
                        kind,
                        operator: number,
                        ripe: if lacking.is_some() && by != task.here {
                            alike
                        } else {
                            ripe
                        },
                        sample,
                    });
                }
                ripe = space.difference(ripe, alike);
            }
        }
        space.check().map(|()| leads)
    }
}
