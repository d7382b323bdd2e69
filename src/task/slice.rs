//! Leaving out what cannot bear on winning: the variables outside the cone of influence of the
//! winning operators, and the operators that change none of the others.

use rustc_hash::FxHashSet;

use super::{Effects, Expr, Expressions, Facts, Operator, Task, Var};
use crate::world::Verb;

struct Cone<'a> {
    task: &'a mut Task,
    is_relevant: Vec<bool>,
    is_seen: Vec<bool>,
    has_grown: bool,
    idlers: Vec<Operator>,
}

impl Task {
    /// `None` if it had to stop. With an `incidental` variable, what changes only that one is left
    /// out too. A win in the slice is then still a win, but the lack of one proves nothing.
    pub(crate) fn slice(
        mut self,
        incidental: Option<Var>,
        should_stop: &dyn Fn() -> bool,
    ) -> Option<Task> {
        let operators = std::mem::take(&mut self.operators);
        let mut slice =
            Cone::new(&mut self, &operators).grow(&operators, incidental, should_stop)?;
        let mut distinct = FxHashSet::default();
        // Two exits of a room may lead to the same place, and still be two things to the player.
        slice.operators.retain(|one| {
            one.command.verb() == Some(Verb::GO)
                || distinct.insert((one.guard, one.effects.clone()))
        });
        Some(slice)
    }

    /// The task with its variables in another order.
    pub(crate) fn reordered(&self, order: &[Var]) -> Task {
        self.project(order, self.operators.iter(), self.layout)
    }

    /// The operators and the layout may read only the variables of `order`.
    fn project<'a>(
        &self,
        order: &[Var],
        operators: impl Iterator<Item = &'a Operator>,
        layout: Expr,
    ) -> Task {
        let mut renamed = vec![Var::MAX; self.variables.len()];
        for (new, &old) in order.iter().enumerate() {
            renamed[old] = new;
        }
        let (mut exprs, mut copies) = (self.exprs.with_only(order), vec![None; self.exprs.len()]);
        let mut copy = |expr| self.exprs.copy_to(&mut exprs, expr, &renamed, &mut copies);
        let layout = copy(layout);
        let mut copy_operator = |operator: &Operator| {
            let kept = operator
                .effects
                .iter()
                .filter(|effect| renamed[effect.0] != Var::MAX);
            let mut effects =
                Effects::from_iter(kept.map(|&(old, value)| (renamed[old], copy(value))));
            effects.sort_unstable();
            Operator {
                guard: copy(operator.guard),
                effects,
                ..*operator
            }
        };
        let opening = self.opening.iter().map(&mut copy_operator).collect();
        let operators = operators.map(copy_operator).collect();
        Task {
            variables: Vec::from_iter(order.iter().map(|&old| self.variables[old].clone())),
            here: renamed[self.here],
            has_exact_layouts: self.has_exact_layouts,
            chances: self.chances.clone(),
            constants: self.constants.clone(),
            exprs,
            operators,
            opening,
            layout,
        }
    }
}

impl<'a> Cone<'a> {
    fn new(task: &'a mut Task, operators: &[Operator]) -> Cone<'a> {
        let mut is_relevant = vec![false; task.variables.len()];
        is_relevant[task.here] = true;
        let idlers = operators.iter().filter(|operator| operator.is_idler());
        Cone {
            is_seen: vec![false; task.exprs.len()],
            idlers: idlers.cloned().collect(),
            has_grown: true,
            is_relevant,
            task,
        }
    }

    fn grow(
        mut self,
        operators: &[Operator],
        incidental: Option<Var>,
        should_stop: &dyn Fn() -> bool,
    ) -> Option<Task> {
        let is_reason =
            Vec::from_iter((0..self.is_relevant.len()).map(|one| Some(one) != incidental));
        let (mut is_needed, opening) = (vec![false; operators.len()], self.task.opening.clone());
        while std::mem::take(&mut self.has_grown) {
            (!should_stop()).then_some(())?;
            opening.iter().for_each(|operator| self.include(operator));
            for (operator, is_needed) in operators.iter().zip(&mut is_needed) {
                let mut changes = operator.effects.iter();
                *is_needed = *is_needed
                    || (operator.wins
                        || changes.any(|one| self.is_relevant[one.0] && is_reason[one.0]))
                        && !self.is_covered(operator, &is_reason);
                if *is_needed {
                    self.include(operator);
                }
            }
        }
        let (layout, is_exact) = self.relevant_layout();
        let order = Vec::from_iter((0..is_reason.len()).filter(|&one| self.is_relevant[one]));
        let needed = operators.iter().zip(is_needed).filter(|pair| pair.1);
        let mut slice = self.task.project(&order, needed.map(|pair| pair.0), layout);
        slice.has_exact_layouts &= is_exact;
        Some(slice)
    }

    fn include(&mut self, operator: &Operator) {
        self.read(operator.guard);
        for &(variable, value) in &operator.effects {
            if self.is_relevant[variable] {
                self.read(value);
            }
        }
    }

    fn read(&mut self, expr: Expr) {
        self.task.exprs.each_variable(
            expr,
            &mut |expr| std::mem::replace(&mut self.is_seen[expr.index()], true),
            &mut |variable| {
                self.has_grown |= !std::mem::replace(&mut self.is_relevant[variable], true)
            },
        );
    }

    /// Whether waiting or looking would do the same wherever the operator applies.
    fn is_covered(&mut self, operator: &Operator, is_reason: &[bool]) -> bool {
        let counts = |variable: Var| self.is_relevant[variable] && is_reason[variable];
        let exprs = &mut self.task.exprs;
        !operator.is_idler()
            && self
                .idlers
                .iter()
                .any(|idler| does_the_same(exprs, idler, operator, counts))
    }

    /// What the layout asks of the relevant variables, and whether it asks no more of them.
    fn relevant_layout(&mut self) -> (Expr, bool) {
        let (exprs, mut kept, mut is_exact) = (&mut self.task.exprs, Vec::new(), true);
        for part in exprs.conjuncts(self.task.layout) {
            let reads = exprs.support([part]);
            match reads.iter().filter(|&&one| self.is_relevant[one]).count() {
                0 => {}
                all if all == reads.len() => kept.push(part),
                _ => is_exact = false,
            }
        }
        (exprs.all(kept), is_exact)
    }
}

fn does_the_same(
    exprs: &mut Expressions,
    idler: &Operator,
    operator: &Operator,
    counts: impl Fn(Var) -> bool,
) -> bool {
    let mut changes = operator.effects.iter().filter(|effect| counts(effect.0));
    if idler.wins != operator.wins || changes.any(|effect| idler.effect_on(effect.0).is_none()) {
        return false;
    }
    let mut facts = Facts::new();
    exprs.assume(&mut facts, operator.guard);
    // Twice, since putting in a value may turn a condition into one that is known.
    let simplified = |exprs: &mut Expressions, expr| {
        let once = exprs.given(expr, &facts);
        exprs.given(once, &facts)
    };
    let mut changes = idler.effects.iter().filter(|effect| counts(effect.0));
    simplified(exprs, idler.guard) == Expr::TRUE
        && changes.all(|&(variable, value)| {
            let own = operator.effect_on(variable);
            let own = own.unwrap_or(exprs.variable(variable));
            simplified(exprs, value) == simplified(exprs, own)
        })
}
