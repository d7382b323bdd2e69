//! What the player can see, and what they can reach.

use super::{Action, Place, View};
use crate::world::{RoomId, Thing, ThingId};

/// A way of getting at things, which some holders bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sense {
    Sight,
    /// Of what is in sight anyway.
    Touch,
    /// Both of these.
    Access,
}

impl Sense {
    /// Whether the sense gets into the holder. `None` if it does while that is open.
    #[inline]
    pub(crate) fn passes(self, holder: &Thing) -> Option<bool> {
        match self {
            Sense::Touch if !holder.can_bar_reach() => Some(true),
            Sense::Sight if holder.transparent => Some(true),
            _ if holder.storage.is_none() => Some(false),
            Sense::Sight | Sense::Touch | Sense::Access => None,
        }
    }
}

impl View<'_> {
    #[inline]
    pub(super) fn lets_through(self, holder: ThingId, sense: Sense) -> bool {
        let always = sense.passes(&self.world.things[holder]);
        always.unwrap_or_else(|| self.state.thing(holder).open)
    }

    /// Whether one can see what is in or on the thing.
    #[inline]
    pub(crate) fn shows_contents(self, thing: ThingId) -> bool {
        self.lets_through(thing, Sense::Sight)
    }

    /// The same for a thing in sight, which the player may be shut in.
    #[inline]
    pub(crate) fn sees_into(self, thing: ThingId) -> bool {
        self.shows_contents(thing) || self.enclosure(Sense::Sight) == Some(thing)
    }

    /// What the thing is a part of, unless a rule has taken it off.
    #[inline]
    pub(crate) fn whole_of(self, thing: ThingId) -> Option<ThingId> {
        match self.state.thing(thing).place {
            Place::Inside(holder) if self.world.things[thing].is_part_of(holder) => Some(holder),
            _ => None,
        }
    }

    /// Whether descriptions and `all` take notice of the thing.
    #[inline]
    pub(crate) fn is_on_lists(self, thing: ThingId) -> bool {
        !self.world.things[thing].scenery && self.whole_of(thing).is_none()
    }

    /// What the thing is in or on, at any depth, from the inside out.
    #[inline]
    pub(super) fn surroundings(self, thing: ThingId) -> impl Iterator<Item = ThingId> {
        let links = self
            .state
            .holders(thing)
            .zip(self.state.holders(thing).skip(1));
        links.filter_map(move |(inner, holder)| {
            (!self.world.things[inner].is_part_of(holder)).then_some(holder)
        })
    }

    /// The innermost container that shuts the player in.
    #[inline(always)]
    pub(crate) fn enclosure(self, sense: Sense) -> Option<ThingId> {
        self.find_around_player(|holder| {
            self.world.things[holder].is_container() && !self.lets_through(holder, sense)
        })
    }

    /// What stands between the player and a thing in their room.
    #[inline]
    pub(super) fn barrier(self, thing: ThingId, sense: Sense) -> Option<ThingId> {
        let (enclosure, mut inner) = (self.enclosure(sense), thing);
        while Some(inner) != enclosure {
            let holder = match self.state.thing(inner).place {
                Place::Inside(holder) => holder,
                Place::Player => return None,
                Place::Offstage | Place::Room(_) | Place::Spread => return enclosure,
            };
            let is_part = self.world.things[inner].is_part_of(holder);
            if Some(holder) != enclosure && !is_part && !self.lets_through(holder, sense) {
                return Some(holder);
            }
            inner = holder;
        }
        None
    }

    /// What keeps the player's hands from one of the action's things.
    #[inline]
    pub(super) fn barrier_to(self, action: Action) -> Option<ThingId> {
        self.world
            .index()
            .has_barriers
            .then(|| self.find_barrier_to(action))?
    }

    #[cold]
    fn find_barrier_to(self, action: Action) -> Option<ThingId> {
        let mut things = action
            .things()
            .filter(|_| !action.verb.is_remote(self.world));
        things.find_map(|thing| self.barrier(thing, Sense::Touch))
    }

    /// Whether the sense gets at the thing from outside all that holds it.
    #[inline]
    pub(super) fn is_exposed(self, thing: ThingId, sense: Sense) -> bool {
        (self.surroundings(thing)).all(|holder| self.lets_through(holder, sense))
    }

    /// Whether the player can see the room itself, with its exits and who comes and goes.
    #[inline]
    pub(crate) fn sees_room(self) -> bool {
        self.enclosure(Sense::Sight).is_none() && !self.is_dark(self.here())
    }

    /// Calls `visit` on all that light would show in a room, apart from what the player carries.
    #[inline]
    pub(crate) fn each_thing_lying_in(self, room: RoomId, mut visit: impl FnMut(ThingId)) {
        for thing in self.state.things_at(Place::Room(room)) {
            self.each_shown_by(thing, &mut visit);
        }
        for thing in self.world.index().spread_over(room) {
            if self.state.thing(thing).place == Place::Spread {
                self.each_shown_by(thing, &mut visit);
            }
        }
    }

    /// Calls `visit` on all that is carried, and not hidden in the bag.
    #[inline]
    pub(crate) fn each_thing_at_hand(self, mut visit: impl FnMut(ThingId)) {
        for thing in self.state.things_at(Place::Player) {
            self.each_shown_by(thing, &mut visit);
        }
    }

    /// Calls `visit` on the thing, then on its parts and on what can be seen in it, depth first.
    #[inline(always)]
    pub(crate) fn each_shown_by(self, thing: ThingId, visit: &mut impl FnMut(ThingId)) {
        visit(thing);
        if self.state.things_at(Place::Inside(thing)).next().is_some() {
            self.each_within(thing, self.shows_contents(thing), visit);
        }
    }

    fn each_within(self, holder: ThingId, shows_contents: bool, visit: &mut impl FnMut(ThingId)) {
        for inner in self.state.things_at(Place::Inside(holder)) {
            if shows_contents || self.world.things[inner].is_part_of(holder) {
                self.each_shown_by(inner, visit);
            }
        }
    }

    /// Calls `visit` on all that the player can name and does not carry. In the dark, that is only
    /// what they are in or on, unless they grope.
    #[inline]
    pub(crate) fn each_thing_around(self, mut visit: impl FnMut(ThingId)) {
        if !self.world.player.gropes && self.is_dark(self.here()) {
            let is_felt = |&holder: &ThingId| self.barrier(holder, Sense::Sight).is_none();
            self.around_player().filter(is_felt).for_each(visit);
        } else if let Some(enclosure) = self.enclosure(Sense::Sight) {
            visit(enclosure);
            self.each_within(enclosure, true, &mut visit);
        } else {
            self.each_thing_lying_in(self.here(), visit);
        }
    }

    /// Calls `visit` on all that the player can name: first the room's things, then their own.
    #[inline]
    pub(crate) fn each_thing_in_sight(self, mut visit: impl FnMut(ThingId)) {
        self.each_thing_around(&mut visit);
        self.each_thing_at_hand(visit);
    }

    pub(crate) fn things_in_sight(self) -> Vec<ThingId> {
        let mut things = Vec::new();
        self.each_thing_in_sight(|thing| things.push(thing));
        things
    }

    pub(crate) fn is_in_sight(self, thing: ThingId) -> bool {
        self.is_in_sight_unless(thing, || self.is_dark(self.here()))
    }

    #[inline]
    pub(super) fn is_in_sight_unless(self, thing: ThingId, is_dark: impl FnOnce() -> bool) -> bool {
        self.barrier(thing, Sense::Sight).is_none()
            && (self.state.is_carried(thing)
                || self.is_around_player(thing)
                || (self.is_in_room(thing, self.here())
                    && (self.world.player.gropes || !is_dark())))
    }

    /// Whether the thing is carried, and not shut away in the bag.
    #[inline]
    pub(crate) fn is_at_hand(self, thing: ThingId) -> bool {
        match self.state.thing(thing).place {
            Place::Inside(_) => {
                self.state.is_carried(thing) && self.is_exposed(thing, Sense::Access)
            }
            place => place == Place::Player,
        }
    }
}
