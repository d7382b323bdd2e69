//! Characters that follow the player, keep to a route, or wander.

use super::Symbolic;
use super::effects::Target;
use super::store::Slot;
use super::view::{Rooms, Through};
use crate::adventure::{Place, Sense};
use crate::task::{Aspect, Expr};
use crate::world::logic::Condition;
use crate::world::{Exit, Id, RegionId, Roaming, RoomId, ThingId, VariableId};

/// Added to a wanderer's index, it gives the purpose of its die.
const WANDERING: u64 = 1 << 60;

impl Symbolic<'_> {
    /// Whatever the command named.
    fn holds_now(&mut self, condition: Option<&Condition>, otherwise: bool) -> Expr {
        let nouns = (self.noun.take(), self.second.take());
        let holds = condition.map_or(otherwise.into(), |condition| self.holds(condition));
        (self.noun, self.second) = nouns;
        holds
    }

    /// Each character, with whether it comes along if the player takes an exit now.
    pub(super) fn followers(&mut self) -> Vec<(Expr, ThingId)> {
        let here = Rooms::One(self.here());
        Vec::from_iter(self.world.movers.iter().map(|mover| {
            let follows = self.holds_now(mover.follows.as_ref(), false);
            let comes = self.provided(follows, |turn| {
                turn.outwards(
                    mover.character,
                    Through::Only(Sense::Access),
                    &|turn, outer| turn.lies_in(outer, here),
                )
            });
            (comes, mover.character)
        }))
    }

    pub(super) fn count_beats(&mut self) {
        for &every in &self.survey.beats {
            let beat = self.store.get(Aspect::Beat(every));
            let (is_last, next) = (
                self.store.is(beat, i64::from(every) - 1),
                self.store.plus(beat, Expr::TRUE),
            );
            let beat = self.store.choose(is_last, Expr::FALSE, next);
            self.store.set(Aspect::Beat(every), beat);
        }
    }

    pub(super) fn move_characters(&mut self) {
        for mover in &self.world.movers {
            let Some(roaming) = &mover.roaming else {
                continue;
            };
            let [offered, beat] =
                [Slot::Offered, Aspect::Beat(mover.every).into()].map(|slot| self.store.get(slot));
            let is_due = [
                !self.store.get(Slot::Over),
                self.store.is(offered, 0),
                self.store.is(beat, 0),
                self.holds_now(mover.moves_if.as_ref(), true),
                !self.holds_now(mover.follows.as_ref(), false),
            ];
            let is_due = self.store.all(is_due);
            self.when(is_due, |turn| match roaming {
                Roaming::Route(rooms, stop) => turn.go_round(mover.character, rooms, *stop),
                Roaming::Wandering(region) => turn.wander(mover.character, *region),
            });
        }
    }

    fn go_round(&mut self, character: ThingId, rooms: &[RoomId], stop: VariableId) {
        let (place, last) = (
            self.store.get(Aspect::Place(character)),
            self.store.get(Aspect::Variable(stop)),
        );
        let is_in_a_room = self.is_one_of(place, (0..self.world.rooms.len() as i64).collect());
        for position in 0..rooms.len() {
            let next = (position + 1) % rooms.len();
            let is_there = self.store.is(last, position as i64);
            let goes = self.store.and(is_in_a_room, is_there);
            self.when(goes, |turn| {
                let (number, room) = (
                    turn.store.constant(next as i64),
                    turn.number_of(Place::Room(rooms[next])),
                );
                turn.store.set(Aspect::Variable(stop), number);
                turn.move_thing(character, Target::Room(room));
            });
        }
    }

    /// The die names an exit. If a door bars that one, the last that is open stands in for it.
    fn wander(&mut self, character: ThingId, region: RegionId) {
        let world = self.world;
        let ways = world
            .rooms
            .ids()
            .map(|room| world.exits_within(room, region).count());
        let die = match ways.max() {
            Some(most @ 2..) => self
                .store
                .roll(WANDERING + character.index() as u64, most as i64 - 1),
            _ => Expr::FALSE,
        };
        let place = self.store.get(Aspect::Place(character));
        for (is_there, from) in self.cases_of(place) {
            let exits = Vec::from_iter(world.exits_within(from, region));
            self.when(
                if exits.is_empty() {
                    Expr::FALSE
                } else {
                    is_there
                },
                |turn| {
                    let open = Vec::from_iter(exits.iter().map(|exit| turn.is_unbarred(exit)));
                    let mut room = turn.number_of(Place::Room(from));
                    for needs_die in [false, true] {
                        for (face, (exit, &is_open)) in (0..).zip(exits.iter().zip(&open)) {
                            let is_rolled = if needs_die {
                                turn.store.is(die, face)
                            } else {
                                Expr::TRUE
                            };
                            let (is_taken, to) = (
                                turn.store.and(is_open, is_rolled),
                                turn.number_of(Place::Room(exit.to)),
                            );
                            room = turn.store.choose(is_taken, to, room);
                        }
                    }
                    turn.move_thing(character, Target::Room(room));
                },
            );
        }
    }

    fn is_unbarred(&mut self, exit: &Exit) -> Expr {
        exit.door().map_or(Expr::TRUE, |door| {
            let (is_there, is_open) = (
                self.is_at(door, Place::Spread),
                self.store.get(Aspect::Open(door)),
            );
            self.store.or(!is_there, is_open)
        })
    }
}
