//! Whether the rules of a world only ever add to what the player can do.
//!
//! Such a rule sets a flag for good, raises a counter, opens something or brings a thing on stage,
//! and no condition anywhere is the worse for that.

use rustc_hash::FxHashMap;

use crate::analysis::solve::Puzzle;
use crate::analysis::solve::numbers::{Linear, constant};
use crate::analysis::solve::relevance::Role;
use crate::analysis::solve::shape::{Shape, shapes};
use crate::logic::{
    Comparison, Condition, Counter, Effect, Ending, Latching, Number, Operand, Property,
};
use crate::world::{Adventure, Placement, Rule, RuleId, ThingId, Timing, VariableId, Verb};

/// What an effect changes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    Flag(VariableId),
    Lock(ThingId),
    Place(ThingId),
}

struct Audit<'p, 'w> {
    puzzle: &'p Puzzle<'w>,
    world: &'w Adventure,
    /// How many effects change each subject.
    writers: FxHashMap<Subject, usize>,
}

pub(super) fn is_never_lost(puzzle: &Puzzle<'_>) -> bool {
    let (world, relevance) = (puzzle.world, &puzzle.relevance);
    let mut audit = Audit {
        puzzle,
        world,
        writers: FxHashMap::default(),
    };
    for subject in world.effects().filter_map(subject_of) {
        *audit.writers.entry(subject).or_default() += 1;
    }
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
        && world
            .rules
            .iter()
            .all(|(id, rule)| relevance.rules[id] == Role::Idle || audit.is_benign(id, rule))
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
            !(is_irreplaceable || (is_carried_box && (thing.key().is_some() || relevance.weight)))
        };
        !(relevance.weight && is_overloaded) && relevance.thing_ids().all(is_sound)
    }

    fn is_benign(&self, id: RuleId, rule: &Rule) -> bool {
        let relevance = &self.puzzle.relevance;
        let replaces_something = rule.timing == Timing::Instead
            && shapes(rule).any(|shape| shape.works_by_itself(self.world));
        let takes_gift = shapes(rule)
            .any(|shape| shape.verb == Some(Verb::GIVE) && rule.timing == Timing::After);
        // What comes only once, or only with a fight, cannot be done again when the time is right.
        let can_be_repeated = rule
            .patterns
            .iter()
            .all(|pattern| match Shape::of(pattern) {
                Some(shape) => rule.timing == Timing::Instead || !shape.works_by_itself(self.world),
                None => {
                    rule.condition.is_none()
                        && matches!(
                            pattern,
                            crate::world::Pattern::Enter(_) | crate::world::Pattern::Start
                        )
                }
            });
        if replaces_something || takes_gift || rule.mentions_noun() || !rule.except.is_empty() {
            return false;
        }
        if relevance.rules[id] == Role::Obstructs {
            return rule.timing == Timing::Instead;
        }
        let is_shadowed = shapes(rule).any(|shape| {
            shape
                .interceptors(self.world)
                .iter()
                .any(|&other| other != id && (other < id || rule.timing != Timing::Instead))
        });
        let parts = match &rule.condition {
            Some(Condition::All(parts)) => &parts[..],
            other => other.as_slice(),
        };
        let runs_once = rule.once || parts.iter().any(|part| self.is_own_guard(rule, part));
        let is_voluntary = rule.timing == Timing::Instead;
        can_be_repeated
            && !is_shadowed
            && (rule.timing != Timing::Topic || !self.asking_is_intercepted())
            && parts
                .iter()
                .all(|part| self.is_own_guard(rule, part) || self.only_gains(part, true, false))
            && rule.effects.iter().all(|effect| match effect {
                Effect::End(ending) => {
                    is_voluntary || (*ending == Ending::Win && self.puzzle.question.goal.is_none())
                }
                _ => self.is_gain(effect, runs_once),
            })
    }

    fn asking_is_intercepted(&self) -> bool {
        let mut rules = self
            .world
            .rules
            .iter()
            .filter(|&(id, _)| self.puzzle.relevance.rules[id] != Role::Idle);
        rules.any(|(_, rule)| {
            shapes(rule).any(|shape| shape.verb.is_none_or(|verb| verb == Verb::ASK))
        })
    }

    /// Whether the test fails just when the rule has run, which makes it as good as `once`.
    fn is_own_guard(&self, rule: &Rule, test: &Condition) -> bool {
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
        let own = rule
            .effects
            .iter()
            .filter(|effect| subject_of(effect) == Some(subject))
            .count();
        own > 0 && self.writers.get(&subject) == Some(&own)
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
