//! The constructors, which simplify as they build.
//!
//! Nothing is wrong if one misses a simplification, but a variable that an expression only seems
//! to read is one that slicing has to keep.

use smallvec::SmallVec;

use super::{Arguments, Expr, Expressions, Op, Range};

const TRUTH: Range = (0, 1);

impl Expressions {
    /// The operation on these arguments. It must not be a variable or a die.
    pub(crate) fn apply(&mut self, op: Op, arguments: &[Expr]) -> Expr {
        match op {
            Op::Constant(value) => self.constant(value),
            Op::All => self.all(arguments.iter().copied()),
            Op::If => self.choose(arguments[0], arguments[1], arguments[2]),
            Op::Equal => self.equal(arguments[0], arguments[1]),
            Op::NotNegative => self.not_negative(arguments[0]),
            Op::Among(set) => self.among(arguments[0], set),
            Op::Sum => self.sum(arguments.iter().map(|&term| (term, 1))),
            Op::Times(factor) => self.sum([(arguments[0], factor)]),
            Op::Call(function) => {
                let values = arguments.iter().map(|&argument| self.value(argument));
                match values.collect::<Option<SmallVec<[i64; 6]>>>() {
                    Some(values) => self.constant(self.compute(op, &values)),
                    None => self.intern(op, arguments, self.functions[function as usize].1),
                }
            }
            Op::Variable(_) | Op::Die(_) => unreachable!("a leaf has no arguments"),
        }
    }

    pub(crate) fn and(&mut self, one: Expr, other: Expr) -> Expr {
        match (one, other) {
            (Expr::TRUE, only) | (only, Expr::TRUE) => only,
            (Expr::FALSE, _) | (_, Expr::FALSE) => Expr::FALSE,
            _ => self.all([one, other]),
        }
    }

    pub(crate) fn or(&mut self, one: Expr, other: Expr) -> Expr {
        !self.and(!one, !other)
    }

    pub(crate) fn any(&mut self, parts: impl IntoIterator<Item = Expr>) -> Expr {
        !self.all(parts.into_iter().map(|part| !part))
    }

    pub(crate) fn all(&mut self, conditions: impl IntoIterator<Item = Expr>) -> Expr {
        let mut parts = Arguments::new();
        for condition in conditions {
            parts.extend(self.conjuncts(condition));
        }
        loop {
            parts.sort_unstable();
            parts.dedup();
            let is_contradiction = parts.windows(2).any(|pair| pair[0] == !pair[1]);
            if is_contradiction || parts.first() == Some(&Expr::FALSE) {
                return Expr::FALSE;
            }
            let Some((position, simpler)) = self.propagate_units(&parts) else {
                break;
            };
            parts.swap_remove(position);
            parts.extend(self.conjuncts(simpler));
        }
        match *parts {
            [] => Expr::TRUE,
            [only] => only,
            _ => self.intern(Op::All, &parts, TRUTH),
        }
    }

    /// A part of a conjunction that the other parts make simpler, and what it becomes.
    fn propagate_units(&mut self, parts: &[Expr]) -> Option<(usize, Expr)> {
        if parts.len() < 2 {
            return None;
        }
        let mut equations: SmallVec<[_; 4]> =
            SmallVec::from_iter(parts.iter().filter_map(|&part| self.equation(part)));
        equations.sort_unstable();
        let by_equation = |test: Expr| {
            let left = *self.arguments(test).first()?;
            let position = equations
                .binary_search_by_key(&left, |known| known.0)
                .ok()?;
            let value = equations[position].1;
            let holds = match (self.op(test), self.arguments(test)) {
                (Op::Equal, &[_, right]) => self.value(right)? == value,
                (op @ (Op::Among(_) | Op::NotNegative), _) => self.compute(op, &[value]) == 1,
                _ => return None,
            };
            Some(holds != test.is_negated())
        };
        let truth = |test: Expr| match [test, !test].map(|one| parts.binary_search(&one).is_ok()) {
            [true, _] => Some(true),
            [_, true] => Some(false),
            _ => by_equation(test),
        };
        for (position, &part) in parts.iter().enumerate() {
            match by_equation(part) {
                Some(holds) if !holds || self.equation(part).is_none() => {
                    return Some((position, holds.into()));
                }
                _ if self.op(part) != Op::All => {}
                _ if self
                    .arguments(part)
                    .iter()
                    .all(|&test| truth(test).is_none()) => {}
                _ => {
                    let rest = self.arguments(part).iter();
                    let rest = rest.map(|&test| truth(test).map_or(test, Expr::from));
                    let rest = Arguments::from_iter(rest);
                    return Some((position, !self.all(rest)));
                }
            }
        }
        None
    }

