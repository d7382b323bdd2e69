//! Sums in a tidy form, and the points past which a counter may as well stand still.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::relevance::Relevance;
use crate::world::Adventure;
use crate::world::logic::{Condition, Counter, Effect, Number, Term};

/// A sum with each number in it once.
#[derive(Clone, Debug, Default)]
pub(super) struct Linear {
    pub(super) factors: Vec<(Number, i128)>,
    pub(super) constant: i128,
}

impl Linear {
    pub(super) fn difference(left: &[Term], right: &[Term]) -> Linear {
        let mut factors: IndexMap<Number, i128, FxBuildHasher> = IndexMap::default();
        let mut constant = 0;
        for (terms, side) in [(left, 1), (right, -1)] {
            for term in terms {
                let sign = if term.negative { -side } else { side };
                match term.number {
                    Number::Literal(value) => constant += sign * i128::from(value),
                    number => *factors.entry(number).or_default() += sign,
                }
            }
        }
        factors.retain(|_, factor| *factor != 0);
        Linear {
            factors: factors.into_iter().collect(),
            constant,
        }
    }
}

/// The value of a sum that is always the same.
pub(super) fn constant(terms: &[Term]) -> Option<i128> {
    let sum = Linear::difference(terms, &[]);
    sum.factors.is_empty().then_some(sum.constant)
}

pub(super) fn number_of(counter: Counter) -> Number {
    match counter {
        Counter::Variable(variable) => Number::Variable(variable),
        Counter::Health => Number::Health,
        Counter::Score => Number::Score,
    }
}

/// How a number is read and changed.
#[derive(Clone, Copy, Default)]
struct Usage {
    /// The least and the greatest constant that it is compared with.
    thresholds: Option<(i128, i128)>,
    is_read_whole: bool,
    rises: bool,
    falls: bool,
}

/// A counter that only rises plays the same at every value above all that it is compared with, and
/// one that only falls at every value below.
pub(super) struct Clamps(FxHashMap<Number, Usage>);

impl Clamps {
    pub(super) fn of(relevance: &Relevance<'_>) -> Clamps {
        let mut clamps = Clamps(FxHashMap::default());
        for condition in &relevance.conditions {
            condition.for_each_test(&mut |test| {
                if let Condition::Compare(left, _, right) = test {
                    clamps.compare(&Linear::difference(left, right));
                }
            });
        }
        for effect in &relevance.effects {
            if let Effect::Set(_, sum) | Effect::Add(_, sum) = effect {
                clamps.read_whole(&Linear::difference(sum, &[]));
            }
            if let Effect::Add(counter, sum) = effect {
                let usage = clamps.0.entry(number_of(*counter)).or_default();
                usage.rises |= constant(sum).is_none_or(|amount| amount > 0);
                usage.falls |= constant(sum).is_none_or(|amount| amount < 0);
            }
        }
        clamps
    }

    fn compare(&mut self, difference: &Linear) {
        let [(number, factor @ (1 | -1))] = difference.factors[..] else {
            return self.read_whole(difference);
        };
        let threshold = -difference.constant * factor;
        let (least, greatest) = self
            .0
            .entry(number)
            .or_default()
            .thresholds
            .get_or_insert((threshold, threshold));
        (*least, *greatest) = (threshold.min(*least), threshold.max(*greatest));
    }

    fn read_whole(&mut self, sum: &Linear) {
        for (number, _) in &sum.factors {
            self.0.entry(*number).or_default().is_read_whole = true;
        }
    }

    /// The least and the greatest value that are worth telling apart. For the score, of its points.
    pub(super) fn range(&self, world: &Adventure, number: Number) -> (i64, i64) {
        let usage = self.0.get(&number).copied().unwrap_or_default();
        let Some((least, greatest)) = usage.thresholds.filter(|_| !usage.is_read_whole) else {
            return (i64::MIN, i64::MAX);
        };
        let carried: i128 = match number {
            Number::Score => world
                .things
                .values()
                .map(|thing| i128::from(thing.value))
                .sum(),
            _ => 0,
        };
        let narrowed = |value: i128| value.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        (
            if usage.rises || number == Number::Turns {
                i64::MIN
            } else {
                narrowed(least - carried - 1)
            },
            if usage.falls {
                i64::MAX
            } else {
                narrowed(greatest + 1)
            },
        )
    }
}
