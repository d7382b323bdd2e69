//! The typed numbers worth lowering.
//!
//! Two numbers play alike if every sum with a typed number in it comes out the same for both, so
//! it is enough to try those at which some sum changes, and their neighbours.

use std::collections::BTreeSet;

use super::Refusal;
use super::survey::Survey;
use crate::world::logic::{Condition, Counter, Effect, Number, Term};
use crate::world::{Adventure, Noun, Pattern, PropertyId, Stored, Variable, VariableId};

const MOST_NUMBERS: usize = 20_000;

const TOO_MANY: Refusal = Refusal::Unsupported(
    "a typed number with too many values to try; a `min` and a `max` on the numbers that it meets would limit them",
);

/// Where a number is kept. A property stands for that of every owner.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cell {
    Variable(VariableId),
    Property(PropertyId),
}

impl Cell {
    fn of(number: Number) -> Option<Cell> {
        match number {
            Number::Variable(id) => Some(Cell::Variable(id)),
            Number::Of(id, _) => Some(Cell::Property(id)),
            Number::Literal(_)
            | Number::Typed
            | Number::Health
            | Number::Score
            | Number::Turns
            | Number::Count(..) => None,
        }
    }

    fn set_by(effect: &Effect) -> Option<Cell> {
        match *effect {
            Effect::Set(id, _) | Effect::Add(Counter::Variable(id), _) => Some(Cell::Variable(id)),
            Effect::SetProperty(id, ..) => Some(Cell::Property(id)),
            _ => None,
        }
    }

    fn declared(self, world: &Adventure) -> &Variable {
        match self {
            Cell::Variable(id) => &world.variables[id],
            Cell::Property(id) => &world.properties[id].declared,
        }
    }
}

struct Sums<'a> {
    world: &'a Adventure,
    written: BTreeSet<Cell>,
    /// Those that are only ever set to a typed number or a literal, and so are read like the first.
    copies: BTreeSet<Cell>,
}

/// The numbers that stand for all others.
pub(super) fn telling_numbers(survey: &Survey<'_>) -> Result<BTreeSet<u32>, Refusal> {
    let mut edges = BTreeSet::from([0]);
    if survey.reads(Number::Typed) {
        edges.append(&mut edges_of_sums(survey)?);
    }
    for rule in survey.world.rules.values() {
        let qualified = rule.provisos.iter().flat_map(|all| &all.except);
        let patterns = rule.patterns.iter().chain(&rule.except);
        edges.extend(
            patterns
                .chain(qualified.map(|it| &it.0))
                .flat_map(numbers_in),
        );
    }
    for effect in survey.world.effects() {
        if let Effect::Try(pattern, _) = effect {
            edges.extend(numbers_in(pattern));
        }
    }
    let near =
        (edges.into_iter()).flat_map(|edge| [-1, 0, 1].map(|step| edge.saturating_add(step)));
    let typeable = near.filter_map(|number| u32::try_from(number).ok());
    Ok(typeable
        .filter(|&number| number < 10_u32.pow(Noun::MOST_DIGITS as u32))
        .collect())
}

fn numbers_in(pattern: &Pattern) -> impl Iterator<Item = i64> {
    let nouns = match *pattern {
        Pattern::Action { first, second, .. } => [first, second],
        _ => [None; 2],
    };
    nouns
        .into_iter()
        .filter_map(|noun| Some(noun?.number()?.into()))
}

fn edges_of_sums(survey: &Survey<'_>) -> Result<BTreeSet<i64>, Refusal> {
    let sums = Sums::of(survey.world);
    let mut edges = BTreeSet::new();
    for test in &survey.tests {
        if let Condition::Compare(left, _, right) = test {
            let turned = right.iter().map(|&term| Term {
                negative: !term.negative,
                ..term
            });
            let terms = Vec::from_iter(left.iter().copied().chain(turned));
            edges.extend(sums.edges(&terms, || Some(BTreeSet::from([0])))?);
        }
    }
    for effect in survey.world.effects() {
        let target = Cell::set_by(effect);
        if let Some(copy) = target.filter(|cell| sums.copies.contains(cell)) {
            let declared = copy.declared(survey.world);
            edges.extend(declared.min.into_iter().chain(declared.max));
            continue;
        }
        let mut terms = effect.reads().1.to_vec();
        if let Effect::Add(Counter::Variable(id), _) = *effect {
            terms.push(Number::Variable(id).into());
        }
        edges.extend(sums.edges(&terms, || sums.range(target?))?);
    }
    Ok(edges)
}

