//! Variables that do nothing, and rules that never run.

use rustc_hash::FxHashMap;

use super::*;
use crate::diagnostic::Quoted;
use crate::logic::{Condition, Counter};
use crate::world::{Pattern, RuleId, Timing};

impl Checker<'_> {
    pub(super) fn lint_variables(&mut self, adventure: &Adventure) {
        if adventure.variables.len() == 0 {
            return;
        }
        let mut is_set = adventure.variables.map(|_| false);
        for effect in adventure.effects() {
            if let Effect::SetFlag(variable, _)
            | Effect::Set(variable, _)
            | Effect::Add(Counter::Variable(variable), _) = *effect
            {
                is_set[variable] = true;
            }
        }
        for (id, variable) in adventure.variables.iter() {
            let name = Quoted(&variable.id);
            if !self.is_read[id] {
                self.warn(
                    Entity::Variable(id),
                    Code::UnreadVariable,
                    format!("{name} is never read"),
                    "test it in a condition, show it in a text, or remove it",
                );
            } else if !is_set[id] {
                self.warn(
                    Entity::Variable(id),
                    Code::UnsetVariable,
                    format!("{name} is never set, so it keeps its first value"),
                    "change it in the `do` of a rule",
                );
            }
        }
    }

    /// A `turn` rule runs after every action, so no action can be excepted from it.
    pub(super) fn lint_exceptions(&mut self, adventure: &Adventure) {
        let is_action = |pattern: &Pattern| matches!(pattern, Pattern::Action { .. });
        for (id, rule) in adventure.rules.iter() {
            if rule.except.iter().any(is_action) && !rule.patterns.iter().any(is_action) {
                self.warn(
                    Entity::Rule(id),
                    Code::NoEffect,
                    format!(
                        "{} does not wait for an action, so `except` cannot take one away",
                        Quoted(&rule.id)
                    ),
                    "to run after every action but these, write `after = \"*\"`",
                );
            }
        }
    }

    /// Only the first `instead` rule that matches and holds is run, so a later one is hidden if each
    /// of its patterns falls under an earlier rule with no condition, or with the same one.
    pub(super) fn lint_rules(&mut self, adventure: &Adventure) {
        let mut earlier: FxHashMap<(Pattern, Option<&Condition>), RuleId> = FxHashMap::default();
        for (id, rule) in adventure
            .rules
            .iter()
            .filter(|(_, rule)| rule.timing == Timing::Instead)
        {
            let hider = |&pattern: &Pattern| {
                let keys = widenings(pattern)
                    .flat_map(|wider| [(wider, None), (wider, rule.condition.as_ref())]);
                let makes_no_exception = |other: &RuleId| {
                    !adventure.rules[*other]
                        .except
                        .iter()
                        .any(|&exception| overlap(exception, pattern))
                };
                keys.filter_map(|key| earlier.get(&key).copied())
                    .filter(makes_no_exception)
                    .min()
            };
            if let Some(first) = rule
                .patterns
                .iter()
                .map(hider)
                .collect::<Option<Vec<_>>>()
                .and_then(|hiders| hiders.first().copied())
            {
                let node = self.nodes.rules[id];
                let message = format!(
                    "{} never runs, because {} always comes first",
                    Quoted(&rule.id),
                    Quoted(&adventure.rules[first].id)
                );
                let problem = Problem::new(Code::HiddenRule, node.key_span(), message).related(
                    self.nodes.rules[first].key_span(),
                    "this rule matches first",
                );
                self.warn_of(node, problem.help("put the more particular rule first, or give the earlier one an `if` or an `except`"));
            }
            let mut rolls = false;
            rule.condition.iter().for_each(|condition| {
                condition.for_each_test(&mut |test| rolls |= matches!(test, Condition::Chance(_)))
            });
            if rule.once || rolls {
                continue;
            }
            let condition = rule
                .condition
                .as_ref()
                .filter(|condition| **condition != Condition::Constant(true));
            for &pattern in &rule.patterns {
                let kept = earlier.entry((pattern, condition)).or_insert(id);
                if rule.except.is_empty() && !adventure.rules[*kept].except.is_empty() {
                    *kept = id;
                }
            }
        }
    }
}

/// The pattern with any of its parts replaced by `*`.
fn widenings(pattern: Pattern) -> impl Iterator<Item = Pattern> {
    (0..8).map(move |kept| match pattern {
        Pattern::Action {
            verb,
            first,
            second,
        } => Pattern::Action {
            verb: verb.filter(|_| kept & 1 != 0),
            first: first.filter(|_| kept & 2 != 0),
            second: second.filter(|_| kept & 4 != 0),
        },
        event => event,
    })
}

/// Whether some action matches both.
fn overlap(one: Pattern, other: Pattern) -> bool {
    fn agree<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
        one.is_none() || other.is_none() || one == other
    }
    match (one, other) {
        (
            Pattern::Action {
                verb,
                first,
                second,
            },
            Pattern::Action {
                verb: other_verb,
                first: other_first,
                second: other_second,
            },
        ) => agree(verb, other_verb) && agree(first, other_first) && agree(second, other_second),
        _ => false,
    }
}
