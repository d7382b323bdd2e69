//! What the library's verbs need and do, for a thing that they act on.

use super::Symbolic;
use super::store::Slot;
use super::view::Through;
use crate::adventure::{Action, step_of};
use crate::task::{Aspect, Expr};
use crate::world::{ThingId, Verb};

impl Symbolic<'_> {
    pub(super) fn check_gadget(&mut self, verb: Verb, id: ThingId) -> Vec<Expr> {
        let is_open = self.store.get(Aspect::Open(id));
        match (verb, self.world.switch_of(id).map(Aspect::Variable)) {
            (Verb::SWITCH_ON, Some(switch)) => vec![!self.store.get(switch)],
            (Verb::SWITCH_OFF, Some(switch)) => vec![self.store.get(switch)],
            (Verb::EAT | Verb::DRINK, _) => vec![],
            (Verb::GET_IN, _) => {
                let mut parts = vec![!self.is_around_player(id), self.can_seat(id), is_open];
                for (is_it, outer) in self.seats_around(id) {
                    parts.push(!self.provided(is_it, |turn| !turn.is_around_player(outer)));
                }
                parts
            }
            (Verb::GET_OUT, _) => vec![self.store.get(Aspect::Occupied(id)), is_open],
            (Verb::PUSH, _) => vec![!self.is_attached(id), !self.is_carried(id, Through::All)],
            _ => vec![self.refuse_verb()],
        }
    }

    /// Says whether every step on the way worked.
    pub(super) fn work_gadget(&mut self, action: Action, id: ThingId) -> Expr {
        match (action.verb, self.world.switch_of(id).map(Aspect::Variable)) {
            (Verb::SWITCH_ON | Verb::SWITCH_OFF, Some(switch)) => self
                .store
                .set(switch, (action.verb == Verb::SWITCH_ON).into()),
            (Verb::EAT | Verb::DRINK, _) => self.use_up(id),
            (Verb::GET_IN, _) => {
                let outer = self.seats_around(id);
                let is_ready = self.climb_out(&outer);
                return self.provided(is_ready, |turn| turn.seat_player(id));
            }
            (Verb::GET_OUT, _) => {
                let outer = self.seats_around(id);
                self.set_seat(&outer);
            }
            (Verb::PUSH, _) if let Some(step) = step_of(action) => {
                self.first(step);
                let (place, here) = (self.store.get(Aspect::Place(id)), self.here());
                let parts = [self.store.get(Slot::Arrival), self.store.equal(place, here)];
                return self.store.all(parts);
            }
            _ => return self.refuse_verb(),
        }
        Expr::TRUE
    }
}