    pub(crate) fn choose(&mut self, condition: Expr, then: Expr, otherwise: Expr) -> Expr {
        if condition.is_negated() {
            return self.choose(!condition, otherwise, then);
        }
        if condition == Expr::FALSE || then == otherwise {
            return otherwise;
        }
        let [(a, b), (c, d)] = [then, otherwise].map(|branch| self.range(branch));
        let range = (a.min(c), b.max(d));
        if range == TRUTH {
            return match (then, otherwise) {
                (Expr::TRUE, _) => self.or(condition, otherwise),
                (_, Expr::TRUE) => self.or(!condition, then),
                _ => {
                    let ways = [self.and(condition, then), self.and(!condition, otherwise)];
                    self.or(ways[0], ways[1])
                }
            };
        }
        self.intern(Op::If, &[condition, then, otherwise], range)
    }

    pub(crate) fn is(&mut self, expr: Expr, value: i64) -> Expr {
        let value = self.constant(value);
        self.equal(expr, value)
    }

    pub(crate) fn equal(&mut self, left: Expr, right: Expr) -> Expr {
        let [(a, b), (c, d)] = [left, right].map(|side| self.range(side));
        if left == right || b < c || d < a {
            return (left == right).into();
        }
        match (self.value(left), self.value(right)) {
            (Some(_), None) => self.equal(right, left),
            (None, Some(value)) if (a, b) == TRUTH => left.negated_if(value == 0),
            (None, Some(value)) if self.op(left) == Op::Sum => {
                let (terms, constant) = self.linear([(left, 1)]);
                if let [(only, factor @ (1 | -1))] = *terms {
                    return self.is(only, factor * value.saturating_sub(constant));
                }
                // All of some things, or none of them.
                if (value == a || value == b) && self.is_count(&terms) {
                    let each = terms
                        .iter()
                        .map(|&(term, factor)| term.negated_if((factor > 0) != (value == b)));
                    return self.all(each);
                }
                self.intern(Op::Equal, &[left, right], TRUTH)
            }
            (None, Some(_)) => self.test(Op::Equal, left, right),
            _ if self.op(right) == Op::If || (self.op(left) != Op::If && left > right) => {
                self.test(Op::Equal, right, left)
            }
            _ => self.test(Op::Equal, left, right),
        }
    }

    /// Whether each of the terms of a sum is a condition that adds one or takes one away.
    pub(crate) fn is_count(&self, terms: &[(Expr, i64)]) -> bool {
        (terms.iter()).all(|&(term, factor)| self.range(term) == TRUTH && factor.abs() == 1)
    }

    pub(crate) fn among(&mut self, expr: Expr, set: u32) -> Expr {
        let ((least, most), members) = (self.range(expr), self.members(set));
        let start = members.partition_point(|&member| member < least);
        match members[start..members.partition_point(|&member| member <= most)] {
            [] => Expr::FALSE,
            [only] => self.is(expr, only),
            ref some if some.len() as i64 > most.saturating_sub(least) => Expr::TRUE,
            _ => self.test(Op::Among(set), expr, Expr::FALSE),
        }
    }

