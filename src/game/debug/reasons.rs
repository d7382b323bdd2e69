//! Why a condition comes out as it does: the tests that decide it, and what they found.

use serde::Serialize;

use super::facts::{players_whereabouts, whereabouts};
use super::written;
use crate::adventure::View;
use crate::world::logic::{Condition, Number, Operand, Property};

/// A test that decides a condition.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Reason {
    /// With a `not` if the condition wants it false, so that it holds just when the condition does.
    pub(crate) test: String,
    /// Such as "knocks is 2".
    pub(crate) values: Vec<String>,
}

/// `fallen` says how each `chance` that evaluation reaches has come out.
pub(super) fn weigh(view: View<'_>, condition: &Condition, fallen: &[bool]) -> (bool, Vec<Reason>) {
    let mut reasons = Vec::new();
    let mut scales = Scales {
        view,
        fallen: fallen.iter(),
    };
    (scales.weigh(condition, false, &mut reasons), reasons)
}

struct Scales<'a> {
    view: View<'a>,
    fallen: std::slice::Iter<'a, bool>,
}

impl Scales<'_> {
    fn weigh(&mut self, condition: &Condition, is_negated: bool, into: &mut Vec<Reason>) -> bool {
        let (parts, decisive) = match condition {
            Condition::Not(inner) => return !self.weigh(inner, !is_negated, into),
            Condition::All(parts) => (parts, false),
            Condition::Any(parts) => (parts, true),
            test => {
                let holds = (self.view).holds_by(test, &mut |_| self.fallen.next() == Some(&true));
                let not = if is_negated { "not " } else { "" };
                let mut values = values(self.view, test, holds);
                values.dedup();
                into.push(Reason {
                    test: not.to_owned() + &written::condition(self.view.world, test),
                    values,
                });
                return holds;
            }
        };
        let start = into.len();
        for part in parts {
            let own = into.len();
            if self.weigh(part, is_negated, into) == decisive {
                into.drain(start..own);
                return decisive;
            }
        }
        !decisive
    }
}

fn values(view: View<'_>, test: &Condition, holds: bool) -> Vec<String> {
    let world = view.world;
    let meanings = |operands: &[Operand]| {
        Vec::from_iter(operands.iter().filter_map(|&each| meaning(view, each)))
    };
    match *test {
        Condition::Constant(_) | Condition::Not(_) | Condition::All(_) | Condition::Any(_) => {
            Vec::new()
        }
        Condition::Flag(variable) => vec![format!("{} is {holds}", world.variables[variable].id)],
        Condition::Compare(ref left, _, ref right) => {
            let numbers = left.iter().chain(right).map(|term| term.number);
            let value = |number| {
                let value = view.number(number);
                let value = value.map_or("missing".to_owned(), |value| value.to_string());
                format!("{} is {value}", written::number(world, number))
            };
            let is_named = |number: &Number| !matches!(number, Number::Literal(_));
            numbers.filter(is_named).map(value).collect()
        }
        Condition::In(inner, outer) => {
            let mut values = meanings(&[inner, outer]);
            values.extend(place(view, inner));
            values
        }
        Condition::Is(owner, Property::Near | Property::Held | Property::Offstage) => {
            let mut values = meanings(&[owner]);
            values.extend(place(view, owner));
            values
        }
        Condition::Is(owner, state) => {
            let mut values = meanings(&[owner]);
            let not = if holds { "" } else { "not " };
            let state = written::property(world, state);
            values.extend(id_of(view, owner).map(|id| format!("{id} is {not}{state}")));
            values
        }
        Condition::Same(one, other) => meanings(&[one, other]),
        Condition::Chance(_) if holds => vec!["the roll succeeded".to_owned()],
        Condition::Chance(_) => vec!["the roll failed".to_owned()],
    }
}

/// The id of what the operand stands for now, unless that is missing.
fn id_of(view: View<'_>, operand: Operand) -> Option<String> {
    match operand {
        Operand::Player | Operand::Region(_) => Some(written::operand(view.world, operand)),
        _ => Some(view.owner(operand)?.id(view.world).to_owned()),
    }
}

/// As in "noun is lamp", for a word that is no id.
fn meaning(view: View<'_>, operand: Operand) -> Option<String> {
    let word = written::operand(view.world, operand);
    let id = id_of(view, operand).unwrap_or_else(|| "missing".to_owned());
    (id != word).then(|| format!("{word} is {id}"))
}

fn place(view: View<'_>, operand: Operand) -> Option<String> {
    let world = view.world;
    if operand == Operand::Player {
        return Some(format!("player is {}", players_whereabouts(view)));
    }
    let thing = view.thing_of(operand)?;
    let id = &world.things[thing].id;
    Some(format!("{id} is {}", whereabouts(view, thing)))
}
