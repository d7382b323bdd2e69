//! Whether a condition holds.

use rustc_hash::FxHashMap;

use super::{Place, Sense, View};
use crate::world::logic::{Condition, Operand, Property};
use crate::world::{Owner, Placement, RoomId, ThingId};

/// What evaluation needs besides the state.
struct Evaluation<'a> {
    chance: &'a mut dyn FnMut(u32) -> bool,
    darkness: &'a mut Darkness,
}

/// The darkness of the rooms asked about so far.
///
/// `dark` and `light` may themselves ask what is dark. A room that is being worked out counts as
/// lit, which ends any circle, and no room is worked out twice.
#[derive(Default)]
pub(super) struct Darkness {
    in_progress: smallvec::SmallVec<[RoomId; 4]>,
    known: FxHashMap<RoomId, bool>,
}

/// A longer chain of rooms whose darkness depends on the next ends in light, to spare the stack.
const LONGEST_CHAIN_OF_DARKNESS: usize = 64;

impl Darkness {
    pub(super) fn of(&mut self, view: View<'_>, room: RoomId) -> bool {
        let Some(condition) = &view.world.rooms[room].dark else {
            return false;
        };
        if let Some(&dark) = self.known.get(&room) {
            return dark;
        }
        if self.in_progress.contains(&room) || self.in_progress.len() == LONGEST_CHAIN_OF_DARKNESS {
            return false;
        }
        self.in_progress.push(room);
        // What can be seen must not depend on what the player typed.
        let view = View::new(view.world, view.state);
        let mut evaluation = Evaluation {
            chance: &mut |_| false,
            darkness: self,
        };
        let dark = evaluation.holds(view, condition) && !evaluation.has_light(view, room);
        self.in_progress.pop();
        if !self.in_progress.is_empty() {
            self.known.insert(room, dark);
        }
        dark
    }
}

impl Evaluation<'_> {
    fn holds(&mut self, view: View<'_>, condition: &Condition) -> bool {
        match condition {
            Condition::Constant(value) => *value,
            Condition::Flag(variable) => view.state.variable(*variable) != 0,
            Condition::Not(inner) => !self.holds(view, inner),
            Condition::All(parts) => parts.iter().all(|part| self.holds(view, part)),
            Condition::Any(parts) => parts.iter().any(|part| self.holds(view, part)),
            Condition::Compare(left, comparison, right) => {
                let sums = view.sum(left).zip(view.sum(right));
                sums.is_some_and(|(left, right)| comparison.holds(left, right))
            }
            Condition::In(inner, outer) => view.is_in(*inner, *outer),
            Condition::Is(operand, property) => self.has(view, *operand, *property),
            Condition::Same(one, other) => {
                (view.thing_of(*one)).is_some_and(|one| view.thing_of(*other) == Some(one))
            }
            Condition::Chance(per_cent) => (self.chance)(*per_cent),
        }
    }

    fn has(&mut self, view: View<'_>, operand: Operand, property: Property) -> bool {
        let id = view.thing_of(operand);
        let thing = id.map(|id| view.state.thing(id));
        match property {
            Property::Open => thing.is_some_and(|thing| thing.open) && view.can_be_open(operand),
            Property::Locked => thing.is_some_and(|thing| thing.locked),
            Property::Worn => thing.is_some_and(|thing| thing.worn),
            Property::Dead => thing.is_some_and(|thing| thing.dead),
            Property::Visited => view.any_room_of(operand, |room| view.state.is_visited(room)),
            Property::Dark => view.any_room_of(operand, |room| self.darkness.of(view, room)),
            Property::Near => id.is_some_and(|id| {
                view.is_in_sight_unless(id, || self.darkness.of(view, view.here()))
                    && view.barrier(id, Sense::Touch).is_none()
            }),
            Property::Held => thing.is_some_and(|thing| thing.place == Place::Player),
            Property::Offstage => id.is_some_and(|id| {
                view.state.thing(view.state.outermost(id)).place == Place::Offstage
            }),
            Property::Has(property) => match id {
                Some(id) => view.has(id, property),
                None => {
                    view.any_room_of(operand, |room| view.value(property, Owner::Room(room)) != 0)
                }
            },
        }
    }

    fn has_light(&mut self, view: View<'_>, room: RoomId) -> bool {
        let mut lit = false;
        let mut look_at = |thing: ThingId| {
            lit = lit
                || view.world.things[thing]
                    .light
                    .as_ref()
                    .is_some_and(|shines| self.holds(view, shines));
        };
        // Each step of `take all` asks this, so a crowded room is not searched for a few lights.
        let lights = &view.world.index().lights;
        let lying = view.state.things_at(Place::Room(room));
        let mut nearby = lying.chain(view.state.things_at(Place::Player));
        if view.state.hero.seat.is_some() || nearby.nth(lights.len()).is_some() {
            let is_near = |&light: &ThingId| {
                let is_with_player =
                    || room == view.here() && view.barrier(light, Sense::Sight).is_none();
                view.is_in_room(light, room)
                    && (view.is_exposed(light, Sense::Sight) || is_with_player())
            };
            lights.iter().copied().filter(is_near).for_each(look_at);
        } else {
            if room == view.here() {
                view.each_thing_at_hand(&mut look_at);
            }
            view.each_thing_lying_in(room, look_at);
        }
        lit
    }
}

