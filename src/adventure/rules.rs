//! Finding the rules that something sets off, and running them.

use smallvec::{SmallVec, smallvec};

use super::{Action, Cause, Event, Omission, Turn, View};
use crate::dice::stream;
use crate::world::logic::{Condition, Operand, Property};
use crate::world::{
    Adventure, Area, Cue, Edition, Noun, Pattern, Qualified, RoomId, Rule, RuleId, ThingId, Timing,
    Verb,
};

/// Something that patterns can match.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Trigger {
    Action(Action),
    /// Only a pattern that names the verb sees this, so that a `*` catches a command once.
    Named(Action),
    /// A command that named something out of sight, which only a lone `*` sees.
    Unseen(Action),
    Enter(RoomId),
    Leave(RoomId),
    Defeat(ThingId),
    Start,
    Turn,
}

type Rules = SmallVec<[RuleId; 8]>;

impl Trigger {
    fn cues(self) -> [Option<Cue>; 4] {
        let both = |particular, general| [Some(particular), Some(general), None, None];
        match self {
            Trigger::Action(action) | Trigger::Named(action) | Trigger::Unseen(action) => [
                action.thing().map(Cue::Thing),
                action.other().map(Cue::Thing),
                Some(Cue::Verb(Some(action.verb))),
                Some(Cue::Verb(action.verb.wildcard())),
            ],
            Trigger::Enter(room) => both(Cue::Enter(Some(room)), Cue::Enter(None)),
            Trigger::Leave(room) => both(Cue::Leave(Some(room)), Cue::Leave(None)),
            Trigger::Defeat(monster) => both(Cue::Defeat(Some(monster)), Cue::Defeat(None)),
            Trigger::Start => [Some(Cue::Start), None, None, None],
            Trigger::Turn => [Some(Cue::Turn), None, None, None],
        }
    }

    fn fits(self, world: &Adventure, pattern: Pattern) -> bool {
        match (self, pattern) {
            (Trigger::Action(action) | Trigger::Named(action) | Trigger::Unseen(action), _) => {
                action.matches(pattern)
            }
            (Trigger::Enter(room), Pattern::Enter(area))
            | (Trigger::Leave(room), Pattern::Leave(area)) => area.is_none_or(|area| match area {
                Area::Room(named) => named == room,
                Area::Region(region) => world.regions[region].contains(room),
            }),
            (Trigger::Defeat(monster), Pattern::Defeat(named)) => {
                named.is_none_or(|named| named == monster)
            }
            (Trigger::Start, Pattern::Start) | (Trigger::Turn, Pattern::Turn) => true,
            _ => false,
        }
    }

    /// Every pattern that it fits, but for those that name a region.
    fn candidates(self) -> SmallVec<[Pattern; 8]> {
        match self {
            Trigger::Action(action) | Trigger::Named(action) | Trigger::Unseen(action) => {
                let pattern = |parts: u8| Pattern::Action {
                    verb: Some(action.verb)
                        .filter(|_| parts & 1 != 0)
                        .or(action.verb.wildcard()),
                    first: action
                        .first
                        .or(Some(Noun::Nothing))
                        .filter(|_| parts & 2 != 0),
                    second: action
                        .second
                        .or(Some(Noun::Nothing))
                        .filter(|_| parts & 4 != 0),
                };
                (0..8).map(pattern).collect()
            }
            Trigger::Enter(room) => {
                smallvec![Pattern::Enter(Some(Area::Room(room))), Pattern::Enter(None)]
            }
            Trigger::Leave(room) => {
                smallvec![Pattern::Leave(Some(Area::Room(room))), Pattern::Leave(None)]
            }
            Trigger::Defeat(monster) => {
                smallvec![Pattern::Defeat(Some(monster)), Pattern::Defeat(None)]
            }
            Trigger::Start => smallvec![Pattern::Start],
            Trigger::Turn => smallvec![Pattern::Turn],
        }
    }

    fn is_seen_by(self, pattern: Pattern) -> bool {
        match self {
            Trigger::Named(_) => matches!(pattern, Pattern::Action { verb: Some(_), .. }),
            Trigger::Unseen(_) => pattern == Pattern::ANY_ACTION,
            _ => true,
        }
    }

    /// What must also hold for it to set off a rule that has properties in its patterns.
    #[inline]
    pub(crate) fn proviso(self, world: &Adventure, rule: &Rule) -> Option<Condition> {
        let provisos = rule.provisos.as_ref()?;
        let things = match self {
            Trigger::Action(action) | Trigger::Named(action) => [action.thing(), action.other()],
            _ => [None; 2],
        };
        let has = |(thing, property): (Option<ThingId>, Option<_>)| {
            let property = Property::Has(property?);
            Some(thing.map_or(Condition::Constant(false), |thing| {
                Condition::Is(Operand::Thing(thing), property)
            }))
        };
        let any = |list: &[Qualified], is_exception: bool| {
            let fitting = list.iter().filter(|(pattern, _)| {
                (is_exception || self.is_seen_by(*pattern)) && self.fits(world, *pattern)
            });
            let all = |&(_, properties): &Qualified| {
                Condition::All(things.into_iter().zip(properties).filter_map(has).collect())
            };
            Condition::Any(fitting.map(all).collect())
        };
        let is_no_exception = Condition::Not(any(&provisos.except, true).into());
        Some(Condition::All(
            [any(&provisos.patterns, false), is_no_exception].into(),
        ))
    }

    fn sets_off(self, world: &Adventure, rule: &Rule) -> bool {
        let fits = |pattern| self.is_seen_by(pattern) && self.fits(world, pattern);
        rule.patterns.any_of(|| self.candidates(), fits) && !self.is_excepted(world, rule)
    }

