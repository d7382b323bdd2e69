//! Fetches things, and makes room for them in the bag.

use super::*;

/// With more things to fetch than this, the nearest comes first, whatever the plan's order.
const MANY_KEEPSAKES: usize = 30;

impl Runner<'_, '_> {
    pub(super) fn fetch(&mut self, run: &mut Run, thing: ThingId) -> bool {
        let world = self.puzzle.world;
        let is_held = |run: &Run| run.state.thing(thing).place == Place::Player;
        let can_carry_many = self.keepsakes.len() > MANY_KEEPSAKES && !self.puzzle.relevance.weight;
        while can_carry_many && !is_held(run) && self.fetch_nearest(run) {}
        is_held(run)
            || (self.walk(run, false, |state, room| {
                View::new(world, state).is_in_room(thing, room)
            }) && (is_held(run) || run.is_over() || self.take(run, thing)))
    }

    fn fetch_nearest(&mut self, run: &mut Run) -> bool {
        let (puzzle, keepsakes) = (self.puzzle, self.keepsakes.clone());
        let before = (run.checkpoint(), run.state.things_at(Place::Player).count());
        let has_one = |state: &State, room| keepsake_in(puzzle, &keepsakes, state, room).is_some();
        if self.walk(run, false, has_one) {
            self.pick_up_keepsakes(run);
        }
        let has_more = run.state.things_at(Place::Player).count() > before.1;
        if !has_more {
            run.rewind(puzzle, &before.0);
        }
        has_more && self.has_time()
    }

    fn take(&mut self, run: &mut Run, thing: ThingId) -> bool {
        self.make_room_for(run, thing);
        self.survives(run, Move::on(Verb::TAKE, thing))
            && (run.is_over() || run.state.is_carried(thing))
    }

    pub(super) fn pick_up_keepsakes(&mut self, run: &mut Run) {
        while let Some(thing) = keepsake_in(self.puzzle, &self.keepsakes, &run.state, run.room()) {
            let before = run.checkpoint();
            if !self.take(run, thing) {
                return run.rewind(self.puzzle, &before);
            }
            if run.is_over() || run.state.thing(thing).place != Place::Player || !self.has_time() {
                return;
            }
        }
    }

    /// Drops what is least wanted until the thing fits.
    pub(super) fn make_room_for(&mut self, run: &mut Run, thing: ThingId) {
        let world = self.puzzle.world;
        let fits = |run: &Run| fits(View::new(world, &run.state), thing);
        if fits(run) || run.state.is_carried(thing) {
            return;
        }
        let view = View::new(world, &run.state);
        let mut burdens: Vec<ThingId> = run
            .state
            .things_at(Place::Player)
            .filter(|&held| view.full_weight(held) > 0)
            .collect();
        let is_still_of_use = |held: ThingId| {
            let locks = self.locks.get(&held);
            locks.is_none_or(|locks| locks.iter().any(|&lock| run.state.thing(lock).locked))
        };
        burdens.sort_by_cached_key(|&held| {
            (
                self.keepsakes.binary_search(&held).is_ok() && is_still_of_use(held),
                world.things[held].value,
            )
        });
        for burden in burdens {
            if !fits(run) && self.has_time() && self.survives(run, Move::on(Verb::DROP, burden)) {
                self.keepsakes.retain(|&keepsake| keepsake != burden);
            }
        }
    }
}

/// A thing that the plan wants, lying in plain sight, that fits in the bag and displaces nothing.
fn keepsake_in(
    puzzle: &Puzzle<'_>,
    keepsakes: &[ThingId],
    state: &State,
    room: RoomId,
) -> Option<ThingId> {
    let view = View::new(puzzle.world, state);
    let lying = state
        .things_at(Place::Room(room))
        .take_while(|_| !keepsakes.is_empty());
    let mut shown = lying.flat_map(|root| state.tree(root, |holder| view.shows_contents(holder)));
    shown.find(|&id| {
        let thing = &puzzle.world.things[id];
        keepsakes.binary_search(&id).is_ok()
            && thing.is_portable()
            && thing.weapon().is_none()
            && fits(view, id)
    })
}

pub(super) fn fits(view: View<'_>, thing: ThingId) -> bool {
    view.full_weight(thing) <= view.state.capacity_left().max(0)
}
