//! Rules.

use super::checker::{Checker, Given, Setting, help_to_remove};
use crate::diagnostic::{Code, Problem, Quoted};
use crate::format::model::{ResponseKeys, RuleKeys};
use crate::format::{Node, Slot, Strings};
use crate::world::{Arena, Pattern, Patterns, Provisos, Qualified, Rule, RuleId, Timing};

impl<'d> Checker<'d> {
    pub(super) fn rules(&mut self) -> Arena<RuleId, Rule> {
        self.nodes
            .rules
            .ids()
            .map(|rule| self.rule(self.nodes.rules[rule]))
            .collect()
    }

    fn rule(&mut self, node: Node<'d>) -> Rule {
        self.owner = Some(node);
        let errors = self.problems.errors();
        let keys: RuleKeys<'d> = self
            .mapping(|checker| checker.read(Slot::new(node)))
            .unwrap_or_default();
        match (keys.instead, keys.after) {
            (Some(instead), Some(after)) => self.conflict(
                instead.node,
                after.node,
                "a rule either replaces an action or follows it; make two rules",
            ),
            (None, None) if self.problems.errors() == errors => {
                let message = format!("{} has neither `instead` nor `after`", Quoted(node.key()));
                self.report(Problem::new(Code::MissingKey, node.key_span(), message).help("say what sets the rule off, such as `pull lever` in `instead`, or `turn` in `after`"));
            }
            (Some(key), None) | (None, Some(key))
                if key.node.value() == crate::format::Value::List
                    && key.node.children().next().is_none() =>
            {
                self.no_effect(
                    Some(key),
                    "with no pattern in it",
                    "add one, such as `pull lever`",
                );
            }
            _ => {}
        }
        let timing = if keys.instead.is_some() {
            Timing::Instead
        } else {
            Timing::After
        };
        let patterns = self.patterns(keys.instead.or(keys.after), timing);
        let except = self.patterns(keys.except, timing);
        let quiet = self.since_2(keys.quiet);
        let is_quiet = self.flag(quiet);
        let is_action = |(pattern, _): &Qualified| matches!(pattern, Pattern::Action { .. });
        if is_quiet
            && self.problems.errors() == errors
            && (timing != Timing::After || !patterns.iter().any(is_action))
        {
            let help = help_to_remove(
                "only an action that succeeds has a report to hide",
                quiet.map(|key| key.node),
            );
            self.no_effect(quiet, "on a rule that follows no action", help);
        }
        let is_plain = |(_, properties): &&Qualified| *properties == [None; 2];
        let has_property = !patterns.iter().chain(&except).all(|one| is_plain(&one));
        Rule {
            patterns: patterns.iter().map(|one| one.0).collect(),
            except: except.iter().filter(is_plain).map(|one| one.0).collect(),
            provisos: has_property.then(|| Box::new(Provisos { patterns, except })),
            quiet: is_quiet,
            ..self.response(node.key().into(), timing, &keys.response)
        }
    }

    fn patterns(&mut self, key: Given<'d, Strings<'d>>, timing: Timing) -> Vec<Qualified> {
        let strings = self.strings(key).into_iter();
        strings
            .filter_map(|string| {
                self.parse(string, Code::BadPattern, |parser, lexicon| {
                    parser.qualified_pattern(timing, lexicon)
                })
            })
            .collect()
    }

    /// A rule that nothing sets off yet.
    pub(super) fn response(
        &mut self,
        id: Box<str>,
        timing: Timing,
        keys: &ResponseKeys<'d>,
    ) -> Rule {
        self.allow(keys.allow);
        let was = self.since_2(keys.was);
        let (owner, setting) = match timing {
            Timing::Instead | Timing::After => (None, Setting::Rule),
            Timing::Topic => (id.split_once('.'), Setting::Rule),
            // What a menu shows cannot be left to the dice.
            Timing::Choice => (id.rsplit_once('.'), Setting::Other),
        };
        let was = match owner {
            Some((owner, _)) => (self.strings(was).iter())
                .map(|key| format!("{owner}.{}", key.text).into())
                .collect(),
            None => self.former_ids(was),
        };
        Rule {
            id,
            was,
            timing,
            patterns: Patterns::default(),
            except: Patterns::default(),
            provisos: None,
            quiet: false,
            condition: self.condition(keys.condition, setting),
            say: self.text(keys.say),
            effects: self.effects(keys.effects, Setting::Rule),
            once: self.flag(keys.once),
            menu: self
                .since_2(keys.choices)
                .map(|choices| self.menus.push(choices)),
        }
    }
}
