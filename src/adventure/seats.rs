//! The player in or on a thing, which is then their seat.
//!
//! A seat is always in the player's room, and one that they [could get in](View::can_seat).

use super::{Action, Place, Turn, View};
use crate::world::logic::{Named, Operand};
use crate::world::{ThingId, Verb};

impl View<'_> {
    /// The seat, and what that is in or on, from the inside out.
    #[inline]
    pub(crate) fn around_player(self) -> impl Iterator<Item = ThingId> {
        let seat = self.state.hero.seat.into_iter();
        seat.flat_map(move |seat| std::iter::once(seat).chain(self.surroundings(seat)))
    }

    /// The innermost of those of which the test holds. Bots ask at every step, mostly on foot.
    #[inline(always)]
    pub(super) fn find_around_player(self, test: impl Fn(ThingId) -> bool) -> Option<ThingId> {
        self.state.hero.seat?;
        self.find_around_seat(&test)
    }

    #[cold]
    fn find_around_seat(self, test: &dyn Fn(ThingId) -> bool) -> Option<ThingId> {
        self.around_player().find(|&holder| test(holder))
    }

    #[inline]
    pub(crate) fn is_around_player(self, thing: ThingId) -> bool {
        self.find_around_player(|holder| holder == thing).is_some()
    }

    /// What `go` takes along.
    #[inline]
    pub(crate) fn vehicle(self) -> Option<ThingId> {
        self.find_around_player(|holder| self.world.things[holder].vehicle.is_some())
    }

    /// Where getting out of a seat leads, if not to the floor.
    pub(crate) fn seat_around(self, seat: ThingId) -> Option<ThingId> {
        (self.surroundings(seat)).find(|&holder| self.world.things[holder].enterable)
    }

    /// Whether the thing is enterable, and is neither carried by anybody nor in a container that
    /// the player would not fit in.
    pub(crate) fn can_seat(self, id: ThingId) -> bool {
        let things = &self.world.things;
        let has_room = |holder: ThingId| things[holder].enterable || !things[holder].is_container();
        things[id].enterable
            && !self.state.is_carried(id)
            && self.surroundings(id).all(has_room)
            && !self
                .state
                .holders(id)
                .any(|holder| things[holder].receives_gifts())
    }

    /// Whether moving the thing would move the seat.
    #[inline]
    pub(super) fn bears_player(self, thing: ThingId) -> bool {
        (self.state.hero.seat).is_some_and(|seat| self.state.encloses(thing, seat))
    }
}

impl Turn<'_> {
    /// Puts the player in or on the thing, in whatever room it is. `None` if they cannot be there.
    pub(super) fn seat_player(&mut self, seat: ThingId) -> Option<()> {
        let view = self.view();
        let room = view.room_of(Operand::RoomOf(Named::Thing(seat)));
        let room = room.filter(|_| view.can_seat(seat))?;
        if room != view.here() {
            self.move_player(room);
        }
        self.state.hero.seat = Some(seat);
        Some(())
    }

    /// For a thing that bears the player and is about to move. They go along to a room, and are
    /// left behind otherwise.
    pub(super) fn carry_player(&mut self, place: Place) {
        let seat = self.state.hero.seat.take();
        if let Place::Room(room) = place {
            if room != self.state.hero.room {
                self.move_player(room);
            }
            self.state.hero.seat = seat;
        }
    }

    /// Gets out of one seat after another, as steps on the way to an action, until the player is
    /// in `last`.
    #[inline]
    pub(super) fn climb_out(&mut self, last: Option<ThingId>) -> Option<()> {
        while self.state.hero.seat != last {
            let seat = self.state.hero.seat?;
            let next = self.view().seat_around(seat);
            (self.first(Action::on(Verb::GET_OUT, seat)) && self.state.hero.seat == next)
                .then_some(())?;
        }
        Some(())
    }
}
