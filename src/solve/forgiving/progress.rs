//! Whether the rules of a world only ever add to what the player can do.
//!
//! Such a rule sets a flag for good, raises a counter, opens something or brings a thing on stage,
//! and no condition anywhere is the worse for that.

use rustc_hash::FxHashMap;

use crate::solve::Puzzle;
use crate::solve::numbers::{Linear, constant};
use crate::solve::relevance::Role;
use crate::solve::shape::{Shape, shapes};
use crate::world::logic::{
    Comparison, Condition, Counter, Effect, Ending, Latching, Number, Operand, Property,
};
use crate::world::{
    Adventure, Pattern, Placement, Rule, RuleId, ThingId, Timing, VariableId, Verb,
};

/// What an effect changes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    Flag(VariableId),
    Lock(ThingId),
    Place(ThingId),
}

/// How many effects change each subject.
type Writers = FxHashMap<Subject, usize>;

struct Audit<'p, 'w> {
    puzzle: &'p Puzzle<'w>,
    world: &'w Adventure,
    writers: Writers,
    /// Whether a rule may get between the player and a topic.
    is_asking_caught: bool,
}

pub(super) fn is_never_lost(puzzle: &Puzzle<'_>) -> bool {
    let (world, relevance) = (puzzle.world, &puzzle.relevance);
    let mut patterns = relevance.live_rules().flat_map(|(_, rule)| shapes(rule));
    let audit = Audit {
        is_asking_caught: patterns.any(|shape| shape.verb.is_none_or(|verb| verb == Verb::ASK)),
        puzzle,
        world,
        writers: count_writers(world.effects()),
    };
    let mut exits = world
        .rooms
        .values()
        .flat_map(|room| &room.exits)
        .filter_map(|exit| exit.long_form.as_deref());
    !relevance.reads_health
        && audit.handling_can_be_undone()
        && puzzle
            .question
            .goal
            .is_none_or(|goal| audit.only_gains(goal, true, false))
        && relevance
            .live_rules()
            .all(|(id, rule)| !puzzle.budget().is_spent() && audit.is_benign(id, rule))
        && exits.all(|exit| {
            exit.condition
                .as_ref()
                .is_none_or(|condition| audit.only_gains(condition, true, true))
                && exit
                    .effects
                    .iter()
                    .all(|effect| audit.is_gain(effect, false))
        })
}

fn count_writers<'w>(effects: impl Iterator<Item = &'w Effect>) -> Writers {
    let mut writers = Writers::default();
    for subject in effects.filter_map(subject_of) {
        *writers.entry(subject).or_default() += 1;
    }
    writers
}

fn subject_of(effect: &Effect) -> Option<Subject> {
    match effect {
        Effect::SetFlag(flag, _) => Some(Subject::Flag(*flag)),
        Effect::Latch(_, Operand::Thing(thing)) => Some(Subject::Lock(*thing)),
        Effect::Move(Operand::Thing(thing), _) | Effect::Remove(Operand::Thing(thing)) => {
            Some(Subject::Place(*thing))
        }
        _ => None,
    }
}

impl Audit<'_, '_> {
    /// Whether all that the built-in verbs do to things can be undone, or does not matter.
    fn handling_can_be_undone(&self) -> bool {
        let (world, relevance) = (self.world, &self.puzzle.relevance);
        let is_overloaded =
            self.puzzle.undrawn_state().load().weight > world.player.capacity.min.into();
        let is_sound = |id: ThingId| {
            let thing = &world.things[id];
            // A box that is carried can have its own key locked in.
            let is_carried_box = thing.storage.is_some()
                && (thing.is_portable()
                    || !matches!(thing.at, Placement::Room(_) | Placement::Random(_)));
            let is_irreplaceable =
                relevance.needed[id] && (thing.heals.is_some() || thing.weapon().is_some());
            // What is used up takes its contents along.
            let can_swallow = thing.heals.is_some() && thing.can_hold();
            let can_trap = is_carried_box && (thing.key().is_some() || relevance.weight);
            !(is_irreplaceable || can_swallow || can_trap)
        };
        !(relevance.weight && is_overloaded) && relevance.thing_ids().all(is_sound)
    }

    fn is_benign(&self, id: RuleId, rule: &Rule) -> bool {
        let is_instead = rule.timing == Timing::Instead;
        let replaces_something =
            is_instead && shapes(rule).any(|shape| shape.works_by_itself(self.world));
        let takes_gift = !is_instead && shapes(rule).any(|shape| shape.verb == Some(Verb::GIVE));
        if replaces_something || takes_gift || rule.mentions_noun() || !rule.except.is_empty() {
            return false;
        }
        match self.puzzle.relevance.rules[id] {
            Role::Obstructs => is_instead,
            _ => self.can_be_set_off_at_will(id, rule) && self.only_helps(rule),
        }
    }

