//! What each of the engine's verbs needs and does.

use super::Symbolic;
use super::effects::Target;
use super::store::Slot;
use super::view::Through;
use crate::adventure::{Action, Place, Trigger};
use crate::task::{Aspect, Expr};
use crate::world::logic::Latching;
use crate::world::{Adventure, Exit, Id, Noun, RoomId, RuleId, Thing, ThingId, Timing, Verb};

/// The verbs that change nothing by themselves. Those of a world are like them.
const IDLE: [Verb; 3] = [Verb::LOOK, Verb::EXAMINE, Verb::WAIT];

/// Whether the verb's stock reply is a refusal.
pub(super) fn always_refuses(verb: Verb, world: &Adventure) -> bool {
    let refuses = matches!(
        verb,
        Verb::SWITCH_ON | Verb::SWITCH_OFF | Verb::EAT | Verb::DRINK | Verb::GET_IN | Verb::GET_OUT
    );
    (refuses && !verb.is_taken_over(world)) || verb.actor().is_some()
}

/// Whether the verb can do something to such a thing without a rule's help.
pub(super) fn acts_on(verb: Verb, thing: &Thing) -> bool {
    match verb {
        Verb::TAKE | Verb::DROP | Verb::PUT => thing.is_portable(),
        Verb::OPEN | Verb::CLOSE | Verb::UNLOCK | Verb::LOCK => {
            thing.lid.is_some() || thing.storage.is_some()
        }
        Verb::WEAR | Verb::UNWEAR => thing.clothing.is_some(),
        Verb::USE => thing.heals.is_some(),
        Verb::ATTACK => thing.monster().is_some(),
        Verb::ASK => !thing.topics().is_empty(),
        _ => false,
    }
}

