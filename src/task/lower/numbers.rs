//! Sums, properties and counts as expressions.

use super::Symbolic;
use super::view::Rooms;
use crate::task::{Aspect, Expr};
use crate::world::logic::{Number, Operand, Term};
use crate::world::{Kind, Owner, PropertyId, Stored, ThingId};

impl Symbolic<'_> {
    pub(super) fn sum(&mut self, terms: &[Term]) -> Expr {
        let signed = |term: &Term| (self.number(term.number), if term.negative { -1 } else { 1 });
        let terms = Vec::from_iter(terms.iter().map(signed));
        self.store.sum(terms)
    }

    pub(super) fn number(&mut self, number: Number) -> Expr {
        let mut sum = |parts: [(Aspect, i64); 2]| {
            let parts = parts.map(|(aspect, sign)| (self.store.get(aspect), sign));
            self.store.sum(parts)
        };
        match number {
            Number::Health => sum([(Aspect::MaxHealth, 1), (Aspect::Wounds, -1)]),
            Number::Score => sum([(Aspect::Points, 1), (Aspect::Worth, 1)]),
            Number::Literal(value) => self.store.constant(value),
            Number::Variable(variable) => self.store.get(Aspect::Variable(variable)),
            Number::Typed => self.store.constant(self.typed_number.unwrap_or(0).into()),
            Number::Turns => self.store.get(Aspect::Turns),
            Number::Of(property, operand) => {
                let each =
                    Vec::from_iter(self.owners(operand).into_iter().map(|(is_it, owner)| {
                        let value = self.value(property, owner);
                        (self.store.choose(is_it, value, Expr::FALSE), 1)
                    }));
                self.store.sum(each)
            }
            Number::Count(property, outer) => {
                let items = self.items_in(outer, property);
                self.store
                    .sum(items.into_iter().map(|(counts, _)| (counts, 1)))
            }
        }
    }

    /// The thing or the rooms that the operand may be, each with whether it is.
    pub(super) fn owners(&mut self, operand: Operand) -> Vec<(Expr, Owner)> {
        match (self.thing_of(operand), self.rooms_of(operand)) {
            (Some(thing), _) => vec![(Expr::TRUE, Owner::Thing(thing))],
            (None, Some(Rooms::One(room))) => {
                let cases = self.cases_of(room).into_iter();
                cases
                    .map(|(is_it, room)| (is_it, Owner::Room(room)))
                    .collect()
            }
            (None, Some(Rooms::Region(_)) | None) => Vec::new(),
        }
    }

    pub(super) fn value(&mut self, property: PropertyId, owner: Owner) -> Expr {
        match self.world.property(property, owner) {
            Stored::Constant(value) => self.store.constant(value),
            Stored::Variable(variable) => self.store.get(Aspect::Variable(variable)),
        }
    }

    /// Each item that may be in `outer` and have the property, with whether it is and has.
    pub(super) fn items_in(
        &mut self,
        outer: Operand,
        property: Option<PropertyId>,
    ) -> Vec<(Expr, ThingId)> {
        let things = self.world.things.iter();
        let items = things.filter(|(_, thing)| matches!(thing.kind, Kind::Item));
        let each = items.map(|(id, _)| {
            let has = property.map_or(Expr::TRUE, |property| {
                self.value(property, Owner::Thing(id))
            });
            (
                self.provided(has, |turn| turn.is_in(Operand::Thing(id), outer)),
                id,
            )
        });
        each.filter(|item| item.0 != Expr::FALSE).collect()
    }
}