    /// What comes only once, or only with a fight, cannot be done again when the time is right. Nor
    /// can what another rule may catch first.
    fn can_be_set_off_at_will(&self, id: RuleId, rule: &Rule) -> bool {
        let is_shadowed = |shape: Shape| {
            let mut others = shape
                .interceptors(self.world)
                .into_iter()
                .filter(|&other| other != id);
            others.any(|other| other < id || rule.timing != Timing::Instead)
        };
        let is_at_will = |pattern: &Pattern| match Shape::of(pattern) {
            Some(shape) => !shape.works_by_itself(self.world) && !is_shadowed(shape),
            None => {
                rule.condition.is_none() && matches!(pattern, Pattern::Enter(_) | Pattern::Start)
            }
        };
        rule.patterns.iter().all(is_at_will)
            && !(rule.timing == Timing::Topic && self.is_asking_caught)
    }

    /// Whether progress never keeps the rule from running, and its running never sets the player back.
    fn only_helps(&self, rule: &Rule) -> bool {
        let parts = match &rule.condition {
            Some(Condition::All(parts)) => &parts[..],
            other => other.as_slice(),
        };
        let own = count_writers(rule.effects.iter());
        let (guards, others): (Vec<_>, Vec<_>) =
            parts.iter().partition(|part| self.is_own_guard(&own, part));
        let runs_once = rule.once || !guards.is_empty();
        let is_welcome = |ending| ending == Ending::Win && self.puzzle.question.goal.is_none();
        others.iter().all(|part| self.only_gains(part, true, false))
            && rule.effects.iter().all(|effect| match *effect {
                // An `instead` rule runs only if the player chooses so.
                Effect::End(ending) => rule.timing == Timing::Instead || is_welcome(ending),
                _ => self.is_gain(effect, runs_once),
            })
    }

    /// Whether the test fails just when a rule with these effects has run, which is as good as `once`.
    fn is_own_guard(&self, own: &Writers, test: &Condition) -> bool {
        let subject = match test {
            Condition::Flag(flag) if self.world.variables[*flag].initial != 0 => {
                Subject::Flag(*flag)
            }
            Condition::Not(inner) => match **inner {
                Condition::Flag(flag) if self.world.variables[flag].initial == 0 => {
                    Subject::Flag(flag)
                }
                _ => return false,
            },
            Condition::Is(Operand::Thing(lock), Property::Locked)
                if self.world.things[*lock].key().is_none() =>
            {
                Subject::Lock(*lock)
            }
            _ => return false,
        };
        own.contains_key(&subject) && self.writers.get(&subject) == own.get(&subject)
    }

    fn is_gain(&self, effect: &Effect, runs_once: bool) -> bool {
        let relevance = &self.puzzle.relevance;
        match effect {
            _ if !relevance.effect_matters(effect) => true,
            Effect::SetFlag(flag, Condition::Constant(value)) => {
                *value != (self.world.variables[*flag].initial != 0)
            }
            Effect::Add(Counter::Variable(_) | Counter::Score, sum) => {
                constant(sum).is_some_and(|amount| amount >= 0)
            }
            Effect::Latch(Latching::Open | Latching::Unlock, Operand::Thing(id)) => {
                // What has no lid cannot be closed, and what has a key could be locked again.
                self.world.things[*id].key().is_none()
            }
            Effect::Move(Operand::Thing(id), Operand::Player | Operand::Here) => {
                let thing = &self.world.things[*id];
                let is_new = thing.at == Placement::Offstage
                    && self.writers.get(&Subject::Place(*id)) == Some(&1);
                runs_once
                    && is_new
                    && thing.is_portable()
                    && thing.weapon().is_none()
                    && !relevance.weight
            }
            _ => false,
        }
    }

    /// Whether progress can never take this value from the condition. With `for_good`, nor can the
    /// player by moving about.
    fn only_gains(&self, condition: &Condition, value: bool, for_good: bool) -> bool {
        match condition {
            Condition::Constant(_) | Condition::Chance(_) => true,
            Condition::Not(inner) => self.only_gains(inner, !value, for_good),
            Condition::All(parts) | Condition::Any(parts) => parts
                .iter()
                .all(|part| self.only_gains(part, value, for_good)),
            Condition::Flag(flag) => {
                value != (self.world.variables[*flag].initial != 0)
                    || !self.writers.contains_key(&Subject::Flag(*flag))
            }
            Condition::Compare(left, comparison, right) => {
                let sign = match comparison {
                    Comparison::Greater | Comparison::AtLeast => 1,
                    Comparison::Less | Comparison::AtMost => -1,
                    _ => return false,
                };
                let rises = |&(number, factor): &(Number, i128)| {
                    (factor * sign > 0) == value && !(for_good && number == Number::Score)
                };
                Linear::difference(left, right).factors.iter().all(rises)
            }
            Condition::In(Operand::Player, _) => !for_good,
            Condition::In(Operand::Thing(_), _) => value && !for_good,
            Condition::Is(Operand::Room(_) | Operand::Region(_), Property::Visited) => value,
            Condition::Is(Operand::Thing(_), Property::Open | Property::Worn) => value && !for_good,
            _ => false,
        }
    }
}
