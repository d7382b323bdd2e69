//! Puts the methods to work, the cheapest first, until every question is answered or time is up.

mod exhaustive;
mod layouts;
mod leads;
pub(super) mod probing;
mod standing;
mod wins;
mod witness;

use std::sync::atomic::{AtomicBool, Ordering};

use super::budget::{Allowance, Limit};
use super::explain::{Finding, Origin, dead_ends, explain};
use super::model::{Model, Models};
use super::prove::{Risk, StateSpace, risks};
use super::relaxation::Reach;
use super::replay::{Plan, Run};
use super::{Coverage, Question, Script, Solution};
use wins::{Effort, Win};

/// At most this many ways to get stuck are listed.
const MOST_DEAD_ENDS: usize = 30;
/// A proof that is not needed for the verdict is not begun on a larger task, unless it is asked for.
const MOST_LAYOUTS_TO_PROVE: f64 = 1e9;
const MOST_VARIABLES_TO_PROVE: usize = 150;
/// With no more states than this, going through all of them is quicker than looking hard for a win.
const FEW_STATES: f64 = 1e9;

struct Portfolio<'a> {
    question: &'a Question<'a>,
    models: &'a Models<'a>,
    solution: Solution,
    win: Option<Win>,
    findings: Vec<Finding>,
}

pub(crate) fn solve(question: &Question<'_>) -> Solution {
    let models = Models::new(question);
    let mut portfolio = Portfolio {
        question,
        models: &models,
        solution: Solution::default(),
        win: None,
        findings: Vec::new(),
    };
    if let Err(limit) = portfolio.run() {
        portfolio.solution.limit = limit;
    }
    let Portfolio {
        mut solution,
        win,
        findings,
        ..
    } = portfolio;
    if let Some(win) = win {
        solution.walkthrough = Some(win.script);
        solution.layouts_won = solution.layouts_won.max(1);
        solution.layouts_tried = solution.layouts_tried.max(1);
        solution.dead_ends = dead_ends(question.adventure, findings);
    }
    if solution.dead_ends.len() > MOST_DEAD_ENDS {
        solution.dead_ends.truncate(MOST_DEAD_ENDS);
        solution.coverage = solution.coverage.min(Coverage::AllButUnshown);
    }
    solution
}

impl<'a> Portfolio<'a> {
    fn run(&mut self) -> Result<(), Limit> {
        let (question, models, whole) = (self.question, self.models, self.question.budget.whole());
        if let Some(lines) = question.from {
            let mut script = Script {
                seed: question.first_seed,
                commands: lines.to_vec(),
            };
            let trail = question.trail(&script)?;
            self.solution.not_understood = question.not_understood(&script, trail.len() - 1);
            script.commands.truncate(trail.len() - 1);
            if !trail.last().is_some_and(|run| question.is_won(&run.state)) {
                return self.judge(script, &trail);
            }
            self.win = Some(Win {
                script,
                commands: None,
            });
        }
        let broad = models.broad()?;
        if self.win.is_none() && !self.is_plainly_unwinnable(broad) {
            self.win = wins::find(models, Effort::Glance, whole.part(0.5))
                .or_else(|| wins::by_errands(models, whole.part(0.9)));
            if self.win.is_none() && !broad.is_exact {
                _ = models
                    .exact()
                    .map(|exact| self.is_plainly_unwinnable(exact));
            }
        }
        (question.budget.after_first_searches)();
        if self.solution.obstacle.is_some() || (question.is_for_a_win && self.win.is_some()) {
            return Ok(());
        }
        let risks = risks(&broad.task, whole)?;
        let is_monotone = !risks.contains(&Risk::Unknown) && broad.has_certain_opening();
        if is_monotone && self.win.is_some() {
            self.settle_layouts(whole.part(0.2));
            self.show_traps(broad, &risks);
            if self.solution.coverage == Coverage::Complete && self.are_layouts_settled() {
                return Ok(());
            }
        }
        let proof = self.prove_or_probe(broad, &risks);
        if self.win.is_some() && self.solution.coverage == Coverage::Partial && is_monotone {
            self.show_traps(broad, &risks);
        }
        if self.win.is_some() {
            self.settle_layouts(whole.part(0.5));
            self.sample_layouts(whole);
        }
        proof
    }

    fn is_plainly_unwinnable(&mut self, model: &Model) -> bool {
        let mut reach = Reach::default();
        model.relaxation.explore_layouts(&model.task, &mut reach);
        let is_unwinnable = !model.relaxation.may_win(&reach);
        if is_unwinnable {
            self.solution.obstacle =
                Some(explain(self.question, model, &reach, Origin::AllLayouts).reason);
            // With no win there is no dead end either.
            self.solution.coverage = Coverage::Complete;
        }
        is_unwinnable
    }

