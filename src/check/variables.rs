//! Variables and properties.

use rustc_hash::FxHashSet;

use super::checker::{Checker, Given, help_to_remove};
use super::names::{Wanted, sort};
use super::parse::is_old_state;
use crate::diagnostic::{Code, Problem, Quoted};
use crate::format::model::{InitialValue, VariableKeys, WrittenVariable};
use crate::format::{Node, Slot, Table};
use crate::world::logic::{Effect, Operand};
use crate::world::*;

/// Properties times things grow as a square.
const MOST_PROPERTY_VARIABLES: usize = 250_000;

impl<'d> Checker<'d> {
    pub(super) fn variables(&mut self) -> Arena<VariableId, Variable> {
        let ids = self.nodes.variables.ids();
        ids.map(|id| self.variable(self.nodes.variables[id]))
            .collect()
    }

    /// With no values of their own yet.
    pub(super) fn properties(&mut self) -> Arena<PropertyId, PropertyValues> {
        let built_in = BUILT_IN_PROPERTIES.iter().map(|property| Variable {
            id: property.id.into(),
            is_flag: property.is_flag,
            ..Variable::default()
        });
        let own = self.nodes.properties.clone().into_iter().map(|node| {
            if is_old_state(node.key()) {
                let message = format!("{} is a state that the engine keeps", Quoted(node.key()));
                let problem = Problem::new(Code::InvalidId, node.key_span(), message);
                self.report(problem.help("give the property another id"));
            }
            self.variable(node)
        });
        let values = |declared| PropertyValues {
            declared,
            own: Default::default(),
        };
        built_in.chain(own).map(values).collect()
    }

    fn variable(&mut self, node: Node<'d>) -> Variable {
        self.owner = Some(node);
        let (start, keys) = match self.read(Slot::new(node)) {
            Some(WrittenVariable::Short(start)) => (Some(start), VariableKeys::default()),
            Some(WrittenVariable::Long(keys)) => {
                self.needs_format_2(node.key_span(), &format!("{} = {{ ... }}", node.key()));
                (self.read(keys.start), keys)
            }
            None => (None, VariableKeys::default()),
        };
        let (initial, is_flag) = start.as_ref().map_or((0, false), value_of);
        let [min, max] = [keys.min, keys.max].map(|key| {
            if is_flag {
                let help = help_to_remove("only a number has bounds", key.map(|key| key.node));
                self.no_effect(key, "on a true/false value", help);
            }
            self.read(key).map(|bound| bound.0).filter(|_| !is_flag)
        });
        let variable = Variable {
            id: node.key().into(),
            was: self.former_ids(keys.was),
            initial,
            is_flag,
            min,
            max,
        };
        if let (Some(_), Some(key)) = (start, keys.start) {
            self.check_bounds(&variable, initial, key.node);
        }
        self.owner = None;
        variable
    }

    fn check_bounds(&mut self, variable: &Variable, value: i64, written: Node<'d>) {
        let fault = match (variable.min, variable.max) {
            (Some(min), _) if value < min => format!("below the `min` of {min}"),
            (_, Some(max)) if value > max => format!("above the `max` of {max}"),
            _ => return,
        };
        let message = format!("{value} is {fault} that {} has", Quoted(&variable.id));
        let problem = Problem::new(Code::OutOfRange, written.span(), message);
        self.report(problem.help("change the number, or the bound"));
    }

