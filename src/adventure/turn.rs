//! The step function: one turn, from the action to the last `turn` rule.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::rules::Trigger;
use super::{
    Action, Cause, Duel, Event, Fortune, Observer, Occasion, Omission, Place, Refusal, Sense,
    State, ThingState, View,
};
use crate::lang::catalogue::verbs::HANDS_FULL;
use crate::world::logic::{Effect, Ending, Text};
use crate::world::{Adventure, DEEPEST_NESTING, MenuId, RoomId, RuleId, ThingId, Timing, Verb};

/// A turn in progress. It always ends, since only a rule can prolong it and each runs once at most.
pub(crate) struct Turn<'a> {
    pub(super) world: &'a Adventure,
    pub(super) state: &'a mut State,
    pub(super) fortune: &'a mut dyn Fortune,
    observer: &'a mut dyn Observer,
    pub(super) noun: Option<ThingId>,
    pub(super) second: Option<ThingId>,
    pub(super) actor: Option<ThingId>,
    pub(super) number: Option<u32>,
    pub(super) rules_run: FxHashSet<RuleId>,
    /// Which turn of the game this is, and how often each rule has rolled its own dice in it.
    pub(super) moment: u64,
    pub(super) rolls: FxHashMap<RuleId, u64>,
    /// How many branches and `try` effects are under way.
    pub(super) depth: usize,
    /// The room that the player leaves by arriving anywhere. There is none when the game begins.
    last_room: Option<RoomId>,
    /// Where the report of the last action starts, and whether a `quiet` rule has followed it.
    report_start: usize,
    pub(super) is_hushed: bool,
    pub(super) pending: Pending,
    /// The last menu that a rule has offered.
    pub(super) offered: Option<MenuId>,
    /// As it was when the player last had reason to notice. `None` where no room is ever hidden.
    outlook: Option<Outlook>,
    fought: bool,
    pub(super) is_traced: bool,
}

/// What keeps the player from seeing the room.
#[derive(Clone, Copy)]
struct Outlook {
    is_dark: bool,
    is_shut_in: bool,
}

impl Outlook {
    fn of(view: View<'_>) -> Outlook {
        Outlook {
            is_dark: view.is_dark(view.here()),
            is_shut_in: view.enclosure(Sense::Sight).is_some(),
        }
    }
}

/// What the action and its rules have set in motion.
#[derive(Default)]
pub(super) struct Pending {
    pub(super) arrival: bool,
    pub(super) noise: bool,
    pub(super) description: Option<Occasion>,
    /// The monster that the player has gone for.
    pub(super) attack: Option<ThingId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Played {
    pub(crate) result: Attempt,
    pub(crate) fought: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attempt {
    Done,
    /// An `instead` rule took its place.
    Replaced,
    Refused,
}

impl<'a> Turn<'a> {
    #[inline(always)]
    pub(crate) fn new(
        world: &'a Adventure,
        state: &'a mut State,
        fortune: &'a mut dyn Fortune,
        observer: &'a mut dyn Observer,
    ) -> Turn<'a> {
        Turn {
            outlook: (world.index().can_hide_rooms).then(|| Outlook::of(View::new(world, state))),
            moment: state.hero.turns as u64,
            rolls: FxHashMap::default(),
            depth: 0,
            last_room: Some(state.hero.room),
            report_start: 0,
            is_hushed: false,
            world,
            state,
            fortune,
            observer,
            noun: None,
            second: None,
            actor: None,
            number: None,
            rules_run: FxHashSet::default(),
            pending: Pending::default(),
            offered: None,
            fought: false,
            is_traced: false,
        }
    }

    /// Tells the observer also what does not happen, and why.
    #[inline]
    pub(crate) fn traced(self, is_traced: bool) -> Turn<'a> {
        Turn { is_traced, ..self }
    }

    /// Applies an effect that no rule has, and plays out what follows. It takes no turn.
    pub(crate) fn impose(mut self, effect: Effect) {
        self.apply_all(&[effect], Cause::Exit(self.state.hero.room));
        self.settle();
        self.leave_menu();
    }

