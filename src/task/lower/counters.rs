//! A finite range for each number that rules can change without bound.
//!
//! A counter that only rises, apart from being set to constants, plays the same at every value past
//! the last one that it is compared with, so it can stop there. The same holds for one that only
//! falls. Any other gets a roomy range, and proofs notice if play leaves it.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::Refusal;
use super::survey::Survey;
use super::typed_numbers::telling_numbers;
use crate::task::Aspect;
use crate::world::logic::{Condition, Counter, Effect, Number, Operand, Term};
use crate::world::{Adventure, PropertyId, Roaming, Stored, Variable, VariableId};

/// No sum of numbers below this can overflow.
pub(super) const HUGE: i64 = 1 << 44;
const LARGEST_LITERAL: i64 = 1_000_000_000_000;
/// How far past the world's own numbers a counter that rises and falls is followed.
const SLACK: i64 = 64;
/// Bounds that are further apart are not taken for the range, since play may never near them.
const WIDEST_BOUNDS: i64 = 1024;

#[derive(Clone, Default)]
struct Usage {
    rises: bool,
    falls: bool,
    /// Whether it is compared with another counter, or takes part in the value of one.
    is_entangled: bool,
    /// The values that it is given, and those at which a comparison may change its answer.
    given: Vec<i64>,
    thresholds: Vec<i64>,
    steps: i64,
}

pub(super) struct Counters {
    usage: FxHashMap<Aspect, Usage>,
    /// The most that health and the value of all things can add to a sum.
    most_health: i64,
    most_worth: i64,
    /// The largest typed number that is lowered.
    most_typed: i64,
}

/// A sum, apart: the counters with their signs, and the bounds of the rest.
struct Parts {
    counters: Vec<(Aspect, i64)>,
    least: i64,
    most: i64,
}

impl Counters {
    pub(super) fn of(survey: &Survey<'_>) -> Result<Counters, Refusal> {
        let world = survey.world;
        let mut counters = Counters {
            usage: FxHashMap::default(),
            most_typed: telling_numbers(survey)?
                .last()
                .map_or(0, |&last| last.into()),
            most_health: world.player.health.max.into(),
            most_worth: world
                .things
                .values()
                .map(|thing| i64::from(thing.value))
                .sum(),
        };
        counters.usage_of(Aspect::Turns).rises = true;
        for mover in &world.movers {
            if let Some(Roaming::Route(rooms, stop)) = &mover.roaming {
                counters
                    .usage_of(Aspect::Variable(*stop))
                    .given
                    .push(rooms.len() as i64 - 1);
            }
        }
        for variable in world.variables.values() {
            for number in [Some(variable.initial), variable.min, variable.max]
                .into_iter()
                .flatten()
            {
                modest(number)?;
            }
        }
        for test in &survey.tests {
            if let Condition::Compare(left, _, right) = test {
                let terms = left.iter().map(|term| (term, 1));
                let parts =
                    counters.parts(world, terms.chain(right.iter().map(|term| (term, -1))))?;
                counters.note_comparison(&parts);
            }
        }
        for effect in world.effects() {
            let (target, sum, keeps_old) = match effect {
                Effect::Set(variable, sum) => (Aspect::Variable(*variable), sum, false),
                Effect::Add(Counter::Variable(variable), sum) => {
                    (Aspect::Variable(*variable), sum, true)
                }
                Effect::Add(Counter::Score, sum) => (Aspect::Points, sum, true),
                Effect::Add(Counter::Health, sum) => (Aspect::Wounds, sum, true),
                Effect::SetProperty(property, operand, sum) => {
                    counters.note_property_change(world, *property, *operand, sum)?;
                    continue;
                }
                Effect::RemoveSome(most, ..) => {
                    let parts = counters.parts(world, most.iter().map(|term| (term, 1)))?;
                    for &(counter, _) in &parts.counters {
                        counters.usage_of(counter).is_entangled = true;
                    }
                    continue;
                }
                Effect::SetFlag(..)
                | Effect::Move(..)
                | Effect::Remove(_)
                | Effect::Swap(..)
                | Effect::Latch(..)
                | Effect::Wake(_)
                | Effect::Show(_)
                | Effect::EndWith(_)
                | Effect::End(_)
                | Effect::Try(..)
                | Effect::Branch(_) => continue,
            };
            let mut parts = counters.parts(world, sum.iter().map(|term| (term, 1)))?;
            parts.counters.extend(keeps_old.then_some((target, 1)));
            counters.note_change(target, &parts);
        }
        Ok(counters)
    }

    fn note_property_change(
        &mut self,
        world: &Adventure,
        property: PropertyId,
        operand: Operand,
        sum: &[Term],
    ) -> Result<(), Refusal> {
        let (old, rest): (Vec<&Term>, _) = sum
            .iter()
            .partition(|term| term.number == Number::Of(property, operand));
        let mut parts = self.parts(world, rest.into_iter().map(|term| (term, 1)))?;
        let others = parts.counters.len();
        for owner in world.owners(operand) {
            if let Some(target) = world
                .property(property, owner)
                .variable()
                .map(Aspect::Variable)
            {
                parts.counters.truncate(others);
                parts.counters.extend(
                    old.iter()
                        .map(|term| (target, if term.negative { -1 } else { 1 })),
                );
                self.note_change(target, &parts);
            }
        }
        Ok(())
    }

    fn usage_of(&mut self, counter: Aspect) -> &mut Usage {
        self.usage.entry(counter).or_default()
    }