impl<'a> Symbolic<'a> {
    /// The second nouns that the game may find for an action, each with when it does.
    pub(super) fn completions(&mut self, action: Action) -> Vec<(Expr, Action)> {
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
    pub(super) fn check(&mut self, action: Action) -> Expr {
        let parts = match (action.verb, action.thing()) {
            (verb, _) if always_refuses(verb, self.world) => vec![Expr::FALSE],
            (Verb::PUSH, Some(_)) if matches!(action.second, Some(Noun::Direction(_))) => {
                vec![action.verb.is_taken_over(self.world).into()]
            }
            (verb, _) if IDLE.contains(&verb) || !verb.is_built_in() => vec![],
            (Verb::GO, _) => {
                return self
                    .exit(action)
                    .map_or(Expr::FALSE, |exit| self.can_pass(exit));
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
        let is_apt = acts_on(action.verb, thing).into();
        match (action.verb, other) {
            (Verb::TAKE, _) if thing.is_portable() => vec![self.check_take(id, other)],
            (Verb::DROP, _) => vec![self.can_part_with(id)],
            (Verb::PUT, Some(holder)) if self.world.things[holder].storage.is_some() => vec![
                self.can_part_with(id),
                !self.encloses(id, holder),
                self.store.get(Aspect::Open(holder)),
                !self.is_at(id, Place::Inside(holder)),
            ],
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
            (Verb::WEAR, _) => vec![is_apt, self.is_at_hand(id), !worn],
            (Verb::UNWEAR, _) => vec![worn],
            (Verb::USE, _) if thing.heals.is_some() => vec![],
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
            (Verb::GO, ..) => return self.exit(action).map_or(Expr::FALSE, |exit| self.go(exit)),
            (Verb::REST, ..) => {
                self.store.add(Aspect::Rests, Expr::TRUE);
                self.heal(self.world.player.rest);
            }
            (Verb::TAKE, Some(thing), _) => {
                self.move_thing(thing, Target::Player);
                self.make_noise();
            }
            (Verb::DROP, Some(thing), _) => {
                let here = self.here();
                let is_done = self.part_with(thing, Target::Room(here));
                self.when(is_done, Self::make_noise);
                return is_done;
            }
            (Verb::PUT | Verb::GIVE, Some(thing), Some(holder)) => {
                return self.part_with(thing, Target::Inside(holder));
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
                self.store.set(Aspect::Worn(thing), Expr::TRUE);
            }
            (Verb::UNWEAR, Some(thing), _) => self.store.set(Aspect::Worn(thing), Expr::FALSE),
            (Verb::USE, Some(thing), _) => {
                if let Some(heals) = self.world.things[thing].heals {
                    self.move_thing(thing, Target::Offstage);
                    self.heal(heals);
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
    fn refuse_verb(&mut self) -> Expr {
        self.store.refuse("a verb that the solver does not know");
        Expr::FALSE
    }

    /// Takes a step to clear an obstacle, if there is one, and says whether the action can go on.
    fn undo_first(&mut self, step: Action, obstacle: impl Fn(&mut Self) -> Expr) -> Expr {
        let is_in_the_way = obstacle(self);
        self.when(is_in_the_way, |turn| turn.first(step));
        let (goes_on, is_still_there) = (self.goes_on(), obstacle(self));
        self.store.and(goes_on, !is_still_there)
    }

    /// Grounding fixes the room of every `go` that has an exit.
    fn exit(&mut self, action: Action) -> Option<&'a Exit> {
        let here = self.here();
        self.world.rooms[RoomId::new(self.store.value(here)? as usize)].exit(action.direction()?)
    }

    fn can_pass(&mut self, exit: &Exit) -> Expr {
        let is_allowed = self.holds_if_any(exit.condition());
        let Some(door) = exit.door() else {
            return is_allowed;
        };
        let (is_there, can_open) = (
            self.is_at(door, Place::Spread),
            self.is_not_locked_out(door),
        );
        let is_no_bar = self.store.or(!is_there, can_open);
        self.store.and(is_allowed, is_no_bar)
    }

    fn go(&mut self, exit: &Exit) -> Expr {
        let is_ready = exit.door().map_or(Expr::TRUE, |door| {
            self.undo_first(Action::on(Verb::OPEN, door), |turn| {
                let (is_there, is_closed) = (turn.is_at(door, Place::Spread), turn.is_closed(door));
                turn.store.and(is_there, is_closed)
            })
        });
        self.when(is_ready, |turn| {
            let room = turn.number_of(Place::Room(exit.to));
            turn.send_followers(room);
            turn.move_player(room);
            turn.apply_all(
                exit.long_form.as_ref().map_or(&[], |long| &long.effects),
                None,
            );
        });
        is_ready
    }

    /// Says that what is locked is closed, so that slicing can see when only the lock matters.
    fn is_closed(&mut self, thing: ThingId) -> Expr {
        let [open, locked] =
            [Aspect::Open, Aspect::Locked].map(|aspect| self.store.get(aspect(thing)));
        self.store.or(locked, !open)
    }

    fn is_not_locked_out(&mut self, thing: ThingId) -> Expr {
        let locked = self.store.get(Aspect::Locked(thing));
        let locked = self.store.decide(locked);
        !self.provided(locked, |turn| !turn.has_key(thing))
    }

    fn check_take(&mut self, thing: ThingId, source: Option<ThingId>) -> Expr {
        let is_there = source.map_or(Expr::TRUE, |source| self.is_inside(thing, source));
        let is_held = self.is_at(thing, Place::Player);
        let is_there = self.store.and(is_there, !is_held);
        let is_there = self.store.decide(is_there);
        if !self.store.has(Aspect::CapacityLeft) {
            return is_there;
        }
        self.provided(is_there, |turn| {
            let (weight, left) = (
                turn.total(thing, |thing| thing.weight),
                turn.store.get(Aspect::CapacityLeft),
            );
            let ways = [
                turn.store.at_most(weight, left),
                turn.store.is(weight, 0),
                turn.is_carried(thing, Through::All),
            ];
            let fits = turn.store.any(ways);
            let fits = turn.store.decide(fits);
            turn.when(!fits, Self::make_noise);
            fits
        })
    }

    fn can_part_with(&mut self, id: ThingId) -> Expr {
        let thing = &self.world.things[id];
        let is_wielded = if thing.weapon().is_some() {
            self.is_at(id, Place::Player)
        } else {
            Expr::FALSE
        };
        let parts = [thing.is_portable().into(), self.is_at_hand(id), !is_wielded];
        self.store.all(parts)
    }

    fn part_with(&mut self, thing: ThingId, target: Target) -> Expr {
        let step = Action::on(Verb::UNWEAR, thing);
        let is_off = self.undo_first(step, |turn| turn.store.get(Aspect::Worn(thing)));
        let is_ready = if self.world.things[thing].clothing.is_some() {
            self.provided(is_off, |turn| turn.is_at_hand(thing))
        } else {
            is_off
        };
        self.when(is_ready, |turn| turn.move_thing(thing, target));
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
