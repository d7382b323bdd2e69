//! `go`: on foot, in a vehicle, or pushing the action's second thing.

use super::Symbolic;
use super::effects::Target;
use super::seats::Cases;
use crate::adventure::{Action, Place};
use crate::task::Expr;
use crate::world::{Exit, Id, RoomId, Verb};

impl<'a> Symbolic<'a> {
    /// Grounding fixes the room of every `go` that has an exit.
    fn exit(&mut self, action: Action) -> Option<&'a Exit> {
        let here = self.here();
        self.world.rooms[RoomId::new(self.store.value(here)? as usize)].exit(action.direction()?)
    }

    /// What may go along.
    fn cargoes(&mut self, action: Action) -> Cases {
        match action.other() {
            Some(pushed) => vec![(Expr::TRUE, pushed)],
            None => self.vehicles(),
        }
    }

    pub(super) fn can_go(&mut self, action: Action) -> Expr {
        let Some(exit) = self.exit(action) else {
            return Expr::FALSE;
        };
        let mut parts = vec![self.holds_if_any(exit.condition())];
        for (is_it, id) in self.cargoes(action) {
            let (cargo, is_it) = (&self.world.things[id], self.store.decide(is_it));
            let territory = action.other().map_or(cargo.vehicle, |_| cargo.pushable);
            let may_go = territory.is_some_and(|it| it.includes(self.world, exit.to));
            parts.extend((!may_go).then_some(!is_it));
        }
        if let Some(door) = exit.door() {
            let (is_there, can_open) = (
                self.is_at(door, Place::Spread),
                self.is_not_locked_out(door),
            );
            parts.push(self.store.or(!is_there, can_open));
        }
        self.store.all(parts)
    }

    /// Says whether every step on the way worked.
    pub(super) fn go(&mut self, action: Action) -> Expr {
        let Some(exit) = self.exit(action) else {
            return Expr::FALSE;
        };
        let cargoes = self.cargoes(action);
        let rides = action
            .other()
            .map_or_else(|| self.is_any(&cargoes), |_| Expr::FALSE);
        let is_stuck = self.provided(!rides, |turn| !turn.climb_out(&Cases::new()));
        let is_ready = self.provided(!is_stuck, |turn| turn.open_door_of(exit));
        self.when(is_ready, |turn| {
            let room = turn.number_of(Place::Room(exit.to));
            let followers = turn.followers();
            let mut stays_seated = Expr::FALSE;
            for &(is_it, cargo) in &cargoes {
                let bears_player = turn.provided(is_it, |turn| {
                    turn.move_thing(cargo, Target::Room(room));
                    turn.bears_player(cargo)
                });
                stays_seated = turn.store.or(stays_seated, bears_player);
            }
            let seats = turn.seats();
            turn.move_player(room);
            turn.when(stays_seated, |turn| turn.set_seat(&seats));
            for (comes, follower) in followers {
                turn.when(comes, |turn| turn.move_thing(follower, Target::Room(room)));
            }
            let effects = exit
                .long_form
                .as_ref()
                .map_or(&[][..], |long| &long.effects);
            turn.apply_all(effects, None);
        });
        is_ready
    }

    fn open_door_of(&mut self, exit: &Exit) -> Expr {
        exit.door().map_or(Expr::TRUE, |door| {
            self.undo_first(Action::on(Verb::OPEN, door), |turn| {
                let (is_there, is_closed) = (turn.is_at(door, Place::Spread), turn.is_closed(door));
                turn.store.and(is_there, is_closed)
            })
        })
    }
}
