//! A single test, written as an author would write it.

use crate::world::Adventure;
use crate::world::logic::{Comparison, Condition, Number, Operand, Property, Term};

pub(super) fn test(world: &Adventure, test: &Condition, value: bool) -> String {
    let text = match test {
        Condition::Flag(flag) => world.variables[*flag].id.to_string(),
        Condition::In(inner, outer) => {
            format!("{} in {}", operand(world, *inner), operand(world, *outer))
        }
        Condition::Is(subject, property) => {
            let word = match property {
                Property::Open => "open",
                Property::Locked => "locked",
                Property::Worn => "worn",
                Property::Dead => "dead",
                Property::Visited => "visited",
                Property::Dark => "dark",
            };
            format!("{} is {word}", operand(world, *subject))
        }
        Condition::Compare(left, comparison, right) => {
            let sign = match comparison {
                Comparison::Equal => "==",
                Comparison::NotEqual => "!=",
                Comparison::Less => "<",
                Comparison::AtMost => "<=",
                Comparison::Greater => ">",
                Comparison::AtLeast => ">=",
            };
            format!("{} {sign} {}", sum(world, left), sum(world, right))
        }
        _ => "true".to_owned(),
    };
    if value { text } else { format!("not {text}") }
}

fn operand(world: &Adventure, operand: Operand) -> &str {
    match operand {
        Operand::Player => "player",
        Operand::Here => "here",
        Operand::Noun => "noun",
        Operand::Thing(thing) => &world.things[thing].id,
        Operand::Room(room) => &world.rooms[room].id,
        Operand::Region(region) => world.regions[region].id.as_deref().unwrap_or("anywhere"),
    }
}

fn sum(world: &Adventure, terms: &[Term]) -> String {
    let written = terms.iter().enumerate().map(|(position, term)| {
        let sign = match (position, term.negative) {
            (0, false) => "",
            (0, true) => "-",
            (_, false) => " + ",
            (_, true) => " - ",
        };
        format!("{sign}{}", number(world, term.number))
    });
    written.collect()
}

pub(super) fn number(world: &Adventure, number: Number) -> String {
    match number {
        Number::Literal(value) => value.to_string(),
        Number::Variable(variable) => world.variables[variable].id.to_string(),
        Number::Health => "health".to_owned(),
        Number::Score => "score".to_owned(),
        Number::Turns => "turns".to_owned(),
    }
}
