//! Expressions over whole numbers, with 0 and 1 for false and true.
//!
//! They are hash-consed: an [`Expr`] is an index, and two that were built alike are the same index.

mod evaluate;
mod rewrite;
mod simplify;

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

pub(crate) use evaluate::Evaluator;
pub(crate) use rewrite::Facts;

use super::Var;

/// The index of a node, with a last bit that negates it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Expr(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    Constant(i64),
    Variable(Var),
    /// Any number of its range. All uses of one die in an operator see the same roll.
    Die(u32),
    /// A conjunction. A disjunction is the negated conjunction of its negated parts.
    All,
    If,
    Equal,
    NotNegative,
    /// Whether the argument is in the set of this number.
    Among(u32),
    Sum,
    Times(i64),
    /// The function of this number.
    Call(u32),
}

type Arguments = SmallVec<[Expr; 4]>;
type Function = Arc<dyn Fn(&[i64]) -> i64 + Send + Sync>;
/// The least and the greatest value.
pub(crate) type Range = (i64, i64);

#[derive(Clone)]
struct Node {
    op: Op,
    arguments: Arguments,
    range: Range,
    /// A bit for each variable that is read, shared among many, and for [`DICE`] and [`CALLS`].
    reads: u64,
    /// One more than the last variable that is read.
    variables_end: u32,
    depth: u32,
}

const DICE: u64 = 1 << 63;
const CALLS: u64 = 1 << 62;

#[derive(Clone)]
pub(crate) struct Expressions {
    nodes: Vec<Node>,
    index: FxHashMap<(Op, Arguments), Expr>,
    variables: Vec<Expr>,
    /// Sorted.
    sets: Vec<Arc<[i64]>>,
    set_index: FxHashMap<Arc<[i64]>, u32>,
    functions: Vec<(Function, Range)>,
    /// Tests that were pushed into the branches of an `If`.
    pushed: FxHashMap<(Op, Expr, Expr), Expr>,
    rewritten: rewrite::Memo,
}

impl Expr {
    pub(crate) const FALSE: Expr = Expr(0);
    pub(crate) const TRUE: Expr = Expr(1);

    pub(crate) fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    pub(crate) fn positive(self) -> Expr {
        Expr(self.0 & !1)
    }

    /// Counts from 0 to [`Expressions::len`], and is the same for the negation.
    pub(crate) fn index(self) -> usize {
        (self.0 >> 1) as usize
    }

    fn negated_if(self, negates: bool) -> Expr {
        Expr(self.0 ^ u32::from(negates))
    }
}

impl std::ops::Not for Expr {
    type Output = Expr;

    fn not(self) -> Expr {
        self.negated_if(true)
    }
}

impl From<bool> for Expr {
    fn from(value: bool) -> Expr {
        Expr::FALSE.negated_if(value)
    }
}

impl Expressions {
    pub(crate) fn new() -> Expressions {
        let mut exprs = Expressions {
            nodes: Vec::new(),
            index: FxHashMap::default(),
            variables: Vec::new(),
            sets: Vec::new(),
            set_index: FxHashMap::default(),
            functions: Vec::new(),
            pushed: FxHashMap::default(),
            rewritten: rewrite::Memo::default(),
        };
        exprs.intern(Op::Constant(0), &[], (0, 0));
        exprs
    }

    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// In the order of their indices, in which arguments come first.
    pub(crate) fn all_nodes(&self) -> impl Iterator<Item = Expr> + use<> {
        (0..self.nodes.len() as u32).map(|index| Expr(2 * index))
    }

    /// Roughly.
    pub(crate) fn bytes(&self) -> usize {
        256 * self.nodes.len() + 64 * self.pushed.len()
    }

    pub(crate) fn constant(&mut self, value: i64) -> Expr {
        match value {
            0 | 1 => (value == 1).into(),
            _ => self.intern(Op::Constant(value), &[], (value, value)),
        }
    }

    /// Adds the next variable.
    pub(crate) fn declare(&mut self, range: Range) -> Expr {
        let variable = self.intern(Op::Variable(self.variables.len()), &[], range);
        self.variables.push(variable);
        variable
    }

    pub(crate) fn variable(&self, variable: Var) -> Expr {
        self.variables[variable]
    }

    /// A die with the faces from 0 to `most`.
    pub(crate) fn die(&mut self, number: u32, most: i64) -> Expr {
        self.intern(Op::Die(number), &[], (0, most))
    }

    pub(crate) fn set_of(&mut self, sorted: Arc<[i64]>) -> u32 {
        *self.set_index.entry(sorted.clone()).or_insert_with(|| {
            self.sets.push(sorted);
            self.sets.len() as u32 - 1
        })
    }

    pub(crate) fn members(&self, set: u32) -> &[i64] {
        &self.sets[set as usize]
    }

    pub(crate) fn function(
        &mut self,
        range: Range,
        function: impl Fn(&[i64]) -> i64 + Send + Sync + 'static,
    ) -> Op {
        self.functions.push((Arc::new(function), range));
        Op::Call(self.functions.len() as u32 - 1)
    }

