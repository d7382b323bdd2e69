//! What each of the engine's verbs needs and does.

use super::Symbolic;
use super::effects::Target;
use super::seats::Cases;
use super::store::Slot;
use super::view::Through;
use crate::adventure::{Action, Place, Trigger, gadget_of};
use crate::task::{Aspect, Expr};
use crate::world::logic::Latching;
use crate::world::{RuleId, ThingId, Timing, Verb};

/// The verbs that change nothing by themselves. Those of a world are like them.
const IDLE: [Verb; 3] = [Verb::LOOK, Verb::EXAMINE, Verb::WAIT];

impl Symbolic<'_> {
    /// The nouns that the game may find for an action, each with when it does.
    pub(super) fn completions(&mut self, action: Action) -> Vec<(Expr, Action)> {
        if action == Action::bare(Verb::GET_OUT) {
            let seats = self.seats().into_iter();
            return Vec::from_iter(
                seats.map(|(is_it, seat)| (is_it, Action::on(action.verb, seat))),
            );
        }
        let (Some(thing), None, true) = (action.thing(), action.second, self.world.has_rules())
        else {
            return Vec::new();
        };
        let found = match action.verb {
            Verb::TAKE => {
                let holders = self.survey.holders(thing).into_iter();
                Vec::from_iter(
                    holders.map(|holder| (self.is_at(thing, Place::Inside(holder)), holder)),
                )
            }
            Verb::UNLOCK | Verb::LOCK => Vec::from_iter(
                self.world.things[thing]
                    .key()
                    .map(|key| (self.is_at_hand(key), key)),
            ),
            _ => Vec::new(),
        };
        Vec::from_iter(
            found
                .into_iter()
                .map(|(applies, second)| (applies, action.with(Some(second)))),
        )
    }

    /// Whether the action is not refused. A refusal that is noisy makes its noise here.
    pub(super) fn check(&mut self, trigger: Trigger, action: Action) -> Expr {
        let parts = match (action.verb, action.thing()) {
            (Verb::Library(_), _) if let Some(thing) = gadget_of(self.world, action) => {
                self.check_gadget(action.verb, thing)
            }
            (verb, _) if verb.refuses_by_default(self.world) || verb.actor().is_some() => {
                vec![Expr::FALSE]
            }
            (Verb::PUSH, _) if action.way().is_some() => {
                vec![action.verb.is_taken_over(self.world).into()]
            }
            (verb, _) if IDLE.contains(&verb) || !verb.is_built_in() => vec![],
            (Verb::GO, _) => vec![self.can_go(action)],
            (Verb::UNWEAR, Some(thing)) if matches!(trigger, Trigger::Named(_)) => {
                vec![self.store.get(Aspect::Worn(thing))]
            }
            (Verb::REST, _) => self.check_rest(),
            (_, Some(thing)) => self.check_on(action, thing),
            (_, None) => vec![Expr::FALSE],
        };
        self.store.all(parts)
    }

    fn check_on(&mut self, action: Action, id: ThingId) -> Vec<Expr> {
        let (thing, other) = (&self.world.things[id], action.other());
        let [open, locked, worn] =
            [Aspect::Open, Aspect::Locked, Aspect::Worn].map(|aspect| self.store.get(aspect(id)));
        let is_apt = action.verb.acts_on(self.world, id).into();
        match (action.verb, other) {
            (Verb::TAKE, _) if thing.is_portable() => vec![self.check_take(id, other)],
            (Verb::DROP, _) => vec![self.can_part_with(id), self.can_land(id)],
            (Verb::PUT, Some(holder)) if self.world.things[holder].storage.is_some() => {
                vec![self.can_part_with(id), self.can_place(id, holder)]
            }
            (Verb::GIVE, Some(receiver)) if self.world.things[receiver].receives_gifts() => vec![
                self.can_part_with(id),
                !self.encloses(id, receiver),
                self.is_awaited(action),
            ],
            (Verb::TAKE | Verb::PUT | Verb::GIVE, _) => vec![Expr::FALSE],
            (Verb::OPEN, _) => vec![is_apt, self.is_not_locked_out(id), self.is_closed(id)],
            (Verb::CLOSE, _) => vec![thing.lid.is_some().into(), open],
            (Verb::UNLOCK | Verb::LOCK, _) => vec![
                if action.verb == Verb::UNLOCK {
                    locked
                } else {
                    !locked
                },
                other.is_none_or(|key| thing.key() == Some(key)).into(),
                self.has_key(id),
            ],
            (Verb::WEAR, _) => vec![is_apt, self.is_at_hand(id), !self.is_attached(id), !worn],
            (Verb::UNWEAR, _) => vec![worn, self.has_room(id, None)],
            (Verb::USE, _) if thing.is_remedy() => vec![],
            (Verb::USE, _) => vec![self.is_awaited(action)],
            (Verb::ATTACK, _) if thing.monster().is_some() => vec![self.is_here(id)],
            (Verb::ATTACK, _) => vec![Expr::FALSE],
            (Verb::TALK, _) => vec![thing.is_character().into()],
            (Verb::ASK, _) => vec![self.topic(action).is_some().into()],
            _ => vec![self.refuse_verb()],
        }
    }

    /// Does what passed the check, and says whether every step on the way worked.
    pub(super) fn perform(&mut self, action: Action) -> Expr {
        match (action.verb, action.thing(), action.other()) {
            (Verb::Library(_), ..) if let Some(thing) = gadget_of(self.world, action) => {
                return self.work_gadget(action, thing);
            }
            (Verb::GO, ..) => return self.go(action),
            (Verb::REST, ..) => {
                self.store.add(Aspect::Rests, Expr::TRUE);
                self.heal(self.world.player.rest);
            }
            (Verb::TAKE, Some(thing), _) => {
                self.move_thing(thing, Target::Player);
                self.make_noise();
            }
            (Verb::DROP, Some(thing), _) => {
                let (here, catchers) = (self.here(), self.catchers());
                let mut targets = vec![(!self.is_any(&catchers), Target::Room(here))];
                targets.extend(
                    catchers
                        .iter()
                        .map(|&(is_it, it)| (is_it, Target::Inside(it))),
                );
                let is_done = self.part_with(thing, &targets);
                self.when(is_done, Self::make_noise);
                return is_done;
            }
            (Verb::PUT | Verb::GIVE, Some(thing), Some(holder)) => {
                return self.part_with(thing, &[(Expr::TRUE, Target::Inside(holder))]);
            }
            (Verb::OPEN, Some(thing), _) => {
                let step = Action {
                    verb: Verb::UNLOCK,
                    ..action
                };
                let is_ready = self.undo_first(step, |turn| turn.store.get(Aspect::Locked(thing)));
                self.when(is_ready, |turn| turn.latch(thing, Latching::Open));
                return is_ready;
            }
            (Verb::LOCK, Some(thing), _) => {
                let step = Action::on(Verb::CLOSE, thing);
                let is_ready = self.undo_first(step, |turn| turn.store.get(Aspect::Open(thing)));
                self.when(is_ready, |turn| turn.latch(thing, Latching::Lock));
                return is_ready;
            }
            (Verb::CLOSE, Some(thing), _) => self.latch(thing, Latching::Close),
            (Verb::UNLOCK, Some(thing), _) => self.latch(thing, Latching::Unlock),
            (Verb::WEAR, Some(thing), _) => {
                let held = self.number_of(Place::Player);
                self.set_place(thing, held);
                self.set_worn(thing, Expr::TRUE);
            }
            (Verb::UNWEAR, Some(thing), _) => self.set_worn(thing, Expr::FALSE),
            (Verb::USE, Some(thing), _) => {
                if self.world.things[thing].is_remedy() {
                    self.use_up(thing);
                }
            }
            (Verb::ATTACK, Some(monster), _) => {
                self.wake(monster);
                self.store.set(Slot::Attacked(monster), Expr::TRUE);
            }
            (Verb::ASK, ..) => {
                return self
                    .topic(action)
                    .map_or(Expr::FALSE, |rule| self.try_rule(rule));
            }
            (Verb::TALK | Verb::Own(_) | Verb::Library(_), ..) => {}
            (verb, ..) if IDLE.contains(&verb) => {}
            _ => return self.refuse_verb(),
        }
        Expr::TRUE
    }

    /// A verb that is added to the engine and not to this file must not pass for an idle one.
    pub(super) fn refuse_verb(&mut self) -> Expr {
        self.store.refuse("a verb that the solver does not know");
        Expr::FALSE
    }

    /// Takes a step to clear an obstacle, if there is one, and says whether the action can go on.
    pub(super) fn undo_first(
        &mut self,
        step: Action,
        obstacle: impl Fn(&mut Self) -> Expr,
    ) -> Expr {
        let is_in_the_way = obstacle(self);
        self.when(is_in_the_way, |turn| turn.first(step));
        let (goes_on, is_still_there) = (self.goes_on(), obstacle(self));
        self.store.and(goes_on, !is_still_there)
    }

    /// Says that what is locked is closed, so that slicing can see when only the lock matters.
    pub(super) fn is_closed(&mut self, thing: ThingId) -> Expr {
        let [open, locked] =
            [Aspect::Open, Aspect::Locked].map(|aspect| self.store.get(aspect(thing)));
        self.store.or(locked, !open)
    }

    pub(super) fn is_not_locked_out(&mut self, thing: ThingId) -> Expr {
        let locked = self.store.get(Aspect::Locked(thing));
        let locked = self.store.decide(locked);
        !self.provided(locked, |turn| !turn.has_key(thing))
    }

    fn check_take(&mut self, thing: ThingId, source: Option<ThingId>) -> Expr {
        let is_there = source.map_or(Expr::TRUE, |source| match source == thing {
            true => Expr::FALSE,
            false => self.encloses(source, thing),
        });
        let parts = [
            is_there,
            !self.is_at(thing, Place::Player),
            !self.is_attached(thing),
            !self.bears_player(thing),
        ];
        let is_there = self.store.all(parts);
        let is_there = self.store.decide(is_there);
        self.provided(is_there, |turn| {
            let parts = [turn.can_bear(thing), turn.has_room(thing, None)];
            let fits = turn.store.all(parts);
            let fits = turn.store.decide(fits);
            turn.when(!fits, Self::make_noise);
            fits
        })
    }

    fn can_bear(&mut self, thing: ThingId) -> Expr {
        if !self.store.has(Aspect::CapacityLeft) {
            return Expr::TRUE;
        }
        let (weight, left) = (
            self.total(thing, |thing| thing.weight),
            self.store.get(Aspect::CapacityLeft),
        );
        let ways = [
            self.store.at_most(weight, left),
            self.store.is(weight, 0),
            self.is_carried(thing, Through::All),
        ];
        self.store.any(ways)
    }

    fn has_room(&mut self, thing: ThingId, holder: Option<ThingId>) -> Expr {
        let vacancy = Aspect::Vacancy(holder);
        if !self.store.has(vacancy) || !self.world.things[thing].takes_up_room(holder) {
            return Expr::TRUE;
        }
        let vacancy = self.store.get(vacancy);
        self.store.at_most(Expr::TRUE, vacancy)
    }

    fn can_place(&mut self, id: ThingId, holder: ThingId) -> Expr {
        let ways_in = [
            self.store.get(Aspect::Open(holder)),
            self.is_around_player(holder),
        ];
        let parts = [
            !self.encloses(id, holder),
            self.store.any(ways_in),
            !self.is_at(id, Place::Inside(holder)),
            self.has_room(id, Some(holder)),
        ];
        self.store.all(parts)
    }

    /// The containers in which a thing may land when it is dropped.
    fn catchers(&mut self) -> Cases {
        self.innermost_around_player(|turn, seat| turn.world.things[seat].is_container().into())
    }

    fn can_land(&mut self, id: ThingId) -> Expr {
        let bars = Vec::from_iter(self.catchers().into_iter().map(|(is_it, holder)| {
            let is_it = self.store.decide(is_it);
            self.provided(is_it, |turn| !turn.can_place(id, holder))
        }));
        !self.store.any(bars)
    }

    pub(super) fn use_up(&mut self, thing: ThingId) {
        self.move_thing(thing, Target::Offstage);
        if let Some(heals) = self.world.things[thing].heals {
            self.heal(heals);
        }
    }

    fn can_part_with(&mut self, id: ThingId) -> Expr {
        let thing = &self.world.things[id];
        let is_wielded = if thing.weapon().is_some() {
            self.is_at(id, Place::Player)
        } else {
            Expr::FALSE
        };
        let parts = [
            thing.is_portable().into(),
            self.is_at_hand(id),
            !is_wielded,
            !self.is_attached(id),
        ];
        self.store.all(parts)
    }

    fn part_with(&mut self, thing: ThingId, targets: &[(Expr, Target)]) -> Expr {
        let step = Action::on(Verb::UNWEAR, thing);
        let is_off = self.undo_first(step, |turn| turn.store.get(Aspect::Worn(thing)));
        let is_ready = if self.world.things[thing].clothing.is_some() {
            self.provided(is_off, |turn| turn.is_at_hand(thing))
        } else {
            is_off
        };
        for &(is_it, target) in targets {
            let goes = self.store.and(is_ready, is_it);
            self.when(goes, |turn| turn.move_thing(thing, target));
        }
        is_ready
    }

    fn check_rest(&mut self) -> Vec<Expr> {
        let (here, rests) = (self.here(), self.store.get(Aspect::Rests));
        let limit = self.world.player.rest_limit;
        let is_used_up = limit.map_or(Expr::FALSE, |limit| self.store.is(rests, limit.into()));
        vec![!self.has_monster(here), !is_used_up]
    }

    fn heal(&mut self, amount: u32) {
        let amount = self.store.constant(amount.into());
        self.change_health(amount);
    }

    /// Whether an `after` rule that is not spent waits for this very verb.
    fn is_awaited(&mut self, action: Action) -> Expr {
        let rules = Trigger::Named(action).rules(self.world, Timing::After);
        let each = Vec::from_iter(rules.into_iter().map(|rule| {
            let is_spent = self.store.get(Aspect::Spent(rule));
            let is_set_off = self.meets_proviso(Trigger::Named(action), rule);
            self.store.and(!is_spent, is_set_off)
        }));
        self.store.any(each)
    }

    fn topic(&self, action: Action) -> Option<RuleId> {
        let mut topics = self.world.things[action.thing()?].topics().iter();
        topics
            .find(|topic| Some(topic.about) == action.second)
            .map(|topic| topic.rule)
    }
}