    pub(super) fn has(&mut self, key: Given<'d, Table<'d, InitialValue>>, owner: Owner) {
        let (key, mut seen) = (self.since_2(key), rustc_hash::FxHashMap::default());
        for entry in self.read(key).into_iter().flat_map(Table::iter) {
            let (name, span) = (entry.node.key(), entry.node.key_span());
            if let Some(first) = seen.insert(name, span) {
                self.report(crate::format::duplicate_key(
                    name,
                    span,
                    Some(first),
                    entry.node.removal(),
                ));
            }
            let Some((value, is_flag)) = self.read(entry).as_ref().map(value_of) else {
                continue;
            };
            let wanted = Wanted(sort::FLAG_PROPERTY | sort::NUMBER_PROPERTY, "a property");
            let meant = super::names::Scope::resolve(&self.ids, name, wanted, &|| span);
            let Ok(meant) = meant.map_err(|problem| self.report(*problem)) else {
                continue;
            };
            let (own_sort, other) = match is_flag {
                true => (sort::FLAG_PROPERTY, "a whole number"),
                false => (sort::NUMBER_PROPERTY, "`true` or `false`"),
            };
            match meant.entity {
                Some(Entity::Property(id)) if id.built_in().is_some() => {
                    let message =
                        format!("{} is not one of the world's `properties`", Quoted(name));
                    let problem = Problem::new(Code::WrongSort, span, message);
                    self.report(problem.help("a thing's own keys stand outside `has`"));
                }
                _ if meant.sorts & own_sort == 0 => {
                    let message = format!("{} must be {other}", Quoted(name));
                    let problem = Problem::new(Code::WrongType, entry.node.span(), message);
                    self.report(
                        problem.help("a property keeps the type that it has in `properties`"),
                    );
                }
                Some(Entity::Property(id)) => self.own_values.push((id, owner, value, entry.node)),
                _ => {}
            }
        }
    }

    /// Gives each owner its own values, and a variable for each that can change.
    pub(super) fn store_properties(&mut self, world: &mut Adventure) {
        for (id, owner, value, node) in std::mem::take(&mut self.own_values) {
            self.check_bounds(&world.properties[id].declared, value, node);
            world.properties[id]
                .own
                .insert(owner, Stored::Constant(value));
        }
        if world.edition == Edition::One {
            return;
        }
        let set = world.effects().filter_map(|effect| match *effect {
            Effect::SetProperty(property, operand, _) => Some((property, operand)),
            _ => None,
        });
        let asked = |operand| {
            matches!(operand, Operand::Thing(thing) if !world.things[thing].initial.is_empty())
                || self
                    .properties_read
                    .contains(&(PropertyId::moved(), operand))
        };
        let operands = world.things.ids().map(Operand::Thing).chain([
            Operand::Noun,
            Operand::Second,
            Operand::Actor,
        ]);
        let moved = operands
            .filter(|&operand| asked(operand))
            .map(|operand| (PropertyId::moved(), operand));
        let switches = world.things.iter().filter(|(_, it)| it.switch.is_some());
        let switches = switches.map(|(id, _)| (PropertyId::on(), Operand::Thing(id)));
        // Every `room of` stands for the same rooms.
        let widened = set
            .chain(moved)
            .chain(switches)
            .map(|(property, operand)| match operand {
                Operand::RoomOf(_) => (property, Operand::Here),
                other => (property, other),
            });
        let mut seen = FxHashSet::default();
        let most = world.variables.len() + MOST_PROPERTY_VARIABLES;
        for (id, operand) in Vec::from_iter(widened.filter(|&change| seen.insert(change))) {
            for owner in world.owners(operand) {
                let Stored::Constant(initial) = world.property(id, owner) else {
                    continue;
                };
                if world.variables.len() == most {
                    return self.report_too_many_values();
                }
                let declared = &world.properties[id].declared;
                let variable = world.variables.push(Variable {
                    id: [&declared.id, owner.id(world)].join(OF).into(),
                    was: Box::default(),
                    initial,
                    ..*declared
                });
                world.properties[id]
                    .own
                    .insert(owner, Stored::Variable(variable));
            }
        }
    }

    fn report_too_many_values(&mut self) {
        let message = format!(
            "more than the limit of {MOST_PROPERTY_VARIABLES} values of properties can change"
        );
        let span = self
            .root
            .get("properties")
            .map_or(self.root.span(), Node::key_span);
        let help = "an effect on `noun` counts once for every thing; name the things, or use fewer properties";
        self.report(Problem::new(Code::TooLarge, span, message).help(help));
    }
}

/// The value, and whether it is a flag.
fn value_of(written: &InitialValue) -> (i64, bool) {
    match written {
        InitialValue::Flag(flag) => ((*flag).into(), true),
        InitialValue::Number(number) => (number.0, false),
    }
}
