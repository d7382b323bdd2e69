//! One turn, from the action to the last `turn` rule.

use super::Symbolic;
use super::grounding::{Ground, Whereabouts};
use super::store::Slot;
use super::view::Rooms;
use crate::adventure::{Action, Place, Trigger};
use crate::task::{Aspect, Command, Expr};
use crate::world::{Area, Cue, DEEPEST_NESTING, Id, Pattern, RoomId, RuleId, Timing, Verb};

impl Symbolic<'_> {
    /// False if this way of the command is impossible, takes no turn, or is the same as waiting.
    pub(super) fn play(&mut self, ground: Ground<'_>) -> bool {
        let here = self.here();
        let is_there = match ground.whereabouts {
            Whereabouts::Anywhere => Expr::TRUE,
            Whereabouts::In(room) => self.store.is(here, room.index() as i64),
            Whereabouts::Outside(rooms) => !self.is_one_of(here, rooms.clone()),
        };
        let mut things = ground.command.things();
        let can_be_typed = self.store.require(is_there)
            && things.all(|thing| {
                let is_in_sight = self.is_in_sight(thing);
                self.store.require(is_in_sight)
            });
        if !can_be_typed {
            return false;
        }
        self.keep_standoff();
        if self.survey.has_leave_rules {
            let last_room = match ground.command {
                Command::Start => self.number_of(Place::Offstage),
                Command::Act(_) | Command::Unseen(_) => self.here(),
            };
            self.store.set(Slot::LastRoom, last_room);
        }
        match ground.command {
            Command::Start => {
                self.start();
                self.leave_menu();
                return true;
            }
            Command::Act(Action {
                verb: Verb::Choose(choice),
                ..
            }) => {
                if !self.pick(choice) {
                    return false;
                }
            }
            Command::Act(action) => self.attempt_completed(action, Trigger::Action),
            Command::Unseen(verb) => {
                let things =
                    Vec::from_iter(self.world.things.ids().map(|thing| self.is_in_sight(thing)));
                let sees_all = self.store.all(things);
                if !self.store.require(!sees_all)
                    || self.run_instead(Trigger::Unseen(Action::bare(verb))) == Expr::FALSE
                {
                    return false;
                }
            }
        }
        let idle_verb = self
            .survey
            .idle_verb
            .filter(|_| !self.survey.reads_noun_each_turn);
        // Characters stand still during a choice.
        let is_like_waiting = idle_verb.is_some_and(|verb| Some(verb) != ground.command.verb())
            && !matches!(ground.command.verb(), Some(Verb::Choose(_)))
            && !self.store.has_changed()
            && !self.has_used_up_a_rule();
        if !is_like_waiting {
            self.finish(ground.command);
            self.leave_menu();
        }
        !is_like_waiting
    }

    /// A rule runs once in a turn, so what a `turn` rule then tries can get past it.
    fn has_used_up_a_rule(&mut self) -> bool {
        let mut rules = self.world.rules.ids();
        self.survey.tries_each_turn && rules.any(|id| self.store.get(Slot::Ran(id)) != Expr::FALSE)
    }

    fn start(&mut self) {
        self.store.may_fork = false;
        self.store.set(Slot::Arrival, Expr::TRUE);
        self.run_after(Trigger::Start);
        self.settle();
    }

    /// Does something on the way to the action, such as opening a door.
    pub(super) fn first(&mut self, step: Action) {
        self.attempt_within(step, Trigger::Named);
    }

    fn attempt_within(&mut self, action: Action, trigger: fn(Action) -> Trigger) {
        let outer = (self.noun, self.second);
        self.attempt_completed(action, trigger);
        (self.noun, self.second) = outer;
    }

    /// The effect `try`.
    pub(super) fn try_action(&mut self, action: Action) {
        if self.depth >= DEEPEST_NESTING {
            return;
        }
        self.store.may_fork = false;
        let in_sight = Vec::from_iter(action.things().map(|thing| self.is_in_sight(thing)));
        let in_sight = self.store.all(in_sight);
        self.depth += 1;
        self.when(in_sight, |turn| {
            let was_arriving = turn.store.take(Slot::Arrival);
            // An exit is found only in a room that is known.
            let (here, mut is_elsewhere) = (turn.here(), Expr::TRUE);
            let cases = action
                .way()
                .map(|_| turn.cases_of(here))
                .unwrap_or_default();
            for (is_there, room) in cases {
                if action
                    .way()
                    .and_then(|way| turn.world.rooms[room].exit(way))
                    .is_some()
                {
                    is_elsewhere = turn.store.and(is_elsewhere, !is_there);
                    turn.when(is_there, |turn| {
                        let room = turn.number_of(Place::Room(room));
                        turn.store.set(Aspect::Here, room);
                        turn.attempt_within(action, Trigger::Action);
                    });
                }
            }
            turn.when(is_elsewhere, |turn| {
                turn.attempt_within(action, Trigger::Action)
            });
            let is_arriving = turn.store.get(Slot::Arrival);
            let is_arriving = turn.store.or(was_arriving, is_arriving);
            turn.store.set(Slot::Arrival, is_arriving);
        });
        self.depth -= 1;
    }

    /// Whether the action can still go on after such a step.
    pub(super) fn goes_on(&mut self) -> Expr {
        let (is_over, has_left) = (self.store.get(Slot::Over), self.store.get(Slot::Arrival));
        self.store.and(!is_over, !has_left)
    }

    /// The second noun that the game would find matters only where it sets off other rules, or one
    /// asks what it is.
    fn attempt_completed(&mut self, action: Action, trigger: fn(Action) -> Trigger) {
        let world = self.world;
        let rules = |action| {
            [Timing::Instead, Timing::After].map(|timing| trigger(action).rules(world, timing))
        };
        let mut completions = self.completions(action);
        completions.retain(|&(_, completed)| {
            action.first.is_none() || self.survey.reads_second || rules(completed) != rules(action)
        });
        let mut is_plain = Expr::TRUE;
        for (applies, completed) in completions {
            let applies = self.store.and(is_plain, applies);
            let applies = self.store.decide(applies);
            self.when(applies, |turn| turn.attempt(completed, trigger));
            is_plain = self.store.and(is_plain, !applies);
        }
        self.when(is_plain, |turn| turn.attempt(action, trigger));
    }

    fn attempt(&mut self, action: Action, trigger: fn(Action) -> Trigger) {
        let outer = (self.actor, self.typed_number);
        (self.actor, self.typed_number) = (action.verb.actor(), action.number());
        self.carry_out(action, trigger);
        (self.actor, self.typed_number) = outer;
    }

    fn carry_out(&mut self, action: Action, trigger: fn(Action) -> Trigger) {
        (self.noun, self.second) = (action.thing(), action.other());
        let is_replaced = self.run_instead(trigger(action));
        self.when(!is_replaced, |turn| {
            let is_in_reach = turn.can_reach(action);
            let is_in_reach = turn.store.decide(is_in_reach);
            let passes = turn.provided(is_in_reach, |turn| turn.check(trigger(action), action));
            let passes = turn.store.decide(passes);
            turn.store.may_fork = false;
            let room = turn.here();
            let is_done = turn.provided(passes, |turn| turn.perform(action));
            turn.when(is_done, |turn| {
                if let Some(cover) = action.cover(turn.world) {
                    turn.unless_over(|turn| turn.uncover(cover, room));
                }
                turn.run_after(trigger(action))
            });
        });
    }

    fn finish(&mut self, command: Command) {
        self.store.may_fork = false;
        self.settle();
        self.rule.get_or_init(|| None);
        if command
            .verb()
            .is_some_and(|verb| self.world.vocabulary.free.contains(&verb))
        {
            return;
        }
        self.store.set(Aspect::Menu, Expr::FALSE);
        self.store.add(Aspect::Turns, Expr::TRUE);
        self.count_beats();
        if !matches!(command.verb(), Some(Verb::Choose(_))) {
            self.move_characters();
        }
        for rule in Trigger::Turn.rules(self.world, Timing::After) {
            let runs = self.may_run(rule);
            self.when(runs, |turn| {
                turn.run(rule);
                turn.settle();
            });
        }
    }

    pub(super) fn unless_over(&mut self, steps: impl FnOnce(&mut Self)) {
        let is_over = self.store.get(Slot::Over);
        self.when(!is_over, steps);
    }

    /// The game loops until nothing is pending. Each further round takes a rule that runs only once
    /// in a turn, so the rounds can be counted beforehand.
    fn settle(&mut self) {
        let mut is_unsettled = Expr::TRUE;
        for _ in 0..=self.survey.further_fights {
            self.when(is_unsettled, |turn| {
                turn.play_arrivals();
                if !turn.survey.monsters.is_empty() {
                    turn.unless_over(|turn| {
                        turn.stir(false);
                        turn.fight_if_awake();
                    });
                }
            });
            is_unsettled = self.store.take(Slot::Unsettled);
        }
    }

    fn play_arrivals(&mut self) {
        for _ in 0..=self.survey.further_arrivals {
            let has_arrived = self.store.take(Slot::Arrival);
            if has_arrived == Expr::FALSE {
                return;
            }
            self.when(has_arrived, |turn| turn.unless_over(Self::arrive));
        }
        self.store.take(Slot::Arrival);
    }

    fn arrive(&mut self) {
        if self.survey.has_leave_rules {
            let (left, nowhere) = (
                self.store.get(Slot::LastRoom),
                self.number_of(Place::Offstage),
            );
            let is_first = self.store.equal(left, nowhere);
            self.when(!is_first, |turn| {
                turn.run_room_rules(left, Trigger::Leave, Cue::Leave)
            });
            self.store.take(Slot::Arrival);
            let room = self.here();
            self.store.set(Slot::LastRoom, room);
        }
        self.unless_over(Self::enter);
    }

    fn enter(&mut self) {
        let room = self.here();
        self.make_noise();
        for &monster in &self.survey.monsters {
            self.store.take(Slot::Attacked(monster));
        }
        self.run_room_rules(room, Trigger::Enter, Cue::Enter);
        let stays = self.goes_on();
        self.when(stays, |turn| {
            for (wins, rooms) in [true, false].into_iter().zip(&turn.survey.endings) {
                let is_there = turn.is_one_of(room, rooms.clone());
                turn.when(is_there, |turn| turn.end_as(wins));
            }
            turn.unless_over(|turn| turn.stir(true));
        });
        for &area in &self.survey.visits_read {
            let is_there = self.is_in_area(room, Some(area));
            self.when(is_there, |turn| {
                turn.store.set(Aspect::Visited(area), Expr::TRUE)
            });
        }
    }

    pub(super) fn make_noise(&mut self) {
        self.store
            .set(Slot::Noise, (!self.survey.monsters.is_empty()).into());
    }

    fn is_in_area(&mut self, room: Expr, area: Option<Area>) -> Expr {
        let rooms = match area {
            None => return Expr::TRUE,
            Some(Area::Room(named)) => Rooms::One(self.number_of(Place::Room(named))),
            Some(Area::Region(region)) => Rooms::Region(region),
        };
        self.is_among(room, rooms)
    }

    /// Runs the rules for entering the room, or those for leaving it.
    fn run_room_rules(
        &mut self,
        room: Expr,
        trigger: fn(RoomId) -> Trigger,
        cue: fn(Option<RoomId>) -> Cue,
    ) {
        let (world, room) = (self.world, self.store.simplified(room));
        if let Some(room) = self.store.value(room) {
            for rule in trigger(RoomId::new(room as usize)).rules(world, Timing::After) {
                self.try_rule(rule);
            }
            return;
        }
        let cues = world.rooms.ids().map(Some).chain([None]).map(cue);
        let mut rules = Vec::from_iter(
            cues.flat_map(|cue| world.index().rules(Timing::After, cue))
                .copied(),
        );
        rules.sort_unstable();
        rules.dedup();
        for id in rules {
            let [fits, is_excepted] =
                [&world.rules[id].patterns, &world.rules[id].except].map(|patterns| {
                    let each = Vec::from_iter(patterns.iter().filter_map(|pattern| {
                        match (*pattern, cue(None)) {
                            (Pattern::Enter(area), Cue::Enter(_))
                            | (Pattern::Leave(area), Cue::Leave(_)) => {
                                Some(self.is_in_area(room, area))
                            }
                            _ => None,
                        }
                    }));
                    self.store.any(each)
                });
            let matches = self.store.and(fits, !is_excepted);
            self.when(matches, |turn| _ = turn.try_rule(id));
        }
    }

    pub(super) fn meets_proviso(&mut self, trigger: Trigger, rule: RuleId) -> Expr {
        let proviso = trigger.proviso(self.world, &self.world.rules[rule]);
        self.holds_if_any(proviso.as_ref())
    }

    /// Runs the first `instead` rule that holds, and says whether there was one.
    fn run_instead(&mut self, trigger: Trigger) -> Expr {
        let mut has_run = Expr::FALSE;
        for rule in trigger.rules(self.world, Timing::Instead) {
            let runs = self.provided(!has_run, |turn| {
                let is_set_off = turn.meets_proviso(trigger, rule);
                turn.provided(is_set_off, |turn| turn.may_run(rule))
            });
            let runs = self.store.decide(runs);
            self.when(runs, |turn| turn.run(rule));
            has_run = self.store.or(has_run, runs);
        }
        has_run
    }

    pub(super) fn run_after(&mut self, trigger: Trigger) {
        for rule in trigger.rules(self.world, Timing::After) {
            let is_set_off = self.meets_proviso(trigger, rule);
            self.when(is_set_off, |turn| _ = turn.try_rule(rule));
        }
    }

    /// Runs the rule if it may run and holds, and says whether it did.
    pub(super) fn try_rule(&mut self, rule: RuleId) -> Expr {
        let runs = self.may_run(rule);
        let runs = self.store.decide(runs);
        self.when(runs, |turn| turn.run(rule));
        runs
    }

    fn may_run(&mut self, rule: RuleId) -> Expr {
        let bars = [Slot::Over, Aspect::Spent(rule).into(), Slot::Ran(rule)]
            .map(|slot| !self.store.get(slot));
        let is_free = self.store.all(bars);
        match &self.world.rules[rule].condition {
            Some(condition) if is_free != Expr::FALSE => {
                let holds = self.holds_by(condition, Some(rule));
                self.store.and(is_free, holds)
            }
            _ => is_free,
        }
    }

    pub(super) fn run(&mut self, id: RuleId) {
        let rule = &self.world.rules[id];
        self.store.set(Slot::Ran(id), Expr::TRUE);
        self.store.set(Aspect::Spent(id), rule.once.into());
        // A rule that follows every command is to blame for none, like a `turn` rule.
        if !rule.effects.is_empty() && !rule.follows_every_command() {
            self.rule.get_or_init(|| Some(id));
        }
        self.apply_all(&rule.effects, Some(id));
        self.offer(rule.menu);
    }
}
