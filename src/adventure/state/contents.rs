//! What is at each place, in the order of the world file.
//!
//! The lists are linked through flat arrays, so that a game is copied without an allocation for
//! each room, and a thing leaves a crowded room as fast as an empty one.

use super::Place;
use crate::world::{Adventure, Arena, RoomId, ThingId};

#[derive(Clone, Debug)]
pub(super) struct Contents {
    carried: Option<ThingId>,
    in_room: Arena<RoomId, Option<ThingId>>,
    links: Arena<ThingId, Links>,
    /// The last thing that went into the middle of a list. Things are moved in their order, and
    /// moved back in reverse, so the next one usually belongs beside it.
    bookmark: Option<(ThingId, Place)>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Links {
    first_inside: Option<ThingId>,
    next: Option<ThingId>,
    /// The first of a list points back at the last, where things are usually added.
    previous: Option<ThingId>,
}

impl Contents {
    pub(super) fn empty(world: &Adventure) -> Contents {
        Contents {
            carried: None,
            in_room: world.rooms.map(|_| None),
            links: world.things.map(|_| Links::default()),
            bookmark: None,
        }
    }

    #[inline]
    pub(super) fn first(&self, place: Place) -> Option<ThingId> {
        match place {
            Place::Player => self.carried,
            Place::Room(room) => self.in_room[room],
            Place::Inside(holder) => self.links[holder].first_inside,
            Place::Offstage | Place::Spread => None,
        }
    }

    #[inline]
    pub(super) fn next(&self, thing: ThingId) -> Option<ThingId> {
        self.links[thing].next
    }

    #[inline]
    fn first_mut(&mut self, place: Place) -> Option<&mut Option<ThingId>> {
        match place {
            Place::Player => Some(&mut self.carried),
            Place::Room(room) => Some(&mut self.in_room[room]),
            Place::Inside(holder) => Some(&mut self.links[holder].first_inside),
            Place::Offstage | Place::Spread => None,
        }
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, thing: ThingId, place: Place) {
        let Some(head) = self.first_mut(place) else {
            return;
        };
        let first = *head.get_or_insert(thing);
        if thing <= first {
            *head = Some(thing);
            let last = if thing == first {
                Some(thing)
            } else {
                self.links[first].previous
            };
            self.links[first].previous = Some(thing);
            self.links[thing].previous = last;
            self.links[thing].next = (thing != first).then_some(first);
            return;
        }
        let mut before = self.links[first].previous.unwrap_or(first);
        if before > thing {
            before = self.predecessor(thing, place, before);
        }
        let after = self.links[before].next.replace(thing);
        self.links[after.unwrap_or(first)].previous = Some(thing);
        self.links[thing].previous = Some(before);
        self.links[thing].next = after;
    }

    /// For a thing that belongs between the first of a list and its `last`.
    fn predecessor(&mut self, thing: ThingId, place: Place, last: ThingId) -> ThingId {
        let bookmark = self.bookmark.replace((thing, place));
        let bookmark = bookmark.filter(|&(_, list)| list == place);
        let mut before = bookmark.map_or(last, |(marked, _)| marked);
        while let Some(earlier) = self.links[before].previous.filter(|_| before > thing) {
            before = earlier;
        }
        while let Some(later) = self.links[before].next.filter(|&later| later < thing) {
            before = later;
        }
        before
    }

    #[inline]
    pub(super) fn remove(&mut self, thing: ThingId, place: Place) {
        self.bookmark.take_if(|(marked, _)| *marked == thing);
        let Links { next, previous, .. } = self.links[thing];
        let Some(head) = self.first_mut(place) else {
            return;
        };
        let was_first = *head == Some(thing);
        if was_first {
            *head = next;
        }
        if let Some(follower) = next.or(*head) {
            self.links[follower].previous = previous;
        }
        if let (false, Some(previous)) = (was_first, previous) {
            self.links[previous].next = next;
        }
        self.links[thing].next = None;
    }
}
