//! What the player could go and pick up, by walking, opening, unlocking and fighting.
//!
//! It runs no rule and takes each condition as it stands, so it finds less than play might. It only
//! serves to compare a game before an edit of its world with the same game after.

use rustc_hash::FxHashMap;

use crate::adventure::{Place, View};
use crate::world::{Arena, RoomId, ThingId};

/// What must be got before the search can go on somewhere.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Need {
    Key(ThingId),
    Light,
}

#[derive(Clone, Copy)]
enum Step {
    Enter(RoomId),
    LookAround(RoomId),
    Find(ThingId),
    LookInside(ThingId),
}

struct Search<'a> {
    view: View<'a>,
    steps: Vec<Step>,
    /// `None` once the need is met.
    waiting: FxHashMap<Need, Option<Vec<Step>>>,
    is_entered: Arena<RoomId, bool>,
    is_found: Arena<ThingId, bool>,
    is_in_reach: Arena<ThingId, bool>,
}

pub(super) fn things_in_reach(view: View<'_>) -> Arena<ThingId, bool> {
    let mut search = Search {
        view,
        steps: vec![Step::Enter(view.here())],
        waiting: FxHashMap::default(),
        is_entered: view.world.rooms.map(|_| false),
        is_found: view.world.things.map(|_| false),
        is_in_reach: view.world.things.map(|_| false),
    };
    search.find_all_at(Place::Player);
    while let Some(step) = search.steps.pop() {
        match step {
            Step::Enter(room) => search.enter(room),
            Step::LookAround(room) => {
                search.find_all_at(Place::Room(room));
                let spread = view.world.index().spread_over(room);
                let present = spread.filter(|&id| view.state.thing(id).place == Place::Spread);
                search.steps.extend(present.map(Step::Find));
            }
            Step::Find(thing) => search.find(thing),
            Step::LookInside(thing) => search.find_all_at(Place::Inside(thing)),
        }
    }
    search.is_in_reach
}

impl Search<'_> {
    fn enter(&mut self, id: RoomId) {
        let (view, room) = (self.view, &self.view.world.rooms[id]);
        if room.ending.is_some() || std::mem::replace(&mut self.is_entered[id], true) {
            return;
        }
        let is_dark = room.dark.as_ref().is_some_and(|dark| view.holds(dark));
        let needs_light = is_dark && view.is_dark(id);
        self.once_met(needs_light.then_some(Need::Light), Step::LookAround(id));
        for exit in &room.exits {
            if exit
                .condition()
                .is_none_or(|condition| view.holds(condition))
            {
                self.once_unlocked(view.door_of(exit), Step::Enter(exit.to));
            }
        }
    }

    fn find_all_at(&mut self, place: Place) {
        (self.steps).extend(self.view.state.things_at(place).map(Step::Find));
    }

    fn find(&mut self, id: ThingId) {
        let (state, thing) = (self.view.state, &self.view.world.things[id]);
        if std::mem::replace(&mut self.is_found[id], true) {
            return;
        }
        if thing.storage.is_some() || thing.monster().is_some() {
            self.once_unlocked(Some(id), Step::LookInside(id));
        }
        let inside = state.things_at(Place::Inside(id));
        let parts = inside.filter(|&inner| self.view.whole_of(inner).is_some());
        self.steps.extend(parts.map(Step::Find));
        let is_carried = state.is_carried(id);
        let can_be_taken = thing.is_portable() && thing.weight <= state.hero.capacity;
        self.is_in_reach[id] = can_be_taken || (is_carried && thing.is_portable());
        if can_be_taken || is_carried {
            self.meet(Need::Key(id));
            if thing
                .light
                .as_ref()
                .is_some_and(|shines| self.view.holds(shines))
            {
                self.meet(Need::Light);
            }
        }
    }

    fn once_unlocked(&mut self, lock: Option<ThingId>, step: Step) {
        let lock = lock.filter(|&lock| self.view.state.thing(lock).locked);
        match lock.map(|lock| self.view.world.things[lock].key()) {
            Some(None) => {}
            key => self.once_met(key.flatten().map(Need::Key), step),
        }
    }

    fn once_met(&mut self, need: Option<Need>, step: Step) {
        let waiting = need.map(|need| self.waiting.entry(need).or_insert(Some(Vec::new())));
        let queue = waiting.and_then(Option::as_mut);
        queue.unwrap_or(&mut self.steps).push(step);
    }

    fn meet(&mut self, need: Need) {
        let waiting = self.waiting.insert(need, None);
        self.steps.extend(waiting.flatten().unwrap_or_default());
    }
}
