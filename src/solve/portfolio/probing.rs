//! Making the likely mistakes along a walkthrough, where there are too many states to go through.
//!
//! From each point of it the player does one thing out of turn, or nothing, then walks anywhere and
//! tries each operator that is not known to be safe. The relaxation has to prove the result fatal.

use std::cell::RefCell;

use rustc_hash::FxHashSet;

use super::{leads, wins};
use crate::solve::Script;
use crate::solve::budget::Allowance;
use crate::solve::explain::{Explainer, Finding, Kind};
use crate::solve::model::{Model, Models};
use crate::solve::prove::Risk;
use crate::solve::relaxation::Reach;
use crate::solve::replay::Plan;
use crate::solve::search::{Goal, Position, Simulator};
use crate::task::Command;
use crate::world::{ThingId, Verb};

/// How long a player who does nothing is watched.
const MOST_IDLE_TURNS: usize = 1024;

struct Prober<'a> {
    models: &'a Models<'a>,
    model: &'a Model,
    risks: &'a [Risk],
    walkthrough: &'a Script,
    allowance: Allowance<'a>,
    reach: Reach,
    tried: FxHashSet<u64>,
    known: FxHashSet<(Kind, Option<ThingId>)>,
    findings: Vec<Finding>,
}

/// What was found, and how many situations were tried. `model` must allow all that the game does.
pub(super) fn probe(
    models: &Models<'_>,
    model: &Model,
    risks: &[Risk],
    walkthrough: &Script,
    allowance: Allowance<'_>,
) -> (Vec<Finding>, usize) {
    let (reach, tried, known, findings) = Default::default();
    let mut prober = Prober {
        models,
        model,
        risks,
        walkthrough,
        allowance,
        reach,
        tried,
        known,
        findings,
    };
    let trail = if allowance.is_spent() {
        Vec::new()
    } else {
        models.question.trail(walkthrough).unwrap_or_default()
    };
    let mut simulator = Simulator::new(models.question, model, allowance);
    for strays in [false, true] {
        for (lines, run) in trail.iter().enumerate().filter(|(_, run)| !run.is_over()) {
            let position = simulator.position(run);
            if !strays {
                prober.idle(&mut simulator, lines, &position);
                prober.roam(&mut simulator, lines, &position, None);
                continue;
            }
            for number in simulator.options(&position) {
                let command = simulator.operator(number).command;
                if let Some(next) = simulator
                    .after(&position, command)
                    .filter(|_| command.verb() != Some(Verb::GO))
                {
                    prober.roam(&mut simulator, lines, &next, Some(command));
                }
            }
        }
    }
    (prober.findings, prober.tried.len())
}

impl Prober<'_> {
    fn is_hopeless(&mut self, position: &Position) -> bool {
        self.model.is_hopeless(&position.state, &mut self.reach)
    }

    fn roam(
        &mut self,
        simulator: &mut Simulator<'_>,
        lines: usize,
        start: &Position,
        stray: Option<Command>,
    ) {
        simulator.walk(start, |simulator, position, path| {
            for number in simulator
                .options(position)
                .into_iter()
                .filter(|&number| self.risks[number] != Risk::Safe)
            {
                let Some(next) = simulator.after(position, simulator.operator(number).command)
                else {
                    continue;
                };
                simulator.work += self.model.relaxation.size() / 64;
                if self.tried.insert(next.fingerprint()) && self.is_hopeless(&next) {
                    self.record(
                        lines,
                        &|| stray.into_iter().chain(path()).collect(),
                        position,
                        number,
                        &next,
                    );
                }
            }
            self.allowance.check(16 * self.tried.len()).err()
        });
    }

    fn idle(&mut self, simulator: &mut Simulator<'_>, lines: usize, start: &Position) {
        let Some(&number) = simulator
            .options(start)
            .first()
            .filter(|_| !simulator.must_stop())
        else {
            return;
        };
        let command = simulator.operator(number).command;
        let mut positions = vec![start.clone()];
        while simulator.operator(number).is_idler() && positions.len() <= MOST_IDLE_TURNS {
            match simulator.after(&positions[positions.len() - 1], command) {
                Some(next) if next.state != positions[positions.len() - 1].state => {
                    positions.push(next)
                }
                _ => break,
            }
        }
        let turns = positions.partition_point(|position| !self.is_hopeless(position));
        if (1..positions.len()).contains(&turns) && self.is_hopeless(&positions[turns]) {
            self.record(
                lines,
                &|| vec![command; turns - 1],
                &positions[turns - 1],
                number,
                &positions[turns],
            );
        }
    }

    /// `reach` is that of `after`. The walkthrough's first `lines` and the `detour` lead to `before`.
    fn record(
        &mut self,
        lines: usize,
        detour: &dyn Fn() -> Vec<Command>,
        before: &Position,
        number: usize,
        after: &Position,
    ) {
        let (question, model, task) = (self.models.question, self.model, &self.model.task);
        let (world, operator) = (question.adventure, &task.operators[number]);
        let obstacle = Explainer::explain(world, model, &self.reach, Some(&after.state));
        let mut in_time = after.state.clone();
        task.clocks()
            .into_iter()
            .for_each(|clock| in_time[clock] = before.state[clock]);
        let kind = match operator.rule.is_none()
            && in_time != after.state
            && !model.is_hopeless(&in_time, &mut self.reach)
        {
            true => Kind::Time,
            false => Kind::of(world, task, operator, Some(&obstacle)),
        };
        let key = (
            kind,
            operator
                .command
                .things()
                .next()
                .filter(|_| kind != Kind::Time),
        );
        if self.known.contains(&key) || self.is_hopeless(before) {
            return;
        }
        let typed = self.walkthrough.commands[..lines].to_vec();
        let long_way = Plan {
            seed: self.walkthrough.seed,
            typed,
            commands: [detour(), vec![operator.command]].concat(),
        };
        let reach = RefCell::new(Reach::default());
        let is_hopeless = |state: &[i64]| model.is_hopeless(state, &mut reach.borrow_mut());
        let start = task.observe(world, &super::Run::start(world, long_way.seed).state);
        let goal = Goal::Mistake {
            command: operator.command,
            is_ripe: &|state| state[task.here] == before.state[task.here] && !is_hopeless(state),
            is_fatal: &is_hopeless,
            hints: &leads::hints(task, &start, &before.state),
        };
        let (short_way, _) = leads::demonstrate(
            question,
            model,
            long_way.seed,
            goal,
            &|_| false,
            wins::work_of_a_try(model),
            self.allowance,
        );
        let ways = short_way.ok().into_iter().chain(question.replay(&long_way));
        if let Some(replay) = ways.min_by_key(|replay| replay.script.commands.len()) {
            let state = task.observe(world, &replay.after);
            if replay.after.hero.ending.is_none() && model.is_hopeless(&state, &mut self.reach) {
                let obstacle = Explainer::explain(world, model, &self.reach, Some(&state));
                self.findings
                    .push(Finding::new(world, kind, operator, replay, obstacle));
                self.known.insert(key);
            }
        }
    }
}