    fn intern(&mut self, op: Op, arguments: &[Expr], range: Range) -> Expr {
        let vacancy = match self.index.entry((op, arguments.into())) {
            Entry::Occupied(known) => return *known.get(),
            Entry::Vacant(vacancy) => vacancy,
        };
        let (reads, variables_end) = match op {
            Op::Variable(variable) => (1 << (variable % 62), variable as u32 + 1),
            Op::Die(_) => (DICE, 0),
            Op::Call(_) => (CALLS, 0),
            _ => (0, 0),
        };
        let mut node = Node {
            op,
            arguments: arguments.into(),
            range,
            reads,
            variables_end,
            depth: 0,
        };
        for argument in arguments {
            let argument = &self.nodes[argument.index()];
            node.reads |= argument.reads;
            node.variables_end = node.variables_end.max(argument.variables_end);
            node.depth = node.depth.max(argument.depth + 1);
        }
        self.nodes.push(node);
        *vacancy.insert(Expr(2 * (self.nodes.len() as u32 - 1)))
    }

    /// Of the expression without its negation, as are the [arguments](Self::arguments).
    pub(crate) fn op(&self, expr: Expr) -> Op {
        self.nodes[expr.index()].op
    }

    pub(crate) fn arguments(&self, expr: Expr) -> &[Expr] {
        &self.nodes[expr.index()].arguments
    }

    pub(crate) fn range(&self, expr: Expr) -> Range {
        let (least, most) = self.nodes[expr.index()].range;
        if expr.is_negated() {
            (1 - most, 1 - least)
        } else {
            (least, most)
        }
    }

    pub(crate) fn value(&self, expr: Expr) -> Option<i64> {
        matches!(self.op(expr), Op::Constant(_)).then(|| self.range(expr).0)
    }

    pub(crate) fn depth(&self, expr: Expr) -> u32 {
        self.nodes[expr.index()].depth
    }

    pub(crate) fn has_dice(&self, expr: Expr) -> bool {
        self.nodes[expr.index()].reads & DICE != 0
    }

    pub(crate) fn has_call(&self, expr: Expr) -> bool {
        self.nodes[expr.index()].reads & CALLS != 0
    }

    pub(crate) fn last_variable(&self, expr: Expr) -> Option<Var> {
        (self.nodes[expr.index()].variables_end as Var).checked_sub(1)
    }

    /// What must all hold for a condition to hold.
    pub(crate) fn conjuncts(&self, condition: Expr) -> impl Iterator<Item = Expr> {
        let is_conjunction = self.op(condition) == Op::All && !condition.is_negated();
        let parts = if is_conjunction {
            self.arguments(condition)
        } else {
            &[]
        };
        let whole = (!is_conjunction && condition != Expr::TRUE).then_some(condition);
        parts.iter().copied().chain(whole)
    }

    /// The expression and the number, if the condition says just that they are equal.
    fn equation(&self, condition: Expr) -> Option<(Expr, i64)> {
        match (self.op(condition), self.arguments(condition)) {
            (Op::Variable(_) | Op::Die(_), _) => {
                Some((condition.positive(), (!condition.is_negated()).into()))
            }
            (Op::Equal, &[left, right]) if !condition.is_negated() => {
                Some((left, self.value(right)?))
            }
            _ => None,
        }
    }

    /// The variables to which a condition leaves one value, each with that value.
    pub(crate) fn pins(&self, condition: Expr) -> impl Iterator<Item = (Var, i64)> {
        let equations = self
            .conjuncts(condition)
            .filter_map(|part| self.equation(part));
        equations.filter_map(|(left, value)| match self.op(left) {
            Op::Variable(variable) => Some((variable, value)),
            _ => None,
        })
    }

    /// Calls `visit` on each variable that the expression reads, unless it is in what was `seen`.
    pub(crate) fn each_variable(
        &self,
        expr: Expr,
        seen: &mut impl FnMut(Expr) -> bool,
        visit: &mut impl FnMut(Var),
    ) {
        if self.last_variable(expr).is_none() || seen(expr.positive()) {
            return;
        }
        if let Op::Variable(variable) = self.op(expr) {
            visit(variable);
        }
        for &argument in self.arguments(expr) {
            self.each_variable(argument, seen, visit);
        }
    }

    /// The variables that any of the expressions reads, sorted.
    pub(crate) fn support(&self, exprs: impl IntoIterator<Item = Expr>) -> Vec<Var> {
        let (mut seen, mut variables) = (FxHashSet::default(), Vec::new());
        for expr in exprs {
            self.each_variable(expr, &mut |expr| !seen.insert(expr), &mut |variable| {
                variables.push(variable)
            });
        }
        variables.sort_unstable();
        variables
    }

    /// The values among which a tree of `If` chooses.
    pub(crate) fn leaves(&self, value: Expr) -> FxHashSet<Expr> {
        let (mut pending, mut seen) = (vec![value], FxHashSet::default());
        while let Some(value) = pending.pop() {
            if seen.insert(value) && self.op(value) == Op::If {
                pending.extend(&self.arguments(value)[1..]);
            }
        }
        seen.retain(|&value| self.op(value) != Op::If);
        seen
    }

    /// A die that the expression rolls.
    pub(crate) fn some_die(&self, expr: Expr) -> Option<Expr> {
        if let Op::Die(_) = self.op(expr) {
            return Some(expr.positive());
        }
        let mut arguments = self.arguments(expr).iter().copied();
        self.some_die(arguments.find(|&argument| self.has_dice(argument))?)
    }
}
