//! Characters that follow the player, keep to a route, or wander.

use smallvec::SmallVec;

use super::{Event, Place, Sense, Turn, View};
use crate::dice::stream;
use crate::world::logic::Condition;
use crate::world::{Mover, RegionId, Roaming, RoomId, ThingId};

impl Turn<'_> {
    /// Whatever the command named.
    fn holds_now(&self, condition: &Condition) -> bool {
        View::new(self.world, self.state).holds(condition)
    }

    /// Those who will come along if the player takes an exit now.
    #[inline]
    pub(super) fn followers(&self) -> SmallVec<[ThingId; 2]> {
        let view = self.view();
        let comes = |mover: &&Mover| {
            mover.follows.as_ref().is_some_and(|follows| {
                let id = mover.character;
                view.is_in_room(id, view.here())
                    && view.is_exposed(id, Sense::Access)
                    && !view.state.is_carried(id)
                    && self.holds_now(follows)
            })
        };
        self.world
            .movers
            .iter()
            .filter(comes)
            .map(|mover| mover.character)
            .collect()
    }

    #[inline]
    pub(super) fn bring(&mut self, followers: &[ThingId], room: RoomId) {
        for &follower in followers {
            self.move_thing(follower, Place::Room(room));
            self.tell(Event::Followed(follower));
        }
    }

    #[inline]
    pub(super) fn move_characters(&mut self) {
        for mover in &self.world.movers {
            if let Some(roaming) = &mover.roaming
                && let Place::Room(from) = self.state.thing(mover.character).place
                && self.is_due(mover)
                && let Some(to) = self.next_room(mover.character, roaming, from)
            {
                self.walk(mover.character, from, to);
            }
        }
    }

    fn is_due(&self, mover: &Mover) -> bool {
        !self.is_over()
            && self.state.hero.turns % i64::from(mover.every) == 0
            && mover
                .moves_if
                .iter()
                .all(|condition| self.holds_now(condition))
            && !mover
                .follows
                .iter()
                .any(|condition| self.holds_now(condition))
    }

    fn next_room(&mut self, character: ThingId, roaming: &Roaming, from: RoomId) -> Option<RoomId> {
        match roaming {
            Roaming::Route(rooms, stop) => {
                let next = (self.state.variable(*stop) + 1) % rooms.len() as i64;
                self.state.set_variable(*stop, next);
                Some(rooms[next as usize])
            }
            Roaming::Wandering(region) => self.random_room(character, *region, from),
        }
    }

    fn random_room(
        &mut self,
        character: ThingId,
        region: RegionId,
        from: RoomId,
    ) -> Option<RoomId> {
        let view = self.view();
        let open = (self.world.exits_within(from, region)).filter(|exit| {
            view.door_of(exit)
                .is_none_or(|door| view.state.thing(door).open)
        });
        let rooms = SmallVec::<[RoomId; 8]>::from_iter(open.map(|exit| exit.to));
        let stream = stream(&self.world.things[character].id, self.moment, 0);
        (!rooms.is_empty()).then(|| rooms[self.fortune.own_pick(stream, rooms.len())])
    }

    fn walk(&mut self, character: ThingId, from: RoomId, to: RoomId) {
        let here = self.state.hero.room;
        let is_watched = from != to && [from, to].contains(&here);
        // The character may bring the light, or take it away.
        let was_lit = is_watched && self.view().sees_room();
        self.move_thing(character, Place::Room(to));
        if was_lit || (is_watched && self.view().sees_room()) {
            self.tell(Event::Walked {
                character,
                from,
                to,
            });
        }
    }
}
