//! Carrying out as much of a relaxed plan as really works (as Vidal's YAHSP does), by walking to
//! each of its errands in turn. In a world of keys and doors that alone reaches the goal.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Goal, Position, Simulator, StateTest};
use crate::solve::relaxation::RelaxedPlan;
use crate::task::{Command, Operator, Var};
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

    /// `failures` counts how often walking has not got each operator applied.
    pub(super) fn look_ahead(
        &mut self,
        mut position: Position,
        plan: &RelaxedPlan,
        goal: Goal<'_>,
        is_lost: StateTest<'_>,
        failures: &mut FxHashMap<usize, u32>,
    ) -> (Position, Vec<Command>) {
        let is_errand =
            |&step: &usize| plan.steps[step].1 && !self.operator(plan.steps[step].0).wins;
        let mut errands = Vec::from_iter((0..plan.steps.len()).filter(is_errand));
        let bag = self.model.task.bag().map(|bag| (bag, self.uses_in(plan)));
        // With a bag to fill, errands keep their order, and one that fails is passed over.
        let (most_in_mind, mut failures_left) = match bag {
            Some(_) => (1, ERRANDS_IN_MIND),
            None => (ERRANDS_IN_MIND, 0),
        };
        let (mut commands, mut is_in_order) = (Vec::new(), true);
        loop {
            let in_mind = &errands[..errands.len().min(most_in_mind)];
            let found = self.walk(&position, |this, there, path| {
                if this.last_command(there, goal).is_some() {
                    return Some((None, there.clone(), path()));
                }
                in_mind.iter().enumerate().find_map(|(errand, &step)| {
                    let operator = this.operator(plan.steps[step].0);
                    let (ready, drops) = match &bag {
                        _ if this.allows(operator.guard, there) => (there.clone(), Vec::new()),
                        Some((bag, uses)) => this.make_room(there, operator, *bag, uses, step)?,
                        None => return None,
                    };
                    let next = this.after(&ready, operator.command)?;
                    let taken = || [path(), drops, vec![operator.command]].concat();
                    (!is_lost(&next.state)).then(|| (Some(errand), next, taken()))
                })
            });
            let found = found.or_else(|| {
                let number = plan.steps[*in_mind.first().filter(|_| is_in_order)?].0;
                let count = failures.entry(number).or_default();
                *count += 1;
                // This is dear, and so is tried ever more rarely.
                count.is_power_of_two().then_some(())?;
                let operator = self.operator(number);
                let (ready, mut taken) = self.bring_about(&position, operator)?;
                let next = self.after(&ready, operator.command)?;
                taken.push(operator.command);
                (!is_lost(&next.state)).then_some((Some(0), next, taken))
            });
            match found {
                Some((errand, next, taken)) => {
                    position = next;
                    commands.extend(taken);
                    match errand {
                        Some(errand) => _ = errands.remove(errand),
                        None => return (position, commands),
                    }
                }
                None if failures_left > 0 && errands.len() > 1 => {
                    failures_left -= 1;
                    is_in_order = false;
                    errands.remove(0);
                }
                None => return (position, commands),
            }
        }
    }

    /// For each variable, the steps that ask after it.
    fn uses_in(&self, plan: &RelaxedPlan) -> Vec<Vec<usize>> {
        let task = &self.model.task;
        let mut uses = vec![Vec::new(); task.variables.len()];
        for (number, step) in plan.steps.iter().enumerate() {
            for variable in task.exprs.support([task.operators[step.0].guard]) {
                uses[variable].push(number);
            }
        }
        uses
    }

    /// The relaxation never sees a bag fill up. If only that is in the operator's way, this drops
    /// what the steps after `now` need last.
    fn make_room(
        &mut self,
        position: &Position,
        operator: &Operator,
        bag: Var,
        uses: &[Vec<usize>],
        now: usize,
    ) -> Option<(Position, Vec<Command>)> {
        let task = &self.model.task;
        operator.effect_on(bag)?;
        let mut roomy = Position::bare(position.state.clone());
        roomy.state[bag] = *task.variables[bag].range.end();
        self.allows(operator.guard, &roomy).then_some(())?;
        let next_use = |drop: &&Operator| {
            let moved = drop
                .effects
                .iter()
                .filter(|effect| task.variables[effect.0].aspect.is_place());
            let steps = moved.flat_map(|effect| uses[effect.0].iter().find(|&&step| step > now));
            steps.min().copied().unwrap_or(usize::MAX)
        };
        let (mut position, mut commands) = (position.clone(), Vec::new());
        while !self.allows(operator.guard, &position) {
            let options = self.options(&position).into_iter();
            let drops = options
                .map(|number| &task.operators[number])
                .filter(|drop| {
                    drop.command.verb() == Some(Verb::DROP) && drop.effect_on(bag).is_some()
                });
            let drop = drops.max_by_key(next_use)?.command;
            let next = self.after(&position, drop);
            position = next.filter(|next| next.state[bag] > position.state[bag])?;
            commands.push(drop);
        }
        Some((position, commands))
    }
}
