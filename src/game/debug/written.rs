//! The tests of a condition, in the rule language again.

use crate::world::Adventure;
use crate::world::logic::{Comparison, Condition, Number, Operand, Property, Term};

pub(super) fn condition(world: &Adventure, written: &Condition) -> String {
    let joined = |parts: &[Condition], word| {
        let parts = Vec::from_iter(parts.iter().map(|part| condition(world, part)));
        format!("({})", parts.join(word))
    };
    let name = |named: &Operand| operand(world, *named);
    match written {
        Condition::Constant(value) => value.to_string(),
        Condition::Flag(variable) => world.variables[*variable].id.to_string(),
        Condition::Not(inner) => format!("not {}", condition(world, inner)),
        Condition::All(parts) => joined(parts, " and "),
        Condition::Any(parts) => joined(parts, " or "),
        Condition::Compare(left, comparison, right) => {
            let [left, right] = [left, right].map(|terms| sum(world, terms));
            format!("{left} {} {right}", sign(*comparison))
        }
        Condition::In(inner, outer) => format!("{} in {}", name(inner), name(outer)),
        Condition::Is(owner, state) => format!("{} is {}", name(owner), property(world, *state)),
        Condition::Same(one, other) => format!("{} is {}", name(one), name(other)),
        Condition::Chance(per_cent) => format!("chance {per_cent}"),
    }
}

pub(super) fn operand(world: &Adventure, written: Operand) -> String {
    let word = match written {
        Operand::Player => "player",
        Operand::Here => "here",
        Operand::Noun => "noun",
        Operand::Second => "second",
        Operand::Actor => "actor",
        Operand::Thing(thing) => &world.things[thing].id,
        Operand::Room(room) => &world.rooms[room].id,
        Operand::Region(region) => world.regions[region].id.as_deref().unwrap_or_default(),
        Operand::RoomOf(named) => return format!("room of {}", operand(world, named.into())),
    };
    word.to_owned()
}

pub(super) fn property(world: &Adventure, written: Property) -> &str {
    match written {
        Property::Open => "open",
        Property::Locked => "locked",
        Property::Worn => "worn",
        Property::Dead => "dead",
        Property::Visited => "visited",
        Property::Dark => "dark",
        Property::Near => "near",
        Property::Held => "held",
        Property::Offstage => "offstage",
        Property::Has(property) => &world.properties[property].declared.id,
    }
}

pub(super) fn number(world: &Adventure, written: Number) -> String {
    let id = |property| &*world.properties[property].declared.id;
    match written {
        Number::Literal(value) => value.to_string(),
        Number::Variable(variable) => world.variables[variable].id.to_string(),
        Number::Health => "health".to_owned(),
        Number::Score => "score".to_owned(),
        Number::Turns => "turns".to_owned(),
        Number::Typed => "number".to_owned(),
        Number::Of(property, owner) => format!("{} of {}", id(property), operand(world, owner)),
        Number::Count(property, outer) => {
            let counted = property.map_or("*", id);
            format!("count({counted} in {})", operand(world, outer))
        }
    }
}

fn sum(world: &Adventure, terms: &[Term]) -> String {
    let term = |(position, term): (usize, &Term)| {
        let sign = match (position, term.negative) {
            (0, false) => "",
            (0, true) => "-",
            (_, false) => " + ",
            (_, true) => " - ",
        };
        sign.to_owned() + &number(world, term.number)
    };
    terms.iter().enumerate().map(term).collect()
}

fn sign(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Equal => "==",
        Comparison::NotEqual => "!=",
        Comparison::Less => "<",
        Comparison::AtMost => "<=",
        Comparison::Greater => ">",
        Comparison::AtLeast => ">=",
    }
}
