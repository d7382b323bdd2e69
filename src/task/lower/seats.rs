//! The player in or on a thing.

use super::Symbolic;
use super::effects::Target;
use super::view::Through;
use crate::adventure::Action;
use crate::task::{Aspect, Expr};
use crate::world::{ThingId, Verb};

/// Things of which one at most is meant, each with whether it is.
pub(super) type Cases = Vec<(Expr, ThingId)>;

impl Symbolic<'_> {
    /// Where the player may be.
    pub(super) fn seats(&mut self) -> Cases {
        let seats = self.world.index().seats.iter();
        let each = seats.map(|&seat| (self.store.get(Aspect::Occupied(seat)), seat));
        each.filter(|case| case.0 != Expr::FALSE).collect()
    }

    pub(super) fn is_any(&mut self, cases: &Cases) -> Expr {
        self.store.any(cases.iter().map(|case| case.0))
    }

    /// Whether the player's seat is one of which the test holds.
    fn has_seat(&mut self, test: impl Fn(&mut Self, ThingId) -> Expr) -> Expr {
        let seats = self.seats().into_iter();
        let each = Vec::from_iter(
            seats.map(|(is_it, seat)| self.provided(is_it, |turn| test(turn, seat))),
        );
        self.store.any(each)
    }

    pub(super) fn is_around_player(&mut self, thing: ThingId) -> Expr {
        self.has_seat(|turn, seat| match seat == thing {
            true => Expr::TRUE,
            false => turn.is_inside(seat, thing),
        })
    }

    pub(super) fn bears_player(&mut self, thing: ThingId) -> Expr {
        self.has_seat(|turn, seat| turn.encloses(thing, seat))
    }

    /// Of the enterable things for which the test holds, the one that has none of the others in it.
    fn innermost(&mut self, test: impl Fn(&mut Self, ThingId) -> Expr) -> Cases {
        let mut all = Vec::from_iter(
            self.world
                .index()
                .seats
                .iter()
                .map(|&it| (test(self, it), it)),
        );
        all.retain(|case| case.0 != Expr::FALSE);
        let each = all.iter().map(|&(holds, outer)| {
            let inners = Vec::from_iter(all.iter().map(|&(holds, inner)| {
                let is_inside = self.is_inside(inner, outer);
                self.store.and(holds, is_inside)
            }));
            let has_inner = self.store.any(inners);
            (self.store.and(holds, !has_inner), outer)
        });
        each.collect()
    }

    pub(super) fn innermost_around_player(
        &mut self,
        test: impl Fn(&mut Self, ThingId) -> Expr,
    ) -> Cases {
        self.innermost(|turn, seat| {
            let holds = test(turn, seat);
            turn.provided(holds, |turn| turn.is_around_player(seat))
        })
    }

    pub(super) fn vehicles(&mut self) -> Cases {
        self.innermost_around_player(|turn, seat| turn.world.things[seat].vehicle.is_some().into())
    }

    /// Where getting out of the seat may lead, if not to the floor.
    pub(super) fn seats_around(&mut self, seat: ThingId) -> Cases {
        self.innermost(|turn, outer| turn.is_inside(seat, outer))
    }

    pub(super) fn can_seat(&mut self, id: ThingId) -> Expr {
        if !self.world.things[id].enterable {
            return Expr::FALSE;
        }
        let mut bars = vec![self.is_carried(id, Through::All)];
        for outer in self.survey.outers(id) {
            let holder = &self.world.things[outer];
            if holder.receives_gifts() {
                bars.push(self.encloses(outer, id));
            } else if holder.is_container() && !holder.enterable {
                bars.push(self.is_inside(id, outer));
            }
        }
        !self.store.any(bars)
    }

    /// With no case that holds, the player is on the floor.
    pub(super) fn set_seat(&mut self, cases: &Cases) {
        for &seat in &self.world.index().seats {
            self.store.set(Aspect::Occupied(seat), case_of(cases, seat));
        }
    }

    pub(super) fn is_seat(&mut self, cases: &Cases) -> Expr {
        let each = Vec::from_iter(self.world.index().seats.iter().map(|&seat| {
            let (is_it, wanted) = (self.store.get(Aspect::Occupied(seat)), case_of(cases, seat));
            self.store.choose(wanted, is_it, !is_it)
        }));
        self.store.all(each)
    }

    /// Says whether the player could be put there.
    pub(super) fn seat_player(&mut self, seat: ThingId) -> Expr {
        let can_seat = self.can_seat(seat);
        self.provided(can_seat, |turn| {
            let (exists, room) = turn.room_of(seat);
            turn.when(exists, |turn| turn.travel(room, &vec![(Expr::TRUE, seat)]));
            exists
        })
    }

    /// For a thing that bears the player and is about to move.
    pub(super) fn carry_player(&mut self, target: Target) {
        match target {
            Target::Room(room) => {
                let seats = self.seats();
                self.travel(room, &seats)
            }
            Target::Offstage | Target::Player | Target::Inside(_) => self.set_seat(&Cases::new()),
        }
    }

    /// It is an arrival only if the room is another.
    fn travel(&mut self, room: Expr, seats: &Cases) {
        let here = self.here();
        let stays = self.store.equal(room, here);
        self.when(!stays, |turn| turn.move_player(room));
        self.set_seat(seats);
    }

    /// Gets out of one seat after another, and says whether the player is then in `last`.
    pub(super) fn climb_out(&mut self, last: &Cases) -> Expr {
        let mut goes_well = Expr::TRUE;
        for _ in 0..self.survey.seat_levels {
            let is_there = self.is_seat(last);
            let (goes_on, mut failures) = (self.store.and(goes_well, !is_there), Vec::new());
            for (is_it, seat) in self.seats() {
                let steps = self.store.and(goes_on, is_it);
                failures.push(self.provided(steps, |turn| {
                    let next = turn.seats_around(seat);
                    turn.first(Action::on(Verb::GET_OUT, seat));
                    let parts = [turn.goes_on(), turn.is_seat(&next)];
                    !turn.store.all(parts)
                }));
            }
            let has_failed = self.store.any(failures);
            goes_well = self.store.and(goes_well, !has_failed);
        }
        self.provided(goes_well, |turn| turn.is_seat(last))
    }
}

fn case_of(cases: &Cases, thing: ThingId) -> Expr {
    let case = cases.iter().find(|case| case.1 == thing);
    case.map_or(Expr::FALSE, |case| case.0)
}
