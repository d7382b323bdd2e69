//! Carrying out as much of a relaxed plan as really works (as Vidal's YAHSP does), by walking to
//! each of its errands in turn. In a world of keys and doors that alone reaches the goal.

use rustc_hash::FxHashSet;

use super::{Goal, Position, Simulator, StateTest};
use crate::solve::relaxation::RelaxedPlan;
use crate::task::{Aspect, Command, Var};
use crate::world::Verb;

/// The walk goes to the nearest of this many errands.
const ERRANDS_IN_MIND: usize = 8;

impl Simulator<'_> {
    /// Walks to the nearest room in which `arrive` gives something, by one way to each room.
    pub(crate) fn walk<T>(
        &mut self,
        start: &Position,
        mut arrive: impl FnMut(&mut Self, &Position, &dyn Fn() -> Vec<Command>) -> Option<T>,
    ) -> Option<T> {
        let model = self.model;
        let mut rooms = FxHashSet::from_iter([self.room(start)]);
        let (mut steps, mut queue) = (
            Vec::<(usize, Command)>::new(),
            std::collections::VecDeque::from([(0usize, start.clone())]),
        );
        while let Some((node, position)) = queue.pop_front().filter(|_| !self.must_stop()) {
            let path = || {
                let back = std::iter::successors(node.checked_sub(1), |&step: &usize| {
                    steps[step].0.checked_sub(1)
                });
                let mut commands = Vec::from_iter(back.map(|step| steps[step].1));
                commands.reverse();
                commands
            };
            if let Some(found) = arrive(self, &position, &path) {
                return Some(found);
            }
            for &number in model.in_room(self.room(&position)) {
                let operator = self.operator(number);
                let to = operator
                    .effect_on(model.task.here)
                    .filter(|_| operator.command.verb() == Some(Verb::GO));
                let is_new = to.is_some_and(|to| {
                    model
                        .task
                        .exprs
                        .value(to)
                        .is_none_or(|room| !rooms.contains(&room))
                });
                if is_new
                    && self.allows(operator.guard, &position)
                    && let Some(mut next) = self.after(&position, operator.command)
                    && rooms.insert(self.room(&next))
                {
                    steps.push((node, operator.command));
                    while let Some((rest, rested)) = self.rest_if_hurt(&next) {
                        steps.push((steps.len(), rest));
                        next = rested;
                    }
                    queue.push_back((steps.len(), next));
                }
            }
        }
        None
    }

    pub(super) fn look_ahead(
        &mut self,
        mut position: Position,
        plan: &RelaxedPlan,
        goal: Goal<'_>,
        is_lost: StateTest<'_>,
    ) -> (Position, Vec<Command>) {
        let is_errand =
            |&step: &usize| plan.steps[step].1 && !self.operator(plan.steps[step].0).wins;
        let mut errands = Vec::from_iter((0..plan.steps.len()).filter(is_errand));
        let (mut commands, mut last_uses) = (Vec::new(), None);
        loop {
            let in_mind = &errands[..errands.len().min(ERRANDS_IN_MIND)];
            let found = self.walk(&position, |this, there, path| {
                if this.last_command(there, goal).is_some() {
                    return Some((None, there.clone(), path()));
                }
                in_mind.iter().enumerate().find_map(|(errand, &step)| {
                    let (next, taken) =
                        this.run_errand(there, plan, step, in_mind[0], &mut last_uses)?;
                    (!is_lost(&next.state)).then(|| (Some(errand), next, [path(), taken].concat()))
                })
            });
            let Some((errand, next, taken)) = found else {
                return (position, commands);
            };
            position = next;
            commands.extend(taken);
            match errand {
                Some(errand) => _ = errands.remove(errand),
                None => return (position, commands),
            }
        }
    }

    /// The relaxation never sees a bag fill up, so if only its capacity is in the way, this first
    /// drops what no step from `now` on has a use for.
    fn run_errand(
        &mut self,
        position: &Position,
        plan: &RelaxedPlan,
        step: usize,
        now: usize,
        last_uses: &mut Option<Vec<usize>>,
    ) -> Option<(Position, Vec<Command>)> {
        let (model, operator) = (self.model, self.operator(plan.steps[step].0));
        let (task, exprs) = (&model.task, &model.task.exprs);
        if self.allows(operator.guard, position) {
            return Some((
                self.after(position, operator.command)?,
                vec![operator.command],
            ));
        }
        let is_load = |variable: Var| task.variables[variable].aspect == Aspect::CapacityLeft;
        let load = operator
            .effects
            .iter()
            .map(|effect| effect.0)
            .find(|&variable| is_load(variable))?;
        let mut roomy = Position::bare(position.state.clone());
        roomy.state[load] = *task.variables[load].range.end();
        self.allows(operator.guard, &roomy).then_some(())?;
        let last_uses = last_uses.get_or_insert_with(|| {
            let mut last_uses = vec![0; task.variables.len()];
            for (number, step) in (1..).zip(&plan.steps) {
                let read = exprs.support([task.operators[step.0].guard]);
                read.into_iter()
                    .for_each(|variable| last_uses[variable] = number);
            }
            last_uses
        });
        let (mut position, mut commands) = (position.clone(), Vec::new());
        while !self.allows(operator.guard, &position) {
            let drops = self
                .options(&position)
                .into_iter()
                .map(|number| self.operator(number));
            let mut drops = drops.filter(|drop| {
                drop.command.verb() == Some(Verb::DROP) && drop.effect_on(load).is_some()
            });
            let is_spare = |variable: Var| {
                !task.variables[variable].aspect.is_place() || last_uses[variable] <= now
            };
            let drop = drops
                .find(|drop| drop.effects.iter().all(|effect| is_spare(effect.0)))?
                .command;
            position = self
                .after(&position, drop)
                .filter(|next| next.state[load] > position.state[load])?;
            commands.push(drop);
        }
        commands.push(operator.command);
        Some((self.after(&position, operator.command)?, commands))
    }
}
