//! Variables that do nothing, and rules that never run.

use rustc_hash::FxHashMap;

use super::*;
use crate::diagnostic::Quoted;
use crate::logic::{Condition, Counter};
use crate::world::{Pattern, Rule, RuleId, Timing};

/// A rule with more is taken to hide nothing, since each later pattern would be tried against all.
const MOST_EXCEPTIONS: usize = 32;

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

    pub(super) fn lint_rules(&mut self, adventure: &Adventure) {
        for (hidden, first) in hidden_rules(adventure) {
            let [node, first_node] = [hidden, first].map(|id| self.nodes.rules[id]);
            let message = format!(
                "{} never runs, because {} always comes first",
                Quoted(node.key()),
                Quoted(first_node.key())
            );
            let problem = Problem::new(Code::HiddenRule, node.key_span(), message)
                .related(first_node.key_span(), "this rule matches first")
                .help("put the more particular rule first, or give the earlier one an `if` or an `except`");
            self.warn_of(node, problem);
        }
    }
}

/// Each `instead` rule that never runs, with an earlier one that is the reason.
///
/// Only the first that matches and holds is run, so a later one is hidden if each of its patterns
/// falls under an earlier rule with no condition, or with the same one.
fn hidden_rules(adventure: &Adventure) -> Vec<(RuleId, RuleId)> {
    // A condition may be long, so the first rule that has it stands for it.
    let mut conditions: FxHashMap<&Condition, RuleId> = FxHashMap::default();
    let mut earlier: FxHashMap<(Pattern, Option<RuleId>), RuleId> = FxHashMap::default();
    let mut hidden = Vec::new();
    let rules = adventure.rules.iter();
    for (id, rule) in rules.filter(|(_, rule)| rule.timing == Timing::Instead) {
        let condition = (rule.condition.as_ref())
            .filter(|condition| **condition != Condition::Constant(true))
            .map(|condition| *conditions.entry(condition).or_insert(id));
        let hider = |&pattern: &Pattern| {
            let makes_no_exception = |other: &RuleId| {
                let mut exceptions = adventure.rules[*other].except.iter();
                !exceptions.any(|&exception| overlap(exception, pattern))
            };
            widenings(pattern)
                .flat_map(|wider| [(wider, None), (wider, condition)])
                .filter_map(|key| earlier.get(&key).copied())
                .filter(makes_no_exception)
                .min()
        };
        let hiders: Option<Vec<RuleId>> = rule.patterns.iter().map(hider).collect();
        hidden.extend(hiders.and_then(|hiders| Some((id, *hiders.first()?))));
        if rule.once || rolls(rule) || rule.except.len() > MOST_EXCEPTIONS {
            continue;
        }
        for &pattern in &rule.patterns {
            let kept = earlier.entry((pattern, condition)).or_insert(id);
            if rule.except.is_empty() && !adventure.rules[*kept].except.is_empty() {
                *kept = id;
            }
        }
    }
    hidden
}

fn rolls(rule: &Rule) -> bool {
    let mut rolls = false;
    if let Some(condition) = &rule.condition {
        condition.for_each_test(&mut |test| rolls |= matches!(test, Condition::Chance(_)));
    }
    rolls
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