impl View<'_> {
    /// For a condition with no `chance` in it.
    pub(crate) fn holds(self, condition: &Condition) -> bool {
        self.holds_by(condition, &mut |_| false)
    }

    /// `chance` is asked about each `chance` that evaluation reaches.
    pub(crate) fn holds_by(
        self,
        condition: &Condition,
        chance: &mut dyn FnMut(u32) -> bool,
    ) -> bool {
        Evaluation {
            chance,
            darkness: &mut Darkness::default(),
        }
        .holds(self, condition)
    }

    /// Whether some dice would give the condition this value.
    pub(crate) fn can_be(self, condition: &Condition, value: bool) -> bool {
        match (condition, value) {
            (Condition::Chance(per_cent), true) => *per_cent > 0,
            (Condition::Chance(per_cent), false) => *per_cent < 100,
            (Condition::Not(inner), _) => self.can_be(inner, !value),
            (Condition::All(parts), true) | (Condition::Any(parts), false) => {
                parts.iter().all(|part| self.can_be(part, value))
            }
            (Condition::All(parts), false) | (Condition::Any(parts), true) => {
                parts.iter().any(|part| self.can_be(part, value))
            }
            (certain, _) => self.holds(certain) == value,
        }
    }

    pub(crate) fn thing_of(self, operand: Operand) -> Option<ThingId> {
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

    /// The one room that the operand stands for.
    pub(super) fn room_of(self, operand: Operand) -> Option<RoomId> {
        let thing = match operand {
            Operand::Here => return Some(self.here()),
            Operand::Room(room) => return Some(room),
            Operand::RoomOf(named) => self.thing_of(named.into())?,
            Operand::Player
            | Operand::Noun
            | Operand::Second
            | Operand::Actor
            | Operand::Thing(_)
            | Operand::Region(_) => return None,
        };
        match self.state.thing(self.state.outermost(thing)).place {
            Place::Room(room) => Some(room),
            // A thing of many rooms has one only while the player is with it.
            _ => Some(self.here()).filter(|&here| self.is_in_room(thing, here)),
        }
    }

    fn can_be_open(self, operand: Operand) -> bool {
        let thing = self
            .thing_of(operand)
            .map(|thing| &self.world.things[thing]);
        thing.is_some_and(|thing| thing.lid.is_some() || thing.storage.is_some())
    }

    pub(super) fn any_room_of(self, operand: Operand, test: impl FnMut(RoomId) -> bool) -> bool {
        match operand {
            Operand::Region(region) => self.world.regions[region].rooms.iter().copied().any(test),
            one => self.room_of(one).is_some_and(test),
        }
    }

    pub(super) fn is_in(self, inner: Operand, outer: Operand) -> bool {
        let encloses = |room: RoomId| match outer {
            Operand::Region(region) => self.world.regions[region].contains(room),
            _ => self.any_room_of(outer, |other| other == room),
        };
        if let (Operand::Player, Some(holder)) = (inner, self.thing_of(outer)) {
            return self.is_around_player(holder);
        }
        let Some(thing) = self.thing_of(inner) else {
            return self.any_room_of(
                if inner == Operand::Player {
                    Operand::Here
                } else {
                    inner
                },
                encloses,
            );
        };
        if let Some(holder) = self.thing_of(outer) {
            return self.surroundings(thing).any(|other| other == holder);
        }
        match self.state.thing(self.state.outermost(thing)).place {
            Place::Player => outer == Operand::Player || encloses(self.here()),
            Place::Room(room) => encloses(room),
            Place::Spread => self.any_room_of(outer, |room| self.is_in_room(thing, room)),
            Place::Offstage | Place::Inside(_) => false,
        }
    }

    /// At any depth, and counting what the player carries.
    pub(crate) fn is_in_room(self, thing: ThingId, room: RoomId) -> bool {
        let outermost = self.state.outermost(thing);
        match (
            self.state.thing(outermost).place,
            self.world.things[outermost].at,
        ) {
            (Place::Player, _) => room == self.here(),
            (Place::Room(own), _) => room == own,
            (Place::Spread, Placement::Spread(region)) => self.world.regions[region].contains(room),
            _ => false,
        }
    }
}