    /// Goes through all states and, in case that takes too long, looks for a win and for likely
    /// mistakes meanwhile. What those find is dropped if the proof comes through, so the answer
    /// does not depend on the number of cores.
    fn prove_or_probe(&mut self, broad: &'a Model, risks: &[Risk]) -> Result<(), Limit> {
        let (models, budget) = (self.models, self.question.budget);
        let is_small = broad.count_states() <= FEW_STATES;
        if self.win.is_none() && !is_small {
            self.win = wins::find(models, Effort::Search, budget.whole().part(0.3));
        }
        let (mut proof, mut likely, is_proved) = (
            Err(Limit::Size),
            (None, Vec::new(), 0),
            AtomicBool::new(false),
        );
        let is_covered = self.solution.coverage != Coverage::Partial;
        let mut prove = |allowance| {
            proof = self.state_space(broad, allowance);
            is_proved.store(
                proof.as_ref().is_ok_and(|(_, space)| space.is_exact),
                Ordering::Relaxed,
            );
        };
        let mut probe = |allowance: Allowance<'_>| {
            let allowance = allowance.until(&is_proved);
            let found = self
                .win
                .is_none()
                .then(|| wins::find(models, Effort::Persist, allowance))
                .flatten();
            if let Some(win) = self.win.as_ref().or(found.as_ref()).filter(|_| !is_covered) {
                (likely.1, likely.2) = probing::probe(models, broad, risks, &win.script, allowance);
            }
            likely.0 = found;
        };
        match budget.side_by_side.filter(|_| !is_small && !is_covered) {
            Some(side_by_side) => {
                let (most, rest) = (
                    budget.whole().part(0.95).with_memory(0.8),
                    budget.whole().part(0.95).with_memory(0.2),
                );
                side_by_side(&mut || prove(most), &mut || probe(rest));
            }
            // Probing ends by itself, whereas a proof that fails has used up all that it was given.
            None if self.win.is_some() && !is_small => {
                probe(budget.whole().part(0.6));
                prove(budget.whole().part(0.95));
            }
            None => {
                let share = if self.win.is_some() { 0.85 } else { 0.5 };
                prove(budget.whole().part(share));
                probe(budget.whole().part(0.9));
            }
        }
        let conclusion = proof.and_then(|(model, space)| self.conclude(model, space));
        if conclusion.is_err() {
            self.win = self.win.take().or(likely.0);
            self.solution.situations_probed = likely.2;
            self.findings.extend(likely.1);
        }
        conclusion
    }

    /// The state space of the game or, failing that, of the game with effortless fights.
    fn state_space(
        &self,
        broad: &'a Model,
        allowance: Allowance<'a>,
    ) -> Result<(&'a Model, StateSpace<'a>), Limit> {
        let is_needed = self.question.budget.is_thorough || self.win.is_none();
        let attempt = |model: &'a Model, allowance| {
            let is_too_large = model.task.count_layouts() > MOST_LAYOUTS_TO_PROVE
                || model.task.variables.len() > MOST_VARIABLES_TO_PROVE;
            if is_too_large && !is_needed {
                return Err(Limit::Size);
            }
            Ok((
                model,
                StateSpace::of(&model.task, &model.relaxation, allowance)?,
            ))
        };
        if broad.is_exact {
            return attempt(broad, allowance);
        }
        let has_fallback = self.solution.coverage == Coverage::Partial;
        let exact = match self.models.count_monster_layouts() > MOST_LAYOUTS_TO_PROVE
            && !self.question.budget.is_thorough
        {
            true => Err(Limit::Size),
            false => self.models.exact().and_then(|exact| {
                attempt(exact, allowance.part(if has_fallback { 0.8 } else { 1.0 }))
            }),
        };
        exact.or_else(|limit| {
            if has_fallback {
                attempt(broad, allowance).map_err(|_| limit)
            } else {
                Err(limit)
            }
        })
    }

    fn are_layouts_settled(&self) -> bool {
        self.solution.wins_every_layout || self.solution.losing_layout.is_some()
    }

    fn start(&self, seed: u64) -> Run {
        Run::start(self.question.adventure, seed)
    }

    /// Takes commands that win with a seed as the walkthrough, if they do so when typed.
    fn adopt(&mut self, plan: Plan) {
        self.win = Win::of(self.question, plan);
    }
}
