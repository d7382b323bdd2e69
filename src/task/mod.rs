//! A world as a planning task: finite variables, and operators with a guard and effects.
//!
//! [`lower`] is the only code besides the turn that knows what a verb, a condition or an effect
//! does. The solver reads nothing but its result. One operator is one whole turn, with the rules
//! that it sets off. A turn that loses the game has no operator, since it is neither a way to win
//! nor a way to get stuck.

mod aspect;
mod chance;
mod command;
mod expression;
mod lower;
mod slice;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(crate) use aspect::{Aspect, Places};
pub(crate) use chance::Chance;
pub(crate) use command::Command;
pub(crate) use expression::{Evaluator, Expr, Expressions, Facts, Op, Range};
pub(crate) use lower::{Fights, Lowering, Refusal};

use crate::adventure::State;
use crate::world::{Adventure, RuleId, Verb};

/// A position in [`Task::variables`], and in a state of the task.
pub(crate) type Var = usize;
/// New values, all worked out from the old state, sorted by variable.
pub(crate) type Effects = SmallVec<[(Var, Expr); 2]>;

#[derive(Clone)]
pub(crate) struct Task {
    pub(crate) exprs: Expressions,
    pub(crate) variables: Vec<Variable>,
    /// The variable of the player's room.
    pub(crate) here: Var,
    /// What never changes about things, and so is no variable.
    pub(crate) constants: Arc<FxHashMap<Aspect, i64>>,
    /// For each die, the `chance` that it stands for, if a seed and a turn decide that.
    pub(crate) chances: Arc<[Option<Chance>]>,
    pub(crate) operators: Vec<Operator>,
    /// The start of the game: one of these leads from a layout to the first prompt, or to a win.
    pub(crate) opening: Vec<Operator>,
    /// What a layout meets, besides giving each variable one of its initial values.
    pub(crate) layout: Expr,
    /// False if slicing has let in layouts that no seed draws.
    pub(crate) has_exact_layouts: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub(crate) aspect: Aspect,
    pub(crate) range: RangeInclusive<i64>,
    /// False for a counter that may leave its range, which is then only as far as proofs follow it.
    pub(crate) is_bounded: bool,
    /// Sorted. There are several if the layout draws one.
    pub(crate) initial: Arc<[i64]>,
}

#[derive(Clone, Debug)]
pub(crate) struct Operator {
    pub(crate) command: Command,
    /// The guard and the effects may name dice, which can fall in any way that the guard allows.
    pub(crate) guard: Expr,
    pub(crate) effects: Effects,
    /// Whether the turn wins the game, with the goal met. Such an operator has no effects.
    pub(crate) wins: bool,
    /// The first rule with effects that the command itself may set off, to name in an explanation.
    pub(crate) rule: Option<RuleId>,
}

impl Operator {
    pub(crate) fn effect_on(&self, variable: Var) -> Option<Expr> {
        let effect = self.effects.iter().find(|effect| effect.0 == variable);
        effect.map(|effect| effect.1)
    }

    /// Whether it is `wait` or `look`, which most commands are no different from.
    pub(crate) fn is_idler(&self) -> bool {
        matches!(self.command.verb(), Some(Verb::WAIT | Verb::LOOK))
    }

    /// Whether it is an idler that sets off no rule of its own.
    pub(crate) fn only_passes_time(&self) -> bool {
        self.is_idler() && self.rule.is_none()
    }

    /// The guard, then the new values.
    pub(crate) fn expressions(&self) -> impl Iterator<Item = Expr> {
        std::iter::once(self.guard).chain(self.effects.iter().map(|effect| effect.1))
    }
}

impl Task {
    /// The state of the task that stands for a state of the game.
    pub(crate) fn observe(&self, world: &Adventure, state: &State) -> Vec<i64> {
        let observe = |variable: &Variable| {
            let value = variable.aspect.read(world, state);
            if variable.is_bounded {
                value.clamp(*variable.range.start(), *variable.range.end())
            } else {
                value
            }
        };
        self.variables.iter().map(observe).collect()
    }

    /// The same task, for a game that is in this state already.
    pub(crate) fn starting_from(&self, state: &[i64]) -> Task {
        let mut task = self.clone();
        for (variable, &value) in task.variables.iter_mut().zip(state) {
            variable.initial = [value].into();
        }
        task.opening = vec![Operator {
            command: Command::Start,
            guard: Expr::TRUE,
            effects: Effects::new(),
            wins: false,
            rule: None,
        }];
        (task.layout, task.has_exact_layouts) = (Expr::TRUE, true);
        task
    }

    /// At least as many as there are.
    pub(crate) fn count_layouts(&self) -> f64 {
        let draws = self.variables.iter();
        draws
            .map(|variable| variable.initial.len() as f64)
            .product()
    }

    /// The variables that change while the player does nothing.
    pub(crate) fn clocks(&self) -> Vec<Var> {
        let idlers = self.operators.iter().filter(|one| one.only_passes_time());
        let mut clocks = Vec::from_iter(
            idlers
                .flat_map(|idler| &idler.effects)
                .map(|effect| effect.0),
        );
        clocks.sort_unstable();
        clocks.dedup();
        clocks
    }

    /// The variable of the capacity that is left or else of the free hands, if either matters.
    pub(crate) fn bag(&self) -> Option<Var> {
        let find = |aspect| self.variables.iter().position(|one| one.aspect == aspect);
        find(Aspect::CapacityLeft).or_else(|| find(Aspect::Vacancy(None)))
    }

    pub(crate) fn is_room(&self, place: i64) -> bool {
        self.variables[self.here].range.contains(&place)
    }

    /// The value of a thing's place while the player holds it.
    pub(crate) fn held(&self) -> i64 {
        self.variables[self.here].range.end() + 2
    }

    /// The places of the things that the player can leave in any room.
    pub(crate) fn loose_things(&self) -> Vec<Var> {
        let drops = self.operators.iter();
        let drops = drops.filter(|one| one.command.verb() == Some(Verb::DROP));
        let dropped = drops.filter_map(|drop| {
            let place = Aspect::Place(drop.command.things().next()?);
            let mut changed = drop.effects.iter().map(|effect| effect.0);
            changed.find(|&variable| self.variables[variable].aspect == place)
        });
        let mut things = Vec::from_iter(dropped);
        things.sort_unstable();
        things.dedup();
        things
    }

    /// The room to which the operator leads, if it is always the same.
    pub(crate) fn destination_of(&self, operator: &Operator) -> Option<i64> {
        self.exprs.value(operator.effect_on(self.here)?)
    }

    /// The one room in which the operator can apply, if its guard names one.
    pub(crate) fn room_of(&self, operator: &Operator) -> Option<i64> {
        let mut pins = self.exprs.pins(operator.guard);
        pins.find(|pin| pin.0 == self.here).map(|pin| pin.1)
    }
}