    /// Begins a new game: the `start` rules, then the first arrival. It takes no turn.
    pub(crate) fn start(mut self) {
        (self.moment, self.last_room) = (u64::MAX, None);
        self.pending.arrival = true;
        self.run_after(Trigger::Start);
        if !self.is_over() {
            self.tell(Event::Began);
        }
        self.settle();
        self.leave_menu();
    }

    /// The game must not be over, the action's things must be in sight, and a choice on offer.
    pub(crate) fn play(mut self, action: Action) -> Played {
        let action = action.verb.definition().complete(self.view(), action);
        (self.noun, self.second) = (action.thing(), action.other());
        let result = match action.verb {
            Verb::Choose(choice) => self.pick(action, choice),
            _ => self.attempt(action, Trigger::Action),
        };
        self.finish(action.verb, result)
    }

    /// A command that names something out of sight takes a turn only if a lone `*` catches it.
    pub(crate) fn play_unseen(mut self, verb: Verb) -> Option<Played> {
        self.run_instead(Trigger::Unseen(Action::bare(verb)))
            .then(|| self.finish(verb, Attempt::Replaced))
    }

    /// A turn spent on what is no thing, which again only a lone `*` can catch.
    pub(crate) fn play_idle(mut self, verb: Verb, event: Event<'_>) -> Played {
        if self.run_instead(Trigger::Unseen(Action::bare(verb))) {
            return self.finish(verb, Attempt::Replaced);
        }
        self.tell(event);
        self.finish(verb, Attempt::Done)
    }

    /// Does something on the way to the action, such as opening a door, and says whether the
    /// action can still go on. The caller checks that it had the effect that was needed.
    pub(super) fn first(&mut self, step: Action) -> bool {
        self.attempt_within(step, Trigger::Named);
        !self.is_over() && !self.pending.arrival
    }

    /// The effect `try`.
    pub(super) fn try_action(&mut self, action: Action) {
        if self.depth >= DEEPEST_NESTING
            || !action.things().all(|thing| self.view().is_in_sight(thing))
        {
            return;
        }
        // A step on the way gives up if the player is moved, but only by this very action.
        let was_arriving = std::mem::take(&mut self.pending.arrival);
        self.depth += 1;
        self.attempt_within(action, Trigger::Action);
        self.depth -= 1;
        self.pending.arrival |= was_arriving;
    }

    /// Attempts an action in the middle of another.
    fn attempt_within(&mut self, action: Action, trigger: fn(Action) -> Trigger) {
        let action = action.verb.definition().complete(self.view(), action);
        let outer = (self.noun, self.second);
        (self.noun, self.second) = (action.thing(), action.other());
        self.attempt(action, trigger);
        (self.noun, self.second) = outer;
    }

    #[inline]
    fn attempt(&mut self, action: Action, trigger: fn(Action) -> Trigger) -> Attempt {
        let outer = (self.actor, self.number);
        (self.actor, self.number) = (action.verb.actor(), action.number());
        let result = self.carry_out(action, trigger);
        (self.actor, self.number) = outer;
        result
    }

