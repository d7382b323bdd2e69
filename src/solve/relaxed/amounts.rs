//! How far each number can go, given the rules that can run.

use super::*;
use crate::adventure::View;
use crate::solve::loot::{Load, best_load};
use crate::solve::numbers::{Linear, constant, number_of};
use crate::world::logic::{Comparison, Effect, Term};

/// Further than any sum in a file can go, and yet safe to add up.
const ENDLESS: i128 = 1 << 96;

/// The least and the greatest value of the numbers that have been asked about.
pub(super) type Ranges = FxHashMap<Number, (i128, i128)>;

/// That a sum compares with zero in a given way.
pub(super) struct Inequality {
    pub(super) node: Node,
    pub(super) sum: Linear,
    pub(super) comparison: Comparison,
}

#[derive(Clone, Copy)]
pub(super) struct Change {
    pub(super) ran: Node,
    /// `None` if it depends on other numbers.
    pub(super) amount: Option<i128>,
    pub(super) replaces: bool,
    pub(super) once: bool,
}

impl Change {
    /// Of an effect that sets a number or adds to one.
    pub(super) fn of(effect: &Effect, ran: Node, once: bool) -> Option<(Number, Change)> {
        let (number, sum, replaces) = match effect {
            Effect::Set(variable, sum) => (Number::Variable(*variable), sum, true),
            Effect::Add(counter, sum) => (number_of(*counter), sum, false),
            _ => return None,
        };
        Some((
            number,
            Change {
                ran,
                amount: constant(sum),
                replaces,
                once,
            },
        ))
    }
}

impl Inequality {
    pub(super) fn new(
        node: Node,
        left: &[Term],
        comparison: Comparison,
        right: &[Term],
        value: bool,
    ) -> Inequality {
        use Comparison::*;
        let opposite = match comparison {
            Equal => NotEqual,
            NotEqual => Equal,
            Less => AtLeast,
            AtMost => Greater,
            Greater => AtMost,
            AtLeast => Less,
        };
        Inequality {
            node,
            sum: Linear::difference(left, right),
            comparison: if value { comparison } else { opposite },
        }
    }

    /// Whether adding this to a sum that does not yet compare as it should takes it the right way.
    pub(super) fn is_helped_by(&self, amount: i128, now: i128) -> bool {
        match self.comparison {
            Comparison::NotEqual => amount != 0,
            Comparison::Less | Comparison::AtMost => amount < 0,
            Comparison::Greater | Comparison::AtLeast => amount > 0,
            Comparison::Equal => amount.signum() == -now.signum(),
        }
    }

    pub(super) fn sum_now(&self, view: View<'_>) -> i128 {
        let terms = self
            .sum
            .factors
            .iter()
            .map(|&(number, factor)| factor * i128::from(view.number(number)));
        self.sum.constant + terms.sum::<i128>()
    }
}

impl Outlook<'_> {
    pub(super) fn may_hold(&self, inequality: &Inequality, ranges: &mut Ranges) -> bool {
        let (mut least, mut most) = (inequality.sum.constant, inequality.sum.constant);
        for &(number, factor) in &inequality.sum.factors {
            let (low, high) = *ranges.entry(number).or_insert_with(|| self.range(number));
            least += (factor * low).min(factor * high);
            most += (factor * low).max(factor * high);
        }
        [least, most, 0.clamp(least, most)]
            .iter()
            .any(|&sum| inequality.comparison.holds(sum, 0))
    }

    pub(super) fn changes(&self, number: Number) -> impl Iterator<Item = &Change> + Clone {
        self.net.changes.get(&number).into_iter().flatten()
    }

    pub(super) fn range(&self, number: Number) -> (i128, i128) {
        let hero = &self.view.state.hero;
        let now = match number {
            Number::Health => return (-ENDLESS, hero.max_health.into()),
            Number::Turns => return (hero.turns.into(), ENDLESS),
            Number::Score => hero.points,
            _ => self.view.number(number),
        };
        let (mut low, mut high) = (i128::from(now), i128::from(now));
        let (mut fall, mut rise) = (0, 0);
        for change in self
            .changes(number)
            .filter(|change| self.reaches(change.ran))
        {
            match change.amount {
                None => return (-ENDLESS, ENDLESS),
                Some(value) if change.replaces => (low, high) = (low.min(value), high.max(value)),
                Some(amount) => {
                    let total = if change.once {
                        amount
                    } else {
                        amount.signum() * ENDLESS
                    };
                    (fall, rise) = (
                        (fall + total.min(0)).max(-ENDLESS),
                        (rise + total.max(0)).min(ENDLESS),
                    );
                }
            }
        }
        let carried = if number == Number::Score {
            self.richest_load().ceiling
        } else {
            0
        };
        // A counter stops at the ends of its range, even if it is set to more.
        (
            low.min(i64::MAX.into()) + fall,
            high.max(i64::MIN.into()) + rise + carried,
        )
    }

    pub(super) fn richest_load(&self) -> Load {
        let (world, state) = (self.view.world, self.view.state);
        let within_reach =
            |&id: &ThingId| world.things[id].value > 0 && self.reaches(self.net.carrying_of(id));
        // What a rule hands over need not fit.
        let need_not_fit = |&id: &ThingId| {
            self.net.has_travelling_holders
                || self.puzzle.relevance.moved[id]
                || (state.is_carried(id) && state.load().weight > self.least_capacity.into())
        };
        let (free, weighed): (Vec<_>, Vec<_>) = world
            .things
            .ids()
            .filter(within_reach)
            .partition(need_not_fit);
        let mut load = best_load(world, weighed, state.hero.capacity);
        let bonus: i128 = free
            .iter()
            .map(|&id| i128::from(world.things[id].value))
            .sum();
        load.things.extend(free);
        Load {
            value: load.value + bonus,
            ceiling: load.ceiling + bonus,
            ..load
        }
    }
}
