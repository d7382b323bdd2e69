//! The changes that rules and verbs make to a game.

use super::{Cause, Event, Place, ThingState, Turn};
use crate::world::logic::{Counter, Effect, Ending, Latching, Operand};
use crate::world::{RoomId, ThingId};

impl Turn<'_> {
    pub(super) fn apply_all(&mut self, effects: &[Effect], cause: Cause) {
        for effect in effects {
            if self.is_over() {
                return;
            }
            self.apply(effect, cause);
        }
    }

    fn apply(&mut self, effect: &Effect, cause: Cause) {
        let view = self.view();
        match effect {
            Effect::SetFlag(variable, condition) => self
                .state
                .set_variable(*variable, view.holds(condition).into()),
            Effect::Set(variable, sum) => {
                self.state.set_variable(*variable, saturated(view.sum(sum)))
            }
            Effect::Add(counter, sum) => self.add(*counter, view.sum(sum), cause),
            Effect::Move(moved, target) => self.move_operand(*moved, *target),
            Effect::End(ending) => self.end(*ending, cause),
            Effect::Remove(operand) => {
                if let Some(thing) = view.thing_of(*operand) {
                    self.move_thing(thing, Place::Offstage);
                }
            }
            Effect::Latch(latching, operand) => {
                if let Some(thing) = view.thing_of(*operand) {
                    self.latch(thing, *latching);
                }
            }
            Effect::Wake(operand) => {
                if let Some(monster) = view.thing_of(*operand) {
                    self.wake(monster, false);
                }
            }
        }
    }

    fn add(&mut self, counter: Counter, amount: i128, cause: Cause) {
        let plus_amount = |old: i64| saturated(i128::from(old) + amount);
        match counter {
            Counter::Variable(variable) => self
                .state
                .set_variable(variable, plus_amount(self.state.variable(variable))),
            Counter::Score => {
                self.state.hero.points = plus_amount(self.state.hero.points);
                self.tell(Event::ScoreChanged(saturated(amount)));
            }
            Counter::Health => {
                self.change_health(saturated(amount));
                if self.state.hero.health <= 0 {
                    self.end(Ending::Lose, cause);
                }
            }
        }
    }

    pub(super) fn change_health(&mut self, amount: i64) {
        let hero = &mut self.state.hero;
        let change = amount.min(i64::from(hero.max_health) - hero.health);
        hero.health = hero.health.saturating_add(change);
        self.tell(Event::HealthChanged(change));
    }

    fn move_operand(&mut self, moved: Operand, target: Operand) {
        let view = self.view();
        let place = match (target, view.thing_of(target)) {
            (Operand::Player, _) => Place::Player,
            (Operand::Here, _) => Place::Room(view.here()),
            (Operand::Room(room), _) => Place::Room(room),
            (_, Some(holder)) if self.world.things[holder].can_hold() => Place::Inside(holder),
            _ => return,
        };
        match (moved, view.thing_of(moved), place) {
            (Operand::Player, _, Place::Room(room)) => self.move_player(room),
            (_, Some(thing), _) => self.move_thing(thing, place),
            _ => {}
        }
    }

    pub(super) fn move_player(&mut self, room: RoomId) {
        self.state.hero.room = room;
        self.state.hero.standoff = None;
        self.pending.arrival = true;
    }

    /// Moves a thing, unless that would put it inside itself, too deep, or a monster where none can be.
    pub(super) fn move_thing(&mut self, id: ThingId, place: Place) {
        let thing = &self.world.things[id];
        let is_monster = thing.monster().is_some();
        let is_possible = match place {
            Place::Inside(holder) => {
                !is_monster
                    && !self.state.encloses(id, holder)
                    && !self.state.would_nest_too_deep(id, holder)
            }
            Place::Room(room) => !is_monster || self.state.monster_in(room).is_none(),
            Place::Player => !is_monster,
            Place::Offstage | Place::Spread => true,
        };
        if !is_possible || self.state.thing(id).place == place {
            return;
        }
        if let (Place::Player, Some(_), Some(old)) =
            (place, thing.weapon(), self.state.load().weapon)
        {
            self.move_thing(old, Place::Room(self.state.hero.room));
        }
        if self.view().monster_here() == Some(id) {
            self.state.hero.standoff = None;
        }
        // A beaten monster that a rule brings back is as good as new.
        self.state.change_thing(self.world, id, |thing| {
            *thing = ThingState {
                place,
                worn: false,
                dead: false,
                ..*thing
            }
        });
    }

    pub(super) fn latch(&mut self, id: ThingId, latching: Latching) {
        let thing = &self.world.things[id];
        if thing.lid.is_none() && thing.storage.is_none() {
            return;
        }
        self.state
            .change_thing(self.world, id, |lid| match latching {
                Latching::Open => (lid.open, lid.locked) = (true, false),
                Latching::Lock => (lid.open, lid.locked) = (false, true),
                Latching::Close => lid.open = false,
                Latching::Unlock => lid.locked = false,
            });
    }

    /// `shown` is whether the room's description is about to say so.
    pub(super) fn wake(&mut self, monster: ThingId, shown: bool) {
        let ThingState { awake, dead, .. } = *self.state.thing(monster);
        if self.world.things[monster].monster().is_none() || awake || dead {
            return;
        }
        self.state
            .change_thing(self.world, monster, |monster| monster.awake = true);
        if self.view().monster_here() == Some(monster) {
            self.tell(Event::Woke { monster, shown });
        }
    }

    pub(super) fn end(&mut self, ending: Ending, cause: Cause) {
        self.state.hero.ending = Some(ending);
        self.tell(Event::Ended { ending, cause });
    }
}

/// A counter stops at the ends of its range.
fn saturated(number: i128) -> i64 {
    number.clamp(i64::MIN.into(), i64::MAX.into()) as i64
}
