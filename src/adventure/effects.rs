//! The changes that rules and verbs make to a game.

use super::{Action, Cause, Event, Occasion, Place, ThingState, Turn};
use crate::world::logic::{Branch, Counter, Effect, Ending, Latching, Operand, Sight};
use crate::world::{RoomId, ThingId, VariableId};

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
                if let Some(value) = view.sum(sum) {
                    self.set(*variable, value);
                }
            }
            Effect::Add(counter, sum) => {
                if let Some(amount) = view.sum(sum) {
                    self.add(*counter, amount, cause);
                }
            }
            Effect::SetProperty(property, operand, sum) => {
                if let Some(owner) = view.owner(*operand)
                    && let Some(variable) = self.world.property(*property, owner).variable()
                    && let Some(value) = view.sum(sum)
                {
                    self.set(variable, value);
                }
            }
            Effect::RemoveSome(most, property, outer) => {
                let most = view.sum(most).unwrap_or(0);
                let items = view.items_in(*outer, *property).unwrap_or_default();
                for (item, _) in items.into_iter().zip(0..most) {
                    self.move_thing(item, Place::Offstage);
                }
            }
            Effect::Swap(one, other) => {
                if let Some((one, other)) = view.thing_of(*one).zip(view.thing_of(*other)) {
                    self.swap(one, other);
                }
            }
            Effect::Try(pattern, fillers) => {
                if let Some(action) =
                    Action::filled(*pattern, *fillers, |filler| view.thing_of(filler))
                {
                    self.try_action(action);
                }
            }
            Effect::Branch(branch) => self.branch(branch, cause),
            Effect::Move(moved, target) => self.move_operand(*moved, *target),
            Effect::Show(Sight::Room) => self.describe(Occasion::Other),
            Effect::Show(Sight::Inventory) => self.tell(Event::TookStock),
            Effect::End(ending) => self.end(*ending, cause),
            Effect::EndWith(ending) => {
                self.state.hero.named_ending = Some(*ending);
                self.end(self.world.endings[*ending].outcome, cause);
            }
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

    fn branch(&mut self, branch: &Branch, cause: Cause) {
        let holds = match (&branch.condition, cause) {
            (None, _) => true,
            (Some(condition), Cause::Rule(rule)) => self.holds_for(rule, condition),
            (Some(condition), _) => self.view().holds(condition),
        };
        if holds {
            self.say(&branch.say);
            self.depth += 1;
            self.apply_all(&branch.effects, cause);
            self.depth -= 1;
        }
    }

    fn set(&mut self, variable: VariableId, value: i128) {
        let value = self.world.variables[variable].nearest(value);
        self.state.set_variable(variable, value);
    }

    fn add(&mut self, counter: Counter, amount: i128, cause: Cause) {
        let plus_amount = |old: i64| i128::from(old) + amount;
        match counter {
            Counter::Variable(variable) => {
                self.set(variable, plus_amount(self.state.variable(variable)))
            }
            Counter::Score => {
                self.state.hero.points = saturated(plus_amount(self.state.hero.points));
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
        if let (Operand::Player, Some(seat)) = (moved, view.thing_of(target)) {
            self.seat_player(seat);
            return;
        }
        let place = match (target, view.thing_of(target)) {
            (Operand::Player, _) => Place::Player,
            _ if let Some(room) = view.room_of(target) => Place::Room(room),
            (_, Some(holder)) if self.world.things[holder].can_hold() => Place::Inside(holder),
            _ => return,
        };
        match (moved, view.thing_of(moved), place) {
            (Operand::Player, _, Place::Room(room)) => self.move_player(room),
            (_, Some(thing), _) => self.move_thing(thing, place),
            _ => {}
        }
    }

    /// Does nothing unless each of the two can be where the other is.
    fn swap(&mut self, one: ThingId, other: ThingId) {
        let [place, other_place] = [one, other].map(|thing| self.state.thing(thing).place);
        let fits = |thing: ThingId, place: Place| {
            self.world.things[thing].monster().is_none()
                && self.view().whole_of(thing).is_none()
                && match place {
                    Place::Inside(holder) => {
                        !self.state.encloses(thing, holder)
                            && !self.state.would_nest_too_deep(thing, holder)
                    }
                    Place::Spread => false,
                    Place::Offstage | Place::Player | Place::Room(_) => true,
                }
        };
        if place != other_place && fits(one, other_place) && fits(other, place) {
            // Out of the way first, so that a weapon does not displace the one that it replaces,
            // and the player stays behind.
            self.move_thing(one, Place::Offstage);
            self.move_thing(other, Place::Offstage);
            self.move_thing(other, place);
            self.move_thing(one, other_place);
        }
    }

    pub(super) fn move_player(&mut self, room: RoomId) {
        (self.state.hero.room, self.state.hero.seat) = (room, None);
        (self.offered, self.state.hero.menu) = (None, None);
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
        if self.view().bears_player(id) {
            self.carry_player(place);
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

    /// Brings into the room what the thing still hides. That is no move, as far as `moved` goes.
    pub(super) fn uncover(&mut self, thing: ThingId, room: RoomId) {
        let found = Vec::from_iter(self.view().hidden_by(thing));
        for &id in &found {
            self.move_thing(id, Place::Room(room));
            if let Some(moved) = self.world.moved_flag(id) {
                self.state.set_variable(moved, 0);
            }
        }
        if !found.is_empty() {
            self.tell(Event::Found(&found));
        }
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