    /// Where a thing is after some rules is a tree of `If`, most leaves of which settle a test.
    fn test(&mut self, op: Op, expr: Expr, other: Expr) -> Expr {
        let (Op::If, &[condition, then, otherwise]) = (self.op(expr), self.arguments(expr)) else {
            let arguments = [expr, other];
            return self.intern(op, &arguments[..1 + usize::from(op == Op::Equal)], TRUTH);
        };
        if let Some(&known) = self.pushed.get(&(op, expr, other)) {
            return known;
        }
        let [then, otherwise] = [then, otherwise].map(|branch| self.apply(op, &[branch, other]));
        let result = self.choose(condition, then, otherwise);
        self.pushed.insert((op, expr, other), result);
        result
    }

    pub(crate) fn at_most(&mut self, left: Expr, right: Expr) -> Expr {
        let slack = self.sum([(right, 1), (left, -1)]);
        self.not_negative(slack)
    }

    pub(crate) fn not_negative(&mut self, expr: Expr) -> Expr {
        match self.range(expr) {
            (0.., _) => Expr::TRUE,
            (_, ..0) => Expr::FALSE,
            _ => self.intern(Op::NotNegative, &[expr], TRUTH),
        }
    }

    pub(crate) fn plus(&mut self, one: Expr, other: Expr) -> Expr {
        self.sum([(one, 1), (other, 1)])
    }

    /// The expression, or the nearest number of the range.
    pub(crate) fn clamp(&mut self, expr: Expr, (least, most): Range) -> Expr {
        let [least, most] = [least, most].map(|bound| self.constant(bound));
        let (is_high_enough, is_low_enough) = (self.at_most(least, expr), self.at_most(expr, most));
        let capped = self.choose(is_low_enough, expr, most);
        self.choose(is_high_enough, capped, least)
    }

    /// Each expression times its factor, added up.
    pub(crate) fn sum(&mut self, terms: impl IntoIterator<Item = (Expr, i64)>) -> Expr {
        let (terms, constant) = self.linear(terms);
        let mut arguments = Arguments::new();
        for (term, factor) in terms {
            arguments.push(match factor {
                1 => term,
                _ => {
                    let range = self.bounds(Op::Times(factor), &[self.range(term)]);
                    self.intern(Op::Times(factor), &[term], range)
                }
            });
        }
        if constant != 0 || arguments.is_empty() {
            arguments.push(self.constant(constant));
        }
        if let [only] = *arguments {
            return only;
        }
        let ranges: SmallVec<[_; 4]> = arguments.iter().map(|&term| self.range(term)).collect();
        self.intern(Op::Sum, &arguments, self.bounds(Op::Sum, &ranges))
    }

    /// A sum as distinct terms with their factors, and a constant.
    pub(crate) fn linear(
        &self,
        terms: impl IntoIterator<Item = (Expr, i64)>,
    ) -> (SmallVec<[(Expr, i64); 4]>, i64) {
        let mut pending: SmallVec<[(Expr, i64); 4]> = terms.into_iter().collect();
        let (mut flat, mut constant) = (SmallVec::<[(Expr, i64); 4]>::new(), 0i64);
        while let Some((term, factor)) = pending.pop() {
            let arguments = self.arguments(term).iter();
            match self.op(term) {
                Op::Constant(_) => {
                    constant = constant.saturating_add(self.range(term).0.saturating_mul(factor));
                }
                Op::Sum if !term.is_negated() => {
                    pending.extend(arguments.map(|&one| (one, factor)))
                }
                Op::Times(inner) if !term.is_negated() => {
                    pending.extend(arguments.map(|&one| (one, factor.saturating_mul(inner))));
                }
                _ => flat.push((term, factor)),
            }
        }
        flat.sort_unstable();
        flat.dedup_by(|later, kept| {
            let is_same = later.0 == kept.0;
            kept.1 = kept.1.saturating_add(if is_same { later.1 } else { 0 });
            is_same
        });
        flat.retain(|term| term.1 != 0);
        (flat, constant)
    }
}
