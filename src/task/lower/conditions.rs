//! Conditions and sums as expressions.

use super::Symbolic;
use super::view::{Rooms, Through};
use crate::adventure::Place;
use crate::task::{Aspect, Expr};
use crate::world::logic::{Comparison, Condition, Number, Operand, Property, Term};
use crate::world::{Area, Id, RoomId, RuleId, ThingId};

impl Symbolic<'_> {
    pub(super) fn holds_if_any(&mut self, condition: Option<&Condition>) -> Expr {
        condition.map_or(Expr::TRUE, |condition| self.holds(condition))
    }

    /// For a condition with no `chance` in it.
    pub(super) fn holds(&mut self, condition: &Condition) -> Expr {
        self.holds_by(condition, None)
    }

    /// Each `chance` rolls a die of the rule's own.
    pub(super) fn holds_by(&mut self, condition: &Condition, rule: Option<RuleId>) -> Expr {
        let mut each = |parts: &[Condition]| {
            Vec::from_iter(parts.iter().map(|part| self.holds_by(part, rule)))
        };
        match condition {
            Condition::Constant(value) => (*value).into(),
            Condition::Flag(variable) => self.store.get(Aspect::Variable(*variable)),
            Condition::Not(inner) => !self.holds_by(inner, rule),
            Condition::All(parts) => {
                let parts = each(parts);
                self.store.all(parts)
            }
            Condition::Any(parts) => {
                let parts = each(parts);
                self.store.any(parts)
            }
            Condition::Compare(left, comparison, right) => self.compare(left, *comparison, right),
            Condition::In(inner, outer) => self.is_in(*inner, *outer),
            Condition::Is(operand, property) => self.has(*operand, *property),
            Condition::Chance(per_cent) => match (per_cent, rule) {
                (0, _) | (_, None) => Expr::FALSE,
                (100.., _) => Expr::TRUE,
                (_, Some(rule)) => self.store.roll(rule.index() as u64, 1),
            },
        }
    }

    fn compare(&mut self, left: &[Term], comparison: Comparison, right: &[Term]) -> Expr {
        let (left, right) = (self.sum(left), self.sum(right));
        let difference = self.store.sum([(left, 1), (right, -1)]);
        match comparison {
            Comparison::Equal => self.store.is(difference, 0),
            Comparison::NotEqual => !self.store.is(difference, 0),
            Comparison::Less => !self.store.at_most(right, left),
            Comparison::AtMost => self.store.at_most(left, right),
            Comparison::Greater => !self.store.at_most(left, right),
            Comparison::AtLeast => self.store.at_most(right, left),
        }
    }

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
            Number::Turns => self.store.get(Aspect::Turns),
        }
    }

    pub(super) fn thing_of(&self, operand: Operand) -> Option<ThingId> {
        match operand {
            Operand::Thing(thing) => Some(thing),
            Operand::Noun => self.noun,
            Operand::Player | Operand::Here | Operand::Room(_) | Operand::Region(_) => None,
        }
    }

    pub(super) fn rooms_of(&mut self, operand: Operand) -> Option<Rooms> {
        match operand {
            Operand::Here => Some(Rooms::One(self.here())),
            Operand::Room(room) => Some(Rooms::One(self.number_of(Place::Room(room)))),
            Operand::Region(region) => Some(Rooms::Region(region)),
            Operand::Player | Operand::Noun | Operand::Thing(_) => None,
        }
    }

    fn any_room_of(&mut self, operand: Operand, test: impl Fn(&mut Self, Expr) -> Expr) -> Expr {
        match self.rooms_of(operand) {
            None => Expr::FALSE,
            Some(Rooms::One(room)) => test(self, room),
            Some(Rooms::Region(region)) => {
                let each = self.world.regions[region].rooms.iter().map(|&room| {
                    let room = self.number_of(Place::Room(room));
                    test(self, room)
                });
                let each = Vec::from_iter(each);
                self.store.any(each)
            }
        }
    }

    fn has(&mut self, operand: Operand, property: Property) -> Expr {
        let thing = self.thing_of(operand);
        let can_be_open = |id: &ThingId| {
            let thing = &self.world.things[*id];
            thing.lid.is_some() || thing.storage.is_some()
        };
        let aspect = match (property, operand) {
            (Property::Open, _) => thing.filter(can_be_open).map(Aspect::Open),
            (Property::Locked, _) => thing.map(Aspect::Locked),
            (Property::Worn, _) => thing.map(Aspect::Worn),
            (Property::Dead, _) => thing.map(Aspect::Dead),
            (Property::Visited, Operand::Region(region)) => {
                Some(Aspect::Visited(Area::Region(region)))
            }
            (Property::Visited, _) => return self.any_room_of(operand, Self::is_visited),
            (Property::Dark, _) => return self.any_room_of(operand, Self::is_dark),
        };
        aspect.map_or(Expr::FALSE, |aspect| self.store.get(aspect))
    }

    fn is_visited(&mut self, room: Expr) -> Expr {
        let (first, last) = self.store.range(room);
        let each = (first..=last.min(self.world.rooms.len() as i64 - 1)).map(|number| {
            let is_it = self.store.is(room, number);
            let visited = self
                .store
                .get(Aspect::Visited(Area::Room(RoomId::new(number as usize))));
            self.store.and(is_it, visited)
        });
        let each = Vec::from_iter(each);
        self.store.any(each)
    }

    fn is_in(&mut self, inner: Operand, outer: Operand) -> Expr {
        match (
            self.thing_of(inner),
            self.thing_of(outer),
            self.rooms_of(outer),
        ) {
            (None, _, None) => Expr::FALSE,
            (None, _, Some(rooms)) => {
                let inner = if inner == Operand::Player {
                    Operand::Here
                } else {
                    inner
                };
                self.any_room_of(inner, |turn, room| turn.is_among(room, rooms))
            }
            (Some(thing), Some(holder), _) => self.is_inside(thing, holder),
            (Some(thing), None, Some(rooms)) => self.is_in_rooms(thing, rooms, Through::All),
            (Some(thing), None, None) if outer == Operand::Player => {
                self.is_carried(thing, Through::All)
            }
            (Some(_), None, None) => Expr::FALSE,
        }
    }

    /// At any depth.
    pub(super) fn is_inside(&mut self, thing: ThingId, holder: ThingId) -> Expr {
        if thing == holder {
            return Expr::FALSE;
        }
        self.encloses(holder, thing)
    }
}
