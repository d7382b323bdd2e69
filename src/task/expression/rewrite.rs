//! Putting one expression in the place of another, and moving expressions to a new arena.

use smallvec::SmallVec;

use super::{Arguments, Expr, Expressions, Op};
use crate::task::{Effects, Var};

/// Expressions, each with what to put in its place.
pub(crate) type Facts = SmallVec<[(Expr, Expr); 8]>;

#[derive(Clone, Default)]
pub(super) struct Memo {
    /// For each node, the last round in which it was rewritten, and to what.
    results: Vec<(u64, Expr)>,
    round: u64,
    /// Only a node that reads one of these can change.
    reads: u64,
}

impl Expressions {
    /// Adds what follows at a glance from a condition that holds.
    pub(crate) fn assume(&mut self, facts: &mut Facts, condition: Expr) {
        for part in Arguments::from_iter(self.conjuncts(condition)) {
            facts.push(match self.equation(part) {
                Some((left, value)) if !left.is_negated() => (left, self.constant(value)),
                _ => (part.positive(), (!part.is_negated()).into()),
            });
        }
    }

    /// Makes all the replacements at once.
    pub(crate) fn given(&mut self, expr: Expr, facts: &[(Expr, Expr)]) -> Expr {
        if facts.is_empty() || self.value(expr).is_some() {
            return expr;
        }
        self.begin_rewriting(facts);
        self.rewrite(expr)
    }

    /// The same for the parts of an operator.
    pub(crate) fn substitute(
        &mut self,
        guard: Expr,
        effects: &mut Effects,
        facts: &[(Expr, Expr)],
    ) -> Expr {
        self.begin_rewriting(facts);
        for (_, value) in effects {
            *value = self.rewrite(*value);
        }
        self.rewrite(guard)
    }

    /// Uses each value that the guard fixes in the rest of it, and in the effects.
    pub(crate) fn propagate(&mut self, mut guard: Expr, effects: &mut Effects) -> Expr {
        let mut used = 0;
        loop {
            let is_equation = |part: &Expr| {
                self.equation(*part)
                    .is_some_and(|(left, _)| self.depth(left) == 0)
            };
            let (mut equations, rest): (Arguments, Arguments) =
                self.conjuncts(guard).partition(is_equation);
            if equations.len() <= used {
                return guard;
            }
            used = equations.len();
            let mut facts = Facts::new();
            for &equation in &equations {
                self.assume(&mut facts, equation);
            }
            self.substitute(Expr::TRUE, effects, &facts);
            equations.extend(rest.into_iter().map(|part| self.rewrite(part)));
            guard = self.all(equations);
        }
    }

    fn begin_rewriting(&mut self, facts: &[(Expr, Expr)]) {
        let memo = &mut self.rewritten;
        memo.results.resize(self.nodes.len(), (0, Expr::FALSE));
        (memo.round, memo.reads) = (memo.round + 1, 0);
        for &(old, new) in facts {
            memo.results[old.index()] = (memo.round, new);
            memo.reads |= self.nodes[old.index()].reads;
        }
    }

    fn rewrite(&mut self, expr: Expr) -> Expr {
        let (node, memo) = (&self.nodes[expr.index()], &self.rewritten);
        let (round, known) = memo.results[expr.index()];
        if round == memo.round {
            return known.negated_if(expr.is_negated());
        }
        if node.reads & memo.reads == 0 || node.arguments.is_empty() {
            return expr;
        }
        let (op, old) = (node.op, node.arguments.clone());
        let new = Arguments::from_iter(old.iter().map(|&argument| self.rewrite(argument)));
        let result = if new == old {
            expr.positive()
        } else {
            self.apply(op, &new)
        };
        self.rewritten.results[expr.index()] = (self.rewritten.round, result);
        result.negated_if(expr.is_negated())
    }

    /// Whether some dice make a condition hold that reads no variable.
    pub(crate) fn is_satisfiable(&mut self, condition: Expr) -> bool {
        let condition = self.propagate(condition, &mut Effects::new());
        let open = self.conjuncts(condition).filter(|&part| {
            self.equation(part)
                .is_none_or(|(left, _)| self.depth(left) > 0)
        });
        let open = Arguments::from_iter(open);
        let rest = self.all(open);
        let Some(die) = self.some_die(rest) else {
            return rest == Expr::TRUE;
        };
        (0..=self.range(die).1).any(|face| {
            let face = self.constant(face);
            let rest = self.given(rest, &[(die, face)]);
            self.is_satisfiable(rest)
        })
    }

    /// An arena with just these variables, to which expressions can be [copied](Self::copy_to).
    pub(crate) fn with_only(&self, variables: &[Var]) -> Expressions {
        let mut copy = Expressions {
            sets: self.sets.clone(),
            set_index: self.set_index.clone(),
            functions: self.functions.clone(),
            ..Expressions::new()
        };
        for &variable in variables {
            copy.declare(self.range(self.variable(variable)));
        }
        copy
    }

    /// `renamed` gives each variable its new number, and `copies` has a place for each node.
    pub(crate) fn copy_to(
        &self,
        target: &mut Expressions,
        expr: Expr,
        renamed: &[Var],
        copies: &mut [Option<Expr>],
    ) -> Expr {
        let node = &self.nodes[expr.index()];
        let copy = copies[expr.index()].unwrap_or_else(|| {
            let arguments = node.arguments.iter();
            let arguments = arguments.map(|&one| self.copy_to(target, one, renamed, copies));
            let arguments = Arguments::from_iter(arguments);
            match node.op {
                Op::Variable(variable) => target.variable(renamed[variable]),
                Op::Die(number) => target.die(number, node.range.1),
                op => target.apply(op, &arguments),
            }
        });
        copies[expr.index()] = Some(copy);
        copy.negated_if(expr.is_negated())
    }
}
