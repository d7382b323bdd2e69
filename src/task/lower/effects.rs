//! The changes that rules and verbs make.

use super::Symbolic;
use super::store::Slot;
use super::view::{Rooms, Through};
use crate::adventure::{Action, Place};
use crate::task::{Aspect, Expr};
use crate::world::logic::{Counter, Effect, Ending, Latching, Number, Operand};
use crate::world::{RuleId, ThingId, VariableId, is_sought};

#[derive(Clone, Copy)]
pub(super) enum Target {
    Offstage,
    Player,
    Room(Expr),
    Inside(ThingId),
}

impl Symbolic<'_> {
    /// `rule` is the one whose dice they roll.
    pub(super) fn apply_all(&mut self, effects: &[Effect], rule: Option<RuleId>) {
        for effect in effects {
            self.unless_over(|turn| {
                let has_numbers = turn.has_numbers(effect.reads().1.iter());
                let has_operands = turn.all_exist(effect.operands().into_iter().flatten());
                let exist = turn.store.and(has_numbers, has_operands);
                turn.when(exist, |turn| turn.apply(effect, rule));
            });
        }
    }

    fn apply(&mut self, effect: &Effect, rule: Option<RuleId>) {
        let mut on_thing = |operand: Operand, change: &dyn Fn(&mut Self, ThingId)| {
            if let Some(thing) = self.thing_of(operand) {
                change(self, thing);
            }
        };
        match effect {
            Effect::Remove(thing) => {
                on_thing(*thing, &|turn, id| turn.move_thing(id, Target::Offstage))
            }
            Effect::Latch(latching, thing) => {
                on_thing(*thing, &|turn, id| turn.latch(id, *latching))
            }
            Effect::Wake(monster) => on_thing(*monster, &Self::wake),
            Effect::SetFlag(variable, condition) => {
                let value = self.holds(condition);
                self.store.set(Aspect::Variable(*variable), value);
            }
            Effect::Set(variable, sum) => {
                let value = self.sum(sum);
                self.assign(*variable, value);
            }
            Effect::SetProperty(property, operand, sum) => {
                let value = self.sum(sum);
                for (is_it, owner) in self.owners(*operand) {
                    if let Some(variable) = self.world.property(*property, owner).variable() {
                        self.when(is_it, |turn| turn.assign(variable, value));
                    }
                }
            }
            Effect::RemoveSome(most, property, outer) => {
                let mut left = self.sum(most);
                for (counts, item) in self.items_in(*outer, *property) {
                    let is_wanted = self.store.at_most(Expr::TRUE, left);
                    let goes = self.store.and(counts, is_wanted);
                    self.when(goes, |turn| turn.move_thing(item, Target::Offstage));
                    left = self.store.sum([(left, 1), (counts, -1)]);
                }
            }
            Effect::Swap(one, other) => {
                if let Some((one, other)) = self.thing_of(*one).zip(self.thing_of(*other)) {
                    self.swap(one, other);
                }
            }
            Effect::Try(pattern, fillers) => {
                if let Some(action) =
                    Action::filled(*pattern, *fillers, |filler| self.thing_of(filler))
                {
                    self.try_action(action);
                }
            }
            Effect::Branch(branch) => {
                let holds = (branch.condition.as_ref())
                    .map_or(Expr::TRUE, |test| self.holds_by(test, rule));
                self.depth += 1;
                self.when(holds, |turn| turn.apply_all(&branch.effects, rule));
                self.depth -= 1;
            }
            Effect::Add(counter, sum) => {
                let amount = self.sum(sum);
                self.add(*counter, amount);
            }
            Effect::Move(moved, target) => self.move_operand(*moved, *target),
            Effect::Show(_) => {}
            Effect::End(ending) => self.end(*ending),
            Effect::EndWith(id) => {
                let outcome = self.world.endings[*id].outcome;
                self.end_as(is_sought(self.survey.sought, Some(outcome), Some(*id)))
            }
        }
    }

    fn assign(&mut self, id: VariableId, mut value: Expr) {
        let variable = &self.world.variables[id];
        for (bound, sign) in [(variable.min, 1), (variable.max, -1)] {
            if let Some(bound) = bound.map(|bound| self.store.constant(bound)) {
                let room = self.store.sum([(value, sign), (bound, -sign)]);
                let is_within = self.store.not_negative(room);
                value = self.store.choose(is_within, value, bound);
            }
        }
        self.store.set(Aspect::Variable(id), value);
    }

    fn add(&mut self, counter: Counter, amount: Expr) {
        match counter {
            Counter::Variable(variable) => {
                let old = self.store.get(Aspect::Variable(variable));
                let new = self.store.plus(old, amount);
                self.assign(variable, new);
            }
            Counter::Score => self.store.add(Aspect::Points, amount),
            Counter::Health => {
                self.change_health(amount);
                if self.store.range(amount).0 < 0 {
                    let health = self.number(Number::Health);
                    let is_dead = self.store.at_most(health, Expr::FALSE);
                    self.when(is_dead, |turn| turn.end(Ending::Lose));
                }
            }
        }
    }

    pub(super) fn change_health(&mut self, amount: Expr) {
        let wounds = self.store.get(Aspect::Wounds);
        let wounds = self.store.sum([(wounds, 1), (amount, -1)]);
        let is_hurt = self.store.not_negative(wounds);
        let wounds = self.store.choose(is_hurt, wounds, Expr::FALSE);
        self.store.set(Aspect::Wounds, wounds);
    }

    fn move_operand(&mut self, moved: Operand, target: Operand) {
        if let (Operand::Player, Some(seat)) = (moved, self.thing_of(target)) {
            self.seat_player(seat);
            return;
        }
        let target = match (self.rooms_of(target), self.thing_of(target)) {
            (Some(Rooms::One(room)), _) => Target::Room(room),
            (_, Some(holder)) if self.world.things[holder].can_hold() => Target::Inside(holder),
            _ if target == Operand::Player => Target::Player,
            _ => return,
        };
        match (moved, self.thing_of(moved), target) {
            (Operand::Player, _, Target::Room(room)) => self.move_player(room),
            (_, Some(thing), _) => self.move_thing(thing, target),
            _ => {}
        }
    }

    fn swap(&mut self, one: ThingId, other: ThingId) {
        if [one, other]
            .iter()
            .any(|&id| self.world.things[id].monster().is_some())
        {
            return;
        }
        let places = [one, other].map(|id| self.store.get(Aspect::Place(id)));
        let bars = [
            self.store.equal(places[0], places[1]),
            self.is_at(one, Place::Spread),
            self.is_at(other, Place::Spread),
            self.is_attached(one),
            self.is_attached(other),
            self.encloses(one, other),
            self.encloses(other, one),
        ];
        let is_barred = self.store.any(bars);
        self.when(!is_barred, |turn| {
            let (first, second) = (turn.places_of(one), turn.places_of(other));
            turn.move_thing(one, Target::Offstage);
            turn.move_thing(other, Target::Offstage);
            for (thing, targets) in [(other, first), (one, second)] {
                for (is_there, target) in targets {
                    turn.when(is_there, |turn| turn.move_thing(thing, target));
                }
            }
        });
    }

    /// Each sort of place where the thing may be now, with whether it is.
    fn places_of(&mut self, thing: ThingId) -> Vec<(Expr, Target)> {
        let place = self.store.get(Aspect::Place(thing));
        let lies = self.is_one_of(place, (0..self.world.rooms.len() as i64).collect());
        let mut places = vec![
            (lies, Target::Room(place)),
            (self.is_at(thing, Place::Offstage), Target::Offstage),
            (self.is_at(thing, Place::Player), Target::Player),
        ];
        for holder in self.survey.holders(thing) {
            places.push((
                self.is_at(thing, Place::Inside(holder)),
                Target::Inside(holder),
            ));
        }
        places
    }

    pub(super) fn set_worn(&mut self, id: ThingId, is_worn: Expr) {
        self.set_counting_room(id, Aspect::Worn(id), is_worn);
    }

    /// Changes the thing's place or its being worn, and keeps true how much room each holder has.
    fn set_counting_room(&mut self, id: ThingId, aspect: Aspect, value: Expr) {
        let holders = self.survey.limited.iter().copied().filter(|&holder| {
            self.store.has(Aspect::Vacancy(holder))
                && holder.is_none_or(|holder| self.survey.holders(id).contains(&holder))
        });
        let holders = Vec::from_iter(holders);
        let counts = |turn: &mut Self| {
            Vec::from_iter(holders.iter().map(|&holder| {
                let parts = [
                    turn.world.things[id].takes_up_room(holder).into(),
                    turn.is_at(id, holder.map_or(Place::Player, Place::Inside)),
                    !turn.store.get(Aspect::Worn(id)),
                ];
                turn.store.all(parts)
            }))
        };
        let before = counts(self);
        self.store.set(aspect, value);
        for ((&holder, before), after) in holders.iter().zip(before).zip(counts(self)) {
            let freed = self.store.sum([(before, 1), (after, -1)]);
            self.store.add(Aspect::Vacancy(holder), freed);
        }
    }

    /// Brings into the room what the thing still hides.
    pub(super) fn uncover(&mut self, cover: ThingId, room: Expr) {
        for &id in self.world.index().hidden_by(cover) {
            let flag = self.world.things[id].hiding.map(|hiding| hiding.is_found);
            let is_found = flag.map_or(Expr::TRUE, |flag| self.store.get(Aspect::Variable(flag)));
            self.when(!is_found, |turn| {
                // Saying so spares every way in which it might be carried.
                let offstage = turn.number_of(Place::Offstage);
                turn.store.set(Aspect::Place(id), offstage);
                turn.move_thing(id, Target::Room(room));
                if let Some(moved) = turn.world.moved_flag(id) {
                    turn.store.set(Aspect::Variable(moved), Expr::FALSE);
                }
            });
        }
    }

    /// Every change of a thing's place ends here.
    pub(super) fn set_place(&mut self, id: ThingId, place: Expr) {
        for moved in self.world.flags_of_moving(id).map(Aspect::Variable) {
            let (old, has_moved) = (self.store.get(Aspect::Place(id)), self.store.get(moved));
            let stays = self.store.equal(old, place);
            let has_moved = self.store.or(has_moved, !stays);
            self.store.set(moved, has_moved);
        }
        self.set_counting_room(id, Aspect::Place(id), place);
    }

    pub(super) fn move_player(&mut self, room: Expr) {
        self.store.set(Aspect::Here, room);
        self.set_seat(&Vec::new());
        self.store.set(Slot::Offered, Expr::FALSE);
        self.store.set(Aspect::Menu, Expr::FALSE);
        self.end_standoff();
        self.store.set(Slot::Arrival, Expr::TRUE);
    }

    pub(super) fn move_thing(&mut self, id: ThingId, target: Target) {
        let (place, is_carried) = match target {
            Target::Offstage => (self.number_of(Place::Offstage), Expr::FALSE),
            Target::Player => (self.number_of(Place::Player), Expr::TRUE),
            Target::Room(room) => (room, Expr::FALSE),
            Target::Inside(holder) => (
                self.number_of(Place::Inside(holder)),
                self.is_carried(holder, Through::All),
            ),
        };
        let old = self.store.get(Aspect::Place(id));
        let stays = self.store.equal(old, place);
        if self.world.things[id].monster().is_some() {
            return self.when(!stays, |turn| turn.move_monster(id, target, place));
        }
        let is_possible = match target {
            Target::Inside(holder) => !self.encloses(id, holder),
            Target::Offstage | Target::Player | Target::Room(_) => Expr::TRUE,
        };
        self.when(is_possible, |turn| {
            if matches!(target, Target::Player) && turn.world.things[id].weapon().is_some() {
                turn.put_down_weapons(id);
            }
            let bears_player = turn.bears_player(id);
            let carries_player = turn.store.and(bears_player, !stays);
            turn.when(carries_player, |turn| turn.carry_player(target));
            turn.reload(id, is_carried);
            let worn = turn.store.get(Aspect::Worn(id));
            let still_worn = if matches!(target, Target::Player) {
                worn
            } else {
                Expr::FALSE
            };
            turn.set_worn(id, still_worn);
            turn.set_place(id, place);
        });
    }

    fn put_down_weapons(&mut self, taken: ThingId) {
        let here = self.here();
        for &weapon in self
            .survey
            .weapons
            .iter()
            .filter(|&&weapon| weapon != taken)
        {
            let is_held = self.is_at(weapon, Place::Player);
            self.when(is_held, |turn| turn.set_place(weapon, here));
        }
    }

    /// Keeps the totals of what is carried true, for a thing that is about to move.
    fn reload(&mut self, id: ThingId, will_be_carried: Expr) {
        type Measure = fn(&crate::world::Thing) -> u32;
        let totals: [(_, Measure, _); 2] = [
            (Aspect::CapacityLeft, |thing| thing.weight, -1),
            (Aspect::Worth, |thing| thing.value, 1),
        ];
        for (aspect, amount, sign) in totals {
            if self.store.has(aspect) {
                let (total, was_carried) =
                    (self.total(id, amount), self.is_carried(id, Through::All));
                let [after, before] = [will_be_carried, was_carried].map(|is_carried| {
                    let is_carried = self.store.simplified(is_carried);
                    self.store.choose(is_carried, total, Expr::FALSE)
                });
                let change = self.store.sum([(after, sign), (before, -sign)]);
                self.store.add(aspect, change);
            }
        }
    }

    fn move_monster(&mut self, id: ThingId, target: Target, place: Expr) {
        let is_possible = match target {
            Target::Offstage => Expr::TRUE,
            Target::Room(room) => !self.has_monster(room),
            Target::Player | Target::Inside(_) => Expr::FALSE,
        };
        self.when(is_possible, |turn| {
            turn.set_place(id, place);
            turn.store.set(Aspect::Dead(id), Expr::FALSE);
            let has_come = turn.is_here(id);
            turn.when(has_come, Self::end_standoff);
        });
    }

    pub(super) fn latch(&mut self, id: ThingId, latching: Latching) {
        let thing = &self.world.things[id];
        type Flag = fn(ThingId) -> Aspect;
        let changes: &[(Flag, bool)] = match latching {
            _ if thing.lid.is_none() && thing.storage.is_none() => &[],
            Latching::Open => &[(Aspect::Open, true), (Aspect::Locked, false)],
            Latching::Lock => &[(Aspect::Open, false), (Aspect::Locked, true)],
            Latching::Close => &[(Aspect::Open, false)],
            Latching::Unlock => &[(Aspect::Locked, false)],
        };
        for &(aspect, value) in changes {
            self.store.set(aspect(id), value.into());
        }
    }

    pub(super) fn wake(&mut self, monster: ThingId) {
        if self.world.things[monster].monster().is_none() {
            return;
        }
        let [awake, dead] =
            [Aspect::Awake, Aspect::Dead].map(|aspect| self.store.get(aspect(monster)));
        let is_here = self.is_here(monster);
        let is_alive = self.store.or(is_here, !dead);
        let wakes = self.store.and(!awake, is_alive);
        self.when(wakes, |turn| {
            turn.store.set(Aspect::Awake(monster), Expr::TRUE);
            turn.when(is_here, Self::end_standoff);
        });
    }

    pub(super) fn end(&mut self, ending: Ending) {
        self.end_as(is_sought(self.survey.sought, Some(ending), None));
    }

    pub(super) fn end_as(&mut self, wins: bool) {
        self.store.set(Slot::Over, Expr::TRUE);
        self.store.set(Slot::Won, wins.into());
    }
}