impl<'a> Sums<'a> {
    fn of(world: &'a Adventure) -> Sums<'a> {
        let (mut written, mut copies, mut others) =
            (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        for effect in world.effects() {
            let Some(cell) = Cell::set_by(effect) else {
                continue;
            };
            written.insert(cell);
            match (effect, effect.reads().1) {
                (Effect::Add(..), _) => others.insert(cell),
                (_, [only]) if *only == Number::Typed.into() => copies.insert(cell),
                (_, [only]) if matches!(only.number, Number::Literal(_)) => true,
                _ => others.insert(cell),
            };
        }
        Sums {
            world,
            written,
            copies: &copies - &others,
        }
    }

    /// The typed numbers for which the terms can add up to one of the `results`.
    fn edges(
        &self,
        terms: &[Term],
        results: impl FnOnce() -> Option<BTreeSet<i64>>,
    ) -> Result<BTreeSet<i64>, Refusal> {
        let is_typed = |term: &&Term| {
            term.number == Number::Typed
                || Cell::of(term.number).is_some_and(|cell| self.copies.contains(&cell))
        };
        let (typed, rest): (Vec<&Term>, Vec<&Term>) = terms.iter().partition(is_typed);
        let typed = match typed[..] {
            [] => return Ok(BTreeSet::new()),
            [only] => only,
            _ => return self.all_values_of(&typed, &rest),
        };
        let mut left = results().ok_or(TOO_MANY)?;
        for term in rest {
            let values = self.values(term.number).ok_or(TOO_MANY)?;
            if left.len() * values.len() > MOST_NUMBERS * 100 {
                return Err(TOO_MANY);
            }
            let less = |sum: &i64, value: &i64| match term.negative {
                true => sum.saturating_add(*value),
                false => sum.saturating_sub(*value),
            };
            left = (left
                .iter()
                .flat_map(|sum| values.iter().map(move |value| less(sum, value))))
            .collect();
        }
        let signed = |edge: i64| {
            if typed.negative {
                edge.saturating_neg()
            } else {
                edge
            }
        };
        (left.len() <= MOST_NUMBERS)
            .then(|| left.into_iter().map(signed).collect())
            .ok_or(TOO_MANY)
    }

    /// For a sum of several typed numbers, such as two dials, each of which then needs bounds.
    fn all_values_of(&self, typed: &[&Term], rest: &[&Term]) -> Result<BTreeSet<i64>, Refusal> {
        let mut reach = 0_i64;
        let copies = typed.iter().filter(|term| term.number != Number::Typed);
        for term in copies.clone().chain(rest) {
            let values = match Cell::of(term.number).filter(|cell| self.copies.contains(cell)) {
                Some(copy) => self.range(copy),
                None => self.values(term.number),
            };
            let largest = values
                .ok_or(TOO_MANY)?
                .into_iter()
                .map(i64::saturating_abs)
                .max();
            reach = reach.saturating_add(largest.unwrap_or(0));
        }
        (reach <= MOST_NUMBERS as i64)
            .then(|| (0..=reach).collect())
            .ok_or(TOO_MANY)
    }

    fn values(&self, number: Number) -> Option<BTreeSet<i64>> {
        match (number, Cell::of(number)) {
            (Number::Literal(value), _) => Some([value].into()),
            (Number::Count(..), _) => Some((0..=self.world.things.len() as i64).collect()),
            (_, Some(cell)) if self.written.contains(&cell) => self.range(cell),
            (_, Some(Cell::Variable(id))) => Some([self.world.variables[id].initial].into()),
            (Number::Of(id, operand), _) => (self.world.owners(operand).into_iter())
                .map(|owner| match self.world.property(id, owner) {
                    Stored::Constant(value) => Some(value),
                    Stored::Variable(_) => None,
                })
                .collect(),
            _ => None,
        }
    }

    fn range(&self, cell: Cell) -> Option<BTreeSet<i64>> {
        let declared = cell.declared(self.world);
        let (min, max) = (declared.min?, declared.max?);
        (max.saturating_sub(min) < MOST_NUMBERS as i64).then(|| (min..=max).collect())
    }
}
