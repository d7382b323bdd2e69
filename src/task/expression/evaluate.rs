//! The value of an expression in a state, and the bounds of an operation on ranges.

use smallvec::SmallVec;

use super::{Expr, Expressions, Op, Range};

impl Expressions {
    /// The operation on numbers. It must not be a variable or a die.
    pub(crate) fn compute(&self, op: Op, values: &[i64]) -> i64 {
        match op {
            Op::Constant(value) => value,
            Op::All => values.iter().all(|&value| value != 0).into(),
            Op::If => values[if values[0] != 0 { 1 } else { 2 }],
            Op::Equal => (values[0] == values[1]).into(),
            Op::NotNegative => (values[0] >= 0).into(),
            Op::Among(set) => self.members(set).binary_search(&values[0]).is_ok().into(),
            Op::Sum => values.iter().fold(0, |sum, &term| sum.saturating_add(term)),
            Op::Times(factor) => values[0].saturating_mul(factor),
            Op::Call(function) => (self.functions[function as usize].0)(values),
            Op::Variable(_) | Op::Die(_) => unreachable!("a leaf has no arguments"),
        }
    }

    /// A range that holds whatever the operation gives for arguments in these ranges.
    pub(crate) fn bounds(&self, op: Op, ranges: &[Range]) -> Range {
        let (lows, highs): (SmallVec<[i64; 6]>, SmallVec<[i64; 6]>) =
            ranges.iter().copied().unzip();
        match op {
            Op::Equal if highs[0] < lows[1] || highs[1] < lows[0] => (0, 0),
            Op::Equal | Op::Among(_) if lows != highs => (0, 1),
            Op::Call(function) if lows != highs => self.functions[function as usize].1,
            Op::If if lows != highs => (lows[1].min(lows[2]), highs[1].max(highs[2])),
            _ => {
                let ends = [self.compute(op, &lows), self.compute(op, &highs)];
                (ends[0].min(ends[1]), ends[0].max(ends[1]))
            }
        }
    }
}

/// Evaluates expressions in one state at a time, and each shared part only once.
#[derive(Default)]
pub(crate) struct Evaluator {
    /// For each node, the last round in which it was evaluated, and its value then.
    memo: Vec<(u64, i64)>,
    round: u64,
    /// What each die shows. Any other shows 0.
    pub(crate) faces: Vec<i64>,
}

impl Evaluator {
    /// To be called whenever the state changes.
    pub(crate) fn forget(&mut self, exprs: &Expressions) {
        self.memo.resize(exprs.len(), (0, 0));
        self.round += 1;
    }

    pub(crate) fn value(&mut self, exprs: &Expressions, expr: Expr, state: &[i64]) -> i64 {
        let arguments = exprs.arguments(expr);
        let value = match exprs.op(expr) {
            Op::Constant(value) => value,
            Op::Variable(variable) => state[variable],
            Op::Die(die) => self.faces.get(die as usize).copied().unwrap_or(0),
            _ if self.memo[expr.index()].0 == self.round => self.memo[expr.index()].1,
            op => {
                let mut value_of = |argument: &Expr| self.value(exprs, *argument, state);
                let value = match op {
                    Op::All => arguments.iter().all(|part| value_of(part) != 0).into(),
                    Op::Equal => (value_of(&arguments[0]) == value_of(&arguments[1])).into(),
                    Op::If if value_of(&arguments[0]) != 0 => value_of(&arguments[1]),
                    Op::If => value_of(&arguments[2]),
                    Op::Sum => arguments.iter().map(value_of).fold(0, i64::saturating_add),
                    Op::NotNegative => (value_of(&arguments[0]) >= 0).into(),
                    _ => {
                        let values: SmallVec<[i64; 6]> = arguments.iter().map(value_of).collect();
                        exprs.compute(op, &values)
                    }
                };
                self.memo[expr.index()] = (self.round, value);
                value
            }
        };
        if expr.is_negated() { 1 - value } else { value }
    }

    /// Whether the parts of a condition that roll no dice hold.
    pub(crate) fn allows(&mut self, exprs: &Expressions, condition: Expr, state: &[i64]) -> bool {
        let mut parts = exprs.conjuncts(condition);
        parts.all(|part| exprs.has_dice(part) || self.value(exprs, part, state) != 0)
    }
}
