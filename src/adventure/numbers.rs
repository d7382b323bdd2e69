//! Sums, properties and counts.

use super::{Place, View};
use crate::world::logic::{Number, Operand, Term};
use crate::world::{Kind, Owner, PropertyId, Stored, ThingId};

impl View<'_> {
    /// Wide enough that no sum in a file can overflow it. `None` if one of its numbers is missing.
    pub(crate) fn sum(self, terms: &[Term]) -> Option<i128> {
        let value = |term: &Term| {
            let value = i128::from(self.number(term.number)?);
            Some(if term.negative { -value } else { value })
        };
        terms.iter().map(value).sum()
    }

    pub(crate) fn number(self, number: Number) -> Option<i64> {
        Some(match number {
            Number::Literal(value) => value,
            Number::Variable(variable) => self.state.variable(variable),
            Number::Health => self.state.hero.health,
            Number::Score => self.state.score(),
            Number::Turns => self.state.hero.turns,
            Number::Typed => self.number?.into(),
            Number::Of(property, operand) => self.value(property, self.owner(operand)?),
            Number::Count(property, operand) => self.items_in(operand, property)?.len() as i64,
        })
    }

    pub(crate) fn owner(self, operand: Operand) -> Option<Owner> {
        let thing = self.thing_of(operand).map(Owner::Thing);
        thing.or_else(|| self.room_of(operand).map(Owner::Room))
    }

    pub(crate) fn value(self, property: PropertyId, owner: Owner) -> i64 {
        match self.world.property(property, owner) {
            Stored::Constant(value) => value,
            Stored::Variable(variable) => self.state.variable(variable),
        }
    }

    pub(super) fn has(self, thing: ThingId, property: PropertyId) -> bool {
        self.value(property, Owner::Thing(thing)) != 0
    }

    /// At any depth, and in the order of the file. `None` if `outer` is missing.
    pub(super) fn items_in(
        self,
        outer: Operand,
        property: Option<PropertyId>,
    ) -> Option<Vec<ThingId>> {
        if !matches!(outer, Operand::Player | Operand::Region(_)) {
            self.owner(outer)?;
        }
        let mut roots = Vec::from_iter(self.thing_of(outer));
        roots.extend(self.state.things_at(Place::Player));
        self.any_room_of(outer, |room| {
            roots.extend(self.state.things_at(Place::Room(room)));
            roots.extend(self.world.index().spread_over(room));
            false
        });
        let nearby = roots.iter().flat_map(|&root| self.state.tree(root));
        let mut items = Vec::from_iter(nearby.filter(|&id| {
            matches!(self.world.things[id].kind, Kind::Item)
                && property.is_none_or(|property| self.has(id, property))
                && self.is_in(Operand::Thing(id), outer)
        }));
        items.sort_unstable();
        items.dedup();
        Some(items)
    }
}