    pub(super) fn is_excepted(self, world: &Adventure, rule: &Rule) -> bool {
        let fits = |pattern| self.fits(world, pattern);
        rule.except.any_of(|| self.candidates(), fits)
    }

    /// The rules whose patterns might match, some of them twice.
    fn filed_rules(self, world: &Adventure, timing: Timing) -> impl Iterator<Item = RuleId> {
        let cues = self.cues().into_iter().flatten();
        cues.flat_map(move |cue| world.index().rules(timing, cue))
            .copied()
    }

    /// The rules whose patterns match, [provisos](Self::proviso) apart, in the order of the file.
    #[inline]
    pub(crate) fn rules(self, world: &Adventure, timing: Timing) -> Rules {
        let mut rules = Rules::new();
        if world.has_rules() {
            self.collect_rules(world, timing, &mut rules);
        }
        rules
    }

    fn collect_rules(self, world: &Adventure, timing: Timing, rules: &mut Rules) {
        let filed = self.filed_rules(world, timing);
        rules.extend(filed.filter(|&rule| self.sets_off(world, &world.rules[rule])));
        rules.sort_unstable();
        rules.dedup();
    }
}

impl View<'_> {
    /// Whether an `after` rule waits for this very verb, which gives a gift or a use its meaning.
    pub(crate) fn is_awaited(self, action: Action) -> bool {
        self.has_rule(action, Timing::After)
    }

    /// Whether an `instead` rule names this very verb, whatever its condition.
    pub(crate) fn is_intercepted(self, action: Action) -> bool {
        self.has_rule(action, Timing::Instead)
    }

    pub(crate) fn is_named_by_rule(self, action: Action) -> bool {
        self.is_intercepted(action) || self.is_awaited(action)
    }

    /// Whether a lone `*` might catch a command that names something out of sight.
    pub(crate) fn may_catch_unseen(self, verb: Verb) -> bool {
        !Trigger::Unseen(Action::bare(verb))
            .rules(self.world, Timing::Instead)
            .is_empty()
    }

    fn has_rule(self, action: Action, timing: Timing) -> bool {
        let (world, trigger) = (self.world, Trigger::Named(action));
        let mut filed = trigger.filed_rules(world, timing);
        filed.any(|id| {
            let rule = &world.rules[id];
            !self.state.is_spent(id)
                && trigger.sets_off(world, rule)
                && self.meets_proviso(trigger, rule)
        })
    }

    #[inline]
    pub(crate) fn meets_proviso(self, trigger: Trigger, rule: &Rule) -> bool {
        let proviso = trigger.proviso(self.world, rule);
        proviso.is_none_or(|proviso| self.holds(&proviso))
    }
}

impl Turn<'_> {
    /// Runs the first `instead` rule that holds, and says whether there was one.
    #[inline(always)]
    pub(super) fn run_instead(&mut self, trigger: Trigger) -> bool {
        self.world.has_rules()
            && trigger
                .rules(self.world, Timing::Instead)
                .iter()
                .any(|&rule| self.set_off(trigger, rule))
    }

    /// Runs each `after` rule that holds, and says whether there was one.
    #[inline(always)]
    pub(super) fn run_after(&mut self, trigger: Trigger) -> bool {
        self.world.has_rules()
            && trigger
                .rules(self.world, Timing::After)
                .iter()
                .fold(false, |ran, &rule| self.set_off(trigger, rule) | ran)
    }

    fn set_off(&mut self, trigger: Trigger, rule: RuleId) -> bool {
        let written = &self.world.rules[rule];
        let has_run = self.view().meets_proviso(trigger, written) && self.try_rule(rule);
        if has_run && self.is_traced && written.timing == Timing::Instead {
            self.tell_omission(Omission::Replaced(trigger, rule));
        }
        has_run
    }

    /// Tests a condition of the rule, with the dice that the rule rolls.
    pub(super) fn holds_for(&mut self, rule: RuleId, condition: &Condition) -> bool {
        let world = self.world;
        let view = View {
            world,
            state: self.state,
            noun: self.noun,
            second: self.second,
            actor: self.actor,
            number: self.number,
        };
        let mut fallen = Vec::new();
        let holds = view.holds_by(condition, &mut |per_cent| {
            let succeeds = match world.edition {
                Edition::One => self.fortune.chance(per_cent),
                Edition::Two => {
                    let nth = self.rolls.entry(rule).or_default();
                    *nth += 1;
                    let stream = stream(&world.rules[rule].id, self.moment, *nth);
                    self.fortune.own_chance(stream, per_cent)
                }
            };
            fallen.extend(self.is_traced.then_some(succeeds));
            succeeds
        });
        if self.is_traced && !holds {
            self.tell_omission(Omission::Unmet(rule, condition, &fallen));
        }
        holds
    }

    /// Runs the rule if it may run and holds, and says whether it did.
    pub(super) fn try_rule(&mut self, id: RuleId) -> bool {
        let rule = &self.world.rules[id];
        if self.is_over() || self.state.is_spent(id) || self.rules_run.contains(&id) {
            if self.is_traced {
                self.tell_omission(Omission::Barred(id));
            }
            return false;
        }
        if !(rule.condition.as_ref()).is_none_or(|condition| self.holds_for(id, condition)) {
            return false;
        }
        self.rules_run.insert(id);
        if rule.once {
            self.state.spend(id);
        }
        self.tell(Event::RuleRan(id));
        self.say(&rule.say);
        self.apply_all(&rule.effects, Cause::Rule(id));
        self.offered = rule.menu.or(self.offered);
        self.is_hushed |= rule.quiet;
        true
    }
}
