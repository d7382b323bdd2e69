//! The things that it never helps to put down or to shut.
//!
//! Take any win, and wait wherever it drops, stows, takes back, closes or locks such a thing, and
//! wherever it wastes a turn. What is left still wins, in as many turns, as long as nothing turns out
//! worse with the thing in hand or open. So a search without those moves decides whether a situation can be
//! won, with two places for each such thing in place of one for each room. It cannot list every dead end.

use crate::solve::Puzzle;
use crate::solve::moves::Move;
use crate::solve::relevance::Role;
use crate::solve::shape::{Shape, exceptions, shapes};
use crate::world::logic::{Condition, Effect, Operand};
use crate::world::{Arena, Rule, RuleId, ThingId, Timing, Verb};

/// The verbs that are never tried on a spared thing.
const FORGONE: [Verb; 4] = [Verb::DROP, Verb::PUT, Verb::CLOSE, Verb::LOCK];

pub(crate) struct Thrift {
    spared: Arena<ThingId, bool>,
}

impl Thrift {
    /// `None` if there is no such thing.
    pub(crate) fn of(puzzle: &Puzzle<'_>) -> Option<Thrift> {
        let (world, relevance) = (puzzle.world, &puzzle.relevance);
        if relevance.everything {
            return None;
        }
        let spared = world.things.ids().map(|id| is_inert(puzzle, id)).collect();
        let mut thrift = Thrift { spared };
        let exits = world.rooms.values().flat_map(|room| &room.exits);
        for condition in exits
            .filter_map(|exit| exit.condition())
            .chain(puzzle.question.goal)
        {
            thrift.heed(condition, Some(true))?;
        }
        let darkness = world.rooms.values().filter_map(|room| room.dark.as_deref());
        let lights = world
            .things
            .values()
            .filter_map(|thing| thing.light.as_deref());
        let assigned = relevance.effects.iter().filter_map(|effect| match effect {
            Effect::SetFlag(_, condition) => Some(condition),
            _ => None,
        });
        for condition in darkness.chain(lights).chain(assigned) {
            thrift.heed(condition, None)?;
        }
        for (id, rule) in relevance.live_rules() {
            puzzle.budget().check()?;
            thrift.heed_rule(puzzle, id, rule)?;
        }
        let spares_some = thrift.spared.values().any(|&is_spared| is_spared);
        spares_some.then_some(thrift)
    }

    pub(crate) fn allows(&self, played: Move) -> bool {
        let action = played.action();
        !(FORGONE.contains(&action.verb) && action.thing().is_some_and(|thing| self.spared[thing]))
    }

    /// `None` if there is no telling which things the rule asks about.
    fn heed_rule(&mut self, puzzle: &Puzzle<'_>, id: RuleId, rule: &Rule) -> Option<()> {
        for shape in shapes(rule).chain(exceptions(rule)) {
            // A key in hand becomes the second noun of these verbs by itself.
            if let (None | Some(Verb::LOCK | Verb::UNLOCK), Some(key)) = (shape.verb, shape.other())
            {
                self.spared[key] = false;
            }
        }
        if let Some(condition) = &rule.condition {
            self.heed(condition, safe_value(puzzle, id, rule))?;
        }
        Some(())
    }

    /// Spares no thing that the condition asks about, unless carrying it only makes for the `safe` value.
    /// `None` if it asks about `noun`, which may be any thing.
    fn heed(&mut self, condition: &Condition, safe: Option<bool>) -> Option<()> {
        let operands = match condition {
            Condition::Not(inner) => return self.heed(inner, safe.map(|value| !value)),
            Condition::All(parts) | Condition::Any(parts) => {
                return parts.iter().try_for_each(|part| self.heed(part, safe));
            }
            _ if condition.mentions_noun() => return None,
            Condition::In(_, Operand::Player) if safe == Some(true) => return Some(()),
            Condition::In(inner, outer) => [inner, outer],
            Condition::Is(subject, _) => [subject, subject],
            _ => return Some(()),
        };
        for operand in operands {
            if let Operand::Thing(thing) = *operand {
                self.spared[thing] = false;
            }
        }
        Some(())
    }
}

/// Whether handling the thing changes nothing but its own place or lid.
fn is_inert(puzzle: &Puzzle<'_>, id: ThingId) -> bool {
    let (thing, relevance) = (&puzzle.world.things[id], &puzzle.relevance);
    let (has_side_effects, opposites): (bool, &[Verb]) = if thing.is_portable() {
        let counts = relevance.weight || (relevance.score && thing.value > 0);
        let has_a_use = thing.can_hold() || thing.clothing.is_some() || thing.light.is_some();
        (
            counts || has_a_use || thing.weapon().is_some(),
            &[Verb::TAKE],
        )
    } else {
        let may_hide_a_light = thing.storage.is_some() && relevance.darkness;
        (
            thing.lid.is_none() || may_hide_a_light,
            &[Verb::OPEN, Verb::UNLOCK],
        )
    };
    relevance.things[id]
        && !has_side_effects
        && !opposites
            .iter()
            .chain(&FORGONE)
            .any(|&verb| relevance.may_trigger(Shape::on(verb, id)))
}

/// The value of a rule's condition that is never the worse one, because the other wastes the turn.
fn safe_value(puzzle: &Puzzle<'_>, id: RuleId, rule: &Rule) -> Option<bool> {
    let relevance = &puzzle.relevance;
    if relevance.rules[id] == Role::Obstructs {
        return (rule.timing == Timing::Instead).then_some(false);
    }
    let is_shared = |shape: Shape| {
        let mut others = relevance.acting_rules().filter(|&(other, _)| other != id);
        others.any(|(_, other)| shapes(other).any(|own| own.overlaps(shape)))
    };
    let does_nothing_else = |shape: Shape| {
        !shape.works_by_itself(puzzle.world) && shape.verb != Some(Verb::ASK) && !is_shared(shape)
    };
    let mut triggers = rule.patterns.iter().map(Shape::of);
    triggers
        .all(|shape| shape.is_some_and(does_nothing_else))
        .then_some(true)
}
