//! Conditions and sums as expressions.

use super::Symbolic;
use super::view::{Rooms, Through};
use crate::adventure::Place;
use crate::task::{Aspect, Expr};
use crate::world::logic::{Comparison, Condition, Number, Operand, Property, Term};
use crate::world::{Area, Id, Owner, RoomId, RuleId, ThingId};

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
            Condition::Compare(left, comparison, right) => {
                let exist = self.has_numbers(left.iter().chain(right));
                self.provided(exist, |turn| turn.compare(left, *comparison, right))
            }
            Condition::In(inner, outer) => {
                let exist = self.all_exist([*inner, *outer]);
                self.provided(exist, |turn| turn.is_in(*inner, *outer))
            }
            Condition::Is(operand, property) => {
                let exists = self.all_exist([*operand]);
                self.provided(exists, |turn| turn.has(*operand, *property))
            }
            Condition::Same(one, other) => {
                let one = self.thing_of(*one);
                (one.is_some() && one == self.thing_of(*other)).into()
            }
            Condition::Chance(per_cent) => match (per_cent, rule) {
                (0, _) | (_, None) => Expr::FALSE,
                (100.., _) => Expr::TRUE,
                (_, Some(rule)) => {
                    let is_own = self.world.edition == crate::world::Edition::Two;
                    self.store.roll_chance(rule, *per_cent, is_own)
                }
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

    /// Whether none of the numbers is missing.
    pub(super) fn has_numbers<'t>(
        &mut self,
        terms: impl Iterator<Item = &'t Term> + Clone,
    ) -> Expr {
        if self.typed_number.is_none() && terms.clone().any(|term| term.number == Number::Typed) {
            return Expr::FALSE;
        }
        self.all_exist(terms.filter_map(|term| term.number.operand()))
    }

    /// Whether none of the operands is missing. All that takes an operand presumes so.
    pub(super) fn all_exist(&mut self, operands: impl IntoIterator<Item = Operand>) -> Expr {
        let each = Vec::from_iter(operands.into_iter().map(|operand| match operand {
            Operand::Noun | Operand::Second | Operand::Actor => {
                self.thing_of(operand).is_some().into()
            }
            Operand::RoomOf(named) => {
                (self.thing_of(named.into())).map_or(Expr::FALSE, |thing| self.room_of(thing).0)
            }
            Operand::Player
            | Operand::Here
            | Operand::Thing(_)
            | Operand::Room(_)
            | Operand::Region(_) => Expr::TRUE,
        }));
        self.store.all(each)
    }

    pub(super) fn thing_of(&self, operand: Operand) -> Option<ThingId> {
        match operand {
            Operand::Thing(thing) => Some(thing),
            Operand::Noun => self.noun,
            Operand::Second => self.second,
            Operand::Actor => self.actor,
            Operand::Player
            | Operand::Here
            | Operand::Room(_)
            | Operand::Region(_)
            | Operand::RoomOf(_) => None,
        }
    }

    pub(super) fn rooms_of(&mut self, operand: Operand) -> Option<Rooms> {
        match operand {
            Operand::Here => Some(Rooms::One(self.here())),
            Operand::Room(room) => Some(Rooms::One(self.number_of(Place::Room(room)))),
            Operand::Region(region) => Some(Rooms::Region(region)),
            Operand::RoomOf(named) => {
                Some(Rooms::One(self.room_of(self.thing_of(named.into())?).1))
            }
            Operand::Player
            | Operand::Noun
            | Operand::Second
            | Operand::Actor
            | Operand::Thing(_) => None,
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
            (Property::Near, _) => return thing.map_or(Expr::FALSE, |id| self.is_near(id)),
            (Property::Held, _) => {
                return thing.map_or(Expr::FALSE, |id| self.is_at(id, Place::Player));
            }
            (Property::Offstage, _) => {
                let is_offstage = |turn: &mut Self, outer| turn.is_at(outer, Place::Offstage);
                return thing.map_or(Expr::FALSE, |id| {
                    self.outwards(id, Through::All, &is_offstage)
                });
            }
            (Property::Has(property), _) => {
                let owners = match operand {
                    Operand::Region(region) => {
                        let rooms = self.world.regions[region].rooms.iter();
                        Vec::from_iter(rooms.map(|&room| (Expr::TRUE, Owner::Room(room))))
                    }
                    _ => self.owners(operand),
                };
                let each = Vec::from_iter(owners.into_iter().map(|(is_it, owner)| {
                    let has = self.value(property, owner);
                    self.store.and(is_it, has)
                }));
                return self.store.any(each);
            }
        };
        aspect.map_or(Expr::FALSE, |aspect| self.store.get(aspect))
    }

    fn is_visited(&mut self, room: Expr) -> Expr {
        let each = self.cases_of(room).into_iter().map(|(is_it, room)| {
            let visited = self.store.get(Aspect::Visited(Area::Room(room)));
            self.store.and(is_it, visited)
        });
        let each = Vec::from_iter(each);
        self.store.any(each)
    }

    /// Each room that the expression may be, with whether it is.
    pub(super) fn cases_of(&mut self, room: Expr) -> Vec<(Expr, RoomId)> {
        let (first, last) = self.store.range(room);
        let numbers = first..=last.min(self.world.rooms.len() as i64 - 1);
        Vec::from_iter(
            numbers.map(|number| (self.store.is(room, number), RoomId::new(number as usize))),
        )
    }

    pub(super) fn is_in(&mut self, inner: Operand, outer: Operand) -> Expr {
        match (
            self.thing_of(inner),
            self.thing_of(outer),
            self.rooms_of(outer),
        ) {
            (None, Some(holder), _) if inner == Operand::Player => self.is_around_player(holder),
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
}