    fn parts<'a>(
        &self,
        world: &Adventure,
        terms: impl Iterator<Item = (&'a Term, i64)>,
    ) -> Result<Parts, Refusal> {
        let (mut counters, mut least, mut most) = (Vec::new(), 0, 0);
        for (term, side) in terms {
            let sign = if term.negative { -side } else { side };
            let (counter, [low, high]) = match term.number {
                Number::Literal(value) => (None, [modest(value)?; 2]),
                Number::Variable(variable) => (Some(Aspect::Variable(variable)), [0; 2]),
                Number::Turns => (Some(Aspect::Turns), [0; 2]),
                Number::Score => (Some(Aspect::Points), [0, self.most_worth]),
                // A goal is tested after the last blow too.
                Number::Health => (None, [0, self.most_health]),
                Number::Typed => (None, [0, self.most_typed]),
                Number::Count(..) => (None, [0, world.things.len() as i64]),
                Number::Of(property, operand) => {
                    let (variables, bounds) = values_of(world, property, operand);
                    counters.extend(variables.iter().map(|&id| (Aspect::Variable(id), sign)));
                    let is_one = matches!(operand, Operand::Thing(_) | Operand::Room(_));
                    match (variables.is_empty(), is_one) {
                        (false, true) => (None, [0; 2]),
                        // Which of them is meant varies, as if it were one more counter.
                        (false, false) => {
                            (Some(Aspect::Here), [modest(bounds[0])?, modest(bounds[1])?])
                        }
                        (true, _) => (None, [modest(bounds[0])?, modest(bounds[1])?]),
                    }
                }
            };
            counters.extend(counter.map(|counter| (counter, sign)));
            least = modest(least + (sign * low).min(sign * high))?;
            most = modest(most + (sign * low).max(sign * high))?;
        }
        Ok(Parts {
            counters,
            least,
            most,
        })
    }

    fn note_comparison(&mut self, parts: &Parts) {
        for &(counter, sign) in &parts.counters {
            let usage = self.usage_of(counter);
            usage
                .thresholds
                .extend([-sign * parts.least, -sign * parts.most]);
            usage.is_entangled |= parts.counters.len() > 1;
        }
    }

    fn note_change(&mut self, target: Aspect, parts: &Parts) {
        let usage = self.usage_of(target);
        if parts.counters.is_empty() {
            usage.given.extend([parts.least, parts.most]);
            return;
        }
        usage.steps = (usage.steps + parts.most.abs().max(parts.least.abs())).min(LARGEST_LITERAL);
        usage.rises |= parts.most > 0;
        usage.falls |= parts.least < 0;
        if parts.counters != [(target, 1)] {
            usage.is_entangled = true;
            for &(source, _) in &parts.counters {
                self.usage_of(source).is_entangled = true;
            }
            let usage = self.usage_of(target);
            (usage.rises, usage.falls) = (true, true);
        }
    }

    /// The range, and whether the counter can be kept within it.
    pub(super) fn range(&self, counter: Aspect, initial: i64) -> (RangeInclusive<i64>, bool) {
        let usage = self.usage.get(&counter).cloned().unwrap_or_default();
        let least = |values: &[i64], margin| {
            values
                .iter()
                .fold(initial, |least, &one| least.min(one - margin))
        };
        let most = |values: &[i64], margin| {
            values
                .iter()
                .fold(initial, |most, &one| most.max(one + margin))
        };
        let is_bounded =
            !(usage.rises && usage.falls) && !(usage.is_entangled && (usage.rises || usage.falls));
        let slack = if is_bounded {
            0
        } else {
            SLACK + 2 * usage.steps
        };
        let (mut low, mut high) = (least(&usage.given, 0), most(&usage.given, 0));
        if usage.falls {
            low = low.min(least(&usage.thresholds, 1)) - slack;
        }
        if usage.rises {
            high = high.max(most(&usage.thresholds, 1)) + slack;
        }
        (low..=high, is_bounded)
    }
}

/// The variables that a property of the operand may be, and the least and greatest first value.
fn values_of(
    world: &Adventure,
    property: PropertyId,
    operand: Operand,
) -> (Vec<VariableId>, [i64; 2]) {
    let owners = world.owners(operand).into_iter();
    let stored = Vec::from_iter(owners.map(|owner| world.property(property, owner)));
    let firsts = stored.iter().map(|&stored| match stored {
        Stored::Constant(value) => value,
        Stored::Variable(variable) => world.variables[variable].initial,
    });
    let bounds = [firsts.clone().min(), firsts.max()].map(Option::unwrap_or_default);
    (
        stored.into_iter().filter_map(Stored::variable).collect(),
        bounds,
    )
}

/// What [`Counters::range`] found, for a variable that may have bounds of its own.
pub(super) fn within_bounds(
    variable: &Variable,
    range: RangeInclusive<i64>,
    is_bounded: bool,
) -> (RangeInclusive<i64>, bool) {
    match (variable.min, variable.max) {
        (Some(min), Some(max)) if !is_bounded && max - min <= WIDEST_BOUNDS => (min..=max, true),
        _ => {
            let [low, high] = [range.start(), range.end()].map(|&end| variable.nearest(end.into()));
            (low..=high, is_bounded)
        }
    }
}

fn modest(number: i64) -> Result<i64, Refusal> {
    let refusal = Refusal::Unsupported("a number beyond a million million");
    (number.unsigned_abs() <= LARGEST_LITERAL as u64)
        .then_some(number)
        .ok_or(refusal)
}
