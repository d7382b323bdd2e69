//! Reading every answer off a state space.

use rustc_hash::FxHashSet;

use super::leads::leads;
use super::{Portfolio, wins, witness};
use crate::solve::budget::Limit;
use crate::solve::explain::{Finding, Kind, Obstacle, Origin, explain};
use crate::solve::model::Model;
use crate::solve::prove::{Set, StateSpace};
use crate::solve::relaxation::Reach;
use crate::solve::replay::{Plan, Replay, Run};
use crate::solve::search::Goal;
use crate::solve::{Coverage, LosingLayout, Question};
use crate::task::Operator;

/// The seeds that are drawn in search of a certain layout.
const MOST_DRAWS: u64 = 20_000;
/// How often the work of a search for a win that is known to exist is quadrupled.
const ROUNDS: u32 = 10;
const SEEDS_IN_A_ROUND: usize = 8;

/// Why nothing wins from a start that the space holds to be lost.
pub(super) fn explain_loss(
    question: &Question<'_>,
    model: &Model,
    space: &mut StateSpace<'_>,
    origin: Origin<'_>,
) -> Obstacle {
    let mut reach = Reach::default();
    let start = match origin {
        Origin::State(state, _) if model.is_hopeless(state, &mut reach) => {
            return explain(question, model, &reach, origin);
        }
        Origin::State(state, _) => space.only(state),
        Origin::Layout(layout) => {
            let layout = space.only(layout);
            space.begin(layout)
        }
        Origin::AllLayouts => space.begin(space.layouts),
    };
    if start == Set::EMPTY && space.check().is_ok() {
        return Obstacle::saying("the game is over before the first command");
    }
    let Ok(values) = space.future_values(start) else {
        return Obstacle::unexplained();
    };
    model.relaxation.explore_within(&values, &mut reach);
    explain(question, model, &reach, origin)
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
            let obstacle = explain_loss(self.question, model, &mut space, Origin::AllLayouts);
            self.solution.obstacle = Some(obstacle.reason);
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

    pub(super) fn layout_of(&self, model: &Model, seed: u64) -> Vec<i64> {
        self.observe(model, &Run::draw(self.question.adventure, seed))
    }

    fn observe(&self, model: &Model, run: &Run) -> Vec<i64> {
        model.task.observe(self.question.adventure, &run.state)
    }

    fn find_losing_layout(&mut self, model: &Model, space: &mut StateSpace<'_>, lost: Set) {
        let allowance = self.question.budget.whole().part(0.5);
        let mut seeds = self.seeds(MOST_DRAWS).take_while(|_| !allowance.is_spent());
        let seed = seeds.find(|&seed| space.contains(lost, &self.layout_of(model, seed)));
        if seed.is_some() || model.task.has_exact_layouts {
            let like = self.layout_of(model, seed.unwrap_or(self.question.first_seed));
            let layout = space.nearest(lost, &like);
            let reason = explain_loss(self.question, model, space, Origin::Layout(&layout)).reason;
            self.solution.losing_layout = Some(LosingLayout { seed, reason });
        }
    }

    /// A search that is kept among the states that can be won has little room to stray.
    fn win_within(&mut self, model: &Model, space: &StateSpace<'_>) {
        let (question, allowance) = (self.question, self.question.budget.whole());
        let is_lost = |state: &[i64]| !space.contains(space.winnable, state);
        let seeds = if witness::seeds_differ(model) {
            MOST_DRAWS
        } else {
            1
        };
        for round in 0..if space.is_exact { ROUNDS } else { 1 } {
            let one_try = 4usize.pow(round) * wins::work_of_a_try(model);
            let mut work_left = SEEDS_IN_A_ROUND * one_try;
            let mut has_given_up = false;
            for seed in self.seeds(seeds).take_while(|_| !allowance.is_spent()) {
                let run = self.start(seed);
                if !run.is_over() && is_lost(&self.observe(model, &run)) {
                    continue;
                }
                let (found, spent) =
                    wins::from(question, model, &run, &is_lost, one_try, allowance);
                if let Ok(commands) = found {
                    let commands = wins::shortened(self.models, model, &run, commands);
                    self.adopt(Plan::new(seed, commands));
                }
                has_given_up |= spent >= one_try;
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

    /// Says whether each way to get stuck has been played.
    fn show_mistakes(&mut self, model: &Model, space: &mut StateSpace<'_>) -> Result<bool, Limit> {
        let start = self.observe(model, &self.start(self.seeds(1).next().unwrap_or_default()));
        let lost = space.difference(space.reachable, space.winnable);
        let leads = leads(self.question, model, space, lost, &start)?;
        let (mut findings, mut shown) = (Vec::new(), FxHashSet::default());
        for lead in &leads {
            let operator = &model.task.operators[lead.operator];
            let is_ripe = |state: &[i64]| lead.ripe.iter().any(|&ripe| space.contains(ripe, state));
            let goal = Goal::Mistake {
                command: operator.command,
                is_ripe: &is_ripe,
                is_fatal: &|state| space.contains(lost, state),
                hints: &witness::hints(&model.task, &start, &lead.sample, &is_ripe),
            };
            let is_lost = |state: &[i64]| !space.contains(space.winnable, state);
            if let Some(replay) =
                self.witness(model, goal, &is_lost, model.is_exact && space.is_exact)
            {
                findings.push(self.finding(model, space, lead.way.kind, operator, replay));
                shown.insert((lead.way, lead.is_in_a_dark_room));
            }
        }
        let mut is_all_shown = leads
            .iter()
            .all(|lead| shown.contains(&(lead.way, lead.is_in_a_dark_room)));
        let begun = space.begin(space.winnable_layouts);
        if space.intersection(begun, lost) != Set::EMPTY {
            let finding = self.bad_opening(model, space, lost);
            is_all_shown &= finding.is_some();
            findings.extend(finding);
        }
        self.findings = findings;
        Ok(is_all_shown && space.check().is_ok())
    }

    /// The dice of the `start` rules may spoil a layout that could be won.
    fn bad_opening(&self, model: &Model, space: &mut StateSpace<'_>, lost: Set) -> Option<Finding> {
        (model.is_exact && space.is_exact).then_some(())?;
        let allowance = self.question.budget.whole();
        let mut seeds = self.seeds(MOST_DRAWS).take_while(|_| !allowance.is_spent());
        let seed = seeds.find(|&seed| {
            let run = self.start(seed);
            !run.is_over()
                && space.contains(lost, &self.observe(model, &run))
                && space.contains(space.winnable_layouts, &self.layout_of(model, seed))
        })?;
        let replay = self.question.replay(&Plan::new(seed, Vec::new()))?;
        Some(self.finding(
            model,
            space,
            Kind::Opening,
            model.task.opening.first()?,
            replay,
        ))
    }

    fn finding(
        &self,
        model: &Model,
        space: &mut StateSpace<'_>,
        kind: Kind,
        operator: &Operator,
        replay: Replay,
    ) -> Finding {
        let world = self.question.adventure;
        let state = model.task.observe(world, &replay.after);
        let before = (kind != Kind::Opening).then(|| self.observe(model, &replay.before));
        let origin = Origin::State(&state, before.as_deref());
        let obstacle = explain_loss(self.question, model, space, origin);
        Finding::new(world, model, kind, operator, replay, obstacle)
    }
}