    #[inline(always)]
    fn carry_out(&mut self, action: Action, trigger: fn(Action) -> Trigger) -> Attempt {
        if self.run_instead(trigger(action)) {
            return Attempt::Replaced;
        }
        let verb = action.verb.definition();
        let view = View {
            world: self.world,
            state: self.state,
            noun: self.noun,
            second: self.second,
            actor: self.actor,
            number: self.number,
        };
        // What comes off on the way to being put down needs no free hand.
        let is_bar = |refusal: &Refusal<'_>| {
            !(matches!(trigger(action), Trigger::Named(_))
                && std::ptr::eq(refusal.reason, &HANDS_FULL))
        };
        if let Some(refusal) = view.refusal(action).filter(is_bar) {
            self.observer
                .notice(view, Event::Refused { action, refusal });
            if refusal.noisy {
                self.rummage();
            }
            return Attempt::Refused;
        }
        let room = self.state.hero.room;
        if (verb.perform)(self, action).is_none() {
            return Attempt::Refused;
        }
        let report = (self.has_quiet_rules()).then(|| self.report_start..self.observer.position());
        if let Some(cover) = action.cover(self.world).filter(|_| !self.is_over()) {
            self.uncover(cover, room);
        }
        if !self.follow_up(trigger(action), report) && !self.is_over() {
            (verb.if_no_rule_follows)(self, action);
        }
        Attempt::Done
    }

    /// Runs the `after` rules of an action that has just been reported, and says whether any ran.
    /// `report` is what a `quiet` one takes back, in a world that has any.
    #[inline]
    fn follow_up(&mut self, trigger: Trigger, report: Option<Range<usize>>) -> bool {
        let Some(report) = report else {
            return self.run_after(trigger);
        };
        let outer = std::mem::take(&mut self.is_hushed);
        let has_run = self.run_after(trigger);
        if std::mem::replace(&mut self.is_hushed, outer) {
            self.observer.retract(report);
        }
        has_run
    }

    #[inline]
    fn has_quiet_rules(&self) -> bool {
        self.world.has_rules() && self.world.index().has_quiet_rules
    }

    #[inline]
    fn finish(&mut self, verb: Verb, result: Attempt) -> Played {
        self.settle();
        if !self.world.vocabulary.free.contains(&verb) {
            self.state.hero.menu = None;
            self.pass_time(verb);
        }
        self.leave_menu();
        // Darkness may depend on `turns` alone.
        if !self.is_over() {
            self.notice_light();
        }
        Played {
            result,
            fought: self.fought,
        }
    }

    #[inline]
    fn pass_time(&mut self, verb: Verb) {
        self.state.hero.turns = self.state.hero.turns.saturating_add(1);
        // Nobody walks out of a conversation.
        if self.offered.is_none() && !matches!(verb, Verb::Choose(_)) {
            self.move_characters();
        }
        for &rule in &Trigger::Turn.rules(self.world, Timing::After) {
            if self.try_rule(rule) {
                self.settle();
            }
        }
    }

    /// Plays out arrivals, noise and fights until the player can act again.
    fn settle(&mut self) {
        while !self.is_over() {
            if std::mem::take(&mut self.pending.arrival) {
                self.arrive();
                continue;
            }
            self.stir();
            let Some((monster, duel)) = self.next_fight() else {
                return self.notice_light();
            };
            self.fight(monster, duel);
        }
    }

    #[inline(always)]
    fn notice_light(&mut self) {
        let Some(before) = self.outlook else {
            return;
        };
        let now = Outlook::of(self.view());
        self.outlook = Some(now);
        if (before.is_shut_in && !now.is_shut_in) || (before.is_dark && !now.is_dark) {
            self.describe(Occasion::Other);
        } else if now.is_dark && !before.is_dark {
            self.tell(Event::Darkened);
        }
    }

    fn arrive(&mut self) {
        // If such a rule moves the player, this becomes the arrival in that room.
        if let Some(left) = self.last_room
            && self.run_after(Trigger::Leave(left))
            && self.is_over()
        {
            return;
        }
        let room = self.state.hero.room;
        self.last_room = Some(room);
        self.pending = Pending {
            noise: true,
            description: Some(Occasion::Other),
            ..Pending::default()
        };
        self.tell(Event::Arrived(room));
        self.run_after(Trigger::Enter(room));
        let stays = !self.is_over() && !self.pending.arrival;
        match self.world.rooms[room].ending {
            _ if !stays => {}
            Some(ending) => {
                self.tell(Event::Described(Occasion::Other));
                self.state.hero.named_ending = self.world.rooms[room].named_ending;
                self.end(ending, Cause::Room(room));
            }
            None => self.stir(),
        }
        // Only now, so that `enter` rules and the description can tell a first visit.
        self.state.visit(room);
    }

    /// Noise may wake the monster, and then the room is described.
    #[inline]
    fn stir(&mut self) {
        if std::mem::take(&mut self.pending.noise)
            && let Some(id) = self
                .view()
                .monster_here()
                .filter(|&id| !self.state.thing(id).awake)
            && let Some(monster) = self.world.things[id].monster()
            && self.fortune.wakes(monster.vigilance)
        {
            self.wake(
                id,
                self.pending.description.is_some() && self.view().sees_room(),
            );
        }
        if let Some(occasion) = self.pending.description.take() {
            self.describe(occasion);
        }
    }

    pub(super) fn describe(&mut self, occasion: Occasion) {
        self.outlook = self.outlook.map(|_| Outlook::of(self.view()));
        self.tell(Event::Described(occasion));
    }

    /// The noise of taking or dropping.
    pub(super) fn rummage(&mut self) {
        self.pending.noise = true;
        if !self.world.brief {
            self.pending.description.get_or_insert(Occasion::Rummaging);
        }
    }

    #[inline]
    fn next_fight(&mut self) -> Option<(ThingId, Duel)> {
        let attacked = self.pending.attack.take();
        let view = self.view();
        let monster = view
            .monster_here()
            .filter(|&monster| self.state.thing(monster).awake)?;
        let duel = view.duel(monster)?;
        if attacked == Some(monster) {
            return Some((
                monster,
                Duel {
                    vigilance: None,
                    ..duel
                },
            ));
        }
        if self.state.hero.standoff == Some(view.strength()) {
            return None;
        }
        Some((monster, duel))
    }

    fn fight(&mut self, monster: ThingId, duel: Duel) {
        self.fought = true;
        self.state.hero.standoff = None;
        self.tell(Event::FightBegan {
            monster,
            health: duel.start.monster,
        });
        let view = View {
            world: self.world,
            state: self.state,
            noun: self.noun,
            second: self.second,
            actor: self.actor,
            number: self.number,
        };
        let wants_blows = self.observer.wants_blows();
        let mut on_blow = |blow| {
            if wants_blows {
                self.observer.notice(view, Event::Struck { monster, blow });
            }
        };
        let standing = if duel.is_harmless() {
            duel.start
        } else {
            self.fortune.fight(&duel, &mut on_blow)
        };
        self.state.hero.health = standing.player;
        if standing.monster <= 0 {
            return self.defeat(monster);
        }
        let wounds = (duel.start.monster - standing.monster) as u32;
        self.state
            .change_thing(self.world, monster, |monster| monster.damage += wounds);
        if standing.player <= 0 {
            return self.end(Ending::Lose, Cause::Monster(monster));
        }
        self.state.hero.standoff = Some(self.view().strength());
        self.tell(Event::Standoff(monster));
    }

    fn defeat(&mut self, monster: ThingId) {
        let here = Place::Room(self.state.hero.room);
        let loot = self.state.things_at(Place::Inside(monster));
        for left_behind in Vec::from_iter(loot.filter(|&id| self.view().whole_of(id).is_none())) {
            self.move_thing(left_behind, here);
        }
        self.state.change_thing(self.world, monster, |monster| {
            *monster = ThingState {
                dead: true,
                open: monster.open,
                ..ThingState::default()
            };
        });
        self.tell(Event::Defeated(monster));
        self.run_after(Trigger::Defeat(monster));
        self.pending.description = Some(Occasion::Other);
    }

    #[inline]
    pub(super) fn view(&self) -> View<'_> {
        View {
            world: self.world,
            state: self.state,
            noun: self.noun,
            second: self.second,
            actor: self.actor,
            number: self.number,
        }
    }

    #[inline]
    pub(super) fn is_over(&self) -> bool {
        self.state.hero.ending.is_some()
    }

    #[inline]
    pub(super) fn tell(&mut self, event: Event<'_>) {
        if matches!(event, Event::Did { .. }) && self.has_quiet_rules() {
            self.report_start = self.observer.position();
        }
        self.observer.notice(
            View {
                world: self.world,
                state: self.state,
                noun: self.noun,
                second: self.second,
                actor: self.actor,
                number: self.number,
            },
            event,
        );
    }

    #[cold]
    pub(super) fn tell_omission(&mut self, omission: Omission<'_>) {
        let view = View {
            noun: self.noun,
            second: self.second,
            actor: self.actor,
            number: self.number,
            ..View::new(self.world, self.state)
        };
        self.observer.notice_omission(view, omission);
    }

    pub(super) fn say(&mut self, text: &Text) {
        if !text.is_empty() {
            self.tell(Event::Said(text));
        }
    }

    /// Gives up an action that had passed its checks.
    pub(super) fn refuse(&mut self, action: Action, refusal: Refusal<'_>) -> Option<()> {
        self.tell(Event::Refused { action, refusal });
        None
    }
}
